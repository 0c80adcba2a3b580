"""Counterfactuals beside DiCE, and the linear surrogate beside lime. Set-up is timed on both sides."""

import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO

import dice_ml
import numpy as np
import pandas as pd
from lime.lime_tabular import LimeTabularExplainer
from raiutils.exceptions import UserConfigValidationException
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import ders
from benchmarks.harness import Row, best_times
from benchmarks.settings import LIME_SAMPLES, LIME_SEEDS, LOCAL_ROWS
from ders import veri


def measure() -> Iterator[Row]:
    x, y = load_breast_cancer(return_X_y=True, as_frame=True)
    yield from counterfactuals("forest", RandomForestClassifier(random_state=0).fit(x, y), x, y, [])
    subscribers = pd.DataFrame(veri.abone_bolmesi(20260218)[0])
    table, label = subscribers[list(veri.ACIKLANAN)].astype({"bolge": object}), subscribers["supheli"]
    columns = make_column_transformer((OneHotEncoder(), ["bolge"]), remainder=StandardScaler())
    pipeline = make_pipeline(columns, RandomForestClassifier(random_state=0)).fit(table, label)
    yield from counterfactuals("pipeline", pipeline, table, label, ["hane"])
    linear = make_pipeline(StandardScaler(), LogisticRegression())
    for name, model in {"forest": RandomForestClassifier(random_state=0), "linear": linear}.items():
        yield from surrogates(name, model.fit(x.to_numpy(), y), x.to_numpy())


def counterfactuals(name: str, model, table, label, fixed: list[str]) -> Iterator[Row]:
    rows = table.sample(LOCAL_ROWS, random_state=0)

    def ours(rows=rows):
        return ders.Aciklayici(model, table).karsi_olgu(rows, sabit=fixed)

    start = time.perf_counter()
    theirs = dice(model, table, label, rows, fixed)
    dice_time = time.perf_counter() - start
    records = ours().kayitlar
    ours_found, dice_found = (model.predict(found) != model.predict(rows) for found in (records, theirs))
    ours_changed, dice_changed = ((found != rows).sum(axis=1).to_numpy() for found in (records, theirs))
    key = f"counterfactual.{name}"
    yield Row(f"{key}.time", *best_times(ours), dice_time, "DiCE", target_ratio=10)
    yield Row(
        f"{key}.one_row",
        *best_times(lambda: ours(rows[:1]), lambda: dice(model, table, label, rows[:1], fixed)),
        "DiCE",
    )
    yield Row(f"{key}.found", int(ours_found.sum()), int(dice_found.sum()), "DiCE", "rows", larger_is_better=True)
    yield Row(f"{key}.columns", ours_changed[dice_found].mean(), dice_changed[dice_found].mean(), "DiCE", "columns")
    worse = dice_found & (~ours_found | (ours_changed > dice_changed))
    yield Row(f"{key}.worse", int(worse.sum()), unit="rows", target_most=0)


def dice(model, table, label, rows, fixed):
    """DiCE's default, random search, one record per row; a row for which it finds none is returned as it is."""
    numbers = list(table.select_dtypes("number"))
    data = dice_ml.Data(dataframe=table.assign(label=label), continuous_features=numbers, outcome_name="label")
    explainer = dice_ml.Dice(data, dice_ml.Model(model, backend="sklearn"))
    free = [name for name in table if name not in fixed]
    records = rows.astype(dict.fromkeys(numbers, float))
    for position in range(len(rows)):
        with suppress(UserConfigValidationException), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            found = explainer.generate_counterfactuals(
                rows[position : position + 1], 1, features_to_vary=free, random_seed=0
            )
            records.iloc[position] = found.cf_examples_list[0].final_cfs_df[list(table)].iloc[0]
    return records


def surrogates(name: str, model, x) -> Iterator[Row]:
    """Each side with its defaults; the agreement between seeds shows what the time buys."""
    rows = x[:: len(x) // LOCAL_ROWS][:LOCAL_ROWS]

    def ours(seed=0, neighbours=1000):
        return np.abs(ders.Aciklayici(model, x, tohum=seed).dogrusal_vekil(rows, neighbours).katsayilar).argmax(axis=1)

    def theirs(seed=0):
        explainer = LimeTabularExplainer(x, random_state=seed)
        found = [explainer.explain_instance(row, model.predict_proba, num_samples=LIME_SAMPLES) for row in rows]
        return [explanation.as_map()[1][0][0] for explanation in found]

    ours_time, equal_time, lime_time = best_times(ours, lambda: ours(neighbours=LIME_SAMPLES // 2), theirs)
    yield Row(f"lime.{name}.time", ours_time, lime_time, "lime", target_ratio=5)
    yield Row(f"lime.{name}.equal_records", equal_time, lime_time, "lime")
    tops = [np.array([side(seed) for seed in range(LIME_SEEDS)]) for side in (ours, theirs)]
    agreement = [np.mean((top[:, None] == top)[np.triu_indices(LIME_SEEDS, 1)]) for top in tops]
    yield Row(f"lime.{name}.same_top_column", *agreement, "lime", "share", larger_is_better=True)
