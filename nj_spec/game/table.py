"""The one game under way: its rules, its start and its log. All else follows from those.

Undo is a shorter log, and a record is the log written down. What is given here is taken to be
possible: `referee.py` checks what comes from people. It is compiled, since it runs at every move.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

from nj_spec.cards import INDEX, mask_of
from nj_spec.engine.chance import Pack
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.dealing import deal_at_random, round_key
from nj_spec.engine.events import Event
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.masks import bit, count
from nj_spec.engine.native import i64, mypyc_attr
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.engine.seats import NO_CLOCK, Clock
from nj_spec.files.records.record import Outcome, Record, Step
from nj_spec.game.log import Entry
from nj_spec.game.moves import engine_move, turn_of
from nj_spec.game.scored.outcomes import score
from nj_spec.game.sight import Backdrop
from nj_spec.game.turn import Turn, seats_in


class Table:
    def __init__(
        self, start: Record, key: i64 = 0, clock: Clock = NO_CLOCK, keeps_balances: bool = False
    ) -> None:
        """The rounds of `start` are not played. `key` gives the deals that are left to chance."""
        self.start: Final = start
        size, starters = len(start.players), len(start.starters)
        self.ledger: Final = Ledger(ruleset_of(start.variant.rules), size, starters, clock)
        self.round: Final = Round(self.ledger)
        self.log: Final[list[Entry]] = []
        self.chronicle = Chronicle()
        """That of the last entry."""
        self.number: i64 = 0
        """Of the game, among those that the key deals."""
        self._backdrop: Backdrop | None = None
        self._dealt: list[int] = []
        self._key: Final = key
        self._keeps_balances: Final = keeps_balances
        self._pack: Final = Pack(count(self.round.ruleset.pack))
        self.ledger.start_game(start.dealer, sum(bit(seat) for seat in start.newcomers))
        self.ledger.set_position(dict(start.chips), dict(start.pots))

    def copy(self) -> "Table":
        copy = Table(self.start, self._key, self.ledger.clock, self._keeps_balances)
        copy.round.take_over(self.round)
        copy.log.extend(self.log)
        copy._dealt = self._dealt
        copy.chronicle = self.chronicle.copy()
        copy.ledger.tell(copy.chronicle)
        if self.log:
            copy.log[-1] = self.log[-1].with_chronicle(copy.chronicle)
        return copy

    @property
    def between_rounds(self) -> bool:
        return self.round.over

    @property
    def over(self) -> bool:
        return self.round.over and self.ledger.over

    @property
    def winners(self) -> tuple[int, ...]:
        return seats_in(self.ledger.winners()) if self.round.over else ()

    def leftover(self) -> dict[int, int]:
        """By seat, for each player who has a right to some of what is left at the end."""
        ledger = self.ledger
        heirs = seats_in(ledger.heirs()) if self.round.over else ()
        return {seat: int(ledger.leftover(seat)) for seat in heirs}

    @property
    def turn(self) -> Turn:
        self._check_running()
        return self.view(self.round.turn.seat)

    def view(self, seat: i64) -> Turn:
        backdrop = self._backdrop
        if backdrop is None or not backdrop.fits(self.chronicle):
            backdrop = self._backdrop = Backdrop(self.round, self.chronicle, self._dealt)
        return turn_of(self.round, seat, backdrop)

    def after(self, entry: int) -> Ledger:
        """As that entry left it."""
        return self.log[entry + 1].before if entry + 1 < len(self.log) else self.ledger

    def ranking(self) -> list[int]:
        """All who have sat down: those of the last round first, by their standing."""
        ledger = self.ledger
        seats = [each.seat for each in ledger.accounts if not ledger.awaited & bit(each.seat)]
        last = [account.seat for account in ledger.last_playing]
        return sorted(seats, key=lambda seat: (seat not in last, -ledger.standing(seat)))

    def round_key(self) -> i64:
        """For whatever is left to chance in the round under way, or else in the next."""
        return round_key(self._key, self.number, self.ledger.rounds)

    def restart(self, number: i64) -> None:
        """Another game with the usual start."""
        self.number = number
        self.log.clear()
        self.ledger.start_game(len(self.ledger.accounts) - 1)

    def deal(self, hands: Mapping[int, Sequence[str]] | None = None) -> None:
        """At random, unless there are `hands`."""
        entry, round_ = Entry(self._open(), self.chronicle), self.round
        self.log.append(entry)
        if hands is None:
            deal_at_random(round_, self._pack, self.round_key())
        else:
            round_.deal([mask_of(hands.get(account.seat, ())) for account in self.ledger.playing])
        self._dealt = [int(hand.dealt) for hand in round_.hands]
        entry.dealer, entry.dealt = round_.dealer, self._dealt

    def play(self, move: object, announced: object = True) -> None:
        self._check_running()
        self.round.play(engine_move(self.round, move), bool(announced))

    def play_on(self, move: object, announced: object) -> tuple[Event, ...]:
        """Deals the next round too, if one is due. Returns all that has happened."""
        start = len(self.chronicle.events)
        self.play(move, announced)
        if len(self.chronicle.events) == start + 1:
            return (self.chronicle.events[start],)
        events = self.chronicle.events[start:]
        if self.round.over and not self.ledger.over:
            self.deal()
            events += self.chronicle.events
        return tuple(events)

    def score(self, outcome: Outcome) -> None:
        self.log.append(Entry(self._open(), self.chronicle, outcome))
        score(self.ledger, outcome)

    def take(self, step: Step) -> None:
        ledger, seat, chips = self.ledger, step.seat, step.chips or 0
        self.log.append(Entry(self._open(), self.chronicle, step=step))
        if step.kind == "leave":
            ledger.leave(seat)
        elif step.kind != "forfeit":
            usual = step.chips is None and ledger.awaited & bit(seat) != 0
            ledger.bring(seat, ledger.chips_start if usual else chips)
        if step.box:
            ledger.forfeit(seat, ledger.box_of(INDEX[step.box]), chips)
        for payee in step.to:
            ledger.forfeit(seat, ledger.accounts[payee], chips)

    def undo(self, entries: int) -> None:
        """Back to when the log had so many. Time that was spent stays spent."""
        ledger, elapsed = self.ledger, self.ledger.elapsed
        ledger.take_over(self.log[entries].before)
        ledger.spend(elapsed - ledger.elapsed)
        del self.log[entries:]
        self._backdrop = None
        self.round.stop()

    def record(self, names: Sequence[str] = ()) -> Record:
        """Without the round under way, since a record holds whole rounds."""
        entries = self.log if self.round.over else self.log[:-1]
        steps: dict[int, tuple[Step, ...]] = {}
        for entry in entries:
            if entry.step:
                played = int(entry.before.rounds)
                steps[played] = (*steps.get(played, ()), entry.step)
        return replace(
            self.start,
            players=tuple(names) or self.start.players,
            rounds=tuple(entry.recorded() for entry in entries if not entry.step),
            steps=steps,
            ended=bool(self.ledger.stopped) or (self.round.over and self.ledger.ending() == "time"),
        )

    def _open(self) -> Ledger:
        """Starts an entry, and returns what stands before it."""
        self.chronicle = Chronicle(self._keeps_balances)
        self.ledger.tell(self.chronicle)
        return self.ledger.copy()

    def _check_running(self) -> None:
        if self.round.over:
            raise IllegalMoveError("the game is over")


@mypyc_attr(allow_interpreted_subclasses=True)
class Steps:
    """The properties of `Game` that programs read at every move."""

    _table: Table

    @property
    def over(self) -> bool:
        return self._table.over

    @property
    def turn(self) -> Turn:
        return self._table.turn
