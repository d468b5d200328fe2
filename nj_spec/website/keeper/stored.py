"""A game as a browser stores it, and as a link carries it to another phone."""

import json
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypedDict

from nj_spec.files.records.writing import inline_lines
from nj_spec.files.variants.resolving import check_untrusted_text
from nj_spec.play.scorebook import Fact, Scorebook
from nj_spec.problems import InputError, refusal
from nj_spec.rules.variant import Variant
from nj_spec.website.links import from_base64

VERSION = 1
_END = "1"
"""Says how a link is packed, and keeps a dash or an underscore from its end."""
_LONGEST = 2_000_000

At = dict[str, Any]
"""The screen that is showing, with what is half entered on it."""


class StoredGame(TypedDict):
    v: int
    begun: int
    """In milliseconds since 1970. It tells two games apart that started alike."""
    rules: str
    """Its own copy, so that a later change to the variant changes no game."""
    log: list[tuple[At, list[Fact]]]
    """For each tap that changed the game: where undoing it leads, and its facts."""
    at: At


def new_game(variant: Variant, now: int) -> StoredGame:
    rules = "\n".join(inline_lines(variant))
    return {"v": VERSION, "begun": now, "rules": rules, "log": [], "at": {"screen": "table"}}


@lru_cache(maxsize=4)
def _variant(rules: str) -> Variant:
    # Written out in full, it no longer says which of its rules are house rules.
    return replace(check_untrusted_text(rules).require(), base=None)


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
        book = Scorebook(_variant(game["rules"]), facts)
        if book.names:
            book.position(0)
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
