"""The one-split surrogate and its default neighbours."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression

from ders import Aciklayici, yorumlama

ORIGIN = {"a": 0.0, "b": 0.0, "c": 0.0}


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from([0, 1, 2.5, 7, np.nan]), st.sampled_from("xyz"), st.booleans()), min_size=1))
def test_the_search_equals_trying_every_split(neighbours):
    number, text, decision = map(np.array, zip(*neighbours, strict=True))
    sides = [number < value for value in number] + [number == number] + [text == value for value in text]
    best = max(sum(max(decision[s].sum(), (~decision[s]).sum()) for s in (side, ~side)) for side in sides)
    table = {"number": number[None], "text": text[None]}
    result = yorumlama.vekil_kur(table, decision)
    assert result.dogru == [best] == result.sina(table, decision).dogru
    assert result.bos == [best == max(decision.sum(), (~decision).sum())]


def test_rule_gives_column_threshold_and_direction(normal):
    result = Aciklayici(lambda t: t["b"] < 0.2, normal).vekil(ORIGIN)
    assert (result.sutun[0], result.yon[0], result.kararlilik[0]) == ("b", -1, 1)
    assert result.deger[0] == pytest.approx(0.2, abs=0.03)
    assert result.kural[0].startswith("b < 0.2")
    assert result.kural[0].endswith("ise 1, değilse 0")
    assert result.sadakat[0] > 0.99 > 0.7 > result.taban_sadakat[0]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("score", [lambda t: t["a"] * t["b"] > 0, lambda t: t["a"] * t["b"]])
def test_xor_near_the_origin_names_no_column(normal, score, seed):
    result = Aciklayici(score, normal, tohum=seed).vekil({"a": 0.02, "b": -0.03, "c": 1})
    assert result.sutun[0] is None
    assert 0.5 <= result.sadakat[0] == result.taban_sadakat[0] < 0.6


def test_noise_is_not_explained_even_with_few_neighbours(normal):
    result = Aciklayici(lambda t: np.sin(1e6 * t.sum(axis=1)) > 0, normal).vekil(normal, 20)
    assert result.bos.mean() > 0.95


def test_one_decision_everywhere_is_an_empty_explanation(normal):
    result = Aciklayici(lambda t: np.full(len(t), 0.1), normal).vekil(ORIGIN)
    assert (result.sutun[0], result.sadakat[0], result.taban_sadakat[0]) == (None, 1, 1)


def test_neighbours_keep_each_columns_type_and_observed_values(spy):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "count": rng.poisson(2, 300),
            "amount": rng.exponential(size=300).astype(np.float32),
            "flag": rng.integers(2, size=300),
            "member": rng.random(300) < 0.3,
            "constant": 7.5,
            "gappy": np.where(rng.random(300) < 0.2, np.nan, rng.random(300)),
            "day": pd.date_range("2024-01-01", periods=300),
            "city": pd.Categorical(rng.choice(["Van", "Muş"], 300), ["Van", "Ordu", "Muş"]),
        }
    )
    model, rows = spy(lambda t: t["amount"]), table.dropna()[:5]
    result = Aciklayici(model, table).vekil(rows, esik=1)
    assert not np.isnan(result.komsuluk(slice(None))[0]["gappy"]).any()
    assert model.seen.dtypes.equals(table.dtypes)
    for name in table:
        assert set(model.seen[name].dropna()) <= set(table[name].dropna())
        assert (model.tables[0][name][:2000].nunique() > 1) == (name != "constant")


def test_neighbours_stay_near_the_row(normal):
    explainer = Aciklayici(lambda t: np.where(t["a"] > 0, t["b"], t["c"]) > 0, normal)
    assert list(explainer.vekil({"a": [1.5, -1.5], "b": [0, 0], "c": [0, 0]}).sutun) == ["b", "c"]


def test_a_row_beyond_the_training_range_stays_among_its_neighbours(normal):
    result = Aciklayici(lambda t: t["a"] > 50, normal).vekil({"a": 99, "b": -99, "c": 0})
    neighbours, _ = result.komsuluk(0)
    assert (np.median(neighbours["a"]), np.median(neighbours["b"])) == (99, -99)
    assert result.kural == ["a < 99 ise 0, değilse 1"]


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_a_forest_on_a_real_table_gets_a_rule_that_holds_for_the_row(load):
    x, y = load(return_X_y=True, as_frame=True)
    forest = RandomForestClassifier(30, random_state=0).fit(x[::2], y[::2])
    rows = x[1::8]
    result = Aciklayici(forest, x[::2], sinif=0).vekil(rows)
    named = np.flatnonzero(~result.bos)
    assert len(named) > 0.9 * len(rows)
    left = [rows[result.bolunen[row]].iloc[row] < result.deger[row] for row in named]
    says = np.where(left, result.sol_karar[named], result.sag_karar[named])
    assert np.array_equal(says, forest.predict(rows)[named] == 0)
    assert (result.sadakat > result.taban_sadakat)[named].all()
    assert "genişletildi" in repr(result)
    assert 0 < result.komsuluk(int(result.genislik.argmax()))[1].mean() < 1


def test_a_wide_neighbourhood_names_the_used_column_and_not_its_twin(normal):
    table = normal.assign(twin=normal["a"])[["twin", "a", "b"]]
    result = Aciklayici(lambda t: t["a"] > 2.3, table).vekil(table[table["a"] < -1][:10])
    assert set(result.sutun) == {"a"}
    assert result.genislik.min() > 0


def test_a_rare_class_that_needs_many_columns_at_once_still_gets_a_rule_on_one_of_them():
    rng = np.random.default_rng(0)
    rare = rng.random(4000) < 0.02
    table = pd.DataFrame(rng.normal(size=(4000, 16))).add_prefix("c")
    table.iloc[rare, :14] += 2
    explainer = Aciklayici(lambda t: (t.iloc[:, :14] > 0).all(axis=1) & (t.iloc[:, :14].sum(axis=1) > 14), table)
    result = explainer.vekil(table[~rare][:20])
    assert set(result.sutun) <= set(table.columns[:14])


def test_a_regressor_is_split_at_its_local_mean_or_a_given_threshold(normal):
    explainer = Aciklayici(LinearRegression().fit(normal, 1000 + 50 * normal["c"] + normal["a"]), normal)
    assert set(explainer.vekil(normal[:30]).sutun) == {"c"}
    assert explainer.vekil(ORIGIN, esik=1025).deger[0] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    "score", [lambda t: 1 / (1 + np.exp(-4 * t["a"] - t["b"])), lambda t: (t["a"] / 1.5).clip(0, 1)]
)
def test_with_no_boundary_nearby_the_note_offers_a_way_that_works(normal, score):
    explainer, row = Aciklayici(score, normal), {"a": 2, "b": 0, "c": 0}
    low = explainer.vekil(row, esik=-1)
    assert low.sutun[0] is None
    assert 'esik="ortanca"' in repr(low)
    assert explainer.vekil(row, esik="ortanca").sutun[0] == "a"


def test_rules_on_categories_dates_and_gaps(people):
    table = people.assign(gun=pd.date_range("2024-01-01", periods=240), uye=people["yas"] % 2 == 0)
    row = table[110:130].loc[lambda t: t["gelir"].isna()][:1]
    rules = {
        "sehir = Muş ise 1, değilse 0": lambda t: t["sehir"] == "Muş",
        "gun < 2024-05-01 ise 0, değilse 1": lambda t: t["gun"] >= "2024-05-01",
        "gelir dolu ise 0, değilse 1": lambda t: t["gelir"].isna(),
        "uye = hayır ise 0, değilse 1": lambda t: t["uye"],
    }
    assert [Aciklayici(score, table).vekil(row).kural[0] for score in rules.values()] == list(rules)


def test_stability_tracks_how_often_another_seed_names_the_same_column(normal):
    def explain(weight, seed):
        return Aciklayici(lambda t: t["a"] + weight * t["b"] > 0, normal, tohum=seed).vekil(ORIGIN)

    for weight, low, high in ((1, 0.3, 0.75), (0.5, 0.95, 1)):
        results = [explain(weight, seed) for seed in range(30)]
        names = np.array([result.sutun[0] for result in results])
        assert low <= np.mean(names[:, None] == names) <= high
        assert low <= np.mean([result.kararlilik[0] for result in results]) <= high


def test_scores_are_not_taken_for_decisions():
    with pytest.raises(ValueError, match="kararlarını"):
        yorumlama.vekil_kur({"a": [[1, 2]]}, [[0.2, 0.9]])
