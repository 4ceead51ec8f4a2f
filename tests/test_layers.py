"""Imports point one way, and the quick commands load nothing heavy."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from helpers import DATA, ROOT

# Each part of the package, and the parts that it may import beside itself and `errors`.
MAY_IMPORT = {"errors": set()}
for part, below in [
    *((part, []) for part in ("automata", "hands", "formats", "memo", "workers")),
    ("laws", ["automata"]),
    ("values", ["laws"]),
    ("batches", ["values"]),
    ("spaces", ["values"]),
    ("reading", ["batches", "formats", "memo", "workers"]),
    ("records", ["reading", "spaces"]),
    *((part, ["records"]) for part in ("arrays", "tallies", "cases", "writing")),
    ("page", ["writing"]),
    ("pictures", ["writing", "hands"]),
    ("cli", ["pictures", "page", "tallies", "cases"]),
]:
    MAY_IMPORT[part] = set(below).union(*(MAY_IMPORT[lower] for lower in below))
MAY_IMPORT["spaces"] |= {"records", "tallies"}  # for `like=`
MAY_IMPORT["reading"] |= {"records"}  # to ask whether NumPy is worth loading


def imported_parts(source, package):
    """The parts of our package that some source imports, by relative or absolute names."""
    modules = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            modules += [f"{module}.{alias.name}" for alias in node.names]
    return {f"{name}.".split(".")[1] for name in modules if name.split(".")[0] == "auctions"}


def test_imports_point_one_way():
    for path in (ROOT / "auctions").rglob("*.py"):
        names = path.relative_to(ROOT).with_suffix("").parts
        if not names[1].startswith("__"):
            parts = imported_parts(path.read_text(encoding="utf-8"), ".".join(names[:-1]))
            assert parts <= {names[1], "errors", *MAY_IMPORT[names[1]]}, path


@pytest.mark.parametrize(
    "source",
    [
        "import auctions.hands",
        "from auctions import hands",
        "from .. import hands",
        "from ..hands import x",
    ],
)
def test_every_way_to_import_is_seen(source):
    assert imported_parts(source, "auctions.automata") == {"hands"}


@pytest.mark.parametrize(
    "arguments", [["count"], ["validate", "1C AP"], ["extract", DATA, "--sequence", "1NT"]]
)
def test_quick_commands_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "auctions", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "lark" in loaded
    assert not loaded & {"numpy", "rich", "matplotlib", "xopen"}
