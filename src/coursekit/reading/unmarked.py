"""Finds the figures that no mark covers: in prose, inline code, formulas, and the comments of shown code."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache

from pygments import token

from coursekit.reading.fences import lexer
from coursekit.reading.number_words import FIGURE_IN_WORDS
from coursekit.reading.spans import MASK, Problem, Span
from coursekit.reading.tree import Block, Fence, Group, GroupKind, Node, Option, PieceKind, Prose, Setting, nodes

NOT_WORDS = (PieceKind.CODE, PieceKind.FORMULA, PieceKind.COMMENT, PieceKind.ATTRIBUTES, PieceKind.FOOTNOTE)

_NUMBER = re.compile(r"\d+(?:(?:[.,]|\{,\})\d+)*|[¼-¾⅐-⅞]")
_NOT_A_FIGURE = re.compile(
    r"""
      \]\([^\s)]*(?:\([^\s)]*\)[^\s)]*)* | \]\[[^\]]*\]     # a link's address or label
    | https?://[^\s>)]+
    | \b(?:href|src|class|id|style|width|height|colspan|rowspan)="[^"]*"
    | \b[A-Z][A-Za-z]+-\d+\b(?![.,]\d)                      # Windows-1254
    | \b[^\W\d_]+_?\d\w*(?![.,]\d)                          # KU37, float32
    """,
    re.VERBOSE,
)
_COUNTED = re.compile(r"(\d+)[.)] ")
_SETTING = re.compile(r"""\b([^\W\d]\w*)(?:\s*==?|["']:)\s*(-?\d+(?:_\d+)*(?:e-?\d+)?)\b(?![.,]\d)""")
_SCRIPT = re.compile(r"[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)")
_FORMULA_WORDS = re.compile(r"\\(?:text\w*|mbox)\{(?:[^{}]|\{,\})*\}")
_RELATION = re.compile(r"[=<>&≈≤≥]|\\(?:\\|(?:approx|simeq|sim|leq?|geq?|neq?|lt|gt|to|in|equiv|q?quad)(?![a-z]))")
# Commands whose argument is a name or a length, not mathematics.
_NAMING_COMMAND = re.compile(r"\\(?:begin|end|operatorname|\w*color\w*|[hv]space)\{[^{}]*\}")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")


def figures(words: str, span: Span | None = None) -> Iterator[Span]:
    """The numbers in running text, other than those in addresses and ids."""
    start, end = span or (0, len(words))
    text = _NOT_A_FIGURE.sub(lambda found: MASK * len(found[0]), words[start:end])
    return (Span(start + found.start(), start + found.end()) for found in _NUMBER.finditer(text))


def typed_figures(text: str) -> list[str]:
    """The figures in a comment or a label, where 0 and 1 are nearly always codes and not results."""
    text = re.sub(r"[a-z]+-\d+\b(?![.,]\d)", "", text)  # utf-8
    digits = [number for span in figures(text) if (number := span.of(text)) not in ("0", "1")]
    return [*digits, *(found[0] for found in FIGURE_IN_WORDS.finditer(text))]


def problems(body: tuple[Node, ...], plain: str, words: str) -> Iterator[Problem]:
    """`plain` is the page with its marks masked; `words` has its `NOT_WORDS` pieces masked too."""
    counted = set(_heading_numbers(body, words))
    vouched = {option.text.span for option in nodes(body, Option) if option.condition}
    for prose in nodes(body, Prose):
        numbers = [span for span in figures(words, prose.span) if span not in counted]
        numbers += [span for code in prose.spans(PieceKind.CODE) for span in _in_code(plain, code)]
        numbers += [span for formula in prose.spans(PieceKind.FORMULA) for span in _in_formula(plain, formula)]
        yield from (_unmarked(span.start, span.of(plain)) for span in numbers)
        if prose.span not in vouched:
            yield from _in_words(words, prose)
    yield from _list_numbers(body)
    shown = [*nodes(body, Fence), *(block.code for block in nodes(body, Block) if not block.hidden)]
    for fence in shown:
        yield from _in_fence(plain, fence)


def in_front_matter(text: str, meta: Mapping[str, object]) -> Iterator[Problem]:
    for value in meta.values():
        if isinstance(value, str):
            yield from (_unmarked(max(0, text.find(value)), span.of(value)) for span in figures(value))


def settings(plain: str, prose: Prose) -> Iterator[Setting]:
    """Only the run can tell whether these agree with the code."""
    for code in prose.spans(PieceKind.CODE):
        for found in _SETTING.finditer(plain, *code):
            yield Setting(found.start(), found[1], float(found[2]))


def _unmarked(offset: int, number: str) -> Problem:
    advice = f"bind it as [{number}]{{=expression}}, or mark it as not a result with [{number}]{{=}}"
    return Problem(offset, f"unmarked number {number}: {advice}")


def _in_words(words: str, prose: Prose) -> Iterator[Problem]:
    for found in FIGURE_IN_WORDS.finditer(words, *prose.span):
        if not any(mark.span.holds(Span(*found.span())) for mark in prose.marks):
            figure = " ".join(found[0].split())
            advice = f"back it as [{figure}]{{? condition}}, or mark it as not a result with [{figure}]{{=}}"
            yield Problem(found.start(), f'unmarked figure in words "{figure}": {advice}')


def _heading_numbers(body: tuple[Node, ...], words: str) -> Iterator[Span]:
    """Those that open or continue a count."""
    last: dict[int, int] = {}
    for prose in nodes(body, Prose):
        found = _COUNTED.match(words, *prose.span)
        if prose.heading_level and found and int(found[1]) in (1, last.get(prose.heading_level, 0) + 1):
            last[prose.heading_level] = int(found[1])
            yield Span(*found.span(1))


def _list_numbers(body: tuple[Node, ...]) -> Iterator[Problem]:
    """The site counts from one whatever is written, so any other number would be lost."""
    for group in nodes(body, Group):
        for place, item in enumerate(group.children if group.kind is GroupKind.NUMBERS else (), start=1):
            if isinstance(item, Group) and (number := int(item.marker.rstrip(". "))) not in (1, place):
                yield Problem(item.span.start, f"unmarked number {number}: the site shows it as list item {place}")


def _in_code(plain: str, code: Span) -> Iterator[Span]:
    only_numbers = not any(character.isalpha() for character in code.of(plain))
    return (Span(*found.span()) for found in _NUMBER.finditer(plain, *code) if only_numbers or not found[0].isdigit())


def _in_formula(plain: str, span: Span) -> Iterator[Span]:
    """A number beside a variable is the formula's own; on a side of a relation with no variable it is a figure."""
    for words in _FORMULA_WORDS.finditer(plain, *span):
        yield from (Span(*found.span()) for found in _NUMBER.finditer(plain, *words.span()))
    formula = span.of(plain)
    for pattern in (_FORMULA_WORDS, _NAMING_COMMAND):
        formula = pattern.sub(lambda found: " " * len(found[0]), formula)
    formula = _SCRIPT.sub(lambda found: "^" * len(found[0]), formula)
    edges = [0, *(edge for relation in _RELATION.finditer(formula) for edge in relation.span()), len(formula)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        side = _COMMAND.sub(lambda command: "x" if _is_letter(command[1]) else "", formula[start:end])
        if any(character.isalpha() for character in side):
            continue
        alone = re.fullmatch(r"[\s${+-]*\d[\s$}.,]*", side)
        for number in _NUMBER.finditer(formula, start, end):
            if len(number[0]) > 1 or (alone and number[0] not in "01"):
                yield Span(span.start + number.start(), span.start + number.end())


def _is_letter(command: str) -> bool:
    r"""Whether a TeX command is a variable, as `\sigma` is. Any other only lays out or combines what follows it."""
    # Unicode spells lambda without its b.
    name = command.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    try:
        return bool(name == "ELL" or unicodedata.lookup(f"GREEK SMALL LETTER {name}"))
    except KeyError:
        return False


def _in_fence(plain: str, fence: Fence) -> Iterator[Problem]:
    lines = [fence.span.start, *(found.end() for found in re.compile("\n").finditer(plain, *fence.span))]
    titles = re.findall(r"""title=(["'])(.*?)\1""", fence.attributes)
    found = [(0, figure) for _, title in titles for figure in typed_figures(title)]
    for line, figure in [*found, *_in_comments(fence.body, fence.language)]:
        advice = "nothing checks it there; name the variable, or move the figure to the prose and bind it"
        yield Problem(lines[min(line, len(lines) - 1)], f"the figure {figure} is typed beside code: {advice}")


@lru_cache(maxsize=1024)
def _in_comments(code: str, language: str) -> tuple[tuple[int, str], ...]:
    """Each with its line. A comment may count steps, and repeat a number from the line that it describes."""
    known = lexer(language)
    remarks: list[tuple[int, str]] = []
    numbers: dict[int, set[str]] = {}
    for offset, kind, text in known.get_tokens_unprocessed(code + "\n") if known else ():
        line = code.count("\n", 0, offset) + 1
        if kind in token.Comment or kind in token.String.Doc:
            remarks += enumerate(text.split("\n"), start=line)
        elif text.strip():
            numbers.setdefault(line, set()).update(_NUMBER.findall(text))
    return tuple(
        (line, figure)
        for line, remark in remarks
        for figure in typed_figures(re.sub(r"^\W*\d[.)] ", "", remark))
        if figure.replace(",", ".") not in numbers.get(line, numbers.get(line + 1, ()))
    )
