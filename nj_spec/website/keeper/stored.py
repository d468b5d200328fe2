"""A game as a browser stores it, and as a link carries it to another phone."""

import json
import zlib
from base64 import urlsafe_b64encode
from typing import Any, NotRequired, TypedDict, cast

from nj_spec.game.referee import open_table
from nj_spec.game.scored.scorebook import Scorebook, common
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


class Version(TypedDict):
    log: list[list[Any]]
    """For each tap that changed the game: where undoing it leads, and its facts."""
    changed: NotRequired[int]
    """When the log last changed."""


class PastGame(TypedDict):
    chips: dict[str, int]
    winners: list[str]


class StoredGame(OwnRules, Version):
    v: int
    begun: int
    """In milliseconds since 1970. It tells two games apart that started alike."""
    at: At
    other: NotRequired[Version]
    """The same game as another phone has it, or as this one had it."""
    evening: NotRequired[list[PastGame]]
    """The games that this one is a rematch of."""


class _Books:
    """The book after each tap of the last log read, so that a long game is not read again."""

    def __init__(self, variant: Variant) -> None:
        self.variant, self._log, self._books = variant, list[list[Any]](), [Scorebook(variant)]

    def after(self, log: list[list[Any]]) -> Scorebook:
        shared = common(self._log, log)
        books = self._books[: shared + 1]
        for at, facts in log[shared:]:
            _check(at["screen"], str)
            books.append(books[-1].after(facts))
        self._log, self._books = list(log), books
        return books[-1].after(())


_last: list[_Books] = []


def new_game(variant: Variant, now: int) -> StoredGame:
    game = {"v": VERSION, "begun": now, **own_rules(variant), "log": [], "at": {"screen": "table"}}
    return cast(StoredGame, game)


def book_of(game: StoredGame) -> Scorebook:
    """It may have come from anywhere."""
    version = game.get("v") if isinstance(game, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise refusal("newer-game")
    try:
        _check(game["at"]["screen"], str)
        _check(game["begun"] + game.get("changed", 0), int)
        for past in game.get("evening", ()):
            _check(sum(past["chips"].values()), int)
            _check("".join(past["winners"]), str)
        if version != VERSION:
            raise ValueError("not a game")
        variant = variant_of(game)
        if not _last or _last[0].variant is not variant:
            _last[:] = [_Books(variant)]
        book = _last[0].after(game["log"])
        if book.names:
            open_table(book.start)
    except (InputError, ValueError, TypeError, LookupError, AttributeError):
        raise refusal("broken-game") from None
    return book


def _check(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(value)


def last_change(game: StoredGame) -> int:
    return game.get("changed", game["begun"])


def _version(game: StoredGame) -> Version:
    return {"log": game["log"], "changed": last_change(game)}


def swapped(game: StoredGame) -> StoredGame:
    """With its other version in the place of this one."""
    return {**game, **game["other"], "other": _version(game)}


def met(ours: StoredGame, theirs: StoredGame) -> StoredGame:
    """A game has come back. Unless it merely went on from ours, the table is asked."""
    went_on = common(ours["log"], theirs["log"]) == len(ours["log"])
    if ours["log"] == theirs["log"] or (went_on and last_change(theirs) >= last_change(ours)):
        return {**ours, **_version(theirs), "at": {"screen": "table"}}
    return {**ours, "other": _version(theirs), "at": {"screen": "versions", "received": True}}


def pack(game: StoredGame) -> str:
    sent = {key: value for key, value in game.items() if key != "other"}
    text = json.dumps(sent, separators=(",", ":"))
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
    game.pop("other", None)
    return {**game, "at": {"screen": "table"}}
