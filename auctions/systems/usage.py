"""How often each row of the notes came up, and how often the hand fitted it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..laws.seats import SEATS
from .boards import Board
from .rows import NoteRow
from .turns import Turns


@dataclass
class Use:
    row: NoteRow
    times: int = 0  # that the row won
    hands: int = 0  # of those, known
    fitting: int = 0  # of those


class Usage:
    def __init__(self, rows: Sequence[NoteRow]) -> None:
        self._turns = Turns(rows, in_doubt=False)
        self.without_vulnerability = 0  # boards
        self.uses = [Use(row) for row in rows if not row.is_heading]
        self._use_of = {use.row: use for use in self.uses}

    def add(self, board: Board) -> None:
        self.without_vulnerability += board.vulnerable is None
        for side in board.sides:
            for number, position in self._turns.of(board, side):
                if position.is_beyond_notes and any(board.calls[:number]):
                    break
                hand = board.hands[number % len(SEATS)]
                for fit in position[board.calls[number]].winners:
                    use = self._use_of[fit.row]
                    use.times += 1
                    if hand is not None:
                        use.hands += 1
                        if (kinds := fit.row.kinds(fit.ways)) and kinds >> hand & 1:
                            use.fitting += 1
