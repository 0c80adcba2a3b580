"""Models of other libraries, and scikit-learn's less usual ones: explained as they predict, or refused with a cure."""

import re

import catboost
import lightgbm as lgb
import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
import xgboost as xgb
from scipy import sparse
from scipy.special import logit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import Birch
from sklearn.ensemble import BaggingClassifier, IsolationForest, RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from ders import Aciklayici

RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.normal(size=(300, 3)), columns=["aylık gelir", "b", "c"])
VALUE = 3 * X["aylık gelir"] + X["b"] + RNG.normal(size=300)
TWO, THREE = (VALUE > 0).astype(int), pd.qcut(VALUE, 3, labels=False)
REORDERED = X.iloc[:, ::-1].assign(etiket=TWO)
CAT = {"iterations": 15, "verbose": False, "allow_writing_files": False, "thread_count": 1}


def cat_from_file(kind, labels, tmp_path, loader):
    model = kind(**CAT).fit(X, labels)
    model.save_model(tmp_path / "model.cbm")
    return loader().load_model(tmp_path / "model.cbm"), model


def light(objective, labels, **settings):
    model = lgb.train({"objective": objective, "verbose": -1, **settings}, lgb.Dataset(X, labels), 10)
    return model, model.predict(X)


def extreme(objective, labels, **settings):
    model = xgb.train({"objective": objective, **settings}, xgb.DMatrix(X, labels), 10)
    return model, model.predict(xgb.DMatrix(X))


def fitted(model, labels):
    model.fit(X, labels)
    return model, model.predict(X) if labels is VALUE else model.predict_proba(X)


def stats(model, **settings):
    result = model.fit(**settings)
    return result, result.predict()


MODELS = {
    "lightgbm classifier": lambda: fitted(lgb.LGBMClassifier(n_estimators=10, verbose=-1), TWO),
    "lightgbm inside a wrapper": lambda: fitted(CalibratedClassifierCV(lgb.LGBMClassifier(verbose=-1), cv=2), TWO),
    "lightgbm binary": lambda: light("binary", TWO),
    "lightgbm multiclass": lambda: light("multiclass", THREE, num_class=3),
    "lightgbm regression": lambda: light("regression", VALUE),
    "xgboost binary": lambda: extreme("binary:logistic", TWO),
    "xgboost multiclass": lambda: extreme("multi:softprob", THREE, num_class=3),
    "xgboost regression": lambda: extreme("reg:squarederror", VALUE),
    "xgboost linear": lambda: fitted(xgb.XGBRegressor(booster="gblinear"), VALUE),
    "catboost binary": lambda: fitted(catboost.CatBoostClassifier(**CAT), TWO),
    "catboost multiclass": lambda: fitted(catboost.CatBoostClassifier(**CAT), THREE),
    "catboost regression": lambda: fitted(catboost.CatBoostRegressor(**CAT), VALUE),
    "statsmodels binary": lambda: stats(sm.Logit(TWO, sm.add_constant(X)), disp=0),
    "statsmodels binary glm": lambda: stats(sm.GLM(TWO, X, family=sm.families.Binomial())),
    "statsmodels multiclass": lambda: stats(sm.MNLogit(THREE, sm.add_constant(X, prepend=False)), disp=0),
    "statsmodels regression": lambda: stats(sm.OLS(VALUE, sm.add_constant(X))),
    "statsmodels binary formula": lambda: stats(smf.probit("etiket ~ Q('aylık gelir') + b * c", REORDERED), disp=0),
}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.from_pandas])
@pytest.mark.parametrize("name", MODELS)
def test_columns_are_matched_by_name_and_the_score_is_the_models_own(name, frame):
    model, answer = MODELS[name]()
    expected = answer if answer.ndim == 1 else answer[:, 1] if answer.shape[1] == 2 else answer.max(axis=1)
    explainer = Aciklayici(model, frame(REORDERED), taban=X[:10])
    result = explainer.katki(REORDERED[:20])
    np.testing.assert_allclose(result.puan, expected[:20], atol=1e-5)
    assert result.sutunlar[np.abs(result.paylar).mean(axis=0).argmax()] == "aylık gelir"
    truth = THREE if "multiclass" in name else VALUE if re.search("regression|linear", name) else TWO
    importance = explainer.onem(REORDERED, truth, tekrar=2)
    assert importance.siralama[0] == "aylık gelir"
    assert ("R²" if truth is VALUE else "Brier") in repr(importance)


@pytest.mark.parametrize("name", [name for name in MODELS if "binary" in name and "formula" not in name])
def test_the_raw_scale_is_the_log_odds(name):
    model, answer = MODELS[name]()
    result = Aciklayici(model, X, taban=X[:2], olcek="ham").katki(X[:5])
    np.testing.assert_allclose(result.puan, logit(answer.reshape(300, -1)[:5, -1]), atol=1e-4)


def test_log_odds_come_from_probabilities_unless_those_reach_the_ends():
    model, answer = fitted(GaussianNB(), TWO)
    np.testing.assert_allclose(Aciklayici(model, X, olcek="ham").katki(X[:5]).puan, logit(answer[:5, 1]))
    with pytest.raises(ValueError, match="log-oranı sonsuz"):
        Aciklayici(RandomForestClassifier(5).fit(X, TWO), X, olcek="ham").katki(X[:5])


@pytest.mark.parametrize("generic", [False, True])
@pytest.mark.parametrize(("kind", "labels"), [(catboost.CatBoostClassifier, TWO), (catboost.CatBoostRegressor, VALUE)])
def test_catboost_from_a_file(kind, labels, generic, tmp_path):
    loaded, model = cat_from_file(kind, labels, tmp_path, catboost.CatBoost if generic else kind)
    expected = model.predict(X) if labels is VALUE else model.predict_proba(X)[:, 1]
    np.testing.assert_allclose(Aciklayici(loaded, REORDERED, taban=X[:2]).katki(X[:5]).puan, expected[:5])


def test_catboost_with_text_categories_and_text_labels():
    table = X.assign(il=np.where(VALUE > 0, "Muş", "Van"))
    model = catboost.CatBoostClassifier(cat_features=["il"], **CAT).fit(table, np.where(VALUE > 0, "ret", "onay"))
    explainer = Aciklayici(model, table.iloc[:, ::-1])
    assert (explainer.katki(table[:1]).sinif, explainer.vekil(table[:1]).sutun[0]) == ("ret", "il")


@pytest.mark.parametrize("constant", [False, True])
def test_models_fitted_on_arrays(constant):
    x = X.to_numpy()
    result = sm.OLS(VALUE.to_numpy(), sm.add_constant(x)).fit()
    table = sm.add_constant(x) if constant else x
    np.testing.assert_allclose(Aciklayici(result, table).katki(table[:3]).puan, result.predict()[:3])
    for model in (lgb.LGBMRegressor(verbose=-1), xgb.XGBRegressor(), catboost.CatBoostRegressor(**CAT)):
        scores = Aciklayici(model.fit(x, VALUE), X if constant else x, taban=x[:2] if not constant else X[:2])
        np.testing.assert_allclose(scores.katki(X[:3] if constant else x[:3]).puan, model.predict(x[:3]), atol=1e-5)


@pytest.mark.parametrize("model", [xgb.XGBClassifier(n_estimators=10), LogisticRegression()])
def test_the_advice_on_a_sparse_matrix_keeps_the_models_scores(model):
    matrix = sparse.csr_matrix(X.where(X.abs() > 0.7, 0))
    matrix.data[::9] = 0
    model.fit(matrix, TWO)
    with pytest.raises(TypeError, match="Seyrek") as refusal:
        Aciklayici(model, matrix)
    names = {"S": matrix, "numpy": np}
    exec(re.findall("`(.*?)`", str(refusal.value))[-1], names)
    scores = Aciklayici(model, names["yogun"]).katki(names["yogun"][:40]).puan
    np.testing.assert_allclose(scores, model.predict_proba(matrix[:40])[:, 1], atol=1e-6)


def test_an_outlier_detector_is_explained_by_its_anomaly_score():
    model = IsolationForest(n_estimators=20, random_state=0).fit(X)
    row = X[:1].assign(b=9.0)
    result = Aciklayici(model, X, taban=X[:20]).katki(row)
    assert result.puan == pytest.approx(-model.score_samples(row))
    assert (result.ilk_sutun[0], result.paylar[0, 1] > 0) == ("b", True)
    assert "aykırılık" in repr(result)


def test_cluster_numbers_are_not_amounts():
    model = Birch(n_clusters=4).fit(X)
    assert set(Aciklayici(model, X, taban=X[:5]).katki(X[:30]).puan) == {1}
    np.testing.assert_array_equal(Aciklayici(model, X, sinif=2).katki(X[:30]).puan, model.predict(X[:30]) == 2)


class Renamed(SVC):
    def get_params(self, deep=True):
        return (
            {**super().get_params(deep), "decision_function_shape": None}
            if hasattr(self, "classes_")
            else super().get_params(deep)
        )


@pytest.mark.parametrize("classes", [3, 4])
@pytest.mark.parametrize("wrap", [FrozenEstimator, lambda model: model])
@pytest.mark.parametrize("kind", [SVC, Renamed])
def test_scores_of_class_pairs_are_never_shown_under_a_class(kind, wrap, classes):
    model = wrap(kind(decision_function_shape="ovo").fit(X, pd.qcut(VALUE, classes, labels=False)))
    result = Aciklayici(model, X, taban=X[:2], sinif=1).katki(X[:40])
    np.testing.assert_array_equal(result.puan, model.predict(X[:40]) == 1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "make",
    [
        lambda y: OneVsRestClassifier(LogisticRegression()).fit(X, y),
        lambda y: MLPClassifier(max_iter=5).fit(X, y),
        lambda y: RandomForestClassifier(5).fit(X, y),
        lambda y: MultiOutputClassifier(LogisticRegression()).fit(X, y),
        lambda y: ClassifierChain(LogisticRegression()).fit(X, y),
        lambda y: xgb.XGBClassifier(n_estimators=3).fit(X, y),
        lambda y: catboost.CatBoostClassifier(loss_function="MultiLogloss", **CAT).fit(X, y),
        lambda y: type(
            "Own", (), {"predict": np.sum, "predict_proba": BaggingClassifier().fit(X, TWO).predict_proba}
        )(),
    ],
)
def test_an_uncertain_model_is_refused_with_a_function_that_works(make):
    model = make((X > 0).astype(int).to_numpy())
    with pytest.raises(ValueError, match="lambda t") as refusal:
        Aciklayici(model, X)
    function = eval(re.findall("`(lambda.*?)`", str(refusal.value))[0], {"model": model})
    assert Aciklayici(function, X, taban=X[:5]).katki(X[:2]).paylar.shape == (2, 3)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (catboost.CatBoostRegressor(), "eğitilmemiş"),
        (lgb.LGBMRegressor(), "eğitilmemiş"),
        (sm.OLS(VALUE, X), "eğitilmemiş"),
        (sm.tsa.AutoReg(VALUE, 1).fit(), "kesin olarak okunamıyor"),
    ],
)
def test_other_refusals(model, message):
    with pytest.raises(ValueError, match=message):
        Aciklayici(model, X)
