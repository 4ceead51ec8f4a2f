"""Shapes and splits, against published figures and against dealing every hand."""

import pickle
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import pytest
from helpers import FIGURES, json_rows, refusal, run

from auctions import AuctionError
from auctions.hands import Shape, count_shapes, shapes, splits

COMPUTED = FIGURES["computed"]


def percent(probability):
    return f"{float(100 * probability):.2f}"


def test_published_shapes():
    listed = shapes()
    assert sum(shape.count for shape in listed) == FIGURES["shapes"]["all_hands"]
    assert sum(shape.probability for shape in listed) == 1
    assert listed == sorted(listed, key=lambda shape: -shape.count)
    for name, expected in FIGURES["shapes"]["hands_and_percent"].items():
        assert [Shape(name).count, percent(Shape(name).probability)] == expected
    for suits, cards, number in COMPUTED["shapes"]:
        assert count_shapes(suits, cards) == len(shapes(suits, cards)) == number
    pairs = sum(one.is_flatter_than(other) for one, other in permutations(listed, 2))
    assert pairs == COMPUTED["comparable_shape_pairs"]
    assert sum(len(shape.flatter) for shape in listed) == COMPUTED["direct_shape_pairs"]


@pytest.mark.parametrize(("suits", "cards"), [(1, 0), (1, 5), (3, 0), (2, 6), (4, 5), (6, 3)])
def test_small_packs_dealt_by_brute_force(suits, cards):
    pack = [suit for suit in range(suits) for _ in range(cards)]
    dealt = Counter(Shape(map(hand.count, range(suits))) for hand in combinations(pack, cards))
    assert {shape: shape.count for shape in shapes(suits, cards)} == dealt
    assert all(s.probability == Fraction(n, dealt.total()) for s, n in dealt.items())
    assert count_shapes(suits, cards) == len(dealt)


@cache
def reached_by_moving_cards(shape):
    reached = set()
    for giver, taker in combinations(range(shape.suits), 2):
        lengths = list(shape.lengths)
        if lengths[taker] < lengths[giver]:
            lengths[giver] -= 1
            lengths[taker] += 1
            if (moved := Shape(lengths)) != shape:
                reached |= {moved} | reached_by_moving_cards(moved)
    return reached


@pytest.mark.parametrize(("suits", "cards"), [(4, 13), (5, 13), (9, 9), (2, 7), (1, 3), (3, 0)])
def test_flatness_by_its_definition(suits, cards):
    listed = shapes(suits, cards)
    for shape in listed:
        flatter = reached_by_moving_cards(shape)
        assert {other for other in listed if other.is_flatter_than(shape)} == flatter
        direct = flatter.difference(*map(reached_by_moving_cards, flatter))
        assert Counter(shape.flatter) == Counter(direct)


def test_a_shape_is_a_value():
    shape = Shape([2, 4, 3, 4])
    assert pickle.loads(pickle.dumps(shape)) == shape == Shape("4-4-3-2") != Shape("4-4-3-2-0")
    assert str(Shape([0, 0])) == "0-0"
    with pytest.raises(AuctionError):
        shape.is_flatter_than(Shape("7-6"))
    with pytest.raises(AuctionError):
        Shape("4432x")


def test_large_counts_and_limits():
    partitions_of_1000 = "24061467864032622473692149727991\n"
    assert run("shapes", "--suits", 1000, "--cards", 1000, "--count").stdout == partitions_of_1000
    assert count_shapes(10**12, 13) == 101
    assert "--count" in refusal("shapes", "--suits", 1000, "--cards", 1000)
    assert "at least 1 suit" in refusal("shapes", "--suits", 0)
    assert "10,000 cards" in refusal("shapes", "--cards", 10**9, "--count")


def test_published_splits():
    for missing, expected in FIGURES["splits"]["percent"].items():
        assert {
            str(split): percent(split.probability) for split in splits(int(missing))
        } == expected
    ways = {str(split): split.count for split in splits(5, (7, 11))}
    ways["all"] = sum(ways.values())
    assert COMPUTED["five_missing_with_7_and_11_vacant"].items() <= ways.items()


@pytest.mark.parametrize(
    ("missing", "left", "right"), [(0, 0, 0), (5, 2, 6), (4, 0, 4), (3, 13, 13)]
)
def test_splits_dealt_by_brute_force(missing, left, right):
    layouts = combinations(range(left + right), missing)
    dealt = Counter(sum(place < left for place in places) for places in layouts)
    found = splits(missing, (left, right))
    assert {split.left: split.count for split in found} == dealt
    assert all(split.probability == Fraction(split.count, dealt.total()) for split in found)


def test_machine_readable_output():
    assert json_rows("splits", 2) == [
        {"split": "1-1", "count": "169", "probability": 0.52},
        {"split": "2-0", "count": "156", "probability": 0.48},
    ]
    assert json_rows("shapes", "--suits", 2, "--cards", 2) == [
        {"shape": "1-1", "count": "4", "probability": 2 / 3, "flatter": None},
        {"shape": "2-0", "count": "2", "probability": 1 / 3, "flatter": "1-1"},
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([14], "13 cards"),
        ([5, "--vacant", "2,2"], "do not fit"),
        ([5, "--vacant", "14,2"], "vacant places"),
        ([5, "--vacant", "7"], "LEFT,RIGHT"),
    ],
)
def test_impossible_splits(arguments, message):
    assert message in refusal("splits", *arguments)
