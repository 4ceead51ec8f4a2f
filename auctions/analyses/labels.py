"""How the rows of `stats` are named and ordered, alike in a table and in a chart."""

from collections.abc import Mapping, Sequence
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
