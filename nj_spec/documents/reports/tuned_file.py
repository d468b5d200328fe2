"""The best candidate of a search, as a small variant file that says what it is for."""

import textwrap

from nj_spec.documents.blocks import plain_text
from nj_spec.documents.reports.before_and_after import range_words, wish_label
from nj_spec.documents.reports.figures import conditions_text
from nj_spec.documents.reports.tuning import (
    obstacles,
    told_change,
    verdict_line,
)
from nj_spec.files.variants.parents import Parents
from nj_spec.files.variants.writer import variant_yaml
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.payments import OWN
from nj_spec.tuning.results import Tuning

_WIDTH = 96


def tuned_yaml(tuning: Tuning, parents: Parents, command: str, language: Language) -> str:
    """`command` is the `run` that repeats the measurement."""
    variant, base = tuning.candidates[0].variant, parents.variant
    wishes = (
        language.say(
            "words.labelled",
            label=wish_label(wish, base.rules, language),
            text=range_words(wish, language),
        )
        for wish in tuning.wishes
    )
    found = [verdict_line(tuning, language), *obstacles(tuning, language)]
    heading = [
        language.say("tune.file.goal"),
        *(f"- {wish}" for wish in wishes),
        *map(plain_text, found),
        conditions_text(language, tuning.conditions),
        language.say("tune.file.check"),
    ]
    lines = [part for text in heading for part in textwrap.wrap(inert(text), _WIDTH)]
    # What the command line added to the start is written here too.
    keys = [key for key in variant.rules.differences(base.rules) if key != OWN]
    comments = {k: plain_text(told_change(language, k, variant.rules, base.rules)) for k in keys}
    if amounts := tuning.candidates[0].amounts:
        told = (told_change(language, k, variant.rules, tuning.variant.rules) for k in amounts)
        comments[OWN] = language.say("words.separator").join(map(plain_text, told))
    comments[""] = "\n".join([*lines, f"  {inert(command)}"])
    notes = [note for note in variant.notes if note not in base.notes]
    said = (notes, comments, variant.instead, base.instead)
    return variant_yaml(variant.name, parents.names, variant.rules, base.rules, *said)
