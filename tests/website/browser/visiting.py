"""What a visitor does, for the tests to say in few words."""

import io
import os
import re
import subprocess

import pytest

import nj_spec
from nj_spec.language import speak
from nj_spec.website.rules.answers import state_of
from nj_spec.website.rules.links import pack

from support import spaced

PATIENCE_MS = int(os.environ.get("NJ_SPEC_PATIENCE", "180")) * 1000
_FEATURES_OFF = (
    # Playwright's own choice, which ours replaces.
    "AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync "
    "DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay "
    "MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch "
    "ThirdPartyStoragePartitioning "
    # Every window would spend a second on an address bar that nobody sees.
    "InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIOmniboxAimPopup "
    "WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton"
)
QUIET = [
    f"--disable-features={','.join(_FEATURES_OFF.split())}",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
# Optimising Pyodide's WebAssembly costs a short visit more than all the rest.
UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation"
JARGON = re.compile(
    r"`|(?i:python|yaml|pyodide|\bgraine\b|\bseed\b|\blowest\b|\bstrong\b)|--[a-z]|\+[a-z]"
    r"|\b(?:[AJQK]|\d{1,2})[CDHS]\b|\b(?:chips|board|deal|play|claim|scoring|grand_opera|game)\.[a-z]"
)


def require(needs):
    if missing := ", ".join(name for name, found in needs.items() if not found):
        stop = pytest.fail if os.environ.get("NJ_SPEC_REQUIRE_BROWSER") else pytest.skip
        stop(f"the browser tests need {missing}")


class Visitor:
    """One browser profile, and so one shelf."""

    def __init__(self, context, host, expect_errors):
        self.context, self.errors, self.requests = context, [], []
        self._host, self._expect_errors = host, expect_errors
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: self.requests.append(request.url))

    def open(self, path=None):
        """In a new tab."""
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._on_console)
        if path:
            page.goto(path if "://" in path else self._host.address + path)
        return page

    def leave(self):
        self.context.close()

    def _on_console(self, message):
        if message.type == "error" and not self._expect_errors:
            self.errors.append(message.text)


def expect(locator):
    """Playwright's, which waits for what it asserts, with all our patience."""
    from playwright import sync_api

    sync_api.expect.set_options(timeout=PATIENCE_MS)
    return sync_api.expect(locator)


def link_to(state):
    return f"ours.html#rules=r.{pack(state)}"


def address_of(view, variant):
    """Starts a game under it, as received in a link."""
    return f"ours.html#{view}=new+r.{pack(state_of(nj_spec.load(variant), speak('fr')))}"


def go(page, hash_):
    """To another view, as a link in the page would."""
    with page.expect_event("framenavigated"):
        page.evaluate("hash => { location.hash = hash }", hash_)
    view(page, hash_[1:].partition("=")[0])
    page.evaluate("new Promise(requestAnimationFrame)")


def view(page, name):
    page.wait_for_selector(f"body[data-view={name}]")


def sheet(page):
    """Its text, once it can be printed."""
    page.wait_for_selector("#print:enabled", state="attached")
    return spaced(page.text_content("#sheet"))


def write_rules(page, name, chips):
    """In the form, which must be showing."""
    page.fill("#name", name)
    page.fill("[name='chips.start']", str(chips))


def shelved(page):
    """The names on the shelf, in alphabetical order."""
    if page.get_attribute("body", "data-view") != "shelf":
        go(page, "#shelf")
    return sorted(page.locator("#items h3").all_text_contents())


def tile(page, name):
    return page.locator("#items li").filter(has=page.get_by_role("link", name=name, exact=True))


def open_from_shelf(page, name):
    shelved(page)
    page.get_by_role("link", name=name, exact=True).first.click()
    view(page, "rules")
    return sheet(page)


def shared_link(page, button="#share"):
    page.click(button)
    link = page.input_value("#link")
    page.keyboard.press("Escape")
    return link


def downloaded(page, button, folder):
    with page.expect_download() as download:
        page.click(button)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def scanned(pdf, dpi=200):
    """The QR codes on a PDF's first page, read from a picture of it."""
    import zxingcpp
    from PIL import Image

    command = ["pdftoppm", "-png", "-gray", "-r", str(dpi), "-l", "1", "-"]
    picture = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))]


def check_screen(page, node_modules):
    """It is accessible, and nothing makes it wider than the window."""
    page.evaluate((node_modules / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run()")["violations"]
    serious = [
        (each["id"], each["nodes"][0]["html"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    assert serious == [], page.url
    size = page.viewport_size
    for width in (320, 390, 1280):
        page.set_viewport_size({**size, "width": width})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    page.set_viewport_size(size)


def question(page, key):
    return page.locator(f"[data-rule='{key}']")


def unfold(page):
    for summary in page.locator("#form details:not([open]) > summary:visible").all()[::-1]:
        summary.click()
