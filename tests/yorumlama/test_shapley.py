"""Exact shares, shares from orders and ablation."""

import tracemalloc
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import shap
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor

from ders import Aciklayici, yorumlama
from ders.yorumlama.kara_kutu import partiler

quick = settings(max_examples=40, deadline=None, derandomize=True)
games = st.integers(1, 5).flatmap(lambda d: arrays(float, 2**d, elements=st.floats(-100, 100)))


def play(method, values, *arguments):
    """The shares of a game given as one value per coalition; player j is bit j of the index."""
    bits = {f"p{j}": 2**j for j in range(len(values).bit_length() - 1)}
    row, base = {name: [bit] for name, bit in bits.items()}, {name: [0] for name in bits}
    return method(lambda table: values[sum(table.values())], row, base, *arguments).paylar[0]


@quick
@given(games)
def test_exact_shares_are_the_mean_over_all_orders(values):
    exact = play(yorumlama.tam_katki, values)
    assert exact.sum() == pytest.approx(values[-1] - values[0], abs=1e-9)
    assert exact == pytest.approx(play(yorumlama.sirali_katki, values, list(permutations(range(len(exact))))), abs=1e-9)


@quick
@given(games)
def test_a_player_who_adds_nothing_gets_exactly_nothing(values):
    *others, dummy = play(yorumlama.tam_katki, np.tile(values, 2))
    assert dummy == 0
    assert others == pytest.approx(play(yorumlama.tam_katki, values), abs=1e-9)


@quick
@given(games)
def test_interchangeable_players_get_equal_shares(values):
    shares = play(yorumlama.tam_katki, np.concatenate([values, values**2, values**2, -values]))
    assert shares[-1] == pytest.approx(shares[-2], abs=1e-9)


@quick
@given(games, st.floats(-5, 5))
def test_shares_are_linear_in_the_game(values, factor):
    first, second = (play(yorumlama.tam_katki, game) for game in (values, values[::-1]))
    assert play(yorumlama.tam_katki, values + factor * values[::-1]) == pytest.approx(first + factor * second, abs=1e-9)


def test_equal_to_shaps_exact_explainer():
    x = np.random.default_rng(0).normal(size=(200, 6))
    forest = RandomForestRegressor(10, random_state=0).fit(x, x[:, 0] * x[:, 1] + np.sin(x[:, 2]))
    theirs = shap.ExactExplainer(forest.predict, shap.maskers.Independent(x[:15]))(x[50:55], silent=True)
    ours = Aciklayici(forest, x, taban=x[:15]).katki(x[50:55])
    np.testing.assert_allclose(ours.paylar, theirs.values, rtol=0, atol=1e-9)
    assert ours.taban_puani == pytest.approx(theirs.base_values[0], abs=1e-9)
    assert ours.hata is None


def test_ablation_sets_one_column_back(normal):
    def score(t):
        return t["a"] * t["b"] + t["c"]

    result = Aciklayici(score, normal, taban=normal[:7]).tek_bozma(normal[10:11])
    row = normal.iloc[10]
    assert result.paylar[0] == pytest.approx([score(row) - score({**row, c: normal[c][:7]}).mean() for c in normal])


def test_a_given_baseline_is_used_whole_and_a_sample_is_announced():
    table = pd.DataFrame({"x": np.arange(300)})
    whole = Aciklayici(lambda t: t["x"] ** 2, table, taban=table).katki(table[:1])
    assert f"{whole.taban_puani:.2f}" == "29850.17"
    assert "örneklem" not in repr(whole)
    assert "100 satırlık bir örneklem" in repr(
        Aciklayici(lambda t: t["x"] ** 2, pd.concat([table] * 200)).katki(table[:1])
    )


def test_nan_is_attributed_like_any_other_value(normal):
    table = normal.assign(a=normal["a"].where(normal["c"] > 0))
    model = HistGradientBoostingRegressor(max_iter=30).fit(table, 5 * table["a"].isna())
    gap, full = table[table["a"].isna()][:1], table.dropna()[:1]
    for row, base, sign in ((gap, full, 1), (full, gap, -1)):
        result = Aciklayici(model, table, taban=base).katki(row)
        assert result.paylar.sum() == pytest.approx(model.predict(row)[0] - model.predict(base)[0])
        assert result.paylar[0, 0] * sign > 4


@pytest.mark.parametrize("cells", [1, 50, 700])
def test_batch_size_changes_nothing(normal, monkeypatch, spy, cells):
    def explain(score):
        explainer = Aciklayici(score, normal, taban=normal[:9])
        rows, truth = normal[:11], normal["a"][:11]
        return [
            explainer.katki(rows).paylar,
            explainer.katki(rows, 6).paylar,
            explainer.vekil(rows[:2], 30).sadakat,
            explainer.onem(rows, truth, tekrar=3).dususler,
            explainer.kismi_bagimlilik("a", rows, nokta=5).egriler,
        ]

    expected = explain(lambda t: np.tanh(t["a"] * t["b"] - t["c"]))
    monkeypatch.setattr(partiler, "PARTI_HUCRESI", cells)
    model = spy(lambda t: np.tanh(t["a"] * t["b"] - t["c"]))
    for ours, theirs in zip(explain(model), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)
    assert max(table.size for table in model.tables) <= max(3, cells)


@pytest.mark.parametrize("method", ["katki", "vekil"])
def test_memory_does_not_grow_with_the_work(method):
    x = np.random.default_rng(0).normal(size=(1200, 8))
    call, peaks = getattr(Aciklayici(lambda t: t[:, 0], x, taban=x[:10]), method), []
    for count in (200, 1200):
        tracemalloc.start()
        call(x[:count])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0] < 50 * 2**20


def test_many_rows_go_to_the_model_in_one_call(normal, spy):
    model = spy(lambda t: t["a"])
    Aciklayici(model, normal[:100]).katki(normal)
    assert len(model.tables) == 1


def test_coalition_scores_follow_groups():
    row, base = {"a": [2], "b": [3], "c": [5]}, {"a": [1, 0], "b": [1, 1], "c": [1, 1]}
    scores = yorumlama.koalisyon_puanlari(
        lambda t: t["a"] * t["b"] * t["c"], row, base, [[1, 0], [0, 1]], gruplar={"ac": ["a", "c"]}
    )
    assert scores.tolist() == [[10, 1.5]]


@pytest.mark.parametrize("orders", [[[0, 0]], [[0, 1, 2]], [[[0, 1]], [[1, 0]]]])
def test_an_order_must_name_each_column_once(orders):
    with pytest.raises(ValueError, match="birer kez"):
        play(yorumlama.sirali_katki, np.arange(4.0), orders)
