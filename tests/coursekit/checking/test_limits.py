"""Code that never ends, or that takes Python down with it."""

import pytest

from coursekit.checking.updating import update
from coursekit.checking.workers import TIME_LIMIT
from coursekit.files import ROOT

LIMITED = "---\ntime_limit: 0.5\n---\n\nSöz.\n\n"


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n    pass",
        "import time\nwhile True:\n    try:\n        time.sleep(9)\n    except BaseException:\n        pass",
        "sum(range(10**15))",
    ],
)
def test_a_block_that_never_ends_is_named_and_the_next_page_runs(check, code):
    assert (
        check(f"{LIMITED}```python\n{code}\n```\n") == "page.md:7: the block did not end within the time limit of 0.5 s"
    )
    assert check("```python\nx = 1\n```\n\n[1]{=x}") == ""


def test_a_mark_has_the_limit_too_and_update_leaves_its_page_alone(save):
    text = LIMITED + "```python\nn = 10**15\n```\n\n[0]{=n} [0]{=sum(range(n))}"
    path = save(text)
    assert update(path)[1][0] == "page.md:11: `sum(range(n))` did not end within the time limit of 0.5 s"
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("import os\nos._exit(0)", "page.md:1: the block ended the Python process"),
        ("while True:\n    print('x' * 999)", "may print at most"),
        ("input()", "EOFError"),
    ],
)
def test_other_runaways_are_stopped(check, code, problem):
    assert problem in check(f"```python\n{code}\n```\n")


def test_the_limit_is_the_one_that_authors_are_told():
    assert f"{TIME_LIMIT} seconds" in (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
