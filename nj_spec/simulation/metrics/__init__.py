"""What is counted in simulated games, and how the counts become estimates."""

from typing import Any


def __getattr__(name: str) -> Any:
    """The pickles of release 2 look here for the metrics of play."""
    if not name[0].isupper():
        raise AttributeError(name)
    from nj_spec.simulation.metrics import play

    return getattr(play, name)
