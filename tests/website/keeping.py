"""A score keeper without a browser: it taps only the buttons that the screen has."""

import json
import re
from html.parser import HTMLParser

import nj_spec
from nj_spec.website.keeper.stored import new_game

from support import spaced
from website.asking import ask

NAMES = ["Anne", "Bruno", "Chloé", "David"]


class Screen(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.taps, self.fields, self._words = [], [], []
        self.feed(html)
        self.text = spaced(" ".join(self._words))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.taps += [json.loads(found["data-tap"])] if "data-tap" in found else []
        self.fields += [found["name"]] if tag in ("input", "select") else []

    def handle_data(self, data):
        self._words.append(data)


class Table:
    def __init__(self, variant="dujardin", names=NAMES, lang="en", **chips):
        """The last named deals first."""
        self.lang, self.now, self.game = lang, 1_000_000, new_game(nj_spec.load(variant), 0)
        self.send()
        if names:
            self.submit(**{f"name{row}": name for row, name in enumerate(names)}, **chips)
            self.tap("first", len(names) - 1)

    def send(self, *taps):
        made = [{"tap": tap, "on": self.on, "now": self.now} for tap in taps]
        reply = ask("tap", self.lang, game=self.game, taps=made, now=self.now)
        assert reply["problems"] == []
        self.show(reply)

    def show(self, reply):
        self.summary = reply["summary"]
        self.game, self.on, self.html = reply["game"], reply["on"], reply["html"]
        self.screen, self.name = Screen(self.html), self.on.partition(":")[0]
        self.text = self.screen.text

    def tap(self, *tap):
        assert list(tap) in self.screen.taps, (self.name, self.screen.taps)
        self.send(list(tap))

    def go(self, screen, **more):
        wanted = {"screen": screen, **more}.items()
        self.send(next(t for t in self.screen.taps if t[0] == "go" and wanted <= t[1].items()))

    def submit(self, **fields):
        assert set(fields) <= set(self.screen.fields)
        self.send(["submit", fields])

    def take(self, card, seat, fate="took"):
        self.go("box", card=card)
        self.tap("box", card, fate, seat)

    def finish(self, winner, cards=1):
        """By counts, with no Grand Opéra. It stops on what comes of it."""
        self.tap("finish")
        self.tap("winner", winner)
        while self.name == "hand":
            self.tap("count", cards)

    def play(self, winner, cards=1):
        self.finish(winner, cards)
        if self.name != "table":
            self.go("table")

    def receive(self, other):
        """The game as another phone has it."""
        link = ask("send_game", game=other.game, address="")["link"]
        self.now = max(self.now, other.now)
        self.show(ask("receive_game", self.lang, link=link, ours=self.game, taps=[], now=self.now))

    def chips(self):
        rows = re.findall(r"(?s)<bdi>([^<]*)</bdi>(?:(?!<bdi>).)*?<b>([^<]*)</b>", self.html)
        return {name: int(re.sub(r"[\s,]", "", n).replace("−", "-")) for name, n in rows}

    def record(self):
        return ask("game_record", game=self.game, date="2026-01-01")["yaml"]
