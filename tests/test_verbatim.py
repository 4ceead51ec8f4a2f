"""What `--verbatim` warns of, and what it costs."""

from pathlib import Path

import pytest
from helpers import run


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ('[Event "a \\" { b"]', False),
        ("; a { b", False),
        ("% a { b", False),
        ('{ a " b }\n[Event "{"]', False),
        ('[Event "a ; b"] { c', True),
        ('{ a\n[Event "{"]', True),
    ],
)
def test_only_a_brace_that_opens_a_comment_is_warned_of(text, warns):
    Path("a.pbn").write_text(f'[Auction "N"]\n1C AP\n{text}\n')
    result = run("extract", "a.pbn", "--verbatim")
    assert text in result.stdout and ("is never closed" in result.stderr) == warns
