"""What each tap does: the facts that it notes, and the screen that comes next."""

import re
from dataclasses import replace
from typing import Any

from nj_spec.cards import in_order
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.record import Hand
from nj_spec.game.scored.outcomes import Fault, hand_fault
from nj_spec.game.scored.scorebook import Fact
from nj_spec.language import Language
from nj_spec.problems import Problem
from nj_spec.website.keeper import forms
from nj_spec.website.keeper.forms import EntryError
from nj_spec.website.keeper.routes import SUM, TABLE, identity, showing
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import At, StoredGame, book_of, swapped

_REVIEW = {"screen": "review"}


def fault_words(fault: Fault, language: Language) -> str:
    """In the keeper's own words, where a record's would speak of its keys."""
    if language.has(key := f"keeper.mistake.{fault.code}"):
        return language.say(key, **fault.blanks)
    return Problem(fault.code, None, fault.blanks).message(language.code)


def tapped(game: StoredGame, tap: dict[str, Any], language: Language) -> StoredGame:
    """Raises `EntryError`, and changes nothing, if what was entered cannot be."""
    log, now = game["log"], tap["now"]
    if tap["tap"] == ["undo"]:
        return {**game, "log": log[:-1], "at": log[-1][0], "changed": now} if log else game
    keeper = _Keeper(game, now, language)
    # A second tap that was made before the screen changed was not meant for the new one.
    if tap["on"] != identity(keeper.at):
        return game
    if tap["tap"] == ["swap"]:
        return {**swapped(game), "at": TABLE}
    was_stuck, at = keeper.is_stuck(), keeper.react(tap["tap"])
    mended = tap["tap"] == ["put-back"] or (was_stuck and not keeper.is_stuck())
    game = {**game, "at": at | {"corrected": True} if mended else at}
    if keeper.facts:
        return {**game, "log": [*log, [keeper.undo_to, keeper.facts]], "changed": now}
    return game


class _Keeper:
    def __init__(self, game: StoredGame, now: int, language: Language) -> None:
        self._book, self._now, self._language = book_of(game), now, language
        self._known = State(self._book) if self._book.names else None
        self.at = showing(game, self._known)
        self.undo_to = self._undoable()
        self.facts: list[Fact] = []

    @property
    def _state(self) -> State:
        self._known = self._known or State(self._book)
        return self._known

    def is_stuck(self) -> bool:
        """Whether a correction has left an entry that no longer holds."""
        return bool(self._book.names and self._state.obstacle)

    def _undoable(self) -> At:
        """Undoing this tap must lead to a screen from which the one before can be undone."""
        if self.at["screen"] == "hand":
            return self.at | {"old": True}
        if self.at["screen"] in ("names", "review") or self._book.first_dealer is None:
            return self.at
        return _REVIEW if self.at.get("back") else TABLE

    def _note(self, *facts: Fact) -> None:
        for fact in facts:
            self._book.note(fact)
        self.facts += facts
        self._known = None

    def react(self, tap: list[Any]) -> At:
        match tap:
            case ["go", at]:
                return dict(at)
            case ["submit", fields]:
                if not self._book.names:
                    self.undo_to = {**self.at, "fields": fields}
                return self._submit(fields)
            case ["first", _]:
                starts = self._book.first_dealer is None and self._book.variant.rules.game_minutes
                self._note(tap, *[["clock", self._now]] * bool(starts))
            case ["clock"]:
                self._note(["clock", self._now])
            case ["dealer", _]:
                self._note(tap)
                return self._home()
            case ["box", *_] | ["runs", *_]:
                self._claim(tap)
                return self._home()
            case ["payment" | "no-payment" as verb, _, _]:
                self._note(tap)
                stays = self.at["screen"] == "hand"
                return self.at if stays else self._home() | {"noted": verb == "payment"}
            case ["end", _] | ["cut", _] | ["remove", _] | ["put-back"]:
                self._note(tap)
            case ["cancel"]:
                self._note(tap)
                return {"screen": "history"}
            case ["correct", _]:
                self._note(tap)
                return _REVIEW
            case ["leave", seat]:
                return self._step("leave", seat, {})
            case _:
                return self._end_of_round(tap)
        return TABLE

    def _home(self) -> At:
        return _REVIEW if self.at.get("back") else TABLE

    def _claim(self, fact: Fact) -> None:
        self._note(fact)
        state, seat = self._state, fact[3] if fact[0] == "box" else fact[1]
        if seat is not None:
            # Until the round is over, anyone may yet lay every card.
            hoping = replace(state.outcome, winner=seat)
            if fault := hand_fault(state.ledger, hoping, seat, state.names[seat]):
                raise EntryError(f"seat{seat}", fault_words(fault, self._language))

    def _submit(self, fields: forms.Fields) -> At:
        screen, rules = self.at["screen"], self._book.variant.rules
        if screen == "names":
            least = 0 if rules.on_credit else Ledger(ruleset_of(rules), 2).least_to_play()
            self._note(*forms.start(rules, fields, least))
        elif screen == "rename":
            self._note(*forms.rename(self._state, fields))
        else:
            return self._step(screen, self.at.get("seat"), fields)
        return TABLE

    def _step(self, kind: str, seat: int | None, fields: forms.Fields) -> At:
        before = self._state.entries
        self._note(*forms.step(self._state, kind, seat, fields))
        obstacle = self._state.obstacle
        if obstacle and self._state.entries == before:
            entry = "chips" if obstacle.code == "too-few-chips" else "form"
            raise EntryError(entry, obstacle.message(self._language.code))
        return {"screen": "table", "told": before}

    def _end_of_round(self, tap: list[Any]) -> At:
        state = self._state
        match tap:
            case ["winner", seat]:
                if seat != state.draft.winner:
                    self._set_opera(None)
                    self._note(tap, ["hand", seat, None], *self._unhold(seat))
            case ["opera", made]:
                self._set_opera(made)
                if not self._state.next_question():
                    return _REVIEW
            case ["settle"]:
                return state.next_question() or (_REVIEW if state.faults() else self._settle())
            case ["finish"]:
                return state.next_question() or _REVIEW
            case _:
                if at := self._hand(tap, self.at["seat"]):
                    return at
        state = self._state
        if question := state.next_question():
            back = self.at.get("back") or self.at["screen"] == "review"
            return question | {"back": True} if back else question
        checked = state.correcting or self.at.get("back") or state.faults()
        return _REVIEW if checked else self._settle()

    def _set_opera(self, made: bool | None) -> None:
        state = self._state
        numbers = [seat for seat, hand in state.draft.left.items() if isinstance(hand, int)]
        # A number stands for nothing on another scale.
        stale = numbers if state.scale_changes(bool(made)) else []
        self._note(["opera", made], *(["hand", seat, None] for seat in stale))

    def _unhold(self, seat: int) -> list[Fact]:
        held = self._state.outcome.held
        return [["box", card, None, None] for card, holder in held.items() if holder == seat]

    def _hand(self, tap: list[Any], seat: int) -> At | None:
        """The same screen while the hand is being entered, and None once it is."""
        at, state = self.at, self._state
        match tap:
            case ["digit", digit]:
                start = "" if at["old"] and digit != "+" else at["digits"]
                digits = re.sub(r"\b0(?=\d)", "", start + digit)
                return at | {"digits": digits, "old": False} if SUM.fullmatch(digits) else at
            case ["erase"]:
                return at | {"digits": at["digits"][:-1], "old": False}
            case ["pick", card] if card in state.rules.pack:
                return at | {"cards": list(in_order(set(at["cards"]) ^ {card}))}
            case ["hold", card]:
                held = set(state.held_by(seat)) ^ {card}
                # The hand is asked for again, since its worth may depend on that card.
                self._note(*self._unhold(seat), ["hand", seat, None])
                self._note(*(["box", each, "held", seat] for each in in_order(held)))
                return at
            case ["count", count] if count in state.counts(seat):
                self._give(seat, state.counts(seat)[count])
            case ["done"] if at["form"] == "cards":
                self._give(seat, tuple(at["cards"]))
            case ["done"]:
                self._give(seat, state.worth(at) if at["digits"] else ())
            case _:
                return at
        return None

    def _give(self, seat: int, hand: Hand) -> None:
        held = self._state.held_by(seat) if isinstance(hand, int) else ()
        self._note(
            *(["box", card, "held", seat] for card in held if card not in self._state.outcome.held)
        )
        if isinstance(hand, int):
            self._note(["hand", seat, hand])
        else:
            self._note(*self._unhold(seat), ["hand", seat, list(hand)])
        state = self._state
        if fault := hand_fault(state.ledger, state.outcome, seat, state.names[seat]):
            raise EntryError("hand", fault_words(fault, self._language))

    def _settle(self) -> At:
        book, state = self._book, self._state
        entry = state.entries
        late = not state.correcting and book.time_left(self._now) == 0
        strays = [["among", state.playing]] * (state.draft != book.draft)
        self._note(*strays, ["settle"], *[["end", "time"]] * late)
        if state.correcting:
            return {"screen": "result", "entry": entry, "corrected": True}
        # An ordinary round is told at the top of the next one, which saves a tap.
        after = self._state
        ordinary = not (after.over or after.ledger.ruined or after.lacks_dealer)
        return (
            {"screen": "table", "told": entry} if ordinary else {"screen": "result", "entry": entry}
        )
