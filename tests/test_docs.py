"""The examples in the docs and docstrings run, and print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest
from helpers import DATA, ROOT

import auctions

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def shell(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, env=os.environ | {"PATH": path}, text=True, **pipes)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    shutil.copytree(DATA, "data")
    text = page.read_text(encoding="utf-8")
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, shown = example.partition("\n")
            printed = shell("sh", "-c", command).stdout
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), (command, printed)
    python = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(python, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()


@pytest.mark.parametrize("name", ["Auction", "Space", "hands.splits"])
def test_docstrings(name):
    value = attrgetter(name)(auctions)
    examples = doctest.DocTestParser().get_doctest(
        value.__doc__, {value.__name__: value}, name, None, 0
    )
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert result.attempted > result.failed == 0


def test_the_demo():
    shutil.copytree(DATA, "data")
    result = shell("sh", "-e", ROOT / "docs" / "demo.sh")
    assert result.returncode == 0
    assert "128745650347030683120231926111609371363122697557" in result.stdout
