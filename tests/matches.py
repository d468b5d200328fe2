"""Games against bots, for the tests of the model, of its words and of its screens."""

import random
from dataclasses import replace

import nj_spec
from nj_spec.cards import in_order
from nj_spec.files.records.record import RecordedRound
from nj_spec.game.match import Match

FAMILY = {
    "name": "Chez nous",
    "extends": "dujardin",
    "deal.jokers": 1,
    "game.rounds": 2,
    "game.leftover": "shared",
    "chips.start": 100,
    "payments": {
        "Le sou du sans": {"when": "says-sans", "to": "kitty", "chips": 1},
        "Le joker gardé": {"when": "left-with", "cards": ["JOKER1"], "to": "kitty", "chips": 5},
    },
    "instead": {"deal.first_dealer": "Le plus âgé donne en premier."},
}


def started(variant, players=4, bot="strong", seed=1):
    match = Match(nj_spec.load(variant), players, bot, seed)
    match.deal()
    return match


def rigged(changes, *hands, bot="lowest", payments=None):
    """The person holds the first hand, and opens."""
    hands = {seat: in_order(hand.split()) for seat, hand in enumerate(hands)}
    deal = f"players={len(hands)}+deal.cards={{{len(hands)}: {len(hands[0])}}}"
    variant = nj_spec.load(f"classic+{deal}+{changes}")
    variant = replace(variant, rules=variant.rules.changed({"payments": payments or {}}))
    match = Match(variant, len(hands), bot, 1)
    match.restore([RecordedRound(hands, ())])
    return match


def step(match, chance):
    """The person plays at random, and forgets every other claim."""
    if match.between_rounds:
        match.deal()
    elif match.waits_for_bot:
        match.advance()
    elif match.calling:
        chance.choice([match.claim, match.go_on])()
    else:
        match.play(chance.choice(match.turn.moves))


def moments(match, seed=1):
    """Stops after each step, to the end of the game."""
    chance = random.Random(seed)
    while not match.over:
        step(match, chance)
        yield


def finish_round(match):
    chance = random.Random(1)
    while not match.between_rounds:
        step(match, chance)


def final_chips(replay, last=None):
    shares = replay.leftover or {}
    return {name: n + shares.get(name, 0) for name, n in (last or replay.rounds[-1]).chips.items()}
