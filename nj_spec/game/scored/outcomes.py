"""A round known only by its outcome: what cannot have happened, and what it does to the chips."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nj_spec.cards import INDEX, PACK, mask_of
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.ruleset import Ruleset
from nj_spec.files.records.record import FATES, Outcome
from nj_spec.problems import brief
from nj_spec.rules.payments import Payment

Entry = str | tuple[str, Any]
"""A key of a scored round, with the card or the seat under it if it has several."""


class Fault(NamedTuple):
    code: str
    entry: Entry
    blanks: dict[str, Any]


def open_and_claim(ledger: Ledger, outcome: Outcome) -> None:
    """All that comes before the settlement. It needs no winner yet."""
    ledger.open_round()
    for claims, announced in ((outcome.took, True), (outcome.forgot, False)):
        for box in ledger.boxes:
            if PACK[box.card] in claims:
                ledger.claim(claims[PACK[box.card]], box.card, announced)
    for seat, runs in sorted(outcome.runs.items()):
        for _ in range(runs):
            ledger.pay_bonus(seat)
    for key, seat in outcome.payments:
        ledger.note(key, seat)


def score(ledger: Ledger, outcome: Outcome) -> None:
    """For an outcome that has no `faults`."""
    ruleset = ledger.ruleset
    open_and_claim(ledger, outcome)
    for seat, hand in outcome.left.items():
        cards = mask_of(outcome.cards_of(seat))
        worth = hand if isinstance(hand, int) else ruleset.worth(cards, outcome.grand_opera)
        ledger.show(seat, worth, cards)
    ledger.close_round(outcome.winner, outcome.grand_opera)


def prices(ruleset: Ruleset, grand_opera: bool) -> dict[str, int]:
    """The scale in force, as the engine applies it."""
    return {card: ruleset.worth(1 << INDEX[card], grand_opera) for card in ruleset.rules.pack}


def most_cards_left(ledger: Ledger, outcome: Outcome, seat: int) -> int:
    laid = sum(each == seat for each in (*outcome.took.values(), *outcome.forgot.values()))
    # Each run ends on a card, which may be one of those that claimed.
    return ledger.hand_size(seat) - max(laid, outcome.runs.get(seat, 0))


def faults(ledger: Ledger, outcome: Outcome, names: Sequence[str]) -> list[Fault]:
    """Hands are only weighed once everyone and every card has a place."""
    checks = (_absentees, _misplaced, _notes)
    return [fault for check in checks for fault in check(ledger, outcome, names)] or [
        *_hands(ledger, outcome, names),
        *filter(None, [opera_obstacle(ledger, outcome, names)] * outcome.grand_opera),
    ]


def _absentees(ledger: Ledger, outcome: Outcome, names: Sequence[str]) -> Iterator[Fault]:
    playing = [account.seat for account in ledger.playing]
    named: list[tuple[Entry, int]] = [("winner", outcome.winner)]
    named += [((fate, c), seat) for fate in FATES for c, seat in getattr(outcome, fate).items()]
    named += [((key, seat), seat) for key in ("left", "runs") for seat in getattr(outcome, key)]
    named += [(("payments", at), seat) for at, (_, seat) in enumerate(outcome.payments)]
    for entry, seat in named:
        if seat not in playing:
            yield Fault("not-in-round", entry, {"name": names[seat]})
    if outcome.left.get(outcome.winner):
        yield Fault("winner-has-cards", ("left", outcome.winner), {"name": names[outcome.winner]})
    for seat in playing:
        if seat != outcome.winner and seat not in outcome.left:
            yield Fault("hand-missing", ("left", seat), {"name": names[seat]})


def _misplaced(ledger: Ledger, outcome: Outcome, names: Sequence[str]) -> Iterator[Fault]:
    rules = ledger.ruleset.rules
    boxes, sought = list(rules.stakes), rules.cards_sought(outcome.grand_opera)
    placed: list[tuple[Entry, str]] = []
    for fate in FATES:
        for card, seat in getattr(outcome, fate).items():
            blanks, hand = {"card": card, "name": names[seat]}, outcome.left.get(seat, 0)
            if card not in boxes and not (fate == "held" and card in sought):
                yield Fault("no-such-box", (fate, card), {"card": card, "boxes": boxes})
            elif fate == "held" and seat == outcome.winner:
                yield Fault("held-by-winner", (fate, card), blanks)
            elif fate != "held" or isinstance(hand, int):
                placed.append(((fate, card), card))
            elif card not in hand:
                yield Fault("held-not-in-hand", (fate, card), blanks)
    for seat, hand in outcome.left.items():
        placed += (
            [] if isinstance(hand, int) else [(("left", seat), c) for c in hand[: len(rules.pack)]]
        )
    seen = set()
    for entry, card in placed:
        if card not in rules.pack:
            yield Fault("not-in-pack", entry, {"card": card})
        if card in seen:
            yield Fault("card-in-two-places", entry, {"card": card})
        seen.add(card)


def _notes(ledger: Ledger, outcome: Outcome, names: Sequence[str]) -> Iterator[Fault]:
    payments = {payment.note: payment for payment in ledger.ruleset.rules.all_payments}
    noted = [f"`{key}`" for key, payment in payments.items() if payment.is_noted]
    for at, (key, seat) in enumerate(outcome.payments):
        payment, blanks = payments.get(key), {"name": names[seat], "word": brief(key)}
        if payment is None:
            code = "unknown-payment" if noted else "no-payment-to-note"
        elif not payment.is_noted:
            code = "payment-follows"
        elif payment.stage == "closing" and (key, seat) in outcome.payments[:at]:
            code = "payment-twice"
        elif not can_be_theirs(payment, outcome, seat):
            code = "not-their-payment"
        else:
            continue
        yield Fault(code, ("payments", at), blanks | {"keys": noted})


def can_be_theirs(payment: Payment, outcome: Outcome, seat: int) -> bool:
    if payment.when == "laid-nothing":
        return seat != outcome.winner and seat not in outcome.known_to_have_laid()
    return payment.when != "goes-out" or seat == outcome.winner


def _hands(ledger: Ledger, outcome: Outcome, names: Sequence[str]) -> Iterator[Fault]:
    for account in ledger.playing:
        seat = account.seat
        if fault := hand_fault(ledger, outcome, seat, names[seat]):
            yield fault


def hand_fault(ledger: Ledger, outcome: Outcome, seat: int, name: str) -> Fault | None:
    room, known = most_cards_left(ledger, outcome, seat), outcome.cards_of(seat)
    blanks = {"name": name, "dealt": ledger.hand_size(seat), "most": room}
    entry, wins = ("left", seat), seat == outcome.winner
    if room < (0 if wins else 1):
        where = ("runs", seat) if outcome.runs.get(seat) else "winner" if wins else entry
        return Fault("laid-too-many", where, blanks)
    if wins:
        return None
    hand = outcome.left[seat]
    if len(known) > room:
        return Fault("hand-too-long", entry, blanks)
    if not isinstance(hand, int):
        return None if hand else Fault("hand-empty", entry, blanks)
    scale, elsewhere = prices(ledger.ruleset, outcome.grand_opera), outcome.known_cards()
    free = sorted((scale[card] for card in scale if card not in elsewhere), reverse=True)
    sure = sum(scale[card] for card in known)
    least, most = sure if known else min(free, default=0), sure + sum(free[: room - len(known)])
    if hand > most:
        return Fault("hand-too-dear", entry, {"name": name, "most": most})
    return Fault("hand-too-cheap", entry, {"name": name, "least": least}) if hand < least else None


def opera_obstacle(ledger: Ledger, outcome: Outcome, names: Sequence[str]) -> Fault | None:
    """Why the winner cannot have made a Grand Opéra, if that is plain."""
    allows, cards = ledger.ruleset.allows_opera, ledger.hand_size(outcome.winner)
    if not allows(cards, False):
        return Fault("no-opera-here", "grand_opera", {})
    others = [seat for seat in outcome.known_to_have_laid() if seat != outcome.winner]
    if not allows(cards, bool(others)):
        return Fault("opera-ruled-out", "grand_opera", {"name": names[others[0]]})
    return None
