"""Takes a docstring apart into what a reader looks for: summary, arguments, example, details."""

import doctest
import inspect
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

# The list after this line describes arguments that a package's functions, or a class's methods, have in common.
SHARED_HEADING = "Ortak argümanlar:"

_ITEM = re.compile(r"- (?P<names>`\w+`(?:, `\w+`)*): .*(?:\n  .*)*")


@dataclass
class Docstring:
    """Each part is a list of Markdown paragraphs; `arguments` and `shared` map a name to its list item."""

    summary: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)
    shared: dict[str, str] = field(default_factory=dict)
    example: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)


def take_apart(item: object, parameters: Collection[str] = ()) -> Docstring:
    """A list is the arguments if each of its items names only `parameters`."""
    parts = doctest.DocTestParser().parse(inspect.cleandoc(item.__doc__ or ""))
    paragraphs = [text for part in parts if isinstance(part, str) for text in part.strip("\n").split("\n\n") if text]
    found = Docstring(example=list(_blocks([part for part in parts if isinstance(part, doctest.Example)])))
    for before, paragraph in zip(["", *paragraphs], paragraphs, strict=False):
        items = {name: item[0] for item in _ITEM.finditer(paragraph) for name in re.findall(r"\w+", item["names"])}
        if before == SHARED_HEADING:
            found.shared = items
        elif items and all(name in parameters for name in items):
            found.arguments |= items
        elif paragraph != SHARED_HEADING:
            (found.details if found.summary else found.summary).append(paragraph)
    return found


def _blocks(examples: list[doctest.Example]) -> Iterator[str]:
    code = ""
    for example in examples:
        code += example.source
        if example.want or example is examples[-1]:
            yield f"```python\n{code}```"
            code = ""
        if example.want:
            yield f"```text\n{example.want.replace('<BLANKLINE>', '')}```"
