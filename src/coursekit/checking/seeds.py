"""Tries a page's claims about the method on other seeds."""

from collections.abc import Iterator

from coursekit.checking.comparing import refutation
from coursekit.checking.running import Scope
from coursekit.checking.workers import run_all
from coursekit.reading import parse
from coursekit.reading.spans import Problem, splice
from coursekit.reading.tree import MarkKind, Page

TRIED = 10
NEEDED = 9
# The lessons add up to a million to the seed, and seeds that are nearer than that share random streams.
_APART = 100_000_007


def with_seed(page: Page, seed: int) -> Page:
    assert page.seed
    return parse(splice(page.text, [(page.seed, str(seed))]), page.path)


def other_seeds(own: int) -> list[int]:
    return [(own + step * _APART) % 2**31 for step in range(1, TRIED + 1)]


def has_method_claims(page: Page) -> bool:
    return any(mark.kind is MarkKind.METHOD_CLAIM for mark in page.marks)


def problems(page: Page) -> Iterator[Problem]:
    """A claim that raises on a seed, or that the run does not reach, has not held there."""
    assert page.seed
    seeds = other_seeds(int(page.seed.of(page.text)))
    pages = [with_seed(page, seed) for seed in seeds]
    records = list(run_all(pages, Scope.METHOD_CLAIMS))
    for index, mark in enumerate(page.marks):
        missed = [at for at, record in enumerate(records) if record.values.get(index) != mark.expected]
        if mark.kind is MarkKind.METHOD_CLAIM and TRIED - len(missed) < NEEDED:
            lines = [
                f"{refutation(page, mark)} on {len(missed)} of {TRIED} other seeds; {TRIED - NEEDED} may fail.",
                "Say only what holds for the method, or make it a claim about this table with {? …}.",
                f"Seeds: {', '.join(str(seeds[at]) for at in missed)}",
            ]
            errors = [(at, error) for at in missed if index not in records[at].values for error in records[at].errors]
            lines += [f"With {seeds[at]}: {pages[at].describe(error)}" for at, error in errors[:1]]
            yield Problem(mark.span.start, "\n  ".join(lines))
