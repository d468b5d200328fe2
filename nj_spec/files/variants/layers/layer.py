"""What one variant file says, before it is laid over its parents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.yaml.keys import PAYMENTS
from nj_spec.files.yaml.nodes import Node, Scalar
from nj_spec.language import Text
from nj_spec.problems import Place, Problem
from nj_spec.rules.kinds import NONE
from nj_spec.rules.variant import Setting, Source


@dataclass(eq=False)
class Layer:
    file: str
    own: bool = True
    """Written by the user, as opposed to bundled."""
    on_disk: bool = False
    """A user's file, as opposed to a mapping or a `rule=value` part."""
    folder: Path = field(default_factory=Path)
    """Where its paths start from."""
    name: Text | None = None
    description: Text | None = None
    age: Text | None = None
    duration: Text | None = None
    parents: list[Scalar] = field(default_factory=list)
    options: list[Node] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    readings: dict[str, Text] = field(default_factory=dict)
    instead: dict[str, Text | None] = field(default_factory=dict)
    """None removes a parent's custom."""
    confirms: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    others: dict[str, str] = field(default_factory=dict)
    """For a table, what this file says of the entries that it does not list."""
    places: dict[Setting, Place] = field(default_factory=dict)
    clubs_by_letter: dict[Setting, Place] = field(default_factory=dict)
    """The cards that are written with a C, by rule."""
    twofold: dict[str, Setting] = field(default_factory=dict)
    """Keys with `none` that were read as this setting, and could be the title of a payment."""
    doubtful: set[str] = field(default_factory=set)
    """Rules that a mistake has left unknown. Checking them would only report it again."""
    problems: list[Problem] = field(default_factory=list)

    def place_of(self, setting: Setting) -> Place:
        """An entry that the file does not name went with `others: none`."""
        return self.places.get(setting) or self.places[setting[0], None]

    def settle_titles(self, parents: "Sequence[Layer]") -> None:
        """`Amende: none` removes a payment of that title, if there is one to remove."""
        for title, (key, entry) in self.twofold.items():
            if key not in self.values or not any(
                title in p.values.get(PAYMENTS, ()) for p in parents
            ):
                continue
            if key == PAYMENTS:
                self.others.pop(key, None)
            elif entry is None:
                del self.values[key]
            else:
                self.values[key].pop(entry, None)
            self.values.setdefault(PAYMENTS, {})[title] = NONE
            self.places[PAYMENTS, title] = self.place_of((key, entry))
            self.places.setdefault((PAYMENTS, None), self.places[PAYMENTS, title])

    @property
    def title(self) -> Text:
        return self.name or Text.of(self.file)

    @property
    def is_bundled_game(self) -> bool:
        return not self.own and self.file in GAMES

    @property
    def is_whole_game(self) -> bool:
        """It accounts for a source of its own, rather than changing the usual game."""
        transcribed = self.own and not self.parents and bool(self.sources or self.confirms)
        return self.is_bundled_game or transcribed
