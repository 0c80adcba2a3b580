"""Makes each bound number an element that the page's script can find, in text, in inline code and in formulas."""

import json
import re
from collections.abc import Sequence

from bs4.element import NavigableString, Tag

from coursekit.reading.shown import BRACKETED, bracketed
from coursekit.reading.tree import Mark

from .markup import element, parse


def with_elements(html: str, marks: Sequence[Mark]) -> str:
    soup = parse(html)
    for formula in soup.select(".arithmatex"):
        if not formula.select_one(".arithmatex") and BRACKETED.search(source := formula.get_text().strip()):
            # The script typesets the formula again, from its TeX with the marks' places left open.
            parts = [part if isinstance(part, str) else _place(part, marks) for part in _split(source[2:-2])]
            formula["data-formula"] = json.dumps(parts, ensure_ascii=False)
            formula.string = without_brackets(source)
    for text in soup.find_all(string=BRACKETED):
        assert isinstance(text, NavigableString)
        text.replace_with(*(part if isinstance(part, str) else _element(part, marks) for part in _split(text)))
    for claim in soup.select("[data-claim]"):
        if marks[int(str(claim["data-claim"]))].tick is not None:
            claim["data-condition"] = ""
    return without_brackets(str(soup))  # What remains is in attributes.


def without_brackets(text: str) -> str:
    return BRACKETED.sub(r"\2", text)


def _split(text: str) -> list[str | re.Match[str]]:
    parts: list[str | re.Match[str]] = []
    position = 0
    for found in BRACKETED.finditer(text):
        parts += [text[position : found.start()], found]
        position = found.end()
    return [*parts, text[position:]]


def _place(found: re.Match[str], marks: Sequence[Mark]) -> tuple[str, int, str]:
    index, is_suffix = bracketed(found)
    return "claim" if marks[index].is_claim else "suffix" if is_suffix else "number", index, found[2]


def _element(found: re.Match[str], marks: Sequence[Mark]) -> Tag:
    role, index, text = _place(found, marks)
    return element("span", "ders-mark", text, **{f"data_{role}": str(index)})
