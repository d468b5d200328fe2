"""What the organiser, the players and the tables are handed."""

import re

import pytest

import nj_spec
from nj_spec.documents.blocks import Heading, Table, plain_text
from nj_spec.documents.event.kit import kit
from nj_spec.game.examples import tokens_for
from nj_spec.language import speak

from support import LANGUAGES, read_pdf, spaced


def text_of(variant="dujardin", **options):
    return spaced(nj_spec.render(variant, **options))


def rows_of(page):
    tables = (block for block in page.blocks if isinstance(block, Table))
    return [[[plain_text(cell[0]) for cell in row.cells] for row in each.rows] for each in tables]


def test_the_organisers_page_counts_what_is_needed_and_agrees_with_the_sheets():
    text = text_of(people=23)
    assert "5 packs of 52 cards, 5 boards with 5 boxes" in text
    assert "1,380 chips in all" in text
    assert re.search("worth 10 worth 5 worth 1 ─+ For each player 2 4 20 In all 46 92 460", text)
    planned = re.search(r"1 to 3 5 9 60 about (\d+) rounds", text)[1]
    assert re.search(rf"5 players.{{0,60}}about {planned} rounds", text_of(players=5))
    assert text.count("Score grid") == 5


@pytest.mark.parametrize("values", [(1,), (1, 5, 10), (1, 2, 20), (1, 500)])
@pytest.mark.parametrize("chips", [1, 29, 60, 301, 5003])
def test_tokens_add_up(chips, values):
    tokens = tokens_for(chips, values)
    assert sum(value * n for value, n in tokens.items()) == chips
    assert min(tokens.values()) > 0


def test_an_event_can_aim_at_a_table_size():
    assert "23 people, 4 tables, 1 game" in text_of("dujardin+game.rounds=1", people=23, players=6)


def test_on_credit_an_event_lasts_to_its_limit():
    text = text_of("game.ruin=credit+game.deals_each=8", people=9)
    # Five players lay 32 cards in 4.4 minutes, and four lay 38 in 4.7.
    assert re.search("about 40 rounds, 175 min .* about 32 rounds, 150 min", text)
    assert "1 game of 220 minutes" in text
    assert "played by the computer" not in text


def test_the_slips_agree_with_the_seating_plan_and_the_ranking():
    _, seats, ranking, slips, *_ = kit(
        nj_spec.load("dujardin"), speak("en"), people=23, games=3
    ).pages
    [plan], [lines] = rows_of(seats), rows_of(ranking)
    names = [spaced(block.text) for block in slips.blocks if isinstance(block, Heading)]
    assert names == [f"Player {row[0]}" for row in lines] == [f"Player {n + 1}" for n in range(23)]
    for player, (*games, total) in enumerate(rows_of(slips), 1):
        assert ([row[0] for row in games], total[0]) == (["1", "2", "3"], "Total")
        for game, table, seat, *_ in games:
            assert plan[int(table) - 1][int(game)].split(", ")[int(seat) - 1] == str(player)
    how, table = ranking.blocks
    assert " ".join(map(plain_text, table.head)) == "No. Name G1 G2 G3 Total Wins Chips Rank"
    assert "If points are level, count wins" in plain_text(how.text)


@pytest.mark.parametrize(("variant", "minutes"), [("dujardin", None), ("game.minutes=17", "17")])
def test_all_tables_stop_at_one_time(variant, minutes):
    times = re.findall(
        r"[Aa]fter (\d+) minutes, (?:give|finish)", text_of(variant, people=9, games=2)
    )
    assert len(times) >= 1 + 2 * 4  # the organiser, then each table's sheet, grids and memo
    assert set(times) == {minutes or times[0]}


@pytest.mark.parametrize(
    ("variant", "offer"),
    [
        ("dujardin", r"\[ \]"),
        ("dujardin", r"Avec \d+ jetons"),
        ("vilac", "Convenez d’un même nombre"),
        ("vilac", r"par exemple \d+ jetons par"),
        ("vilac", "choisir un autre nombre"),
    ],
)
def test_a_table_is_offered_no_choice(variant, offer):
    options = {"lang": "fr", "parts": ["sheet", "memo"]}
    assert re.search(offer, text_of(variant, players=5, **options))
    assert not re.search(offer, text_of(variant, tables=[5], **options))


@pytest.mark.parametrize("size", [None, 24])
def test_every_page_has_its_table_and_every_player_a_memo(size):
    pdf = nj_spec.render("dujardin", format="pdf", lang="fr", people=9, games=2, size=size)
    pages = [spaced(page.extract_text()) for page in read_pdf(pdf).pages]
    last_slip = max(at for at, text in enumerate(pages) if "Fiche n°" in text)
    tables = [re.search(r"Table (\d)", text)[1] for text in pages[last_slip + 1 :]]
    assert tables == sorted(tables)
    memos = dict.fromkeys("12", 0)
    for table, text in zip(tables, pages[last_slip + 1 :], strict=True):
        memos[table] += text.count("Pour commencer")
    assert memos == {"1": 5, "2": 4}


def test_a_long_pdf_has_the_pages_of_a_short_one_and_tells_its_progress(monkeypatch):
    def pages(most):
        monkeypatch.setattr("nj_spec.output.pdf._MOST_SET_AT_ONCE", most)
        options = {"people": 9, "games": 2, "parts": ["board", "grid", "memo"]}
        pdf = nj_spec.render(
            "dujardin", format="pdf", progress=lambda *n: told.append(n), **options
        )
        read = read_pdf(pdf).pages
        return [(page.mediabox, sorted("".join(page.extract_text().split()))) for page in read]

    told = []
    assert pages(100) == pages(1)
    assert len(told) > 2
    assert told == [(n, len(told)) for n in range(len(told))]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_command_takes_games(cli, lang):
    assert (
        cli("render", "dujardin", "--tables", "4,5", "--games", 2, "--lang", lang).out.count(
            "Table 2 · "
        )
        == 2
    )


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--people 9 --games 0", "`--games` cannot be `0`.* from 1 to 12"),
        ("--people 9 --games 13", "from 1 to 12"),
        ("--games 3", "Add `--people`"),
    ],
)
def test_bad_games_are_told_what_works(cli, options, told):
    result = cli("render", "dujardin", *options.split())
    assert result.status
    assert re.search(told, spaced(result.err))
