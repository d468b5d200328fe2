"""A game to step through, one move at a time."""

import os
from pathlib import Path

from nj_spec.engine import game as engine
from nj_spec.engine.chance import DEALS, Pack, derive, round_key, seed_key
from nj_spec.engine.compiling import compiled_rules
from nj_spec.engine.events import Event
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.round import PASS
from nj_spec.files.records.record import Record, RecordedRound
from nj_spec.files.records.writing import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.variants.resolving import VariantSource, load
from nj_spec.language import example_names
from nj_spec.play.recording import recorded_round
from nj_spec.play.turn import Turn, chips_of, engine_move, pots_of, seats_in, turn_of
from nj_spec.rules.sizes import check_size


class Game:
    """Deals by itself, round after round, until it is `over`. It keeps no clock."""

    def __init__(self, variant: VariantSource, *, players: int, seed: int = 1) -> None:
        variant = load(variant)
        check_size(variant.rules, players)
        self._variant = variant
        self._game = engine.Game(compiled_rules(variant.rules), players)
        self._key = seed_key(seed, players)
        self._rounds: list[RecordedRound] = []
        self._events: list[Event] = []
        self._deal()

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def rounds(self) -> int:
        """How many have been played to their end."""
        return self._game.rounds

    @property
    def turn(self) -> Turn:
        self._check_running()
        return turn_of(self._game)

    @property
    def chips(self) -> tuple[int, ...]:
        return chips_of(self._game)

    @property
    def pots(self) -> dict[str, int]:
        return pots_of(self._game)

    @property
    def winners(self) -> tuple[int, ...]:
        """Their seats; empty until the game is over."""
        return seats_in(self._game.leaders()) if self.over else ()

    def play(self, move: str, *, announced: bool = True) -> tuple[Event, ...]:
        """Make one of `turn.moves`. Returns all that follows, up to the next decision."""
        self._check_running()
        game, events, start = self._game, self._events, len(self._events)
        card = engine_move(game, move)
        if card == PASS:
            game.round.hold_back()
        else:
            game.round.lay(card, announced)
        if not game.round.over:
            return tuple(events[start:])
        game.close_round()
        self._rounds.append(recorded_round(game, events))
        return (*events[start:], *([] if game.over else self._deal()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the finished rounds as a game record."""
        size = len(self.chips)
        record = Record(self._variant, example_names(size), size - 1, tuple(self._rounds))
        save_record(Path(path), record_yaml(record))

    def _check_running(self) -> None:
        if self.over:
            raise IllegalMoveError("the game is over")

    def _deal(self) -> list[Event]:
        self._events = self._game.table.events = []
        pack = Pack()
        pack.shuffle(derive(round_key(self._key, 0, self._game.rounds), DEALS))
        self._game.deal_from(pack)
        return self._events
