"""Nothing that a visitor wrote is ever overwritten."""

import json

from support import DATA, spaced
from website.asking import BLANK
from website.browser.visiting import (
    check_screen,
    expect,
    go,
    link_to,
    open_from_shelf,
    shared_link,
    sheet,
    shelved,
    tile,
    view,
    write_rules,
)

COUSINS = BLANK | {"name": "Chez Paul", "author": "Paul", "answers": {"chips.start": "75"}}


def test_a_link_back_and_adapting_leave_ones_own_rules_alone(visitor, host, node_modules):
    page = visitor(width=390).open("ours.html")
    write_rules(page, "Chez Mémé", 100)
    page.click("#see-sheet")
    view(page, "rules")
    ours, bookmark = sheet(page), shared_link(page)

    go(page, link_to(COUSINS).removeprefix("ours.html"))
    assert "75 jetons" in sheet(page)
    assert "Paul vous envoie « Chez Paul »" in spaced(page.inner_text("#received"))
    expect(page.locator("#sheet .title")).to_be_in_viewport()
    check_screen(page, node_modules)
    page.select_option("#table", "5")
    assert "5 joueurs" in sheet(page)
    page.click("#adapt")
    page.fill("[name='chips.start']", "80")
    assert "80 jetons" in sheet(page)
    page.go_back()
    view(page, "rules")
    assert "75 jetons" in sheet(page)
    page.click("#keep")
    expect(page.locator("#received")).to_be_hidden()
    page.go_back()
    expect(page.locator("#kept")).to_contain_text("déjà sur votre étagère")

    page.goto(host.address + "variants/classic.html")
    page.get_by_role("link", name="Adapter ces règles").click()
    page.get_by_label("La suite continue par l’as").check()
    names = ["Chez Mémé", "Chez Paul", "Chez Paul, à notre façon", "Nos règles"]
    assert shelved(page) == names
    assert open_from_shelf(page, "Chez Mémé") == ours

    page.click("#edit")
    page.fill("[name='chips.start']", "120")
    go(page, bookmark[bookmark.index("#") :])
    assert sheet(page) == ours
    assert "120 jetons" in open_from_shelf(page, "Chez Mémé")


def test_renaming_copying_and_deleting_can_be_undone(visitor, host, node_modules):
    host.answers["worker.js"] = b""  # the shelf needs no Python
    page = visitor(width=320).open("ours.html")
    write_rules(page, "Chez <b>Mémé</b>", 100)
    assert shelved(page) == ["Chez <b>Mémé</b>"]

    def undo():
        page.locator("#notice").get_by_role("button", name="Annuler").click()

    def rename(name):
        page.get_by_role("button", name="Renommer").click()
        page.get_by_label("Nouveau nom").fill(name)
        page.keyboard.press("Enter")

    rename("Noël" * 30)
    assert shelved(page) == ["Noël" * 30]
    check_screen(page, node_modules)
    undo()
    assert shelved(page) == ["Chez <b>Mémé</b>"]
    rename("Noël")
    page.get_by_role("button", name="Copier").click()
    assert shelved(page) == ["Noël", "Noël (2)"]
    undo()
    assert shelved(page) == ["Noël"]
    tile(page, "Noël").get_by_role("button", name="Supprimer").click()
    assert shelved(page) == []
    undo()
    assert shelved(page) == ["Noël"]

    tile(page, "Noël").get_by_role("button", name="Supprimer").click()
    page.reload()
    page.click("#bin summary")
    page.locator("#binned li", has_not_text="(2)").get_by_role("button").click()
    assert shelved(page) == ["Noël"]
    page.click("#empty-bin")
    expect(page.locator("#bin")).to_be_hidden()
    undo()
    assert page.locator("#binned span").all_text_contents() == ["Noël (2)"]


def test_two_tabs_lose_nothing_of_each_other(visitor, host):
    host.answers["worker.js"] = b""
    person = visitor()
    first = person.open("ours.html")
    write_rules(first, "Chez Mémé", 100)
    first.wait_for_url("**#edit=s.*")
    second = person.open(first.url)
    second.fill("#notes", "Le gagnant choisit le dessert.")
    expect(first.locator("#notes")).to_have_value("Le gagnant choisit le dessert.")
    first.fill("[name='chips.start']", "110")
    expect(second.locator("[name='chips.start']")).to_have_value("110")

    # A tab that was asleep hears of no change.
    asleep = person.open()
    asleep.add_init_script(
        "for (const type of ['storage', 'visibilitychange'])"
        "  addEventListener(type, (event) => event.stopImmediatePropagation(), true)"
    )
    asleep.goto(first.url)
    expect(asleep.locator("#name")).to_have_value("Chez Mémé")
    first.fill("#notes", "Le perdant fait la vaisselle.")
    expect(second.locator("#notes")).to_have_value("Le perdant fait la vaisselle.")
    asleep.wait_for_function("JSON.stringify(localStorage).includes('vaisselle')")
    asleep.fill("#notes", "On joue en silence.")
    expect(asleep.locator("#notice")).to_contain_text("Chez Mémé (2)")
    go(second, "#shelf")
    expect(second.locator("#items h3")).to_have_count(2)
    expect(first.locator("#notes")).to_have_value("Le perdant fait la vaisselle.")


def test_refused_storage_is_said_and_the_page_still_works(visitor, host):
    page = visitor().open()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })"
    )
    page.goto(host.address + "ours.html")
    write_rules(page, "Chez Mémé", 100)
    expect(page.locator("#unsaved")).to_be_visible()
    assert "100 jetons" in open_from_shelf(page, "Chez Mémé")


def test_a_full_storage_gives_up_old_sheets_before_it_refuses_rules(visitor):
    page = visitor().open("ours.html")
    write_rules(page, "Chez Mémé", 100)
    sheet(page)
    fill = """() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try { localStorage.setItem(`other ${Math.random()}`, "x".repeat(size)) } catch {}
      }
    }"""
    page.evaluate(fill)
    page.fill("#notes", "a" * 500)
    assert page.is_hidden("#unsaved")
    sheet(page)
    page.evaluate("for (const k in localStorage) k.includes('spare:') && delete localStorage[k]")
    page.evaluate(fill)
    page.fill("#notes", "b" * 9000)
    expect(page.locator("#unsaved")).to_be_visible()
    page.reload()
    expect(page.locator("#notes")).to_have_value("a" * 500)


def test_what_this_release_stores_and_links_to_still_opens(visitor, host, tmp_path):
    sample = json.loads((DATA / "released/site-2.json").read_text(encoding="utf-8"))
    page = visitor().open("index.html")
    page.evaluate("stored => Object.assign(localStorage, stored)", sample["storage"])
    page.goto(host.address + "ours.html")
    assert sample["fingerprint"] in sheet(page)
    assert shelved(page) == [sample["state"]["name"]]
    go(page, sample["hash"])
    assert sample["fingerprint"] in sheet(page)
    expect(page.locator("#kept")).to_contain_text("déjà sur votre étagère")
    shelved(page)
    backup = tmp_path / "backup.json"
    backup.write_text(json.dumps(sample["backup"]), encoding="utf-8")
    page.set_input_files("#file", backup)
    expect(page.locator("#notice")).to_contain_text("déjà sur votre étagère")
