"""The benchmark's inputs, and our side of the jobs that are not commands.

Run as `inputs.py JOB ARGUMENT...`.
"""

import json
import os
import subprocess
import sys
from random import Random
from time import perf_counter

import numpy as np

from auctions import Auction, Seat, Space, arrays

LENGTHS = range(9, 16)
DAMAGED_ONE_IN = 1000
SEATS = list(Seat)
PACK = [suit + rank for suit in "SHDC" for rank in "AKQJT98765432"]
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


def deal(random):
    """Four hands, and each as its four holdings."""
    cards = random.sample(range(len(PACK)), len(PACK))
    hands = [[PACK[card] for card in sorted(cards[seat::4])] for seat in range(4)]
    return hands, [["".join(c[1] for c in hand if c[0] == s) for s in "SHDC"] for hand in hands]


def parquet(path, count):
    """Boards with deals, as `extract` writes them."""
    random = Random(7)
    with open("boards.csv", "w") as file:
        file.write("board,dealer,auction,vulnerable,deal\n")
        for row in rows(count):
            cards = "N:" + " ".join(map(".".join, deal(random)[1]))
            vulnerable = random.choice(["None", "NS", "EW", "All"])
            file.write(f"{row['board']},{row['dealer']},{row['auction']},{vulnerable},{cards}\n")
    command = [sys.executable, "-m", "auctions", "extract", "boards.csv", "-o", path]
    subprocess.run(command, check=True, capture_output=True)
    os.unlink("boards.csv")


def vugraph(folder, matches):
    """Matches of 15 boards in two rooms, with results, names, talk, alerts and play."""
    os.mkdir(folder)
    random, auctions = Random(5), iter(varied(int(matches) * 30))

    def talk(chance):
        return "nt|table talk|pg||\n" * random.randint(1, 4) * (random.random() < chance)

    for match in range(int(matches)):
        results, boards = [], []
        for board in range(1, 16):
            hands, holdings = deal(random)
            cards = ",".join("".join(map(str.__add__, "SHDC", hand)) for hand in holdings)
            for room in "oc":
                auction = Auction(next(auctions), SEATS[(board - 1) % 4])
                bid, doubling = str(auction.contract.bid)[:2], "x" * auction.contract.doubled
                taken = random.randint(6, 13)
                over = taken - 6 - int(bid[0])
                results.append(f"{bid}{auction.declarer}{doubling}{f'{over:+}' if over else '='}")
                vulnerable = "oneb"[(board - 1 + (board - 1) // 4) % 4]
                pairs = [f"qx|{room}{board}|st||md|{(board + 1) % 4 + 1}{cards}|sv|{vulnerable}|"]
                for call in auction:
                    word = {"P": "p", "X": "d", "XX": "r"}.get(str(call), str(call)[:2])
                    alert = "!|an|forcing" * (call.is_bid and random.random() < 0.15)
                    pairs.append(f"mb|{word}{alert}|{talk(0.25)}")
                leader = "SWNE".index(auction.declarer) + 1  # LIN's hands start from South
                tricks = list(zip(*hands[leader:], *hands[:leader], strict=True))
                for trick in tricks[: random.randint(5, 11)]:
                    pairs += [*(f"pc|{c[0].lower()}{c[1]}|" for c in trick), "pg||\n", talk(0.5)]
                boards.append("".join(pairs) + f"mc|{taken}|pg||\n")
        with open(f"{folder}/{match:05}.lin", "w") as file:
            file.write(f"vg|Match {match},Segment 1,I,1,15,Home,0,Away,0|\n")
            names = ",".join(f"Player {number}" for number in random.sample(range(200), 8))
            file.write(f"rs|{','.join(results)}|\npn|{names}|pg||\n{''.join(boards)}")


def pbn(path, count):
    """Boards as tournament files have them: the 15 usual tags, the auction and the play."""
    random = Random(3)
    with open(path, "w") as file:
        for board, auction in enumerate(varied(int(count)), 1):
            hands, holdings = deal(random)
            tags = {"Event": "Benchmark Teams", "Site": "Online", "Date": "2026.01.01"}
            tags |= {"Board": board} | {seat: seat for seat in ("West", "North", "East", "South")}
            tags |= {"Dealer": "N", "Vulnerable": random.choice(["None", "NS", "EW", "All"])}
            tags |= {"Deal": "N:" + " ".join(map(".".join, holdings)), "Scoring": "IMP"}
            tags |= {"Declarer": auction.declarer, "Contract": auction.contract}
            tags |= {"Result": random.randrange(14), "Auction": "N"}
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            calls = str(auction).replace("P", "Pass").split()
            file.writelines(" ".join(calls[i : i + 4]) + "\n" for i in range(0, len(calls), 4))
            leader = (SEATS.index(auction.declarer) + 1) % 4
            file.write(f'[Play "{SEATS[leader]}"]\n')
            tricks = zip(*hands[leader:], *hands[:leader], strict=True)
            file.writelines([*(" ".join(trick) + "\n" for trick in tricks), "\n"])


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
