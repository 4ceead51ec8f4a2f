"""The one table of formats, and what a file's name says about its format and compression."""

from importlib import import_module
from os.path import splitext
from typing import Any, NamedTuple


class Format(NamedTuple):
    """`reader` and `renderer` are places in `reading/` and `writing/`, loaded on first use."""

    extensions: tuple[str, ...]
    reader: str = ""
    renderer: str = ""
    searched: bool = True  # for in folders, even when the user does not name the format
    binary: bool = False
    only_records: bool = False  # it cannot hold a bare auction, so only `extract` writes it
    # What stands between two records. Text that damage has cut short is dropped back to it.
    borders: tuple[str, ...] = ("\n",)


FORMATS = {
    "text": Format((".txt",), "text.read_text", "renderer.Text"),
    "csv": Format((".csv",), "csv.read_csv", "table.Csv"),
    "tsv": Format((".tsv",), "csv.read_csv"),
    "jsonl": Format((".jsonl", ".ndjson"), "json.read_jsonl", "table.JsonLines"),
    "pbn": Format((".pbn",), "pbn.read_pbn", "pbn.Pbn", borders=("\n\n", "\n\r\n")),
    "lin": Format((".lin",), "lin.read_lin", borders=("qx|", "md|")),
    "npy": Format((".npy",), renderer="npy.Npy", binary=True),
    "json": Format((".json",), "json.read_json", searched=False),
    "ben": Format((".ben",), "ben.read_ben", "ben.Ben", searched=False, only_records=True),
    "openspiel": Format((), "openspiel.read_openspiel", searched=False),
    "parquet": Format(
        (".parquet",), "parquet.read_parquet", "parquet.Parquet", searched=False, binary=True
    ),
}
READABLE = tuple(name for name, format in FORMATS.items() if format.reader)
COMPRESSIONS = {".gz": "gz", ".zst": "zst", ".bz2": "bz2", ".xz": "xz"}
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")


def writable_formats(with_records: bool) -> list[str]:
    return [n for n, f in FORMATS.items() if f.renderer and (with_records or not f.only_records)]


def reader_of(format: str) -> Any:
    return _load("reading", FORMATS[format].reader)


def renderer_of(format: str) -> Any:
    return _load("writing", FORMATS[format].renderer)


def _load(package: str, place: str) -> Any:
    module, _, name = place.partition(".")
    return getattr(import_module(f".{package}.{module}", __package__), name)


def searched_extensions(format: str | None) -> tuple[str, ...]:
    """The extensions that a folder is searched for, when the user names this format or none."""
    if format and not FORMATS[format].searched:
        return FORMATS[format].extensions or FORMATS["text"].extensions
    return tuple(e for f in FORMATS.values() if f.reader and f.searched for e in f.extensions)


def split_name(path: str) -> tuple[str, str]:
    """The stem and the extension, which for `a.csv.gz` is `.csv.gz`."""
    stem, extension = splitext(path)
    if extension.lower() in COMPRESSIONS:
        stem, inner = splitext(stem)
        extension = inner + extension
    return stem, extension


def compression_of(path: str) -> str | None:
    return COMPRESSIONS.get(splitext(path)[1].lower())


def extension_of(path: str) -> str:
    """The extension that names the format: `.csv` for `a.CSV.gz`."""
    return splitext(splitext(path)[0] if compression_of(path) else path)[1].lower()


def format_of(path: str) -> str | None:
    extension = extension_of(path)
    return next((name for name, f in FORMATS.items() if extension in f.extensions), None)
