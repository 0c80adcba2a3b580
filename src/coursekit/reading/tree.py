"""What a page consists of. Every node knows where it stands in the source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from coursekit.reading.spans import Problem, Span

_SEED = re.compile(r"^ *TOHUM *= *(\d[\d_]*) *(?:#.*)?$", re.MULTILINE)


class MarkKind(Enum):
    BOUND = auto()
    NOT_A_RESULT = auto()
    TABLE_CLAIM = auto()
    METHOD_CLAIM = auto()


class Notation(Enum):
    """How a number is written where its mark stands."""

    TURKISH = auto()
    FORMULA = auto()
    CODE = auto()
    ENGLISH = auto()


@dataclass(frozen=True)
class Mark:
    """`[literal]{=expression}`, `[literal]{=}`, `[words]{? condition}` or `[words]{! condition}`.

    Readers see `shown`. The literal is the part of it that `update` may rewrite; its suffix may stand outside the mark.
    """

    kind: MarkKind
    span: Span
    shown: Span
    expression: str
    literal: str = ""
    literal_start: int = 0
    suffix: str = ""
    suffix_start: int = 0
    notation: Notation = Notation.TURKISH
    percent: bool = False
    # The second number of "yüzde 43 ile 47".
    continues_percent: bool = False
    # Whether its quiz option is ticked, if this is an option's condition.
    tick: bool | None = None

    @property
    def is_claim(self) -> bool:
        return self.kind in (MarkKind.TABLE_CLAIM, MarkKind.METHOD_CLAIM)

    @property
    def is_bare(self) -> bool:
        """A condition with no words of its own, as a quiz option has."""
        return self.shown.start == self.shown.end

    @property
    def is_signed(self) -> bool:
        """Whether the site flags it as a claim about the method. On a quiz option that could give the answer away."""
        return self.kind is MarkKind.METHOD_CLAIM and self.tick is None

    @property
    def expected(self) -> bool:
        """What a claim's condition must give."""
        return self.tick is not False

    @property
    def literal_span(self) -> Span:
        return Span(self.literal_start, self.literal_start + len(self.literal))

    @property
    def suffix_span(self) -> Span:
        return Span(self.suffix_start, self.suffix_start + len(self.suffix))

    @property
    def syntax(self) -> tuple[Span, Span]:
        """What readers never see."""
        return Span(self.span.start, self.shown.start), Span(self.shown.end, self.span.end)


class PieceKind(Enum):
    CODE = auto()
    FORMULA = auto()
    COMMENT = auto()
    TAG = auto()
    LINK = auto()
    IMAGE = auto()
    ATTRIBUTES = auto()
    FOOTNOTE = auto()


@dataclass(frozen=True)
class Piece:
    """A part of prose that is more than text. A link's or an image's words end at `label_end`."""

    kind: PieceKind
    span: Span
    address: str = ""
    label_end: int = 0

    @property
    def tail(self) -> Span:
        return Span(self.label_end, self.span.end)


@dataclass(frozen=True, kw_only=True)
class Node:
    span: Span
    children: tuple["Node", ...] = ()


@dataclass(frozen=True, kw_only=True)
class Prose(Node):
    """A paragraph, a heading, a box's title or a table. `margins` are what its containers put before later lines."""

    pieces: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    margins: tuple[Span, ...] = ()
    heading_level: int = 0
    is_table: bool = False

    def spans(self, *kinds: PieceKind) -> list[Span]:
        return [piece.span for piece in self.pieces if piece.kind in kinds]


@dataclass(frozen=True, kw_only=True)
class Comment(Node):
    """An HTML comment on lines of its own."""


@dataclass(frozen=True, kw_only=True)
class Fence(Node):
    """Code, from its opening line's start to its closing line's end. As a node of its own it is shown, not run."""

    indent: str
    language: str
    attributes: str
    body: str
    # What follows the opening backticks.
    info: Span


@dataclass(frozen=True, kw_only=True)
class Block(Node):
    """Python that runs, with the output block that follows it. Its one possible child is its `Şekil:` paragraph."""

    code: Fence
    hidden: bool = False
    output: Fence | None = None

    @property
    def caption(self) -> Prose | None:
        return next(nodes(self.children, Prose), None)


class GroupKind(Enum):
    BULLETS = auto()
    NUMBERS = auto()
    ITEM = auto()
    QUOTE = auto()
    FOOTNOTE = auto()
    DEFINITIONS = auto()


@dataclass(frozen=True, kw_only=True)
class Group(Node):
    """One of Markdown's own containers. `marker` is what opens its first line, such as "- " or "[^a]: "."""

    kind: GroupKind
    marker: str = ""


@dataclass(frozen=True, kw_only=True)
class Box(Node):
    """`!!! kind "Title"`, or folded with `???`. The title, if there is one, is also the first child."""

    kind: str
    title: Prose | None
    # What the site shows where no title is written: the kind's first word.
    default_title: str
    folded: bool

    @property
    def body(self) -> tuple[Node, ...]:
        return self.children[bool(self.title) :]


@dataclass(frozen=True, kw_only=True)
class Option(Node):
    """One choice of a quiz. Its children are its text, which opens with the tick box, and the list of its reasons."""

    text: Prose
    tick_box: Span
    ticked: bool
    condition: Mark | None

    @property
    def reasons(self) -> tuple[Node, ...]:
        return tuple(node for reasons in self.children[1:] for item in reasons.children for node in item.children)


@dataclass(frozen=True, kw_only=True)
class Choices(Node):
    """The list of options in a `soru` box."""

    @property
    def options(self) -> list[Option]:
        return [child for child in self.children if isinstance(child, Option)]


N = TypeVar("N", bound=Node)


def nodes(roots: Iterable[Node], kind: type[N]) -> Iterator[N]:
    """The nodes of this kind at any depth, in the order of the page."""
    for node in roots:
        if isinstance(node, kind):
            yield node
        yield from nodes(node.children, kind)


def marks_in(roots: Iterable[Node]) -> tuple[Mark, ...]:
    return tuple(mark for prose in nodes(roots, Prose) for mark in prose.marks)


@dataclass(frozen=True)
class Setting:
    """`name=number` in inline code."""

    offset: int
    name: str
    number: float


@dataclass(frozen=True)
class Page:
    path: Path
    text: str
    meta: dict[str, Any]
    body_start: int
    body: tuple[Node, ...]
    settings: tuple[Setting, ...]
    # With a structure problem the page's code is not known for certain, so nothing may be rewritten from it.
    structure_problems: tuple[Problem, ...]
    prose_problems: tuple[Problem, ...]

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(nodes(self.body, Block))

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        return marks_in(self.body)

    @property
    def seed(self) -> Span | None:
        """The number in `TOHUM = …`, if the page's code sets it exactly once."""
        found = [line for block in self.blocks for line in _SEED.finditer(self.text, *block.code.span)]
        return Span(*found[0].span(1)) if len(found) == 1 else None

    @property
    def time_limit(self) -> float | None:
        return self.meta.get("time_limit")

    @property
    def is_lesson(self) -> bool:
        return bool(self.meta.get("lesson"))

    @property
    def has_notebook(self) -> bool:
        return self.is_lesson or bool(self.meta.get("notebook"))

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def describe(self, problem: Problem) -> str:
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        return f"{path}:{self.line(problem.offset)}: {problem.message}"
