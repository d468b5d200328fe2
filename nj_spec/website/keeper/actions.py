"""What the score keeper's page asks. Each reply but the last two has a game and its screen."""

from nj_spec.files.records.writer import record_yaml
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.keeper.forms import EntryError
from nj_spec.website.keeper.screens import screen
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import StoredGame, book_of, new_game, pack, unpack
from nj_spec.website.keeper.taps import tapped

_LONGEST_SCANNED = 1800
"""Past this, the squares of a code are too small on a phone's screen."""


def _shown(game: StoredGame, request: Request, error: EntryError | None = None) -> Reply:
    before = request.asked["game"]["log"] if "taps" in request.asked else []
    undone = [fact for _, facts in before[len(game["log"]) :] for fact in facts]
    return {"game": game, **screen(game, request.language, request.asked["now"], error, undone)}


def start_game(request: Request) -> Reply:
    from nj_spec.website.rules.subjects import subject_of

    variant = subject_of(request.asked, request.language).variant
    return _shown(new_game(variant, request.asked["now"]), request)


def tap(request: Request) -> Reply:
    """With no taps, it only draws. A mistake stops those that follow it."""
    game = request.asked["game"]
    book_of(game)
    try:
        for each in request.asked["taps"]:
            game = tapped(game, each, request.language)
    except EntryError as error:
        return _shown(game, request, error)
    return _shown(game, request)


def rematch(request: Request) -> Reply:
    """The same rules and amounts for those who have not left, once they have seen the names."""
    book = book_of(request.asked["game"])
    state = State(book)
    seats = [seat for seat in range(len(book.names)) if seat not in state.gone + state.awaited]
    fields = {f"name{row}": book.names[seat] for row, seat in enumerate(seats)}
    fields |= {f"chips{row}": str(book.chips[s]) for row, s in enumerate(seats) if s in book.chips}
    game = new_game(book.variant, request.asked["now"])
    game["at"]["fields"] = fields
    return _shown(game, request)


def receive_game(request: Request) -> Reply:
    return _shown(unpack(request.asked["link"]), request)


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
    record = State(book).table.record()
    name = language.say("keeper.file", date=request.asked["date"])
    return {"yaml": record_yaml(record), "file": name}
