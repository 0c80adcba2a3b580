"""The tables and rows that users pass, and the tables that their model gets back."""

import datetime
import io
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ders import Aciklayici

DAYS = pd.date_range("2024-03-29", periods=4)
PANDAS_COLUMNS = {
    "int8": pd.Series([1, 2, 3, 4], dtype="int8"),
    "large": pd.Series([2**62 + 1, 2, 3, 4]),
    "float32": pd.Series([0.1, np.nan, 3, 4], dtype="float32"),
    "bool": pd.Series([True, False, True, True]),
    "Int64": pd.Series([1, None, 3, 4], dtype="Int64"),
    "Float32": pd.Series([0.1, None, 3, 4], dtype="Float32"),
    "boolean": pd.Series([True, None, False, True], dtype="boolean"),
    "str": pd.Series(["a", None, "ş", "a"]),
    "string": pd.Series(["a", None, "ş", "a"], dtype="string"),
    "object": pd.Series(["a", None, 3, "a"], dtype=object),
    "object numbers": pd.Series([1.5, 2.0, 3.0, 4.0], dtype=object),
    "object integers": pd.Series([1, 2, 3, 4], dtype=object),
    "object bools": pd.Series([True, np.nan, False, True], dtype=object),
    "ordered": pd.Series(pd.Categorical(["az", None, "çok", "az"], ["çok", "orta", "az"], ordered=True)),
    "coded": pd.Series([3, 1, 2, 3], dtype="category"),
    "bins": pd.Series(pd.cut([1, 2, 3, 4], 2)),
    "date": pd.Series([DAYS[0], pd.NaT, *DAYS[2:]]),
    "zoned": pd.Series(DAYS.tz_localize("Europe/Berlin")),
    "duration": pd.Series(DAYS - DAYS[0]),
    "period": pd.Series(DAYS.to_period("D")),
    "python dates": pd.Series(DAYS.date),
}
POLARS_COLUMNS = {
    "u8": pl.Series([1, None, 3, 4], dtype=pl.UInt8),
    "f32": pl.Series([0.1, None, 3, 4], dtype=pl.Float32),
    "nan": pl.Series([0.1, np.nan, 3, 4]),
    "bool": pl.Series([True, None, False, True]),
    "decimal": pl.Series([Decimal("1.15"), None, Decimal("2.30"), Decimal("4.35")]),
    "text": pl.Series(["a", None, "ş", "a"]),
    "categorical": pl.Series(["a", None, "ş", "a"], dtype=pl.Categorical),
    "enum": pl.Series(["az", None, "çok", "az"], dtype=pl.Enum(["çok", "orta", "az"])),
    "date": pl.Series([datetime.date(2024, 1, 1), None, *DAYS.date[2:]]),
    "zoned": pl.Series(DAYS.to_numpy()).dt.replace_time_zone("Europe/Berlin"),
    "duration": pl.Series((DAYS - DAYS[0]).to_numpy()),
    "time": pl.Series([datetime.time(hour) for hour in range(4)]),
}


def run_everything(model, table):
    explainer = Aciklayici(model, table)
    results = [explainer.denetle(table, "x", komsu=20), explainer.kismi_bagimlilik("x"), explainer.onem(table, "y")]
    return [repr(result) for result in (*results, results[0].katki, results[0].vekil)]


@pytest.mark.parametrize("name", PANDAS_COLUMNS)
def test_pandas_types_and_values_reach_the_model_unchanged(spy, name):
    table, model = pd.DataFrame({"x": PANDAS_COLUMNS[name], "y": [0.0, 1, 2, 3]}), spy(lambda t: t["y"])
    assert not any("np." in text for text in run_everything(model, table))
    assert all(seen.dtypes.equals(table.dtypes) for seen in model.tables)
    assert set(map(repr, model.seen["x"])) == set(map(repr, table["x"]))


@pytest.mark.parametrize("name", POLARS_COLUMNS)
def test_polars_types_and_values_reach_the_model_unchanged(spy, name):
    table, model = pl.DataFrame({"x": POLARS_COLUMNS[name], "y": [0.0, 1, 2, 3]}), spy(lambda t: t["y"])
    assert not any("np." in text for text in run_everything(model, table))
    assert all(seen.schema == table.schema for seen in model.tables)
    assert set(map(repr, model.seen["x"])) == set(map(repr, table["x"]))


@pytest.mark.parametrize("dtype", [np.float32, np.int16, bool, object, "U3"])
def test_an_array_keeps_its_type(spy, dtype):
    table, model = np.array([[1, 0], [0, 1], [1, 1]]).astype(dtype), spy(lambda t: t[:, 0].astype(float))
    result = Aciklayici(model, table, taban=table[1]).katki(table[0])
    assert (result.sutunlar, result.paylar.tolist()) == (["x0", "x1"], [[1, 0]])
    assert model.tables[0].dtype.kind == table.dtype.kind
    assert model.tables[0].dtype.itemsize <= table.dtype.itemsize


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"n": [1, 2]}),
        pd.DataFrame({"n": [1, 2]}, dtype="Int64"),
        pl.DataFrame({"n": [1, 2]}),
        {"n": [1, 2]},
    ],
)
def test_a_fraction_in_the_baseline_is_not_truncated(table):
    assert Aciklayici(lambda t: t["n"], table, taban={"n": 1.25}).katki(table).paylar.tolist() == [[-0.25], [0.75]]


def test_a_value_too_large_for_the_column_does_not_wrap():
    table = pd.DataFrame({"n": [1, 2]}, dtype="uint8")
    assert Aciklayici(lambda t: t["n"], table).katki({"n": [300, -1]}).puan.tolist() == [300, -1]


ROW = {"gelir": 5, "yas": 30}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
@pytest.mark.parametrize(
    "row",
    [
        ROW,
        [ROW],
        {**ROW, "ad": "fazla"},
        {" gelir": 5, "yas ": 30},
        pd.Series(ROW),
        pd.Series({**ROW, "ad": "fazla"}),
        pd.DataFrame([ROW], index=[17]),
        pl.DataFrame([ROW]),
        next(pd.DataFrame([ROW]).itertuples()),
    ],
)
def test_columns_are_matched_by_name_however_a_row_is_given(frame, row):
    table = frame({"yas": [20, 60], "gelir": [1.0, 9.0]})
    result = Aciklayici(lambda t: 2 * t["gelir"], table, taban={"gelir": 0, "yas": 0}).katki(row)
    assert dict(zip(result.sutunlar, result.paylar[0], strict=True)) == {"yas": 0, "gelir": 10}


def test_a_row_of_mixed_types_as_a_series_equals_the_one_row_table(spy):
    table = pd.DataFrame(PANDAS_COLUMNS)
    for row in range(2):
        model = spy(lambda t: t["int8"])
        explainer = Aciklayici(model, table)
        explainer.tek_bozma(table.iloc[row])
        explainer.tek_bozma(table.iloc[[row]])
        pd.testing.assert_frame_equal(*model.tables)


@pytest.mark.parametrize("method", ["katki", "tek_bozma", "vekil", "estimate"])
def test_a_row_gets_the_same_explanation_in_any_company(fitted, people, method):
    def explain(rows):
        explainer = Aciklayici(fitted, people, taban=people[:5])
        if method == "vekil":
            result = explainer.vekil(rows, 200)
            return np.array([result.kural, result.sadakat, result.kararlilik], dtype=str).T
        return (explainer.katki(rows, 6) if method == "estimate" else getattr(explainer, method)(rows)).paylar.round(10)

    together = explain(people.iloc[[3, *range(30), 3]])
    for place, row in ((0, 3), (4, 3), (31, 3), (8, 7)):
        np.testing.assert_array_equal(together[place], explain(people.iloc[row])[0])


def test_duplicate_and_shuffled_index_values_change_nothing(fitted, people):
    odd = people.set_axis(np.arange(240)[::-1] % 7)
    for call in (lambda e, t: e.denetle(t[:9], "sehir", komsu=50), lambda e, t: e.onem(t, t["karar"], tekrar=2)):
        assert repr(call(Aciklayici(fitted, odd), odd)) == repr(call(Aciklayici(fitted, people), people))


def test_integer_column_labels_are_kept():
    table = pd.DataFrame([[1.0, 10.0], [3.0, 30.0]])
    assert Aciklayici(lambda t: t[1], table).katki(table[[1, 0]]).paylar.tolist() == [[0, -10], [0, 10]]


def test_a_model_that_writes_into_its_input_harms_nothing(normal):
    def careless(t):
        t[:, 0] *= 2
        return t[:, 0] + t[:, 1]

    x, tidy = normal.to_numpy(copy=True), lambda t: 2 * t[:, 0] + t[:, 1]
    for call in (lambda e: e.kismi_bagimlilik(1), lambda e: e.onem(x, tidy(x)), lambda e: e.vekil(x[:3])):
        assert repr(call(Aciklayici(careless, x))) == repr(call(Aciklayici(tidy, x)))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"yas": 30, "Gelir": 1, "sehir": "Muş"}, "eksik: 'gelir'.*'Gelir'"),
        (np.array([[30, 1, 0]]), "adsız"),
        ({"yas": 30, "gelir": "1.589,02", "sehir": "Muş"}, 'gelir.*decimal=","'),
        ({"yas": "genç", "gelir": 1, "sehir": "Muş"}, "'yas'.*metin"),
        ({"yas": [1, 2], "gelir": [1], "sehir": ["Muş"]}, "eşit uzunlukta"),
        (pd.read_csv(io.StringIO("yas;gelir;sehir\n30;2;Muş")), 'sep=";"'),
        (pd.DataFrame(columns=["yas", "gelir", "sehir"]), "boş"),
        (pd.DataFrame([[1, 2, 3, "Muş"]], columns=["yas", "yas", "gelir", "sehir"]), "Aynı adı.*'yas'"),
        ({"yas": 30, "gelir": 1, "sehir": "Van"}, "'sehir'.*'Van'.*'Muş'"),
        (pl.LazyFrame({"yas": [1]}), "collect"),
        ("veri.csv", "tablo bekleniyordu"),
    ],
)
def test_unusable_rows_name_the_cause(people, rows, message):
    table = people.drop(columns="karar").astype({"sehir": "category"})
    with pytest.raises((ValueError, TypeError), match=message):
        Aciklayici(lambda t: t["yas"], table).katki(rows)


def test_a_misread_training_table_names_the_read_csv_argument():
    table = pd.read_csv(io.StringIO("yas;gelir\n30;59,90\n40;1.589,02"), sep=";")
    with pytest.raises(ValueError, match=r'gelir.*decimal=","'):
        Aciklayici(lambda t: 2 * t["gelir"], table).katki(table)


def test_a_multiindex_label_names_one_column(normal):
    table = normal[["a", "b"]].set_axis(pd.MultiIndex.from_product([["k"], ["a", "b"]]), axis=1)
    explainer = Aciklayici(lambda t: t["k", "a"] + t["k", "b"], table)
    assert explainer.karsi_olgu(table[:3], sabit=("k", "a"), esik=0).uzakliklar.any(axis=0).tolist() == [False, True]
    assert len(explainer.kismi_bagimlilik(("k", "b"), alt_gruplar=("k", "a")).alt_gruplar) == 4
