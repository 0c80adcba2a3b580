"""Presents a page to Sybil: one example per block, each with the prose up to the next, and one for the other seeds."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

from sybil import Document, Example, Region

from coursekit.checking import seeds
from coursekit.checking.comparing import Checked
from coursekit.checking.workers import run
from coursekit.reading import read
from coursekit.reading.spans import Problem

_page = cache(read)


@cache
def checked(path: Path) -> Checked:
    """One run serves all of a page's examples, so any of them can be selected alone."""
    return Checked(_page(path), run(_page(path)))


def parse_page(document: Document) -> Iterator[Region]:
    path = Path(document.path).resolve()
    starts = sorted({0, *(block.span.start for block in _page(path).blocks)})
    for start, end in pairwise([*starts, document.end]):
        yield Region(start, end, None, partial(_evaluate, path))


def parse_method_claims(document: Document) -> Iterator[Region]:
    page = _page(Path(document.path).resolve())
    if page.seed and seeds.has_method_claims(page):
        yield Region(*page.seed, None, lambda _: "\n".join(map(page.describe, seeds.problems(page))) or None)


@cache
def _problems(path: Path) -> list[Problem]:
    return checked(path).problems()


def _evaluate(path: Path, example: Example) -> str | None:
    result = checked(path)
    here = [problem for problem in _problems(path) if example.start <= problem.offset < example.end]
    if example.end == example.document.end:
        here += [problem for problem in _problems(path) if problem.offset >= example.end]
    stopped = min((error.offset for error in result.record.errors), default=0)
    unreached = [
        Problem(block.span.start, "not run: an earlier block failed")
        for index, block in enumerate(result.page.blocks)
        if stopped < block.span.start == example.start and index not in result.record.outputs
    ]
    return "\n".join(map(result.page.describe, here or unreached)) or None
