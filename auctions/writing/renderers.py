"""The renderer of each format."""

from collections.abc import Callable

from ..errors import AuctionError, Option, quoted, worded
from ..formats import format_of, writable_formats
from .ben import Ben
from .npy import Npy
from .parquet import Parquet
from .pbn import Pbn
from .renderer import Contents, Renderer, Text
from .table import Csv, JsonLines

RENDERERS: dict[str, type[Renderer]] = {
    "text": Text,
    "csv": Csv,
    "jsonl": JsonLines,
    "pbn": Pbn,
    "npy": Npy,
    "ben": Ben,
    "parquet": Parquet,
}
_ONLY_AUCTIONS = Contents()


def choose_format(path: str, format: str | None, with_records: bool = False) -> str:
    writable = writable_formats(with_records)
    if format is None:
        format = format_of(path)
        return format if format and format in writable else "text"
    if format not in writable:
        raise AuctionError(f"cannot write the format {quoted(format)}: use {', '.join(writable)}")
    return format


def make_renderer(
    format: str, longest: Callable[[], int], contents: Contents = _ONLY_AUCTIONS
) -> Renderer:
    renderer = RENDERERS[format](contents, longest)
    if not renderer.holds_kept and (contents.keep or contents.all_fields):
        option = Option("keep") if contents.keep else Option("all_fields", True)
        template = "{} has no place for {}: write csv, jsonl, pbn or parquet"
        raise AuctionError(worded(template, format, option))
    return renderer
