"""The one statement of how people spell calls. Every notation that we read takes it from here."""

from ..laws.calls import DOUBLE, LEVELS, NAMES, PASS, REDOUBLE

ALL_PASS = len(NAMES)  # stands for the passes that end the auction

# In capitals; any case is read. A space may also be a hyphen, or be left out.
STRAIN_WORDS = {
    "C": ("C", "CLUB", "CLUBS", "♣", "♧", "!C"),
    "D": ("D", "DIAMOND", "DIAMONDS", "♦", "♢", "!D"),
    "H": ("H", "HEART", "HEARTS", "♥", "♡", "!H"),
    "S": ("S", "SPADE", "SPADES", "♠", "♤", "!S"),
    "NT": ("N", "NT", "NO TRUMP", "NO TRUMPS"),
}
OTHER_WORDS = {
    ALL_PASS: ("AP", "ALL PASS", "END"),
    PASS: ("P", "PA", "PASS", "NB", "NO BID"),
    REDOUBLE: ("XX", "R", "RD", "RDBL", "RDBLE", "REDBL", "REDBLE", "REDOUBLE"),
    DOUBLE: ("X", "D", "DB", "DBL", "DBLE", "DOUBLE"),
}
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
EMOJI_MARKS = "\ufe0e\ufe0f"  # unseen, after a suit symbol

# Every spelling as one word.
STRAIN_OF = {w.replace(" ", ""): strain for strain, words in STRAIN_WORDS.items() for w in words}
WORDS = {word.replace(" ", ""): call for call, words in OTHER_WORDS.items() for word in words}
WORDS |= {f"{n}{w}": NAMES.index(f"{n}{strain}") for w, strain in STRAIN_OF.items() for n in LEVELS}


def plain_word(word: str) -> str:
    """A word as the tables here have it."""
    return word.upper().rstrip(EMOJI_MARKS)
