"""CSV and TSV, as spreadsheets save them. A valid file gives the rows that `csv` gives."""

import csv
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat
from typing import Any, NamedTuple

from ..errors import AuctionError, NotationError, Option, worded
from ..values.notation import parse_calls
from .entry import LONGEST_RECORD, TOO_LONG, Entries, Entry, Note, ReadOptions
from .headers import Fields, find_fields, no_field
from .source import Source, line_blocks

_DELIMITERS = ",;\t|"
_TITLE_LINES = 100  # lines with text that may stand above the header
_LINES_AHEAD = 12


class _Header(NamedTuple):
    delimiter: str
    fields: Fields
    height: int  # in lines, as a cell may be wrapped

    @property
    def width(self) -> int:
        return len(self.fields.names)

    @property
    def auction(self) -> int:
        return self.fields.places["calls"]

    @property
    def title(self) -> str:
        """Of the auction's column."""
        return self.fields.names[self.auction].strip().casefold()


class _Lines:
    """The lines of a file, which can be put back. None is one that is too long."""

    def __init__(self, source: Source) -> None:
        self._blocks = line_blocks(source)
        self.waiting: deque[str | None] = deque()
        self.number = 1  # of the next line
        self.unclosed_until = 0  # no quote is closed before this line

    def peek(self, count: int) -> list[str | None]:
        while len(self.waiting) < count and (block := next(self._blocks, None)):
            self.waiting.extend(block[1] or [None])
        return list(islice(self.waiting, count))

    def take(self) -> str | None:
        self.number += 1
        return self.waiting.popleft()

    def put_back(self, lines: list[str | None]) -> None:
        self.number -= len(lines)
        self.waiting.extendleft(reversed(lines))


def read_csv(source: Source, options: ReadOptions) -> Iterator[Entry | Entries | Note]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    lines = _Lines(source)
    if not (header := _find_header(lines, options)):
        return
    yield header.fields.note()
    while lines.peek(1):
        stop = lines.number + len(lines.waiting)
        if columns := _tidy_rows(list(lines.waiting), header):
            yield header.fields.entries(range(lines.number, stop), columns.__getitem__)
            lines.number = stop
            lines.waiting.clear()
        else:
            header = yield from _any_rows(lines, stop, header, options)


def _tidy_rows(lines: list[Any], header: _Header) -> Sequence[Sequence[str]] | None:
    """The fast path of `_any_rows`: the columns, if each line is a whole row with an auction."""
    delimiter, width = header.delimiter, header.width
    if not all(lines):  # some are empty, or too long
        return None
    columns: Sequence[Sequence[str]]
    text = f"{delimiter}\n{delimiter}".join([*lines, ""])  # a line's end is a cell of its own
    if '"' not in text:
        cells = text.split(delimiter)
        cells.pop()
        ends = cells[width :: width + 1]
        if len(cells) != (width + 1) * len(lines) or ends.count("\n") != len(lines):
            return None
        columns = [cells[place :: width + 1] for place in range(width)]
    else:
        try:
            rows = list(_reader(lines, delimiter))
        except csv.Error:
            return None
        if len(rows) != len(lines) or set(map(len, rows)) != {width}:
            return None
        columns = list(zip(*rows, strict=True))
    auctions = columns[header.auction]
    if not all(map(str.strip, auctions, repeat(" \t" + delimiter))):
        return None
    return None if header.title in "".join(auctions).casefold() else columns


def _any_rows(
    lines: _Lines, stop: int, header: _Header, options: ReadOptions
) -> Generator[Entry | Entries | Note, None, _Header]:
    """The rows that start before line `stop`. It returns the header that then holds."""
    numbers: list[int] = []
    rows: list[list[str]] = []

    def gathered() -> Entries:
        columns = list(zip(*rows, strict=True)) or [()] * header.width
        entries = header.fields.entries(numbers.copy(), columns.__getitem__)
        numbers.clear()
        rows.clear()
        return entries

    while (number := lines.number) < stop:
        row = _next_row(lines, header.delimiter)
        if fields := _later_header(row, header, options):
            yield from (gathered(), fields.note())
            header = header._replace(fields=fields)
        elif isinstance(cells := _fit(row, header), str):
            yield from (gathered(), Entry(number, broken=cells))
        elif cells:
            numbers.append(number)
            rows.append(cells)
    yield gathered()
    return header


def _later_header(row: list[str] | str, header: _Header, options: ReadOptions) -> Fields | None:
    """Where files were joined, the auction's title comes again, perhaps among other columns."""
    if isinstance(row, str) or len(row) <= header.auction:
        return None
    if row[header.auction].strip().casefold() != header.title:
        return None
    alone = sum(bool(cell.strip()) for cell in row) == 1  # as a title, which changes no column
    return header.fields if alone else find_fields(row, options)


def _fit(cells: list[str] | str, header: _Header) -> list[str] | str:
    """A cell for each column, none for a row that says nothing, or why the row is broken."""
    width, delimiter = header.width, header.delimiter
    if isinstance(cells, str):
        return cells
    if not "".join(cells).strip():
        return []
    if width == 1:  # nothing else is in the row, so its separators belong to the auction
        cells = [delimiter.join(cells).strip(delimiter)]
    if len(cells) <= header.auction or "".join(cells[width:]).strip():
        problem = f"the header has {width} cells and this row {len(cells)}"
        return f"{problem}: look at its quotes and {delimiter!r}"
    return cells[:width] + [""] * (width - len(cells))


def _next_row(lines: _Lines, delimiter: str) -> list[str] | str:
    """The cells of a row, or why it is broken. A broken row takes no line but its first."""
    if (text := lines.take()) is None:
        return TOO_LONG
    if '"' not in text:
        return text.split(delimiter)
    taken: list[str | None] = []

    def continued() -> Iterator[str]:
        yield text + "\n"
        size = len(text)
        while lines.number >= lines.unclosed_until and lines.peek(1):
            taken.append(more := lines.take())
            if more is None or (size := size + len(more) + 1) > LONGEST_RECORD:
                break
            yield more + "\n"
        lines.unclosed_until = max(lines.unclosed_until, lines.number)

    with suppress(csv.Error):
        # A quote after a space is not the standard's, and so cannot take in more lines.
        spans = _is_open(text, delimiter)
        return next(_reader(continued() if spans else [text], delimiter))  # type: ignore[no-any-return]
    lines.put_back(taken)
    if text.count('"') % 2:
        return "a quote is not closed in this row, or within the limit of 1 MiB"
    # There is only text after a closing quote, which spreadsheets accept.
    return next(_reader([text], delimiter, strict=False))  # type: ignore[no-any-return]


def _is_open(line: str, delimiter: str) -> bool:
    return "\n" in "".join(next(csv.reader([line + "\n"], delimiter=delimiter)))


def _reader(lines: Iterable[str], delimiter: str, strict: bool = True) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _find_header(lines: _Lines, options: ReadOptions) -> _Header | None:
    """Takes the lines down to the header's last. A file with no text has none."""
    titles = 0
    while titles < _TITLE_LINES and (ahead := lines.peek(_LINES_AHEAD)):
        if ahead[0] is None:
            raise AuctionError(f"line {lines.number}: {TOO_LONG}")
        if ahead[0].strip(_DELIMITERS + " "):
            texts = [text or "" for text in ahead]
            header = _as_header(texts, options)
            if header and not _is_title(header, texts[header.height :], options):
                for _ in range(header.height):
                    lines.take()
                return header
            titles += 1
        lines.take()
    if not titles:
        return None
    template = "{}. If the file has no header, use {}; if it is not UTF-8, {}"
    problem = no_field("column", options.column)
    raise AuctionError(worded(template, problem, Option("format", "text"), Option("encoding")))


def _as_header(lines: list[str], options: ReadOptions) -> _Header | None:
    headers = []
    for delimiter in _DELIMITERS:
        reader = _reader(lines, delimiter)
        try:
            names: list[str] = next(reader, [])
        except csv.Error:
            reader = _reader(lines[:1], delimiter, strict=False)
            names = next(reader, [])
        if fields := find_fields(names, options):
            headers.append(_Header(delimiter, fields, reader.line_num))
    return max(headers, key=lambda header: header.width, default=None)


def _is_title(header: _Header, below: list[str], options: ReadOptions) -> bool:
    """A lone "Bidding" is only a title if a fuller header comes before any auction."""
    for line in below if len(header.fields.places) == 1 else []:
        other = _as_header([line], options)
        if other and len(other.fields.places) > 1:
            return True
        with suppress(NotationError, IndexError):
            cells = next(_reader([line], header.delimiter, strict=False))
            if line.count('"') % 2 or parse_calls(cells[header.auction]).calls:
                break
    return False
