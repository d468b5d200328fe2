"""A game to step through, one move at a time."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nj_spec.cards import cards_in, mask_of
from nj_spec.engine.chance import Stream
from nj_spec.engine.dealing import seed_key
from nj_spec.engine.events import Event, PublicEvent
from nj_spec.engine.logs import Chronicle
from nj_spec.files.records.record import PASS, RecordedRound
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.variants.loader import VariantSource, load
from nj_spec.game.moves import turn_of
from nj_spec.game.position import Chips, Hands, check_seat, position
from nj_spec.game.recording import moves_in
from nj_spec.game.replay import start_of
from nj_spec.game.table import Played, Table
from nj_spec.game.turn import Turn, chips_of, pots_of, seats_in
from nj_spec.language import example_names
from nj_spec.rules.sizes import check_size


def _recorded(played: Played) -> RecordedRound:
    hands = {seat: cards_in(hand) for seat, hand in enumerate(played.hands) if hand}
    return RecordedRound(hands, moves_in(played.chronicle.events), dealer=played.dealer)


class Game:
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
        loaded = load(variant)
        size = check_size(loaded.rules, players)
        self._seed, key = seed, seed_key(seed, size)
        self._start = position(loaded, size, Stream(key), hands, dealer, chips, pots)
        self._table = Table(start_of(self._start), key, Chronicle())
        if chosen := self._chosen_hands():
            self._table.round.deal([mask_of(chosen[seat]) for seat in range(size)])
        else:
            self._table.deal()

    @property
    def over(self) -> bool:
        return self._table.over

    @property
    def rounds(self) -> int:
        """How many have been played to their end."""
        return len(self._table.played)

    @property
    def turn(self) -> Turn:
        return self._table.turn

    def view(self, seat: int) -> Turn:
        """What any seat can see. Once the game is over, that is the end of its last round."""
        size = len(self._start.players)
        return turn_of(self._table.round, check_seat("seat", seat, size), self._table.chronicle)

    @property
    def histories(self) -> tuple[tuple[PublicEvent, ...], ...]:
        """The public events of each finished round."""
        return tuple(tuple(played.chronicle.history) for played in self._table.played)

    @property
    def chips(self) -> tuple[int, ...]:
        return chips_of(self._table.round.ledger)

    @property
    def pots(self) -> dict[str, int]:
        return pots_of(self._table.round.ledger)

    @property
    def winners(self) -> tuple[int, ...]:
        """Their seats; empty until the game is over."""
        return seats_in(self._table.round.ledger.leaders()) if self.over else ()

    def play(self, move: str, *, announced: bool = True) -> tuple[Event, ...]:
        """Make one of `turn.moves`. Returns all that follows, up to the next decision."""
        return self._table.play(move, announced)

    def copy(self) -> "Game":
        """A game that goes on by itself from this position, with the same deals to come."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        copy._table = self._table.copy()
        return copy

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        # Moves rather than the engine's state, which differs once compiled.
        chronicles = [played.chronicle for played in self._table.played]
        chronicles += [] if self.over else [self._table.chronicle]
        made = (move for chronicle in chronicles for move in moves_in(chronicle.events))
        moves, start = [(move.card or PASS, move.announced) for move in made], self._start
        chosen = {"dealer": start.dealer, "chips": start.chips, "pots": start.pots}
        hands = {"hands": self._chosen_hands()}
        return start.variant, len(start.players), self._seed, moves, chosen | hands

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # The chosen position is absent from the first release's pickles.
        variant, players, seed, moves, *chosen = state
        Game.__init__(self, variant, players=players, seed=seed, **dict(*chosen))
        for move, announced in moves:
            Game.play(self, move, announced=announced)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the finished rounds as a game record. Warns if that leaves moves out."""
        names = example_names(len(self._start.players))
        rounds = tuple(map(_recorded, self._table.played))
        save_record(Path(path), record_yaml(replace(self._start, players=names, rounds=rounds)))
        if not self.over and moves_in(self._table.chronicle.events):
            warnings.warn(
                f"round {self.rounds + 1} is not saved, because a record holds whole rounds: "
                "finish it first, or pickle the game",
                stacklevel=2,
            )

    def _chosen_hands(self) -> Mapping[int, Sequence[str]] | None:
        return self._start.rounds[0].hands if self._start.rounds else None
