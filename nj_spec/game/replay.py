"""Checks a recorded game on the engine: move by move, or from how each round came out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nj_spec.cards import INDEX, cards_in, mask_of
from nj_spec.engine import round as engine
from nj_spec.engine.events import Event
from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import Round
from nj_spec.files.records.record import PASS, Move, Outcome, Record, RecordedRound, Step
from nj_spec.game.recording import event_json
from nj_spec.game.scored.outcomes import Fault, faults, score
from nj_spec.game.scored.restatement import assumptions, transposed
from nj_spec.game.sitting import Sitting, opening_ledger
from nj_spec.game.turn import legal_moves, pots_of
from nj_spec.language import Phrase
from nj_spec.problems import InputError, Place, Problem
from nj_spec.rules.resolved import Rules


@dataclass(frozen=True)
class RoundResult:
    """Chips and pots are after settlement."""

    dealer: str
    winner: str
    grand_opera: bool
    chips: Mapping[str, int]
    pots: Mapping[str, int]
    events: tuple[Event, ...]

    def as_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("winner", "grand_opera", "chips", "pots")}


@dataclass(frozen=True)
class StepResult:
    """Chips and pots are after the step."""

    step: Step
    after_round: int
    chips: Mapping[str, int]
    pots: Mapping[str, int]
    events: tuple[Event, ...]

    def as_json(self, names: Sequence[str]) -> dict[str, Any]:
        what = {"step": self.step.kind, "player": names[self.step.seat]}
        return {**what, "after_round": self.after_round, "chips": self.chips, "pots": self.pots}


@dataclass(frozen=True)
class Replay:
    record: Record
    rounds: tuple[RoundResult, ...]
    over: bool
    winners: tuple[str, ...]
    """Empty until the game is over."""
    steps: tuple[StepResult, ...] = ()
    borrowed: Mapping[str, int] = field(default_factory=dict)
    """The chips taken in mid-game, which do not count towards winning."""
    assumptions: tuple[str, ...] = ()
    """Under other rules, what scored rounds cannot tell, and is taken to be as it was."""

    @property
    def unplayed(self) -> int:
        """Under other rules, the scored rounds that would have come after the end."""
        return len(self.record.rounds) - len(self.rounds)

    def as_json(self, *, events: bool = False) -> dict[str, Any]:
        names = self.record.players

        def told(happened: Sequence[Event]) -> dict[str, Any]:
            return {"events": [event_json(each, names) for each in happened]} if events else {}

        rounds = [round_.as_json() | told(round_.events) for round_ in self.rounds]
        if_any = {
            "steps": [step.as_json(names) | told(step.events) for step in self.steps],
            "borrowed": dict(self.borrowed),
            "unplayed": self.unplayed,
            "assumptions": list(self.assumptions),
        }
        always = {"rounds": rounds, "over": self.over, "winners": list(self.winners)}
        return always | {key: value for key, value in if_any.items() if value}


def replay_of(record: Record) -> Replay:
    sitting, own, names = Sitting(record), record.scored_under, record.players
    rounds: list[RoundResult] = []
    steps: list[StepResult] = []
    for played in range(len(record.rounds) + 1):
        for step in () if own and sitting.ending == "limit" else record.steps.get(played, ()):
            steps.append(take_step(sitting, step))
        if played == len(record.rounds) or (own and sitting.ledger.over):
            break
        rounds.append(play_round(sitting, record.rounds[played], own.rules if own else None))
    over = sitting.ledger.over or record.ended
    winners = tuple(names[seat] for seat in sitting.leaders()) if over else ()
    borrowed = {names[seat]: chips for seat, chips in sitting.borrowed.items() if chips}
    assumed = tuple(assumptions(own.rules, sitting.rules)) if own else ()
    return Replay(record, tuple(rounds), over, winners, tuple(steps), borrowed, assumed)


def start_of(record: Record) -> Round:
    """Ready for the first deal."""
    return Round(opening_ledger(record))


def take_step(sitting: Sitting, step: Step) -> StepResult:
    events, ledger = sitting.take(step), sitting.ledger
    return StepResult(step, ledger.rounds, sitting.chips(), pots_of(ledger), events)


def play_round(sitting: Sitting, recorded: RecordedRound, own: Rules | None = None) -> RoundResult:
    """`own` is the rules that it was scored under, if they are not the sitting's."""
    return _Referee(sitting, recorded, own if recorded.outcome else None).play()


def deal_problems(
    ledger: Ledger, recorded: RecordedRound, names: Sequence[str]
) -> Iterator[Problem]:
    due = {each.seat: ledger.hand_size(each.seat) for each in ledger.playing}
    number, dealt = ledger.rounds + 1, set()
    for seat, name in enumerate(names):
        hand = recorded.hands.get(seat, ())
        place = recorded.places.get(seat) or recorded.places.get("hands")
        if seat not in due and hand:
            yield Problem("hand-for-eliminated", place, {"name": name}, round=number)
        elif seat in due and len(hand) != due[seat]:
            sizes = {"cards": len(hand), "size": len(due), "wanted": due[seat]}
            yield Problem("hand-size", place, {"name": name, **sizes}, round=number)
        for card in hand[:52]:
            if card in dealt:
                yield Problem("dealt-twice", place, {"card": card}, round=number)
            dealt.add(card)


class _Referee:
    def __init__(self, sitting: Sitting, recorded: RecordedRound, own: Rules | None) -> None:
        self._sitting, self._ledger, self._round = sitting, sitting.ledger, Round(sitting.ledger)
        self._names, self._number = sitting.names, sitting.ledger.rounds + 1
        self._recorded, self._own = recorded, own
        self._events = self._ledger.listen()

    def play(self) -> RoundResult:
        ledger, recorded = self._ledger, self._recorded
        if ledger.over:
            raise InputError([self._problem("round-after-end", recorded.places.get("hands"))])
        dealer = ledger.dealer = self._dealer()
        try:
            winner, opera = self._score(recorded.outcome) if recorded.outcome else self._play_out()
        except AmountError:
            place = recorded.places.get("moves")
            raise InputError([self._problem("amount-too-large", place)]) from None
        self._sitting.after_round(dealer)
        return RoundResult(
            dealer=self._names[dealer],
            winner=self._names[winner],
            grand_opera=opera,
            chips=self._sitting.chips(),
            pots=pots_of(ledger),
            events=tuple(self._events),
        )

    def _score(self, outcome: Outcome) -> tuple[int, bool]:
        ledger, places = self._ledger, self._recorded.places
        needs: list[Fault] = []
        if self._own:
            outcome, needs = transposed(self._own, ledger, self._recorded, self._names)
        if found := needs or faults(ledger, outcome, self._names):
            anywhere = places.get("left")
            raise InputError(
                self._problem(code, places.get(entry, anywhere), **blanks)
                for code, entry, blanks in found
            )
        score(ledger, outcome)
        return outcome.winner, outcome.grand_opera

    def _play_out(self) -> tuple[int, bool]:
        round_, recorded = self._round, self._recorded
        if problems := list(deal_problems(self._ledger, recorded, self._names)):
            raise InputError(problems)
        round_.deal([mask_of(recorded.hands[account.seat]) for account in self._ledger.playing])
        for count, move in enumerate(recorded.moves, 1):
            self._make(move, count)
        if not round_.over:
            place = recorded.moves[-1].place if recorded.moves else recorded.places.get("moves")
            raise self._refusal("unfinished-round", place, len(recorded.moves) + 1)
        return round_.turn.seat, round_.grand_opera

    def _dealer(self) -> int:
        ledger, named, places = self._ledger, self._recorded.dealer, self._recorded.places
        playing = [account.seat for account in ledger.playing]
        possible = playing if ledger.dealer_is_open else [ledger.dealer]
        names = [self._names[seat] for seat in possible]
        if self._own and self._own.deal_next_dealer != ledger.ruleset.rules.deal_next_dealer:
            return ledger.dealer
        if named is None and ledger.dealer_is_open:
            raise InputError([self._problem("dealer-missing", places.get("hands"), name=names[0])])
        if named is not None and named not in possible:
            blanks = {"name": self._names[named], "names": names}
            raise InputError([self._problem("wrong-dealer", places.get("dealer"), **blanks)])
        return ledger.dealer if named is None else named

    def _make(self, move: Move, count: int) -> None:
        if self._round.over:
            raise self._refusal("move-after-end", move.place, count)
        try:
            self._round.apply(INDEX[move.card] if move.card else engine.PASS, move.announced)
        except IllegalMoveError:
            code = "illegal-move" if move.card else "illegal-pass"
            raise self._refusal(code, move.place, count, card=move.card) from None

    def _problem(self, code: str, place: Place | None, **blanks: Any) -> Problem:
        return Problem(code, place, blanks, round=self._number)

    def _refusal(self, code: str, place: Place | None, move: int, **blanks: Any) -> InputError:
        legal = legal_moves(self._round)
        possible = [
            f"`{PASS}`" if each == PASS else Phrase("problems.hint.possible", {"card": each})
            for each in legal
        ]
        blanks |= {"name": self._names[self._round.turn.seat], "possible": possible, "legal": legal}
        blanks |= {"wanted": cards_in(self._round.wanted), "events": tuple(self._events)}
        return InputError([Problem(code, place, blanks, round=self._number, move=move)])
