"""Tables that break other mixture libraries, all under default settings."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ders import KarisimModeli
from ders.kumeleme import bic_analizi
from ders.veri import abone_bolmesi

pytestmark = pytest.mark.filterwarnings("error")


def variances(model):
    spread = model.degiskenlikler_
    return spread if spread.ndim == 2 else np.diagonal(spread, axis1=1, axis2=2)


def shares(table, k=2, covariance="kosegen"):
    return KarisimModeli(k, covariance).fit(table).predict_proba(table)


@pytest.mark.parametrize("column", [np.float32([20001, 20002, 20003]), 1e9 + np.arange(1, 4), 10**12 + np.arange(3)])
def test_large_offset_keeps_the_variance(column, covariance):
    assert variances(KarisimModeli(1, covariance).fit(column[:, None])).item() == pytest.approx(2 / 3, rel=1e-8)


@pytest.mark.parametrize("scale", [[1000, 1, 1], [1, 1, 1000], 1e-4, [1e-30, 1, 1e30]])
@pytest.mark.parametrize("k", [2, 3])
def test_units_do_not_change_the_shares(groups, scale, k, covariance):
    np.testing.assert_allclose(shares(groups * scale, k, covariance), shares(groups, k, covariance), atol=1e-6)


@pytest.mark.parametrize("far", [[1e8, 0, 0], [1e8, 1e8, 1e8], [1e4, -1e11, 0]])
def test_far_groups_keep_their_own_variance(rng, far, covariance):
    parts = rng.normal(size=(100, 3)), rng.normal(0, 2, (100, 3)) + far
    model = KarisimModeli(2, covariance).fit(np.vstack(parts))
    np.testing.assert_allclose(variances(model), [part.var(axis=0) for part in parts], rtol=1e-6)


def test_near_groups_stay_apart_beside_a_far_one(rng, covariance):
    parts = [rng.normal(centre, 1, (80, 1)) for centre in (0, 20, 1e8)]
    model = KarisimModeli(3, covariance).fit(np.vstack(parts))
    np.testing.assert_allclose(variances(model), [part.var(axis=0) for part in parts], rtol=1e-6)


def test_tight_group_beside_a_wide_one_is_not_bent(rng):
    parts = rng.normal(0, 1e-3, (50, 1)), rng.normal(1000, 100, (900, 1))
    model = KarisimModeli(2, "kosegen").fit(np.vstack(parts))
    np.testing.assert_allclose(variances(model), [part.var(axis=0) for part in parts], rtol=1e-6)


@pytest.mark.parametrize("k", [2, 3])
def test_repeated_values_are_a_named_collapse(k, covariance):
    with pytest.warns(UserWarning, match="çöktü.*'puan'"):
        model = KarisimModeli(k, covariance).fit({"puan": np.repeat([1, 2, 3], 30)})
    assert (model.coktu_, model.coken_sutunlar_) == (True, ("puan",))


def test_collapsed_k_is_never_picked(covariance):
    result = bic_analizi({"puan": np.repeat([1, 2, 3], 30)}, kovaryans=covariance)
    assert (result.en_iyi, result.coktu.tolist()) == (1, [False, True, True])
    assert "'puan'" in repr(result)
    assert bic_analizi({"puan": np.repeat([1, 2, 3], 30)}, [2, 3], kovaryans=covariance).en_iyi is None


@pytest.mark.parametrize("zero", [0.0, "rounding noise"])
def test_a_start_that_sits_on_zeros_loses(rng, zero, covariance):
    x = np.abs(rng.normal(size=(400, 2))) + np.repeat([[0, 0], [0, 3]], 200, axis=0)
    x[::8, 0] = 0.0 if zero == 0 else rng.normal(0, 1e-16, 50)
    model = KarisimModeli(2, covariance).fit(x)
    assert model.baslangic_puanlari_.max() > model.score(x) + 0.1
    assert variances(model).min() > 0.1


def test_a_rare_flag_alone_is_no_collapse(groups, covariance):
    flag = np.arange(200) < 3
    assert variances(KarisimModeli(1, covariance).fit(np.c_[groups, flag]))[0, 3] == pytest.approx(flag.var())


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("yıl", 2024, "sabit"),
        ("toplam", np.resize([0.3, 0.1 + 0.2], 200), "sabit"),
        ("yıl", np.resize([2024, np.nan], 200), "sabit"),
        ("not", None, "boş"),
        ("abone_no", 7 * np.arange(200), "satır numarası"),
        ("CustomerID", np.arange(200), "satır numarası"),
        ("Unnamed: 0", np.arange(200), "satır numarası"),
    ],
)
def test_uninformative_column_is_named_and_has_no_effect(groups, name, values, reason, covariance):
    clean = pd.DataFrame(groups, columns=["a", "b", "c"])
    table = clean.copy()
    table.insert(0, name, values)
    with pytest.warns(UserWarning, match=f"{reason}.*'{name}'"):
        model = KarisimModeli(2, covariance).fit(table)
    assert (list(model.atlanan_sutunlar_), model.merkezler_.shape) == ([name], (2, 4))
    np.testing.assert_allclose(model.predict_proba(table), shares(clean, 2, covariance), atol=1e-12)
    np.testing.assert_allclose(*(bic_analizi(t, [1, 2], kovaryans=covariance).bic for t in (table, clean)))


@pytest.mark.parametrize("name", ["yıl", "piyano", "lipid"])
def test_distinct_integers_under_another_name_are_kept(groups, name):
    assert KarisimModeli(2, "kosegen").fit({name: np.arange(200), "a": groups[:, 0]}).atlanan_sutunlar_ == {}


@pytest.mark.parametrize("weights", [[1, 0, 0], [1.8, -2, 0.5]])
def test_full_model_sets_a_derived_column_aside(groups, weights):
    table = np.c_[groups, groups @ weights + 32]
    with pytest.warns(UserWarning, match="hesaplanabiliyor.*'x3'"):
        model = KarisimModeli(2, "tam").fit(table)
    np.testing.assert_allclose(model.predict_proba(table), shares(groups, 2, "tam"), atol=1e-12)
    np.testing.assert_allclose(model.merkezler_[0], table[:100].mean(axis=0), atol=1e-4)
    np.testing.assert_allclose(model.degiskenlikler_[0], np.cov(table[:100].T, ddof=0), atol=1e-3)


def test_more_columns_than_rows(rng):
    x = rng.normal(size=(40, 500)) + np.repeat([[0], [2]], 20, axis=0)
    assert KarisimModeli(2, "kosegen").fit_predict(x).tolist() == [0] * 20 + [1] * 20
    with pytest.raises(ValueError, match=r"40 satır, 100 sütun.*kosegen"):
        KarisimModeli(2, "tam").fit(x[:, :100])


@pytest.mark.parametrize(
    "convert", [pd.DataFrame, lambda c: pd.DataFrame(c).astype("Float64"), lambda c: pl.DataFrame(c).fill_nan(None)]
)
def test_empty_cells(groups, convert, covariance):
    groups[::10, 0] = groups[1::50, 2] = np.nan
    table = convert(dict(zip("abc", groups.T, strict=True)))
    expected = np.nanmean(groups.reshape(2, 100, 3), axis=1)
    np.testing.assert_allclose(KarisimModeli(2, covariance).fit(table).merkezler_, expected, atol=0.03)


def test_blank_rows_change_nothing(groups, covariance):
    padded = np.vstack([groups, np.full((300, 3), np.nan)])
    model, clean = (KarisimModeli(2, covariance).fit(table) for table in (padded, groups))
    assert (model.score(padded), model.bic(padded)) == pytest.approx((clean.score(groups), clean.bic(groups)))
    np.testing.assert_allclose(model.predict_proba(padded)[-1], model.agirliklar_)


def test_a_column_that_one_group_never_fills(groups, covariance):
    groups[100:, 2] = np.nan
    model = KarisimModeli(2, covariance).fit(groups)
    assert model.predict(groups).tolist() == [0] * 100 + [1] * 100
    # A row of that group that does fill the column still belongs to it.
    assert model.predict([[6, 6, 1.5]]).item() == 1


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"a": [1, 1, 2, 2], "b": [0.0, -0.0, 5, 5]}, "yalnızca 2 satır"),
        ({"a": [1, 1, 1], "b": [None] * 3}, "sütun kalmadı.*'a'.*'b'"),
        ({"a": [None] * 3}, "dolu satır"),
        ({"il": ["Van", "Muş", "Ağrı"]}, "sütun kalmadı.*metin.*'il'"),
    ],
)
def test_unusable_table_names_the_cause(table, cause):
    with pytest.raises(ValueError, match=cause):
        KarisimModeli(3, "kosegen").fit(table)


def test_columns_are_matched_by_name_at_predict(groups):
    table = pd.DataFrame(groups, columns=["a", "b", "c"])
    model = KarisimModeli(2, "kosegen").fit(table)
    reordered = pl.DataFrame({"c": groups[:, 2], "not": ["x"] * 200, "a": groups[:, 0], "b": groups[:, 1]})
    np.testing.assert_allclose(model.predict_proba(reordered), model.predict_proba(table))
    with pytest.raises(ValueError, match="eksik: 'b'"):
        model.predict(table.rename(columns={"b": "d"}))
    with pytest.raises(ValueError, match="adsız"):
        model.predict(groups)


def test_everything_comes_from_the_winning_start(rng):
    x = rng.normal(size=(200, 2))
    model = KarisimModeli(4, "kosegen", baslangic_sayisi=5).fit(x)
    scores, p = model.baslangic_puanlari_, model.predict_proba(x)
    assert np.ptp(scores) > 1e-3
    assert model.score(x) == pytest.approx(scores.max(), abs=1e-5)
    assert (model.uzlasan_baslangic_, model.yakinsadi_) == (np.sum(scores > scores.max() - 1e-3), True)
    np.testing.assert_array_equal(model.predict(x), p.argmax(axis=1))
    np.testing.assert_allclose(p.mean(axis=0), model.agirliklar_, atol=1e-3)


def test_small_spread_gives_a_positive_score(rng):
    x = rng.normal(0, 0.01, (500, 1))
    assert KarisimModeli(1, "kosegen").fit(x).score(x) == pytest.approx(-0.5 * np.log(2 * np.pi * np.e * x.var()))


def test_whole_subscriber_table_names_what_went_wrong():
    table = pd.DataFrame(abone_bolmesi(20260218)[0]).drop(columns="bolge")
    with pytest.warns(UserWarning, match="'no'|'sifir_okuma'"):
        model = KarisimModeli(3, "kosegen").fit(table)
    assert list(model.atlanan_sutunlar_) == ["no"]
    assert "sifir_okuma" in model.coken_sutunlar_


@pytest.mark.parametrize(("rows", "covariance"), [(15_000, "kosegen"), (100_000, "kosegen"), (100_000, None)])
def test_a_small_far_group_is_found_in_a_large_table(rng, rows, covariance):
    x = rng.normal(size=(rows, 2))
    x[: rows // 2] += 8
    x[-8:] += 100
    np.testing.assert_allclose(
        KarisimModeli(3, covariance).fit(x).agirliklar_ * rows, [rows // 2 - 8, rows // 2, 8], atol=0.1
    )


def test_one_telling_column_among_a_hundred(rng):
    x = rng.normal(size=(300, 100))
    x[150:, 0] += 8
    assert KarisimModeli(2, "kosegen").fit_predict(x).tolist() == [0] * 150 + [1] * 150


def test_many_groups_each_get_a_component(rng):
    x = np.repeat(rng.normal(0, 10, (25, 5)), 60, axis=0) + rng.normal(size=(1500, 5))
    assert np.bincount(KarisimModeli(25, "kosegen").fit_predict(x)).tolist() == [60] * 25
