"""Sequences, matched by plain backtracking, apart from the package. Auctions are lists of names."""

import re

from referee import HEIGHT

RANGES = {"M": "HS", "oM": "HS", "m": "CD", "om": "CD", "x": "CDHS", "y": "CDHS", "z": "CDHS"}
RIVALS = [{"M", "oM"}, {"m", "om"}, {"x", "y", "z"}]


def ways(word, calls, at, suits):
    """The suits of the letters, for each way in which the call at this place fits the word."""
    call = calls[at]
    if word in ("?", call):
        yield suits
    elif call not in HEIGHT:
        return
    elif steps := re.fullmatch(r"(\d)steps?", word):
        before = [HEIGHT[bid] for bid in calls[:at] if bid in HEIGHT]
        if before and HEIGHT[call] == before[-1] + int(steps[1]):
            yield suits
    elif word.endswith("+"):
        if HEIGHT[call] >= HEIGHT[word[:-1]]:
            yield suits
    elif word[0] in ("?", call[0]):
        letter, strain = word[1:], call[1:]
        if letter not in RANGES:
            if letter == "?" or strain in letter:
                yield suits
        elif strain in RANGES[letter] and suits.get(letter, strain) == strain:
            rivals = next(group for group in RIVALS if letter in group) - {letter}
            if strain not in [suits.get(rival) for rival in rivals]:
                yield suits | {letter: strain}


def last_call(sequence, calls):
    """The earliest place of the call that fits the last item, or None if nothing fits."""

    def ends(items, last, last_side, suits):
        if not items:
            yield last
            return
        gap = items[0] == "..."
        item, rest = items[gap], items[gap + 1 :]
        side, word = item.startswith("("), item.strip("()")
        if word == "AP":
            if gap or set(calls[last + 1 :]) <= {"P"}:
                yield last
            return
        for at in range(last + 1, len(calls)):
            between = calls[last + 1 : at]
            if not gap and (set(between) - {"P"} or (last >= 0 and len(between) > 1)):
                break
            if last < 0 or (len(between) % 2 == 1) == (side == last_side):
                for option in word.split("/"):
                    for more in ways(option, calls, at, suits):
                        yield from ends(rest, at, side, more)

    return min(ends(sequence.split("-"), -1, None, {}), default=None)
