"""A variant's rules once they all have a value, and what follows from them."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from nj_spec.cards import CARDS, INDEX, JOKERS, KING, KITTY, PACK, RANKS, SUITS, rank_of, suit_of
from nj_spec.rules.declarations import RULES, Declarations
from nj_spec.rules.kinds import usual_size
from nj_spec.rules.payments import Payment, built_in_payments, own_payments
from nj_spec.rules.plain_numbers import plain_numbers

_ATTRIBUTES = [rule.attribute for rule in RULES.values()]


@dataclass(frozen=True, kw_only=True)
class Rules(Declarations):
    """Every rule of a variant. `rules["scoring.cards"]` is `rules.scoring_cards`."""

    def __post_init__(self) -> None:
        self._take({key: self[key] for key in RULES})

    def _take(self, values: Mapping[str, Any]) -> None:
        for key, given in values.items():
            declared, value = RULES[key], plain_numbers(given)
            if not declared.kind.accepts(value):
                raise ValueError(f"{key} cannot be {value!r}")
            object.__setattr__(self, declared.attribute, declared.kind.freeze(value))
        self._split_chips()

    def _split_chips(self) -> None:
        """Programs read `chips_start` as one number, so it stays one."""
        start: Any = self.chips_start
        by_size = start if isinstance(start, Mapping) else self.chips_by_size
        if by_size is not None and (by_size is start or start in by_size.values()):
            start = by_size[usual_size(set(by_size) & set(self.players) or by_size)]
        else:
            by_size = None
        object.__setattr__(self, "chips_start", start)
        object.__setattr__(self, "chips_by_size", by_size)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        """An older pickle lacks the newer rules."""
        vars(self).update({name: state.get(name, getattr(self, name)) for name in _ATTRIBUTES})
        vars(self).update(chips_by_size=state["chips_by_size"])

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Each new game looks its rules up."""
        return hash(tuple(self.whole(key) for key in RULES))

    def __getitem__(self, key: str) -> Any:
        return getattr(self, RULES[key].attribute)

    def whole(self, key: str) -> Any:
        """A rule's value, as it is compared and written: `chips.start` may then be a table."""
        return self.chips_by_size if key == "chips.start" and self.chips_by_size else self[key]

    def changed(self, values: Mapping[str, Any]) -> "Rules":
        """A copy with these rules replaced whole, given by dotted name."""
        # `dataclasses.replace` would check every rule again, and a search makes thousands.
        rules, ours = object.__new__(type(self)), vars(self)
        vars(rules).update({name: ours[name] for name in _ATTRIBUTES}, chips_by_size=None)
        rules._take({"chips.start": self.whole("chips.start"), **values})
        return rules

    def plain(self, key: str) -> Any:
        """A rule's value as JSON."""
        return RULES[key].kind.plain(self.whole(key))

    def essence(self, key: str) -> Any:
        return RULES[key].kind.essence(self.whole(key))

    def differences(self, other: "Rules") -> list[str]:
        return [key for key in RULES if self.whole(key) != other.whole(key)]

    @property
    def fingerprint(self) -> str:
        # Defaults are left out, so that a rule added to the language changes no fingerprint.
        changes = {key: self.essence(key) for key in self.differences(DEFAULTS)}
        return hashlib.sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:8]

    @property
    def stakes(self) -> dict[str, int]:
        """What each box really costs, multiplier included, in board order."""
        order = sorted(self.board_stakes, key=lambda card: (self.board_stakes[card], INDEX[card]))
        return {card: self.board_stakes[card] * self.board_multiplier for card in order}

    @property
    def stake_total(self) -> int:
        return sum(self.stakes.values())

    @cached_property
    def all_payments(self) -> tuple[Payment, ...]:
        return (*built_in_payments(self, tuple(self.stakes)), *own_payments(self))

    @cached_property
    def has_kitty(self) -> bool:
        return any(KITTY in (each.payer, each.payee) for each in self.payments.values())

    @property
    def pot_names(self) -> list[str]:
        """The board cards in board order, then the kitty if there is one."""
        return [*self.stakes, *[KITTY] * self.has_kitty]

    @property
    def pack(self) -> tuple[str, ...]:
        return CARDS[: len(PACK) + self.deal_jokers]

    @cached_property
    def wild_cards(self) -> tuple[str, ...]:
        return tuple(card for card in self.pack if card in JOKERS or card in self.play_wild)

    def cards_named(self, key: str) -> list[str]:
        """Those in a rule's value."""
        if key == "payments":
            return [card for each in self.payments.values() for card in each.cards_named]
        listed = self[key] if isinstance(self[key], tuple | Mapping) else ()
        return [card for card in listed if card in INDEX]

    def payments_due(self, grand_opera: bool) -> list[Payment]:
        return [each for each in self.all_payments if each.opera in (None, grand_opera)]

    def payment(self, key: str) -> Payment:
        """By its events' `debt`."""
        return self._payments_by_key[key]

    @cached_property
    def _payments_by_key(self) -> dict[str, Payment]:
        return {each.key: each for each in reversed(self.all_payments)}

    @property
    def noted_payments(self) -> list[Payment]:
        return [payment for payment in self.all_payments if payment.is_noted]

    @property
    def counts_runs(self) -> bool:
        """Whether it matters how many runs each player ends."""
        return any(payment.when == "earns-bonus" for payment in self.all_payments)

    def cards_sought(self, grand_opera: bool) -> set[str]:
        """Those of which it matters who is left with them."""
        due = self.payments_due(grand_opera)
        return {card for each in due if each.when in ("loses", "left-with") for card in each.cards}

    def scale_price(self, card: str) -> int:
        """What a card left in hand pays by the scale alone."""
        rank = rank_of(card) + 1
        if self.scoring_cards == "value":
            return min(rank, 10)
        return 10 if self.scoring_cards == "courts-ten" and rank > 10 else 1

    def price(self, card: str) -> int:
        return self.scoring_overrides.get(card, self.scale_price(card))

    @cached_property
    def run_enders(self) -> frozenset[str]:
        kings = (card for card in PACK if rank_of(card) == KING and self.play_king == "new-run")
        return frozenset((*kings, *self.stop_cards, *self.pack[len(PACK) :]))

    @property
    def stop_cards(self) -> tuple[str, ...]:
        """`play.stops`, less the kings that end a run anyway, which a wild one does not."""
        wraps = self.play_king == "wrap"
        stops = (card for card in self.play_stops if card in self.pack)
        return tuple(
            card for card in stops if wraps or rank_of(card) != KING or card in self.play_wild
        )

    def peers(self, card: str) -> tuple[str, ...]:
        """The cards that would do in a run in place of this one, itself included."""
        return (card,) if self.play_suits == "followed" else tuple(card[:-1] + s for s in SUITS)

    def continuations(self, card: str) -> tuple[str, ...]:
        """The cards that go on from this one in a run; none if it ends the run."""
        above = RANKS[(rank_of(card) + 1) % len(RANKS)] + suit_of(card)
        return () if card in self.run_enders else self.peers(above)

    @property
    def opera_penalties(self) -> str:
        """`grand_opera.penalty_chips`, or just "due" where no sweep can touch them."""
        sweepable = self.grand_opera_sweep and self.scoring_held_paid_to == "box"
        fate = self.grand_opera_penalty_chips
        return fate if sweepable or fate == "waived" else "due"

    @property
    def on_credit(self) -> bool:
        """Nobody is ever ruined, so the starting chips change nothing."""
        return self.game_ruin == "credit"

    @property
    def eliminates(self) -> bool:
        """The game goes on without the ruined, so a table can shrink."""
        return self.game_ruin == "eliminates"

    @property
    def pots_run_away(self) -> bool:
        """Whether pots can double round after round, with nobody's purse to stop them."""
        held = self.scoring_held_penalty if self.scoring_held_paid_to == "box" else "none"
        doubling = "match-pot" in (held, self.claim_forgotten)
        return doubling and self.game_ruin == "credit"

    def chips_for(self, size: int) -> int:
        """What each player starts with, at a table of this many."""
        return (
            self.chips_by_size.get(size, self.chips_start)
            if self.chips_by_size
            else self.chips_start
        )

    def hands(self, size: int) -> tuple[int, ...]:
        """How many cards each of so many players gets, from the one after the dealer."""
        if size not in self.deal_cards:
            return ()
        each, extra = (
            divmod(len(self.pack), size) if self.deal_whole_pack else (self.deal_cards[size], 0)
        )
        return (each + 1,) * extra + (each,) * (size - extra)

    def talon(self, size: int) -> int:
        return len(self.pack) - sum(self.hands(size))

    def round_limit(self, size: int) -> int | None:
        """For a game that this many players started."""
        limits = (self.game_rounds, self.game_deals_each and self.game_deals_each * size)
        return min(filter(None, limits), default=None)

    def at(self, size: int) -> "Rules":
        """What remains of these rules for a game that this many players start."""
        chips = 0 if self.game_ruin == "credit" else self.chips_for(size)
        narrowed = self.changed({"players": [size], "chips.start": chips})
        rows = {n: self.deal_cards[n] for n in narrowed.round_sizes if n in self.deal_cards}
        return narrowed.changed({"deal.cards": rows})

    @property
    def round_sizes(self) -> tuple[int, ...]:
        """The numbers of players that a round can have, eliminations included."""
        if self.game_ruin != "eliminates":
            return self.players
        return tuple(size for size in self.deal_cards if size <= max(self.players))

    @property
    def can_fail_to_skip(self) -> bool:
        """Whether a run that skips ranks, round and round, can find no taker at all."""
        only_jokers = self.deal_jokers >= min(self.round_sizes, default=len(CARDS))
        return self.play_holding_back == "allowed" or self.play_suits == "followed" or only_jokers

    @property
    def runs_get_blocked(self) -> bool:
        """Whether a run can end because nobody goes on."""
        endless = self.play_blocked == "skip-rank" and self.play_king == "wrap"
        return not endless or self.can_fail_to_skip

    @property
    def scores_per_card(self) -> bool:
        return all(self.price(card) == 1 for card in self.pack)

    @property
    def fines_held_cards(self) -> bool:
        return self.scoring_held_penalty != "none"

    @cached_property
    def longest_opera(self) -> int:
        """An upper bound on the size of a hand that can make a Grand Opéra."""
        restarts = self.grand_opera_restarts
        if restarts == "any" or (restarts == "after-king" and self.run_enders):
            return len(self.pack)
        if self.wild_cards:
            # One may stand for a stop card, or for a card that is already laid.
            return len(self.pack if self.play_king == "wrap" else RANKS)
        return _longest_run(tuple(map(self.continuations, PACK)))

    @property
    def sizes_without_opera(self) -> list[int]:
        """The table sizes whose hands are too long for a Grand Opéra."""
        longest = self.longest_opera
        return [size for size in self.round_sizes if min(self.hands(size), default=0) > longest]

    @property
    def has_opera(self) -> bool:
        possible = len(self.sizes_without_opera) < len(self.round_sizes)
        return self.grand_opera_condition != "none" and possible

    @property
    def opera_pays_less(self) -> bool:
        """Whether the average hand pays the winner less, with no sweep to make up for it."""
        usual = sum(map(self.price, self.pack))
        scale = len(self.pack) if self.grand_opera_scale == "per-card" else usual
        return not self.grand_opera_sweep and scale * self.grand_opera_multiplier < usual


@lru_cache(maxsize=64)
def _longest_run(continuations: tuple[tuple[str, ...], ...]) -> int:
    """Cached apart, since few rules bear on it and a search changes many."""
    after, longest = dict(zip(PACK, continuations, strict=True)), 0
    for card in PACK:
        laid = {card}
        while wanted := [each for each in after[card] if each not in laid]:
            # A card that ends the run is laid only for want of another.
            card = min(wanted, key=lambda each: not after[each])
            laid.add(card)
        longest = max(longest, len(laid))
    return longest


DEFAULTS = Rules()
