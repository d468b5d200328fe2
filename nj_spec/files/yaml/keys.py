"""Finds the rule that a key names, or guesses what its writer was after."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from nj_spec.cards import INDEX
from nj_spec.files.yaml.cards import read_card, read_several
from nj_spec.files.yaml.numbers import AmbiguousNumberError, read_number
from nj_spec.files.yaml.spelling import closest, fold
from nj_spec.files.yaml.vocabulary import forms, french, meanings, shown, spellings
from nj_spec.language import LANGUAGES, Phrase, Text
from nj_spec.language.catalogue import entries
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import JOKER, EntryTable, NumberBySize

TEXTS = ("name", "description", "age", "duration")
INSTEAD = "instead"
ABOUT = (
    "format",
    *TEXTS,
    "extends",
    "sources",
    "notes",
    "readings",
    "confirms",
    "options",
    INSTEAD,
)
TOP_LEVEL = (*ABOUT, *(key for key, rule in RULES.items() if not rule.section), *SECTIONS)
RECORD = ("format", "variant", "players", "dealer", "chips", "pots", "ended", "rounds")
OTHERS = "others"
PAYMENTS = "payments"


def short_name(key: str) -> str:
    return key.rpartition(".")[2]


_CANONICAL = {fold(key): key for key in (*TOP_LEVEL, *RULES)}
_INSIDE = ("fr", "en", "title", "url", OTHERS)
_CANONICAL_WORDS = {*_CANONICAL, *map(fold, map(short_name, RULES)), *_INSIDE}


def known_key(text: str, section: str = "") -> str | None:
    """A rule, a section or a key about the variant, by its canonical (dotted) name."""
    if spelt := spelt_key(text, section):
        return spelt
    labelled = _labels().get(forms(text)[1])
    return labelled if not section or labelled in rules_under(section) else None


@cache
def _labels() -> dict[str, str]:
    """The rules by the labels that are printed for them."""
    catalogues = [entries(code, "rules") for code in LANGUAGES]
    return {forms(each[f"{key}.label"])[1]: key for each in catalogues for key in RULES}


def spelt_key(text: str, section: str = "") -> str | None:
    """The same, by a spelling and not by a label, which could also open a title."""
    word = fold(text)
    if not word:
        return None
    if not section:
        found = [_CANONICAL[word]] if word in _CANONICAL else _at_the_margin(text)
        return found[0] if len(found) == 1 else None
    inside = rules_under(section)
    for key in (_CANONICAL.get(fold(section) + word), _CANONICAL.get(word)):
        if key in inside:
            return key
    return next((key for key in _rules_called(text) if key in inside), None)


def _at_the_margin(text: str) -> list[str]:
    """A rule's other names need no section, as long as they name one rule."""
    general = [key for key in meanings("key", text) if key in TOP_LEVEL]
    return general or _rules_called(text)


def _rules_called(text: str) -> list[str]:
    return next((_rule_names()[form] for form in forms(text) if form in _rule_names()), [])


@cache
def _rule_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for key, rule in RULES.items():
        own = {form for name in spellings(_entry(key)) for form in forms(name)}
        sections = {form for name in names_of(rule.section) for form in forms(name)}
        dotted = map("".join, product(sections, {fold(short_name(key)), *own}))
        for name in {*own, *dotted}:
            names.setdefault(name, []).append(key)
    return names


def field_named(text: str, known: Iterable[str]) -> str | None:
    """Which of a mapping's fixed keys this is."""
    names = {fold(name): name for name in known}
    found = names.get(fold(text))
    listed = (key for table in ("key", "field") for key in meanings(table, text))
    return found or next((key for key in listed if fold(key) in names), None)


def plain_key(text: str) -> str:
    """A key wherever it stands, folded, and in English unless it names a rule."""
    word = fold(text)
    if word in _CANONICAL_WORDS or text in INDEX or word.isdigit():
        return word
    return fold(next(iter(meanings("key", text)), word))


def key_for_scanner(text: str) -> str:
    """As `plain_key`, with one name for every heading under which payments may stand."""
    word = plain_key(text)
    canonical = word == fold(text) and (word in _CANONICAL_WORDS or text in INDEX or word.isdigit())
    return PAYMENTS if not canonical and field_named(text, [PAYMENTS]) else word


def _entry(key: str) -> str:
    return f"rule.{key}.name" if key in RULES else f"key.{key}"


def names_of(key: str) -> list[str]:
    """Without its section."""
    return [short_name(key), *spellings(_entry(key))]


def french_name(key: str, *, dotted: bool = True) -> str:
    section, _, name = key.rpartition(".")
    own = french(_entry(key), name)
    return f"{french_name(section)}.{own}" if section and dotted else own


def shown_key(key: str) -> Text:
    return shown(french_name(key), key)


def rules_under(key: str) -> list[str]:
    return [name for name, rule in RULES.items() if key in (name, rule.section)]


def table_of(key: str) -> EntryTable | None:
    """The entries that a rule takes, if it takes any."""
    kind = RULES[key].kind if key in RULES else None
    kind = kind.table if isinstance(kind, NumberBySize) else kind
    return kind if isinstance(kind, EntryTable) else None


def table_for(text: str, section: str) -> str | None:
    """The table of this section of which the key could be an entry."""
    for key in rules_under(section):
        if kind := table_of(key):
            priced_joker = not kind.is_inventory and read_several(text) == (JOKER,)
            card = read_card(text) or priced_joker
            entry = card if kind.by_card else _is_number_of_players(text)
            return key if entry or plain_key(text) == OTHERS else None
    return None


def _is_number_of_players(text: str) -> bool:
    try:
        return read_number(text, "players") is not None
    except AmbiguousNumberError:
        return False


def suggest_key(text: str, known: Iterable[str], *, dotted: bool = True) -> Phrase:
    """The key that was probably meant, in whichever language, or else all those that work."""
    keys = list(known)
    if meant := closest(text, _by_spelling(keys, dotted)):
        return Phrase("problems.hint.meant", {"word": meant})
    in_french = ", ".join(french_name(key, dotted=dotted) for key in keys)
    in_english = ", ".join(keys if dotted else map(short_name, keys))
    return Phrase("problems.hint.known", {"words": Text(in_french, in_english)})


def _by_spelling(keys: Iterable[str], dotted: bool) -> dict[str, str]:
    """The canonical spelling comes last, so that it wins a tie."""
    return {
        name: key
        for key in keys
        for name in ([french_name(key), key] if dotted and "." in key else names_of(key)[::-1])
    }


def guess(text: str, section: str) -> tuple[Phrase, list[str]]:
    """A fix for an unknown key, and the keys that it may have stood for."""
    here = rules_under(section) if section else [*TOP_LEVEL, *(RULES if "." in text else ())]
    elsewhere = [key for key in (*TOP_LEVEL, *RULES) if fold(text) == fold(short_name(key))]
    elsewhere = elsewhere or list(filter(None, [known_key(text)])) or _rules_called(text)
    near = _by_spelling(here, dotted=not section)
    if not elsewhere and (meant := closest(text, near)):
        return Phrase("problems.hint.meant", {"word": meant}), [near[meant]]
    if not elsewhere and (meant := closest(text, _by_spelling(RULES, False), cutoff=0.8)):
        elsewhere = [key for key in RULES if meant in names_of(key)]
        if not section and known_key(meant):
            return Phrase("problems.hint.meant", {"word": meant}), elsewhere
    if not elsewhere:
        return suggest_key(text, here if section else TOP_LEVEL, dotted=False), []
    rules = [key for key in elsewhere if "." in key]
    if not rules:
        return Phrase("problems.hint.top-level", {"word": text}), elsewhere
    sections = [shown_key(RULES[key].section) for key in rules]
    blanks = {"sections": sections, "keys": list(map(shown_key, rules))}
    return Phrase("problems.hint.section", blanks), elsewhere


def resembles_key(text: str) -> bool:
    """Whether a variant file could have this at its top level, typing mistakes allowed."""
    if known_key(text) or closest(text, (*TOP_LEVEL, *(RULES if "." in text else ()))):
        return True
    return bool(closest(text, [*map(short_name, RULES), *map(french_name, TOP_LEVEL)], cutoff=0.8))
