"""The words in which a page says what it holds."""

from more_itertools import consecutive_groups

from ..spaces.restrictions import Question, spell_question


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
