"""The site's pages in one language, from the templates in `site/`."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from nj_spec import __version__
from nj_spec.cards import PACK
from nj_spec.comparison.differences import differences
from nj_spec.documents.blocks import capitalised
from nj_spec.documents.kit import kit
from nj_spec.documents.phrases import changed_entries, label, rule_phrase
from nj_spec.documents.questionnaire import questions
from nj_spec.documents.reference import reference
from nj_spec.documents.sheet import board
from nj_spec.files.variants.bundled import GAMES
from nj_spec.language import LANGUAGES, Language
from nj_spec.language.catalogue import entries
from nj_spec.language.safety import inert
from nj_spec.output import card_art, table_art
from nj_spec.output.html import environment, to_fragment
from nj_spec.rules.declarations import DEFAULTS, RULES
from nj_spec.rules.kinds import TABLE_SIZES
from nj_spec.shipped import shipped
from nj_spec.website.answers import LONGEST, form_values, new_state
from nj_spec.website.catalogue import Published

PREFIXES = {"fr": "", "en": "en/"}
"""French is at the root: it is the game's language."""


class Pages:
    def __init__(
        self, catalogue: Sequence[Published], language: Language, pyodide: str, build: str
    ) -> None:
        """`pyodide` is an address, absolute or from the assets; `build` defeats stale caches."""
        self._catalogue, self._language = catalogue, language
        self._pyodide, self._build = pyodide, build

    def all(self) -> Iterator[tuple[str, str]]:
        language = self._language
        drawing = Markup(table_art.board(board(DEFAULTS, language, full_page=True)))
        yield self._page("index.html", "home", board=drawing)
        yield self._page("variants.html", "variants", **self._matrix())
        yield self._page(
            "reference.html", "reference", content=Markup(to_fragment(reference(language)))
        )
        yield self._page("ours.html", "ours", **self._form())
        yield self._page(
            "compare.html",
            "compare",
            data=self._script_data(variants=self._references(), games=GAMES),
        )
        for entry in self._catalogue:
            yield self._page(f"variants/{entry.id}.html", "variant", **self._variant(entry))

    def _page(self, path: str, template: str, **context: Any) -> tuple[str, str]:
        language = self._language
        place = PREFIXES[language.code] + path
        root = "../" * place.count("/")
        [other] = set(LANGUAGES) - {language.code}
        shared = {
            "lang": language.code,
            "page": template,
            "root": root,
            "here": "../" * path.count("/"),
            "other": {"lang": other, "href": root + PREFIXES[other] + path},
            "say": lambda key, **blanks: language.say(f"site.{key}", **blanks),
            "words": lambda text: inert(language.words(text)) if text else "",
            "catalogue": self._catalogue,
            "emblem": Markup(card_art.emblem()),
            "sizes": TABLE_SIZES,
            "build": self._build,
            "version": __version__,
        }
        templates = environment(shipped("site") / "templates")
        return place, templates.get_template(f"{template}.html").render(shared | context)

    def _variant(self, entry: Published) -> dict[str, Any]:
        language, variant = self._language, entry.variant
        own = entry.kind == "own"
        name = language.words(variant.name)[: LONGEST["name"]] if own else ""
        notes = "\n".join(inert(language.words(note)) for note in variant.notes)[: LONGEST["notes"]]
        state = json.dumps(new_state(entry.base, variant.rules, name, notes))
        readings = {key: o.reading for (key, _), o in variant.origins.items() if o.reading}
        return {
            "entry": entry,
            "sheet": Markup(to_fragment(kit(variant, language))),
            "readings": [(label(language, key), readings[key]) for key in RULES if key in readings],
            "link": urlsafe_b64encode(state.encode()).decode().rstrip("="),
        }

    def _matrix(self) -> dict[str, Any]:
        language = self._language
        keys = [found.rule for found in differences([entry.variant for entry in self._catalogue])]

        def departure(entry: Published, key: str) -> str:
            rules = entry.variant.rules
            changed = changed_entries(key, rules, DEFAULTS)
            return rule_phrase(language, rules, key, changed) if rules[key] != DEFAULTS[key] else ""

        return {
            "labels": [label(language, key) for key in keys],
            "rows": [(entry, [departure(entry, key) for key in keys]) for entry in self._catalogue],
        }

    def _form(self) -> dict[str, Any]:
        language = self._language
        bundled = [entry for entry in self._catalogue if entry.kind != "own"]
        values = {entry.id: form_values(entry.variant.rules) for entry in bundled}
        first = bundled[0]
        return {
            "questions": questions(language),
            "kind_of": lambda question: type(question.rule.kind).__name__,
            "cards": [(card, capitalised(language.card_name(card))) for card in PACK],
            "capitalised": capitalised,
            "longest": LONGEST,
            "data": self._script_data(
                values=values, blank=new_state(first.id, first.variant.rules)
            ),
        }

    def _references(self) -> dict[str, Any]:
        return {
            entry.id: {"yaml": entry.yaml} if entry.kind == "own" else {"id": entry.id}
            for entry in self._catalogue
        }

    def _script_data(self, **more: Any) -> dict[str, Any]:
        language = self._language
        keys = [key for key in entries(language.code, "site") if key.startswith("script.")]
        said = {key.removeprefix("script."): language.say(f"site.{key}") for key in keys}
        about = {"lang": language.code, "pyodide": self._pyodide, "build": self._build}
        return {**about, "say": said, **more}
