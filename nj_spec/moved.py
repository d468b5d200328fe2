"""A pickle names each class by its module. This finds those of release 2 that have moved since."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from typing import Any

_MOVED = {
    "nj_spec.comparison.comparing": "nj_spec.comparison.comparison",
    "nj_spec.comparison.measuring": "nj_spec.comparison.measurement",
    "nj_spec.play": "nj_spec.game",
    "nj_spec.play.game": "nj_spec.game.game",
    "nj_spec.play.opponents": "nj_spec.game.opponents",
    "nj_spec.play.replaying": "nj_spec.game.replay",
    "nj_spec.play.turn": "nj_spec.game.turn",
    "nj_spec.simulation.estimates": "nj_spec.simulation.intervals",
    "nj_spec.simulation.length_metrics": "nj_spec.simulation.metrics.length",
    "nj_spec.simulation.simulating": "nj_spec.simulation.simulation",
}


class MovedModules:
    """A finder and loader, for `sys.meta_path`."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name in _MOVED else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__getattr__ = import_module(_MOVED[module.__name__]).__getattribute__
