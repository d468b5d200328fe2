"""What may come of a move, or of a game, found by playing it out on the engine."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from math import sqrt
from typing import NamedTuple, TypeVar

from nj_spec.bots.guesses import Guess
from nj_spec.bots.simple import play_lowest
from nj_spec.engine.chance import Stream
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.events import Laid, PublicEvent, Sans, Took, Won
from nj_spec.engine.faults import AmountError
from nj_spec.engine.round import NO_CARD
from nj_spec.files.records.record import Record
from nj_spec.game.moves import engine_move
from nj_spec.game.opponents import view_of
from nj_spec.game.replay import Item, takings
from nj_spec.game.table import Table
from nj_spec.game.turn import Turn

Playout = Sequence[PublicEvent]
_GUESSES = 100
_SURE = 3
"""How many standard errors a difference must reach to be given as a reason."""
_LONG_RUN = 3
SOON = 2
_MOST_GAMES = 61
_T = TypeVar("_T")


class Motive(NamedTuple):
    """Why one move is better than another."""

    kind: str
    """Of what is certain, "pot" or "run". Of what is likelier, "lead", "win" or "payment"."""
    amount: int = 0
    """The pot's chips, or the run's cards. For a payment, 1 to get more and -1 to pay less."""
    item: Item = ("", "")


def playouts(
    turn: Turn, moves: Sequence[str], seed: int, guesses: int = _GUESSES
) -> list[list[Playout]]:
    """For each move, the rest of the round on the same guesses at the hidden cards."""
    chance = Stream(seed)
    guess, found = Guess(view_of(turn), chance), [list[Playout]() for _ in moves]
    round_ = guess.round.copy()
    for _ in range(guesses):
        guess.again()
        for move, played in zip(moves, found, strict=True):
            chronicle = Chronicle()
            round_.take_over(guess.round)
            round_.ledger.tell(chronicle)
            round_.play(engine_move(round_, move), True)
            play_lowest(round_, NO_CARD)
            played.append(chronicle.history)
    return found


def motive(turn: Turn, move: str, rival: str, seed: int) -> Motive | None:
    """None if no one thing stands out."""
    ours, theirs = playouts(turn, (move, rival), seed)
    seat = turn.seat
    if pot := min(_pot_at_once(each, move) for each in ours):
        return Motive("pot", pot)
    gains = [[takings(each, seat) for each in side] for side in (ours, theirs)]
    edges = {
        item: _edge(*([each[item] for each in side] for side in gains))
        for item in dict.fromkeys(item for side in gains for each in side for item in each)
    }
    item = max(edges, key=edges.__getitem__, default=("", ""))
    got = [sum(max(0, each[item]) for each in side) for side in gains]
    spared = [sum(min(0, each[item]) for each in side) for side in gains]
    paying = Motive("payment", 1 if got[0] - got[1] > spared[0] - spared[1] else -1, item)
    # What the hands pay comes of how the cards go, which is the plainer reason.
    if edges.get(item) and item[0] != "hand":
        return paying
    run = min(_in_a_row(each, seat) for each in ours)
    if run >= _LONG_RUN and run > max(_in_a_row(each, seat) for each in theirs):
        return Motive("run", run)
    for kind, happens in (("lead", leads_next), ("win", wins)):
        if _edge(*([int(happens(each, seat)) for each in side] for side in (ours, theirs))):
            return Motive(kind)
    return paying if edges.get(item) else None


def _edge(ours: Sequence[int], theirs: Sequence[int]) -> float:
    """By how much ours is higher on average; 0 unless that is beyond doubt."""
    gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
    mean = sum(gaps) / len(gaps)
    error = sqrt(sum((gap - mean) ** 2 for gap in gaps)) / len(gaps)
    return mean if mean > _SURE * error else 0


def _unasked(playout: Playout) -> Iterator[PublicEvent]:
    """What happens before anyone lacks a card, and so whatever the other hands hold."""
    return takewhile(lambda event: not isinstance(event, Sans), playout)


def _pot_at_once(playout: Playout, card: str) -> int:
    taken = (each for each in _unasked(playout) if isinstance(each, Took) and not each.swept)
    return next((each.amount for each in taken if each.box == card), 0)


def _in_a_row(playout: Playout, seat: int) -> int:
    laid = (event.seat for event in _unasked(playout) if isinstance(event, Laid))
    return len(list(takewhile(seat.__eq__, laid)))


def leads_next(playout: Playout, seat: int) -> bool:
    leads = (event for event in playout[1:] if isinstance(event, Laid) and event.leads)
    return next((event.seat == seat for event in leads), False)


def wins(playout: Playout, seat: int) -> bool:
    return any(isinstance(event, Won) and event.seat == seat for event in playout)


def ends_soon(start: Record) -> bool:
    """Whether most games from this start end in ruin within two rounds, and before any limit."""
    return not finished(lasts(start, SOON + 1))


def lasts(start: Record, rounds: int) -> Generator[None, None, bool]:
    """Whether ruin lets most games reach that round. It stops once the lead is beyond chance.

    It pauses between games, so that a page can go on answering meanwhile.
    """
    lead = 0
    for game in range(1, _MOST_GAMES + 1):
        table = Table(start, game)
        with suppress(AmountError):
            while not table.over and table.ledger.rounds + 1 < rounds:
                table.deal()
                table.ledger.tell(None)
                play_lowest(table.round, NO_CARD)
        lead += -1 if table.ledger.ending() in ("ruin", "too-few") else 1
        if lead * lead > _SURE**2 * game:
            break
        yield
    return lead > 0


def finished(steps: Generator[None, None, _T]) -> _T:
    try:
        while True:
            next(steps)
    except StopIteration as done:
        result: _T = done.value
        return result
