import nj_spec
from nj_spec.files.variants.loader import check, check_file_text
from nj_spec.files.yaml.decoding import decode


def test_parents_apply_depth_first_and_each_only_once(write):
    write("chips.start: 70\ngame.rounds: 3\nnotes: [commune]", "sub/common.yaml")
    write("extends: common.yaml\nchips.start: 80\nnotes: [gauche]", "sub/left.yaml")
    write("extends: sub/common.yaml\ngame.rounds: 5", "right.yaml")
    variant = nj_spec.load(write("extends: [sub\\left.yaml, right.yaml]"))
    assert (variant.rules.chips_start, variant.rules.game_rounds) == (80, 5)
    assert [note.fr for note in variant.notes] == ["commune", "gauche"]


def test_names_are_not_inherited_but_sources_are(write):
    variant = nj_spec.load(write("extends: [mistigri, hocs]", "famille.yaml"))
    assert (variant.name.en, variant.description) == ("famille", None)
    assert [source.url.split("/")[2] for source in variant.sources] == [
        "le-mistigri.fr",
        "en.wikipedia.org",
    ]


def test_tables_merge_and_lists_do_not():
    rules = nj_spec.load("hocs+board.stakes={7D: 10, JC: none}+play.stops=[AS]").rules
    assert dict(rules.board_stakes) == {"7D": 10, "10D": 1, "QS": 3, "KH": 4}
    assert rules.play_stops == ("AS",)


def test_origins():
    variant = nj_spec.load("dujardin+last-standing+chips.start=90")

    def origin(*setting):
        return variant.origin(*setting).kind, variant.origin(*setting).file

    assert origin("scoring.cards") == ("stated", "dujardin")
    assert origin("play.opening") == ("interpreted", "dujardin")
    assert origin("claim.forgotten") == ("default", None)
    assert origin("chips.start") == ("stated", "chips.start=90")
    assert origin("deal.cards", 3) == ("stated", "dujardin")
    assert origin("deal.cards", 2) == ("interpreted", "last-standing")


def test_parts_apply_in_order_and_name_the_whole():
    variant = nj_spec.load("value-scoring + courts-ten+game.rounds=8")
    assert (variant.rules.scoring_cards, variant.rules.game_rounds) == ("courts-ten", 8)
    assert variant.name.fr.startswith("Décompte à la valeur + Figures à dix (")


def test_an_existing_file_is_tried_whole_first(write):
    write("chips.start: 77", "a+b=c.yaml")
    assert nj_spec.load("a+b=c.yaml").rules.chips_start == 77


def test_a_cycle_is_an_error(write):
    write("extends: variant.yaml", "other.yaml")
    [problem] = nj_spec.validate(write("extends: other.yaml"))
    assert "variant.yaml → other.yaml → variant.yaml" in problem.message()


def test_house_rules_are_the_departures_from_the_game_extended(write):
    variant = nj_spec.load(
        write("extends: [dujardin, value-scoring]\nplay.king: new-run\nplayers: 4")
    )
    assert variant.house_rules == ["players", "scoring.cards"]
    assert nj_spec.load("dujardin").house_rules == []


def test_untrusted_input_reads_no_file(write):
    write("chips.start: 77")
    [problem] = check({"extends": "variant.yaml"}, read_files=False).problems
    assert problem.code == "not-a-file"


def test_an_uploaded_file_is_read_like_a_named_one_but_reads_no_other(write):
    text = "extends: dujardin\r\nchips:\r\n\tstart: 90\r\nnotes: [Noël]".encode("cp1252")
    write(text, "Mémé.yaml")
    assert check_file_text(decode(text, ""), "Mémé.yaml").variant == nj_spec.load("Mémé.yaml")
    refused = check_file_text("extends: Mémé.yaml\nplayers: 99", "a.yaml")
    assert [problem.code for problem in refused.problems] == ["not-a-file", "bad-value"]
