"""A variant that came as a file stays that file. The form's answers are only a reading of it.

A state's `file` is the text, or the id of the bundled file that it was. While the answers are those
that the file gives, the variant is the file itself. A changed answer is written into it.
"""

from dataclasses import replace
from functools import lru_cache

from nj_spec.documents.questions.draft import Draft
from nj_spec.files.variants.bundled import bundled_ids, bundled_path
from nj_spec.files.variants.loader import check_file_text, load_bundled
from nj_spec.files.variants.rewriting import comments_in, variant_file
from nj_spec.language import LANGUAGES, Language, Text, speak
from nj_spec.language.safety import inert
from nj_spec.problems import refusal
from nj_spec.rules.payments import OWN
from nj_spec.rules.variant import Origin, Setting, Variant
from nj_spec.website.rules.answers import State, draft_of, state_of

_READ = ("base", "name", "notes", "answers", "instead", "more")


def bundled_with(text: str) -> str | None:
    """The bundled variant whose file this is. Only as such does it make its published sheet."""
    return next((id_ for id_ in bundled_ids() if _text(id_).split() == text.split()), None)


def file_state(file: str, language: Language) -> State:
    """With no `file` if the answers alone write that very text."""
    state = state_of(_variant(file), language)
    written = (draft_of(state, speak(code)).yaml for code in LANGUAGES)
    return state if file in written else state | {"file": file}


def file_draft(state: State, language: Language) -> Draft:
    original, text = _variant(state["file"]), _text(state["file"])
    readings = [state_of(original, speak(code)) for code in LANGUAGES]
    kept = {key for key in _READ if any(state.get(key) == each.get(key) for each in readings)}
    if kept == set(_READ) and original.name.fr:
        return Draft(original, text, ())
    made = draft_of(state, language)
    if made.variant is None:
        return made
    revised = _revised(original, made.variant, kept)
    if any(state["answers"].get(OWN) == each["answers"].get(OWN) for each in readings):
        # The form shows one of a payment's two names.
        revised = revised.with_rules(revised.rules.changed({OWN: original.rules.whole(OWN)}))
    comments = comments_in(text)
    # The form's own comment on a rule would say what the rule was.
    for each, code in zip(readings, LANGUAGES, strict=True):
        ours = comments_in(draft_of(each, speak(code)).yaml) if comments else {}
        stale = [key for key in revised.rules.differences(original.rules) if key in ours]
        comments = {k: c for k, c in comments.items() if k not in stale or c != ours[k]}
    text = variant_file(revised, comments)
    variant = check_file_text(text, "").variant
    return Draft(variant, text, made.problems) if variant else made


def _revised(original: Variant, answered: Variant, kept: set[str]) -> Variant:
    """The form's variant, with all that the file said better: two languages, origins, readings."""

    def holds(setting: Setting) -> bool:
        key, entry = setting
        was, now = original.rules[key], answered.rules[key]
        return bool(was == now if entry is None else was.get(entry) == now.get(entry))

    def as_written(text: Text) -> Text:
        said = (original.name, *original.notes, *original.instead.values())
        same = (t for t in said if text.fr in (inert(t.fr).strip(), inert(t.en).strip()))
        return next(same, text)

    rebased = "base" not in kept
    origins = {
        setting: origin
        for setting, origin in original.origins.items()
        if holds(setting) and not (rebased and (origin.file in bundled_ids() or not origin.reading))
    }
    changed = {(key, None): Origin("stated") for key in answered.rules.differences(original.rules)}
    return replace(
        answered,
        name=as_written(answered.name),
        notes=original.notes if {"notes", "base"} <= kept else (*map(as_written, answered.notes),),
        instead={key: as_written(text) for key, text in answered.instead.items()},
        origins={**answered.origins, **origins} if rebased else origins | changed,
        base=answered.base if rebased else original.base,
    )


def _text(file: str) -> str:
    return bundled_path(file).read_text(encoding="utf-8") if file in bundled_ids() else file


@lru_cache(maxsize=8)
def _variant(file: str) -> Variant:
    if file in bundled_ids():
        return load_bundled(file)
    if variant := check_file_text(file, "").variant:
        return variant
    raise refusal("broken-link")
