"""The auctions of contract bridge: validate, count, list and sample them, exactly."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .analyses.compare.compare import compare
    from .analyses.stats import stats
    from .errors import AuctionError, IllegalCallError, NotationError
    from .laws.seats import Seat
    from .lessons.deals import Deals
    from .records.read import read
    from .records.record import Record
    from .spaces.space import Space
    from .systems.lookup import Notes
    from .values.auction import Auction
    from .values.call import Call
    from .values.contract import Contract
    from .values.scores import imps, score
    from .writing.write import write

__all__ = [
    "Auction",
    "AuctionError",
    "Call",
    "Contract",
    "Deals",
    "IllegalCallError",
    "NotationError",
    "Notes",
    "Record",
    "Seat",
    "Space",
    "compare",
    "imps",
    "read",
    "score",
    "stats",
    "write",
]

# Names load on first use, so that a command starts without the modules it does not need.
_HOMES = {
    "Auction": "values.auction",
    "AuctionError": "errors",
    "Call": "values.call",
    "Contract": "values.contract",
    "Deals": "lessons.deals",
    "IllegalCallError": "errors",
    "NotationError": "errors",
    "Notes": "systems.lookup",
    "Record": "records.record",
    "Seat": "laws.seats",
    "Space": "spaces.space",
    "compare": "analyses.compare.compare",
    "imps": "values.scores",
    "read": "records.read",
    "score": "values.scores",
    "stats": "analyses.stats",
    "write": "writing.write",
}

# Pickles of version 1 name the modules on the left. Later ones name only public modules.
_MOVED = {
    "auction": "values",
    "auction.auction": "values.auction",
    "auction.call": "values.call",
    "auction.contract": "values.contract",
    "auction.notation": "values.notation",
    "formats.record": "records.record",
    "space": "spaces.space",
}


def _alias(old: str, new: str) -> None:
    def find(name: str) -> object:
        if name.startswith("__"):  # asked by tools that look through all modules
            raise AttributeError(name)
        return getattr(import_module(f".{new}", __name__), name)

    module = sys.modules[f"{__name__}.{old}"] = ModuleType(f"{__name__}.{old}")
    vars(module)["__getattr__"] = find


for _old, _new in _MOVED.items():
    _alias(_old, _new)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("arrays", "hands"):
            return import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "arrays", "hands"]
