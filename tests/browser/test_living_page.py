"""The whole page follows the seed and the code, exercises are checked, and the reader's work is kept."""

import json
import re

import pytest
from playwright.sync_api import expect

from coursekit.checking.cell import tidy
from coursekit.checking.running import Scope
from coursekit.checking.seeds import with_seed
from coursekit.checking.spelling import correct_spelling
from coursekit.checking.workers import run
from coursekit.files import DOCS, all_pages
from coursekit.reading import exercises, read

PATIENCE = 90_000
CORE_LESSONS = ["kumeleme/olasiliksal-kumeleme", "yorumlama/yerel-aciklama"]
LESSONS = [path.relative_to(DOCS).with_suffix("").as_posix() for path in all_pages() if read(path).is_lesson]
LIVE = """() => {
  const fresh = (selector) => [...document.querySelectorAll(selector)].filter((box) => box.dataset.live !== "own");
  const by = (key, value, selector = `[data-${key}]`) =>
    Object.fromEntries(fresh(selector).map((box) => [box.dataset[key], value(box)]));
  return {
    numbers: by("number", (box) => box.textContent),
    suffixes: by("suffix", (box) => box.textContent),
    claims: by("claim", (box) => !("false" in box.dataset), "[data-claim]:not([data-condition])"),
    outputs: by("block", (box) => box.querySelector("code").textContent, ".ders-output"),
    formulas: fresh("[data-formula]")
      .map((box) => [JSON.parse(box.dataset.formula), box.querySelector("annotation").textContent]),
    quizzes: fresh(".ders-quiz[data-live]").flatMap((quiz) => [...quiz.querySelectorAll("[data-condition]")])
      .map((box) => [box.dataset.claim, box.closest(".ders-choice").dataset.correct === "true"]),
    figures: fresh(".ders-figure[data-live]").map((box) =>
      [box.querySelector("[data-block]").dataset.block, box.querySelector(".ders-picture").ariaLabel]),
  };
}"""


def bar(page):
    return page.get_by_role("region", name="Sayfanın durumu")


def recomputed(page):
    expect(bar(page)).to_have_attribute("data-state", re.compile("done|stopped"), timeout=PATIENCE)
    assert bar(page).get_attribute("data-state") == "done", bar(page).text_content()
    expect(page.locator(".ders-figure[data-live=computed]:not([data-recomputed])")).to_have_count(0, timeout=PATIENCE)
    page.wait_for_load_state("networkidle")


def press(box, label):
    box.get_by_role("button", name=label).click()


def finished(box):
    expect(box).not_to_have_attribute("data-state", "running", timeout=PATIENCE)
    return box.get_attribute("data-state")


def text_of(page):
    return page.locator("article").evaluate(
        "a => [...a.querySelectorAll('p, li, td, figcaption, .ders-output code')].map((n) => n.textContent).join()"
    )


@pytest.mark.parametrize(
    ("lesson", "seed"), [*((name, 7) for name in LESSONS), *((n, 4_000_000_000) for n in CORE_LESSONS)]
)
def test_another_seed_gives_what_cpython_gives(page, lesson, seed):
    page.goto(f"{lesson}/?tohum={seed}")
    source = with_seed(read(DOCS / f"{lesson}.md"), seed)
    record = run(source, Scope.LIVE)
    recomputed(page)
    found = page.evaluate(LIVE)

    def spelt(index):
        return correct_spelling(source.marks[int(index)], record.values[int(index)])

    assert found["numbers"] == {index: spelt(index)[0] for index in found["numbers"]}
    assert found["suffixes"] == {index: spelt(index)[1] for index in found["suffixes"]}
    assert found["claims"] == {index: record.values[int(index)] for index in found["claims"]}
    assert [correct for _, correct in found["quizzes"]] == [record.values[int(at)] for at, _ in found["quizzes"]]
    assert {i: tidy(text) for i, text in found["outputs"].items()} == {
        i: record.outputs[int(i)] for i in found["outputs"]
    }
    assert [words for _, words in found["figures"]] == [record.charts[int(i)].aciklama for i, _ in found["figures"]]
    for parts, tex in found["formulas"]:
        filled = (p if isinstance(p, str) else "" if p[0] == "claim" else spelt(p[1])[p[0] == "suffix"] for p in parts)
        assert tex == "".join(filled)
    share = len(found["numbers"]) / page.locator("[data-number]").count()
    assert share > (0.85 if lesson in CORE_LESSONS else 0.3)
    assert page.locator("[data-live=changed]").count() > 20


def test_false_claims_are_marked_and_counted_and_one_action_restores_the_page(page):
    page.goto(f"{CORE_LESSONS[1]}/")
    own = text_of(page)
    page.get_by_label("Tohum").fill("yedi")
    press(page, "Hesapla")
    expect(page.get_by_role("alert")).to_contain_text("tamsayı")
    expect(page.locator(".ders-page-bar")).to_be_hidden()
    assert page.workers == []

    page.get_by_label("Tohum").fill(" 007")
    press(page, "Hesapla")
    recomputed(page)
    assert page.url.endswith("?tohum=7")
    expect(page.locator("#blok-1 code")).to_contain_text("TOHUM = 7\n")
    marked = page.locator("span[data-false]").count()
    counted = int(re.search(r"Tutmayan iddia: (\d+)", bar(page).text_content())[1])
    assert counted == marked + page.locator("[data-flipped]").count() > 0
    assert page.locator("[data-number][data-live=own]").count(), "the exercise on the wine table needs scikit-learn"
    press(bar(page), "Tutmayana git")
    expect(page.locator(".ders-refuted").first).to_be_in_viewport()
    other = text_of(page)

    press(bar(page), "İlk hâline döndür")
    assert (text_of(page), "tohum" in page.url) == (own, False)
    expect(page.locator("[data-live], [data-recomputed], .ders-refuted")).to_have_count(0)
    press(bar(page), "Geri al")
    recomputed(page)
    assert text_of(page) == other


def test_running_an_edited_block_recomputes_the_sentences(page):
    page.goto("tablo/")
    own = text_of(page)
    first = page.locator("#blok-1")
    press(first, "Düzenle")
    first.get_by_role("textbox").fill(first.get_by_role("textbox").input_value().replace("20260218", "5"))
    press(first, "Çalıştır")
    recomputed(page)
    expect(page.get_by_label("Tohum", exact=True)).to_have_value("5")
    assert page.locator("[data-number][data-live=changed]").count()
    press(first, "Sıfırla")
    expect(bar(page)).to_be_hidden()
    assert text_of(page) == own


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_solution_passes_its_own_check(page, lesson):
    page.goto(f"{lesson}/")
    source = read(DOCS / f"{lesson}.md")
    every = exercises.among(source.body, source.text)
    assert page.locator(".ders-answer").count() >= len(every) / 2
    for position, exercise in enumerate(every, start=1):
        if (cell := page.locator(f"#alistirma-{position}")).count():
            cell.get_by_role("textbox").fill("\n".join(block.code.body for block in exercise.blocks))
            press(cell, "Denetle")
            assert finished(cell) == "same", cell.text_content()


def test_work_survives_a_reload_unrun_and_can_be_downloaded(page):
    lesson = f"{CORE_LESSONS[0]}/"
    page.goto(lesson)
    block, cell, choice = (
        page.locator("#blok-2"),
        page.locator(".ders-answer").first,
        page.locator(".ders-choice").first,
    )
    starter = cell.get_by_role("textbox").input_value()
    answer = starter.replace("...", "-12345")
    cell.get_by_role("textbox").fill(answer)
    press(cell, "Denetle")
    assert finished(cell) == "different"
    press(cell, "Sıfırla")
    expect(cell.get_by_role("textbox")).to_have_value(starter)
    press(cell, "Geri al")
    press(block, "Düzenle")
    block.get_by_role("textbox").fill("raise SystemExit")
    choice.locator("summary").click()

    page.goto(f"{lesson}?tohum=3")
    expect(block.get_by_role("textbox")).to_have_value("raise SystemExit")
    expect(cell.get_by_role("textbox")).to_have_value(answer)
    expect(choice).to_have_attribute("open", "")
    recomputed(page)
    expect(page.locator("#blok-2 + [data-live=own], #blok-3 + [data-live=own]")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("link", name="Defteri indir", exact=True).click()
    sources = ["".join(made["source"]) for made in json.loads(download.value.path().read_bytes())["cells"]]
    assert {answer, "raise SystemExit"} <= set(sources)
    assert any("TOHUM = 3\n" in source for source in sources)


def test_version_one_of_the_stored_work_opens_and_code_for_a_changed_block_is_offered(page):
    page.goto("tablo/")
    kept = page.locator("#blok-2 code").first.text_content().removesuffix("\n")
    cells = {
        kept: {"kind": "block", "position": 2, "source": "print(2)"},
        "eski = 1": {"kind": "block", "position": 3, "source": "print('<b>3</b>')"},
        "gitti = 1": {"kind": "block", "position": 99, "source": "print(99)"},
    }
    page.evaluate("cells => localStorage.setItem(`ders:1:${location.pathname}`, JSON.stringify({ cells }))", cells)
    page.reload()
    expect(page.locator("#blok-2").get_by_role("textbox")).to_have_value("print(2)")
    expect(page.locator(".ders-offer pre")).to_have_text(["print(99)", "print('<b>3</b>')"])
    press(page.locator("#blok-3"), "Buraya yerleştir")
    page.reload()
    expect(page.locator("#blok-3").get_by_role("textbox")).to_have_value("print('<b>3</b>')")
    expect(page.locator(".ders-offer")).to_have_count(1)
    assert page.workers == []


@pytest.mark.parametrize(
    "sabotage",
    ["delete self.WebAssembly;", "WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError());"],
)
def test_a_webassembly_that_cannot_start_is_reported(page, sabotage):
    page.context.route(
        "**/worker.js", lambda route: route.fulfill(response=(real := route.fetch()), body=sabotage + real.text())
    )
    page.goto("tablo/?tohum=1")
    expect(bar(page)).to_contain_text("Python başlatılamadı", timeout=PATIENCE)
    expect(page.locator("[data-number]:not([data-live=own])")).to_have_count(0)
    page.problems.clear()


def test_a_figure_can_be_retried_keeps_its_controls_when_turned_and_says_what_it_shows(page):
    page.context.route("**/vega.min.js", lambda route: route.abort())
    page.goto(f"{CORE_LESSONS[0]}/")
    figure = page.locator(".ders-figure[data-controls]").first
    figure.scroll_into_view_if_needed()
    expect(figure).to_contain_text("indirilemedi")
    page.context.unroute("**/vega.min.js")
    page.problems.clear()
    press(figure, "Yeniden dene")
    picture, slider = figure.get_by_role("img"), figure.get_by_role("slider")
    at_first = picture.get_attribute("aria-label")
    slider.press("Home" if slider.input_value() != slider.get_attribute("min") else "End")
    expect(picture).not_to_have_attribute("aria-label", at_first)
    chosen, said = slider.input_value(), picture.get_attribute("aria-label")

    page.set_viewport_size({"width": 360, "height": 740})
    figure.scroll_into_view_if_needed()
    expect(figure.locator("[data-layout=narrow]")).to_be_visible()
    expect(slider).to_have_value(chosen)
    expect(picture).to_have_attribute("aria-label", said)


def test_pointing_at_a_static_figure_shows_a_tooltip(page):
    page.goto("yorumlama/kuresel-onem/")
    figure = page.locator(".ders-figure:not([data-controls])").first
    figure.locator(".ders-picture").hover()
    bar_of_the_chart = figure.locator(".ders-screen .mark-rule.role-mark > *").first.bounding_box()
    page.mouse.move(
        bar_of_the_chart["x"] + bar_of_the_chart["width"] / 2, bar_of_the_chart["y"] + bar_of_the_chart["height"] / 2
    )
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(r"\d,\d"))
