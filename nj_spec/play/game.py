"""A game to step through, one move at a time."""

import os
import warnings
from pathlib import Path
from typing import Any

from nj_spec.engine.chance import Pack
from nj_spec.engine.dealing import deal_at_random, round_key, seed_key
from nj_spec.engine.events import Event
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import PASS, Record, RecordedRound
from nj_spec.files.records.writing import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.variants.resolving import VariantSource, load
from nj_spec.language import example_names
from nj_spec.play.recording import moves_in, recorded_round
from nj_spec.play.turn import Turn, chips_of, engine_move, pots_of, seats_in, turn_of
from nj_spec.rules.sizes import check_size


class Game:
    """Deals by itself, round after round, until it is `over`. It keeps no clock."""

    def __init__(self, variant: VariantSource, *, players: int, seed: int = 1) -> None:
        self._variant, self._seed = load(variant), seed
        size = check_size(self._variant.rules, players)
        self._round = Round(Ledger(ruleset_of(self._variant.rules), size))
        self._key = seed_key(seed, size)
        self._rounds: tuple[RecordedRound, ...] = ()
        self._events: list[Event] = []
        self._deal()

    @property
    def over(self) -> bool:
        return self._round.ledger.over

    @property
    def rounds(self) -> int:
        """How many have been played to their end."""
        return self._round.ledger.rounds

    @property
    def turn(self) -> Turn:
        self._check_running()
        return turn_of(self._round)

    @property
    def chips(self) -> tuple[int, ...]:
        return chips_of(self._round.ledger)

    @property
    def pots(self) -> dict[str, int]:
        return pots_of(self._round.ledger)

    @property
    def winners(self) -> tuple[int, ...]:
        """Their seats; empty until the game is over."""
        return seats_in(self._round.ledger.leaders()) if self.over else ()

    def play(self, move: str, *, announced: bool = True) -> tuple[Event, ...]:
        """Make one of `turn.moves`. Returns all that follows, up to the next decision."""
        self._check_running()
        round_, events, start = self._round, self._events, len(self._events)
        round_.apply(engine_move(round_, move), bool(announced))
        if not round_.over:
            return tuple(events[start:])
        self._rounds += (recorded_round(round_, events),)
        self._events = []
        if not self.over:
            self._deal()
        return (*events[start:], *self._events)

    def copy(self) -> "Game":
        """A game that goes on by itself from this position, with the same deals to come."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        copy._round = self._round.copy()
        copy._events = copy._round.ledger.listen()
        copy._events += self._events
        return copy

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        # Moves rather than the engine's state, which differs once compiled.
        played = (*(round_.moves for round_ in self._rounds), moves_in(self._events))
        moves = [(move.card or PASS, move.announced) for each in played for move in each]
        return self._variant, len(self.chips), self._seed, moves

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        variant, players, seed, moves = state
        Game.__init__(self, variant, players=players, seed=seed)
        for move, announced in moves:
            Game.play(self, move, announced=announced)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the finished rounds as a game record. Warns if that leaves moves out."""
        size = len(self.chips)
        record = Record(self._variant, example_names(size), size - 1, self._rounds)
        save_record(Path(path), record_yaml(record))
        if moves_in(self._events):
            warnings.warn(
                f"round {self.rounds + 1} is not saved, because a record holds whole rounds: "
                "finish it first, or pickle the game",
                stacklevel=2,
            )

    def _check_running(self) -> None:
        if self.over:
            raise IllegalMoveError("the game is over")

    def _deal(self) -> None:
        self._events = self._round.ledger.listen()
        deal_at_random(self._round, Pack(), round_key(self._key, 0, self.rounds))
