"""Warns of what is named as a parent, and then undone by what is named after it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nj_spec.files.variants.layers.jokers import with_jokers_named
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.slips import BOARD
from nj_spec.files.variants.merge import LAYOUT, Merge
from nj_spec.files.yaml.keys import INSTEAD
from nj_spec.language import Phrase
from nj_spec.problems import Place, Problem
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Setting

Named = tuple[Layer | None, Place | None]
Family = Mapping[Layer | None, Sequence[Named]]
"""Each layer's parents, which come before it. Those of None are the parts around `+`."""


def undone(layers: Sequence[Layer], named: Sequence[Named]) -> Iterator[Problem]:
    """The bundled house rules among `named` that change nothing. `layers` end with the last."""
    for layer, place in dict(reversed(named[:-1])).items():
        if layer is None or layer not in layers or layer.own:
            continue
        at = layers.index(layer) + 1
        later = [each for each in layers[at:] if not _is_assignment(each)]
        rivals = [each for each in later if each.values.keys() & layer.values.keys()]
        if not rivals or layer.is_whole_game or layer.parents:
            continue
        before = layers[: at - 1]
        as_named, without, if_last = (
            _as_played(Merge([*before, *order]).rules)
            for order in ([layer, *rivals], rivals, [*rivals, layer])
        )
        if as_named == without != if_last:
            yield _warning(layer, rivals[-1], as_named.differences(if_last), place)


def overridden(layers: Sequence[Layer], family: Family, first: int = 0) -> Iterator[Problem]:
    """Rules that a user's layer, from `first` on, sets itself, and that another's ancestry undoes.

    A file may overrule what it extends, and so may `rule=value`: either settles the matter.
    """
    lines: dict[Layer | None, set[Layer | None]] = {}
    for child, parents in family.items():
        lines[child] = {child}.union(*(lines.get(p, ()) for p, _ in parents if p))
    spelt, final = with_jokers_named(layers), None
    for at, layer in enumerate(layers[:-1]):
        later = list(zip(layers[at + 1 :], spelt[at + 1 :], strict=True))
        heirs = [s for each, s in later if layer in lines[each] or _is_assignment(each)]
        if at < first or not layer.own or len(heirs) == len(later):
            continue
        final, lost = final or Merge(layers), dict[Layer, dict[str, None]]()
        ours = Merge(layers[: at + 1])
        for setting in _settings(spelt[at], final.rules):
            rivals = [each for each, s in later if _touches(s, setting)]
            settled = any(_touches(heir, setting, reset=False) for heir in heirs)
            if rivals and not settled and _value(ours, setting) != _value(final, setting):
                key = f"{INSTEAD}.{setting[1]}" if setting[0] == INSTEAD else setting[0]
                lost.setdefault(rivals[-1], {})[key] = None
        for rival, keys in lost.items():
            if layer in lines[rival]:
                continue
            links = (each for child in family if layer in lines[child] for each in family[child])
            parent, place = next(
                ((p, where) for p, where in links if p and rival in lines[p]), (rival, None)
            )
            yield _warning(layer, rival, list(keys), place, parent)


def _is_assignment(layer: Layer) -> bool:
    return layer.own and not layer.on_disk


def _settings(layer: Layer, final: Rules) -> Iterator[Setting]:
    for key, value in layer.values.items():
        if not RULES[key].kind.merges:
            yield key, None
        else:
            # `others: none` speaks of every entry.
            others = final[key] if layer.others.get(key) == NONE else ()
            yield from ((key, entry) for entry in (*value, *others))
    yield from ((INSTEAD, key) for key in layer.instead)


def _touches(layer: Layer, setting: Setting, *, reset: bool = True) -> bool:
    key, entry = setting
    if layer.others.get(key) == NONE:
        return True
    if key == INSTEAD:
        return entry in layer.instead or entry in layer.values
    if entry is None:
        return key in layer.values or (reset and key == LAYOUT and BOARD in layer.values)
    return entry in layer.values.get(key, ())


def _value(merge: Merge, setting: Setting) -> Any:
    key, entry = setting
    value: Any = merge.instead if key == INSTEAD else merge.rules.whole(key)
    return value if entry is None else value.get(entry)


def _warning(
    layer: Layer, rival: Layer, keys: list[str], place: Place | None, parent: Layer | None = None
) -> Problem:
    """`parent` is the one that was named, and that brings `rival` with it."""
    blanks = {"file": layer.file, "later": rival.file, "parent": (parent or rival).file}
    note = Phrase("problems.note.comes-with", blanks)
    notes = (note,) if parent not in (None, rival) else ()
    about = {**blanks, "keys": [f"`{key}`" for key in keys], "n": len(keys)}
    rule = keys[0] if len(keys) == 1 and keys[0] in RULES else None
    return Problem("undone-by-later", place, about, "warning", notes=notes, rule=rule)


def _as_played(rules: Rules) -> Rules:
    """A row of the deal that no round uses is not what a house rule was for."""
    used = {size: cards for size, cards in rules.deal_cards.items() if size in rules.round_sizes}
    return rules.changed({"deal.cards": used})
