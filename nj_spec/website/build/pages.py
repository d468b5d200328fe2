"""The site's pages in one language, from the templates in `site/`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from nj_spec import __version__
from nj_spec.cards import JOKERS, PACK
from nj_spec.comparison.differences import differences
from nj_spec.documents.blocks import capitalised
from nj_spec.documents.phrases import changed_entries, rule_phrase
from nj_spec.documents.questions.draft import base_variant
from nj_spec.documents.questions.memory import first_questions
from nj_spec.documents.questions.payments import examples
from nj_spec.documents.questions.questionnaire import questions
from nj_spec.documents.reports.reference import reference
from nj_spec.documents.sheet.page import board
from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.language import LANGUAGES, Language
from nj_spec.language.catalogue import entries
from nj_spec.language.safety import inert
from nj_spec.output import card_art, table_art
from nj_spec.output.html import environment, to_fragment
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import TABLE_SIZES, EntryTable, Limit
from nj_spec.rules.own_payments import MOST_PAYMENTS
from nj_spec.rules.phrases import label
from nj_spec.rules.resolved import DEFAULTS
from nj_spec.shipped import shipped
from nj_spec.website.build import offline
from nj_spec.website.build.catalogue import GAME, OWN, Published
from nj_spec.website.build.licences import licences
from nj_spec.website.rules.answers import LONGEST, LONGEST_CUSTOM, form_value, has_rows
from nj_spec.website.rules.codes import APP, PREFIXES
from nj_spec.website.rules.evening import duration
from nj_spec.website.rules.findings import MINUTES
from nj_spec.website.rules.guidance import offered
from nj_spec.website.rules.sheets import idle_rules
from nj_spec.website.rules.subjects import starting_state

PHASES = tuple(dict.fromkeys(rule.phase for rule in RULES.values()))


@dataclass(frozen=True)
class Build:
    stamp: str
    """Names the folder of the assets."""
    assets: Sequence[str]
    url: str | None
    with_pdfs: bool


class Pages:
    def __init__(self, catalogue: Sequence[Published], language: Language, build: Build) -> None:
        self._catalogue, self._language, self._build = catalogue, language, build

    def all(self) -> Iterator[tuple[str, str]]:
        language = self._language
        drawing = Markup(table_art.board(board(DEFAULTS, language, full_page=True)))
        first = next(entry for entry in self._catalogue if entry.id == GAMES[0])
        yield self._page("index.html", "home", board=drawing)
        yield self._page("rules.html", "rules", **self._variant(first), points=self._points())
        yield self._page("variants.html", "variants", **self._matrix())
        yield self._page(
            "reference.html", "reference", content=Markup(to_fragment(reference(language)))
        )
        yield self._page("licences.html", "licences", licences=list(licences()))
        yield self._page(APP, "ours", **self._form(), data=self._script_data())
        yield self._page("compare.html", "forward")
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
            "assets": f"{root}assets/{self._build.stamp}/",
            "other": {"lang": other, "href": root + PREFIXES[other] + path},
            "say": lambda key, **blanks: language.say(f"site.{key}", **blanks),
            "words": lambda text: inert(language.words(text)) if text else "",
            "capitalised": capitalised,
            "phases": {phase: language.say(f"rules.phase.{phase}") for phase in PHASES},
            "groups": {
                group: [entry for entry in self._catalogue if entry.group == group]
                for group in (OWN, GAME, *PHASES)
            },
            "emblem": Markup(card_art.emblem()),
            "sizes": TABLE_SIZES,
            "build": self._build,
            "offline": offline,
            "version": __version__,
        }
        templates = environment(shipped("site") / "templates")
        return place, templates.get_template(f"{template}.html").render(shared | context)

    def _variant(self, entry: Published) -> dict[str, Any]:
        language, variant = self._language, entry.variant
        readings = {key: o.reading for (key, _), o in variant.origins.items() if o.reading}
        return {
            "entry": entry,
            "sheet": Markup(to_fragment(entry.document("sheet", language, self._build.url))),
            "readings": [(label(language, key), readings[key]) for key in RULES if key in readings],
        }

    def _points(self) -> list[dict[str, Any]]:
        """Each point of play: the usual way, then the others, with the variants that play so."""
        language, points = self._language, []
        for question in sorted(questions(language), key=lambda q: list(RULES).index(q.key)):
            key = question.key
            usual = rule_phrase(language, DEFAULTS, key)
            ways: dict[str, list[Published]] = {text: [] for text in question.options.values()}
            for entry in self._catalogue:
                if way := self._departure(entry, key):
                    ways.setdefault(way, []).append(entry)
            ways.pop(usual, None)
            points.append({"question": question, "usual": usual, "others": ways})
        return points

    def _departure(self, entry: Published, key: str) -> str:
        rules = entry.variant.rules
        if rules.whole(key) == DEFAULTS.whole(key):
            return ""
        return rule_phrase(self._language, rules, key, changed_entries(key, rules, DEFAULTS))

    def _matrix(self) -> dict[str, Any]:
        keys = [found.rule for found in differences([entry.variant for entry in self._catalogue])]
        return {
            "labels": [label(self._language, key) for key in keys],
            "cells": {e.id: [self._departure(e, key) for key in keys] for e in self._catalogue},
        }

    def _form(self) -> dict[str, Any]:
        language = self._language
        return {
            "questions": questions(language),
            "kind_of": lambda question: type(question.rule.kind).__name__,
            "has_rows": has_rows,
            "is_table": lambda question: isinstance(question.rule.kind, EntryTable),
            "is_limit": lambda question: isinstance(question.rule.kind, Limit),
            "cards": [(card, capitalised(language.card_name(card))) for card in PACK],
            "jokers": [(c, language.say("site.ours.joker", n=n)) for n, c in enumerate(JOKERS, 1)],
            "ask_words": lambda key: language.say(f"questions.{key}"),
            "examples": examples(language),
            "most_payments": MOST_PAYMENTS,
            "longest": LONGEST | {"custom": LONGEST_CUSTOM},
            "durations": {minutes: duration(minutes, language) for minutes in MINUTES},
        }

    def _script_data(self) -> dict[str, Any]:
        language = self._language
        bases = {id_: base_variant(id_).rules for id_ in ("", *bundled_ids())}
        return {
            "lang": language.code,
            "build": self._build.stamp,
            "say": self._sentences(),
            "games": GAMES,
            "memory": [offered(question) for question in first_questions(language)],
            "longestName": LONGEST["name"],
            "published": {entry.id: self._published(entry) for entry in self._catalogue},
            "usual": {key: form_value(DEFAULTS, key) for key in RULES},
            "bases": {
                id_: {
                    "values": {key: form_value(rules, key) for key in rules.differences(DEFAULTS)},
                    "idle": idle_rules(rules),
                }
                for id_, rules in bases.items()
            },
        }

    def _published(self, entry: Published) -> dict[str, Any]:
        text = {"yaml": entry.yaml} if entry.group == OWN else {}
        state = starting_state(entry.id, entry.variant, entry.yaml, self._language)
        return {"reference": {"id": entry.id, **text}, "state": state}

    def _sentences(self) -> dict[str, str]:
        """Typeset, with their blanks left for the scripts to fill."""
        language, said = self._language, {"unnamed": self._language.say("words.unnamed")}
        for key, text in entries(language.code, "site").items():
            if key.startswith("script."):
                blanks = {name: f"{{{name}}}" for name in re.findall(r"\{(\w+)\}", text)}
                said[key.removeprefix("script.")] = language.say(f"site.{key}", **blanks)
        return said
