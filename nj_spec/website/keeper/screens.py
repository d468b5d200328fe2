"""Draws a screen of the score keeper. Each has a template of its name, which words it from here."""

from collections import Counter
from pathlib import Path
from typing import Any

from markupsafe import Markup

from nj_spec.cards import PACK, RANKS, SUITS
from nj_spec.documents.live_game.settlement import Quotes, Reason, explain
from nj_spec.documents.narration import Narrator
from nj_spec.documents.phrases import customs_left_out
from nj_spec.game.replay import RoundResult, StepResult, chips_by_name
from nj_spec.game.scored.scorebook import Fact
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.output import card_art
from nj_spec.output.html import environment
from nj_spec.output.layout import spans
from nj_spec.output.svg import picture
from nj_spec.rules.payments import Payment
from nj_spec.rules.phrases import sizes_phrase
from nj_spec.rules.resolved import Rules
from nj_spec.website.bridge import Reply
from nj_spec.website.keeper import chart
from nj_spec.website.keeper.forms import LONGEST_NAME, EntryError
from nj_spec.website.keeper.routes import identity, open_steps, showing
from nj_spec.website.keeper.standing import Standing
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import StoredGame, book_of
from nj_spec.website.keeper.taps import fault_words

_TEMPLATES = Path(__file__).parent / "templates"


def screen(
    game: StoredGame, language: Language, now: int, error: EntryError | None, undone: list[Fact]
) -> Reply:
    """`undone` is the facts that the last tap took back."""
    book = book_of(game)
    state = State(book) if book.names else None
    at, view = showing(game["at"], state), state and View(state, language)
    rules, name = book.variant.rules, inert(language.words(book.variant.name))
    context = {
        "at": at,
        "book": book,
        "state": state,
        "view": view,
        "rules": rules,
        "variant_name": name,
        "sizes": sizes_phrase(language, rules.players),
        "quotes": Quotes(book.variant, language, None),
        "left_out": customs_left_out(language, book.variant),
        "spans": spans,
        "drawn": lambda card: Markup(_card_picture(card, language)),
        "language": language,
        "say": lambda key, **blanks: language.say(f"keeper.{key}", **blanks),
        "errors": {error.entry: language.words(error.words)} if error else {},
        "can_undo": bool(game["log"]),
        "undone": undone and _undone(undone, rules, language),
        "now": now,
        "longest_name": LONGEST_NAME,
        "suits": [[rank + suit for rank in RANKS] for suit in SUITS] + [rules.pack[len(PACK) :]],
    }
    html = environment(_TEMPLATES).get_template(f"keeper-{at['screen']}.html").render(context)
    running = bool(state and not state.over)
    about = {"players": language.join(book.names), "rules": name, "over": not running}
    summary = view and {**about, "news": view.news()}
    fields = at["fields"] if isinstance(at.get("fields"), dict) else {}
    return {
        "html": html,
        "on": identity(at),
        "summary": summary,
        "awake": running,
        "fields": fields,
    }


def _undone(facts: list[Fact], rules: Rules, language: Language) -> str:
    """A tap may note several facts. The first that the catalogue names stands for them all."""
    for kind in ("settle", "winner", "opera", "hand", "step", *(fact[0] for fact in facts)):
        fact = next((fact for fact in facts if fact[0] == kind), None)
        if fact and language.has(f"keeper.undone.{kind}"):
            about = fact[1:] and fact[1]
            title = next((each.title for each in rules.noted_payments if each.note == about), "")
            return language.say(f"keeper.undone.{kind}", card=about, title=title)
    return language.say("keeper.undone.other")


def _card_picture(card: str, language: Language) -> str:
    drawing = card_art.card(card, language.index(card))
    return picture(drawing, card_art.CARD_WIDTH, card_art.CARD_HEIGHT, language.card_name(card))


class View:
    """What templates need to know of a game, worded or ready to be."""

    def __init__(self, state: State, language: Language) -> None:
        self._state, self._language = state, language
        self._names, self._results = state.names, state.results
        self._narrator = Narrator(language, state.rules, state.names)

    def _say(self, key: str, /, **blanks: Any) -> str:
        return self._language.say(f"keeper.{key}", **blanks)

    def news(self) -> str:
        state = self._state
        if not state.over:
            return self._say("under-way", n=state.number)
        if not state.ledger.rounds:
            return self._say("over.unplayed")
        winners = [self._names[seat] for seat in state.table.winners]
        return self._say("over.winners", names=winners, n=len(winners))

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
        between = state.over or state.obstacle
        chips = (state.ledger if between or state.lacks_dealer else state.under_way).chips()
        seats = state.table.ranking() if between else sorted(state.table.ranking())
        ranked = [each.seat for each in state.ledger.last_playing] if between else state.playing
        shares = state.table.leftover() if state.over else {}
        return [
            Standing(
                self._names[s], chips[s] + shares.get(s, 0), self._note(s), out=s not in ranked
            )
            for s in seats
        ]

    def _note(self, seat: int) -> str:
        state = self._state
        if seat in state.gone or seat in state.ruined:
            return self._say("note.gone" if seat in state.gone else "note.ruined")
        borrowed = state.ledger.accounts[seat].borrowed
        return self._say("note.borrowed", n=borrowed) if borrowed else ""

    def chips_before(self, entry: int) -> dict[str, int]:
        return chips_by_name(self._state.table.after(entry - 1), self._names)

    def changes(self, entry: int) -> list[Standing]:
        before, after = self.chips_before(entry), self._results[entry].chips
        return [Standing(name, n, change=n - before.get(name, n)) for name, n in after.items()]

    def number_of(self, entry: int) -> int:
        return 1 + sum(isinstance(result, RoundResult) for result in self._results[:entry])

    def reasons(self, entry: int) -> list[Reason]:
        variant, events = self._state.book.variant, self._results[entry].events
        return explain(variant, self._language, self._names, events)

    def is_round(self, entry: int) -> bool:
        return isinstance(self._results[entry], RoundResult)

    def told(self, entry: int) -> str:
        result = self._results[int(entry)]
        if isinstance(result, StepResult):
            return " ".join(self._narrator.step(result))
        key = "story.opera" if result.grand_opera else "story.wins"
        return self._language.say(key, name=result.winner)

    def chart(self) -> chart.Chart | None:
        rounds = [result.chips for result in self._results if isinstance(result, RoundResult)]
        return chart.chart([self.chips_before(0), *rounds]) if rounds else None

    def hand(self, seat: int) -> str:
        state = self._state
        hand, held = state.draft.left.get(seat), state.held_by(seat)
        if hand is None:
            return self._say("review.missing")
        if not isinstance(hand, int):
            return " ".join(map(self._language.card, hand))
        return self._say("review.worth-with" if held else "review.worth", n=hand, cards=held)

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
