"""What must hold on every built page. The fixtures add: no console error, missing file or outside request."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
ENGLISH = re.compile(
    r"\b(search|copy|copied|clipboard|permanent|link|next|previous|close|toggle|switch|made with|not found|skip|"
    r"table of contents|back to|jump|download|notebook|visualization|axis|legend|note|warning|example)\b",
    re.IGNORECASE,
)
LABELS = """() => [
  ...[...document.querySelectorAll("[aria-label], [title], [placeholder], [alt]")]
    .filter((node) => !node.closest("[aria-hidden=true]"))
    .flatMap((node) => ["aria-label", "title", "placeholder", "alt"].map((name) => node.getAttribute(name) ?? "")),
  ...[...document.querySelectorAll("header, footer, dialog, button, label, .md-skip, .ders-links, .admonition-title")]
    .map((node) => node.textContent),
]"""
# axe's time grows with the number of nodes, and most are chart marks, formula parts and repeats of a code colour.
THIN_OUT = """() => {
  for (const part of document.querySelectorAll(".ders-picture svg, .katex-mathml")) part.replaceChildren();
  for (const formula of document.querySelectorAll("span.arithmatex")) formula.textContent = "x";
  const seen = new Set();
  for (const code of document.querySelectorAll("pre > code")) {
    for (const token of code.querySelectorAll("span[class]")) {
      if (seen.has(token.className)) token.replaceWith(token.textContent);
      seen.add(token.className);
    }
    code.normalize();
  }
}"""
SERIOUS = """async (options) => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], preload: false, ...options });
  return violations.filter(({ id, impact }) => ["serious", "critical"].includes(impact) || id === "landmark-unique")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}"""
SPILL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# Whatever scrolls sideways, and has no background that scrolls with it. test_frame.py looks at that cue itself.
UNCUED = """() => [...document.querySelectorAll("article *:not(svg *, .katex *, code *)")].filter((box) => {
  const { overflowX, backgroundAttachment } = getComputedStyle(box);
  return /auto|scroll/.test(overflowX) && box.scrollWidth > box.clientWidth && !backgroundAttachment.includes("local");
}).map((box) => box.outerHTML.slice(0, 200))"""
UNFOLD = "document.querySelectorAll('details').forEach((box) => (box.open = true))"


@cache
def read(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def test_markup(site, path):
    html = read(site / path / "index.html")
    ids = [node["id"] for node in html.select("[id]")]
    assert html.html["lang"] == "tr"
    assert len(html.select("h1")) == 1
    assert [name for name in ids if not re.fullmatch(r"[\w:-]+", name, re.ASCII) or ids.count(name) > 1] == []
    assert path.startswith(("defterler/", "basvuru/kaynak-kodu/")) or html.select_one(".ders-checked")

    assert [place for place in html.select(".arithmatex") if not place.select_one(".katex")] == []
    texts = html.article.find_all(string=re.compile(r"\$|\\[(\[]|\]\{[=?]|^\s*(!!!|\?\?\?|\[[ x]\]|Şekil:)"))
    assert [text for text in texts if not text.find_parent(["code", "annotation", "script"])] == []


def test_links_lead_somewhere_under_any_sub_path(site, path):
    broken = []
    for node in read(site / path / "index.html").select("[href]:not([rel=canonical]), [src]"):
        link = node.get("href") or node.get("src")
        if node.name == "a" and re.match(r"https?:|mailto:", link):
            continue
        address, anchor = urldefrag(urljoin(f"/root/{path}", link))
        file = site / unquote(address.removeprefix("/root/"))
        file = file / "index.html" if file.is_dir() else file
        if not (address.startswith("/root/") and file.is_file() and (not anchor or read(file).find(id=anchor))):
            broken.append(link)
    assert broken == []


def test_wide_and_narrow_in_both_themes(page, path, draw_figures):
    """One visit serves all of these, since loading is what takes the time."""
    wide = page.viewport_size
    page.goto(path)
    page.evaluate(UNFOLD)
    for viewport in (wide, {"width": 360, "height": 740}):
        page.set_viewport_size(viewport)
        draw_figures(page)
        assert page.evaluate(SPILL) == 0
        assert page.evaluate(UNCUED) == []
    assert [label for label in page.evaluate(LABELS) if ENGLISH.search(label)] == []

    page.evaluate(THIN_OUT)
    # axe gives no verdict on the contrast of text over a gradient.
    page.add_style_tag(content="article * { background-image: none !important }")
    page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS, {}) == []
    page.set_viewport_size(wide)
    page.get_by_title("Koyu görünüme geç").click()
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    changed = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "link-name", "button-name"]
    assert page.evaluate(SERIOUS, {"runOnly": changed}) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_open_search_and_menu_are_accessible(new_page, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 360, "height": 740})
    page.goto("")
    page.add_script_tag(path=AXE)
    page.get_by_role("button", name="Sayfalar").click()
    assert page.evaluate(SERIOUS, {}) == []
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("abone")
    page.wait_for_selector(".ders-search mark")
    assert page.evaluate(SERIOUS, {}) == []
