"""Every word that nj-spec says, in one catalogue per language."""

from nj_spec.language.catalogue import LANGUAGES, Language, Phrase, Text, example_names, speak

__all__ = ["LANGUAGES", "Language", "Phrase", "Text", "example_names", "speak"]
