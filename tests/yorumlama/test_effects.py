"""ALE and partial dependence on two columns, on categories and on linear models."""

import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor
from sklearn.svm import LinearSVC

from ders import Aciklayici

pytestmark = pytest.mark.filterwarnings("error")


def correlated(seed, rows=600):
    rng = np.random.default_rng(seed)
    a = rng.random(rows)
    return pd.DataFrame({"a": a, "b": a + 0.1 * rng.normal(size=rows)})


def test_ale_of_an_additive_model_is_its_term_centred(normal):
    result = Aciklayici(lambda t: 3 * t["a"] + np.exp(t["b"]), normal).ale("a")
    np.testing.assert_allclose(result.etki, 3 * (result.izgara - normal["a"].mean()), atol=1e-12)
    assert result.satir.sum() == 400
    assert set(result.satir[2:]) == {20}


def test_ale_follows_its_definition():
    table = correlated(0)

    def score(t):
        return np.sin(3 * t["a"]) * t["b"]

    result = Aciklayici(score, table).ale("a", dilim=6)
    bins = pd.cut(table["a"], result.izgara, include_lowest=True, labels=False)
    steps = (score(table.assign(a=result.izgara[bins + 1])) - score(table.assign(a=result.izgara[bins]))).groupby(bins)
    np.testing.assert_allclose(np.diff(result.etki), steps.mean())
    assert np.interp(table["a"], result.izgara, result.etki).mean() == pytest.approx(0, abs=1e-12)


def test_ale_ignores_what_the_model_does_where_there_are_no_rows():
    explainer = Aciklayici(lambda t: t["a"] + 50 * (t["a"] - t["b"] > 0.6), correlated(1))
    assert np.ptp(explainer.ale("a").etki) == pytest.approx(1, abs=0.02)
    assert np.ptp(explainer.kismi_bagimlilik("a").ortalama) > 10


@pytest.mark.parametrize("spread", [0, 3])
def test_the_ale_interval_covers_the_centred_effect_of_the_population(spread):
    def score(t):
        return t["a"] * t["b"]

    def draw(seed):
        rng = np.random.default_rng(seed)
        return pd.DataFrame({"a": rng.integers(5, size=300), "b": 1 + spread * rng.normal(size=300)})

    results = [Aciklayici(score, draw(seed)).ale("a") for seed in range(300)]
    covered = [(r.aralik[:, 0] < np.arange(5) - 2) & (np.arange(5) - 2 < r.aralik[:, 1]) for r in results]
    assert 0.92 < np.mean(covered) < 0.98


@pytest.mark.parametrize("indicators", [False, True])
def test_ale_of_categories_and_gaps(people, indicators):
    table = people.drop(columns="karar")
    table = pd.get_dummies(table) if indicators else table
    explainer = Aciklayici(lambda t: 2 * (t["sehir_Muş"] if indicators else t["sehir"] == "Muş") + t["yas"], table)
    result = explainer.ale("sehir")
    expected = 2 * (np.char.endswith(result.izgara.astype(str), "Muş") - (people["sehir"] == "Muş").mean())
    np.testing.assert_allclose(result.etki, expected)
    assert f"boş olan {people['gelir'].isna().sum()} satır" in repr(explainer.ale("gelir"))
    assert "Muş" in result.ciz().aciklama


def test_two_columns_match_scikit_learn_and_an_interaction_is_told_from_a_sum(normal):
    model = RandomForestRegressor(5, random_state=0).fit(normal, normal["a"] * normal["b"])
    result = Aciklayici(model, normal).kismi_bagimlilik(["a", "b"], nokta=5)
    grid = dict(zip("ab", result.izgaralar, strict=True))
    theirs = inspection.partial_dependence(model, normal, ["a", "b"], custom_values=grid, method="brute")
    np.testing.assert_allclose(result.ortalama, theirs.average[0])
    assert result.etkilesim_payi > 0.5
    assert result.satir.sum() == 400
    additive = Aciklayici(lambda t: t["a"] ** 2 + t["b"], normal).kismi_bagimlilik(
        ("a", "b"), izgara=[[0, 1], [1, 2, 3]]
    )
    assert additive.etkilesim_payi == pytest.approx(0)
    assert additive.dataframe().shape == (6, 5)


def test_an_interaction_that_the_sigmoid_makes_is_pointed_out(normal):
    model = LogisticRegression().fit(normal, normal["a"] + normal["b"] > 0)
    bent, raw = (Aciklayici(model, normal, olcek=scale).kismi_bagimlilik(["a", "b"]) for scale in ("olasilik", "ham"))
    assert bent.etkilesim_payi > 0.01 > raw.etkilesim_payi
    assert 'olcek="ham"' in repr(bent)
    assert 'olcek="ham"' not in repr(raw)


def test_a_flat_surface_is_called_flat(normal):
    assert "yüzey düz" in repr(Aciklayici(lambda t: 0 * t["a"], normal).kismi_bagimlilik(["a", "b"], nokta=2))


def test_a_list_of_one_column_is_that_column(normal):
    explainer = Aciklayici(lambda t: t["a"], normal)
    assert repr(explainer.kismi_bagimlilik(["a"])) == repr(explainer.kismi_bagimlilik("a"))


def test_cells_without_real_rows_are_marked():
    result = Aciklayici(lambda t: t["a"], correlated(0)).kismi_bagimlilik(["a", "b"], nokta=6)
    assert result.satir[0, -1] == 0 < result.satir.diagonal().min()
    assert "gerçek satır yok" in result.ciz().aciklama


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        (LinearRegression(), {}),
        (PoissonRegressor(), {}),
        (LinearSVC(), {}),
        (LogisticRegression(), {}),
        (LogisticRegression(), {"sinif": 0}),
        (LogisticRegression(), {"olcek": "ham"}),
    ],
)
def test_the_shortcut_for_linear_models_gives_the_models_own_curves(normal, model, settings):
    table = pd.concat([normal] * 3)
    explainer = Aciklayici(model.fit(table, (table["a"] + table["b"] ** 2 > 1).astype(int)), table, **settings)
    np.testing.assert_allclose(
        explainer.kismi_bagimlilik("a").egriler[:400], explainer.kismi_bagimlilik("a", normal).egriler, atol=1e-12
    )


@pytest.mark.parametrize("kind", ["str", "category"])
def test_categories_are_points_in_turkish_order(kind):
    names = ["Çorum", "Denizli", "Iğdır", "ılgaz", "İzmir", "Ordu", "Ödemiş", "Şile", "Zile"]
    table = pd.DataFrame({"il": names[::-1]}, dtype=kind)
    result = Aciklayici(lambda t: t["il"].str.len(), table).kismi_bagimlilik("il", alt_gruplar="il")
    assert list(result.izgara) == [name.removeprefix("il = ") for name in result.alt_gruplar] == names
    assert '"line"' not in str(result.ciz().spec["concat"]).replace("'", '"')


def test_a_text_id_is_refused_before_the_model_is_called(spy):
    model = spy(lambda t: t["kimlik"].str.len())
    explainer = Aciklayici(model, pd.DataFrame({"kimlik": [f"M{row}" for row in range(10_000)]}))
    for call in (explainer.kismi_bagimlilik, explainer.ale):
        with pytest.raises(ValueError, match=r"10000 farklı değer.*kimlikse"):
            call("kimlik")
    assert not model.tables
