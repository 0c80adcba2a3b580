"""The page as its readers get it: marks reduced to what they show, and comments and hidden blocks gone."""

import re
from collections.abc import Iterable, Iterator

from coursekit.reading.fences import CAPTION_PREFIX
from coursekit.reading.spans import Edit, Span, splice
from coursekit.reading.tree import (
    Block,
    Comment,
    Mark,
    MarkKind,
    Node,
    Notation,
    Page,
    PieceKind,
    Prose,
    marks_in,
    nodes,
)

# Markdown would take a line that starts like this for a list item.
_ORDINAL = re.compile(r"\d+[.)](?!\S)")
# Code and formulas take no tags, so characters of no meaning bracket a mark's literal or suffix on its way to HTML.
_FIRST_BRACKET = 0xF0000
_CLOSING = "\U000ffffd"
BRACKETED = re.compile(f"([{chr(_FIRST_BRACKET)}-\U000ffffc])(.*?){_CLOSING}", re.DOTALL)


def plain(page: Page, prose: Prose, edits: Iterable[Edit] = (), within: Span | None = None) -> str:
    """One paragraph's Markdown, free of the boxes and lists around it, with any further edits made."""
    margins = ((margin, "") for margin in prose.margins)
    return splice(page.text, [*_reduced(page, [prose]), *margins, *edits], within or prose.span)


def title(page: Page) -> str:
    heading = next((prose for prose in nodes(page.body, Prose) if prose.heading_level == 1), None)
    return plain(page, heading) if heading else page.path.stem


def site_markdown(page: Page, part: Node | None = None, edits: Iterable[Edit] = ()) -> str:
    """The page or one part of it. The page's blocks and marks carry their index, by which the hooks find them."""
    roots = [part] if part else page.body
    every = [*_reduced(page, roots), *_claims(page, roots, numbered=not part), *edits]
    if not part:
        every += (edit for index, block in enumerate(page.blocks) for edit in _tags(block, index))
        every += _brackets(page)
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


def bracketed(found: re.Match[str]) -> tuple[int, bool]:
    """The index of the mark that `BRACKETED` found, and whether this is its suffix."""
    index, is_suffix = divmod(ord(found[1]) - _FIRST_BRACKET, 2)
    return index, bool(is_suffix)


def _follows_the_code(page: Page) -> bool:
    return any(not block.hidden for block in page.blocks)


def _takes_a_tag(mark: Mark) -> bool:
    return mark.is_claim and mark.notation is Notation.TURKISH and (not mark.is_bare or mark.is_signed)


def _claims(page: Page, roots: Iterable[Node], *, numbered: bool) -> Iterator[Edit]:
    numbered = numbered and _follows_the_code(page)
    for index, mark in enumerate(marks_in(roots)):
        attributes = " class='ders-method'" * mark.is_signed + f" data-claim='{index}'" * numbered
        if attributes and _takes_a_tag(mark):
            yield Span(mark.span.start, mark.span.start), f"<span{attributes}>"
            yield Span(mark.span.end, mark.span.end), "</span>"


def _brackets(page: Page) -> Iterator[Edit]:
    for index, mark in enumerate(page.marks if _follows_the_code(page) else ()):
        if mark.is_claim and not _takes_a_tag(mark):
            spans = [Span(mark.shown.start, mark.shown.start)]
        else:
            spans = [mark.literal_span, *[mark.suffix_span] * bool(mark.suffix)] * (mark.kind is MarkKind.BOUND)
        for part, span in enumerate(spans):
            yield span, f"{chr(_FIRST_BRACKET + 2 * index + part)}{span.of(page.text)}{_CLOSING}"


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
