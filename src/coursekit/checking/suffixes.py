"""Suffixes after numbers follow the last spoken word: 74'ü (dört), 75'i (beş), 72'si (iki)."""

import re
from functools import cache

_ONES = ["sıfır", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz"]
_TENS = ["", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan"]
# By the count of closing zeros.
_POWERS = {2: "yüz", 3: "bin", 6: "milyon", 9: "milyar"}
_WORDS = [*_ONES, *_TENS[1:], *_POWERS.values()]

_VOWELS = "aıouieöü"
_HIGH_VOWEL = dict(zip(_VOWELS, "ııuuiiüü", strict=True))
_VOICELESS = "çfhkpsşt"

# A: a/e. I: ı/i/u/ü. D: d/t. A letter in brackets appears only where it parts two vowels or two consonants.
_COPULAS = ["", "DIr", "(y)DI", "(y)sA", "(y)ken", "(y)mIş"]
_CASES = ["", "(y)I", "(y)A", "DA", "DAn", "(n)In", "(y)lA", "DAki", "DAkiler", "(n)Inki", "lIk", "lI", "sIz"]
_CASES_AFTER_POSSESSIVE = ["", "nI", "nA", "nDA", "nDAn", "nIn", "ylA", "nDAki"]
# The possessive comes first: after a consonant it looks like the accusative, and after a count it is the likelier.
_STEMS = [
    *(f"(s)I{case}" for case in _CASES_AFTER_POSSESSIVE),
    *(stem + case for stem in ("", "lAr", "(I)ncI", "(ş)Ar") for case in _CASES),
    *(f"{stem}{case}" for stem in ("lArI", "(I)ncIsI") for case in _CASES_AFTER_POSSESSIVE),
]
_TEMPLATES = [template for copula in _COPULAS for stem in _STEMS if (template := stem + copula)]


def fit(suffix: str, written_after: str, number: str) -> str | None:
    """The suffix written after one number, as it must be after another. None if it is no suffix that we know."""
    for word in (_last_word(written_after), *_WORDS):
        if template := _templates_by_form(word).get(suffix):
            return _inflect(_last_word(number), template)
    return None


def _last_word(number: str) -> str:
    digits = re.split(r"[^\d.]|\A[-−+]?0\.", number)[-1].replace(".", "").lstrip("0")
    if not digits.isdigit():
        return _ONES[0]
    leading = digits.rstrip("0")
    zeros = len(digits) - len(leading)
    if zeros < min(_POWERS):
        return (_TENS if zeros else _ONES)[int(leading[-1])]
    return _POWERS[max(power for power in _POWERS if power <= zeros)]


@cache
def _templates_by_form(word: str) -> dict[str, str]:
    return {_inflect(word, template): template for template in reversed(_TEMPLATES)}


def _inflect(word: str, template: str) -> str:
    spoken = word
    for optional, letter in re.findall(r"(\()?(\w)\)?", template):
        if optional and (letter == "I") == (spoken[-1] in _VOWELS):
            continue
        vowel = next(sound for sound in reversed(spoken) if sound in _VOWELS)
        sounds = {"A": "a" if vowel in "aıou" else "e", "I": _HIGH_VOWEL[vowel], "D": "dt"[spoken[-1] in _VOICELESS]}
        spoken += sounds.get(letter, letter)
    return spoken[len(word) :]
