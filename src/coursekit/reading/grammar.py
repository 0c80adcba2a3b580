"""markdown-it, taught the site's additions to Markdown and made to say where each inline piece stands."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from coursekit.reading.spans import Span
from coursekit.reading.tree import Piece, PieceKind

InlineRule = Callable[[StateInline, bool], bool]

BOX_INDENT = 4
_BOX = re.compile(r'(?P<marker>!!!|\?\?\?\+?) ?(?P<kind>[\w-]+(?: +[\w-]+)*)?(?: +"(?P<title>.*)")? *')
_DISPLAY_FORMULA = re.compile(r"\$\$|\\\[|\\begin\{")
_FORMULA = re.compile(
    r"\$\$.+?\$\$|\\\(.+?\\\)|\$(?!\s)(?:\\.|[^\\$])+?(?<!\s)\$|\A\\\[.+\\\]\Z|\A\\begin\{.+\\end\{[a-z*]+\}\Z",
    re.DOTALL,
)
# Straight after a link, inline code or emphasis, or else closing a heading or a paragraph.
_ATTRIBUTES = re.compile(r"(?<=[)\]`*_])\{:? *(?:[#.][^\W\d]|\w+=)[^{}\n]*\}|(?<=\s)\{:? *[#.][^\W\d][^{}\n]*\}\Z")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]")
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


@cache
def parser() -> MarkdownIt:
    """Raw HTML is read as prose with tags in it, since the site renders the Markdown that it encloses."""
    markdown = MarkdownIt("commonmark").enable("table").disable(["html_block", "inline", "emphasis"])
    markdown.use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    markdown.block.ruler.before("table", "box", _box, {"alt": _INTERRUPTS})
    markdown.block.ruler.before("table", "comment", _comment, {"alt": _INTERRUPTS})
    markdown.block.ruler.before("table", "display_formula", _display_formula)

    inline = markdown.inline.ruler
    inline.before("escape", "formula", _pattern(_FORMULA, PieceKind.FORMULA))
    inline.before("link", "attributes", _pattern(_ATTRIBUTES, PieceKind.ATTRIBUTES))
    inline.before("link", "footnote", _pattern(_FOOTNOTE, PieceKind.FOOTNOTE))
    inline.at("backticks", _located(rules_inline.backtick, PieceKind.CODE))
    inline.at("html_inline", _located(rules_inline.html_inline, PieceKind.TAG))
    inline.at("link", _located(rules_inline.link, PieceKind.LINK))
    inline.at("image", _located(rules_inline.image, PieceKind.IMAGE))
    return markdown


def pieces(source: str, offset: int, environment: dict[str, object]) -> list[Piece]:
    """The pieces of the prose that stands at `offset`. `environment` holds the page's link definitions."""
    tokens = parser().inline.parse(source, parser(), environment | {"offset": offset}, [])
    return sorted((token.meta["piece"] for token in tokens if "piece" in token.meta), key=lambda piece: piece.span)


def _line(state: StateBlock, number: int) -> Span:
    return Span(state.bMarks[number] + state.tShift[number], state.eMarks[number])


def _box(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The admonition plugin ends a box at two blank lines, which the site does not, and which code often has."""
    opening = _BOX.fullmatch(state.src, *_line(state, first))
    if state.is_code_block(first) or not opening or not (opening["kind"] or opening["title"]):
        return False
    if silent:
        return True
    indent = state.sCount[first] + BOX_INDENT
    end = first + 1
    while end < last and (state.isEmpty(end) or state.sCount[end] >= indent):
        end += 1

    token = state.push("box_open", "div", 1)
    token.map, token.meta = [first, end], {"opening": opening}
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, end
    state.md.block.tokenize(state, first + 1, end)
    state.blkIndent, state.lineMax = outer
    state.push("box_close", "div", -1)
    state.line = end
    return True


def _comment(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A comment on lines of its own, however they are indented: it is gone before the site sees the page."""
    start = _line(state, first).start
    if not state.src.startswith("<!--", start) or (close := state.src.find("-->", start)) < 0:
        return False
    span = Span(start, close + len("-->"))
    closing = first + span.of(state.src).count("\n")
    if state.src[span.end : state.eMarks[closing]].strip():
        return False
    if not silent:
        token = state.push("comment", "", 0)
        token.map, token.meta = [first, closing + 1], {"span": span}
        state.line = closing + 1
    return True


def _display_formula(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """One paragraph up to the next blank line, even where a line of it starts as a list item would."""
    if state.is_code_block(first) or not _DISPLAY_FORMULA.match(state.src, *_line(state, first)):
        return False
    end = first + 1
    while end < last and not state.isEmpty(end) and state.sCount[end] >= state.blkIndent:
        end += 1
    state.push("paragraph_open", "p", 1).map = [first, end]
    token = state.push("inline", "", 0)
    token.map, token.content = [first, end], state.getLines(first, end, state.blkIndent, False).strip()
    state.push("paragraph_close", "p", -1)
    state.line = end
    return True


def _pattern(pattern: re.Pattern[str], kind: PieceKind) -> InlineRule:
    def rule(state: StateInline, silent: bool) -> bool:
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push(kind.name, "", 0)
            state.pos = found.end()
        return bool(found)

    return _located(rule, kind)


def _located(rule: InlineRule, kind: PieceKind) -> InlineRule:
    def located(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if made := state.tokens[known:]:
            offset = state.env["offset"]
            span = Span(offset + start, offset + state.pos)
            if kind in (PieceKind.LINK, PieceKind.IMAGE):
                opening = next(token for token in made if token.attrs)
                label_end = state.md.helpers.parseLinkLabel(state, state.src.index("[", start))
                piece = Piece(
                    kind, span, str(opening.attrGet("href") or opening.attrGet("src") or ""), offset + label_end
                )
            else:
                piece = Piece(PieceKind.COMMENT if state.src.startswith("<!--", start) else kind, span)
            made[-1].meta["piece"] = piece
        return True

    return located
