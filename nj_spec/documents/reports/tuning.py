"""The report of a search: the verdict, then each candidate's changes and figures."""

from collections.abc import Iterator, Mapping

from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    joined,
    line,
    words,
)
from nj_spec.documents.phrases import change_line, rule_phrase
from nj_spec.documents.reports.advice import advised
from nj_spec.documents.reports.before_and_after import (
    before_and_after,
    by_topic,
    range_words,
    told_figure,
    wish_label,
)
from nj_spec.documents.reports.figures import conditions_text
from nj_spec.documents.reports.listing import left_out
from nj_spec.documents.reports.simulation import length_warnings
from nj_spec.documents.reports.skill import skill
from nj_spec.documents.sheet.page import fingerprint_line
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NumberBySize
from nj_spec.rules.payments import OWN
from nj_spec.rules.phrases import label, sizes_phrase, value_phrase
from nj_spec.rules.resolved import Rules
from nj_spec.tuning.results import Candidate, Tuning
from nj_spec.tuning.settings import value_of, with_settings
from nj_spec.tuning.wishes import Wish

_FEW_CHANGES = 2


def tuning_report(
    tuning: Tuning, language: Language, saved: str | None = None, *, details: bool = False
) -> Document:
    """`saved` is the file that holds the first candidate."""
    best = tuning.candidates[0]
    lead = [verdict_line(tuning, language)]
    # In brief, its changes come next in any case.
    if not best.meets and (details if best.changes else best.verdict == "missed"):
        lead.append(_first_named(best, language))
    if not details and (unmet := _unmet(tuning)):
        names = [wish_label(wish, best.variant.rules, language) for wish in unmet]
        wishes = [language.say("words.quoted", text=name) for name in names]
        lead.append(
            line(language, f"tune.obstacle.{best.verdict}-briefly", wishes=wishes, n=len(wishes))
        )
    if effects := len(by_topic(best)):
        lead.append(line(language, "tune.disturbs", n=effects))
    blocks: list[Block] = [Paragraph(joined(lead), "lead"), *left_out(language, tuning.variant)]
    if details:
        blocks += (Paragraph(text, "warning") for text in obstacles(tuning, language))
    blocks += (_in_detail if details else _in_brief)(tuning, language)
    blocks.append(Paragraph(joined(_next_steps(tuning, saved, language, details=details))))
    conditions = conditions_text(language, tuning.conditions, brief=not details)
    how = [words(conditions), line(language, "report.method")]
    work = {key: getattr(tuning, key) for key in ("tried", "rounds", "budget")}
    search = [line(language, "tune.work", **work), line(language, "tune.method")]
    search = search if details else [_measured(best, language)]
    footer = [joined([*search, *how])]
    kicker, name = language.say("tune.kicker"), inert(language.words(tuning.variant.name))
    page = Page("report", kicker, name, [], blocks, footer)
    return Document(language.code, f"{kicker} · {name}", [page])


def _unmet(tuning: Tuning) -> list[Wish]:
    best = tuning.candidates[0]
    blocking = (w for w in tuning.wishes if best.verdict in best.verdicts[w.name].values())
    return [] if best.meets else list(blocking)


def _next_steps(
    tuning: Tuning, saved: str | None, language: Language, *, details: bool
) -> Iterator[Line]:
    best, unmet = tuning.candidates[0], _unmet(tuning)
    if best.verdict == "unsure":
        figures = (table.metrics.get(wish.name) for table in best.tables for wish in unmet)
        # More games do nothing for a figure with no upper bound, and its own warning says so.
        if not all(each and each.open_ended for each in figures):
            yield line(language, "tune.advice.unsure")
    elif best.verdict == "missed":
        yield line(language, "tune.no-proof")
        yield line(language, f"tune.advice.{'budget' if tuning.ran_out else 'vary'}", n=len(unmet))
    if tuning.left_out:
        settings = [f"`{_setting(tuning, *change)}`" for change in tuning.left_out]
        yield line(language, "tune.left-out", settings=settings)
    measured = [table.players for table in best.tables]
    if best.changes and (others := [n for n in best.variant.rules.players if n not in measured]):
        yield line(language, "tune.other-tables", sizes=sizes_phrase(language, others))
    if saved or best.changes:
        yield line(language, f"tune.saved.{best.verdict}" if saved else "tune.save", path=saved)
    if not details:
        yield line(language, "tune.details")


def verdict_line(tuning: Tuning, language: Language) -> Line:
    best = tuning.candidates[0]
    sizes = sizes_phrase(language, [table.players for table in best.tables])
    key = f"tune.lead.{best.verdict}" + (
        "-as-it-is" if best.verdict != "missed" and not best.changes else ""
    )
    return line(language, key, sizes=sizes, n=len(best.settings))


def _first_named(best: Candidate, language: Language) -> Line:
    names = (_name(language, key, best.variant.rules) for key in best.settings)
    rules = [language.say("words.quoted", text=name) for name in names]
    return line(language, f"tune.first.{best.verdict}{'' if rules else '-as-it-is'}", rules=rules)


def _name(language: Language, key: str, rules: Rules) -> str:
    return label(language, key) if key in RULES else language.words(rules.payment(key).title)


def obstacles(tuning: Tuning, language: Language) -> Iterator[Line]:
    """The wishes that keep the best candidate from the goal."""
    best = tuning.candidates[0]
    for wish in tuning.wishes if not best.meets else ():
        verdicts = best.verdicts[wish.name]
        if tables := [t for t in best.tables if verdicts.get(t.players) == best.verdict]:
            figures = [
                language.say(
                    "tune.at-table",
                    figure=told_figure(t.metrics.get(wish.name), wish.metric, language),
                    size=t.players,
                )
                for t in tables
            ]
            blanks = {
                "label": wish_label(wish, best.variant.rules, language),
                "range": range_words(wish, language),
            }
            key = f"tune.obstacle.{best.verdict}"
            yield line(language, key, name=wish.name, figures=figures, **blanks)


def told_change(language: Language, key: str, rules: Rules, start: Rules) -> Line:
    """Chips only where they change, and the board whole, or a box left out would seem gone."""
    if key not in RULES:
        chips = {"n": value_of(rules, key), "before": value_of(start, key)}
        title = language.say("words.labelled", label=_name(language, key, rules), text="")
        return (*words(title, "emphasis"), *line(language, "tune.amount", **chips))
    name, *told = change_line(language, key, rules, start)
    kind, value = RULES[key].kind, rules.whole(key)
    sizes = [size for size in rules.players if rules.chips_for(size) != start.chips_for(size)]
    if isinstance(kind, NumberBySize) and isinstance(value, Mapping) and sizes:
        return (name, *words(value_phrase(language, key, value, sizes)))
    return (name, *(words(rule_phrase(language, rules, key)) if kind.is_inventory else told))


def _setting(tuning: Tuning, key: str, value: object) -> str:
    if key not in RULES:
        rules = with_settings(tuning.variant.rules, {key: value})
        title = rules.payment(key).note
        return f"{OWN}: {yaml_value(OWN, {title: rules.payments[title]})}"
    return f"{key}: {yaml_value(key, value, tuning.variant.rules.whole(key))}"


def _changes(
    tuning: Tuning, candidate: Candidate, language: Language, *, as_written: bool
) -> list[Line]:
    rules, start = candidate.variant.rules, tuning.variant.rules
    return [
        joined(
            [
                told_change(language, key, rules, start),
                words(_setting(tuning, key, value), "code") if as_written else (),
            ],
            " — ",
        )
        for key, value in candidate.settings.items()
    ]


def _in_brief(tuning: Tuning, language: Language) -> Iterator[Block]:
    best, *others = tuning.candidates
    if changes := _changes(tuning, best, language, as_written=len(best.settings) <= _FEW_CHANGES):
        yield Items(changes)
    yield from before_and_after(tuning, best, language, details=False)
    yield from length_warnings(best.tables, language)
    yield from _extras(tuning, language)
    if others and best.verdict != "missed":
        told = (_other(tuning, each, n, language) for n, each in enumerate(others, 2))
        yield Items(list(told))


def _other(tuning: Tuning, candidate: Candidate, number: int, language: Language) -> Line:
    names = [_name(language, key, candidate.variant.rules) for key in candidate.settings]
    changes = joined(
        _changes(tuning, candidate, language, as_written=False), language.say("words.separator")
    )
    if len(names) > _FEW_CHANGES:
        changes = words(language.join(language.say("words.quoted", text=name) for name in names))
    effects = len(by_topic(candidate))
    facts = [language.say(f"tune.other.{candidate.verdict}")]
    facts += [language.say("tune.other.effects", n=effects)] * bool(effects)
    heading = line(language, "tune.other.heading", n=number, facts=", ".join(facts))
    return joined([heading, changes or line(language, "tune.unchanged")])


def _in_detail(tuning: Tuning, language: Language) -> Iterator[Block]:
    for number, candidate in enumerate(tuning.candidates, 1):
        changes = _changes(tuning, candidate, language, as_written=True)
        what = language.say("tune.changes" if changes else "tune.unchanged", n=len(changes))
        yield Heading(language.say(f"tune.heading.{candidate.verdict}", n=number, what=what))
        if changes:
            yield Items(changes)
        yield from before_and_after(tuning, candidate, language, details=True)
        measured = _measured(candidate, language)
        yield Paragraph(joined([measured, fingerprint_line(candidate.variant, language)]), "small")
        yield from length_warnings(candidate.tables, language)
        if number == 1:
            yield from _extras(tuning, language)


def _measured(candidate: Candidate, language: Language) -> Line:
    counts = {"games": candidate.tables[0].games, "tables": len(candidate.tables)}
    return line(language, "tune.measured", **counts)


def _extras(tuning: Tuning, language: Language) -> Iterator[Block]:
    yield from advised(tuning.simulation, line(language, "tune.other-chips"), language)
    for table in tuning.candidates[0].tables:
        if table.ladder:
            yield from skill(table.ladder, table.players, language)
