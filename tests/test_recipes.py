"""The recipes in docs/architecture.md work, also on files of several batches."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

BOARDS = 10_000


def follow(heading):
    """Apply a recipe to a copy of the package. New lines go after the line shown above them."""
    for folder in ("auctions", "grammar"):
        shutil.copytree(ROOT / folder, folder)
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    diff = re.search(rf"### {heading}\n.*?```diff\n(.*?)```", page, re.DOTALL)[1]
    places = re.findall(r"(?m)^--- (.*)\n((?:[ +].*\n)*)", diff)
    assert 1 <= len(places) <= 3
    for name, changes in places:
        path = Path(name)
        lines, at = path.read_text().splitlines() if path.exists() else [], 0
        for change in changes.splitlines():
            if change.startswith("+"):
                lines.insert(at, change[1:])
                at += 1
            else:
                at = lines.index(change[1:]) + 1
        path.write_text("\n".join([*lines, ""]))


def python(*arguments):
    environment = os.environ | {"PYTHONPATH": os.getcwd()}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def boards():
    rows = [f"{n % 10},{'1C AP' if n % 100 else '1C 1C'},Hall {n}\n" for n in range(BOARDS)]
    Path("a.csv").write_text("board,auction,Venue\n" + "".join(rows))


def test_a_new_field(boards):
    follow("A new field")
    sites = "import auctions, sys; print([record.site for record in auctions.read(sys.argv[1])])"
    assert python("-c", sites, "a.csv") == f"{[f'Hall {n}' for n in range(BOARDS)]}\n"
    for source, target in [("a.csv", "b.pbn"), ("b.pbn", "c.parquet"), ("c.parquet", "d.jsonl")]:
        python("-m", "auctions", "extract", source, "--all-fields", "-o", target)
    rows = map(json.loads, Path("d.jsonl").read_text().splitlines())
    assert [row["site"] for row in rows] == [f"Hall {n}" for n in range(BOARDS) if n % 100]


def test_a_new_filter(boards):
    follow("A new filter")
    assert python("-m", "auctions", "extract", "a.csv", "--board", "7") == "1C P P P\n" * 1000
    count = "import auctions; print(auctions.stats('a.csv', board=0)[0]['auctions'])"
    assert python("-c", count) == "900\n"


def test_a_new_format():
    follow("A new format")
    Path("a.slip.gz").write_bytes(gzip.compress(b"2 = 1C AP\n\n3 = 1C 1C\n1H AP"))
    printed = python("-m", "auctions", "check", ".", "--from", "slips", "--format", "jsonl")
    rows = map(json.loads, printed.splitlines())
    found = [(row["line"], row["dealer"], row["status"]) for row in rows]
    assert found == [(1, "E", "complete"), (3, "S", "illegal"), (4, "N", "unreadable")]
