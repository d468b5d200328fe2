"""Reads game records. Whether their moves are legal is for `play.replaying` to say."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.files.dialect import limits
from nj_spec.files.dialect.decoding import read_text
from nj_spec.files.dialect.keys import RECORD, field_named
from nj_spec.files.dialect.nodes import (
    Node,
    Scalar,
    from_data,
    is_blank,
    items_of,
    pairs_of,
    quote,
    says_nothing,
)
from nj_spec.files.dialect.parsing import parse, tab_widths
from nj_spec.files.dialect.reader import Reader, suggest
from nj_spec.files.dialect.spelling import QUOTES, fold
from nj_spec.files.dialect.vocabulary import folded, pattern, read_flag
from nj_spec.files.dialect.wrapping import unwrapped
from nj_spec.files.records.record import Move, Record, RecordedRound
from nj_spec.files.variants.resolver import Resolver
from nj_spec.problems import InputError, Place, brief, refusal
from nj_spec.rules.variant import Variant

RecordSource = str | os.PathLike[str] | Mapping[str, Any]


def read_record(source: RecordSource, variant: Variant | None = None) -> Record:
    """With `variant`, the record's own is not read, and need not exist."""
    if isinstance(source, Mapping):
        return _RecordReader().read(from_data(source, "", limits.RECORD_VALUES), Path(), variant)
    path = Path(source)
    text, _ = unwrapped(read_text(path, limits.RECORD_BYTES))
    errors = []
    for tab_width in tab_widths(text):
        try:
            root = parse(text, str(path), limits.RECORD_VALUES, tab_width)
            return _RecordReader().read(root, path.parent, variant)
        except InputError as error:
            errors.append(error)
    raise min(errors, key=lambda error: len(error.problems))


class _RecordReader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._places: dict[Any, Place] = {}

    def read(self, root: Node, folder: Path, variant: Variant | None) -> Record:
        start = Place(root.place.file, root.place.line and 1, root.place.line and 1)
        if not any(field_named(key.text, ("rounds", "variant")) for key, _ in pairs_of(root) or []):
            raise refusal("not-a-record", start)
        self.check_format(root)
        found = self.fields(root, "", RECORD, "")
        # An unknown key is probably the missing one, misspelt.
        misspelt = any(problem.code == "unknown-key" for problem in self.problems)
        for key in ("players", "rounds") if variant else ("variant", "players", "rounds"):
            if (key not in found or says_nothing(found[key])) and not misspelt:
                self.error("missing-key", start, key=key)
        if not variant and "variant" in found and not says_nothing(found["variant"]):
            variant = self._variant(found["variant"], folder)
        if "players" not in found or not self._read_players(found["players"]):
            raise self._refusal()
        dealer = self._seat(found["dealer"]) if "dealer" in found else len(self._names) - 1
        chips = dict(self._chips(found["chips"])) if "chips" in found else {}
        pots = dict(self._pots(found["pots"])) if "pots" in found else {}
        ended = self._ended(found["ended"]) if "ended" in found else False
        listed = items_of(found["rounds"]) if "rounds" in found else []
        rounds = tuple(self._round(node, number) for number, node in enumerate(listed, 1))
        if self.errors or variant is None or dealer is None:
            raise self._refusal()
        names, warnings = tuple(self._names), tuple(self.problems)
        return Record(variant, names, dealer, rounds, chips, pots, ended, self._places, warnings)

    def _refusal(self) -> InputError:
        return InputError(problem for problem in self.problems if problem.severity == "error")

    def _variant(self, node: Node, folder: Path) -> Variant | None:
        resolver = Resolver()
        if isinstance(node, Scalar):
            checked = resolver.resolve(lambda: resolver.expression(node.text, folder, node.place))
        elif pairs_of(node) is not None:
            checked = resolver.resolve(lambda: [resolver.inline(node, folder)])
        else:
            self.wrong_shape(node, "variant", "variant: dujardin+value-scoring")
            return None
        self.problems += [problem for problem in checked.problems if problem.severity == "error"]
        return checked.variant

    def _read_players(self, node: Node) -> bool:
        self._places["players"] = node.place
        items, before = items_of(node), len(self.problems)
        if isinstance(node, Scalar) and items:
            items = [
                Scalar(node.place, name.strip())
                for name in re.split(f",| {pattern('and')} ", node.text)
            ]
        places: dict[str, Place] = {}
        for item in items:
            if not isinstance(item, Scalar) or is_blank(item):
                self.wrong_shape(item, "players", "players: [Anne, Bruno, Chloé]")
            elif item.text in places:
                self.twice(item.place, item.text, places[item.text])
            else:
                places[item.text] = item.place
        self._names = list(places)
        if not says_nothing(node) and len(self.problems) == before and not 2 <= len(places) <= 12:
            self.wrong_shape(node, "players", "players: [Anne, Bruno, Chloé]")
        return len(self.problems) == before and bool(places)

    def _seat(self, node: Node) -> int | None:
        name = node.text if isinstance(node, Scalar) else quote(node)
        if name in self._names:
            return self._names.index(name)
        alike = [seat for seat, other in enumerate(self._names) if fold(other) == fold(name)]
        if len(alike) == 1 and fold(name):
            return alike[0]
        self.error("unknown-player", node.place, suggest(name, self._names), word=brief(name))
        return None

    def _entries(self, node: Node, owner: str, example: str) -> list[tuple[Scalar, Node]]:
        pairs = pairs_of(node)
        if pairs is None and not says_nothing(node):
            self.wrong_shape(node, owner, example)
        return pairs or []

    def _by_seat(self, node: Node, owner: str, example: str) -> Iterator[tuple[int, Node]]:
        seen: dict[int, Place] = {}
        for key, value in self._entries(node, owner, example):
            seat = self._seat(key)
            if seat in seen:
                self.twice(key.place, key.text, seen[seat])
            elif seat is not None:
                seen[seat] = key.place
                yield seat, value

    def _amount(self, node: Node, least: int) -> int:
        amount = self.number(node, "chips")
        if isinstance(amount, int) and least <= amount <= MOST_CHIPS:
            return amount
        if amount is not None:
            self.error("bad-amount", node.place, value=quote(node))
        return 0

    def _chips(self, node: Node) -> Iterator[tuple[int, int]]:
        for seat, value in self._by_seat(node, "chips", "chips: {Anne: 45}"):
            self._places[seat] = value.place
            yield seat, self._amount(value, -MOST_CHIPS)

    def _pots(self, node: Node) -> Iterator[tuple[str, int]]:
        for key, value in self._entries(node, "pots", "pots: {QS: 6}"):
            card = self.card(key.text, key.place)
            if card in self._places:
                self.twice(key.place, key.text, self._places[card])
            elif card:
                self._places[card] = key.place
                yield card, self._amount(value, 0)

    def _ended(self, node: Node) -> bool:
        flag = read_flag(node.text) if isinstance(node, Scalar) else None
        if flag is None:
            self.wrong_shape(node, "ended", "ended: true")
        return bool(flag)

    def _round(self, node: Node, number: int) -> RecordedRound:
        self.context, before = {"round": number}, len(self.problems)
        found = self.fields(
            node, "rounds", ("dealer", "hands", "moves"), "- {hands: {…}, moves: …}"
        )
        places: dict[Any, Place] = {"hands": node.place, "moves": node.place}
        places |= {key: value.place for key, value in found.items()}
        if "hands" not in found and len(self.problems) == before:
            self.error("missing-key", node.place, key="hands")
        dealer = self._seat(found["dealer"]) if "dealer" in found else None
        hands = {}
        if "hands" in found:
            for seat, value in self._by_seat(found["hands"], "hands", "hands: {Anne: AS 2H}"):
                cards = [self.card(*spelling) for spelling in self.spellings(value, "hands")]
                hands[seat] = tuple(card for card in cards if card)
                places[seat] = value.place
        moves: list[Move] = []
        for text, place in self.spellings(found["moves"], "moves") if "moves" in found else ():
            self.context = {"round": number, "move": len(moves) + 1}
            spelling = text.rstrip(QUOTES).rstrip("?").strip()
            card = None if fold(spelling) in folded("pass") else self.card(spelling, place)
            moves.append(Move(card, announced="?" not in text, place=place))
        return RecordedRound(hands, tuple(moves), places, dealer)
