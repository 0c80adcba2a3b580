"""Shapley values read from trees, against the definition: every coalition scored by the model itself."""

import pickle
from itertools import combinations
from math import factorial

import lightgbm as lgb
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xgboost as xgb
from sklearn import ensemble, tree
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ders import Aciklayici
from ders.yorumlama.katki import agac_katkisi, yaprak_oyunu

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RNG = np.random.default_rng(0)
PLAIN = pd.DataFrame(RNG.normal(size=(400, 4)).round(1), columns=["a", "b c", "d", "e"])
GAPS = PLAIN.mask(RNG.random(PLAIN.shape) < 0.15)
CITY = pd.Series(RNG.choice(list("ÇİMŞVZ"), 400)).mask(RNG.random(400) < 0.1)
MIXED = GAPS.assign(e=CITY.astype("category"))
VALUE = PLAIN["a"] * PLAIN["b c"] + GAPS["d"].isna() + 2 * CITY.isin(["İ", "V"]) + PLAIN["e"]
TWO, THREE = (VALUE > 1).astype(int), pd.qcut(VALUE, 3, labels=False)
LIGHT = {"n_estimators": 15, "verbose": -1, "min_child_samples": 5, "min_data_per_group": 5, "n_jobs": 1}
EXTREME = {"n_estimators": 15, "enable_categorical": True, "n_jobs": 1}


def by_definition(score, row, base, players=None):
    players = players or [[name] for name in base]
    d = len(players)
    coalitions = [c for size in range(d + 1) for c in combinations(range(d), size)]
    rows = row.iloc[[0] * len(base)].set_axis(base.index)
    hybrids = [base.assign(**{name: rows[name] for j in c for name in players[j]}) for c in coalitions]
    means = np.asarray(score(pd.concat(hybrids)), dtype=float).reshape(len(coalitions), -1).mean(axis=1)
    worth = dict(zip(coalitions, means, strict=True))
    return [
        sum(
            factorial(len(c)) * factorial(d - len(c) - 1) / factorial(d) * (worth[tuple(sorted((*c, j)))] - worth[c])
            for c in coalitions
            if j not in c
        )
        for j in range(d)
    ]


def check(model, table, score, *, players=None, from_trees=True, **settings):
    explainer = Aciklayici(model, table, taban=table[100:140], **settings)
    many = explainer.katki(table[:300])
    assert ("ağaçlardan hesaplandı" in repr(many)) == from_trees
    assert many.hata is None
    np.testing.assert_allclose(many.puan, score(table[:300]), atol=1e-5)
    assert many.taban_puani == pytest.approx(np.mean(score(table[100:140])), abs=1e-5)
    for row in range(6):
        expected = by_definition(score, table[row : row + 1], table[100:140], players)
        np.testing.assert_allclose(many.paylar[row], expected, atol=2e-6)
        np.testing.assert_allclose(explainer.katki(table[row : row + 1]).paylar[0], many.paylar[row], atol=1e-12)


@pytest.mark.parametrize(
    ("model", "table"),
    [
        (tree.DecisionTreeRegressor(random_state=0), GAPS),
        (tree.ExtraTreeRegressor(random_state=0), PLAIN),
        (ensemble.RandomForestRegressor(10, random_state=0), GAPS),
        (ensemble.ExtraTreesRegressor(10, random_state=0), PLAIN),
        (ensemble.GradientBoostingRegressor(n_estimators=15), PLAIN),
        (ensemble.HistGradientBoostingRegressor(max_iter=15), GAPS),
        (ensemble.HistGradientBoostingRegressor(max_iter=15), MIXED),
        (lgb.LGBMRegressor(**LIGHT), PLAIN),
        (lgb.LGBMRegressor(**LIGHT), MIXED),
        (lgb.LGBMRegressor(boosting_type="dart", **LIGHT), MIXED),
        (lgb.LGBMRegressor(boosting_type="rf", subsample=0.6, subsample_freq=1, **LIGHT), GAPS),
        (xgb.XGBRegressor(**EXTREME), MIXED),
        (xgb.XGBRegressor(max_cat_to_onehot=10, **EXTREME), MIXED),
        (xgb.XGBRegressor(missing=0, **EXTREME), PLAIN),
        (xgb.XGBRegressor(booster="dart", rate_drop=0.3, **EXTREME), GAPS),
        (GridSearchCV(tree.DecisionTreeRegressor(), {"max_depth": [4]}), PLAIN),
    ],
    ids=lambda value: type(value).__name__,
)
def test_regressors(model, table):
    check(model.fit(table, VALUE), table, model.predict)


@pytest.mark.parametrize("labels", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize("chosen", [0, 1])
@pytest.mark.parametrize(
    ("model", "table", "method"),
    [
        (tree.DecisionTreeClassifier(random_state=0), GAPS, None),
        (ensemble.RandomForestClassifier(10, random_state=0), GAPS, None),
        (ensemble.GradientBoostingClassifier(n_estimators=10), PLAIN, lambda m, t: m.decision_function(t)),
        (ensemble.HistGradientBoostingClassifier(max_iter=10), MIXED, lambda m, t: m.decision_function(t)),
        (lgb.LGBMClassifier(**LIGHT), MIXED, lambda m, t: m.predict(t, raw_score=True)),
        (xgb.XGBClassifier(**EXTREME), MIXED, lambda m, t: m.predict(t, output_margin=True)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_classifiers(model, table, method, chosen, labels):
    def score(t):
        answer = method(model, t) if method else model.predict_proba(t)
        return answer[:, chosen] if answer.ndim == 2 else answer * (2 * chosen - 1)

    model = clone(model).fit(table, labels)
    check(model, table, score, sinif=chosen, olcek="ham" if method else "olasilik")


def test_native_boosters_and_early_stopping():
    light = lgb.train({"objective": "binary", "verbose": -1}, lgb.Dataset(MIXED, TWO), 10)
    check(light, MIXED, lambda t: light.predict(t, raw_score=True), olcek="ham")
    extreme = xgb.train({}, xgb.DMatrix(MIXED, VALUE, enable_categorical=True), 10)
    check(extreme, MIXED, lambda t: extreme.predict(xgb.DMatrix(t, enable_categorical=True)))
    stopped = xgb.XGBRegressor(early_stopping_rounds=3, learning_rate=1)
    stopped.fit(GAPS[:200], VALUE[:200], eval_set=[(GAPS[200:], VALUE[200:])], verbose=False)
    check(stopped, GAPS, stopped.predict)


@pytest.mark.parametrize("sparse", [0, 1])
@pytest.mark.parametrize(
    "last", [ensemble.RandomForestRegressor(5), xgb.XGBRegressor(**EXTREME), lgb.LGBMRegressor(**LIGHT)]
)
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_a_pipeline_that_transforms_column_by_column(last, sparse):
    table = GAPS.assign(e=CITY)
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    columns = make_column_transformer((OneHotEncoder(), ["e"]), (numbers, ["a", "b c", "d"]), sparse_threshold=sparse)
    model = make_pipeline(columns, last).fit(table, VALUE)
    check(model, table, model.predict)


def test_groups_are_players():
    model = ensemble.RandomForestRegressor(10).fit(GAPS, VALUE)
    check(model, GAPS, model.predict, players=[["a", "d"], ["b c"], ["e"]], gruplar={"g": ["a", "d"]})


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(PCA(), tree.DecisionTreeRegressor()),
        lgb.LGBMRegressor(linear_tree=True, **LIGHT),
        lgb.LGBMRegressor(zero_as_missing=True, **LIGHT),
        lgb.LGBMRegressor(objective="poisson", **LIGHT),
        ensemble.AdaBoostRegressor(n_estimators=5),
    ],
    ids=["mixed columns", "linear leaves", "zero as missing", "log link", "median of trees"],
)
def test_a_score_that_is_not_the_sum_of_the_trees_as_read_takes_the_general_path(model):
    table = PLAIN.round()
    check(model.fit(table, VALUE.abs() + 3 * (table["a"] == 0)), table, model.predict, from_trees=False)


def test_a_derived_column_of_two_players_takes_the_general_path():
    table = PLAIN.assign(e=PLAIN["a"] * PLAIN["d"])
    model = tree.DecisionTreeRegressor(max_depth=5).fit(table, VALUE)
    result = Aciklayici(model, table, taban=table[:20], turetilen={"e": lambda t: t["a"] * t["d"]}).katki(table[:1])
    expected = by_definition(
        lambda t: model.predict(t.assign(e=t["a"] * t["d"])), table[:1].iloc[:, :3], table[:20].iloc[:, :3]
    )
    np.testing.assert_allclose(result.paylar[0], expected, atol=1e-9)


def test_misread_trees_are_not_trusted(monkeypatch):
    class OffByOneSide(agac_katkisi.Dugumler):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.bos_sola = ~self.bos_sola

    monkeypatch.setattr(agac_katkisi, "Dugumler", OffByOneSide)
    model = ensemble.RandomForestRegressor(5).fit(GAPS, VALUE)
    check(model, GAPS, model.predict, from_trees=False)


@pytest.mark.parametrize("seed", range(3))
def test_deep_paths_over_many_columns_agree_with_scoring_every_coalition(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(3000, 12))
    model = ensemble.ExtraTreesRegressor(2, max_features=1, random_state=seed).fit(x, rng.normal(size=3000))
    base = x[:7]
    general = Aciklayici(model.predict, x, taban=base).katki(x[10:13], tam=True)
    np.testing.assert_allclose(Aciklayici(model, x, taban=base).katki(x[10:13]).paylar, general.paylar, atol=1e-10)


def test_the_default_baseline_is_the_whole_table_and_may_be_read_in_parts(monkeypatch):
    model = ensemble.RandomForestRegressor(5).fit(PLAIN, VALUE)
    result = Aciklayici(model, PLAIN).katki(PLAIN[:2])
    assert result.hata is None
    np.testing.assert_allclose(result.paylar[0], by_definition(model.predict, PLAIN[:1], PLAIN), atol=1e-9)
    monkeypatch.setattr(yaprak_oyunu, "DESEN_BELLEGI", 200_000)
    np.testing.assert_allclose(Aciklayici(model, PLAIN).katki(PLAIN[:2]).paylar, result.paylar, atol=1e-12)
    monkeypatch.setattr(agac_katkisi, "_SAKLANAN_DESEN", 5000)
    np.testing.assert_allclose(Aciklayici(model, PLAIN).katki(PLAIN[:2]).paylar, result.paylar, atol=1e-12)


def test_a_costly_baseline_is_sampled_as_on_the_general_path(monkeypatch):
    monkeypatch.setattr(agac_katkisi, "_UCUZ_TARAMA", 0)
    table = pd.concat([PLAIN] * 11)
    model = ensemble.RandomForestRegressor(5).fit(PLAIN, VALUE)
    ours, general = (Aciklayici(m, table).katki(table[:20]) for m in (model, model.predict))
    assert "ağaçlardan" in repr(ours)
    np.testing.assert_allclose([ours.paylar, ours.hata], [general.paylar, general.hata], atol=1e-9)


def test_an_estimate_for_a_boosted_classifier_names_the_exact_way():
    x = RNG.normal(size=(300, 14))
    model = lgb.LGBMClassifier(**LIGHT).fit(x, x[:, 0] * x[:, 1] > 0)
    assert 'olcek="ham"' in repr(Aciklayici(model, x).katki(x[:1]))
    assert Aciklayici(model, x, olcek="ham").katki(x[:1]).hata is None


def test_each_row_gets_its_own_class_and_the_explainer_can_be_stored():
    model = ensemble.RandomForestClassifier(5).fit(PLAIN, THREE)
    explainer = Aciklayici(model, pl.from_pandas(PLAIN))
    result = explainer.katki(PLAIN[:30])
    np.testing.assert_allclose(result.puan, model.predict_proba(PLAIN[:30]).max(axis=1), atol=1e-12)
    np.testing.assert_allclose(result.paylar.sum(axis=1), result.puan - result.taban_puani, atol=1e-12)
    assert repr(pickle.loads(pickle.dumps(explainer)).katki(PLAIN[:30])) == repr(result)


def test_trees_without_a_split_give_no_shares():
    result = Aciklayici(tree.DecisionTreeRegressor().fit(PLAIN, np.full(400, 3.0)), PLAIN).katki(PLAIN[:2])
    assert (result.paylar.any(), result.taban_puani) == (False, 3)
