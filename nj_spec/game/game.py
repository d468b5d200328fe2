"""A game to step through, one move at a time."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

from nj_spec.engine.chance import Stream
from nj_spec.engine.dealing import seed_key
from nj_spec.engine.events import Event, PublicEvent
from nj_spec.engine.seats import NO_CLOCK, Clock
from nj_spec.files.records.record import PASS
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.variants.loader import VariantSource, load
from nj_spec.files.yaml.paths import typed_path
from nj_spec.game.position import Chips, Hands, check_seat, position
from nj_spec.game.referee import Referee
from nj_spec.game.table import Steps, Table
from nj_spec.game.turn import Turn
from nj_spec.language import example_names
from nj_spec.rules.plain_numbers import plain_numbers
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size


class Game(Steps):
    """Deals by itself, round after round, until it is `over`. It keeps no clock."""

    def __init__(
        self,
        variant: VariantSource,
        *,
        players: int,
        seed: int = 1,
        hands: Hands | None = None,
        dealer: int | None = None,
        chips: Chips | None = None,
        pots: Mapping[str, int] | None = None,
    ) -> None:
        """`hands` and `dealer` are the first round's; `chips` and `pots` come before its stakes."""
        # Not `takes_numpy`, which would add a quarter to the cost of starting a game.
        loaded, seed = load(plain_numbers(variant)), plain_numbers(seed)
        size = check_size(loaded.rules, plain_numbers(players))
        self._seed, key = seed, seed_key(seed, size)
        start = position(loaded, size, Stream(key), hands, dealer, chips, pots)
        self._table = Table(start, key, self._clock(loaded.rules))
        if start.rounds:
            Referee(self._table, start.rounds[0]).follow(whole=False)
        else:
            self._table.deal()

    def _clock(self, rules: Rules) -> Clock:
        return NO_CLOCK

    @property
    def rounds(self) -> int:
        """How many have been played to their end."""
        return self._table.ledger.rounds

    def play(self, move: str, *, announced: bool = True) -> tuple[Event, ...]:
        """Make one of `turn.moves`. Returns all that follows, up to the next decision."""
        return self._table.play_on(move, announced)

    def view(self, seat: int) -> Turn:
        """What any seat can see. Once the game is over, that is the end of its last round."""
        return self._table.view(check_seat("seat", seat, len(self.chips)))

    @property
    def histories(self) -> tuple[tuple[PublicEvent, ...], ...]:
        """The public events of each finished round."""
        return tuple(tuple(entry.history) for entry in self._table.log[: self.rounds])

    @property
    def chips(self) -> tuple[int, ...]:
        return self._table.ledger.chips()

    @property
    def pots(self) -> dict[str, int]:
        return self._table.ledger.pots()

    @property
    def winners(self) -> tuple[int, ...]:
        """Their seats; empty until the game is over."""
        return self._table.winners

    @property
    def leftover(self) -> dict[int, int]:
        """Once the game is over, each seat's share under `game.leftover`. `chips` omits it."""
        return self._table.leftover()

    def copy(self) -> "Game":
        """A game that goes on by itself from this position, with the same deals to come."""
        copy = _blank(type(self))
        vars(copy).update(vars(self))
        copy._table = self._table.copy()
        return copy

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self),), self.__getstate__()

    def __getstate__(self) -> tuple[Any, ...]:
        # Moves rather than the engine's state, which differs once compiled.
        start, made = self._table.start, (move for entry in self._table.log for move in entry.moves)
        moves = [(move.card or PASS, move.announced) for move in made]
        chosen = {"dealer": start.dealer, "chips": start.chips, "pots": start.pots}
        hands = {"hands": start.rounds[0].hands if start.rounds else None}
        return start.variant, len(start.players), self._seed, moves, chosen | hands

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The chosen position is absent from the first release's pickles.
        variant, players, seed, moves, *chosen = state
        Game.__init__(self, variant, players=players, seed=seed, **dict(*chosen))
        for move, announced in moves:
            Game.play(self, move, announced=announced)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the finished rounds as a game record. Warns if that leaves moves out."""
        record = self._table.record(example_names(len(self.chips)))
        save_record(typed_path(path), record_yaml(record))
        if not self.over and self._table.log[-1].moves:
            warnings.warn(
                f"round {self.rounds + 1} is not saved, because a record holds whole rounds: "
                "finish it first, or pickle the game",
                stacklevel=2,
            )


def _blank(kind: type[Game]) -> Game:
    return kind.__new__(kind)
