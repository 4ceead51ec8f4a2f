"""The words in which a page says what it holds."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from more_itertools import consecutive_groups

from ..errors import plural
from ..hands.descriptions import Description
from ..records import summary
from ..records.filters import Wish
from ..records.selection import Selection
from ..records.tally import Remark, Tally
from ..spaces.restrictions import Question, spell_question
from ..systems.rows import NoteFile
from ..writing.rows import printable


def account(selection: Selection, tally: Tally, notes: NoteFile | None) -> list[str]:
    """What was taken and left out, for readers who do not see the terminal. It has no path."""
    lines = [_filter_in_words(wish, selection) for wish in selection.wishes]
    if "mismatch" in selection.statuses:
        lines.append("It takes mismatches too: records that state another contract or declarer.")
    lines += summary.left_out(tally)
    if untrusted := tally.remarks[Remark.UNTRUSTED]:
        records = plural(untrusted, "record")
        lines.append(f"The hands of {records} cannot be trusted, and count as unknown.")
    if tally.failures:
        lines.append(f"{plural(len(tally.failures), 'file')} could not be read.")
    if notes and (unused := Counter({"faulty row": len(notes.faults)}) + notes.skipped):
        counts = ", ".join(plural(count, noun) for noun, count in unused.items())
        lines.append(f"Left out of the notes: {counts}.")
    return lines


def _filter_in_words(wish: Wish, selection: Selection) -> str:
    caller = "the maker of the sequence's last call" if selection.sequence else "the opener"
    if wish.is_personal:
        where = f"as {caller}" if selection.sequence else "in any seat"
        players = plural(len(wish.values), "player")
        return f"It takes only boards of {players}, not named here, {where}."
    values = ", ".join(map(_spelt, wish.values))
    return f"It takes only boards where {caller} fits “{wish.name}: {values}”."


def _spelt(value: object) -> str:
    if isinstance(value, frozenset):
        return ", ".join(sorted(value))
    return printable(value.text if isinstance(value, Description) else str(value))


def file_labels(paths: Sequence[str]) -> list[str]:
    """Each file's name, with no more of its folders than tell it from the others."""
    endings = [_endings(path) for path in paths]
    sharing = Counter(ending for own in set(endings) for ending in own)
    labels = (next((end for end in own if sharing[end] == 1), own[-1]) for own in endings)
    return ["standard input" if label == "-" else printable(label) for label in labels]


def _endings(path: str) -> tuple[str, ...]:
    """`a/b/c` has `c`, `b/c` and `a/b/c`."""
    parts = PurePath(path).parts
    return tuple(PurePath(*parts[start:]).as_posix() for start in reversed(range(len(parts))))


def restrictions_in_words(question: Question) -> list[str]:
    """Such as `length 8-100`, or `contested`."""
    words = []
    spelt = spell_question(question)
    for name, value in question:
        title = name.replace("_", " ")
        if value is True:
            words.append(title)
        elif isinstance(value, tuple) and all(isinstance(item, int) for item in value):
            words.append(f"{title} {_ranges(value)}")
        else:
            words.append(f"{title} {spelt[name]}")
    return words


def _ranges(ascending: tuple[int, ...]) -> str:
    """Numbers or bids, as their options take them."""
    ranges = []
    for group in consecutive_groups(ascending):
        first, *rest = group
        ranges.append(f"{first}-{rest[-1]}" if rest else f"{first}")
    return ",".join(ranges)
