"""A person's game against bots, as the site and the terminal both play it.

It is wholly made of its deals and its moves. The seed and the bots only say what comes next.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from nj_spec.engine.chance import derive
from nj_spec.engine.dealing import FORGETTING, seed_key
from nj_spec.engine.events import Laid, PublicEvent, Took, Transfer
from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.seats import Clock
from nj_spec.files.records.record import PASS, Move, Record, RecordedRound
from nj_spec.game import opponents
from nj_spec.game.prospects import Motive, motive
from nj_spec.game.referee import Referee
from nj_spec.game.table import Table
from nj_spec.game.turn import Turn, UserBot, seats_in
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant

YOU = 0
"""The person's seat. The last seat deals first, so that they usually open."""
MOST_SKIPPED = 100
"""Bots left to themselves can go on for ever, so skipping stops after this many rounds."""
STOPS = ("", "agreed", "time", "endless", "amounts")
"""Why a game may end before its rules say so."""
_TICKS = 1000
"""In a second."""
_LONGEST_WAIT = 60.0
"""In seconds. Whoever takes longer over a move has left the table, and the clock waits."""
_BEGINNER = "random"
_FORGETS_ONE_IN = {_BEGINNER: 4}
_WITHOUT_DELAY = {"search": "search:30000"}
"""Someone is waiting, perhaps on a phone."""


class Match:
    def __init__(self, variant: Variant, players: int, bot: str | UserBot, seed: int) -> None:
        """Nothing is dealt yet."""
        self.variant, self.rules, self.seed = variant, variant.rules, seed
        self.bot = bot if isinstance(bot, str) else ""
        """Its name, if it is built in."""
        self.size = check_size(self.rules, players)
        clock = Clock(60 * _TICKS * (self.rules.game_minutes or 0))
        self.table = Table(Record.start(variant, self.size), seed_key(seed, self.size), clock, True)
        self.ledger, self.deals = self.table.ledger, self.table.log
        self.calling = False
        """The person has a claim to remember. Until they do or go on, play waits."""
        name = _WITHOUT_DELAY.get(self.bot, self.bot)
        self._opponent = opponents.bot(name, seed) if isinstance(bot, str) else bot

    @property
    def between_rounds(self) -> bool:
        return self.table.between_rounds and not self.calling

    @property
    def over(self) -> bool:
        return self.table.over and not self.calling

    @property
    def stopped(self) -> str:
        """One of `STOPS`."""
        return self.ledger.ending() if self.over and not self.ledger.ending_by_rule() else ""

    @property
    def is_out(self) -> bool:
        """The person is ruined, and the bots play on."""
        return not self.calling and YOU in seats_in(self.ledger.eliminated)

    @property
    def waits_for_bot(self) -> bool:
        return not self.table.between_rounds and not self.calling and self.table.turn.seat != YOU

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.calling else self.table.winners

    @property
    def history(self) -> Sequence[PublicEvent]:
        """What the person has seen of this round: nothing of what follows a claim still open."""
        events = self.deals[-1].history
        if not self.calling:
            return events
        laid = self._last_laid()
        if self.ledger.ruleset.claims_by_call:
            return events[: laid + 1]
        return events[: next(at for at in range(laid, len(events)) if _is_your_pot(events[at]))]

    @property
    def turn(self) -> Turn | None:
        """The person's, if they can see that it is. Playing it forgets an open claim."""
        turn = self.table.view(YOU)
        return turn if turn.moves and self._hides_only_claim(turn) else None

    @property
    def bots_turn(self) -> Turn | None:
        """All that the bot to move may know."""
        return self.table.turn if self.waits_for_bot else None

    @property
    def claimed(self) -> str:
        """The card whose claim is open."""
        return next(move.card for move in reversed(self.deals[-1].moves) if move.card)

    @property
    def forced(self) -> str | None:
        """The person's only move, unless making it would forget a claim.

        A wild card is never forced to stand in, since they may pass instead.
        """
        turn = None if self.calling else self.turn
        return turn.moves[0] if turn and len(turn.moves) == 1 else None

    @property
    def seconds(self) -> float:
        return self.ledger.elapsed / _TICKS

    @property
    def seconds_left(self) -> float | None:
        limit = self.ledger.clock.limit
        return max(0.0, limit / _TICKS - self.seconds) if limit else None

    def must_remember(self, event: Laid) -> bool:
        ruleset = self.ledger.ruleset
        return ruleset.forgetting_forfeits and ruleset.may_claim(event.card, event.leads)

    def moment(self, event: PublicEvent) -> str:
        """When its payment falls due, if it moves chips."""
        return self.rules.payment(event.debt).when if isinstance(event, Transfer) else ""

    def spend(self, seconds: float) -> None:
        """Time runs only while a round is being played."""
        if not self.between_rounds:
            self.ledger.spend(round(min(max(seconds, 0.0), _LONGEST_WAIT) * _TICKS))

    def deal(self) -> None:
        if not self.between_rounds or self.over:
            raise IllegalMoveError("no round is due")
        with self._within_bounds():
            self.table.deal()

    def restore(
        self,
        rounds: Sequence[RecordedRound],
        seconds: float = 0,
        calling: bool = False,
        stopped: str = "",
    ) -> None:
        """Takes up a game whose last round may be under way. A wrong one raises ValueError."""
        for recorded in rounds:
            Referee(self.table, recorded).follow(whole=False)
        self.calling = calling and self._opens_claim(self.deals[-1].history[self._last_laid() :])
        if self.calling != calling or stopped not in (STOPS if self.between_rounds else STOPS[:1]):
            raise ValueError("the game was not left so")
        self.ledger.spend(round(seconds * _TICKS))
        self.ledger.stop(stopped)

    def play(self, move: str) -> None:
        """One of the person's moves."""
        turn = self.turn
        if turn is None or move not in turn.moves:
            raise IllegalMoveError(f"{move!r} cannot be played now")
        self.go_on()
        if not self.over:
            self._make(move)

    def claim(self) -> None:
        self.calling = False

    def go_on(self) -> None:
        """Forgets the open claim, if there is one."""
        if not self.calling:
            return
        moves = list(self.deals[-1].moves)
        last = max(at for at, move in enumerate(moves) if move.card)
        moves[last] = replace(moves[last], announced=False)
        self._play_again(moves)

    @property
    def allows_taking_back(self) -> bool:
        return self.bot == _BEGINNER and not self.ledger.stopped

    def take_back(self) -> bool:
        """The person's last choice in this round, and all that followed. False if there is none."""
        moves = self.deals[-1].moves
        choices = self._play_again(moves, self.calling) if self.allows_taking_back else []
        if choices:
            self._play_again(moves[: choices[-1]])
        return bool(choices)

    def _play_again(self, moves: Sequence[Move], calling: bool = False) -> list[int]:
        """This round, with these moves. Returns where the person had a choice."""
        table, deal, choices = self.table, self.deals[-1], []
        table.undo(len(self.deals) - 1)
        self.ledger.name_dealer(deal.dealer)
        self.calling = calling
        with self._within_bounds():
            table.deal(deal.hands)
            for at, move in enumerate(moves):
                choices += [at] * (table.turn.seat == YOU and len(table.turn.moves) > 1)
                table.play(move.card or PASS, move.announced)
        return choices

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

    def motive(self, move: str, rival: str) -> Motive | None:
        """Why one of the person's moves is better than another."""
        turn = self.turn
        with suppress(AmountError):
            return motive(turn, move, rival, self.seed) if turn else None
        return None

    def stop(self) -> None:
        if not self.between_rounds or self.over:
            raise IllegalMoveError("a game is stopped between two rounds")
        self.ledger.stop("agreed")

    def resume(self) -> None:
        """Undoes `stop`."""
        if self.stopped != "agreed":
            raise IllegalMoveError("the person has not stopped this game")
        self.ledger.stop("")

    def if_stopped(self) -> Table:
        table = self.table.copy()
        table.ledger.stop("agreed")
        return table

    def skip_to_end(self) -> None:
        """Once the person is out. Nobody is watching, so nobody waits for a search."""
        if not self.is_out:
            raise IllegalMoveError("the person is still playing")
        quick = opponents.bot("strong", self.seed) if "search" in self.bot else self._opponent
        last, pace = self.ledger.rounds + MOST_SKIPPED, self.ledger.elapsed // len(self.deals)
        while not self.over:
            if not self.between_rounds:
                self._decide(quick)
            elif self.ledger.rounds < last:
                self.deal()
                self.ledger.spend(pace)
            else:
                self.ledger.stop("endless")

    def record(self, names: Sequence[str]) -> Record:
        """The finished rounds, of which one with a claim still open is not."""
        record = self.table.record(names)
        if self.calling and self.table.between_rounds:
            return replace(record, rounds=record.rounds[:-1], ended=False)
        return record

    def _decide(self, bot: UserBot) -> None:
        turn = self.bots_turn
        if turn is None:
            raise IllegalMoveError("no bot is to play")
        with self._within_bounds():
            move = bot(turn)
            if move == PASS and self.bot == _BEGINNER:
                # At random it would hold back every other card, and the round would stall.
                move = next((card for card in turn.moves if card in turn.wanted), PASS)
            self._make(move, announced=not self._bot_forgets(turn, move))

    def _bot_forgets(self, turn: Turn, move: str) -> bool:
        odds = _FORGETS_ONE_IN.get(self.bot)
        if not odds or move == PASS or not self.must_remember(Laid(0, move, turn.leads, True)):
            return False
        return derive(derive(self.table.round_key(), FORGETTING), len(turn.laid)) % odds == 0

    def _make(self, move: str, *, announced: bool = True) -> None:
        history = self.deals[-1].history
        start = len(history)
        with self._within_bounds():
            self.table.play(move, announced)
            self.calling = self._opens_claim(history[start:])

    def _last_laid(self) -> int:
        return max(at for at, event in enumerate(self.deals[-1].history) if isinstance(event, Laid))

    def _hides_only_claim(self, turn: Turn) -> bool:
        """What a card pays as it is laid says nothing of what follows it."""
        return all(
            _is_your_pot(event) or self.moment(event) == "lays"
            for event in turn.history[len(self.history) :]
        )

    def _opens_claim(self, events: Sequence[PublicEvent]) -> bool:
        """A call is due as the card is laid, and picking up only once the chips are won."""
        if self.ledger.ruleset.claims_by_call:
            first = events[0]
            return isinstance(first, Laid) and first.seat == YOU and self.must_remember(first)
        return self.ledger.ruleset.forgetting_forfeits and any(map(_is_your_pot, events))

    @contextmanager
    def _within_bounds(self) -> Iterator[None]:
        """Endless doubling on credit can outgrow the ledger. That round is then void."""
        played = self.ledger.rounds
        try:
            yield
        except AmountError:
            self.table.undo(played)
            self.calling = False
            self.ledger.stop("amounts")


def _is_your_pot(event: PublicEvent) -> bool:
    return isinstance(event, Took) and event.seat == YOU and not event.swept
