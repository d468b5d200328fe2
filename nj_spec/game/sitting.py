"""A game at a real table: the ledger, and who sits at it as people come, go and take more chips."""

from collections.abc import Iterator
from typing import Any, Literal

from nj_spec.cards import INDEX
from nj_spec.engine.events import Event
from nj_spec.engine.faults import AmountError
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import Record, Step
from nj_spec.game.turn import seats_in
from nj_spec.problems import InputError, Problem, refusal

Ending = Literal["limit", "ruin", "too-few"]


def opening_ledger(record: Record) -> Ledger:
    """Ready for the first deal."""
    starters = record.starters
    ledger = Ledger(ruleset_of(record.variant.rules), len(record.players), len(starters))
    ledger.playing = ledger.last_playing = [ledger.accounts[seat] for seat in starters]
    ledger.dealer = record.dealer
    for seat, chips in (dict.fromkeys(record.newcomers, 0) | dict(record.chips)).items():
        ledger.accounts[seat].chips = chips
    for card, pot in record.pots.items():
        ledger.box_of(INDEX[card]).pot = pot
    return ledger


class Sitting:
    def __init__(self, record: Record) -> None:
        if problems := list(_start_problems(record)):
            raise InputError(problems)
        self.names, self.rules = record.players, record.variant.rules
        self.ledger = opening_ledger(record)
        self.awaited = set(record.newcomers)
        self.gone: set[int] = set()
        self.ruined: set[int] = set()
        """Those who have not taken more chips since."""
        self.borrowed = dict.fromkeys(range(len(self.names)), 0)
        """What each took after they first sat down. It does not count towards winning."""
        self._due_to_deal = record.dealer

    @property
    def playing(self) -> list[int]:
        """The seats of the next round."""
        out = self.awaited | self.gone | (self.ruined if self.ledger.ruleset.eliminates else set())
        return [seat for seat in range(len(self.names)) if seat not in out]

    @property
    def ending(self) -> Ending | None:
        ledger, playing = self.ledger, self.playing
        if 0 < ledger.round_limit <= ledger.rounds:
            return "limit"
        if self.ruined.intersection(playing):
            return "ruin"
        return None if len(playing) in self.rules.deal_cards else "too-few"

    def chips(self) -> dict[str, int]:
        """Of all who have sat down so far. Those who left are shown with what they took away."""
        accounts = (each for each in self.ledger.accounts if each.seat not in self.awaited)
        return {self.names[account.seat]: account.chips for account in accounts}

    def standing(self, seat: int) -> int:
        return self.ledger.accounts[seat].chips - self.borrowed[seat]

    def leaders(self) -> list[int]:
        seats = [account.seat for account in self.ledger.last_playing]
        best = max(map(self.standing, seats))
        return [seat for seat in seats if self.standing(seat) == best]

    def after_round(self, dealer: int) -> None:
        self.ruined.update(seats_in(self.ledger.ruined))
        self._due_to_deal = dealer + 1

    def take(self, step: Step) -> tuple[Event, ...]:
        """Returns the payments. A step that is refused changes nothing."""
        self._check(step)
        ledger, seat, chips = self.ledger, step.seat, step.chips or 0
        account, events = ledger.accounts[seat], ledger.listen()
        try:
            if step.kind == "leave":
                self.gone.add(seat)
            elif step.kind == "forfeit":
                if step.box:
                    ledger.pay_box(account, ledger.box_of(INDEX[step.box]), chips, "forfeit")
                for payee in step.to:
                    ledger.pay_player(account, ledger.accounts[payee], chips, "forfeit")
            elif seat in self.awaited:
                ledger.bring(seat, ledger.chips_start if step.chips is None else chips)
                self.awaited.remove(seat)
            else:
                ledger.bring(seat, chips)
                self.borrowed[seat] += chips
                self.gone.discard(seat)
                self.ruined.discard(seat)
        except AmountError:
            raise refusal("amount-too-large", step.place) from None
        self._reseat()
        return tuple(events)

    def _reseat(self) -> None:
        ledger, playing = self.ledger, self.playing
        ledger.over = self.ending is not None
        if playing:
            ledger.playing = [ledger.accounts[seat] for seat in playing]
            ledger.dealer = ledger.after(self._due_to_deal - 1)

    def _check(self, step: Step) -> None:
        def refuse(code: str, seat: int = step.seat, **blanks: Any) -> InputError:
            return refusal(code, step.place, name=self.names[seat], **blanks)

        ledger, seat, away = self.ledger, step.seat, self.awaited | self.gone
        if self.ending == "limit":
            raise refuse("step-after-end")
        if step.kind == "join" and seat not in away:
            raise refuse("already-seated")
        for each in () if step.kind == "join" else (seat, *step.to):
            if each in away:
                raise refuse("not-seated", each)
        if seat in step.to:
            raise refuse("forfeit-to-self")
        if step.box and step.box not in self.rules.stakes:
            raise refuse("no-such-box", card=step.box, boxes=list(self.rules.stakes))
        if step.kind not in ("join", "rebuy"):
            return
        size = len({*self.playing, seat})
        if size > max(self.rules.deal_cards):
            raise refuse("table-full", size=size)
        usual = ledger.chips_start if seat in self.awaited else 0
        lacking = ledger.least_to_play() - ledger.accounts[seat].chips
        brought = usual if step.chips is None else step.chips
        if brought < lacking and not ledger.ruleset.on_credit:
            raise refuse("too-few-chips", least=lacking)


def _start_problems(record: Record) -> Iterator[Problem]:
    rules, size, places = record.variant.rules, len(record.starters), record.places
    sizes = [players for players in rules.players if players in rules.deal_cards]
    if size not in sizes:
        yield Problem("table-size", places.get("players"), {"size": size, "sizes": sizes}, round=1)
    for seat, chips in record.chips.items():
        if chips < 0 and rules.game_ruin != "credit":
            yield Problem("bad-amount", places.get(seat), {"value": chips}, round=1)
    for seat in record.newcomers.intersection((record.dealer, *record.chips)):
        place = places.get(seat) or places.get("dealer")
        yield Problem("not-seated", place, {"name": record.players[seat]}, round=1)
    for card in record.pots:
        if card not in rules.board_stakes:
            blanks = {"card": card, "boxes": list(rules.stakes)}
            yield Problem("no-such-box", places.get(card), blanks, round=1)
