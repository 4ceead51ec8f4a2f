"""The dealer is never lost in silence."""

import pytest
from helpers import records

DEAL = "N:J76.T9854.A3.A92 T98.AQJ.KQ7.KJ76 AKQ2.K73.J52.Q84 543.62.T9864.T53"


@pytest.mark.parametrize("tables", [1, 5000])
def test_the_dealer_is_inherited_with_the_board(tables):
    rows = f"1,S,{DEAL},1NT AP\n,,,1C AP\n,W,,1D AP\n,,,1H AP\n" * tables
    found = records("a.csv", "board,dealer,deal,auction\n" + rows, inherit=True)
    assert "".join(record.declarer for record in found) == "SSWS" * tables
