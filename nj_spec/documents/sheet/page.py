"""The rule sheet: the prose, with its drawings, tables and worked examples."""

import re
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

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
    capitalised,
    joined,
    line,
    words,
)
from nj_spec.documents.card_rows import card_row
from nj_spec.documents.narration import Narrator
from nj_spec.documents.phrases import change_line, changed_entries, rule_phrase
from nj_spec.documents.sheet.clauses import legend
from nj_spec.documents.sheet.prose import (
    DEAL,
    ENDING,
    OPERA,
    OPERA_STEPS,
    PLAY,
    RULINGS,
    SETTLEMENT,
    SETUP,
    STAKES,
    Prose,
)
from nj_spec.game.examples import example_run, example_settlement, opening_pots
from nj_spec.language import Language, Phrase, example_names
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size
from nj_spec.rules.variant import USUAL_GAME, Source, Variant

if TYPE_CHECKING:
    from nj_spec.simulation.length import Length

_WEB_ADDRESS = re.compile(r"(?i)https?://[^\s<>\"\\]{1,2000}")


def sheet(
    variant: Variant, language: Language, players: int | None = None, *, length: bool = True
) -> Page:
    """`length` has a sheet for one table size say how long its game lasts, by simulating it."""
    prose = Prose(variant, language, players)
    opening, blocks = list(_opening(prose)), list(_blocks(prose, length))
    footer = (
        legend(language, prose.marks_used),
        sources_line(variant, language),
        fingerprint_line(variant, language),
    )
    name = inert(language.words(variant.name))
    return Page("sheet", language.say("words.game"), name, opening, blocks, [*filter(None, footer)])


def _opening(prose: Prose) -> Iterator[Paragraph]:
    variant, language, base = prose.variant, prose.language, prose.variant.base
    yield Paragraph(prose.facts(), "small")
    if variant.description:
        yield Paragraph(words(language.words(variant.description), "emphasis"), "small")
    usual = variant.rests_on_usual_game
    if base and prose.house_rules:
        changes = (change_line(language, key, prose.rules, base.rules) for key in prose.house_rules)
        heading = "house-rules" if base == USUAL_GAME else "house-rules-on"
        listed = (*joined(changes, "\u00a0· "), Span("."))
        rest = prose.say("rest-is-usual") if usual else ()
        yield Paragraph(joined([prose.say(heading, base=base.name), listed, rest]), "house")
    elif usual:
        yield Paragraph(prose.say("unsaid-is-usual"), "small")


def _blocks(prose: Prose, length: bool) -> Iterator[Block]:
    rules, language, variant, numbers = prose.rules, prose.language, prose.variant, count(1)
    size = prose.players or example_size(variant)

    def heading(key: str) -> Heading:
        return Heading(language.say(f"sheet.title.{key}"), str(next(numbers)))

    yield Paragraph(prose.say("goal"), "lead")
    yield heading("setup")
    yield Paragraph(prose.told(*SETUP))
    if prose.players and length and not rules.on_credit:
        yield Paragraph(_length(prose, size), "example")
    yield heading("deal")
    pots = _opening_pots(prose, size) if prose.players else ()
    yield Paragraph(joined([prose.told(*STAKES), pots, *prose.payments("opening")]))
    yield board(rules, language)
    yield Paragraph(prose.told(*DEAL))
    if len(prose.sizes) > 1:
        yield prose.deal_table()
    yield heading("play")
    yield Items([*(prose.told(*keys) for keys in PLAY), *prose.payments("play")])
    if min(rules.hands(size)) > 3:
        yield _example_run(prose, size)
    yield heading("settlement")
    yield Paragraph(joined([prose.told(*SETTLEMENT), *prose.payments("closing")]))
    yield _example_settlement(prose, size)
    if rules.grand_opera_condition != "none":
        yield heading("grand-opera")
        yield from _grand_opera(prose)
    yield heading("ending")
    yield Paragraph(prose.told(*ENDING))
    yield heading("rulings")
    yield Items([prose.told(*keys) for keys in RULINGS.values()])
    if variant.notes:
        yield heading("notes")
        yield Items([words(language.words(note)) for note in variant.notes])
    if variant.options:
        yield heading("options")
        yield Items([_option(prose, option) for option in variant.options], "options")


def example_size(variant: Variant) -> int:
    """A table that the variant is for: one that it adds to its base, if it adds any."""
    before = variant.base.rules.players if variant.base else ()
    sizes = variant.rules.players
    return usual_size([size for size in sizes if size not in before] or sizes)


def _grand_opera(prose: Prose) -> Iterator[Block]:
    if prose.sizes_without_opera() == list(prose.sizes):
        yield Paragraph(prose.say("no-opera-here", sizes=prose.sizes))
    else:
        yield Paragraph(prose.told(*OPERA))
        yield Items([step for keys in OPERA_STEPS if (step := prose.told(*keys))], "steps")


def _length(prose: Prose, size: int) -> Line:
    # Late, so that the general sheet does not wait for the simulation's modules.
    from nj_spec.simulation.length import usual_and_longer

    def told(key: str, length: "Length") -> Line:
        blanks = {"n": int(length.median.value), "minutes": length.rough_minutes}
        lasting = Phrase(f"sheet.length.{length.ending}", blanks)
        return prose.say(f"length.{key}", size=size, chips=length.chips, lasting=lasting)

    usual, longer = usual_and_longer(prose.rules, size)
    return joined([told("usual", usual), told("longer", longer) if longer else ()])


def _option(prose: Prose, option: Variant) -> Line:
    """What it changes comes from its rules, so that it cannot say otherwise."""
    language, rules = prose.language, prose.rules
    name = language.words(option.name)
    keys = sorted(option.rules.differences(rules), key=lambda key: not RULES[key].common)
    if not name and keys:
        changes = (change_line(language, key, option.rules, rules) for key in keys)
        return (*joined(changes, language.say("words.separator")), Span("."))
    said = [
        rule_phrase(language, option.rules, key, changed_entries(key, option.rules, rules))
        for key in keys
    ]
    said += [language.words(note).rstrip(".") for note in option.notes[len(prose.variant.notes) :]]
    what = language.say("words.separator").join(said)
    return prose.say("option" if name and what else "bare-option", name=name or what, what=what)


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


def _opening_pots(prose: Prose, size: int) -> Line:
    boxes = opening_pots(prose.rules, size)
    pots = [prose.language.say("sheet.stake", n=pot, card=card) for card, pot in boxes.items()]
    return prose.say("opening-pots", pots=pots)


def _example_run(prose: Prose, size: int) -> CardRow:
    language, names, run = prose.language, example_names(size), example_run(prose.rules, size)
    story = " ".join(Narrator(language, prose.rules, names).runs(run.events))
    caption = prose.say("example-run", size=size, story=story)
    return card_row(language, names, run.events, caption, denied=run.denied)


def _example_settlement(prose: Prose, size: int) -> Paragraph:
    example = example_settlement(prose.rules, size)
    key = "to-box" if example.penalty_to_box else "to-winner" if example.penalty else "no-penalty"
    return Paragraph(prose.say(f"example.{key}", size=size, **vars(example)), "example")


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
