"""The rule sheet: the prose, with its drawings, tables and worked examples."""

import re
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, Literal

from nj_spec.cards import KITTY, YELLOW_DWARF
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
    plain_text,
    words,
)
from nj_spec.documents.card_rows import cards_in_words
from nj_spec.documents.phrases import (
    change_line,
    changed_entries,
    customs_left_out,
    labelled,
    rule_phrase,
)
from nj_spec.documents.sheet import examples
from nj_spec.documents.sheet.clauses import MARKS, MARKS_IF_MOSTLY_DEFAULT, legend
from nj_spec.documents.sheet.prose import (
    AMOUNTS,
    DEAL,
    ENDING,
    OPERA,
    OPERA_STEPS,
    PLAY,
    RULINGS,
    SETTLEMENT,
    SETUP,
    SPECIAL_CARDS,
    STAKES,
    Prose,
)
from nj_spec.game.examples import opening_pots
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import USUAL
from nj_spec.rules.payments import OWN
from nj_spec.rules.phrases import label
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size
from nj_spec.rules.variant import USUAL_GAME, Source, Variant

if TYPE_CHECKING:
    from nj_spec.simulation.length import Length

_LETTERS_A_LINE, _ROOM = 56, 89
"""Past so many lines, a tip and a drawn Grand Opéra could push a sheet off its page."""
_WEB_ADDRESS = re.compile(r"(?i)https?://[^\s<>\"\\]{1,2000}")


def sheet(
    variant: Variant,
    language: Language,
    players: int | None = None,
    *,
    length: bool = True,
    settled: bool = False,
) -> Page:
    """`length` has a sheet for one table size say how long its game lasts, by simulating it.

    A `settled` one is an event's: it leaves the table no option, and no chips to agree on.
    """
    draft = Prose(variant, language, players, settled=settled)
    page = _page(draft, length, extras=True)
    mostly_default = 3 * draft.origins["default"] > 2 * draft.origins.total()
    marks = MARKS_IF_MOSTLY_DEFAULT if mostly_default else MARKS
    prose = Prose(variant, language, players, marks, settled=settled)
    return _page(prose, length, extras=_bulk(page) <= _ROOM)


def _page(prose: Prose, length: bool, *, extras: bool) -> Page:
    variant, language = prose.variant, prose.language
    opening, blocks = list(_opening(prose)), list(_blocks(prose, length, extras))
    footer = (
        legend(language, prose.origins, prose.marks),
        sources_line(variant, language),
        imprint(variant, language),
    )
    name = inert(language.words(variant.name))
    return Page("sheet", language.say("words.game"), name, opening, blocks, [*filter(None, footer)])


def _bulk(page: Page) -> int:
    """Roughly, its lines in a column."""
    lines, drawings = list[Line](), 0
    for block in (*page.opening, *page.blocks):
        match block:
            case Paragraph(text):
                lines.append(text)
            case Items(items, role):
                lines += items
                drawings += role == "options"
            case CardRow(caption=caption):
                lines.append(caption)
                drawings += 1
    return 5 * drawings + sum(len(plain_text(text)) // _LETTERS_A_LINE + 1 for text in lines)


def _opening(prose: Prose) -> Iterator[Paragraph]:
    variant, language, base = prose.variant, prose.language, prose.variant.base
    if facts := prose.facts():
        yield Paragraph(facts, "small")
    if variant.description:
        yield Paragraph(words(language.words(variant.description), "emphasis"), "small")
    if "default" not in prose.marks:
        yield Paragraph(prose.say("mostly-default"), "small")
    default = variant.rests_on_usual_game
    if changes := list(_house_rules(prose)):
        heading = "house-rules" if base in (None, USUAL_GAME) else "house-rules-on"
        stop = () if plain_text(changes[-1]).endswith(tuple(".!?…")) else (Span("."),)
        listed = (*joined(changes, "\u00a0· "), *stop)
        rest = prose.say("rest-is-default") if default else ()
        yield Paragraph(
            joined([prose.say(heading, base=base and base.name), listed, rest]), "house"
        )
    elif default:
        yield Paragraph(prose.say("unsaid-is-default"), "small")


def _house_rules(prose: Prose) -> Iterator[Line]:
    """All that is starred below."""
    language, base = prose.language, prose.variant.base or USUAL_GAME
    for key in RULES:
        if prose.replaced(key):
            yield labelled(language, key, language.say("sheet.see-custom"))
        elif key in prose.house_rules or (key == OWN and prose.rules.payments):
            yield change_line(language, key, prose.rules, base.rules)


def _blocks(prose: Prose, length: bool, extras: bool) -> Iterator[Block]:
    language, variant, numbers = prose.language, prose.variant, count(1)
    size = prose.players or example_size(variant)
    options = () if prose.settled else variant.options
    sections = {
        "setup": _setup(prose, length),
        "deal": _stakes_and_deal(prose),
        "play": [
            # Three lists, so that a column can end between them.
            *_items([prose.told(*keys) for keys in PLAY]),
            *_items([prose.told(*keys) for keys in SPECIAL_CARDS]),
            *_items([prose.custom(OWN), *prose.payments("play")]),
            *examples.run(prose, size),
            *(examples.tip(prose) if extras else ()),
        ],
        "settlement": [
            Paragraph(prose.told(*SETTLEMENT)),
            *_items(prose.payments("closing")),
            *examples.settlement(prose, size),
            Paragraph(prose.told(*RULINGS["shortage"])),
        ],
        "grand-opera": [
            *_grand_opera(prose),
            *_items(prose.payments("grand-opera")),
            *(examples.opera(prose) if extras else ()),
        ],
        "ending": [Paragraph(prose.told(*ENDING))],
        "notes": _items([words(language.words(note)) for note in variant.notes]),
        "options": _items([_option(prose, option) for option in options], "options"),
    }
    yield Paragraph(prose.say("goal"), "lead")
    for key, section in sections.items():
        if blocks := list(section):
            yield Heading(language.say(f"sheet.title.{key}"), str(next(numbers)))
            yield from blocks


def _items(lines: list[Line], role: Literal["", "steps", "options"] = "") -> Iterator[Block]:
    if any(lines):
        yield Items(list(filter(None, lines)), role)


def _setup(prose: Prose, length: bool) -> Iterator[Block]:
    yield from _items([prose.told(*keys) for keys in SETUP])
    untrue = prose.replaced("chips.start", "game")
    if prose.players and length and not prose.settled and not prose.rules.on_credit and not untrue:
        yield Paragraph(_length(prose, prose.players), "example")


def _stakes_and_deal(prose: Prose) -> Iterator[Block]:
    known = prose.players and not prose.replaced(*AMOUNTS, OWN)
    pots = _opening_pots(prose, prose.sizes[-1]) if known else ()
    yield Paragraph(joined([prose.told(*STAKES), *prose.payments("opening"), pots]))
    yield board(prose.rules, prose.language, staked=not prose.replaced("board.stakes"))
    yield Paragraph(prose.told(*DEAL))
    if len(prose.sizes) > 1 and (table := prose.deal_table()).rows:
        yield table


def example_size(variant: Variant) -> int:
    """A table that the variant is for: one that it adds to its base, if it adds any."""
    before = variant.base.rules.players if variant.base else ()
    sizes = variant.rules.players
    return usual_size([size for size in sizes if size not in before] or sizes)


def _grand_opera(prose: Prose) -> Iterator[Block]:
    customs = [prose.custom(key) for key in RULES if RULES[key].section == "grand_opera"]
    if prose.rules.grand_opera_condition == "none":
        yield from _items(customs)
    elif prose.sizes_without_opera() == list(prose.sizes):
        yield Paragraph(joined(customs) or prose.say("no-opera-here", sizes=prose.sizes))
    else:
        yield Paragraph(prose.told(*OPERA))
        yield from _items([prose.told(*keys) for keys in OPERA_STEPS], "steps")


def _length(prose: Prose, size: int) -> Line:
    # Late, so that the general sheet does not wait for the simulation's modules.
    from nj_spec.simulation.length import usual_and_longer

    def told(key: str, length: "Length") -> Line:
        blanks = {"n": int(length.median.value), "minutes": length.rough_minutes}
        lasting = Phrase(f"sheet.length.{length.ending}", blanks)
        return prose.say(f"length.{key}", size=size, chips=length.chips, lasting=lasting)

    usual, longer = usual_and_longer(prose.rules, size)
    left_out = customs_left_out(prose.language, prose.variant)
    return joined([told("usual", usual), told("longer", longer) if longer else (), left_out])


def _option(prose: Prose, option: Variant) -> Line:
    """What it changes comes from its rules, so that it cannot say otherwise."""
    language, rules, variant = prose.language, prose.rules, prose.variant
    name = language.words(option.name)
    keys = sorted(option.rules.differences(rules), key=lambda key: not RULES[key].common)
    if len(keys) == 1 and language.has(f"sheet.blank.{keys[0]}") and option.rules[keys[0]]:
        blank = Phrase(f"sheet.blank.{keys[0]}", {"n": option.rules[keys[0]]})
        return prose.say("option", name=name or label(language, keys[0]), what=blank)
    if not name and keys:
        changes = (change_line(language, key, option.rules, rules) for key in keys)
        return (*joined(changes, language.say("words.separator")), Span("."))
    said = [
        rule_phrase(language, option.rules, key, changed_entries(key, option.rules, rules))
        for key in keys
    ]
    customs = [text for text in option.instead.values() if text not in variant.instead.values()]
    said += [language.words(t).rstrip(".") for t in (*customs, *option.notes[len(variant.notes) :])]
    what = language.say("words.separator").join(said)
    return prose.say("option" if name and what else "bare-option", name=name or what, what=what)


def board(
    rules: Rules, language: Language, *, full_page: bool = False, staked: bool = True
) -> Board:
    """Unless it is `staked`, it shows no amounts."""
    say = language.say
    boxes = [
        BoardBox(
            card,
            language.index(card),
            language.number(stake) * staked,
            capitalised(language.card_name(card)),
            say("sheet.box-label", n=stake) * staked,
            say("sheet.dwarf") * (card == YELLOW_DWARF),
        )
        for card, stake in rules.stakes.items()
    ]
    stakes = [say("sheet.stake", n=n, card=card) for card, n in rules.stakes.items()]
    description = say(
        "sheet.board-drawing" + "-bare" * (not staked), boxes=stakes, cards=rules.stakes
    )
    if rules.has_kitty:
        name = language.card_name(KITTY)
        boxes.append(BoardBox(KITTY, "", "", capitalised(name), "", name))
        description += " " + say("sheet.beside-board")
    layout = () if rules.board_layout == USUAL else tuple(rules.board_layout)
    return Board(boxes, cards_in_words(language, description), full_page, layout)


def _opening_pots(prose: Prose, size: int) -> Line:
    boxes = opening_pots(prose.rules, size)
    pots = [Phrase("sheet.stake", {"n": boxes[card], "card": card}) for card in prose.rules.stakes]
    return prose.say("opening-pots", pots=pots)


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


def unofficial(variant: Variant, language: Language) -> Line:
    """For a page whose title may be a publisher's name."""
    return line(language, "sheet.unofficial") if variant.sources else ()


def imprint(variant: Variant, language: Language) -> Line:
    return joined([unofficial(variant, language), fingerprint_line(variant, language)])
