"""The name of a variant that is joined from parts. It is printed, so it shows no key."""

from collections.abc import Sequence

from nj_spec.files.variants.layers.jokers import with_jokers_named
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.language import Language, Text, speak
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable, Limit
from nj_spec.rules.phrases import label, value_phrase

_MOST_SPELT_OUT = 2


def joined_name(parts: Sequence[Layer]) -> Text:
    """A part with no name is a `rule=value`, and is named by what it sets."""
    parts = with_jokers_named(parts)
    return Text(_name(parts, speak("fr")), _name(parts, speak("en")))


def _name(parts: Sequence[Layer], language: Language) -> str:
    names = [language.words(part.name) for part in parts if part.name]
    values = {key: value for part in parts if not part.name for key, value in part.values.items()}
    settings = [_setting(key, value, language) for key, value in values.items()]
    if len(settings) > _MOST_SPELT_OUT:
        settings = [language.say("words.changes", n=len(values))]
    game, changes = " + ".join(names), language.say("words.separator").join(settings)
    if game and changes:
        return f"{game} ({changes})"
    return game or changes[:1].upper() + changes[1:] or language.say("words.unnamed")


def _setting(key: str, value: object, language: Language) -> str:
    kind, name = RULES[key].kind, label(language, key)
    name = name if name.startswith("Grand Opéra") else name[:1].lower() + name[1:]
    if isinstance(kind, EntryTable) or isinstance(value, dict):
        return name
    phrase = value_phrase(language, key, kind.freeze(value))
    if isinstance(value, int) and (isinstance(kind, Limit) or key == "chips.start"):
        return phrase  # its unit says what it is
    return language.say("words.labelled", label=name, text=phrase)
