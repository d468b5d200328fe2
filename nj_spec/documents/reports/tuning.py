"""The report of a search: the verdict, then each candidate's changes and figures."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Row,
    Table,
    joined,
    line,
    row,
    styled,
    words,
)
from nj_spec.documents.phrases import change_line, rule_phrase
from nj_spec.documents.reports.advice import advised
from nj_spec.documents.reports.figures import conditions_text, with_interval
from nj_spec.documents.reports.listing import left_out
from nj_spec.documents.reports.metrics import metric_label, payment_titles
from nj_spec.documents.reports.simulation import length_warning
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
from nj_spec.simulation.metrics.length import MinutesPerGame
from nj_spec.simulation.simulation import SKILL, TableReport
from nj_spec.tuning.results import Candidate, Tuning
from nj_spec.tuning.settings import value_of, with_settings
from nj_spec.tuning.wishes import Verdict, Wish

_MOST_COLUMNS = 3


def tuning_report(tuning: Tuning, language: Language, saved: str | None = None) -> Document:
    """`saved` is the file that holds the first candidate."""
    best = tuning.candidates[0]
    blocks: list[Block] = [Paragraph(verdict_line(tuning, language), "lead")]
    blocks += left_out(language, tuning.variant)
    if best.verdict == "missed" or (best.verdict == "unsure" and best.changes):
        blocks.append(Paragraph(_first_named(best, language)))
    in_the_way = [Paragraph(text, "warning") for text in obstacles(tuning, language)]
    blocks += in_the_way
    if best.verdict == "unsure":
        blocks.append(Paragraph(line(language, "tune.advice.unsure")))
    elif best.verdict == "missed":
        remedy = "budget" if tuning.ran_out else "vary"
        advice = line(language, f"tune.advice.{remedy}", n=len(in_the_way))
        blocks.append(Paragraph(joined([line(language, "tune.no-proof"), advice])))
    if tuning.left_out:
        settings = [f"`{_setting(tuning, *change)}`" for change in tuning.left_out]
        blocks.append(Paragraph(line(language, "tune.left-out", settings=settings)))
    for number, candidate in enumerate(tuning.candidates, 1):
        blocks += _candidate(tuning, candidate, number, language)
    measured = [table.players for table in best.tables]
    if best.changes and (others := [n for n in best.variant.rules.players if n not in measured]):
        blocks.append(
            Paragraph(line(language, "tune.other-tables", sizes=sizes_phrase(language, others)))
        )
    if saved or best.changes:
        key = f"tune.saved.{best.verdict}" if saved else "tune.save"
        blocks.append(Paragraph(line(language, key, path=saved)))
    work = {key: getattr(tuning, key) for key in ("tried", "rounds", "budget")}
    footer = [
        line(language, "tune.work", **work),
        line(language, "tune.method"),
        line(language, "report.method"),
    ]
    opening = [Paragraph(words(conditions_text(language, tuning.conditions)), "small")]
    kicker, name = language.say("tune.kicker"), inert(language.words(tuning.variant.name))
    page = Page("report", kicker, name, opening, blocks, footer)
    return Document(language.code, f"{kicker} · {name}", [page])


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
                language.say("tune.at-table", figure=_figure(wish, t, language), size=t.players)
                for t in tables
            ]
            blanks = {
                "label": wish_label(wish, best.variant.rules, language),
                "range": range_words(wish, language),
            }
            yield line(
                language, f"tune.obstacle.{best.verdict}", name=wish.name, figures=figures, **blanks
            )


def wish_label(wish: Wish, rules: Rules, language: Language) -> str:
    if wish.name == SKILL:
        return language.say(f"report.metric.{SKILL}")
    return metric_label(language, wish.metric, payment_titles(language, rules))


def range_words(wish: Wish, language: Language) -> str:
    def number(bound: float | None) -> str:
        if wish.metric.is_share:
            return language.say("report.percent", n=100.0 * (bound or 0))
        return language.words(bound)

    if wish.low is None and wish.high is None:
        return language.say("tune.range.any")
    shape = "to" if wish.low is None else "from" if wish.high is None else "between"
    shape = "exactly" if wish.low == wish.high else shape
    return language.say(f"tune.range.{shape}", low=number(wish.low), high=number(wish.high))


def _figure(wish: Wish, table: TableReport, language: Language) -> str:
    if wish.name not in table.metrics:
        return language.say("tune.no-figure")
    return with_interval(language, table.metrics[wish.name], share=wish.metric.is_share)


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


def _candidate(
    tuning: Tuning, candidate: Candidate, number: int, language: Language
) -> Iterator[Block]:
    rules, start, changes = candidate.variant.rules, tuning.variant.rules, candidate.settings
    what = language.say("tune.changes" if changes else "tune.unchanged", n=len(changes))
    yield Heading(language.say(f"tune.heading.{candidate.verdict}", n=number, what=what))
    if changes:
        told = [told_change(language, key, rules, start) for key in changes]
        settings = [words(_setting(tuning, *change), "code") for change in changes.items()]
        yield Items([joined(pair, " — ") for pair in zip(told, settings, strict=True)])
    wishes = _with_length(tuning.wishes)
    columns = ceil(len(wishes) / ceil(len(wishes) / _MOST_COLUMNS))
    for first in range(0, len(wishes), columns):
        yield _figures(candidate, wishes[first : first + columns], language)
    counts = {"games": candidate.tables[0].games, "tables": len(candidate.tables)}
    measured = line(language, "tune.measured", **counts)
    yield Paragraph(joined([measured, fingerprint_line(candidate.variant, language)]), "small")
    flagged = (table for table in candidate.tables if table.flag)
    yield from (Paragraph(length_warning(table, language), "warning") for table in flagged)
    if number == 1:
        yield from advised(tuning.simulation, line(language, "tune.other-chips"), language)
    for table in candidate.tables:
        if table.ladder:
            yield from skill(table.ladder, table.players, language)


def _with_length(wishes: Sequence[Wish]) -> Sequence[Wish]:
    """Many a wish can be met by a game of three rounds, or of ten hours, and that must show."""
    length = MinutesPerGame()
    if any(wish.name == length.name for wish in wishes):
        return wishes
    return [*wishes, Wish(length.name, None, None, (), length)]


def _mark(wish: Wish, table: TableReport, verdict: Verdict, language: Language) -> Line:
    if verdict == "missed" and (estimate := table.metrics.get(wish.name)):
        return line(language, f"tune.mark.{'high' if estimate.low > wish.ceiling else 'low'}")
    return line(language, f"tune.mark.{verdict}")


def _figures(candidate: Candidate, wishes: Sequence[Wish], language: Language) -> Table:
    head = [
        line(language, "report.column.players"),
        *(words(wish_label(w, candidate.variant.rules, language)) for w in wishes),
    ]
    rows = [
        row(
            line(language, "tune.wished"),
            *(words(range_words(w, language), "strong") for w in wishes),
        )
    ]
    for table in candidate.tables:
        cells = [[words(str(table.players))]]
        for wish in wishes:
            verdict = candidate.verdicts.get(wish.name, {}).get(table.players)
            cells.append([words(_figure(wish, table, language))])
            if verdict and verdict != "met":
                cells[-1].append(styled(_mark(wish, table, verdict, language), "strong"))
        rows.append(Row(cells))
    return Table(head, rows, "figures")
