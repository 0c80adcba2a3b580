"""Surrogates of rules that depend on several categories of one column."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ders import Aciklayici

LEVELS = ["ilk", "orta", "lise", "lisans", "doktora"]
CITIES = [f"il{no:02}" for no in range(30)]
RNG = np.random.default_rng(0)
COLUMNS = {
    "x": RNG.normal(size=600),
    "y": RNG.normal(size=600),
    "il": RNG.choice(CITIES, 600),
    "okul": RNG.choice(LEVELS, 600),
    "ad": [f"kişi {no}" for no in range(600)],
}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_half_of_many_categories(frame):
    table = frame(COLUMNS)
    explainer = Aciklayici(lambda t: np.isin(t["il"].to_numpy(), CITIES[::2]), table)
    result = explainer.vekil(table[:20])
    assert set(result.sutun) == {"il"}
    assert result.sadakat.min() > 0.98
    for cities, decision in zip(result.deger, result.sol_karar, strict=True):
        assert set(cities) <= set(CITIES[::2] if decision else CITIES[1::2])
    assert explainer.vekil(table[7:8]).kural == result.kural[7:8]
    np.testing.assert_array_equal(result.sina(*result.komsuluk(np.arange(20))).dogru, result.dogru)


def test_ordered_category():
    table = pd.DataFrame(COLUMNS).astype({"okul": pd.CategoricalDtype(LEVELS, ordered=True)})
    result = Aciklayici(lambda t: t["okul"] >= "lisans", table).vekil(table[:20])
    assert set(result.kural) == {"okul = lisans ya da doktora ise 1, değilse 0"}
    assert (set(result.yon), set(result.sadakat)) == ({1}, {1})


def test_a_column_of_names_does_not_win_by_memorising():
    table = pd.DataFrame(COLUMNS)
    rows = table[:20].assign(x=0.0, y=0.0)
    assert set(Aciklayici(lambda t: t["x"] + 0.8 * t["y"] > 0, table).vekil(rows).sutun) <= {"x", "y"}


def test_a_set_rule_is_drawn_as_one_side():
    table = pd.DataFrame({"okul": ["ilk", "lise", "lisans", "doktora"] * 50, "yas": np.arange(200)})
    explainer = Aciklayici(lambda t: t["okul"].isin(["lisans", "doktora"]).astype(float), table)
    result = explainer.vekil(table[2:3])
    assert set(result.deger[0]) in ({"lisans", "doktora"}, {"ilk", "lise"})
    assert " ya da ".join(result.deger[0]) in result.ciz(explainer.katki(table[2:3])).svg()
