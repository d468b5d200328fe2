"""The metrics of play, each declared once with its tally, and the list of all metrics.

`base.py` explains the fields.
"""

from typing import Final

from nj_spec.engine.masks import KINGS, bit, count
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.game.pace import Pace
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion
from nj_spec.simulation.autoplay import Autoplay
from nj_spec.simulation.metrics.base import WHOLE_WIN, Metric, OnlyByRule, ShareOfRounds
from nj_spec.simulation.metrics.length import (
    LongMinutes,
    LongRounds,
    MedianMinutes,
    MedianRounds,
    MinutesPerGame,
    MinutesPerRound,
    RoundLimit,
    RoundsPerGame,
    TimeLimit,
    Unfinished,
)

EARLY: Final = 2
"""A ruin in this round or sooner is early."""


class EarlyRuin(Metric):
    key = "early_ruin_rate"
    watched = True
    reported = "always"
    compared = "shown"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return rules.on_credit

    def after_round(self, round_: Round) -> None:
        self.count = 1
        if round_.ledger.ruined and round_.ledger.rounds <= EARLY:
            self.total = 1


class Ruin(Metric):
    """On credit, a game in which someone would have been ruined."""

    key = "ruin_rate"
    occasion = Occasion.RUIN

    def after_round(self, round_: Round) -> None:
        self.count = 1
        if round_.ledger.ruined:
            self.total = 1
        elif round_.ruleset.on_credit:
            for account in round_.ledger.accounts:
                if account.chips < round_.ruleset.stake_total:
                    self.total = 1


class LeadChanges(Metric):
    key = "lead_changes"
    watched = True
    unit = "times"
    grows = True
    reported = "always"
    compared = "shown"
    _leaders: i64 = 0

    def after_round(self, round_: Round) -> None:
        leaders = round_.ledger.leaders()
        self.total += i64(round_.ledger.rounds > 1 and not leaders & self._leaders)
        self.count = 1
        self._leaders = leaders


class OpenerWins(ShareOfRounds):
    """Eliminations raise everyone's chances, so people are shown `SeatRoundWins` instead."""

    key = "opener_win_rate"
    about = "opener"
    compared = "data-only"

    def happened(self, round_: Round) -> bool:
        return round_.turn.seat == round_.opener


class _WinsAtFullTable(Metric):
    """By place from the round's opener, while nobody has left."""

    def after_round(self, round_: Round) -> None:
        size: i64 = len(round_.hands)
        if len(round_.ledger.last_playing) == size:
            place = round_.turn.seat - round_.opener
            self.total += i64(place == self.index) + i64(place + size == self.index)
            self.count += 1


class SeatRoundWins(_WinsAtFullTable):
    key = "seat_{}_round_win_rate"
    about = "opener"
    compared = "shown"


class OpenerEdge(_WinsAtFullTable):
    """How much more than a fair share of rounds the opener wins: one scale for every table."""

    key = "opener_edge"
    about = "opener"
    watched = True
    unit = "edge"
    reported = "always"


class SeatGameWins(Metric):
    """By place from the first round's opener."""

    key = "seat_{}_game_win_rate"
    parts = WHOLE_WIN
    compared = "shown"

    def after_game(self, games: Autoplay) -> None:
        seat = (games.first_opener + self.index) % len(games.ledger.accounts)
        self.total, self.count = _share_won(games.leaders(), seat), WHOLE_WIN


class BotGameWins(Metric):
    key = "bot_{}_game_win_rate"
    parts = WHOLE_WIN

    def __init__(self, index: i64, teams: list[int]) -> None:
        super().__init__(index)
        self._teams: Final = teams

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.index, self._teams)

    def after_game(self, games: Autoplay) -> None:
        leaders = games.leaders()
        for account in games.ledger.accounts:
            if self._teams[games.bot_at(account.seat)] == self.index:
                self.total += _share_won(leaders, account.seat)
                self.count += WHOLE_WIN


class PotSize(Metric):
    key = "pot_size"
    about = "pots"
    watched = True
    unit = "chips"
    occasion = Occasion.CLAIM
    reported = "always"
    compared = "shown"

    def after_round(self, round_: Round) -> None:
        self.add_chips(round_.ledger.chips_taken)
        self.count += round_.ledger.pots_taken


class CarryOverRate(ShareOfRounds):
    key = "carry_over_rate"
    reported = "always"

    def happened(self, round_: Round) -> bool:
        return round_.ledger.carried_over > 0


class CarryOver(Metric):
    key = "carry_over"
    about = "pots"
    watched = True
    unit = "chips"
    reported = "always"
    compared = "shown"

    def after_round(self, round_: Round) -> None:
        self.add_chips(round_.ledger.carried_over)
        self.count += 1


class FinalSpread(Metric):
    """From the richest to the poorest of those who began the game, the leftover included."""

    key = "final_chip_spread"
    unit = "chips"
    grows = True
    reported = "always"
    compared = "shown"

    def after_game(self, games: Autoplay) -> None:
        least = most = games.ledger.standing(0)
        for account in games.ledger.accounts:
            chips = games.ledger.standing(account.seat)
            least, most = min(least, chips), max(most, chips)
        self.total, self.count = most - least, 1


class ShortPayments(ShareOfRounds):
    key = "short_payment_rate"
    occasion = Occasion.SHORT_PAYMENT
    reported = "always"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return rules.on_credit

    def happened(self, round_: Round) -> bool:
        return round_.ledger.someone_short


class Operas(ShareOfRounds):
    key = "grand_opera_rate"
    about = "opera"
    watched = True
    occasion = Occasion.OPERA
    reported = "if-awaited"
    compared = "shown"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return rules.grand_opera_condition == "none"

    def happened(self, round_: Round) -> bool:
        return round_.grand_opera


class _OfOperas(Metric):
    about = "opera"
    occasion = Occasion.OPERA
    reported = "if-awaited"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return Operas().is_fixed(rules, pace)


class OperasPerGame(_OfOperas):
    key = "grand_operas_per_game"
    watched = True
    unit = "events"
    grows = True
    compared = "shown"

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = games.operas, 1


class GamesWithOpera(_OfOperas):
    key = "grand_opera_game_rate"
    grows = True
    compared = "data-only"

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = i64(games.operas > 0), 1


class OperasPerHour(_OfOperas):
    """An evening may hold several games."""

    key = "grand_operas_per_hour"
    unit = "hourly"

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = games.operas, games.ledger.elapsed


class OperasWithHeldCard(ShareOfRounds):
    key = "grand_opera_held_rate"
    occasion = Occasion.OPERA_WITH_HELD_CARD

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return Operas().is_fixed(rules, pace)

    def happened(self, round_: Round) -> bool:
        return round_.grand_opera and round_.in_hands() & round_.ruleset.board_cards != 0


class HeldCards(ShareOfRounds):
    key = "held_card_rate"
    occasion = Occasion.HELD_CARD
    reported = "if-awaited"

    def happened(self, round_: Round) -> bool:
        return round_.in_hands() & round_.ruleset.board_cards != 0


class ForgottenClaims(ShareOfRounds):
    key = "forgotten_call_rate"
    occasion = Occasion.FORGOTTEN_CLAIM
    reported = "if-awaited"

    def happened(self, round_: Round) -> bool:
        return round_.ledger.a_claim_forgotten


class Blocks(ShareOfRounds):
    key = "blocked_rate"
    occasion = Occasion.BLOCK

    def happened(self, round_: Round) -> bool:
        return round_.was_blocked


class Kings(ShareOfRounds):
    key = "king_rate"
    occasion = Occasion.KING

    def happened(self, round_: Round) -> bool:
        return _laid_before_last(round_) & KINGS & ~round_.ruleset.stops != 0


class Bonuses(OnlyByRule):
    key = "run_bonus_rate"
    occasion = Occasion.BONUS

    def happened(self, round_: Round) -> bool:
        return round_.ledger.a_run_ended and len(round_.ruleset.on_bonus) > 0


class Passes(OnlyByRule):
    key = "pass_rate"
    occasion = Occasion.PASS

    def happened(self, round_: Round) -> bool:
        return round_.held_back


class Stops(OnlyByRule):
    key = "stop_rate"
    occasion = Occasion.STOP

    def happened(self, round_: Round) -> bool:
        return _laid_before_last(round_) & round_.ruleset.stops != 0


class OwnPrices(OnlyByRule):
    key = "override_rate"
    occasion = Occasion.OWN_PRICE

    def happened(self, round_: Round) -> bool:
        return round_.in_hands() & round_.ruleset.overridden != 0


def metrics_for(teams: list[int]) -> list[Metric]:
    """In the order of a report. `teams` numbers each seat's bot, alike ones alike."""
    seats = range(len(teams))
    return [
        *(RoundsPerGame(), MedianRounds(), LongRounds()),
        *(MinutesPerGame(), MedianMinutes(), LongMinutes(), MinutesPerRound()),
        *(Unfinished(), EarlyRuin(), Ruin(), RoundLimit(), TimeLimit()),
        *(LeadChanges(), FinalSpread(), OpenerWins(), OpenerEdge()),
        *[SeatRoundWins(seat) for seat in seats],
        *[SeatGameWins(seat) for seat in seats],
        *[BotGameWins(team, teams) for team in range(max(teams) + 1)],
        *(PotSize(), CarryOverRate(), CarryOver(), ShortPayments()),
        *(Operas(), OperasPerGame(), GamesWithOpera(), OperasPerHour(), OperasWithHeldCard()),
        *(HeldCards(), ForgottenClaims()),
        *(Blocks(), Kings(), Bonuses(), Passes(), Stops(), OwnPrices()),
    ]


def compared_metrics() -> list[Metric]:
    """Of those that follow a seat, only the opener's."""
    return [metric for metric in metrics_for([0]) if metric.compared != "no"]


def _laid_before_last(round_: Round) -> i64:
    return round_.laid ^ round_.top


def _share_won(leaders: i64, seat: i64) -> i64:
    return WHOLE_WIN // count(leaders) if leaders & bit(seat) else i64(0)
