"""Code on a page. Whatever might be code and would not run as it is shown is a problem, never a silent skip."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from textwrap import dedent

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from coursekit.reading.spans import Problem, Span
from coursekit.reading.tree import Block, Comment, Fence, Node, Prose

PYTHON = {"python", "python3", "py", "py3"}
OUTPUT = "text"
CAPTION_PREFIX = "Şekil:"

_OPENING = re.compile(r"(?P<indent>[ \t]*)(?P<fence>`{3,}|~{3,})(?P<info>.*)")
_INFO = re.compile(r"[\s{]*\.?(?P<language>[\w+#-]*)[\s{]*(?P<attributes>.*?)[\s}]*")
_HIDDEN = re.compile(r"<!--\s*python[ \t]*\n(?P<body>.*?)\s*-->", re.DOTALL | re.IGNORECASE)
_LOOKS_LIKE_CODE = re.compile(
    r"<!--+\s*(?:py|skip\b|invisible-code-block|clear-namespace|code-block)|```|~~~", re.IGNORECASE
)
NOT_ON_ITS_OWN_LINE = "a fence must stand on a line of its own, outside block quotes"


class UnreadableError(Exception):
    """The fence's code is not known for certain."""


def read_fence(text: str, span: Span) -> Fence:
    opening = _OPENING.match(text, *span)
    if not opening:
        raise UnreadableError(NOT_ON_ITS_OWN_LINE)
    if "\t" in span.of(text):
        raise UnreadableError("the site would show this fence's tab as spaces; use spaces")
    indent, fence = opening["indent"], opening["fence"]
    *lines, closing = span.of(text).split("\n")[1:] or [""]
    if closing.rstrip() != indent + fence or any(line.lstrip().startswith(fence) for line in lines):
        raise UnreadableError("this fence is not closed by the same fence at the same indentation")
    if any(line.strip() and not line.startswith(indent) for line in lines):
        raise UnreadableError("a line in this block is indented less than its fence")
    info = _INFO.fullmatch(opening["info"])
    assert info
    return Fence(
        span=span,
        indent=indent,
        language=info["language"].lower(),
        attributes=info["attributes"],
        body="\n".join(line[len(indent) :] for line in lines),
        info=Span(*opening.span("info")),
    )


def read_comment(text: str, span: Span) -> Block | Comment:
    hidden = _HIDDEN.fullmatch(text, *span)
    if not hidden:
        return Comment(span=span)
    code = Fence(span=span, indent="", language="python", attributes="", body=dedent(hidden["body"]), info=span)
    return Block(span=span, code=code, hidden=True)


def as_blocks(siblings: Iterable[Node], text: str) -> list[Node]:
    """Joins each Python fence with the output and the caption that follow it."""
    joined: list[Node] = []
    for node in siblings:
        last = joined[-1] if joined else None
        block = last if isinstance(last, Block) and not last.hidden and not last.caption else None
        if isinstance(node, Fence) and node.language in PYTHON:
            joined.append(Block(span=node.span, code=node))
        elif isinstance(node, Fence) and node.language == OUTPUT and block and not block.output:
            joined[-1] = replace(block, span=Span(block.span.start, node.span.end), output=node)
        elif isinstance(node, Prose) and text.startswith(CAPTION_PREFIX, node.span.start) and block:
            joined[-1] = replace(block, children=(node,))
        else:
            joined.append(node)
    return joined


@cache
def lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return None


def listing_problems(fence: Fence) -> Iterator[Problem]:
    """A fence that is not run may be in any language, unless a reader could take it for Python or for its output."""
    known = lexer(fence.language)
    if fence.language == OUTPUT:
        yield Problem(fence.span.start, "orphan output block: no `python` block comes just before")
    elif not known or re.search(r"python|special", type(known).__module__):
        message = f"a fence marked {fence.language or 'with no language'} would go unchecked"
        yield Problem(fence.span.start, f"{message}; use `python`, `text`, or the name of another language")


def comment_problems(text: str, comment: Span) -> Iterator[Problem]:
    if _LOOKS_LIKE_CODE.search(text, *comment):
        message = "code or a Sybil directive in a comment would be skipped; a hidden block opens with `<!-- python`"
        yield Problem(comment.start, f"{message} on a line of its own")
