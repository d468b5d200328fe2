"""The score grid, the memo, and the pages of an event."""

import re

import pytest

import nj_spec
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.event.kit import kit
from nj_spec.documents.event.seating import points, split
from nj_spec.language import speak

from support import pdf_text, read_pdf, spaced


def grid(variant, players):
    return kit(nj_spec.load(variant), speak("en"), parts="grid", players=players).pages[0].blocks[1]


def test_the_grid_has_the_dealer_and_each_box():
    head = [plain_text(cell) for cell in grid("dujardin", 3).head]
    assert head == ["Round", "Dealer", "", "", "", "10♦", "J♣", "Q♠", "K♥", "7♦", "Total"]


@pytest.mark.parametrize(
    ("limit", "rounds"),
    [("rounds=3", 3), ("rounds=45", 45), ("deals_each=5", 25), ("minutes=9", 20)],
)
def test_the_grid_has_as_many_rounds_as_the_variant(limit, rounds):
    assert len(grid(f"game.{limit}", 5).rows) == 1 + rounds


def test_a_crowded_grid_turns_sideways():
    pdf = nj_spec.render("board.stakes={AS: 1, 2S: 1, 3S: 1}", parts="grid", format="pdf")
    page = read_pdf(pdf).pages[0].mediabox
    assert page.width > page.height


@pytest.mark.parametrize("variant", ["dujardin", "mistigri", "vilac+run-bonus+hocs"])
def test_memos_come_several_to_a_page(variant):
    pdf = nj_spec.render(variant, parts="memo", format="pdf", lang="fr", paper="letter")
    assert len(read_pdf(pdf).pages) == 1
    assert pdf_text(pdf).count("Pour commencer") == 2


@pytest.mark.parametrize(
    ("people", "sizes", "tables"),
    [
        (23, range(3, 9), [5, 5, 5, 4, 4]),
        (7, range(3, 9), [4, 3]),
        (23, [3, 7], [7, 7, 3, 3, 3]),
        (6, [2], [2, 2, 2]),
    ],
)
def test_a_crowd_is_split_into_tables_that_the_variant_allows(people, sizes, tables):
    assert split(people, sizes) == tables


def test_a_crowd_that_cannot_be_seated_is_told_what_would_work(cli):
    assert "It would work for 20 or 24." in spaced(cli("render", "players=4", "--people", 23).err)
    assert cli("render", "dujardin", "--people", 10**9).status


@pytest.mark.parametrize("size", range(2, 13))
def test_every_table_size_has_the_same_best_worst_and_mean(size):
    scores = [points(place, size) for place in range(1, size + 1)]
    assert (scores[0], scores[-1], sum(scores)) == (60, 0, 30 * size)
    assert scores == sorted(set(scores), reverse=True)


def test_the_organisers_page_counts_what_is_needed_and_agrees_with_the_sheets():
    text = spaced(nj_spec.render("dujardin", people=23))
    assert "5 packs of 52 cards, 5 boards with 5 boxes" in text
    assert "1,380 chips in all" in text
    planned = re.search(r"1 to 3 5 9 60 300 about (\d+) rounds", text)[1]
    assert re.search(rf"5 players.{{0,40}}about {planned} rounds", text)
    assert text.count("Score grid") == 5


def test_an_event_can_aim_at_a_table_size():
    assert "23 people, at 4 tables" in spaced(nj_spec.render("dujardin", people=23, players=6))


def test_on_credit_an_event_lasts_to_its_limit():
    text = spaced(nj_spec.render("game.ruin=credit+game.deals_each=8", people=9))
    # Five players lay 32 cards in 4.4 minutes, and four lay 38 in 4.7.
    assert re.search("about 40 rounds, 175 min .* about 32 rounds, 150 min", text)
    assert "played by the computer" not in text
