"""Running blocks in the page. Starting Python takes seconds, so each test goes through a whole story."""

import re
from pathlib import Path

from playwright.sync_api import expect

from coursekit.checking.cell import tidy
from coursekit.files import DOCS, all_pages
from coursekit.reading import read
from ders.veri import abone_tablosu

CORE_LESSONS = ["kumeleme/olasiliksal-kumeleme/", "yorumlama/yerel-aciklama/"]
AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
PATIENCE = 120_000
# Presses every button in turn. Done in the page, since Playwright's clicks would take longer than the blocks do.
RUN_ALL = """async () => {
  const results = [];
  for (const box of document.querySelectorAll(".ders-code[data-state]")) {
    box.querySelector(".ders-bar button").click();
    while (box.dataset.state === "running") await new Promise((resolve) => setTimeout(resolve, 5));
    const documented = document.querySelector(`.ders-output[data-block="${box.dataset.block}"] code`);
    const [printed, expected] = [box.querySelector(".ders-result pre"), documented].map((n) => n?.textContent ?? "");
    results.push({ id: box.id, state: box.dataset.state, printed, expected, shown: box.textContent });
  }
  return results;
}"""


class Block:
    def __init__(self, page, number):
        self.box = page.locator(f"#blok-{number}")
        self.status = self.box.get_by_role("status")
        self.editor = self.box.get_by_role("textbox")
        self.output = self.box.get_by_role("group", name="Sizin çıktınız")
        self.documented = page.locator(f"#blok-{number} + .ders-output")

    def press(self, label):
        self.box.get_by_role("button", name=label).click()

    def write(self, source):
        if not self.editor.count():
            self.press("Düzenle")
        self.editor.fill(source)

    def run(self, source=None):
        if source is not None:
            self.write(source)
        self.press("Çalıştır")
        return self.finished()

    def finished(self):
        expect(self.box).not_to_have_attribute("data-state", "running", timeout=PATIENCE)
        return self.box.get_attribute("data-state")


def table_page(page):
    """The first block sets the seed, and the second prints from the table that it gives."""
    page.goto("tablo/")
    return Block(page, 1), Block(page, 2)


def test_every_runnable_block_prints_what_the_page_documents(page, path):
    page.goto(path)
    results = page.evaluate(RUN_ALL)
    assert results or path not in CORE_LESSONS
    assert [f"{result['id']}: {result['shown']}" for result in results if result["state"] != "same"] == []
    assert [tidy(result["printed"]) for result in results] == [tidy(result["expected"]) for result in results]


def test_four_blocks_in_five_run_and_the_others_offer_the_notebook(page):
    """In the lessons and the case studies. The guide to one's own table is about pandas and scikit-learn."""
    buttons = blocks = 0
    for source in filter(lambda path: read(path).seed and read(path).has_notebook, all_pages()):
        page.goto(source.relative_to(DOCS).with_suffix("").as_posix() + "/")
        offers = page.locator(".ders-code > .ders-bar > :first-child").all_text_contents()
        assert len(offers) == sum(not block.hidden for block in read(source).blocks)
        assert all(offer == "Çalıştır" or "defteri indirin" in offer for offer in offers)
        buttons += offers.count("Çalıştır")
        blocks += len(offers)
    assert buttons >= 0.8 * blocks
    assert page.request.get(page.locator(".ders-bar a").first.get_attribute("href")).json()["cells"]


def test_a_page_with_no_notebook_offers_nothing_for_a_block_that_cannot_run(page):
    page.goto("basvuru/kumeleme/")
    assert page.locator(".ders-code[data-state]").count()
    assert page.locator(".ders-code:not([data-state])").count()
    assert page.locator(".ders-code:not([data-state]) .ders-bar").count() == 0


def test_python_loads_on_the_first_run_only_and_reports_its_progress(page):
    fetched = []
    page.context.on(
        "request", lambda request: re.search("/python/|worker", request.url) and fetched.append(request.url)
    )
    first, second = table_page(page)
    first.press("Düzenle")
    page.wait_for_load_state("networkidle")
    assert (fetched, page.workers) == ([], [])

    second.status.evaluate(
        "s => new MutationObserver(() => (window.said ??= []).push(s.textContent)).observe(s, { childList: true })"
    )
    second.press("Çalıştır")
    expect(second.box.get_by_role("progressbar")).to_be_visible()
    first.press("Çalıştır")
    assert (first.finished(), second.finished()) == ("same", "same")
    assert page.evaluate("said") == [
        "Python indiriliyor (yalnızca ilk seferde)…",
        "Python başlatılıyor…",
        "Çalışıyor…",
        "1. blok çalışıyor…",
        "Çalışıyor…",
        "Çıktı derstekiyle aynı.",
    ]
    assert any("/ders-" in url for url in fetched)
    assert len(fetched) == len(set(fetched))


def test_an_edit_reaches_later_blocks_until_it_is_reset(page):
    first, second = table_page(page)
    assert second.run() == "same"
    first.press("Düzenle")
    original = first.editor.input_value()
    first.write(original.replace("20260218", "4000000000"))
    expect(second.status).to_contain_text("eskidi")

    assert second.run() == "different"
    expect(second.output).to_contain_text(re.compile(rf"hepsi +{len(abone_tablosu(4_000_000_000)['no'])} "))
    assert [line.split()[0] for line in second.output.locator("span").all_text_contents()] == ["bölge"]
    assert second.output.locator("mark").count() == 6
    expect(second.box.get_by_role("link", name="1. blok")).to_have_attribute("href", "#blok-1")

    first.write(original + "\nfrom ders.veri import Akis\nakis = Akis(1)")
    assert second.run("akis.dizi(2)") == "different"
    drawn = second.output.text_content()
    assert (second.run(), second.output.text_content()) == ("different", drawn)

    first.run(original + "\nimport ders.veri\nders.veri.BOLGELER = ()")
    first.press("Sıfırla")
    second.press("Sıfırla")
    expect(page.locator(".ders-code").get_by_role("textbox")).to_have_count(0)
    expect(second.documented).to_be_visible()
    assert second.run() == "same"


def test_errors_and_markup_are_shown_as_text(page):
    first, second = table_page(page)
    markup = "<img src=yok.png><b>kalın</b> &amp;"
    assert second.run(f"print({markup!r})\nraise ValueError({markup!r})") == "error"
    expect(second.status).to_have_text("Kod 2. satırda hata verdi: ValueError.")
    expect(second.output).to_have_text(markup)
    expect(second.box.locator(".ders-message")).to_have_text(f"ValueError: {markup}")
    expect(second.box.locator("img, b")).to_have_count(0)

    for source, said in {
        "x = (": "Yazım hatası",
        "import sklearn": "defteri kullanın",
        "input()": "değeri koda yazın",
        "def f(): f()\nf()": "RecursionError",
        "[np.empty(250_000_000) for _ in range(3)]": "belleği",
    }.items():
        assert second.run(source) == "error"
        expect(second.box.locator(".ders-failure")).to_contain_text(said)

    for _ in range(2):
        assert second.run("import warnings\nwarnings.warn('dikkat')") == "different"
        expect(second.output).to_contain_text("blok 2:2: UserWarning: dikkat")

    # Slow enough for the library's progress bar, which must stay out of the output.
    second.run("import time\nfrom ders.gosterim import ilerleme\n[time.sleep(s) for s in ilerleme([2.1, 0], 'iş')]")
    expect(second.output).to_have_text("[None, None]")

    first.write("\n\n1 / 0")
    assert second.run() == "error"
    expect(second.status).to_have_text("Önce çalışması gereken 1. blok 3. satırda hata verdi: ZeroDivisionError.")

    assert page.problems == []
    assert first.run("import os\nos._exit(1)") == "broken"
    expect(first.status).to_contain_text("beklenmedik biçimde kapandı")
    page.problems.clear()


def test_an_endless_loop_is_capped_and_can_be_stopped(page):
    first, second = table_page(page)
    second.write("while True:\n    print('bitmez')")
    second.press("Çalıştır")
    expect(second.box).to_contain_text("Çıktı çok uzun", timeout=PATIENCE)
    second.press("Durdur")
    expect(second.status).to_have_text("Durduruldu.")
    assert 0 < len(second.output.text_content()) < 25_000
    assert first.run() == "same"
    assert len(page.workers) == 1


def test_a_failed_download_says_so_and_can_be_retried(page):
    first, _ = table_page(page)
    label = "Çalıştır"
    for file, answer in {
        "worker.js": lambda route: route.abort(),
        "pyodide.asm.wasm": lambda route: route.fulfill(status=404),
        "ders-*.whl": lambda route: route.fulfill(body="<p>Ağa giriş yapın</p>"),
    }.items():
        page.context.route(f"**/{file}", answer)
        first.press(label)
        assert first.finished() == "broken"
        expect(first.status).to_contain_text("Python indirilemedi")
        page.context.unroute(f"**/{file}")
        label = "Yeniden dene"
    page.problems.clear()
    first.press(label)
    assert first.finished() == "same"


def test_the_editor_by_keyboard(page):
    first, _ = table_page(page)
    first.box.get_by_role("button", name="Düzenle").press("Enter")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("for n in 'ps/':\nprint(n)  # " + "uzun " * 40)
    assert first.editor.input_value().startswith("for n in 'ps/':\n    print(n)")
    assert first.box.locator(".ders-editor .k").all_text_contents() == ["for", "in"]
    assert first.box.locator(".ders-editor").evaluate("box => box.scrollLeft") > 0, "the caret stays in view"
    page.keyboard.press("ControlOrMeta+Enter")
    page.keyboard.press("Tab")
    expect(first.box.get_by_role("button", name="Durdur")).to_be_focused()
    page.keyboard.press("Enter")
    assert first.finished() == "stopped"


def test_every_state_is_accessible_fits_a_phone_and_stays_off_paper(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    first, second = table_page(page)
    first.run()
    second.run("print('geniş ' * 60)")
    Block(page, 3).run()
    Block(page, 3).write("print('eskiyen')")
    Block(page, 4).run("print(1)\n" + "ad_" * 40)
    states = page.locator(".ders-code").evaluate_all("boxes => boxes.map((box) => box.dataset.state)")
    assert states[:5] == ["same", "different", "stale", "error", "idle"]
    page.add_script_tag(path=AXE)
    for scheme in ("default", "slate"):
        page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        page.evaluate("Promise.all(document.getAnimations().map((animation) => animation.finished))")
        found = page.evaluate("axe.run('.ders-bar, .ders-editor, .ders-result')")["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.emulate_media(media="print")
    expect(page.locator(":is(.ders-bar, .ders-editor, .ders-result):visible")).to_have_count(0)
    expect(second.box.locator("pre > code")).to_be_visible()
    expect(second.documented).to_be_visible()
