"""`new`, colour and progress, in a real terminal."""

import os

import pytest

import nj_spec
from nj_spec.documents.questions.questionnaire import questions
from nj_spec.language import speak
from nj_spec.rules import RULES

from support import PROGRAM, pdf_text

pexpect = pytest.importorskip("pexpect", reason="no terminal to drive on this system")
QUESTIONS = questions(speak("fr"))


def start(*arguments):
    environment = {
        **os.environ,
        "LC_ALL": "",
        "LANG": "fr_FR.UTF-8",
        "TERM": "xterm",
        "NO_COLOR": "",
    }
    return pexpect.spawn(
        PROGRAM[0], [*PROGRAM[1:], *arguments], env=environment, encoding="utf-8", timeout=60
    )


def reply(terminal, question, answer):
    terminal.expect_exact(question)
    terminal.expect_exact("> ")
    terminal.sendline(answer)


def answer_all(terminal, answers, *, common, skipped=()):
    for question in QUESTIONS:
        if question.rule.common == common and question.key not in (*skipped, "payments"):
            reply(terminal, question.text, answers.get(question.key, ""))


def status(terminal):
    terminal.expect(pexpect.EOF)
    terminal.close()
    return terminal.exitstatus


def test_about_ten_questions_come_first_and_the_rest_cover_every_rule():
    common = [question.key for question in QUESTIONS if question.rule.common]
    assert [question.key for question in QUESTIONS[:11]] == common
    assert sorted(question.key for question in QUESTIONS) == sorted(RULES)


def test_a_family_writes_its_variant(folder):
    terminal = start("new", "famille.yaml")
    reply(terminal, "Quel jeu", "7")
    reply(terminal, "Tapez un numéro", "")
    reply(terminal, "Comment s’appellent", "Chez Mémé : 1902")
    answer_all(
        terminal, {"players": "de 2 à 6", "scoring.cards": "2", "game.ruin": "3"}, common=True
    )
    reply(terminal, "questions principales", "non")
    reply(terminal, "primes ou des amendes", "")
    reply(terminal, "cette partie ne finirait pas", "beaucoup")
    reply(terminal, "ne peut pas valoir", "huit")
    reply(terminal, "coutumes", "Le gagnant # choisit le dessert !")
    reply(terminal, "dessert", "")
    reply(terminal, "feuille à imprimer", "oui")
    assert status(terminal) == 0

    text = (folder / "famille.yaml").read_text(encoding="utf-8")
    assert [line for line in text.splitlines() if not line.lstrip().startswith("#")] == [
        "format: 1",
        'name: "Chez Mémé : 1902"',
        "extends: dujardin",
        "players: 2-6",
        "deal:",
        "  cards: {2: 22}",
        "scoring:",
        "  cards: value",
        "game:",
        "  ruin: credit",
        "  rounds: 8",
        "notes:",
        '  - "Le gagnant # choisit le dessert !"',
    ]
    assert "# Joueur ruiné" in text
    assert nj_spec.validate("famille.yaml") == ()
    assert nj_spec.load("famille.yaml").fingerprint in pdf_text(
        (folder / "famille.pdf").read_bytes()
    )


def test_the_other_questions_on_request(folder):
    terminal = start("new", "famille")
    reply(terminal, "Quel jeu", "2")
    reply(terminal, "Comment s’appellent", "")
    answer_all(terminal, {}, common=True)
    reply(terminal, "questions principales", "o")
    answers = {
        "board.stakes": "7♦: 10, 7 de trèfle: 1",
        "play.stops": "dame de pique",
        "grand_opera.sweep": "1",
        "chips.denominations": "1, 2 et 20",
        "board.layout": "7♦, 7♣, 10♦, V♣, D♠, R♥",
        "deal.jokers": "2 jokers",
    }
    # `classic` has no penalty, and pays 1 chip a card anyway.
    idle = ["grand_opera.scale", "grand_opera.penalty_chips", "scoring.order"]
    idle += ["scoring.held_multiplier", "scoring.held_paid_to"]
    answer_all(terminal, answers, common=False, skipped=idle)
    reply(terminal, "primes ou des amendes", "")
    reply(terminal, "coutumes", "")
    reply(terminal, "feuille à imprimer", "non")
    assert status(terminal) == 0
    assert (
        nj_spec.load("famille.yaml").rules
        == nj_spec.load(
            "classic+board.stakes={7D: 10, 7C: 1}+play.stops=QS+deal.jokers=2"
            "+chips.denominations=[1, 2, 20]+board.layout=[7D, 7C, 10D, JC, QS, KH]"
        ).rules
    )
    assert [path.name for path in folder.iterdir()] == ["famille.yaml"]


def test_a_family_builds_its_payments_and_says_a_rule_in_its_own_words(folder):
    terminal = start("new", "famille")
    reply(terminal, "Quel jeu", "")
    reply(terminal, "Comment s’appellent", "")
    for question in QUESTIONS[:11]:
        if question.key in ("players", "play.king"):
            reply(terminal, question.text, "autrement")
            reply(terminal, "en une phrase", f"À la façon de Mamie ({question.key}).")
            reply(terminal, "le plus", "")
        else:
            reply(terminal, question.text, "")
    reply(terminal, "questions principales", "non")
    for asked, answer in [
        ("primes ou des amendes", "3"),
        ("Autre chose", "en écrire une"),
        ("Quand…", "un joueur pose une carte"),
        ("quelles cartes", "la licorne"),
        ("licorne", "roi de cœur, as de pique"),
        ("certaine carte", "non"),
        ("2e carte", "3"),
        ("qui donne", "2"),
        ("Combien de jetons", "0"),
        ("nombre entier", "4"),
        ("à qui", "ce joueur"),
        ("Quel nom", "Le brelan"),
        ("Autre chose", "en retirer une"),
        ("Laquelle", "La cagnotte"),
        ("Autre chose", "en faire passer une avant la précédente"),
        ("Autre chose", "en modifier une"),
        ("Laquelle", "2"),
        *[("Quand…", ""), ("qui donne", ""), ("Combien", "2"), ("à qui", ""), ("Quel nom", "")],
        *[("Autre chose", ""), ("coutumes", ""), ("feuille à imprimer", "non")],
    ]:
        reply(terminal, asked, answer)
    assert status(terminal) == 0
    made = nj_spec.load("famille.yaml")
    assert list(made.instead) == ["players", "play.king"]
    assert list(made.rules.plain("payments").items()) == [
        (
            "Le brelan",
            {"when": "lays", "cards": ["AS", "KH"], "in_a_row": 3, "chips": 4}
            | {"from": "opponents", "to": "player"},
        ),
        ("Le sou du sans", {"when": "says-sans", "from": "player", "to": "kitty", "chips": 2}),
    ]


def test_it_never_overwrites_without_asking(write):
    path = write("name: avant\n", "famille.yaml")
    terminal = start("new", "famille.yaml")
    reply(terminal, "existe déjà", "")
    assert (status(terminal), path.read_text()) == (1, "name: avant\n")


@pytest.mark.parametrize(("key", "expected"), [("c", 130), ("d", 1)])
def test_stopping_half_way_loses_nothing(write, key, expected):
    path = write("name: avant\n", "famille.yaml")
    terminal = start("new", "famille.yaml")
    reply(terminal, "existe déjà", "oui")
    terminal.expect_exact("[1] > ")
    terminal.sendcontrol(key)
    assert (status(terminal), path.read_text()) == (expected, "name: avant\n")
    assert "Traceback" not in terminal.before


def test_a_terminal_gets_colour_and_a_progress_bar(folder):
    terminal = start("run", "dujardin", "--players", "8", "--games", "20")
    assert status(terminal) == 0
    assert "Parties en cours" in terminal.before
    assert "\x1b[1;32m" in terminal.before
