"""System notes for the benchmark: `system_notes.py PATH ROWS`. The name's extension is the format.

They are a tree, as real notes are: most rows continue an earlier one, and few go deep. A quarter
are patterns, a half of a table's have a hand, and one in a hundred is illegal.
"""

import sys
from random import Random

STRAINS = ["C", "D", "H", "S", "NT"]
BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in STRAINS]
VARIABLES = {"C": "m", "D": "m", "H": "M", "S": "M", "NT": "?"}
HANDS = ["8+", "11-21", "6-17 2+H", "10-18 not 6+M", "3+S", "12+ 4+m", "9-16 2+x"]


def auctions(count, random):
    """Each is a list of our bids and the opponents' calls in turn, and ends in ours."""
    found = [[bid] for bid in BIDS[:10]]
    seen = set()
    while len(found) < count:
        before = found[int(len(found) * random.random() ** 2)]
        height = BIDS.index(before[-1])
        theirs = random.choice(["P"] * 6 + ["X", "bid"])
        if height > len(BIDS) - 10:
            continue
        if theirs == "bid":
            height += random.randint(1, 3)
            theirs = BIDS[height]
        calls = [*before, theirs, BIDS[height + random.randint(1, 6)]]
        if (key := tuple(calls)) not in seen:
            seen.add(key)
            found.append(calls)
    return found


def table_row(calls, number, random):
    calls = list(calls)
    if number % 4 == 0:
        at = random.randrange(0, len(calls), 2)
        level, strain = calls[at][0], calls[at][1:]
        calls[at] = random.choice([f"{level}?", level + VARIABLES[strain], f"{calls[at]}+"])
        if at and random.random() < 0.3:
            calls[at - 1] = "?"
        if at and random.random() < 0.01:
            calls[at - 1] = "..."
    items = [call if n % 2 == 0 or call == "..." else f"({call})" for n, call in enumerate(calls)]
    hand = random.choice(HANDS) if random.random() < 0.5 else ""
    return f"{'-'.join(item for item in items if item != '(P)')},meaning {number},{hand}\n"


def bboalert_row(calls, number, random):
    calls = [{"P": "--", "X": "Db"}.get(call, call[:2]) for call in calls]
    if number % 4 == 0:
        at = random.randrange(len(calls))
        first = calls[at][0]
        calls[at] = "__" if at % 2 else random.choice([f"{first}.", f"{first}[{calls[at][1]}N]"])
    return f"{''.join(calls[:-1])},{calls[-1]},meaning {number}\n"


def write(path, count):
    random, is_table = Random(6), path.endswith(".csv")
    with open(path, "w") as file:
        file.write("sequence,meaning,hand\n" if is_table else "BBOalert\n")
        for number, calls in enumerate(auctions(count, random), 1):
            if number % 100 == 99:
                calls = [*calls, "P", "1C"]
            file.write((table_row if is_table else bboalert_row)(calls, number, random))


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]))
