"""Fairness measures against SciPy's intervals and tests, and against tables where the truth is known."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binomtest, fisher_exact
from sklearn.metrics import confusion_matrix
from sklearn.svm import LinearSVC

from ders import Aciklayici

pytestmark = pytest.mark.filterwarnings("error")


def provinces(seed, rows=6000, count=81):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": rng.normal(size=rows), "il": [f"il {n}" for n in rng.integers(count, size=rows)]})
    return table, rng.random(rows) < true_probability(table)


def true_probability(t):
    return expit(2 * t["x"] - 1)


def test_rates_and_intervals_match_the_references(fitted, people):
    result = Aciklayici(fitted, people).adillik(people, "karar", "sehir")
    assert list(result.grup) == ["tümü", "sehir = Çorum", "sehir = İzmir", "sehir = Muş"]
    group = people[people["sehir"] == "Muş"]
    tn, fp, fn, tp = confusion_matrix(group["karar"], fitted.predict(group)).ravel()
    counts = {"secilme": (fp + tp, len(group)), "yanlis_pozitif": (fp, fp + tn), "yanlis_negatif": (fn, fn + tp)}
    for name, (events, rows) in counts.items():
        measure = getattr(result, name)
        assert (measure.deger[3], measure.satir[3]) == (pytest.approx(events / rows), rows)
        assert measure.aralik[3] == pytest.approx(binomtest(events, rows).proportion_ci(method="wilson"))
    table = pd.crosstab(people["sehir"] == "Muş", fitted.predict(people))
    assert result.secilme.p[3] == pytest.approx(2 * fisher_exact(table, alternative="greater").pvalue)
    gap = fitted.predict_proba(group)[:, 1].mean() - (group["karar"] == "ret").mean()
    assert result.kalibrasyon.deger[3] == pytest.approx(gap)


def test_a_fair_model_is_not_accused_for_having_many_groups():
    results = [Aciklayici(true_probability, t).adillik(t, y, "il") for t, y in map(provinces, range(20))]
    assert sum(result.dataframe()["farklı"].any() for result in results) <= 2
    intervals = np.vstack([result.kalibrasyon.aralik[1:] for result in results])
    assert 0.93 < np.mean((intervals[:, 0] < 0) & (intervals[:, 1] > 0)) < 0.99


def test_one_wronged_province_in_81_is_found_and_shown():
    table, truth = provinces(0)
    result = Aciklayici(lambda t: expit(2 * t["x"] - 1 + 3 * (t["il"] == "il 9")), table).adillik(table, truth, "il")
    assert (
        list(result.grup[result.farkli["yanlış pozitif"]])
        == list(result.grup[result.farkli["kalibrasyon"]])
        == ["il = il 9"]
    )
    assert "yanlış pozitif  il = il 9" in repr(result)
    assert "yanlış pozitif için il = il 9" in result.ciz().aciklama


def test_every_method_takes_81_provinces():
    table, truth = provinces(0, rows=500)
    explainer = Aciklayici(true_probability, table, taban=table[:2])
    results = [
        explainer.denetle(table, "il", komsu=20),
        explainer.onem(table, truth, tekrar=1, alt_gruplar="il"),
        explainer.kismi_bagimlilik("x", alt_gruplar="il"),
    ]
    assert (
        len(results[0].grup) - 1 == len(results[1].alt_gruplar) == len(results[2].alt_gruplar) == table["il"].nunique()
    )
    assert all("<svg" in result.ciz().svg() for result in results)


def test_the_group_may_be_outside_the_table_and_the_model_may_lack_probabilities():
    table, truth = provinces(0, count=2)
    x = table[["x"]]
    explainer = Aciklayici(LinearSVC().fit(x, truth), x)
    result = explainer.adillik(x, truth, table["il"])
    assert result.kalibrasyon is None
    assert repr(result) == repr(explainer.adillik(table, truth, "il"))
    assert len(explainer.adillik(x, truth, table["il"].to_numpy()).grup) == 3


def test_a_group_without_positives_has_no_false_negative_rate():
    table = pd.DataFrame({"x": [-1.0, 2, 2, -1], "g": list("aabb")})
    result = Aciklayici(true_probability, table).adillik(table, [0, 0, 1, 1], "g")
    np.testing.assert_array_equal(result.yanlis_negatif.deger, [0.5, np.nan, 0.5])
    assert "fark olmadığını göstermez" in repr(result)
    shown = result.gorunen()[0]
    assert list(shown["farklı"][shown["ölçü"] == "yanlış negatif"]) == [None] * 3
    assert list(shown["farklı"][shown["ölçü"] == "seçilme"]) == [None, False, False]
    assert result.dataframe()["farklı"].dtype == bool
    with pytest.raises(ValueError, match="0 ve 1"):
        Aciklayici(true_probability, table).adillik(table, [1, 1, 2, 2], "g")


def test_a_single_group_is_refused_rather_than_cleared():
    table, truth = provinces(0, rows=100, count=1)
    with pytest.raises(ValueError, match="iki gruba ayrılmıyor"):
        Aciklayici(true_probability, table).adillik(table, truth, "il")


def test_a_predicted_share_is_not_taken_for_a_probability():
    table, truth = provinces(0, rows=200, count=2)
    explainer = Aciklayici(true_probability, table)
    assert explainer.adillik(table, true_probability(table), "il", esik=0.8).kalibrasyon is None
    assert explainer.adillik(table, truth, "il", esik=0.8).kalibrasyon is not None


def test_measuring_on_the_training_rows_is_pointed_out(fitted, people):
    explainer = Aciklayici(fitted, people)
    for rows, expected in ((people, True), (people[:100], False)):
        for result in (explainer.adillik(rows, "karar", "sehir"), explainer.onem(rows, "karar", tekrar=1)):
            assert ("ezberlemiş olabilir" in repr(result)) == expected
