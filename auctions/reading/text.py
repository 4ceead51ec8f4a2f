"""Text: one typed auction, link or board of LIN a line."""

import re
from collections.abc import Iterator

from ..values.pasted import is_lin, is_link
from .entry import TOO_LONG, Entries, Entry, Note, ReadOptions
from .source import Source, line_blocks

# How the first line looks in formats that are easily taken for text.
_LOOK_ALIKES = {
    "ben": (r"(?:(?:[2-9AKQJT]*+\.){3}[2-9AKQJT]*+\s*+){4}", "BEN's training text"),
    "openspiel": (r"(?:\d\d?\s++){52,}\d*", "OpenSpiel's trajectories"),
}


def read_text(source: Source, _: ReadOptions) -> Iterator[Entry | Entries | Note]:
    begun = False
    for first, lines in line_blocks(source):
        if lines is None:
            yield Entry(first, broken=TOO_LONG)
            continue
        if "#" in "".join(lines):
            lines = [_without_comment(line) if "#" in line else line for line in lines]
        lines = list(map(str.strip, lines))
        entries = Entries(line=range(first, first + len(lines)), calls=lines)
        entries = entries if all(lines) else entries.select(lines)
        if len(entries) and not begun:
            begun = True
            for format, (looks, name) in _LOOK_ALIKES.items():
                if re.fullmatch(looks, entries["calls"][0]):
                    yield Note(f"Some text looks like {name}: read that with `format='{format}'`.")
        yield entries


def _without_comment(line: str) -> str:
    before = line.partition("#")[0]
    if is_link(before) or (is_lin(line) and "|" in before):  # their explanations may hold a #
        return re.sub(r"\s#[^|)&#]*+$", "", line)
    return before
