"""Serves the built site on loopback, under a sub-path, and opens it in the Chromium on PATH."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

SITE = Path(os.environ.get("DERS_SITE", Path(__file__).parents[2] / "site")).resolve()
SUB_PATH = "/bir/alt-yol/"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


def pytest_generate_tests(metafunc):
    """A test that takes `path` runs once for each built page."""
    if "path" in metafunc.fixturenames:
        paths = sorted(
            file.relative_to(SITE).as_posix().removesuffix("index.html") for file in SITE.rglob("index.html")
        )
        # With no site, one case remains, and the `site` fixture fails it.
        metafunc.parametrize("path", paths or [""], ids=lambda path: path or "home")


class StaticHost(SimpleHTTPRequestHandler):
    """Like GitHub Pages: nothing outside the sub-path, and 404.html for a missing file."""

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "/outside")

    def send_error(self, code, message=None, explain=None):
        body = (SITE / "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format, *args):
        pass


@pytest.fixture(scope="session")
def site() -> Path:
    assert (SITE / "index.html").exists(), f"No site in {SITE}: run `nox -s docs`, or set DERS_SITE."
    return SITE


@pytest.fixture(scope="session")
def base_url(site) -> Iterator[str]:
    """The site's address, with a closing slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "No `chromium` on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, base_url):
    """Makes tabs, given Playwright's context options. `goto` takes paths from the site's root.

    A console error, a missing file or a request that leaves the site fails the test. `page.problems` lists them.
    """
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def make(**options) -> Page:
        defaults = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        context = browser.new_context(base_url=base_url, **defaults | options)
        contexts.append(context)
        context.route(re.compile(f"^(?!{re.escape(base_url.removesuffix(SUB_PATH))}/)"), refuse)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and problems.append(f"{line.text} {line.location}"))
        page = context.new_page()
        page.problems = problems
        return page

    yield make
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page) -> Page:
    return new_page()


@pytest.fixture
def draw_figures():
    """Scrolls through a page's figures, and waits until each has the form that suits the viewport."""

    def draw(page: Page) -> None:
        layout = "narrow" if page.viewport_size["width"] <= 600 else "wide"
        for figure in page.locator(".ders-figure").all():
            figure.evaluate("(node) => node.scrollIntoView()")
            if figure.get_attribute(f"data-{layout}") or figure.get_attribute("data-controls") is not None:
                expect(figure.locator(f".ders-screen[data-layout={layout}] svg")).to_be_visible(timeout=20_000)
            expect(figure.locator(".ders-picture svg:visible")).to_have_count(1)

    return draw
