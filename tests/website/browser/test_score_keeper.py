"""Whole evenings on a phone."""

import json
import re
from itertools import cycle

import nj_spec

from matches import FAMILY, final_chips
from support import DATA, spaced
from website.asking import BLANK
from website.browser.visiting import (
    JARGON,
    address_of,
    check_screen,
    downloaded,
    expect,
    go,
    link_to,
    open_from_shelf,
    sheet,
    view,
)

NAMES = ["Anne", "Bruno", "Chloé", "David"]
LONG = [
    "Marie-Antoinette",
    "Jean-Christophe",
    "<b>Grand-maman</b>",
    "Pierre-Emmanuel",
    "Anne-Charlotte",
    "Maximilienne",
    "François-Xavier",
    "Wolfgangamadeusmozart",
]


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def ready(self):
        self.page.wait_for_selector("#keeper[aria-busy=false] .screen")

    def press(self, selector):
        self.page.locator(f"#keeper {selector}").click()
        self.taps += 1
        self.ready()

    def tap(self, *labels):
        for label in labels:
            self.press(f"button:text-is({json.dumps(str(label), ensure_ascii=False)})")

    def card(self, name):
        self.press(f"button:has-text('{name}')")

    def main(self):
        self.press(".key.main")

    def start(self, names):
        self.ready()
        for row, name in enumerate(names):
            self.page.fill(f"[name=name{row}]", name)
        self.main()
        self.tap(names[-1])

    def take(self, card, name):
        self.press(f"[data-card='{card}']")
        self.tap(name)

    def on(self, screen):
        return self.page.locator(f".on-{screen}").count() == 1

    def finish(self, winner, hands):
        self.winner(winner)
        self.tap(*hands)

    def winner(self, name):
        self.press(f"[aria-label={json.dumps(f'{name} a gagné la manche', ensure_ascii=False)}]")

    def settled(self):
        """The chips on the round's accounts, which it then leaves."""
        if not self.on("result"):
            self.tap("Détails")
        chips = self.chips()
        self.main()
        return chips

    def text(self):
        return spaced(self.page.inner_text("#keeper"))

    def chips(self):
        names, chips = (self.page.locator(f".standings {part}") for part in ("bdi", "b"))
        return dict(zip(names.all_inner_texts(), map(int, chips.all_inner_texts()), strict=True))

    def agrees_with_replay(self, totals, folder):
        """On the last screen, with the totals that each settlement showed."""
        replay = nj_spec.replay(downloaded(self.page, "[data-do=game_record]", folder))
        assert [round_.chips for round_ in replay.rounds] == totals
        assert replay.over
        assert self.chips() == final_chips(replay)
        assert all(name in self.page.inner_text("#keeper h1") for name in replay.winners)
        assert not JARGON.search(self.text())
        return replay


def under(page, **answers):
    """From the sheet of a variant that was received as a link."""
    page.goto(page.url.partition("ours.html")[0] + link_to(BLANK | {"answers": answers}))
    sheet(page)
    page.locator("#tools").get_by_role("link", name="Compter les points").click()
    return Phone(page)


def test_an_evening_of_dujardin(visitor, tmp_path, node_modules):
    page = visitor(width=390, has_touch=True).open("variants/dujardin.html")
    page.locator("main").get_by_role("link", name="Compter les points").click()
    phone = Phone(page)
    phone.ready()
    start, menu = (page.locator(it).bounding_box() for it in ("#keeper .key.main", ".top nav"))
    assert start["y"] + start["height"] <= menu["y"]
    phone.start(NAMES)
    assert "David donne 12 cartes à chacun" in phone.text()
    check_screen(page, node_modules)

    phone.taps, totals = 0, []
    for card, name in (("7D", "Anne"), ("QS", "Bruno"), ("KH", "Chloé")):
        phone.take(card, name)
    phone.finish("Anne", [3, 5, 12])
    assert "David paie 12 jetons à Anne" in phone.text()
    assert (page.inner_text("#keeper h1"), phone.taps) == ("Manche 2", 10)
    check_screen(page, node_modules)
    totals.append(phone.settled())

    phone.take("7D", "David")
    phone.press(".undo")
    phone.main()
    phone.tap("Bruno")
    phone.press("[data-tap='[\"opera\", true]']")
    phone.card("dame de pique")
    check_screen(page, node_modules)
    phone.tap(7, 8, 9)
    assert "Bruno rafle le plateau" in phone.text()
    while True:
        totals.append(phone.settled())
        if phone.on("over"):
            break
        phone.finish("Chloé", [2, 2, 2])
    phone.agrees_with_replay(totals, tmp_path)
    check_screen(page, node_modules)

    picture = downloaded(page, "[data-do=share-picture]", tmp_path)
    assert picture.read_bytes().startswith(b"\x89PNG")
    page.evaluate("() => { navigator.share = async ({ text }) => { window.sent = text } }")
    page.click("[data-do=share-text]")
    assert f"Anne {totals[-1]['Anne']}" in page.evaluate("sent").splitlines()

    page.click("[data-do=rematch]")
    expect(page.locator("[name=name3]")).to_have_value("David")
    phone.ready()
    phone.main()
    go(page, "#score")
    assert page.locator("#past-games li").count() == 2
    assert page.locator("#past-games .resume:visible").count() == 1
    assert f"Anne {totals[-1]['Anne']}" in spaced(page.inner_text("#past-games"))
    check_screen(page, node_modules)


def test_an_evening_of_values_and_forfeits(visitor, tmp_path):
    answers = {"scoring.cards": "value", "claim.forgotten": "forfeit", "game.rounds": "3"}
    phone = under(visitor(width=390).open("ours.html"), **answers, **{"chips.start": "150"})
    page, totals = phone.page, []
    phone.start(NAMES[:3])
    for winner in NAMES[:3]:
        phone.take("KH", "Anne")
        phone.press("[data-card='7D']")
        phone.press("[aria-label='Bruno a oublié']")
        phone.finish(winner, [9, 2, 1, "Valider"])
        assert "ne peut pas valoir plus de" in page.inner_text("#mistake-hand")
        assert page.inner_text("output").split() == ["921", "jetons"]
        for key in ("Backspace", "Backspace", "+", "7"):
            page.keyboard.press(key)
        expect(page.locator("output")).to_contain_text("9+7 = 16")
        page.keyboard.press("Enter")
        expect(page.locator(".losers")).to_contain_text("16")
        phone.tap("Choisir plutôt ses cartes une à une")
        phone.card("as de cœur")
        phone.card("valet de trèfle")
        phone.main()
        totals.append(phone.settled())
        if not phone.on("over"):
            phone.tap("Autres", "Quelqu’un paie un gage", winner)
            page.fill("#keeper [name=chips]", "4")
            page.select_option("#keeper [name=to]", "QS")
            phone.main()
    replay = phone.agrees_with_replay(totals, tmp_path)
    assert (replay.rounds[-1].pots["7D"], len(replay.steps)) == (45, 2)


def test_an_evening_of_elimination_with_eight_long_names(visitor, tmp_path, node_modules):
    page = visitor(width=320).open("ours.html#score=new+last-standing")
    phone, totals = Phone(page), []
    phone.start(LONG)
    check_screen(page, node_modules)
    page.set_viewport_size({"width": 320, "height": 568})
    board, keys = (page.locator(part).bounding_box() for part in (".felt", ".dock"))
    assert board["y"] + board["height"] <= keys["y"]
    takers = cycle(LONG[:3])
    while not phone.on("over"):
        playing = page.locator(".standings li:not(.out) bdi").all_inner_texts()
        for card in ("7D", "KH", "QS"):
            phone.take(card, next(name for name in takers if name in playing))
        phone.finish(playing[0], [4] * (len(playing) - 1))
        totals.append(phone.settled())
    assert len(playing) < len(LONG)
    phone.agrees_with_replay(totals, tmp_path)
    phone.tap("Historique")
    check_screen(page, node_modules)
    sizes = page.eval_on_selector_all(
        "#keeper button", "keys => keys.map(key => Math.min(key.offsetWidth, key.offsetHeight))"
    )
    assert min(sizes) >= 44


def test_nothing_is_lost_and_the_game_moves_to_another_phone(visitor):
    first = visitor(width=390)
    phone = under(first.open("ours.html"), **{"game.minutes": "30"})
    phone.ready()
    phone.page.fill("[name=name0]", "Anne")
    phone.page.reload()
    assert phone.page.input_value("[name=name0]") == "Anne"
    phone.start(NAMES)
    phone.take("7D", "Bruno")
    before, address = phone.chips(), phone.page.url
    phone.page.close()

    # Python cannot start in this tab, which is then killed with a tap unanswered.
    page = first.open()
    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(address)
    assert Phone(page).chips() == before
    page.click("[data-card='QS']")
    page.close()

    phone = Phone(first.open("ours.html"))
    phone.ready()
    first.context.set_offline(True)
    phone.page.set_viewport_size({"width": 700, "height": 390})
    phone.tap("Chloé")
    phone.press(".clock")
    seen = phone.text()
    assert phone.chips() == before | {"Chloé": before["Chloé"] + 12}
    assert re.search(r"(2\d|30):\d\d Reprendre", seen)
    phone.tap("Autres")
    phone.page.click("[data-do=send_game]")
    phone.page.wait_for_selector("#sharing[open] #code svg")
    other = Phone(visitor(width=390).open(phone.page.input_value("#link")))
    other.ready()
    assert other.text() == seen

    first.context.set_offline(False)
    other.press(".undo")
    other.tap("Autres")
    other.page.click("[data-do=send_game]")
    other.page.wait_for_selector("#sharing[open] #code svg")
    go(phone.page, "#" + other.page.input_value("#link").partition("#")[2])
    expect(phone.page.locator(".version").last).to_contain_text("la plus récente")
    phone.ready()
    phone.tap("Prendre celle-ci")
    assert (phone.page.url, "Pause" in phone.text()) == (address, True)


def test_editing_the_variant_changes_no_game_and_a_refusal_to_store_is_said(visitor):
    page = visitor(width=390).open(link_to(BLANK | {"name": "Chez nous"}))
    page.click("#keep")
    open_from_shelf(page, "Chez nous")
    page.locator("#tools").get_by_role("link", name="Compter les points").click()
    phone = Phone(page)
    phone.start(NAMES)
    game = "#" + page.url.partition("#")[2]
    open_from_shelf(page, "Chez nous")
    page.click("#edit")
    view(page, "edit")
    page.fill("[name='chips.start']", "90")
    expect(page.locator("#sheet")).to_contain_text("90")
    go(page, game)
    phone.ready()
    assert set(phone.chips().values()) == {45}

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    phone.take("7D", "Anne")
    expect(page.locator("#unsaved")).to_be_visible()
    assert phone.chips()["Anne"] == 65


def test_a_game_stored_in_version_1_goes_on_and_keeps_the_screen_awake(visitor):
    stored = json.loads((DATA / "released/game-1.json").read_text(encoding="utf-8"))["stored"]
    page = visitor(width=390).open("ours.html#score")
    page.evaluate(
        """kept => {
            const site = location.pathname.replace("ours.html", "assets/");
            localStorage.setItem(`nj-spec:${site}:game:${kept.id}`, JSON.stringify(kept));
            window.locks = 0;
            navigator.wakeLock.request = async () => {
                if (!window.tapped) throw new Error("Safari wants a gesture");
                return locks++, { release: () => locks-- };
            };
            dispatchEvent(new StorageEvent("storage"));
        }""",
        stored,
    )
    page.click("#past-games a")
    Phone(page).ready()
    assert page.inner_text("output").split() == ["12", "jetons"]
    assert page.evaluate("window.tapped = true; locks") == 0
    page.click("#keeper h1")
    assert page.evaluate("locks") == 1
    go(page, "#score")
    assert page.evaluate("locks") == 0
    kept = page.evaluate("Object.entries(localStorage).find(([key]) => key.includes(':game:'))[1]")
    assert json.loads(kept)["saved"] == stored["saved"]


def test_a_familys_evening_with_a_jar_and_a_joker(visitor, tmp_path, node_modules):
    page = visitor(width=320).open(address_of("score", FAMILY))
    phone, totals = Phone(page), []
    phone.ready()
    assert "n’est pas prise en compte" in phone.text()
    phone.start(NAMES)
    for winner in NAMES[:2]:
        phone.tap("Le sou du sans", "Chloé", "Le sou du sans", "David")
        check_screen(page, node_modules)
        phone.winner(winner)
        phone.card("joker")
        phone.tap(3, 4, 5)
        totals.append(phone.settled())
    assert phone.agrees_with_replay(totals, tmp_path).rounds[-1].pots["kitty"] == 2 * (2 + 5)
