"""Checks a recorded game, move by move, on the engine."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from nj_spec.cards import INDEX, cards_in, mask_of
from nj_spec.engine import round as engine
from nj_spec.engine.events import Event
from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import PASS, Move, Record, RecordedRound
from nj_spec.language import Phrase
from nj_spec.play.turn import chips_of, legal_moves, pots_of, seats_in
from nj_spec.problems import InputError, Place, Problem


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
class Replay:
    record: Record
    rounds: tuple[RoundResult, ...]
    over: bool
    winners: tuple[str, ...]
    """Empty until the game is over."""

    def as_json(self) -> dict[str, Any]:
        rounds = [round_.as_json() for round_ in self.rounds]
        return {"rounds": rounds, "over": self.over, "winners": list(self.winners)}


def replay(record: Record) -> Replay:
    if problems := list(_start_problems(record)):
        raise InputError(problems)
    round_ = start_of(record)
    rounds = tuple(_Referee(round_, record, n).play() for n in range(1, len(record.rounds) + 1))
    ledger = round_.ledger
    over = ledger.over or record.ended
    winners = tuple(record.players[seat] for seat in seats_in(ledger.leaders())) if over else ()
    return Replay(record, rounds, over, winners)


def start_of(record: Record) -> Round:
    """Ready for the first deal."""
    ledger = Ledger(ruleset_of(record.variant.rules), len(record.players))
    ledger.dealer = record.dealer
    for seat, chips in record.chips.items():
        ledger.accounts[seat].chips = chips
    for card, pot in record.pots.items():
        ledger.box_of(INDEX[card]).pot = pot
    return Round(ledger)


def _start_problems(record: Record) -> Iterator[Problem]:
    rules, size, places = record.variant.rules, len(record.players), record.places
    sizes = [players for players in rules.players if players in rules.deal_cards]
    if size not in sizes:
        yield Problem("table-size", places.get("players"), {"size": size, "sizes": sizes}, round=1)
    for seat, chips in record.chips.items():
        if chips < 0 and rules.game_ruin != "credit":
            yield Problem("bad-amount", places.get(seat), {"value": chips}, round=1)
    for card in record.pots:
        if card not in rules.board_stakes:
            blanks = {"card": card, "boxes": list(rules.stakes)}
            yield Problem("no-such-box", places.get(card), blanks, round=1)


class _Referee:
    def __init__(self, round_: Round, record: Record, number: int) -> None:
        self._round, self._ledger = round_, round_.ledger
        self._names, self._number = record.players, number
        self._recorded: RecordedRound = record.rounds[number - 1]
        self._events = self._ledger.listen()

    def play(self) -> RoundResult:
        round_, ledger, recorded = self._round, self._ledger, self._recorded
        if ledger.over:
            raise InputError([self._problem("round-after-end", recorded.places.get("hands"))])
        ledger.dealer = self._dealer()
        if problems := list(self._deal_problems()):
            raise InputError(problems)
        try:
            round_.deal([mask_of(recorded.hands[account.seat]) for account in ledger.playing])
            for count, move in enumerate(recorded.moves, 1):
                self._make(move, count)
        except AmountError:
            place = recorded.places.get("moves")
            raise InputError([self._problem("amount-too-large", place)]) from None
        if not round_.over:
            place = recorded.moves[-1].place if recorded.moves else recorded.places.get("moves")
            raise self._refusal("unfinished-round", place, len(recorded.moves) + 1)
        return RoundResult(
            dealer=self._names[round_.dealer],
            winner=self._names[round_.turn.seat],
            grand_opera=round_.grand_opera,
            chips=dict(zip(self._names, chips_of(ledger), strict=True)),
            pots=pots_of(ledger),
            events=tuple(self._events),
        )

    def _dealer(self) -> int:
        ledger, named, places = self._ledger, self._recorded.dealer, self._recorded.places
        playing = [account.seat for account in ledger.playing]
        possible = playing if ledger.dealer_is_open else [ledger.dealer]
        names = [self._names[seat] for seat in possible]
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

    def _deal_problems(self) -> Iterator[Problem]:
        recorded = self._recorded
        due = {each.seat: self._ledger.hand_size(each.seat) for each in self._ledger.playing}
        dealt: set[str] = set()
        for seat, name in enumerate(self._names):
            hand = recorded.hands.get(seat, ())
            place = recorded.places.get(seat) or recorded.places.get("hands")
            if seat not in due and hand:
                yield self._problem("hand-for-eliminated", place, name=name)
            elif seat in due and len(hand) != due[seat]:
                sizes = {"cards": len(hand), "size": len(due), "wanted": due[seat]}
                yield self._problem("hand-size", place, name=name, **sizes)
            for card in hand[:52]:
                if card in dealt:
                    yield self._problem("dealt-twice", place, card=card)
                dealt.add(card)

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
