"""A `Turn` as a vector for learning programs, with the seats counted from its own."""

import numpy as np
from numpy.typing import NDArray

from nj_spec.cards import INDEX, PACK, RANKS, SUITS
from nj_spec.engine.events import Laid, Sans
from nj_spec.files.records.record import PASS
from nj_spec.game.turn import Turn
from nj_spec.rules.resolved import Rules

_OWN_ROWS = 3
_FIGURES_A_SEAT = 4


def actions(rules: Rules) -> tuple[str, ...]:
    """Jokers come last, so that an action means the same in every variant."""
    return (*PACK, PASS, *rules.pack[len(PACK) :])


def length(rules: Rules, players: int) -> int:
    cards = len(rules.pack) * (_OWN_ROWS + 2 * players)
    return cards + _FIGURES_A_SEAT * players + len(rules.pot_names) + 1


def observation(turn: Turn) -> NDArray[np.float32]:
    """docs/bots.md gives the layout."""
    players, unit = len(turn.chips), turn.rules.stake_total
    rows = np.zeros((_OWN_ROWS + 2 * players, len(turn.rules.pack)), np.float32)
    last = (turn.last_card,) if turn.last_card else ()
    for row, cards in enumerate((turn.hand, turn.wanted, last)):
        rows[row, [INDEX[card] for card in cards]] = 1
    for event in turn.history:
        if isinstance(event, Laid | Sans):
            row = _OWN_ROWS + 2 * ((event.seat - turn.seat) % players)
            if isinstance(event, Laid):
                rows[row, INDEX[event.card]] = 1
            else:
                suits = event.suit or SUITS
                rows[row + 1, [INDEX[RANKS[event.rank] + suit] for suit in suits]] = 1
    figures: list[float] = []
    for seat in (*range(turn.seat, players), *range(turn.seat)):
        held, chips = turn.hand_sizes.get(seat, 0), turn.chips[seat] / unit
        figures += (held, chips, seat == turn.dealer, seat == turn.last_seat)
    figures += (*(pot / unit for pot in turn.pots.values()), turn.round)
    return np.concatenate([rows.ravel(), np.array(figures, np.float32)])


def action_mask(turn: Turn) -> NDArray[np.int8]:
    return np.array([action in turn.moves for action in actions(turn.rules)], np.int8)
