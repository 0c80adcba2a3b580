"""Holds the tree to what the site's Markdown renders, since the two parsers differ at the edges.

Both are flattened to their letters and digits, each with the boxes, lists and inline code or formula that it stands in.
"""

import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from mkdocs.utils.yaml import yaml_load

from coursekit.files import ROOT
from coursekit.reading.fences import CAPTION_PREFIX
from coursekit.reading.shown import site_markdown
from coursekit.reading.spans import Problem, Span, masked
from coursekit.reading.tree import Block, Box, Choices, Fence, Group, GroupKind, Node, Option, Page, PieceKind, Prose

Place = tuple[str, ...]

_GROUPS = {
    GroupKind.BULLETS: "list",
    GroupKind.NUMBERS: "list",
    GroupKind.QUOTE: "quote",
    GroupKind.FOOTNOTE: "footnote",
}
_TAGS = {"ul": "list", "ol": "list", "blockquote": "quote", "code": "inline code"}
_PIECES = {PieceKind.CODE: "inline code", PieceKind.FORMULA: "formula"}
_UNSEEN = (PieceKind.COMMENT, PieceKind.TAG, PieceKind.IMAGE, PieceKind.ATTRIBUTES, PieceKind.FOOTNOTE)
_ADDED_BY_THE_SITE = ".headerlink, .footnote-ref, .footnote-backref, .filename, .linenos"
_ABBREVIATION = re.compile(r"^\*\[.+?\] ?:.*", re.MULTILINE)
_SIGN = re.compile(r"&#?\w+;|[^\W_]")
_FROM_MARKDOWN = "data-from-markdown"


class _Sign(NamedTuple):
    """A letter, a digit or a fence's whole code."""

    text: str
    place: Place
    offset: int = 0


def disagreements(page: Page) -> list[Problem]:
    """Only the first, since all that follows it is out of step."""
    # The site gathers the footnotes at the end.
    read = sorted(_from_tree(page, page.body, ()), key=lambda sign: "footnote" in sign.place)
    rendered = list(_from_html(_render(page), ()))
    for index, (ours, theirs) in enumerate(zip_longest(read, rendered)):
        if not (ours and theirs) or ours[:2] != theirs[:2]:
            message = f"the site would not show this as written: {_describe(read[index:])} in the page"
            advice = "Check the indentation, and the blank lines around lists and boxes"
            offset = ours.offset if ours else len(page.text.rstrip())
            return [Problem(offset, f"{message}, {_describe(rendered[index:])} on the site. {advice}")]
    return []


def _describe(signs: list[_Sign]) -> str:
    if not signs:
        return "nothing"
    return f'"{"".join(sign.text for sign in signs[:20])[:20]}…" as {" > ".join(signs[0].place) or "plain text"}'


def _from_tree(page: Page, siblings: Iterable[Node], place: Place) -> Iterator[_Sign]:
    for node in siblings:
        inner = place
        match node:
            case Prose():
                yield from _from_prose(page, node, place)
            case Fence():
                yield _Sign(node.body.strip("\n").rstrip(), (*place, "code"), node.span.start)
            case Block(hidden=False):
                yield from _from_tree(page, filter(None, [node.code, node.output]), place)
            case Box():
                inner = (*place, f"{node.kind} box")
                yield from (_Sign(sign, inner, node.span.start) for sign in node.default_title if sign.isalnum())
            case Choices():
                inner = (*place, "list")
            case Option() | Group(kind=GroupKind.ITEM):
                inner = (*place, "item")
            case Group() if node.kind in _GROUPS:
                inner = (*place, _GROUPS[node.kind])
        yield from _from_tree(page, node.children, inner)


def _from_prose(page: Page, prose: Prose, place: Place) -> Iterator[_Sign]:
    start = prose.span.start
    unseen = [*prose.spans(*_UNSEEN), *(span for mark in prose.marks for span in mark.syntax)]
    unseen += [piece.tail for piece in prose.pieces if piece.kind is PieceKind.LINK]
    text = masked(prose.span.of(page.text), (Span(span.start - start, span.end - start) for span in unseen))
    text = _ABBREVIATION.sub(lambda found: " " * len(found[0]), text)
    if not prose.heading_level and text.startswith(CAPTION_PREFIX):
        text = text.replace(CAPTION_PREFIX, " " * len(CAPTION_PREFIX), 1)
    place = (*place, "heading") if prose.heading_level else place
    kinds = {at: (_PIECES[piece.kind],) for piece in prose.pieces if piece.kind in _PIECES for at in range(*piece.span)}
    # A mark's own backticks were hidden from the parser.
    for mark in prose.marks:
        for code in re.compile(r"`.+?`|\$.+?\$", re.DOTALL).finditer(page.text, *mark.shown) if mark.literal else ():
            kinds |= dict.fromkeys(range(*code.span()), ("inline code" if code[0][0] == "`" else "formula",))
    for found in _SIGN.finditer(text):
        kind = kinds.get(start + found.start(), ())
        for sign in filter(str.isalnum, found[0] if kind else html.unescape(found[0])):
            yield _Sign(sign, place + kind, start + found.start())


def _from_html(parent: Tag, place: Place) -> Iterator[_Sign]:
    for node in parent.children:
        if type(node) is NavigableString:
            yield from (_Sign(sign, place) for sign in node if sign.isalnum())
        elif isinstance(node, Tag) and node.name == "pre":
            yield _Sign(node.get_text().strip("\n").rstrip(), (*place, "code"))
        elif isinstance(node, Tag) and "footnote" in node.get_attribute_list("class"):
            for note in node.select(":scope > ol > li"):
                yield from _from_html(note, (*place, "footnote"))
        elif isinstance(node, Tag):
            name = _name(node) if node.has_attr(_FROM_MARKDOWN) else None
            yield from _from_html(node, (*place, name) if name and name not in place[-1:] else place)


def _name(tag: Tag) -> str | None:
    classes = [name for name in tag.get_attribute_list("class") if name]
    if tag.name == "details" or "admonition" in classes:
        return f"{' '.join(name for name in classes if name != 'admonition')} box"
    if "arithmatex" in classes:
        return "formula"
    return "heading" if re.fullmatch(r"h\d", tag.name) else "item" if tag.name == "li" else _TAGS.get(tag.name)


class _Stamp(Treeprocessor):  # type: ignore[misc]
    """Tells the elements that Markdown made from those that the author wrote as HTML."""

    def run(self, root: Element) -> None:
        for element in root.iterfind(".//*"):
            element.set(_FROM_MARKDOWN, "")


def _render(page: Page) -> Tag:
    markdown = Markdown(extensions=list(_extensions()), extension_configs=_extensions())
    markdown.treeprocessors.register(_Stamp(markdown), "stamp", -100)
    soup = BeautifulSoup(markdown.convert(site_markdown(page)), "html.parser")
    for added in soup.select(_ADDED_BY_THE_SITE):
        added.decompose()
    return soup


@cache
def _extensions() -> dict[str, dict[str, Any]]:
    """The site's own, without the colours."""
    with (ROOT / "mkdocs.yml").open("rb") as file:
        entries = yaml_load(file)["markdown_extensions"]
    settings = {name: options for entry in entries for name, options in _as_mapping(entry).items()}
    return settings | {"pymdownx.highlight": {"use_pygments": False}}


def _as_mapping(entry: str | dict[str, Any]) -> dict[str, Any]:
    return {entry: {}} if isinstance(entry, str) else entry
