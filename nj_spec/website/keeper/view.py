"""What the score keeper's templates need to know of a game, worded or ready to be."""

from collections import Counter
from typing import Any

from nj_spec.cards import PACK
from nj_spec.documents.live_game.settlement import Reason, account, explain, handovers
from nj_spec.documents.narration import Narrator
from nj_spec.files.records.record import Step
from nj_spec.game.replay import StepResult, chips_by_name
from nj_spec.game.scored.scorebook import Draft, common, rounds_in
from nj_spec.language import Language
from nj_spec.rules.payments import Payment
from nj_spec.website.keeper import chart
from nj_spec.website.keeper.routes import open_steps
from nj_spec.website.keeper.standing import Standing
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.taps import fault_words


class View:
    def __init__(self, state: State, language: Language) -> None:
        self._state, self._language = state, language
        self._names = state.names
        self._narrator = Narrator(language, state.rules, state.names)

    def _say(self, key: str, /, **blanks: Any) -> str:
        return self._language.say(f"keeper.{key}", **blanks)

    def news(self) -> str:
        state = self._state
        if state.obstacle:
            return self._say("obstacle.title")
        if not state.over:
            return self._say("under-way", n=state.number)
        if not state.ledger.rounds:
            return self._say("over.unplayed")
        return self._say("over.winners", names=self.winners(), n=len(self.winners()))

    def ending(self) -> str:
        state = self._state
        ruined = [self._names[seat] for seat in state.ruined if seat in state.playing]
        return self._say(f"over.{state.ledger.ending()}", names=ruined, n=state.ledger.rounds)

    def deal(self) -> str:
        ledger, names = self._state.ledger, self._names
        hands = {seat: ledger.hand_size(seat) for seat in self._state.playing}
        fewest = min(hands.values())
        longer = [names[seat] for seat, cards in hands.items() if cards > fewest]
        key = "table.deals-unevenly" if longer else "table.deals"
        return self._say(key, name=names[ledger.dealer], n=fewest, names=longer, more=fewest + 1)

    def pots(self) -> dict[str, int]:
        return self._state.under_way.pots()

    def leftover(self) -> str:
        return self._narrator.leftover(self._state.table.leftover())

    def noted(self) -> str:
        """The last payment."""
        key, seat = self._state.draft.payments[-1]
        title = next(each.title for each in self._state.rules.noted_payments if each.note == key)
        told = " ".join(self._narrator.sentences(self._state.last_payment()))
        return told or self._say("payment.noted", title=title, name=self._names[seat])

    def payers(self, payment: Payment) -> str:
        noted = Counter(seat for key, seat in self._state.draft.payments if key == payment.note)
        each = (
            self._say("payment.so-far", name=self._names[seat], n=n) if n > 1 else self._names[seat]
            for seat, n in sorted(noted.items())
        )
        return ", ".join(each) or self._say("box.nobody")

    def fate(self, card: str) -> str:
        outcome = self._state.outcome
        holders = {c: seat for seat in outcome.left for c in outcome.cards_of(seat)}
        fate, seat = self._state.draft.boxes.get(card, ("held", holders.get(card)))
        return "" if seat is None else self._say(f"fate.{fate}", name=self._names[seat])

    def standings(self) -> list[Standing]:
        """In playing order during a round, and the winners first once the game is over."""
        state = self._state
        if state.over or state.obstacle:
            chips, ranked = state.final_chips(), [each.seat for each in state.ledger.last_playing]
        else:
            lying, ranked = state.on_table.chips(), state.playing
            chips = {seat: lying[seat] for seat in sorted(state.table.ranking())}
        winners = () if state.obstacle else state.table.winners
        return [
            Standing(
                self._names[seat],
                n,
                self._note(seat),
                out=seat not in ranked,
                seat=seat,
                won=seat in winners,
            )
            for seat, n in chips.items()
        ]

    def if_stopped(self) -> "View":
        return View(State(self._state.book.after([["end", "agreed"]])), self._language)

    def winners(self) -> list[str]:
        return [self._names[seat] for seat in self._state.table.winners]

    def _note(self, seat: int) -> str:
        state = self._state
        if seat in state.gone or seat in state.ruined:
            return self._say("note.gone" if seat in state.gone else "note.ruined")
        borrowed = state.ledger.accounts[seat].borrowed
        return self._say("note.borrowed", n=borrowed) if borrowed else ""

    def chips_before(self, entry: int) -> dict[str, int]:
        return chips_by_name(self._state.table.after(entry - 1), self._names)

    def changes(self, entry: int) -> list[Standing]:
        before, result = self.chips_before(entry), self._state.result(entry)
        return [
            Standing(
                name,
                chips,
                change=chips - before.get(name, chips),
                account=account(
                    self._state.rules, self._language, result.events, self._names.index(name)
                ),
            )
            for name, chips in result.chips.items()
        ]

    def reasons(self, entry: int) -> list[Reason]:
        variant, events = self._state.book.variant, self._state.result(entry).events
        return explain(variant, self._language, self._names, events)

    def told(self, entry: int) -> str:
        result = self._state.result(entry)
        if isinstance(result, StepResult):
            return " ".join(self._narrator.step(result))
        return self.entry(self._state.book.entries[entry])

    def entry(self, entry: Draft | Step) -> str:
        """As it was noted, whether or not it holds."""
        if isinstance(entry, Step):
            return self._say(f"{entry.kind}.by", name=self._names[entry.seat])
        key = "story.opera" if entry.grand_opera else "story.wins"
        return self._language.say(key, name=self._names[entry.outcome.winner])

    def handovers(self, before: State) -> list[str] | None:
        """How real chips go from there to here. None if moving them is not enough."""
        now = self._state
        if now.obstacle or before.names != now.names:
            return None
        moves = handovers(before.on_table, now.on_table)
        return None if moves is None else [self._narrator.handover(*move) for move in moves]

    def beyond(self, other: "View") -> list[str]:
        """What this version of the game has, from where the other one differs."""
        state, book = self._state, self._state.book
        shared = common(book.entries, other._state.book.entries)
        lines = []
        for at in range(shared, len(book.entries)):
            ours, theirs = self._review(at), other._review(at)
            apart = [line for line in ours if line not in theirs] if theirs else []
            lines.append(" ".join([self.numbered(at), *apart]))
        if book.draft != other._state.book.draft and book.draft.is_begun:
            card = self._language.card
            what = ", ".join(f"{card(each)} {self.fate(each)}" for each in state.draft.boxes)
            lines.append(
                self._say(f"versions.begun{'-with' * bool(what)}", n=state.number, what=what)
            )
        return lines

    def _review(self, entry: int) -> list[str]:
        """What was noted in that round. Nothing, for a step or for what does not hold."""
        state = self._state
        if state.correcting or entry >= state.entries or not state.is_round(entry):
            return []
        view = View(State(state.book.after([["correct", entry]])), self._language)
        rules, nobody = state.rules, self._say("box.nobody")
        noted = {self._language.card(card): view.fate(card) or nobody for card in rules.stakes}
        noted |= {self._language.words(p.title): view.payers(p) for p in rules.noted_payments}
        for seat in view._state.losers:
            noted[self._say("review.hand", name=self._names[seat])] = view.hand(seat)
        return [self._say("versions.noted", what=what, how=how) for what, how in noted.items()]

    def numbered(self, at: int) -> str:
        """An entry with its round's number, even one that is set aside."""
        entries = self._state.book.entries + self._state.book.set_aside
        if isinstance(entries[at], Step):
            return self.entry(entries[at])
        number = rounds_in(entries[: at + 1])
        return self._say("versions.round", n=number, what=self.entry(entries[at]))

    def chart(self) -> chart.Chart | None:
        state = self._state
        rounds = [state.result(at).chips for at in range(state.entries) if state.is_round(at)]
        return chart.chart([self.chips_before(0), *rounds]) if rounds else None

    def hand(self, seat: int) -> str:
        state = self._state
        hand, held = state.draft.left.get(seat), state.held_by(seat)
        if hand is None:
            return self._say("review.missing")
        if not isinstance(hand, int):
            return " ".join(map(self._language.card, hand))
        count = state.count(seat)
        size = self._say("review.cards" if count else "review.worth", n=count or hand)
        return self._say("review.with", size=size, cards=held) if held else size

    def faults(self) -> dict[str, str]:
        """By the line of the review that each belongs to."""
        found: dict[str, str] = {}
        for fault in [] if self._state.next_question() else self._state.faults():
            key, which = (fault.entry, "") if isinstance(fault.entry, str) else fault.entry
            which = self._state.outcome.payments[int(which)][0] if key == "payments" else which
            if key == "held" and which not in self._state.rules.stakes:
                key, which = "left", self._state.outcome.held[which]
            line = f"box{which}" if which in PACK else "runs" if key == "runs" else f"{key}{which}"
            found.setdefault(line, fault_words(fault, self._language))
        return found

    def obstacle(self) -> str:
        problem = self._state.obstacle
        return problem.cause(self._language.code) if problem else ""

    def steps(self) -> dict[str, list[int]]:
        return open_steps(self._state)
