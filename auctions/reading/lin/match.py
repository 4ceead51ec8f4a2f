"""What LIN says before its boards: a match's name and results, and who is playing."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...laws.seats import SEATS
from ...values.lin import room_and_board

Players = tuple[str, ...]  # from North

NOBODY: Players = ("",) * len(SEATS)

_FIRST_BOARD = re.compile(r"(?:[^,]*+,){3,}?\s*+([0-9]{1,9})\s*(?:,|$)").match


class MatchTable(NamedTuple):
    event: str
    players: Players


@dataclass
class Match:
    """A room is `o`, `c`, or empty for a board that is no part of a match."""

    event: str = ""
    first_board: int | None = None
    results: list[str] = field(default_factory=list)  # open room, then closed, for each board
    announced: list[str] | None = None  # names that no board has taken yet
    players: dict[str, Players] = field(default_factory=dict)  # by room
    has_rooms: bool = False

    def take(self, key: str, value: str) -> None:
        if key == "vg":
            first = _FIRST_BOARD(value[:1000])
            self.event = value.partition(",")[0]
            self.first_board = int(first[1]) if first else None
            self.results, self.players, self.has_rooms = [], {}, False
        elif key == "rs":
            self.results = value.split(",")
        elif key == "pn":
            self.announced = value.split(",", 2 * len(SEATS))

    def result(self, name: str) -> str:
        """Of the board that has this `qx`."""
        place = _place_of_result(name, self.first_board)
        return self.results[place] if 0 <= place < len(self.results) else ""

    def next_table(self, room: str) -> MatchTable:
        """A board with no room, after some that had one, was appended to the match."""
        is_appended = self.has_rooms and not room
        self.has_rooms = self.has_rooms or bool(room)
        return MatchTable("" if is_appended else self.event, self._seat_players(room))

    def _seat_players(self, room: str) -> Players:
        """Those of the next board. They stay in their room; with no room, they play one board."""
        if self.announced is not None:
            names, self.announced = self.announced + [""] * 2 * len(SEATS), None
            first, second = _from_north(names), _from_north(names[len(SEATS) :])
            if any(second):
                self.players = {"o": first, "c": second, "": first}
            else:
                self.players[room] = first
        return self.players.get(room, NOBODY) if room else self.players.pop("", NOBODY)


@lru_cache(maxsize=1024)
def _place_of_result(name: str, first_board: int | None) -> int:
    room, board = room_and_board(name)
    if first_board is None or not board:
        return -1
    place = 2 * (int(board) - first_board)
    return place + 1 if room == "c" else place


def _from_north(names: list[str]) -> Players:
    south, west, north, east, *_ = names
    return north, east, south, west
