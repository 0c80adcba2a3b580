"""The models that users pass: classes, pipelines, groups, derived columns, and what is refused."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from ders import Aciklayici, veri, yorumlama

pytestmark = pytest.mark.filterwarnings("error")

IRIS, CODES = load_iris(return_X_y=True, as_frame=True)
SPECIES = np.array(["setosa", "versicolor", "virginica"])[CODES]


def test_the_explained_class_is_stated_and_can_be_chosen():
    model = LogisticRegression(max_iter=500).fit(IRIS, SPECIES)
    for chosen, index in (("virginica", 2), ("setosa", 0), ("versicolor", 1)):
        explainer = Aciklayici(model, IRIS, sinif=chosen)
        np.testing.assert_allclose(explainer.katki(IRIS[::30]).puan, model.predict_proba(IRIS[::30])[:, index])
        for result in (
            explainer.katki(IRIS[:1]),
            explainer.vekil(IRIS[:1]),
            explainer.kismi_bagimlilik(IRIS.columns[0]),
        ):
            assert result.sinif == model.classes_[index]
            assert repr(str(model.classes_[index])) in repr(result)
        assert repr(str(model.classes_[index])) in repr(explainer.denetle(IRIS[:1]))
    with pytest.raises(ValueError, match=r"'iris'.*'setosa'"):
        Aciklayici(model, IRIS, sinif="iris")


def test_with_three_classes_each_row_is_explained_for_its_predicted_class():
    model = LogisticRegression(max_iter=500).fit(IRIS, SPECIES)
    rows = IRIS.iloc[[120, 3, 60, 7]]
    explainer = Aciklayici(model, IRIS)
    calls = {"katki": "paylar", "tek_bozma": "paylar", "vekil": "kural", "dogrusal_vekil": "katsayilar"}
    for method, field in {**calls, "karsi_olgu": "uzakliklar"}.items():
        together = getattr(explainer, method)(rows)
        assert (
            list(together.sinif)
            == list(model.predict(rows))
            == list(together.dataframe().groupby("satır", sort=False)["sınıf"].first())
        )
        for row, label in enumerate(together.sinif):
            alone = getattr(Aciklayici(model, IRIS, sinif=label), method)(rows[row : row + 1])
            assert getattr(together, field)[row] == pytest.approx(getattr(alone, field)[0])
    assert (explainer.katki(rows)[1].sinif, explainer.katki(rows)[1].taban_puani) == (
        "setosa",
        pytest.approx(1 / 3, abs=0.01),
    )
    assert len(explainer.kismi_bagimlilik(IRIS.columns[2]).alt_gruplar) == 3
    with pytest.raises(ValueError, match=r"sinif=.*'setosa'"):
        explainer.ale(IRIS.columns[2])


@pytest.mark.parametrize(
    ("model", "labels"),
    [
        (LinearSVC(), CODES == 0),
        (LinearSVC(), CODES),
        (SVC(decision_function_shape="ovo"), CODES),
        (GridSearchCV(LinearSVC(), {"C": [1]}), CODES),
        (KMeans(3, random_state=0), None),
    ],
)
def test_without_probabilities_the_score_still_rises_towards_the_class(model, labels):
    predicted = model.fit(IRIS, labels).predict(IRIS)
    for label in np.unique(predicted):
        scores = Aciklayici(model, IRIS, taban=IRIS[:1], sinif=label).katki(IRIS).puan
        assert scores[predicted == label].mean() > scores[predicted != label].mean() + 0.3


def test_the_surrogate_follows_the_models_own_decision(normal):
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.99).fit(normal, normal["a"] > 0)
    boundary = normal["a"][model.predict(normal)].min()
    assert Aciklayici(model, normal).vekil({"a": 0.5, "b": 0, "c": 0}).deger[0] == pytest.approx(boundary, abs=0.15)
    assert boundary > 0.6


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_text_category_in_a_pipeline_is_one_player_and_the_label_is_left_out(pipeline, people, frame):
    table = frame({name: people[name].tolist() for name in people})
    pipeline.fit(table[["sehir", "gelir", "yas"]], table["karar"])
    result = Aciklayici(pipeline, table).katki(table[:4])
    assert result.sutunlar == ["sehir", "gelir", "yas"]
    np.testing.assert_allclose(result.paylar.sum(1) + result.taban_puani, pipeline.predict_proba(table[:4])[:, 1])
    assert "alınmadı: 'karar'" in repr(result)


@pytest.mark.parametrize("fitted_on", [np.asarray, pd.DataFrame])
@pytest.mark.parametrize(
    "given", [np.asarray, pd.DataFrame, lambda t: t.to_dict("list"), lambda t: pl.DataFrame(t.to_dict("list"))]
)
def test_the_model_may_have_been_fitted_on_another_kind_of_table(normal, fitted_on, given):
    model = LinearRegression().fit(fitted_on(normal), normal @ [1, 2, 3])
    result = Aciklayici(model, given(normal), taban=given(normal[:1] * 0)).katki(given(normal[:2]))
    np.testing.assert_allclose(result.paylar, normal[:2] * [1, 2, 3])


@pytest.mark.parametrize("drop_first", [False, True])
@pytest.mark.parametrize("groups", [None, "given"])
def test_indicator_columns_are_one_player_and_records_stay_valid(people, spy, drop_first, groups):
    table = pd.get_dummies(people[["yas", "sehir", "karar"]], drop_first=drop_first)
    cities = list(table.filter(like="sehir"))
    model = spy(lambda t: t["sehir_İzmir"] + t["yas"] / 1000)
    explainer = Aciklayici(model, table, gruplar=groups and {"sehir": cities})
    audit, curve = explainer.denetle(table[:6]), explainer.kismi_bagimlilik("sehir")
    assert audit.katki.sutunlar == ["yas", "sehir", "karar_ret" if drop_first else "karar"]
    assert set(audit.vekil.sutun) == {"sehir"} == {explainer.onem(table, table["sehir_İzmir"] * 2.0).siralama[0]}
    assert (len(curve.izgara), curve.izgara[curve.ortalama.argmax()]) == (3, "sehir_İzmir")
    assert set(model.seen[cities].sum(axis=1)) == ({0, 1} if drop_first else {1})
    with pytest.raises(ValueError, match="birlikte değişir"):
        explainer.kismi_bagimlilik("sehir_İzmir")


def test_a_category_that_the_model_has_not_seen_is_named(fitted, people):
    with pytest.raises(ValueError, match="'sehir' sütunundaki 'Izmir' eğitim tablosunda yok"):
        Aciklayici(fitted, people).katki({"yas": 30, "gelir": 1, "sehir": "Izmir"})


def test_a_group_is_named_after_its_whole_prefix(people):
    table = pd.get_dummies(people[["sehir", "karar"]].add_prefix("son_"))
    assert Aciklayici(np.sum, table).sutunlar == ["son_sehir", "son_karar"]


def test_only_exclusive_indicators_are_grouped(people):
    dummies = pd.get_dummies(people["sehir"], dtype=float).to_numpy()
    assert Aciklayici(np.sum, np.c_[people["yas"], dummies]).sutunlar == ["x0", "x1..x3"]
    assert len(Aciklayici(np.sum, dummies, gruplar={}).sutunlar) == 3
    assert len(Aciklayici(np.sum, np.eye(3)).sutunlar) == 3
    flags = pd.DataFrame(np.random.default_rng(0).integers(2, size=(100, 3))).add_prefix("has_")
    assert Aciklayici(np.sum, flags).sutunlar == list(flags)


def test_derived_columns_reproduce_the_lesson(spy):
    train, _, test = veri.abone_bolmesi(20260218)
    model = yorumlama.lojistik_egit(train, veri.GIRDILER[:7], "supheli")
    table, base = pd.DataFrame(train)[model.girdiler], veri.taban_kayit(train)
    del base["bolge"]
    score, derived = spy(model.puan), {"kisi_basi": lambda t: veri.kisi_basi(t["ort_tuketim"], t["hane"])}
    explainer = Aciklayici(score, table, taban=base, turetilen=derived)
    core = yorumlama.tam_katki(lambda t: model.puan({**t, "kisi_basi": derived["kisi_basi"](t)}), test, base)
    np.testing.assert_allclose(explainer.katki(test).paylar, core.paylar, rtol=0, atol=1e-12)
    explainer.vekil(table[:2]), explainer.kismi_bagimlilik("hane"), explainer.onem(test, "supheli", tekrar=1)
    assert np.array_equal(score.seen["kisi_basi"], derived["kisi_basi"](score.seen))
    with pytest.raises(ValueError, match="türetilmiş"):
        explainer.kismi_bagimlilik("kisi_basi")


@pytest.mark.parametrize("method", ["katki", "tek_bozma", "vekil", "denetle", "onem", "kismi_bagimlilik"])
@pytest.mark.parametrize(
    ("score", "message"),
    [
        (lambda t: t["a"].where(t["a"] > 0), "NaN"),
        (lambda t: t["a"] * np.inf, "sonsuz"),
        (lambda t: t[["a", "b"]], "satır başına bir sayı"),
        (lambda t: 1.0, "satır başına bir sayı"),
        (lambda t: None, "satır başına bir sayı"),
        (lambda t: np.where(t["a"] > 0, "ret", "onay"), "sayı olmayan"),
    ],
)
def test_a_bad_answer_is_reported_at_the_first_call(normal, spy, method, score, message):
    model = spy(score)
    arguments = {"onem": (normal, "a"), "kismi_bagimlilik": ("b",)}.get(method, (normal,))
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(Aciklayici(model, normal), method)(*arguments)
    assert len(model.tables) == 1


@pytest.mark.parametrize(
    ("model", "table", "message"),
    [
        (LogisticRegression(), IRIS, "eğitilmemiş"),
        (LogisticRegression, IRIS, "LogisticRegression verildi"),
        (StandardScaler().fit(IRIS), IRIS, "StandardScaler verildi"),
        (IRIS, len, "DataFrame verildi"),
        (LinearRegression().fit(IRIS.to_numpy(), CODES), IRIS.assign(y=CODES), "4 sütunla.*Etiket"),
        (LinearRegression().fit(IRIS, CODES), IRIS.iloc[:, 1:], "eksik: 'sepal length"),
        (LinearRegression().fit(IRIS, CODES), IRIS.mask(IRIS > 7), "boş hücreler var: 'sepal length"),
        (LinearRegression().fit(IRIS, CODES), IRIS.mask(IRIS > 7, np.inf), "sonsuz.*'sepal length"),
        (LinearRegression().fit(IRIS, IRIS), IRIS, "birini seçen"),
    ],
)
def test_an_unusable_model_names_the_cause(model, table, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Aciklayici(model, table).katki(table)


@pytest.mark.parametrize(
    ("shape", "call", "message"),
    [
        ((5, 30), lambda e, x: e.katki(x, tam=True), "30 sütun.*butce"),
        ((5, 30), lambda e, x: e.katki(x, 2**30), "30 sütun.*butce"),
        ((5, 30), lambda e, x: e.katki(x, 10**6), "en çok 50000"),
        ((5, 501), lambda e, x: e.katki(x), "500 sütun.*gruplar"),
        ((30000, 12), lambda e, x: e.katki(x), "Daha az satır"),
        ((5, 3), lambda e, x: e.katki(x, 1), "`butce` en az 2"),
        ((5, 3), lambda e, x: e.katki(x, 2.5), "tamsayı"),
        ((5, 3), lambda e, x: e.denetle(x, komsu=10**6), "`komsu` en çok"),
        ((20000, 1), lambda e, x: e.kismi_bagimlilik(0, nokta=20000), "örneklemini"),
        ((5, 3), lambda e, x: e.kismi_bagimlilik("yok"), "'yok' diye bir sütun yok"),
        ((5, 3), lambda e, x: e.denetle(x, {"kısa": [True]}), "`kısa` alt grubu"),
        ((5, 3), lambda e, x: e.onem(x, [1.5, 2]), "5 satır"),
        ((5, 3), lambda e, x: e.onem(x, [1, 2, 3, 4, None]), "1 tanesi boş"),
    ],
)
def test_a_request_past_a_limit_is_refused_before_the_model_is_called(spy, shape, call, message):
    model, x = spy(lambda t: t[:, 0]), np.random.default_rng(0).random(shape)
    with pytest.raises((ValueError, TypeError), match=message):
        call(Aciklayici(model, x), x)
    assert not model.tables


@pytest.mark.parametrize(
    ("groups", "message"),
    [({"g": ["a", "z"]}, "`z`"), ({"g": ["a"], "h": ["a"]}, "birden çok"), ({"c": ["a", "b"]}, "hem bir grubun")],
)
def test_bad_groups_are_refused(normal, groups, message):
    with pytest.raises(ValueError, match=message):
        Aciklayici(np.sum, normal, gruplar=groups)


@pytest.mark.parametrize("setting", [{"gruplar": [["a", "b"]]}, {"turetilen": len}])
def test_groups_and_derived_columns_must_be_named(normal, setting):
    with pytest.raises(TypeError, match="sözlük"):
        Aciklayici(np.sum, normal, **setting)
