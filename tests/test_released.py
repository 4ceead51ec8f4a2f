"""Files and pickles that the releases wrote still open, and mean the same.

In `cases/stored/`, versions 1, 2 and 3 are commits 1f5694d, 86dd851 and 6f300d8. `extracted.*` is
`extract club.csv match.pbn match.lin`, `all-fields.*` the same with `--all-fields`, and `listed.*`
is `list --bids 1C --dealer E`.
"""

import gzip
import pickle
import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import referee
from helpers import CASES, DATA, run

from auctions import (
    Auction,
    AuctionError,
    Call,
    Contract,
    IllegalCallError,
    NotationError,
    Seat,
    Space,
    arrays,
    read,
    write,
)
from auctions.hands import Hands, Shape, Split

STORED = CASES / "stored"
BOARD_1 = "N:AQ5.KJ84.K92.QJ7 T962.65.QJT5.A43 K843.AQT2.A6.T95 J7.973.8743.K862"
BOARD_3 = "S:K72.A5.KQ863.J94 QT84.KJ3.J5.K872 A93.Q8762.T4.Q53 J65.T94.A972.AT6"
EXTRACTED = [  # calls, dealer, board, vulnerability and deal
    ("1NT P 2C P 2H P 4H P P P", "N", "1", None, None),
    ("P 1S 2H 2S 3H P P P", "E", "2", None, None),
    ("1D P 1H P 1NT P P P", "S", "3", None, None),
    ("P P P P", "E", "6", None, None),
    ("1NT P 2C P 2H P 4H P P P", "N", "1", "None", BOARD_1),
    ("1D P 1H P 1NT P P P", "S", "3", "EW", BOARD_3),
    ("1NT P 2C P 2H P 4H P P P", "N", "1", "None", BOARD_1),
    ("1NT P 3NT P P P", "N", "1", "None", BOARD_1),
]
LISTED = [" ".join(calls) for calls in referee.every_auction(["1C"])]
RECORD_FIELDS = "path", "line", "status", "fault", "dealer", "board", "auction", "contract"
RECORD_FIELDS += "declarer", "position", "stated_contract", "stated_declarer", "vulnerable"
RECORD_FIELDS += "deal", "reason", "legal"


def in_both(*names):
    return [f"version-{version}/{name}" for version in (1, 2) for name in names]


@pytest.fixture
def pickled():
    return pickle.loads((STORED / "version-2.pickle").read_bytes())


@pytest.mark.parametrize(
    "name", in_both("extracted.csv", "extracted.csv.gz", "extracted.jsonl", "extracted.pbn")
)
def test_extracted_boards(name):
    found = list(read(STORED / name))
    assert [(str(r.auction), r.dealer, r.board, r.vulnerable, r.deal) for r in found] == EXTRACTED
    assert {record.status for record in found} == {"complete"}


def test_parquet_which_has_its_deals_from_north():
    from_north = {BOARD_3: "N:A93.Q8762.T4.Q53 J65.T94.A972.AT6 K72.A5.KQ863.J94 QT84.KJ3.J5.K872"}
    expected = [(*others, from_north.get(deal, deal)) for *others, deal in EXTRACTED]
    found = read(STORED / "version-2/extracted.parquet")
    assert [(str(r.auction), r.dealer, r.board, r.vulnerable, r.deal) for r in found] == expected


@pytest.mark.parametrize("version", ["version-1", "version-2"])
def test_text_and_arrays(version):
    for name, expected in ("extracted", [row[0] for row in EXTRACTED]), ("listed", LISTED):
        assert [str(r.auction) for r in read(STORED / version / f"{name}.txt")] == expected
        assert list(map(str, arrays.decode(np.load(STORED / version / f"{name}.npy")))) == expected


@pytest.mark.parametrize("name", in_both("listed.csv", "listed.jsonl"))
def test_listed_auctions_keep_their_dealer(name):
    found = [(r.auction, r.status) for r in read(STORED / name)]
    assert found == [(Auction(calls, "E"), "complete") for calls in LISTED]


def test_bens_boards():
    found = list(read(STORED / "version-2/extracted.ben"))
    expected = [(calls, dealer, vul) for calls, dealer, _, vul, deal in EXTRACTED if deal]
    assert [(str(r.auction), r.dealer, r.vulnerable) for r in found] == expected
    assert found[0].deal == BOARD_1


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("version-1/parts.csv.gz", [], LISTED),
        ("version-2/parts.csv.gz", [], LISTED),
        ("version-2/parts.parquet", ["--sequence", "1C-(X)"], [a for a in LISTED if "1C X" in a]),
    ],
)
def test_parts_are_read_and_a_missing_one_is_written(name, options, expected):
    folder = Path(shutil.copytree(STORED / name, Path(name).name))

    def auctions():
        return [str(r.auction) for part in sorted(folder.glob("part-*")) for r in read(part)]

    assert auctions() == expected
    next(folder.glob("part-00002-*")).unlink()
    result = run("list", "--bids", "1C", *options, "--parts", 3, "--jobs", 1, "-o", folder)
    assert "Wrote 1 part " in result.stderr and auctions() == expected


def test_pickled_values(pickled):
    expected = {
        "auction": Auction.parse("1NT X AP", dealer="S"),
        "unfinished": Auction.parse("P 1C", dealer="W"),
        "call": Call("2H"),
        "contract": Contract.parse("4HX"),
        "passed out": Contract(),
        "seat": Seat.WEST,
        "shape": Shape("4-4-3-2"),
        "split": Split(1, 1, 169, Fraction(13, 25)),
    }
    assert {name: pickled[name] for name in expected} == expected


def test_pickled_spaces(pickled):
    keywords = {"bids": "1C-2H", "length": "4-9", "opener": "NS", "contested": True}
    assert pickled["space"] == Space(sequence="1M-(X)-?", dealer="E", **keywords)
    assert pickled["space"].count == 210
    keywords = {"bids": "1C-2H", "bid_count": "1-3", "prefix": "P", "contract": "1H,2HX"}
    keywords |= {"final_bid": "1H,2H", "match": "... X ...", "declarer": "S"}
    assert pickled["old space"] == Space(**keywords)


def test_pickled_records_of_every_status(pickled, monkeypatch, tmp_path):
    *ordinary, unfinished, misspelt, irregular = pickled["records"]
    monkeypatch.chdir(DATA)
    for old, new in zip(ordinary, [*read("club.csv"), *read("match.pbn")], strict=True):
        for name in RECORD_FIELDS:
            assert getattr(old, name) == getattr(new, name), name
    assert {record.status for record in ordinary} == {"complete", "illegal", "mismatch"}
    assert (unfinished.status, unfinished.auction) == ("incomplete", Auction("1H P", "S"))
    assert (misspelt.status, misspelt.reason, misspelt.position) == ("unreadable", "not-a-call", 2)
    assert (irregular.status, irregular.fault, irregular.board) == ("irregular", False, "9")
    assert pickle.loads(pickle.dumps(pickled["records"])) == pickled["records"]

    write([record for record in ordinary if not record.fault], tmp_path / "again.csv")
    again = read(tmp_path / "again.csv")
    assert [(str(r.auction), r.dealer, r.board, r.vulnerable, r.deal) for r in again] == (
        EXTRACTED[:6]
    )


def test_pickled_errors(pickled):
    errors = [pickled[name] for name in ("error", "illegal", "misspelt", "uneven")]
    assert list(map(type, errors)) == [AuctionError, IllegalCallError, NotationError, NotationError]
    assert [error.position for error in errors] == [None, 2, 2, None]
    assert str(errors[0]) == "the auction is not in this space"
    assert errors[1].reason == "insufficient-bid"
    assert list(map(str, errors[1].legal)) == ["P", "X", "7NT"]


def test_pickled_arrays(pickled):
    boards, verdicts, outcomes = pickled["boards"], pickled["verdicts"], pickled["outcomes"]
    assert list(map(str, arrays.decode(boards.calls))) == [row[0] for row in EXTRACTED[-2:]]
    assert (boards.hands[0, :5].tolist(), boards.declarer.tolist()) == ([0, 2, 0, 3, 1], [0, 0])
    assert (verdicts.legal.tolist(), verdicts.position.tolist()) == ([True, False], [0, 2])
    assert [column.tolist() for column in outcomes] == [[3], [1], [1]]  # 1C doubled, by East


def test_a_pickled_stepper_goes_on():
    games = pickle.loads(gzip.decompress((STORED / "version-2-stepper.pickle.gz").read_bytes()))
    assert games.calls.tolist() == [[3], [0]]
    for _ in range(3):
        games.step([0, 0])
    assert (games.done.tolist(), games.bid.tolist()) == ([True, True], [3, -1])


@pytest.mark.parametrize("extension", ["csv", "jsonl", "pbn", "parquet"])
def test_files_with_all_fields(extension):
    found = list(read(STORED / f"version-3/all-fields.{extension}"))
    assert [str(record.auction) for record in found] == [row[0] for row in EXTRACTED]
    assert [(r.tricks, r.score_ns, r.room, r.event) for r in found[-3:]] == [
        (None, None, None, "Example match"),
        (10, 420, "open", "Example match"),
        (8, -50, "closed", "Example match"),
    ]


def test_a_table_of_notes():
    result = run("system", STORED / "version-3/notes.csv")
    assert result.exit_code == 0 and "37 rows" in result.stderr


def test_pickles_of_version_3(monkeypatch):
    stored = pickle.loads(gzip.decompress((STORED / "version-3.pickle.gz").read_bytes()))
    monkeypatch.chdir(DATA)
    records = [*read("match.pbn"), *read("match.lin"), *read("club.csv")]
    for old, new in zip(stored["records"], records, strict=True):
        for name in *RECORD_FIELDS, "tricks", "score_ns", "lead", "room", "event", "north", "west":
            assert getattr(old, name) == getattr(new, name), name
    assert stored["hands"] == Hands("15-17 balanced not 5M")
    assert "AKQ2.K73.J52.Q84" in stored["hands"]
    assert stored["space"] == Space(sequence="1M-(X)-?", bids="1C-2H")
    assert stored["boards"].declarer.tolist() == [0, 0]
    assert [column.tolist() for column in stored["outcomes"]] == [[3], [1], [0]]
    assert all(isinstance(error, NotationError) for error in stored["errors"])
    stored["stepper"].step([0, 3])
    assert stored["stepper"].calls.tolist() == [[3, 0], [0, 3]]
