"""`auctions check`."""

from collections.abc import Iterator
from functools import partial

import click

from ..errors import plural
from ..records.archive import Tally
from ..records.batch import Batch
from ..records.record import CHECK_FIELDS, Record, cell_of
from ..writing.destination import Destination
from ..writing.rows import column_lines, csv_line, printable, row_line
from . import options
from .console import AT_FAULT
from .inputs import Inputs, reading_options


@click.command("check", short_help="Judge every auction in files or folders.")
@reading_options()
@options.partial
@options.table_format
def check_command(inputs: Inputs, format: str) -> None:
    """Judge every auction in files, folders or - (standard input).

    Reads PBN, LIN, tables, JSON and text, compressed or not, and compares each auction with
    the contract and declarer that its record states. As text it prints only the faults; as
    csv or jsonl, a row for every auction.

    \b
    Examples:
      auctions check match.pbn archive/
      auctions check club.csv --column Sequence --format jsonl
    """
    inputs.options = inputs.options._replace(skim=format == "text")
    job = partial(_lines, format)
    with inputs.reading(job, "-", results_to_stdout=True) as results, Destination("-") as output:
        output.write_head(csv_line(CHECK_FIELDS).encode() if format == "csv" else b"")
        for lines in results:
            output.write(lines, 0)
            output.flush()
    inputs.finish(list(_summary(inputs.tally)), AT_FAULT if inputs.tally.counts["faults"] else 0)


def _lines(format: str, batch: Batch, _: Tally) -> bytes:
    if format == "text":
        return "".join([_fault_line(r) for r in batch.records.values() if r.fault]).encode()
    judged = {
        row: row_line({name: cell_of(record, name) for name in CHECK_FIELDS}, format)
        for row, record in batch.records.items()
    }
    if len(judged) == len(batch):
        return "".join(judged.values()).encode()
    columns = {name: batch.column_if_complete(name) for name in CHECK_FIELDS}
    return column_lines(columns, format, instead=judged)


def _fault_line(record: Record) -> str:
    board = f" (board {record.board[:30]})" if record.board else ""
    return printable(f"{record.path}:{record.line}: {record.message}{board}") + "\n"


def _summary(tally: Tally) -> Iterator[str]:
    counts = ", ".join(f"{n:,} {status}" for status, n in tally.statuses.most_common())
    faults = plural(tally.counts["faults"], "fault") if tally.counts["faults"] else "no fault"
    yield f"Checked {plural(tally.statuses.total(), 'auction')}, {faults}: {counts}."
    if tally.mismatches:
        yield "The mismatches, by what the record states:"
    for kind, count in tally.mismatches.most_common():
        yield f"{count:9,}  {kind}"
