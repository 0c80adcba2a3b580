"""What the search box looks through: each page's sections as plain text, and the glossary's other names for terms.

Folding, suffixes and ranking are in web/theme/assets/search/, where they treat the text and the query alike.
"""

import re
from copy import copy
from typing import TypedDict

from bs4 import Tag

from coursekit.outputs.site import glossary

from .anchors import slugify

UNSEARCHED = "pre, script, style, .headerlink, .arithmatex, .ders-code, .ders-output, .ders-quiz, .ders-links, button"
HEADINGS = ("h1", "h2", "h3")


class Section(TypedDict):
    anchor: str
    title: str
    text: str
    bold: str


class Term(TypedDict):
    names: list[str]
    aliases: list[str]


def weight(uri: str, *, is_lesson: bool) -> float:
    """A lesson on a term outranks the glossary's line on it, and the reference's many short entries."""
    return 2.0 if is_lesson else 0.5 if uri.startswith(("basvuru/", glossary.URI)) else 1.0


def sections(page: Tag) -> list[Section]:
    """The text under each heading. A decision is a section of its own, so that its id leads straight to it."""
    page = copy(page)
    for tag in page.select(UNSEARCHED):
        tag.replace_with(" … " if "arithmatex" in tag.get_attribute_list("class") else " ")
    found = [_entry(part.extract()) for part in page.select(".karar[id], tr[id]")]
    current = Section(anchor="", title="", text="", bold="")
    parts = [current]
    for text in page.find_all(string=True):
        heading = text.find_parent(HEADINGS)
        if heading is None:
            current["text"] += text.get_text()
            # A lesson sets a term in bold where it defines it.
            current["bold"] += text.get_text() if text.find_parent("strong") else " "
        elif heading.name == "h1":
            parts[0]["title"] = _words(heading)
        elif heading.get("id", current["anchor"]) != current["anchor"]:
            current = Section(anchor=str(heading["id"]), title=_words(heading), text="", bold="")
            parts.append(current)
    for part in parts:
        part["text"], part["bold"] = (" ".join(words.split()) for words in (part["text"], part["bold"]))
    return parts + found


def anchor_glossary(page: Tag) -> list[Term]:
    """Give each row (course term, standard term, English term, definition) an anchor, and list its names."""
    terms = []
    for table in page.select("table"):
        table["class"] = "ders-table ders-glossary"
    for row in page.select("tbody tr"):
        course, standard, english = (_words(cell) for cell in row.select("td")[:3])
        anchor = slugify(course)
        row["id"] = f"terim-{anchor}" if page.find(id=anchor) else anchor
        terms.append(Term(names=_names(course), aliases=_names(f"{standard}, {english}")))
    return terms


def _entry(part: Tag) -> Section:
    title, *rest = part.find_all(True, recursive=False)
    text = " · ".join(filter(None, map(_words, rest)))
    return Section(anchor=str(part["id"]), title=_words(title), text=text, bold="")


def _names(cell: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;/()]", cell) if re.search(r"\w", name)]


def _words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
