"""The general charts, read back from what Vega draws."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.cluster.hierarchy import dendrogram, fcluster, linkage

from ders import gosterim as g

NAN = np.nan


def test_bars_start_at_zero_and_are_proportional(draw):
    drawn = draw(g.cubuk_grafigi(["a", "b", "a", "c"], [2.0, -1.0, 4.0, -1e-9], basamak=1))
    bars = [rule for rule in drawn.marks("rule") if rule.get("strokeWidth", 1) > 10]
    lengths = np.array([bar["x"] - bar["x2"] for bar in bars])
    assert lengths / lengths[0] == pytest.approx([1, -0.5, 2, 0], abs=1e-3)
    assert np.all(np.diff([bar["y"] for bar in bars]) > 0)
    assert ["".join(text["text"]) for text in drawn.marks("text")] == ["2,0", "−1,0", "4,0", "0,0", "a", "b", "a", "c"]


def test_missing_bar_is_a_dash_and_a_long_list_is_cut(draw):
    drawn = draw(g.cubuk_grafigi(range(100), [NAN, np.inf, *range(98)]))
    assert drawn.texts.count("—") == 2
    assert "100 satırın ilk 40 tanesi çizildi." in drawn.texts


def test_log_axis_spaces_decades_equally_and_keeps_small_values(draw):
    x = 10.0 ** np.arange(-6, 3)
    points = draw(g.cizgi_grafigi(x, x, log_x=True, log_y=True)).marks("symbol")
    for axis in "xy":
        steps = np.diff([point[axis] for point in points])
        assert steps == pytest.approx(np.full(8, steps[0]))


def test_marks_go_to_the_named_panel_and_series(draw):
    series = {"u": [1, 3, 2], "v": [2, 1, 3]}
    chart = g.cizgi_grafigi([2, 3, 4], {"p": series, "q": series}, isaretler={("q", "v"): [3, 4], "p": 2})
    assert sum(point["size"] > 100 for point in draw(chart).marks("symbol")) == 4
    assert chart.aciklama.count("işaretli noktaların yeri: 2") == 2
    assert chart.aciklama.endswith("işaretli noktaların yeri: 3; 4.")


def test_long_line_keeps_its_spike(draw):
    y = np.zeros(1_000_000)
    y[123_457] = 1
    chart = g.cizgi_grafigi(np.arange(len(y)), y)
    line = draw(chart).marks("line")
    assert len(line) < 1010
    assert len({point["y"] for point in line}) == 2
    assert "1.000.000 nokta" in chart.aciklama


def test_large_offset_does_not_flatten_the_points(draw):
    points = draw(g.sacilim_grafigi(1e9 + np.array([[0.001, 0], [0.002, 1], [0.004, 2]]))).marks("symbol")
    first, second = np.diff([point["x"] for point in points])
    assert second / first == pytest.approx(2, rel=1e-2)


def test_large_cloud_is_sampled_but_counted_whole(draw):
    x = np.random.default_rng(0).normal(size=(1_000_000, 2))
    x[:3, 0] = NAN
    chart = g.sacilim_grafigi(x, np.arange(len(x)) % 4 == 0)
    drawn = draw(chart)
    assert len(drawn.marks("symbol")) == 2000
    assert "hayır: 750.000; evet: 250.000" in chart.aciklama
    assert "Değeri eksik olan 3 satır çizilmedi. 999.997 nokta içinden rastgele 2.000 tanesi çizildi." in drawn.texts


@pytest.mark.parametrize(
    "labels",
    [["b", NAN, "a"], ["b", None, "a"], pd.Series(["b", pd.NA, "a"], dtype="string"), pl.Series(["b", None, "a"])],
)
def test_missing_label_is_a_group_of_its_own(labels):
    assert g.sacilim_grafigi([1, 2, 3], labels).aciklama.endswith("a: 1; b: 1; —: 1.")


def test_numeric_labels_keep_their_order_and_spelling():
    assert g.sacilim_grafigi([1, 2, 3], [2024, 10, 9]).aciklama.endswith("9: 1; 10: 1; 2024: 1.")


def test_many_groups_all_look_different(draw):
    points = draw(g.sacilim_grafigi(np.arange(50), np.arange(50), gri=0)).marks("symbol")
    assert len({(point["fill"], point["shape"]) for point in points}) == 50


@pytest.mark.parametrize("values", [np.random.default_rng(0).normal(size=500), np.arange(500) % 97, np.full(500, 0.3)])
def test_histogram_counts_every_value_once(values):
    corners = next(iter(g.dagilim_grafigi([*values, NAN], 7).spec["datasets"].values()))
    assert sum(corner["y"] for corner in corners) == 2 * 500


def test_observed_value_stands_in_the_right_place(draw):
    drawn = draw(g.dagilim_grafigi([1, 1, 2, 2], 4.5))
    left, *_, right = (corner["x"] for corner in drawn.marks("line"))
    assert (drawn.marks("rule")[0]["x"] - left) / (right - left) == pytest.approx(2)


@pytest.mark.parametrize("method", ["ward", "single", "centroid"])
def test_tree_leaves_add_up_to_scipys_clusters(draw, method):
    z = linkage(np.random.default_rng(1).normal(size=(300, 2)), method)
    cut = np.sort(z[:, 2])[-5:-3].mean()
    drawn, sizes = draw(g.agac_grafigi(z, kesim=cut)), {}
    for leaf, count in zip(drawn.marks("symbol"), drawn.marks("text"), strict=True):
        sizes[leaf["fill"]] = sizes.get(leaf["fill"], 0) + int(count["text"])
    assert sorted(sizes.values()) == sorted(np.bincount(fcluster(z, cut, "distance"))[1:])


@pytest.mark.parametrize("method", ["ward", "single", "centroid", "median"])
@pytest.mark.parametrize("leaves", [2, 7, 60, 100])
def test_tree_is_laid_out_as_scipy_does(method, leaves):
    z = linkage(np.random.default_rng(2).normal(size=(60, 2)), method)
    expected = dendrogram(z, leaves, "lastp", no_plot=True)
    corners, ends = g.agac_grafigi(z, yaprak=leaves).spec["datasets"].values()
    ours = np.array([[corner["x"], corner["y"]] for corner in corners]).reshape(-1, 4, 2)
    theirs = np.stack([expected["icoord"], expected["dcoord"]], axis=-1)
    assert ours.shape == theirs.shape
    for link in theirs:
        assert np.all(np.abs(ours - link) <= [0.06, 0.006], axis=(1, 2)).any()
    assert [int(end["yazi"]) for end in ends] == [z[i - 60, 3] if i >= 60 else 1 for i in expected["leaves"]]


@pytest.mark.parametrize("method", ["ward", "centroid"])
def test_every_cut_gives_scipys_clusters(method):
    z = linkage(np.random.default_rng(2).normal(size=(16, 5)), method)
    assert (np.diff(z[:, 2]) < 0).any() == (method == "centroid")
    order = dendrogram(z, no_plot=True)["leaves"]
    for cut in z[:, 2]:
        ends = g.agac_grafigi(z, kesim=cut).spec["datasets"]["veri1"]
        ours, theirs = np.array([end["grup"] for end in ends]), fcluster(z, cut, "distance")[order]
        assert np.array_equal(ours == ours[:, None], theirs == theirs[:, None])


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: g.cubuk_grafigi([], []), "yok"),
        (lambda: g.cubuk_grafigi(["a"], [0], taban=NAN), "a: 0"),
        (lambda: g.cizgi_grafigi([1], [5]), "başta 5"),
        (lambda: g.cizgi_grafigi([1, 2], [NAN, NAN], log_y=True), "değer yok"),
        (lambda: g.sacilim_grafigi([[NAN, 1]]), "1 satır çizilmedi"),
        (lambda: g.dagilim_grafigi({"boş": []}, NAN), "boş: 0 değer"),
        (lambda: g.agac_grafigi(linkage([[0], [0]])), "2 noktanın"),
        (lambda: g.agac_grafigi(linkage(np.arange(3000)[:, None] ** 2.0), kesim=0), "3.000 küme"),
    ],
)
def test_degenerate_input_still_draws(make, said):
    chart = make()
    assert said in chart.aciklama
    assert "NaN" not in chart.svg() + json.dumps(chart.spec)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: g.cubuk_grafigi(["a"], {"s": [1, 2]}), "1 ad var, ama 's' dizisinde 2"),
        (lambda: g.cubuk_grafigi(["a"], ["bir"]), "sayı olmalı"),
        (lambda: g.cubuk_grafigi(["a"], {"s": [1]}, hata=[1]), "aynı seri adlarıyla"),
        (lambda: g.cubuk_grafigi(["a"], [[1, 2]]), "tek boyutlu"),
        (lambda: g.cizgi_grafigi(["a"], [1]), "cubuk_grafigi"),
        (lambda: g.cizgi_grafigi([0, 1], [1, 2], log_x=True), "log_x=False"),
        (lambda: g.cizgi_grafigi([0, 1], [1, 2], isaretler=5), "`x` içinde"),
        (lambda: g.cizgi_grafigi([0, 1], {"s": [1, 2]}, isaretler={"t": 1}), "'t'"),
        (lambda: g.sacilim_grafigi([[1, 2]], [0, 1]), "etiketler"),
        (lambda: g.sacilim_grafigi([[1, 2]], eksenler=(0, 2)), "eksenler"),
        (lambda: g.sacilim_grafigi([]), "dolu bir dizi"),
        (lambda: g.agac_grafigi([[1, 2]]), "linkage"),
        (lambda: g.agac_grafigi([[0, 3, 1, 2], [1, 2, 2, 3]]), "linkage"),
        (lambda: g.agac_grafigi([[0, 1, 1, 2], [1, 3, 2, 3]]), "linkage"),
    ],
)
def test_bad_input_names_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    "make", [lambda s: g.cubuk_grafigi("ab", s), lambda s: g.cizgi_grafigi([1, 2], s), g.dagilim_grafigi]
)
def test_each_series_is_named_once_in_a_legend(draw, make):
    texts = draw(make({"veri": [1, 2], "karıştırılmış": [2, 3]})).texts
    assert (texts.count("veri"), texts.count("karıştırılmış")) == (1, 1)
