"""The pages of a tournament that list its players: their seats, their slips and their ranking."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from nj_spec.documents.blocks import (
    Block,
    Column,
    Heading,
    Page,
    Paragraph,
    Table,
    joined,
    line,
    row,
    words,
)
from nj_spec.documents.event.organiser import organisers_page, tie_break
from nj_spec.documents.event.plan import Plan
from nj_spec.language import Language
from nj_spec.language.safety import inert

# So many fill a page of paper or, for slips, a few. An output then never holds a crowd at once.
_TABLES_A_PAGE, _GAMES_ACROSS, _PLAYERS_A_PAGE, _SLIPS_AT_ONCE = 40, 4, 25, 24
_MOST_GAMES_UPRIGHT, _PLAYERS_SIDEWAYS = 7, 15
_SLIP = ("game", "table", "seat", "chips", "points")

Item = TypeVar("Item")


def _batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def seats(plan: Plan, language: Language) -> Iterator[Page]:
    def table(numbers: Sequence[int], games: Sequence[int]) -> Table:
        head = [line(language, "event.game", n=game) for game in games]
        rows = [
            row(
                language.say("sheet.table", n=at + 1),
                *(", ".join(str(n + 1) for n in plan.seatings[game - 1][at]) for game in games),
            )
            for at in numbers
        ]
        return Table([(), *head], rows, "words")

    how, subject = Paragraph(line(language, "event.seats-how")), language.say("event.seats")
    for numbers in _batches(range(len(plan.tables)), _TABLES_A_PAGE):
        tables = (table(numbers, games) for games in _batches(plan.games, _GAMES_ACROSS))
        yield organisers_page(plan, language, subject, [how, *tables])


def ranking(plan: Plan, language: Language) -> Iterator[Page]:
    def title(key: str) -> str:
        return language.say(f"event.column.{key}")

    several, sideways = len(plan.games) > 1, len(plan.games) > _MOST_GAMES_UPRIGHT
    columns = {title("number"): Column(10, True), title("name"): Column(56, least=32)}
    if several:
        columns |= {language.say("event.game-short", n=game): Column(12) for game in plan.games}
        columns |= {title("total"): Column(16, True), title("wins"): Column(18)}
    else:
        columns |= {title("points"): Column(16, True)}
    columns |= {title("chips"): Column(16), title("rank"): Column(14, True)}
    how = joined([line(language, "event.how" + "-one" * (not several)), tie_break(plan, language)])
    everyone = range(1, sum(plan.tables) + 1)
    for numbers in _batches(everyone, _PLAYERS_SIDEWAYS if sideways else _PLAYERS_A_PAGE):
        rows = [row(str(number), *[""] * (len(columns) - 1)) for number in numbers]
        table = Table(list(map(words, columns)), rows, "grid", list(columns.values()))
        page = organisers_page(
            plan, language, language.say("event.ranking"), [Paragraph(how), table]
        )
        yield page._replace(landscape=sideways)


def slips(plan: Plan, language: Language) -> Iterator[Page]:
    places = [
        {n: (at, seat) for at, table in enumerate(seating, 1) for seat, n in enumerate(table, 1)}
        for seating in plan.seatings
    ]
    head = [line(language, f"event.column.{key}") for key in _SLIP]
    columns = [*[Column(15, True)] * 3, *[Column(20)] * 2]
    total = [row(language.say("event.column.total"), *[""] * 4)] * (len(places) > 1)

    def slip(player: int) -> Iterator[Block]:
        yield Heading(language.say("event.slip", n=player + 1))
        yield Paragraph(line(language, "event.slip-name"))
        rows = [row(str(n), *map(str, each[player]), "", "") for n, each in enumerate(places, 1)]
        yield Table(head, rows + total, "grid", columns)

    name = inert(language.words(plan.variant.name))
    for players in _batches(range(sum(plan.tables)), _SLIPS_AT_ONCE):
        blocks = [block for player in players for block in slip(player)]
        yield Page("slips", language.say("words.game"), name, [], blocks)
