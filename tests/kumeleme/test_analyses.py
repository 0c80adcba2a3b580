"""The one-call analyses and the charts of their results."""

from functools import partial

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import confusion_matrix
from sklearn.mixture import GaussianMixture

from ders import KarisimModeli
from ders import kumeleme as ku
from ders.veri import Akis, abone_bolmesi, matris, standartlastir

pytestmark = pytest.mark.filterwarnings("error")
ANALYSES = [ku.kazanc_analizi, ku.belirsizlik_analizi, ku.kirilganlik_analizi]


def test_gain_is_measured_from_about_one_gaussian(groups):
    result = ku.kazanc_analizi(groups, 2, karistirma=5, kovaryans="kosegen")
    assert result.puan == pytest.approx(KarisimModeli(2, "kosegen").fit(groups).score(groups), abs=1e-5)
    assert result.taban == pytest.approx(GaussianMixture(covariance_type="diag").fit(groups).score(groups), abs=0.03)
    assert len(set(result.karisik_kazanclar)) == 5
    assert result.fark > 10 * result.sapma > 0


def test_clusters_along_one_axis_survive_shuffling(groups):
    result = ku.kazanc_analizi(groups[:, 1:], 2, karistirma=5, kovaryans="kosegen")
    assert result.kazanc > 0.3
    assert abs(result.fark) < 0.03


def test_uncertainty_uses_the_models_shares_and_keeps_every_row(penguins):
    result, shares = ku.belirsizlik_analizi(penguins, esik=0.8), KarisimModeli().fit(penguins).predict_proba(penguins)
    np.testing.assert_allclose(result.paylar, shares)
    table, filled = result.dataframe(), shares[penguins.notna().any(axis=1)]
    assert table["kararsız"].sum() == len(penguins[result.kararsiz]) == np.sum(filled.max(axis=1) < 0.8)
    np.testing.assert_allclose(table["sayım − kütle"], np.bincount(filled.argmax(axis=1)) - filled.sum(axis=0))


def test_fragility_ignores_renumbering_and_units(penguins):
    result = ku.kirilganlik_analizi(penguins := penguins.dropna(), 3, kovaryans="kosegen")
    same = np.abs(result.oteki_puanlar - result.puan) < 1e-4
    assert result.degisenler[same].max() <= 2 < result.degisenler[~same].min()
    for labels, changed in zip(result.oteki_etiketler[same], result.degisenler[same], strict=True):
        overlap = confusion_matrix(result.paylar.argmax(axis=1), labels)
        assert changed == len(penguins) - overlap[linear_sum_assignment(overlap, maximize=True)].sum()
    rescaled = ku.kirilganlik_analizi(penguins * [1, 1000, 1, 0.001], 3, kovaryans="kosegen")
    np.testing.assert_array_equal(rescaled.degisenler, result.degisenler)


def test_fragility_of_a_large_table_labels_every_row(rng):
    x = rng.normal(size=(25_000, 2)) + 12 * rng.integers(2, size=(25_000, 1))
    result = ku.kirilganlik_analizi(x, 2, kovaryans="kosegen", baslangic_sayisi=5)
    assert (result.oteki_etiketler.shape, result.degisenler.min()) == ((4, 25_000), 0)
    assert "örneklemde" in repr(result)


@pytest.mark.parametrize("analysis", [partial(ku.kazanc_analizi, karistirma=2), *ANALYSES[1:]])
def test_a_fitted_model_gives_what_its_settings_give(penguins, analysis):
    settings = {"kovaryans": "tam", "baslangic_sayisi": 6, "tohum": 3}
    model = KarisimModeli(4, **settings).fit(penguins)
    assert repr(analysis(penguins.iloc[:, ::-1], model)) == repr(analysis(penguins, 4, **settings))


def test_the_analyses_describe_the_given_model_and_do_not_refit_it(penguins):
    model = KarisimModeli(3, "kosegen", baslangic_sayisi=4).fit(penguins[::5])
    for analysis in ANALYSES[1:]:
        np.testing.assert_allclose(analysis(penguins, model).paylar, model.predict_proba(penguins))
    assert len(ku.kirilganlik_analizi(penguins, model).oteki_puanlar) == 4
    assert ku.kazanc_analizi(penguins, model, karistirma=1).puan == pytest.approx(model.score(penguins))
    compared = ku.bic_analizi(penguins, model)
    assert compared.bic[2] == pytest.approx(model.bic(penguins))
    assert compared.bic[1] == pytest.approx(KarisimModeli(2, "kosegen", baslangic_sayisi=4).fit(penguins).bic(penguins))


@pytest.mark.parametrize("analysis", [*ANALYSES, ku.bic_analizi])
def test_a_model_must_be_fitted_and_brings_its_own_settings(groups, analysis):
    with pytest.raises(ValueError, match="kurulmadı"):
        analysis(groups, KarisimModeli())
    with pytest.raises(TypeError, match="'tohum' ayrıca"):
        analysis(groups, KarisimModeli(2, "kosegen").fit(groups), tohum=1)


def test_results_can_be_built_from_the_lessons_runs():
    x = standartlastir(matris(abone_bolmesi(20260218)[0], ["ort_tuketim", "oynaklik", "kisi_basi"]))
    starts = ku.rastgele_atama(Akis(20260218, [120000, 555000]), len(x), 3)
    first, second = ku.em(x, starts, tur=80, alt_sinir=0.02)
    shuffled = ku.em(ku.sutunlari_karistir(x, Akis(20870218, [0, 17, 34])), starts[0], tur=80, alt_sinir=0.02)
    assert "+0.1311" in repr(ku.Kazanc.kosulardan(first, shuffled))
    assert "74 / 756" in repr(ku.Belirsizlik(x, first.paylar))
    rates = ku.Kirilganlik.kosulardan(first, second).tablo()["değişme oranı"]
    np.testing.assert_allclose(np.delete(rates, 1), [32 / 74, 29 / 403, 125 / 756])


def test_bic_finds_the_groups_and_equals_the_models(groups, covariance):
    result = ku.bic_analizi(groups, [4, 1, 2, 3, 2], kovaryans=covariance)
    assert (result.en_iyi, result.bilesenler.tolist()) == (2, [1, 2, 3, 4])
    assert result.bic[2] == pytest.approx(KarisimModeli(3, covariance).fit(groups).bic(groups))
    assert "genişletin" in repr(ku.bic_analizi(groups, [1, 2]))


@pytest.mark.parametrize("columns", [1, 2, 5])
def test_bic_finds_no_groups_in_one_gaussian(rng, columns):
    assert ku.bic_analizi(rng.normal(size=(300, columns)), range(1, 5)).en_iyi == 1


@pytest.mark.parametrize("analysis", ANALYSES)
def test_collapse_and_skipped_columns_reach_the_result(analysis):
    text = repr(analysis({"puan": np.repeat([1, 2, 3], 30), "yıl": np.full(90, 2024)}, 3, kovaryans="kosegen"))
    assert "çöktüğü sütunlar: 'puan'" in text
    assert "(sabit): 'yıl'" in text


@pytest.mark.parametrize(
    ("analysis", "settings", "cause"),
    [
        (ku.kazanc_analizi, {"karistirma": 10**7}, "en çok.*karistirma"),
        (ku.kazanc_analizi, {"karistirma": 0}, "karistirma"),
        (ku.belirsizlik_analizi, {"esik": 60}, "esik"),
        (ku.kirilganlik_analizi, {"baslangic_sayisi": 1}, "iki başlangıç"),
        (ku.bic_analizi, {"bilesenler": []}, "boş"),
        (ku.bic_analizi, {"bilesenler": 5}, "range"),
        (ku.bic_analizi, {"bilesenler": range(1, 10**9)}, "en çok"),
    ],
)
def test_bad_requests_are_refused(groups, analysis, settings, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        analysis(groups, **settings)


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_every_result_draws_itself(penguins, columns, covariance):
    table = penguins.dropna().iloc[:, :columns]
    model = KarisimModeli(2, covariance).fit(table)
    settings = {"kovaryans": covariance, "baslangic_sayisi": 4}
    assert f"{model.tur_sayisi_} turu" in model.turlari_ciz(table).aciklama
    assert f"{len(table)} nokta" in model.ciz(table).aciklama
    assert "2 değer" in ku.kazanc_analizi(table, karistirma=2, **settings).ciz().aciklama
    assert "yan yana" in ku.kirilganlik_analizi(table, **settings).ciz().aciklama
    assert "BIC" in ku.bic_analizi(table, [1, 2], **settings).ciz().aciklama


def test_axes_are_chosen_by_name(penguins):
    result = ku.belirsizlik_analizi(penguins)
    assert "yatay eksen: body_mass_g" in result.ciz(["body_mass_g", "bill_depth_mm"]).aciklama
    with pytest.raises(ValueError, match="kuyruk"):
        result.ciz(["kuyruk", "bill_depth_mm"])


def test_runs_draw_themselves(groups):
    starts = ku.rastgele_atama(Akis(1, range(3)), len(groups), 2)
    runs = ku.em(groups, starts, tur=9, alt_sinir=0.02, gecmis=True)
    assert "3 değer" in runs.ciz().aciklama
    assert "9 turu" in runs.en_iyi().ciz().aciklama
    assert "Çizgi" in ku.em(groups, starts[0], tur=9, alt_sinir=0.02).ciz().aciklama
