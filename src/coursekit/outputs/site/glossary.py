"""Puts the glossary's definitions on the terms that a lesson uses."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from coursekit.reading.shown import plain
from coursekit.reading.tree import Page, Prose, nodes

URI = "sozluk.md"

_SUFFIXES = r"(?:l[ae]r)?(?:s?[ıiuü]n?)?(?:[ny]?[aeıiuü]|n?[dt][ae](?:n|ki)?|n?[ıiuü]n|y?l[ae])?(?:[dt][ıiuü]r)?"
_SOFTENED = {"k": "[kğ]", "t": "[td]", "p": "[pb]", "ç": "[çc]"}
# A definition inside a link, a heading or a quiz option would take the click or give the answer away.
_UNTOUCHED = {"a", "code", "pre", "svg", "summary", "h1", "h2", "h3", "h4", "th", "abbr", "script"}
_UNTOUCHED_CLASSES = {"arithmatex", "admonition-title", "soru"}


def definitions(glossary: Page) -> dict[str, str]:
    """A row's first cell is the term, and its last the definition."""
    tables = (plain(glossary, prose) for prose in nodes(glossary.body, Prose) if prose.is_table)
    rows = (line.strip("|").split("|") for table in tables for line in table.split("\n")[2:])
    return {_lower(row[0].strip()): row[-1].replace("`", "").strip() for row in rows}


def annotate(html: str, defined: dict[str, str]) -> str:
    """Marks each term's first use in each section, with whatever suffix it carries."""
    terms = sorted(defined, key=len, reverse=True)
    pattern = re.compile(rf"\b(?:{'|'.join(f'({_stem(term)})' for term in terms)}){_SUFFIXES}\b")
    soup = BeautifulSoup(html, "html.parser")
    seen: set[str] = set()
    for node in list(soup.descendants):
        if isinstance(node, Tag) and node.name == "h2":
            seen.clear()
        elif type(node) is NavigableString and not any(map(_is_untouched, node.parents)):
            pieces: list[str | Tag] = []
            position = 0
            for found, term in _first_uses(pattern, terms, node, seen):
                abbr = soup.new_tag("abbr", title=defined[term], string=node[found.start() : found.end()])
                pieces += [node[position : found.start()], abbr]
                position = found.end()
            if pieces:
                node.replace_with(*pieces, node[position:])
    return str(soup)


def _first_uses(
    pattern: re.Pattern[str], terms: list[str], text: str, seen: set[str]
) -> Iterator[tuple[re.Match[str], str]]:
    for found in pattern.finditer(_lower(text)):
        term = terms[(found.lastindex or 1) - 1]
        if term not in seen:
            seen.add(term)
            yield found, term


def _stem(term: str) -> str:
    return r"\s+".join(map(re.escape, term[:-1].split(" "))) + _SOFTENED.get(term[-1], re.escape(term[-1]))


def _lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def _is_untouched(tag: Tag) -> bool:
    return tag.name in _UNTOUCHED or not _UNTOUCHED_CLASSES.isdisjoint(tag.get_attribute_list("class"))
