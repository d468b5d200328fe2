"""An agreement in words: its questions, what is wrong with its choices, and its file."""

import textwrap
from collections.abc import Iterator, Sequence

from nj_spec.comparison.agreement import Agreement, Choices, Clash, Point
from nj_spec.comparison.nearest import fewest_changes, is_set
from nj_spec.documents.blocks import capitalised
from nj_spec.documents.phrases import rule_phrase
from nj_spec.documents.questions.draft import Draft
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.loader import check_untrusted_text, load_bundled
from nj_spec.files.variants.writer import keys_to_write, variant_yaml
from nj_spec.language import LANGUAGES, Language, Phrase, Text, speak
from nj_spec.language.safety import inert
from nj_spec.problems import InputError, Problem, refusal
from nj_spec.rules.payment_phrases import payment_phrase
from nj_spec.rules.phrases import label

_WIDTH = 96


def topic(agreement: Agreement, point: Point, language: Language) -> str:
    if point.payment and not point.payment.is_order:
        sides = enumerate(agreement.variants)
        first, *_ = (p for at, v in sides for p in point.payment.payments(at, v.rules))
        return language.words(first.title)
    if point.is_rule:
        return label(language, point.key)
    subject = label(language, point.rule) if point.rule else ""
    return language.say(f"questions.agree.topic.{point.whole}", label=subject)


def way(agreement: Agreement, point: Point, at: int, language: Language) -> str:
    """How one of the variants has it."""
    rules, value = agreement.variants[at].rules, point.values[at]
    if point.is_rule:
        return rule_phrase(language, rules, point.key, point.entries)
    if not value:
        return language.say(
            f"questions.agree.without.{point.whole}", text=next(filter(None, point.values), "")
        )
    if not point.payment:
        return language.words(value)
    payments = point.payment.payments(at, rules)
    if point.payment.is_order:
        return ", ".join(language.say("words.quoted", text=each.title) for each in payments)
    return payment_phrase(language, payments[0], rules)


def ways(agreement: Agreement, point: Point, language: Language) -> dict[str, list[int]]:
    """Each way once, with the variants that have it."""
    found: dict[str, list[int]] = {}
    for at in range(len(agreement.variants)):
        found.setdefault(way(agreement, point, at, language), []).append(at)
    return found


def goes_with(agreement: Agreement, point: Point, language: Language) -> str:
    topics = [topic(agreement, other, language) for other in agreement.links[point]]
    quoted = [language.say("words.quoted", text=each) for each in topics]
    return language.say("questions.agree.goes-with", topics=quoted) if topics else ""


def _choice(agreement: Agreement, point: Point, at: int, form: str = "choice") -> Text:
    def said(language: Language) -> str:
        return language.say(
            f"questions.agree.{form}",
            topic=topic(agreement, point, language),
            way=way(agreement, point, at, language),
            name=agreement.variants[at].name,
            key=point.whole,
            n=at + 1,
        )

    return Text(*(said(speak(code)) for code in LANGUAGES))


def clash_problem(
    agreement: Agreement, clash: Clash, choices: Choices, *, keyed: bool = True
) -> Problem:
    """`keyed` names each choice as `--take` does, too."""
    form, conflict = "choice-keyed" if keyed else "choice", clash.conflict
    named = [_choice(agreement, point, choices[point.key], form) for point in clash.points]
    blanks = {"choices": named, "cause": Phrase(f"problems.{conflict.code}.cause", conflict.blanks)}
    return Problem("choices-clash", None, blanks, rule=conflict.settings[0][0])


def idle_problem(
    agreement: Agreement, point: Point, reason: str, choices: Choices, *, keyed: bool = True
) -> Problem:
    choice = _choice(agreement, point, choices[point.key], "choice-keyed" if keyed else "choice")
    blanks = {"choice": choice, "reason": Phrase(f"words.moot.{reason}")}
    return Problem("choice-without-effect", None, blanks, "warning", rule=point.rule)


def settled(agreement: Agreement, choices: Choices, name: str | None, language: Language) -> Draft:
    """The file, read back, with its warnings. Raises if a point is open or two choices clash."""
    if open_ := agreement.open_points(choices):
        keys = list(dict.fromkeys(point.whole for point in open_))
        listed = [f"`{key}`" for key in keys]
        raise refusal("choices-open", n=len(keys), keys=listed, first=keys[0])
    if clashes := agreement.clashes(choices):
        raise InputError(clash_problem(agreement, each, choices) for each in clashes)
    text = _yaml(agreement, choices, name, language)
    saved = check_untrusted_text(text)
    idle = [idle_problem(agreement, *each, choices) for each in agreement.idle(choices).items()]
    told = {("no-effect", problem.rule) for problem in idle}
    others = (problem for problem in saved.problems if (problem.code, problem.rule) not in told)
    return Draft(saved.require(), text, (*idle, *others))


def _yaml(agreement: Agreement, choices: Choices, name: str | None, language: Language) -> str:
    rules, notes = agreement.rules(choices), agreement.notes(choices)
    # A game whose own notes were not all agreed on would bring them back.
    games = (id_ for id_ in GAMES if set(load_bundled(id_).notes) <= set(notes))
    game = load_bundled(base := fewest_changes(rules, games))
    written = keys_to_write(rules, game.rules)
    names = [variant.name for variant in agreement.variants]
    said = {
        point: language.words(_choice(agreement, point, choices[point.key], "comment"))
        for point in agreement.points
    }
    comments = {point.key: capitalised(said[point]) for point in said if point.key in written}
    elsewhere = [said[point] for point in said if point.key not in written]
    comments[""] = "\n".join(_heading(names, game.name, elsewhere, language))
    title = Text(*(speak(code).say("questions.agree.name", names=names) for code in LANGUAGES))
    return variant_yaml(
        Text.of(name.strip()) if name and name.strip() else title,
        *(base, rules, game.rules, [note for note in notes if note not in game.notes]),
        *(comments, agreement.instead(choices), game.instead),
        confirms=[k for k in agreement.decided() if k not in written and not is_set(game, k)],
    )


def _heading(
    names: Sequence[Text], game: Text, choices: Sequence[str], language: Language
) -> Iterator[str]:
    """`choices` are those that have no rule's line to stand above."""
    opening = language.say("questions.agree.heading", names=names, base=game)
    yield from textwrap.wrap(inert(opening), _WIDTH)
    yield from [language.say("questions.agree.other-choices")] * bool(choices)
    for choice in choices:
        yield from textwrap.wrap(inert(choice), _WIDTH, initial_indent="- ", subsequent_indent="  ")
