"""Finds the students' ids in a class list, as a university's system or a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import webencodings
from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

# An id becomes a file name. The digit tells it from a heading such as "Numara".
_ID = re.compile(r"(?=.*\d)[A-Za-z0-9][A-Za-z0-9_-]{0,39}", re.ASCII)
# What Excel makes of a long number.
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}")
_WORD = re.compile(r"(?:[^\W\d_]|\ufffd){2}")
_DELIMITERS = ";\t,|"


class _Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def kinds(self, width: int, *, but: int | None = None) -> tuple[str, ...]:
        cells = (self.cell(column) for column in range(width) if column != but)
        return tuple("number" if _is_number(cell) else "text" if cell else "" for cell in cells)


def read_ids(path: Path, column: str | None = None) -> list[str]:
    """`column` is a letter, as in Excel. No student is dropped silently: a doubtful line stops the reading."""
    rows = _sheet_rows(path) if path.suffix.lower() == ".xlsx" else _text_rows(path)
    if not _count_numbers(rows):
        raise ValueError(f"{path} içinde öğrenci numarası yok.")
    width = max(len(row.cells) for row in rows)
    # The students' rows are those of the commonest build; a title, a header or a total has another.
    builds = Counter(kinds for row in reversed(rows) if "number" in (kinds := row.kinds(width)))
    usual = builds.most_common(1)[0][0]
    typical = [row for row in rows if row.kinds(width) == usual]
    numbered = {get_column_letter(index + 1): index for index, kind in enumerate(usual) if kind == "number"}
    if column and column.upper() not in numbered:
        raise ValueError(f"{path}: {column} sütununda öğrenci numarası yok.")
    chosen = numbered[column.upper()] if column else _id_column(path, typical, list(numbered.values()))

    seen: dict[str, int] = {}
    for row in _students(rows, typical, chosen, width):
        student = row.cell(chosen)
        if _ROUNDED.fullmatch(student):
            raise ValueError(
                f"{path}:{row.line}: Excel, numarayı {student} biçiminde yuvarlamış. Listeyi .xlsx olarak verin."
            )
        if not _ID.fullmatch(student):
            raise ValueError(
                f"{path}:{row.line}: {student!r} bir öğrenci numarasına benzemiyor. Satırı düzeltin ya da silin."
            )
        if (first := seen.setdefault(student.upper(), row.line)) != row.line:
            raise ValueError(f"{path}:{row.line}: {student} numarası {first}. satırda da var.")
    return list(seen)


def _text_rows(path: Path) -> list[_Row]:
    """The ids are ASCII, so what becomes of the letters in other columns does not matter."""
    text, _ = webencodings.decode(path.read_bytes(), "utf-8")
    if "\0" in text:
        raise ValueError(f"{path} bir metin dosyası değil. Listeyi Excel'de açıp .xlsx ya da CSV olarak kaydedin.")
    lines = io.StringIO(text, newline=None).readlines()
    readings = []
    for delimiter in _DELIMITERS:
        readings.append(_rows(csv.reader(lines, delimiter=delimiter)))
        # Line by line too, so that a stray quote in one name cannot swallow the students after it.
        readings.append(_rows(next(csv.reader([line], delimiter=delimiter)) for line in lines))
    return max(readings, key=_count_numbers)


def _sheet_rows(path: Path) -> list[_Row]:
    try:
        book = load_workbook(path, data_only=True)
    except (BadZipFile, KeyError):
        raise ValueError(f"{path} bir Excel kitabı değil. Listeyi Excel'de açıp .xlsx olarak kaydedin.") from None
    sheets = {sheet.title: _rows(map(_as_shown, cells) for cells in sheet.iter_rows()) for sheet in book.worksheets}
    lists = {title: rows for title, rows in sheets.items() if _count_numbers(rows)}
    if len(lists) > 1:
        raise ValueError(f"{path} içinde birden çok liste var ({', '.join(lists)}). Yalnızca bir sayfa bırakın.")
    return next(iter(lists.values()), [])


def _as_shown(cell: Any) -> str:
    """A number's leading zeros are in its cell's format."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        return str(int(cell.value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if cell.value is None else str(cell.value)


def _rows(lines: Iterable[Iterable[str]]) -> list[_Row]:
    # ="007" and '007 are how exports keep leading zeros from Excel.
    rows = (_Row(line, tuple(cell.strip().strip("=\"' ") for cell in cells)) for line, cells in enumerate(lines, 1))
    return [row for row in rows if any(cell.strip(_DELIMITERS) for cell in row.cells)]


def _is_number(cell: str) -> bool:
    return bool(_ID.fullmatch(cell) or _ROUNDED.fullmatch(cell)) and not _DATE.fullmatch(cell)


def _count_numbers(rows: list[_Row]) -> int:
    return sum(_is_number(cell) for row in rows for cell in row.cells)


def _id_column(path: Path, rows: list[_Row], columns: list[int]) -> int:
    values = {column: [row.cell(column) for row in rows] for column in columns}
    if sum(map(bool, rows[0].cells)) > 1:
        values = {column: cells for column, cells in values.items() if not _counts_rows(cells)}
    unlikely: list[Callable[[Sequence[str]], bool]] = [_mostly_repeats, _looks_like_marks]
    for is_unlikely in unlikely:
        values = {column: cells for column, cells in values.items() if not is_unlikely(cells)} or values
    if len(values) == 1:
        return next(iter(values))
    found = ", ".join(f"{get_column_letter(column + 1)} ({cells[0]})" for column, cells in values.items())
    reason = (
        f"şu sütunların her biri öğrenci numarası olabilir: {found}" if values else "yalnızca sıra numarası bulundu"
    )
    raise ValueError(f"{path}: {reason}. Doğru sütunun harfini --sutun ile verin.")


def _counts_rows(cells: Sequence[str]) -> bool:
    """Row numbers, perhaps sorted anew or with a few rows deleted."""
    return all(cell.isdigit() and cell[0] != "0" and int(cell) <= 2 * len(cells) + 2 for cell in cells)


def _mostly_repeats(cells: Sequence[str]) -> bool:
    return 2 * len(set(cells)) <= len(cells)


def _looks_like_marks(cells: Sequence[str]) -> bool:
    return all(cell == "100" or len(cell) <= 2 for cell in cells)


def _students(rows: list[_Row], typical: list[_Row], column: int, width: int) -> list[_Row]:
    """From the first student to the last, without the headers that a printed list repeats on every page."""
    shape = Counter(_shape(row.cell(column)) for row in typical).most_common(1)[0][0]
    others = typical[0].kinds(width, but=column)

    def may_be_a_student(row: _Row) -> bool:
        cell = row.cell(column)
        if row.kinds(width, but=column) == others:
            return _is_number(cell) or not cell or (any(map(str.isdigit, cell)) and not _WORD.search(cell))
        return _is_number(cell) and abs(len(cell) - len(shape)) <= 2 and sum(map(bool, row.cells)) > 1

    sure = [index for index, row in enumerate(rows) if _shape(row.cell(column)) == shape]
    first = sure[0]
    while first and may_be_a_student(rows[first - 1]):
        first -= 1
    last = max(index for index, row in enumerate(rows) if index == sure[-1] or may_be_a_student(row))
    headings = {row.cells for row in rows[:first]}
    return [row for row in rows[first : last + 1] if row.cells not in headings]


def _shape(cell: str) -> str:
    return re.sub(r"[A-Za-z]", "A", re.sub(r"\d", "9", cell))
