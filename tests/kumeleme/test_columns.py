"""What the model makes of each kind of column, and what it shows of the clusters."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.integrate import trapezoid
from scipy.stats import entropy

from ders import Aciklayici, KarisimModeli
from ders import kumeleme as ku

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(1)
GROUP = np.arange(400) % 2
CUSTOMERS = pd.DataFrame(
    {
        "yaş": np.rint(RNG.normal(30 + 25 * GROUP, 4)),
        "harcama": RNG.lognormal(4 + GROUP, 0.7).round(2),
        "ziyaret": RNG.poisson(2 + 6 * GROUP),
        "memnuniyet": RNG.integers(1, 6, 400),
        "üye": np.where(RNG.random(400) < 0.2 + 0.6 * GROUP, "Evet", "Hayır"),
        "kanal": RNG.choice(["şube", "internet", "telefon"], 400),
    }
)
KINDS = ["olcum", "carpik", "sayim", "derece", "evet_hayir", "kategori"]


@pytest.fixture(scope="module")
def model():
    return KarisimModeli().fit(CUSTOMERS)


def test_each_column_gets_its_kind_and_the_summary_says_so(model):
    assert list(model.turler_.values()) == KINDS
    assert np.mean(model.predict(CUSTOMERS) == GROUP) > 0.99
    summary = repr(model.ozet())
    assert [kind for name, kind in model.turler_.items() if f"\"{kind}\": '{name}'" not in summary] == []
    np.testing.assert_allclose(model.merkezler_[:, :4], CUSTOMERS.iloc[:, :4].groupby(GROUP).mean(), rtol=0.01)
    assert np.isnan(model.merkezler_[:, 4:]).all()


def test_gaps_are_allowed_in_every_kind(rng):
    table = CUSTOMERS.mask(rng.random(CUSTOMERS.shape) < 0.15)
    model = KarisimModeli().fit(table)
    assert list(model.turler_.values()) == KINDS
    assert np.mean(model.predict(table) == GROUP) > 0.95


@pytest.mark.parametrize(
    "table",
    [
        pl.DataFrame(CUSTOMERS.to_dict("list")),
        CUSTOMERS.to_dict("list"),
        CUSTOMERS.astype({"kanal": "category"}).convert_dtypes(),
        CUSTOMERS.astype(object),
        CUSTOMERS.assign(üye=np.where(np.arange(400) % 3, CUSTOMERS["üye"], CUSTOMERS["üye"].str.upper() + " ")),
        pd.read_csv(io.StringIO(CUSTOMERS.to_csv(sep=";", decimal=",", index=False)), sep=";", decimal=","),
    ],
)
def test_the_table_as_people_have_it_gives_the_same_model(model, table):
    np.testing.assert_allclose(KarisimModeli().fit(table).predict_proba(table), model.predict_proba(CUSTOMERS))


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("MusteriNo", RNG.choice(10**4, 400, replace=False) ** 2, "numarası"),
        ("TCKN", RNG.integers(10**10, 10**11, 400), "numarası"),
        ("abone", RNG.permutation(400) + 5000, "numarası"),
        ("abone", RNG.choice(9 * 10**6, 400, replace=False) + 10**6, "numarası"),
        ("öğrenci", np.where(GROUP, 20250000, 20260000) + np.arange(400), "numarası"),
        ("ad", [f"Kişi {no % 390}" for no in range(400)], "metin"),
        ("telefon", [f"0532 {no:03} 11 22" for no in range(400)], "metin"),
        ("kayıt", pd.date_range("2026-01-01", periods=400), "tarih"),
        ("kayıt", pd.date_range("2026-01-01", periods=400).date, "tarih"),
        ("ülke", "Türkiye", "sabit"),
        ("toplam", CUSTOMERS["yaş"] + 2 * CUSTOMERS["ziyaret"] + CUSTOMERS["harcama"], "hesaplanabiliyor"),
        ("oran", (CUSTOMERS["harcama"] / CUSTOMERS["memnuniyet"]).round(1), "hesaplanabiliyor"),
    ],
)
def test_a_column_that_says_nothing_is_left_out_and_named(model, name, values, reason):
    with pytest.warns(UserWarning, match=f"{reason}.*'{name}'"):
        fitted = KarisimModeli().fit(CUSTOMERS.assign(**{name: values}))
    assert list(fitted.atlanan_sutunlar_) == [name]
    np.testing.assert_allclose(fitted.predict_proba(CUSTOMERS), model.predict_proba(CUSTOMERS))


def test_a_measurement_in_distinct_integers_stays_in(rng):
    income = rng.permutation(np.unique(np.rint(rng.normal(30_000 + 30_000 * GROUP, 4000))))
    model = KarisimModeli().fit({"gelir": income, "boy": rng.normal(size=len(income))})
    assert (model.atlanan_sutunlar_, model.kume_sayisi_) == ({}, 2)


@pytest.mark.parametrize(("name", "code"), [("yaş", -999), ("yaş", 999), ("harcama", -1), ("memnuniyet", 99)])
def test_a_code_for_missing_decides_nothing_and_is_named(name, code):
    unknown = np.arange(400) % 10 == 3
    coded, empty = (CUSTOMERS.assign(**{name: CUSTOMERS[name].mask(unknown, value)}) for value in (code, np.nan))
    with pytest.warns(UserWarning, match=f"'{name}' sütunundaki {code} değeri"):
        model = KarisimModeli().fit(coded)
    np.testing.assert_allclose(model.merkezler_, KarisimModeli().fit(empty).merkezler_, rtol=1e-3)
    np.testing.assert_allclose(model.predict_proba(coded), model.predict_proba(empty))


@pytest.mark.parametrize(
    ("values", "cure"),
    [
        (CUSTOMERS["harcama"].astype(str).str.replace(".", ","), 'decimal=","'),
        (CUSTOMERS["yaş"].astype(int).astype(str), "to_numeric"),
        (CUSTOMERS["yaş"].astype(object).mask(GROUP == 1, "yok"), "na_values"),
    ],
)
def test_numbers_stored_as_text_are_refused_with_the_cure(values, cure):
    with pytest.raises(ValueError, match=f"'x'.*{cure}"):
        KarisimModeli().fit(CUSTOMERS.assign(x=values))


def test_the_user_overrules_a_kind():
    table = CUSTOMERS.assign(no=np.arange(400), plaka=np.resize(["6", "34", "35"], 400))
    chosen = {"harcama": "olcum", "memnuniyet": "sayim", "no": "olcum", "plaka": "kategori"}
    model = KarisimModeli(turler={**chosen, "kanal": "atla"}).fit(table)
    assert model.turler_.items() >= chosen.items()
    assert list(model.atlanan_sutunlar_) == ["kanal"]


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [
        ({"harcama": "sayim"}, "'harcama'.*tamsayı"),
        ({"harcama": "kategori"}, "'harcama'.*en çok"),
        ({"kanal": "olcum"}, "'kanal'.*metin"),
        ({"yas": "olcum"}, "eksik: 'yas'.*'yaş'"),
        ({"yaş": "ölçü"}, "`turler`.*'olcum'"),
    ],
)
def test_an_impossible_kind_is_refused(kinds, cause):
    with pytest.raises(ValueError, match=cause):
        KarisimModeli(turler=kinds).fit(CUSTOMERS)


def test_a_new_category_counts_as_a_gap(model):
    new, empty = (CUSTOMERS[:5].assign(kanal=value) for value in ("uygulama", None))
    np.testing.assert_array_equal(model.predict_proba(new), model.predict_proba(empty))


def test_the_density_of_a_logged_column_is_in_the_tables_units():
    model = KarisimModeli().fit(CUSTOMERS[["harcama"]])
    grid = np.geomspace(2, 1e4, 5000)
    assert model.turler_ == {"harcama": "carpik"}
    assert trapezoid(np.exp(model.score_samples({"harcama": grid})), grid) == pytest.approx(1, abs=1e-3)


def test_wholly_empty_rows_are_counted_nowhere(model):
    padded = CUSTOMERS.reindex(range(450))
    np.testing.assert_allclose(KarisimModeli().fit(padded).merkezler_, model.merkezler_)
    for analysis in (ku.belirsizlik_analizi, ku.kirilganlik_analizi, lambda table, model: model.profil(table)):
        assert repr(analysis(padded, model)) == repr(analysis(CUSTOMERS, model))
    assert "400 nokta" in model.ciz(padded).aciklama


def test_a_frame_given_to_a_model_of_an_array_gets_a_warning(groups):
    model = KarisimModeli(2).fit(groups)
    with pytest.warns(UserWarning, match="sırayla eşlendi"):
        model.predict(pd.DataFrame(groups, columns=["c", "a", "b"]))


def test_thousands_of_renamed_columns_are_not_compared_pair_by_pair(rng, monkeypatch):
    table = pd.DataFrame(rng.normal(size=(6, 3000))).add_prefix("a")
    model, searches = KarisimModeli(1, "kosegen").fit(table), []
    monkeypatch.setattr("difflib.get_close_matches", lambda *arguments: searches.append(arguments) or [])
    with pytest.raises(ValueError, match="2992 tane daha"):
        model.predict(table.add_suffix("_yeni"))
    assert len(searches) < 10


def test_the_profile_is_each_clusters_mean_beside_the_tables(model):
    profile = model.profil(CUSTOMERS).dataframe().set_index(["küme", "sütun"])
    columns = pd.get_dummies(CUSTOMERS, prefix_sep=" = ", dtype=float)
    means = columns.groupby(model.predict(CUSTOMERS)).mean()
    np.testing.assert_allclose(profile["kümede"].unstack()[columns.columns], means)
    np.testing.assert_allclose(
        profile["fark"].unstack()[columns.columns], (means - columns.mean()) / columns.std(ddof=0)
    )
    assert profile.loc[0].index[0] == "yaş"
    assert repr(model.profil(CUSTOMERS)).count("üye = ") == 2


def test_every_view_draws(model, rng):
    assert "küme 1 için yaş" in model.profil(CUSTOMERS).ciz().aciklama
    assert "kararlılık için küme 0" in model.ozet().ciz().aciklama
    assert "log harcama" in model.turlari_ciz(CUSTOMERS, ["yaş", "log harcama"]).aciklama
    wide = rng.normal(size=(200, 30)) + np.arange(200)[:, None] % 2 * 1.5
    assert KarisimModeli().fit(wide).ciz(wide).aciklama.startswith("30 sütunun izdüşümü")


def test_the_comparison_covers_every_form_and_adds_icl(groups):
    groups[100:] -= 3
    result = ku.bic_analizi(groups, [1, 2, 3])
    table = result.dataframe().set_index(["kovaryans", "bileşen"])
    for form in ("kuresel", "kosegen", "ortak", "tam"):
        fitted = KarisimModeli(2, form).fit(groups)
        assert table.loc[(form, 2), "BIC"] == pytest.approx(fitted.bic(groups), abs=0.1)
        penalty = 2 * entropy(fitted.predict_proba(groups), axis=1).sum()
        assert table.loc[(form, 2), "ICL"] == pytest.approx(fitted.bic(groups) + penalty, abs=0.5)
    assert (result.en_iyi_kovaryans, result.en_iyi) == table["BIC"].idxmin()
    np.testing.assert_allclose(result.bic, table["BIC"].groupby("bileşen").min())
    assert "ICL, ortak" in result.ciz().aciklama


def test_the_other_tools_take_a_model_of_a_mixed_table(model):
    assert ku.kazanc_analizi(CUSTOMERS, model, karistirma=2).puan == pytest.approx(model.score(CUSTOMERS))
    assert ku.bic_analizi(CUSTOMERS, model).bic.min() == pytest.approx(model.bic(CUSTOMERS))
    shares = Aciklayici(model, CUSTOMERS, sinif=1, taban=CUSTOMERS[:6]).katki(CUSTOMERS[:2])
    np.testing.assert_allclose(shares.puan, model.predict_proba(CUSTOMERS[:2])[:, 1])
