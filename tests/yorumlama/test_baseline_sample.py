"""The default baseline is the training table: exactly where that is cheap, and within the stated error elsewhere."""

import numpy as np
import pandas as pd
import pytest

from ders import Aciklayici

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def table():
    rng = np.random.default_rng(3)
    columns = {"a": rng.lognormal(size=6000), "c": rng.choice(["x", "y", "z"], 6000, p=[0.7, 0.29, 0.01])}
    return pd.DataFrame(rng.normal(size=(6000, 3)), columns=["b", "d", "e"]).assign(**columns)


def model(t):
    return np.sqrt(t["a"]) + np.tanh(t["b"]) * (1 + (t["c"] == "y")) + 3 * (t["c"] == "z") * t["d"] + np.sin(2 * t["e"])


def test_a_small_table_is_the_baseline_as_a_whole(table):
    small = table[:300]
    result = Aciklayici(model, small).katki(small[:3])
    assert result.hata is None
    np.testing.assert_array_equal(result.paylar, Aciklayici(model, small, taban=small).katki(small[:3]).paylar)


@pytest.mark.parametrize("method", ["katki", "tek_bozma"])
def test_the_error_covers_the_distance_to_the_whole_tables_shares(table, method):
    table = pd.concat([table, table])
    whole = getattr(Aciklayici(model, table, taban=table), method)(table[:8])
    runs = [getattr(Aciklayici(model, table, tohum=seed), method)(table[:8]) for seed in range(12)]
    misses = np.array([np.abs(run.paylar - whole.paylar) for run in runs])
    errors = np.array([run.hata for run in runs])
    assert np.mean(misses <= 2 * errors) > 0.88
    assert errors.mean() < 3 * misses.mean()
    assert runs[0].taban_puani == pytest.approx(model(table).mean())


def test_default_shares_are_nearer_those_of_the_whole_table_than_a_random_samples(table):
    def shares(**settings):
        return Aciklayici(model, table, **settings).katki(table[:20]).paylar

    whole = shares(taban=table)
    ours = np.mean([np.abs(shares(tohum=seed) - whole) for seed in range(8)])
    random = np.mean([np.abs(shares(taban=table.sample(100, random_state=seed)) - whole) for seed in range(8)])
    assert ours < random / 2


@pytest.mark.parametrize("columns", [2, 8, 30])
@pytest.mark.parametrize("seed", range(3))
def test_a_rare_value_counts_as_often_as_it_occurs(columns, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(20_000, columns))).add_prefix("c")
    table["flag"] = rng.permutation(20_000) < 80
    result = Aciklayici(lambda t: 1000 * t["flag"] + t["c0"], table, tohum=seed).katki(table[~table["flag"]][:2])
    assert result.taban_puani == pytest.approx(4 + table["c0"].mean())
    np.testing.assert_allclose(result.paylar[:, -1], -4, atol=1e-3)
    np.testing.assert_allclose(result.paylar.sum(axis=1), result.puan - result.taban_puani)
    assert not result.paylar[:, 1:-1].round(9).any()


def test_a_rare_value_that_the_training_scores_do_not_show_is_still_in_the_sample():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(20_000, 4)), columns=list("abcd")).assign(flag=np.arange(20_000) < 80)
    table.loc[table["flag"], "a"] = 0

    def shares(**settings):
        return Aciklayici(lambda t: 1000 * t["flag"] * t["a"], table, **settings).katki({**table.iloc[-1], "a": 2})

    for seed in range(5):
        assert shares(tohum=seed).paylar[0, -1] == pytest.approx(shares(taban=table).paylar[0, -1], rel=0.2)


def test_units_and_gaps_do_not_change_the_shares(table):
    table = table.assign(d=table["d"].mask(table["e"] > 1), gun=pd.date_range("2020", periods=6000))
    plain = Aciklayici(lambda t: np.tanh(t["a"]) * t["d"].fillna(2), table).katki(table[:3])
    scaled = table.assign(a=1000 * table["a"] + 5)
    other = Aciklayici(lambda t: np.tanh((t["a"] - 5) / 1000) * t["d"].fillna(2), scaled).katki(scaled[:3])
    np.testing.assert_allclose(other.paylar, plain.paylar, atol=1e-9)
