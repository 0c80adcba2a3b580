"""Runs a page's blocks in order, and evaluates each mark as soon as its names exist. The browser runs this too."""

import io
import re
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, chdir, contextmanager, nullcontext
from enum import Enum, auto
from functools import partial
from tempfile import TemporaryDirectory
from typing import Literal

import numpy as np

from coursekit.checking import plots, portable, settings
from coursekit.checking.backstage import Backstage
from coursekit.checking.cell import Namespace, execute, steady_output, tidy
from coursekit.checking.record import Chart, Record, Value
from coursekit.reading.spans import Problem
from coursekit.reading.tree import Block, Mark, MarkKind, Page
from ders.gosterim import Grafik

OUTPUT_LIMIT = 1_000_000


class Scope(Enum):
    EVERYTHING = auto()
    # What a reader runs: no hidden block and no mark.
    VISIBLE = auto()
    # For other seeds: it ends with the last such claim, and goes on past a hidden block that raises.
    METHOD_CLAIMS = auto()
    # For the reader's own seed and edits: everything, but nothing is checked and a warning is only shown.
    LIVE = auto()


class Run:
    """Stops at the first block that raises. `announce` hears where each block or mark is, and what, as it starts."""

    def __init__(self, page: Page, scope: Scope, announce: Callable[[Problem], None]) -> None:
        self._page = page
        self._scope = scope
        self._announce = announce
        self._record = Record()
        self._visible: Namespace = {"__name__": "__main__"}
        self._backstage = Backstage(str(page.path))
        # Names that a block failed to define. A mark that needs one must not wait for a later block's value.
        self._lost: set[str] = set()
        kinds = {
            Scope.EVERYTHING: set(MarkKind) - {MarkKind.NOT_A_RESULT},
            Scope.LIVE: set(MarkKind) - {MarkKind.NOT_A_RESULT},
            Scope.METHOD_CLAIMS: {MarkKind.METHOD_CLAIM},
        }
        self._waiting = [index for index, mark in enumerate(page.marks) if mark.kind in kinds.get(scope, ())]

    def record(self) -> Record:
        deque(self.steps(), maxlen=0)
        return self._record

    def steps(self) -> Generator[Record]:
        """The record as it grows: after each block, and after the marks that follow it."""
        for_claims = self._scope is Scope.METHOD_CLAIMS
        with _sandbox("default" if self._scope is Scope.LIVE else "error"):
            for index, block in enumerate(self._page.blocks):
                self._evaluate_up_to(block.span.start)
                yield self._record
                if for_claims and not self._waiting:
                    break
                if block.hidden and self._scope is Scope.VISIBLE:
                    continue
                if not self._execute(index, block) and not (for_claims and block.hidden):
                    return
                yield self._record
            self._evaluate_up_to(len(self._page.text), last_chance=True)
        yield self._record

    def _source(self, index: int) -> str:
        return self._page.blocks[index].code.body

    def _execute(self, index: int, block: Block) -> bool:
        self._announce(Problem(block.span.start, "the block"))
        before = dict(self._visible)
        printed = _Printed()
        closing: list[object] = []
        # The blank lines make a traceback's line numbers the page's.
        source = "\n" * self._page.line(block.span.start) + self._source(index)
        namespace = self._backstage.namespace if block.hidden else self._visible
        try:
            with (
                self._watched(lambda _: Problem(block.span.start, "this hidden block"))
                if block.hidden
                else nullcontext()
            ):
                execute(source, str(self._page.path), namespace, printed, closing.append)
            if chart := _chart(closing):
                self._record.charts[index] = chart
            else:
                printed.writelines(f"{value!r}\n" for value in closing)
        except (Exception, SystemExit) as error:
            self._record.errors.append(self._block_error(block, error))
            return False
        self._record.outputs[index] = tidy(printed.getvalue())
        if not block.hidden:
            self._take_names(index, block, before)
        return True

    def _take_names(self, index: int, block: Block, before: Namespace) -> None:
        if quoted := {setting.name.lower() for setting in self._page.settings}:
            for name, number in settings.given(self._source(index), self._visible, quoted):
                self._record.settings.setdefault(name, set()).add(number)
        defined = {name: item for name, item in self._visible.items() if name not in before or before[name] is not item}
        self._backstage.share(defined)
        if self._scope is Scope.EVERYTHING:
            self._record.data[index] = portable.pack(defined)
        if block.caption:
            # Running one block in the page skips the charts above it, so nothing later may lean on one.
            for name in defined.keys() - {"__builtins__"}:
                del self._visible[name]

    def _evaluate_up_to(self, offset: int, *, last_chance: bool = False) -> None:
        due = {index: mark for index in self._waiting if (mark := self._page.marks[index]).span.start < offset}
        if due:
            with self._watched(partial(_likely_culprit, list(due.values()))):
                done = [index for index, mark in due.items() if self._evaluate(index, mark, last_chance=last_chance)]
            self._waiting = [index for index in self._waiting if index not in done]

    def _evaluate(self, index: int, mark: Mark, *, last_chance: bool) -> bool:
        """False while the expression names something that the page has yet to define."""
        self._announce(Problem(mark.shown.start, f"`{mark.expression}`"))
        try:
            self._record.values[index] = _plain(eval(mark.expression, self._backstage.namespace), mark)
        except (Exception, SystemExit) as error:
            if isinstance(error, NameError) and not last_chance and error.name not in self._lost:
                return False
            self._record.errors.append(Problem(mark.span.start, f"`{mark.expression}` raised {_summary(error)}"))
        return True

    def _watched(self, culprit: Callable[[list[str]], Problem]) -> AbstractContextManager[None]:
        def report(names: list[str]) -> None:
            blamed = culprit(names)
            message = f"changes what the reader's code holds ({', '.join(names)}); use a new name, or a copy"
            self._record.errors.append(Problem(blamed.offset, f"{blamed.message} {message}"))

        return self._backstage.watched(report) if self._scope is Scope.EVERYTHING else nullcontext()

    def _block_error(self, block: Block, error: BaseException) -> Problem:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self._page.path)]
        line = lines[0] if lines else getattr(error, "lineno", None)
        offset = sum(len(text) + 1 for text in self._page.text.split("\n")[: line - 1]) if line else block.span.start
        return Problem(offset, f"the block raised {_summary(error)}")


class _Printed(io.StringIO):
    """A loop that prints would fill the memory before its time ran out."""

    def write(self, text: str) -> int:
        if self.tell() + len(text) > OUTPUT_LIMIT:
            raise OverflowError(f"a block may print at most {OUTPUT_LIMIT:,} characters")
        return super().write(text)


def _chart(closing: list[object]) -> Chart | None:
    charts: list[Chart] = [*plots.take(*closing), *(value for value in closing if isinstance(value, Grafik))]
    if len(charts) > 1:
        raise ValueError("a block may draw one figure, since it has one caption")
    return charts[0] if charts else None


def _likely_culprit(marks: list[Mark], names: list[str]) -> Problem:
    mark = next((mark for mark in marks if set(re.findall(r"\w+", mark.expression)) & set(names)), marks[0])
    return Problem(mark.span.start, "this mark, or another before the next block,")


def _plain(value: object, mark: Mark) -> Value:
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if mark.is_claim:
        if not isinstance(value, bool):
            raise TypeError(f"a claim needs True or False, not a {type(value).__name__}")
        return value
    if value is None:
        return None
    # The record leaves this process, so it cannot hold a class that the page defined.
    for kind in (int, float, str):
        if isinstance(value, kind) and not isinstance(value, bool):
            return kind(value)
    raise TypeError(f"a binding needs one number or text, not a {type(value).__name__}")


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


@contextmanager
def _sandbox(on_warning: Literal["error", "default"]) -> Iterator[None]:
    """An empty folder, and no setting carried from one page to the next."""
    plots.reset()
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        steady_output(on_warning),
        np.printoptions(),
        np.errstate(),
    ):
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        yield
