"""Writes a page's tree as a Jupyter notebook."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from string import ascii_uppercase
from textwrap import indent
from typing import TypeAlias

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode, v4

from coursekit.checking.record import Plot, Record
from coursekit.reading.shown import plain
from coursekit.reading.spans import Edit, Span
from coursekit.reading.tree import Block, Box, Choices, Fence, Group, GroupKind, Node, Option, Page, PieceKind, Prose

# Markdown for one paragraph, or a code cell.
Part: TypeAlias = "str | Block | EmptyCell | HiddenCell"

_LABELS = {"alistirma": "Alıştırma", "karar": "Karar"}
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# Jupyter hides a cell by its metadata and still shows the first line; Colab hides it behind a `@title`.
_HIDDEN = {"jupyter": {"source_hidden": True}, "cellView": "form"}
_HIDDEN_TITLE = "# @title Yukarıdaki kutunun kodu; sonucunu görmek için çalıştırın"
_OUTSIDE = re.compile(r"[a-z]+:")
_SITE_ANCHOR = re.compile(r"""<a\s[^>]*href=["'](?![a-z]+:)""")
# Four spaces nest in Jupyter's Markdown and in the site's alike.
_NESTED = " " * 4


@dataclass(frozen=True, kw_only=True)
class EmptyCell(Node):
    """A code cell for the reader to fill in, and a line of Markdown after it."""

    code: str = ""
    prompt: str = ""
    tag: str = ""


@dataclass(frozen=True, kw_only=True)
class HiddenCell(Node):
    """A code cell that opens collapsed, and with no output."""

    code: str


@dataclass(frozen=True, kw_only=True)
class Fold(Node):
    """A box whose body shows when its title is clicked."""

    box: Box


def notebook(page: Page, record: Record | None = None, body: Iterable[Node] | None = None) -> NotebookNode:
    """With a record, the code cells carry the outputs of that run. `body` stands in for the page's own."""
    cells: list[NotebookNode] = []
    for part in _parts(page, page.body if body is None else body):
        if isinstance(part, EmptyCell):
            cells.append(v4.new_code_cell(part.code, metadata={"tags": [part.tag]} if part.tag else {}))
        elif isinstance(part, HiddenCell):
            cells.append(v4.new_code_cell(f"{_HIDDEN_TITLE}\n{part.code}", metadata=_HIDDEN))
        elif isinstance(part, Block):
            cells.append(v4.new_code_cell(part.code.body))
            if record:
                count = 1 + sum(bool(cell.get("execution_count")) for cell in cells)
                cells[-1].update(execution_count=count, outputs=list(_outputs(record, page.blocks.index(part))))
        elif cells and cells[-1].cell_type == "markdown" and not part.startswith("## "):
            cells[-1].source += f"\n\n{part}"
        else:
            cells.append(v4.new_markdown_cell(part))
    # Not nbformat's random ids: the same page must give the same file.
    for index, cell in enumerate(cells):
        cell.id = f"hucre-{index}"
    made: NotebookNode = v4.new_notebook(cells=cells, metadata=_METADATA)
    return made


def as_bytes(content: NotebookNode) -> bytes:
    return str(nbformat.writes(content)).encode()


def _outputs(record: Record, index: int) -> Iterator[NotebookNode]:
    if printed := record.outputs[index]:
        yield v4.new_output("stream", name="stdout", text=printed + "\n")
    if chart := record.charts.get(index):
        data = {"image/svg+xml": chart.svg} if isinstance(chart, Plot) else chart._repr_mimebundle_()
        yield v4.new_output("display_data", data=data)


def _parts(page: Page, siblings: Iterable[Node]) -> Iterator[Part]:
    for node in siblings:
        match node:
            case Prose():
                yield f"{'#' * node.heading_level} {_markdown(page, node)}".strip()
            case Fence():
                fence = re.match(r" *(`+|~+)", node.span.of(page.text))
                assert fence
                yield f"{fence[1]}{node.language}\n{node.body}\n{fence[1]}"
            case Block(hidden=False):
                yield node
                yield from _parts(page, node.children)
            case EmptyCell():
                if node.code:
                    yield node
                if node.prompt:
                    yield node.prompt
            case HiddenCell():
                yield node
            case Fold(box=box):
                yield f"<details><summary>{MarkdownIt().renderInline(_heading(page, box))}</summary>"
                yield from _parts(page, box.body)
                yield "</details>"
            case Box():
                # Jupyter knows no boxes: each becomes a bold line and its body.
                if heading := _heading(page, node):
                    yield f"**{heading}**"
                yield from _parts(page, node.body)
            case Choices():
                yield from _quiz(page, node.options)
            case Group():
                yield from _group(page, node)


def _heading(page: Page, box: Box) -> str:
    title = _markdown(page, box.title) if box.title else None
    return ": ".join(filter(None, [_LABELS.get(box.kind), title])) or box.default_title


def _group(page: Page, group: Group) -> Iterator[Part]:
    parts = list(_parts(page, group.children))
    if group.kind is GroupKind.QUOTE:
        lines = "\n\n".join(part for part in parts if isinstance(part, str)).split("\n")
        yield "\n".join(f"> {line}".rstrip() for line in lines)
    elif group.marker:
        yield from _item(group.marker, parts)
    elif group.kind is not GroupKind.DEFINITIONS and all(
        isinstance(part, str) and "\n\n" not in part for part in parts
    ):
        yield "\n".join(map(str, parts))
    else:
        yield from parts


def _item(marker: str, parts: list[Part]) -> Iterator[Part]:
    """A code cell ends the list, so what follows it is no longer indented."""
    opening = [str(part) for part in takewhile(lambda part: isinstance(part, str), parts)]
    first, *others = opening or [""]
    hanging = first.replace("\n", "\n" + _NESTED[: len(marker)])
    yield "\n\n".join([marker + hanging, *(indent(part, _NESTED) for part in others)])
    yield from parts[len(opening) :]


def _quiz(page: Page, options: list[Option]) -> Iterator[Part]:
    lettered = list(zip(ascii_uppercase, options, strict=False))
    texts = (_markdown(page, option.text, [(option.tick_box, "")]) for option in options)
    yield "\n".join(
        f"- **{letter})** {' '.join(text.split())}" for (letter, _), text in zip(lettered, texts, strict=True)
    )
    if any(option.reasons for option in options):
        yield '<details class="ders-answers"><summary>Yanıtlar</summary>'
        for letter, option in lettered:
            verdict = "Doğru" if option.ticked else "Yanlış"
            yield from _item(f"- **{letter}) {verdict}.** ", list(_parts(page, option.reasons)))
        yield "</details>"


def _markdown(page: Page, prose: Prose, edits: Iterable[Edit] = ()) -> str:
    return plain(page, prose, [*edits, *_without_site_syntax(page, prose)])


def _without_site_syntax(page: Page, prose: Prose) -> Iterator[Edit]:
    """A downloaded notebook has no site beside it, so links within the site keep only their words."""
    in_site_anchor = False
    for piece in prose.pieces:
        source = piece.span.of(page.text)
        if piece.kind is PieceKind.ATTRIBUTES:
            yield piece.span, ""
        elif piece.kind in (PieceKind.LINK, PieceKind.IMAGE) and not _OUTSIDE.match(piece.address):
            yield Span(piece.span.start, piece.span.start + source.index("[") + 1), ""
            yield piece.tail, ""
        elif piece.kind in (PieceKind.LINK, PieceKind.IMAGE) and not source.endswith(")"):
            # Its definition would be in another cell.
            yield piece.tail, f"]({piece.address})"
        elif piece.kind is PieceKind.TAG and (_SITE_ANCHOR.match(source) or (in_site_anchor and source == "</a>")):
            in_site_anchor = source != "</a>"
            yield piece.span, ""
