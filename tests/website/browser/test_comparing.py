import nj_spec

from website.asking import BLANK
from website.browser.visiting import (
    JARGON,
    check_screen,
    downloaded,
    expect,
    go,
    link_to,
    shared_link,
    sheet,
    shelved,
    view,
    write_rules,
)

COUSINS = BLANK | {
    "name": "Chez Paul",
    "notes": "Le perdant fait la vaisselle.",
    "answers": {"play.king": "wrap", "game.minutes": "30"},
}


def rows(page):
    page.wait_for_selector("#agreement:not([hidden])")
    return page.locator("#comparison tr[data-key]")


def choose(page, key, side):
    page.locator(f"#comparison input[name='{key}']").nth(side).check()


def test_two_families_compare_and_agree(visitor, node_modules, tmp_path):
    page = visitor(width=390).open("ours.html")
    write_rules(page, "Chez Mémé", 100)
    go(page, link_to(COUSINS).removeprefix("ours.html"))
    page.get_by_role("link", name="Comparer aux vôtres").click()
    expect(rows(page)).to_have_count(4)
    comparison = page.text_content("#comparison")
    assert "Chez Mémé" in comparison
    assert "vaisselle" in comparison
    page.click("#see-examples")
    expect(page.locator("#examples")).to_contain_text("Exemple : Après un roi")
    assert not JARGON.search(page.inner_text("main"))
    check_screen(page, node_modules)

    choose(page, "chips.start", 1)
    choose(page, "chips.start", 0)
    choose(page, "play.king", 1)
    assert page.locator("#comparison input:checked").count() == 2
    page.click("#agree")
    expect(page.locator("#comparison input[name='game.minutes']").first).to_be_focused()

    # The address bar serves as well as the button.
    page.wait_for_url("**.abxx")
    cousin = visitor().open(page.url)
    rows(cousin)
    assert cousin.text_content("#comparison") == comparison
    sent = shared_link(page, "#share-comparison")
    shelved(cousin)
    go(cousin, sent[sent.index("#") :])
    expect(rows(cousin).locator("input:checked")).to_have_count(2)
    choose(cousin, "game.minutes", 0)
    choose(cousin, "note.0", 1)
    cousin.click("#agree")
    view(cousin, "rules")
    assert "Notre accord (Chez Mémé et Chez Paul)" in sheet(cousin)
    agreed = nj_spec.load(downloaded(cousin, "#download", tmp_path))
    assert agreed.rules == nj_spec.load("dujardin+chips.start=100+play.king=wrap").rules
    assert [note.fr for note in agreed.notes] == ["Le perdant fait la vaisselle."]
    assert shelved(cousin) == ["Notre accord (Chez Mémé et Chez Paul)"]
    assert shelved(page) == ["Chez Mémé"]


def test_an_address_says_what_it_lacks(visitor):
    page = visitor().open("compare.html#*+dujardin")
    for hash_, said in {
        None: "pas sur cet appareil",
        "#compare=s.abc+dujardin": "pas sur cet appareil",
        "#compare=dujardin+gone": "que ce site n’a pas",
        "#compare=r.abcd1+dujardin": "abîmé",
    }.items():
        if hash_:
            go(page, hash_)
        expect(page.locator("#comparison .problem")).to_contain_text(said)
        assert page.locator("#comparison .paper").count() == 0
    page.select_option("#one", "famille")
    page.select_option("#other", "classic")
    expect(rows(page)).to_have_count(2)
    assert "<i>Chez Mémé</i>" in page.inner_text("#comparison thead")


def test_three_families_see_a_clash_where_it_is_and_mend_it(visitor, node_modules):
    few = link_to(BLANK | {"answers": {"chips.start": "20"}}).partition("=")[2]
    dear = link_to(BLANK | {"answers": {"board.multiplier": "3"}}).partition("=")[2]
    page = visitor(width=320).open(f"ours.html#compare={few}+{dear}")
    expect(rows(page)).to_have_count(2)
    page.click("#add-family")
    page.select_option("#third", "round-the-corner")
    expect(rows(page)).to_have_count(4)
    choose(page, "chips.start", 0)
    choose(page, "board.multiplier", 1)
    clash = page.locator("#comparison .problem.error")
    expect(clash).to_contain_text("Nos règles (1)")
    expect(clash).to_contain_text("Nos règles (2)")
    choose(page, "play.king", 2)
    choose(page, "grand_opera.scale", 0)
    page.click("#agree")
    expect(page.locator("#notice")).to_contain_text("ne vont pas ensemble")
    assert not JARGON.search(page.inner_text("main"))
    check_screen(page, node_modules)

    page.wait_for_url("**.abca")
    page.reload()
    expect(clash).to_be_visible()
    choose(page, "chips.start", 1)
    expect(clash).to_have_count(0)
    page.click("#agree")
    view(page, "rules")
    assert nj_spec.load("dujardin+board.multiplier=3+play.king=wrap").fingerprint in sheet(page)
