"""`joker` names all those that are dealt, which is known only once every file is read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nj_spec.cards import JOKERS
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.rules.kinds import JOKER

_PRICES = "scoring.overrides"


def spelt_out(value: Any, jokers: Sequence[str]) -> Any:
    """In a list of cards, or in the lists of some payments."""
    if isinstance(value, dict):
        return {key: spelt_out(each, jokers) for key, each in value.items()}
    if isinstance(value, list) and JOKER in value:
        return [card for card in value if card != JOKER and card not in jokers] + list(jokers)
    return value


def with_jokers_named(layers: Sequence[Layer]) -> list[Layer]:
    """With none dealt it is the first, so that a warning can say that it is not in the pack."""
    dealt = [layer.values["deal.jokers"] for layer in layers if "deal.jokers" in layer.values]
    jokers = JOKERS[: max([1, *dealt[-1:]])]
    named = {layer: _named(layer, jokers) for layer in layers}
    return [named[layer] for layer in layers]


def _named(layer: Layer, jokers: Sequence[str]) -> Layer:
    values, places = spelt_out(layer.values, jokers), dict(layer.places)
    if JOKER in values.get(_PRICES, ()):
        values[_PRICES] |= dict.fromkeys(jokers, values[_PRICES].pop(JOKER))
        places |= {(_PRICES, joker): places[_PRICES, JOKER] for joker in jokers}
    return layer if values == layer.values else replace(layer, values=values, places=places)
