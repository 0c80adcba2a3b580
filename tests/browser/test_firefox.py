"""A reader's main path, in Firefox. The fixture adds: no script error, and no request that leaves the site."""

LESSON = "kumeleme/olasiliksal-kumeleme/"


def test_a_reader_searches_opens_the_lesson_sees_a_live_figure_and_runs_a_block(firefox, base_url):
    firefox.goto("")
    firefox.click(".ders-search-open")
    firefox.type("sorumluluk payı")
    firefox.click(f".ders-search li:first-child a[href*='{LESSON}']")
    firefox.wait_for(".ders-code[data-state]")
    assert firefox.text("h1").startswith("Olasılıksal kümeleme")

    firefox.wait_for(".ders-figure[data-controls]")
    firefox.wait_for(".ders-figure[data-controls] .ders-screen svg path")

    button = ".ders-code[data-state]:has(+ .ders-output) .ders-bar button"
    assert firefox.text(button) == "Çalıştır"
    firefox.click(button)
    firefox.wait_for('.ders-code[data-state="same"]', timeout=180)
    # Python is fetched by a worker, so its requests are among those watched.
    assert any(url.endswith(".wasm") for url in firefox.requests)


def test_another_seed_recomputes_the_sentences_and_the_figures(firefox):
    firefox.goto(f"{LESSON}?tohum=7")
    firefox.wait_for('.ders-page-bar[data-state="done"]', timeout=240)
    firefox.wait_for('[data-number][data-live="changed"]')
    firefox.wait_for(".ders-figure[data-recomputed] .ders-screen svg path")
    assert "sayı yeniden hesaplandı" in firefox.text(".ders-page-bar")


def test_the_fixture_sees_a_scripts_error(firefox):
    firefox.goto("")
    firefox.evaluate("""document.head.append(Object.assign(document.createElement("script"), { text: "yok()" }))""")
    firefox.evaluate("new Promise((resolve) => setTimeout(resolve, 500))")
    assert "yok" in firefox.errors.pop()


def test_the_lesson_fits_a_phone(firefox):
    firefox.goto(LESSON, width=360)
    firefox.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
    assert firefox.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0
