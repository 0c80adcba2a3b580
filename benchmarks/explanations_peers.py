"""Exact Shapley values beside shap, the surrogate beside lime, and how much of the time is the model's own."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
import shap
from lime.lime_tabular import LimeTabularExplainer
from sklearn.datasets import make_classification
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier, RandomForestClassifier

import ders
from benchmarks.harness import Row, best_times
from benchmarks.settings import LIME_SAMPLES
from ders import veri, yorumlama

SEED = 20260218


class Stopwatch:
    """A classifier that adds up the time spent in its own predictions."""

    def __init__(self, model) -> None:
        self.model, self.classes_, self.seconds = model, model.classes_, 0.0

    def predict(self, table):
        return self._timed(self.model.predict, table)

    def predict_proba(self, table):
        return self._timed(self.model.predict_proba, table)

    def _timed(self, method, table):
        start = time.perf_counter()
        answer = method(table)
        self.seconds += time.perf_counter() - start
        return answer

    def outside(self, call: Callable[[], object], rounds: int) -> tuple[float, float]:
        """The least time that `call` spent outside the model, and that run's percentage."""
        runs = []
        for _ in range(rounds):
            self.seconds, start = 0.0, time.perf_counter()
            call()
            total = time.perf_counter() - start
            runs.append((total - self.seconds, 100 * (1 - self.seconds / total)))
        return min(runs)


def measure() -> Iterator[Row]:
    yield from lesson_model()
    x, y = make_classification(3000, 12, n_informative=8, random_state=1)
    table = pd.DataFrame(x).add_prefix("c")
    models = {
        "forest": RandomForestClassifier(random_state=0),
        "boosted": HistGradientBoostingClassifier(random_state=0),
        # The cheapest trees to score, so the hardest case for the share of time in predict.
        "shallow": GradientBoostingClassifier(random_state=0),
    }
    for name, model in models.items():
        yield from share_outside_predict(name, Stopwatch(model.fit(table, y)), table)
    forest = RandomForestClassifier(max_depth=10, random_state=0).fit(x, y)
    yield from against_lime(Stopwatch(forest), x)


def lesson_model() -> Iterator[Row]:
    """shap takes only a matrix, so both sides get the lesson's model as a function of one, with regions as numbers."""
    train, _, test = veri.abone_bolmesi(SEED)
    model = yorumlama.lojistik_egit(train, veri.GIRDILER, "supheli", turet=veri.abone_turetici(train))
    base = veri.taban_kayit(train)
    regions = [*veri.BOLGELER, *base["bolge"]]
    slopes = model.agirliklar / model.sapmalar
    region_terms = (
        np.vstack([np.eye(5), model.ortalamalar[7:]]) @ slopes[7:] + model.kesisim - model.ortalamalar @ slopes
    )

    def score(x):
        per_person = veri.kisi_basi(x[:, 0], x[:, 2])
        return 1 / (1 + np.exp(-(x[:, :6] @ slopes[:6] + per_person * slopes[6] + region_terms[x[:, 6].astype(int)])))

    def matrix(table):
        return veri.matris({**table, "bolge": [regions.index(name) for name in table["bolge"]]}, veri.ACIKLANAN)

    rows = matrix(test)
    ours = partial(ders.Aciklayici(score, matrix(train), taban=matrix(base)).katki, rows)
    theirs = partial(shap.ExactExplainer(score, shap.maskers.Independent(matrix(base))), rows, silent=True)
    in_lesson = partial(yorumlama.tam_katki, model.puan, test, base)
    for result in (ours(), in_lesson()):
        np.testing.assert_allclose(result.paylar, theirs().values, rtol=0, atol=1e-9)
    ours_time, lesson_time, theirs_time = best_times(ours, in_lesson, theirs)
    yield Row("shapley.exact.lesson.shap", ours_time, theirs_time, "shap ExactExplainer", target_ratio=30)
    yield Row("shapley.exact.lesson.core", lesson_time)


def share_outside_predict(name: str, model: Stopwatch, table: pd.DataFrame) -> Iterator[Row]:
    explainer = ders.Aciklayici(model, table)
    calls = {"shapley": partial(explainer.katki, table[:1]), "surrogate": partial(explainer.vekil, table[:100])}
    for method, call in calls.items():
        yield Row(f"{method}.outside_predict.{name}", model.outside(call, 4)[1], unit="%", target_most=10)


def against_lime(model: Stopwatch, x: np.ndarray) -> Iterator[Row]:
    """The two fit different surrogates; what is equal is the number of records that the model scores per row."""
    explainer, lime = ders.Aciklayici(model, x), LimeTabularExplainer(x, random_state=0)

    def theirs(rows):
        return [lime.explain_instance(row, model.predict_proba, num_samples=LIME_SAMPLES) for row in rows]

    for count, rounds in ((1, 10), (20, 3)):
        # Half of our neighbours choose the split and half test it.
        ours_time, _ = model.outside(partial(explainer.vekil, x[:count], LIME_SAMPLES // 2), rounds)
        theirs_time, _ = model.outside(partial(theirs, x[:count]), rounds)
        yield Row(f"surrogate.overhead.{count}_rows.lime", ours_time, theirs_time, "lime", target_ratio=5)
