"""CSV and TSV, as spreadsheets save them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..errors import AuctionError, NotationError, quoted
from ..values.notation import parse_calls
from .fields import OTHER_FIELDS, auction_field, entry_of, no_field, plain_name
from .record import LONGEST_RECORD, TOO_LONG, Entry, ReadOptions
from .source import numbered_lines

_DELIMITERS = ",;\t|"
_TITLE_LINES = 100  # lines with text that may stand above the header
_LINES_AHEAD = 6

Lines = Iterator[tuple[int, str | None]]


class _Header(NamedTuple):
    delimiter: str
    names: list[str]
    auction: int  # its column

    @property
    def is_full(self) -> bool:
        return any(name in OTHER_FIELDS for name in self.names)

    def reads_as_row(self, line: str) -> bool:
        cells = line.split(self.delimiter)
        try:
            return len(cells) == len(self.names) and bool(parse_calls(cells[self.auction]).calls)
        except NotationError:
            return False


def read_table(chunks: Iterator[str], options: ReadOptions) -> Iterator[Entry]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    header, lines = _find_header(numbered_lines(chunks), options.column)
    if header is None:
        return
    width = len(header.names)
    for number, cells in _rows(lines, header):
        if isinstance(cells, str):
            yield Entry(number, broken=cells)
            continue
        if not "".join(cells).strip():
            continue
        if width == 1:  # nothing else is in the row, so its separators belong to the auction
            cells = [header.delimiter.join(cells).strip(header.delimiter)]
        if len(cells) <= header.auction or "".join(cells[width:]).strip():
            problem = f"the header has {width} cells and this row {len(cells)}"
            yield Entry(number, broken=f"{problem}: look at its quotes and {header.delimiter!r}")
        elif plain_name(cells[header.auction]) != header.names[header.auction]:  # a header again
            fields = {name: cell for name, cell in zip(header.names, cells, strict=False) if cell}
            yield entry_of(number, cells[header.auction], fields)


def _find_header(lines: Lines, column: str | None) -> tuple[_Header | None, Lines]:
    """The header, and the lines after it. A file with no text has none."""
    filled = (item for item in lines if item[1] is None or item[1].strip(_DELIMITERS + " "))
    ahead = list(islice(filled, _LINES_AHEAD))
    if not ahead:
        return None, lines
    for _ in range(_TITLE_LINES):
        if ahead[0][1] is None:
            raise AuctionError(f"line {ahead[0][0]}: {TOO_LONG}")
        texts = [text or "" for _, text in ahead]
        # A header's cell may be wrapped, and then its quotes pair up only on a later line.
        wrapped = (n for n in range(1, len(texts) + 1) if "".join(texts[:n]).count('"') % 2 == 0)
        height = next(wrapped, 1)
        header = _as_header(" ".join(texts[:height])[:LONGEST_RECORD], column)
        # "Bidding" is only a title if a fuller header follows it closely.
        below = (_as_header(text, column) for text in texts[height:])
        if header and (header.is_full or not any(other and other.is_full for other in below)):
            return header, chain(ahead[height:], lines)
        if not (ahead := ahead[1:] + list(islice(filled, 1))):
            break
    advice = "If the file has no header, use --from text; if it is not UTF-8, --encoding"
    raise AuctionError(f"{no_field('column', column)}. {advice}")


def _as_header(line: str, column: str | None) -> _Header | None:
    headers = []
    for delimiter in _DELIMITERS:
        names = [plain_name(cell) for cell in _cells([line], delimiter)]
        if auction := auction_field(names, column):
            headers.append(_Header(delimiter, names, names.index(auction)))
    header = max(headers, key=lambda header: len(header.names), default=None)
    if header and header.names.count(name := header.names[header.auction]) > 1:
        raise AuctionError(f"two columns are named {quoted(name)}: rename one")
    return header


def _rows(lines: Lines, header: _Header) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line, with its cells or with why it is broken.

    A quoted cell may span lines. If its quote is never closed, or what it took are rows,
    those lines are read again, each on its own, so that one broken row costs no other.
    """
    again: deque[tuple[int, str | None]] = deque()

    def continued(text: str, taken: list[tuple[int, str | None]]) -> Iterator[str]:
        yield text + "\n"
        size = len(text)
        while not again and (item := next(lines, None)):
            taken.append(item)
            if item[1] is None or (size := size + len(item[1]) + 1) > LONGEST_RECORD:
                return
            yield item[1] + "\n"

    while item := again.popleft() if again else next(lines, None):
        number, text = item
        if text is None:
            yield number, TOO_LONG
        elif '"' not in text:
            yield number, text.split(header.delimiter)
        else:
            taken: list[tuple[int, str | None]] = []
            try:
                cells = _cells(continued(text, taken), header.delimiter, strict=True)
            except csv.Error:
                cells = []
            wraps_auction = "\n" in "".join(cells[header.auction : header.auction + 1])
            if cells and (wraps_auction or not any(header.reads_as_row(t or "") for _, t in taken)):
                yield number, cells
                continue
            again.extend(taken)
            if text.count('"') % 2:
                yield number, "a quote is not closed in this row, or within the limit of 1 MiB"
            else:  # only text after a closing quote, which spreadsheets accept
                yield number, _cells([text], header.delimiter)


def _cells(lines: Iterable[str], delimiter: str, strict: bool = False) -> list[str]:
    return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), [])
