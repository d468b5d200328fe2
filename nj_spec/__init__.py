"""Declare a variant of Nain Jaune, then print it, compare it and simulate it.

The names in `__all__` are the public API. Every submodule is private.
"""

from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"

__all__ = [
    "AmountError",
    "Comparison",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Problem",
    "Replay",
    "Rules",
    "Simulation",
    "Turn",
    "Variant",
    "WorkerError",
    "bundled",
    "diff",
    "events",
    "load",
    "render",
    "replay",
    "schema",
    "simulate",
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

        return getattr(import_module("nj_spec.api"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
