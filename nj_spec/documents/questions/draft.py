"""The variant, and the file, that a set of answers makes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nj_spec.documents.blocks import plain_text
from nj_spec.documents.phrases import change_line
from nj_spec.files.variants.expression import value_node
from nj_spec.files.variants.loader import check_untrusted_text, load_bundled
from nj_spec.files.variants.resolver import Checked, Resolver
from nj_spec.files.variants.writer import variant_yaml, yaml_value
from nj_spec.files.yaml.nodes import Node, Pairs, Scalar
from nj_spec.language import Language, Text
from nj_spec.problems import InputError, Place, Problem
from nj_spec.rules.checks import suggested_hand
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import Denominations, EntryTable
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import USUAL_GAME, Variant

_NOWHERE = Place("")


@dataclass(frozen=True)
class Draft:
    """What a set of answers comes to. With an error, there is neither a variant nor a file."""

    variant: Variant | None
    yaml: str
    problems: tuple[Problem, ...]


def base_variant(base: str) -> Variant:
    """A bundled variant or, for no id, the usual game."""
    return load_bundled(base) if base else USUAL_GAME


def draft(
    base: str,
    answers: Mapping[str, str],
    name: str,
    notes: Sequence[str],
    language: Language,
    about: Mapping[str, str] | None = None,
    instead: Mapping[str, str] | None = None,
) -> Draft:
    """`base` is as for `base_variant`. Answers, and `about`, are values as a file has them."""
    start, checked = base_variant(base), _completed(base, answers)
    if checked.variant is None:
        return Draft(None, "", checked.problems)
    rules = checked.variant.rules
    comments = {
        key: plain_text(change_line(language, key, rules, start.rules))
        for key in rules.differences(start.rules)
    }
    comments[""] = language.say("cli.new.file-heading", base=start.name)
    title = Text.of(name.strip() or language.say("words.unnamed"))
    kept = [Text.of(note.strip()) for note in notes if note.strip()]
    customs = {key: Text.of(text.strip()) for key, text in (instead or {}).items() if text.strip()}
    # An answer that a published game leaves to usage is the family's word all the same.
    unsaid = (key for key in RULES if base and start.origin(key).kind == "default")
    confirms = [key for key in unsaid if key in answers and key not in comments]
    more = (comments, customs, start.instead, confirms)
    yaml = variant_yaml(title, base, rules, start.rules, kept, *more)
    # The variant is read back from the file, so that what is shown is what is saved.
    # An answer can make an option impossible, and it is then the options that give way.
    said = dict(about or {})
    for lines in (said, {key: said[key] for key in said if key != "options"}, {}):
        text = yaml + "".join(f"{key}: {value}\n" for key, value in lines.items())
        if (saved := check_untrusted_text(text)).variant:
            break
    return Draft(saved.variant, text, tuple(replace(p, place=None) for p in saved.problems))


def rules_so_far(base: str, answers: Mapping[str, str]) -> Rules:
    """While answers conflict: the rules without those, though with every choice among them."""
    kept = dict(answers)
    while not (checked := _completed(base, kept)).variant:
        blamed = {problem.rule for problem in checked.problems if problem.severity == "error"}
        kept = {key: kept[key] for key in kept if key not in blamed and blamed & set(kept)}
    chosen = {
        key: value
        for key, answer in answers.items()
        for value in RULES[key].kind.choices
        if yaml_value(key, value) == answer
    }
    return checked.variant.rules.changed(chosen)


def _completed(base: str, answers: Mapping[str, str]) -> Checked:
    """Someone who says that two can play should not have to say how many cards that takes."""
    checked, dealt = _check(base, answers), base_variant(base).rules.deal_cards
    missing = [
        size for p in checked.problems if p.code == "no-deal-row" for size in p.blanks["sizes"]
    ]
    if rows := {n: suggested_hand(n) for n in missing if n not in dealt}:
        completed = _check(base, answers, rows)
        removed_on_purpose = any(problem.code == "written-twice" for problem in completed.problems)
        return checked if removed_on_purpose else completed
    return checked


def _check(base: str, answers: Mapping[str, str], rows: Mapping[int, int] | None = None) -> Checked:
    problems: list[Problem] = []
    first = ("extends", base) if base else ("format", "1")
    pairs = [(Scalar(_NOWHERE, first[0]), Scalar(_NOWHERE, first[1])), *_pairs(answers, problems)]
    pairs += [
        (Scalar(_NOWHERE, f"deal.cards.{size}"), Scalar(_NOWHERE, str(cards)))
        for size, cards in (rows or {}).items()
    ]
    resolver = Resolver(read_files=False)
    checked = resolver.resolve(lambda: [resolver.inline(Pairs(_NOWHERE, pairs), Path())])
    return Checked(None, (*problems, *checked.problems)) if problems else checked


def _pairs(answers: Mapping[str, str], problems: list[Problem]) -> Iterator[tuple[Scalar, Node]]:
    for key, answer in answers.items():
        text = answer.strip()
        if isinstance(RULES[key].kind, EntryTable) and not text.startswith("{"):
            text = f"{{{text}}}"
        elif isinstance(RULES[key].kind, Denominations) and not text.startswith("["):
            text = f"[{', '.join(re.findall(r'[0-9]+', text)) or text}]"
        try:
            yield Scalar(_NOWHERE, key), value_node(key, text, _NOWHERE)
        except InputError as error:
            problems += [replace(problem, rule=key) for problem in error.problems]
