"""Deals at random, from a key that stands for one round of one game."""

import hashlib
from typing import Final

from nj_spec.engine.chance import Pack, derive
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round

# Each round has separate streams, so that nothing else disturbs the order of the cards.
_CARDS: Final[i64] = 0
BOTS: Final[i64] = 1
FORGETTING: Final[i64] = 2
_DEALER: Final[i64] = 3


def seed_key(seed: int, size: int, purpose: str = "games") -> int:
    """What a user's seed comes to. Each table size and each purpose has its own deals."""
    words = f"{seed} {size} {purpose}"
    return int.from_bytes(hashlib.sha256(words.encode()).digest()[:8], "big") >> 2


def round_key(key: i64, game: i64, round_: i64) -> i64:
    return derive(derive(key, game), round_)


def deal_at_random(round_: Round, pack: Pack, key: i64) -> None:
    ledger = round_.ledger
    if ledger.dealer_is_open:
        ledger.name_dealer(ledger.playing[derive(key, _DEALER) % len(ledger.playing)].seat)
    pack.shuffle(derive(key, _CARDS))
    round_.deal_from(pack)
