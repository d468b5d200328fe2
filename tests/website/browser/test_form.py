"""The questions, and what they say when an answer is wrong."""

import nj_spec
from nj_spec.rules.declarations import RULES

from support import pdf_text, spaced
from website.browser.visiting import (
    JARGON,
    check_screen,
    downloaded,
    expect,
    question,
    sheet,
    unfold,
    view,
)


def test_a_problem_shows_beside_its_answer_with_its_fix(visitor, node_modules):
    page = visitor(width=390).open("ours.html")
    page.check("input[name=players][value='2']")
    expect(question(page, "players")).to_contain_text("À 2 joueurs, chacun reçoit 22 cartes")
    page.get_by_role("button", name="Changer ce nombre").click()
    hand = question(page, "deal.cards").locator(".row input").first
    expect(hand).to_have_value("22")
    hand.fill("27")
    question(page, "deal.cards").get_by_role("button", name="Donner 26").click()
    expect(question(page, "players")).to_contain_text("À 2 joueurs, chacun reçoit 26 cartes")

    # The stakes are what changed, so the problem is theirs and not the chips'.
    unfold(page)
    question(page, "board.stakes").locator(".row input").last.fill("70")
    expect(question(page, "board.stakes").locator(".problem")).to_contain_text("en coûtent 80")
    assert not JARGON.search(page.inner_text("main"))
    check_screen(page, node_modules)
    assert "une réponse est à corriger" in spaced(pdf_text(page.pdf()))
    page.click("#see-sheet")
    expect(question(page, "board.stakes").locator("select").first).to_be_focused()
    page.get_by_role("button", name="Donner 320").click()
    expect(page.locator("[name='chips.start']")).to_have_value("320")
    assert "320 jetons" in sheet(page)
    page.click("#see-sheet")
    view(page, "rules")


def test_the_keyboard_is_enough(visitor):
    page = visitor().open("en/ours.html")
    sheet(page)
    page.focus("#name")
    while page.evaluate("document.activeElement.name") != "chips.start":
        page.keyboard.press("Tab")
    page.keyboard.type("9")
    assert "cost 15" in page.inner_text("[data-rule='chips.start'] .problem")
    assert page.is_disabled("#print")
    assert page.inner_text("#sheet") == ""
    page.keyboard.type("0")
    sheet(page)
    while page.evaluate("document.activeElement.name") != "play.holding_back":
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert nj_spec.load("dujardin+chips.start=90+play.holding_back=allowed").fingerprint in sheet(
        page
    )
    assert page.locator(".problem:visible").count() == 0

    page.wait_for_url("**#edit=s.*")
    page.focus("#skip")
    page.keyboard.press("Enter")
    expect(page.locator("#content")).to_be_focused()
    assert "#edit=s." in page.url


def test_a_change_of_game_keeps_only_what_the_visitor_changed(visitor, tmp_path):
    page = visitor().open("ours.html")
    unfold(page)
    question(page, "board.stakes").locator(".row input").last.fill("10")
    page.select_option("#base", "swapped-courts")
    sheet(page)
    made = nj_spec.load(downloaded(page, "#download", tmp_path))
    assert made.rules == nj_spec.load("swapped-courts+board.stakes={7D: 10}").rules


def test_only_what_applies_is_asked_and_chips_can_go_by_table_size(visitor, tmp_path):
    page = visitor().open("ours.html")
    asked = page.locator("#form > [data-rule]").evaluate_all(
        "all => all.map((q) => q.dataset.rule)"
    )
    assert asked == [key for key, rule in RULES.items() if rule.common] + ["payments"]
    unfold(page)
    expect(question(page, "grand_opera.sweep")).to_be_visible()
    expect(question(page, "grand_opera.scale")).to_be_hidden()
    page.get_by_label("La valeur de chaque carte").check()
    expect(question(page, "grand_opera.scale")).to_be_visible()
    page.get_by_label("Il n’y a pas de Grand Opéra").check()
    expect(page.locator("[data-phase=grand_opera]")).to_be_hidden()

    page.get_by_label("Cela dépend du nombre de joueurs").check()
    question(page, "chips.start").locator(".row input").last.fill("200")
    page.check("input[name=players][value='9']")
    page.locator("#form .problem.error").get_by_role("button").first.click()
    sheet(page)
    page.reload()
    expect(question(page, "chips.start").locator(".row")).to_have_count(7)
    sheet(page)
    rules = nj_spec.load(downloaded(page, "#download", tmp_path)).rules
    assert [rules.chips_for(size) for size in (3, 7, 8, 9)] == [60, 60, 200, 200]


def test_typing_does_not_flood_the_history(visitor):
    person = visitor()
    person.context.add_init_script(
        "window.changes = [];"
        "const replace = history.replaceState.bind(history);"
        "history.replaceState = (...all) => { changes.push(performance.now()); replace(...all) }"
    )
    page = person.open("ours.html")
    sheet(page)
    page.locator("#notes").press_sequentially("Le gagnant choisit le dessert. " * 5)
    sheet(page)
    page.wait_for_url("**#edit=s.*.*")
    changes = page.evaluate("changes")
    assert max(sum(0 <= other - at < 10_000 for other in changes) for at in changes) < 50


def test_a_game_is_found_from_memory_and_thin_chips_are_pointed_out(visitor, node_modules):
    page = visitor(width=320, busy=True).open("ours.html")
    memory = page.locator("#memory")

    def answer(words):
        page.wait_for_timeout(450)
        memory.get_by_role("button", name=words).dblclick()

    check_screen(page, node_modules)
    for words in ("Je ne sais pas", "Revenir", "10 jetons par figure", "La suite saute"):
        answer(words)
    for _ in range(3):
        answer("Je ne sais pas")
    expect(memory).to_contain_text("Règle de Vaison")
    expect(page.locator("#base")).to_have_value("vaison")
    expect(page.locator("#form fieldset.changed")).to_have_count(1)
    expect(page.get_by_label("10 jetons par figure")).to_be_checked()

    page.fill("[name='chips.start']", "35")
    expect(page.locator("#chips-advice")).to_contain_text("en deux manches au plus")
    page.locator("#chips-advice").get_by_role("button").click()
    assert int(page.input_value("[name='chips.start']")) > 60
    expect(page.locator("#chips-advice")).to_be_empty()
