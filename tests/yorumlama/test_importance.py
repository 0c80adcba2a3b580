"""Importance under any metric, and its interval against repeated sampling of the rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn import inspection, metrics
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import LinearSVC

from ders import Aciklayici, yorumlama

pytestmark = pytest.mark.filterwarnings("error")


def sample(rows, seed, shift=0.0):
    rng = np.random.default_rng(seed)
    x = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["zayıf", "güçlü", "boş"])
    signal = 0.5 * x["zayıf"] + 1.2 * x["güçlü"] + shift
    return x, signal + rng.normal(size=rows), (signal + rng.logistic(size=rows) > 0).astype(int)


X, VALUE, LABEL = sample(3000, 0)
RANKING = ["güçlü", "zayıf", "boş"]


@pytest.mark.parametrize("model", [LogisticRegression(C=0.01), LinearSVC()])
def test_rare_positives_that_the_model_never_selects(model):
    x, _, y = sample(8000, 1, shift=-4.6)
    assert y.mean() < 0.03
    assert not model.fit(x, y).predict(x).any()
    result = Aciklayici(model, x).onem(x, y)
    assert result.siralama == RANKING
    assert result.aralik[1, 0] > 0
    assert "tabanı" in repr(result)


@pytest.mark.parametrize("labels", [LABEL, LABEL.map({0: "onay", 1: "ret"}), LABEL + 1], ids=["0/1", "text", "1/2"])
@pytest.mark.parametrize(
    ("metric", "scorer"),
    [
        (metrics.roc_auc_score, "roc_auc"),
        (metrics.log_loss, "neg_log_loss"),
        (metrics.mean_squared_error, "neg_brier_score"),
        (metrics.average_precision_score, "average_precision"),
        (metrics.balanced_accuracy_score, "balanced_accuracy"),
        (metrics.zero_one_loss, "accuracy"),
        (lambda y, p: np.mean(y != p), "accuracy"),
    ],
)
def test_a_metric_gets_what_it_needs_and_its_direction_is_found(metric, scorer, labels):
    reference = LogisticRegression().fit(X, LABEL)
    theirs = inspection.permutation_importance(reference, X, LABEL, scoring=scorer, n_repeats=3, random_state=0)
    ours = Aciklayici(LogisticRegression().fit(X, labels), X).onem(X, labels, olcut=metric, tekrar=3)
    np.testing.assert_allclose(ours.onem, theirs.importances_mean, rtol=0.15, atol=0.008)


@pytest.mark.parametrize("model", [LogisticRegression(), LinearSVC()])
@pytest.mark.parametrize("metric", [None, metrics.roc_auc_score, metrics.accuracy_score, metrics.mean_absolute_error])
def test_three_classes(model, metric):
    y = pd.qcut(VALUE, 3, labels=False)
    assert Aciklayici(model.fit(X, y), X).onem(X, y, olcut=metric, tekrar=2).siralama == RANKING


def test_auc_of_a_model_without_probabilities_uses_its_scores():
    model = LinearSVC().fit(X, LABEL)
    result = Aciklayici(model, X).onem(X, LABEL, olcut=metrics.roc_auc_score, tekrar=1)
    assert (result.basari, result.taban) == (metrics.roc_auc_score(LABEL, model.decision_function(X)), 0.5)


@pytest.mark.parametrize("metric", [metrics.mean_squared_error, metrics.max_error, metrics.r2_score])
def test_losses_of_a_regressor(metric):
    model = LinearRegression().fit(X, VALUE)
    assert Aciklayici(model, X).onem(X, VALUE, olcut=metric, tekrar=5).siralama == RANKING
    table = {name: X[name].to_numpy() for name in X}
    core = yorumlama.permutasyon_onemi(lambda t: model.predict(pd.DataFrame(t)), table, VALUE, olcut=metric, tekrar=5)
    assert core.siralama == RANKING


@pytest.mark.parametrize("function", [False, True])
@pytest.mark.parametrize("metric", [None, metrics.roc_auc_score])
def test_labels_coded_differently_from_the_models_are_refused(function, metric):
    model = LogisticRegression().fit(X, LABEL)
    explainer = Aciklayici((lambda t: model.predict_proba(t)[:, 1]) if function else model, X)
    with pytest.raises(ValueError, match=r"(?i)gerçek değerler.*'2"):
        explainer.onem(X, LABEL + 1, olcut=metric)


@pytest.mark.parametrize("metric", [None, lambda y, p: np.abs(y - p).sum()], ids=["mean", "sum"])
@pytest.mark.parametrize("regression", [False, True])
def test_the_interval_covers_the_importance_on_new_rows(metric, regression):
    model = (LinearRegression().fit(X, VALUE) if regression else LogisticRegression().fit(X, LABEL)).predict
    if not regression:
        model = lambda t: 1 / (1 + np.exp(-0.5 * t["zayıf"] - 1.2 * t["güçlü"]))  # noqa: E731
    samples = [sample(250, seed) for seed in range(100, 200)]
    explainer = Aciklayici(model, X)
    results = [explainer.onem(x, value if regression else label, olcut=metric) for x, value, label in samples]
    estimates = np.array([result.onem[:2] for result in results])
    low, high = np.array([result.aralik[:2] for result in results]).transpose(2, 0, 1)
    assert np.mean((low < estimates.mean(axis=0)) & (estimates.mean(axis=0) < high)) > 0.9
    np.testing.assert_allclose(np.mean([r.hata[:2] for r in results], axis=0), estimates.std(axis=0), rtol=0.3)


def test_seeing_no_decision_change_leaves_room_for_three_rows():
    model = LogisticRegression().fit(X, LABEL)
    model.coef_[0, 2] = 0
    explainer = Aciklayici(model, X)
    assert explainer.onem(X[:100], LABEL[:100]).aralik[2].tolist() == [0, 0]
    by_labels = explainer.onem(X[:100], LABEL[:100], olcut=metrics.accuracy_score)
    assert by_labels.aralik[2] == pytest.approx([-0.03, 0.03], abs=0.002)


def test_rows_of_one_class_are_refused(fitted, people):
    with pytest.raises(ValueError, match="hepsi aynı olmamalı"):
        Aciklayici(fitted, people).onem(people[people["karar"] == "ret"], "karar")
