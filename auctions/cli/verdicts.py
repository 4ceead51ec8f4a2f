"""A record as the row that `validate` and `check` print."""

from ..laws.calls import spell
from ..reading.record import Record
from ..writing.rows import Row

VERDICT_FIELDS = (
    "status", "fault", "dealer", "auction", "contract", "declarer", "position", "legal", "message",
)  # fmt: skip
CHECK_FIELDS = ("path", "line", "board", *VERDICT_FIELDS, "stated_contract", "stated_declarer")


def verdict_row(record: Record, fields: tuple[str, ...]) -> Row:
    contract = record.contract
    spelt = {
        "auction": None if record.status == "unreadable" else spell(record._calls) or None,
        "contract": None if contract is None else str(contract),
        "legal": spell(record._legal) or None,
    }
    return {name: spelt[name] if name in spelt else getattr(record, name) for name in fields}
