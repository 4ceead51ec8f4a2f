"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator

from .fields import OTHER_FIELDS, auction_field, entry_of, no_field, plain_name
from .record import TOO_LONG, Entry, ReadOptions
from .source import numbered_lines


def read_jsonl(chunks: Iterator[str], options: ReadOptions) -> Iterator[Entry]:
    for number, line in numbered_lines(chunks):
        if line is None:
            yield Entry(number, broken=TOO_LONG)
        elif line.strip():
            yield _entry(number, line, options.column)


def _entry(number: int, line: str, column: str | None) -> Entry:
    try:
        value = json.loads(line.strip(), parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        advice = ". Name the file's encoding with --encoding" if "\0" in line else ""
        return Entry(number, broken=f"the line is not JSON: {problem}{advice}")
    except RecursionError:
        return Entry(number, broken="the line's JSON is nested too deeply")
    if not isinstance(value, dict):
        return Entry(number, broken='the line is not a JSON object, such as {"auction": "1C AP"}')
    fields = {plain_name(name): item for name, item in value.items()}
    name = auction_field(fields, column)
    if name is None:
        return Entry(number, broken=no_field("field", column))
    calls = "" if fields[name] is None else fields[name]
    if isinstance(calls, list) and all(isinstance(call, str) and call.strip() for call in calls):
        calls = ", ".join(calls)
    if not isinstance(calls, str):
        return Entry(number, broken="the auction is neither a string nor a list of calls")
    others = {field: str(fields[field]) for field in OTHER_FIELDS if fields.get(field) is not None}
    return entry_of(number, calls, others)
