"""Measures `sample --like` beside the last release without a memory: `make bench JOBS=like`.

Run as `likeness.py compare EXPERTS RELEASE_PYTHON`, with an auction a line in that packed file.
The auctions are tallied as text, so the shares owe nothing to the package.
"""

import gzip
import os
import re
import subprocess
import sys
from collections import Counter
from importlib import import_module
from math import exp, log
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
RELEASE = "86dd851"
HELD_OUT = 6000
FEW = 400
MILLION = 1_000_000
ROUNDS = 3

ANSWER = re.compile(r"(?:P )*1NT P (2C|2H) P (\S+)")
CONTRACT = re.compile(r"(\d\w+)[ PX]*?(X*) P P P$")


def output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def draw(python, experts, path):
    """The CPU seconds that a million draws take, from start to exit."""
    options = "-n", MILLION, "--seed", 1, "--like", experts, "-o", path
    before = os.times()
    output(*python, "-m", "auctions", "sample", *options)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def megabytes(python, examples):
    command = *python, "-m", "auctions", "sample", "-n", 1, "--like", examples
    return float(output(sys.executable, HERE / "measure.py", *command).split()[1])


def shares(values):
    counts = Counter(values)
    total = counts.total()
    return Counter({value: count / total for value, count in counts.items()})


def answers(lines, response):
    """The opener's rebids after 1NT and this response, with the opponents silent."""
    found = filter(None, map(ANSWER.match, lines))
    return shares(match[2] for match in found if match[1] == response)


def uncontested(line):
    calls = line.split()
    return {"P"} in (set(calls[::2]), set(calls[1::2]))


def contract(line):
    match = CONTRACT.search(line)
    return match.groups() if match else None


def describe(lines):
    """The shares that the table shows, and those of the contracts."""
    transfer, stayman = answers(lines, "2H"), answers(lines, "2C")
    shown = {"2S after `1NT-2H`": transfer["2S"]}
    shown |= {f"{call} after `1NT-2C`": stayman[call] for call in ("2D", "2H", "2S")}
    shown["any of the three"] = stayman["2D"] + stayman["2H"] + stayman["2S"]
    shown["uncontested"] = shares(map(uncontested, lines))[True]
    return shown, shares(map(contract, lines))


def total_variation(one, other):
    return sum(abs(one[key] - other[key]) for key in one.keys() | other.keys()) / 2


def perplexity(experts, fitted, side):
    """Per call, of the held-out auctions. This runs in each side's own Python."""
    from auctions import Auction

    auctions = [bytes(Auction(line)) for line in read_lines(experts)]
    examples, held_out = auctions[:-HELD_OUT][: int(fitted)], auctions[-HELD_OUT:]
    if side == RELEASE:
        guide = import_module("auctions.spaces.likeness").fit(examples)
        certain = import_module("auctions.automata.weighted").CERTAIN

        def move(state, call):
            weight, following = guide.moves[state][call]
            return weight / certain, following
    else:
        from auctions.likeness.fitting import fit

        guide = next(fit(examples))

        def move(state, call):
            return guide.weights[state, call], guide.following[state, call]

    surprise = 0
    for calls in held_out:
        state = guide.start
        for call in calls:
            chance, state = move(state, call)
            surprise -= log(chance)
    print(exp(surprise / sum(map(len, held_out))))


def read_lines(path):
    with gzip.open(path, "rt") as file:
        return file.read().splitlines()


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(experts, release_python):
    sides = {RELEASE: [release_python, "-I"], "now": [sys.executable]}
    rounds = [
        [draw(python, experts, f"{side}.txt") for side, python in sides.items()]
        for _ in range(ROUNDS)
    ]
    lines = read_lines(experts)
    real, real_contracts = describe(lines)
    drawn = [describe(Path(f"{side}.txt").read_text().splitlines()) for side in sides]

    print()
    row(f"`sample --like`, on {len(lines):,} auctions", "in them", *sides)
    row(*["---"] * 4)
    for name, share in real.items():
        row(name, f"{share:.1%}", *(f"{shown[name]:.1%}" for shown, _ in drawn))
    distances = (total_variation(real_contracts, contracts) for _, contracts in drawn)
    row("the contracts' shares, total variation", "", *(f"{far:.3f}" for far in distances))
    for name, fitted in [
        (f"perplexity per call, the last {HELD_OUT:,} held out", len(lines)),
        (f"the same, fitted on the first {FEW}", FEW),
    ]:
        job = __file__, "perplexity", experts, fitted
        printed = (output(*python, *job, side) for side, python in sides.items())
        row(name, "", *(f"{float(text):.3f}" for text in printed))
    then, now = map(median, zip(*rounds, strict=True))
    row("a million draws, CPU seconds", "", f"{then:.1f}", f"{now:.1f} ({then / now:.1f}× as fast)")
    peaks = (megabytes(python, f"{RELEASE}.txt") for python in sides.values())
    row("fitting on a million auctions, MB", "", *(f"{peak:.0f}" for peak in peaks))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
