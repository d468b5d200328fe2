"""An evening's tally, over a game and its rematches. People are known by their names."""

from collections import Counter
from typing import NamedTuple

from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import PastGame, StoredGame


class Tally(NamedTuple):
    name: str
    wins: int
    chips: int


def evening(game: StoredGame, state: State) -> list[PastGame]:
    """Its finished games, this one included. Chips taken in mid-game are deducted."""
    names, past = state.names, game.get("evening", [])
    if not state.table.winners:
        return past
    chips = {names[seat]: state.ledger.standing(seat) for seat in state.table.ranking()}
    return [*past, {"chips": chips, "winners": [names[seat] for seat in state.table.winners]}]


def tally(games: list[PastGame]) -> list[Tally]:
    """By wins, then by chips."""
    wins, chips = Counter[str](), Counter[str]()
    for game in games:
        wins.update(game["winners"])
        chips.update(game["chips"])
    rows = (Tally(name, wins[name], total) for name, total in chips.items())
    return sorted(rows, key=lambda row: (-row.wins, -row.chips))
