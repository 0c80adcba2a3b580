"""Shapley values estimated within a budget, and the honesty of their standard errors."""

import numpy as np
import pytest
import shap
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import ExtraTreesRegressor

from ders import Aciklayici

RNG = np.random.default_rng(0)
X = RNG.normal(size=(300, 120)).astype(np.float32).astype(float)
W = RNG.normal(size=(12, 5))

MODELS = {
    "sigmoid": lambda x: 1 / (1 + np.exp(-x @ W[:, 0])),
    "network": lambda x: np.maximum(x @ W, 0) @ W[0],
    "maximum": lambda x: x.max(axis=1),
    "vote": lambda x: (x > 0).sum(axis=1) > 6,
    "rule": lambda x: (x[:, :5] > -0.6).all(axis=1) + 0.1 * x[:, 7],
    "ripple": lambda x: np.sin(x @ W[:, 1] / 2),
}


def covered(result, truth):
    return np.mean(np.abs(result.paylar - truth) <= 2 * result.hata + 1e-7)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(2, 9), st.integers(2, 600), st.integers(0, 99))
def test_any_budget_is_kept_and_shares_add_up(width, budget, seed):
    x, scored = X[:, :width], []

    def score(t):
        scored.append(len(t))
        return t[:, 0] * t[:, 1] + np.tanh(t.sum(axis=1))

    result = Aciklayici(score, x, taban=x[:2], tohum=seed).katki(x[2:5], budget)
    assert sum(scored) <= 3 * 2 * budget
    assert result.paylar.sum(axis=1) == pytest.approx(score(x[2:5]) - score(x[:2]).mean(), abs=1e-10)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("budget", [48, 200, 1000])
def test_two_standard_errors_cover_the_truth_without_being_vague(name, budget):
    x = X[:, :12]
    explainers = [
        Aciklayici(MODELS[name], x, taban=x[seed : seed + 2], tohum=seed) for seed in range(12 if budget < 1000 else 3)
    ]
    pairs = [(e.katki(x[10:15], budget), e.katki(x[10:15]).paylar) for e in explainers]
    assert np.mean([covered(*pair) for pair in pairs]) >= 0.9
    stated, actual = (
        sum(map(np.linalg.norm, part)) for part in zip(*((r.hata, r.paylar - t) for r, t in pairs), strict=True)
    )
    assert stated <= 6 * actual + 1e-3


@pytest.mark.parametrize("budget", [480, None, 4500])
def test_errors_are_honest_beyond_a_hundred_columns(budget):
    trees = ExtraTreesRegressor(8, max_depth=7, max_features=0.3, random_state=0).fit(X, MODELS["network"](X[:, :12]))
    truth = shap.TreeExplainer(trees, X[:2]).shap_values(X[5:9])
    result = Aciklayici(trees.predict, X, taban=X[:2]).katki(X[5:9], budget)
    assert covered(result, truth) >= 0.92
    assert np.linalg.norm(result.hata) < 2 * np.linalg.norm(result.paylar - truth) < 0.6 * np.linalg.norm(truth)


def test_pairwise_models_are_recovered_exactly():
    slopes = np.arange(120.0)
    result = Aciklayici(lambda x: x @ slopes + x[:, 0] * x[:, 1], X, taban=np.zeros(120)).katki(X[:2])
    expected = X[:2] * slopes
    expected[:, :2] += X[:2, :1] * X[:2, 1:2] / 2
    np.testing.assert_allclose(result.paylar, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("budget", [2, 10, 100])
def test_a_column_equal_to_the_baseline_gets_exactly_nothing(budget):
    row = np.where(np.arange(12) < 4, X[0, :12], X[1, :12])
    result = Aciklayici(MODELS["sigmoid"], X[:, :12], taban=X[0, :12]).katki([row, X[0, :12]], budget)
    assert not result.paylar[0, :4].any()
    assert not result.paylar[1].any()
    assert result.paylar[0].sum() == pytest.approx(result.puan[0] - result.taban_puani)


def test_a_budget_too_small_to_judge_gives_no_error_figure():
    result = Aciklayici(MODELS["sigmoid"], X[:, :12]).katki(X[0, :12], 30)
    assert np.isnan(result.hata).all()
    assert "en az 48" in repr(result)


def test_default_is_exact_only_where_coalitions_times_baseline_rows_allow():
    x = X[:, :14]
    assert Aciklayici(MODELS["maximum"], x, taban=x[:1]).katki(x[1]).hata is None
    assert Aciklayici(MODELS["maximum"], x).katki(x[1]).hata is not None


@pytest.mark.parametrize("factor", [1e-12, 1e12])
def test_the_scores_unit_changes_nothing(factor):
    x = X[:, :12]
    plain, scaled = (
        Aciklayici(lambda t, f=f: f * MODELS["ripple"](t), x, taban=x[0]).katki(x[1], 200) for f in (1, factor)
    )
    np.testing.assert_allclose([scaled.paylar / factor, scaled.hata / factor], [plain.paylar, plain.hata], atol=1e-7)
