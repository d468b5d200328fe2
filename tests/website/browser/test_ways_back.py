"""From a file, from paper, from a link and from a backup."""

import json
import re

import nj_spec
from nj_spec.files.variants.bundled import bundled_ids

from support import DATA, pdf_text, read_pdf, spaced, squeezed
from website.asking import BLANK, ask
from website.browser.visiting import (
    downloaded,
    expect,
    go,
    link_to,
    open_from_shelf,
    scanned,
    shared_link,
    sheet,
    shelved,
    view,
    write_rules,
)

BY_HAND = (
    "nom : Chez Papi\ndescription: Comme en 1962.\nextends: [Dujardin, forfeit-forgotten]\n"
    "board:\n\tstakes: {sept de carreau: 10}\nnotes:\n  - Le gagnant choisit le dessert.\n"
)


def pick(page, path):
    shelved(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Ouvrir un fichier").click()
    chooser.value.set_files(path)


def test_a_sheet_comes_back_from_paper_and_from_its_file(visitor, tmp_path):
    page = visitor().open("ours.html")
    write_rules(page, "Chez <b>Mémé</b> & fils", 100)
    page.get_by_label("La valeur de chaque carte").check()
    page.check("input[name=players][value='2']")
    page.fill("#notes", "<img src=x onerror=alert(1)>\nLe gagnant : le dessert")
    text = sheet(page)
    assert "Chez <b>Mémé</b> & fils" in text
    assert "<img src=x" in text
    assert "Règle Dujardin" in page.inner_text("#nearest")

    page.evaluate("window.print = () => { window.printed = true }; 0")
    page.click("#print")
    assert page.evaluate("window.printed")
    printed = page.pdf(prefer_css_page_size=True)
    assert len(read_pdf(printed).pages) == 1
    assert "Télécharger" not in pdf_text(printed)
    [address] = scanned(printed)
    assert address == shared_link(page)

    path = downloaded(page, "#download", tmp_path)
    variant = nj_spec.load(path)
    assert variant.house_rules == ["players", "chips.start", "deal.cards", "scoring.cards"]
    assert variant.fingerprint in pdf_text(printed)
    cousin = visitor(width=390).open()
    cousin.set_content(nj_spec.render(path, lang="fr", format="html"))
    assert squeezed(cousin.inner_text("main")) == squeezed(page.inner_text("#sheet"))

    cousin.goto(address)
    assert sheet(cousin) == text
    assert shelved(cousin) == []
    pick(cousin, path)
    view(cousin, "rules")
    assert sheet(cousin) == text
    assert shelved(cousin) == ["Chez <b>Mémé</b> & fils"]


def test_a_file_typed_by_hand_opens_or_says_where_it_is_wrong(visitor, tmp_path):
    path = tmp_path / "papi.yaml"
    path.write_bytes(BY_HAND.replace("stakes", "stales").encode("cp1252"))
    page = visitor().open("ours.html#shelf")
    pick(page, path)
    expect(page.locator("#opened")).to_contain_text("Ligne 5")
    assert "stakes" in page.inner_text("#opened")
    assert shelved(page) == []

    path.write_bytes(BY_HAND.encode("cp1252"))
    pick(page, path)
    view(page, "rules")
    text = sheet(page)
    for said in ("Chez Papi", "Comme en 1962.", "le dessert", nj_spec.load(path).fingerprint):
        assert said in text


def test_links_survive_punctuation_and_a_broken_one_says_so(visitor):
    released = json.loads((DATA / "released/link-1.json").read_text(encoding="utf-8"))
    page = visitor().open(f"ours.html{released['hash']}.")
    assert released["fingerprint"] in sheet(page)
    link = link_to(BLANK | {"name": "Chez Paul"}).removeprefix("ours.html")
    for ending in (".", ").", "%C2%A0!", "…"):
        shelved(page)
        go(page, link + ending)
        assert "Chez Paul" in sheet(page)
    for broken in (link[:-6], released["hash"][:-40], "#rules=%%%", "#rules=__proto__"):
        shelved(page)
        go(page, broken)
        expect(page.locator("#general")).to_contain_text("abîmé")
        assert page.inner_text("#sheet") == ""
    shelved(page)
    page.fill("#pasted", f"Voici nos règles : https://ailleurs.example/ours.html{link}. Bises")
    page.keyboard.press("Enter")
    view(page, "rules")
    assert "Chez Paul" in sheet(page)


def test_a_backup_brings_the_shelf_to_another_device_and_replaces_nothing(visitor, tmp_path):
    person = visitor()
    person.context.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page = person.open("ours.html")
    write_rules(page, "Chez Mémé", 100)
    assert page.evaluate("window.asked")
    shelved(page)
    page.get_by_role("button", name="Copier").click()
    backup = downloaded(page, "#backup", tmp_path)

    other = visitor().open("ours.html")
    write_rules(other, "Chez Mémé", 45)
    pick(other, backup)
    expect(other.locator("#items h3")).to_have_count(3)
    pick(other, backup)
    expect(other.locator("#notice")).to_contain_text("déjà sur votre étagère")
    chips = [open_from_shelf(other, name).count("45 jetons") > 0 for name in shelved(other)]
    assert chips == [True, False, False]

    backup.write_bytes(backup.read_bytes()[:200])
    pick(other, backup)
    assert "abîmée" in spaced(other.inner_text("#opened .problem >> nth=-1"))


def test_ready_made_sheets_and_render_link_carry_a_code(visitor, host, site, cli, write):
    assert scanned((site / "en/sheets/famille.pdf").read_bytes()) == [
        "https://exemple.fr/jeux/nain/en/variants/famille.html"
    ]
    page = visitor().open("variants/classic.html")
    assert scanned(page.pdf(prefer_css_page_size=True)) == [
        "https://exemple.fr/jeux/nain/variants/classic.html"
    ]
    path = write(BY_HAND)
    options = ("--lang", "fr", "--link", host.address.rstrip("/"), "-o", "papi.pdf")
    assert cli("render", path, *options).status == 0
    [address] = scanned(path.with_name("papi.pdf").read_bytes())
    page.goto(address)
    assert nj_spec.load(path).fingerprint in sheet(page)
    assert "le dessert" in sheet(page)


def test_every_published_file_comes_back_by_file_link_and_backup(visitor, site, tmp_path):
    page, sheets = visitor(busy=True).open("ours.html#shelf"), {}

    def words(page):
        sheet(page)
        page.wait_for_selector("#sheet[aria-busy=false]")
        return sheet(page)

    for path in sorted((site / "yaml").glob("*.yaml")):
        go(page, f"#rules={path.stem}")
        published = words(page)
        shelved(page)
        page.set_input_files("#file", path)
        view(page, "rules")
        assert words(page) == published, path.name
        sheets[shared_link(page)] = published
    assert len(sheets) > len(bundled_ids())
    shelved(page)
    other = visitor(busy=True).open("ours.html#shelf")
    other.set_input_files("#file", downloaded(page, "#backup", tmp_path))
    expect(other.locator("#items li")).to_have_count(len(sheets))
    for link, published in sheets.items():
        go(other, link[link.index("#") :])
        assert words(other) == published
        expect(other.locator("#kept")).to_contain_text("déjà sur votre étagère")


def test_an_address_shows_what_it_holds_and_says_when_the_shelf_differs(visitor, tmp_path):
    page = visitor().open("ours.html#edit")
    write_rules(page, "Chez Mémé", 80)
    open_from_shelf(page, "Chez Mémé")
    page.wait_for_url(re.compile(r"#rules=s\.\w+\."))
    at_80 = page.url
    shelved(page)
    backup = downloaded(page, "#backup", tmp_path)
    page.go_back()
    page.click("#edit")
    page.fill("[name='chips.start']", "120")
    assert "120 jetons" in sheet(page)
    page.go_back()
    view(page, "rules")
    assert "120 jetons" in sheet(page)
    page.wait_for_url(lambda url: url != at_80)

    other = visitor(width=390).open("ours.html#shelf")
    pick(other, backup)
    expect(other.locator("#items li")).to_have_count(1)
    other.goto(page.url)
    view(other, "rules")
    assert "120 jetons" in sheet(other)
    expect(other.locator("#kept")).to_contain_text("une autre version")
    other.click("#other-version")
    expect(other.locator("#received")).to_be_hidden()
    assert "80 jetons" in sheet(other)


def test_a_downloaded_game_opens_again_once(visitor, tmp_path):
    page = visitor(width=390).open("ours.html#shelf")
    game = json.loads((DATA / "released/game-1.json").read_text(encoding="utf-8"))["stored"]["game"]
    path = tmp_path / "partie.yaml"
    path.write_text(ask("game_record", game=game, date="")["yaml"], encoding="utf-8")
    for _ in range(2):
        pick(page, path)
        page.wait_for_selector("#keeper .standings")
    shelved(page)
    expect(page.locator("#kept-games li")).to_have_count(1)
