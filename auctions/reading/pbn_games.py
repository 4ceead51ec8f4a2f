"""PBN's syntax: a file cut into games, each with the tags and sections that bear on auctions.

Numbers in comments are sections of the PBN 2.1 standard.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..errors import quoted
from ..values.notation import WORDS
from .record import LONGEST_RECORD, TOO_LONG
from .source import Window

# BoardName is our own: it keeps a name that is not the number that Board must be.
TAGS = ("Board", "BoardName", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract")
_TAG_OF = {name.lower(): name for name in TAGS}


class Section(NamedTuple):
    """An Auction tag and the text after it, without comments."""

    line: int
    seat: str
    text: str


class Game(NamedTuple):
    line: int
    tags: Mapping[str, str]  # empty where the game has none
    auction: Section | None
    broken: str = ""
    doubt: str = ""
    runs_on: bool = False  # into another game, with no blank line between


ANNOTATION = re.compile(r"=[0-9]+=|\$[0-9]+|[!?]+|\x1a")  # 3.5.2; and DOS's end mark
_SECOND_AUCTION = (
    "a second Auction tag in one game: the blank line between two games is missing, "
    "as when files are joined with cat"
)
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_SPACE = r"[^\S\n]*+(?:\n[^\S\n]*+)?+"  # a tag may run over several lines (3.3)
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TAG = rf"\[{_SPACE}\w++{_SPACE}{_STRING}{_SPACE}\]"
_TOKEN = re.compile(
    rf"""(?P<end>{_BLANK_LINES.pattern})
    | (?P<tag>\[{_SPACE}(?P<name>\w++){_SPACE}(?:
        (?P<string>{_STRING}){_SPACE}
        | (?P<careless>"[^\n\[]*?")[^\S\n]*+  # quotes inside, not escaped
        | (?P<bare>[^"\[\]\n]*+)
      )\])
    | (?P<broken>\[[^\n]*+)
    | (?P<brace>\{{)
    | (?P<comment>;[^\n]*+|^%[^\n]*+)
    | (?P<text>[^\n\[{{;"]++|"[^"\n]*+"?|\n)""",
    re.VERBOSE | re.MULTILINE,
)
# A comment may hold blank lines (3.8), but one that meets a new game was never closed.
_COMMENT_END = re.compile(rf"\}}|\n[^\S\n]*+\n(?=(?:[%;][^\n]*+\n)*+[^\S\n]*+{_TAG})")
_TAG_LINE = re.compile(rf"\n[^\S\n]*+{_TAG}")

# A game as programs export it: plain tags, none of ours twice, no comment among the calls,
# and no other text but the play and tables.
_VALUE = r'[^"\\\n]*+'
_OTHER_VALUE = r' "[^"\n]*+(?<!\\)"\]'
_DATA = r'[^\[{;%"]*+'
_TIDY_GAME = re.compile(
    r"(?:\[(?:"
    + "".join(
        rf'{name} "(?({group})(?!))(?P<{name}>{_VALUE})"\]|' for group, name in enumerate(TAGS, 1)
    )
    + rf'Auction "(?({len(TAGS) + 1})(?!))(?P<seat>{_VALUE})"\](?P<calls>{_DATA})(?![^\[])|'
    + rf"(?!(?i:{'|'.join(TAGS)}|Auction) )\w++"
    + rf"(?:(?:(?<=Play)|(?<=Table)){_OTHER_VALUE}{_DATA}|{_OTHER_VALUE})"
    + r")\s*+(?:\{[^}]*+\}\s*+)*+)+"
)


def read_games(chunks: Iterator[str]) -> Iterator[Game]:
    window = Window(chunks)
    run_on = False
    while window.offset < len(window.text):
        game, end = (not run_on and _tidy_game(window)) or _any_game(window)
        if game:
            yield game._replace(broken=_SECOND_AUCTION) if run_on else game
        run_on = game is not None and game.runs_on
        if end is None:
            _skip_game(window)
        else:
            window.advance(end)


def _tidy_game(window: Window) -> tuple[Game, int] | None:
    """The fast path of `_any_game`: one match for the whole game."""
    text, start = window.text, window.offset
    gap = _BLANK_LINES.search(text, start, start + LONGEST_RECORD)
    found = gap and _TIDY_GAME.fullmatch(text, start, gap.start())
    if not gap or not found:
        return None
    tags = found.groupdict("")
    seat, calls, where = tags.pop("seat"), tags.pop("calls"), found.start("seat")
    auction = Section(window.line_at(where), seat, calls) if where >= 0 else None
    return Game(window.line, tags, auction), gap.end()


def _any_game(window: Window) -> tuple[Game | None, int | None]:
    """The game here (None for plain text), and where it ends (None if it is too long)."""
    reader = _GameReader(window.text, window.line)
    offset, limit = window.offset, window.offset + LONGEST_RECORD
    while offset <= limit:
        token = _TOKEN.match(window.text, offset)
        if not token or token.lastgroup == "end":
            return reader.game(), token.end() if token else offset
        if reader.section and token.lastgroup == "tag" and token["name"].lower() == "auction":
            return reader.game(runs_on=True), offset
        offset = reader.take(token)
    reader.broken = TOO_LONG
    return reader.game(), None


class _GameReader:
    """Gathers a game from its tokens."""

    def __init__(self, text: str, line: int) -> None:
        self.text = text
        self.line = self.reported_line = line
        self.tags: dict[str, str] = {}
        self.tags_before_auction: dict[str, str] = {}
        self.last_tag = ""
        self.section: Section | None = None
        self.calls: list[str] = []
        self.broken = self.doubt = ""
        self.unclosed_until = 0

    def take(self, token: re.Match[str]) -> int:
        """Take in a token, and give the offset of the next."""
        following = token.end()
        match token.lastgroup:
            case "text":
                self.take_text(token[0])
            case "tag":
                self.take_tag(token["name"].lower(), _value(token))
            case "brace":
                following = self.comment_end(token.start())
                self.take_text(" ")
            case "broken" if self.last_tag or '"' in token[0]:
                advice = ": name the file's encoding with --encoding" if "\0" in token[0] else ""
                self.report(f"the tag {quoted(token[0])} on line {self.line} is broken{advice}")
        self.line += self.text.count("\n", token.start(), following)
        return following

    def report(self, problem: str) -> None:
        if not self.broken:
            self.broken, self.reported_line = problem, self.line

    def take_text(self, text: str) -> None:
        if self.last_tag == "auction":
            self.calls.append(text)
        elif not self.last_tag.endswith(("play", "table")) and not text.isspace():
            # Other text is ignored, unless it is calls that have lost their tag.
            words = ANNOTATION.sub(" ", text).upper().split()
            if all(word in WORDS for word in words) and any(len(word) > 1 for word in words):
                self.report(
                    f"the calls on line {self.line} do not follow an Auction tag: "
                    "it is damaged, or a blank line or another tag comes between"
                )

    def take_tag(self, name: str, value: str) -> None:
        self.last_tag = name
        if name == "auction":
            self.tags_before_auction = dict(self.tags)
            self.section = Section(self.line, value, "")
        elif name in _TAG_OF:
            self.tags.setdefault(_TAG_OF[name], value)  # 3.4: a repeated tag is ignored

    def comment_end(self, brace: int) -> int:
        """Past its }. One that is never closed ends at the next tag, or with the game."""
        if brace >= self.unclosed_until:
            closing = _COMMENT_END.search(self.text, brace)
            if closing and closing[0] == "}":
                return closing.end()
            self.unclosed_until = closing.start() if closing else len(self.text)
        if self.last_tag == "auction":
            self.doubt = f"the {{ on line {self.line} is never closed, and may hide calls"
        next_tag = _TAG_LINE.search(self.text, brace, self.unclosed_until)
        return next_tag.start() if next_tag else self.unclosed_until

    def game(self, runs_on: bool = False) -> Game | None:
        if not self.last_tag and not self.broken:
            return None
        auction = self.section and self.section._replace(text="".join(self.calls))
        # Where two games have run together, the tags after the first auction may be either's.
        tags = dict.fromkeys(TAGS, "") | (self.tags_before_auction if runs_on else self.tags)
        return Game(self.reported_line, tags, auction, self.broken, self.doubt, runs_on)


def _value(tag: re.Match[str]) -> str:
    if tag["string"]:
        return re.sub(r'\\(["\\])', r"\1", tag["string"][1:-1])
    return tag["careless"][1:-1] if tag["careless"] else tag["bare"].strip()


def _skip_game(window: Window) -> None:
    """Go past the rest of a game that is too long."""
    window.advance(window.offset + LONGEST_RECORD)
    while not (gap := _BLANK_LINES.search(window.text, window.offset)) and not window.sees_end:
        window.advance(len(window.text) - 256)
    window.advance(gap.end() if gap else len(window.text))
