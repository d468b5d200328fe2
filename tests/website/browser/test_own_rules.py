"""A family's own payments, wild cards and customs, with no file to type."""

import nj_spec

from support import pdf_text, read_pdf, spaced
from website.browser.visiting import (
    JARGON,
    check_screen,
    downloaded,
    expect,
    open_from_shelf,
    question,
    scanned,
    shared_link,
    sheet,
    unfold,
    view,
)

ELDEST = "Le plus âgé donne en premier."


def tap(place, name):
    """Slowly enough not to pass for the second half of a double tap."""
    place.page.wait_for_timeout(450)
    place.get_by_role("button", name=name).click()


def titles(page):
    return page.locator(".payments strong")


def test_a_jar_a_joker_and_the_eldest_make_one_page_that_agrees_with_itself(
    visitor, node_modules, tmp_path
):
    page = visitor(width=390).open("ours.html")
    page.fill("#name", "Chez Mamie")
    tap(question(page, "payments"), "La cagnotte des")
    unfold(page)
    page.get_by_label("1 joker").check()
    question(page, "deal.first_dealer").get_by_role("button", name="Autrement").click()
    page.keyboard.type(ELDEST)
    expect(question(page, "payments")).to_contain_text("dans la cagnotte")
    assert not JARGON.search(page.inner_text("#form"))
    check_screen(page, node_modules)
    page.click("#see-sheet")
    view(page, "rules")
    shown, printed = sheet(page), page.pdf(prefer_css_page_size=True)
    text = spaced(pdf_text(printed))
    assert len(read_pdf(printed).pages) == 1
    assert all(words in text for words in (ELDEST, "Le sou du sans", "La cagnotte", "joker"))
    assert not any(words in text for words in ("sans joker", "plus jeune"))

    file = downloaded(page, "#download", tmp_path)
    made = nj_spec.load(file)
    assert (made.rules.deal_jokers, made.instead["deal.first_dealer"].fr) == (1, ELDEST)
    assert [each.when for each in made.rules.payments.values()] == ["says-sans", "goes-out"]
    assert open_from_shelf(page, "Chez Mamie") == shown
    cousin = visitor(width=390).open(shared_link(page))
    assert sheet(cousin) == shown
    assert scanned(printed) == [shared_link(cousin)]


def test_a_payment_is_built_changed_moved_and_removed(visitor, node_modules, tmp_path):
    page = visitor(width=320).open("en/ours.html")
    payments, dialog = question(page, "payments"), page.locator("#payment")
    tap(payments, "The marriage")
    tap(payments, "Write our own")
    expect(dialog).to_contain_text("kitty.")
    assert "winner" not in dialog.locator("[name=payee]").inner_text()
    dialog.locator("[name=when]").select_option("left-with")
    dialog.locator("[name=cards]").first.select_option(label="an ace")
    expect(dialog).to_contain_text("For each ace")
    dialog.locator("[name=cards]").last.select_option("7D")
    expect(dialog.locator("[name=cards]")).to_have_count(3)
    dialog.locator("[name=payee]").select_option("winner")
    dialog.locator("[name=number]").fill("lots")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("a whole number of chips")
    dialog.locator("[name=number]").fill("3")
    dialog.locator("[name=title]").fill("Aces <b>hurt</b>")
    check_screen(page, node_modules)
    dialog.get_by_role("button", name="Done").dblclick()
    expect(titles(page)).to_have_text(["The marriage", "Aces <b>hurt</b>"])

    tap(payments, "Move up")
    tap(payments.locator("li").last, "Change")
    expect(dialog.locator("[name=number]")).to_have_value("2")
    dialog.locator("[name=number]").fill("5")
    dialog.get_by_role("button", name="Done").click()
    expect(payments).to_contain_text("5 chips")
    page.wait_for_timeout(450)
    payments.get_by_role("button", name="Remove").first.dblclick()
    expect(titles(page)).to_have_text(["The marriage"])
    page.get_by_role("button", name="Undo").click()

    unfold(page)
    question(page, "board.layout").get_by_label("Centre").select_option("KH")
    question(page, "chips.denominations").get_by_role("button", name="Add").click()
    page.reload()
    expect(titles(page)).to_have_text(["Aces <b>hurt</b>", "The marriage"])
    page.click("#see-sheet")
    sheet(page)
    rules = nj_spec.load(downloaded(page, "#download", tmp_path)).rules
    assert rules.essence("payments") == [
        {"when": "left-with", "cards": ["AC", "AD", "AH", "AS", "7D"], "chips": 3}
        | {"from": "player", "to": "winner"},
        {"when": "lays", "cards": ["KH"], "after": ["QH"], "chips": 5}
        | {"from": "opponents", "to": "player"},
    ]
    assert (rules.board_layout[0], rules.chips_denominations) == ("KH", (1, 5, 10, 20))
