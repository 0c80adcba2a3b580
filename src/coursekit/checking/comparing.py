"""Compares what a page says with what its run recorded."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from coursekit.checking import labels
from coursekit.checking.cell import tidy
from coursekit.checking.record import Record, Value
from coursekit.checking.spelling import ambiguity, correct_spelling
from coursekit.reading.agreement import disagreements
from coursekit.reading.spans import Problem
from coursekit.reading.tree import Block, Mark, MarkKind, Page


def misreadings(page: Page) -> list[Problem]:
    """What leaves it uncertain that we read the page as the site shows it. Nothing may be made from such a page."""
    return sorted(page.structure_problems) or disagreements(page)


@dataclass(frozen=True)
class Checked:
    page: Page
    record: Record

    def problems(self) -> list[Problem]:
        typed = labels.problems(self.page, self.record)
        return sorted(
            [*misreadings(self.page), *self.page.prose_problems, *typed, *self.record.errors, *self.mismatches()]
        )

    def mismatches(self) -> Iterator[Problem]:
        """Where the page and the run differ."""
        for index, printed in self.record.outputs.items():
            block = self.page.blocks[index]
            yield from _output_problems(self.page, block, printed)
            yield from _figure_problems(block, has_chart=index in self.record.charts)
        for index, mark in enumerate(self.page.marks):
            if mark.is_claim and self.record.values.get(index, mark.expected) != mark.expected:
                yield Problem(mark.span.start, refutation(self.page, mark))
            elif mark.kind is MarkKind.NOT_A_RESULT or (mark.kind is MarkKind.BOUND and index in self.record.values):
                yield from _number_problems(mark, self.record.values.get(index))
        for setting in self.page.settings:
            given = self.record.settings.get(setting.name.lower(), {setting.number})
            if setting.number not in given:
                has = ", ".join(f"{number:g}" for number in sorted(given))
                advice = f"if another value is meant, write `{setting.name}=[{setting.number:g}]{{=}}`"
                yield Problem(
                    setting.offset, f"written {setting.name}={setting.number:g}, the code has {has}; {advice}"
                )

    def report(self) -> list[str]:
        return [self.page.describe(problem) for problem in self.problems()]

    def counts(self) -> dict[str, int]:
        blocks = sum(not self.page.blocks[index].hidden for index in self.record.outputs)
        return {"blocks": blocks, **self.mark_counts(set(self.page.marks))}

    def mark_counts(self, among: Container[Mark]) -> dict[str, int]:
        """The numbers and claims that the run evaluated among these marks. A bound text is not a number."""
        evaluated = (self.page.marks[i] for i, value in self.record.values.items() if not isinstance(value, str))
        marks = [mark for mark in evaluated if mark in among]
        return {
            "numbers": sum(mark.kind is MarkKind.BOUND for mark in marks),
            "claims": sum(mark.is_claim for mark in marks),
            "signed": sum(mark.is_signed for mark in marks),
        }


def refutation(page: Page, mark: Mark) -> str:
    if mark.tick is None:
        return f'false claim "{" ".join(mark.shown.of(page.text).split())}": `{mark.expression}` does not hold'
    if mark.tick:
        return f"this option is ticked, but `{mark.expression}` does not hold"
    return f"this option is not ticked, but `{mark.expression}` holds"


def _number_problems(mark: Mark, value: Value) -> Iterator[Problem]:
    literal, suffix = correct_spelling(mark, value)
    if reason := ambiguity(mark, value):
        yield Problem(mark.span.start, reason)
    elif suffix is None:
        yield Problem(mark.span.start, f"'{mark.suffix} is not a suffix that can follow {literal}")
    elif (literal, suffix) != (mark.literal, mark.suffix):
        written, computed = (f"{a}'{b}" if b else a for a, b in ((mark.literal, mark.suffix), (literal, suffix)))
        source = f" from `{mark.expression}`" if mark.expression else ""
        yield Problem(mark.span.start, f"written {written}, computed {computed}{source}")


def _output_problems(page: Page, block: Block, printed: str) -> Iterator[Problem]:
    if block.output is None:
        if printed:
            yield Problem(block.span.start, f"undocumented output; the block printed:\n{printed}")
        return
    if not printed:
        yield Problem(block.output.span.start, f"the block printed nothing; written:\n{block.output.body}")
        return
    offset = block.output.span.start
    for written, computed in zip_longest(tidy(block.output.body).split("\n"), printed.split("\n")):
        offset = min(page.text.find("\n", offset) + 1 or offset, block.output.span.end)
        if written != computed:
            written, computed = ("(no line)" if line is None else line for line in (written, computed))
            yield Problem(offset, f"output differs\n  written:  {written}\n  computed: {computed}")


def _figure_problems(block: Block, *, has_chart: bool) -> Iterator[Problem]:
    if has_chart and not block.caption:
        yield Problem(block.span.start, "this block ends in a chart, so a `Şekil:` paragraph must follow it")
    if block.caption and not has_chart:
        yield Problem(block.caption.span.start, "this caption follows a block that does not end in a chart")
