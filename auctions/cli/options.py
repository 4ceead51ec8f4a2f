"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from ..errors import AuctionError
from ..formats import WRITABLE
from ..laws.seats import Seat

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def combined(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def checked_by(parse: Callable[[str], Any]) -> Callable[..., Any]:
    """A callback that makes an option's value, and names the option if that fails."""

    def callback(_: click.Context, __: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else parse(text)
        except AuctionError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _picture(path: str) -> str:
    from importlib.util import find_spec

    if not path.lower().endswith((".svg", ".png")):
        raise AuctionError("a picture's name must end in .svg or .png")
    if not find_spec("matplotlib"):
        raise AuctionError(needs_extra("drawing", "plot"))
    return path


def needs_extra(job: str, extra: str) -> str:
    return (
        f"{job} needs the extra '{extra}'. "
        f'In the folder of the bridge-auctions source, run: pip install ".[{extra}]"'
    )


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


table_format = click.option(
    "--format", type=choice("text", "csv", "jsonl"), default="text", help="The default is text."
)
output = combined(
    click.option(
        "-o",
        "--output",
        default="-",
        metavar="FILE",
        help="Write to this file. Its extension sets the format and compression: a.csv.gz.",
    ),
    click.option(
        "--format", type=choice(*WRITABLE), help="The default is the extension's, or text."
    ),
)
dealer = click.option(
    "--dealer",
    metavar="SEAT",
    default="N",
    callback=checked_by(Seat),
    help="Who calls first. The default is North.",
)
record_dealer = click.option(
    "--dealer",
    metavar="SEAT",
    callback=checked_by(Seat),
    help="The dealer where a record names none. Else the board number decides, else North.",
)
partial = click.option("--partial", is_flag=True, help="An unfinished auction is no fault.")
fill_passes = click.option(
    "--fill-passes",
    is_flag=True,
    help="Put in the passes that books leave out: 1NT-2C-2H-4H, or 1S (2H) 4S.",
)
plot = click.option(
    "--plot", metavar="FILE", callback=checked_by(_picture), help="Also draw it, as .svg or .png."
)
# Each is a keyword of Space. Those with no example are flags.
_SPACE_OPTIONS = {
    "bids": ("1C-2NT,3NT", "Use only these bids."),
    "length": ("4-20", "Have this many calls, passes included."),
    "bid_count": ("2-5", "Have this many bids."),
    "prefix": (
        '"1NT P"',
        "Start so, from the dealer's first call. "
        'For an opening in any seat, use --match "P* 1NT P ...".',
    ),
    "contract": ("4H,4HX,Pass", "End in one of exactly these contracts."),
    "final_bid": ("6C-7NT", "Have one of these as the last bid, doubled or not."),
    "declarer": ("S|NS", "Are played by this seat or side."),
    "no_doubles": (None, "Have no double."),
    "uncontested": (None, "Have one side that only passes."),
    "match": (
        "PATTERN",
        'Match from first call to last, as "P* 1NT P 2C ...". ? is any call, ... any run of calls; '
        "2?, ?H, ??, 1M and 1m are bids; ( ), | and * group, choose and repeat.",
    ),
}


def _once(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(values) > 1:  # Click would quietly keep the last
        raise click.UsageError(f"{option.opts[0]} is given twice: give it once")
    return values[0] if values else None


def space(command: Command) -> Command:
    """Adds the SPACE options, and gives the command their values as `keywords`."""

    @wraps(command)
    def gather(**given: Any) -> None:
        keywords = {name: given.pop(name) for name in _SPACE_OPTIONS}
        command(keywords=keywords, **given)

    options = []
    for name, (example, text) in _SPACE_OPTIONS.items():
        kind: dict[str, Any] = {"metavar": example, "multiple": True, "callback": _once}
        flag = "--" + name.replace("_", "-")
        options.append(click.option(flag, help=text, **(kind if example else {"is_flag": True})))
    return combined(*options)(gather)
