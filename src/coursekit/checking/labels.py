"""Finds figures that were typed into a chart's text, where nothing would update them."""

import ast
import re
from collections.abc import Iterator

from coursekit.checking.record import Chart, Plot, Record
from coursekit.reading.spans import Problem
from coursekit.reading.tree import Page
from coursekit.reading.unmarked import typed_figures

# The parts of a Vega-Lite chart that a reader sees as words.
_SHOWN_KEYS = {"title", "subtitle", "text", "datasets", "values", "name"}
_PLACEHOLDER = re.compile(r"%[-+ #0-9.]*[a-zA-Z]|\{[^{}]*\}")


def problems(page: Page, record: Record) -> Iterator[Problem]:
    typed: set[str] = set()
    for index, block in enumerate(page.blocks[: max(record.charts, default=-1) + 1]):
        typed |= set() if block.hidden else set(_typed(block.code.body))
        shown = "\n".join(_texts(record.charts[index])) if index in record.charts else ""
        for text in sorted(text for text in typed if text in shown):
            advice = "format it from its variable with an f-string"
            yield Problem(block.span.start, f'the chart shows "{text}", whose figure is typed into the code; {advice}')


def _typed(code: str) -> Iterator[str]:
    """The strings, and fixed parts of templates, that hold a figure. A key or a format is a name, not a figure."""
    nodes = list(ast.walk(ast.parse(code)))
    naming: list[ast.AST] = [node for node in nodes if isinstance(node, ast.Compare)]
    naming += [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    naming += [node.format_spec for node in nodes if isinstance(node, ast.FormattedValue) and node.format_spec]
    names = {part for node in naming for part in ast.walk(node)}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in names:
            yield from (part for part in _PLACEHOLDER.split(node.value) if typed_figures(part))


def _texts(chart: Chart) -> Iterator[str]:
    return iter(chart.texts) if isinstance(chart, Plot) else _strings(chart.spec, is_shown=False)


def _strings(item: object, *, is_shown: bool) -> Iterator[str]:
    if isinstance(item, dict):
        for key, value in item.items():
            yield from _strings(value, is_shown=is_shown or key in _SHOWN_KEYS)
    elif isinstance(item, list):
        for value in item:
            yield from _strings(value, is_shown=is_shown)
    elif isinstance(item, str) and is_shown:
        yield item
