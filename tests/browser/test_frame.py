"""The frame around the text: keyboard use, themes, the missing-page page, and the formula step of the build."""

from io import BytesIO

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from coursekit.outputs.site.formulas import typeset, typeset_title
from coursekit.outputs.site.markup import PageError


def test_the_first_tab_stop_skips_to_the_text(page):
    page.goto("tablo/")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Ana içeriğe geç")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("article :focus")).to_have_count(1)


def test_the_phone_menu_works_from_the_keyboard(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("tablo/")
    menu, button = page.get_by_role("navigation", name="Sayfalar"), page.get_by_role("button", name="Sayfalar")
    expect(menu).to_be_hidden()
    button.press("Enter")
    expect(button).to_have_attribute("aria-expanded", "true")
    expect(menu.locator("[aria-current=page]")).to_be_focused()
    expect(menu.locator("[aria-current=page]")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(button).to_be_focused()


def test_wide_code_scrolls_from_the_keyboard(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("tablo/")
    page.locator("pre > code[tabindex='0']").first.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")


def test_a_heading_and_its_link_fit_a_phone_in_any_font(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("kumeleme/olasiliksal-kumeleme/")
    page.add_style_tag(content=".headerlink { letter-spacing: 2em }")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "markup",
    [
        '<div class="highlight"><pre><code id="box">{}</code></pre></div>',
        '<div class="highlight ders-output"><pre><code id="box">{}</code></pre></div>',
        '<div class="ders-scroll" id="box">{}</div>',
        '<div class="admonition"><div class="arithmatex" id="box">{}</div></div>',
        '<div class="ders-panel"><pre id="box">{}</pre></div>',
        '<div class="ders-editor" id="box"><div>{}</div></div>',
    ],
    ids=["code", "output", "table", "formula", "result", "editor"],
)
def test_a_box_glows_at_just_those_edges_that_hide_something(new_page, scheme, markup):
    page = new_page(color_scheme=scheme, viewport={"width": 360, "height": 740})
    page.goto("tablo/")

    def glows(width, scrolled):
        blank = f'<span style="display: block; width: {width}px; height: 90px"></span>'
        page.locator("article").evaluate("(node, html) => (node.innerHTML = html)", markup.format(blank))
        page.locator("#box").evaluate("(box, left) => (box.scrollLeft = left)", scrolled)
        row = imread(BytesIO(page.locator("#box").screenshot()))[60]
        return [abs(row[x] - row[len(row) // 2]).max() > 0.15 for x in (3, -4)]

    assert glows(100, 0) == [False, False]
    assert [glows(900, scrolled) for scrolled in (0, 200, 900)] == [[False, True], [True, True], [True, False]]


def test_the_theme_follows_the_system_and_remembers_a_choice(new_page):
    page = new_page(color_scheme="dark")
    page.goto("")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.locator("[name=__palette]").first.press("Enter")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    page.goto("tablo/")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")


def test_a_missing_page_leads_home_from_any_depth(page, base_url):
    assert page.goto("kumeleme/yok/boyle-bir-sayfa/").status == 404
    expect(page.get_by_role("heading")).to_have_text("Sayfa bulunamadı")
    expect(page.get_by_role("link", name="Ana sayfaya dön")).to_have_attribute("href", base_url)
    page.problems[:] = [problem for problem in page.problems if "status of 404" not in problem]


def test_the_home_page_shows_where_to_start_on_its_first_screen(page):
    page.goto("")
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)
    expect(page.locator("article a:not(.headerlink)").first).to_be_in_viewport(ratio=1)


# These two need the npm packages, which the other suites do without.
def test_formulas_are_typeset_inline_or_displayed():
    inline, display = typeset([r"\(\sigma^2 \ge 0{,}02\)", r"\[\text{kazanç ığüşöİ}\]"])
    assert "<mi>σ</mi>" in inline
    assert "katex-display" not in inline
    assert "katex-display" in display
    assert typeset_title(r"Eşik \(k &lt; 3\) iken") == "Eşik " + typeset([r"\(k < 3\)"])[0] + " iken"


def test_a_bad_formula_is_refused_by_name():
    with pytest.raises(PageError, match=r"in the formula: \\frak\{a\}\{"):
        typeset([r"\(x\)", r"\(\frak{a}{\)"])
