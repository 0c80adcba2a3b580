"""Writes a number the way a given literal is written."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal

from coursekit.reading.tree import Notation

DASH = "—"
_MINUS = "−"
_DEFAULT_DECIMALS = 4
# Four bare digits in this range are read as a year, which takes no separator.
_YEARS = range(1500, 2200)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

_LITERAL = re.compile(
    r"""(?P<sign>[-−+]?)(?P<digits>\d(?:(?:[\d.,]|\{,\})*\d)?)
    (?: (?P<e>[eE])(?P<exponent>[-−+]?\d+)
      | (?P<times>\s*(?:\\times|\\cdot)\s*10\^)(?:\{-?\d+\}|\d)
      | (?P<cross>\s*[×·]\s*10)⁻?[⁰¹²³⁴-⁹]+ )?""",
    re.VERBOSE,
)
# A point is the decimal sign only where it cannot be grouping thousands.
_TURKISH_DECIMALS = re.compile(r".*(?:,|\{,\})(\d+)|(?:0|\d+(?!\.\d{3}$))\.(\d+)")
# The decimal sign and the thousands separator.
_SIGNS = {
    Notation.TURKISH: (",", "."),
    Notation.FORMULA: ("{,}", "."),
    Notation.CODE: (".", ""),
    Notation.ENGLISH: (".", ","),
}


def is_number(literal: str) -> bool:
    return bool(_LITERAL.fullmatch(literal))


def magnitude(literal: str) -> float | None:
    """The size of a plain Turkish number."""
    found = re.fullmatch(r"[-−+]?([\d.]+)(?:(?:,|\{,\})(\d+))?", literal)
    return float(f"{found[1].replace('.', '')}.{found[2] or 0}") if found else None


def spell(value: float | None, like: str, notation: Notation = Notation.TURKISH) -> str:
    """`like` gives the decimals, the style of the sign and of any exponent. It is returned if it is right."""
    if value is None or math.isnan(value):
        return DASH
    if math.isinf(value):
        return f"{_MINUS if value < 0 else ''}∞"
    if like.isdigit() and len(like) == len(str(_YEARS[0])) and value in _YEARS:
        return str(int(value))
    # Inline code may quote Python or a Turkish file.
    notations = [notation]
    if notation is Notation.CODE:
        notations.insert(0 if "," in like else 1, Notation.TURKISH)
    right = [text for choice in notations for text in _spellings(value, like, choice)]
    return like if like in right else right[0]


def _spellings(value: float, like: str, notation: Notation) -> list[str]:
    """A reader rounds 0.865 up; Python rounds the float just below it down. Both are right."""
    written = _LITERAL.fullmatch(like)
    decimals = _decimals(written["digits"], notation) if written else 0 if isinstance(value, int) else _DEFAULT_DECIMALS
    exact, power = Decimal(value), ""
    if written and written.end("digits") < len(like):
        exponent = int(f"{value:.{decimals}e}".partition("e")[2])
        exact, power = exact.scaleb(-exponent), _power(exponent, written)
    # Noise in the float's last bits must not hide that it stands for a half.
    as_read = Decimal(f"{exact:.{decimals + 9}f}")
    is_half = f"{as_read:f}".endswith("500000000")
    rounded = [as_read.scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)] if is_half else []

    point, separator = _SIGNS[notation]
    minus = _MINUS if like.startswith(_MINUS) or (notation is Notation.TURKISH and not like.startswith("-")) else "-"
    signs = str.maketrans({".": point, ",": separator, "-": "-" if notation is Notation.FORMULA else minus})
    plus = "+" if like.startswith("+") else ""
    # Not the format's `z`, for which the browser's Python lacks a module: a zero loses its minus sign here.
    shown = (Decimal(f"{number:.{decimals}f}") for number in [*rounded, exact])
    return [f"{number or abs(number):{plus},.{decimals}f}".translate(signs) + power for number in shown]


def _decimals(digits: str, notation: Notation) -> int:
    if _SIGNS[notation][0] == ".":
        return len(digits.partition(".")[2])
    found = _TURKISH_DECIMALS.fullmatch(digits)
    return len(found[1] or found[2]) if found else 0


def _power(exponent: int, written: re.Match[str]) -> str:
    if written["times"]:
        braced = written[0].endswith("}") or not 0 <= exponent <= 9
        return written["times"] + (f"{{{exponent}}}" if braced else str(exponent))
    if written["cross"]:
        return written["cross"] + str(exponent).translate(_SUPERSCRIPTS)
    old = written["exponent"]
    sign = (_MINUS if _MINUS in old else "-") if exponent < 0 else "+" if "+" in old else ""
    return f"{written['e']}{sign}{abs(exponent):0{2 if old.lstrip('-−+').startswith('0') else 1}d}"
