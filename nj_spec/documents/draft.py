"""The variant, and the file, that a set of answers makes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nj_spec.documents.blocks import plain_text
from nj_spec.documents.phrases import change_line
from nj_spec.files.dialect.nodes import Node, Pairs, Scalar
from nj_spec.files.variants.expression import value_node
from nj_spec.files.variants.resolver import Checked, Resolver
from nj_spec.files.variants.resolving import check_untrusted_text, load_bundled
from nj_spec.files.variants.writing import variant_yaml
from nj_spec.language import Language, Text
from nj_spec.problems import InputError, Place, Problem
from nj_spec.rules.checks import suggested_hand
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.variant import Variant

_NOWHERE = Place("")


@dataclass(frozen=True)
class Draft:
    """What a set of answers comes to. With an error, there is neither a variant nor a file."""

    variant: Variant | None
    yaml: str
    problems: tuple[Problem, ...]


def draft(
    base: str, answers: Mapping[str, str], name: str, notes: Sequence[str], language: Language
) -> Draft:
    """`base` is a bundled id, and each answer is a value as a file would have it."""
    start, checked = load_bundled(base), _check(base, answers)
    # Someone who says that two can play should not have to say how many cards that takes.
    missing = [
        size for p in checked.problems if p.code == "no-deal-row" for size in p.blanks["sizes"]
    ]
    if rows := {n: suggested_hand(n) for n in missing if n not in start.rules.deal_cards}:
        completed = _check(base, answers, rows)
        removed_on_purpose = any(problem.code == "written-twice" for problem in completed.problems)
        checked = checked if removed_on_purpose else completed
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
    yaml = variant_yaml(title, base, rules, start.rules, kept, comments)
    # The variant is read back from the file, so that what is shown is what is saved.
    saved = check_untrusted_text(yaml)
    return Draft(saved.variant, yaml, tuple(replace(p, place=None) for p in saved.problems))


def _check(base: str, answers: Mapping[str, str], rows: Mapping[int, int] | None = None) -> Checked:
    problems: list[Problem] = []
    pairs = [(Scalar(_NOWHERE, "extends"), Scalar(_NOWHERE, base)), *_pairs(answers, problems)]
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
        try:
            yield Scalar(_NOWHERE, key), value_node(key, text, _NOWHERE)
        except InputError as error:
            problems += [replace(problem, rule=key) for problem in error.problems]
