"""`auctions compare`."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import dropwhile

import click
from more_itertools import chunked, side_effect

from ..analyses.compare.compare import FIELDS, NO_PAIRS, board_row, tally_row
from ..analyses.compare.comparison import Comparison
from ..analyses.compare.pairs import Parting
from ..analyses.compare.significance import RULE
from ..analyses.compare.solving import check_solver, solved
from ..analyses.compare.swings import TALLIES, Decision, Swings
from ..analyses.stats import with_floats
from ..errors import plural
from ..laws.calls import NAMES, spell
from ..records.summary import a_few, reasons
from ..records.tally import Excuse
from ..spaces.space import question_of
from ..writing.rows import printable
from . import options, selecting, spaces
from .console import REFUSED, say, show, show_rows, show_table
from .figures import signed, signed_tenths, tenths
from .inputs import Crew, Inputs, reading_options
from .progress import Progress

_ROWS_SHOWN = 40
_SOLVED_AT_ONCE = 8  # pairs, which take a second or so


class _WatchesAgainst(click.Command):
    """A shell turns `--against old/*` into many words, of which the option takes only the first."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        following = list(dropwhile(lambda word: word.partition("=")[0] != "--against", args))
        rest = super().parse_args(ctx, args)
        if ctx.params.get("against") and not ctx.resilient_parsing:
            given, _, _ = self.make_parser(ctx).parse_args(following)
            if isinstance(paths := given.get("paths"), tuple) and paths:
                say(
                    f"Warning: --against takes one path, so the first side has {a_few(paths)}. "
                    "Write that side before --against, and name the other's folder, or give "
                    "--against once for each path."
                )
        return rest


@click.command(
    "compare",
    cls=_WatchesAgainst,
    short_help="Find where two tables part, and the IMPs that it won.",
)
@spaces.sequence
@selecting.filters
@reading_options()
@click.option(
    "--against",
    multiple=True,
    metavar="PATH",
    help="Pair the records with these, as for two robots on the same deals. Give it once for "
    "each path. Without it, the records of each file pair among themselves.",
)
@click.option(
    "--double-dummy",
    is_flag=True,
    help="Take every result from a solver, for robots that only bid. Needs the extra 'solver'.",
)
@click.option(
    "--by",
    type=options.choice(*FIELDS),
    default="calls",
    help="A row for each two calls in a position, which is the default; for each two of pass, "
    "double and bid; or for each board.",
)
@options.plot
@options.table_format
def compare_command(
    inputs: Inputs,
    asked: spaces.Asked,
    filters: Mapping[str, object],
    against: tuple[str, ...],
    double_dummy: bool,
    by: str,
    plot: str | None,
    format: str,
) -> None:
    """Find the first call at which two tables part on one deal, and what that was worth.

    Two complete records pair when they state the same cards, dealer and vulnerability. The
    caller is the seat at which they part, and the IMPs are for the side that made the first
    of the two calls. With --sequence, both calls must fit its last item.

    \b
    Examples:
      auctions compare matches/ --sequence "?" --hand "15-17 balanced 5M"
      auctions compare new.pbn --against old.pbn --double-dummy --jobs 4
    """
    if plot and by == "board":
        raise click.UsageError("--plot draws a tally: use --by calls or --by kind")
    if double_dummy:
        check_solver()
    comparison = Comparison(question_of(asked.space()), filters)
    others = Inputs(against, inputs.options)
    if "-" in inputs.files and "-" in others.files:
        raise click.UsageError("standard input can be only one side: save the other as a file")
    inputs.check(plot or "-")
    others.check(plot or "-")

    overall, tallied = Swings(), list[Decision]()
    tasks = sys.maxsize if double_dummy else len(inputs.files) + len(others.files)
    with inputs.crew(tasks, results_to_stdout=by == "board") as crew:
        theirs = others.results(comparison.job, crew) if against else None
        partings = comparison.partings(inputs.results(comparison.job, crew), theirs)
        if double_dummy:
            partings = _solving(list(partings), crew, results_to_stdout=by == "board")
        partings = side_effect(lambda parting: overall.add(parting.imps), partings)
        if by != "board":
            tallied = TALLIES[by](partings)
        elif format == "text":
            show(map(_board_line, partings))
        else:
            show_rows(FIELDS[by], map(with_floats, map(board_row, partings)), format)

    can_draw = any(choice.swings.error is not None for choice in tallied)
    if plot and can_draw:
        from ..pictures.swings import draw_swings

        draw_swings(tallied, comparison.sequence, plot)
    if by != "board" and format != "text":
        show_rows(FIELDS[by], map(with_floats, map(tally_row, tallied)), format)
    elif tallied:
        _show(tallied)
    inputs.tally.add(others.tally)
    inputs.files += others.files
    has_sides = bool(against or any(wish.is_personal for wish in comparison.job.wishes))
    lines = [*_summary(comparison, overall, has_sides, double_dummy), *inputs.left_out()]
    if plot and not can_draw:
        lines.append("Error: no row has two boards with scores, so there is nothing to draw")
    inputs.finish(lines, REFUSED if plot and not can_draw else 0)


def _solving(partings: list[Parting], crew: Crew, results_to_stdout: bool) -> Iterator[Parting]:
    """All are paired first, so that the bar can tell how long the slow part will take."""
    if crew.workers:
        done = crew.workers.in_order(solved, chunked(partings, _SOLVED_AT_ONCE), lambda _: False)
    else:
        done = solved(partings)
    with Progress(len(partings), results_to_stdout, noun="boards solved") as progress:
        for parting in done:
            progress.writing(1)
            yield parting


def _board_line(parting: Parting) -> str:
    row = board_row(parting)
    board = f" (board {row['board']!s:.30})" if row["board"] else ""
    place = f"after {spell(parting.after)}" if parting.after else "as the opening"
    worth = "" if parting.imps is None else f": {signed(Fraction(parting.imps))} IMPs"
    return printable(
        f"{row['path']}:{row['line']}: {row['seat']} chose {NAMES[parting.call]} {place}, "
        f"and not {NAMES[parting.other_call]}; {row['contract']} against "
        f"{row['other_contract']}{worth}{board}"
    )


def _show(tallied: list[Decision]) -> None:
    """The shared calls come last, as they may be long."""
    position = "" if tallied[0].after is None else "after"
    table = [["call", "other", "boards", "scored", "IMPs", "error", "", position]]
    for after, call, other, swings in tallied[:_ROWS_SHOWN]:
        mean = error = ""
        if swings.mean is not None:
            mean = signed_tenths(swings.mean)
            error = "± ?" if swings.error is None else f"± {tenths(swings.error)}"
        counts = f"{swings.boards:,}", f"{swings.scored:,}"
        mark = "*" if swings.is_finding else ""
        position = "(the opening)" if after == "" else after or ""
        table.append([call, other, *counts, mean, error, mark, position])
    show_table(table, "<<>>>><<")
    show(_legend(tallied))


def _legend(tallied: list[Decision]) -> Iterable[str]:
    if len(tallied) > _ROWS_SHOWN:
        yield f"... and {plural(len(tallied) - _ROWS_SHOWN, 'rarer row')}, which --format csv has."
    if any(choice.swings.scored for choice in tallied):
        yield ""
        yield "IMPs are a board's mean, for the side that made the first call."
        yield f"Only a row with * stands out from chance: {RULE}."


def _summary(
    comparison: Comparison, overall: Swings, has_sides: bool, double_dummy: bool
) -> Iterator[str]:
    pairing = comparison.pairing
    yield (
        f"Found {plural(pairing.pairs, 'pair')}: {pairing.alike:,} bid alike, and "
        f"{pairing.parted:,} part. {plural(pairing.unpaired, 'record')} had no partner."
    )
    if not pairing.pairs:
        yield NO_PAIRS.for_command
    if comparison.left_out:
        others = reasons(comparison.left_out)
        yield f"Of those that part, {overall.boards:,} are kept. The others: {others}."
    if 0 < pairing.parted == comparison.left_out[Excuse.OUTSIDE]:
        yield "Two different calls must fit the sequence's last item: end it with ? or as 1NT/1M."
    if has_sides and overall.mean is not None and overall.error is not None:
        verdict = "" if overall.is_finding else ", which may be chance"
        yield (
            f"Over {plural(overall.scored, 'board')}, the first call gains "
            f"{signed_tenths(overall.mean)} ± {tenths(overall.error)} IMPs a board{verdict}."
        )
    if unscored := overall.boards - overall.scored:
        cause = "a result or the vulnerability is not known"
        if double_dummy:
            cause = "the vulnerability or a hand is unknown, or cannot be trusted"
        advice = "" if overall.scored or double_dummy else " --double-dummy solves the deals."
        yield f"No IMPs for {plural(unscored, 'board')}, where {cause}.{advice}"
