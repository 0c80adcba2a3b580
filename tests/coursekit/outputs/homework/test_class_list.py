import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from coursekit.outputs.homework.class_list import read_ids

IDS = ["0201001", "0201002", "1201950"]
NAMES = ["Çağ, Işık", 'Öğrenci "B"', "Şİ"]
TITLE = [["BLM401", "Makine Öğrenmesi"], ["2026-2027 Güz"], []]


def table(*, title=True, header=True, counted=True, names=True, extras=False, total=False, ids=IDS):
    rows = [["Sıra", "Öğrenci No", "Adı Soyadı", "Sınıf", "Not", "Kayıt"]] if header else []
    rows += [
        [str(n + 1), student, NAMES[n % 3], "3", str(85 - n), f"2026-09-1{n % 10}"] for n, student in enumerate(ids)
    ]
    kept = [counted, True, names, extras, extras, extras]
    rows = [[cell for cell, keep in zip(row, kept, strict=True) if keep] for row in rows]
    return (TITLE if title and header else []) + rows + ([[], [f"Toplam {len(ids)} öğrenci"]] if total else [])


def saved(folder, rows, delimiter=";", encoding="utf-8"):
    def quoted(cell):
        return '"' + cell.replace('"', '""') + '"' if delimiter in cell or '"' in cell else cell

    path = folder / "liste.csv"
    path.write_bytes("".join(delimiter.join(map(quoted, row)) + "\r\n" for row in rows).encode(encoding))
    return path


@given(
    st.fixed_dictionaries({name: st.booleans() for name in ("title", "header", "counted", "names", "extras", "total")}),
    st.lists(st.from_regex(r"B?[0-9]{7}", fullmatch=True), min_size=1, max_size=12, unique=True),
    st.sampled_from(";,\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "cp1254", "cp857", "utf-16"]),
)
def test_any_export_gives_the_same_ids(tmp_path_factory, layout, ids, delimiter, encoding):
    assert read_ids(saved(tmp_path_factory.getbasetemp(), table(ids=ids, **layout), delimiter, encoding)) == ids


def test_a_cell_may_hold_a_line_break(tmp_path):
    assert read_ids(saved(tmp_path, [[student, "Çağ;\nIşık"] for student in IDS])) == IDS


def test_a_workbook_keeps_leading_zeros_in_text_and_in_formats(tmp_path):
    book = Workbook()
    for row in table(total=True):
        book.active.append(row)
    book.active["B6"], book.active["B7"] = 201002, 1201950.0
    book.active["B6"].number_format = "0000000"
    book.create_sheet("Boş")
    book.save(tmp_path / "liste.XLSX")
    assert read_ids(tmp_path / "liste.XLSX") == IDS

    book["Boş"].append(["0201003"])
    book.save(tmp_path / "liste.xlsx")
    with pytest.raises(ValueError, match="birden çok liste"):
        read_ids(tmp_path / "liste.xlsx")


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ('\ufeffb01 \r\n\r\n"007";\r\n;\r\n', ["B01", "007"]),
        ("1\n2\n10", ["1", "2", "10"]),
        ("Numara\n1", ["1"]),
        ('No;Ad\n="007";A "B\n\'008;C', ["007", "008"]),
        ("No;Ad\n1001;A\nNo;Ad\n1002;B", ["1001", "1002"]),
        ("101;A;a@b\n1002;B;b@b\n1003;C;c@b\n10004;D", ["101", "1002", "1003", "10004"]),
        ("Sıra;No\n1;1001\n2;1002\nToplam;2", ["1001", "1002"]),
    ],
)
def test_other_lists(save, text, ids):
    assert read_ids(save(text)) == ids


def test_two_columns_that_could_be_the_id_are_named_and_one_can_be_chosen(tmp_path):
    path = saved(tmp_path, [[*row, f"1000000000{row[0]}"] for row in table(header=False)])
    with pytest.raises(ValueError, match=r"B \(0201001\), D \(10000000001\).*--sutun"):
        read_ids(path)
    assert read_ids(path, "b") == IDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1001\n../1", ":2: '../1'"),
        ("10 01\n1002\n1003", ":1: '10 01'"),
        ("1001;A\nyok;B\n1003;C", ":2: 'yok'"),
        ("1;1001;A\n2;1002;B\n3;;C", ":3: ''"),
        ("1;2,02E+10;A\n2;2,02E+10;B", "yuvarlamış"),
        ("1;Ad\n2;Ad", "yalnızca sıra numarası"),
        ("b1\nB1", "1. satırda"),
        ("", "yok"),
        ("\0\1", "metin dosyası değil"),
    ],
)
def test_a_doubtful_list_is_refused(save, text, message):
    with pytest.raises(ValueError, match=message):
        read_ids(save(text))
