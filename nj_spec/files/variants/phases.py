"""The bundled house rules, by moment of play."""

from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.files.variants.loader import load_bundled
from nj_spec.rules.declarations import RULES


def phase_of(id_: str) -> str | None:
    """That of a house rule's main setting. A whole game has none."""
    if id_ in GAMES:
        return None
    variant = load_bundled(id_)
    own = [rule for key, rule in RULES.items() if variant.origin(key).file == id_]
    changed = [rule for rule in own if rule.key in variant.house_rules]
    return min(changed or own, key=lambda rule: not rule.common).phase


def bundled_groups() -> dict[str | None, list[str]]:
    """The whole games, under None, then the house rules of each phase in the order of play."""
    phases = {id_: phase_of(id_) for id_ in bundled_ids()}
    order = dict.fromkeys([None, *(rule.phase for rule in RULES.values())])
    groups = {phase: [id_ for id_ in phases if phases[id_] == phase] for phase in order}
    return {phase: ids for phase, ids in groups.items() if ids}
