"""Every other call of `Aciklayici`, with each kind of table, small and large.

The model is a logistic regression: it is cheap, so time spent around it shows.
"""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
from sklearn import inspection
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression

import ders
from benchmarks.harness import Row, best_times
from benchmarks.settings import EXPLAINED_COLUMNS, EXPLAINED_SIZES

KINDS = {
    "numpy": np.asarray,
    "pandas": lambda x: pd.DataFrame(x).add_prefix("c"),
    "polars": lambda x: pl.DataFrame(x, schema=[f"c{column}" for column in range(EXPLAINED_COLUMNS)]),
}
REPEATS = 5
timed = partial(best_times, seconds=0.4)


def measure() -> Iterator[Row]:
    for size, (count, explained) in EXPLAINED_SIZES.items():
        x, y = make_classification(count, EXPLAINED_COLUMNS, n_informative=6, random_state=2)
        for kind, convert in KINDS.items():
            table = convert(x)
            model = LogisticRegression().fit(table, y)
            yield from local_calls(f"{kind}.{size}", model, table, y, table[:explained])
            yield importance(f"{kind}.{size}", model, table, y)
            yield dependence(f"{kind}.{size}", model, table)


def local_calls(suffix: str, model, table, y, rows) -> Iterator[Row]:
    explainer = ders.Aciklayici(model, table)
    calls = {
        "setup": partial(ders.Aciklayici, model, table),
        "shapley": partial(explainer.katki, rows),
        "estimate": partial(explainer.katki, rows, 200),
        "ablation": partial(explainer.tek_bozma, rows),
        "surrogate": partial(explainer.vekil, rows),
        "audit": partial(explainer.denetle, rows),
        "lime": partial(explainer.dogrusal_vekil, rows),
        "counterfactual": partial(explainer.karsi_olgu, rows),
        "ale": partial(explainer.ale, explainer.sutunlar[0]),
        "surface": partial(explainer.kismi_bagimlilik, explainer.sutunlar[:2]),
        "fairness": partial(explainer.adillik, table, y, explainer.sutunlar[0]),
    }
    for name, seconds in zip(calls, timed(*calls.values()), strict=True):
        yield Row(f"explain.{name}.{suffix}", seconds)


def importance(suffix: str, model, table, y) -> Row:
    def ours():
        return ders.Aciklayici(model, table).onem(table, y, tekrar=REPEATS)

    def theirs():
        # scikit-learn turns a Polars table into an array, and then warns that the names are gone.
        with warnings.catch_warnings(action="ignore"):
            return inspection.permutation_importance(
                model, table, y, scoring="neg_brier_score", n_repeats=REPEATS, random_state=0
            )

    # The two draw different permutations, so they agree up to the noise of a shuffle.
    np.testing.assert_allclose(ours().onem, theirs().importances_mean, atol=1 / np.sqrt(len(y)))
    return Row(f"explain.importance.{suffix}", *timed(ours, theirs), "scikit-learn")


def dependence(suffix: str, model, table) -> Row:
    column = 0 if isinstance(table, np.ndarray) else "c0"

    def ours():
        return ders.Aciklayici(model, table).kismi_bagimlilik(column)

    if isinstance(table, pl.DataFrame):  # scikit-learn's partial dependence raises on a Polars table.
        return Row(f"explain.dependence.{suffix}", *timed(ours))
    grid = {column: ours().izgara}
    theirs = partial(inspection.partial_dependence, model, table, [column], custom_values=grid, kind="both")
    np.testing.assert_allclose(ours().egriler, theirs().individual[0], rtol=0, atol=1e-12)
    target = 2 if suffix.endswith("large") else None
    return Row(f"explain.dependence.{suffix}", *timed(ours, theirs), "scikit-learn", target_ratio=target)
