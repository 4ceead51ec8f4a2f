"""`auctions check`."""

import sys
from collections.abc import Iterator

import click

from ..reading.record import ReadOptions, Record
from ..writing.rows import printable
from . import options
from .console import AT_FAULT, REFUSED, plural, say, show, show_rows
from .inputs import Inputs, reading_options
from .progress import Progress
from .verdicts import CHECK_FIELDS, verdict_row


@click.command("check", short_help="Judge every auction in files or folders.")
@reading_options
@options.partial
@options.table_format
def check_command(
    paths: tuple[str, ...],
    how: ReadOptions,
    partial: bool,
    format: str,
) -> None:
    """Judge every auction in files, folders or - (standard input).

    Reads text, CSV, TSV, JSON Lines, PBN and LIN, compressed or not, and compares each
    auction with the contract and declarer that its record states. As text it prints only
    the faults; as csv or jsonl, a row for every auction.

    \b
    Examples:
      auctions check match.pbn archive/
      auctions check club.csv --column Sequence --format jsonl
    """
    skim = format == "text"
    inputs = Inputs(paths, how._replace(partial=partial, skim=skim), "-")
    with Progress(None, results_to_stdout=True) as progress:

        def shown() -> Iterator[Record]:
            for record in inputs.records(progress):
                if record.fault or not skim:
                    progress.make_way()
                    yield record

        if skim:
            show(map(_fault_line, shown()))
        else:
            show_rows(CHECK_FIELDS, (verdict_row(r, CHECK_FIELDS) for r in shown()), format)
    inputs.require_auctions()
    say("\n".join(_summary(inputs)))
    sys.exit(REFUSED if inputs.failures else AT_FAULT if inputs.faults else 0)


def _fault_line(record: Record) -> str:
    board = f" (board {record.board[:30]})" if record.board else ""
    return printable(f"{record.path}:{record.line}: {record.message}{board}")


def _summary(inputs: Inputs) -> Iterator[str]:
    counts = ", ".join(f"{n:,} {status}" for status, n in (+inputs.statuses).most_common())
    faults = plural(inputs.faults, "fault") if inputs.faults else "no fault"
    yield f"Checked {plural(inputs.statuses.total(), 'auction')}, {faults}: {counts}."
    if inputs.mismatches:
        yield "The mismatches, by what the record states:"
    for kind, count in inputs.mismatches.most_common():
        yield f"{count:9,}  {kind}"
    yield from inputs.notes()
