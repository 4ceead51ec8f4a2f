"""JSON: one object a line, or an array of objects."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

from ..errors import AuctionError
from .call_lists import calls_text, without_padding
from .entry import LONGEST_RECORD, TOO_LONG, Entries, Entry, Note, ReadOptions
from .headers import Fields, find_fields, no_field
from .source import Source, Window, line_blocks

# Numbers stay as they are written.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
_NOT_AN_OBJECT = 'is not a JSON object, such as {"auction": "1C AP"}'
_REST_SKIPPED = ". Its end cannot be found, so the objects after it are skipped"
_SMALL_OBJECT = 1 << 12  # characters
_BRACKET_OR_STRING = re.compile(r'[][{}]|"(?:[^"\\\n]|\\.)*+"?')
_BETWEEN = re.compile(r"[\s,]*+")


def read_jsonl(chunks: Iterable[str], options: ReadOptions) -> Iterator[Entry | Entries | Note]:
    noted = False
    for first, lines in line_blocks(chunks):
        if lines is None:
            yield Entry(first, broken=TOO_LONG)
            continue
        if not noted:
            noted = True
            yield from _note_on("".join(lines), options)
        if entries := _tidy_lines(first, lines, options):
            yield entries
        else:
            yield from (_line(n, t, options) for n, t in enumerate(lines, first) if t.strip())


def read_json(source: Source, options: ReadOptions) -> Iterator[Entry | Entries | Note]:
    chunks, head = iter(source), ""
    while "\n" not in head.lstrip() and len(head) < LONGEST_RECORD:
        if (chunk := next(chunks, None)) is None:
            break
        head += chunk
    if re.match(r"\s*\{.*\}[^\S\n]*\n", head):
        return read_jsonl(chain([head], chunks), options)
    return _values(Window(chain([head], chunks)), options)


def _values(window: Window, options: ReadOptions) -> Iterator[Entry | Note]:
    """The objects in arrays or on their own, however they are spread over lines."""
    yield from _note_on(window.text.lstrip("[ \t\n"), options)
    in_array = False
    while True:
        between = _BETWEEN.match(window.text, window.offset)
        if between and between[0]:
            window.advance(between.end())
            continue
        text, start = window.text, window.offset
        if start == len(text):
            break
        if text[start] == "[]"[in_array]:
            in_array, end = not in_array, start + 1
        else:
            try:
                value, end = _decode_at(text, start)
                yield _entry(window.line, value, options, "the value")
            except AuctionError as error:
                following = _closed_at(text, start) or _next_object(text, start)
                skips = not following and text.find("{", start + 1) > 0
                yield Entry(window.line, broken=str(error) + _REST_SKIPPED * skips)
                end = following or len(text)
                in_array = in_array and bool(following or not window.sees_end)
        window.advance(end)
    if in_array:
        yield Entry(window.line - 2, broken="the array has no closing ]: the file is cut short")


def _closed_at(text: str, start: int) -> int | None:
    """The end of a small broken object whose brackets still pair up."""
    expected: list[str] = []
    for token in _BRACKET_OR_STRING.finditer(text, start, start + _SMALL_OBJECT):
        if token[0] in ("{", "[") and (expected or token.start() == start):
            expected.append("}" if token[0] == "{" else "]")
        elif not expected or (token[0][0] != '"' and token[0] != expected.pop()):
            break
        elif not expected:
            return token.end()
    return None


def _next_object(text: str, start: int) -> int | None:
    """After a broken one. An object that is inside it would be indented further."""
    before = text[max(start - 80, 0) : start].rpartition("\n")[2]
    border = r"\}\s{0,999}+,\s{0,999}+" if before.strip() else f"\n{before}"
    found = re.compile(rf"{border}(?=\{{)").search(text, start)
    return found.end() if found else None


def _decode_at(text: str, start: int) -> tuple[Any, int]:
    # An error counts the lines before it, so the decoder gets no more text than it may need.
    for size in (_SMALL_OBJECT, LONGEST_RECORD):
        try:
            value, end = _DECODER.raw_decode(piece := text[start : start + size])
        except json.JSONDecodeError as error:
            problem = f"the value is not JSON: {error.msg.removesuffix(' at')}"
            cut = error.pos > size - len("\\u0000") or error.msg.startswith("Unterminated")
            if len(piece) < size or not cut:
                raise AuctionError(problem) from None
        except RecursionError:
            raise AuctionError("the JSON is nested too deeply") from None
        else:
            return value, start + end
    raise AuctionError(TOO_LONG)


def _note_on(text: str, options: ReadOptions) -> Iterator[Note]:
    """What the first object's fields are taken for."""
    try:
        value, _ = _decode_at(text.lstrip(), 0)
        fields = isinstance(value, dict) and _fields(tuple(value), options)
    except AuctionError:
        return
    if fields:
        yield fields.note()


def _tidy_lines(first: int, lines: list[str], options: ReadOptions) -> Entries | None:
    """The fast path of `_line`, if each line is an object with a plain auction."""
    try:
        # One array is read far sooner than its lines. No file can foresee the marks between
        # them, so if all come back in their places, each line was exactly one value.
        mark = str(int.from_bytes(os.urandom(7)))
        values = _DECODER.decode("[" + f"\n,{mark},".join([*lines, "0]"]))
        objects = values[:-1:2]
        if values[1::2] != [mark] * len(lines) or set(map(type, objects)) != {dict}:
            return None
        names = tuple(objects[0])
        alike = all(map(names.__eq__, map(tuple, objects)))
        shapes = {names} if alike else set(map(tuple, objects))
        fields = _fields(tuple(dict.fromkeys(chain(*sorted(shapes)))), options)
        if not fields or not all(_agrees(shape, fields, options) for shape in shapes):
            return None

        def column_at(place: int) -> Sequence[str]:
            cells: list[Any] = list(map(dict.get, objects, repeat(fields.names[place])))
            with suppress(TypeError):
                "".join(cells)  # the quickest way to see that all are strings
                return cells
            return list(map(calls_text if place == fields.places["calls"] else _text, cells))

        entries = fields.entries(range(first, first + len(lines)), column_at)
    except (ValueError, RecursionError):
        return None
    return None if "PAD_" in "".join(entries["calls"]) else entries


def _agrees(shape: tuple[str, ...], fields: Fields, options: ReadOptions) -> bool:
    """Whether an object with only these names has them taken as `fields` takes them."""

    def taken(fields: Fields) -> dict[str | int, str]:
        places: list[tuple[str | int, int | None]] = [
            *fields.places.items(),
            *enumerate(fields.kept),
        ]
        names = {use: fields.names[at] for use, at in places if at is not None}
        return {use: name for use, name in names.items() if name in shape}

    own = _fields(shape, options)
    return own is not None and taken(own) == taken(fields)


def _line(number: int, line: str, options: ReadOptions) -> Entry:
    try:
        return _entry(number, _DECODER.decode(line.strip()), options, "the line")
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        advice = ". Name the file's encoding with --encoding" if "\0" in line else ""
        return Entry(number, broken=f"the line is not JSON: {problem}{advice}")
    except RecursionError:
        return Entry(number, broken="the line's JSON is nested too deeply")


def _entry(number: int, value: Any, options: ReadOptions, what: str) -> Entry:
    if not isinstance(value, dict):
        return Entry(number, broken=f"{what} {_NOT_AN_OBJECT}")
    try:
        if not (fields := _fields(tuple(value), options)):
            return Entry(number, broken=no_field("field", options.column).for_command)
        cells = list(value.values())
        cells[fields.places["calls"]] = calls_text(cells[fields.places["calls"]])
        return without_padding(fields.entries([number], lambda at: [_text(cells[at])]).row(0))
    except AuctionError as error:
        return Entry(number, broken=str(error))


_fields = lru_cache(maxsize=64)(find_fields)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)
