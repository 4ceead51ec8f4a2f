"""Text: one typed auction a line."""

from collections.abc import Iterator

from .record import TOO_LONG, Entry, ReadOptions, Skipped
from .source import line_batches

_WORTH_NUMPY = 200_000  # characters; fewer are judged before NumPy has loaded


def read_text(chunks: Iterator[str], options: ReadOptions) -> Iterator[Entry | Skipped]:
    first = 1
    seen = 0
    for batch in line_batches(chunks):
        if batch is None:
            yield Entry(first, broken=TOO_LONG)
            first += 1
            continue
        seen += len(batch)
        if options.skim and not options.fill_passes and seen > _WORTH_NUMPY:
            from .text_skimming import skim

            count, lines = skim(batch)
            yield Skipped(complete=count - len(lines))
        else:
            lines = list(enumerate(batch[:-1].split("\n")))
            count = len(lines)
        for index, line in lines:
            if calls := line.partition("#")[0].strip():
                yield Entry(first + index, calls)
        first += count
