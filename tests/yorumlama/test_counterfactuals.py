"""Counterfactuals: confirmed by the model, within their constraints, and as small as exhaustive search finds."""

from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.tree import DecisionTreeClassifier

from ders import Aciklayici, yorumlama

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("model", [RandomForestClassifier(15, random_state=0), DecisionTreeClassifier(random_state=0)])
def test_as_few_columns_as_exhaustive_search(model, seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(5, size=(500, 5))
    model.fit(x, (x @ rng.normal(size=5) + x[:, 0] * x[:, 1] / 3).argsort().argsort() > 350)
    everything = np.array(list(product(range(5), repeat=5)))
    decisions = model.predict(everything)
    result = Aciklayici(model, x).karsi_olgu(x[:25])
    assert (model.predict(result.kayitlar) != model.predict(x[:25])).all()
    excess = []
    for row, record in zip(x[:25], result.kayitlar, strict=True):
        flipped = everything[decisions != model.predict([row])[0]]
        changed = (flipped != row).sum(axis=1)
        assert (record != row).sum() == changed.min()
        nearest = (np.abs(flipped[changed == changed.min()] - row) / x.std(axis=0)).sum(axis=1).min()
        excess.append((np.abs(record - row) / x.std(axis=0)).sum() / nearest)
    assert np.mean(excess) < 1.05


def test_one_column_moves_to_the_nearest_observed_value_past_the_boundary(normal):
    result = Aciklayici(lambda t: t["a"] + 0.1 * t["b"] > 0.7, normal).karsi_olgu({"a": -1.0, "b": 0.0, "c": 0.0})
    assert result.kayitlar.iloc[0].tolist() == [normal["a"][normal["a"] > 0.7].min(), 0, 0]
    assert result.dataframe()["sütun"].tolist() == ["a"]
    assert result.uzakliklar.sum() < result.taban_uzakliklari.sum()


def test_a_flat_score_is_crossed_by_way_of_a_real_row():
    x = np.random.default_rng(0).normal(size=(3000, 20))
    result = Aciklayici(lambda t: (t[:, [2, 7, 11, 15]] > 0.5).all(axis=1), x).karsi_olgu(np.zeros(20))
    assert np.flatnonzero(result.kayitlar[0]).tolist() == [2, 7, 11, 15]
    assert result.kayitlar.max() < 0.6


@pytest.mark.parametrize("seed", range(12))
def test_constraints_are_never_violated(fitted, people, seed):
    rng = np.random.default_rng(seed)
    low = int(rng.integers(18, 50))
    fixed = list(rng.choice(["gelir", "sehir"], rng.integers(3), replace=False))
    rising = bool(rng.integers(2))
    rows = people[12 * seed : 12 * seed + 12]
    limits = {"yas": (low - 0.5, low + 25), "sehir": ["Muş", "İzmir"]}
    result = Aciklayici(fitted, people).karsi_olgu(
        rows, sabit=fixed, aralik=limits, yon={"yas": "artar" if rising else "azalır"}
    )
    records, found = result.kayitlar, result.bulundu
    assert records.dtypes.equals(rows.dtypes.drop("karar"))
    assert np.array_equal(fitted.predict(records) != fitted.predict(rows), found)
    assert records[~found].equals(rows[~found].drop(columns="karar"))
    assert records[fixed].equals(rows[fixed])
    assert records["yas"][found].between(low, low + 25).all()
    assert records["sehir"][found].isin(limits["sehir"]).all()
    assert ((records["yas"] - rows["yas"]) * (1 if rising else -1) >= 0).all()
    assert (records["gelir"].isna() <= rows["gelir"].isna()).all()


def test_the_search_ends_and_says_so_when_there_is_none():
    x = np.random.default_rng(0).normal(size=(200, 40))
    calls = []

    def model(t):
        calls.append(len(t))
        return t[:, 0] > 0

    result = Aciklayici(model, x).karsi_olgu(x[:2], sabit=0)
    assert not result.bulundu.any()
    assert np.array_equal(result.kayitlar, x[:2])
    assert "2 satırda, kısıtlara uyan bir karşı olgu bulunamadı" in repr(result)
    assert sum(calls) < 2 * 1.1 * yorumlama.EN_COK_KARSI_OLGU_ADAYI


def test_indicators_derived_columns_and_the_kind_of_table_stay_valid(people):
    table = pd.get_dummies(people[["yas", "sehir"]], dtype=int).assign(kare=people["yas"] ** 2)
    model = LogisticRegression(max_iter=2000).fit(table, people["karar"])
    explainer = Aciklayici(model, pl.from_pandas(table), turetilen={"kare": lambda t: t["yas"] ** 2})
    for fixed in ("yas", "sehir"):
        result = explainer.karsi_olgu(table[:30], sabit=fixed)
        records = result.kayitlar.to_pandas()
        assert result.bulundu.any()
        assert set(records.filter(like="sehir").sum(axis=1)) == {1}
        assert records["kare"].equals(records["yas"] ** 2)
        assert records.filter(like=fixed).equals(table[:30].filter(like=fixed))
        assert np.array_equal(model.predict(records) != model.predict(table[:30]), result.bulundu)


def test_the_decision_is_the_models_own_or_a_threshold(normal):
    strict = FixedThresholdClassifier(LogisticRegression(), threshold=0.99).fit(normal, normal["a"] > 0)
    assert (
        strict.predict(Aciklayici(strict, normal).karsi_olgu(normal[:9]).kayitlar) != strict.predict(normal[:9])
    ).all()
    line = LinearRegression().fit(normal, normal @ [1, 2, 3])
    assert line.predict(Aciklayici(line, normal).karsi_olgu(normal[:1], esik=9).kayitlar)[0] == pytest.approx(
        9.1, abs=0.1
    )
    with pytest.raises(ValueError, match="esik="):
        Aciklayici(line, normal).karsi_olgu(normal[:1])


def test_a_chosen_class_is_the_target():
    x, y = load_iris(return_X_y=True)
    model = LogisticRegression(max_iter=500).fit(x, y)
    assert set(model.predict(Aciklayici(model, x, sinif=2).karsi_olgu(x[:60:10]).kayitlar)) == {2}


def test_a_record_unlike_any_real_row_is_flagged(normal):
    table = normal.assign(b=normal["a"] + normal["b"] / 50, c=normal["a"] + normal["c"] / 50)
    row = table[table["a"] < -1.5][:1]
    assert Aciklayici(lambda t: t["a"] > 1, table).karsi_olgu(row).sira_disi[0]
    assert not Aciklayici(lambda t: t["a"] > 1, table, gruplar={"g": ["a", "b", "c"]}).karsi_olgu(row).sira_disi[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sabit": ["yaş"]}, "'yaş' diye bir sütun yok"),
        ({"aralik": {"yas": (60, 20)}}, "ters"),
        ({"aralik": {"yas": 60}}, "en az, en çok"),
        ({"aralik": {"sehir": ["Mus"]}}, "'Mus' diye bir kategori yok"),
        ({"aralik": [20, 60]}, "sözlük"),
        ({"yon": {"sehir": "artar"}}, "yönü olmaz"),
        ({"yon": {"yas": "yukarı"}}, "artar"),
    ],
)
def test_a_constraint_that_cannot_be_read_is_refused(fitted, people, settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Aciklayici(fitted, people).karsi_olgu(people[:1], **settings)
