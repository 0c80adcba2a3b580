"""The checker, tested on the real pages: no digit of an output or a bound number, and no tick, can change unnoticed."""

import re
from itertools import count

import pytest

from coursekit.checking.comparing import Checked
from coursekit.checking.sybil_parser import checked
from coursekit.files import README, ROOT, all_pages
from coursekit.reading import parse
from coursekit.reading.spans import Span, splice
from coursekit.reading.tree import Choices, MarkKind, nodes

pytestmark = pytest.mark.parametrize("path", [*all_pages(), README], ids=lambda path: path.relative_to(ROOT).as_posix())


def bound_marks(page):
    return [mark for mark in page.marks if mark.kind is MarkKind.BOUND]


def output_lines(page):
    for block in page.blocks:
        if block.output:
            yield from [Span(*line.span()) for line in re.compile(".+").finditer(page.text, *block.output.span)][1:-1]


def problems_after(result, edits):
    return list(Checked(parse(splice(result.page.text, edits), result.page.path), result.record).mismatches())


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
        # By two or more, since an exact half may be written with either of its neighbours.
        edits = [(Span(i, i + 1), str((int(text[i]) + 2 + i % 7) % 10)) for i in changed.values()]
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


def test_a_tick_moved_to_another_option_is_caught(path):
    result = checked(path)
    quizzes = [quiz.options for quiz in nodes(result.page.body, Choices) if any(o.condition for o in quiz.options)]
    # Round n moves every quiz's ticks on by n places.
    for places in range(1, max(map(len, quizzes), default=0)):
        moved = [options for options in quizzes if places < len(options)]
        edits = [
            (option.tick_box, "[x] " if options[at - places].ticked else "[ ] ")
            for options in moved
            for at, option in enumerate(options)
        ]
        offsets = [problem.offset for problem in problems_after(result, edits)]
        assert all(any(options[0].span.start < at < options[-1].span.end for at in offsets) for options in moved)
