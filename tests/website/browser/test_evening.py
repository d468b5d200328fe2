import json

from support import spaced
from website.browser.visiting import JARGON, check_screen, expect, sheet, view


def test_a_host_gets_the_command_lines_answer(visitor, cli, node_modules):
    options = ("--players", 6, "--games", 20, "--target-minutes", 15, "--json")
    chips = json.loads(cli("run", "dujardin", *options).out)["tables"][0]["advice"]["chips"]
    page = visitor(width=390, busy=True).open("variants/dujardin.html")
    page.get_by_role("link", name="Combien de jetons").click()
    page.select_option("#players", "6")
    page.select_option("#minutes", "15")
    page.click("#work-out")
    expect(page.locator("#advice .title")).to_have_text(f"{chips} jetons chacun")
    assert "2 000 parties" in spaced(page.inner_text("#advice"))
    assert not JARGON.search(page.inner_text("main"))
    check_screen(page, node_modules)

    page.select_option("#players", "5")
    assert page.inner_text("#advice") == ""
    expect(page.locator("#use-advice")).to_be_hidden()
    page.select_option("#players", "6")
    page.click("#use-advice")
    view(page, "rules")
    assert f"{chips} jetons" in sheet(page)
    assert "à 6 pour 15 minutes" in sheet(page)


def test_work_can_be_called_off_and_leaves_nothing(visitor):
    page = visitor().open("ours.html#evening=last-standing+5+180")
    for call_off in (lambda: page.click("#cancel"), lambda: page.select_option("#players", "4")):
        with page.expect_worker(lambda _: len(page.workers) == 2) as started:
            page.click("#work-out")
        page.wait_for_selector("#working progress[value]")
        with started.value.expect_event("close"):
            call_off()
        expect(page.locator("#working")).to_be_hidden()
        expect(page.locator("#work-out")).to_be_enabled()
        assert page.inner_text("#advice") == ""


def test_the_sheet_does_not_wait_for_its_line_on_length(visitor, cli):
    page = visitor().open("ours.html#rules=dujardin")
    sheet(page)
    page.evaluate(
        "window.seen = [];"
        "const sheet = document.querySelector('#sheet');"
        "new MutationObserver(() => seen.push(sheet.innerText)).observe(sheet, { childList: true })"
    )
    page.select_option("#table", "8")
    page.wait_for_function("seen.length && document.querySelector('#sheet[aria-busy=false]')")
    seen = [spaced(text) for text in page.evaluate("seen")]
    plain = visitor().open()
    plain.set_content(
        cli("render", "dujardin", "--players", 8, "--lang", "fr", "--format", "html").out
    )
    assert seen[-1] == spaced(plain.inner_text("main"))
    assert "8 joueurs" in seen[0]
    assert len(seen[0]) < len(seen[-1])
