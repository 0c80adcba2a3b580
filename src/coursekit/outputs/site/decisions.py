"""The decision log: every lesson's numbered decisions on one page."""

import posixpath
import re
from collections.abc import Iterator
from textwrap import dedent

from coursekit.reading.shown import site_markdown, title
from coursekit.reading.spans import Edit, Problem
from coursekit.reading.tree import Box, Page, PieceKind, Prose, nodes

URI = "karar-defteri.md"

_TITLE = re.compile(r"(?P<id>[A-Z]{2}\d+) · .+")
_RENDERED = re.compile(r'(?P<open><div class="admonition karar")(?P<rest>>\s*<p[^>]*>(?P<id>[A-Z]{2}\d+))')
_INTRODUCTION = """# Karar defteri

Bir sonuç, onu üreten kararlar bilinmeden okunamaz: hangi satırlar kullanıldı, ölçüt neydi, neyle karşılaştırıldı?
Derslerde verilen numaralı kararların hepsi, gerekçeleriyle birlikte buradadır. KU ile başlayanlar kümeleme, YO ile
başlayanlar model yorumlama ünitesindendir. Numaralar kalıcı birer addır; ardışık olmaları gerekmez."""


def decisions(page: Page) -> list[Box]:
    return [box for box in nodes(page.body, Box) if box.kind == "karar"]


def with_anchors(html: str) -> str:
    return _RENDERED.sub(lambda box: f'{box["open"]} id="{box["id"].lower()}"{box["rest"]}', html)


def anchors(html: str) -> set[str]:
    return {box["id"].lower() for box in _RENDERED.finditer(html)}


def log(pages: dict[str, Page]) -> str:
    """`pages` maps each page's address to its reading, in the course's order."""
    parts = [_INTRODUCTION]
    seen: dict[str, str] = {}
    for uri, page in pages.items():
        if own := decisions(page):
            parts += [f"## {title(page)}", f"Ders: [{title(page)}]({uri})"]
        for box in own:
            heading = _TITLE.fullmatch(box.title.span.of(page.text) if box.title else "")
            if not heading:
                raise ValueError(page.describe(Problem(box.span.start, 'title a decision as "KU43 · Ad"')))
            if heading["id"] in seen:
                raise ValueError(f"{uri}: decision {heading['id']} is already in {seen[heading['id']]}")
            seen[heading["id"]] = uri
            parts.append(dedent(site_markdown(page, box, _rebased(box, uri))).rstrip())
            parts.append(f"    [Kararı derste görün]({uri}#{heading['id'].lower()})\n    {{: .ders-links }}")
    return "\n\n".join(parts) + "\n"


def _rebased(box: Box, uri: str) -> Iterator[Edit]:
    """The log stands at the site's root, and has none of the lesson's link definitions."""
    for piece in (piece for prose in nodes([box], Prose) for piece in prose.pieces):
        if piece.kind in (PieceKind.LINK, PieceKind.IMAGE):
            path, sign, anchor = piece.address.partition("#")
            if not re.match(r"\w+:", path):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(uri), path)) if path else uri
            yield piece.tail, f"]({path}{sign}{anchor})"
