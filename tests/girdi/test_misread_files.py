"""A misread CSV gets a message whose advice, followed to the letter, gives the clean table."""

import io
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ders.girdi import Cerceve, Kalip

CLEAN = [[1589.02, 3], [59.9, 4], [np.nan, 5]]
FILES = {
    "turkish numbers": 'tutar,adet\n"1.589,02",3\n"59,90",4\n-,5\n',
    "semicolons": "tutar;adet\n1589,02;3\n59,90;4\n;5\n",
    "semicolons and points": "tutar;adet\n1589.02;3\n59.90;4\n;5\n",
    "tabs": "tutar\tadet\n1589.02\t3\n59.90\t4\n\t5\n",
    "bars": "tutar|adet\n1589.02|3\n59.90|4\n|5\n",
    "english thousands": 'tutar,adet\n"1,589.02",3\n59.90,4\n?,5\n',
    "spaced thousands": 'tutar,adet\n"1 589,02",3\n"59,90",4\nyok,5\n',
    "excel error": "tutar,adet\n1589.02,3\n59.90,4\n#SAYI/0!,5\n",
    "title row": "Ocak raporu,\ntutar,adet\n1589.02,3\n59.90,4\n,5\n",
    "title and empty row": "Ocak raporu,\n,\ntutar,adet\n1589.02,3\n59.90,4\n,5\n",
}


def follow_advice(text, check, **arguments):
    for _ in range(4):
        table = pd.read_csv(io.StringIO(text), **arguments)
        try:
            check(table)
        except ValueError as error:
            (advice, *_) = re.findall(r"read_csv\(\.\.\., (.*?)\)`", str(error))
            arguments |= eval(f"dict({advice})")
        else:
            return table
    pytest.fail(f"the advice never mended the file: {arguments}")


@pytest.mark.parametrize("explainer", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_advice_mends_the_file(name, explainer, numbers):
    table = follow_advice(
        FILES[name], (lambda table: Kalip(Cerceve(table)).okumayi_denetle()) if explainer else numbers
    )
    assert list(table.columns) == ["tutar", "adet"]
    np.testing.assert_allclose(numbers(table), CLEAN)


def test_turkish_excel_file_read_with_semicolons_only(numbers):
    text = "Ocak raporu;\ntutar;adet\n1.589,02;3\n59,90;4\n-;5\n"
    np.testing.assert_allclose(follow_advice(text, numbers, sep=";"), CLEAN)


@pytest.mark.parametrize("shown", [["tutar", "borç"], ["gün", "tutar", "borç"]])
def test_advice_on_thousands_leaves_the_other_columns_alone(shown):
    text = "gün;tutar;borç;sürüm\n01.02.2026;1.589,02;12.000,5;1.2.3\n02.02.2026;59,90;;1.2.4\n"
    table = follow_advice(text, lambda table: Kalip(Cerceve(table[shown])).okumayi_denetle(), sep=";")
    assert table.iloc[0].tolist() == ["01.02.2026", 1589.02, 12000.5, "1.2.3"]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
def test_message_names_the_column(frame, numbers):
    with pytest.raises(ValueError, match=r"""'tutar'.*decimal=",", converters=.*'tutar'.*na_values=\['-'\]"""):
        numbers(frame({"adet": [1, 2, 3], "tutar": ["1.589,02", "59,90", "-"]}))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_one_bad_cell_far_down_is_found(frame):
    table = frame({"boy": [f"{value}.5" for value in range(3000)] + ["17o"]})
    with pytest.raises(ValueError, match=r"'boy'.*'17o'"):
        Kalip(Cerceve(table)).okumayi_denetle()


def test_units_are_named(numbers):
    with pytest.raises(ValueError, match=r"'oran'.*yüzde işaret"):
        numbers({"oran": ["%12", "%7,5"]})


@pytest.mark.parametrize(
    "columns",
    [
        {"bolge": ["kuzey", "-", "dogu"]},
        {"oda": ["1", "2", "3+"]},
        {"posta": ["06100", "34000", "35100"]},
        {"tarih": ["01.02.2024", "15.03.2024", "16.03.2024"]},
        {"soyad, ad": ["Kaya, Ali", "Er, Su", "Ak, Can"]},
        {"Unnamed: 0": [0, 1, 2], "a": ["x", "y", "z"], "Unnamed: 2": [None, None, None]},
        {"a;b": [1.0, 2.0, 3.0], "c": [1, 2, 3]},
    ],
)
def test_real_text_is_left_alone(columns):
    assert Kalip(Cerceve(pd.DataFrame(columns))).okumayi_denetle() is None


@pytest.mark.parametrize(("cell", "ambiguous"), [("3.750", True), ("3.75", False), ("0.750", False)])
def test_a_point_that_could_group_thousands_is_not_guessed(cell, ambiguous, numbers):
    table = pd.read_csv(io.StringIO(f"tutar;adet\n{cell};1,5\n950;2,5\n"), sep=";", decimal=",")
    with pytest.raises(ValueError, match=r'tutar.*decimal="\."') as refusal:
        numbers(table)
    assert ("Binlik" in str(refusal.value)) == ambiguous
