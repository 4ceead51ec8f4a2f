"""Imports point one way, and the quick commands load nothing heavy."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from helpers import ROOT

import auctions

# Each part of the package, and the parts that it may import beside itself and `errors`.
MAY_IMPORT = {"errors": set(), "automata": set(), "hands": set(), "laws": {"automata"}}
for part, below in [
    ("formats", []),
    ("values", ["laws"]),
    ("batches", ["values"]),
    ("reading", ["batches", "formats"]),
    ("spaces", ["reading"]),
    ("arrays", ["spaces"]),
    ("writing", ["spaces"]),
    ("pictures", ["writing", "hands"]),
    ("cli", ["pictures"]),
]:
    MAY_IMPORT[part] = set(below).union(*(MAY_IMPORT[lower] for lower in below))


def test_imports_point_one_way():
    for path in (ROOT / "auctions").rglob("*.py"):
        names = path.relative_to(ROOT).with_suffix("").parts
        if names[1].startswith("__"):
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = resolve_name("." * node.level + (node.module or ""), ".".join(names[:-1]))
                assert module.split(".")[1] in {names[1], "errors", *MAY_IMPORT[names[1]]}, path


@pytest.mark.parametrize("arguments", [["count"], ["validate", "1C AP"]])
def test_quick_commands_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "auctions", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "lark" in loaded
    assert not loaded & {"numpy", "rich", "matplotlib", "xopen"}


def test_every_public_name_is_documented():
    reference = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for module in (auctions, auctions.arrays, auctions.hands):
        for name in module.__all__:
            assert getattr(module, name).__doc__
            assert f"`{name}" in reference
