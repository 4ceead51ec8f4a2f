"""From a file to notes whose rows are sound, and the faults of the others."""

from ..errors import AuctionError, within
from ..formats import SPREADSHEETS, extension_of
from ..reading.sources.source import Source
from . import faults
from .bboalert import read_bboalert
from .rows import NoteFile
from .table import read_notes_table

_TABLES = (".csv", ".tsv")
_BBOALERT = (".txt", "")


def load_notes(path: str, encoding: str | None = None) -> NoteFile:
    extension = extension_of(path)
    if extension not in _TABLES + _BBOALERT:
        advice = ". Save the sheet as CSV" if extension in SPREADSHEETS else ""
        kinds = "a table (.csv, .tsv) or a BBOalert file (.txt, or no extension)"
        raise AuctionError(f"{path}: notes are {kinds}{advice}")
    is_table = extension in _TABLES
    notes = _read(Source(path, encoding), is_table)
    notes.reject(list(faults.illegal(notes.rows, with_reading=not is_table)))
    if is_table:
        notes.reject(list(faults.duplicates(notes.rows)))
        notes.reject(list(faults.impossible_hands(notes.rows)))
    else:
        notes.reject(list(faults.overridden(notes.rows)))
    return notes


def _read(source: Source, is_table: bool) -> NoteFile:
    try:
        notes = read_notes_table(source) if is_table else read_bboalert(source)
    except AuctionError as error:
        raise within(source.path, error) from None
    if source.damage:
        raise AuctionError(f"{source.path}: {source.damage}")
    if not notes.rows and not notes.faults:
        example = "1NT-2C,Stayman under the header sequence,meaning"
        if not is_table:
            example = "1N--,2C,Stayman. A table's name must end in .csv or .tsv"
        raise AuctionError(f"{source.path}: the notes have no row, such as {example}")
    texts = [(row.line, row.meaning) for row in notes.rows]
    texts += [(fault.line, fault.sequence) for fault in notes.faults]
    if garbled := [line for line, text in texts if "\ufffd" in text]:
        advice = "Name the encoding with --encoding"
        notes.remarks[
            f"Line {min(garbled)} of the notes has bytes that are not text. {advice}."
        ] = None
    return notes
