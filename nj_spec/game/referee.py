"""Puts on a table what a record says, and refuses what cannot have happened."""

from collections.abc import Iterator
from typing import Any

from nj_spec.cards import CARDS, KITTY, cards_in
from nj_spec.engine.faults import AmountError, IllegalMoveError
from nj_spec.engine.seats import NO_CLOCK, Clock
from nj_spec.files.records.record import PASS, Record, RecordedRound, Step
from nj_spec.game.scored.outcomes import faults
from nj_spec.game.scored.restatement import restated
from nj_spec.game.table import Table
from nj_spec.game.turn import legal_moves, seats_in
from nj_spec.language import Phrase
from nj_spec.problems import InputError, Place, Problem, refusal
from nj_spec.rules.resolved import Rules


def open_table(record: Record, key: int = 0, clock: Clock = NO_CLOCK) -> Table:
    if problems := list(_start_problems(record)):
        raise InputError(problems)
    return Table(record, key, clock)


def _start_problems(record: Record) -> Iterator[Problem]:
    rules, size, places = record.variant.rules, len(record.starters), record.places
    sizes = [players for players in rules.players if players in rules.deal_cards]
    if size not in sizes:
        yield Problem("table-size", places.get("players"), {"size": size, "sizes": sizes}, round=1)
    for seat, chips in record.chips.items():
        if chips < 0 and not rules.on_credit:
            yield Problem("bad-amount", places.get(seat), {"value": chips}, round=1)
    for seat in record.newcomers.intersection((record.dealer, *record.chips)):
        place = places.get(seat) or places.get("dealer")
        yield Problem("not-seated", place, {"name": record.players[seat]}, round=1)
    for card in record.pots:
        if card == KITTY and not rules.has_kitty:
            yield Problem("no-kitty", places.get(card), round=1)
        elif card not in rules.pot_names:
            blanks = {"card": card, "boxes": list(rules.stakes)}
            yield Problem("no-such-box", places.get(card), blanks, round=1)


def take_step(table: Table, step: Step) -> None:
    """A step that is refused changes nothing."""
    _check_step(table, step)
    try:
        table.take(step)
    except AmountError:
        table.undo(len(table.log) - 1)
        raise refusal("amount-too-large", step.place) from None


def _check_step(table: Table, step: Step) -> None:
    def refuse(code: str, seat: int = step.seat, **blanks: Any) -> InputError:
        return refusal(code, step.place, name=table.start.players[seat], **blanks)

    ledger, rules, seat = table.ledger, table.start.variant.rules, step.seat
    away = seats_in(ledger.awaited | ledger.gone)
    if ledger.ending() == "limit":
        raise refuse("step-after-end")
    if step.kind == "join" and seat not in away:
        raise refuse("already-seated")
    for each in () if step.kind == "join" else (seat, *step.to):
        if each in away:
            raise refuse("not-seated", each)
    if seat in step.to:
        raise refuse("forfeit-to-self")
    if step.box and step.box not in rules.stakes:
        raise refuse("no-such-box", card=step.box, boxes=list(rules.stakes))
    if step.kind not in ("join", "rebuy"):
        return
    size = len({*seats_in(ledger.staying()), seat})
    if size > max(rules.deal_cards):
        raise refuse("table-full", size=size)
    usual = ledger.chips_start if seat in seats_in(ledger.awaited) else 0
    lacking = ledger.least_to_play() - ledger.accounts[seat].chips
    if (usual if step.chips is None else step.chips) < lacking and not rules.on_credit:
        raise refuse("too-few-chips", least=lacking)


class Referee:
    """For one round."""

    def __init__(self, table: Table, recorded: RecordedRound, own: Rules | None = None) -> None:
        """`own` is the rules that it was scored under, if they are not the table's."""
        self._table, self._ledger, self._names = table, table.ledger, table.start.players
        self._recorded, self._own = recorded, own if recorded.outcome else None
        self._number = table.ledger.rounds + 1

    def follow(self, *, whole: bool = True) -> None:
        """A round that is refused changes nothing. Unless `whole`, it may be left under way."""
        table, entries = self._table, len(self._table.log)
        try:
            self._follow(whole)
        except (InputError, AmountError) as error:
            if len(table.log) > entries:
                table.undo(entries)
            if isinstance(error, InputError):
                raise
            raise self._refusal("amount-too-large", self._recorded.places.get("moves")) from None

    def _follow(self, whole: bool) -> None:
        table, recorded = self._table, self._recorded
        if table.over or not table.between_rounds:
            raise self._refusal("round-after-end", recorded.places.get("hands"))
        self._ledger.name_dealer(self._dealer())
        if recorded.outcome:
            self._score()
            return
        if problems := list(self._deal_problems()):
            raise InputError(problems)
        table.deal(recorded.hands)
        for count, move in enumerate(recorded.moves, 1):
            if table.between_rounds:
                raise self._wrong_move("move-after-end", move.place, count)
            try:
                table.play(move.card or PASS, move.announced)
            except IllegalMoveError:
                code = "illegal-move" if move.card else "illegal-pass"
                raise self._wrong_move(code, move.place, count, card=move.card) from None
        if whole and not table.between_rounds:
            place = recorded.moves[-1].place if recorded.moves else recorded.places.get("moves")
            raise self._wrong_move("unfinished-round", place, len(recorded.moves) + 1)

    def _score(self) -> None:
        ledger, places = self._ledger, self._recorded.places
        outcome, needs = restated(self._own, ledger, self._recorded, self._names)
        if found := needs or faults(ledger, outcome, self._names):
            raise InputError(
                Problem(code, places.get(entry, places.get("left")), blanks, round=self._number)
                for code, entry, blanks in found
            )
        self._table.score(outcome)

    def _dealer(self) -> int:
        ledger, named, places = self._ledger, self._recorded.dealer, self._recorded.places
        playing = [account.seat for account in ledger.playing]
        possible = playing if ledger.dealer_is_open else [ledger.dealer]
        names = [self._names[seat] for seat in possible]
        if self._own and self._own.deal_next_dealer != ledger.ruleset.rules.deal_next_dealer:
            return ledger.dealer
        if named is None and ledger.dealer_is_open:
            raise self._refusal("dealer-missing", places.get("hands"), name=names[0])
        if named is not None and named not in possible:
            name = self._names[named]
            raise self._refusal("wrong-dealer", places.get("dealer"), name=name, names=names)
        return ledger.dealer if named is None else named

    def _deal_problems(self) -> Iterator[Problem]:
        ledger, recorded, number, dealt = self._ledger, self._recorded, self._number, set()
        due = {each.seat: ledger.hand_size(each.seat) for each in ledger.playing}
        for seat, name in enumerate(self._names):
            hand = recorded.hands.get(seat, ())
            place = recorded.places.get(seat) or recorded.places.get("hands")
            if seat not in due and hand:
                yield Problem("hand-for-eliminated", place, {"name": name}, round=number)
            elif seat in due and len(hand) != due[seat]:
                sizes = {"cards": len(hand), "size": len(due), "wanted": due[seat]}
                yield Problem("hand-size", place, {"name": name, **sizes}, round=number)
            for card in hand[: len(CARDS)]:
                if card not in ledger.ruleset.rules.pack:
                    yield Problem("not-in-pack", place, {"card": card}, round=number)
                elif card in dealt:
                    yield Problem("dealt-twice", place, {"card": card}, round=number)
                dealt.add(card)

    def _refusal(self, code: str, place: Place | None, move: int = 0, **blanks: Any) -> InputError:
        return InputError([Problem(code, place, blanks, round=self._number, move=move or None)])

    def _wrong_move(self, code: str, place: Place | None, move: int, **blanks: Any) -> InputError:
        round_, events = self._table.round, tuple(self._table.chronicle.events)
        legal = legal_moves(round_)
        possible = [
            f"`{PASS}`" if each == PASS else Phrase("problems.hint.possible", {"card": each})
            for each in legal
        ]
        blanks |= {"name": self._names[round_.turn.seat], "possible": possible, "legal": legal}
        blanks |= {"wanted": cards_in(round_.wanted), "events": events}
        return self._refusal(code, place, move, **blanks)
