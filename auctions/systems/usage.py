"""How often each row of the notes came up, and how often the hand fitted it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from ..laws.seats import SEATS
from .gaps import BOTH_SIDES
from .rows import Row
from .tree import Tree


@dataclass
class Use:
    times: int = 0  # that the row won
    hands: int = 0  # of those, known
    fitting: int = 0  # of those


class Usage:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._tree = Tree(rows)
        self.by_row = {row: Use() for row in rows if not row.is_heading}

    def add(
        self, calls: bytes, hands: Sequence[int | None], sides: Container[int] = BOTH_SIDES
    ) -> None:
        """`hands` has the number of each hand's kind, from the dealer, or None if it is unknown."""
        position = self._tree.start()
        for number, call in enumerate(calls):
            position = position[call]
            if position.is_beyond_notes:
                return
            if number % 2 not in sides:
                continue
            hand = hands[number % len(SEATS)]
            for row, ways in position.winners:
                use = self.by_row[row]
                use.times += 1
                if hand is not None:
                    use.hands += 1
                    use.fitting += (row.kinds(ways) or 0) >> hand & 1
