import numpy as np
import pandas as pd
import pytest

from ders import Aciklayici
from ders.yorumlama.katki.taban import dengeli_orneklem


@pytest.fixture
def table():
    rng = np.random.default_rng(3)
    return pd.DataFrame(
        {
            "a": rng.lognormal(size=1500),
            "b": rng.normal(size=1500),
            "c": rng.choice(["x", "y", "z"], 1500, p=[0.7, 0.2, 0.1]),
        }
    )


def model(t):
    return t["a"] + np.tanh(t["b"]) * (1 + (t["c"] == "y"))


def test_default_shares_are_nearer_those_of_the_whole_table_than_a_random_samples(table):
    def shares(**settings):
        return Aciklayici(model, table, **settings).katki(table[:20]).paylar

    whole = shares(taban=table)
    balanced = np.mean([np.abs(shares(tohum=seed) - whole) for seed in range(8)])
    random = np.mean([np.abs(shares(taban=table.sample(100, random_state=seed)) - whole) for seed in range(8)])
    assert balanced < random / 3


def test_the_sample_is_distinct_real_rows_in_any_units():
    rng = np.random.default_rng(0)
    columns = {"id": np.arange(400), "x": rng.normal(size=400), "gaps": np.where(rng.random(400) < 0.2, np.nan, 1)}
    sample = dengeli_orneklem(columns, [], 100, 0)
    assert len(set(sample["id"])) == 100
    assert np.array_equal(sample["x"], columns["x"][sample["id"]])
    assert np.isnan(sample["gaps"]).mean() == pytest.approx(np.isnan(columns["gaps"]).mean(), abs=0.011)
    assert np.array_equal(dengeli_orneklem({**columns, "x": 1000 * columns["x"] + 5}, [], 100, 0)["id"], sample["id"])
