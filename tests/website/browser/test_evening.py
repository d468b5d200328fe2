from nj_spec import load
from nj_spec.website.rules.findings import key_of, known
from nj_spec.website.rules.links import pack

from support import spaced
from website.asking import BLANK
from website.browser.visiting import JARGON, check_screen, expect, sheet, view

UNPUBLISHED = BLANK | {"answers": {"chips.start": "91"}}


def test_a_published_variants_answer_is_there_unasked(visitor, node_modules):
    chips = known()[key_of(load("dujardin").rules, 6, 15)].chips
    page = visitor(width=390).open("variants/dujardin.html")
    page.get_by_role("link", name="Combien de jetons").click()
    page.select_option("#players", "6")
    page.select_option("#minutes", "15")
    expect(page.locator("#advice .title")).to_have_text(f"{chips} jetons chacun")
    assert "2 000 parties" in spaced(page.inner_text("#advice"))
    assert not JARGON.search(page.inner_text("main"))
    check_screen(page, node_modules)

    page.select_option("#players", "5")
    expect(page.locator("#advice")).to_contain_text("5 joueurs")
    expect(page.locator("#work-out")).to_be_hidden()
    page.select_option("#players", "6")
    page.click("#use-advice")
    view(page, "rules")
    assert f"{chips} jetons" in sheet(page)
    assert "à 6 pour 15 minutes" in sheet(page)


def test_an_estimate_comes_first_and_stays_when_the_work_is_called_off(visitor, node_modules):
    page = visitor(width=390, busy=True).open(f"ours.html#evening=r.{pack(UNPUBLISHED)}+5+45")
    advice = page.locator("#advice")

    def call_off(action):
        with page.expect_worker(lambda _: len(page.workers) == 2) as started:
            page.click("#work-out")
        expect(advice).to_contain_text("ordre de grandeur")
        expect(page.locator("#working")).to_be_visible()
        with started.value.expect_event("close"):
            action()
        expect(page.locator("#working")).to_be_hidden()
        expect(page.locator("#work-out")).to_be_enabled()

    def stop_once_refined():
        expect(advice).not_to_have_text(advice.text_content())
        page.click("#cancel")

    call_off(lambda: page.select_option("#players", "4"))
    assert advice.inner_text() == ""
    call_off(stop_once_refined)
    expect(advice.locator(".title")).to_contain_text("Environ")
    check_screen(page, node_modules)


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
