"""A game as a browser stores it, and as a link carries it to another phone."""

import json
import zlib
from base64 import urlsafe_b64encode
from typing import Any

from nj_spec.game.referee import open_table
from nj_spec.game.scored.scorebook import Fact, Scorebook
from nj_spec.problems import InputError, refusal
from nj_spec.rules.variant import Variant
from nj_spec.website.own_rules import OwnRules, own_rules, variant_of
from nj_spec.website.rules.links import from_base64

VERSION = 1
_END = "1"
"""Says how a link is packed, and keeps a dash or an underscore from its end."""
_LONGEST = 2_000_000

At = dict[str, Any]
"""The screen that is showing, with what is half entered on it."""


class StoredGame(OwnRules):
    v: int
    begun: int
    """In milliseconds since 1970. It tells two games apart that started alike."""
    log: list[tuple[At, list[Fact]]]
    """For each tap that changed the game: where undoing it leads, and its facts."""
    at: At


def new_game(variant: Variant, now: int) -> StoredGame:
    return {"v": VERSION, "begun": now, **own_rules(variant), "log": [], "at": {"screen": "table"}}


def book_of(game: StoredGame) -> Scorebook:
    """It may have come from anywhere."""
    version = game.get("v") if isinstance(game, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise refusal("newer-game")
    try:
        screens = [game["at"], *(at for at, _ in game["log"])]
        if version != VERSION or not all(isinstance(at["screen"], str) for at in screens):
            raise ValueError("not a game")
        facts = (fact for _, facts in game["log"] for fact in facts)
        book = Scorebook(variant_of(game), facts)
        if book.names:
            open_table(book.start)
    except (InputError, ValueError, TypeError, LookupError, AttributeError):
        raise refusal("broken-game") from None
    return book


def pack(game: StoredGame) -> str:
    text = json.dumps(game, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") + _END


def unpack(link: str) -> StoredGame:
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(from_base64(link.removesuffix(_END)), _LONGEST)
        if not link.endswith(_END) or not unpacker.eof:
            raise ValueError("cut short")
        game: StoredGame = json.loads(text)
    except (ValueError, RecursionError, zlib.error):
        raise refusal("broken-game") from None
    book_of(game)
    return game
