"""Text: one typed auction, link or board of LIN a line."""

import re
from collections.abc import Iterator, Sequence

from ..records.batch import worth_numpy
from ..values.pasted import is_lin, is_link
from .entry import TOO_LONG, Entries, Entry, Note, ReadOptions, Skimmed
from .source import Source, line_batches

_USUAL_LINE = 32  # characters
_LARGE = 200_000  # characters, which are worth loading NumPy for

# How the first line looks in formats that are easily taken for text.
_LOOK_ALIKES = {
    "ben": (r"(?:(?:[2-9AKQJT]*+\.){3}[2-9AKQJT]*+\s*+){4}", "BEN's training text"),
    "openspiel": (r"(?:\d\d?\s++){52,}\d*", "OpenSpiel's trajectories"),
}


def read_text(source: Source, options: ReadOptions) -> Iterator[Entry | Entries | Note | Skimmed]:
    first, begun = 1, False
    for text in line_batches(source):
        if text is None:
            yield Entry(first, broken=TOO_LONG)
            first += 1
            continue
        large = not options.fill_passes and worth_numpy(
            len(text) // _USUAL_LINE, counted=len(text) > _LARGE
        )
        numbers: Sequence[int]
        if large and options.skim:
            from ..batches.skimming import skim

            count, indexes, others = skim(text)
            yield Skimmed(count - len(others))
            numbers, lines = [first + index for index in indexes], _any_lines(others)
        else:
            lines = (large and _tidy_lines(text)) or _any_lines(text[:-1].split("\n"))
            count, numbers = len(lines), range(first, first + len(lines))
        entries = Entries(line=numbers, calls=lines)
        if isinstance(lines, list) and not all(lines):
            entries = entries.select(lines)
        if len(entries) and not begun:
            begun = True
            for format, (looks, name) in _LOOK_ALIKES.items():
                if re.fullmatch(looks, entries["calls"][0].strip()):
                    yield Note(f"Some text looks like {name}: read that with --from {format}.")
        yield entries
        first += count


def _tidy_lines(text: str) -> Sequence[str] | None:
    """The fast path of `_any_lines`, if no line is empty or has a comment."""
    from ..batches.words import Lines

    return lines if "#" not in text and (lines := Lines(text)).all_start_with_ink else None


def _any_lines(lines: list[str]) -> Sequence[str]:
    if "#" in "".join(lines):
        lines = [_without_comment(line) if "#" in line else line for line in lines]
    return list(map(str.strip, lines))


def _without_comment(line: str) -> str:
    before = line.partition("#")[0]
    if is_link(before) or (is_lin(line) and "|" in before):  # their explanations may hold a #
        return re.sub(r"\s#[^|)&#]*+$", "", line)
    return before
