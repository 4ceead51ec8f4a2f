"""Standard output and standard error."""

import signal
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from ..writing.rows import Row, csv_line, printable, row_line

if TYPE_CHECKING:
    from fractions import Fraction

AT_FAULT = 1
REFUSED = 2
STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


def say(message: str) -> None:
    """A note or an error, on standard error."""
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)


def show(lines: Iterable[str]) -> None:
    """Results, on standard output."""
    for line in lines:
        sys.stdout.write(line + "\n")
    sys.stdout.flush()


def show_rows(fields: Sequence[str], rows: Iterable[Row], format: str) -> None:
    if format == "csv":
        sys.stdout.write(csv_line(fields))
    for row in rows:
        sys.stdout.write(row_line(row, format))
    sys.stdout.flush()


def show_number(name: str, number: int, format: str) -> None:
    if format == "text":
        show([str(number)])
    else:
        show_rows([name], [{name: str(number)}], format)


def show_table(rows: Sequence[Sequence[str]], alignment: str) -> None:
    """Columns that are never wrapped or cut. `alignment` has a < or a > for each."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(alignment))]
    specs = [f"{side}{width}" for side, width in zip(alignment, widths, strict=True)]
    show("  ".join(map(format, row, specs)).rstrip() for row in rows)


def describe_error(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    name = "standard output" if error.filename in (None, "-") else printable(str(error.filename))
    return f"{name}: {error.strerror}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(probability: "Fraction") -> str:
    """Two decimals, or two significant digits for what would round to nothing."""
    from decimal import Decimal

    value = Decimal(100 * probability.numerator) / probability.denominator
    return f"{value:.2f}%" if value >= Decimal("0.01") else f"{value:.1e}%"
