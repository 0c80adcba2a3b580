"""The edits that bring a page's outputs and bound values into line with a run."""

import re
from collections.abc import Container, Iterator
from textwrap import indent

from coursekit.checking.cell import tidy
from coursekit.checking.record import Record, Value
from coursekit.checking.spelling import ambiguity, correct_spelling
from coursekit.reading import parse
from coursekit.reading.spans import Edit, Span, splice
from coursekit.reading.tree import Block, Mark, MarkKind, Page


def rewritten(page: Page, record: Record, *, sparing: Container[Mark] = ()) -> tuple[Page, list[Edit]]:
    """The page with the record's outputs and values, and the edits that lead there."""
    edits = [edit for index, text in record.outputs.items() if (edit := _output_edit(page.blocks[index], text))]
    for index, value in record.values.items():
        mark = page.marks[index]
        if mark.kind is MarkKind.BOUND and mark not in sparing and not ambiguity(mark, value):
            edits += _mark_edits(mark, value)
    return parse(splice(page.text, edits), page.path), edits


def _output_edit(block: Block, printed: str) -> Edit | None:
    code, output = block.code, block.output
    if block.hidden or (not printed and not output):
        return None
    if output and not printed:
        return Span(code.span.end, output.span.end), ""
    if output and tidy(output.body) == printed:
        return None
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", printed))])
    opening = f"{fence}text {output.attributes if output else ''}".rstrip()
    text = indent(f"{opening}\n{printed}\n{fence}", (output or code).indent)
    return (output.span, text) if output else (Span(code.span.end, code.span.end), f"\n\n{text}")


def _mark_edits(mark: Mark, value: Value) -> Iterator[Edit]:
    literal, suffix = correct_spelling(mark, value)
    if literal != mark.literal:
        yield mark.literal_span, literal
    if suffix and suffix != mark.suffix:
        yield mark.suffix_span, suffix
