"""The page as its readers get it: marks reduced to what they show, and comments and hidden blocks gone."""

import re
from collections.abc import Iterable, Iterator

from coursekit.reading.fences import CAPTION_PREFIX
from coursekit.reading.spans import Edit, Span, splice
from coursekit.reading.tree import Block, Comment, Mark, Node, Page, PieceKind, Prose, marks_in, nodes

# Markdown would take a line that starts like this for a list item.
_ORDINAL = re.compile(r"\d+[.)](?!\S)")
_METHOD_SIGN = ("<span class='ders-method'>", "</span>")


def plain(page: Page, prose: Prose, edits: Iterable[Edit] = (), within: Span | None = None) -> str:
    """One paragraph's Markdown, free of the boxes and lists around it, with any further edits made."""
    margins = ((margin, "") for margin in prose.margins)
    return splice(page.text, [*_reduced(page, [prose]), *margins, *edits], within or prose.span)


def title(page: Page) -> str:
    heading = next((prose for prose in nodes(page.body, Prose) if prose.heading_level == 1), None)
    return plain(page, heading) if heading else page.path.stem


def site_markdown(page: Page, part: Node | None = None, edits: Iterable[Edit] = ()) -> str:
    """The page or one part of it. Its blocks carry their index, by which the figure and runner hooks find them."""
    roots = [part] if part else page.body
    every = [*_reduced(page, roots), *_method_signs(roots), *edits]
    if not part:
        every += (edit for index, block in enumerate(page.blocks) for edit in _tags(block, index))
    return splice(page.text, every, part.span if part else Span(page.body_start, len(page.text)))


def _reduced(page: Page, roots: Iterable[Node]) -> Iterator[Edit]:
    for node in nodes(roots, Node):
        if isinstance(node, Comment) or (isinstance(node, Block) and node.hidden):
            yield node.span, ""
        elif isinstance(node, Prose):
            yield from ((span, "") for span in node.spans(PieceKind.COMMENT))
            for mark in node.marks:
                opening, closing = mark.syntax
                yield opening, ""
                yield closing, "\\" if _opens_a_list(page.text, node, mark) else ""


def _opens_a_list(text: str, prose: Prose, mark: Mark) -> bool:
    opens_line = mark.span.start in (prose.span.start, *(margin.end for margin in prose.margins))
    if not (opens_line or text[mark.span.start - 1] == "\n"):
        return False
    return mark.shown.of(text).isdigit() and bool(_ORDINAL.match(mark.shown.of(text) + text[mark.span.end :][:2]))


def _method_signs(roots: Iterable[Node]) -> Iterator[Edit]:
    for mark in marks_in(roots):
        if mark.is_signed:
            yield from ((Span(edge, edge), tag) for edge, tag in zip(mark.span, _METHOD_SIGN, strict=True))


def _tags(block: Block, index: int) -> Iterator[Edit]:
    tag = f'data-block="{index}"'
    if not block.hidden:
        yield block.code.info, f"{{.python .ders-code {tag} {block.code.attributes}}}"
    if block.output:
        yield block.output.info, f"{{.text .ders-output {tag} {block.output.attributes}}}"
    if block.caption:
        start, end = block.caption.span
        yield Span(start, start + len(CAPTION_PREFIX)), ""
        yield Span(end, end), f"\n{block.code.indent}{{: .ders-caption {tag} }}"
