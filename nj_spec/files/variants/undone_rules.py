"""Warns of a house rule that is named, and then undone by what is named after it."""

from collections.abc import Iterator, Sequence

from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.merge import Merge
from nj_spec.problems import Place, Problem
from nj_spec.rules.resolved import Rules

Named = tuple[Layer | None, Place | None]


def undone(layers: Sequence[Layer], named: Sequence[Named]) -> Iterator[Problem]:
    """`named` are a file's parents, or the parts around `+`. `layers` end with the last one."""
    for layer, place in dict(reversed(named[:-1])).items():
        if layer is None or layer not in layers or layer.is_whole_game or layer.parents:
            continue
        at = layers.index(layer) + 1
        # `rule=value` undoes on purpose.
        later = [each for each in layers[at:] if each.on_disk or not each.own]
        rivals = [each for each in later if each.values.keys() & layer.values.keys()]
        if not rivals:
            continue
        before = layers[: at - 1]
        as_named, without, if_last = (
            _as_played(Merge([*before, *order]).rules)
            for order in ([layer, *rivals], rivals, [*rivals, layer])
        )
        if as_named == without != if_last:
            blanks = {"file": layer.file, "later": rivals[-1].file}
            yield Problem("undone-by-later", place, blanks, "warning")


def _as_played(rules: Rules) -> Rules:
    """A row of the deal that no round uses is not what a house rule was for."""
    used = {size: cards for size, cards in rules.deal_cards.items() if size in rules.round_sizes}
    return rules.changed({"deal.cards": used})
