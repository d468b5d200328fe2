"""Reads game records. Whether their moves are legal is for `game.replay` to say."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.files.records.entries import EntryReader
from nj_spec.files.records.record import Record, RecordedRound, Step
from nj_spec.files.records.rounds import read_round
from nj_spec.files.records.steps import read_step, seat_newcomers, step_kind
from nj_spec.files.variants.resolver import Resolver
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.decoding import read_text
from nj_spec.files.yaml.keys import RECORD, field_named
from nj_spec.files.yaml.nodes import (
    Node,
    Scalar,
    from_data,
    is_blank,
    items_of,
    pairs_of,
    says_nothing,
)
from nj_spec.files.yaml.parser import parse, tab_widths
from nj_spec.files.yaml.pasted_text import unwrapped
from nj_spec.files.yaml.paths import typed_path
from nj_spec.files.yaml.vocabulary import pattern
from nj_spec.problems import InputError, Place, refusal
from nj_spec.rules.variant import Variant

RecordSource = str | os.PathLike[str] | Mapping[str, Any]


def read_record(source: RecordSource, variant: Variant | None = None) -> Record:
    """With `variant`, the record's own need not exist, unless it has scored rounds."""
    if isinstance(source, Mapping):
        return _RecordReader().read(from_data(source, "", limits.RECORD_VALUES), Path(), variant)
    path = typed_path(source)
    return read_record_text(read_text(path, limits.RECORD_BYTES), path, variant)


def read_record_text(
    text: str, path: Path, variant: Variant | None = None, *, read_files: bool = True
) -> Record:
    """Without `read_files`, its variant can name only bundled ones."""
    text, _ = unwrapped(text)
    errors = []
    for tab_width in tab_widths(text):
        try:
            root = parse(text, str(path), limits.RECORD_VALUES, tab_width)
            return _RecordReader(read_files).read(root, path.parent, variant)
        except InputError as error:
            errors.append(error)
    raise min(errors, key=lambda error: len(error.problems))


class _RecordReader(EntryReader):
    def __init__(self, read_files: bool = True) -> None:
        super().__init__()
        self._read_files = read_files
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
        given, named = variant, "variant" in found and not says_nothing(found["variant"])
        if named and not given:
            variant = self._variant(found["variant"], folder)
        self.jokers = variant.rules.deal_jokers if variant else 0
        if "players" not in found or not self._read_players(found["players"]):
            raise self._refusal()
        starters, listed = list(self.names), items_of(found["rounds"]) if "rounds" in found else []
        seat_newcomers(self, listed)
        dealer = self.seat(found["dealer"]) if "dealer" in found else self.seat_of(starters[-1])
        self._places["dealer"] = found.get("dealer", root).place
        chips, pots = dict(self._chips(found.get("chips"))), dict(self._pots(found.get("pots")))
        ended = "ended" in found and self.flag(found["ended"], "ended")
        rounds, steps = self._rounds(listed)
        # What a scored round says only has a meaning under the rules that it was scored by.
        transposed = given and named and any(round_.outcome for round_ in rounds)
        own = self._variant(found["variant"], folder) if transposed else None
        if self.errors or variant is None or dealer is None:
            raise self._refusal()
        return Record(
            *(variant, tuple(self.names), dealer, rounds, chips, pots, ended),
            places=self._places,
            warnings=tuple(self.problems),
            steps=steps,
            newcomers=frozenset(at for at, name in enumerate(self.names) if name not in starters),
            scored_under=own if own and own.rules != variant.rules else None,
        )

    def _refusal(self) -> InputError:
        return InputError(problem for problem in self.problems if problem.severity == "error")

    def _variant(self, node: Node, folder: Path) -> Variant | None:
        resolver = Resolver(read_files=self._read_files)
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
        self.names = list(places)
        if not says_nothing(node) and len(self.problems) == before and not 2 <= len(places) <= 12:
            self.wrong_shape(node, "players", "players: [Anne, Bruno, Chloé]")
        return len(self.problems) == before and bool(places)

    def _chips(self, node: Node | None) -> Iterator[tuple[int, int]]:
        for seat, value in self.by_seat(node, "chips", "chips: {Anne: 45}"):
            self._places[seat] = value.place
            yield seat, self.amount(value, -MOST_CHIPS)

    def _pots(self, node: Node | None) -> Iterator[tuple[str, int]]:
        for card, place, value in self.by_card(node, "pots", "pots: {QS: 6}"):
            self._places[card] = place
            yield card, self.amount(value, 0)

    def _rounds(
        self, listed: list[Node]
    ) -> tuple[tuple[RecordedRound, ...], dict[int, tuple[Step, ...]]]:
        rounds: list[RecordedRound] = []
        steps: dict[int, list[Step]] = {}
        for node in listed:
            if kind := step_kind(node):
                steps.setdefault(len(rounds), []).append(read_step(self, node, kind))
            else:
                rounds.append(read_round(self, node, len(rounds) + 1))
        self.context = {}
        return tuple(rounds), {after: tuple(each) for after, each in steps.items()}
