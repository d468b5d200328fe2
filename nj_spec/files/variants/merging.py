"""Lays layers over the defaults, and blames each cross-rule conflict on a line."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from nj_spec.files.variants.layer import Layer
from nj_spec.language import Phrase, Text
from nj_spec.problems import Place, Problem
from nj_spec.rules import checks
from nj_spec.rules.declarations import DEFAULTS, RULES
from nj_spec.rules.kinds import NONE, EntryTable
from nj_spec.rules.variant import Origin, Setting, Variant


class Merge:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers
        self._setters: dict[Setting, int] = {}
        self._entry_warnings: list[Problem] = []
        values: dict[str, Any] = {}
        for number, layer in enumerate(layers):
            for key, value in layer.values.items():
                if isinstance(RULES[key].kind, EntryTable):
                    table = values.setdefault(key, dict(DEFAULTS[key]))
                    self._merge_table(number, key, table)
                else:
                    values[key] = value
                    self._setters[key, None] = number
        self.rules = DEFAULTS.changed(values)

    def _merge_table(self, number: int, key: str, table: dict[Any, int]) -> None:
        layer = self._layers[number]
        for entry, value in layer.values[key].items():
            self._setters[key, None] = self._setters[key, entry] = number
            if entry not in table and layer.own:
                self._check_new_entry(layer, key, entry, removed=value == NONE)
            if value == NONE:
                table.pop(entry, None)
            else:
                table[entry] = value

    def _check_new_entry(self, layer: Layer, key: str, entry: Any, *, removed: bool) -> None:
        if removed:
            code = "nothing-to-remove"
        elif key == "board.stakes" and entry in layer.clubs_by_letter:
            code = "clubs-box"
        else:
            return
        blanks = {"key": key, "entry": entry, "rank": str(entry)[:-1]}
        place = layer.places[key, entry]
        self._entry_warnings.append(Problem(code, place, blanks, "warning", rule=key))

    def variant(self, name: Text, description: Text | None, base: Variant | None) -> Variant:
        origins = {}
        for setting, number in self._setters.items():
            layer = self._layers[number]
            reading = layer.readings.get(setting[0])
            origins[setting] = Origin("interpreted" if reading else "stated", layer.file, reading)
        sources = tuple(dict.fromkeys(s for layer in self._layers for s in layer.sources))
        notes = tuple(note for layer in self._layers for note in layer.notes)
        return Variant(name, self.rules, description, sources, notes, origins, base)

    def problems(self, doubtful: set[str], fallback: Place, *, failed: bool) -> Iterator[Problem]:
        """`fallback` is blamed when none of the user's lines set a rule in the conflict."""
        errors = list(checks.errors(self.rules))
        for conflict in errors:
            if not doubtful & {*conflict.also_reads, *(key for key, _ in conflict.settings)}:
                yield self._blame(conflict, "error", fallback)
        yield from (warning for warning in self._entry_warnings if warning.rule not in doubtful)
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
        place = self._layers[self._setters[culprit]].places[culprit] if culprit else fallback
        notes = []
        for setting in conflict.settings:
            layer = self._layers[self._setters[setting]] if setting in self._setters else None
            if layer and layer.file != place.file:
                blanks = {"key": setting[0], "file": layer.file, "line": layer.places[setting].line}
                with_line = layer.own and blanks["line"]
                note = Phrase(f"problems.note.{'set-at' if with_line else 'set-in'}", blanks)
                notes += [note] * (note not in notes)
        rule = (culprit or conflict.settings[0])[0]
        return Problem(conflict.code, place, conflict.blanks, severity, None, tuple(notes), rule)
