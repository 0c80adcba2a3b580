"""Compares a reader's values with a solution's. How they were printed, or rounded for printing, does not matter."""

import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Literal, TypeAlias

import numpy as np

from coursekit.checking.cell import Namespace

# "printed": the variable is not set, but the output shows the value.
Verdict: TypeAlias = Literal["right", "printed", "wrong", "shape", "missing"]
_Item: TypeAlias = bool | int | float | str | None

_WORDS = {"True": True, "evet": True, "False": False, "hayır": False, "nan": math.nan, "—": math.nan}
_TOKEN = re.compile(r"(?<![\w.])(%?[-−+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?%?)|([^\W\d]\w*|—)")
# Fewer digits than this could be a guess.
_LEAST_DIGITS = 2


def verdict(name: str, solution: Namespace, reader: Namespace, printed: str) -> Verdict:
    expected = _items(solution[name])
    if reader.get(name, ...) is ...:
        return "printed" if _is_printed(expected, printed) else "missing"
    given = _items(reader[name])
    if len(given) != len(expected):
        return "shape"
    return "right" if all(map(_same, expected, given)) else "wrong"


def _items(value: object) -> list[_Item]:
    return list(_flattened(value))


def _flattened(value: object) -> Iterator[_Item]:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple | range):
        for part in value:
            yield from _flattened(part)
    else:
        yield value if isinstance(value, bool | int | float | str | None) else repr(value)


def _same(expected: _Item, given: _Item | Decimal) -> bool:
    if isinstance(expected, str | None) or isinstance(given, str | None):
        return expected == given
    if not (math.isfinite(expected) and math.isfinite(given)):
        return str(float(expected)) == str(float(given))
    if math.isclose(expected, given, rel_tol=1e-6, abs_tol=1e-9):
        return True
    written = given if isinstance(given, Decimal) else Decimal(repr(float(given))).normalize()
    _, digits, exponent = written.as_tuple()
    # A value rounded to 0.50 has lost its closing zero by the time that it is a float.
    last = min(int(exponent), 0) - (0 if isinstance(given, Decimal) else max(0, _LEAST_DIGITS - len(digits)))
    is_precise = not isinstance(given, Decimal) or len(digits) >= _LEAST_DIGITS
    return (
        isinstance(expected, float) and is_precise and given != 0 and abs(expected - float(given)) <= 0.501 * 10**last
    )


def _is_printed(expected: list[_Item], printed: str) -> bool:
    """The items in their order; labels and other figures may stand between them."""
    readings = (_readings(number, word) for number, word in _TOKEN.findall(printed))
    return bool(expected) and all(any(_same(item, one) for some in readings for one in some) for item in expected)


def _readings(number: str, word: str) -> list[_Item | Decimal]:
    if word:
        return [word, *([_WORDS[word]] if word in _WORDS else [])]
    value = Decimal(number.strip("%").replace(",", ".").replace("−", "-"))
    return [value, value.scaleb(-2)] if "%" in number else [value]
