"""One way round the site, by day and by night."""

import json

from support import DATA
from website.browser.test_score_keeper import NAMES, Phone
from website.browser.visiting import check_screen, expect, go, sheet, view, write_rules

VIEWS = ("shelf", "score", "play", "edit", "evening", "compare")


def test_the_menu_is_under_the_thumb_and_leads_to_every_job(visitor, host):
    host.answers["worker.js"] = b""
    page = visitor(width=320).open("variants/classic.html")
    for tab in page.locator("nav > *").all():
        box = tab.bounding_box()
        assert box["y"] > 600
        assert min(box["width"], box["height"]) >= 44
    for name in VIEWS:
        if name not in VIEWS[:3]:
            page.click("#menu summary")
        page.click(f"nav [data-page={name}]")
        view(page, name)
        expect(page.locator("nav [aria-current=page]")).to_have_attribute("data-page", name)
        expect(page.locator("#menu ul")).to_be_hidden()
    for name in VIEWS[-2::-1]:
        page.go_back()
        view(page, name)
    for name, place in (("backup", "#keeping"), ("open", "#open-file")):
        page.goto(host.address + "index.html")
        page.click(f"main a[href$='={name}']")
        expect(page.locator(place)).to_be_in_viewport()


def test_a_returning_visitor_finds_their_rules_and_games_at_home(visitor, host):
    page = visitor(width=390).open("index.html")
    assert page.is_hidden("#yours")
    page.get_by_role("link", name="Écrire nos règles").click()
    write_rules(page, "Chez <b>Mémé</b>", 100)
    for kind in ("game", "match"):
        kept = json.loads((DATA / f"released/{kind}-1.json").read_text(encoding="utf-8"))["stored"]
        key = f"nj-spec:/jeux/nain/assets/:{kind}:{kept['id']}"
        page.evaluate("([key, kept]) => { localStorage[key] = JSON.stringify(kept) }", [key, kept])
    for name, shown in (
        ("Reprendre les comptes", "#keeper .screen"),
        ("Reprendre la partie", "#match .head"),
        ("Chez <b>Mémé</b>", "#sheet .paper"),
    ):
        page.goto(host.address + "index.html")
        link = page.get_by_role("link", name=name)
        expect(link).to_be_in_viewport()
        link.click()
        page.wait_for_selector(shown)
    sheet(page)
    for action in page.locator("#tools .button:visible").all():
        expect(action).to_be_in_viewport(ratio=1)
    expect(page.locator("#sheet .title")).to_be_in_viewport()
    page.click("nav [data-page=home]")
    page.get_by_role("link", name="Écrire nos règles").click()
    view(page, "edit")
    expect(page.locator("#name")).to_have_value("")


def test_the_dark_theme_can_be_read_everywhere_and_prints_light(visitor, host, node_modules):
    page = visitor(width=390, color_scheme="dark").open()
    for name in ("index", "rules", "variants"):
        page.goto(f"{host.address}{name}.html")
        check_screen(page, node_modules)
    page.goto(host.address + "ours.html#shelf")
    for hash_, shown in (
        ("#edit", "#form"),
        ("#compare=dujardin+classic", "[data-views=compare] .paper"),
        ("#score=new+dujardin", "#keeper .screen"),
        ("#play=new+dujardin", ".on-setup"),
        ("#rules=dujardin", "#sheet .paper"),
    ):
        go(page, hash_)
        page.wait_for_selector(shown)
        check_screen(page, node_modules)
    ground = "getComputedStyle(document.querySelector('#sheet .paper')).backgroundColor"
    assert page.evaluate(ground) == "rgb(29, 42, 37)"
    page.emulate_media(media="print")
    assert page.evaluate(ground) == "rgb(255, 255, 255)"


def test_back_goes_back_one_screen_of_the_keeper(visitor):
    page = visitor(width=390).open("ours.html#score")
    page.click("#start-game")
    phone = Phone(page)
    phone.start(NAMES)
    for way_back in (page.go_back, lambda: phone.tap("Retour")):
        phone.tap("Autres")
        way_back()
        page.wait_for_selector(".on-table")
    page.go_back()
    expect(page.locator("#past-games li")).to_have_count(1)
