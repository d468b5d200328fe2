"""Real browsers, on loopback. See docs/site.md."""

import importlib.util
import os
import shutil

import pytest

from website.browser.hosting import Host
from website.browser.visiting import QUIET, Visitor, require


@pytest.fixture(scope="session")
def chromium(node_modules):
    """Playwright's handle on it, and how to start it."""
    program = os.environ.get("NJ_SPEC_CHROMIUM") or shutil.which("chromium")
    require(
        {
            "Playwright": importlib.util.find_spec("playwright"),
            "Chromium": program,
            "Pyodide and axe-core (NJ_SPEC_NODE_MODULES)": node_modules,
        }
    )
    return {"executable_path": program, "args": QUIET}


@pytest.fixture(scope="module")
def playwright(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright, chromium):
    return playwright.chromium.launch(**chromium)


@pytest.fixture
def host(chromium, site):
    with Host(site) as serving:
        yield serving


@pytest.fixture
def visitor(browser, playwright, chromium, host):
    """Makes new visitors. No error may reach a console, nor any request leave the host."""
    visitors = []

    def arrive(*, width=1280, profile=None, offline_use=False, expect_errors=False, **options):
        options |= {"viewport": {"width": width, "height": 700}}
        options["service_workers"] = "allow" if offline_use else "block"
        if profile:
            context = playwright.chromium.launch_persistent_context(profile, **chromium, **options)
        else:
            context = browser.new_context(**options)
        visitors.append(Visitor(context, host, expect_errors))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.leave()
    assert [error for each in visitors for error in each.errors] == []
    allowed = (host.address, "file:", "data:", "blob:")
    assert [url for v in visitors for url in v.requests if not url.startswith(allowed)] == []
