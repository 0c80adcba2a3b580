"""One page in the reader's browser: its blocks, its exercises and its recomputation. The build's trial uses it too."""

import json
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

from coursekit.outputs.layouts import for_the_page
from coursekit.outputs.runner import answers, following
from coursekit.outputs.runner.session import Cell, Listener, Session
from coursekit.reading import exercises
from coursekit.reading.tree import Page

_ANSWER = 0


@dataclass
class Bundle:
    """What the build hands to the browser. Keys index `page.blocks`; `data` is what each block defined in the build."""

    page: Page
    outputs: dict[int, str]
    data: dict[int, dict[str, bytes]]
    runnable: set[int] = field(default_factory=set)


class LivePage:
    """`sources` are always the blocks whose code differs from the page's, by the reader's seed or hand."""

    def __init__(self, bundle: Bundle, tell: Listener = lambda *_: None) -> None:
        self._bundle = bundle
        self._blocks = bundle.page.blocks
        self._session = Session(tell)
        self.exercises = exercises.among(bundle.page.body, bundle.page.text)
        visible = [index for index, block in enumerate(self._blocks) if not block.hidden]
        self.numbers = {index: number for number, index in enumerate(visible, start=1)}

    def answer(self, request: str) -> Generator[str]:
        """A request and its answers, as JSON. Only a page's recomputation has more than one."""
        job = json.loads(request)
        sources = {int(index): source for index, source in job["sources"].items()}
        if "block" in job:
            yield json.dumps(self.run(job["block"], sources))
        elif "exercise" in job:
            yield json.dumps(self.check(job["exercise"], job["source"], sources, compare=job["compare"]))
        else:
            yield from map(json.dumps, following.changes(self._bundle.page, sources, self._bundle.runnable))

    def run(self, index: int, sources: Mapping[int, str]) -> dict[str, Any]:
        block = self._blocks[index]
        cell = Cell(self.numbers[index], sources.get(index, block.code.body))
        outcome = self._session.run([*self._before(block.span.start, sources), cell], self._bundle.outputs[index])
        chart = self._session.chart
        return {**outcome, "chart": chart and for_the_page(chart)}

    def check(self, position: int, source: str, sources: Mapping[int, str], *, compare: bool) -> dict[str, Any]:
        """Runs the reader's cell on the page's names alone, and so does the solution."""
        exercise = self.exercises[position]
        before = self._before(exercise.box.span.start, sources)
        outcome = self._session.run([*before, Cell(_ANSWER, source)], "")
        chart, reader = self._session.chart, self._session.names
        result = {**outcome, "chart": chart and for_the_page(chart)}
        if not compare or outcome["failure"]:
            return result
        solution = self.solve(position, sources)
        verdicts = solution and {name: answers.verdict(name, solution, reader, outcome["output"]) for name in solution}
        return {**result, "verdicts": verdicts}

    def solve(self, position: int, sources: Mapping[int, str]) -> dict[str, Any] | None:
        """The values asked for, if the solution can compute them here."""
        exercise = self.exercises[position]
        cells = [*self._before(exercise.box.span.end, sources, closing=True), Cell(_ANSWER, "")]
        self._session.run(cells, "")
        names = self._session.names
        return {name: names[name] for name in exercise.names} if names.keys() >= set(exercise.names) else None

    def _before(self, offset: int, sources: Mapping[int, str], *, closing: bool = False) -> list[Cell]:
        """The code above this place, apart from charts and from exercises that have ended."""
        ended = [e for e in self.exercises if e.box.span.end <= offset - closing]
        skipped = {block.span for exercise in ended for block in exercise.blocks}
        cells = []
        for index, number in self.numbers.items():
            block = self._blocks[index]
            if block.span.start < offset and block.span not in skipped and not block.caption:
                source = sources.get(index, block.code.body)
                cells.append(Cell(number, source, self._stand_in(index, sources)))
        return cells

    def _stand_in(self, index: int, sources: Mapping[int, str]) -> Mapping[str, bytes] | None:
        """The build's values hold only while the code above them is the page's own."""
        is_changed = any(changed <= index for changed in sources)
        if index not in self._bundle.runnable:
            return {} if is_changed else self._bundle.data.get(index, {})
        # An untouched block may need values that are gone; the reader's own block should still get its turn.
        follows_a_gap = any(earlier < index and earlier not in self._bundle.runnable for earlier in self.numbers)
        return {} if is_changed and follows_a_gap and index not in sources else None
