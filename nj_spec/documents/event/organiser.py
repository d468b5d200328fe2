"""For whoever runs an event: what to bring, how long it will take, and how to rank everyone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nj_spec.documents.blocks import (
    Block,
    Column,
    Heading,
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
from nj_spec.documents.event.seating import TOP_POINTS, points
from nj_spec.documents.phrases import customs_left_out
from nj_spec.documents.sheet.page import fingerprint_line
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.length import GAMES, length_of, roughly

_CONDITIONS = Conditions()
_RANKING = {"table": 14, "name": 70, "chips": 24, "place": 30, "points": 24, "rank": 24}


def organiser_pages(variant: Variant, language: Language, tables: Sequence[int]) -> list[Page]:
    def page(part: str, blocks: Iterator[Block]) -> Page:
        opening = [Paragraph(words(language.say(f"event.{part}"), "strong"), "small")]
        name, footer = inert(language.words(variant.name)), [fingerprint_line(variant, language)]
        return Page("report", language.say("words.game"), name, opening, list(blocks), footer)

    return [
        page("organiser", _plan(variant, language, tables)),
        page("ranking", _ranking(language, tables)),
    ]


def _plan(variant: Variant, language: Language, tables: Sequence[int]) -> Iterator[Block]:
    say, count, rules = language.say, len(tables), variant.rules
    yield Paragraph(line(language, "event.crowd", people=sum(tables), tables=count), "lead")
    yield Heading(say("event.needed"))
    chips = sum(size * rules.chips_for(size) for size in tables)
    pack = {"cards": len(rules.pack), "boxes": len(rules.stakes)}
    kitty = line(language, "event.kitty") if rules.has_kitty else ()
    yield Paragraph(joined([line(language, "event.equipment", n=count, **pack), kitty]))
    large = rules.chips_denominations[1:]
    fewer = line(language, "event.fewer", values=large) if large else ()
    credit = line(language, "event.credit") if rules.on_credit else ()
    yield Paragraph(joined([line(language, "event.chips", n=chips), fewer, credit]))

    yield Heading(say("event.tables"))
    keys = ("tables", "players", "cards", "each", "in-all", "length")
    head = [line(language, f"event.column.{key}") for key in keys]
    yield Table(head, list(_table_rows(rules, language, tables)), "figures")
    method = () if rules.on_credit else line(language, "event.method", games=GAMES)
    yield Paragraph(
        joined([method, line(language, "event.pace"), customs_left_out(language, variant)])
    )

    yield Heading(say("event.fair"))
    yield Paragraph(line(language, "event.why", top=TOP_POINTS, mean=TOP_POINTS // 2))
    places = range(1, max(tables) + 1)
    rows = [
        row(say("event.table-of", n=n), *(str(points(p, n)) if p <= n else "" for p in places))
        for n in Counter(tables)
    ]
    yield Table(
        [line(language, "event.column.place"), *(words(str(p)) for p in places)], rows, "deal"
    )
    if rules.eliminates:
        yield Paragraph(line(language, "event.eliminated"))
    yield Paragraph(line(language, "event.ties"))


def _table_rows(rules: Rules, language: Language, tables: Sequence[int]) -> Iterator[Row]:
    first = 1
    for size, count in Counter(tables).items():
        numbers = language.say("words.range", low=first, high=first + count - 1)
        cards = language.join(sorted(set(rules.hands(size))), "or")
        chips = map(language.number, (rules.chips_for(size), size * rules.chips_for(size)))
        name = numbers if count > 1 else str(first)
        yield row(name, str(size), cards, *chips, _length(rules, language, size))
        first += count


def _length(rules: Rules, language: Language, size: int) -> Line:
    experiment = Experiment(rules, size, _CONDITIONS)
    if rules.on_credit and (limit := experiment.usual_limit()):
        minutes = roughly(limit * experiment.usual_round)
        return line(language, "event.about", n=limit, minutes=minutes)
    length = length_of(experiment)
    form = "over" if length.ending == "unseen" else "about"
    return line(language, f"event.{form}", n=int(length.median.value), minutes=length.rough_minutes)


def _ranking(language: Language, tables: Sequence[int]) -> Iterator[Block]:
    """A line for each place at each table, so that its points are already there."""
    yield Paragraph(line(language, "event.how"))
    rows = [
        row(str(number), "", "", str(place), str(points(place, size)), "")
        for number, size in enumerate(tables, 1)
        for place in range(1, size + 1)
    ]
    head = [line(language, f"event.column.{key}") for key in _RANKING]
    columns = [Column(n, key in ("table", "place", "points")) for key, n in _RANKING.items()]
    yield Table(head, rows, "grid", columns)
