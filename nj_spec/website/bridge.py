"""What the site's pages ask of nj-spec, under Pyodide. Requests and answers are JSON."""

import json
from typing import Any

from nj_spec.comparison.comparing import compare, with_witnesses
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.comparison import comparison_document
from nj_spec.documents.kit import kit
from nj_spec.documents.phrases import change_line, label
from nj_spec.documents.report import trial
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.resolving import check_untrusted_text, load_bundled
from nj_spec.language import Language, speak
from nj_spec.output.html import to_fragment
from nj_spec.problems import InputError, Problem
from nj_spec.rules.declarations import RULES
from nj_spec.rules.sizes import usual_size
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.simulating import try_out
from nj_spec.simulation.workers import Progress
from nj_spec.website.answers import draft_of
from nj_spec.website.catalogue import slug

Reply = dict[str, Any]


def handle(message: str, progress: Progress | None = None) -> str:
    request = json.loads(message)
    language = speak(request["lang"])
    try:
        if request["action"] == "draft":
            reply = _draft(request["state"], language)
        elif request["action"] == "compare":
            reply = _compare([_variant(each, language) for each in request["variants"]], language)
        else:
            reply = _try(
                _variant(request["variant"], language), request["table"], language, progress
            )
    except InputError as error:
        reply = {"problems": [_problem(problem, language) for problem in error.problems]}
    return json.dumps({"problems": [], **reply})


def _variant(reference: dict[str, Any], language: Language) -> Variant:
    """A bundled id, the text of a published file, or the visitor's own answers."""
    if "id" in reference:
        return load_bundled(reference["id"])
    if "yaml" in reference:
        return check_untrusted_text(reference["yaml"]).require()
    made = draft_of(reference["state"], language)
    if made.variant is None:
        raise InputError(made.problems)
    return made.variant


def _problem(problem: Problem, language: Language) -> Reply:
    text = f"{problem.cause(language.code)} {problem.fix(language.code)}"
    for key in RULES:  # a visitor sees questions, never keys
        text = text.replace(f"`{key}`", language.say("words.quoted", text=label(language, key)))
    return {"severity": problem.severity, "code": problem.code, "rule": problem.rule, "text": text}


def _draft(state: Any, language: Language) -> Reply:
    made = draft_of(state, language)
    reply: Reply = {"problems": [_problem(problem, language) for problem in made.problems]}
    if (variant := made.variant) is None:
        return reply
    players = state["table"] if state["table"] in variant.rules.players else None
    return reply | {
        "html": to_fragment(kit(variant, language, players=players), 2),
        "yaml": made.yaml,
        "file": f"{slug(language.words(variant.name))}.yaml",
        "sizes": variant.rules.players,
        **_nearest(variant, language),
    }


def _nearest(variant: Variant, language: Language) -> Reply:
    games = [load_bundled(id_) for id_ in GAMES]
    game = min(games, key=lambda game: len(variant.rules.differences(game.rules)))
    keys = variant.rules.differences(game.rules)
    changes = [plain_text(change_line(language, key, variant.rules, game.rules)) for key in keys]
    sentence = language.say(
        "site.nearest" if keys else "site.identical", name=game.name, n=len(keys)
    )
    return {"nearest": sentence, "changes": changes}


def _compare(variants: list[Variant], language: Language) -> Reply:
    return {
        "html": to_fragment(comparison_document(with_witnesses(compare(variants)), language), 2)
    }


def _try(variant: Variant, table: int, language: Language, progress: Progress | None) -> Reply:
    # The plainest bot, because nothing is compiled here.
    conditions = Conditions(bots=("lowest",))
    size = table or usual_size(variant.rules.players)
    report = try_out(Experiment(variant.rules, size, conditions), progress)
    return {"html": to_fragment(trial(variant, conditions, report, language), 3)}
