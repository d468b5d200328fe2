"""The score grid and the memo."""

import pytest

import nj_spec
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.event.kit import kit
from nj_spec.language import speak

from support import pdf_text, read_pdf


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
