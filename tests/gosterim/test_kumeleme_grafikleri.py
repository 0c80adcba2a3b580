"""The clustering charts, read back from what Vega draws at each position of their sliders."""

import gzip
import json

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn.datasets import load_wine, make_moons
from sklearn.metrics import confusion_matrix

from ders import gosterim as g
from ders import kumeleme as ku
from ders.veri import Akis, abone_bolmesi, matris, standartlastir

SEED = 20260218


def run(x, k=3, rounds=80, **settings):
    return ku.em(
        x, ku.rastgele_atama(Akis(SEED + 120000), len(x), k), tur=rounds, alt_sinir=0.02, gecmis=True, **settings
    )


def rounds_chart(fit, **settings):
    past = fit.gecmis
    shares = [ku.e_adimi(fit.x, past[t])[0] for t in range(len(fit.puanlar))]
    return g.tur_grafigi(fit.x, shares, past.merkezler, past.degiskenlikler, fit.puanlar, **settings), shares


@pytest.fixture(scope="module")
def lesson():
    return run(standartlastir(matris(abone_bolmesi(SEED)[0], ["ort_tuketim", "oynaklik", "kisi_basi"])))


def test_lessons_rounds_chart_is_small_and_opens_on_the_last_round(lesson, draw):
    chart, _ = rounds_chart(lesson)
    assert len(gzip.compress(json.dumps(chart.spec).encode())) < 50_000
    assert "80. tur: uyum puanı −3,7755" in draw(chart).texts
    assert "1. tur: uyum puanı −4,2424" in draw(chart, tur=1).texts
    assert "189; 213; 354" in chart.aciklama


@pytest.mark.parametrize("turn", [5, 30])
def test_points_take_that_rounds_cluster_and_share(lesson, draw, turn):
    chart, shares = rounds_chart(lesson)
    symbols = draw(chart, tur=turn).marks("symbol")[-759:]
    points, colours = symbols[:756], [centre["fill"] for centre in symbols[756:]]
    assert [colours.index(point["fill"]) for point in points] == shares[turn - 1].argmax(axis=1).tolist()
    opacity = np.array([point["opacity"] for point in points])[shares[turn - 1].max(axis=1).argsort()]
    assert np.all(np.diff(opacity) >= 0)
    assert opacity[-1] > opacity[0] + 0.3


@pytest.mark.parametrize("full", [False, True])
def test_ellipse_lies_two_standard_deviations_from_the_centre(draw, full):
    x = np.random.default_rng(0).normal(size=(200, 3)) @ [[1, 0, 30], [0, 1, 0], [0.5, 0, -5]] + 100
    drawn = draw(rounds_chart(run(x, 1, 2, tam=full), eksenler=(2, 0))[0])
    pixels = np.array([[point["x"], point["y"]] for point in drawn.marks("symbol")[-201:-1]])
    ring = np.array([[point["x"], point["y"]] for point in drawn.marks("line")[-61:]]) - pixels.mean(axis=0)
    covariance = np.cov(pixels.T, bias=True) * (1 if full else np.eye(2))
    assert np.sum(ring @ np.linalg.inv(covariance) * ring, axis=1) == pytest.approx(np.full(61, 4), rel=0.02)


def test_long_run_is_thinned_and_titled_with_the_round_shown(draw):
    chart, _ = rounds_chart(run(np.random.default_rng(0).normal(size=(40, 2)), rounds=500), toplam_satir=10**6)
    for turn in (1, 7, 500):
        assert any(text.startswith(f"{turn}. tur") for text in draw(chart, tur=turn).texts)
    assert "500 turun" in chart.aciklama
    assert "1.000.000 nokta içinden rastgele 40 tanesi" in chart.aciklama


@pytest.mark.parametrize(("columns", "k"), [(1, 1), (1, 3), (2, 1), (5, 30)])
def test_any_number_of_columns_and_clusters(draw, columns, k):
    x = np.random.default_rng(0).normal(size=(90, columns))
    x[0, :2] = np.nan
    fit = run(x, k, 3)
    assert len(draw(rounds_chart(fit)[0]).marks("symbol")) in (89 + k + 1, 90 + k + 1)
    assert len(draw(g.kararsizlik_grafigi(x, fit.paylar)).marks("symbol")) in (89, 90)


@pytest.mark.parametrize("percent", [33, 50, 60, 99, 100])
def test_undecided_count_follows_the_slider(lesson, draw, percent):
    drawn = draw(g.kararsizlik_grafigi(lesson.x, lesson.paylar), esik=percent)
    expected = np.sum(lesson.paylar.max(axis=1) < percent / 100)
    assert f"Eşik {percent // 100},{percent % 100:02d} iken kararsız nokta: {expected} / 756" in drawn.texts
    assert sum("stroke" in point for point in drawn.marks("symbol")) == expected


def test_share_equal_to_the_threshold_is_not_undecided(draw):
    chart = g.kararsizlik_grafigi([1, 2, 3], [[0.57, 0.43], [0.569999, 0.430001], [1, 0]], esik=0.57)
    assert "Eşik 0,57 iken kararsız nokta: 1 / 3" in draw(chart).texts


def test_count_covers_rows_that_are_not_drawn(draw):
    share = np.arange(1_000_000) / 2_000_000
    chart = g.kararsizlik_grafigi(share, np.column_stack([share, 1 - share]), esik=0.75)
    assert "Eşik 0,75 iken kararsız nokta: 499.999 / 1.000.000" in draw(chart).texts


def test_default_axes_show_the_clusters():
    rng, labels = np.random.default_rng(0), np.arange(300) % 3
    first = 9.0 * (labels == 0) + rng.normal(size=300)
    x = np.column_stack(
        [np.ones(300), 1e6 * rng.normal(size=300), first, 2 * first, 3 * (labels == 1) + rng.normal(size=300)]
    )
    chart = g.kararsizlik_grafigi(x, np.eye(3)[labels], sutunlar=["sabit", "gürültü", "a", "a'nın katı", "b"])
    assert "yatay eksen: a, düşey eksen: b." in chart.aciklama


def test_changed_points_are_marked_in_both_panels(draw):
    chart = g.iki_baslangic_grafigi(np.arange(5), [0, 0, 1, 1, 2], [0, 1, 1, 1, 1])
    marked = [point for point in draw(chart).marks("symbol") if "stroke" in point]
    assert [point["x"] for point in marked[:2]] == [point["x"] for point in marked[2:]]
    assert "Küme değiştiren 2 nokta" in chart.aciklama
    assert "küme büyüklükleri: 1; 4; 0." in chart.aciklama


@pytest.mark.parametrize("merged", [False, True])
def test_no_renumbering_changes_fewer_points_than_the_figure_says(merged):
    x = make_moons(400, noise=0.06, random_state=0)[0] if merged else load_wine().data
    model = ku.KarisimModeli(*(() if merged else (4, "kosegen"))).fit(x)
    result = ku.kirilganlik_analizi(x, model)
    assert (result.paylar.shape[1] < model.bilesen_) == merged
    overlaps = [confusion_matrix(result.paylar.argmax(axis=1), labels) for labels in result.oteki_etiketler]
    fewest = [len(x) - overlap[linear_sum_assignment(overlap, maximize=True)].sum() for overlap in overlaps]
    assert result.degisenler.tolist() == fewest
    assert f"Küme değiştiren {max(fewest)} nokta" in result.ciz(np.argmax(fewest)).aciklama


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: g.kararsizlik_grafigi([1, 2], [[1, 0], [0, 1]], esik=60), "esik"),
        (lambda: g.kararsizlik_grafigi([1, 2, 3], [[1, 0], [0, 1]]), "3 nokta var"),
        (lambda: g.iki_baslangic_grafigi([1, 2], [0, 1], [0, -1]), "küme numarası"),
        (lambda: g.tur_grafigi([1], [[[1]]], [[[0]]], [[[1]]], [-1, -2]), "2 tur var"),
    ],
)
def test_bad_input_names_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
