"""LIME, against closed forms, statsmodels' weighted least squares and the lime paper's own symptom: instability."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from ders import Aciklayici
from ders.yorumlama.yerel.dogrusal import agirlikli_en_kucuk_kareler

pytestmark = pytest.mark.filterwarnings("error")


def test_a_linear_model_is_recovered_for_every_kind_of_column(people):
    table = people.assign(uye=people["yas"] % 2 == 0, gun=pd.date_range("2024", periods=240), sabit=1.5)

    def score(t):
        days = (t["gun"] - table["gun"][0]).dt.total_seconds() / 86400
        return 0.1 * t["yas"] - 2 * t["gelir"] + 3 * (t["sehir"] == "Muş") + t["uye"] + days / 100

    rows = table.dropna().query("sehir == 'Muş' and not uye")[:3]
    result = Aciklayici(score, table).dogrusal_vekil(rows)
    spread = table[["yas", "gelir"]].std(ddof=0)
    expected = [0.1 * spread["yas"], -2 * spread["gelir"], 3, 0, -1, np.arange(240).std() / 100, 0]
    np.testing.assert_allclose(result.katsayilar, [expected] * 3, atol=1e-6)
    np.testing.assert_allclose([result.sadakat, result.kararlilik], 1)
    np.testing.assert_allclose(result.kesisim, score(rows))


def test_the_slope_is_local_even_beyond_the_training_range(normal):
    result = Aciklayici(lambda t: t["a"] ** 2, normal).dogrusal_vekil({"a": [-1, 1.5, 9], "b": [0] * 3, "c": [0] * 3})
    np.testing.assert_allclose(result.katsayilar[:, 0] / normal["a"].std(), [-2, 3, 18], rtol=0.08)


def test_the_fit_is_weighted_least_squares_with_robust_errors():
    rng = np.random.default_rng(0)
    x = sm.add_constant(rng.normal(size=(200, 3)))
    y, weights = np.exp(x[:, 1]) + x[:, 2], rng.random(200)
    theirs = sm.WLS(y, x, weights).fit(cov_type="HC0")
    slopes, errors = agirlikli_en_kucuk_kareler(x.T[None], y[None], weights[None])
    np.testing.assert_allclose([slopes[0], errors[0]], [theirs.params, theirs.bse], rtol=1e-7)


def test_fidelity_is_measured_on_fresh_neighbours(normal):
    result = Aciklayici(lambda t: np.sin(1e6 * t.sum(axis=1)), normal).dogrusal_vekil(normal[:60], 20)
    assert result.sadakat.mean() < 0
    assert "doğrusal değil" in repr(result)


@pytest.mark.parametrize(("weight", "low", "high"), [(1, 0.35, 0.85), (0.5, 0.97, 1)])
def test_errors_and_stability_match_what_other_seeds_do(normal, weight, low, high):
    table = (normal - normal.mean()) / normal.std()
    explainers = [Aciklayici(lambda t: t["a"] + weight * t["b"] > 0, table, tohum=seed) for seed in range(60)]
    results = [explainer.dogrusal_vekil({"a": 0, "b": 0, "c": 0}, 400) for explainer in explainers]
    names = np.array([result.ilk_sutun[0] for result in results])
    assert low <= np.mean(names[:, None] == names) <= high
    assert low <= np.mean([result.kararlilik for result in results]) <= high
    spread = np.std([result.katsayilar[0] for result in results], axis=0)
    np.testing.assert_allclose(np.mean([result.hata[0] for result in results], axis=0), spread, rtol=0.3)


def test_neighbours_are_valid_records_and_a_row_does_not_depend_on_the_others(people, spy):
    table = pd.get_dummies(people.drop(columns="karar")).assign(cocuk=(people["yas"] % 4).astype(np.uint8))
    model = spy(lambda t: t["yas"] * t["sehir_Muş"] + t["gelir"].fillna(9))
    explainer = Aciklayici(model, table)
    rows = pd.concat([table[:3], table[table["gelir"].isna()][:1]])
    together = explainer.dogrusal_vekil(rows)
    assert model.seen.dtypes.equals(table.dtypes)
    assert model.seen.min().equals(table.min())
    assert (model.seen.max() <= table.max()).all()
    assert set(model.seen.filter(like="sehir").sum(axis=1)) == {1}
    assert together.katsayilar[3, 1] > 5
    np.testing.assert_allclose(together.katsayilar[1], explainer.dogrusal_vekil(rows[1:2]).katsayilar[0], atol=1e-9)


def test_a_flat_neighbourhood_and_bad_settings_are_named(normal):
    explainer = Aciklayici(lambda t: 0 * t["a"], normal)
    flat = explainer.dogrusal_vekil(normal[:1])
    assert flat.ilk_sutun[0] is None
    assert "hiç değişmiyor" in repr(flat)
    with pytest.raises(ValueError, match="en az 15"):
        explainer.dogrusal_vekil(normal[:1], 10)
    with pytest.raises(ValueError, match="genislik"):
        explainer.dogrusal_vekil(normal[:1], genislik=0)


def test_an_exact_plane_shows_no_rounding_noise(normal):
    result = Aciklayici(lambda t: 3 * t["a"], normal).dogrusal_vekil(normal[:2])
    assert not result.hata.any()
    assert not result.katsayilar[:, 1:].any()


def test_a_gaps_coefficient_is_not_called_a_slope(people):
    explainer = Aciklayici(lambda t: t["gelir"].fillna(0), people)
    assert "eğim değil" in repr(explainer.dogrusal_vekil(people[people["gelir"].isna()][:1]))
    assert "eğim değil" not in repr(explainer.dogrusal_vekil(people.dropna()[:1]))
