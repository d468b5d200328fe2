"""Counts what happens, game by game, in exact integers that can be added up in any order."""

from typing import Final

from nj_spec.engine.game import Game
from nj_spec.engine.masks import count
from nj_spec.engine.native import i64
from nj_spec.engine.table import (
    SAW_BLOCK,
    SAW_BONUS,
    SAW_FORGOTTEN,
    SAW_HELD,
    SAW_KING,
    SAW_OVERRIDE,
    SAW_PASS,
    SAW_SHORT,
    SAW_STOP,
)
from nj_spec.simulation.autoplay import Autoplay

Sums = dict[str, list[int]]

EARLY: Final = 2
"""A ruin in this round or sooner is early."""
WHOLE_WIN: Final[i64] = 27720
"""A win is counted in parts, which any number of tied players can share exactly."""


class Ratio:
    """A total over a count, such as wins over rounds. Its sums give the variance between games."""

    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.total = 0
        self.count = 0
        self._totals = 0
        self._counts = 0
        self._total_squares = 0
        self._products = 0
        self._count_squares = 0

    def add(self, total: int, count: int) -> None:
        self.total += total
        self.count += count

    def close_game(self) -> None:
        total, count = self.total, self.count
        self._totals += total
        self._counts += count
        self._total_squares += total * total
        self._products += total * count
        self._count_squares += count * count
        self.total = 0
        self.count = 0

    def sums(self) -> list[int]:
        return [
            self._totals,
            self._counts,
            self._total_squares,
            self._products,
            self._count_squares,
        ]


class Sighting:
    """The share of rounds in which something is seen."""

    def __init__(self, ratio: Ratio, flag: i64) -> None:
        self.ratio: Final = ratio
        self.flag: Final = flag


class Tally:
    def __init__(self, autoplay: Autoplay, teams: list[int]) -> None:
        """`teams` numbers the autoplay's bots, alike ones alike."""
        size = len(teams)
        self.autoplay: Final = autoplay
        self.ratios: Final[list[Ratio]] = []
        self._teams: Final = teams
        self._lengths: Final[dict[int, int]] = {}
        self._games: i64 = 0
        self._cards_laid: i64 = 0
        self._leaders: i64 = 0
        self._first_ruin: i64 = 0
        self._in_debt = False
        self._first_opener: i64 = 0

        self._rounds: Final = new_ratio(self.ratios, "rounds_per_game")
        self._unfinished: Final = new_ratio(self.ratios, "unfinished_rate")
        self._early_ruin: Final = new_ratio(self.ratios, "early_ruin_rate")
        self._ruin: Final = new_ratio(self.ratios, "ruin_rate")
        self._limit: Final = new_ratio(self.ratios, "round_limit_rate")
        self._time_limit: Final = new_ratio(self.ratios, "time_limit_rate")
        self._lead_changes: Final = new_ratio(self.ratios, "lead_changes")
        self._opener: Final = new_ratio(self.ratios, "opener_win_rate")
        self._opera: Final = new_ratio(self.ratios, "grand_opera_rate")
        self._opera_held: Final = new_ratio(self.ratios, "grand_opera_held_rate")
        self._pot: Final = new_ratio(self.ratios, "pot_size")
        self._carried: Final = new_ratio(self.ratios, "carry_over")
        self._carries: Final = new_ratio(self.ratios, "carry_over_rate")
        self._sightings: Final = [
            Sighting(new_ratio(self.ratios, "held_card_rate"), SAW_HELD),
            Sighting(new_ratio(self.ratios, "forgotten_call_rate"), SAW_FORGOTTEN),
            Sighting(new_ratio(self.ratios, "short_payment_rate"), SAW_SHORT),
            Sighting(new_ratio(self.ratios, "blocked_rate"), SAW_BLOCK),
            Sighting(new_ratio(self.ratios, "king_rate"), SAW_KING),
            Sighting(new_ratio(self.ratios, "stop_rate"), SAW_STOP),
            Sighting(new_ratio(self.ratios, "pass_rate"), SAW_PASS),
            Sighting(new_ratio(self.ratios, "run_bonus_rate"), SAW_BONUS),
            Sighting(new_ratio(self.ratios, "override_rate"), SAW_OVERRIDE),
        ]
        self._round_wins: Final = new_ratios(self.ratios, "seat_{}_round_win_rate", size)
        self._game_wins: Final = new_ratios(self.ratios, "seat_{}_game_win_rate", size)
        self._team_wins: Final = new_ratios(self.ratios, "bot_{}_game_win_rate", max(teams) + 1)

    def play(self, first: i64, last: i64) -> None:
        for number in range(first, last):
            self.play_game(number)
            self.close_game()

    def play_game(self, number: i64) -> None:
        autoplay = self.autoplay
        game = autoplay.game
        autoplay.start(number)
        self._leaders = 0
        self._first_ruin = 0
        self._in_debt = False
        self._first_opener = game.opener()
        full_rounds: i64 = 0
        while autoplay.running():
            opener = game.table.players[game.opener()].seat
            autoplay.play_round()
            self._count_round(game, opener)
            if game.last_players is game.table.seats:
                full_rounds += 1
        self._count_game(game, full_rounds)

    def close_game(self) -> None:
        for ratio in self.ratios:
            ratio.close_game()

    def _count_round(self, game: Game, opener: i64) -> None:
        table = game.table
        winner = game.round.player.seat
        carried = table.on_board()
        self._cards_laid += game.round.cards_laid
        self._opener.add(1 if winner == opener else 0, 1)
        self._opera.add(1 if game.round.grand_opera else 0, 1)
        self._opera_held.add(1 if game.round.grand_opera and table.seen & SAW_HELD else 0, 1)
        self._pot.add(table.chips_taken, table.pots_taken)
        self._carried.add(carried, 1)
        self._carries.add(1 if carried else 0, 1)
        for sighting in self._sightings:
            sighting.ratio.add(1 if table.seen & sighting.flag else 0, 1)
        if game.last_players is table.seats:
            self._round_wins[winner - opener].total += 1
        leaders = game.leaders()
        if self._leaders and not leaders & self._leaders:
            self._lead_changes.total += 1
        self._leaders = leaders
        if game.ruined and not self._first_ruin:
            self._first_ruin = game.rounds
        if game.ruleset.on_credit:
            for player in table.players:
                self._in_debt = self._in_debt or player.chips < game.ruleset.stake_total

    def _count_game(self, game: Game, full_rounds: i64) -> None:
        rounds = game.rounds
        self._games += 1
        self._lengths[rounds] = self._lengths.get(rounds, 0) + 1
        self._rounds.add(rounds, 1)
        self._unfinished.add(0 if self.autoplay.finished() else 1, 1)
        self._early_ruin.add(1 if 0 < self._first_ruin <= EARLY else 0, 1)
        self._ruin.add(1 if self._first_ruin or self._in_debt else 0, 1)
        self._limit.add(1 if rounds == game.ruleset.round_limit else 0, 1)
        self._time_limit.add(1 if rounds == self.autoplay.clock else 0, 1)
        self._lead_changes.count = 1
        share = WHOLE_WIN // count(self._leaders)
        for player in game.table.seats:
            seat = player.seat
            won = share if (self._leaders >> seat) & 1 else 0
            self._round_wins[seat].count = full_rounds
            self._game_wins[seat - self._first_opener].add(won, WHOLE_WIN)
            self._team_wins[self._teams[self.autoplay.bot_at(seat)]].add(won, WHOLE_WIN)

    def sums(self) -> Sums:
        sums = {ratio.name: ratio.sums() for ratio in self.ratios}
        sums["games"] = [self._games]
        sums["cards_laid"] = [self._cards_laid]
        for length, games in self._lengths.items():
            sums[f"length:{length}"] = [games]
        return sums


def new_ratio(ratios: list[Ratio], name: str) -> Ratio:
    ratios.append(Ratio(name))
    return ratios[-1]


def new_ratios(ratios: list[Ratio], pattern: str, number: int) -> list[Ratio]:
    return [new_ratio(ratios, pattern.format(index + 1)) for index in range(number)]
