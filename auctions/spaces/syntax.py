"""What the notations of `match` and `sequence` share: parsing, and pointing at a mistake."""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from ..errors import NotationError
from ..laws.calls import BIDS, level_of, strain_of
from ..laws.rules import read_grammar
from ..values.spellings import STRAIN_OF, plain_word

MAJORS, MINORS = ("H", "S"), ("C", "D")


@cache
def _parser(grammar: str) -> Lark:
    return Lark(read_grammar(grammar), parser="lalr")


def parse(text: str, grammar: str, noun: str, items: str, longest: int) -> Tree[Token]:
    """`noun` names the text in messages, and `items` says what it is made of."""
    if len(text) > longest:
        raise NotationError(f"a {noun} may have at most {longest} characters")
    try:
        return _parser(grammar).parse(text)
    except UnexpectedInput as error:
        offset = error.pos_in_stream or 0
        if not isinstance(error, UnexpectedToken):
            problem = f"this is not an item. Items are {items}"
        elif error.token.type != "$END":
            problem = f"{error.token} cannot stand here"
        else:
            offset = len(text)
            unclosed = text.count("(") > text.count(")")
            problem = "a ( is never closed" if unclosed else f"the {noun} needs {items}"
        raise mistake(text, offset, noun, problem) from None


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def mistake(text: str, offset: int, noun: str, problem: str) -> NotationError:
    start = max(offset - 40, 0)
    shown = "".join(c if c.isprintable() else " " for c in text[start : offset + 30])
    return NotationError(
        f"character {offset + 1} of the {noun}: {problem}\n  {shown}\n  {' ' * (offset - start)}^"
    )


def strain_named(text: str) -> str | None:
    return STRAIN_OF.get(plain_word(text))


def bids_of(level: str, strains: tuple[str, ...]) -> list[int]:
    """The bids in these strains at a level, which may be `?` for any."""
    return [b for b in BIDS if level in ("?", str(level_of(b))) and strain_of(b) in strains]
