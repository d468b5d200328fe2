"""What goes on the table: the sheet, a board to play on and a score grid, for one table or many."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from nj_spec.documents.blocks import Document, Page, joined, line
from nj_spec.documents.sheet.clauses import custom
from nj_spec.documents.sheet.grid import grid_page
from nj_spec.documents.sheet.memo import memo_page
from nj_spec.documents.sheet.page import board, imprint, sheet
from nj_spec.documents.sheet.prose import AMOUNTS
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant

Part = Literal["sheet", "board", "grid", "memo"]


def kit(
    variant: Variant,
    language: Language,
    *,
    parts: Part | Sequence[Part] = (),
    players: int | None = None,
    tables: Sequence[int] = (),
    title: str | None = None,
    length: bool = True,
    people: int | None = None,
) -> Document:
    """With `tables`, every table gets the parts, numbered and worded for its size.

    `people` are split into tables, of `players` if they can be, after the organiser's pages.
    Without `length`, a sheet for one size does not wait for the simulation that tells it.
    """
    pages: list[Page] = []
    if people is not None:
        if tables:
            raise ValueError("give either `people` or `tables`")
        tables, pages = _event(variant, language, people, players)
    parts = [parts] if isinstance(parts, str) else parts
    parts = parts or (("sheet", "grid") if tables else ("sheet",))
    makers: dict[str, Callable[[Variant, Language, int | None], Page]] = {
        "sheet": partial(sheet, length=length),
        "board": _board_page,
        "grid": grid_page,
        "memo": memo_page,
    }
    sizes: Sequence[int | None] = tables or [players]
    for number, size in enumerate(sizes, 1):
        size = None if size is None else check_size(variant.rules, size)
        badge = language.say("sheet.table", n=number) if tables else ""
        for part in parts:
            if part not in makers:
                raise ValueError(f"unknown part {part!r}: use 'sheet', 'board', 'grid' or 'memo'")
            pages.append(makers[part](variant, language, size)._replace(badge=badge))
    if title:
        pages = [page._replace(kicker=f"{page.kicker} · {inert(title)}") for page in pages]
    name = inert(title or language.words(variant.name))
    return Document(language.code, f"{language.say('words.game')} · {name}", pages)


def _event(
    variant: Variant, language: Language, people: int, players: int | None
) -> tuple[list[int], list[Page]]:
    # Late, so that a sheet does not wait for the simulation's modules.
    from nj_spec.documents.event.organiser import organiser_pages
    from nj_spec.documents.event.seating import BEST_SIZE, split

    aim = BEST_SIZE if players is None else check_size(variant.rules, players)
    tables = split(people, variant.rules.players, aim)
    return tables, organiser_pages(variant, language, tables)


def _board_page(variant: Variant, language: Language, players: int | None) -> Page:
    rules = variant.rules
    who = line(language, f"sheet.board-page.{rules.board_staked_by}", n=rules.stake_total)
    customs = joined(custom(variant, language, key) for key in AMOUNTS)
    footer = [joined([customs or who, imprint(variant, language)])]
    drawing = board(rules, language, full_page=True, staked="board.stakes" not in variant.instead)
    name = inert(language.words(variant.name))
    return Page("board", language.say("words.game"), name, [], [drawing], footer)
