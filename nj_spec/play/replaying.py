"""Checks a recorded game, move by move, on the engine."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from nj_spec.cards import INDEX, mask_of
from nj_spec.engine.compiling import compiled_rules
from nj_spec.engine.events import Event
from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.game import Game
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
    game = start_of(record)
    rounds = tuple(_Referee(game, record, n).play() for n in range(1, len(record.rounds) + 1))
    over = game.over or record.ended
    winners = tuple(record.players[seat] for seat in seats_in(game.leaders())) if over else ()
    return Replay(record, rounds, over, winners)


def start_of(record: Record) -> Game:
    game = Game(compiled_rules(record.variant.rules), len(record.players))
    game.reset(record.dealer)
    for seat, chips in record.chips.items():
        game.table.seats[seat].chips = chips
    for card, pot in record.pots.items():
        game.table.box_of(INDEX[card]).pot = pot
    return game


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
    def __init__(self, game: Game, record: Record, number: int) -> None:
        self._game, self._names, self._number = game, record.players, number
        self._recorded: RecordedRound = record.rounds[number - 1]

    def play(self) -> RoundResult:
        game, recorded = self._game, self._recorded
        if game.over:
            raise InputError([self._problem("round-after-end", recorded.places.get("hands"))])
        if problems := list(self._deal_problems()):
            raise InputError(problems)
        events: list[Event] = []
        game.table.events = events
        dealer = self._names[game.table.players[game.dealer].seat]
        try:
            game.deal([mask_of(recorded.hands[player.seat]) for player in game.table.players])
            for count, move in enumerate(recorded.moves, 1):
                self._make(move, count)
        except AmountError:
            place = recorded.places.get("moves")
            raise InputError([self._problem("amount-too-large", place)]) from None
        if not game.round.over:
            place = recorded.moves[-1].place if recorded.moves else recorded.places.get("moves")
            raise self._refusal("unfinished-round", place, len(recorded.moves) + 1)
        game.close_round()
        chips = dict(zip(self._names, chips_of(game), strict=True))
        winner = self._names[game.round.player.seat]
        return RoundResult(dealer, winner, game.round.grand_opera, chips, pots_of(game), (*events,))

    def _make(self, move: Move, count: int) -> None:
        round_ = self._game.round
        if round_.over:
            raise self._refusal("move-after-end", move.place, count)
        try:
            if move.card is None:
                round_.hold_back()
            else:
                round_.lay(INDEX[move.card], move.announced)
        except IllegalMoveError:
            code = "illegal-move" if move.card else "illegal-pass"
            raise self._refusal(code, move.place, count, card=move.card) from None

    def _deal_problems(self) -> Iterator[Problem]:
        recorded, wanted = self._recorded, self._game.hand_size()
        playing = [player.seat for player in self._game.table.players]
        dealt: set[str] = set()
        for seat, name in enumerate(self._names):
            hand = recorded.hands.get(seat, ())
            place = recorded.places.get(seat) or recorded.places.get("hands")
            if seat not in playing and hand:
                yield self._problem("hand-for-eliminated", place, name=name)
            elif seat in playing and len(hand) != wanted:
                sizes = {"cards": len(hand), "size": len(playing), "wanted": wanted}
                yield self._problem("hand-size", place, name=name, **sizes)
            for card in hand[:52]:
                if card in dealt:
                    yield self._problem("dealt-twice", place, card=card)
                dealt.add(card)

    def _problem(self, code: str, place: Place | None, **blanks: Any) -> Problem:
        return Problem(code, place, blanks, round=self._number)

    def _refusal(self, code: str, place: Place | None, move: int, **blanks: Any) -> InputError:
        legal = legal_moves(self._game)
        possible = [
            f"`{PASS}`" if each == PASS else Phrase("problems.hint.possible", {"card": each})
            for each in legal
        ]
        blanks |= {"name": self._names[self._game.round.player.seat], "possible": possible}
        blanks |= {"legal": legal}
        return InputError([Problem(code, place, blanks, round=self._number, move=move)])
