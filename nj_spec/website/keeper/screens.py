"""Draws a screen of the score keeper. Each has a template of its name, which words it from here."""

from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from nj_spec.cards import KITTY, PACK, RANKS, SUITS
from nj_spec.documents.live_game.settlement import Quotes
from nj_spec.documents.phrases import customs_left_out
from nj_spec.game.scored.scorebook import Scorebook
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.output import card_art
from nj_spec.output.html import environment
from nj_spec.output.layout import spans
from nj_spec.output.svg import picture
from nj_spec.rules.phrases import sizes_phrase
from nj_spec.website.bridge import Reply
from nj_spec.website.keeper.evening import evening, tally
from nj_spec.website.keeper.forms import LONGEST_NAME, EntryError
from nj_spec.website.keeper.routes import identity, showing
from nj_spec.website.keeper.standing import scores
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import StoredGame, book_of, last_change, swapped
from nj_spec.website.keeper.view import View

_TEMPLATES = Path(__file__).parent / "templates"


def screen(
    game: StoredGame,
    language: Language,
    now: int,
    error: EntryError | None,
    undone: StoredGame | None,
) -> Reply:
    """`undone` is the game before its last tap was taken back."""
    news = undone and _undone(undone, language)
    book = book_of(game)
    state = State(book) if book.names else None
    at, view = showing(game, state), state and View(state, language)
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
        "ends_soon": _ends_soon,
        "spans": spans,
        "drawn": lambda card: Markup(_card_picture(card, language)),
        "language": language,
        "say": lambda key, **blanks: language.say(f"keeper.{key}", **blanks),
        "errors": {error.entry: language.words(error.words)} if error else {},
        "can_undo": bool(game["log"]),
        "undone": news,
        "versions": "other" in game and partial(_versions, game, language, now),
        "handovers": lambda: view and view.handovers(_uncorrected(game)),
        "evening": lambda: (games := evening(game, State(book)), tally(games)),
        "now": now,
        "longest_name": LONGEST_NAME,
        "suits": [[rank + suit for rank in RANKS] for suit in SUITS] + [rules.pack[len(PACK) :]],
    }
    html = environment(_TEMPLATES).get_template(f"keeper-{at['screen']}.html").render(context)
    running = bool(state and (state.obstacle or not state.over))
    about = {"players": language.join(book.names), "rules": name, "over": not running}
    summary = view and {**about, "news": view.news(), "scores": scores(language, view.standings())}
    fields = at["fields"] if isinstance(at.get("fields"), dict) else {}
    return {
        "html": html,
        "on": identity(at),
        "summary": summary,
        "awake": running,
        "fields": fields,
    }


def _ends_soon(book: Scorebook) -> bool:
    # It brings the bots in, which a game that is taken up again can do without.
    from nj_spec.game.prospects import ends_soon

    return ends_soon(book.start)


def _uncorrected(game: StoredGame) -> State:
    """The game as it last stood whole, before the correction that has just ended."""
    taps = reversed(range(1, len(game["log"])))
    books = (book_of({**game, "log": game["log"][:length]}) for length in taps)
    states = (State(book) for book in books if book.correcting is None)
    return next((each for each in states if not each.obstacle), None) or State(book_of(game))


def _versions(game: StoredGame, language: Language, now: int) -> list[dict[str, Any]]:
    """This phone's, then the other."""
    games = game, swapped(game)
    views = [_view(book_of(each), language) for each in games]
    return [
        {
            "view": view,
            "beyond": view.beyond(other or view) if view else [],
            "newer": last_change(each) > min(map(last_change, games)),
            "minutes": max(0, now - last_change(each)) // 60_000,
        }
        for each, view, other in zip(games, views, reversed(views), strict=True)
    ]


def _view(book: Scorebook, language: Language) -> View | None:
    return View(State(book), language) if book.names else None


def _undone(game: StoredGame, language: Language) -> str:
    """A tap may note several facts. The first that the catalogue names stands for them all."""
    book, facts = book_of(game), game["log"][-1][1]
    first = ("settle", "winner", "opera", "hand", "step")
    named = (f for kind in (*first, *(f[0] for f in facts)) for f in facts if f[0] == kind)
    kind, *about = next((f for f in named if language.has(f"keeper.undone.{f[0]}")), ["other"])
    titles = (each.title for each in book.variant.rules.noted_payments if [each.note] == about[:1])
    if kind == "settle" and book_of({**game, "log": game["log"][:-1]}).correcting is not None:
        kind = "correction"
    what = language.say(f"keeper.undone.{kind}", card=about and about[0], title=next(titles, ""))
    if book.touched is None:
        return language.say("keeper.undone.in-game", what=what)
    return language.say("keeper.undone.in-round", what=what, n=book.round_number(book.touched))


def _card_picture(card: str, language: Language) -> str:
    drawing = card_art.card(card, "" if card == KITTY else language.index(card))
    return picture(drawing, card_art.CARD_WIDTH, card_art.CARD_HEIGHT, language.card_name(card))
