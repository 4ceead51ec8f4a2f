"""From an entry of any format to its record."""

from typing import Any

from ..errors import NotationError
from ..laws.calls import PASS
from ..laws.rules import rules
from ..laws.seats import Seat
from ..values.auction import known_legal
from ..values.contract import outcome, played
from ..values.faults import explain_illegal, explain_incomplete
from ..values.notation import MisspeltError, UnevenParenthesesError, parse_calls
from .claims import Claim, compare, known, read_claim, read_dealer, read_vulnerable
from .record import Entry, ReadOptions, Record, Skipped

_ONE_COMPLETE = Skipped(complete=1)
_ONE_WITHOUT_CALLS = Skipped(without_calls=1)
_FILL_PASSES = "If passes are left out, as books print auctions, use --fill-passes"

Findings = dict[str, Any]  # fields of a record


def judge(entry: Entry, path: str, options: ReadOptions) -> Record | Skipped:
    claim = read_claim(entry.contract, entry.declarer)
    try:
        dealer = read_dealer(entry.dealer, options.dealer, entry.board)
    except NotationError as error:
        dealer = None
        if entry.calls.strip():
            entry = entry._replace(broken=entry.broken or f"the dealer {error}")
    findings = _examine(entry, claim, dealer, options)
    if isinstance(findings, Skipped):
        return findings
    findings.setdefault("fault", findings["status"] not in ("complete", "irregular"))
    return Record(
        path=path,
        line=entry.line,
        board=known(entry.board),
        dealer=dealer or Seat.NORTH,
        stated_contract=claim.contract,
        stated_declarer=claim.declarer,
        vulnerable=read_vulnerable(entry.vulnerable),
        deal=known(entry.deal),
        **findings,
    )


def _examine(
    entry: Entry, claim: Claim, dealer: Seat | None, options: ReadOptions
) -> Findings | Skipped:
    if entry.broken:
        return {"status": "unreadable", "message": entry.broken}
    if entry.irregular:
        return {"status": "irregular", "message": "the record marks an accepted irregularity"}
    try:
        calls, lacks_passes = parse_calls(entry.calls, options.fill_passes and entry.typed)
    except NotationError as error:
        return _unreadable(error, entry)

    if rules().is_complete(calls):
        result = outcome(calls)
        mismatch = compare(claim, result, dealer, calls[0] != PASS)
        if options.skim and not mismatch:
            return _ONE_COMPLETE
        findings: Findings = {"status": "complete"}
        if mismatch:
            findings = {"status": "mismatch", "_mismatch": mismatch[0], "message": mismatch[1]}
        findings["auction"] = known_legal(calls, dealer or Seat.NORTH)
        findings["contract"], findings["declarer"] = played(result, dealer or Seat.NORTH)
    elif entry.doubt:
        return {"status": "unreadable", "message": entry.doubt}
    elif not calls:
        return _ONE_WITHOUT_CALLS
    else:
        findings = _unfinished(calls, dealer or Seat.NORTH, options.partial or entry.unfinished)
    if options.fill_passes and entry.typed and findings["status"] == "illegal":
        findings["message"] += ". That counts the passes that --fill-passes put in"
    if lacks_passes and entry.typed:
        findings["message"] = ". ".join(filter(None, [findings.get("message"), _FILL_PASSES]))
    findings["_calls"] = calls
    return findings


def _unreadable(error: NotationError, entry: Entry) -> Findings:
    findings = {"status": "unreadable", "message": str(error), "position": error.position}
    if isinstance(error, UnevenParenthesesError) and entry.typed:
        findings["message"] = f"{error}. {_FILL_PASSES}"
    if not isinstance(error, MisspeltError):
        return findings
    legal_so_far = rules().walk(error.before)[0] == len(error.before)
    legal = rules().legal_after(error.before) if legal_so_far else b""
    return findings | {"_calls": error.before, "_misspelt": error.word, "_legal": legal}


def _unfinished(calls: bytes, dealer: Seat, allowed: bool) -> Findings:
    good, _ = rules().walk(calls)
    legal = rules().legal_after(calls)
    if good < len(calls):
        message = explain_illegal(calls[:good], calls[good], dealer)
        return {"status": "illegal", "position": good + 1, "message": message, "_legal": legal}
    return {
        "status": "incomplete",
        "fault": not allowed,
        "auction": known_legal(calls, dealer),
        "message": explain_incomplete(calls, dealer),
        "_legal": legal,
    }
