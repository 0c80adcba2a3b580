from pathlib import Path

import numpy as np
import pytest

from coursekit.outputs.runner.answers import verdict
from coursekit.outputs.runner.live import Bundle, LivePage
from coursekit.reading import parse


@pytest.mark.parametrize(
    ("expected", "given", "outcome"),
    [
        (0.46691, np.float32(0.46691), "right"),
        (0.46691, 0.467, "right"),
        (0.46691, 0.47, "right"),
        (0.50049, 0.5, "right"),
        (0.46691, 0.5, "wrong"),
        (0.46691, 0.468, "wrong"),
        (0.46691, 46.691, "wrong"),
        (0.0004, 0.0, "wrong"),
        (217.83, 218, "right"),
        (74, 74.0, "right"),
        (74, 75, "wrong"),
        (np.array([1, 2]), (1, 2), "right"),
        ([1, 2], [2, 1], "wrong"),
        ([1, 2], 1, "shape"),
        ("doğu", np.str_("doğu"), "right"),
        ("doğu", 3, "wrong"),
        (np.True_, True, "right"),
        (True, None, "wrong"),
        (np.nan, np.nan, "right"),
        (1.0, np.inf, "wrong"),
    ],
)
def test_a_variable(expected, given, outcome):
    assert verdict("a", {"a": expected}, {"a": given}, "") == outcome


@pytest.mark.parametrize(
    ("expected", "printed", "is_found"),
    [
        (0.46691, "oran: 0.4669", True),
        (0.46691, "0,47", True),
        (0.46691, "%46.7", True),
        (-0.46691, "−4.67e-01", True),
        (0.46691, "0.5", False),
        (0.46691, "-0.4669", False),
        (74, "174 ve 7.4", False),
        ([3, 0.25], "k 3\npay 0.2500", True),
        ([3, 0.25], "0.25 3", False),
        (["dogu", True], "dogu evet", True),
    ],
)
def test_a_value_that_was_only_printed(expected, printed, is_found):
    assert verdict("a", {"a": expected}, {"a": ...}, printed) == ("printed" if is_found else "missing")


def exercise(name, source):
    asked = f'    !!! istenen "İstenen"\n\n        - `{name}`: Söz.\n\n'
    return f'!!! alistirma "A"\n\n{asked}    ??? cozum "Ç"\n\n        ```python\n        {source}\n        ```\n\n'


@pytest.fixture
def live():
    text = "```python\nTOHUM = 1\nx = [TOHUM, 2]\n```\n\n" + exercise("a", "a = sum(x)") + exercise("b", "b = max(x)")
    return LivePage(Bundle(parse(text, Path("page.md")), dict.fromkeys(range(3), ""), {}, {0, 1, 2}))


def test_an_answer_is_checked_on_the_current_seed(live):
    assert live.check(0, "a = 3", {}, compare=True)["verdicts"] == {"a": "right"}
    other = {0: "TOHUM = 7\nx = [TOHUM, 2]"}
    assert live.check(0, "a = 3", other, compare=True)["verdicts"] == {"a": "wrong"}
    assert live.check(0, "a = x[0] + x[1]", other, compare=True)["verdicts"] == {"a": "right"}


def test_an_answer_reaches_neither_the_solution_nor_another_exercise(live):
    assert live.check(0, "x.append(9)\nmax = None\na = sum(x)", {}, compare=True)["verdicts"] == {"a": "wrong"}
    assert live.check(0, "", {}, compare=True)["verdicts"] == {"a": "missing"}
    assert live.check(1, "b = max(x)", {}, compare=True)["verdicts"] == {"b": "right"}
    assert live.check(1, "b = a", {}, compare=True)["failure"]["kind"] == "NameError"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (exercise("a", "b = 1"), "does not assign"),
        (exercise("a b", "a = 1"), "starts with its variable"),
        (exercise("a", "a = 1").replace("- `", "-\N{NO-BREAK SPACE}`"), "starts with its variable"),
    ],
)
def test_a_value_asked_for_must_be_one_that_the_solution_gives(text, said):
    (problem,) = parse(text, Path("page.md")).structure_problems
    assert said in problem.message
