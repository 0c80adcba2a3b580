"""Results print, convert, pickle and draw."""

import importlib
import pickle

import numpy as np
import pandas as pd
import pytest

from ders import Aciklayici


@pytest.fixture
def audit(fitted, people):
    return Aciklayici(fitted, people, taban=people[:5]).denetle(people[:8], "sehir", komsu=100)


def test_shares_are_listed_largest_first_with_the_rows_own_values(audit, people):
    table = audit.katki[5].dataframe()
    assert set(table["satır"]) == {5}
    assert table["pay"].abs().is_monotonic_decreasing
    assert (
        dict(zip(table["sütun"], table["değer (metin)"].astype(object).fillna(table["değer"]), strict=True))
        == people.drop(columns="karar").iloc[5].to_dict()
    )


def test_user_column_names_neither_clash_nor_become_markup():
    table = pd.DataFrame({"<b>": [1.0, 2], "pay": [3.0, 5], "tümü": [0.0, 1]})
    explainer = Aciklayici(lambda t: t["<b>"] * t["pay"] + t["tümü"], table)
    assert explainer.katki(table).dataframe().shape == (6, 4)
    assert explainer.kismi_bagimlilik("tümü").dataframe().shape == (2, 2)
    assert "<b>" not in explainer.katki(table)._repr_html_()


def test_results_survive_pickling(audit):
    assert repr(pickle.loads(pickle.dumps(audit)).vekil) == repr(audit.vekil)


def test_the_neighbour_chart_shows_the_chosen_rows_split_and_shares(audit):
    row = int(np.flatnonzero(~audit.vekil.bos)[-1])
    chart = audit.ciz(row)
    assert chart.etkilesimli
    assert f"bölmesi: {audit.vekil.sutun[row]}" in chart.aciklama
    assert f"karar 1: {audit.vekil.komsuluk(row)[1].sum()}" in chart.aciklama
    assert f"{audit.vekil.sadakat[row]:.4f}".replace(".", ",") in chart.aciklama
    assert chart.spec == audit.vekil.ciz(audit.katki, row).spec


def test_every_result_draws_what_it_holds(audit, fitted, people):
    explainer = Aciklayici(fitted, people)
    expected = {
        "sehir = Muş": audit.ciz(),
        "taban sadakati": audit.vekil.ciz(),
        "Şelale": audit.katki.ciz(0),
        "Arı sürüsü": audit.katki.ciz(),
        "ortalama mutlak pay": audit.katki.ortalama_ciz(),
        "yas değerine göre": audit.katki.degere_gore_ciz("yas"),
        "Ortalamaları: Çorum": audit.katki.degere_gore_ciz("sehir"),
        "puandaki değişim": audit.bozma.ciz(0),
        "karar = ret": explainer.onem(people, "karar", tekrar=2, alt_gruplar="karar").ciz(),
        "yatay eksen: yas": explainer.kismi_bagimlilik("yas").ciz(),
    }
    assert [phrase for phrase, chart in expected.items() if phrase not in chart.aciklama] == []


@pytest.mark.parametrize(
    "score",
    [lambda t: t["gun"] > "2024-01-09", lambda t: t["uye"], lambda t: t["gelir"].isna(), lambda t: t["sehir"].isna()],
)
def test_splits_on_dates_flags_and_gaps_can_be_drawn(people, score):
    table = people.assign(gun=pd.date_range("2024-01-01", periods=240), uye=people["yas"] > 40)
    table.loc[8, ["gelir", "sehir"]] = np.nan
    explainer = Aciklayici(score, table, taban=table[:2])
    audit = explainer.denetle(table[8:9], komsu=100)
    assert f"bölmesi: {audit.vekil.sutun[0]}" in audit.ciz(0).aciklama
    assert "<svg" in explainer.kismi_bagimlilik(audit.vekil.sutun[0]).ciz().svg()


def test_long_work_shows_a_progress_bar(normal, monkeypatch, capsys):
    monkeypatch.setattr(importlib.import_module("ders.gosterim.ilerleme"), "_BEKLEME_SANIYESI", 0)
    Aciklayici(lambda t: t["a"], normal).vekil(normal)
    assert "Vekil" in capsys.readouterr().err
