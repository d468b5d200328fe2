"""Reads the headings under which payments stand.

`payments` and `paiements` are also names of the `scoring` section, so each entry tells which it is.
"""

from nj_spec.files.variants.layers.about import AboutReader, is_none
from nj_spec.files.variants.layers.payments import looks_like_payment, read_payment
from nj_spec.files.variants.layers.values import fits, rule_for_value
from nj_spec.files.yaml.cards import read_card
from nj_spec.files.yaml.keys import OTHERS, PAYMENTS, field_named, known_key, plain_key, table_of
from nj_spec.files.yaml.nodes import Node, Pairs, Scalar, is_blank, pairs_of, quote, says_nothing
from nj_spec.files.yaml.vocabulary import meanings
from nj_spec.problems import Place
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE
from nj_spec.rules.variant import Setting

SCORING = "scoring"
Entries = list[tuple[Scalar, Node]]


class HeadingReader(AboutReader):
    def __init__(self, file: str) -> None:
        super().__init__(file)
        self._keys: dict[Setting, Place] = {}

    def read_section(self, section: str, heading: Scalar, node: Node) -> None:
        raise NotImplementedError

    def read_as_payments(self, key: Scalar, node: Node) -> bool:
        """Whether a key at the margin held payments, which are then read."""
        name, (heading, dot, title) = known_key(key.text), key.text.partition(".")
        if dot and (looks_like_payment(node) or (not name and is_none(node))):
            if not field_named(heading, [PAYMENTS]) or (is_none(node) and _scoring_setting(title)):
                return False
            self._read_payments(key, [(Scalar(key.place, title), node)])
            return True
        if name != PAYMENTS and (key.text == name or not field_named(key.text, [PAYMENTS])):
            return False
        pairs, shared = pairs_of(node), _also_means_scoring(key.text)
        if pairs is None:
            scores = shared and (says_nothing(node) or rule_for_value(SCORING, quote(node)))
            if scores:
                self.read_section(SCORING, key, node)
            elif (name == PAYMENTS or shared) and is_none(node):
                self._read_payments(key, [(Scalar(key.place, OTHERS), node)])
            else:
                return False
            return True
        if shared:
            pairs, scoring = _split_entries(pairs, mostly_payments=name == PAYMENTS)
            self.read_section(SCORING, key, Pairs(node.place, scoring))
            for entry, value in scoring:
                if is_none(value) and (setting := _scoring_setting(entry.text)):
                    self.layer.twofold[entry.text] = setting
        elif name not in (PAYMENTS, None) and not any(looks_like_payment(v) for _, v in pairs):
            return False  # `prime` and `amende` are rules too
        if pairs and name == PAYMENTS:
            if first := self._keys.get((PAYMENTS, None)):
                self.twice(key.place, key.text, first)
            self._keys[PAYMENTS, None] = key.place
        if pairs:
            self._read_payments(key, pairs)
        return True

    def _read_payments(self, heading: Scalar, pairs: list[tuple[Scalar, Node]]) -> None:
        layer, self.context = self.layer, {"rule": PAYMENTS}
        entries = layer.values.setdefault(PAYMENTS, {})
        layer.places.setdefault((PAYMENTS, None), heading.place)
        untitled = any(
            isinstance(v, Scalar) and field_named(k.text, ["when"]) and not is_none(v)
            for k, v in pairs
        )
        if untitled:
            self.error("payment-untitled", pairs[0][0].place)
            layer.doubtful.add(PAYMENTS)
            return
        for title, node in pairs:
            setting = PAYMENTS, title.text
            if isinstance(node, Scalar) and plain_key(title.text) == OTHERS:
                self.read_others(PAYMENTS, title, node)
                if is_none(node) and title.text != OTHERS:
                    layer.twofold[title.text] = PAYMENTS, OTHERS
            elif setting in self._keys:
                self.twice(title.place, title.text, self._keys[setting])
            else:
                self._keys[setting] = layer.places[setting] = title.place
                if payment := NONE if is_none(node) else read_payment(self, title, node):
                    entries[title.text] = payment
                else:
                    layer.doubtful.add(PAYMENTS)


def _also_means_scoring(heading: str) -> bool:
    return SCORING in meanings("key", heading)


def _scoring_setting(key: str) -> Setting | None:
    """What the key would set in that section."""
    if rule := known_key(key, SCORING):
        return rule, None
    table, _, entry = key.rpartition(".")
    card = read_card(entry) if not table or table_of(known_key(table, SCORING) or "") else None
    return ("scoring.overrides", card) if card else None


def _split_entries(pairs: Entries, *, mostly_payments: bool) -> tuple[Entries, Entries]:
    """The payments, and the rules of scoring. `mostly_payments` decides for what is neither."""
    prices = any(read_card(key.text) and not is_none(node) for key, node in pairs)
    prices_alone = prices and not any(looks_like_payment(node) for _, node in pairs)

    def is_scoring(key: Scalar, node: Node) -> bool:
        if looks_like_payment(node):
            return False
        if plain_key(key.text) == OTHERS:
            return prices_alone
        if (setting := _scoring_setting(key.text)) is None:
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
