from pathlib import Path

from coursekit.checking.workers import run
from coursekit.outputs.runner.trial import candidates, runnable
from coursekit.reading import parse


def passing(*blocks):
    return runnable(tuple((index, *block) for index, block in enumerate(blocks)))


def test_other_packages_are_out_of_reach_however_they_are_imported():
    assert passing(
        ("import numpy as np, statistics, ders.veri\nprint(np.ones(2).sum())", "2.0"),
        ("import pandas", ""),
        ("from ders import KarisimModeli", ""),
        ("import yaml", ""),
        ("pandas.__name__", "'pandas'"),
        ("print(statistics.mean([1, 3]))", "2"),
    ) == [0, 5]


def test_a_block_that_fails_leaves_no_trace():
    assert passing(
        ("x, y = [], 1", ""),
        ("x.append(1)\ny = 2\nimport scipy", ""),
        ("x, y", "([1], 2)"),
        ("x, y", "([], 1)"),
    ) == [0, 3]


def test_a_page_on_which_only_silent_blocks_run_gets_no_button():
    assert passing(("x = 1", ""), ("import scipy\nx", "1")) == []


def test_hidden_blocks_and_chart_blocks_are_not_tried():
    text = (
        "<!-- python\nx = 1\n-->\n\n```python\ny = 2\n```\n\nŞekil: Söz.\n\n```python\n1 + 2\n```\n\n```text\n3\n```\n"
    )
    page = parse(text, Path("page.md"))
    assert candidates(page, run(page).outputs) == ((2, "1 + 2", "3"),)
