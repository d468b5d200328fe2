"""`new`, colour and progress, in a real terminal."""

import os

import pytest

import nj_spec
from nj_spec.documents.questions.memory import first_questions
from nj_spec.documents.questions.questionnaire import questions
from nj_spec.language import speak
from nj_spec.rules import RULES

from support import PROGRAM, pdf_text

pexpect = pytest.importorskip("pexpect", reason="no terminal to drive on this system")
QUESTIONS = questions(speak("fr"))
REMEMBERED = first_questions(speak("fr"))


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


def remember(terminal, answers):
    for question in REMEMBERED:
        reply(terminal, question.text, answers.get(question.key, "je ne sais pas"))


def answer_all(terminal, answers, *, common, skipped=()):
    skipped = [*skipped, *(question.key for question in REMEMBERED)]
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
    remember(terminal, {"scoring.cards": "la valeur", "play.holding_back": "non"})
    reply(terminal, "À combien", "?")  # to settle the tie
    reply(terminal, "après un roi", "aucune idée")
    reply(terminal, "partir de ce jeu", "non")
    reply(terminal, "Quel jeu", "7")
    reply(terminal, "Tapez un numéro", "règle")
    reply(terminal, "Cela peut vouloir dire", "Dujardin")
    reply(terminal, "Comment s’appellent", "Chez Mémé : 1902")
    answer_all(
        terminal,
        {"players": "de 2 à 6", "game.ruin": "à crédit"},
        common=True,
        skipped=["play.king"],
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
    remember(terminal, {"claim.forgotten": "3", "deal.direction": "inverse"})
    reply(terminal, "Règle classique", "oui")
    reply(terminal, "Comment s’appellent", "")
    answer_all(terminal, {"chips.start": "200"}, common=True)
    reply(terminal, "questions principales", "o")
    answers = {
        "board.stakes": "7♦: 10, 7 de trèfle: 1",
        "play.stops": "dame de pique",
        "grand_opera.sweep": "oui",
        "deal.packet": "aucune idée",
        "chips.denominations": "1, 2 et 20",
        "board.layout": "7♦, 7♣, 10♦, V♣, D♠, R♥",
        "deal.jokers": "2 jokers",
    }
    # `classic` has no penalty, and pays 1 chip a card anyway.
    idle = ["grand_opera.scale", "grand_opera.penalty_chips", "scoring.order"]
    idle += ["scoring.held_multiplier", "scoring.held_paid_to"]
    answer_all(terminal, answers, common=False, skipped=idle)
    reply(terminal, "primes ou des amendes", "non")
    reply(terminal, "coutumes", "")
    reply(terminal, "feuille à imprimer", "non")
    assert status(terminal) == 0
    assert (
        nj_spec.load("famille.yaml").rules
        == nj_spec.load(
            "classic+chips.start=200+board.stakes={7D: 10, 7C: 1}+play.stops=QS+deal.jokers=2"
            "+chips.denominations=[1, 2, 20]+board.layout=[7D, 7C, 10D, JC, QS, KH]"
        ).rules
    )
    assert [path.name for path in folder.iterdir()] == ["famille.yaml"]


def test_a_family_builds_its_payments_and_says_a_rule_in_its_own_words(folder):
    terminal = start("new", "famille")
    remember(terminal, {})
    reply(terminal, "Sans souvenir précis", "")
    reply(terminal, "Comment s’appellent", "")
    for question in (q for q in QUESTIONS[:11] if q.text not in [r.text for r in REMEMBERED]):
        if question.key in ("players", "play.king"):
            reply(terminal, question.text, "autrement")
            reply(terminal, "en une phrase", f"À la façon de Mamie ({question.key}).")
            reply(terminal, "le plus", "")
        else:
            reply(terminal, question.text, "200" * (question.key == "chips.start"))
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


def test_it_warns_of_chips_that_run_out_and_offers_more(folder):
    terminal = start("new", "famille")
    remember(terminal, {})
    reply(terminal, "partir de ce jeu", "")
    reply(terminal, "Comment s’appellent", "")
    answer_all(terminal, {"chips.start": "20"}, common=True)
    reply(terminal, "questions principales", "")
    reply(terminal, "primes ou des amendes", "")
    reply(terminal, "en deux manches au plus", "oui")
    reply(terminal, "coutumes", "")
    reply(terminal, "feuille à imprimer", "non")
    assert status(terminal) == 0
    [table] = nj_spec.simulate("famille.yaml", players=4, games=60, seed=7).tables
    assert table.metrics["median_rounds"].value >= 4


def test_cousins_agree_point_by_point_and_a_clash_is_asked_again(write):
    write("name: Anne\nextends: [dujardin, two-player]\nnotes: [On chante., On danse.]", "a.yaml")
    jar = (
        "{Le sou: {when: says-sans, to: kitty, chips: 1}, Le pot: {when: deals, to: 7D, chips: 1}}"
    )
    write(f"name: Bruno\nextends: dujardin\nplay.king: wrap\npayments: {jar}", "b.yaml")
    terminal = start("agree", "a.yaml", "b.yaml", "-o", "c.yaml", "--take", "play.king=2")
    for asked, answer in [
        ("(1/6) Nombre de joueurs", ""),
        ("Tapez un numéro", "Anne"),
        ("Ce choix va avec", "2"),
        ("ne vont pas ensemble", "1"),
        *[("Le sou", "Bruno"), ("Le pot", "on s’en passe"), ("On chante", "2"), ("On danse", "1")],
    ]:
        reply(terminal, asked, answer)
    assert status(terminal) == 0
    agreed = nj_spec.load("c.yaml")
    assert (agreed.rules.players[0], agreed.rules.play_king) == (2, "wrap")
    assert ([*agreed.rules.payments], [n.fr for n in agreed.notes]) == (["Le sou"], ["On danse."])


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
    terminal.expect_exact("] > ")
    terminal.sendcontrol(key)
    assert (status(terminal), path.read_text()) == (expected, "name: avant\n")
    assert "Traceback" not in terminal.before


def test_a_terminal_gets_colour_and_a_progress_bar(folder):
    terminal = start("run", "dujardin", "--players", "8", "--games", "20")
    assert status(terminal) == 0
    assert "Parties en cours" in terminal.before
    assert "\x1b[1;32m" in terminal.before
