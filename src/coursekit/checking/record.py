"""What one run of a page gave. Every output is made from the page's reading and this."""

from dataclasses import dataclass, field
from typing import TypeAlias

from coursekit.reading.spans import Problem
from ders.gosterim import Grafik

Value: TypeAlias = bool | int | float | str | None


@dataclass(frozen=True)
class Plot:
    """A Matplotlib figure, drawn. `texts` are its titles, labels and notes."""

    svg: str
    texts: tuple[str, ...]


Chart: TypeAlias = Grafik | Plot


@dataclass
class Record:
    """Keys index `page.blocks` or `page.marks`, so a record also serves the page with other literals."""

    outputs: dict[int, str] = field(default_factory=dict)
    charts: dict[int, Chart] = field(default_factory=dict)
    values: dict[int, Value] = field(default_factory=dict)
    # The numbers that the reader's code gave to each name that the prose quotes as `name=number`.
    settings: dict[str, set[float]] = field(default_factory=dict)
    # The plain data that each visible block defined, pickled by name.
    data: dict[int, dict[str, bytes]] = field(default_factory=dict)
    errors: list[Problem] = field(default_factory=list)
