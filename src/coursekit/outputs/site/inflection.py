"""Finds terms in Turkish text, however they are inflected."""

import re
from collections.abc import Iterable, Iterator

_SUFFIXES = r"(?:l[ae]r)?(?:s?[ıiuü]n?)?(?:[ny]?[aeıiuü]|n?[dt][ae](?:n|ki)?|n?[ıiuü]n|y?l[ae])?(?:[dt][ıiuü]r)?"
# A vowel after the first of each pair turns it into the second: eşik, eşiği.
_ALTERNATING = {letter: f"[{pair}]" for pair in ("kğ", "td", "pb", "çc") for letter in pair}
_POSSESSED = re.compile(r"(?P<body>.+)(?P<last>[^aeıioöuü])[ıiuü]")
_POSSESSOR = re.compile(r"(?P<noun>.+?)n?[ıiuü]n")


class Terms:
    def __init__(self, terms: Iterable[str]) -> None:
        """The terms are in lower case. Where two overlap in a text, the longer is found."""
        self._terms = sorted(terms, key=len, reverse=True)
        self._pattern = re.compile(rf"\b(?:{'|'.join(f'({_forms(term)})' for term in self._terms)}){_SUFFIXES}\b")

    def uses(self, text: str) -> Iterator[tuple[re.Match[str], str]]:
        for found in self._pattern.finditer(lower(text)):
            yield found, self._terms[(found.lastindex or 1) - 1]


def lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def _forms(term: str) -> str:
    *modifiers, head = term.split(" ")
    return r"\s+".join([*map(_modifier, modifiers), _head(head, is_compound=bool(modifiers))])


def _modifier(word: str) -> str:
    """A possessor takes the plural before its own ending: kümenin, kümelerin."""
    possessor = _POSSESSOR.fullmatch(word)
    return f"(?:{re.escape(word)}|{re.escape(possessor['noun'])}n?l[ae]r[ıi]n)" if possessor else re.escape(word)


def _head(word: str, *, is_compound: bool) -> str:
    """So does the last word of a compound: payı, payları; çizgisi, çizgileri; eşiği, eşikleri; kaybı, kayıpları."""
    singular = re.escape(word[:-1]) + _letter(word[-1])
    if not (is_compound and (possessed := _POSSESSED.fullmatch(word))):
        return singular
    last = "s?" if possessed["last"] == "s" else f"[ıiuü]?{_letter(possessed['last'])}"
    return f"(?:{singular}|{re.escape(possessed['body'])}{last}(?=l[ae]r[ıi]))"


def _letter(letter: str) -> str:
    return _ALTERNATING.get(letter, re.escape(letter))
