"""The one table of filters. Each asks about the caller: the player whom `stats` goes by.

The options of the commands and the keywords of `stats` and `arrays.read` follow from it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..batches.columns import Column
from ..batches.walker import Bytes
from ..reading.fields import AnyField
from .batch import Batch

Wanted = TypeVar("Wanted")
Fact = TypeVar("Fact")


@dataclass(frozen=True)
class Filter(Generic[Wanted, Fact]):
    name: str
    example: str
    help: str
    parse: Callable[[str], Wanted]  # what the user asks for, as a value that can be pickled
    fact: Callable[[Batch, Bytes], Column[Fact | None]]  # of one seat in each row; None is unknown
    fits: Callable[[Wanted, Fact], bool]
    needs: tuple[AnyField, ...] = ()


_EVERY_FILTER: list[Filter[Any, Any]] = [
    # none yet
]
FILTERS = {one.name: one for one in _EVERY_FILTER}
