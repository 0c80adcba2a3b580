"""Puts a page's reading together."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from coursekit.reading import exercises, fences, marks, quizzes, unmarked
from coursekit.reading.building import Builder
from coursekit.reading.spans import Problem, masked
from coursekit.reading.tree import Block, Comment, Fence, MarkKind, Node, Page, PieceKind, Prose, marks_in, nodes

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)---[ \t]*\n", re.DOTALL)
_FORBIDDEN = {
    re.compile(r"```|~~~"): fences.NOT_ON_ITS_OWN_LINE,
    re.compile(r"<!--"): "this comment is never closed",
    re.compile(r"-8<-"): "included Markdown would go unchecked; write it into the page",
    re.compile(r"<(?:pre|script)\b", re.IGNORECASE): "code in raw HTML would go unchecked; use a fence",
}
_CAPTION = re.compile(rf"^[ \t]*{fences.CAPTION_PREFIX}", re.MULTILINE)


def read(path: Path) -> Page:
    return decode(path.read_bytes(), path)


def decode(content: bytes, path: Path) -> Page:
    return parse(re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="replace")), path.resolve())


def parse(text: str, path: Path) -> Page:
    meta, body_start, meta_problems = _front_matter(text)
    builder = Builder(text.replace("\0", "\ufffd"), body_start)
    body = builder.build()
    prose = list(nodes(body, Prose))
    words = masked(builder.plain, (span for part in prose for span in part.spans(*unmarked.NOT_WORDS)))
    page = Page(
        path=path,
        text=text,
        meta=meta,
        body_start=body_start,
        body=body,
        settings=tuple(setting for part in prose for setting in unmarked.settings(builder.plain, part)),
        structure_problems=(*meta_problems, *builder.problems, *_structure_problems(body, builder.text, words)),
        prose_problems=(
            *_mark_problems(prose, builder.plain, words),
            *unmarked.problems(body, builder.plain, words),
            *unmarked.in_front_matter(text, meta),
            *(problem for quiz in quizzes.among(body) for problem in quizzes.unbacked(quiz)),
        ),
    )
    return replace(page, prose_problems=(*page.prose_problems, *_seed_problems(page)))


def _front_matter(text: str) -> tuple[dict[str, Any], int, list[Problem]]:
    front = _FRONT_MATTER.match(text)
    if not front:
        return {}, 0, []
    try:
        meta = dict(yaml.safe_load(front[1]) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        return {}, front.end(), [Problem(0, "the front matter is not a YAML mapping")]
    limit = meta.get("time_limit", 1)
    if not (isinstance(limit, int | float) and limit > 0):
        return {}, front.end(), [Problem(0, "time_limit must be a positive number of seconds")]
    return meta, front.end(), []


def _seed_problems(page: Page) -> Iterator[Problem]:
    claim = next((mark for mark in page.marks if mark.kind is MarkKind.METHOD_CLAIM), None)
    if claim and not page.seed:
        yield Problem(claim.span.start, "a claim about the method needs exactly one `TOHUM = …` line to vary")


def _structure_problems(body: tuple[Node, ...], text: str, words: str) -> Iterator[Problem]:
    if (offset := text.find("\ufffd")) >= 0:
        yield Problem(offset, "this line is not UTF-8; save the page as UTF-8")
    for fence in nodes(body, Fence):
        yield from fences.listing_problems(fence)
    for comment in nodes(body, Comment):
        yield from fences.comment_problems(text, comment.span)
    for mark in marks_in(body):
        yield from marks.structure_problems(mark)
    for quiz in quizzes.among(body):
        yield from quizzes.structure_problems(quiz)
    for exercise in exercises.among(body, text):
        yield from exercises.problems(exercise, text)
    captions = {block.caption.span.start for block in nodes(body, Block) if block.caption}
    for prose in nodes(body, Prose):
        for span in prose.spans(PieceKind.COMMENT):
            yield from fences.comment_problems(text, span)
        for pattern, message in _FORBIDDEN.items():
            yield from (Problem(found.start(), message) for found in pattern.finditer(words, *prose.span))
        for found in _CAPTION.finditer(prose.span.of(words)):
            if (offset := prose.span.start + found.start()) not in captions:
                yield Problem(offset, "a caption must follow its chart block, after a blank line")


def _mark_problems(prose: list[Prose], plain: str, words: str) -> Iterator[Problem]:
    for part in prose:
        formulas = part.spans(PieceKind.FORMULA)
        for text, span in [(words, part.span), *((plain, formula) for formula in formulas)]:
            yield from marks.broken(text, span)
        for mark in part.marks:
            yield from marks.prose_problems(mark, plain, part.span)
            if mark.is_bare and mark.tick is None:
                yield Problem(mark.span.end, "broken mark: outside a quiz option, write [words]{? condition}")
