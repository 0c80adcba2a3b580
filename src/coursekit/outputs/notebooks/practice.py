"""A lesson as a reader's notebook: what the page folds stays folded, and an exercise has room for an answer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from coursekit.outputs.notebooks.cells import EmptyCell, Fold, HiddenCell
from coursekit.reading.exercises import EXERCISE
from coursekit.reading.tree import Block, Box, Node, nodes

SOLUTION = "cozum"


def for_site(siblings: Iterable[Node]) -> Iterator[Node]:
    """The site joins the cells into one page, so there a fold can hold code cells."""
    for node in siblings:
        node = replace(node, children=tuple(for_site(node.children))) if node.children else node
        yield Fold(span=node.span, box=node) if isinstance(node, Box) and node.folded else node


def for_download(siblings: Iterable[Node]) -> Iterator[Node]:
    """In Jupyter a fold ends with its cell. So it quotes its code and output, and the code follows, hidden, to run."""
    for node in siblings:
        match node:
            case Box(folded=True):
                yield Fold(span=node.span, box=replace(node, children=tuple(for_site(_quoted(node.children)))))
                shown = (block for block in nodes(node.children, Block) if not block.hidden)
                yield from (HiddenCell(span=block.span, code=block.code.body) for block in shown)
            case Box(kind=kind) if kind == EXERCISE:
                yield replace(node, children=tuple(for_download(_with_room(node))))
            case _:
                yield replace(node, children=tuple(for_download(node.children))) if node.children else node


def _with_room(exercise: Box) -> list[Node]:
    parts = list(exercise.children)
    solutions = (index for index, part in enumerate(parts) if isinstance(part, Box) and part.kind == SOLUTION)
    parts.insert(
        next(solutions, len(parts)), EmptyCell(span=exercise.span, code="# Kodunuzu buraya yazın.", tag=EXERCISE)
    )
    return parts


def _quoted(siblings: Iterable[Node]) -> Iterator[Node]:
    for node in siblings:
        if not isinstance(node, Block):
            yield replace(node, children=tuple(_quoted(node.children))) if node.children else node
        elif not node.hidden:
            yield from filter(None, (node.code, node.output, node.caption))
