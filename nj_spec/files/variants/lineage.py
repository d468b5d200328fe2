"""Which game a variant is a change to."""

from collections.abc import Sequence

from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.merge import Merge
from nj_spec.rules.variant import USUAL_GAME, Variant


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
