import json
import re

import pytest

import nj_spec
from nj_spec.website.keeper.stored import pack

from matches import FAMILY
from support import AWKWARD, DATA, spaced
from website.asking import ask
from website.keeping import NAMES, Table

MINUTE = 60_000


@pytest.fixture
def replayed(write):
    return lambda table: nj_spec.replay(write(table.record()))


def test_the_table_shows_the_deal_the_chips_and_the_pots():
    table = Table("deal.whole_pack=true", NAMES[:3])
    assert "Chloé deals 18 cards to Anne, and 17 to the others." in table.text
    table.take("7D", 1)
    assert "Anne 45 Bruno 60 Chloé 45" in table.text


def test_a_settlement_is_explained_in_the_sheets_words():
    table = Table()
    table.tap("finish")
    table.tap("winner", 0)
    assert "A Grand Opéra?" in table.text
    table.tap("hold", "QS")
    for _ in range(3):
        table.tap("count", 2)
    assert "Round 1: Anne wins the round. Bruno pays Anne 2 chips." in table.text
    table.go("result")
    assert "Bruno −29 31 −15 stake, −2 for cards, −12 penalty" in table.text
    sheet = re.sub("[*°]", "", spaced(nj_spec.render("dujardin")))
    reasons = re.findall(r'<p class="why">(.*?)</p>', table.html, re.DOTALL)
    assert len(reasons) == 3
    assert all(spaced(re.sub("<.*?>", "", why)) in sheet for why in reasons)
    assert "Bruno pays Anne 2 chips." in table.text
    assert "Bruno pays a penalty of 12 chips into the Q♠ box." in table.text


@pytest.mark.parametrize(
    ("variant", "asked", "unasked"),
    [
        ("chips.start=60", ["count", "hold"], ["digit", "pick"]),
        ("scoring.held_penalty=none", ["count"], ["hold"]),
        ("scoring.held_penalty=none+scoring.overrides={7D: 9}", ["count", "hold"], []),
        ("scoring.cards=value", ["digit", "hold"], ["count"]),
        ("scoring.overrides={AS: 9}", ["pick"], ["count", "digit", "hold"]),
    ],
)
def test_a_hand_is_asked_for_in_the_quickest_form(variant, asked, unasked):
    table = Table(f"{variant}+grand_opera.condition=none")
    table.tap("finish")
    table.tap("winner", 0)
    verbs = {tap[0] for tap in table.screen.taps}
    assert (verbs >= set(asked), verbs & set(unasked)) == (True, set())


def test_a_count_is_priced_with_the_board_cards_in_it(replayed):
    table = Table("scoring.overrides={7D: 9}+grand_opera.condition=none")
    table.tap("finish")
    table.tap("winner", 0)
    table.tap("hold", "7D")
    for _ in range(3):
        table.tap("count", 3)
    assert replayed(table).record.rounds[0].outcome.left == {1: 11, 2: 3, 3: 3}


def test_no_grand_opera_is_offered_that_a_claim_rules_out():
    table = Table("grand_opera.condition=alone")
    table.take("JC", 1)
    table.tap("finish")
    table.tap("winner", 0)
    assert (table.name, ["opera", True] in table.screen.taps) == ("hand", False)


def test_an_impossible_total_is_refused_and_stays():
    table = Table("scoring.cards=value+grand_opera.condition=none")
    table.tap("finish")
    table.tap("winner", 0)
    for digit in "500":
        table.tap("digit", digit)
    table.tap("done")
    assert "500 chips" in table.text
    assert "Bruno’s hand cannot be worth more than 120." in table.text
    table.tap("erase")
    table.tap("done")
    assert "is Chloé’s hand worth" in table.text


@pytest.mark.parametrize(
    ("fields", "entry"),
    [
        ({"name0": "Anne", "name1": "Bruno"}, "names"),
        ({"name0": "Chloé", "name1": "Bruno", "name4": "chloe"}, "name4"),
        ({"name0": "A", "name1": "B", "name2": "C", "chips1": "14"}, "chips1"),
        ({"name0": "A", "name1": "B", "name2": "C", "chips1": "²"}, "chips1"),
        ({"name0": "A" * 25}, "name0"),
        ({"name0": "A", "name1": "B", "name2": "\u200b"}, "name2"),
        ({"name0": "A", "name1": "B", "name2": "\u3164\u200d"}, "name2"),
        ({"name0": "A", "name1": "B", "name2": "\u202aa\u202c"}, "name2"),
    ],
)
def test_a_mistake_in_the_names_is_shown_beside_it(fields, entry):
    table = Table(names=[])
    table.submit(**fields)
    assert (table.name, re.findall('id="mistake-(.*?)"', table.html)) == ("names", [entry])


def test_names_stay_text(replayed):
    names = [text[:24].strip() for text in AWKWARD] + ["null", "__proto__", "12"]
    table = Table(names=names)
    table.take("7D", 0)
    table.finish(0)
    assert all(name in table.text for name in names)
    assert "<script" not in table.html
    assert replayed(table).record.players == tuple(names)


def test_correcting_round_2_during_round_5_works_the_rest_out_again(replayed):
    table, right = Table("chips.start=200"), Table("chips.start=200")
    for number in range(4):
        table.play(number)
        if number == 1:
            right.take("7D", 2)
        right.play(number)
    for each in (table, right):
        each.take("KH", 3)
    table.go("history")
    table.tap("correct", 1)
    table.take("7D", 2)
    table.tap("settle")
    table.go("table")
    assert replayed(table).rounds == replayed(right).rounds
    assert table.text == right.text.replace("Undo round 5", "Undo round 2")


def test_a_correction_that_ends_the_game_sooner_says_so_and_loses_nothing(replayed):
    table = Table(chips1="50", variant="chips.start=100")
    for _ in range(2):
        table.play(0)
    table.go("history")
    table.tap("correct", 0)
    table.go("hand", seat=1)
    table.tap("hold", "7D")
    table.tap("count", 5)
    table.tap("settle")
    assert "would have ended sooner, after 1 round" in table.text
    table.go("table")
    assert (table.name, len(replayed(table).rounds)) == ("obstacle", 1)
    table.go("rebuy", seat=1)
    table.submit(chips="60")
    assert (table.name, len(replayed(table).rounds)) == ("table", 2)


def test_people_come_and_go(replayed):
    table = Table("chips.start=100")
    table.take("7D", 3)
    table.play(3)
    table.go("menu")
    table.go("join")
    table.submit(name="Emma", after="0", chips="3")
    assert "Give them at least 15 chips" in table.text
    table.submit(name="Emma", after="0", chips="70")
    table.go("menu")
    table.go("leave")
    table.tap("leave", 0)
    assert "Anne leaves the table with 84 chips." in table.text
    assert "Emma deals 12 cards each" in table.text
    table.go("menu")
    table.go("forfeit")
    table.go("forfeit", seat=1)
    table.submit(chips="2", to="all")
    table.play(1)
    chips = {"Anne": 84, "Emma": 52, "Bruno": 70, "Chloé": 70, "David": 94}
    assert replayed(table).rounds[-1].chips == chips


def test_the_round_in_which_time_runs_out_is_the_last(replayed):
    table = Table("game.minutes=10+chips.start=200")
    table.now += 9 * MINUTE
    table.tap("clock")
    table.now += 60 * MINUTE
    table.play(0)
    table.tap("clock")
    assert f'data-deadline="{table.now + MINUTE}"' in table.html
    table.now += MINUTE
    table.send()
    assert "this round is the last" in table.text
    table.play(0)
    assert "Anne wins the game!" in table.text
    assert replayed(table).winners == ("Anne",)


def test_undo_says_what_it_undid_and_is_not_offered_as_a_way_out():
    table = Table()
    table.take("7D", 1)
    table.go("box", card="QS")
    assert ["undo"] not in table.screen.taps
    table.go("table")
    table.tap("undo")
    assert "Undone, in round 1: what was noted for the 7 of diamonds." in table.text
    assert "Bruno 45" in table.text


def test_a_tap_meant_for_the_screen_before_does_nothing():
    table = Table("grand_opera.condition=none")
    table.tap("finish")
    table.tap("winner", 0)
    table.send(["count", 3], ["count", 3])
    assert "has Chloé left" in table.text


def test_a_game_moves_whole():
    table = Table("game.minutes=30+scoring.cards=value+grand_opera.condition=none")
    table.take("7D", 1)
    table.tap("finish")
    table.tap("winner", 0)
    table.tap("digit", "4")
    link = ask("send_game", game=table.game, address="")["link"]
    table.go("table")
    assert ask("receive_game", "en", link=link, now=table.now)["html"] == table.html
    assert ask("receive_game", link=link[:-9], now=0)["problems"][0]["code"] == "broken-game"


@pytest.mark.parametrize(
    "fact",
    [
        ["runs", 0, 10**9],
        ["winner", 9],
        ["hand", 0, ["ZZ"]],
        ["settle"],
        ["names", [1, 2, 3, 4]],
        7,
    ],
)
def test_a_damaged_game_is_refused(fact):
    game = Table().game
    game["log"].append([{"screen": "table"}, [fact]])
    assert ask("receive_game", link=pack(game), now=0)["problems"][0]["code"] == "broken-game"


def test_a_newer_game_asks_for_a_reload():
    assert ask("tap", game={"v": 2}, taps=[], now=0)["problems"][0]["code"] == "newer-game"


def test_a_game_stored_or_sent_in_version_1_still_opens(write):
    released = json.loads((DATA / "released/game-1.json").read_text(encoding="utf-8"))
    game, now = released["stored"]["game"], released["stored"]["saved"]
    received = ask("receive_game", link=released["link"], now=now)
    assert received["game"] == game | {"at": {"screen": "table"}}
    assert ask("tap", game=game, taps=[], now=now)["on"] == released["on"]
    record = ask("game_record", game=game, date="")["yaml"]
    assert nj_spec.replay(write(record)).as_json() == released["replay"]


def test_a_familys_game_stored_by_release_3_still_opens():
    kept, table = json.loads((DATA / "released/game-3.json").read_text(encoding="utf-8")), Table()
    table.game = kept["game"]
    table.send()
    assert table.chips() == kept["chips"]


def test_house_rules_are_starred_in_the_explanations():
    usual, ours = Table(), Table("dujardin+claim.when=ends-run")
    for table in (usual, ours):
        table.go("box", card="7D")
    assert "★" not in usual.text
    assert "★ If your board card" in ours.text
    assert "★ House rule" in ours.text
    again = ask("rematch", "en", game=ours.game, now=0)["game"]
    assert again["base"] == ours.game["base"]


def test_a_familys_payments_take_two_taps_or_none(replayed):
    table = Table(FAMILY, lang="fr")
    for seat in (1, 1, 2):
        table.go("payment", key="Le sou du sans")
        table.tap("payment", "Le sou du sans", seat)
    assert "Le sou du sans : Chloé met 1 jeton dans la cagnotte." in table.text
    table.tap("undo")
    assert "Annulé dans la manche 1 : Le sou du sans." in table.text
    assert re.search(r'(?s)"box jar".*?cagnotte.*?<b class="pot">2<', table.html)
    table.tap("finish")
    table.tap("winner", 0)
    table.tap("hold", "JOKER1")
    for _ in range(3):
        table.tap("count", 2)
    assert "Le joker gardé : Bruno met 5 jetons dans la cagnotte." in table.text
    table.go("result")
    table.tap("correct", 0)
    assert "Le sou du sans Bruno (2 fois)" in table.text
    table.go("payment")
    table.tap("no-payment", "Le sou du sans", 1)
    table.go("hand", seat=2)
    table.go("hand", form="cards")
    assert ["pick", "JOKER1"] not in table.screen.taps
    table.go("review")
    table.tap("settle")
    assert "Il y a 6 jetons dans la cagnotte." in table.text
    table.go("table")
    table.play(1)
    replay = replayed(table)
    assert replay.leftover == dict.fromkeys(NAMES, (2 * 60 + 6) // 4)
    assert all(f"{name} {n + 31}" in table.text for name, n in replay.rounds[-1].chips.items())


def test_a_payment_is_offered_only_for_those_whose_it_can_be():
    payments = {
        "Nain": {"when": "goes-out", "cards": ["7D"], "from": "opponents", "chips": 2},
        "Capot": {"when": "laid-nothing", "to": "winner", "chips": 2},
    }
    table = Table({"payments": payments, "grand_opera.condition": "none"})

    def offered(key):
        table.go("payment", key=key)
        return [tap[2] for tap in table.screen.taps if tap[0] == "payment"]

    table.take("QS", 1)
    assert offered("Nain") == [0, 1, 2, 3]
    table.tap("payment", "Nain", 0)
    assert offered("Capot") == [2, 3]
    table.tap("payment", "Capot", 2)
    assert offered("Nain") == []
    table.go("table")
    table.finish(3)
    assert (table.name, re.findall('id="mistake-(.*?)"', table.html)) == (
        "review",
        ["paymentsNain"],
    )


def test_customs_are_said_to_be_left_out_and_the_first_dealer_follows_one():
    table = Table(FAMILY, names=[])
    assert "is left out here" in table.text
    table.submit(name0="A", name1="B", name2="C")
    assert ("Le plus âgé" in table.text, "youngest" in table.text) == (True, False)


def test_the_boxes_are_laid_out_as_the_variant_says():
    layout = ["QS", "7D", "KH", "10D", "JC"]
    assert re.findall(r'data-card="(\w+)"', Table({"board.layout": layout}).html) == layout


def test_names_lose_their_direction_marks_and_may_differ_by_an_emoji(replayed):
    table = Table(names=["\u202aAnne\u202c", "Papa 👨", "Papa 👴", "👩‍👧"])
    table.play(2)
    assert replayed(table).record.players == ("Anne", "Papa 👨", "Papa 👴", "👩‍👧")
    assert replayed(table).rounds[0].winner == "Papa 👴"


@pytest.mark.parametrize(
    ("scale", "hands", "most"),
    [
        ("per-card", [["count", 3], ["count", 5], ["count", 4]], 11),
        ("value", [["digit", "2"], ["digit", "1"], ["done"]] * 3, 17),
    ],
)
def test_an_ordinary_round_is_a_few_taps(monkeypatch, scale, hands, most):
    table, taps = Table(f"dujardin+scoring.cards={scale}+chips.start=100"), []
    monkeypatch.setattr(table, "send", lambda tap: (taps.append(tap), Table.send(table, tap)))
    for seat, card in enumerate(("7D", "KH", "JC")):
        table.take(card, seat)
    for tap in (["winner", 0], ["hold", "QS"], *hands):
        table.tap(*tap)
    assert (table.name, "Round 2" in table.text, len(taps)) == ("table", True, most)


def test_a_hand_is_added_up_and_a_correction_starts_from_it():
    table = Table("scoring.cards=value+chips.start=100")
    table.tap("winner", 0)
    assert "Their worth, not how many" in table.text
    for key in "+10++08+3":
        table.tap("digit", key)
    assert "10+8+3 = 21 chips" in table.text
    table.tap("done")
    assert "Bruno 21 chips Chloé to be entered" in table.text
    table.go("hand", form="cards")
    table.tap("pick", "KS")
    table.tap("pick", "4H")
    assert "2 cards: 14 chips" in table.text
    table.go("hand", seat=1)
    table.tap("digit", "+")
    table.tap("digit", "2")
    assert "21+2 = 23 chips" in table.text


def test_a_digit_replaces_the_number_that_an_undo_or_a_correction_brings_back():
    table = Table("scoring.cards=value+chips.start=100")
    table.tap("winner", 0)
    table.send(["digit", "4"], ["done"])
    table.tap("undo")
    table.send(["digit", "1"], ["digit", "9"], ["done"])
    assert "Bruno 19 chips" in table.text
    table.go("hand", seat=1)
    table.send(["digit", "7"], ["done"])
    assert "Bruno 7 chips" in table.text


def test_every_winner_is_marked_and_nobody_else():
    table = Table("game.rounds=2+chips.start=100")
    table.go("menu")
    table.go("stop")
    assert 'class="won"' not in table.html
    table.go("table")
    table.play(0)
    table.play(1)
    assert (table.name, table.html.count('class="won"')) == ("over", 2)


def test_a_correction_says_who_hands_real_chips_to_whom():
    table = Table("chips.start=100")
    table.take("7D", 1)
    table.play(0)
    table.take("KH", 3)
    table.go("history")
    table.tap("correct", 0)
    table.take("7D", 2)
    table.take("KH", 0)
    table.tap("settle")
    assert "real chips Bruno gives Chloé 20 chips. David gives Anne 16 chips." in table.text


def test_a_latecomer_is_offered_what_the_others_have():
    table = Table("chips.start=100")
    table.play(0)
    table.go("menu")
    table.go("join")
    assert 'name="chips" value="85"' in table.html


def test_a_rematch_keeps_the_evenings_tally():
    table = Table("game.rounds=1")
    for winner in (1, 1):
        table.play(winner)
        assert spaced(table.summary["scores"]) == "Bruno 48, Anne 44, Chloé 44, David 44"
        table.show(reply := ask("rematch", "en", game=table.game, now=0))
        table.submit(**reply["fields"])
        table.tap("first", 0)
    table.play(2)
    assert "after 3 games Wins Chips Bruno 2 140 Chloé 1 136 Anne 0 132" in table.text


def test_too_few_chips_draw_a_warning_before_the_first_deal():
    def warned(chips):
        table = Table(f"chips.start={chips}", names=[])
        table.submit(name0="A", name1="B", name2="C")
        return "within a round or two" in table.text

    assert (warned(30), warned(200)) == (True, False)


def test_a_log_that_was_just_drawn_need_not_be_sent_again():
    table = Table()
    table.play(0)
    game, taps = table.game, [{"tap": ["winner", 1], "on": table.on, "now": table.now}]
    brief = {"game": game | {"log": []}, "length": len(game["log"]), "taps": taps, "now": 0}
    short, whole = ask("tap", **brief), ask("tap", game=game, taps=taps, now=0)
    assert (len(short["game"]["log"]), short["html"]) == (1, whole["html"])
    assert game["log"][: short["from"]] + short["game"]["log"] == whole["game"]["log"]
    assert "game" not in ask("tap", **brief)
