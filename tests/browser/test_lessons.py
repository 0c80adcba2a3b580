"""Figures, quizzes, definitions, weight and print, on the lessons."""

import gzip
import re

import pytest
from playwright.sync_api import expect

CORE = ["kumeleme/olasiliksal-kumeleme/", "yorumlama/yerel-aciklama/"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
FIRST_LOAD_BYTES = 600_000
A4_TEXT_WIDTH = 672


@pytest.fixture
def lessons(site):
    found = [
        file.parent.relative_to(site / "defterler").as_posix() + "/" for file in site.glob("defterler/**/index.html")
    ]
    assert set(CORE) <= set(found)
    return found


def test_a_lessons_first_load_is_light(new_page, site, base_url, lessons):
    weights = {}
    for lesson in lessons:
        page, files = new_page(), {"assets/search/index.json"}
        page.on("request", lambda request, files=files: files.add(request.url.removeprefix(base_url)))
        page.goto(lesson, wait_until="networkidle")
        paths = [site / (file + "index.html" if file.endswith("/") else file) for file in files]
        weights[lesson] = sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)
        page.close()
    assert {lesson: weight for lesson, weight in weights.items() if weight >= FIRST_LOAD_BYTES} == {}


def test_a_lesson_and_its_notebook_show_the_same_numbered_figures(site, lessons):
    for lesson in lessons:
        pages = [(folder / lesson / "index.html").read_text(encoding="utf-8") for folder in (site, site / "defterler")]
        shown, in_notebook = (re.findall(r'"ders-figure-number">([^<]*)', html) for html in pages)
        assert shown == in_notebook == [f"Şekil {number}." for number in range(1, len(shown) + 1)], lesson


@pytest.mark.parametrize("part", ["code and output", "formulas", "outside links"])
def test_a_rendered_notebook_keeps_its_lessons_content(site, lessons, part):
    pattern = {
        "code and output": r"<pre><span></span><code>(.*?)</code>",
        "formulas": r"<annotation[^>]*>(.*?)</annotation>",
        "outside links": r'<a href="(https?:[^"]*)',
    }[part]
    for lesson in lessons:
        pages = [(folder / lesson / "index.html").read_text(encoding="utf-8") for folder in (site, site / "defterler")]
        shown, in_notebook = ({" ".join(text.split()) for text in re.findall(pattern, html, re.S)} for html in pages)
        assert shown or lesson not in CORE
        assert shown == in_notebook, lesson


@pytest.mark.parametrize("lesson", CORE)
def test_each_control_redraws_its_chart_from_the_keyboard(page, lesson, draw_figures):
    page.goto(lesson)
    expect(page.locator("script[src*=vega]")).to_have_count(0)
    draw_figures(page)
    figures = page.locator(".ders-figure:has(.ders-controls :is(input, select))").all()
    assert figures
    for figure in figures:
        for control in figure.locator(".ders-controls :is(input, select)").all():
            chart = figure.locator(".ders-screen")
            drawn = set()
            for key in ("Home", "End"):
                control.press("Space" if control.get_attribute("type") in ("radio", "checkbox") else key)
                page.evaluate("new Promise(requestAnimationFrame)")
                drawn.add(chart.inner_html())
            assert len(drawn) == 2
        assert not re.search(r"\d\.\d\d?\b", figure.locator(".ders-controls").inner_text())


@pytest.mark.parametrize("lesson", CORE)
def test_chart_text_follows_the_theme_and_stays_legible_on_a_phone(new_page, lesson, draw_figures):
    page = new_page(color_scheme="dark", **PHONE)
    page.goto(lesson)
    draw_figures(page)
    ink = page.locator("article").evaluate("(node) => getComputedStyle(node).color")
    for chart in page.locator(".ders-picture svg:visible").all():
        assert chart.locator("text").first.evaluate("(node) => getComputedStyle(node).fill") in (ink, "currentcolor")
        assert chart.bounding_box()["width"] / float(chart.get_attribute("width")) > 0.7


def test_a_quiz_explains_each_answer_at_once(page):
    page.goto(CORE[0])
    question = page.locator(".soru").first
    expect(question.locator(":is(.ders-verdict, .ders-reason):visible")).to_have_count(0)
    for correct, verdict in (("false", "Yanlış"), ("true", "Doğru")):
        choice = question.locator(f"[data-correct={correct}]").first
        choice.locator("summary").press("Enter")
        expect(choice.get_by_text(verdict, exact=True)).to_be_visible()
        expect(choice.locator(".ders-reason").first).to_be_visible()


def test_a_lesson_reads_without_scripts(new_page):
    page = new_page(java_script_enabled=False, viewport=PHONE["viewport"])
    page.goto(CORE[0])
    for part in (".katex-html", ".ders-static svg", ".ders-pages a"):
        expect(page.locator(part).first).to_be_visible()
    page.locator(".ders-choice summary").first.click()
    expect(page.locator(".ders-reason").first).to_be_visible()


@pytest.mark.parametrize("action", ["hover", "focus", "tap"])
def test_a_term_shows_its_definition(new_page, action):
    page = new_page(**PHONE) if action == "tap" else new_page()
    page.goto(CORE[0])
    term, tip = page.locator("abbr:visible").first, page.get_by_role("tooltip")
    getattr(term, action)()
    expect(tip).to_have_text(term.get_attribute("aria-description"))
    expect(tip).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()


@pytest.mark.parametrize("lesson", CORE)
def test_a_claim_about_the_method_has_a_sign_that_explains_itself(page, lesson):
    page.goto(lesson)
    signs = page.locator(".ders-method .ders-sign")
    expect(page.locator(".ders-legend")).to_contain_text(f"böyle {signs.count()} iddia")
    signs.filter(visible=True).first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("başka 10 tohumla")


@pytest.mark.parametrize("lesson", CORE)
def test_a_lesson_prints_unfolded_and_uncut_in_dark_ink(new_page, lesson, draw_figures):
    page = new_page(color_scheme="dark", viewport={"width": A4_TEXT_WIDTH, "height": 900})
    page.goto(lesson)
    draw_figures(page)
    page.emulate_media(media="print")
    for part in (".cozum > :not(summary)", ".ders-choice-text", ".ders-static svg"):
        assert page.locator(part).count() == page.locator(f"{part}:visible").count() > 0
    expect(page.locator(":is(header, footer, nav, button, input, .ders-screen):visible")).to_have_count(0)
    assert max(map(int, re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).color"))[:3])) < 80
    cut = "(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent)"
    assert page.locator("pre > code, .ders-scroll, div.arithmatex").evaluate_all(cut) == []


def test_paper_gives_no_quiz_answer_away(page):
    page.goto(CORE[0])
    page.locator("[data-correct=true] summary").first.click()
    page.emulate_media(media="print")
    expect(page.locator(":is(.ders-verdict, .ders-reason):visible")).to_have_count(0)
    looks = """(choices) => choices.map((choice) => {
      const [box, letter] = [getComputedStyle(choice), getComputedStyle(choice.firstElementChild, "::before")];
      return [box.backgroundColor, box.borderColor, letter.color].join();
    })"""
    assert len(set(page.locator(".ders-choice").evaluate_all(looks))) == 1
    page.goto(f"defterler/{CORE[0]}")
    assert page.get_by_text(") Yanlış.").count() > 0
    expect(page.get_by_text(") Yanlış.").filter(visible=True)).to_have_count(0)


def test_a_term_of_the_glossary_and_a_logged_decision_lead_to_their_lesson(page, base_url):
    page.goto("sozluk/")
    page.get_by_role("link", name="sorumluluk payı", exact=True).click()
    expect(page).to_have_url(re.compile(f"{base_url}{CORE[0]}#."))
    page.goto("karar-defteri/")
    expect(page.locator(".karar > .ders-links a")).to_have_count(page.locator(".karar").count())
    page.locator("#ku43 > .ders-links a").click()
    expect(page).to_have_url(f"{base_url}{CORE[0]}#ku43")


def test_no_suffix_is_stranded_from_its_formula(page):
    page.goto("kumeleme/olasiliksal-kumeleme/")
    # In a column with no width, the line breaks wherever it may.
    page.add_style_tag(content="article p { width: 0 }")
    gaps = page.locator("p > .ders-unbroken:visible").evaluate_all(
        """(groups) => groups.filter((group) => group.lastChild instanceof Text).map((group) => {
          const suffix = new Range();
          suffix.selectNode(group.lastChild);
          const lastPart = group.querySelector(".katex-html > :last-child");
          return Math.abs(suffix.getBoundingClientRect().left - lastPart.getBoundingClientRect().right);
        })"""
    )
    assert max(gaps) < 1
