"""Variants, scored games and games against bots are kept, binned and backed up alike."""

import json

from support import DATA
from website.browser.test_score_keeper import NAMES, Phone
from website.browser.visiting import downloaded, expect, go, shelved, view, write_rules

SITE = "nj-spec:/jeux/nain/assets/:"


def released(name):
    return json.loads((DATA / f"released/{name}.json").read_text(encoding="utf-8"))


def store(page, entries):
    texts = {SITE + k: v if isinstance(v, str) else json.dumps(v) for k, v in entries.items()}
    page.evaluate("texts => Object.assign(localStorage, texts)", texts)


def counts(page):
    return [page.locator(f"#{id_} li").count() for id_ in ("items", "kept-games", "kept-matches")]


def test_one_backup_restores_all_three_twice_over_without_doubles(visitor, tmp_path):
    page = visitor(width=390).open("ours.html#score=new+dujardin")
    phone, match = Phone(page), released("match-1")["stored"]
    phone.start(NAMES)
    go(page, "#shelf")
    expect(page.locator("#persistence")).to_contain_text("sauvegarde")
    early = downloaded(page, "#backup", tmp_path).rename(tmp_path / "early.json")
    page.click("#kept-games h3 a")
    phone.ready()
    phone.take("7D", "Anne")
    table = page.inner_text("#keeper")
    store(page, {"match:abc123": match, "variant:a": released("site-2")["backup"]["variants"][0]})
    go(page, "#shelf")
    backup = downloaded(page, "#backup", tmp_path)

    other = visitor(width=390).open("ours.html#shelf")
    for path, expected in (
        (early, [0, 1, 0]),
        (backup, [1, 1, 1]),
        (backup, [1, 1, 1]),
        (early, [1, 1, 1]),
    ):
        other.evaluate("document.querySelector('#notice').replaceChildren()")
        other.set_input_files("#file", path)
        expect(other.locator("#notice")).to_contain_text(path.name)
        assert counts(other) == expected
    other.click("#kept-games h3 a")
    Phone(other).ready()
    assert other.inner_text("#keeper") == table
    go(other, "#shelf")
    other.click("#kept-matches h3 a")
    other.wait_for_selector("#match[data-kind=turn]")


def test_a_double_tap_bins_one_game_and_the_damaged_are_kept_until_deleted(visitor, host):
    host.answers["worker.js"] = b""
    page, match = visitor(width=390).open("index.html"), released("match-1")["stored"]
    store(page, {f"match:m{n}": match | {"saved": n + 1} for n in range(3)})
    store(page, {"variant:cut": '{"v": 1, "sta', "game:odd": {"game": 3}})
    page.goto(host.address + "ours.html#play")
    page.locator("#past-matches .delete").first.dblclick()
    go(page, "#shelf")
    assert counts(page) == [1, 1, 2]
    for list_ in ("#items", "#kept-games"):
        expect(page.locator(list_)).to_contain_text("abîmé")
        page.click(f"{list_} .delete")
    page.reload()
    page.click("#bin summary")
    for left in (3, 2, 1):
        expect(page.locator("#binned li")).to_have_count(left)
        page.locator("#binned button").first.click()
    assert counts(page) == [1, 1, 3]
    assert page.evaluate("key => localStorage[key]", f"{SITE}variant:cut") == '{"v": 1, "sta'


def test_a_variant_deleted_in_one_tab_does_not_come_back_from_another(visitor, host):
    host.answers["worker.js"] = b""
    person = visitor()
    asleep = person.open()
    asleep.add_init_script(
        "for (const type of ['storage', 'visibilitychange'])"
        "  addEventListener(type, (event) => event.stopImmediatePropagation(), true)"
    )
    asleep.goto(host.address + "ours.html#edit")
    write_rules(asleep, "Chez Mémé", 100)
    other = person.open("ours.html#shelf")
    other.click("#items .delete")
    asleep.wait_for_function("JSON.stringify(localStorage).includes('binned\\\\\":true')")
    asleep.fill("#notes", "On joue en silence.")
    view(asleep, "shelf")
    assert shelved(asleep) == shelved(other) == []
    asleep.click("#notice button:text-is('Annuler')")
    expect(asleep.locator("#notes")).to_have_value("On joue en silence.")


def test_full_storage_never_claims_to_have_saved_and_offers_the_backup(visitor, host, tmp_path):
    host.answers["worker.js"] = b""
    page = visitor().open("ours.html#edit")
    page.evaluate(
        "() => { window.set = Storage.prototype.setItem;"
        "  Storage.prototype.setItem = () => { throw new Error('full') } }"
    )
    write_rules(page, "Chez Mémé", 100)
    assert "Chez Mémé" in downloaded(page, "#rescue", tmp_path).read_text(encoding="utf-8")
    page.click("#carry-on")
    expect(page.locator("#saved")).to_be_hidden()
    page.evaluate("() => { Storage.prototype.setItem = window.set }")
    page.fill("#notes", "a")
    expect(page.locator("#saved")).to_contain_text("Tout est enregistré")
    assert page.is_visible("#saved")


def test_a_backup_of_a_game_that_went_another_way_is_for_the_table_to_choose(visitor, tmp_path):
    page = visitor(width=390).open("ours.html#score=new+dujardin")
    phone = Phone(page)
    phone.start(NAMES)
    phone.take("7D", "Anne")
    go(page, "#shelf")
    backup = downloaded(page, "#backup", tmp_path)
    page.click("#kept-games h3 a")
    phone.press(".undo")
    phone.take("7D", "Bruno")
    go(page, "#shelf")
    for notice in ("Nouveautés", "déjà"):
        page.set_input_files("#file", backup)
        expect(page.locator("#notice")).to_contain_text(notice)
        assert counts(page) == [0, 1, 0]
    page.click("#kept-games h3 a")
    phone.ready()
    phone.tap("Prendre celle-ci")
    assert phone.chips()["Anne"] == 65
