"""What a reader gets by pointing and by moving a control, and what happens to points that coincide."""

import re
import shutil

import numpy as np
import pytest

from ders import gosterim as g

AWKWARD = ["a.b[0]", "'\"\\", "__proto__", "constructor", "<b>{x}"]
POINTS = [[0.5, 2024], [1.5, 2025], [4, 2026]]
SHARES = [[0.55, 0.45], [0.25, 0.75], [0, 1]]


def undecided(**settings):
    return g.kararsizlik_grafigi(POINTS, SHARES, sutunlar=["boy (m)", "yıl"], **settings)


def rounds():
    centres = np.full((2, 2, 2), 1.5)
    return g.tur_grafigi(POINTS, [[[1, 0]] * 3, SHARES], centres, centres, [-3, -2.5])


def local(**settings):
    """The first row shares its place with six neighbours; the second is split on a category."""
    table = {"u": np.r_[[0.5] * 6, 1.5, 2.5], "v": np.r_[[1.25] * 6, 3, 4], "tür": np.array(list("aaaabbbb"))}
    rows = {"u": np.array([0.5, 9]), "v": np.array([1.25, 9]), "tür": np.array(["a", "b"])}
    decisions, shares = [[0, 0, 0, 0, 1, 1, 1, 1]] * 2, [[0.25], [-0.5]]
    return g.yerel_aciklama_grafigi(
        rows, [table] * 2, decisions, [("u", 1), ("tür", "b")], ["u"], shares, 1, **settings
    )


def test_every_chart_has_turkish_tooltips_in_which_users_text_stays_text(example, tips):
    plain = tips(example("Ad"))
    assert any("Ad" in tip for tip in plain)
    assert not re.search(r"\d\.\d|NaN|null|undefined|datum|\| *(\||$)|^[ :|]", "\n".join(plain), re.MULTILINE)
    for text in AWKWARD:
        assert sorted(tips(example(text))) == sorted(tip.replace("Ad", text) for tip in plain)


@pytest.mark.parametrize(
    ("make", "tip"),
    [
        (
            lambda: g.cubuk_grafigi("ab", {"s": [1, 2.5]}, hata={"s": [0, 1]}, x_adi="kg", basamak=1),
            "s | b | kg: 2,5 ± 1,0",
        ),
        (lambda: g.cizgi_grafigi([2, 1], {"a": [0.5, 1], "b": [np.nan, 3]}, x_adi="k"), "k: 2 | a: 0,5 | b: —"),
        (lambda: g.cizgi_grafigi(range(5000), np.arange(5000) == 1234, y_adi="kWh"), "x: 1234 | kWh: 1"),
        (lambda: g.sacilim_grafigi([123456, 999999], ["a", "b"], etiket_adi="tür"), "tür: a | sütun 0: 123456"),
        (lambda: g.dagilim_grafigi([1, 1, 2], x_adi="yaş"), "yaş: 0,5 ile 1,5 arası | deneme sayısı: 2"),
        (lambda: g.aralik_grafigi("a", [0.2], [[0.1, 0.4]]), "a | değer: 0,2 | güven aralığı: 0,1 ile 0,4 arası"),
        (lambda: g.isi_grafigi([1, 2], "ab", [[0, 1], [-2.5, 5]], y_adi="tür"), "x: 2 | tür: a | ortalama puan: −2,5"),
        (
            lambda: g.agac_grafigi([[0, 1, 0.5, 2], [2, 3, 1.5, 3]]),
            "birleşme yüksekliği: 0,5 | daldaki nokta sayısı: 2",
        ),
        (undecided, "küme 1 | boy (m): 1,5 | yıl: 2025 | en büyük pay: 0,75"),
        (lambda: g.iki_baslangic_grafigi([7, 8], [0, 1], [1, 1]), "küme 0 | sütun 0: 7 | öbür panelde: küme 1"),
        (rounds, "tur: 2 | uyum puanı: −2,5"),
        (
            lambda: g.selale_grafigi("ab", [-1, 10], 2, degerler=[0.5, None]),
            "a = 0,5 | katkı payı: −1 | ara toplam: 11",
        ),
        (
            lambda: g.kismi_bagimlilik_grafigi(["a", "b"], [[1, 2], [3, 5]], x_adi="tür"),
            "genel ortalama | tür: b | puan: 3,5",
        ),
        (lambda: g.ari_surusu_grafigi("ab", [[1, -2], [0, 3]], {"b": [0.5, 7]}), "b = 0,5 | katkı payı: −2"),
        (lambda: g.ari_surusu_grafigi("ab", [[1, -2], [0, 3]], {"b": [0.5, 7]}), "a | katkı payı: 1"),
        (lambda: g.pay_deger_grafigi([20, 60], [-1, 3], x_adi="yaş"), "yaş: 60 | katkı payı: 3"),
    ],
)
def test_tooltip_gives_the_marks_own_values(tips, make, tip):
    assert tip in tips(make())


def test_tooltip_follows_the_picker_and_names_a_scattered_category(tips):
    assert "karar 1 | u: 2,5 | v: 4" in tips(local())
    assert any(tip.startswith("karar 1 | tür: b | ") for tip in tips(local(), secim=1))


def test_a_chart_with_a_control_carries_its_description_as_a_signal(example, described):
    chart = example("a'\"\\")
    assert chart.etkilesimli == any(param["name"] == "aciklama" and "expr" in param for param in chart.spec["params"])
    assert not chart.etkilesimli or described(chart) == chart.aciklama


def test_description_follows_the_controls(described):
    assert described(undecided(baslik="B"), esik=80) == undecided(baslik="B", esik=0.8).aciklama
    assert "Eşik 0,80 iken 2 noktanın" in described(undecided(), esik=80)
    assert described(local(), secim=1) == local(secili=1).aciklama != local().aciklama
    assert "Gösterilen 1. turda uyum puanı −3,0000, küme büyüklükleri: 3; 0." in described(rounds(), tur=1)


def test_saved_page_follows_its_slider_and_shows_tooltips(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    undecided().kaydet(tmp_path / "a.html")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.goto((tmp_path / "a.html").as_uri())
        page.locator("svg[aria-hidden]").wait_for()
        page.locator("[type=range]").fill("80")
        playwright.expect(page.locator("main > p")).to_have_text(undecided(esik=0.8).aciklama)
        playwright.expect(page.locator("#grafik")).to_have_attribute("aria-label", undecided(esik=0.8).aciklama)
        page.locator(".role-mark.mark-symbol path").first.hover()
        tip = page.locator("#vg-tooltip-element.visible").inner_text()
    assert [line.strip() for line in tip.splitlines()] == ["küme 1", "boy (m): 4", "yıl: 2026", "en büyük pay: 1"]


def test_neighbours_under_the_star_are_shown_and_counted(draw, tips):
    drawn = draw(local())
    four, two, one, _, star = drawn.marks("symbol")[:5]
    assert {(mark["x"], mark["y"]) for mark in (four, two)} == {(star["x"], star["y"])}
    assert (four["size"], two["size"]) == (4 * one["size"], 2 * one["size"])
    assert four["fill"] != two["fill"]
    assert "karar 0 | u: 0,5 | v: 1,25 | üst üste: 4 nokta" in tips(local())
    assert "Çizilen komşuların 6 tanesi yıldızla aynı yerde" in drawn.texts
    assert "6 tanesi yıldızla aynı yerde" in local().aciklama


@pytest.mark.parametrize(
    "make",
    [
        g.sacilim_grafigi,
        lambda x: g.pay_deger_grafigi(*x.T),
        lambda x: g.kararsizlik_grafigi(x, np.ones((len(x), 1))),
        lambda x: g.iki_baslangic_grafigi(x, [0] * len(x), [0] * len(x)),
        lambda x: g.tur_grafigi(x, np.ones((1, len(x), 1)), [[[0, 0]]], [[[1, 1]]], [-1]),
    ],
)
def test_every_cloud_shows_its_piles(tips, make):
    chart = make(np.repeat([[0.0, 0.0], [1, 1], [2, 0]], [1, 49, 3], axis=0))
    assert re.findall(r"üst üste: (\d+) nokta", " ".join(tips(chart)))[:2] in (["49", "3"], ["3", "49"])
    assert "Üst üste gelen noktalar" in chart.aciklama


def test_many_pairs_are_piles_and_a_stray_pair_is_not():
    x = np.random.default_rng(0).normal(size=(50, 2))
    assert "Üst üste" in g.sacilim_grafigi(np.r_[x, x]).aciklama
    assert "Üst üste" not in g.sacilim_grafigi(np.r_[x, x[:1]]).aciklama
