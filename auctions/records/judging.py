"""The plain judge: from one entry to its record. It defines what batches must give."""

from typing import Any

from ..errors import NotationError
from ..laws.calls import PASS
from ..laws.rules import rules
from ..laws.seats import Seat
from ..reading import claims
from ..reading.claims import Claim, known
from ..reading.entry import Entry, ReadOptions
from ..values.auction import known_legal
from ..values.contract import outcome, played
from ..values.faults import Fault, fault_in
from ..values.notation import MisspeltError, Typed, UnevenParenthesesError, parse_calls
from ..values.pasted import Pasted, read_typed
from .record import BAD_NOTATION, BROKEN_RECORD, NOT_A_CALL, Record

FILL_PASSES = "If passes are left out, as books print auctions, use --fill-passes"

Findings = dict[str, Any]  # fields of a record


def judge(entry: Entry, options: ReadOptions) -> Record | None:
    """None for an entry that has no calls."""
    typed: Typed | NotationError = Typed(b"")
    try:
        if not entry.typed:
            typed = parse_calls(entry.calls.replace("-", " "))
        elif not entry.broken:
            typed, pasted = read_typed(entry.calls, options.fill_passes)
            entry = _with_pasted(entry, pasted, options) if pasted else entry
    except NotationError as error:
        typed = error.with_traceback(None)  # which would keep the whole batch alive
    claim = claims.read_claim(entry.contract, entry.declarer)
    try:
        dealer = claims.read_dealer(entry.dealer, options.dealer, entry.board)
    except NotationError as error:
        dealer = None
        if entry.calls.strip():
            entry = entry._replace(broken=entry.broken or f"the dealer {error}")

    findings = _examine(entry, typed, claim, dealer, options)
    if findings is None:
        return None
    return Record(
        path=entry.path,
        line=entry.line,
        fault="reason" in findings,
        board=known(entry.board),
        dealer=dealer or Seat.NORTH,
        stated_contract=claim.contract,
        stated_declarer=claim.declarer,
        vulnerable=claims.read_vulnerable(entry.vulnerable),
        deal=claims.read_deal(entry.deal),
        **findings,
    )


def _with_pasted(entry: Entry, pasted: Pasted, options: ReadOptions) -> Entry:
    """The entry, with its gaps filled from a link or diagram in the place of its calls."""
    own = known(entry.dealer)
    if own and pasted.dealer and Seat(own) != Seat(pasted.dealer):
        problem = f"the record's dealer is {Seat(own)}, and its auction's {Seat(pasted.dealer)}"
        return entry._replace(broken=problem)
    names = ("board", "vulnerable", "deal", "contract")
    given = {name: getattr(entry, name).strip() or getattr(pasted, name) for name in names}
    dealer = own or pasted.dealer or options.dealer or pasted.usual_dealer
    return entry._replace(**given, dealer=dealer, typed=False)


def _examine(
    entry: Entry,
    typed: Typed | NotationError,
    claim: Claim,
    dealer: Seat | None,
    options: ReadOptions,
) -> Findings | None:
    """A fault is what has a reason."""
    if entry.broken:
        return _broken(entry.broken)
    if entry.irregular:
        return {"status": "irregular", "message": "the record marks an accepted irregularity"}
    if isinstance(typed, NotationError):
        return _unreadable(typed, entry)

    if not (fault := fault_in(typed.calls)):
        findings = _ended(typed.calls, claim, dealer)
    elif entry.doubt:
        return _broken(entry.doubt)
    elif not typed.calls:
        return None
    else:
        allowed = options.partial or entry.unfinished or typed.asks
        findings = _not_ended(fault, dealer or Seat.NORTH, allowed)
    if options.fill_passes and entry.typed and findings["status"] == "illegal":
        findings["message"] += ". That counts the passes that --fill-passes put in"
    if typed.lacks_passes and entry.typed:
        findings["message"] = ". ".join(filter(None, [findings.get("message"), FILL_PASSES]))
    findings["_calls"] = typed.calls
    return findings


def _broken(why: str) -> Findings:
    return {"status": "unreadable", "reason": BROKEN_RECORD, "message": why}


def _unreadable(error: NotationError, entry: Entry) -> Findings:
    findings = _broken(error.for_command) | {"reason": BAD_NOTATION, "position": error.position}
    if isinstance(error, UnevenParenthesesError) and entry.typed:
        findings["message"] = f"{error}. {FILL_PASSES}"
    if not isinstance(error, MisspeltError):
        return findings
    legal_so_far = rules().walk(error.before)[0] == len(error.before)
    findings["_legal"] = rules().legal_after(error.before) if legal_so_far else b""
    return findings | {"reason": NOT_A_CALL, "_calls": error.before, "_misspelt": error.word}


def _ended(calls: bytes, claim: Claim, dealer: Seat | None) -> Findings:
    result = outcome(calls)
    findings: Findings = {"status": "complete", "auction": known_legal(calls, dealer or Seat.NORTH)}
    findings["contract"], findings["declarer"] = played(result, dealer or Seat.NORTH)
    if mismatch := claims.compare(claim, result, dealer, calls[0] != PASS):
        kind, message = mismatch
        findings |= {"status": "mismatch", "_mismatch": kind, "message": message}
        findings["reason"] = claims.MISMATCH_REASONS[kind]
    return findings


def _not_ended(fault: Fault, dealer: Seat, allowed: bool) -> Findings:
    findings: Findings = {"message": fault.sentence(dealer), "_legal": fault.legal}
    if fault.call is not None:
        return findings | {"status": "illegal", "reason": fault.reason, "position": fault.position}
    findings |= {"status": "incomplete", "auction": known_legal(fault.before, dealer)}
    return findings if allowed else findings | {"reason": fault.reason}
