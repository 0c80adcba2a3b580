"""What a result shows and exports: the user's index, small numbers, time zones, any output encoding."""

import io
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ders
from ders import Aciklayici, kumeleme

pytestmark = pytest.mark.filterwarnings("error")

PER_ROW = ["katki", "tek_bozma", "vekil", "dogrusal_vekil", "karsi_olgu"]


@pytest.mark.parametrize("method", PER_ROW)
@pytest.mark.parametrize("index", [np.arange(240) * 7 + 10**10, [f"M{row}" for row in range(240)]])
def test_the_index_is_kept(fitted, people, method, index):
    table = people.set_axis(index)
    explain = getattr(Aciklayici(fitted, table, taban=table[:3]), method)
    for rows, expected in ((table.iloc[[9, 4]], [index[9], index[4]]), (table.iloc[9], [index[9]])):
        result = explain(rows)
        assert list(result.dataframe()["satır"].unique()) == list(result.dizin) == expected
        assert str(index[9]) in repr(result)
        assert "<svg" in result.ciz().svg()


def test_the_index_reaches_records_curves_and_charts(fitted, people):
    table = people.set_axis(np.arange(240) + 5000)
    explainer = Aciklayici(fitted, table, taban=table[:3])
    assert explainer.karsi_olgu(table[3:6]).kayitlar.index.equals(table.index[3:6])
    assert explainer.kismi_bagimlilik("yas", table[3:6]).dizin.equals(table.index[3:6])
    assert "satır 5004" in explainer.denetle(table[3:6]).ciz(1).aciklama
    assert set(explainer.katki(table[3:6])[2].dataframe()["satır"]) == {5005}


def test_everything_prints_in_the_turkish_windows_encoding(fitted, people, monkeypatch):
    explainer = Aciklayici(fitted, people, taban=people[:3])
    numbers = people[["yas", "gelir"]].dropna()
    results = [
        *(getattr(explainer, method)(people[:2]) for method in PER_ROW),
        explainer.adillik(people, "karar", "yas"),
        explainer.ale("yas"),
        kumeleme.belirsizlik_analizi(numbers, 2),
        kumeleme.kirilganlik_analizi(numbers, 2),
    ]
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1254", write_through=True))
    for result in results:
        print(result, result.ciz(), *result.notlar())
    ders.yaz({"a − b ≥ 中": 1})
    printed = sys.stdout.buffer.getvalue().decode("cp1254")
    assert "sayım - kütle" in printed
    assert "a - b >= ?" in printed


def test_small_numbers_keep_their_significant_digits(normal):
    table = normal.assign(b=normal["b"] * 1e-7, c="x")
    result = Aciklayici(lambda t: 1e-6 * t["a"], table, taban={"a": 1, "b": 0, "c": "x"}).katki(
        {"a": 3.34, "b": 5e-7, "c": "x"}
    )
    assert all(text in repr(result) for text in ("+0.00000234", "0.000000500", "3.3400", "Taban puanı 0.00000100"))


@pytest.mark.parametrize("arrow", [False, True])
def test_times_are_shown_in_their_own_zone(arrow):
    table = pd.DataFrame({"an": pd.date_range("2026-01-01 09:00", periods=200, freq="D", tz="Europe/Istanbul")})
    table = table.astype(pd.ArrowDtype(pa.timestamp("us", "Europe/Istanbul"))) if arrow else table
    explainer = Aciklayici(lambda t: (t["an"].dt.month > 3).astype(float), table)
    results = [getattr(explainer, method)(table[88:89]) for method in PER_ROW]
    results += [explainer.kismi_bagimlilik("an"), explainer.ale("an"), explainer.denetle(table[:20], "an", komsu=50)]
    for result in results:
        assert ":00:00+03:00" in repr(result) or "+03:00" in repr(result)
        assert "06:00:00" not in repr(result)
        assert "<svg" in result.ciz().svg()
    assert "bölmesi: an" in explainer.denetle(table[88:89]).ciz(0).aciklama


@pytest.mark.parametrize(
    "column",
    [
        pa.array(["a", None, "b", "ç"] * 10),
        pa.array(["a", None, "b", "ç"] * 10).dictionary_encode(),
        pa.array([1, None, 3, 4] * 10),
        pa.array([True, None, False, True] * 10),
        pa.array([19000, None, 19005, 19100] * 10, pa.date32()),
        pa.array([10**9, None, 2 * 10**9, 15 * 10**8] * 10, pa.timestamp("s")),
        pa.array([5, None, 7, 900] * 10, pa.duration("s")),
    ],
    ids=lambda column: str(column.type),
)
def test_arrow_columns_reach_the_model_as_they_were(column, spy):
    table = pd.DataFrame({"k": pd.arrays.ArrowExtensionArray(column), "x": np.arange(40.0)})
    model = spy(lambda t: 0.8 * t["k"].isna() + t["x"] / 400)
    explainer = Aciklayici(model, table)
    assert explainer.katki(table[1:2]).paylar[0, 0] == pytest.approx(0.6)
    for result in (*(getattr(explainer, method)(table[:2]) for method in PER_ROW), explainer.kismi_bagimlilik("k")):
        assert len(result.dataframe()) > 1
    assert all(seen.dtypes.equals(table.dtypes) for seen in model.tables)


def test_masked_cells_are_missing_in_tables_rows_and_truth():
    table = np.ma.masked_equal([[1, 2], [-999, 4], [3, 6]], -999)
    explainer = Aciklayici(lambda t: np.nan_to_num(t[:, 0], nan=10), table)
    assert (explainer.katki(table[1]).puan[0], explainer.katki(table).taban_puani) == (10, pytest.approx(14 / 3))
    with pytest.raises(ValueError, match="1 tanesi boş"):
        explainer.onem(table, table[:, 0])


@pytest.mark.parametrize("method", ["katki", "dogrusal_vekil", "karsi_olgu"])
def test_an_export_for_turkish_excel_has_no_decimal_point(fitted, people, method):
    result = getattr(Aciklayici(fitted, people), method)(people[:20])
    text = result.dataframe().to_csv(sep=";", decimal=",", index=False)
    assert "." not in text
    assert "Muş" in text
