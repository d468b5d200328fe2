"""The metrics of what only some variants have: wild cards, a kitty, a leftover, their own payments.

A variant without them is neither slowed by these nor told of them. `base.py` explains the fields.
"""

from typing import Final

from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.game.pace import Pace
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion
from nj_spec.simulation.autoplay import Autoplay
from nj_spec.simulation.metrics.base import Metric, OnlyByRule


class WildCards(OnlyByRule):
    key = "wild_card_rate"
    occasion = Occasion.WILD_CARD
    compared = "shown"

    def happened(self, round_: Round) -> bool:
        return round_.laid & round_.ruleset.wild != 0


class Kitty(Metric):
    key = "kitty_carry_over"
    watched = True
    unit = "chips"
    reported = "if-awaited"
    compared = "shown"

    def is_awaited(self, rules: Rules) -> bool:
        return rules.has_kitty

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return not rules.has_kitty

    def after_round(self, round_: Round) -> None:
        self.add_chips(round_.ledger.kitty.chips)
        self.count += 1


class Leftover(Metric):
    key = "leftover_chips"
    unit = "chips"
    grows = True
    occasion = Occasion.LEFTOVER
    reported = "if-awaited"
    compared = "shown"

    def is_awaited(self, rules: Rules) -> bool:
        return rules.game_leftover != "nobody"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return not self.is_awaited(rules)

    def after_game(self, games: Autoplay) -> None:
        for account in games.ledger.accounts:
            self.add_chips(games.ledger.leftover(account.seat))
        self.count = 1


class OfPayment(Metric):
    unit = "flow"
    compared = "shown"

    def __init__(self, index: i64, tab: i64) -> None:
        """`tab` is the payment's place among the ledger's, or -1 where the rules lack it."""
        super().__init__(index)
        self.tab: Final = tab

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.index, self.tab)

    @property
    def topic(self) -> str:
        return f"payment {self.index}"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return self.tab < 0


class PaymentTimes(OfPayment):
    key = "payment_{}_per_round"

    def after_round(self, round_: Round) -> None:
        self.total += round_.ledger.tabs[self.tab].times if self.tab >= 0 else i64(0)
        self.count += 1


class PaymentChips(OfPayment):
    key = "payment_{}_chips_per_round"
    watched = True

    def follows_pots(self, rules: Rules) -> bool:
        return self.tab >= 0 and counted_payments(rules)[self.tab].chips == "all"

    def after_round(self, round_: Round) -> None:
        self.add_chips(round_.ledger.tabs[self.tab].chips if self.tab >= 0 else i64(0))
        self.count += 1


def counted_payments(rules: Rules) -> list[Payment]:
    """In the order of the ledger's tabs."""
    return [payment for payment in rules.all_payments if payment.rule]


def awaited_metrics(*sides: Rules) -> list[Metric]:
    metrics: list[Metric] = [WildCards(), Kitty(), Leftover()]
    return [each for each in metrics if any(each.is_awaited(rules) for rules in sides)]


def payment_metrics(tabs: list[int]) -> list[Metric]:
    metrics: list[Metric] = []
    for index, tab in enumerate(tabs):
        metrics += [PaymentTimes(index, tab), PaymentChips(index, tab)]
    return metrics


def house_metrics(rules: Rules) -> list[Metric]:
    return awaited_metrics(rules) + payment_metrics(list(range(len(counted_payments(rules)))))
