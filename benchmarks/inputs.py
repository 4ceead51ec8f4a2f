"""The benchmark's bare auctions, and our side of the jobs that are not commands.

Run as `inputs.py JOB ARGUMENT...`.
"""

import json
import sys
from random import Random
from time import perf_counter

import numpy as np

from auctions import Auction, Seat, Space, arrays

LENGTHS = range(9, 16)
DAMAGED_ONE_IN = 1000
SEATS = list(Seat)
GAMES = 8192


def varied(count):
    """Auctions that all differ, of 9 to 15 calls in equal shares, shuffled."""
    share = -(-count // len(LENGTHS))
    auctions = [a for n in LENGTHS for a in Space(length=n).sample(share, seed=n, unique=True)]
    Random(1).shuffle(auctions)
    return auctions[:count]


def lines(count):
    """Auctions, each with its calls as text, of which a few are damaged."""
    random = Random(2)
    for auction in varied(int(count)):
        calls = str(auction)
        if random.randrange(DAMAGED_ONE_IN) == 0:
            calls = random.choice([f"X {calls}", f"{calls} P", calls[:-2], f"8C {calls}"])
        yield auction, calls


def text(path, count):
    with open(path, "w") as file:
        file.writelines(calls + "\n" for _, calls in lines(count))


def rows(count):
    for number, (auction, calls) in enumerate(lines(count)):
        dealt = Auction(auction, SEATS[number % 4])
        stated = {"contract": str(dealt.contract), "declarer": dealt.declarer}
        yield {"board": number % 32 + 1, "dealer": dealt.dealer, "auction": calls, **stated}


def table(path, count):
    with open(path, "w") as file:
        file.write("board,dealer,auction,contract,declarer\n")
        file.writelines(",".join(map(str, row.values())) + "\n" for row in rows(count))


def jsonl(path, count):
    with open(path, "w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows(count))


def positions(path, count):
    """Auctions cut short at a random call."""
    batch = arrays.encode(varied(int(count)))
    lengths = np.random.default_rng(4).integers((batch >= 0).sum(axis=1))
    batch[np.arange(batch.shape[1]) >= lengths[:, None]] = -1
    np.save(path, batch)


def masks(path, peers_answers):
    batch, theirs = np.load(path), np.load(peers_answers)
    if not np.array_equal(arrays.legal_mask(batch[: len(theirs)]), theirs):
        sys.exit("the masks differ from OpenSpiel's")
    began = perf_counter()
    arrays.legal_mask(batch)
    print(perf_counter() - began)


def games(path, _):
    """Games to step through. A pass stands wherever one has ended."""
    np.save(path, arrays.encode(varied(GAMES)).clip(0))


def step(path, rounds, peers_answers=None):
    columns = np.load(path).T.copy()
    if peers_answers:
        stepper = arrays.Stepper(GAMES)
        for calls, theirs in zip(columns, np.load(peers_answers), strict=True):
            if not np.array_equal(stepper.mask[~stepper.done], theirs[~stepper.done]):
                sys.exit("the masks differ from pgx's")
            stepper.step(calls)
    print(seconds_a_step(arrays.Stepper(GAMES), columns, int(rounds)))


def step_inside(rounds, *restrictions):
    """The cost of a step with a space, against that of the same step without."""
    space = Space(**dict(restriction.split("=") for restriction in restrictions))
    columns = arrays.encode(space.sample(GAMES, seed=1)).clip(0).T.copy()
    steppers = arrays.Stepper(GAMES), arrays.Stepper(GAMES, space=space)
    print(*(seconds_a_step(stepper, columns, int(rounds)) for stepper in steppers))


def seconds_a_step(stepper, columns, rounds):
    began = perf_counter()
    for _ in range(rounds):
        stepper.reset()
        for calls in columns:
            stepper.step(calls)
            stepper.mask  # noqa: B018
    return (perf_counter() - began) / rounds / len(columns)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
