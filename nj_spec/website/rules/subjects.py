"""The variant that a request is about, however the page came by it."""

from dataclasses import dataclass
from typing import Any

from nj_spec.documents.questions.draft import Draft
from nj_spec.files.variants.bundled import bundled_ids, bundled_path
from nj_spec.files.variants.loader import check_file_text, load_bundled
from nj_spec.language import Language
from nj_spec.problems import InputError, Problem
from nj_spec.rules.variant import Variant
from nj_spec.website.rules.answers import State, checked, draft_of, new_state, state_of
from nj_spec.website.rules.links import unpack


@dataclass(frozen=True)
class Subject:
    state: State
    draft: Draft
    name: str
    word: str | None = None
    """Its id, if the site publishes it."""

    @property
    def unfinished(self) -> Problem:
        return Problem("rules-unfinished", None, {"name": self.name})

    @property
    def variant(self) -> Variant:
        if self.draft.variant is None:
            raise InputError([self.unfinished])
        return self.draft.variant


def subject_of(reference: dict[str, Any], language: Language) -> Subject:
    """From a state, a link, or a published variant's id, with its text if it is not bundled."""
    if "id" not in reference:
        link = reference.get("link")
        state = checked(reference["state"]) if link is None else unpack(link, language)
        name = state["name"].strip() or language.say("words.unnamed")
        if "file" not in state:
            return Subject(state, draft_of(state, language), name)
        from nj_spec.website.rules.variant_files import file_draft

        return Subject(state, file_draft(state, language), name)
    id_ = reference["id"]
    if id_ in bundled_ids():
        variant, text = load_bundled(id_), bundled_path(id_).read_text(encoding="utf-8")
    else:
        variant, text = check_file_text(reference["yaml"], "").require(), reference["yaml"]
    state = starting_state(id_, variant, text, language)
    return Subject(state, Draft(variant, text, ()), language.words(variant.name), id_)


def starting_state(id_: str, variant: Variant, text: str, language: Language) -> State:
    """What the form opens on, to adapt a published variant."""
    if id_ in bundled_ids():
        return new_state(id_, variant.rules)
    return state_of(variant, language) | {"file": text}
