"""The built-in bots as functions of a `Turn`. They rebuild the round from it, and from no more."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

from nj_spec.bots.roster import built_in
from nj_spec.bots.search import expected_chips
from nj_spec.cards import CARDS, INDEX, cards_in, mask_of
from nj_spec.engine.chance import Stream, derive
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.dealing import seed_key
from nj_spec.engine.events import Laid, Paid, PublicEvent, Sans
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import PASS, Round
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.engine.view import View
from nj_spec.files.records import record
from nj_spec.game.turn import Turn, UserBot
from nj_spec.rules.plain_numbers import takes_numpy

HINT_BUDGET = 24_000
_FACE_DOWN = 1 << len(CARDS)
"""Stands for the cards that a player has not shown. No run ever wants it."""


@dataclass(frozen=True)
class _Opponent:
    name: str
    seed: int

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, turn: Turn) -> str:
        if len(turn.moves) == 1:
            return turn.moves[0]
        return _named(built_in(self.name).choose(view_of(turn), _chance(turn, self.seed)))


@takes_numpy
def bot(name: str, seed: int = 1) -> UserBot:
    """A built-in bot. Its move depends on the seed and the turn, and on nothing else."""
    built_in(name)
    return _Opponent(name, seed)


def weigh(turn: Turn, seed: int = 1) -> dict[str, float]:
    """The chips that each move can be expected to gain by the end of the round, best first."""
    gains = expected_chips(view_of(turn), _chance(turn, seed), HINT_BUDGET)
    return {_named(move): gains[move] for move in sorted(gains, key=lambda move: -gains[move])}


def view_of(turn: Turn) -> View:
    """Replays the history with the cards that have been shown."""
    if not turn.moves:
        raise IllegalMoveError(f"it is not the turn of seat {turn.seat}")
    known = dict.fromkeys(turn.hand_sizes, 0) | {turn.seat: mask_of(turn.hand)}
    for event in turn.history:
        if isinstance(event, Laid):
            known[event.seat] |= 1 << INDEX[event.card]
    ledger, heard = Ledger(ruleset_of(turn.rules), len(turn.chips)), Chronicle()
    ledger.start_game(turn.dealer, sum(1 << s for s in range(len(turn.chips)) if s not in known))
    ledger.tell(heard)
    round_, said = Round(ledger), _said(turn.history)
    round_.deal([known[account.seat] for account in round_.ledger.playing])
    others = [seat for seat in known if seat != turn.seat]
    for seat in others:
        round_.suppose(seat, known[seat] | _FACE_DOWN)
    # The cards do not depend on the chips, so those are simply put where the turn shows them.
    while len(so_far := _said(heard.history)) < len(said):
        _follow(round_, said[len(so_far)])
    ledger.set_position(dict(enumerate(turn.chips)), dict(turn.pots))
    short = {
        each.seat for each in turn.history if isinstance(each, Paid) and each.amount < each.due
    }
    ledger.resume(turn.round - 1, sum(1 << seat for seat in short))
    unseen = list(cards_in(round_.ruleset.pack - sum(known.values())))
    for seat in others:
        round_.suppose(seat, mask_of(unseen.pop() for _ in range(turn.hand_sizes[seat])))
    if not turn.history or (so_far, round_.turn.seat) != (said, turn.seat):
        raise ValueError("this turn's history does not lead to it: take turns from a Game")
    return View(round_, turn.seat)


def _said(history: Sequence[PublicEvent]) -> list[Laid | Sans]:
    return [event for event in history if isinstance(event, (Laid, Sans))]


def _follow(round_: Round, event: Laid | Sans) -> None:
    if isinstance(event, Sans):
        round_.apply(PASS)
    else:
        # Cards that are still hidden may be what made this one legal.
        round_.legal |= 1 << INDEX[event.card]
        round_.apply(INDEX[event.card], event.announced)


def _chance(turn: Turn, seed: int) -> Stream:
    position = " ".join([str(turn.round), str(len(turn.history)), *turn.hand, "/", *turn.laid])
    return Stream(derive(seed_key(seed, len(turn.chips), "bot"), crc32(position.encode())))


def _named(move: int) -> str:
    return cards_in(move)[0] if move else record.PASS
