"""Turns captions into numbered figures.

Each holds a static SVG, which needs no script and prints. Its phone layout and its live chart are files beside
the page, which web/theme/assets/figures.js fetches when they are needed.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from bs4 import Tag

from coursekit.checking.record import Chart, Plot
from coursekit.outputs.layouts import for_the_page, in_one_column
from ders.gosterim import Grafik

from .markup import Raw, element
from .svg import inline

Captioned = tuple[Tag, Chart]


def of_lesson(page: Tag, charts: Mapping[int, Chart]) -> Iterator[Captioned]:
    for caption in page.select(".ders-caption"):
        yield caption, charts[int(str(caption["data-block"]))]


def of_notebook(page: Tag) -> Iterator[Captioned]:
    """The charts that the cells drew, as the notebook template hands them on, each with the paragraph after it."""
    for drawn in page.select(".ders-drawn"):
        caption = drawn.find_next_sibling("p")
        assert caption is not None
        caption.contents[0].replace_with(caption.contents[0].get_text().removeprefix("Şekil:").lstrip())
        content, description = drawn.extract().get_text(), drawn.get("data-description")
        yield caption, Plot(content, ()) if description is None else Grafik(json.loads(content), str(description))


def build_figures(captioned: Iterable[Captioned]) -> dict[str, str]:
    """Returns the files that go beside the page, by name."""
    files = {}
    for number, (caption, chart) in enumerate(captioned, start=1):
        name = f"sekil-{number}"
        figure = caption.wrap(element("figure", "ders-figure", id=name))
        if isinstance(chart, Plot):
            # A file of its own, since Matplotlib's SVG brings styles that would reach the whole page.
            files[f"{name}.svg"] = chart.svg
            figure.insert(0, element("img", "ders-plot", src=f"{name}.svg", alt=" ".join(caption.get_text().split())))
        else:
            files |= _draw(chart, figure, name)
        caption.name = "figcaption"
        caption.insert(0, element("strong", "ders-figure-number", f"Şekil {number}."), " ")
    return files


def _draw(chart: Grafik, figure: Tag, name: str) -> dict[str, str]:
    static = element("div", "ders-static", Raw(inline(_svg(_key(chart.spec)), name)))
    figure.insert(0, element("div", "ders-picture", static, role="img", aria_label=chart.aciklama))
    figure["data-chart"] = file = f"{name}.json"
    files = {file: json.dumps(for_the_page(chart), ensure_ascii=False, separators=(",", ":"))}
    narrow = in_one_column(chart.spec)
    if chart.etkilesimli:
        figure["data-controls"] = ""
    elif narrow != chart.spec:
        figure["data-narrow"] = file = f"{name}-narrow.svg"
        files[file] = inline(_svg(_key(narrow)), f"{name}-narrow")
    return files


def _key(spec: dict[str, Any]) -> str:
    """A lesson, its notebook and each rebuild of a preview draw the same chart; it is rendered once."""
    return json.dumps(spec, sort_keys=True)


@lru_cache(maxsize=256)
def _svg(spec: str) -> str:
    return Grafik(json.loads(spec), "").svg()
