"""Turns markdown-it's tokens into the page's tree."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from coursekit.reading import fences, grammar, marks, quizzes
from coursekit.reading.spans import Problem, Span, masked
from coursekit.reading.tree import Box, Group, GroupKind, Node, Prose

_GROUPS = {
    "bullet_list": GroupKind.BULLETS,
    "ordered_list": GroupKind.NUMBERS,
    "list_item": GroupKind.ITEM,
    "blockquote": GroupKind.QUOTE,
    "footnote_reference": GroupKind.FOOTNOTE,
    "dl": GroupKind.DEFINITIONS,
    "dd": GroupKind.DEFINITIONS,
}


class Builder:
    """`plain` is the text that Markdown sees: the page with its marks masked, so that every offset stays."""

    def __init__(self, text: str, body_start: int) -> None:
        self.text = text
        self.problems: list[Problem] = []
        self._marks = [mark for mark in marks.lex(text) if mark.span.start >= body_start]
        self.plain = masked(text, (span for mark in self._marks for span in marks.hidden_from_markdown(mark)))
        self._source = masked(self.plain, [Span(0, body_start)], "\n")
        self._lines = [Span(*line.span()) for line in re.finditer(r"^.*$", self._source, re.MULTILINE)]
        self._links: dict[str, object] = {}

    def build(self) -> tuple[Node, ...]:
        return tuple(self._children(SyntaxTreeNode(grammar.parser().parse(self._source, self._links))))

    def _children(self, parent: SyntaxTreeNode) -> list[Node]:
        return fences.as_blocks((node for token in parent.children for node in self._node(token)), self.text)

    def _node(self, token: SyntaxTreeNode) -> Iterator[Node]:
        span = self._span(token)
        match token.type:
            case "paragraph" | "dt":
                yield self._prose(self._content(token.children[0]), token)
            case "heading":
                yield self._prose(self._content(token.children[0]), token, heading_level=int(token.tag[1]))
            case "table":
                start = span.end - len(span.of(self._source).lstrip(" \t>"))
                yield self._prose(Span(start, span.end), token, is_table=True)
            case "hr":
                yield self._prose(Span(self._source.index(token.markup[0], span.start), span.end), token)
            case "comment":
                yield fences.read_comment(self.text, token.meta["span"])
            case "fence":
                try:
                    yield fences.read_fence(self.text, span)
                except fences.UnreadableError as error:
                    self.problems.append(Problem(span.start, str(error)))
            case "code_block":
                message = "text indented like this is shown as code but never run; use a fence, or indent it less"
                self.problems.append(Problem(span.start, message))
            case "box":
                yield self._box(token, span)
            case _:
                children = tuple(self._children(token))
                yield Group(span=span, children=children, kind=_GROUPS[token.type], marker=_marker(token))

    def _box(self, token: SyntaxTreeNode, span: Span) -> Box:
        opening: re.Match[str] = token.meta["opening"]
        kind = " ".join((opening["kind"] or "").lower().split())
        title = self._prose(Span(*opening.span("title")), token) if opening["title"] else None
        body = self._children(token)
        if kind == quizzes.QUIZ:
            body = quizzes.with_choices(body, self.text)
        return Box(
            span=span,
            children=(title, *body) if title else tuple(body),
            kind=kind,
            title=title,
            default_title=kind.partition(" ")[0].capitalize() if opening["title"] is None else "",
            folded=opening["marker"] != "!!!",
        )

    def _prose(self, span: Span, token: SyntaxTreeNode, *, heading_level: int = 0, is_table: bool = False) -> Prose:
        margin = re.compile(rf"(?<=\n)[ \t]*(?:>[ \t]*){{0,{_quote_depth(token)}}}")
        margins = tuple(Span(*found.span()) for found in margin.finditer(self._source, *span) if found[0])
        source = margin.sub(lambda found: " " * len(found[0]), span.of(self._source))
        # A table's cells end with their line, and so does anything that opens in one.
        parts = re.finditer(".+" if is_table else "(?s).+", source)
        pieces = [piece for part in parts for piece in grammar.pieces(part[0], span.start + part.start(), self._links)]
        first, last = (bisect_left(self._marks, edge, key=lambda mark: mark.span.start) for edge in span)
        return Prose(
            span=span,
            pieces=tuple(pieces),
            marks=tuple(marks.in_context(self._marks[first:last], self.text, span, pieces)),
            margins=margins,
            heading_level=heading_level,
            is_table=is_table,
        )

    def _span(self, token: SyntaxTreeNode) -> Span:
        """Its lines, without the blank ones that close it."""
        assert token.map
        first, end = token.map
        start = self._lines[first].start
        last = max(first, end - 1)
        while last > first and not self._lines[last].of(self._source).strip():
            last -= 1
        return Span(start, self._lines[last].end)

    def _content(self, inline: SyntaxTreeNode) -> Span:
        """markdown-it gives the text and its line numbers; the text closes each of those lines."""
        assert inline.map
        texts = [line.strip() for line in inline.content.split("\n")]
        first, last = self._lines[inline.map[0]], self._lines[inline.map[0] + len(texts) - 1]
        return Span(self._source.rindex(texts[0], *first), self._source.rindex(texts[-1], *last) + len(texts[-1]))


def _marker(token: SyntaxTreeNode) -> str:
    if token.type == "list_item":
        return f"{token.info}. " if token.info else "- "
    return f"[^{token.meta['label']}]: " if token.type == "footnote_reference" else ""


def _quote_depth(token: SyntaxTreeNode | None) -> int:
    return 0 if token is None else (token.type == "blockquote") + _quote_depth(token.parent)
