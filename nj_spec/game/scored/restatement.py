"""Carries a scored round over to other rules, as far as what was noted allows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from nj_spec.engine.ledger import Ledger
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import Outcome, RecordedRound
from nj_spec.game.scored.outcomes import Fault, opera_obstacle, prices
from nj_spec.rules.declarations import RULES
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import ASSUMPTIONS


def restated(
    own: Rules | None, ledger: Ledger, recorded: RecordedRound, names: Sequence[str]
) -> tuple[Outcome, list[Fault]]:
    """The outcome under the ledger's rules, and what they would need to know besides."""
    noted, rules = recorded.outcome, ledger.ruleset.rules
    assert noted is not None
    if own is None:
        return noted, []
    playing = {account.seat for account in ledger.playing}
    if strays := playing ^ {noted.winner, *noted.left}:
        return noted, [Fault("other-table", "left", {"names": [names[s] for s in sorted(strays)]})]
    opera = noted.grand_opera and not opera_obstacle(ledger, noted, names)
    was, now = prices(ruleset_of(own), noted.grand_opera), prices(ledger.ruleset, opera)
    unseen = (set(was) & set(now)) - noted.known_cards() - own.cards_sought(noted.grand_opera)
    left, needs = dict(noted.left), list(_unnoted(own, rules, recorded, noted, opera, names))
    for seat, hand in noted.left.items():
        if isinstance(hand, int) and seat != noted.winner:
            left[seat] = hand + sum(now[card] - was[card] for card in noted.cards_of(seat))
            if any(was[card] != now[card] for card in unseen):
                needs.append(Fault("needs-cards", ("left", seat), {"name": names[seat]}))
    return replace(
        noted,
        left=left,
        took=_among(noted.took, rules.stakes),
        forgot=_among(noted.forgot, rules.stakes),
        held=_among(noted.held, {*rules.stakes, *rules.cards_sought(opera)}),
        grand_opera=opera,
        payments=tuple(_notes(own, rules, noted)),
    ), needs


def _among(seats: Mapping[str, int], cards: Collection[str]) -> dict[str, int]:
    return {card: seat for card, seat in seats.items() if card in cards}


def _notes(own: Rules, rules: Rules, noted: Outcome) -> Iterator[tuple[str, int]]:
    """A note tells that something happened, and the other rules may pay for that too."""
    stands_for = {each.note: _noted_as(each, own) or each.note for each in rules.noted_payments}
    known = {*stands_for, *(payment.note for payment in own.noted_payments)}
    for key, seat in noted.payments:
        yield from ((other, seat) for other in stands_for if stands_for[other] == key)
        # One that neither side knows is left for the referee to refuse.
        yield from [(key, seat)] * (key not in known)


def _noted_as(payment: Payment, own: Rules) -> str | None:
    alike = [each.note for each in own.noted_payments if each.trigger == payment.trigger]
    return payment.note if payment.note in alike else next(iter(alike), None)


def _unnoted(
    own: Rules,
    rules: Rules,
    recorded: RecordedRound,
    noted: Outcome,
    opera: bool,
    names: Sequence[str],
) -> Iterator[Fault]:
    """What the table had no reason to write down. A key that is there, even empty, answers."""
    known = noted.known_cards()
    if new := [card for card in rules.stakes if card not in known and card not in own.stakes]:
        yield Fault("needs-boxes", "took", {"cards": new})
    sought = rules.cards_sought(opera) - own.cards_sought(noted.grand_opera) - known - set(new)
    as_numbers = [seat for seat, hand in noted.left.items() if isinstance(hand, int)]
    if sought and as_numbers and own.cards_sought(noted.grand_opera):
        # `held` was kept for other cards, so it says nothing of these.
        yield from (Fault("needs-cards", ("left", s), {"name": names[s]}) for s in as_numbers)
    elif sought and as_numbers and not _has(recorded, "held"):
        in_order = [card for card in dict.fromkeys((*rules.stakes, *rules.pack)) if card in sought]
        yield Fault("needs-held", "left", {"cards": in_order})
    if rules.counts_runs and not own.counts_runs and not _has(recorded, "runs"):
        yield Fault("needs-runs", "winner", {})
    keys = [f"`{each.note}`" for each in rules.noted_payments if not _noted_as(each, own)]
    if keys and not _has(recorded, "payments"):
        yield Fault("needs-payments", "winner", {"keys": keys})


def _has(recorded: RecordedRound, key: str) -> bool:
    return key in recorded.places or bool(getattr(recorded.outcome, key))


def assumptions(own: Rules, other: Rules) -> list[str]:
    """What no scored round can tell, and is taken to be as it was."""
    made = {RULES[key].assumes(own, other) for key in other.differences(own)}
    return [assumption for assumption in ASSUMPTIONS if assumption in made]
