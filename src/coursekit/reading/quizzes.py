"""Reads a `soru` box's list as options, each with its tick, its condition and its reasons."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from coursekit.reading.spans import Problem, Span
from coursekit.reading.tree import (
    Block,
    Box,
    Choices,
    Group,
    GroupKind,
    Mark,
    MarkKind,
    Node,
    Option,
    Prose,
    marks_in,
    nodes,
)

QUIZ = "soru"
TICK_BOX = re.compile(r"\[(?P<tick>[ xX])\]\s+")


def among(body: Iterable[Node]) -> Iterator[Box]:
    return (box for box in nodes(body, Box) if box.kind == QUIZ)


def with_choices(body: list[Node], text: str) -> list[Node]:
    """The options are the box's last bulleted list."""
    lists = [index for index, node in enumerate(body) if _is_bulleted(node)]
    if not lists:
        return body
    options = body[lists[-1]]
    choices = Choices(span=options.span, children=tuple(_option(item, text) for item in options.children))
    return [choices if node is options else node for node in body]


def structure_problems(quiz: Box) -> Iterator[Problem]:
    choices = next((node for node in quiz.body if isinstance(node, Choices)), None)
    if not choices:
        yield Problem(quiz.span.start, "this question has no choices")
    elif malformed := [item for item in choices.children if not isinstance(item, Option)]:
        message = "each choice needs [ ] or [x], one paragraph, and a nested list item with its reason"
        yield from (Problem(item.span.start, message) for item in malformed)
    elif not any(option.ticked for option in choices.options):
        yield Problem(quiz.span.start, "no choice is marked [x]")


def unbacked(quiz: Box) -> Iterator[Problem]:
    """Where a quiz cites the run, the run must settle its answer: directly, or by ruling out every other option."""
    options = [option for node in quiz.body if isinstance(node, Choices) for option in node.options]
    advice = "end it with {? condition}, which holds if the option is right"
    is_settled = all(option.condition for option in options if not option.ticked)
    for option in options:
        if option.condition:
            continue
        if _cites_the_run(option.text):
            yield Problem(option.span.start, f"this option states a computed result; {advice}")
        elif option.ticked and _cites_the_run(quiz) and not is_settled:
            yield Problem(
                option.span.start, f"the quiz cites a computed result, but nothing checks this tick; {advice}"
            )


def _cites_the_run(node: Node) -> bool:
    return any(mark.kind is not MarkKind.NOT_A_RESULT for mark in marks_in([node])) or any(nodes([node], Block))


def _option(item: Node, text: str) -> Node:
    """A malformed item stays as it is."""
    match item.children:
        case (Prose() as words, reasons) if _is_bulleted(reasons) and (box := TICK_BOX.match(text, *words.span)):
            ticked = box["tick"] != " "
        case _:
            return item
    condition = None
    if words.marks and _is_condition(words.marks[-1], Span(box.end(), words.span.end)):
        condition = replace(words.marks[-1], tick=ticked)
        words = replace(words, marks=(*words.marks[:-1], condition))
    return Option(
        span=item.span,
        children=(words, reasons),
        text=words,
        tick_box=Span(*box.span()),
        ticked=ticked,
        condition=condition,
    )


def _is_condition(mark: Mark, option: Span) -> bool:
    """A bare condition at the option's end, or a claim whose words are the whole option."""
    return mark.is_claim and (mark.span == option or (mark.is_bare and mark.span.end == option.end))


def _is_bulleted(node: Node) -> bool:
    return isinstance(node, Group) and node.kind is GroupKind.BULLETS
