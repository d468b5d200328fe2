"""Lays layers over the defaults, and blames each cross-rule conflict on a line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from nj_spec.files.variants.layers.jokers import with_jokers_named
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.slips import BOARD, card_slips, table_slips
from nj_spec.files.yaml.keys import INSTEAD
from nj_spec.language import Phrase, Text
from nj_spec.problems import Place, Problem
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE, EntryTable
from nj_spec.rules.resolved import DEFAULTS
from nj_spec.rules.variant import USUAL_GAME, Origin, Setting, Variant

LAYOUT = "board.layout"


class Merge:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers = with_jokers_named(layers)
        self._setters: dict[Setting, int] = {}
        self._slips: list[Problem] = []
        values: dict[str, Any] = {}
        for number, layer in enumerate(layers):
            boxes = set(values.get(BOARD, DEFAULTS[BOARD]))
            for key, value in layer.values.items():
                if RULES[key].kind.merges:
                    table = values.setdefault(key, dict(DEFAULTS[key]))
                    self._merge_table(number, key, table)
                else:
                    values[key] = value
                    self._setters[key, None] = number
            if LAYOUT not in layer.values and boxes != set(values.get(BOARD, boxes)):
                values.pop(LAYOUT, None)
                self._setters.pop((LAYOUT, None), None)
        self.rules = DEFAULTS.changed(values)
        self.instead = self._merge_customs()
        for layer in layers:
            self._slips += card_slips(layer, self.rules) if layer.own else ()

    def _merge_table(self, number: int, key: str, table: dict[Any, int]) -> None:
        layer = self._layers[number]
        entries = layer.values[key]
        self._slips += table_slips(layer, key, table) if layer.own else ()
        if layer.others.get(key) == NONE:
            self._setters |= {(key, entry): number for entry in (*table, *[None] * bool(table))}
            table.clear()
        for entry, value in entries.items():
            self._setters[key, None] = self._setters[key, entry] = number
            if value == NONE:
                table.pop(entry, None)
            else:
                table[entry] = value

    def variant(self, about: Layer, base: Variant | None) -> Variant:
        """`about` gives what is not inherited."""
        layers = dict.fromkeys(self._layers)  # an option may apply a parent again
        sources = tuple(dict.fromkeys(source for layer in layers for source in layer.sources))
        notes = tuple(note for layer in layers for note in layer.notes)
        said = (about.description, sources, notes, self._origins())
        variant = Variant(about.title, self.rules, *said, base, about.age, about.duration)
        return replace(variant, instead=self.instead)

    def _merge_customs(self) -> dict[str, Text]:
        customs: dict[str, Text | None] = {}
        for layer in self._layers:
            for key, text in layer.instead.items():
                if text is None and not customs.get(key):
                    place, blanks = layer.places[INSTEAD, key], {"key": INSTEAD, "entry": key}
                    self._slips.append(Problem("nothing-to-remove", place, blanks, "warning"))
            dropped = customs if layer.others.get(INSTEAD) == NONE else layer.values
            customs |= dict.fromkeys(dropped) | layer.instead
        return {key: text for key in RULES if (text := customs.get(key))}

    def _origins(self) -> dict[Setting, Origin]:
        origins: dict[Setting, Origin] = {}
        for layer in self._layers:
            for key in layer.confirms:
                if key == LAYOUT and self.rules.board_stakes.keys() != DEFAULTS[BOARD].keys():
                    continue  # the source drew another board
                entries = DEFAULTS[key] if isinstance(RULES[key].kind, EntryTable) else ()
                origins |= {(key, each): Origin("stated", layer.file) for each in (None, *entries)}
        for setting, number in self._setters.items():
            layer = self._layers[number]
            reading = layer.readings.get(setting[0])
            origins[setting] = Origin("interpreted" if reading else "stated", layer.file, reading)
        return origins

    def option_problems(self, first: int, doubtful: set[str], place: Place) -> Iterator[Problem]:
        """What is wrong once the layers from `first` on, an option named at `place`, are added."""
        for conflict in checks.errors(self.rules):
            if _is_certain(conflict, doubtful):
                problem = self._blame(conflict, "error", place)
                notes = (Phrase("problems.note.option"), *self._notes(conflict, place))
                yield replace(problem, place=place, notes=notes)
        known = Merge(self._layers[:first])._slips
        yield from (w for w in self._slips if w not in known)

    def problems(self, doubtful: set[str], fallback: Place, *, failed: bool) -> Iterator[Problem]:
        """`fallback` is blamed when none of the user's lines set a rule in the conflict."""
        errors = list(checks.errors(self.rules))
        for conflict in errors:
            if _is_certain(conflict, doubtful):
                yield self._blame(conflict, "error", fallback)
        faulty = doubtful | {conflict.settings[0][0] for conflict in errors}
        yield from (warning for warning in self._slips if warning.rule not in faulty)
        if errors or failed:
            return
        for conflict in checks.warnings(self.rules):
            if not conflict.only_if_own or self._is_own(conflict.settings[0]):
                yield self._blame(conflict, "warning", fallback)

    def _is_own(self, setting: Setting) -> bool:
        return setting in self._setters and self._layers[self._setters[setting]].own

    def _blame(
        self, conflict: checks.Conflict, severity: Literal["error", "warning"], fallback: Place
    ) -> Problem:
        own = [setting for setting in conflict.settings if self._is_own(setting)]
        # The last file to touch the matter is the one that its user is editing.
        latest = max(own, key=self._setters.__getitem__, default=None)
        culprit = own[0] if conflict.only_if_own else latest
        place = self._layers[self._setters[culprit]].place_of(culprit) if culprit else fallback
        notes, rule = self._notes(conflict, place), (culprit or conflict.settings[0])[0]
        return Problem(conflict.code, place, conflict.blanks, severity, None, notes, rule)

    def _notes(self, conflict: checks.Conflict, place: Place) -> tuple[Phrase, ...]:
        """Which other files have a part in it."""
        notes: list[Phrase] = []
        for setting in conflict.settings:
            layer = self._layers[self._setters[setting]] if setting in self._setters else None
            if layer and layer.file != place.file:
                line = layer.place_of(setting).line
                blanks = {"key": setting[0], "file": layer.file, "line": line}
                note = Phrase(f"problems.note.set-{'at' if layer.own and line else 'in'}", blanks)
                notes += [note] * (note not in notes)
        return tuple(notes)


def _is_certain(conflict: checks.Conflict, doubtful: set[str]) -> bool:
    return not doubtful & {*conflict.also_reads, *(key for key, _ in conflict.settings)}


def base_of(layers: Sequence[Layer], *, joined: bool = False) -> Variant | None:
    """The first bundled game among the parents, else the first parent file, else the usual game.

    The last layer is the variant itself, unless the variant is several parts `joined` by `+`.
    """
    parents = layers[:-1]
    for layer in layers if joined and parents else parents:
        if layer.is_bundled_game:
            return Merge([layer]).variant(layer, None)
    for count, layer in enumerate(parents, 1):
        if layer.on_disk:
            return Merge(parents[:count]).variant(layer, base_of(parents[:count]))
    return None if any(layer.is_whole_game for layer in layers) else USUAL_GAME
