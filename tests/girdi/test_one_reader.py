"""The mixture and the explainer see the same table in the same input."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ders import Aciklayici
from ders.girdi import Cerceve

X = np.array([[1, 0.5], [np.nan, 1.5], [0, 4]])


@pytest.mark.parametrize(
    "table",
    [
        np.ma.array(np.nan_to_num(X, nan=99), mask=np.isnan(X)),
        pd.DataFrame(X, columns=["a", "b"]).to_records(index=False),
        [{"a": 1, "b": 0.5}, {"b": 1.5}, {"a": 0, "b": 4}],
        pd.DataFrame({"a": [True, None, False], "b": [Decimal("0.5"), Decimal("1.5"), Decimal(4)]}),
        pl.DataFrame({"a": [True, None, False], "b": X[:, 1]}),
    ],
)
def test_both_adapters_read_the_same_numbers(table, numbers):
    np.testing.assert_array_equal(numbers(table), X)
    shown = Aciklayici(lambda t: np.zeros(Cerceve(t).satir), table).tek_bozma(table).degerler
    np.testing.assert_array_equal(np.column_stack(list(shown.values())), X)


@pytest.mark.parametrize("table", [[], [1, 2], "veri.csv", {"a": [1], "b": [1, 2]}, pl.LazyFrame({"a": [1]})])
def test_both_adapters_refuse_in_the_same_words(table, numbers):
    messages = set()
    for read in (numbers, lambda table: Aciklayici(len, table)):
        with pytest.raises((TypeError, ValueError)) as refusal:
            read(table)
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_each_column_has_a_kind_and_the_index_is_kept():
    table = pd.DataFrame({"n": [1], "il": pd.Categorical([6]), "gün": pd.to_datetime(["2026-01-01"])}, index=[17])
    frame = Cerceve(table)
    assert [type(frame.sutun(name)).__name__ for name in frame] == ["SayiSutunu", "KategoriSutunu", "ZamanSutunu"]
    assert frame.dizin.tolist() == [17]
