"""Permutation importance, partial dependence and the audit."""

import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.linear_model import LinearRegression
from sklearn.metrics import brier_score_loss, f1_score

from ders import Aciklayici, veri, yorumlama


def minus_brier(model, x, y):
    return -brier_score_loss(y, model.predict_proba(x)[:, 1])


def test_importance_of_a_classifier_matches_scikit_learn(fitted, people):
    x, y = people.drop(columns="karar"), people["karar"]
    theirs = inspection.permutation_importance(fitted, x, y == "ret", scoring=minus_brier, n_repeats=40, random_state=0)
    ours = Aciklayici(fitted, people).onem(people, "karar", tekrar=200)
    assert ours.basari == pytest.approx(-minus_brier(fitted, x, y == "ret"))
    assert ours.taban == pytest.approx((y == "ret").var(ddof=0))
    np.testing.assert_allclose([ours.onem, ours.sapma], [theirs.importances_mean, theirs.importances_std], atol=0.012)


def test_importance_of_a_regressor_has_its_closed_form(normal):
    y = 3 * normal["a"] + normal["b"]
    result = Aciklayici(LinearRegression().fit(normal, y), normal).onem(normal, y, tekrar=300)
    assert result.onem == pytest.approx(2 * np.array([9, 1, 0]) * normal.var().to_numpy() / y.var(), abs=0.02)


def test_importance_takes_a_metric_and_shuffles_within_subgroups(normal):
    def decide(t):
        return np.where(t["c"] > 0, t["a"], t["b"]) > 0

    groups = {"up": normal["c"] > 0, "down": normal["c"] <= 0, "few": normal.index < 5, "none": normal["c"] > 99}
    result = Aciklayici(decide, normal).onem(normal, decide(normal), olcut=f1_score, tekrar=2, alt_gruplar=groups)
    assert (result.alt_gruplar["up"].onem > 0).tolist() == [True, False, False]
    assert (result.alt_gruplar["down"].onem > 0).tolist() == [False, True, False]
    assert "yorumlanmaz: few" in repr(result)


def test_lesson_importance_ranks_another_column_first_in_guney():
    train, _, test = veri.abone_bolmesi(20260218)
    model = yorumlama.lojistik_egit(train, veri.GIRDILER, "supheli", turet=veri.abone_turetici(train))
    groups = veri.abone_alt_gruplari(test)
    result = yorumlama.permutasyon_onemi(model.karar, test, test["supheli"], veri.ACIKLANAN, alt_gruplar=groups)
    assert (result.siralama[0], result.alt_gruplar["guney"].siralama[0]) == ("ort_tuketim", "sifir_okuma")


@pytest.mark.parametrize("column", ["gelir", "sehir"])
def test_dependence_matches_scikit_learn(fitted, people, column):
    ours = Aciklayici(fitted, people).kismi_bagimlilik(column, alt_gruplar="karar")
    theirs = inspection.partial_dependence(
        fitted,
        people.drop(columns="karar"),
        [column],
        custom_values={column: ours.izgara},
        categorical_features=["sehir"],
        kind="both",
    )
    np.testing.assert_allclose(ours.egriler, theirs.individual[0], rtol=0, atol=1e-12)
    np.testing.assert_allclose(ours.ortalama, theirs.average[0])
    np.testing.assert_allclose(
        ours.grup_ortalamalari["karar = ret"], theirs.individual[0][people["karar"] == "ret"].mean(0)
    )


@pytest.mark.parametrize(
    ("values", "grid"),
    [
        ([1, 2, 3, 4], [1, 2, 3, 4]),
        ([0] * 4900 + list(range(1, 101)), np.linspace(0, 100, 20).round().tolist()),
        (["a", np.nan, "b"], ["a", "b", None]),
        ([2.5, np.nan, 0.5], [0.5, 2.5]),
        (pd.Categorical(["çok", "az"], ["az", "orta", "çok"]), ["az", "çok"]),
    ],
)
def test_grid_is_observed_values_that_cover_the_range(spy, values, grid):
    table, model = pd.DataFrame({"x": values}), spy(lambda t: t["x"].isna())
    assert Aciklayici(model, table).kismi_bagimlilik("x").izgara.tolist() == grid
    assert model.seen["x"].dtype == table["x"].dtype


def test_core_grid_drops_gaps():
    assert yorumlama.izgara_kur(["b", np.nan, "a", None]).tolist() == ["a", "b"]


def test_a_given_grid_is_not_truncated_to_integers():
    result = Aciklayici(lambda t: t[:, 1], np.array([[1, 2], [3, 4]])).kismi_bagimlilik(1, izgara=[0.5, 1.5])
    assert result.ortalama.tolist() == [0.5, 1.5]


def test_subgroups_show_opposite_slopes_behind_a_flat_curve():
    table = pd.DataFrame({"x": np.arange(60) // 2, "sign": [-1, 1] * 30})
    result = Aciklayici(lambda t: t["x"] * t["sign"], table).kismi_bagimlilik("x", alt_gruplar="sign")
    assert not result.ortalama.any()
    assert [curve[-1] for curve in result.grup_ortalamalari.values()] == [-29, 29]


def test_a_numeric_subgroup_column_is_cut_into_quarters_and_gaps(fitted, people):
    masks = Aciklayici(fitted, people).kismi_bagimlilik("yas", alt_gruplar="gelir").alt_gruplar
    assert (sum(masks.values()) == 1).all()
    assert masks.pop("gelir boş").sum() == people["gelir"].isna().sum()
    assert len(masks) == 4
    assert np.ptp([mask.sum() for mask in masks.values()]) <= 2


def test_audit_counts_what_the_three_methods_say(fitted, people):
    explainer, rows = Aciklayici(fitted, people, taban=people[:10]), people[:45]
    audit = explainer.denetle(rows, "sehir", komsu=100, okuma_esigi=15)
    surrogate, first = explainer.vekil(rows, 100), explainer.katki(rows).ilk_sutun
    by_row = pd.DataFrame(
        {
            "sadakat": surrogate.sadakat,
            "taban": surrogate.taban_sadakat,
            "boş": surrogate.bos,
            "ayrışma": np.where(surrogate.bos, np.nan, surrogate.sutun != first),
            "bozma ayrışması": explainer.tek_bozma(rows).ilk_sutun != first,
        }
    )
    expected = by_row.groupby("sehir = " + rows["sehir"]).mean()
    table = audit.dataframe().set_index("alt grup")
    np.testing.assert_allclose(table.loc[expected.index, expected.columns], expected)
    np.testing.assert_allclose(table.loc["tümü", expected.columns], by_row.mean())
    assert list(audit.okunur) == list(table["satır"] >= 15) != [True] * 4
