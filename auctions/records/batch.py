"""`Batch`: a few thousand judged records, as columns."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, count
from typing import TYPE_CHECKING, Any

from ..laws.calls import RUN_END, spell_lines
from ..laws.seats import NO_SEAT, SEATS
from ..memo import Coded, Memo
from ..reading.claims import VULNERABLE, known, read_deals, read_vulnerable
from ..reading.entry import Entries, ReadOptions
from ..values.auction import known_legal
from ..values.contract import contract_number, numbered_contracts
from .judging import FILL_PASSES, judge
from .record import Record, cell_of

if TYPE_CHECKING:
    from ..batches.walker import Bytes, Runs

_ROWS_BEFORE_NUMPY = 4000  # fewer are judged before NumPy has loaded
_SMALLEST_FOR_NUMPY = 64  # fewer are judged before its first steps are over
_rows_seen = 0

_SEAT_OF = {NO_SEAT: None, **dict(enumerate(SEATS))}
_SEAT_NAME = Memo(dict(enumerate(map(str, SEATS))).get)
_KNOWN, _VULNERABLE = Memo(known), Memo(read_vulnerable)
_CONTRACT_NAME = Memo(lambda number: str(numbered_contracts().get(number, "")) or None)
_HINT = Memo([None, FILL_PASSES].__getitem__)
_OF_COMPLETE_ROWS = {"status": "complete", "fault": False}
_OF_COMPLETE_ROWS |= dict.fromkeys(["position", "legal", "reason"])


def expect_many_rows() -> None:
    global _rows_seen
    _rows_seen = max(_rows_seen, _ROWS_BEFORE_NUMPY)


def worth_numpy(rows: int, counted: bool = True) -> bool:
    """Whether this process has met enough rows to pay for loading NumPy, and these are enough."""
    global _rows_seen
    _rows_seen += rows * counted
    return _rows_seen >= _ROWS_BEFORE_NUMPY and rows >= _SMALLEST_FOR_NUMPY


class Batch:
    """The rows that the plain judge took are in `records`. All the others are complete."""

    def __init__(
        self,
        entries: Entries,
        records: dict[int, Record],
        joined: bytes = b"",
        dealers: bytes = b"",
    ) -> None:
        self.entries, self.records = entries, records
        self._joined, self._dealers = joined, dealers

    @classmethod
    def judged(cls, entries: Entries, options: ReadOptions) -> "Batch":
        """A row for each entry that has calls."""
        others: Sequence[int]
        if worth_numpy(len(entries)):
            from .batch_judging import pass_complete

            joined, dealers, others = pass_complete(entries, options)
        else:
            size = len(entries)
            joined, dealers, others = bytes([RUN_END]) * size, bytes(size), range(size)
        found = {row: judge(entries.row(row), options) for row in others}
        batch = cls(entries, {row: r for row, r in found.items() if r}, joined, dealers)
        if len(batch.records) < len(found):
            return batch.select([found.get(row, True) is not None for row in range(len(entries))])
        return batch

    def __len__(self) -> int:
        return len(self.entries)

    def select(self, keep: Sequence[object]) -> "Batch":
        kept = {row: record for row, record in self.records.items() if keep[row]}
        rows = list(compress(count(), keep)) if kept else []
        records = {bisect_left(rows, row): record for row, record in kept.items()}
        columns = {name: c for name, c in self.entries.columns.items() if name != "calls"}
        batch = Batch(Entries(**columns).select(keep), records)
        batch.calls = list(compress(self.calls, keep))
        batch.dealers = bytes(compress(self.dealers, keep))
        return batch

    def place_of(self, row: int) -> str:
        return f"{self.entries['path'][row]}:{self.entries['line'][row]}"

    def statuses(self) -> Counter[str]:
        statuses = Counter[str](record.status for record in self.records.values())
        return statuses + Counter(complete=len(self) - len(self.records))

    @cached_property
    def calls(self) -> list[bytes]:
        """Each row's calls, or none where they are not legal."""
        calls = self._joined.split(bytes([RUN_END]))[:-1]
        for row, record in self.records.items():
            calls[row] = bytes(record.auction or b"")
        return calls

    @cached_property
    def dealers(self) -> bytes:
        dealers = bytearray(self._dealers)
        for row, record in self.records.items():
            dealers[row] = SEATS.index(record.dealer)
        return bytes(dealers)

    @cached_property
    def runs(self) -> "Runs":
        from ..batches.walker import Runs

        if not self._joined:
            return Runs.of(self.calls)
        pieces: list[bytes] = []
        runs, start = Runs(self._joined), 0
        for row, record in self.records.items():  # the same as `calls`, without cutting it all up
            pieces += self._joined[start : runs.starts[row]], bytes(record.auction or b"")
            start = runs.ends[row]
        return Runs(b"".join([*pieces, self._joined[start:]])) if pieces else runs

    @cached_property
    def outcomes(self) -> "tuple[Bytes, Bytes, Bytes]":
        """The last bid, its doubling and the declarer, of the rows that have ended."""
        import numpy as np

        from ..batches.outcomes import outcomes

        return outcomes(self.runs, np.frombuffer(self.dealers, np.uint8))

    def holders(self, keep: bytes | None = None) -> "Bytes":
        """By row and card, the seat that holds it. With `keep`, only for the rows that it flags."""
        from ..batches.cards import holders_of

        texts = list(self.entries["deal"])
        for row, record in self.records.items():
            texts[row] = record.deal or ""
        return holders_of(read_deals(texts if keep is None else list(compress(texts, keep))))

    def vulnerabilities(self) -> "Bytes":
        """0 for none, 1 for North-South, 2 for East-West, 3 for all, and 255 for unknown."""
        import numpy as np

        numbers = {name: number for number, name in enumerate(VULNERABLE)}
        return np.array([numbers.get(cell, 255) for cell in self.column("vulnerable")], np.uint8)

    def column(self, name: str) -> list[Any]:
        """What `cell_of` gives for each row's record."""
        cells = [None] * len(self) if len(self.records) == len(self) else self._cells(name)
        for row, record in self.records.items():
            cells[row] = cell_of(record, name)
        return cells

    def _cells(self, name: str) -> list[Any]:
        column = self.column_if_complete(name)
        return column.cells() if isinstance(column, Coded) else column

    def __iter__(self) -> Iterator[Record]:
        if len(self.records) == len(self):
            yield from self.records.values()
            return
        names = ["path", "line", "board", "message", "stated_contract", "stated_declarer"]
        names += ["vulnerable", "deal"]
        bids, doubled, declarers = self.outcomes
        contracts = map(numbered_contracts().get, contract_number(bids, doubled).tobytes())
        columns = self.calls, self.dealers, contracts, declarers.tobytes()
        for row, (calls, dealer, contract, declarer, *cells) in enumerate(
            zip(*columns, *map(self._cells, names), strict=True)
        ):
            yield self.records.get(row) or Record(
                status="complete",
                fault=False,
                dealer=SEATS[dealer],
                auction=known_legal(calls, SEATS[dealer]),
                contract=contract,
                declarer=_SEAT_OF[declarer],
                _calls=calls,
                **dict(zip(names, cells, strict=True)),
            )

    def column_if_complete(self, name: str) -> list[Any] | Coded:
        """A column, as it would be if every row were complete."""
        entries = self.entries
        match name:
            case "path" | "line":
                return list(entries[name])
            case "board" | "vulnerable" | "deal" if name not in entries:
                return [None] * len(self)
            case "board":
                numbers = all(entries[name]) and "".join(entries[name]).isdigit()
                return list(entries[name]) if numbers else _KNOWN.each(entries[name])
            case "vulnerable":
                return _VULNERABLE.each(entries[name])
            case "deal":
                return read_deals(entries[name])
            case "auction":
                return spell_lines(self.runs.data).decode().split("\n")[:-1]
            case "dealer":
                return Coded(self.dealers, _SEAT_NAME)
            case "contract":
                return Coded(
                    contract_number(*(entries.outcomes or self.outcomes)[:2]).tobytes(),
                    _CONTRACT_NAME,
                )
            case "declarer":
                return Coded((entries.outcomes or self.outcomes)[2].tobytes(), _SEAT_NAME)
            case "stated_contract" | "stated_declarer":
                from .batch_judging import stated_numbers

                contracts, declarers = stated_numbers(entries)
                if name == "stated_contract":
                    return Coded(contracts.tobytes(), _CONTRACT_NAME)
                return Coded(declarers.tobytes(), _SEAT_NAME)
            case "message":
                from ..batches.outcomes import lack_passes

                hinted = lack_passes(self.runs)
                return Coded(
                    (hinted & entries["typed"] if "typed" in entries else hinted).tobytes(), _HINT
                )
        return [_OF_COMPLETE_ROWS[name]] * len(self)
