"""Whatever has one meaning is read, and read right."""

import pytest
import yaml
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.cards import PACK
from nj_spec.files.variants.writer import yaml_text
from nj_spec.files.yaml.cards import read_card
from nj_spec.language import speak

from support import AWKWARD, LANGUAGES


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        *(
            (f"chips:\n  start: {number}", "chips.start", value)
            for number, value in [
                ("1 000", 1000),
                ("1\u202f000", 1000),
                ("1'000", 1000),
                ("1_000", 1000),
                ("1,500", 1500),
                ("1,000,000", 10**6),
                ("0100", 100),
                ("100,0", 100),
                ("+100", 100),
                ("« 100 »", 100),
                ("100 jetons", 100),
                ("cent", 100),
                ("100 jetons par joueur", 100),
                ("soixante-quinze", 75),
                ("quatre-vingt-dix-neuf", 99),
                ("vingt et un", 21),
                ("cent vingt jetons chacun", 120),
                ("deux mille trois cents", 2300),
                ("one hundred and twenty-five", 125),
            ]
        ),
        ("chips:\n  start:100", "chips.start", 100),
        ("chips\u202f:\n\u202f\u202fstart\u00a0:\u00a0100\u00a0", "chips.start", 100),
        ("chips：\n  start： 100", "chips.start", 100),
        ("chips:\n  – start: 100", "chips.start", 100),
        ("  chips:\n    start: 100", "chips.start", 100),
        ("---\nChips.Start: 100\n...\n", "chips.start", 100),
        ('{"chips": {"start":100}}', "chips.start", 100),
        ("“chips”:\n  “start”: “100”", "chips.start", 100),
        (
            "board:\n  stakes:\n\t7D: 9",
            "board.stakes",
            {"7D": 9, "10D": 1, "JC": 2, "QS": 3, "KH": 4},
        ),
        (
            "board:\n    stakes:\n\t\t7D: 9\n        QS: aucun",
            "board.stakes",
            {"7D": 9, "10D": 1, "JC": 2, "KH": 4},
        ),
        (
            "deal.cards: {3:15,4:010}",
            "deal.cards",
            {"3": 15, "4": 10, "5": 9, "6": 8, "7": 7, "8": 6},
        ),
        ("scoring.overrides.le nain jaune: 20", "scoring.overrides", {"7D": 20}),
        *(
            (f"players: {sizes}", "players", [3, 4, 5])
            for sizes in (
                "3–5",
                "3 - 5",
                "de 3 à 5 joueurs",
                "3 to 5",
                "3,4,5",
                "[5, 3-4]",
                "3, 4 ou 5",
            )
        ),
        ("players: entre 3 et 5", "players", [3, 4, 5]),
        (" players: 4\nchips.start: 90", "players", [4]),
        (
            "scoring:\n  overrides:\n  7D: 9\n  D♠: 3\n  cards: value",
            "scoring.overrides",
            {"7D": 9, "QS": 3},
        ),
        ("play.stops: 7D et QS", "play.stops", ["7D", "QS"]),
        ("players: quatre", "players", [4]),
        ("Grand Opéra :\n  Sweep : NON", "grand_opera.sweep", False),
        ("grand_opera.sweep: Faux", "grand_opera.sweep", False),
        ("play.holding-back: oui", "play.holding_back", "allowed"),
        ("play.blocked: Skip–Rank", "play.blocked", "skip-rank"),
        ("scoring.held_penalty: None", "scoring.held_penalty", "none"),
        ("play.stops: as de pique, V♣ 10 de carreau", "play.stops", ["AS", "10D", "JC"]),
        ("play:\n  stops:\n  • D♠\n  • roi de cœur", "play.stops", ["QS", "KH"]),
        ("extends: hocs\nplay.stops: aucun", "play.stops", []),
        ("extends: dujardin, hocs", "play.stops", ["10D", "JC", "QS"]),
        ("extends:\n  dujardin\n  hocs", "play.stops", ["10D", "JC", "QS"]),
        ("game.minutes: une heure", "game.minutes", 60),
        ("play.run_bonus: aucun", "play.run_bonus", 0),
        ("board.multiplier: double", "board.multiplier", 2),
        ("board.multiplier: fois trois", "board.multiplier", 3),
        ("chips: 100", "chips.start", 100),
        ("décompte: à la valeur", "scoring.cards", "value"),
        ("donne: trois par trois", "deal.packet", 3),
        ("grand opéra: non", "grand_opera.condition", "none"),
        ("scoring:\n  sur le nain jaune: 20", "scoring.overrides", {"7D": 20}),
        ("play.stops: Td, T♠", "play.stops", ["10D", "10S"]),
        ("deal.direction: left", "deal.direction", "clockwise"),
        ("Notre nain jaune\n====\n~~~\nplayers: 4\n~~~", "players", [4]),
        ("Voici nos règles :\n```yaml\nplayers: 4\n```", "players", [4]),
        ("game.minutes: 1 h 30", "game.minutes", 90),
        ("game.rounds: illimité", "game.rounds", None),
        ("board.multiplier: x2", "board.multiplier", 2),
        ("play:\n  king: wrap\nchips:\nplay:\n  suits: followed", "play.king", "wrap"),
        ("chips.start: &n 100\ngame.rounds: *n", "game.rounds", 100),
    ],
)
def test_a_value_as_people_write_it(write, text, key, value):
    assert nj_spec.load(write(text)).rules.plain(key) == value


@pytest.mark.parametrize("card", PACK)
def test_every_card_in_every_spelling(card):
    spellings = [card, card.lower()]
    for language in map(speak, LANGUAGES):
        name = language.card_name(card)
        spellings += [language.card(card), language.card(card) + "\ufe0f", name, name.upper()]
    assert {read_card(spelling) for spelling in spellings} == {card}


@pytest.mark.parametrize(
    "text", ["DC", "RC", "VC", "DP", "7P", "7K", "VT", "11H", "7", "dame", "7DD", ""]
)
def test_what_is_not_surely_a_card(text):
    assert read_card(text) is None


TEXTS = [
    "1902",
    "no",
    "null",
    "010",
    "3:15",
    "Chez Mémé\u00a0: la revanche\u202f!",
    "Attention : ici : on paie",
    "Rendez-vous à 10:30",
    "« Sans 8 » – dit-il",
    "“Chez Mamie”",
    '"Sans 8" se dit bien fort',
    "*Important* : se laver les mains",
    "[Noël] chez nous",
    "@home, 100 % maison",
    "l'as, c'est bas",
    "a\tb",
]


@pytest.mark.parametrize("text", TEXTS)
def test_users_text_is_never_altered(write, text):
    variant = nj_spec.load(write(f"name: {text}\nnotes:\n  - {text}\n  – {text}  # dit Mamie\n"))
    assert [variant.name.fr, *(note.fr for note in variant.notes)] == [text] * 3


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("notes:\n  ➢ Un\n    et Demi\n  ➢ Deux", ["Un et Demi", "Deux"]),
        ("notes:\n  Un, sur\n  deux lignes.\n  Deux.", ["Un, sur deux lignes.", "Deux."]),
        ("remarques:\n  Sens du jeu : à voir", ["Sens du jeu : à voir"]),
        ("notes:\n  -Un\n  -Deux", ["Un", "Deux"]),
        ("notes:\n  * Un\n  \uf0b7\tDeux", ["Un", "Deux"]),
        ("notes:\n  -5 points si on triche\n  - Deux", ["-5 points si on triche", "Deux"]),
        ("notes:\n  1. Un : oui\n  2. Deux\nplayers: 4", ["1. Un : oui", "2. Deux"]),
        ("notes:\n  Attention : on ne triche pas", ["Attention : on ne triche pas"]),
        (
            "notes: [“Un, deux”, « trois, quatre », Rdv : 10:30]",
            ["“Un, deux”", "« trois, quatre »", "Rdv : 10:30"],
        ),
    ],
)
def test_lists_of_notes(write, text, notes):
    assert [note.fr for note in nj_spec.load(write(text)).notes] == notes


def test_colons_in_sources_and_readings(write):
    text = "sources:\n- Larousse : les jeux\n- title : Mamie : 1950\nplay.king: wrap\n"
    variant = nj_spec.load(write(text + "readings:\n  play:\n    king: Mamie dit : oui"))
    assert [source.title.fr for source in variant.sources] == [
        "Larousse : les jeux",
        "Mamie : 1950",
    ]
    assert variant.origin("play.king").reading.fr == "Mamie dit : oui"


def test_text_on_several_lines(write):
    text = "description: Un\n  deux\nnotes:\n- |\n  a : b\n  – c\n- fr: Oui : là\n  en: 'Yes'\n"
    variant = nj_spec.load(write(text))
    assert variant.description.fr == "Un deux"
    assert [(note.fr, note.en) for note in variant.notes] == [
        ("a : b\n– c",) * 2,
        ("Oui : là", "Yes"),
    ]


@given(
    st.text(min_size=1).filter(lambda text: text.strip() and not text.endswith("\n"))
    | st.text('a:#-«»" \u00a0\u202f', min_size=1).filter(str.strip)
    | st.sampled_from(AWKWARD + TEXTS)
)
def test_any_text_that_we_write_reads_back_the_same(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text.yaml"
    path.write_bytes(f"name: {yaml_text(text)}\nnotes:\n  - {yaml_text(text)}\n".encode())
    variant = nj_spec.load(path)
    assert variant.name.fr == variant.notes[0].fr == text
    assert yaml.safe_load(path.read_bytes())["name"] == text


def test_french_spaces_are_written_as_they_are():
    assert yaml_text("Mémé\u00a0: gagné\u202f!") == '"Mémé\u00a0: gagné\u202f!"'


def test_a_record_typed_in_french(write):
    text = (
        "Variant\u00a0: Mistigri+deal.cards={3:2}\r\nplayers : Zoé, Noé, 1902\r\ndealer : 1902\r\n"
        "pots : {dame de pique:6}\r\nrounds :\r\n– hands :\r\n\t\tzoe : valet de cœur, D♠\r\n"
        "\t\tNoé : as de pique R♣\r\n\t\t1902 : [8s, 8h]\r\n  moves : V♥ passe D♠\u202f?\r\n"
    )
    [round_] = nj_spec.replay(write(text.encode("utf-16"))).rounds
    assert (round_.winner, round_.pots["QS"], round_.grand_opera) == ("Zoé", 15, False)


def test_a_title_line_names_a_variant_that_has_no_name(write):
    assert nj_spec.load(write("**Jeu du nain jaune**\nplayers: 4")).name.fr == "Jeu du nain jaune"


def test_the_merge_key_gives_way_to_own_keys_and_to_earlier_merges(write):
    text = """
<<: [{game.rounds: 3}, {game.rounds: 4, chips.start: 70}]
board.stakes: {dame de pique: 7, <<: {QS: 6, KH: 6}}
payments:
  Un: &sou {when: passes, to: kitty, chips: 1}
  Deux:
    <<: *sou
    jetons: 2
"""
    rules = nj_spec.load(write(text)).rules
    assert (rules.game_rounds, rules.chips_start) == (3, 70)
    assert (rules.board_stakes["QS"], rules.board_stakes["KH"]) == (7, 6)
    assert [(p.when, p.chips) for p in rules.payments.values()] == [("passes", 1), ("passes", 2)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("<<: {manches: 3, manches: 4}", "written-twice"),
        ("<<: {jetons: 70}\nmanches: 3\nmanches: 4", "written-twice"),
        ("manches: 3\n<<: 4", "unknown-key"),
    ],
)
def test_the_merge_key_hides_no_mistake(write, text, code):
    assert [problem.code for problem in nj_spec.validate(write(text))] == [code]
