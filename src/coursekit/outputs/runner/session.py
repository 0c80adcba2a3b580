"""One page's Python, in the browser and in the build's trial run.

A block always gives what it would give after the blocks before it on a fresh start, however often it is run.
"""

import io
import linecache
import traceback
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, TypedDict

from coursekit.checking.cell import Namespace, echo, execute, steady_output, tidy
from coursekit.outputs.runner.checkpoint import Checkpoint
from coursekit.outputs.runner.partial import run_what_can
from ders.gosterim import Grafik

OUTPUT_LIMIT = 20_000

# Hears of a run as it goes: the number of each block that starts, printed text, and the limit being passed.
Listener = Callable[[Literal["block", "print", "cut"], int | str], None]


class Cell(NamedTuple):
    """`number` is the one that the reader sees beside the block, or 0 for the reader's answer to an exercise."""

    number: int
    source: str
    # For a block that cannot run here in full: the recorded values that may stand in for what it fails to define.
    recorded: Mapping[str, bytes] | None = None

    @property
    def filename(self) -> str:
        return f"blok {self.number}" if self.number else "yanıt"


class Place(TypedDict):
    block: int
    line: int
    code: str


class Failure(TypedDict):
    block: int
    kind: str
    message: str
    places: list[Place]


class Outcome(TypedDict):
    """`unexpected` and `missing` index the lines of the output and of the documented one that the other lacks."""

    output: str
    documented: str
    unexpected: list[int]
    missing: list[int]
    failure: Failure | None


def _ignore(*_: object) -> None:
    pass


class Session:
    def __init__(self, tell: Listener = _ignore) -> None:
        self._tell = tell
        self._namespace: Namespace = {"__name__": "__main__"}
        # Each block that has run, with the state before it. A block that raised is there as None.
        self._history: list[tuple[Cell | None, Checkpoint]] = []
        # The chart that the last run ended in.
        self.chart: Grafik | None = None

    @property
    def names(self) -> Namespace:
        return dict(self._namespace)

    def run(self, cells: Sequence[Cell], documented: str) -> Outcome:
        """Runs the last cell, after those before it that the present state does not already reflect."""
        printed, failure = _Printed(self._tell), None
        for position in range(self._rewind(cells[:-1]), len(cells)):
            self._tell("block", cells[position].number)
            is_last = position == len(cells) - 1
            if failure := self._execute(cells, position, printed if is_last else _Printed(_ignore)):
                break
        output, documented = tidy(printed.getvalue()), tidy(documented)
        unexpected, missing = _differences(output, documented)
        return Outcome(output=output, documented=documented, unexpected=unexpected, missing=missing, failure=failure)

    def _rewind(self, earlier: Sequence[Cell]) -> int:
        """Undoes what has run beyond or unlike `earlier`, and returns how many of them still stand."""
        kept = 0
        while kept < min(len(earlier), len(self._history)) and self._history[kept][0] == earlier[kept]:
            kept += 1
        if kept < len(self._history):
            while kept and not self._history[kept][1].is_intact():
                kept -= 1
            self._history[kept][1].restore(self._namespace)
            del self._history[kept:]
        return kept

    def _execute(self, cells: Sequence[Cell], position: int, printed: io.StringIO) -> Failure | None:
        cell, before = cells[position], Checkpoint(self._namespace)
        self.chart = None
        linecache.cache[cell.filename] = (len(cell.source), None, cell.source.splitlines(keepends=True), cell.filename)
        try:
            with steady_output("default"):
                if cell.recorded is None:
                    execute(cell.source, cell.filename, self._namespace, printed, self._show)
                else:
                    run_what_can(cell.source, self._namespace, cell.recorded)
        except BaseException as error:
            self._history.append((None, before))
            return _failure(error, cells[: position + 1])
        self._history.append((cell, before))
        return None

    def _show(self, value: object) -> None:
        if isinstance(value, Grafik):
            self.chart = value
        else:
            echo(value)


class _Printed(io.StringIO):
    """Passes text on as it comes, up to the limit."""

    def __init__(self, tell: Listener) -> None:
        super().__init__()
        self._report = tell
        self._is_cut = False

    def write(self, text: str) -> int:
        kept = text[: OUTPUT_LIMIT - self.tell()]
        if kept:
            super().write(kept)
            self._report("print", kept)
        if kept != text and not self._is_cut:
            self._is_cut = True
            self._report("cut", OUTPUT_LIMIT)
        return len(text)


def _differences(output: str, documented: str) -> tuple[list[int], list[int]]:
    ours, theirs = (text.split("\n") if text else [] for text in (output, documented))
    changes = [op for op in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes() if op[0] != "equal"]
    return [i for op in changes for i in range(*op[1:3])], [i for op in changes for i in range(*op[3:5])]


def _failure(error: BaseException, cells: Sequence[Cell]) -> Failure:
    """Names the line of the block that was running and, if it is another, the page's line that raised."""
    numbers = {cell.filename: cell.number for cell in cells}
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
    own = [(name, line) for name, line in frames if name in numbers and line]
    places = [
        Place(block=numbers[name], line=line, code=linecache.getline(name, line).strip())
        for name, line in dict.fromkeys(own[:1] + own[-1:])
    ]
    # A syntax error's own excerpt is indented; `places` stands in for it.
    lines = [
        line for line in traceback.TracebackException.from_exception(error).format_exception_only() if line[0] != " "
    ]
    message = "".join(lines).strip()[:OUTPUT_LIMIT]
    return Failure(block=cells[-1].number, kind=type(error).__name__, message=message, places=places)
