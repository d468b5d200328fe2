"""Turns games that the engine played into records."""

from collections.abc import Sequence

from nj_spec.cards import cards_in, in_order
from nj_spec.engine.events import Event, Laid, Passed
from nj_spec.engine.game import Game
from nj_spec.files.records.record import Move, RecordedRound


def recorded_round(game: Game, events: Sequence[Event]) -> RecordedRound:
    """The round that has just ended: each hand is what was laid from it and what is left."""
    hands = {player.seat: list(cards_in(player.hand)) for player in game.last_players}
    moves = []
    for event in events:
        if isinstance(event, Laid):
            hands[event.seat].append(event.card)
            moves.append(Move(event.card, event.announced))
        elif isinstance(event, Passed):
            moves.append(Move(None))
    return RecordedRound({seat: in_order(hand) for seat, hand in hands.items()}, tuple(moves))
