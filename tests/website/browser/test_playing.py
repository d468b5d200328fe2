"""Whole games against bots, on a phone."""

import json
import re

import pytest

import nj_spec
from nj_spec.engine.events import Sans

from matches import FAMILY, final_chips, started
from support import DATA, spaced
from website.browser.visiting import JARGON, address_of, check_screen, downloaded, expect, go, sheet

MOMENT = """() => {
    const table = document.querySelector("#match");
    if (document.querySelector("#lesson button")) return "lesson";
    const ready = table.querySelector(".head") && !table.inert && table.ariaBusy !== "true";
    return ready && table.dataset.kind;
}"""
KEY = "`nj-spec:${location.pathname.replace(/(en.)?ours.html/, 'assets/')}:match:`"
SKIP = "document.querySelector('[data-do=skip]')?.click()"
WAITING = ("turn", "result", "end")


def address(variant, prefix=""):
    return prefix + address_of("play", variant)


class Player:
    def __init__(self, page):
        self.page, self.lessons = page, []

    def start(self, players=None, level="strong", seed=250_000_000):
        self.page.wait_for_selector(".on-setup")
        self.page.evaluate("seed => { Math.random = () => (seed + 0.5) / 1e9 }", seed)
        if players:
            self.page.check(f"#match [name=players][value='{players}']")
        self.page.check(f"[name=bot][value={level}]")
        self.page.click(".on-setup .main")
        return self

    def press(self, selector):
        # A dimmed card can be tapped, though Playwright would wait for it to light up.
        self.page.locator(selector).first.click(force=True)

    def moment(self):
        return self.page.wait_for_function(MOMENT).json_value()

    def wait(self):
        """Reads the lessons, and skips the others' play."""
        while (moment := self.moment()) not in WAITING:
            if moment == "lesson":
                self.lessons.append(spaced(self.page.inner_text("#lesson")))
                self.page.click("#lesson button")
            else:
                # The round may end before a real tap could land.
                self.page.evaluate(SKIP)
        return moment

    def count(self, selector):
        return self.page.locator(selector).count()

    def move(self):
        self.press(".words .key" if self.count(".words .key") else ".card.legal")

    def play_until(self, goal, move=None):
        while (moment := self.wait()) != goal:
            assert moment != "end"
            assert not JARGON.search(self.page.inner_text("#match"))
            (move or self.move)() if moment == "turn" else self.press(".dock .main")

    def stored(self):
        id_ = self.page.url.rpartition("=")[2]
        return json.loads(self.page.evaluate(f"localStorage[{KEY} + '{id_}']"))

    def chips(self):
        rows = self.page.locator("#match .standings li").all()
        pairs = ((row.locator("bdi").inner_text(), row.locator("b").inner_text()) for row in rows)
        me = {"Vous": "Moi", "You": "Me"}
        return {
            me.get(name, name): int(re.sub(r"[\s,]", "", n).replace("−", "-")) for name, n in pairs
        }

    def check_record(self, folder):
        replay = nj_spec.replay(downloaded(self.page, "#match [data-do=download]", folder))
        assert replay.over
        assert final_chips(replay) == self.chips()
        return replay


def test_a_first_game_from_its_sheet_with_a_mistake_a_hint_and_a_reload(
    visitor, node_modules, tmp_path
):
    page = visitor(width=390, busy=True).open("variants/dujardin.html")
    page.locator("main").get_by_role("link", name="Jouer", exact=True).click()
    page.wait_for_selector(".on-setup")
    check_screen(page, node_modules)
    player = Player(page).start(3, "search")
    assert player.moment() == "lesson"
    check_screen(page, node_modules)
    player.wait()
    assert not player.count("#remark *")
    player.press("[data-key=hint]")
    expect(page.locator("#remark")).to_contain_text(re.compile("Posez .*:|se valent"))
    assert player.count(".card[data-remark=hint]") == 1

    while player.wait() == "turn" and not player.count(".card:not(.legal)"):
        player.move()
    before = player.stored()["game"]["rounds"]
    player.press(".card:not(.legal)")
    expect(page.locator("#remark")).to_contain_text("ne va pas ici")
    check_screen(page, node_modules)
    table = page.inner_text("#match")
    page.reload()
    assert player.wait() == "turn"
    assert (page.inner_text("#match"), player.stored()["game"]["rounds"]) == (table, before)

    player.play_until("result")
    assert "Chaque perdant paie" in page.inner_text(".reason[data-topic=hand]")
    assert sum("dites ce qui vous manque" in lesson for lesson in player.lessons) == 1
    check_screen(page, node_modules)
    player.press("[data-do=menu]")
    page.click("#table-menu summary:has-text('Les règles rencontrées')")
    check_screen(page, node_modules)
    page.check("[name=auto]")
    page.keyboard.press("Escape")
    player.play_until("end")
    check_screen(page, node_modules)
    player.check_record(tmp_path)
    page.click("[data-do=again]")
    expect(page.locator("#match [name=players]:checked")).to_have_value("3")
    go(page, "#play")
    expect(page.locator("#past-matches .news")).to_contain_text(re.compile("gagne|victoire"))
    check_screen(page, node_modules)
    page.get_by_label("voulez-vous jouer").select_option("hocs")
    page.click("#set-up")
    expect(page.locator(".on-setup .kicker")).to_have_text("Les hocs")


def test_two_players_by_keyboard_alone_who_hold_back_and_must_call(visitor, node_modules, tmp_path):
    rules = (
        "dujardin+players=2+deal.cards={2: 26}+play.holding_back=allowed"
        "+claim.forgotten=match-stake+game.rounds=1"
    )
    page = visitor(width=320, reduced_motion="reduce").open(address(rules, "en/"))
    page.wait_for_selector(".on-setup")
    page.evaluate("() => { Math.random = () => 0.25 }")
    keys, player, calls = page.keyboard, Player(page), []

    def reach(selector):
        for _ in range(40):
            if player.count(f"{selector}:focus"):
                return keys.press("Enter")
            keys.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    reach(".on-setup .main")
    while (moment := player.moment()) != "result":
        assert page.evaluate("document.getAnimations().length") == 0
        if moment == "lesson":
            player.lessons.append(page.inner_text("#lesson"))
            keys.press("Enter")
        elif moment != "turn":
            page.evaluate(SKIP)
        elif not calls and player.count(".card") == 26:
            check_screen(page, node_modules)
            assert min(card.bounding_box()["width"] for card in page.locator(".card").all()) > 40
            keys.press("End")
            keys.press("ArrowLeft")
            assert page.locator(".card").nth(24).evaluate("it => it === document.activeElement")
            keys.press("Enter")
        elif player.stored()["game"]["calling"]:
            calls.append(not calls)
            reach(".calls") if calls[-1] else keys.press("Enter")
        elif "pass" not in player.stored()["game"]["rounds"][0]["moves"] and player.count(
            "[data-key=play-pass]:not([aria-disabled])"
        ):
            reach("[data-key=play-pass]")
        else:
            assert player.count(".card.legal:focus") == 1
            keys.press("Enter")
    assert any(re.search("★ If you forget.* add its stake", spaced(it)) for it in player.lessons)
    assert "lay" in page.text_content("#spoken")
    reach(".dock .main")
    assert player.moment() == "end"
    events = player.check_record(tmp_path).rounds[0].events
    mine = [type(event).__name__ for event in events if getattr(event, "seat", None) == 0]
    assert "Passed" in mine
    assert mine.count("Forfeited") == len(calls) - 1 > 0


def test_twelve_players_and_twelve_boxes_until_the_person_is_out(visitor, node_modules, tmp_path):
    hands = ", ".join(f"{size}: {52 // size}" for size in range(9, 13))
    boxes = ", ".join(f"{card}: 1" for card in ("AS", "2H", "3D", "4S", "5H", "6D", "8S"))
    rules = (
        f"dujardin+deal.cards={{{hands}}}+players=12+board.stakes={{{boxes}, others: keep}}"
        "+chips.start=22+game.ruin=eliminates+claim.by=picking-up+claim.forgotten=forfeit"
    )

    def puts_the_person_out(seed):
        match = started(rules, 12, seed=seed)
        while not match.between_rounds:
            if match.waits_for_bot:
                match.advance()
            else:
                match.play(match.turn.moves[0]) if match.turn else match.go_on()
        return match.is_out and not match.over

    page = visitor(width=320).open(address(rules))
    player = Player(page).start(seed=next(filter(puts_the_person_out, range(99))))
    player.wait()
    check_screen(page, node_modules)
    assert player.count("button.tray") == 12
    player.play_until("result")
    expect(page.locator(".on-result .news")).to_contain_text("les autres continuent")
    player.press("[data-key=deal]")
    assert player.wait() == "result"
    player.play_until("end")
    assert "Moi" not in player.check_record(tmp_path).winners


def test_a_stored_game_goes_on_in_one_tab_at_a_time_and_nothing_is_lost_silently(visitor):
    sample = json.loads((DATA / "released/match-1.json").read_text(encoding="utf-8"))
    kept, person = sample["stored"], visitor(width=390)
    wrong = kept | {"game": kept["game"] | {"players": 4}}
    page = person.open("ours.html#play")
    entries = {"abc123": json.dumps(kept), "cut": json.dumps(kept)[:99], "odd": json.dumps(wrong)}
    for id_, text in entries.items():
        page.evaluate(f"text => {{ localStorage[{KEY} + '{id_}'] = text }}", text)
    for id_ in ("cut", "odd"):
        go(page, f"#play={id_}")
        expect(page.locator("#play-problems")).to_contain_text("abîmée")
    page.locator("#past-matches li", has_text="illisible").get_by_role("button").click()
    page.click("#notice button:text-is('Annuler')")
    assert all(page.evaluate(f"localStorage[{KEY} + '{x}']") == entries[x] for x in ("cut", "odd"))

    go(page, "#play=abc123")
    one, two = Player(page), Player(person.open("ours.html#play=abc123"))
    assert one.wait() == two.wait() == "turn"
    two.press(".calls")
    expect(two.page.locator("#spoken")).to_contain_text(sample["next"])
    two.wait()
    expect(page.locator("#play-problems")).to_contain_text("dans un autre onglet")
    expect(page.locator("#play-problems button")).to_be_in_viewport(ratio=1)
    page.click("#play-problems button")
    one.wait()
    assert page.inner_text("#match") == two.page.inner_text("#match")
    two.page.close()

    hand = one.count(".card")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    one.move()
    expect(page.locator("#unsaved")).to_be_visible()
    expect(page.locator(".card")).to_have_count(hand - 1)


def test_a_failure_to_fetch_the_game_is_explained(visitor, host):
    host.answers["play/view.js"] = 503
    page = visitor(expect_errors=True).open("ours.html#play")
    expect(page.locator("#alarm")).to_contain_text("Le jeu n’a pas pu se charger")


def test_it_is_fetched_only_when_wanted_yet_works_offline_at_a_pace(visitor, host, tmp_path):
    person = visitor(profile=tmp_path / "profile", offline_use=True, expect_errors=True)
    page = person.open("ours.html#rules=hocs")
    sheet(page)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name for name in fetched if "/play/" in name] == []
    page.wait_for_selector("body.offline-ready")
    host.down = True
    page.clock.install()
    page.reload()
    sheet(page)
    page.click("#tools [data-view=play]")
    player = Player(page).start()
    player.wait()
    player.press("[data-do=menu]")
    page.uncheck("[name=lessons]")
    page.keyboard.press("Escape")

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    while player.moment() == "turn":
        player.move()
    at = player.stored()["at"]
    player.press("[data-key=hint]")
    expect(page.locator("#remark")).to_contain_text("pas encore à vous")
    assert player.stored()["at"] == at
    page.clock.run_for(2500)
    page.wait_for_function(
        f"JSON.parse(localStorage[{KEY} + location.hash.slice(6)]).at[1] > {at[1]}"
    )
    player.lessons.clear()
    player.play_until("result")
    assert player.lessons == []


def test_a_familys_joker_and_jar(visitor, node_modules, tmp_path):
    seed = next(n for n in range(99) if "JOKER1" in started(FAMILY, seed=n).turn.hand)
    page = visitor(width=320).open(address(FAMILY))
    expect(page.locator(".on-setup")).to_contain_text("n’est pas prise en compte")
    player, choices = Player(page).start(4, seed=seed), []

    def move():
        if not player.count(".keeps"):
            player.press(".card.legal")
            return
        assert player.count(".keeps:focus") == 1
        if not choices:
            check_screen(page, node_modules)
        choices.append(page.inner_text(".prompt"))
        player.press(".keeps" if len(choices) == 1 else "[data-card=JOKER1]")

    player.play_until("result", move)
    assert "posez le joker à sa place" in spaced(choices[1])
    assert any("Le sou du sans" in lesson for lesson in player.lessons)
    assert "dans la cagnotte" in page.inner_text(".kitty")
    player.play_until("end", move)
    replay = player.check_record(tmp_path)
    assert replay.leftover
    assert any(getattr(event, "stands_for", None) for event in replay.rounds[0].events)


TWO_LONG_HANDS = "dujardin+players=2+deal.cards={2: 22}+claim.by=picking-up+forfeit-forgotten"
CHIPS_COVERED = """() => {
    const [bubbles, chips] = ["q", ".chips"].map((part) =>
        [...document.querySelectorAll(`.seat ${part}`)].map((it) => it.getBoundingClientRect()));
    const covers = (a, b) =>
        a.right > b.left && b.right > a.left && a.bottom > b.top + 1 && b.bottom > a.top + 1;
    if (bubbles.length < 5) return null;
    return chips.filter((b) => bubbles.some((a) => covers(a, b)));
}"""


def nobody_follows(seed):
    match = started("dujardin", 8, seed=seed)
    match.play(match.turn.moves[0])
    return sum(isinstance(event, Sans) for event in match.history) >= 6


def test_all_stays_on_a_small_screen_with_22_cards_or_8_players(visitor):
    page = visitor(width=320, reduced_motion="reduce").open(address(TWO_LONG_HANDS))
    player = Player(page).start(level="random")
    player.wait()
    for width, height in ((844, 340), (320, 568)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        for part in (".prompt", "[data-do=menu]", ".board", ".hand", ".dock"):
            expect(page.locator(f"#match {part}")).to_be_in_viewport(ratio=0.99)
        assert min(box.bounding_box()["height"] for box in page.locator(".tray").all()) >= 40
        # The boxes to tap are laid over the drawing.
        board, drawing = (page.locator(it).first.bounding_box() for it in (".board", ".board svg"))
        assert board == pytest.approx(drawing, abs=1)
    go(page, "#play=new+dujardin")
    expect(page.locator(".on-setup .warning")).to_contain_text("une ou deux manches")
    player.start(8, seed=next(filter(nobody_follows, range(999))))
    player.wait()
    player.press("[data-do=menu]")
    page.uncheck("[name=lessons]")
    page.keyboard.press("Escape")
    player.move()
    assert page.wait_for_function(CHIPS_COVERED).json_value() == []


def test_lessons_are_remembered_and_only_play_uses_the_clock_or_changes_the_date(visitor):
    page = visitor(width=390).open(address("dujardin+game.minutes=5+play.pile=own"))
    page.clock.install()
    player = Player(page).start(level="random")
    assert player.moment() == "lesson"
    page.clock.fast_forward(50_000)
    player.wait()
    player.press("[data-do=menu]")
    page.clock.fast_forward(50_000)
    page.keyboard.press("Escape")
    hand = page.locator(".hand .card").count()
    player.move()
    expect(page.locator(".hand > *")).to_have_count(hand - 1)
    player.wait()
    assert player.stored()["game"]["seconds"] < 45
    player.press("[data-do=laid]")
    expect(page.locator(".piles[open]")).to_contain_text("Vous")
    page.keyboard.press("Escape")
    player.press(".takes-back")
    expect(page.locator(".hand .card")).to_have_count(hand)

    saved, game = player.stored()["saved"], "#" + page.url.partition("#")[2]
    go(page, "#play")
    page.click("#past-matches .resume")
    assert (player.wait(), player.stored()["saved"]) == ("turn", saved)
    go(page, game.replace("=", "=again+"))
    assert player.lessons
    player.lessons.clear()
    player.start(level="random").wait()
    assert player.lessons == []


def test_a_tap_just_before_ones_turn_is_kept(visitor):
    def opening_run(seed):
        hand = started("dujardin", seed=seed).turn.hand
        return {"2C", "3C"} <= set(hand)

    page = visitor(width=390).open(address("dujardin"))
    player = Player(page).start(4, seed=next(filter(opening_run, range(999))))
    player.wait()
    player.press("[data-do=menu]")
    page.uncheck("[name=lessons]")
    page.keyboard.press("Escape")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate(
        "for (const c of ['2C', '3C']) document.querySelector(`[data-card='${c}']`).click()"
    )
    expect(page.locator(".hand [data-card='3C']")).to_have_count(0)
    assert player.stored()["game"]["rounds"][0]["moves"].startswith("2C 3C")
