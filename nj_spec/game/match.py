"""A person's game against bots, as the site and the terminal both play it.

It is wholly made of its deals and its moves. The seed and the bots only say what comes next.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from nj_spec.cards import cards_in, mask_of
from nj_spec.engine.chance import Pack, derive
from nj_spec.engine.dealing import FORGETTING, deal_at_random, round_key, seed_key
from nj_spec.engine.events import Laid, PublicEvent, Took
from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.logs import Chronicle
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import PASS, Move, Record, RecordedRound
from nj_spec.game import opponents
from nj_spec.game.moves import engine_move, turn_of
from nj_spec.game.turn import Turn, UserBot, seats_in
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant

YOU = 0
"""The person's seat. The last seat deals first, so that they usually open."""
MOST_SKIPPED = 100
"""Bots left to themselves can go on for ever, so skipping stops after this many rounds."""
_LONGEST_WAIT = 60.0
"""In seconds. Whoever takes longer over a move has left the table, and the clock waits."""
_BEGINNER = "random"
_FORGETS_ONE_IN = {_BEGINNER: 4}

Stop = Literal["", "agreed", "time", "endless", "amounts"]
"""Why a game ended before the ledger said so."""


@dataclass
class Deal:
    """One round."""

    before: Ledger
    """As it stood before the stakes, with this round's dealer."""
    hands: Mapping[int, tuple[str, ...]]
    moves: list[Move] = field(default_factory=list)
    history: list[PublicEvent] = field(default_factory=list)

    def left(self, seat: int) -> tuple[str, ...]:
        laid = {move.card for move in self.moves}
        return tuple(card for card in self.hands.get(seat, ()) if card not in laid)


class Match:
    def __init__(self, variant: Variant, players: int, bot: str | UserBot, seed: int) -> None:
        """Nothing is dealt yet."""
        self.variant, self.rules, self.seed = variant, variant.rules, seed
        self.bot = bot if isinstance(bot, str) else ""
        """Its name, if it is built in."""
        self.size = check_size(self.rules, players)
        self.ledger = Ledger(ruleset_of(self.rules), self.size)
        self.deals: list[Deal] = []
        self.stopped: Stop = ""
        self.seconds = 0.0
        self.calling = False
        """The person has a claim to remember. Until they do or go on, play waits."""
        self._opponent = opponents.bot(bot, seed) if isinstance(bot, str) else bot
        self._key = seed_key(seed, self.size)
        self._round, self._chronicle = Round(self.ledger), Chronicle()

    @property
    def between_rounds(self) -> bool:
        return self._round.over and not self.calling

    @property
    def over(self) -> bool:
        return self.between_rounds and (self.ledger.over or bool(self.stopped))

    @property
    def is_out(self) -> bool:
        """The person is ruined, and the bots play on."""
        return not self.calling and all(account.seat != YOU for account in self.ledger.playing)

    @property
    def waits_for_bot(self) -> bool:
        return not self._round.over and not self.calling and self._round.turn.seat != YOU

    @property
    def winners(self) -> tuple[int, ...]:
        return seats_in(self.ledger.leaders()) if self.over else ()

    @property
    def history(self) -> Sequence[PublicEvent]:
        """What the person has seen of this round: nothing of what follows a claim still open."""
        events = self.deals[-1].history
        if not self.calling:
            return events
        laid = max(at for at, event in enumerate(events) if isinstance(event, Laid))
        if self.rules.claim_by == "call":
            return events[: laid + 1]
        return events[: next(at for at in range(laid, len(events)) if _is_your_pot(events[at]))]

    @property
    def turn(self) -> Turn | None:
        """The person's, if they can see that it is. Playing it forgets an open claim."""
        turn = turn_of(self._round, YOU, self._chronicle)
        unseen = turn.history[len(self.history) :]
        return turn if turn.moves and all(map(_is_your_pot, unseen)) else None

    @property
    def bots_turn(self) -> Turn | None:
        """All that the bot to move may know."""
        seat = self._round.turn.seat
        return turn_of(self._round, seat, self._chronicle) if self.waits_for_bot else None

    @property
    def claimed(self) -> str:
        """The card whose claim is open."""
        return next(move.card for move in reversed(self.deals[-1].moves) if move.card)

    @property
    def forced(self) -> str | None:
        """The person's only move, unless making it would forget a claim."""
        turn = None if self.calling else self.turn
        return turn.moves[0] if turn and len(turn.moves) == 1 else None

    @property
    def seconds_left(self) -> float | None:
        minutes = self.rules.game_minutes
        return None if minutes is None else max(0.0, 60 * minutes - self.seconds)

    def needs_call(self, event: Laid) -> bool:
        """Whether this card may win its box, laid where it is."""
        return event.card in self.rules.stakes and self.ledger.ruleset.claims(event.leads, True)

    def must_remember(self, event: Laid) -> bool:
        return self.ledger.ruleset.forgetting_forfeits and self.needs_call(event)

    def spend(self, seconds: float) -> None:
        """Time runs only while a round is being played."""
        if not self.between_rounds:
            self.seconds += min(max(seconds, 0.0), _LONGEST_WAIT)

    def deal(self) -> None:
        if not self.between_rounds or self.over:
            raise IllegalMoveError("no round is due")
        before = self._open()
        with self._within_bounds(before):
            deal_at_random(self._round, Pack(), round_key(self._key, 0, before.rounds))
            before.dealer = self._round.dealer
            hands = {hand.seat: cards_in(hand.dealt) for hand in self._round.hands if hand.dealt}
            self.deals.append(Deal(before, hands, [], self._chronicle.history))

    def restore(
        self, dealer: int, hands: Mapping[int, tuple[str, ...]], moves: Iterable[Move]
    ) -> None:
        """Adds a round that was played before, whole or not. A wrong one raises ValueError."""
        ledger = self.ledger
        seats = [account.seat for account in ledger.playing]
        possible = seats if ledger.dealer_is_open else [ledger.dealer]
        if not self.between_rounds or self.over or dealer not in possible:
            raise ValueError("this round was not due")
        ledger.dealer = dealer
        dealt = {card for hand in hands.values() for card in hand}
        due = {seat: ledger.hand_size(seat) for seat in seats}
        if {s: len(hand) for s, hand in hands.items()} != due or len(dealt) != sum(due.values()):
            raise ValueError("these hands cannot have been dealt")
        self.deals.append(Deal(ledger.copy(), hands, list(moves)))
        self._replay()

    def reopen_claim(self) -> None:
        """For a restored game that was left with one open."""
        events = self.deals[-1].history
        laid = max(at for at, event in enumerate(events) if isinstance(event, Laid))
        self.calling = self._opens_claim(events[laid:])
        if not self.calling:
            raise ValueError("no claim is open")

    def play(self, move: str) -> None:
        """One of the person's moves."""
        turn = self.turn
        if turn is None or move not in turn.moves:
            raise IllegalMoveError(f"{move!r} cannot be played now")
        self.go_on()
        if not self.over:
            with self._within_bounds(self.deals[-1].before):
                self._make(move)

    def claim(self) -> None:
        self.calling = False
        self._check_clock()

    def go_on(self) -> None:
        """Forgets the open claim, if there is one."""
        if not self.calling:
            return
        moves = self.deals[-1].moves
        last = max(at for at, move in enumerate(moves) if move.card)
        moves[last] = replace(moves[last], announced=False)
        self.calling = False
        with self._within_bounds(self.deals[-1].before):
            self._replay()
            self._check_clock()

    def advance(self) -> None:
        """One bot's decision."""
        self._decide(self._opponent)

    def hint(self) -> dict[str, float]:
        """What each of the person's moves is worth, in chips, best first."""
        turn = self.turn
        try:
            return opponents.weigh(turn, self.seed) if turn else {}
        except AmountError:
            return {}

    def stop(self) -> None:
        if not self.between_rounds or self.over:
            raise IllegalMoveError("a game is stopped between two rounds")
        self.stopped = "agreed"

    def skip_to_end(self) -> None:
        """Once the person is out. Nobody is watching, so nobody waits for a search."""
        if not self.is_out:
            raise IllegalMoveError("the person is still playing")
        quick = opponents.bot("strong", self.seed) if "search" in self.bot else self._opponent
        last, pace = self.ledger.rounds + MOST_SKIPPED, self.seconds / len(self.deals)
        while not self.over:
            if not self.between_rounds:
                self._decide(quick)
            elif self.ledger.rounds < last:
                self.seconds += pace
                self.deal()
            else:
                self.stopped = "endless"

    def record(self, names: Sequence[str]) -> Record:
        """The finished rounds."""
        rounds = tuple(
            RecordedRound(
                deal.hands,
                tuple(deal.moves),
                dealer=deal.before.dealer if deal.before.dealer_is_open else None,
            )
            for deal in (self.deals if self.between_rounds else self.deals[:-1])
        )
        return Record(self.variant, tuple(names), self.size - 1, rounds, ended=bool(self.stopped))

    def _open(self) -> Ledger:
        self.ledger.watcher = self._chronicle = Chronicle()
        return self.ledger.copy()

    def _replay(self) -> None:
        deal = self.deals[-1]
        self.ledger.take_over(deal.before)
        self._open()
        self._round.deal([mask_of(deal.hands[account.seat]) for account in self.ledger.playing])
        for move in deal.moves:
            self._round.apply(engine_move(self._round, move.card or PASS), move.announced)
        deal.history = self._chronicle.history

    def _decide(self, bot: UserBot) -> None:
        turn = self.bots_turn
        if turn is None:
            raise IllegalMoveError("no bot is to play")
        with self._within_bounds(self.deals[-1].before):
            move = bot(turn)
            if move == PASS and self.bot == _BEGINNER:
                # At random it would pass every other card, and the round would stall.
                move = turn.moves[0]
            self._make(move, announced=not self._bot_forgets(turn, move))

    def _bot_forgets(self, turn: Turn, move: str) -> bool:
        odds = _FORGETS_ONE_IN.get(self.bot)
        if not odds or not self.must_remember(Laid(turn.seat, move, turn.leads, True)):
            return False
        chance = derive(round_key(self._key, 0, self.ledger.rounds), FORGETTING)
        return derive(chance, len(turn.laid)) % odds == 0

    def _make(self, move: str, *, announced: bool = True) -> None:
        deal = self.deals[-1]
        start = len(deal.history)
        self._round.apply(engine_move(self._round, move), announced)
        deal.moves.append(Move(None if move == PASS else move, announced))
        self.calling = self._opens_claim(deal.history[start:])
        self._check_clock()

    def _opens_claim(self, events: Sequence[PublicEvent]) -> bool:
        """A call is due as the card is laid, and picking up only once the chips are won."""
        if self.rules.claim_by == "call":
            first = events[0]
            return isinstance(first, Laid) and first.seat == YOU and self.must_remember(first)
        return self.ledger.ruleset.forgetting_forfeits and any(map(_is_your_pot, events))

    def _check_clock(self) -> None:
        if self.between_rounds and not self.over and self.seconds_left == 0:
            self.stopped = "time"

    @contextmanager
    def _within_bounds(self, before: Ledger) -> Iterator[None]:
        """Endless doubling on credit can outgrow the ledger. That round is then void."""
        try:
            yield
        except AmountError:
            del self.deals[before.rounds :]
            self._replay()
            self.calling, self.stopped = False, "amounts"


def _is_your_pot(event: PublicEvent) -> bool:
    return isinstance(event, Took) and event.seat == YOU and not event.swept
