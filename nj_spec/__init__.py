"""Declare a variant of Nain Jaune, then print it, compare it and simulate it.

The public API is the names in `__all__`, as docs/api.md describes them. The rest is private.
"""

import sys
from typing import TYPE_CHECKING, Any

from nj_spec.moved import MovedModules

__version__ = "3.0.0"
sys.meta_path.append(MovedModules())

__all__ = [
    "AmountError",
    "Candidate",
    "Change",
    "ChipsAdvice",
    "Comparison",
    "Difference",
    "Effect",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "Impact",
    "InputError",
    "Ladder",
    "Measurement",
    "Nearest",
    "Origin",
    "Place",
    "Problem",
    "Ranking",
    "Replay",
    "Resemblance",
    "RoundResult",
    "Rules",
    "Rung",
    "SideEffect",
    "Simulation",
    "Source",
    "StepResult",
    "TableReport",
    "Text",
    "Tuning",
    "Turn",
    "Variant",
    "Witness",
    "WorkerError",
    "agree",
    "bot",
    "bundled",
    "diff",
    "environment",
    "events",
    "load",
    "nearest",
    "render",
    "replay",
    "schema",
    "simulate",
    "tune",
    "validate",
]

if TYPE_CHECKING:
    from nj_spec.api import *
else:

    def __getattr__(name: str) -> Any:
        # On first use, so that each command and each worker imports only what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'nj_spec' has no attribute {name!r}")
        from importlib import import_module

        found = globals()[name] = getattr(import_module("nj_spec.api"), name)
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
