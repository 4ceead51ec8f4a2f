"""How often each row of the notes came up, and how often the hand fitted it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..laws.seats import SEATS
from .boards import Board
from .rows import NoteRow
from .tree import Tree


@dataclass
class Use:
    row: NoteRow
    times: int = 0  # that the row won
    hands: int = 0  # of those, known
    fitting: int = 0  # of those


class Usage:
    def __init__(self, rows: Sequence[NoteRow]) -> None:
        self._tree = Tree(rows)
        self.uses = [Use(row) for row in rows if not row.is_heading]
        self._use_of = {use.row: use for use in self.uses}

    def add(self, board: Board) -> None:
        position = self._tree.start()
        for number, call in enumerate(board.calls):
            position = position[call]
            if position.is_beyond_notes:
                return
            if number % 2 not in board.sides:
                continue
            hand = board.hands[number % len(SEATS)]
            for fit in position.winners:
                use = self._use_of[fit.row]
                use.times += 1
                if hand is not None:
                    use.hands += 1
                    if (kinds := fit.row.kinds(fit.ways)) and kinds >> hand & 1:
                        use.fitting += 1
