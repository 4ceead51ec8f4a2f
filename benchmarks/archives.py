"""Archives as untidy as real ones: `archives.py vugraph|pbn|parquet PATH COUNT`."""

import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from random import Random

from boards import SEATS, SUITS, bidding, damaged, deals, play, taken, vulnerability

NO_DEAL = 0.001
DAMAGED = 0.003
RULING = 0.01  # the match's result differs from the claim
NO_AUCTION = 1 / 7  # of the files of a vugraph archive
STORED_TWICE = 0.01  # likewise
PARQUET_OPTIONS = {"compression": "zstd", "write_page_checksum": True}  # those of `extract`
PBN_VULNERABILITIES = ["None", "NS", "EW", "All"]

PLAYERS = [
    first + last
    for first in ("Ander", "Berg", "Carl", "Dahl", "Ek", "Fors", "Gran", "Holm", "Lind", "Nord")
    for last in ("sen", "man", "berg", "gren", "quist", "by", " Jr", "-Lund", "stad", "er")
]
TALK = [
    "hi all, welcome back",
    "4!S looks normal, but the !h lead beats it",
    "that's about 52%, a bit better than the finesse",
    "2!c = Stayman; 2NT would be 8-9",
    "he has to guess the !dQ now :)",
    "yes",
    "10 IMPs if this makes",
    "sorry, it was the 7 and not the 8",
    'they call it "two-way checkback", see www.example.org/cards?id=12&p=3',
    "East is thinking... a trump switch and it's one off, anything else and declarer is home",
]
FOREIGN_TALK = [*TALK, "très bien joué", "¿por qué no dobló?", "schön gespielt"]
ALERTS = ["forcing", "15-17", "5+!h, 8+ HCP", "transfer to !S", "GF relay", "1 or 4 key cards"]


def vugraph(folder, count):
    """Matches of about 20 tables and 11 KB, with results, names, talk, alerts and play."""
    os.mkdir(folder)
    random, cards = Random(5), iter(deals(count * 16, seed=5))
    stored = b""
    for number in range(count):
        chance = random.random()
        if chance < NO_AUCTION:
            stored = _match_without_auctions(number, next(cards), random).encode()
        elif chance > NO_AUCTION + STORED_TWICE:
            abroad = random.random() < 0.1
            text = _match(number, cards, FOREIGN_TALK if abroad else TALK, random)
            stored = text.replace("\n", "\r\n").encode(random.choice(["utf-8", "cp1252"]))
        Path(folder, f"{number:05}.lin").write_bytes(stored)


def _match_without_auctions(number, deal, random):
    head = f"vg|Match {number},Test,I,1,16,Home,0,Away,0|\nrs|{',' * 31}|\n"
    head += "pn|South,West,North,East,South,West,North,East|pg||\n"
    never_started = head + _lin_deal("o", 1, deal) + _talk(TALK, 1, random) + "pg||\n"
    return random.choice(["", head, never_started, never_started])


def _match(number, cards, talk, random):
    first = random.choice([1, 1, 17])
    boards = range(first, first + random.choice([2, 6, 8, 10, 12, 14, 16, 16]))
    rooms = random.choice(["oc"] * 7 + ["o"])
    chatter = random.choice([0, 0.02, 0.05, 0.12])
    results, tables = [], []
    for board in boards:
        deal = next(cards)
        for room in "oc":
            result, pairs = _lin_table(board, deal, talk, chatter, random)
            results.append(result)
            if room in rooms:
                tables += [_lin_deal(room, board, "" if random.random() < NO_DEAL else deal), pairs]
    return (
        f"vg|Match {number},Segment 1,I,{boards[0]},{boards[-1]},Home,0,Away,0|\n"
        f"rs|{','.join(results)}|\npn|{','.join(random.sample(PLAYERS, 8))}|pg||\n"
    ) + "".join(tables)


def _lin_deal(room, board, deal):
    hands = ["".join(map(str.__add__, SUITS, hand.split("."))) for hand in deal.split()]
    from_south = ",".join(hands[2:] + hands[:2])
    dealer, vulnerable = (board + 1) % 4 + 1, "oneb"[vulnerability(board)]
    return f"qx|{room}{board}|st||md|{dealer}{from_south}|sv|{vulnerable}|"


def _lin_table(board, deal, talk, chatter, random):
    """A table's result as `rs` has it, and the pairs of its auction and play."""
    auction = bidding(random)
    calls = damaged(auction.calls, random) if random.random() < DAMAGED else auction.calls
    pairs = [_talk(talk, 4 * chatter, random)]
    for call in calls:
        word = {"P": "p", "X": "d", "XX": "r"}.get(call, call[:2])
        if call != "P" and random.random() < 0.2:
            word += random.choice(["!", "!", f"!|an|{random.choice(ALERTS)}"])
        pairs.append(f"mb|{word}|{_talk(talk, chatter, random)}")
    if not auction.bid:
        return "PASS", "".join(pairs) + "pg||\n"
    declarer = (board - 1 + auction.declarer) % 4
    tricks = play(deal, declarer, auction.bid, random)
    shown = random.choice([1, 3, 5, 6, 7, 8, 9, 10, 11, 13])
    for _, cards, _ in tricks[:shown]:
        pairs += [f"pc|{card[0].lower()}{card[1]}|" for card in cards]
        pairs += ["pg||\n", _talk(talk, 2 * chatter, random)]
    won = taken(tricks, declarer)
    if shown < len(tricks):
        pairs.append(f"mc|{won}|pg||\n")
    if random.random() < RULING:
        won = abs(won - 1)
    over = won - 6 - int(auction.bid[0])
    contract = auction.bid[:2] + SEATS[declarer] + auction.doubling.lower()
    return contract + (f"{over:+}" if over else "="), "".join(pairs)


def _talk(talk, chance, random):
    if random.random() >= chance:
        return ""
    said = random.choices(talk, k=random.randint(1, 3))
    return "".join(f"nt|{random.choice(PLAYERS).lower()}: {words}|pg||\n" for words in said)


def pbn(path, count):
    """Boards at two tables, with the 15 usual tags, notes, commentary and some of the play."""
    random, cards = Random(3), deals(count // 2 + 1, seed=3)
    with open(path, "w", newline="\r\n") as file:
        file.write("% PBN 2.1\n% EXPORT\n")
        for number in range(count):
            if number % 32 == 0:
                players = random.sample(PLAYERS, 8)
            names = players[number % 2 :: 2]
            file.write(_pbn_game(number // 2 % 32 + 1, cards[number // 2], names, random))


def _pbn_game(board, deal, names, random):
    auction, dealer = bidding(random), (board - 1) % 4
    declarer = (dealer + auction.declarer) % 4
    tricks = play(deal, declarer, auction.bid, random) if auction.bid else []
    tags = {"Event": "Benchmark Teams", "Site": "Online", "Date": "2026.01.01", "Board": board}
    tags |= dict(zip(("West", "North", "East", "South"), names, strict=True))
    tags |= {"Dealer": SEATS[dealer], "Vulnerable": PBN_VULNERABILITIES[vulnerability(board)]}
    tags |= {"Deal": f"N:{deal}", "Scoring": "IMP"}
    tags |= {"Declarer": SEATS[declarer] if tricks else ""}
    tags |= {"Contract": auction.bid + auction.doubling or "Pass"}
    tags |= {"Result": taken(tricks, declarer) if tricks else ""}
    if random.random() < NO_DEAL:
        del tags["Deal"]
    lines = [f'[{name} "{value}"]' for name, value in tags.items()]
    if random.random() < 0.05:
        lines.append(f"{{{random.choice(TALK)}}}")
    calls = damaged(auction.calls, random) if random.random() < DAMAGED else auction.calls
    words, notes = [], []
    for call in calls:
        if call != "P" and random.random() < 0.1:
            notes.append(f'[Note "{len(notes) + 1}:{random.choice(ALERTS)}"]')
            call += f" ={len(notes)}="
        words.append("Pass" if call == "P" else call)
    lines.append(f'[Auction "{SEATS[dealer]}"]')
    lines += [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)] + notes
    if tricks:
        first, shown = tricks[0][0], random.choice([7, 10, 13, 13])
        lines.append(f'[Play "{SEATS[first]}"]')
        for leader, cards, _ in tricks[:shown]:
            lines.append(" ".join(cards[(first - leader + turn) % 4] for turn in range(4)))
        lines += ["*"] * (shown < len(tricks))
    return "\n".join(lines) + "\n\n"


def parquet(path, count):
    """Boards at two tables, as `extract` writes them. A few have no deal, and a few a fault."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    random, cards = Random(7), deals(count // 2 + 1, seed=7)
    # Far more than a row group holds, so that the file packs as if none were used twice.
    auctions = cycle([" ".join(bidding(random).calls) for _ in range(min(count, 250_000))])
    table = Path(f"{path}.csv")
    with table.open("w") as file:
        file.write("board,dealer,auction,vulnerable,deal\n")
        for number in range(count):
            board = number // 2 % 32 + 1
            deal = "" if random.random() < NO_DEAL else f"N:{cards[number // 2]}"
            dealer, vulnerable = SEATS[(board - 1) % 4], PBN_VULNERABILITIES[vulnerability(board)]
            file.write(f"{board},{dealer},{next(auctions)},{vulnerable},{deal}\n")
    command = [sys.executable, "-m", "auctions", "extract", table, "-o", path]
    subprocess.run(command, check=True, capture_output=True)
    table.unlink()

    # `extract` writes no fault, so they go in afterwards. A double before any bid is one that
    # the peer's query passes over too.
    group_size = pq.ParquetFile(path).metadata.row_group(0).num_rows
    boards = pq.read_table(path)
    calls = boards["auction"].to_pylist()
    calls = [f"X {text}" if random.random() < DAMAGED / 3 else text for text in calls]
    boards = boards.set_column(boards.column_names.index("auction"), "auction", pa.array(calls))
    pq.write_table(boards, path, row_group_size=group_size, **PARQUET_OPTIONS)


def long_parquet(path, count):
    """The row groups of `boards.parquet`, again and again."""
    import pyarrow.parquet as pq

    boards = pq.ParquetFile("boards.parquet")
    groups = [boards.read_row_group(group) for group in range(boards.num_row_groups)]
    with pq.ParquetWriter(path, boards.schema_arrow, **PARQUET_OPTIONS) as writer:
        for group in groups * (count // boards.metadata.num_rows):
            writer.write_table(group)


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2], int(sys.argv[3]))
