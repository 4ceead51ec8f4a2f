"""`auctions explore`."""

import os
import tempfile
import webbrowser
from pathlib import Path

import click

from ..errors import AuctionError, plural
from ..laws.seats import Seat
from ..writing.destination import Destination, is_stream
from . import options
from .inputs import Inputs, reading_options
from .outputs import warn_of_false_name
from .selecting import Chosen, selecting


@click.command("explore", short_help="Make a web page with a bidding box, to browse auctions.")
@selecting
@reading_options(required=False)
@options.output_file("Write the page here. Without it, the page opens in your browser.", None)
def explore_command(inputs: Inputs, chosen: Chosen, output: str | None) -> None:
    """Make one HTML file in which a click makes a call and shows what was bid next.

    It works from the disk, fetches nothing, and can be mailed or put on a site. Without
    files, it shows in how many ways each auction can finish.

    \b
    Examples:
      auctions explore archive/ -o club.html
      auctions explore
    """
    from ..page.build import Gathered, make_page
    from ..page.lines import Gathering

    warn_of_false_name(output or "", "html")
    question, pieces, summary = chosen.selection.question, None, []
    if inputs.paths:
        job = Gathering(chosen.selection)
        with inputs.reading(job, output or os.devnull, results_to_stdout=False) as results:
            pieces = list(results)
        if not (held := sum(len(piece["dealer"]) for piece in pieces)):
            chosen.asked.found_nothing()
        summary = [f"It holds {plural(held, 'auction')}.", *inputs.left_out()]
    gathered = None if pieces is None else Gathered(pieces, _account(inputs, chosen))
    page, least = make_page(question, inputs.options.dealer or Seat.NORTH, gathered)
    if least > 1:
        summary.append(f"To stay small, it follows a line only while {least} auctions share it.")

    replaces = output and os.path.exists(output) and not is_stream(output)
    path = output or os.path.join(tempfile.mkdtemp(prefix="auctions-"), "explorer.html")
    with Destination(path) as destination:
        destination.write(page, 1)
        if inputs.tally.failures and replaces:
            destination.flush()
            beside = destination.keep_beside(b"")
            raise AuctionError(f"an input failed, so {path} is left as it was, and {beside} is new")
    opened = output or webbrowser.open(Path(path).as_uri())
    advice = "" if opened else " No browser could be started: open it yourself."
    inputs.finish([f"Wrote {'the page' if path == '-' else path}.{advice}", *summary])


def _account(inputs: Inputs, chosen: Chosen) -> list[str]:
    """For the page's readers, who do not see the terminal."""
    account = []
    if "mismatch" in chosen.selection.statuses:
        account.append("It takes mismatches too: records that state another contract or declarer.")
    account += inputs.left_out()
    if inputs.tally.failures:
        account.append(f"{plural(len(inputs.tally.failures), 'file')} could not be read.")
    return account
