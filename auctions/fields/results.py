"""How records state results and names. What cannot be read is unknown, which is no fault."""

import re
from functools import lru_cache

from more_itertools import chunked

from ..laws.scoring import BOOK, TRICKS_IN_A_DEAL
from ..laws.seats import SEATS
from ..values.deal import CARDS, RANKS, SUITS
from .claims import OVERTRICKS, read_claim

PLAY_MARK = "pc|"  # starts the tricks of a LIN board that has only its cards, in their order

_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, " !\ufe0f")
_CARD_NUMBERS = {
    suit + rank: SUITS.index(suit) * len(RANKS) + RANKS.index(rank)
    for suit in SUITS
    for rank in RANKS
}
_ROOMS = {"o": "open", "open": "open", "c": "closed", "closed": "closed"}
_NO_NAMES = {"", "?", "-", "#", "NA", "N/A", "nan", "NaN", "null", "NULL"}  # Nan is a name
_TRICKS = re.compile(r"\s*\^?\s*([0-9]{1,2})(?:\.0+)?\s*").fullmatch
_TRICKS_BY_SIDE = re.compile(r"(?i)\s*\^?(?:\s*(?:NS|EW)\s*[0-9]{1,2}){1,2}\s*").fullmatch


def read_card(text: str) -> str | None:
    """As `SA` or `CT`, also from such as `sa`, `♣10` or `AS`."""
    card = text[:20].strip().upper().translate(_SUIT_SIGNS).replace("10", "T")
    return next((order for order in (card, card[::-1]) if order in _CARD_NUMBERS), None)


def card_number(card: str) -> int:
    return _CARD_NUMBERS[card]


def read_room(text: str) -> str | None:
    return _ROOMS.get(text.strip().lower().removesuffix(" room"))


def read_name(text: str) -> str | None:
    """CSV has an apostrophe before a name that starts as a formula would."""
    name = text.strip()
    if name.startswith(("'=", "'+", "'-", "'@")):
        name = name[1:]
    return None if name in _NO_NAMES else name


def declarers_score(text: str) -> str:
    """Marks a bare number as the declarer's. In a table it is North-South's."""
    return (
        f"declarer {text}"
        if text.rstrip()[-1:].isdigit() and "S" not in text.upper() and "W" not in text.upper()
        else text
    )


def tricks_taken(text: str, declarer: str | None, strain: str | None) -> int | None:
    """The declarer's, from a number, from PBN's count by side such as `EW 4`, or from the play."""
    if number := _TRICKS(text):
        return _possible(int(number[1]))
    if text.startswith(PLAY_MARK):
        return _possible(_won_in_play(text.removeprefix(PLAY_MARK).split(), strain))
    if declarer not in SEATS or not _TRICKS_BY_SIDE(text):
        return None
    counts = {
        int(won) if declarer in side else TRICKS_IN_A_DEAL - int(won)
        for side, won in re.findall(r"(NS|EW)\s*([0-9]+)", text.upper())
    }
    return _possible(counts.pop()) if len(counts) == 1 else None


@lru_cache(maxsize=1 << 12)
def tricks_in_contract(text: str) -> int | None:
    """From a contract with its result, such as `4SWx-1`."""
    contract, over = read_claim(text, "").contract or "", OVERTRICKS.search(text.strip()[:100])
    if not over or not re.fullmatch("[1-7](?:[CDHS]|NT)X{0,2}", contract):
        return None
    more = int(over["count"] or 0)
    return _possible(BOOK + int(contract[0]) + (more if over["sign"] == "+" else -more))


def _possible(tricks: int | None) -> int | None:
    """Programs write 0 where they do not know."""
    return tricks if tricks and 0 < tricks <= TRICKS_IN_A_DEAL else None


def _won_in_play(played: list[str], strain: str | None) -> int | None:
    """By the declarer's side, if every card is played once."""
    cards = [card for card in map(read_card, played) if card]
    if strain is None or not len(played) == len(set(cards)) == CARDS:
        return None
    won, declarers_side_leads = 0, False
    for trick in chunked(cards, len(SEATS)):
        trumps = [card for card in trick if card[0] == strain]
        followers = [card for card in trick if card[0] == trick[0][0]]
        winner = min(trumps or followers, key=card_number)
        if trick.index(winner) % 2:  # an opponent of the leader
            declarers_side_leads = not declarers_side_leads
        if declarers_side_leads:
            won += 1
    return won
