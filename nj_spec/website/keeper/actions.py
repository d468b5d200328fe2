"""What the score keeper's page asks. Each reply but the last two has a game and its screen."""

from typing import Any

from nj_spec.files.records.writer import record_yaml
from nj_spec.game.scored.scorebook import common, rounds_in
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.keeper.evening import evening
from nj_spec.website.keeper.forms import EntryError
from nj_spec.website.keeper.screens import screen
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import (
    StoredGame,
    book_of,
    last_change,
    met,
    new_game,
    pack,
    unpack,
)
from nj_spec.website.keeper.taps import tapped

_LONGEST_SCANNED = 1800
"""Past this, the squares of a code are too small on a phone's screen."""


_last_log: dict[tuple[int, ...], list[list[Any]]] = {}


def _shown(
    game: StoredGame, request: Request, error: EntryError | None = None, undone: Any = None
) -> Reply:
    return {"game": game, **screen(game, request.language, request.asked["now"], error, undone)}


def start_game(request: Request) -> Reply:
    from nj_spec.website.rules.subjects import subject_of

    variant = subject_of(request.asked, request.language).variant
    return _shown(new_game(variant, request.asked["now"]), request)


def tap(request: Request) -> Reply:
    """With no taps, it only draws. A mistake stops those that follow it.

    A long log is slow to send both ways. So a page that has the last reply's game may leave it out
    and give its `length`. The reply's log then goes on `from` a place in that one.
    """
    before, length = request.asked["game"], request.asked.get("length")
    if length is not None:
        if (log := _last_log.get(_stamp(before, length))) is None:
            return {}
        before = {**before, "log": log}
    game, error = _tapped(before, request)
    undoes = any(each["tap"] == ["undo"] for each in request.asked["taps"])
    taken_back = before["log"][: len(game["log"]) + 1]
    undone = (
        {**before, "log": taken_back} if undoes and len(taken_back) > len(game["log"]) else None
    )
    reply = _shown(game, request, error, undone)
    _last_log.clear()
    _last_log[_stamp(game, len(game["log"]))] = game["log"]
    kept = common(before["log"], game["log"]) if length else 0
    return reply | {"game": {**game, "log": game["log"][kept:]}, "from": kept}


def _stamp(game: StoredGame, length: int) -> tuple[int, ...]:
    return game["begun"], last_change(game), length


def _tapped(game: StoredGame, request: Request) -> tuple[StoredGame, EntryError | None]:
    book_of(game)
    try:
        for each in request.asked["taps"]:
            game = tapped(game, each, request.language)
    except EntryError as error:
        return game, error
    return game, None


def rematch(request: Request) -> Reply:
    """The same rules and amounts for those who have not left, once they have seen the names."""
    book = book_of(request.asked["game"])
    state = State(book)
    seats = [seat for seat in range(len(book.names)) if seat not in state.gone + state.awaited]
    fields = {f"name{row}": book.names[seat] for row, seat in enumerate(seats)}
    fields |= {f"chips{row}": str(book.chips[s]) for row, s in enumerate(seats) if s in book.chips}
    game = new_game(book.variant, request.asked["now"])
    game["at"]["fields"] = fields
    game["evening"] = evening(request.asked["game"], state)
    return _shown(game, request)


def receive_game(request: Request) -> Reply:
    """From a `link` or a backup's `game`. With `ours`, if this phone has the same game."""
    theirs = unpack(request.asked.get("link") or pack(request.asked.get("game", {})))
    ours = request.asked.get("ours")
    return _shown(met(_tapped(ours, request)[0], theirs) if ours else theirs, request)


def send_game(request: Request) -> Reply:
    from nj_spec.documents.blocks import Code
    from nj_spec.output.qr_art import qr_code

    link = request.asked["address"] + pack(request.asked["game"])
    scanned = Code(
        link if len(link) <= _LONGEST_SCANNED else "", request.language.say("keeper.scan")
    )
    return {"link": link, "code": qr_code(scanned).svg}


def game_record(request: Request) -> Reply:
    """Its whole rounds, as far as they hold."""
    book, language = book_of(request.asked["game"]), request.language
    state = State(book)
    aside = rounds_in(state.left_out)
    lacks = [language.say("keeper.aside.not-in-file", n=aside)] * bool(aside)
    lacks += [language.say("keeper.aside.unfinished", n=state.number)] * state.draft.is_begun
    name = language.say("keeper.file", date=request.asked["date"])
    return {
        "yaml": record_yaml(state.table.record(), "\n".join(lacks)),
        "file": name,
        "problems": [{"severity": "warning", "text": text} for text in lacks],
    }
