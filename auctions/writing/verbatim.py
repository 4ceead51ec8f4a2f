"""PBN games as their files have them, but for what they inherit, which is written out."""

from collections import Counter

from ..reading.claims import known
from ..reading.inheritance import INHERITED
from ..reading.pbn import Original
from ..records.batch import Batch
from .pbn import escaped
from .renderer import Renderer

_UNCLOSED = "Warning: in {} a {{ is never closed, and a }} in a later game might close it."


class Verbatim(Renderer):
    def __init__(self, inherits: bool) -> None:
        super().__init__(int, with_records=True)
        self.inherits = inherits

    def batch(self, batch: Batch, remarks: Counter[str]) -> bytes:
        games = []
        for entry in map(batch.entries.row, range(len(batch))):
            values = {name.title(): getattr(entry, name) for name in INHERITED if entry.heir}
            inherited = {name: value for name, value in values.items() if known(value)}
            games.append(_standing_alone(entry.original, inherited if self.inherits else {}))
            remarks[_UNCLOSED] += games[-1].rfind(b"{") > games[-1].rfind(b"}")
        return b"".join(games)


def _standing_alone(original: Original, from_first_table: dict[str, str]) -> bytes:
    game, text = original.game, original.game.text
    newline = "\r\n" if "\r" in text else "\n"
    values = {**original.inherited, **from_first_table}
    missing = {name.lower(): (name, value) for name, value in values.items()}
    edits = []
    for tag in game.tags:
        if found := missing.pop(tag.name.lower(), None):
            edits.append((tag.start, tag.end, f'[{tag.name} "{escaped(found[1])}"]'))
    added = "".join(f'[{name} "{escaped(value)}"]{newline}' for name, value in missing.values())
    for start, end, new in [*reversed(edits), (game.tags[0].start, game.tags[0].start, added)]:
        text = text[:start] + new + text[end:]
    text = text.strip("\r\n") + 2 * newline
    # Files in UTF-16 cannot be joined with others, so their games are written in UTF-8.
    encoding = original.encoding if "\n".encode(original.encoding) == b"\n" else "utf-8"
    return text.encode(encoding, "surrogateescape")
