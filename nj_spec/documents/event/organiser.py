"""For whoever runs a tournament: what to bring, how a game goes, and how to rank everyone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from nj_spec.documents.blocks import (
    Block,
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
    words,
)
from nj_spec.documents.event.plan import Plan
from nj_spec.documents.event.rotation import repeats
from nj_spec.documents.event.seating import TOP_POINTS, points
from nj_spec.documents.phrases import customs_left_out
from nj_spec.documents.sheet.clauses import custom
from nj_spec.documents.sheet.page import imprint
from nj_spec.game.examples import tokens_for
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.simulation.length import GAMES


def organisers_page(plan: Plan, language: Language, subject: str, blocks: Iterable[Block]) -> Page:
    opening = [Paragraph(words(subject, "strong"), "small")]
    name, footer = inert(language.words(plan.variant.name)), [imprint(plan.variant, language)]
    return Page("report", language.say("words.game"), name, opening, list(blocks), footer)


def instructions(plan: Plan, language: Language) -> Page:
    crowd = {"people": sum(plan.tables), "tables": len(plan.tables), "games": len(plan.games)}
    blocks: list[Block] = [
        Paragraph(line(language, "event.crowd", **crowd, n=plan.minutes), "lead")
    ]
    sections = {"needed": _equipment, "tables": _tables, "course": _course, "fair": _scoring}
    for key, section in sections.items():
        blocks += [Heading(language.say(f"event.{key}")), *section(plan, language)]
    return organisers_page(plan, language, language.say("event.organiser"), blocks)


def tie_break(plan: Plan, language: Language) -> Line:
    same_start = len(set(map(plan.variant.rules.chips_for, plan.tables))) == 1
    games = "several" if len(plan.games) > 1 else "one"
    return line(language, f"event.tie-break.{games}-{'chips' if same_start else 'gain'}")


def _equipment(plan: Plan, language: Language) -> Iterator[Block]:
    rules = plan.variant.rules
    pack = {"n": len(plan.tables), "cards": len(rules.pack), "boxes": len(rules.stakes)}
    kitty = line(language, "event.kitty") if rules.has_kitty else ()
    credit = line(language, "event.credit") if rules.on_credit else ()
    chips = sum(size * rules.chips_for(size) for size in plan.tables)
    instead = custom(plan.variant, language, "chips.start")
    counted = line(language, "event.chips", n=chips) if chips else ()
    equipment = line(language, "event.equipment", **pack)
    yield Paragraph(joined([equipment, kitty, credit, instead or counted]))
    if counted and not instead and len(rules.chips_denominations) > 1:
        yield _tokens(plan, language)


def _tokens(plan: Plan, language: Language) -> Table:
    rules, say = plan.variant.rules, language.say
    each = {n: tokens_for(rules.chips_for(n), rules.chips_denominations) for n in plan.lengths}
    in_all: Counter[int] = Counter()
    for size in plan.tables:
        in_all.update({value: size * n for value, n in each[size].items()})
    values = sorted(in_all, reverse=True)
    shares = {say("event.each-at", n=size): tokens for size, tokens in each.items()}
    if len(set(map(rules.chips_for, each))) == 1:
        shares = {say("event.each"): each[plan.tables[0]]}
    rows = [
        row(name, *(language.number(tokens.get(value, 0)) for value in values))
        for name, tokens in (shares | {say("event.in-all"): in_all}).items()
    ]
    head = [line(language, "event.token", n=value) for value in values]
    return Table([line(language, "event.column.chips"), *head], rows, "deal")


def _tables(plan: Plan, language: Language) -> Iterator[Block]:
    keys = ("tables", "players", "cards", "each", "length")
    head = [line(language, f"event.column.{key}") for key in keys]
    yield Table(head, list(_table_rows(plan, language)), "figures")
    method = () if plan.variant.rules.on_credit else line(language, "event.method", games=GAMES)
    left_out = customs_left_out(language, plan.variant)
    yield Paragraph(joined([method, line(language, "event.pace"), left_out]))


def _table_rows(plan: Plan, language: Language) -> Iterator[Row]:
    rules, first = plan.variant.rules, 1
    for size, alike in groupby(plan.tables):
        last, length = first + len(list(alike)) - 1, plan.lengths[size]
        numbers = language.say("words.range", low=first, high=last) if last > first else str(first)
        cards = language.join(sorted(set(rules.hands(size))), "or")
        form = "event.over" if length.at_least else "event.about"
        lasting = line(language, form, n=length.rounds, minutes=length.minutes)
        yield row(numbers, str(size), cards, language.number(rules.chips_for(size)), lasting)
        first = last + 1


def _course(plan: Plan, language: Language) -> Iterator[Block]:
    keys = ["slips", "start", "stop", "score", *["again"] * (len(plan.games) > 1), "rank"]
    yield Items([line(language, f"event.step.{key}", n=plan.minutes) for key in keys], "steps")
    if len(plan.games) > 1 and len(plan.tables) > 1:
        again = repeats(plan.seatings)
        yield Paragraph(line(language, "event.repeats" if again else "event.no-repeats", n=again))


def _scoring(plan: Plan, language: Language) -> Iterator[Block]:
    yield Paragraph(line(language, "event.why", top=TOP_POINTS, mean=TOP_POINTS // 2))
    places = range(1, max(plan.tables) + 1)
    rows = [
        row(
            language.say("event.table-of", n=n),
            *(str(points(place, n)) if place <= n else "" for place in places),
        )
        for n in plan.lengths
    ]
    head = [line(language, "event.column.place"), *(words(str(place)) for place in places)]
    yield Table(head, rows, "deal")
    out = line(language, "event.eliminated") if plan.variant.rules.eliminates else ()
    yield Paragraph(joined([out, line(language, "event.ties")]))
    yield Paragraph(tie_break(plan, language))
