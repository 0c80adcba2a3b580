"""Every other public clustering call, with the diagonal model, on each kind of table, small and large."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.mixture import GaussianMixture

from benchmarks.harness import Row, best_times
from benchmarks.mixture_data import blobs
from benchmarks.settings import CLUSTERING_SHAPES
from ders import KarisimModeli, kumeleme
from ders.veri import Akis

K = 3
ANALYSES = ("kazanc_analizi", "belirsizlik_analizi", "kirilganlik_analizi", "bic_analizi")


def tables(x):
    columns = {f"c{index}": column for index, column in enumerate(x.T)}
    return {"numpy": x, "pandas": pd.DataFrame(columns), "polars": pl.DataFrame(columns)}


def estimator(size, kind, table):
    """The peer gets our default starts and tolerance, and must not end with a better score."""
    ours = KarisimModeli(K, "kosegen")
    settings = {"n_init": ours.baslangic_sayisi, "tol": ours.tolerans, "max_iter": ours.tur}
    peer = GaussianMixture(K, covariance_type="diag", random_state=0, **settings)
    for method in ("fit", "predict", "predict_proba", "score_samples", "score", "bic"):
        calls = (partial(getattr(model, method), table) for model in (ours, peer))
        yield Row(f"calls.{method}.{size}.{kind}", *best_times(*calls, seconds=0.2), "scikit-learn")
    assert ours.score(table) >= peer.score(table) - 1e-4


def core(size, x):
    shares = KarisimModeli(K, "kosegen").fit(x).predict_proba(x)
    calls = {
        "rastgele_atama": lambda: kumeleme.rastgele_atama(Akis(1), len(x), K),
        "sutunlari_karistir": lambda: kumeleme.sutunlari_karistir(x, Akis(1)),
        "m_adimi": partial(kumeleme.m_adimi, x, shares, 0.02),
        "e_adimi": partial(kumeleme.e_adimi, x, kumeleme.m_adimi(x, shares, 0.02)),
        "belirsizlik": partial(kumeleme.belirsizlik, shares),
        "sert_sayim": partial(kumeleme.sert_sayim, shares),
    }
    for name, call in calls.items():
        yield Row(f"calls.{name}.{size}.numpy", *best_times(call, seconds=0.2))


def matching(k):
    first, second = np.random.default_rng(0).normal(size=(2, k, 5))
    calls = partial(kumeleme.esle, first, second), lambda: linear_sum_assignment(cdist(second, first))[1]
    np.testing.assert_array_equal(*(call() for call in calls))
    return Row(f"calls.esle.{k}.numpy", *best_times(*calls, seconds=0.2), "SciPy")


def measure() -> Iterator[Row]:
    for size, shape in CLUSTERING_SHAPES.items():
        x = blobs(*shape, K)
        for kind, table in tables(x).items():
            yield from estimator(size, kind, table)
        yield from core(size, x)
        # The analyses read a table as `fit` does, so one kind of table is enough.
        for name in ANALYSES:
            call = partial(
                getattr(kumeleme, name),
                tables(x)["pandas"],
                *([] if name == "bic_analizi" else [K]),
                kovaryans="kosegen",
            )
            yield Row(f"calls.{name}.{size}.pandas", *best_times(call, seconds=0.5, least_rounds=1))
    yield from map(matching, (3, 100))
