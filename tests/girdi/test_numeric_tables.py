"""Every kind of table gives the same numbers, or a message that names the cause."""

import datetime
import unicodedata
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from ders.girdi.okuyucu import adlari_esle

COLUMNS = {"a": [1, None, 3], "b": [0.5, 1.5, None]}
EXPECTED = np.array([[1, 0.5], [np.nan, 1.5], [3, np.nan]])


@pytest.mark.parametrize(
    "table",
    [
        COLUMNS,
        EXPECTED,
        EXPECTED.astype(np.float32),
        np.ma.array(np.nan_to_num(EXPECTED), mask=np.isnan(EXPECTED)),
        [[1, 0.5], [None, 1.5], [3, pd.NA]],
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).convert_dtypes(),
        pd.DataFrame(COLUMNS).astype("Float64"),
        pd.DataFrame({"a": [1, pd.NA, 3], "b": [Decimal("0.5"), Decimal("1.5"), None]}),
        pd.DataFrame(COLUMNS).to_records(index=False),
        pl.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS).cast(pl.Decimal(10, 1)),
    ],
)
def test_empty_cells_become_nan(table, numbers):
    np.testing.assert_array_equal(numbers(table), EXPECTED)


@pytest.mark.parametrize("column", [pd.Series([True, None], dtype="boolean"), pl.Series([True, None])])
def test_a_series_of_flags_is_one_column(column, numbers):
    np.testing.assert_array_equal(numbers(column), [[1], [np.nan]])


def test_float_tables_are_not_copied(numbers):
    frame = pd.DataFrame(np.ones((4, 3)), columns=list("abc"))
    assert np.shares_memory(numbers(frame), frame.to_numpy())
    assert numbers(EXPECTED) is EXPECTED


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["kuzey", "dogu"], "metin"),
        ([datetime.date(2024, 1, 1), None], "sayı olmalı"),
        ([datetime.datetime(2024, 1, 1), datetime.datetime(2024, 1, 2)], "sayı olmalı"),
        ([1.0, float("inf")], "sonsuz"),
        ([None, -1e200], "büyük"),
    ],
)
def test_unusable_column_is_named(frame, values, cause, numbers):
    with pytest.raises((ValueError, TypeError), match=cause) as error:
        numbers(frame({"iyi": [1.0, 2.0], "kötü": values}))
    assert "'kötü'" in str(error.value)
    assert "'iyi'" not in str(error.value)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (pd.DataFrame({"a": []}), "satır yok"),
        ([], "satır yok"),
        (np.empty((3, 0)), "sütun yok"),
        ([1, 2, 3], "reshape"),
        ([[1, 2], [3]], "eşit uzunlukta"),
        ({"a": [1, 2], "b": [1]}, "eşit uzunlukta"),
        ([[1, "a"], [2, "b"]], "^'x1'"),
        ("veri.csv", "read_csv"),
        (sparse.eye(3), "toarray"),
        (pl.LazyFrame(COLUMNS), "collect"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "Aynı adı.*'a'"),
    ],
)
def test_unusable_table_is_explained(table, cause, numbers):
    with pytest.raises((ValueError, TypeError), match=cause):
        numbers(table)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
def test_columns_are_picked_by_name(frame, numbers):
    table = frame({"not": ["x", "y", "z"], "b": COLUMNS["b"], "a": COLUMNS["a"]})
    np.testing.assert_array_equal(numbers(table, ["a", "b"]), EXPECTED)


def test_numbered_pandas_columns_are_picked_by_number(numbers):
    np.testing.assert_array_equal(numbers(pd.DataFrame(EXPECTED)[[1, 0]], ["x0", "x1"]), EXPECTED)


def test_names_that_look_alike_match():
    assert adlari_esle(["yaş", "gelir"], ["\ufeffgelir ", unicodedata.normalize("NFD", "yaş")]) == [1, 0]


def test_named_columns_are_never_matched_by_position(numbers):
    with pytest.raises(ValueError, match="adsız"):
        numbers(EXPECTED, ["a", "b"])
    with pytest.raises(ValueError, match=r"eksik: 'gelir'.*'Gelir'"):
        adlari_esle(["yas", "gelir"], ["yas", "Gelir"])
