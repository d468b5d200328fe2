"""How a new file extends a variant that was named on the command line."""

import os
from pathlib import Path
from typing import NamedTuple

from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.merge import Merge
from nj_spec.files.variants.resolver import Resolver
from nj_spec.files.yaml.decoding import from_system
from nj_spec.rules.variant import Variant


class Parents(NamedTuple):
    names: list[str]
    """For `extends`."""
    variant: Variant
    """What they come to. It lacks any `rule=value` part, and may be invalid without it."""


def parents_of(source: str, child: Path) -> Parents:
    """`source` is a valid id, path or `+` expression."""
    parts = [
        layer
        for layer in Resolver().expression(source, Path(), None)
        if layer and (layer.on_disk or not layer.own)
    ]
    names = [_from(child.parent, layer.file) if layer.on_disk else layer.file for layer in parts]
    return Parents(names, Merge(Resolver().layers_under(parts)).variant(Layer(""), None))


def _from(folder: Path, file: str) -> str:
    # `..` leaves the folder that a link leads to, not the one that holds the link.
    real = Path(os.path.realpath(Path(file).parent), Path(file).name)
    try:
        path = Path(os.path.relpath(real, os.path.realpath(folder))).as_posix()
    except ValueError:  # on another drive
        path = real.as_posix()
    plain = "/" in path or (path[0].isalnum() and path.lower().endswith((".yaml", ".yml")))
    return from_system(path if plain else f"./{path}")
