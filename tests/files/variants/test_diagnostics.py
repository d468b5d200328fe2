import pytest

import nj_spec

from support import LANGUAGES, spaced


def test_a_diagnostic_in_full(cli, write):
    write("extends: dujardin\nscoring:\n  cards: valeu\n")
    assert cli("validate", "variant.yaml").err.splitlines() == [
        "error[bad-value]: Cards left in hand: `scoring.cards` cannot be `valeu`.",
        " --> variant.yaml:3:10",
        "  |",
        "3 |   cards: valeu",
        "  |          ^^^^^",
        "  = fix: Did you mean `value`? This rule takes `per-card`, `value` or `courts-ten`.",
        "",
    ]


@pytest.mark.parametrize(
    ("text", "code", "line", "column", "mentions"),
    [
        ("name: a\nchips.start: 1,000", "ambiguous-number", 2, 14, "1000"),
        ("chips.start: 12.5", "bad-value", 1, 14, "12.5"),
        ("chips.start: -60", "bad-value", 1, 14, "-60"),
        ("chips.start: 1e3", "bad-value", 1, 14, "1e3"),
        ("chips.start: 60 minutes", "bad-value", 1, 14, "60 minutes"),
        ("chips:\n\tstart: beaucoup", "bad-value", 2, 9, "beaucoup"),
        ("players: 8-3", "bad-value", 1, 10, "3-8"),
        ("players: 3-20", "bad-value", 1, 10, "12"),
        ("board.stakes: {7D: 0}", "bad-value", 1, 20, "none"),
        ("board.stakes: 5", "bad-value", 1, 15, "10"),
        ("deal.cards: {13: 4}", "bad-table-size", 1, 14, "13"),
        ("play.stops: 10D 11H", "unknown-card", 1, 17, "11H"),
        ("play.stops: [dame de piqe]", "unknown-card", 1, 14, "dame de pique"),
        ("play.stops: [QS, D♠]", "written-twice", 1, 18, "D♠"),
        ("scoring.cards: value\nscoring:\n  cards: value", "written-twice", 3, 3, "1"),
        ("deal.cards: {3: 14, '03': 13}", "written-twice", 1, 21, "03"),
        ("chips:\n  start:", "no-value", 2, 3, "chips.start"),
        ("scoring: 2", "section-needs-rules", 1, 10, "`scoring`"),
        ("chips: -5", "bad-value", 1, 8, "chips.start"),
        ("name: a\njouers: 4", "unknown-key", 2, 1, "joueurs"),
        ("name: a\ncartes: 12", "unknown-key", 2, 1, "scoring.cards"),
        ("scoring.held_penalty: double", "ambiguous-value", 1, 23, "match-stake"),
        ("play.opener: à droite du donneur", "bad-value", 1, 14, "after-dealer"),
        ("chips.start: deux trois", "bad-value", 1, 14, "deux trois"),
        ("game.rounds: 2 par joueur", "bad-value", 1, 14, "2 par joueur"),
        ("> name: a\n> players: 4", "syntax-quoted-mail", 1, 3, ">"),
        ("name: a\nplayers: 4\n\nBises, Mamie", "syntax-signature", 4, 1, "signature"),
        ("name: a\n-- \nPaul\nTél : 06", "syntax-signature", 2, 1, "signature"),
        ("notes:\n- a\n\nEnvoyé de mon téléphone", "syntax-signature", 4, 1, "signature"),
        ("name: a\nextends dujardin", "syntax-colon", 2, 1, ""),
        ("extends dujardin\n\nplayers: 4", "syntax-colon", 1, 1, ""),
        ("notes:\n  - Un.\n  Deux.\nplayers: 4", "syntax-dash", 3, 3, ""),
        ("notes:\n- Un.\nDeux.\n- Trois.", "syntax-dash", 3, 1, ""),
        ("notes:\n  - Un.\n  Attention : deux.", "syntax-dash", 3, 3, ""),
        ("notes:\n  Un.\n  - Deux.", "syntax-dash", 2, 3, ""),
        ("notes:\n  On range\n  Attention : pas de triche", "syntax-dash", 2, 3, ""),
        ("notes:\n  - Un.\n  players: 4", "syntax-indent", 3, 3, ""),
        ("description: Un\n  suite : deux", "syntax-colon-in-text", 2, 3, ""),
        ("extends:\n  - dujardin\n  hocs", "syntax-dash", 3, 3, ""),
        ("notes:\n  - On coupe,\n    et surtout : on range", "syntax-colon-in-text", 3, 5, ""),
        ("notes:\n  - [à vérifier]", "brackets-in-text", 2, 5, "[à vérifier]"),
        ("name: [à vérifier]", "brackets-in-text", 1, 7, "[à vérifier]"),
        ("board.stakes: {7D: 1,500}", "syntax-comma", 1, 22, "`1500`"),
        ("name: {fr: Oui, bien sûr}", "syntax-comma", 1, 17, "bien sûr"),
        ("board.stakes: {7D: 1, QS:}", "no-value", 1, 23, "QS"),
        ("game:\n  players: 4", "unknown-key", 2, 3, "players"),
        ("name: {fr: a, de: b}", "unknown-key", 1, 15, "fr, en"),
        ("sources:\n- url: x", "wrong-shape", 2, 3, "title"),
        ("readings:\n  play.king: x", "reading-without-rule", 2, 3, "play.king"),
        ("name: a\n  extends: dujardin", "syntax-indent", 2, 3, ""),
        ("name: a\n  game.rounds   : 5", "syntax-indent", 2, 3, ""),
        ("notes:\n- a\n  Grand Opéra sweep:non", "syntax-indent", 3, 3, ""),
        ("players:\n  - 3\n   - 6", "syntax-indent", 3, 4, ""),
        ("board.stakes:\n  7D: 10\n    D♠: 3", "syntax-indent", 3, 5, ""),
        ("board:\n  7D: 10\n  stakes: {7D: 9}", "written-twice", 3, 12, "7D"),
        ("play.stops: V de C", "ambiguous-card", 1, 13, "JH"),
        ("notes:\n  - #1 on ne triche pas", "text-cut-by-comment", 2, 4, "#1"),
        ("sources:\n  - Mamie # 2", "text-cut-by-comment", 2, 5, "# 2"),
        ("notes:\n  - a\n     - b", "syntax-indent", 3, 6, ""),
        ("chips:\n    start: 9\n  x: 1", "syntax-indent", 3, 3, ""),
        ("name: a\nextends dujardin\nplayers: 4", "syntax-colon", 2, 1, ""),
        ("scoring: cards: value", "syntax-one-per-line", 1, 15, ""),
        ('name: "a\nchips.start: 90\ndescription: b"', "syntax-quote", 1, 7, ""),
        ("deal:\n  cards: {3: 15, 4: 12\nname: a", "syntax-bracket", 2, 10, ""),
        ('name: "C:\\Mamie"', "syntax-escape", 1, 11, ""),
        ("name: !!python/object/apply:os.getcwd []", "yaml-tag", 1, 7, ""),
        ("name: a\n---\nname: b", "several-documents", 3, 1, "---"),
        ("name: Table #3", "text-cut-by-comment", 1, 7, "#3"),
        ("{\\rtf1\\ansi name: a}", "formatted-document", 1, 1, "TextEdit"),
        ("variant: dujardin\nrounds: []", "record-not-variant", 1, 1, "replay"),
        ("extends: absent.yaml", "missing-file", 1, 10, "absent.yaml"),
        ("extends: https://example.com/a.yaml", "not-a-file", 1, 10, "example.com"),
        # The checks that depend on a broken line keep quiet.
        ("extends: two-playr\nplayers: 2-4", "unknown-variant", 1, 10, "two-player"),
        ("players: 2-4\ndeal:\n  card: {2: 22}", "unknown-key", 3, 3, "cards"),
        ("game: {ruin: credit, rounds: huitt}", "bad-value", 1, 30, "huitt"),
    ],
)
def test_one_mistake_gives_one_problem_in_the_right_place(
    write, text, code, line, column, mentions
):
    [problem] = nj_spec.validate(write(text))
    assert (problem.code, problem.place.line, problem.place.column) == (code, line, column)
    for lang in LANGUAGES:
        assert mentions in spaced(problem.message(lang))


def test_all_problems_come_at_once(write):
    text = "nme: a\nplay:\n  king: wrapp\nchips:\n    start: 9\n  x: 1\nboard.stakes: {DC: 1}\n"
    found = [(problem.place.line, problem.code) for problem in nj_spec.validate(write(text))]
    assert found == [
        (1, "unknown-key"),
        (3, "bad-value"),
        (6, "syntax-indent"),
        (7, "ambiguous-card"),
    ]


def test_a_conflict_points_at_the_users_line_and_names_the_other_file(write):
    write("chips.start: 20", "parent.yaml")
    path = write("extends: parent.yaml\nboard.multiplier: 2")
    [problem] = nj_spec.validate(path)
    assert (problem.place.file, problem.place.line) == (str(path), 2)
    assert "parent.yaml" in problem.message()


def test_a_conflict_between_parents_points_at_extends(write):
    [problem] = nj_spec.validate(write("name: a\nextends: [high-stakes, opera-single-run]"))
    assert problem.place.line == 2
    assert "opera-single-run" in problem.message()


def test_a_fault_in_an_expression_is_underlined():
    [problem] = nj_spec.validate("dujardin+hocz+game.rounds=8")
    assert problem.place.underlined() == ("dujardin+hocz+game.rounds=8", "         ^^^^")


def test_a_quoted_line_cannot_act_on_the_terminal(write):
    [problem] = nj_spec.validate(write("name: a\nplay.king: \x1b[2J\u202e" + "x" * 5000))
    assert not {"\x1b", "\u202e"} & set(problem.show())
    assert len(problem.show()) < 600


@pytest.mark.parametrize(
    ("word", "columns"),
    [("Mémé", 4), ("Me\u0301me\u0301", 4), ("黄色", 4), ("a\u200bb", 2), ("👨\u200d👩\u200d👧", 2)],
)
def test_carets_stand_under_the_fault_whatever_comes_before(word, columns):
    place = nj_spec.Place("", 1, len(word) + 1, 1, word + "x")
    assert place.underlined()[1] == " " * columns + "^"
