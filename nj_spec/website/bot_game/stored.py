"""A game against bots as a browser stores it. See docs/playing.md."""

import math
from typing import Any, TypedDict

from nj_spec.cards import in_order
from nj_spec.engine.faults import AmountError
from nj_spec.files.records.record import PASS, Move, RecordedRound
from nj_spec.game.log import Entry
from nj_spec.game.match import Match
from nj_spec.problems import InputError, refusal
from nj_spec.website.own_rules import OwnRules, own_rules, variant_of

VERSION = 1
LEVELS = ("random", "strong", "search")


class StoredRound(TypedDict):
    dealer: int
    hands: list[str]
    """By seat; empty for a player who is out."""
    moves: str
    """As in a record."""


class StoredMatch(OwnRules):
    v: int
    players: int
    bot: str
    seed: int
    rounds: list[StoredRound]
    seconds: float
    calling: bool
    stopped: str


def stored(match: Match) -> StoredMatch:
    return {
        "v": VERSION,
        **own_rules(match.variant),
        "players": match.size,
        "bot": match.bot,
        "seed": match.seed,
        "rounds": [_round(deal, match.size) for deal in match.deals],
        "seconds": round(match.seconds, 1),
        "calling": match.calling,
        "stopped": match.stopped,
    }


def _round(deal: Entry, size: int) -> StoredRound:
    dealt = deal.hands
    hands = [" ".join(dealt.get(seat, ())) for seat in range(size)]
    return {"dealer": deal.dealer, "hands": hands, "moves": " ".join(map(str, deal.moves))}


def match_of(game: Any) -> Match:
    """It may have been damaged, so every deal and move goes through the engine again."""
    version = game.get("v") if isinstance(game, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise refusal("newer-game")
    try:
        return _restored(game)
    except (InputError, AmountError, ValueError, TypeError, LookupError, AttributeError):
        raise refusal("broken-match") from None


def _restored(game: StoredMatch) -> Match:
    known = game["v"] == VERSION and game["bot"] in LEVELS
    if not known or not game["rounds"] or not math.isfinite(game["seconds"]):
        raise ValueError("not a game")
    match = Match(variant_of(game), game["players"], game["bot"], game["seed"])
    rounds = list(map(_recorded, game["rounds"]))
    match.restore(rounds, game["seconds"], bool(game["calling"]), game["stopped"])
    return match


def _recorded(round_: StoredRound) -> RecordedRound:
    hands = {seat: in_order(hand.split()) for seat, hand in enumerate(round_["hands"]) if hand}
    return RecordedRound(hands, tuple(map(_move, round_["moves"].split())), dealer=round_["dealer"])


def _move(word: str) -> Move:
    return Move(None) if word == PASS else Move(word.removesuffix("?"), not word.endswith("?"))
