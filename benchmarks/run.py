"""Times us and the peers side by side: `run.py PEERS_PYTHON [JOB...]`, or `make bench`.

Prints the tables of docs/speed.md, and stops if the two sides' answers differ.
"""

import csv
import json
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache, partial
from itertools import islice
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
AUCTIONS = str(Path(sys.executable).with_name("auctions"))
PEERS_PYTHON = os.path.abspath(sys.argv[1])
RELEASE = "86dd851"  # the last one, whose times some jobs show beside ours
FIRST_FOLDER = Path.cwd()
REAL_FILES = os.environ.get("AUCTIONS_REAL_FILES")
EXPERTS = "expert-auctions.txt.gz"
ROUNDS = 3
STARTS = 21
MILLION = 1_000_000
INPUTS = sys.executable, HERE / "inputs.py"
EVERY_CORE = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
ONE_CORE = EVERY_CORE[-1:]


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


def peer(*arguments):
    return float(output(PEERS_PYTHON, HERE / "peers.py", *arguments))


def make(job, path, count):
    if not os.path.exists(path):
        output(*INPUTS, job, path, count)
    return path


@cache
def release_python():
    """Python in a new environment that has the last release, from the git history."""
    source = Path("release.zip").absolute()
    output("git", "-C", HERE.parent, "archive", "--prefix", "release/", "-o", source, RELEASE)
    output(sys.executable, "-m", "venv", "release")
    python = Path("release/bin/python").absolute()
    output(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", source)
    return python


def more_matches():
    """Ten copies of the folder of matches."""
    if not os.path.exists("more-matches"):
        for copy in range(10):
            shutil.copytree(make("vugraph", "matches", 2000), f"more-matches/{copy}")
    return "more-matches"


def head(path, lines, name):
    with open(path) as source, open(name, "w") as target:
        target.writelines(islice(source, lines))
    return name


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


def race(job, beside, their_rate, our_rate):
    """Take turns, so that a busy machine slows both sides."""
    rounds = [(their_rate(), our_rate()) for _ in range(ROUNDS)]
    theirs, mine = map(median, zip(*rounds, strict=True))
    decimals = 1 if mine > theirs else 2
    row(job, f"{mine:,.0f}", beside, f"{theirs:,.0f}", f"{mine / theirs:,.{decimals}f}×")


def race_list():
    listed = 200_000
    total = int(ours("count", "--bids", "1C-2C"))
    race(
        "`list --bids 1C-2C`",
        "OpenSpiel",
        lambda: listed / peer("list_auctions", "answers", "2C", listed),
        lambda: total / seconds("list", "--bids", "1C-2C"),
    )
    agree("list", Path("answers").read_text(), ours("list", "--bids", "1C-2C", "--limit", listed))


def race_check():
    lines, part = 10 * MILLION, 200_000
    head(make("text", "lines.txt", lines), part, "part.txt")
    race(
        "`check`, 10 million text lines",
        "OpenSpiel",
        lambda: part / peer("check_text", "answers", "part.txt"),
        lambda: lines / seconds("check", "lines.txt"),
    )
    faults = [line.split(":")[1] for line in ours("check", "part.txt").splitlines()]
    agree("check", Path("answers").read_text().split(), faults)


def race_table(job, kind, extension, format):
    rows, part = MILLION, 100_000
    whole = make(kind, f"rows{extension}", rows)
    first = head(whole, part + (extension == ".csv"), f"part{extension}")
    race(
        job,
        f"`{extension[1:5]}` and OpenSpiel",
        lambda: part / peer("check_rows", "answers", first),
        lambda: rows / seconds("check", whole, "--format", format),
    )
    verdicts = csv.DictReader(ours("check", first, "--format", "csv").splitlines())
    theirs = [line.startswith("True") for line in Path("answers").read_text().splitlines()]
    agree(job, theirs, [verdict["status"] == "complete" for verdict in verdicts])


def race_rows():
    race_table("`check --format csv`, a million CSV rows", "table", ".csv", "csv")
    race_table("`check --format jsonl`, a million JSON lines", "jsonl", ".jsonl", "jsonl")


def race_parquet():
    job = "stats", make("parquet", "boards.parquet", MILLION), "--sequence", "1NT-?"
    race(
        "`stats --sequence 1NT-?`, a million Parquet boards",
        "DuckDB",
        lambda: MILLION / peer("tally", "answers", "boards.parquet"),
        lambda: MILLION / seconds(*job),
    )
    rows = map(json.loads, ours(*job, "--format", "jsonl").splitlines())
    tally = sorted([r["call"], r["auctions"], round(r["hcp"] * r["hands"])] for r in rows)
    agree("parquet", json.loads(Path("answers").read_text()), tally)


def race_search():
    lines, part, pattern = MILLION, 100_000, "P* 1? ... X ..."
    head(make("text", "million.txt", lines), part, "part.txt")
    race(
        "`extract --match`, a million text lines",
        "`re` and OpenSpiel",
        lambda: part / peer("search_text", "answers", "part.txt", "(P )*1.* X "),
        lambda: lines / seconds("extract", "million.txt", "--match", pattern),
    )
    agree("search", Path("answers").read_text(), ours("extract", "part.txt", "--match", pattern))


def race_pbn():
    boards, part = 100_000, 5000
    make("pbn", "boards.pbn", boards)
    make("pbn", "part.pbn", part)
    race(
        "`check`, 100,000 PBN boards",
        "endplay",
        lambda: part / peer("read_pbn", "answers", "part.pbn"),
        lambda: boards / seconds("check", "boards.pbn"),
    )
    race(
        "`extract`, those boards to CSV",
        "endplay and `csv`",
        lambda: part / peer("read_pbn", "answers", "part.pbn", "as rows"),
        lambda: boards / seconds("extract", "boards.pbn", "--format", "csv"),
    )
    agree("pbn", Path("answers").read_text(), ours("extract", "part.pbn"))


def race_lin():
    matches, part, boards = 2000, 100, 30
    make("vugraph", "matches", matches)
    make("vugraph", "some-matches", part)
    race(
        "`check`, 2,000 vugraph matches",
        "bridgebots",
        lambda: part * boards / peer("read_lin", "answers", "some-matches"),
        lambda: matches * boards / seconds("check", "matches"),
    )
    agree("lin", Path("answers").read_text(), ours("extract", "some-matches"))


def race_jobs():
    """The one job that may use every core."""
    for folder, matches in [(make("vugraph", "matches", 2000), 2000), (more_matches(), 20_000)]:
        use_cores(EVERY_CORE)
        race(
            f"`check --jobs 2`, {matches:,} matches",
            "`--jobs 1`",
            *(partial(boards_a_second, folder, matches, jobs) for jobs in (1, 2)),
        )
        use_cores(ONE_CORE)
    agree("jobs", *(ours("check", "matches", "--format", "csv", "--jobs", j) for j in (1, 2)))


def boards_a_second(folder, matches, jobs):
    return matches * 30 / seconds("check", folder, "--jobs", jobs)


def race_stepper():
    make("games", "games.npy", 0)
    race(
        "`arrays.Stepper`, steps with masks, 8,192 games",
        "pgx",
        lambda: 8192 / peer("step", "answers.npy", "games.npy", 10),
        lambda: 8192 / float(output(*INPUTS, "step", "games.npy", 100, "answers.npy")),
    )


def spaces():
    heading("`Stepper` with the space", "µs a step", "without it", "ratio")
    for restrictions in [
        ["contract=4S", "declarer=S", "length=8-20"],
        ["sequence=1NT-(2H)-?", "length=8-20"],
        ["declarer=S", "length=8-20"],
    ]:
        runs = [output(*INPUTS, "step_inside", 100, *restrictions).split() for _ in range(ROUNDS)]
        plain, inside = (1e6 * median(map(float, times)) for times in zip(*runs, strict=True))
        row(
            f"`{' '.join(restrictions)}`", f"{inside:.0f}", f"{plain:.0f}", f"{inside / plain:.2f}×"
        )


def stats():
    heading("input", "`check`, seconds", "`stats`", "ratio", "`stats --sequence 1x-?`", "ratio")
    for name, path in [
        ("a million text lines", make("text", "million.txt", MILLION)),
        ("a million CSV rows", make("table", "rows.csv", MILLION)),
        ("100,000 PBN boards", make("pbn", "boards.pbn", 100_000)),
        ("2,000 vugraph matches", make("vugraph", "matches", 2000)),
    ]:
        jobs = ["check"], ["stats"], ["stats", "--sequence", "1x-?"]
        check, *others = in_turns(*([AUCTIONS, *job, path] for job in jobs))
        row(name, f"{check:.2f}", *(c for t in others for c in (f"{t:.2f}", f"{t / check:.2f}×")))


def results():
    """The jobs that read hands, results and names."""
    matches = make("vugraph", "matches", 2000)
    jobs = [
        ["check"],
        ["stats", "--sequence", "1x", "--hand", "15-17 balanced"],
        ["compare"],
    ]
    commands = {f"`{shlex.join(job)}`": [AUCTIONS, *job, matches] for job in jobs}
    beside_the_first("2,000 vugraph matches", commands)


def system():
    (count,) = in_turns([AUCTIONS, "count"], rounds=STARTS)
    heading("`system`, with patterns in a quarter of the rows", "seconds", "times `count`", "MB")
    for kind, extension in [("a table", ".csv"), ("BBOalert", ".txt")]:
        for rows in (10_000, 100_000):
            time, memory = measure(AUCTIONS, "system", system_notes(rows, extension))
            row(f"{kind}, {rows:,} rows", f"{time:.1f}", f"{time / count:.0f}×", f"{memory:.0f}")
    notes, matches = system_notes(1000, ".csv"), make("vugraph", "matches", 2000)
    commands = {"`check`": [AUCTIONS, "check", matches]}
    for shown in ("gaps", "usage"):
        commands[f"`system --show {shown}`"] = [AUCTIONS, "system", notes, matches, "--show", shown]
    beside_the_first("2,000 vugraph matches, and notes of 1,000 rows", commands)


def system_notes(rows, extension):
    path = f"notes-{rows}{extension}"
    output(sys.executable, HERE / "system_notes.py", path, rows)
    return path


def release():
    heading("`check`", f"seconds at {RELEASE}", "now", "ratio")
    for name, path in [
        ("2,000 vugraph matches", make("vugraph", "matches", 2000)),
        ("100,000 PBN boards", make("pbn", "boards.pbn", 100_000)),
        ("10 million text lines", make("text", "lines.txt", 10 * MILLION)),
        ("100 text lines", head("lines.txt", 100, "hundred.txt")),
    ]:
        commands = release_python().with_name("auctions"), AUCTIONS
        then, now = in_turns(*([command, "check", path] for command in commands))
        row(name, f"{then:.2f}", f"{now:.2f}", f"{now / then:.2f}×")


def race_samples(job, length, part, *options):
    race(
        job,
        f"automata-lib, {length} calls",
        lambda: part / peer("sample", "answers", length, part),
        lambda: MILLION / seconds("sample", "-n", MILLION, "--seed", 1, *options),
    )
    # The draws differ; but both sides must count the same auctions, and we must accept theirs.
    total, drawn = Path("answers").read_text().split("\n", 1)
    agree(job, total.removeprefix("# "), ours("count", "--length", length).strip())
    agree(job, drawn, ours("extract", "answers", "--length", length))


def race_sample():
    race_samples("`sample --length 12`, a million", 12, 50_000, "--length", 12)
    race_samples("`sample`, a million", 166, 5000)


def race_masks():
    positions, part = MILLION, 100_000
    make("positions", "positions.npy", positions)
    race(
        "`arrays.legal_mask`, a million positions",
        "OpenSpiel",
        lambda: part / peer("masks", "answers.npy", "positions.npy", part),
        lambda: positions / float(output(*INPUTS, "masks", "positions.npy", "answers.npy")),
    )


def start():
    commands = {
        '`python -c "import lark"`': [sys.executable, "-c", "import lark"],
        "`validate 1NT P 3NT AP`": [AUCTIONS, "validate", "1NT P 3NT AP"],
        "`count`": [AUCTIONS, "count"],
        '`odds "15-17 balanced"`': [AUCTIONS, "odds", "15-17 balanced"],
    }
    beside_the_first("start to exit", commands, STARTS)


def formats():
    heading("`list` with", "auctions", "a second", "MB")
    for name in ("nothing.txt.gz", "nothing.txt.zst"):
        os.symlink(os.devnull, name)
    for options, count in [
        ("--bids 1C-2C", 100 * MILLION),
        ("--bids 1C-2C --format csv", 50 * MILLION),
        ("--bids 1C-2C --format jsonl", 50 * MILLION),
        ("--bids 1C-2C --format npy", 100 * MILLION),
        ("--bids 1C-2C --format pbn", 5 * MILLION),
        ("--bids 1C-2C -o nothing.txt.gz", 50 * MILLION),
        ("--bids 1C-2C -o nothing.txt.zst", 50 * MILLION),
        ("--length 12", 50 * MILLION),
        ("--length 8-20 --contract 4S --declarer S", 50 * MILLION),
        ("--declarer S", 20 * MILLION),
    ]:
        time, memory = measure(AUCTIONS, "list", *options.split(), "--limit", count)
        row(f"`{options}`", f"{count:,}", f"{count / time:,.0f}", f"{memory:.0f}")


def growth():
    heading("job", "size", "seconds", "MB", "seconds at ten times the size", "MB")
    head(make("text", "lines.txt", 10 * MILLION), MILLION, "tenth.txt")
    for kind, extension in [("table", ".csv"), ("jsonl", ".jsonl")]:
        rows = Path(make(kind, f"rows{extension}", MILLION)).read_bytes()
        Path(f"tenfold{extension}").write_bytes(rows * 10)
    more_matches()
    make("pbn", "boards.pbn", 100_000)
    make("pbn", "tenth.pbn", 10_000)
    for job, size, small, large in [
        ("list --limit", "10 million", 10 * MILLION, 100 * MILLION),
        ("list --length 12 --limit", "10 million", 10 * MILLION, 100 * MILLION),
        ("sample --length 12 -n", "a million", MILLION, 10 * MILLION),
        ("sample -n", "100,000", 100_000, MILLION),
        ("check", "a million text lines", "tenth.txt", "lines.txt"),
        ("check", "10,000 PBN boards", "tenth.pbn", "boards.pbn"),
        ("check --format csv", "a million CSV rows", "rows.csv", "tenfold.csv"),
        ("check --format jsonl", "a million JSON lines", "rows.jsonl", "tenfold.jsonl"),
        ("check", "2,000 vugraph matches", "matches", "more-matches"),
        ("check --format csv --jobs 2", "2,000 vugraph matches", "matches", "more-matches"),
        ("extract", "10,000 PBN boards", "tenth.pbn", "boards.pbn"),
        ("extract --sequence 1x-?", "a million text lines", "tenth.txt", "lines.txt"),
        ("explore -o page.html", "10,000 PBN boards", "tenth.pbn", "boards.pbn"),
        ("stats", "10,000 PBN boards", "tenth.pbn", "boards.pbn"),
    ]:
        runs = [measure(AUCTIONS, *job.split(), argument) for argument in (small, large)]
        row(f"`{job}`", size, *(cell for t, mb in runs for cell in (f"{t:.1f}", f"{mb:.0f}")))


def questions():
    heading("`count` with", "seconds", "MB")
    for options in [
        ["--declarer", "S"],
        ["--length", "166"],
        ["--sequence", "1x-(1y)-2z-(X)-?M-1step"],
        ["--sequence", "1x-(1y)-?z-...-?M", "--declarer", "S"],
        ["--by", "length"],
        ["--by", "declarer"],
        ["--declarer", "S", "--bid-count", "3-12", "--length", "4-40"],
        ["--declarer", "S", "--bid-count", "10-25", "--length", "4-40"],
        ["--bid-count", "3-12", "--length", "4-40", "--by", "declarer"],
    ]:
        time, memory = measure(AUCTIONS, "count", *options)
        row(f"`{' '.join(options)}`", f"{time:.1f}", f"{memory:.0f}")


def like():
    if not REAL_FILES:
        print(f"\nlike: not measured. Set AUCTIONS_REAL_FILES to a folder that holds {EXPERTS}.")
        return
    arguments = "compare", Path(FIRST_FOLDER, REAL_FILES, EXPERTS), release_python()
    print(output(sys.executable, HERE / "likeness.py", *arguments), end="", flush=True)


RACES = {
    job.__name__.removeprefix("race_"): job
    for job in (
        race_list, race_check, race_rows, race_parquet, race_search, race_pbn, race_lin,
        race_jobs, race_sample, race_masks, race_stepper,
    )
}  # fmt: skip
TABLES = spaces, stats, results, system, release, start, formats, growth, questions, like
JOBS = RACES | {job.__name__: job for job in TABLES}


def main():
    chosen = sys.argv[2:] or list(JOBS)
    if unknown := set(chosen) - set(JOBS):
        sys.exit(f"no job {', '.join(unknown)}: choose from {', '.join(JOBS)}")
    use_cores(ONE_CORE)
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if set(chosen) & set(RACES):
            heading("job", "ours, a second", "peer", "theirs, a second", "ratio")
        for name, job in JOBS.items():
            if name in chosen:
                job()


if __name__ == "__main__":
    main()
