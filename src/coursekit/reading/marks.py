"""Finds marks. They are taken out before Markdown is parsed, so an expression may hold any character."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from coursekit.reading.spans import MASK, Problem, Span
from coursekit.reading.tree import Mark, MarkKind, Notation, Piece, PieceKind

_SAME_PARAGRAPH = r"(?!\n\s*\n)"
_BRACED = rf"(?:{_SAME_PARAGRAPH}[^{{}}]|\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}})*+"
_MARK = re.compile(
    rf"""
      \[(?P<shown>(?:{_SAME_PARAGRAPH}[^\[\]])++)\] \{{[ ]*(?P<sign>[=?!])(?P<expression>{_BRACED})\}}
    | \s+ \{{[ ]*(?P<option_sign>[?!])(?P<condition>{_BRACED})\}} (?=[ \t]*$)      # closes a quiz option
    | (?P<english>\d(?:[\d.,]*\d)?) <!--\{{=(?P<commented>{_BRACED})\}}-->         # unseen on GitHub
    """,
    re.VERBOSE | re.MULTILINE,
)
_BROKEN = re.compile(r"\]\s*\{\s*[=?!]|\{[=?](?!\})|\{!\s")
_CLAIMS = {"?": MarkKind.TABLE_CLAIM, "!": MarkKind.METHOD_CLAIM}

_SUFFIX = r"['’](?P<suffix>[^\W\d_]+)"
# Emphasis, backticks and a number's suffix may stand inside the brackets too.
_DRESSED = re.compile(
    rf"(?P<bold>\*{{1,3}}|_{{1,3}}|)(?P<tick>`?)(?P<literal>.+?)(?P=tick)"
    rf"(?:(?P=bold)|(?<=[\d`])(?P=bold)?{_SUFFIX}(?P=bold)?)",
    re.DOTALL,
)
_SUFFIX_AFTER = re.compile(rf"(?:\\?%)?[*_$`]*{_SUFFIX}")
_LAYOUT = r"(?:[\s*_$`{}]|\\[,;! ]|\\[a-z]+\{)*"
_PERCENT_BEFORE = re.compile(rf"(?:%|\byüzde){_LAYOUT}\Z", re.IGNORECASE)
_PERCENT_AFTER = re.compile(r"(?:[ *_$`}]|\\[,; ])*\\?%(?![\d\[])")
_JOINED = re.compile(rf"[*_$`]*(?:{_SUFFIX})?[\s,–-]*(?:(?:ya\s+)?[^\W\d_]+\s+)?[*_$`]*")
_MINUS_BEFORE = re.compile(rf"(?:\A|[^\w)\]}}{MASK}*_$`%]|\s[*_$`]+|\A[*_$`]+)[-−–][*_$`]*\Z")
_MINUS_IN_FORMULA = re.compile(r"(?:[$=<>({\[&,]|\\(?:approx|sim|simeq|leq?|geq?|neq?|to))\s*[-−]\s*(?:\\[a-z]+\{)*\Z")
_REACH = 40


def lex(text: str) -> list[Mark]:
    """Everything shaped like a mark. Which of them stand in prose is known only once the page is parsed."""
    return [_mark(found) for found in _MARK.finditer(text)]


def hidden_from_markdown(mark: Mark) -> Sequence[Span]:
    """A claim vouches for its words, not for the digits or the Markdown among them."""
    return mark.syntax if mark.is_claim else [mark.span]


def in_context(marks: Sequence[Mark], text: str, prose: Span, pieces: Sequence[Piece]) -> list[Mark]:
    """One paragraph's marks, with what the text around them says of each number."""
    placed: list[Mark] = []
    for mark in marks:
        enclosing = {piece.kind for piece in pieces if piece.span.holds(mark.span)}
        if PieceKind.COMMENT in enclosing:
            continue
        if PieceKind.FORMULA in enclosing:
            mark = replace(mark, notation=Notation.FORMULA)
        elif PieceKind.CODE in enclosing or (mark.literal and "`" in mark.shown.of(text)):
            mark = replace(mark, notation=Notation.CODE)
        if not mark.is_claim:
            mark = _with_surroundings(mark, text, prose, placed[-1] if placed else None)
        placed.append(mark)
    return placed


def structure_problems(mark: Mark) -> Iterator[Problem]:
    if mark.kind is not MarkKind.NOT_A_RESULT:
        try:
            ast.parse(mark.expression, mode="eval")
        except SyntaxError as error:
            yield Problem(mark.span.start, f"`{mark.expression}` is not a Python expression: {error.msg}")


def prose_problems(mark: Mark, plain: str, prose: Span) -> Iterator[Problem]:
    """Ways in which a mark could pass and still mislead. `plain` is the page with its marks masked."""
    if mark.kind is MarkKind.NOT_A_RESULT or any(structure_problems(mark)):
        return
    if not _reads_a_name(ast.parse(mark.expression, mode="eval")):
        yield Problem(mark.span.start, f"`{mark.expression}` uses nothing that the page computes, so it checks nothing")
    before = plain[max(prose.start, mark.span.start - _REACH) : mark.span.start]
    minus = _MINUS_IN_FORMULA if mark.notation is Notation.FORMULA else _MINUS_BEFORE
    if mark.kind is MarkKind.BOUND and minus.search(before):
        yield Problem(mark.span.start, "the minus sign before this mark would go unchecked; put it inside the brackets")
    if mark.kind is MarkKind.METHOD_CLAIM and mark.notation is not Notation.TURKISH:
        yield Problem(mark.span.start, "the site cannot flag a claim inside a formula or code; put the mark around it")


def broken(words: str, prose: Span) -> Iterator[Problem]:
    for found in _BROKEN.finditer(words, *prose):
        yield Problem(found.start(), "broken mark: write [literal]{=expression}, with no brackets inside the literal")


def _mark(found: re.Match[str]) -> Mark:
    span = Span(*found.span())
    source = found["expression"] or found["condition"] or found["commented"] or ""
    expression = re.sub(r"\s*\n\s*", " ", source.strip())
    if found["option_sign"]:
        return Mark(_CLAIMS[found["option_sign"]], span, Span(span.start, span.start), expression)
    shown = Span(*found.span("english" if found["english"] else "shown"))
    if found["sign"] in _CLAIMS:
        return Mark(_CLAIMS[found["sign"]], span, shown, expression)
    dressed = _DRESSED.fullmatch(found.string, *shown)
    assert dressed
    suffix = dressed if dressed["suffix"] else _SUFFIX_AFTER.match(found.string, span.end)
    return Mark(
        MarkKind.BOUND if expression else MarkKind.NOT_A_RESULT,
        span,
        shown,
        expression,
        literal=dressed["literal"],
        literal_start=dressed.start("literal"),
        suffix=suffix["suffix"] if suffix else "",
        suffix_start=suffix.start("suffix") if suffix else span.end,
        notation=Notation.ENGLISH if found["english"] else Notation.TURKISH,
    )


def _with_surroundings(mark: Mark, text: str, prose: Span, previous: Mark | None) -> Mark:
    before = text[max(prose.start, mark.span.start - _REACH) : mark.span.start]
    if _PERCENT_BEFORE.search(before) or _PERCENT_AFTER.match(text, mark.span.end, prose.end):
        return replace(mark, percent=True)
    if previous and (previous.percent or previous.continues_percent):
        return replace(mark, continues_percent=bool(_JOINED.fullmatch(text, previous.span.end, mark.span.start)))
    return mark


def _reads_a_name(expression: ast.Expression) -> bool:
    """Any name but a built-in function that it calls, or a variable of its own."""
    names = [node for node in ast.walk(expression) if isinstance(node, ast.Name)]
    called = [node.func for node in ast.walk(expression) if isinstance(node, ast.Call)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return any(name.id not in own and not (name in called and hasattr(builtins, name.id)) for name in names)
