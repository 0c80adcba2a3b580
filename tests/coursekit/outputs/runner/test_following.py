"""A page recomputed from the reader's code: right where it can be, and silent where it cannot."""

from collections import defaultdict
from pathlib import Path

import pytest

from coursekit.outputs.runner.following import changes
from coursekit.reading import parse


def follow(text, sources, unrunnable=()):
    page = parse(text, Path("page.md"))
    merged = defaultdict(dict)
    for step in changes(page, sources, set(range(len(page.blocks))) - set(unrunnable)):
        for kind, values in step.items():
            assert merged[kind].keys().isdisjoint(values)
            merged[kind] |= values
    return merged


def block(source):
    return f"```python\n{source}\n```\n\n"


def test_numbers_get_the_checkers_spelling_and_suffix():
    text = block("n = 74") + "[74]{=n}'ü, yüzde [7,4]{=n / 1000}, $[74{,}0]{=n}$, [çok]{? n > 100} ve [az]{? n < 100}."
    found = follow(text, {0: "n = 1272\nn"})
    assert found["output"] == {0: "1272"}
    assert found["number"] == {0: "1.272", 1: "127,2", 2: "1.272{,}0"}
    assert (found["suffix"][0], found["claim"]) == ("si", {3: True, 4: False})


def test_values_come_before_later_blocks_have_run():
    page = parse(block("a = 1") + "[1]{=a}\n\n" + block("raise KeyboardInterrupt"), Path("page.md"))
    steps = changes(page, {}, {0, 1})
    assert next(step for step in steps if step["number"])["number"] == {0: "1"}
    steps.close()


@pytest.mark.parametrize("unrunnable", [(), (1,)])
@pytest.mark.parametrize(
    "failing",
    [
        "import yok\nx = yok.f()",
        "for k in range(3):\n    x[k] = yok.f()",
        "x.update(yok.f())",
        "x[0].y += yok",
        "from yok import x",
    ],
)
def test_nothing_is_computed_from_what_a_failed_block_left_behind(failing, unrunnable):
    text = block("x = {}\nz = 5") + block(failing) + "[hepsi]{? all(x)}, [5]{=z}\n\n" + block("y = len(x)\ny")
    found = follow(text + "[0]{=y}\n\n" + block("x = y = [1]"), {}, unrunnable)
    assert (found["claim"], found["number"], set(found["output"])) == ({}, {1: "5"}, {0, 3})


def test_what_a_block_can_do_without_the_missing_package_is_kept():
    text = block("import yok\nK = 3\ndef iki(n): return 2 * n\nsonuc = yok.f()") + "[0]{=iki(K)}, [0]{=sonuc}"
    assert follow(text, {}, [0])["number"] == {0: "6"}


def test_a_chart_comes_with_its_phone_layout():
    text = (
        block("from ders.gosterim import *\ncizgi_grafigi([1, 2], {'a': {'b': [1, 2]}, 'c': {'d': [3, 4]}})")
        + "Şekil: Söz."
    )
    chart = follow(text, {})["chart"][0]
    assert (chart["wide"]["columns"], chart["narrow"]["columns"], bool(chart["datasets"])) == (2, 1, True)
