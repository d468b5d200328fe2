"""Short games arranged so that one rule has a chance to act. Its declaration says how."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from nj_spec.cards import cards_in, mask_of
from nj_spec.comparison.differences import borrowed
from nj_spec.comparison.rigged_deals import Rigger, undecided
from nj_spec.engine.faults import AmountError
from nj_spec.files.records.record import PASS, Record
from nj_spec.game.table import Table
from nj_spec.rules.kinds import TABLE_SIZES
from nj_spec.rules.payments import Payment
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion, Rule
from nj_spec.rules.sizes import usual_size
from nj_spec.rules.variant import Variant


class Setup(NamedTuple):
    size: int
    poor: int = 0
    """How many players start close to ruin."""
    rounds: int = 1


class TrialGames:
    """Played under `variant`, to be replayed with `rule` as it is `away`."""

    def __init__(
        self,
        rule: Rule,
        variant: Variant,
        away: Rules,
        luck: Random,
        sought: Sequence[Payment] = (),
    ) -> None:
        """`sought` are payments that should fall."""
        self._occasion, self._variant, self._away, self._luck = rule.occasion, variant, away, luck
        self._rules = variant.rules
        self._sought = sought
        self.is_about_operas = rule.phase == "grand_opera" or any(
            payment.when == "grand-opera" for payment in sought
        )
        self.changed = borrowed(variant.rules, rule.key, away.whole(rule.key), away)
        self._undecided = undecided(variant.rules)
        self._featured = mask_of(
            card
            for side in (variant.rules, away)
            for card in (*side.board_stakes, *side.play_stops, *side.scoring_overrides)
        )
        if self._occasion is Occasion.WILD_CARD:
            self._featured = mask_of(self._rules.wild_cards)
        self._featured = mask_of(c for p in sought for c in p.cards + p.after) or self._featured
        self._last = mask_of(card for p in sought if p.when == "goes-out" for card in p.cards)
        self.setups = self._choose_setups()
        """The most ordinary first."""

    def _choose_setups(self) -> list[Setup]:
        rules, changed = self._rules, self.changed
        sizes = sorted(rules.players, key=lambda size: size != usual_size(rules.players))
        if rules.players != changed.players:
            return [Setup(size) for size in sizes if size not in changed.players]
        if rows := [size for size in TABLE_SIZES if rules.hands(size) != changed.hands(size)]:
            direct = [Setup(size) for size in sizes if size in rows]
            fallen = [Setup(size, size - row, 2) for size in sizes for row in rows if row < size]
            return direct or [s for s in fallen if s.size - s.poor in rules.round_sizes]
        if other_chips := [size for size in sizes if self._chips_differ(size)]:
            return list(map(Setup, other_chips))
        # Where both sides can replay the deal, if anywhere.
        away = self._away
        sizes.sort(key=lambda n: (n not in away.players, rules.hands(n) != away.hands(n)))
        longest = max((payment.in_a_row for payment in self._sought), default=0)
        sizes = [size for size in sizes if max(rules.hands(size)) >= longest]
        poor = int(self._occasion in (Occasion.RUIN, Occasion.SHORT_PAYMENT))
        setups = [Setup(size, poor, self._rounds(size)) for size in sizes]
        if not self._sought:
            return setups
        # A pot may need an earlier round to fill it, and an order may matter only to the short.
        return [
            *setups,
            *(Setup(size, 0, 2) for size in sizes),
            *(Setup(size, size) for size in sizes if self._sought[1:]),
        ]

    def _chips_differ(self, size: int) -> bool:
        return self._rules.chips_for(size) != self.changed.chips_for(size)

    def _rounds(self, size: int) -> int:
        if self._occasion is Occasion.ROUND_LIMIT:
            limits = (side.round_limit(size) for side in (self._rules, self.changed))
            return min(filter(None, limits), default=1)
        return 2 if self._occasion is Occasion.SECOND_DEAL else 1

    def play(self) -> Record | None:
        luck = self._luck
        # Mostly the ordinary table, but the rule may act only at another.
        setup = self.setups[0] if luck.random() < 0.8 else luck.choice(self.setups)
        # The dealer is chosen so that the first player named opens.
        dealer = 0 if self._undecided.dealer_opens else setup.size - 1
        start = Record.start(self._variant, setup.size)
        table = Table(replace(start, dealer=dealer, chips=self._chips(setup), pots=self._pots()))
        try:
            while len(table.log) < setup.rounds and not table.over:
                self._play_round(table)
        except AmountError:
            return None
        # Dealers are named even where it goes without saying, for the other side may draw them.
        first, *later = table.log
        rounds = first.recorded(), *(replace(e.recorded(), dealer=e.dealer) for e in later)
        return replace(table.start, rounds=rounds, ended=self._occasion is Occasion.LEFTOVER)

    def _chips(self, setup: Setup) -> dict[int, int]:
        """The same on both sides, and the variants' own if that will do."""
        rules, away, luck, size = self._rules, self._away, self._luck, setup.size
        if self._chips_differ(size):
            return {}
        usual = {side.chips_for(size) for side in (rules, away) if size in side.players}
        total = max(rules.stake_total, away.stake_total)
        if setup.rounds > 1 or luck.random() < 0.15:
            each = 10 ** len(str(2 * total * size * setup.rounds)) * luck.choice((1, 1, 10, 10**6))
            chips = dict.fromkeys(range(size), each)
        else:
            chips = dict.fromkeys(range(size), max(usual)) if len(usual) > 1 else {}
        few = rules.stake_total + luck.choice((0, luck.randint(0, 2 * rules.stake_total)))
        return chips | dict.fromkeys(range(size - setup.poor, size), few)

    def _pots(self) -> dict[str, int]:
        if self._luck.random() < 0.8:
            return {}
        stakes = self._rules.stakes
        return {card: 2 * stakes[card] for card in stakes if card in self._away.board_stakes}

    def _play_round(self, table: Table) -> None:
        luck, ledger, round_ = self._luck, table.ledger, table.round
        if ledger.dealer_is_open and self._occasion is Occasion.SECOND_DEAL:
            ledger.name_dealer(luck.choice(ledger.playing).seat)
        rigged = Rigger(self._undecided, ledger, self._featured, luck, self._last).deal(
            unbroken=self.is_about_operas
        )
        table.deal(rigged.hands)
        forgets = self._occasion is Occasion.FORGOTTEN_CLAIM
        passes = 0.15 if self._occasion is Occasion.PASS or luck.random() < 0.1 else 0
        while not round_.over:
            legal = cards_in(round_.legal)
            card = next((card for card in rigged.story if card in legal), luck.choice(legal))
            if round_.may_pass and luck.random() < passes:
                table.play(PASS)
            else:
                forgotten = forgets and card in self._rules.board_stakes
                forgets = forgets and not forgotten
                table.play(card, not forgotten)
