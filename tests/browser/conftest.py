"""Serves the built site on loopback, under a sub-path, and opens it in the Chromium or the Firefox on PATH."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright
from websockets.sync.client import connect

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


class Firefox:
    """One tab, over WebDriver BiDi: Playwright drives only its own build of Firefox. Waits are in seconds."""

    def __init__(self, socket, base_url):
        self.socket, self.base_url, self.ids = socket, base_url, count()
        self.requests, self.errors = [], []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["network.beforeRequestSent", "log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=120)))["type"] == "event":
            if "request" in (event := message["params"]):
                self.requests.append(event["request"]["url"])
            # Only a script's errors: Firefox also complains of a formula that it lays out while half loaded.
            elif event["level"] == "error" and event.get("stackTrace", {}).get("callFrames"):
                self.errors.append(event["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, path, width=1280):
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": 800})
        self.send("browsingContext.navigate", context=self.tab, url=self.base_url + path, wait="complete")

    def evaluate(self, expression):
        """The value, if it is a string, a number or a boolean."""
        done = self.send("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"].get("value")

    def wait_for(self, selector, timeout=30):
        """The first element that matches, scrolled into view."""
        deadline = time.monotonic() + timeout
        locator = {"type": "css", "value": selector}
        while not (found := self.send("browsingContext.locateNodes", context=self.tab, locator=locator)["nodes"]):
            assert time.monotonic() < deadline, f"Nothing matches {selector}. {self.errors}"
            time.sleep(0.1)
        self.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{ block: 'center' }})")
        return {"sharedId": found[0]["sharedId"]}

    def text(self, selector):
        self.wait_for(selector)
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")

    def click(self, selector):
        move = {
            "type": "pointerMove",
            "x": 0,
            "y": 0,
            "origin": {"type": "element", "element": self.wait_for(selector)},
        }
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def type(self, text):
        self._act("key", [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self.send(
            "input.performActions", context=self.tab, actions=[{"type": device, "id": device, "actions": actions}]
        )


@pytest.fixture
def firefox(base_url, tmp_path) -> Iterator[Firefox]:
    """A fresh Firefox. A script's error or a request that leaves the site fails the test."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "No `firefox-esr` or `firefox` on PATH."
    # With the site's own server as the proxy, which forwards nothing, not even Firefox's own requests get out.
    host = urlsplit(base_url)
    proxy = {"type": 1, "http": host.hostname, "http_port": host.port, "ssl": host.hostname, "ssl_port": host.port}
    preferences = {f"network.proxy.{name}": value for name, value in (proxy | {"failover_direct": False}).items()}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (tmp_path / "user.js").write_text("".join(lines))

    command = [program, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next((found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))), None)
            assert address, "Firefox stopped before it listened."
            # A full pipe would stall Firefox.
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                tab = Firefox(socket, base_url)
                yield tab
                tab.send("browser.close")
        finally:
            process.terminate()
    assert tab.errors == []
    assert [url for url in tab.requests if not url.startswith((base_url, "data:", "blob:"))] == []
