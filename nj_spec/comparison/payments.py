"""Sets the payments of several variants side by side, by what they do and not by their titles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from nj_spec.cards import in_order
from nj_spec.rules.own_payments import BOARD, OwnPayment
from nj_spec.rules.payments import OWN, Payment
from nj_spec.rules.resolved import Rules

Entry = tuple[Rules, str]
"""A payment: the rules that have it, and its title there."""

_PLAYER_IS = {"deals": "dealer", "goes-out": "winner", "grand-opera": "winner"}
_SAME_MOMENT = {"says-sans": "passes"}
# Who a party can be: at opening, the dealer or not; in play, the player or not; at closing, the
# winner or not.
_ONE, _REST = frozenset(["one"]), frozenset(["rest"])
_ANYONE = _ONE | _REST


@dataclass(frozen=True)
class PaymentDifference:
    """One payment that not all the variants make alike, or else the order of some."""

    titles: tuple[tuple[str, ...], ...]
    """For each variant: its title there, or none; for an order, several."""
    is_order: bool = False

    def payments(self, at: int, rules: Rules) -> list[Payment]:
        return [rules.payment(f"{OWN}.{title}") for title in self.titles[at]]

    def between(self, sides: Sequence[Rules]) -> tuple[int, int]:
        """The first two variants that it sets apart."""
        titles = self.titles
        return next(
            (0, at)
            for at in range(1, len(sides))
            if len(titles[0]) != len(titles[at])
            or not all(
                _alike((sides[0], ours), (sides[at], theirs))
                for ours, theirs in zip(titles[0], titles[at], strict=True)
            )
        )

    def among(self, positions: Sequence[int]) -> "PaymentDifference":
        return replace(self, titles=tuple(self.titles[at] for at in positions))

    def given_way(self, sides: Sequence[Rules], at: int) -> dict[str, OwnPayment]:
        """Of two sides, the payments of one that has this, were it as the other has it."""
        ours, theirs = self.titles[at], self.titles[1 - at]
        payments = dict(sides[at].payments)
        if self.is_order:
            # The same places, taken in the other's order.
            moved = iter(theirs)
            return {
                t: sides[1 - at].payments[next(moved)] if t in ours else p
                for t, p in payments.items()
            }
        if theirs:
            return payments | {ours[0]: sides[1 - at].payments[theirs[0]]}
        return {title: each for title, each in payments.items() if title not in ours}

    def as_json(self) -> dict[str, Any]:
        if self.is_order:
            return {"order": [list(titles) for titles in self.titles]}
        return {"titles": [titles[0] if titles else None for titles in self.titles]}


def payment_differences(sides: Sequence[Rules]) -> tuple[PaymentDifference, ...]:
    rows = _lined_up(sides)
    shared = [row for row in rows if len(row) == len(sides) and _all_alike(list(row.values()))]
    found = [
        PaymentDifference(tuple((row[at][1],) if at in row else () for at in range(len(sides))))
        for row in rows
        if row not in shared
    ]
    crossed = [pair for pair in combinations(shared, 2) if _is_crossed(*pair)]
    if moved := [row for row in shared if any(row in pair for pair in crossed)]:
        titles = ({row[at][1] for row in moved} for at in range(len(sides)))
        orders = (
            tuple(t for t in side.payments if t in some)
            for side, some in zip(sides, titles, strict=True)
        )
        found.append(PaymentDifference(tuple(orders), is_order=True))
    return tuple(found)


def _lined_up(sides: Sequence[Rules]) -> list[dict[int, Entry]]:
    """A row for each payment, by variant. One that was altered stays beside what it was."""
    rows: list[dict[int, Entry]] = []
    tests: tuple[Callable[[Entry, Entry], bool], ...] = (
        _alike,
        lambda a, b: a[1] == b[1],
        lambda a, b: replace(_deed(a), chips=0) == replace(_deed(b), chips=0),
    )
    for at, rules in enumerate(sides):
        waiting = [(rules, title) for title in rules.payments]
        for fits in tests:
            for entry in list(waiting):
                free = (row for row in rows if at not in row)
                if row := next((r for r in free if any(fits(e, entry) for e in r.values())), None):
                    row[at] = entry
                    waiting.remove(entry)
        rows += ({at: entry} for entry in waiting)
    return rows


def _deed(entry: Entry, *, spelt_out: bool = True) -> OwnPayment:
    """In one form, however it was written."""
    rules, title = entry
    own = rules.payments[title]
    cards = in_order(rules.board_stakes) if own.cards == BOARD and spelt_out else own.cards
    if cards != BOARD and own.when != "left-with" and set(rules.pack) <= set(cards):
        cards = ()
    same = {_PLAYER_IS.get(own.when): "player", "box": cards[0] if len(cards) == 1 else "box"}
    payer, payee = (same.get(party, party) for party in (own.payer, own.payee))
    return replace(own, name=None, cards=cards, payer=payer, payee=payee)


def _alike(one: Entry, other: Entry) -> bool:
    """`board` on two boards is one payment: it is the boards that differ."""
    return any(_deed(one, spelt_out=s) == _deed(other, spelt_out=s) for s in (True, False))


def _all_alike(entries: Sequence[Entry]) -> bool:
    return all(_alike(entries[0], entry) for entry in entries)


def _is_crossed(one: dict[int, Entry], other: dict[int, Entry]) -> bool:
    """Whether the variants pay these two in different orders, and that can change the chips."""
    ahead = {
        list(rules.payments).index(title) < list(rules.payments).index(other[at][1])
        for at, (rules, title) in one.items()
    }
    return len(ahead) > 1 and any(_interfere(one[at], other[at]) for at in one)


def _interfere(one: Entry, other: Entry) -> bool:
    """Whether one of them can change how much the other's payer has to give."""
    rules = one[0]
    a, b = (rules.payment(f"{OWN}.{title}") for _, title in (one, other))
    if not _fall_together(a, b):
        return False
    (a_from, a_to), (b_from, b_to) = ([_purses(p, x) for x in (p.payer, p.payee)] for p in (a, b))
    one_payee = a_to == b_to and len(a_to) == 1 and a_to != _REST
    contested = (a_from & b_to) | (b_from & a_to) | (frozenset() if one_payee else a_from & b_from)
    return bool(contested - _ANYONE if rules.on_credit else contested)


def _fall_together(a: Payment, b: Payment) -> bool:
    if a.stage != "play" or b.stage != "play":
        both_go_out = a.when == b.when == "goes-out"
        return a.stage == b.stage and not (both_go_out and _apart(a.cards, b.cards))
    same_place = a.in_a_row == b.in_a_row or not (a.in_a_row and b.in_a_row)
    same_moment = _SAME_MOMENT.get(a.when, a.when) == _SAME_MOMENT.get(b.when, b.when)
    return same_moment and same_place and not (_apart(a.cards, b.cards) or _apart(a.after, b.after))


def _apart(one: Sequence[str], other: Sequence[str]) -> bool:
    return bool(one and other) and set(one).isdisjoint(other)


def _purses(payment: Payment, party: str) -> frozenset[str]:
    singled_out = payment.stage == "play" or payment.when in _PLAYER_IS
    losers = payment.stage == "closing" and not singled_out
    return {
        "player": _ONE if singled_out else _REST if losers else _ANYONE,
        "opponents": _REST if singled_out else _ANYONE,
        "dealer": _ONE if payment.stage == "opening" else _ANYONE,
        "winner": _ONE,
        "box": frozenset(payment.cards),
    }.get(party, frozenset([party]))
