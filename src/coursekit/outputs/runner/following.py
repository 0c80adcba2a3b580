"""Recomputes a whole page from the reader's seed and edits, with the checker's own run and spelling."""

import ast
from collections.abc import Container, Generator, Mapping
from contextlib import closing, suppress
from itertools import islice
from typing import Any

from coursekit.checking.running import Run, Scope
from coursekit.checking.spelling import correct_spelling
from coursekit.outputs.layouts import for_the_page
from coursekit.outputs.runner.partial import forget, run_what_can
from coursekit.reading.tree import Block, Page
from ders.gosterim import Grafik


class _LiveRun(Run):
    """Goes on past a block that fails. Whatever needs that block's names then fails too, and keeps its old value."""

    def __init__(self, page: Page, sources: Mapping[int, str], runnable: Container[int]) -> None:
        super().__init__(page, Scope.LIVE, lambda _: None)
        self._sources = sources
        self._runnable = runnable

    def _source(self, index: int) -> str:
        return self._sources.get(index, super()._source(index))

    def _execute(self, index: int, block: Block) -> bool:
        namespace = self._backstage.namespace if block.hidden else self._visible
        before = dict(self._visible)
        lost: set[str] = set()
        if block.hidden or index not in self._runnable:
            lost = run_what_can(self._source(index), namespace, {})
        elif super()._execute(index, block):
            return True
        else:
            for source in {self._source(index), block.code.body}:
                with suppress(SyntaxError):
                    lost |= forget(ast.parse(source), namespace)
        if not block.hidden:
            self._take_names(index, block, before)
        for name in lost:
            self._backstage.namespace.pop(name, None)
        self._lost |= lost
        return True


def changes(page: Page, sources: Mapping[int, str], runnable: Container[int]) -> Generator[dict[str, Any]]:
    """What each step has computed: outputs and charts by block; numbers, suffixes and claims by mark."""
    outputs = values = 0
    with closing(_LiveRun(page, sources, runnable).steps()) as steps:
        for record in steps:
            blocks = dict(islice(record.outputs.items(), outputs, None))
            marks = {index: page.marks[index] for index in islice(record.values, values, None)}
            outputs, values = len(record.outputs), len(record.values)
            spelt = {i: correct_spelling(mark, record.values[i]) for i, mark in marks.items() if not mark.is_claim}
            yield {
                "output": blocks,
                "chart": {i: for_the_page(c) for i in blocks if isinstance(c := record.charts.get(i), Grafik)},
                "number": {index: literal for index, (literal, _) in spelt.items()},
                "suffix": {index: suffix or marks[index].suffix for index, (_, suffix) in spelt.items()},
                "claim": {i: record.values[i] == mark.expected for i, mark in marks.items() if mark.is_claim},
            }
