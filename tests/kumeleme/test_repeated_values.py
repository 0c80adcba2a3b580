"""A real cluster that repeats a value, against a component that only sits on one."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from ders import KarisimModeli
from ders.kumeleme import bic_analizi, kazanc_analizi

GROUP = np.repeat([0, 1, 2], 100)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("covariance", ["kosegen", "tam"])
def test_separate_cluster_that_is_constant_in_one_column_is_found_and_named(covariance, seed):
    rng = np.random.default_rng(seed)
    table = {"boy": rng.normal(8 * GROUP), "bakiye": (GROUP != 1) * rng.normal(size=300)}
    with pytest.warns(UserWarning, match="'bakiye'. Küme öteki sütunlarda da ayrılıyor"):
        model = KarisimModeli(3, covariance).fit(table)
    assert model.coken_sutunlar_ == ("bakiye",)
    assert adjusted_rand_score(GROUP, model.predict(table)) > 0.98


@pytest.mark.parametrize("share", [0.125, 0.5])
def test_zeros_unrelated_to_the_clusters_do_not_take_a_component(share):
    rng = np.random.default_rng(0)
    group = np.repeat(GROUP, 3)
    table = {"boy": rng.normal(8 * group), "bakiye": (rng.random(900) > share) * rng.normal(size=900)}
    model = KarisimModeli(3, "kosegen").fit(table)
    assert not model.coktu_
    assert model.degiskenlikler_.min() > 1e-3


def test_narrow_cluster_among_few_distinct_values_keeps_its_variance():
    x = np.repeat([0.1, 0.2, 0.3, 100, 200, 300, 1e4, 2e4, 3e4], 20)[:, None]
    np.testing.assert_allclose(
        KarisimModeli(3, "kosegen").fit(x).degiskenlikler_.ravel(), x.reshape(3, -1).var(axis=1), rtol=0.05
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: KarisimModeli(t).fit(t), "^`bilesen` bir tamsayı olmalı; bir DataFrame verildi.$"),
        (lambda t: KarisimModeli(2, t).fit(t), "^`kovaryans`.*bir DataFrame verildi.$"),
        (lambda t: kazanc_analizi(t, n_init=3), "`n_init` diye bir ayarı yok.*baslangic_sayisi"),
        (lambda t: bic_analizi(t, bilesen=3), "`bilesen` diye bir ayarı yok"),
    ],
)
def test_misplaced_arguments_get_a_short_message(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(pd.DataFrame({"a": np.arange(50.0)}))
