"""A program written against release 1. `program-1.json` is what release 1 printed for it."""

import dataclasses
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import nj_spec

NAMES = """AmountError ChipsAdvice Comparison Difference Effect Estimate Game IllegalMoveError
InputError Measurement Origin Place Problem Replay RoundResult Rules Simulation Source TableReport
Text Turn Variant Witness WorkerError bundled diff events load render replay schema simulate
validate"""
HOUSE_RULES = """courts-ten dealer-opens dealer-stakes forfeit-forgotten high-stakes hocs
last-standing light-penalty next-held opera-alone opera-double opera-full-payment opera-single-run
round-the-corner run-bonus same-suit skip-rank swapped-courts two-player value-scoring"""
RULES = """players chips.start board.stakes board.multiplier board.staked_by deal.cards deal.packet
deal.first_dealer deal.direction play.opener play.opening play.suits play.holding_back play.king
play.stops play.blocked play.run_bonus claim.when claim.forgotten scoring.cards scoring.overrides
scoring.held_penalty grand_opera.condition grand_opera.restarts grand_opera.sweep grand_opera.scale
grand_opera.multiplier grand_opera.penalty_chips game.ruin game.rounds game.minutes"""
TURN = "seat hand moves leads laid last_card last_seat hand_sizes chips pots"
PLAYED = {
    "dujardin": (3, 8),
    "classic": (5,),
    "mistigri+hocs+run-bonus+skip-rank+round-the-corner": (4,),
    "dujardin+last-standing+value-scoring+same-suit+game.rounds=12": (6,),
    "next-held+dealer-opens+dealer-stakes+opera-double+deal.cards={7: 2}+game.minutes=40": (7,),
    "game.ruin=credit+game.rounds=4+play.opening=longest-run+scoring.overrides={7D: 20}": (4,),
}
LOWEST = {"bots": "lowest", "games": 30, "seed": 3, "minutes_per_round": 5}


def fields(value, names):
    return {name: getattr(value, name) for name in names.split()}


def digest(rules):
    values = [rules[key] for key in RULES.split()]
    return zlib.crc32(repr(values).encode())


def variants():
    names = ["dujardin", "mistigri", *HOUSE_RULES.split()]
    ours = nj_spec.load({"name": "Chez Mamie", "extends": "dujardin", "chips": {"start": 100}})
    by_hand = nj_spec.Variant(nj_spec.Text("a", "b"), nj_spec.Rules(chips_start=80))
    return {
        "fingerprints": {name: nj_spec.load(name).fingerprint for name in names},
        "in any order": {
            f"{first}+{last}": digest(nj_spec.load(f"{first}+{last}").rules)
            for game in ("dujardin", "classic", "mistigri")
            for rule in [*HOUSE_RULES.split(), "double-forgotten", "play.opening=lowest"]
            for first, last in ((game, rule), (rule, game))
        },
        "bundled": set(names) <= set(nj_spec.bundled()),
        "ours": fields(ours, "house_rules fingerprint notes"),
        "rules": fields(ours.rules, "chips_start scoring_cards stakes stake_total players"),
        "by name": [ours.rules["chips.start"], ours.rules.price("KH"), ours.name.fr],
        "origins": [fields(ours.origin(key), "kind file") for key in ("play.king", "game.rounds")],
        "by hand": nj_spec.load(by_hand).fingerprint,
        "schema": nj_spec.schema("fr")["properties"]["play.king"]["enum"],
        "problems": [fields(p, "code severity rule") for p in nj_spec.validate("chips.start=10")],
        "pdf": nj_spec.render(ours, format="pdf", lang="fr", parts=["sheet", "grid"])[:4].decode(),
    }


def stepping(folder):
    game = nj_spec.Game("mistigri+hocs+run-bonus+game.rounds=2", players=5, seed=7)
    story = []
    while not game.over:
        turn = game.turn
        happened = game.play(turn.moves[-1 if len(story) % 5 == 4 else 0], announced=turn.seat != 2)
        events = [f"{type(event).__name__}{dataclasses.astuple(event)}" for event in happened]
        story.append([fields(turn, TURN) if len(story) % 10 == 0 else None, " ".join(events)])
    game.save(folder / "game.yaml")
    replay = nj_spec.replay(folder / "game.yaml")
    return {
        "story": story,
        "end": fields(game, "rounds chips pots winners"),
        "replay": replay.as_json(),
        "dealers": [round_.dealer for round_ in replay.rounds],
    }


def measuring():
    options = {"measure": True, "players": 4, **LOWEST}
    others = ("classic+claim.forgotten=forfeit", "dujardin+high-stakes+last-standing")
    comparison = nj_spec.diff("dujardin+game.rounds=6", *others, **options)
    advised = nj_spec.simulate("deal.cards={8: 3}", players=8, target_rounds=3, **LOWEST)
    runs = [nj_spec.simulate(v, players=n, **LOWEST).as_json() for v, n in PLAYED.items()]
    return {
        # Fingerprints are held above: that of `classic` follows its table manners.
        "runs": [{**run, "fingerprint": len(run["fingerprint"])} for run in runs],
        "measurements": [each.as_json() for each in comparison.measurements],
        "advice": advised.tables[0].advice.as_json(),
    }


def commands(folder):
    def answer(*arguments):
        command = [sys.executable, "-m", "nj_spec", *arguments, "--json", "--lang", "en"]
        return json.loads(subprocess.run(command, capture_output=True, cwd=folder).stdout)

    shown = answer("show", "dujardin+two-player")
    [difference] = answer("diff", "dujardin", "dujardin+skip-rank", "--witness", "w")["differences"]
    return {
        "list": fields_of(answer("list")[0], "id kind name fingerprint"),
        "show": {key: shown["rules"][key] for key in ("players", "deal.cards", "game.rounds")},
        "validate": fields_of(answer("validate", "players=9")["problems"][0], "code rule column"),
        "diff": difference | {"witness": Path(difference["witness"]).name},
        "replay": answer("replay", "game.yaml"),
    }


def fields_of(entry, names):
    return {name: entry[name] for name in names.split()}


def results():
    with tempfile.TemporaryDirectory() as scratch:
        found = {
            "names": [name for name in NAMES.split() if hasattr(nj_spec, name)],
            "variants": variants(),
            "stepping": stepping(Path(scratch)),
            "measuring": measuring(),
            "commands": commands(Path(scratch)),
        }
    return json.loads(json.dumps(found))


if __name__ == "__main__":
    print(json.dumps(results()))
