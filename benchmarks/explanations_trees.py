"""Tree Shapley values beside shap's interventional explainer and woodelf. Set-up is timed on both sides."""

from collections.abc import Iterator
from functools import partial

import lightgbm
import numpy as np
import pandas as pd
import shap
import woodelf
import xgboost
from sklearn.datasets import make_regression
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor

import ders
from benchmarks.harness import Row, best_times, peak_mib
from benchmarks.settings import TREE_BASELINES, TREE_GROWN, TREE_ROWS, TREE_SHAP_ROWS, TREE_TABLE

MODELS = {
    "forest": RandomForestRegressor(max_depth=8, max_features=0.3, random_state=0),
    "hist": HistGradientBoostingRegressor(max_depth=8, random_state=0),
    "lightgbm": lightgbm.LGBMRegressor(max_depth=8, num_leaves=127, verbose=-1),
    "xgboost": xgboost.XGBRegressor(max_depth=6),
    "grown": RandomForestRegressor(TREE_GROWN, max_features=0.3, random_state=0),
}


def measure() -> Iterator[Row]:
    x, y = make_regression(*TREE_TABLE, n_informative=12, noise=20, random_state=4)
    # shap compares in single precision, where the models do not.
    table = pd.DataFrame(x.astype(np.float32).astype(np.float64)).add_prefix("c")
    y = y / y.std() + x[:, 0] * x[:, 1]
    for name, model in MODELS.items():
        model.fit(table, y)
        for size, target in zip(TREE_BASELINES, (10, 100), strict=True):
            if name != "grown" or size == min(TREE_BASELINES):
                yield from many_rows(f"{name}.{size}", model, table, table[-size:], 1 if name == "grown" else target)
        yield one_row(name, model, table)


def shap_explainer(model, base):
    return shap.TreeExplainer(model, shap.maskers.Independent(base, max_samples=len(base)))


def many_rows(suffix: str, model, table, base, target: int) -> Iterator[Row]:
    rows = table[:TREE_ROWS]

    def ours():
        return ders.Aciklayici(model, table, taban=base).katki(rows).paylar

    def by_woodelf():
        return woodelf.WoodelfExplainer(model, base).shap_values(rows, verbose=False)

    # shap's time is proportional to the rows, and all of them would take it minutes.
    ready = shap_explainer(model, base)
    some = partial(ready.shap_values, rows[:TREE_SHAP_ROWS], check_additivity=False)
    np.testing.assert_allclose(ours()[:TREE_SHAP_ROWS], some(), rtol=0, atol=2e-3)
    ours_time, set_up, some_time = best_times(ours, partial(shap_explainer, model, base), some, seconds=1)
    shap_time = set_up + some_time * TREE_ROWS / TREE_SHAP_ROWS
    yield Row(f"trees.{suffix}.shap", ours_time, shap_time, "shap TreeExplainer", target_ratio=target)
    if target == 10:
        np.testing.assert_allclose(ours(), by_woodelf(), rtol=0, atol=2e-3)
        yield Row(f"trees.{suffix}.woodelf", *best_times(ours, by_woodelf, seconds=1), "woodelf", target_ratio=3)
    if target == 1:
        yield Row(f"trees.{suffix}.memory", peak_mib(ours), unit="MiB")


def one_row(name: str, model, table) -> Row:
    base = table[-min(TREE_BASELINES) :]
    ours = partial(ders.Aciklayici(model, table, taban=base).katki, table[:1])
    theirs = partial(shap_explainer(model, base).shap_values, table[:1], check_additivity=False)
    return Row(
        f"trees.{name}.one_row.shap", *best_times(ours, theirs, seconds=0.5), "shap TreeExplainer", target_ratio=1
    )
