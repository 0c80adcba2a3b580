"""Places in a page. Offsets count characters of its text with LF line ends and no BOM."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

# A private-use character: neither a letter nor a space, and nothing to Markdown.
MASK = "\ue000"


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


Edit: TypeAlias = tuple[Span, str]


@dataclass(frozen=True, order=True)
class Problem:
    offset: int
    message: str


def splice(text: str, edits: Iterable[Edit], within: Span | None = None) -> str:
    """The text, or one span of it, with the edits made. An edit inside what another replaces is dropped."""
    position, end = within or (0, len(text))
    pieces = []
    for span, replacement in sorted(edits, key=lambda edit: (edit[0].start, edit[0].start < edit[0].end, -edit[0].end)):
        if position <= span.start and span.end <= end:
            pieces += [text[position : span.start], replacement]
            position = span.end
    return "".join([*pieces, text[position:end]])


def masked(text: str, spans: Iterable[Span], filler: str = MASK) -> str:
    """Hides spans from later searches, keeping every offset."""
    return splice(text, ((span, filler * (span.end - span.start)) for span in spans))
