"""Figures, their phone layouts and their inline SVG, measured on what Vega draws."""

import json
from html import escape
from xml.etree import ElementTree

import altair as alt
import pytest

from coursekit.outputs.site.figures import build_figures, in_one_column, of_lesson, of_notebook
from coursekit.outputs.site.markup import parse
from coursekit.outputs.site.svg import inline
from ders.gosterim import Grafik

ROWS = [{"x": i / 7, "y": i % 5, "grup": f'<b class="a"> 0.12345 {i % 3}'} for i in range(12)]
PANEL = alt.Chart(alt.Data(values=ROWS), width=250, height=120).mark_circle(clip=True).encode(x="x:Q", y="y:Q")
SLIDER = alt.param(name="esik", value=1, bind=alt.binding_range(min=0, max=2))
DESCRIPTION = 'Sütun "<b>" için noktalar.'


def drawn(chart):
    return Grafik(chart.to_dict(), DESCRIPTION)


def width(svg):
    return float(ElementTree.fromstring(svg).get("width"))


@pytest.mark.parametrize("chart", [PANEL | PANEL, alt.concat(PANEL, PANEL, columns=2), PANEL.facet("grup:N")])
def test_the_phone_layout_fits_a_phone_and_loses_no_point(chart):
    spec = chart.to_dict()
    narrow, wide = Grafik(in_one_column(spec), "").svg(), Grafik(spec, "").svg()
    assert width(narrow) <= 360 < width(wide)
    assert narrow.count('aria-roledescription="circle"') == wide.count('aria-roledescription="circle"') > 0


def test_figures_are_numbered_and_get_only_the_files_that_they_need():
    charts = {2: drawn(PANEL), 5: drawn(PANEL | PANEL), 9: drawn(PANEL.add_params(SLIDER))}
    page = parse("".join(f'<p class="ders-caption" data-block="{block}">Blok {block}.</p>' for block in charts))
    files = build_figures(of_lesson(page, charts))
    figures = parse(str(page)).select("figure")
    assert [figure.figcaption.get_text() for figure in figures] == [
        "Şekil 1. Blok 2.",
        "Şekil 2. Blok 5.",
        "Şekil 3. Blok 9.",
    ]
    assert [figure.select_one("[role=img]:has(svg)")["aria-label"] for figure in figures] == [DESCRIPTION] * 3
    assert list(files) == ["sekil-1.json", "sekil-2.json", "sekil-2-narrow.svg", "sekil-3.json"]
    assert {figure.get(key) for figure in figures for key in ("data-chart", "data-narrow")} == {None, *files}
    assert [figure.has_attr("data-controls") for figure in figures] == [False, False, True]
    assert "esik" in [param["name"] for param in json.loads(files["sekil-3.json"])["wide"]["params"]]


def test_a_notebook_gives_the_chart_that_its_cell_drew():
    chart = drawn(PANEL)
    output = f'<div class="ders-drawn" data-description="{escape(DESCRIPTION)}">{escape(json.dumps(chart.spec))}</div>'
    page = parse(f"{output}<p>Şekil: <em>İki</em> küme.</p>")
    assert [(str(caption), found) for caption, found in of_notebook(page)] == [("<p><em>İki</em> küme.</p>", chart)]
    assert not page.select("div")


def test_inline_svg_is_lighter_with_the_same_shapes_and_text():
    svg = drawn(PANEL.encode(color="grup:N")).svg()
    small = inline(svg, "sekil-2")
    before, after = ElementTree.fromstring(svg), ElementTree.fromstring(small)
    assert len(small) < 0.8 * len(svg)
    assert [(node.tag, node.text) for node in after.iter()] == [(node.tag, node.text) for node in before.iter()]
    assert "aria-label" not in small


def test_inline_svg_keeps_its_clips_apart_from_other_figures():
    root = ElementTree.fromstring(inline(drawn(PANEL).svg(), "sekil-2"))
    ids = {node.get("id") for node in root.iterfind(".//*[@id]")}
    assert ids
    assert all(name.startswith("sekil-2-") for name in ids)
    assert {node.get("clip-path") for node in root.iterfind(".//*[@clip-path]")} == {f"url(#{name})" for name in ids}
