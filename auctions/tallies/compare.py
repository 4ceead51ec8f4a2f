"""`compare`: the calls at which two tables part, how often, and what that is worth."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import sqrt
from typing import Any

from ..errors import AuctionError, Option, quoted, worded
from ..laws.calls import BIDS, NAMES, PASS, spell
from ..laws.seats import SEATS
from ..reading.fields import AnyField
from ..records import summary
from ..records.archive import Archive, Path
from ..records.batch import Batch
from ..records.filters import FILTERS, Wish, needs_of, parse_wishes
from ..records.read import read_options
from ..records.results import note_missing_scores, results_of
from ..records.selection import Selection, note_doubts
from ..records.tally import Excuse, Filtered, Tally
from ..spaces.caller import bindings, callers, ways_at_end
from ..spaces.restrictions import RESTRICTIONS, Question, parse_question
from ..values.contract import contract_of, outcome
from .pairs import NEEDS, Pairing, Parting, Table, tables_of
from .solving import check_solver, solved
from .stats import Value, with_floats

_FIGURES = ("boards", "scored", "imps", "error")
FIELDS = {
    "calls": ("after", "call", "other_call", *_FIGURES),
    "kind": ("call", "other_call", *_FIGURES),
    "board": (
        "path", "line", "other_path", "other_line", "board", "seat", "after", "call",
        "other_call", "contract", "other_contract", "score", "other_score", "imps",
    ),
}  # fmt: skip
NO_PAIRS = worded(
    "No two records pair. They must state the same cards, dealer and vulnerability, and be of one "
    "file unless {} is given.",
    Option("against"),
)
_KINDS = ("pass", "double", "bid")
_FEWEST_FOR_A_FINDING = 20  # boards

Row = dict[str, Value | float]


def compare(
    paths: Path | Iterable[Path],
    against: Path | Iterable[Path] | None = None,
    *,
    by: str = "calls",
    sequence: str | None = None,
    double_dummy: bool = False,
    **options: object,
) -> list[dict[str, Any]]:
    """The rows of `auctions compare`. Each is a dict, as in its JSON.

    It takes the options of `read`, and the filters `hand`, `vulnerable` and `player`.

    >>> row = compare("data/match.lin")[0]
    >>> row["after"], row["call"], row["other_call"], row["imps"]
    ('1NT P', '2C', '3NT', 10.0)
    """
    if by not in FIELDS:
        raise AuctionError(f"cannot compare by {quoted(by)}: use {', '.join(FIELDS)}")
    if double_dummy:
        check_solver()
    question = parse_question(dict.fromkeys(RESTRICTIONS) | {"sequence": sequence})
    comparison, how = Comparison(question, options), read_options(options, FILTERS)
    ours = Archive(paths, how)
    theirs = None if against is None else Archive(against, how)
    their_tables = None if theirs is None else theirs.run(comparison.job)
    partings = comparison.partings(ours.run(comparison.job), their_tables)
    if double_dummy:
        partings = solved(partings)
    if by == "board":
        rows = list(map(board_row, partings))
    else:
        rows = [tally_row(calls, swings, by) for calls, swings in swings_by(partings, by)]
    for archive in filter(None, [ours, theirs]):
        summary.warn(archive.tally, how.format, needs_auctions=True, stacklevel=2)
    if not comparison.pairing.pairs:
        warnings.warn(str(NO_PAIRS), stacklevel=2)
    return list(map(with_floats, rows))


@dataclass(frozen=True)
class _Gathering:
    """The job of `compare`."""

    wishes: tuple[Wish, ...]

    @property
    def needs(self) -> frozenset[AnyField]:
        return NEEDS | needs_of(self.wishes)

    def __call__(self, batch: Batch, tally: Tally) -> list[Table]:
        batch = Selection.of(()).apply(batch, tally)
        note_doubts(batch, self.needs, tally)
        note_missing_scores(batch, results_of(batch), tally)
        tables = tables_of(batch, self.wishes)
        tally.left_out[Excuse.NO_CARDS] += len(batch) - len(tables)
        return tables


class Comparison:
    """Which pairs a question keeps, and which of the two tables comes first."""

    def __init__(self, question: Question, filters: Mapping[str, object]) -> None:
        self.sequence: str | None = dict(question).get("sequence")
        self.job = _Gathering(parse_wishes(filters))
        self.pairing = Pairing()
        self.left_out: Counter[str | Excuse | Filtered] = Counter()  # pairs

    def partings(
        self, ours: Iterable[list[Table]], theirs: Iterable[list[Table]] | None
    ) -> Iterator[Parting]:
        """From the results of `job`."""
        if theirs is None:
            found = self.pairing.within_files(chain.from_iterable(ours))
        else:
            found = self.pairing.across(chain.from_iterable(ours), chain.from_iterable(theirs))
        for parting in found:
            orders = [parting, parting.swapped()]
            if theirs is None and parting.call > parting.other_call:
                orders.reverse()
            if why := self._why_left_out(parting):
                self.left_out[why] += 1
            elif theirs is None and self._is_preferred(orders[1], to=orders[0]):
                yield orders[1]
            else:
                yield orders[0]

    def _why_left_out(self, parting: Parting) -> Excuse | Filtered | None:
        both = parting, parting.swapped()
        if self.sequence is not None and not all(map(self._ways, both)):
            return Excuse.OUTSIDE
        for place, wish in enumerate(self.job.wishes):
            answers = [self._answer(place, one) for one in both]
            if any(answers) if wish.filter.is_personal else all(answers):
                continue
            silent = None in answers if wish.filter.is_personal else False not in answers
            return Filtered(wish.name, silent)
        return None

    def _is_preferred(self, parting: Parting, to: Parting) -> bool:
        """Whether only its first table has the player who is asked about."""
        return any(
            self._answer(place, parting) and not self._answer(place, to)
            for place, wish in enumerate(self.job.wishes)
            if wish.filter.is_personal
        )

    def _answer(self, place: int, parting: Parting) -> bool | None:
        """Of one wish, at the first table."""
        test = _test(self.job.wishes[place], self.sequence, self._ways(parting))
        return test(parting.table.fact(place, parting.seat))

    def _ways(self, parting: Parting) -> int:
        """In which the first table's call fits the sequence's last item, just there."""
        if self.sequence is None:
            return 0
        calls = parting.table.calls
        ways = _ways_at_end(self.sequence, calls[: parting.shared + 1])
        return ways if ways and callers(self.sequence).accepts(calls) else 0  # for an AP


_ways_at_end = lru_cache(maxsize=1 << 14)(ways_at_end)


@lru_cache(maxsize=256)
def _test(wish: Wish, sequence: str | None, ways: int) -> Callable[[object], bool | None]:
    return wish.test(bindings(sequence, ways))


def board_row(parting: Parting) -> Row:
    table, other, _ = parting
    values = (
        *(table.path, table.line, other.path, other.line, table.board or other.board),
        SEATS[parting.seat].value,
        *(spell(parting.after), NAMES[parting.call], NAMES[parting.other_call]),
        *(_contract(table), _contract(other)),
        *(table.score_for(parting.seat), other.score_for(parting.seat), parting.imps),
    )
    return dict(zip(FIELDS["board"], values, strict=True))


def _contract(table: Table) -> str:
    bid, doubled, _ = outcome(table.calls)
    return str(contract_of(bid, doubled))


@dataclass(slots=True)
class Swings:
    """The IMPs of some boards."""

    boards: int = 0
    scored: int = 0
    total: int = 0
    squares: int = 0

    def add(self, imps: int | None) -> None:
        self.boards += 1
        if imps is not None:
            self.scored += 1
            self.total += imps
            self.squares += imps * imps

    @property
    def mean(self) -> Fraction | None:
        return Fraction(self.total, self.scored) if self.scored else None

    @property
    def error(self) -> float | None:
        """Of the mean: the sample's standard deviation over the root of its size."""
        if self.scored < 2:
            return None
        spread = self.scored * self.squares - self.total**2
        return sqrt(spread / (self.scored**2 * (self.scored - 1)))

    @property
    def is_finding(self) -> bool:
        """Whether the mean is more than chance would readily give."""
        mean, error = float(self.mean or 0), self.error or 0
        return self.scored >= _FEWEST_FOR_A_FINDING and abs(mean) > 2 * error


def swings_by(partings: Iterable[Parting], by: str) -> list[tuple[tuple[str, ...], Swings]]:
    """For each row of a tally, its calls and its IMPs. The commonest comes first."""
    found: defaultdict[tuple[bytes, int, int], Swings] = defaultdict(Swings)
    for parting in partings:
        if by == "kind":
            key = b"", _kind(parting.call), _kind(parting.other_call)
        else:
            key = parting.after, parting.call, parting.other_call
        found[key].add(parting.imps)
    keys = sorted(found, key=lambda key: (-found[key].boards, key))
    if by == "kind":
        return [((_KINDS[key[1]], _KINDS[key[2]]), found[key]) for key in keys]
    return [((spell(key[0]), NAMES[key[1]], NAMES[key[2]]), found[key]) for key in keys]


def _kind(call: int) -> int:
    if call == PASS:
        return _KINDS.index("pass")
    return _KINDS.index("bid" if call in BIDS else "double")


def tally_row(calls: tuple[str, ...], swings: Swings, by: str) -> Row:
    values = *calls, swings.boards, swings.scored, swings.mean, swings.error
    return dict(zip(FIELDS[by], values, strict=True))
