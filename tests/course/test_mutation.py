"""The checker, tested on the real pages: no digit of an output or of a bound number can change unnoticed."""

import re
from itertools import count

import pytest

from coursekit.checking.comparing import Checked
from coursekit.reading import DOCS, MarkKind, Span, all_pages, parse, splice
from coursekit.checking.sybil_parser import checked

pytestmark = pytest.mark.parametrize("path", all_pages(), ids=lambda path: path.relative_to(DOCS).as_posix())


def bound_marks(page):
    return [mark for mark in page.marks if mark.kind is MarkKind.BOUND]


def output_lines(page):
    for block in page.blocks:
        if block.output:
            yield from [Span(*line.span()) for line in re.compile(".+").finditer(page.text, *block.output.span)][1:-1]


def problems_after(result, edits):
    return Checked(parse(splice(result.page.text, edits), result.page.path), result.record).problems()


def test_every_changed_digit_is_caught_where_it_stands(path):
    result = checked(path)
    text = result.page.text
    assert result.report() == []
    # Where a problem must be reported, and the digits that can cause it.
    places = {line.start: line for line in output_lines(result.page)}
    places |= {mark.span.start: mark.literal_span for mark in bound_marks(result.page)}
    digits = {at: [i for i in range(*span) if text[i].isdecimal()] for at, span in places.items()}
    # Round n changes the nth digit of every place at once, and each place must be reported on its own.
    for nth in count():
        changed = {at: positions[nth] for at, positions in digits.items() if nth < len(positions)}
        if not changed:
            break
        edits = [(Span(i, i + 1), str((int(text[i]) + 1 + i % 9) % 10)) for i in changed.values()]
        assert {problem.offset for problem in problems_after(result, edits)} == set(changed)


def test_figures_that_trade_places_are_caught(path):
    result = checked(path)
    by_shape = {}
    for mark in bound_marks(result.page):
        by_shape.setdefault(re.sub(r"\d", "0", mark.literal), []).append(mark)
    moved = [
        (mark, other.literal)
        for marks in by_shape.values()
        for mark, other in zip(marks, marks[1:] + marks[:1], strict=True)
        if mark.literal != other.literal
    ]
    problems = problems_after(result, [(mark.literal_span, literal) for mark, literal in moved])
    assert {problem.offset for problem in problems} == {mark.span.start for mark, _ in moved}
