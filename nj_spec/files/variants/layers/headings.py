"""`payments` and `paiements` are also names of the `scoring` section. Each entry tells which."""

from nj_spec.files.variants.layers.about import is_none
from nj_spec.files.variants.layers.payments import looks_like_payment
from nj_spec.files.variants.layers.values import fits
from nj_spec.files.yaml.cards import read_card
from nj_spec.files.yaml.keys import OTHERS, known_key, plain_key, table_of
from nj_spec.files.yaml.nodes import Node, Scalar, is_blank
from nj_spec.files.yaml.vocabulary import meanings
from nj_spec.rules.declarations import RULES
from nj_spec.rules.variant import Setting

SCORING = "scoring"
Entries = list[tuple[Scalar, Node]]


def also_means_scoring(heading: str) -> bool:
    return SCORING in meanings("key", heading)


def scoring_setting(key: str) -> Setting | None:
    """What the key would set in that section."""
    if rule := known_key(key, SCORING):
        return rule, None
    table, _, entry = key.rpartition(".")
    card = read_card(entry) if not table or table_of(known_key(table, SCORING) or "") else None
    return ("scoring.overrides", card) if card else None


def split_entries(pairs: Entries, *, mostly_payments: bool) -> tuple[Entries, Entries]:
    """The payments, and the rules of scoring. `mostly_payments` decides for what is neither."""
    prices = any(read_card(key.text) and not is_none(node) for key, node in pairs)
    prices_alone = prices and not any(looks_like_payment(node) for _, node in pairs)

    def is_scoring(key: Scalar, node: Node) -> bool:
        if looks_like_payment(node):
            return False
        if plain_key(key.text) == OTHERS:
            return prices_alone
        if (setting := scoring_setting(key.text)) is None:
            return not mostly_payments and isinstance(node, Scalar) and not is_none(node)
        rule = RULES[setting[0]]
        if rule.kind.merges:
            return bool(setting[1]) or is_blank(node) or not isinstance(node, Scalar)
        takes_it = isinstance(node, Scalar) and fits(rule, node.text)
        return takes_it or not (mostly_payments or is_none(node))

    payments: Entries = []
    scoring: Entries = []
    for pair in pairs:
        (scoring if is_scoring(*pair) else payments).append(pair)
    return payments, scoring
