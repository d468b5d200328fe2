"""Finds the rule that a key names, or guesses what its writer was after."""

from nj_spec.files.dialect.card_spelling import read_card
from nj_spec.files.dialect.reader import suggest
from nj_spec.files.dialect.spelling import closest, fold
from nj_spec.language import Phrase
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import EntryTable

ABOUT = (
    "format",
    "name",
    "description",
    "age",
    "duration",
    "extends",
    "sources",
    "notes",
    "readings",
    "confirms",
    "options",
)
TOP_LEVEL = (*ABOUT, *(key for key, rule in RULES.items() if not rule.section), *SECTIONS)
_KNOWN = {fold(key): key for key in (*TOP_LEVEL, *RULES)}

# Keys are English, and these are the French words that people try in their place.
_FRENCH = {
    "nom": "name",
    "titre": "name",
    "base": "extends",
    "remarques": "notes",
    "joueurs": "players",
    "jetons": "chips.start",
    "depart": "chips.start",
    "plateau": "board",
    "mises": "board.stakes",
    "donne": "deal",
    "cartes": "deal.cards",
    "jeu": "play",
    "roi": "play.king",
    "annonce": "claim",
    "decompte": "scoring",
    "partie": "game",
    "manches": "game.rounds",
    "duree": "game.minutes",
    "ruine": "game.ruin",
}


def known_key(text: str, section: str = "") -> str | None:
    """A rule, a section or a key about the variant, by its canonical (dotted) name."""
    word = fold(text)
    if not section:
        return _KNOWN.get(word)
    inside = (_KNOWN.get(fold(section) + word), _KNOWN.get(word)) if word else ()
    return next((key for key in inside if key and key in rules_under(section)), None)


def table_for(text: str, section: str) -> str | None:
    """The table of this section of which the key could be an entry."""
    for key in rules_under(section):
        kind = RULES[key].kind
        if isinstance(kind, EntryTable) and (read_card(text) if kind.by_card else text.isdigit()):
            return key
    return None


def short_name(key: str) -> str:
    return key.rpartition(".")[2]


def guess(text: str, section: str) -> tuple[Phrase, list[str]]:
    """A fix for an unknown key, and the keys that it may have stood for."""
    word = fold(text)
    if section and (table := table_for(text, section)):
        return Phrase("problems.hint.entry", {"key": table}), [table]
    if section:
        here = {short_name(key): key for key, rule in RULES.items() if rule.section == section}
    else:
        here = {key: key for key in (*TOP_LEVEL, *(RULES if "." in text else ()))}
    elsewhere = [key for key in _KNOWN.values() if word in (fold(key), fold(short_name(key)))]
    if not elsewhere and (meant := closest(text, here)):
        return Phrase("problems.hint.meant", {"word": meant}), [here[meant]]
    if not elsewhere and word in _FRENCH:
        return Phrase("problems.hint.english", {"word": _FRENCH[word]}), [_FRENCH[word]]
    if not elsewhere and (meant := closest(text, map(short_name, RULES), cutoff=0.8)):
        elsewhere = [key for key in RULES if short_name(key) == meant]
    if not elsewhere:
        return suggest(text, here if section else TOP_LEVEL), []
    sections = [f"`{key.partition('.')[0]}`" for key in elsewhere if "." in key]
    if not sections:
        return Phrase("problems.hint.top-level", {"word": elsewhere[0]}), elsewhere
    return Phrase("problems.hint.section", {"sections": sections, "key": elsewhere[0]}), elsewhere


def rules_under(key: str) -> set[str]:
    return {name for name, rule in RULES.items() if key in (name, rule.section)}


def resembles_key(text: str) -> bool:
    """Whether a variant file could have this at its top level, typing mistakes allowed."""
    return bool(known_key(text) or guess(text, "")[1])
