"""The rule sheet: the prose, with its drawings, tables and worked examples."""

import re
from collections.abc import Iterator
from itertools import count

from nj_spec.documents import narration
from nj_spec.documents.blocks import (
    Block,
    Board,
    BoardBox,
    CardRow,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Span,
    Table,
    capitalised,
    joined,
    line,
    row,
    words,
)
from nj_spec.documents.card_rows import card_row
from nj_spec.documents.phrases import change_line
from nj_spec.documents.prose import Prose, legend
from nj_spec.engine.events import Event
from nj_spec.language import Language, example_names
from nj_spec.language.safety import inert
from nj_spec.play.examples import example_run, example_settlement, opening_pots
from nj_spec.rules.declarations import Rules
from nj_spec.rules.sizes import check_size, usual_size
from nj_spec.rules.variant import Source, Variant

_WEB_ADDRESS = re.compile(r"(?i)https?://[^\s<>\"\\]{1,2000}")


def sheet(variant: Variant, language: Language, players: int | None = None) -> Page:
    if players is not None:
        check_size(variant.rules, players)
    prose = Prose(variant, language, players)
    opening, blocks = list(_opening(prose)), list(_blocks(prose))
    footer = (
        legend(language, prose.marks_used),
        sources_line(variant, language),
        fingerprint_line(variant, language),
    )
    name = inert(language.words(variant.name))
    return Page("sheet", language.say("words.game"), name, opening, blocks, [*filter(None, footer)])


def _opening(prose: Prose) -> Iterator[Paragraph]:
    variant, language = prose.variant, prose.language
    yield Paragraph(prose.facts(), "small")
    if variant.description:
        yield Paragraph(words(language.words(variant.description), "emphasis"), "small")
    if variant.base and prose.house_rules:
        base = variant.base
        changes = (
            change_line(language, key, variant.rules, base.rules) for key in prose.house_rules
        )
        heading = line(language, "sheet.house-rules", base=base.name)
        yield Paragraph(joined([heading, joined(changes, "\u00a0· ")]), "house")


def _blocks(prose: Prose) -> Iterator[Block]:
    rules, language, numbers = prose.rules, prose.language, count(1)
    size = prose.players or usual_size(rules.players)

    def heading(key: str) -> Heading:
        return Heading(language.say(f"sheet.title.{key}"), str(next(numbers)))

    yield Paragraph(prose.say("goal"), "lead")
    yield heading("setup")
    yield Paragraph(joined(prose.setting_up()))
    yield heading("deal")
    yield Paragraph(joined([prose.stakes(), _opening_pots(prose) if prose.players else ()]))
    yield board(rules, language)
    yield Paragraph(prose.deal())
    if len(prose.sizes) > 1:
        yield _deal_table(prose)
    yield heading("play")
    yield Items(list(prose.play()))
    if rules.deal_cards[size] > 3:
        yield _example_run(language, example_run(rules, size), size)
    yield heading("settlement")
    yield Paragraph(prose.settlement())
    yield _example_settlement(prose, size)
    if rules.grand_opera_condition != "none":
        yield heading("grand-opera")
        yield Paragraph(prose.grand_opera())
    yield heading("ending")
    yield Paragraph(prose.ending())
    yield heading("rulings")
    yield Items(list(prose.rulings()))
    if prose.variant.notes:
        yield heading("notes")
        yield Items([words(language.words(note)) for note in prose.variant.notes])


def board(rules: Rules, language: Language, *, full_page: bool = False) -> Board:
    boxes = [
        BoardBox(
            card,
            language.index(card),
            language.number(stake),
            capitalised(language.card_name(card)),
            language.say("sheet.box-label", n=stake),
        )
        for card, stake in rules.stakes.items()
    ]
    stakes = [language.say("sheet.stake", n=n, card=card) for card, n in rules.stakes.items()]
    return Board(boxes, language.say("sheet.board-drawing", boxes=stakes), full_page)


def _opening_pots(prose: Prose) -> Line:
    boxes = opening_pots(prose.rules, prose.players or 0)
    pots = [prose.language.say("sheet.stake", n=pot, card=card) for card, pot in boxes.items()]
    return prose.say("opening-pots", pots=pots)


def _deal_table(prose: Prose) -> Table:
    cards = {size: prose.rules.deal_cards[size] for size in prose.sizes}
    head = [prose.say("column.players"), *(words(str(size)) for size in cards)]
    hands = row(prose.say("column.cards", "deal.cards"), *map(str, cards.values()))
    talons = row(prose.say("column.talon"), *(str(52 - size * n) for size, n in cards.items()))
    return Table(head, [hands, talons], "deal")


def _example_run(language: Language, events: list[Event], size: int) -> CardRow:
    names = example_names(size)
    story = " ".join(narration.runs(language, names, events))
    caption = line(language, "sheet.example-run", story=story)
    return card_row(language, names, events, caption, says_sans=True)


def _example_settlement(prose: Prose, size: int) -> Paragraph:
    example = example_settlement(prose.rules, size)
    key = "example-penalty" if example.to_box else "example-hand"
    return Paragraph(prose.say(key, size=size, **vars(example)), "example")


def sources_line(variant: Variant, language: Language) -> Line:
    sources = [_source(source, language) for source in variant.sources]
    if not sources:
        return ()
    listed = joined(sources, language.say("words.separator"))
    stop = () if variant.sources[-1].url else (Span("."),)
    return joined([line(language, "sheet.sources", n=len(sources)), (*listed, *stop)])


def _source(source: Source, language: Language) -> Line:
    title = words(language.words(source.title))
    if not source.url:
        return title
    live = _WEB_ADDRESS.fullmatch(source.url) and source.url.isprintable()
    return (*title, Span(", "), Span(inert(source.url), link=source.url if live else None))


def fingerprint_line(variant: Variant, language: Language) -> Line:
    return line(language, "sheet.fingerprint", code=variant.fingerprint)
