"""Reads an `alistirma` box: the values asked for, and the blocks that compute them. The browser runs this too."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from coursekit.reading.spans import Problem
from coursekit.reading.tree import Block, Box, Group, GroupKind, Node, nodes

EXERCISE = "alistirma"
ASKED = "istenen"

_ITEM = re.compile(r"\s*[-*+]\s+`([^\W\d]\w*)`:")


@dataclass(frozen=True)
class Exercise:
    box: Box
    names: tuple[str, ...]

    @property
    def blocks(self) -> list[Block]:
        return [block for block in nodes([self.box], Block) if not block.hidden]


def among(body: Iterable[Node], text: str) -> list[Exercise]:
    boxes = (box for box in nodes(body, Box) if box.kind == EXERCISE)
    return [Exercise(box, tuple(name for _, name in _items(box, text) if name)) for box in boxes]


def problems(exercise: Exercise, text: str) -> Iterator[Problem]:
    assigned: set[str] = set()
    for block in exercise.blocks:
        with suppress(SyntaxError):  # The run reports it.
            names = (node for node in ast.walk(ast.parse(block.code.body)) if isinstance(node, ast.Name))
            assigned |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for item, name in _items(exercise.box, text):
        if not name:
            yield Problem(item.span.start, "each value asked for starts with its variable: - `name`: what it is")
        elif name not in assigned:
            yield Problem(item.span.start, f"the exercise asks for `{name}`, but its solution does not assign it")


def _items(exercise: Box, text: str) -> Iterator[tuple[Node, str | None]]:
    for asked in (box for box in nodes(exercise.body, Box) if box.kind == ASKED):
        lists = [node for node in asked.body if isinstance(node, Group) and node.kind is GroupKind.BULLETS]
        if not lists:  # A mistyped list is a paragraph, and the exercise would ask for nothing.
            yield asked, None
        for item in (item for listed in lists for item in listed.children):
            found = _ITEM.match(text, *item.span)
            yield item, found and found[1]
