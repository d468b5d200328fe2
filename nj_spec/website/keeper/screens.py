"""Draws a screen of the score keeper. Each has a template of its name, which words it from here."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from nj_spec.cards import PACK, RANKS, SUITS
from nj_spec.documents import narration
from nj_spec.documents.live_game.settlement import Grounds, Reason, explain
from nj_spec.game.replay import RoundResult, StepResult
from nj_spec.game.scored.scorebook import Fact
from nj_spec.game.turn import pots_of
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.output import card_art
from nj_spec.output.html import environment
from nj_spec.output.layout import spans
from nj_spec.output.svg import picture
from nj_spec.rules.phrases import sizes_phrase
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
        "grounds": Grounds(book.variant, language, None),
        "spans": spans,
        "drawn": lambda card: Markup(_card_picture(card, language)),
        "language": language,
        "say": lambda key, **blanks: language.say(f"keeper.{key}", **blanks),
        "errors": {error.entry: language.words(error.words)} if error else {},
        "can_undo": bool(game["log"]),
        "undone": undone and _undone(undone, language),
        "now": now,
        "longest_name": LONGEST_NAME,
        "suits": {suit: [rank + suit for rank in RANKS] for suit in SUITS},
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


def _undone(facts: list[Fact], language: Language) -> str:
    """A tap may note several facts. The first that the catalogue names stands for them all."""
    for kind in ("settle", "winner", "opera", "hand", "step", *(fact[0] for fact in facts)):
        fact = next((fact for fact in facts if fact[0] == kind), None)
        if fact and language.has(f"keeper.undone.{kind}"):
            return language.say(f"keeper.undone.{kind}", card=fact[1:] and fact[1])
    return language.say("keeper.undone.other")


def _card_picture(card: str, language: Language) -> str:
    drawing = card_art.card(card, language.index(card))
    return picture(drawing, card_art.CARD_WIDTH, card_art.CARD_HEIGHT, language.card_name(card))


class View:
    """What templates need to know of a game, worded or ready to be."""

    def __init__(self, state: State, language: Language) -> None:
        self._state, self._language = state, language
        self._names, self._results = state.names, state.position.results

    def _say(self, key: str, /, **blanks: Any) -> str:
        return self._language.say(f"keeper.{key}", **blanks)

    def news(self) -> str:
        state = self._state
        if not state.over:
            return self._say("under-way", n=state.number)
        if not state.ledger.rounds:
            return self._say("over.unplayed")
        winners = [self._names[seat] for seat in state.sitting.leaders()]
        return self._say("over.winners", names=winners, n=len(winners))

    def ending(self) -> str:
        sitting = self._state.sitting
        ruined = [self._names[seat] for seat in sorted(sitting.ruined) if seat in sitting.playing]
        why = sitting.ending or self._state.book.ended
        return self._say(f"over.{why}", names=ruined, n=sitting.ledger.rounds)

    def deal(self) -> str:
        ledger, names = self._state.ledger, self._names
        hands = {seat: ledger.hand_size(seat) for seat in self._state.playing}
        fewest = min(hands.values())
        longer = [names[seat] for seat, cards in hands.items() if cards > fewest]
        key = "table.deals-unevenly" if longer else "table.deals"
        return self._say(key, name=names[ledger.dealer], n=fewest, names=longer, more=fewest + 1)

    def pots(self) -> dict[str, int]:
        return pots_of(self._state.under_way)

    def fate(self, card: str) -> str:
        outcome = self._state.outcome
        holders = {c: seat for seat in outcome.left for c in outcome.cards_of(seat)}
        fate, seat = self._state.draft.boxes.get(card, ("held", holders.get(card)))
        return "" if seat is None else self._say(f"fate.{fate}", name=self._names[seat])

    def standings(self) -> list[Standing]:
        """In playing order during a round, and the winners first once the game is over."""
        state, sitting = self._state, self._state.sitting
        between = state.over or state.position.obstacle
        accounts = (state.ledger if between or state.lacks_dealer else state.under_way).accounts
        seats = [seat for seat in range(len(self._names)) if seat not in sitting.awaited]
        ranked = (
            [account.seat for account in state.ledger.last_playing] if between else state.playing
        )
        if between:
            seats.sort(key=lambda seat: (seat not in ranked, -sitting.standing(seat)))
        return [
            Standing(self._names[s], accounts[s].chips, self._note(s), out=s not in ranked)
            for s in seats
        ]

    def _note(self, seat: int) -> str:
        sitting = self._state.sitting
        if seat in sitting.gone or seat in sitting.ruined:
            return self._say("note.gone" if seat in sitting.gone else "note.ruined")
        return self._say("note.borrowed", n=n) if (n := sitting.borrowed[seat]) else ""

    def chips_before(self, entry: int) -> dict[str, int]:
        start = self._state.book.position(0).sitting.chips()
        return dict(self._results[entry - 1].chips) if entry else start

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
            return " ".join(narration.step_sentences(self._language, self._names, result))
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
            line = f"box{which}" if which in PACK else "runs" if key == "runs" else f"{key}{which}"
            found.setdefault(line, fault_words(fault, self._language))
        return found

    def obstacle(self) -> str:
        problem = self._state.position.obstacle
        return problem.cause(self._language.code) if problem else ""

    def steps(self) -> dict[str, list[int]]:
        return open_steps(self._state)
