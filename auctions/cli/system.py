"""`auctions system`."""

import sys

import click

from ..systems import summary
from ..systems.notes import load_notes
from ..systems.rows import Fault
from ..writing.rows import printable
from . import options
from .console import AT_FAULT, say, show, show_rows

_FAULT_FIELDS = ("path", "line", "sequence", "reason", "message")
_SEQUENCE_WIDTH = 40


@click.command("system", short_help="Check a partnership's system notes.")
@click.argument("notes_path", metavar="NOTES")
@options.table_format
def system_command(notes_path: str, format: str) -> None:
    """Check a partnership's system notes: a table (.csv, .tsv) or a BBOalert file."""
    notes = load_notes(notes_path)
    _show_faults(notes.faults, notes_path, format)
    say("\n".join(summary.checked(notes)))
    sys.exit(AT_FAULT if notes.faults else 0)


def _show_faults(faults: list[Fault], path: str, format: str) -> None:
    if format != "text":
        show_rows(_FAULT_FIELDS, ({"path": path, **fault._asdict()} for fault in faults), format)
        return
    lines = []
    for fault in faults:
        sequence = f"{_cut(fault.sequence, _SEQUENCE_WIDTH)}: " if fault.sequence else ""
        lines.append(printable(f"{path}:{fault.line}: {sequence}{fault.message} [{fault.reason}]"))
    show(lines)


def _cut(text: str, width: int) -> str:
    """For a terminal: on one line, harmless, and no wider than this."""
    text = printable(" ".join(text.split()))
    return text if len(text) <= width else text[: width - 1] + "…"
