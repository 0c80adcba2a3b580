"""Puts the glossary's definitions on the terms that a lesson uses, and links each term to where it is taught."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from coursekit.outputs.site.inflection import Terms, lower
from coursekit.reading.shown import plain
from coursekit.reading.tree import Page, Prose, nodes

URI = "sozluk.md"

# A definition inside a link, a heading or a quiz option would take the click or give the answer away.
_UNTOUCHED = {"a", "code", "pre", "svg", "summary", "h1", "h2", "h3", "h4", "th", "abbr", "script"}
_UNTOUCHED_CLASSES = {"arithmatex", "admonition-title", "soru"}


def definitions(glossary: Page) -> dict[str, str]:
    """A row's first cell is the term, and its last the definition."""
    tables = (plain(glossary, prose) for prose in nodes(glossary.body, Prose) if prose.is_table)
    rows = (line.strip("|").split("|") for table in tables for line in table.split("\n")[2:])
    return {lower(row[0].strip()): row[-1].replace("`", "").strip() for row in rows}


def annotate(html: str, defined: dict[str, str]) -> str:
    """Marks each term's first use in each section, with whatever suffix it carries."""
    terms = Terms(defined)
    soup = BeautifulSoup(html, "html.parser")
    seen: set[str] = set()
    for node in list(soup.descendants):
        if isinstance(node, Tag) and node.name == "h2":
            seen.clear()
        elif type(node) is NavigableString and not any(map(_is_untouched, node.parents)):
            pieces: list[str | Tag] = []
            position = 0
            for found, term in _first_uses(terms, node, seen):
                abbr = soup.new_tag("abbr", title=defined[term], string=node[found.start() : found.end()])
                pieces += [node[position : found.start()], abbr]
                position = found.end()
            if pieces:
                node.replace_with(*pieces, node[position:])
    return str(soup)


def link_terms(html: str, lessons: Mapping[str, Tag]) -> str:
    """The glossary, each term a link. `lessons` maps each lesson's address to its content, in the course's order."""
    soup = BeautifulSoup(html, "html.parser")
    names = [(row.select("td")[0], _names(row)) for row in soup.select("tbody tr")]
    homes = _homes(Terms({name for _, own in names for name in own}), lessons)
    for cell, own in names:
        if address := next(filter(None, map(homes.get, own)), None):
            link = soup.new_tag("a", href=address)
            link.extend(list(cell.contents))
            cell.append(link)
    return str(soup)


def _names(row: Tag) -> list[str]:
    """The term, then its English names: a lesson that words the term differently still gives one of those."""
    term, _, english = (lower(cell.get_text()) for cell in row.select("td")[:3])
    return [name.strip() for name in (term, *english.split(",")) if name.strip()]


def _homes(terms: Terms, lessons: Mapping[str, Tag]) -> dict[str, str]:
    """Where a term first stands alone in bold, as at its definition; or first in a heading; or else most often."""
    in_bold: dict[str, str] = {}
    in_heading: dict[str, str] = {}
    uses: Counter[tuple[str, str]] = Counter()
    for url, lesson in lessons.items():
        address = url
        for tag in lesson.select(":is(h1, h2, h3, strong, p, li, td):not(.soru *, .alistirma *)"):
            if tag.name in ("h2", "h3"):
                address = f"{url}#{tag['id']}"
            text = tag.get_text().strip(" .:")
            for found, term in terms.uses(text):
                if tag.name.startswith("h"):
                    in_heading.setdefault(term, address)
                elif tag.name == "strong" and len(found[0]) == len(text):
                    in_bold.setdefault(term, address)
                else:
                    uses[term, address] += 1
    return dict(place for place, _ in reversed(uses.most_common())) | in_heading | in_bold


def _first_uses(terms: Terms, text: str, seen: set[str]) -> Iterator[tuple[re.Match[str], str]]:
    for found, term in terms.uses(text):
        if term not in seen:
            seen.add(term)
            yield found, term


def _is_untouched(tag: Tag) -> bool:
    return tag.name in _UNTOUCHED or not _UNTOUCHED_CLASSES.isdisjoint(tag.get_attribute_list("class"))
