"""How the rows of `stats` are named and ordered, alike in a table and in a chart."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

_Row = TypeVar("_Row", bound=Mapping[str, object])


def name_of(key: str, value: object) -> str:
    if value is not None:
        return str(value)
    return "unknown" if key in ("hcp", "shape") else "passed out"


def in_reading_order(rows: Sequence[_Row], key: str) -> Sequence[_Row]:
    """A range is read best in order. Other rows stay as they are."""
    if key == "hcp":
        return sorted(rows, key=lambda row: (row[key] is None, row[key]))
    return rows


def whom_it_covers(positions: Collection[int]) -> str:
    """A sequence such as `?` has only the dealer for its caller, where others have any seat."""
    *others, last = sorted(positions)
    if others:
        return f"It pools callers in positions {', '.join(map(str, others))} and {last}."
    return "The caller is always the dealer." if last == 1 else f"The caller is in position {last}."
