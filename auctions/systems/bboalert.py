"""BBOalert's files, read as the extension reads them. Nothing in one is run or fetched."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from more_itertools import peekable

from ..errors import AuctionError, NotationError
from ..reading.entry import LONGEST_RECORD, TOO_LONG
from ..reading.sources.source import numbered_lines
from ..reading.tabular.headers import is_header_of_notes
from .bboalert_patterns import SPELLINGS, Calls, is_beyond_us, paths_of, read_call, read_context
from .rows import UNREADABLE, NoteFile, NoteRow, RowFault

MOST_ALIASES = 2000

_MOST_REPLACEMENTS = 101  # BBOalert's own limit, in one text
_LONGEST_REPLACED = 10_000  # characters; a text that grows past this is left as it then is
_SCRIPT = ("Script", "//Script")
_KEYWORDS = ("Import", "Javascript", "//Javascript", "Shortcut", "Button", "Trusted", "Untrusted")
_SCRIPT_CALL = re.compile(r"%\w+%")
_COMMENT = re.compile("(?i)#|bboalert$")  # or the first line
_SUITS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS")
_INACTIVE = "@I"  # in a meaning
_LIKE_A_CONTEXT = re.compile(r"(?i)(--)*[1-7][CDHSN]\S+")
_BULLET = re.compile(r"[-*]\s+([1-7][CDHSN[]|Db|Rd|--)")

_Value = TypeVar("_Value")


class _Line(NamedTuple):
    number: int
    text: str | None  # None if it is too long

    @property
    def fields(self) -> list[str]:
        return (self.text or "").split(",")

    @property
    def keyword(self) -> str:
        return _squeezed((self.text or "").partition(",")[0])


class _Alias(NamedTuple):
    old: str
    new: str
    tags: str  # such as @C@B, for the context and the call; none for everywhere


class _Context(NamedTuple):
    text: str
    line: int


def read_bboalert(chunks: Iterable[str]) -> NoteFile:
    reader = _Reader()
    for line in _without_script_bodies(_joined_lines(chunks)):
        reader.read(line)
    return reader.notes


def _joined_lines(chunks: Iterable[str]) -> Iterator[_Line]:
    """A backslash continues a line."""
    lines = peekable(numbered_lines(chunks))
    for number, text in lines:
        parts = []
        while text is not None and text.rstrip().endswith("\\") and lines:
            parts.append(text.strip().removesuffix("\\"))
            _, text = next(lines)
        if text is not None:
            text = "".join(parts) + text.strip()
        yield _Line(number, text if text is None or len(text) <= LONGEST_RECORD else None)


def _without_script_bodies(lines: Iterable[_Line]) -> Iterator[_Line]:
    """A body lies between `Script,name` and a lone `Script`. If that never comes, it was none."""
    body: list[_Line] | None = None
    for line in lines:
        if line.keyword not in _SCRIPT:
            if body is None:
                yield line
            else:
                body.append(line)
            continue
        name_and_code = [field for field in line.fields[1:] if field.strip()]
        if name_and_code:
            yield from body or []
            yield line
        body = [] if len(name_and_code) == 1 else None
    yield from body or []


def _with_plain_strains(fields: list[str]) -> str:
    """BBOalert takes 1NT and 2♥ for 1N and 2H, but not where an alias brings them in."""
    calls = [field.translate(_SUITS).replace("NT", "N") for field in fields[:2]]
    return ",".join([*calls, *fields[2:]])


def _squeezed(text: str) -> str:
    return "".join(text.split())


class _Reader:
    def __init__(self) -> None:
        self.notes = NoteFile()
        self._when = ""
        self._aliases: list[_Alias] = []
        self._last_context = _Context("", 0)

    def read(self, line: _Line) -> None:
        keyword = line.keyword
        if line.text is None:
            self._refuse(line, "", TOO_LONG)
        elif not self.notes.rows and is_header_of_notes(line.fields):
            raise AuctionError("this looks like a table, whose name must end in .csv or .tsv")
        elif keyword == "Option":
            self._when = ", ".join(filter(None, map(str.strip, line.fields[1:])))
        elif keyword == "Alias":
            self._add_alias(line)
        else:
            text = self._replaced(_with_plain_strains(line.fields), "@G")
            self._read_record(line, text.replace("&comma;", ","))

    def _add_alias(self, line: _Line) -> None:
        _, old, new, tags, *_ = *line.fields, "", "", ""
        if len(self._aliases) == MOST_ALIASES:
            self._refuse(line, "Alias", f"a file may have at most {MOST_ALIASES:,} aliases")
        elif old and len(line.fields) > 2:
            self._aliases.append(_Alias(old, new, tags))

    def _replaced(self, text: str, tag: str) -> str:
        """Again and again, the last alias that is found replaces its first occurrence."""
        for _ in range(_MOST_REPLACEMENTS):
            found = (alias for alias in reversed(self._aliases) if alias.old in text)
            alias = next((alias for alias in found if not alias.tags or tag in alias.tags), None)
            if alias is None or len(text) > _LONGEST_REPLACED:
                break
            text = text.replace(alias.old, alias.new, 1)
        return text

    def _read_record(self, line: _Line, text: str) -> None:
        first, *rest = text.split(",")
        written = _squeezed(self._replaced(first, "@C")).replace("!", "")
        context = self._last_context if written == "+" else _Context(written, line.number)
        if len(rest) > 1:  # whatever the line is, even prose
            self._last_context = context
        if line.keyword in _SCRIPT:
            self.notes.skipped["script"] += 1
        elif line.keyword in _KEYWORDS:
            self.notes.skipped[f"{line.keyword} line"] += 1
        elif _BULLET.match(text):
            self.notes.skipped["bulleted row"] += 1
        elif rest and not _COMMENT.match(written):
            call = self._replaced(_squeezed(rest[0]).replace("!", ""), "@B")
            meanings = [self._replaced(meaning, "E").strip() for meaning in rest[1:]]
            self._read_row(line, context, _squeezed(call), meanings)

    def _read_row(self, line: _Line, context: _Context, call: str, meanings: list[str]) -> None:
        before, last = _attempt(read_context, context.text), _attempt(read_call, call)
        has_context = context.line != line.number or not isinstance(before, NotationError)
        has_call = not isinstance(last, NotationError)
        sequence = f"{context.text},{call}"
        if context.text.startswith("//") and not (has_context or has_call or is_beyond_us(call)):
            return  # a comment; but before a call, // is a regular expression
        if is_beyond_us(context.text) or is_beyond_us(call):
            self.notes.skipped["scripted row" if "%" in sequence else "regular expression"] += 1
        elif not (has_context or has_call) or not (context.text or call):
            self._pass_over_prose(line)
        elif meanings and _SCRIPT_CALL.search(meanings[0]):
            self.notes.skipped["scripted row"] += 1
        elif meanings and _INACTIVE in meanings[0]:
            self.notes.skipped["inactive row"] += 1
        elif isinstance(before, NotationError):
            origin = "" if context.line == line.number else f"+ repeats line {context.line}, and "
            self._refuse(line, sequence, f"it never fires: {origin}{before}")
        elif not meanings:
            self._refuse(line, line.text or "", "it never fires: a row is context,call,meaning")
        elif isinstance(last, NotationError):
            self._refuse(line, sequence, f"it never fires: {last}")
        else:
            row = NoteRow(line.number, sequence, meanings[0], self._when, paths_of(before, last))
            self.notes.rows.append(_with_meanings(row, call, last, meanings))

    def _pass_over_prose(self, line: _Line) -> None:
        if _LIKE_A_CONTEXT.fullmatch(line.fields[0].strip()):
            remark = f"Line {line.number} of the notes starts like a row, but was taken for prose."
            self.notes.remarks[remark] = None

    def _refuse(self, line: _Line, sequence: str, message: str) -> None:
        self.notes.faults.append(RowFault(line.number, sequence, UNREADABLE, message))


def _attempt(read: Callable[[str], _Value], text: str) -> _Value | NotationError:
    try:
        return read(text)
    except NotationError as error:
        return error


def _with_meanings(row: NoteRow, call: str, calls: Calls, meanings: list[str]) -> NoteRow:
    """The calls of a group such as `(2D|2H)` take a meaning each, and the last serves the rest."""
    if not (call.startswith("(") and call.endswith(")")):
        return row
    names = re.sub("[()]", "", call).split("|")
    by_call = {}
    for number in sorted(calls):
        place = names.index(SPELLINGS[number]) if SPELLINGS[number] in names else 0
        by_call[number] = meanings[min(place, len(meanings) - 1)]
    if len(set(by_call.values())) > 1:
        row.meanings = by_call
        row.meaning = "; ".join(f"{SPELLINGS[number]}: {text}" for number, text in by_call.items())
    return row
