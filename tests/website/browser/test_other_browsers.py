"""One whole visit, and its printing, in the engines of Safari and of Firefox."""

import json

import pytest

import nj_spec

from support import pdf_text, read_pdf, spaced
from website.asking import BLANK
from website.browser.engines import firefox, until, webkit
from website.browser.visiting import link_to, scanned

COUSINS = BLANK | {"name": "Chez Paul", "answers": {"play.king": "wrap"}}


class Tab:
    def __init__(self, engine):
        self.engine = engine

    def on(self, selector, code):
        """Runs `code` on `it`, once there is such an element."""
        found = f"document.querySelector({json.dumps(selector)})"
        until(lambda: self.engine.evaluate(f"{found} !== null"))
        return self.engine.evaluate(f"((it) => {{ {code} }})({found})")

    def click(self, selector):
        self.on(selector, "it.click()")

    def type(self, selector, text):
        """Letter by letter, with no pause."""
        each = "it.value += letter; it.dispatchEvent(new Event('input', { bubbles: true }))"
        self.on(selector, f"it.value = ''; for (const letter of {json.dumps(text)}) {{ {each} }}")

    def sheet(self, view):
        self.on(f"[data-view={view}] #print:enabled", "")
        return spaced(self.on("#sheet", "return it.textContent"))

    def printed(self):
        """Its one page, on which the two halves stand side by side."""
        until(lambda: self.engine.evaluate("document.fonts.status === 'loaded'"))
        pdf = self.engine.print()
        assert len(read_pdf(pdf).pages) == 1
        return pdf


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_whole_visit(host, tmp_path, start):
    with start(tmp_path) as engine:
        tab = Tab(engine)
        engine.goto(host.address + "rules.html")
        assert nj_spec.load("dujardin").fingerprint in pdf_text(tab.printed())

        engine.goto(host.address + "ours.html")
        tab.sheet("edit")
        engine.evaluate("(window.errors = [], window.onerror = (text) => errors.push(text), 0)")
        tab.type("#name", "Chez Mémé")
        tab.type("#notes", "Le gagnant choisit le dessert, et le perdant fait la vaisselle. " * 2)
        tab.type("[name='chips.start']", "9")
        tab.click("[data-rule='chips.start'] .problem button")
        tab.click("[name='scoring.cards'][value=value]")
        assert "Chez Mémé" in tab.sheet("edit")

        engine.evaluate(f"location.hash = '{link_to(COUSINS).removeprefix('ours.html')}'")
        assert "Chez Paul" in tab.sheet("rules")
        tab.click("#compare-received")
        tab.on("#agreement:not([hidden])", "")
        for key, side in (("play.king", 3), ("scoring.cards", 2), ("note.0", 2)):
            tab.click(f"[data-key='{key}'] > :nth-child({side}) input")
        tab.click("#agree")
        fingerprint = nj_spec.load("dujardin+play.king=wrap+scoring.cards=value").fingerprint
        assert fingerprint in tab.sheet("rules")
        assert engine.evaluate("errors") == []
        [address] = scanned(tab.printed())

        tab.on("body.offline-ready", "")
        host.down = True
        engine.goto(host.address + "index.html")
        engine.goto(address)
        assert fingerprint in tab.sheet("rules")
        assert "déjà sur votre étagère" in tab.on("#kept", "return it.textContent")
