"""The own payments that can never move a chip. Where it is in doubt, a payment is not idle."""

from collections.abc import Iterator, Sequence
from itertools import product

from nj_spec.cards import KING, KITTY, PACK, RANKS, SUITS, rank_of, suit_of
from nj_spec.rules.payments import OWN, Payment
from nj_spec.rules.resolved import Rules

_Face = tuple[int, str]
"""The rank that a card takes in a run, and the run's suit if suits are followed."""
_POTS = (KITTY, "box", *PACK)
_SEATS_ENOUGH = 4
"""For the dealer, the winner, the player and one more."""


def idle_payments(rules: Rules) -> dict[str, str]:
    """By title, each with its reason, which names its words under `words.moot`."""
    own = [each for each in rules.all_payments if each.rule == OWN]
    reasons = {each: _never_due(rules, each) or _nobody_pays(rules, each) for each in own}
    live = [each for each in own if not reasons[each]]
    while dry := {each: why for each in live if (why := _pot_is_empty(rules, each, live))}:
        reasons |= dry
        live = [each for each in live if each not in dry]
    return {each.note: reason for each, reason in reasons.items() if reason}


def _longest_hand(rules: Rules) -> int:
    return max(max(rules.hands(size)) for size in rules.round_sizes)


def _never_due(rules: Rules, payment: Payment) -> str:
    when, hand = payment.when, _longest_hand(rules)
    if any(cards and set(cards).isdisjoint(rules.pack) for cards in (payment.cards, payment.after)):
        return "no-joker"
    if when == "grand-opera" and not rules.has_opera:
        return "no-opera"
    if hand == 1 and (payment.after or when in ("passes", "says-sans", "ends-run")):
        return "one-card-each"
    if when == "ends-run" and not rules.runs_get_blocked:
        if not rules.run_enders:
            return "runs-never-end"
        return "ends-no-run" * bool(payment.cards and rules.run_enders.isdisjoint(payment.cards))
    if payment.in_a_row > hand:
        return "longer-than-hand"
    return _never_in_run(rules, payment) if payment.after or payment.in_a_row else ""


def _never_in_run(rules: Rules, payment: Payment) -> str:
    """Follows every run, as if a card could be laid again later in it."""
    wild, stops, wraps = set(rules.wild_cards), set(rules.play_stops), rules.play_king == "wrap"
    followed = rules.play_suits == "followed"
    if followed and not wild and payment.in_a_row > len(RANKS):
        return "longer-than-run"
    fitting: dict[_Face, set[str]] = {
        face: set(wild) for face in product(range(len(RANKS)), SUITS if followed else [""])
    }
    for card in PACK:
        fitting[rank_of(card), suit_of(card) * followed].add(card)

    def following(laid: dict[_Face, set[str]]) -> dict[_Face, set[str]]:
        found: dict[_Face, set[str]] = {}
        for (rank, suit), cards in laid.items():
            going_on = cards - stops
            ahead = len(RANKS) if wraps else KING - rank
            steps = ahead if rules.play_blocked == "skip-rank" else min(ahead, 1)
            for step in range(1, steps + 1) if going_on else ():
                face = (rank + step) % len(RANKS), suit
                others = fitting[face] - going_on if len(going_on) == 1 else fitting[face]
                found.setdefault(face, set()).update(others)
        return found

    before = fitting
    for _ in range(payment.in_a_row - 2):
        before = following(before)
    if payment.in_a_row and not following(before):
        return "longer-than-run"
    after = set(payment.after or rules.pack)
    last = following({face: cards & after for face, cards in before.items()})
    if any(not cards.isdisjoint(payment.cards or rules.pack) for cards in last.values()):
        return ""
    return "never-follows" if payment.after else "never-so-far"


def _nobody_pays(rules: Rules, payment: Payment) -> str:
    if payment.payer in _POTS:
        return ""
    pairs = [each for each in _parties(rules, payment) if each[0] != each[1]]
    if not pairs:
        return "same-person"
    if payment.chips != "hand":
        return ""
    if all(payer == winner for payer, _, winner in pairs):
        return "winner-has-no-hand"
    flat_opera = rules.has_opera and rules.grand_opera_scale == "per-card"
    return "" if flat_opera or any(map(rules.price, rules.pack)) else "hands-are-free"


def _parties(rules: Rules, payment: Payment) -> Iterator[tuple[int, int, int]]:
    """Each payer, payee and winner that there can be. The dealer is seat 0, and a pot is -1."""
    when, opener = payment.when, int(rules.play_opener != "dealer")
    one_card = _longest_hand(rules) == 1
    opener_wins = one_card or (when == "grand-opera" and rules.grand_opera_condition == "alone")
    for size in {min(size, _SEATS_ENOUGH) for size in rules.round_sizes}:
        for winner, player in product([opener] if opener_wins else range(size), range(size)):
            possible = {
                "deals": player == 0,
                "lays": player == opener or not one_card,
                "goes-out": player == winner,
                "grand-opera": player == winner,
                "left-with": player != winner,
                "laid-nothing": player not in (winner, opener),
            }
            opponents = [seat for seat in range(size) if seat != player]
            seats = {"player": [player], "opponents": opponents, "dealer": [0], "winner": [winner]}
            if possible.get(when, True):
                yield from product(seats[payment.payer], seats.get(payment.payee, [-1]), [winner])


def _pot_is_empty(rules: Rules, payment: Payment, live: Sequence[Payment]) -> str:
    """Goes back in time, to whatever last filled its pot or emptied it."""
    pot = payment.payer
    if pot not in (KITTY, *PACK):
        return ""

    def fills(other: Payment) -> bool:
        return other.payee == pot or (other.payee == "box" and pot in other.cards)

    def empties(other: Payment, same_moment: bool) -> bool:
        always = other.when in ("round-starts", "deals", "goes-out") and not other.cards
        falls = always or (same_moment and other.trigger == payment.trigger)
        return falls and (other.payer, other.chips) == (pot, "all")

    if pot == KITTY and not any(map(fills, live)):
        return "kitty-unfed"
    for other in reversed(live[: live.index(payment)]):
        if other.stage == payment.stage and (fills(other) or empties(other, True)):
            return "" if fills(other) else "pot-emptied"
    if pot != KITTY:
        return "pot-emptied" * _box_just_taken(rules, payment)
    stages = {"opening": [], "play": ["play", "opening"], "closing": ["play", "opening"]}
    last_round = ["closing", "play", "opening"] * (rules.game_rounds != 1)
    for stage in stages[payment.stage] + last_round:
        for other in (each for each in reversed(live) if each.stage == stage):
            if fills(other) or empties(other, False):
                return "" if fills(other) else "pot-emptied"
    return "kitty-unfed-yet"


def _box_just_taken(rules: Rules, payment: Payment) -> bool:
    if payment.when == "grand-opera":
        fined = rules.fines_held_cards and rules.scoring_held_paid_to == "box"
        return rules.grand_opera_sweep and not (fined and rules.opera_penalties == "left")
    always_claims = rules.claim_when != "unless-led" and rules.claim_forgotten == "no-effect"
    return always_claims and (payment.when, payment.cards) == ("goes-out", (payment.payer,))
