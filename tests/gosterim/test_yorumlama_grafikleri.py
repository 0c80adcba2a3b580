"""The explanation charts, read back from what Vega draws."""

import gzip
import json

import numpy as np
import pytest

from ders import gosterim as g

NAN = np.nan
RNG = np.random.default_rng(0)
NEIGHBOURS = {
    "gelir": RNG.normal(size=40),
    "hane": RNG.integers(1, 6, 40),
    "sifir": RNG.integers(0, 2, 40),
    "üye": RNG.random(40) < 0.5,
    "bölge": RNG.choice(list("abcdefgh"), 40),
    "kod": RNG.integers(1000, 1003, 40).astype(object),
}


def local_chart(splits, decisions, neighbours=NEIGHBOURS, **settings):
    n = len(splits)
    rows = {name: column[np.arange(n) % len(column)] for name, column in neighbours.items()}
    shares = np.random.default_rng(1).normal(size=(n, len(rows)))
    return g.yerel_aciklama_grafigi(rows, [neighbours] * n, decisions, splits, list(rows), shares, 0.5, **settings)


def thick(drawn):
    return [rule for rule in drawn.marks("rule") if rule.get("strokeWidth", 1) > 10]


def test_long_name_wraps_and_keeps_its_value(draw):
    labels = draw(g.selale_grafigi(["flipper_length_mm"], [1], 0, degerler=[181.5])).marks("text")
    assert labels[-2]["text"] == ["flipper_length_mm =", "181,5"]


@pytest.mark.parametrize("columns", [1, 7, 100])
def test_waterfall_runs_unbroken_from_the_baseline_to_the_score(draw, columns):
    shares = np.random.default_rng(columns).normal(size=columns)
    drawn = draw(g.selale_grafigi(range(columns), shares, 3.0))
    start, end = (point["x"] for point in drawn.marks("symbol"))
    bars = thick(drawn)
    assert [start, *(bar["x2"] for bar in bars)] == [*(bar["x"] for bar in bars), end]
    largest = shares[np.argsort(-abs(shares))[:11]]
    lengths = np.array([bar["x2"] - bar["x"] for bar in bars[:11]])
    assert lengths / (end - start) == pytest.approx(largest / shares.sum(), rel=0.02, abs=0.01)
    assert ("öteki 89 sütun" in drawn.texts) == (columns == 100)


@pytest.mark.parametrize(
    ("split", "right"),
    [
        (("gelir", 0.25), NEIGHBOURS["gelir"] >= 0.25),
        (("hane", 3), NEIGHBOURS["hane"] >= 3),
        (("sifir", 1), NEIGHBOURS["sifir"] == 1),
        (("üye", True), NEIGHBOURS["üye"]),
        (("bölge", "a"), NEIGHBOURS["bölge"] == "a"),
        (("kod", 1001), NEIGHBOURS["kod"] == 1001),
    ],
)
def test_neighbours_fall_on_their_side_of_the_chosen_rows_split(draw, split, right):
    drawn = draw(local_chart([None, split], [right * 0, right * 1]), secim=1)
    boundary = next(rule["x"] for rule in drawn.marks("rule") if "strokeDash" in rule)
    points = drawn.marks("symbol")[:40]
    assert [point["x"] > boundary for point in points] == right.tolist()
    left_side, right_side = drawn.marks("rect")
    assert [point["fill"] for point in points] == [(right_side if side else left_side)["fill"] for side in right]
    assert split[0] in drawn.texts


@pytest.mark.parametrize(
    ("decisions", "title"),
    [(np.zeros(40), "Bütün komşularda karar aynı"), (np.arange(40) % 2, "Vekil bir sütun göstermiyor")],
)
def test_absent_split_draws_no_boundary(draw, decisions, title):
    drawn = draw(local_chart([None], [decisions]))
    assert title in drawn.texts
    assert not drawn.marks("rect")
    assert not [rule for rule in drawn.marks("rule") if "strokeDash" in rule]


def test_long_list_is_thinned_but_keeps_the_chosen_row():
    many = {name: np.tile(column, 25) for name, column in NEIGHBOURS.items()}
    chart = local_chart([("gelir", 0)] * 252, [many["sifir"]] * 252, many, secili=138)
    control = next(param for param in chart.spec["params"] if "bind" in param)
    assert control["bind"]["labels"][control["value"]] == "satır 138"
    assert "Listede 252 satırın 40 tanesi var." in chart.aciklama
    assert chart.aciklama.count("1.000 komşu içinden rastgele 120 tanesi") == 1
    assert len(gzip.compress(json.dumps(chart.spec).encode())) < 50_000


@pytest.mark.parametrize(
    ("column", "split", "drawn_points"),
    [
        (np.array([0.5, NAN, 2.5]), ("a", 1), 3),
        (np.array([0.5, NAN, 2.5]), ("a", NAN), 3),
        (np.array([NAN, NAN, NAN]), None, 0),
        (np.array([7.0, 7.0, 7.0]), None, 4),
        (np.array(["x", None, "y"]), ("a", None), 4),
    ],
)
def test_single_awkward_column(draw, column, split, drawn_points):
    chart = local_chart([split], [["evet", "hayır", "evet"]], {"a": column})
    json.dumps(chart.spec, allow_nan=False)
    assert len(draw(chart).marks("symbol")) - 2 == drawn_points


def test_small_and_empty_subgroups_go_last_and_stay_out_of_the_summary(draw):
    chart = g.alt_grup_grafigi(
        ["küçük", "a", "boş", "b"],
        [24, 25, 0, 90],
        [1, 0.9, NAN, 0.8],
        [1, 0.7, NAN, 0.75],
        [1, 0.2, NAN, 0.1],
        okuma_esigi=25,
    )
    heights = {"".join(text["text"]): text["y"] for text in draw(chart).marks("text") if " " in "".join(text["text"])}
    assert sorted(heights, key=heights.get) == [
        "a (25)",
        "b (90)",
        "25 satırdan az: yorumlanmaz",
        "küçük (24)",
        "boş (0)",
    ]
    assert "Sadakat en az 0,8000 (b), en çok 0,9000 (a)." in chart.aciklama
    assert chart.aciklama.endswith("yorumlanmayan: küçük; boş.")


def test_no_readable_subgroup(draw):
    chart = g.alt_grup_grafigi(["a"], [0], [NAN], [NAN], [NAN], okuma_esigi=25)
    assert draw(chart).texts.count("—") == 2


def test_partial_dependence_averages_all_rows_and_draws_a_sample(draw):
    curves = np.outer(np.arange(1_000_001), [0, 1, -1])
    chart = g.kismi_bagimlilik_grafigi([1, 2, 3], curves, alt_gruplar={"boş": [NAN] * 3}, x_adi="a")
    assert "sonda −500.000 (a = 3), en yüksek 500.000 (a = 2). boş: değer yok." in chart.aciklama
    assert sum(point["strokeWidth"] < 1 for point in draw(chart).marks("line")) == 60 * 3


def test_categorical_grid_keeps_its_order_and_its_empty_cell(draw):
    drawn = draw(g.kismi_bagimlilik_grafigi(["b", NAN, "a"], [[1, 2, 3]]))
    assert [mark["text"] for mark in sorted(drawn.marks("text"), key=lambda mark: mark["y"])] == [["b"], ["—"], ["a"]]
    assert not drawn.marks("line")


def test_the_beeswarm_orders_columns_by_mean_share_and_colours_by_rank(draw):
    chart = g.ari_surusu_grafigi(
        ["küçük", "büyük"], [[0.1, -2], [0, 1], [0, 3]], {"büyük": [1, 2, 1e9], "küçük": list("abc")}
    )
    drawn = draw(chart)
    assert [mark["text"] for mark in sorted(drawn.marks("text"), key=lambda mark: mark["y"])] == [["büyük"], ["küçük"]]
    coloured = next(data for data in chart.spec["datasets"].values() if "renk" in data[0])
    assert [(point["x"], point["renk"]) for point in coloured] == [(-2, 0), (1, 0.5), (3, 1)]
    assert len(drawn.marks("symbol")) == 6


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: g.selale_grafigi(["a"], [1, 2], 0), "1 sütun var"),
        (lambda: g.selale_grafigi(["a", "b"], [[1, 2], [3, 4]], 0), "tek bir satırı"),
        (lambda: local_chart([("yok", 1)], [np.zeros(40)]), "'yok'"),
        (lambda: local_chart([None], [np.zeros(40)], secili=1), "secili"),
        (lambda: local_chart([None], [np.zeros(39)]), "39 karar var"),
        (lambda: g.kismi_bagimlilik_grafigi([1, 2], [[1, 2, 3]]), "egriler"),
    ],
)
def test_bad_input_names_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
