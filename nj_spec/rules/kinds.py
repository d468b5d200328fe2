"""The kinds of value that a rule can take. Each knows its range and its JSON Schema."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from nj_spec.cards import CARDS, INDEX, PACK, SUITS, in_order

K = TypeVar("K")
Schema = dict[str, Any]

NONE = "none"
TABLE_SIZES = range(2, 13)
JOKER = "joker"
"""In a file, all the jokers that are dealt."""
_RANKS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_SUITS = "clubs diamonds hearts spades"
PLURALS = {name: PACK[4 * at : 4 * at + 4] for at, name in enumerate(_RANKS.split())} | {
    name: PACK[at :: len(SUITS)] for at, name in enumerate(_SUITS.split())
}
"""In a file's lists, the cards of a rank or of a suit."""


class Entries(Mapping[K, int], Generic[K]):
    """A table of a rule: a mapping that cannot change, and so can be hashed."""

    def __init__(self, entries: Mapping[K, int]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: K) -> int:
        return self._entries[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


class Kind:
    merges = False
    """A table whose entries add up from file to file, where any other value is replaced whole."""
    is_inventory = False
    """A table of all that there is, like the board: what it leaves out does not exist."""

    @property
    def choices(self) -> tuple[Any, ...]:
        """All the values, where they are few enough to pick from."""
        return ()

    def schema(self) -> Schema:
        raise NotImplementedError

    def accepts(self, value: Any) -> bool:
        raise NotImplementedError

    def freeze(self, value: Any) -> Any:
        """The one form in which equal values compare equal."""
        return value

    def plain(self, value: Any) -> Any:
        """The value as JSON."""
        return value

    def essence(self, value: Any) -> Any:
        """The same, without what only names it. Fingerprints and comparisons look at this."""
        return self.plain(value)

    def listed(self, table: Mapping[Any, int]) -> list[Any]:
        """A table's entries, in the order in which people are told them."""
        return sorted(table, key=table.__getitem__) if self.is_inventory else list(table)


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[str, ...]

    @property
    def choices(self) -> tuple[Any, ...]:
        return self.options

    def schema(self) -> Schema:
        return {"enum": list(self.options)}

    def accepts(self, value: Any) -> bool:
        return value in self.options


@dataclass(frozen=True)
class Flag(Kind):
    @property
    def choices(self) -> tuple[Any, ...]:
        return (True, False)

    def schema(self) -> Schema:
        return {"type": "boolean"}

    def accepts(self, value: Any) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Number(Kind):
    low: int
    high: int
    unit: str
    step: int = 1
    """The least change that a table would bother to make."""

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}

    def accepts(self, value: Any) -> bool:
        return type(value) is int and self.low <= value <= self.high


@dataclass(frozen=True)
class Limit(Number):
    """A number, or no limit: `none` in a file and None once resolved."""

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), {"const": NONE}]}

    def accepts(self, value: Any) -> bool:
        return value in (None, NONE) or super().accepts(value)

    def freeze(self, value: Any) -> Any:
        return None if value == NONE else value


@dataclass(frozen=True)
class NumberBySize(Number):
    """One number, or one for each table size. Unlike a table, it is replaced whole."""

    @property
    def table(self) -> "EntryTable":
        return EntryTable(Number(self.low, self.high, self.unit), by_card=False)

    def schema(self) -> Schema:
        by_size = {"additionalProperties": super().schema(), "minProperties": 1}
        return {"anyOf": [super().schema(), self.table.schema() | by_size]}

    def accepts(self, value: Any) -> bool:
        return super().accepts(value) or (self.table.accepts(value) and bool(value))

    def freeze(self, value: Any) -> Any:
        return self.table.freeze(value) if isinstance(value, Mapping) else value

    def plain(self, value: Any) -> Any:
        return self.table.plain(value) if isinstance(value, Mapping) else value


SIZE = Number(TABLE_SIZES[0], TABLE_SIZES[-1], "players")


@dataclass(frozen=True)
class TableSizes(Kind):
    def schema(self) -> Schema:
        ranges = [f"{low}-{high}" for low in TABLE_SIZES for high in TABLE_SIZES if low <= high]
        sizes = {"type": "array", "items": SIZE.schema(), "minItems": 1}
        return {"anyOf": [SIZE.schema(), {"enum": ranges}, sizes]}

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list | tuple) and bool(value) and all(map(SIZE.accepts, value))

    def freeze(self, value: Any) -> Any:
        return tuple(sorted(set(value)))

    def plain(self, value: Any) -> Any:
        return list(value)


@dataclass(frozen=True)
class CardList(Kind):
    def schema(self) -> Schema:
        return {"type": "array", "items": {"enum": [*CARDS, JOKER, *PLURALS]}, "uniqueItems": True}

    def accepts(self, value: Any) -> bool:
        if not isinstance(value, list | tuple):
            return False
        return all(card in CARDS for card in value) and len(set(value)) == len(value)

    def freeze(self, value: Any) -> Any:
        return in_order(value)

    def plain(self, value: Any) -> Any:
        return list(value)


USUAL = "usual"


@dataclass(frozen=True)
class CardOrder(Kind):
    """`USUAL`, or some cards in an order that matters."""

    def schema(self) -> Schema:
        cards = {"type": "array", "items": {"enum": list(PACK)}, "uniqueItems": True, "minItems": 1}
        return {"anyOf": [{"const": USUAL}, cards]}

    def accepts(self, value: Any) -> bool:
        return value == USUAL or (CardList().accepts(value) and set() < set(value) <= set(PACK))

    def freeze(self, value: Any) -> Any:
        return value if value == USUAL else tuple(value)

    def plain(self, value: Any) -> Any:
        return value if value == USUAL else list(value)


@dataclass(frozen=True)
class Denominations(Kind):
    """What tokens are worth: a few amounts, among them 1."""

    amount = Number(1, 10_000, "chips")
    most = 6

    def schema(self) -> Schema:
        amounts = {"type": "array", "items": self.amount.schema(), "contains": {"const": 1}}
        return amounts | {"uniqueItems": True, "maxItems": self.most}

    def accepts(self, value: Any) -> bool:
        listed = isinstance(value, list | tuple) and all(map(self.amount.accepts, value))
        return listed and 1 in value and len(set(value)) == len(value) <= self.most

    def freeze(self, value: Any) -> Any:
        return tuple(sorted(value))

    def plain(self, value: Any) -> Any:
        return list(value)


@dataclass(frozen=True)
class EntryTable(Kind):
    """Cards or table sizes, each with a number. Files merge it entry by entry."""

    entry: Number
    by_card: bool
    is_inventory: bool = False
    merges = True

    @property
    def keys(self) -> tuple[Any, ...]:
        cards = PACK if self.is_inventory else CARDS  # a joker has no box
        return cards if self.by_card else tuple(TABLE_SIZES)

    def differing(self, *tables: Mapping[Any, int]) -> tuple[Any, ...]:
        """The entries on which these do not all agree."""
        return tuple(key for key in self.keys if len({table.get(key) for table in tables}) > 1)

    def schema(self) -> Schema:
        # To an editor the key in `3: 15` is a number, and to JSON it is text.
        names = list(dict.fromkeys([*map(str, self.keys), *self.keys]))
        names += [JOKER] * (self.keys == CARDS)
        return {
            "type": "object",
            "propertyNames": {"enum": names},
            "additionalProperties": {"anyOf": [self.entry.schema(), {"const": NONE}]},
        }

    def accepts(self, value: Any) -> bool:
        return isinstance(value, Mapping) and all(
            key in self.keys and self.entry.accepts(number) for key, number in value.items()
        )

    def freeze(self, value: Any) -> Any:
        keys = sorted(value, key=INDEX.__getitem__) if self.by_card else sorted(value)
        return Entries({key: value[key] for key in keys})

    def plain(self, value: Any) -> Any:
        return {str(key): number for key, number in value.items()}


def usual_size(sizes: Iterable[int]) -> int:
    """Four players, or the nearest that there can be."""
    return min(sizes, key=lambda size: (abs(size - 4), -size))
