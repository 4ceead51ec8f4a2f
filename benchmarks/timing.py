"""How the jobs of `run.py` run a command, time it, and print a row of a table."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
AUCTIONS = str(Path(sys.executable).with_name("auctions"))
MILLION = 1_000_000
EVERY_CORE = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
ONE_CORE = EVERY_CORE[-1:]

# A trial, such as 0.01, shows that every job runs and that the answers agree, and no more.
SCALE = float(os.environ.get("AUCTIONS_BENCH_SCALE", "1"))
ROUNDS = 3 if SCALE >= 1 else 1
STARTS = 21 if SCALE >= 1 else 1  # rounds, for a command that does little but start

_FIRST_FOLDER = Path.cwd()


def scaled(size):
    return max(round(size * SCALE), 1)


def real_file(name):
    """Its path; or None, and the output says that a job is left out."""
    if folder := os.environ.get("AUCTIONS_REAL_FILES"):
        return _FIRST_FOLDER / folder / name
    print(f"Not measured: set AUCTIONS_REAL_FILES to a folder that holds {name}.", file=sys.stderr)
    return None


def use_cores(cores):
    if cores:  # every process that we start inherits them
        os.sched_setaffinity(0, cores)


def output(*command, statuses=(0,)):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode not in statuses:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def ours(*arguments):
    return output(AUCTIONS, *arguments, statuses=(0, 1))


def measure(*command):
    """The seconds and megabytes of a whole process, whose output is thrown away."""
    return tuple(map(float, output(sys.executable, HERE / "measure.py", *command).split()))


def seconds(*arguments):
    return measure(AUCTIONS, *arguments)[0]


def in_turns(*commands, rounds=ROUNDS):
    """The median seconds of each. They take turns, so that a busy machine slows them all."""
    times = [[measure(*command)[0] for command in commands] for _ in range(rounds)]
    return list(map(median, zip(*times, strict=True)))


def agree(job, one, other):
    if not one or one != other:
        sys.exit(f"{job}: the two sides' answers differ")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def beside_the_first(title, commands, rounds=ROUNDS):
    heading(title, "seconds", "times the first")
    times = in_turns(*commands.values(), rounds=rounds)
    for name, time in zip(commands, times, strict=True):
        row(name, f"{time:.3f}", f"{time / times[0]:.2f}×")


RACE_COLUMNS = "job", "ours, a second", "peer", "theirs, a second", "ratio"


def race(job, beside, their_rate, our_rate):
    """Take turns, so that a busy machine slows both sides."""
    rounds = [(their_rate(), our_rate()) for _ in range(ROUNDS)]
    theirs, mine = map(median, zip(*rounds, strict=True))
    decimals = 1 if mine > theirs else 2
    row(job, f"{mine:,.0f}", beside, f"{theirs:,.0f}", f"{mine / theirs:,.{decimals}f}×")
