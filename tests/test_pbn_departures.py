"""Corners in which PBN is read and written as its standard says."""

from pathlib import Path

import pytest
from helpers import records, run

from auctions import write

FIRST, SECOND = '[Board "1"]\n[Dealer "N"]\n', '[Board "2"]\n[Dealer "E"]\n'
AUCTION = '[Auction "N"]\n1C AP\n'


@pytest.mark.parametrize(
    ("text", "board"), [(FIRST + AUCTION + SECOND, "1"), (FIRST + SECOND + AUCTION, "2")]
)
def test_a_fault_in_joined_games_has_the_board_of_its_auction(text, board):
    (record,) = records("a.pbn", text)
    assert (record.status, record.board) == ("unreadable", board)
