"""What goes on the table: the sheet, a board to play on and a score grid, for one table or many."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from nj_spec.documents.blocks import Document, Page, Paragraph, Table, line, row, words
from nj_spec.documents.sheet import board, fingerprint_line, sheet
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant

Part = Literal["sheet", "board", "grid"]
GRID_ROUNDS = 20


def kit(
    variant: Variant,
    language: Language,
    *,
    parts: Part | Sequence[Part] = (),
    players: int | None = None,
    tables: Sequence[int] = (),
    title: str | None = None,
    length: bool = True,
) -> Document:
    """With `tables`, every table gets the parts, numbered and worded for its size.

    Without `length`, a sheet for one size does not wait for the simulation that tells it.
    """
    parts = [parts] if isinstance(parts, str) else parts
    parts = parts or (("sheet", "grid") if tables else ("sheet",))
    makers: dict[str, Callable[[Variant, Language, int | None], Page]] = {
        "sheet": partial(sheet, length=length),
        "board": _board_page,
        "grid": _grid_page,
    }
    sizes: Sequence[int | None] = tables or [players]
    pages = []
    for number, size in enumerate(sizes, 1):
        size = None if size is None else check_size(variant.rules, size)
        badge = language.say("sheet.table", n=number) if tables else ""
        for part in parts:
            if part not in makers:
                raise ValueError(f"unknown part {part!r}: use 'sheet', 'board' or 'grid'")
            page = makers[part](variant, language, size)
            kicker = f"{page.kicker} · {inert(title)}" if title else page.kicker
            pages.append(page._replace(kicker=kicker, badge=badge))
    name = inert(title or language.words(variant.name))
    return Document(language.code, f"{language.say('words.game')} · {name}", pages)


def _board_page(variant: Variant, language: Language, players: int | None) -> Page:
    rules = variant.rules
    who = line(language, f"sheet.board-page.{rules.board_staked_by}", n=rules.stake_total)
    footer = [(*who, *words(" "), *fingerprint_line(variant, language))]
    name, drawing = inert(language.words(variant.name)), board(rules, language, full_page=True)
    return Page("board", language.say("words.game"), name, [], [drawing], footer)


def _grid_page(variant: Variant, language: Language, players: int | None) -> Page:
    rules, say = variant.rules, language.say
    players = players or (rules.players[0] if len(rules.players) == 1 else None)
    seats = players or max(rules.players)
    start = rules.chips_for(seats)
    total = language.number(start * players) if players else ""
    names = [words("")] * seats
    head = [words(say("sheet.grid.round")), *names]
    head += [words(say("sheet.grid.board")), words(say("sheet.grid.total"))]
    chips = [language.number(start) if players else ""] * seats
    rounds = min(rules.round_limit(seats) or GRID_ROUNDS, GRID_ROUNDS)
    rows = [row(say("sheet.grid.start"), *chips, "0", total)]
    rows += [row(str(number), *[""] * (seats + 2)) for number in range(1, rounds + 1)]
    alike = len(set(map(rules.chips_for, rules.players))) == 1
    check = "sheet.grid." + ("check" if players else "check-any" if alike else "check-start")
    how = line(language, check, total=total, size=players, n=start)
    opening = [Paragraph(words(say("sheet.grid.title"), "strong"), "small")]
    blocks = (Paragraph(how), Table(head, rows, "grid"))
    name, footer = inert(language.words(variant.name)), [fingerprint_line(variant, language)]
    return Page("grid", say("words.game"), name, opening, blocks, footer)
