"""A family's own bonuses and fines, as its file gives them, and what makes one impossible."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from nj_spec.cards import KITTY, PACK, in_order
from nj_spec.language import Text
from nj_spec.rules.kinds import NONE, CardList, Kind, Number, Schema

Stage = Literal["opening", "play", "closing"]
WHEN: dict[str, Stage] = {
    "round-starts": "opening",
    "deals": "opening",
    "lays": "play",
    "passes": "play",
    "says-sans": "play",
    "ends-run": "play",
    "goes-out": "closing",
    "grand-opera": "closing",
    "left-with": "closing",
    "laid-nothing": "closing",
}
WITH_CARDS = ("lays", "ends-run", "goes-out", "left-with")
PARTIES = ("player", "opponents", "dealer", "winner", KITTY, "box")
"""A board card is one too."""
BOARD = "board"
AMOUNTS = ("all", "hand")
CHIPS, IN_A_ROW = Number(1, 10_000, "chips"), Number(2, 26, "cards")
MOST_PAYMENTS = 12
FIELDS = {
    "name": "name",
    "when": "when",
    "cards": "cards",
    "after": "after",
    "in_a_row": "in_a_row",
    "from": "payer",
    "to": "payee",
    "chips": "chips",
}
"""Each key of a file, with its attribute."""


@dataclass(frozen=True)
class OwnPayment:
    when: str
    chips: int | str
    payer: str = "player"
    payee: str = "player"
    cards: tuple[str, ...] | str = ()
    """Or `BOARD`."""
    after: tuple[str, ...] = ()
    in_a_row: int = 0
    name: Text | None = None

    @classmethod
    def of(cls, written: "OwnPayment | Mapping[str, Any]") -> "OwnPayment":
        """From the keys of a file, in their canonical spelling."""
        if isinstance(written, OwnPayment):
            return written
        values = {FIELDS[key]: value for key, value in written.items()}
        for key in ("cards", "after"):
            if isinstance(values.get(key), list | tuple):
                values[key] = in_order(values[key])
        if isinstance(name := values.get("name"), str | Mapping):
            values["name"] = Text.of(name) if isinstance(name, str) else Text(**name)
        return cls(**values)

    def plain(self, *, named: bool = True) -> dict[str, Any]:
        """The reverse, as JSON."""
        name = self.name and (self.name.fr if self.name.fr == self.name.en else vars(self.name))
        values = {key: getattr(self, FIELDS[key]) for key in FIELDS} | {"name": named and name}
        return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items() if v}

    @property
    def boxes(self) -> list[str]:
        """The board cards whose boxes it names."""
        return [party for party in (self.payer, self.payee) if party in PACK]

    @property
    def cards_named(self) -> tuple[str, ...]:
        return (*(() if self.cards == BOARD else self.cards), *self.after)

    def faults(self) -> Iterator[tuple[str, str]]:
        """What makes it impossible under any rules: the key at fault, and the cause's name."""
        if self.when not in WHEN:
            yield "when", "value"
            return
        yield from self._filter_faults()
        for key, party in (("from", self.payer), ("to", self.payee)):
            if cause := self._party_fault(party):
                yield key, cause
        if self.payer == self.payee:
            yield "to", "same-party"
        if cause := self._amount_fault():
            yield "chips", cause

    def _filter_faults(self) -> Iterator[tuple[str, str]]:
        if self.cards != BOARD and not CardList().accepts(self.cards):
            yield "cards", "value"
        elif self.cards and self.when not in WITH_CARDS:
            yield "cards", "no-cards-here"
        elif not self.cards and self.when == "left-with":
            yield "cards", "cards-needed"
        if not CardList().accepts(self.after):
            yield "after", "value"
        if self.in_a_row != 0 and not IN_A_ROW.accepts(self.in_a_row):
            yield "in_a_row", "value"
        for key in ("after", "in_a_row"):
            if getattr(self, key) and self.when != "lays":
                yield key, "only-for-lays"

    def _party_fault(self, party: str) -> str:
        if party not in (*PARTIES, *PACK):
            return "value"
        if party == "winner" and WHEN[self.when] != "closing":
            return "no-winner-yet"
        if party in PACK and WHEN[self.when] == "play":
            return "box-in-play"
        return "no-card-left" if party == "box" and self.when != "left-with" else ""

    def _amount_fault(self) -> str:
        if self.chips == "all":
            from_pot = self.payer in (KITTY, "box", *PACK)
            return "all-from-player" if not from_pot else "all-shared" * (self.payee == "opponents")
        if self.chips == "hand":
            if WHEN[self.when] != "closing":
                return "hand-too-soon"
            return "hand-of-whom" * (self.payer not in ("player", "opponents"))
        return "" if CHIPS.accepts(self.chips) else "value"


class Payments(Mapping[str, OwnPayment]):
    """By title. It cannot change, and its order counts, since they are paid in it."""

    def __init__(self, entries: Mapping[str, OwnPayment]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: str) -> OwnPayment:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and list(self.items()) == list(other.items())

    def __hash__(self) -> int:
        return hash(tuple(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


def _impossibilities() -> Iterator[Schema]:
    """`OwnPayment.faults` for an editor. A test holds the two to the same verdicts."""

    def having(key: str, *values: str) -> Schema:
        return {"required": [key], "properties": {key: {"enum": list(values)} if values else {}}}

    def party(key: str, *values: str) -> Schema:
        return having(key, *values) | ({"required": []} if "player" in values else {})

    def either(*values: str) -> Schema:
        return {"anyOf": [having("from", *values), having("to", *values)]}

    def when(*stages: Stage) -> Schema:
        return having("when", *(name for name, stage in WHEN.items() if stage in stages))

    needs = [
        (having("cards"), having("when", *WITH_CARDS)),
        (having("when", "left-with"), having("cards")),
        ({"anyOf": [having("after"), having("in_a_row")]}, having("when", "lays")),
        (either("winner"), when("closing")),
        (either(*PACK), when("opening", "closing")),
        (either("box"), having("when", "left-with")),
        (having("chips", "all"), having("from", KITTY, "box", *PACK)),
        (having("chips", "all"), {"not": having("to", "opponents")}),
        (having("chips", "hand"), when("closing")),
        (having("chips", "hand"), party("from", "player", "opponents")),
    ]
    yield from ({"if": this, "then": that} for this, that in needs)
    for each in (*PARTIES, *PACK):
        yield {"not": {"allOf": [party("from", each), party("to", each)]}}


@dataclass(frozen=True)
class PaymentTable(Kind):
    """Files merge it entry by entry, and replace each entry whole."""

    merges = True

    def schema(self) -> Schema:
        cards, party = CardList().schema() | {"minItems": 1}, {"enum": [*PARTIES, *PACK]}
        fields = {
            "name": {"$ref": "#/$defs/text"},
            "when": {"enum": list(WHEN)},
            "cards": {"anyOf": [cards, {"const": BOARD}]},
            "after": cards,
            "in_a_row": IN_A_ROW.schema(),
            "from": party,
            "to": party,
            "chips": {"anyOf": [CHIPS.schema(), {"enum": list(AMOUNTS)}]},
        }
        payment = {
            "type": "object",
            "properties": fields,
            "required": ["when", "chips"],
            "anyOf": [{"required": ["from"]}, {"required": ["to"]}],
            "additionalProperties": False,
            "allOf": list(_impossibilities()),
        }
        return {"type": "object", "additionalProperties": {"anyOf": [payment, {"const": NONE}]}}

    def accepts(self, value: Any) -> bool:
        try:
            return not any(any(each.faults()) for each in self.freeze(value).values())
        except (AttributeError, KeyError, TypeError):
            return False

    def freeze(self, value: Any) -> Any:
        return Payments({title: OwnPayment.of(each) for title, each in value.items()})

    def plain(self, value: Any) -> Any:
        return {title: each.plain() for title, each in value.items()}

    def essence(self, value: Any) -> Any:
        return [each.plain(named=False) for each in value.values()]
