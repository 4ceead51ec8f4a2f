"""Uniform samples, and samples like given auctions."""

from collections import Counter
from fractions import Fraction
from math import prod
from random import Random
from statistics import mean

import pytest
import referee
from helpers import DATA, real_files, refusal, run, spy

from auctions import Auction, Space, read
from auctions.automata.unranking import Unranker
from auctions.automata.weighted import CERTAIN
from auctions.tallies import likeness
from auctions.tallies.likeness import fit

ORDINARY = DATA / "ordinary.txt"


def documented_ranks(count, seed, n):
    random, ranks = Random(seed), []
    while len(ranks) < n:
        if (rank := random.getrandbits(count.bit_length())) < count:
            ranks.append(rank)
    return ranks


@pytest.mark.parametrize("n", [30, 9000])
def test_a_seed_gives_the_documented_ranks(n):
    everything = list(map(" ".join, referee.every_auction(["1C", "1D"])))
    expected = [everything[rank] for rank in documented_ranks(len(everything), 5, n)]
    assert run("sample", "-n", n, "--seed", 5, "--bids", "1C-1D").stdout.splitlines() == expected


def test_seeds_are_pinned():
    def first(seed, **keywords):
        space = Space(**keywords)
        return [space.rank(auction) for auction in space.sample(2, seed)]

    assert first(0, bids="1C-1H") == [13835, 6311]
    assert first(1, length=12) == [288545018, 1222356005]
    assert first(2) == [
        10331240750860997971179984579973434786336123251,
        30889496924251063993439157557891206597001222611,
    ]
    assert str(next(Space(length=8).sample(1, seed=3))) == "1D 2S 3D 7NT X P P P"


@pytest.mark.parametrize(
    "keywords",
    [{}, {"length": 12}, {"length": 4}, {"declarer": "S"}, {"declarer": "W", "length": "8-30"}],
    ids=str,
)
def test_the_fast_path_unranks_as_the_plain_one(keywords):
    automaton = Space(**keywords)._automaton
    total = automaton.total
    ranks = documented_ranks(total, 1, 200)
    # Ranks on either side of a change of prefix are where a lost carry would show.
    edges = [automaton.words_before(automaton.word_at(r)[: 1 + r % 60]) for r in ranks]
    ranks += [0, total - 1, *edges, *(max(edge - 1, 0) for edge in edges)]
    ranks += [(1 << bits) % total for bits in range(160)]
    assert Unranker(automaton).words_at(ranks) == list(map(automaton.word_at, ranks))
    assert Unranker(automaton).words_at([total - 1]) == [automaton.word_at(total - 1)]


@pytest.mark.parametrize("like", [None, ORDINARY])
def test_unique_can_exhaust_a_space(like):
    space = Space(bids="1C-1D", declarer="S")
    assert sorted(space.sample(space.count, 1, unique=True, like=like), key=bytes) == list(space)
    assert "only 29" in refusal("sample", "-n", 30, "--unique", "--bids", "1C")


def test_a_chosen_seed_is_reported_and_repeats():
    first = run("sample", "-n", 3)
    seed = first.stderr.removeprefix("Seed: ").strip()
    assert run("sample", "-n", 3, "--seed", seed).stdout == first.stdout


def test_samples_are_lazy():
    assert next(Space().sample(10**30, seed=1)) == next(Space().sample(1, seed=1))
    assert next(Space().sample(10**30, seed=1, like=ORDINARY)).is_complete


@pytest.mark.parametrize("keywords", [{"bids": "1C"}, {"bids": "1C-1D", "declarer": "E"}], ids=str)
def test_frequencies_follow_the_exact_weights(keywords):
    examples = [Auction(text) for text in ["1C X AP", "P 1C AP", "P 1C AP", "1C 1D AP", "AP"]]
    guide = fit(map(bytes, examples))

    def weights(auction):
        state = guide.start
        for call in auction:
            weight, state = guide.moves[state][call]
            yield Fraction(weight, CERTAIN)

    space, n = Space(**keywords), 20_000
    exact = {auction: prod(weights(auction)) for auction in space}
    total = sum(exact.values())
    drawn = Counter(space.sample(n, seed=1, like=examples))
    assert min(exact.values()) > 0
    assert set(drawn) <= set(exact)
    for auction, weight in exact.items():
        expected = float(n * weight / total)
        assert abs(drawn[auction] - expected) < 4 * expected**0.5 + 2


def test_weights_follow_the_examples():
    guide = fit([bytes(Auction("1C AP"))] * 300 + [bytes(Auction("AP"))] * 100)
    first = {call: weight / CERTAIN for call, (weight, _) in guide.moves[guide.start].items()}
    assert (first[3], first[0]) == pytest.approx((0.75, 0.25), abs=0.002)


def test_the_least_likely_auctions_stay_possible():
    assert len(next(Space(length=319).sample(1, seed=1, like=ORDINARY))) == 319


def test_like_in_the_command_is_like_in_python():
    expected = Space(contract="4S").sample(20, 7, like=[ORDINARY, str(DATA / "match.pbn")])
    arguments = "--contract", "4S", "--like", ORDINARY, "--like", DATA / "match.pbn"
    result = run("sample", "-n", 20, "--seed", 7, *arguments)
    assert result.stdout.splitlines() == list(map(str, expected))
    assert "leaves out 1" in result.stderr


def test_like_needs_examples():
    assert "No such file" in refusal("sample", "-n", 1, "--like", "missing.pbn")
    assert "no complete auction" in refusal("sample", "-n", 1, "--like", "-", input="1C P\n")


def test_draws_resemble_real_tournaments():
    paths = [real_files() / name for name in ("camrose-2024.pbn", "realbridge-2021.pbn")]
    real = [Auction(record.auction) for path in paths for record in read(path)]
    drawn = list(Space().sample(5000, seed=1, like=paths))
    for measure, tolerance in [
        (len, 1.5),
        (lambda auction: str(auction.contract)[0] in "67", 0.04),
        (lambda auction: auction.contract.doubled > 0, 0.04),
    ]:
        assert abs(mean(map(measure, drawn)) - mean(map(measure, real))) < tolerance
    assert sum(map(set(real).__contains__, drawn)) < len(drawn) / 2


def test_fitting_on_the_walker_gives_the_plain_weights(monkeypatch):
    examples = [bytes(record.auction) for record in read(ORDINARY)]
    plain, fast = fit(examples), spy(monkeypatch, likeness, "_count_moves_quickly")
    monkeypatch.setattr(likeness, "_RUNS_AT_ONCE", len(examples))
    assert (fit(examples), len(fast)) == (plain, 1)
