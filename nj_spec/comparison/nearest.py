"""Which published game is nearest to what someone remembers, and what to ask them next."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.loader import load_bundled
from nj_spec.rows import Cell, Row, Tabular
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant

Verdict = Literal["agrees", "differs", "unset"]
VERDICTS: tuple[Verdict, ...] = ("agrees", "differs", "unset")


@dataclass(frozen=True)
class Resemblance:
    """What one whole game's source says of the rules that a variant sets."""

    id: str
    agrees: tuple[str, ...]
    differs: tuple[str, ...]
    unset: tuple[str, ...]

    @property
    def game(self) -> Variant:
        return load_bundled(self.id)

    @property
    def distance(self) -> tuple[int, int]:
        return len(self.differs), -len(self.agrees)

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id} | {each: list(getattr(self, each)) for each in VERDICTS}


@dataclass(frozen=True, repr=False)
class Nearest(Tabular):
    """What `nearest` returns."""

    variant: Variant
    games: tuple[Resemblance, ...]
    """Nearest first."""

    def __repr__(self) -> str:
        return f"<Nearest to {self.variant.name.en!r}: {', '.join(self.tied) or self.games[0].id}>"

    def rows(self) -> list[Row]:
        """For each game, how many rules it agrees with, differs from and leaves unset."""
        return [
            {"id": g.id} | {each: len(getattr(g, each)) for each in VERDICTS} for g in self.games
        ]

    def _cells(self) -> Iterator[Cell]:
        return ((row["id"], each, row[each]) for row in self.rows() for each in VERDICTS)

    @property
    def tied(self) -> tuple[str, ...]:
        """The games that share the first place, if several do."""
        first = [each.id for each in self.games if each.distance == self.games[0].distance]
        return tuple(first) if first[1:] else ()

    @property
    def question(self) -> str | None:
        """The rule whose answer would best settle a tie."""
        return self.settling(RULES)

    def settling(self, keys: Iterable[str]) -> str | None:
        unknown = [key for key in keys if not is_set(self.variant, key)]
        return next(iter(telling_rules(self.tied, unknown, 1)), None)

    def as_json(self) -> dict[str, Any]:
        games = [each.as_json() for each in self.games]
        return {"games": games, "tied": list(self.tied), "question": self.question}


def nearest(variant: Variant) -> Nearest:
    known, games = [key for key in RULES if is_set(variant, key)], []
    for id_ in GAMES:
        found = {key: verdict(key, variant, load_bundled(id_)) for key in known}
        games.append(
            Resemblance(id_, *(tuple(k for k in known if found[k] == v) for v in VERDICTS))
        )
    return Nearest(variant, tuple(sorted(games, key=lambda each: each.distance)))


def is_set(variant: Variant, key: str, entry: Any = None) -> bool:
    return variant.origin(key, entry).kind != "default"


def verdict(key: str, one: Variant, other: Variant) -> Verdict:
    """On what both of them say: of a table, that may be only some entries."""
    if isinstance(RULES[key].kind, EntryTable):
        entries = shared_entries(key, one, other)
        alike = [one.rules[key].get(entry) == other.rules[key].get(entry) for entry in entries]
    else:
        both = is_set(one, key) and is_set(other, key)
        alike = [one.rules.essence(key) == other.rules.essence(key)] * both
    return "unset" if not alike else "agrees" if all(alike) else "differs"


def shared_entries(key: str, one: Variant, other: Variant) -> list[Any]:
    """The entries of a table that both have a word on."""
    kind = RULES[key].kind
    if not isinstance(kind, EntryTable):
        return []

    def speaks(variant: Variant, entry: Any) -> bool:
        # Whoever gives a whole board says that there is no other box.
        whole = kind.is_inventory and all(is_set(variant, key, e) for e in variant.rules[key])
        return whole or is_set(variant, key, entry)

    named = (e for e in kind.keys if is_set(one, key, e) or is_set(other, key, e))
    return [entry for entry in named if speaks(one, entry) and speaks(other, entry)]


def telling_rules(ids: Sequence[str], keys: Collection[str], most: int) -> list[str]:
    """Those that tell these games apart best, each for the pairs that the others leave alike."""
    games = {id_: load_bundled(id_) for id_ in ids}
    pairs = list(combinations(ids, 2))
    opposed = {
        key: {(a, b) for a, b in pairs if verdict(key, games[a], games[b]) == "differs"}
        for key in keys
    }
    # An answer also favours a source that gives it over one that is silent.
    one_sided = {
        key: sum(is_set(games[a], key) != is_set(games[b], key) for a, b in pairs) for key in keys
    }
    left, chosen = set(pairs), list[str]()

    def worth(key: str) -> tuple[int, ...]:
        rule, apart = RULES[key], opposed[key]
        return len(apart & left), bool(apart), rule.common, len(apart), one_sided[key]

    useful = [key for key in keys if opposed[key] or one_sided[key]]
    while useful and len(chosen) < most:
        chosen.append(key := max(useful, key=worth))
        useful.remove(key)
        left -= opposed[key]
    return chosen


def fewest_changes(rules: Rules, ids: Iterable[str] = GAMES) -> str:
    """The game to extend for the shortest file. Here a default counts like any other value."""
    return min(ids, key=lambda id_: len(rules.differences(load_bundled(id_).rules)))
