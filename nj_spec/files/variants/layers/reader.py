"""Reads a variant's keys and values into a layer."""

from nj_spec.cards import JOKERS, PACK
from nj_spec.files.variants.layers.about import across
from nj_spec.files.variants.layers.customs import custom_line, custom_named
from nj_spec.files.variants.layers.headings import (
    SCORING,
    HeadingReader,
)
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.misreads import check_bare_bonus, check_options
from nj_spec.files.variants.layers.payments import looks_like_payment
from nj_spec.files.variants.layers.schema import declaration_faults, schema_faults
from nj_spec.files.variants.layers.slips import is_doubtful_club
from nj_spec.files.variants.layers.values import (
    expected,
    expected_entry,
    has_no_value,
    reworded,
    rule_for_value,
    tidy,
    tidy_entry,
    value_problem,
)
from nj_spec.files.yaml.cards import read_card, read_several, written_with_c
from nj_spec.files.yaml.keys import (
    ABOUT,
    OTHERS,
    PAYMENTS,
    field_named,
    french_name,
    guess,
    known_key,
    plain_key,
    rules_under,
    table_for,
    table_of,
)
from nj_spec.files.yaml.nodes import Node, Pairs, Scalar, is_blank, pairs_of, quote, says_nothing
from nj_spec.files.yaml.spelling import plain
from nj_spec.language import Phrase, Text
from nj_spec.problems import Place, Problem, brief
from nj_spec.rules.checks import deal_too_large
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import JOKER, SIZE, EntryTable
from nj_spec.rules.rule import Rule
from nj_spec.rules.variant import Setting


def read_layer(root: Node, file: str, *, with_schema: bool) -> Layer:
    return _LayerReader(file).read(root, with_schema)


class _LayerReader(HeadingReader):
    def __init__(self, file: str) -> None:
        super().__init__(file)
        self._nodes: dict[Setting, Node] = {}
        self._headings: dict[str, list[Place]] = {}

    def read(self, root: Node, with_schema: bool) -> Layer:
        self.check_format(root)
        for key, node in pairs_of(root) or []:
            self._read_key(key, node, "")
        self.context = {}
        check_options(self, pairs_of(root) or [])
        self._check_values(with_schema)
        self.check_readings()
        return self.layer

    def _read_key(self, key: Scalar, node: Node, section: str) -> None:
        if not section and self.read_as_payments(key, node):
            return
        name = known_key(key.text, section)
        self.context = {"rule": name} if name in RULES else {}
        if name is None:
            self._read_unknown(key, node, section)
        elif name in SECTIONS:
            self.read_section(name, key, node)
        elif (name, None) in self._keys:
            # A section pasted twice is one mistake, to be shown at its heading.
            first, headings = self._keys[name, None], self._headings.get(section, [])
            pasted = len(headings) > 1 and (first.line or 0) < (headings[-1].line or 0)
            self.twice(headings[-1] if pasted else key.place, name, first)
            self.layer.doubtful.add(name)
        else:
            self._keys[name, None] = key.place
            if name in ABOUT:
                self.read_about(name, key, node)
            else:
                if not section and key.text != name:
                    check_bare_bonus(self, key, node)
                self._read_rule(RULES[name], key, reworded(RULES[name], node))

    def read_section(self, section: str, heading: Scalar, node: Node) -> None:
        self._headings.setdefault(section, []).append(heading.place)
        pairs = pairs_of(node)
        if pairs is None and not says_nothing(node):
            if isinstance(node, Scalar) and (meant := rule_for_value(section, node.text)):
                pairs = [(Scalar(heading.place, meant), node)]
            else:
                keys = rules_under(section)
                listed = Text(", ".join(map(french_name, keys)), ", ".join(keys))
                self.error("section-needs-rules", node.place, section=heading.text, keys=listed)
                self.layer.doubtful.update(keys)
        for key, value in _with_entries_indented(section, pairs or []):
            self._read_key(key, value, section)

    def _read_unknown(self, key: Scalar, node: Node, section: str) -> None:
        table, _, entry = key.text.rpartition(".")
        name = known_key(table, section) or ""
        if name not in RULES and section:
            # A card straight under `board` can only be one of its stakes.
            name, entry = table_for(key.text, section) or "", key.text
        if kind := table_of(name):
            self.context = {"rule": name}
            self._read_entry(RULES[name], kind, Scalar(key.place, entry), node)
            return
        hint, meant = guess(key.text, section)
        if quote(node).isdigit() and meant == ["notes"]:
            meant = []  # `belote: 20` is no misspelt note
        self.add(_unknown_key(key, node, section, hint, bool(meant)))
        for name in meant or [section]:
            self.layer.doubtful.update(RULES if name in ("extends", "") else rules_under(name))

    def _read_rule(self, rule: Rule, key: Scalar, node: Node) -> None:
        first = self.layer.places.get((rule.key, None), key.place)  # of an entry written apart
        self._nodes[rule.key, None] = node
        self.layer.places[rule.key, None] = node.place if isinstance(node, Scalar) else key.place
        pairs = pairs_of(node)
        if has_no_value(rule.kind, node):
            self.error("no-value", key.place, key=rule.key, expected=expected(rule.kind, rule.key))
            self.layer.doubtful.add(rule.key)
        elif rule.key == PAYMENTS:
            self.add(value_problem(rule, node, entry=False))
            self.layer.doubtful.add(rule.key)
        elif (table := table_of(rule.key)) and pairs is not None:
            self.layer.values.setdefault(rule.key, {})
            for entry, value in pairs:
                self._read_entry(rule, table, entry, value)
        elif (value := tidy(self, rule, node)) is None:
            self.layer.doubtful.add(rule.key)
        elif self.layer.values.setdefault(rule.key, value) != value:
            self.twice(key.place, key.text, first)

    def _read_entry(self, rule: Rule, kind: EntryTable, key: Scalar, node: Node) -> None:
        merged = isinstance(rule.kind, EntryTable)
        if not isinstance(entries := self.layer.values.setdefault(rule.key, {}), dict):
            self.twice(key.place, rule.key, self.layer.places[rule.key, None])
            return
        if merged and plain_key(key.text) == OTHERS:
            self.read_others(rule.key, key, node)
            return
        entry = self._card_entry(kind, key) if kind.by_card else self._size(key)
        alike = (
            (JOKER, *JOKERS) if entry == JOKER else (entry, JOKER) if entry in JOKERS else [entry]
        )
        earlier = [self._keys[rule.key, each] for each in alike if (rule.key, each) in self._keys]
        value = None
        if earlier and entry is not None:
            self.twice(key.place, key.text, earlier[0])
        elif entry is not None and is_blank(node) and not (isinstance(node, Scalar) and node.null):
            wanted = expected_entry(rule.kind, kind)
            self.error("no-value", key.place, key=brief(key.text), expected=wanted)
        elif entry is not None:
            self._keys[rule.key, entry] = key.place
            value = tidy_entry(self, kind, node)
        if value is None:
            self.layer.doubtful.add(rule.key)
            return
        entries[entry] = value
        self._nodes[rule.key, entry] = node
        self.layer.places[rule.key, entry] = across(key.place, node.place)
        self.layer.places.setdefault((rule.key, None), key.place)

    def card(self, text: str, place: Place) -> str | None:
        card = super().card(text, place)
        if card == "AS" and plain(text) in ("As", "as"):
            self.warn("ace-of-spades", place, word=plain(text))
        if card and is_doubtful_club(card) and (text == card or written_with_c(text)):
            self.layer.clubs_by_letter[self.context["rule"], card] = place
        return card

    def _card_entry(self, kind: EntryTable, key: Scalar) -> str | None:
        every_joker = not read_card(key.text) and read_several(key.text) == (JOKER,)
        card = JOKER if every_joker else self.card(key.text, key.place)
        if kind.is_inventory and card in (JOKER, *JOKERS):
            self.error("joker-has-no-box", key.place)
            return None
        return card

    def _size(self, key: Scalar) -> int | None:
        size = self.number(key, "players")
        if isinstance(size, int) and SIZE.accepts(size):
            return size
        if size is not None:
            self.error("bad-table-size", key.place, word=brief(key.text))
        return None

    def _check_values(self, with_schema: bool) -> None:
        values = self.layer.values
        # jsonschema lets keys that are not text slip past, or crashes on them.
        data = {
            key: {str(entry): n for entry, n in value.items()} if isinstance(value, dict) else value
            for key, value in values.items()
            # Payments were judged as they were read, where each field had its place.
            if key != PAYMENTS and (value != {} or key not in self.layer.doubtful)
        }
        faults = schema_faults(data) if with_schema else declaration_faults(data)
        jokers = next((n for n in (1, 2) if values.get("deal.jokers") == n), 0)
        for key, name in dict.fromkeys(faults):
            entry = int(name) if name and name.isdigit() else name
            node = self._nodes[key, entry]
            value = values.pop(key) if entry is None else values[key].pop(entry)
            self.layer.doubtful.add(key)
            if key == "deal.cards" and entry and isinstance(value, int) and value > 0:
                conflict = deal_too_large(int(entry), value, len(PACK) + jokers)
                self.add(Problem(conflict.code, node.place, conflict.blanks, rule=key))
            else:
                self.add(value_problem(RULES[key], node, entry=entry is not None))
        for key in self.layer.doubtful & values.keys():
            if not RULES[key].kind.merges and values[key] == {}:
                del values[key]  # its every row was wrong


def _unknown_key(key: Scalar, node: Node, section: str, hint: Phrase, guessed: bool) -> Problem:
    """`hint` names the key that was `guessed`, or else lists all that there are."""
    sort, notes = custom_named(key.text), []
    if looks_like_payment(node) and any(
        field_named(k.text, ["when"]) for k, _ in pairs_of(node) or ()
    ):
        sort = "payment"
    if sort == "bonus" and section == "grand_opera":
        sort = "opera-bonus"
    if section == SCORING and not guessed and quote(node).isdigit():
        sort, guessed = sort or "bonus", True
    if sort and guessed:
        notes, hint = [hint], custom_line(key, node, sort)
    elif sort or not (section or guessed):
        hint = custom_line(key, node, sort)
    return Problem("unknown-key", key.place, {"word": brief(key.text)}, hint=hint, notes=(*notes,))


def _with_entries_indented(
    section: str, pairs: list[tuple[Scalar, Node]]
) -> list[tuple[Scalar, Node]]:
    """Cards or table sizes written level with their empty table can only be its entries."""
    result: list[tuple[Scalar, Node]] = []
    entries: list[tuple[Scalar, Node]] | None = None
    for key, value in pairs:
        if entries is not None and table_for(key.text, section):
            entries.append((key, value))
            result[-1] = result[-1][0], Pairs(key.place, entries)
        else:
            entries = (
                [] if is_blank(value) and table_of(known_key(key.text, section) or "") else None
            )
            result.append((key, value))
    return result
