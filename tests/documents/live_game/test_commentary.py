"""What a person who plays against bots is told."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

import nj_spec
from nj_spec.cards import rank_of
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.live_game.coach import Coach
from nj_spec.documents.live_game.commentary import Commentary
from nj_spec.documents.sheet.prose import Prose
from nj_spec.engine.events import Transfer
from nj_spec.game.match import Match
from nj_spec.language import speak
from nj_spec.language.catalogue import entries
from nj_spec.rules import RULES

from matches import FAMILY, finish_round, moments, rigged, started
from support import LANGUAGES, spaced, valid_rules, values_of, variant_of

FRENCH, ENGLISH = map(speak, LANGUAGES)
JAR = {"when": "says-sans", "to": "kitty", "chips": 1}
# The sheet has no sentence for the table size, for a value that asks for nothing, or for "once".
SPOKEN = [
    (key, rules)
    for key, rule in RULES.items()
    for rules in values_of(key)
    if key != "players" and not rule.manners and not rule.is_off(rules)
    if (key, rules[key]) != ("grand_opera.multiplier", 1)
]


def texts(told):
    return [spaced(beat.text) for beat in told.beats()]


def sentences(told):
    """All that the sheet has lent to the round so far."""
    lines = [lesson.text for beat in told.beats() for lesson in beat.lessons]
    if told.match.between_rounds:
        result = told.result()
        lines += [reason.why for reason in result.reasons] + [x.text for x in result.lessons]
    return lines


def rounds_of(variant, language):
    for seed in range(15):
        match = Match(variant, variant.rules.players[-1], "lowest", seed)
        told = Commentary(match, language)
        yield from (told for _ in moments(match, seed) if match.between_rounds)


@pytest.mark.parametrize(("key", "rules"), SPOKEN, ids=[f"{k}={r.whole(k)}" for k, r in SPOKEN])
@pytest.mark.usefixtures("rough_lengths")
def test_every_played_value_gets_its_sentence_with_a_star(key, rules):
    size = 4 if key == "deal.cards" else 8
    # Short hands make Grand Opéras common.
    table = {"players": [size]} | ({"deal.cards": {8: 2}} if "opera" in key else {})
    others, rules = (other.changed(table) for other in values_of(key)), rules.changed(table)
    unlike = (o for o in others if o.at(size).whole(key) != rules.at(size).whole(key))
    variant = replace(variant_of(rules), base=variant_of(next(unlike)))
    starred = (
        span.text
        for told in rounds_of(variant, ENGLISH)
        for line in sentences(told)
        for span in line
        if span.house
    )
    assert next(starred) in nj_spec.render(variant, format="md", players=size).replace("\\", "")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["dujardin", "vaison", "vilac", "hocs+run-bonus+same-suit"])
@pytest.mark.usefixtures("rough_lengths")
def test_each_lesson_comes_once_and_is_on_the_sheet(name, lang):
    match = Match(nj_spec.load(f"{name}+chips.sharing=fixed+game.rounds=4"), 4, "random", 2)
    told, given_ = Commentary(match, speak(lang)), []
    for _ in moments(match):
        if match.between_rounds:
            given_ += [x for beat in told.beats() for x in beat.lessons] + [*told.result().lessons]
    assert given_ == told.lessons(999)
    assert len({lesson.title for lesson in given_}) == len(given_) > 9

    def bare(text):
        return re.sub(r"[\s*°†★]", "", text)

    sheet = bare(nj_spec.render(match.variant, lang=lang, format="txt", players=4))
    parts = (x for lesson in given_ for x in re.split(r"(?<=[.!]) ", plain_text(lesson.text)))
    own = (key for key in entries(lang, "match") if key.startswith("lead-in."))
    cards = list(match.rules.stakes)
    sheet += bare("".join(told.say(key, cards=cards, n=len(cards)) for key in own))
    assert [part for part in parts if bare(part) not in sheet] == []


def test_a_payments_lesson_has_its_title_once():
    lesson = Commentary(started(FAMILY), speak("fr")).sheet.lesson(
        nj_spec.load(FAMILY).rules.noted_payments[0].key
    )
    assert lesson.title == "Le sou du sans"
    assert plain_text(lesson.text).startswith("Chaque fois que vous dites")


def test_sans_is_explained_as_it_is_first_said():
    match = rigged("play.king=new-run", "5C 9D 9H", "2C 2D 2H", "6C 3D 3H")
    match.play("5C")
    match.advance()
    first = next(beat for beat in Commentary(match, FRENCH).beats() if beat.kind == "sans")
    assert spaced(first.text) == "Vous dites « sans 6 »."
    assert "dites ce qui vous manque" in plain_text(first.lessons[0].text)


@settings(max_examples=25)
@given(valid_rules(), st.integers(0, 99), st.sampled_from(LANGUAGES))
def test_beats_are_only_ever_added_and_every_refusal_is_true(rules, seed, lang):
    language = speak(lang)
    match = Match(variant_of(rules.changed({"game.rounds": 2})), rules.players[0], "random", seed)
    told, before = Commentary(match, language), []
    coach, sheet = Coach(told), Prose(match.variant, language, match.size)

    def heard(beat):
        return beat.kind, beat.text, beat.says, beat.scene.chips, beat.lessons

    for _ in moments(match, seed):
        beats = list(map(heard, told.beats()))
        assert beats[: len(before)] == before
        before = [] if match.between_rounds else beats
        if match.between_rounds:
            paid = {event.debt for event in match.history if isinstance(event, Transfer)}
            assert paid <= {reason.topic for reason in told.result().reasons if reason.why}
        turn = match.turn
        for card in turn.hand if turn else ():
            refusal = coach.refusal(card)
            assert (refusal is None) == (card in turn.moves)
            if refusal is None:
                continue
            key = "play.suits" if turn.wanted else "play.blocked" if turn.laid else "play.opening"
            assert (key, match.rules[key]) not in {("play.blocked", "new-run"), (key, "any")}
            stated = plain_text(sheet.told(key))
            assert stated[:25] in plain_text(refusal.why)
            if len(turn.wanted) > 1:
                assert re.search(rf"\s{language.rank(rank_of(turn.wanted[0]))}[.,]", refusal.text)
            else:
                assert all(language.card(x) in refusal.text for x in turn.moves if x != "pass")


@pytest.mark.parametrize(
    ("rules", "first", "card", "text", "why"),
    [
        ("play.opening=lowest", None, "KH", "cannot open with the K♥: it must be the 5♣", "lowest"),
        ("play.suits=followed", "5C", "6D", "it must be the 6♣", "in the suit"),
        ("play.king=wrap", "KH", "5C", "it must be an ace", "After a king"),
        ("play.blocked=skip-rank", "JD", "5C", "it must be a king", "skip it"),
        ("play.blocked=next-held", "JD", "5C", "it must be the K♥", "above the missing one"),
        ("play.king=new-run", "5C", "pass", "You cannot pass, since you hold a 6.", "must"),
        ("play.holding_back=allowed", None, "pass", "for you to start", "unless it is your turn"),
    ],
)
def test_a_refusal_names_what_is_wanted_and_the_rule(rules, first, card, text, why):
    ace = "AS" if "wrap" in rules else "9S"
    match = rigged(rules, f"5C 6C 6D JD KH {ace}", "2C 2D 2H 2S 3C 3D", "3H 3S 4C 4D 4H 4S")
    if first:
        match.play(first)
    refusal = Coach(Commentary(match, ENGLISH)).refusal(card)
    assert text in spaced(refusal.text)
    assert why in plain_text(refusal.why)


@pytest.mark.parametrize("when", [None, "passes", "says-sans"])
@pytest.mark.parametrize(
    ("rules", "kept"), [("play.holding_back=allowed", "6C"), ("deal.jokers=1", "JOKER1")]
)
def test_a_bots_pass_cannot_be_told_from_a_lack(rules, kept, when):
    def seen(third, moves):
        hands = ("5C 9D 9H", "2C 2D 2H", third, "6D 7C 4D")
        match = rigged(rules, *hands, payments=when and {"Sou": JAR | {"when": when}})
        told, views = Commentary(match, FRENCH), []
        for move in moves:
            match.table.play(move)
            beats = [beat._replace(scene=beat.scene._replace(round=None)) for beat in told.beats()]
            views += [beats] * (beats not in views)
        return views

    lacking = seen("3C 3D 3H", ["5C", "6D"])
    assert seen(f"{kept} 3D 3H", ["5C", "pass", "6D"]) == lacking
    assert "Anne et Bruno disent « sans 6 »." in [spaced(beat.text) for beat in lacking[-1]]


def test_laying_or_keeping_a_wild_card_is_a_clear_choice():
    match = rigged("deal.jokers=2", "QC JOKER1 JOKER2 2C 3D", "4C 4D 4H 4S 5S", "6C 6D 6H 6S 5C")
    told = Commentary(match, FRENCH)
    coach = Coach(told)
    assert "wild" in [lesson.topic for lesson in told.lessons(9)]
    match.play("QC")
    prompt = "Il faut un roi : posez le joker à sa place, ou gardez votre carte."
    assert spaced(coach.prompt(match.turn)) == prompt
    assert spaced(coach.refusal("2C").text).endswith("il faut un roi, ou le joker à sa place.")
    match.play("JOKER1")
    assert texts(told)[-2:] == [
        "Vous posez le joker à la place d’un roi.",
        "Le joker remplace un roi, et termine la suite.",
    ]
    match.play("2C")
    assert spaced(coach.prompt(match.turn)) == "À vous : posez un 3, ou le joker à sa place."
    assert spaced(coach.refusal("pass").text).endswith("puisque vous avez un 3.")


def test_a_run_keeps_its_suit_after_a_wild_card():
    match = rigged("play.suits=followed+play.wild=[2H]", "5C 2H 9D", "3C 3D 3H", "4C 4D 4H")
    match.play("5C")
    match.play("2H")
    assert "Nobody lays the 7 of clubs: the run ends." in texts(Commentary(match, ENGLISH))


def test_each_payment_is_told_as_it_falls_and_explained():
    payments = {
        "Le droit de donne": {"when": "deals", "to": "kitty", "chips": 3},
        "Le sou": JAR,
        "La cagnotte": {"when": "goes-out", "from": "kitty", "chips": "all"},
    }
    match = rigged("play.calls=none", "5C 9D", "2C 2D", "3C 3D", payments=payments)
    match.play("5C")
    match.play("9D")
    told = Commentary(match, FRENCH)
    assert texts(told)[2:7] == [
        "Le droit de donne : Bruno met 3 jetons dans la cagnotte.",
        "Vous ouvrez avec le 5♣.",
        "Vous passez.",
        "Le sou : vous mettez 1 jeton dans la cagnotte.",
        "Anne et Bruno passent.",
    ]
    assert [beat.scene.pots["kitty"] for beat in told.beats()[1:6]] == [0, 3, 3, 3, 4]
    assert {lesson.title for lesson in told.lessons(99)} > {*payments, "Passer"}
    last = told.result().reasons[-1]
    assert (last.title, last.settles) == ("La cagnotte", True)
    assert spaced(last.sentences[0]) == "Vous prenez 4 jetons dans la cagnotte."
    assert spaced(last.titled[0]) == "La cagnotte : vous prenez 4 jetons dans la cagnotte."


def test_an_automatic_claim_needs_no_call():
    match = rigged("claim.by=automatic+claim.forgotten=no-effect", "7D 8C", "9C QS", "4H 4S")
    match.play("7D")
    told = Commentary(match, ENGLISH)
    assert (told.beats()[-1].says, texts(told)[-1]) == ({}, "You take 15 chips from the 7♦ box.")
    assert "nothing to call" in Coach(told).idle_claim().text


def test_the_person_is_spoken_to():
    rules = "play.calls=every-card+claim.by=call+claim.forgotten=no-effect"
    match = rigged(rules, "7D 8C", "9C QS", "4H 4S")
    match.play("7D")
    match.play("8C")
    told = Commentary(match, FRENCH)
    assert texts(told)[2:] == [
        "Vous ouvrez avec le 7♦.",
        "Vous prenez 15 jetons dans la case 7♦.",
        "Vous posez le 8♣.",
        "Vous faites Grand Opéra !",
    ]
    assert [beat.says[0] for beat in told.beats()[2:4]] == ["7 de carreau", "7 qui prend"]
    said = [spaced(text) for reason in told.result().reasons for text in reason.sentences]
    assert any(text.startswith("Anne vous paie") for text in said)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_speaks_of_the_person_as_of_another(lang):
    rules = "run-bonus+double-forgotten+last-standing+dealer-stakes+scoring.held_paid_to=winner"
    wrong = r"Vous (?!\w+ez\b|dites|faites)|[^.!] Vous|à vous\.|[^.!] You|You (\w+s|is)\b|\{"
    for name in ("dujardin+game.rounds=9", f"dujardin+{rules}+game.rounds=9"):
        for seed in range(4):
            match = Match(nj_spec.load(name), 6, "random", seed)
            told = Commentary(match, speak(lang))
            for _ in moments(match, seed):
                if match.between_rounds:
                    said = [x for reason in told.result().reasons for x in reason.sentences]
                    assert [x for x in (*said, *texts(told)) if re.search(wrong, x)] == []
            assert not re.search(wrong, f"{told.verdict()} {told.ending()}")


@pytest.mark.parametrize(
    ("rules", "hand", "hint"),
    [
        ("", "JC JD 5C", "Lay the J♣: you take 6 chips from its box."),
        ("", "2C 3C 4C", "Lay the 2♣: you are likelier to make a Grand Opéra."),
        (
            "+grand_opera.condition=none",
            "2C 3C 4C",
            "Lay the 2♣: you can then lay 3 cards in a row.",
        ),
        ("", "5C 5D 5H", "All your choices are about as good. For instance, lay the 5♣."),
    ],
)
def test_a_hint_gives_its_reason(rules, hand, hint):
    match = rigged(f"grand_opera.sweep=true{rules}", hand, "9C 3H 3S", "4H 4S 5S")
    assert spaced(Coach(Commentary(match, ENGLISH)).hint().text) == hint


def test_a_hint_can_rest_on_a_familys_payment():
    fine = {"Le pouilleux": {"when": "left-with", "cards": ["9S"], "to": "kitty", "chips": 25}}
    match = rigged("play.king=new-run", "2C 5C 9S", "9C 3H 3S", "4H 4S 5S", payments=fine)
    hint = Coach(Commentary(match, ENGLISH)).hint()
    assert spaced(hint.text) == "Lay the 9♠: “Le pouilleux” should cost you less."


def test_each_players_line_adds_up():
    match = started("dujardin+run-bonus+double-forgotten+game.rounds=4", bot="random")
    told = Commentary(match, ENGLISH)
    for _ in moments(match):
        for seat in range(match.size * match.between_rounds):
            items = re.findall(r"[+−]\d+", told.account(seat))
            change = match.ledger.chips()[seat] - match.deals[-1].before.chips()[seat]
            assert spaced(told.account(seat)).startswith("−15 stake")
            assert sum(int(item.replace("−", "-")) for item in items) == change


def test_a_hint_reminds_of_an_open_claim():
    match = rigged("claim.forgotten=forfeit+claim.by=call", "7D 8C 2C", "9C 3H 3S", "4H 4S 5S")
    match.play("7D")
    hint = Coach(Commentary(match, ENGLISH)).hint()
    assert spaced(hint.text) == "Call the 7♦: its box holds 15 chips."


def test_the_clock_is_shown_only_where_there_is_one():
    match = started("dujardin+game.minutes=2")
    told = Commentary(match, ENGLISH)
    match.spend(59)
    assert (spaced(told.clock()), Commentary(started("dujardin"), ENGLISH).clock()) == (
        "2 min left",
        "",
    )
    match.spend(60)
    match.spend(1)
    finish_round(match)
    assert (told.clock(), told.ending()) == ("last round", "Time is up.")
