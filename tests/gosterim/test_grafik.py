"""What holds for every chart: a valid, self-contained spec in which users' text stays text."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import altair as alt
import jsonschema
import pytest
import vl_convert

from ders import gosterim as g

SCHEMA = jsonschema.Draft7Validator(alt.vegalite.v6.schema.core.load_schema())
AWKWARD = ["<b>", "a.b[0]", "</script>", "'\"\\", "__proto__", "constructor", "İşğ{x}:Q"]


def strings_under(node, keys):
    """Every string that is the value of one of these keys, at any depth."""
    pairs = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, value in pairs:
        if key in keys and isinstance(value, str):
            yield value
        yield from strings_under(value, keys)


def spoken(node):
    """The labels that a screen reader can reach."""
    if node.get("aria-hidden") == "true":
        return []
    return [*filter(None, [node.get("aria-label")]), *(label for child in node for label in spoken(child))]


def test_spec_is_valid_json_and_valid_vega_lite(example):
    spec = example("ad").spec
    SCHEMA.validate(json.loads(json.dumps(spec, allow_nan=False)))
    assert re.findall(r"https?://[^\"]+", json.dumps(spec)) == [spec["$schema"]]


def test_same_input_gives_the_same_chart_and_it_pickles(example):
    assert pickle.loads(pickle.dumps(example("ad"))) == example("ad")


@pytest.mark.parametrize("text", AWKWARD)
def test_user_text_is_drawn_as_written(example, draw, text):
    chart, plain = example(text), example("ad")
    drawn = draw(chart)
    assert text in drawn.texts
    assert len(drawn.marks("symbol")) == len(draw(plain).marks("symbol"))
    code = {"field", "expr", "filter", "calculate", "labelExpr", "test", "signal"}
    assert list(strings_under(chart.spec, code)) == list(strings_under(plain.spec, code))


def test_svg_is_well_formed_turkish_and_follows_the_page_colour(example):
    chart = example('<b>&"')
    root = ElementTree.fromstring(chart.svg())
    assert spoken(root) == [chart.aciklama]
    texts = list(root.iter("{http://www.w3.org/2000/svg}text"))
    assert {text.get("fill") for text in texts} == {"currentColor"}
    assert not re.search(r"\d\.\d{1,2}\b|\bnan\b|NaN|undefined|np\.", " ".join("".join(t.itertext()) for t in texts))
    assert not re.search(r"\d\.\d|\bnan\b|np\.", chart.aciklama)


def test_fits_the_column_and_a_phone(example, draw):
    chart = example("ort_tuketim")
    assert draw(chart).width <= 700
    assert draw(replace(chart, spec={**chart.spec, "columns": 1})).width <= 420


def test_notebook_forms(example):
    chart = example("ad")
    bundle = chart._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.vegalite.v5+json", "image/svg+xml", "text/plain"}
    assert bundle["text/plain"] == repr(chart) == chart.aciklama
    # An image cannot see the notebook's theme, so it brings its own background.
    assert re.match(r'<svg color="black"[^>]*><rect [^>]*fill="white"', bundle["image/svg+xml"])
    assert ">ad<" in vl_convert.vegalite_to_svg(bundle["application/vnd.vegalite.v5+json"], vl_version="5.20")


def test_only_charts_with_controls_are_interactive():
    assert g.kararsizlik_grafigi([1, 2], [[1, 0], [0, 1]]).etkilesimli
    assert not g.kismi_bagimlilik_grafigi(["a", "b"], [[1, 2]]).etkilesimli


def test_saved_files(tmp_path):
    chart = g.cubuk_grafigi(["</script><b>ş"], [1234.5])
    for name in ("a.svg", "a.PNG", "a.html"):
        chart.kaydet(tmp_path / name)
    assert "1.234,50" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert (page.count("</script>"), page.count("<script>"), page.count("<b>ş")) == (2, 2, 0)
    assert json.loads(re.search(r"^const spec = (.*);$", page, re.MULTILINE)[1]) == chart.spec
    with pytest.raises(ValueError, match=r"\.svg, \.png ya da \.html"):
        chart.kaydet(tmp_path / "a.jpg")


def test_every_chart_builds_with_numpy_and_altair_alone():
    code = """
import runpy, sys
from unittest.mock import MagicMock

class Browser:
    allowed = None
    def find_spec(self, name, *_):
        top = name.partition(".")[0]
        if top in ("scipy", "pandas", "sklearn", "polars", "pyarrow") or self.allowed and top not in self.allowed:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Browser())
import altair, numpy as np
Browser.allowed = {*sys.stdlib_module_names, "ders", "lazy_loader", "numpy", "altair", "narwhals"}
sys.modules.update(pytest=MagicMock(), vl_convert=MagicMock())
examples = runpy.run_path(sys.argv[1])["EXAMPLES"]
del sys.modules["pytest"], sys.modules["vl_convert"]
print(*(name for name, make in examples.items() if make("ad").spec))
"""
    conftest = Path(__file__).with_name("conftest.py")
    run = subprocess.run([sys.executable, "-c", code, conftest], capture_output=True, text=True, check=False)
    built = {f"{name}_grafigi" for name in run.stdout.split()}
    assert built == {name for name in g.__all__ if name.endswith("_grafigi")}, run.stderr


def test_heavy_packages_load_only_when_needed():
    code = """
import sys
import ders.gosterim as g
loaded = lambda: print([name for name in ("altair", "vl_convert", "scipy") if name in sys.modules])
g.Grafik; loaded()
g.cubuk_grafigi(["a"], [1]); loaded()
import altair; print(altair.utils.schemapi.DEBUG_MODE)
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == ["[]", "['altair']", "True"]
