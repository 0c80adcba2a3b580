"""Claims about the method."""

import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.checking import seeds
from coursekit.files import ROOT
from coursekit.reading import read

OWN = 20260218
OTHERS = seeds.other_seeds(OWN)
CODE = f"```python\nTOHUM = {OWN}\n```\n\n"


@pytest.fixture
def on_other_seeds(save):
    def problems(text):
        page = read(save(CODE + text))
        return "\n".join(map(page.describe, seeds.problems(page)))

    return problems


def test_nine_of_ten_pass_and_eight_do_not(on_other_seeds):
    assert on_other_seeds(f"[hep]{{! TOHUM not in {OTHERS[:1]}}} [burada]{{? TOHUM == {OWN}}}") == ""
    problem = on_other_seeds(f"[hep]{{! TOHUM not in {OTHERS[3:5]}}}")
    assert problem.startswith('page.md:5: false claim "hep"')
    assert "on 2 of 10 other seeds" in problem
    assert f"Seeds: {OTHERS[3]}, {OTHERS[4]}" in problem


def test_a_seed_on_which_the_claim_cannot_be_evaluated_counts_against_it(on_other_seeds):
    raising = f"assert TOHUM == {OWN}\nx = 1"
    assert "AssertionError" in on_other_seeds(f"```python\n{raising}\n```\n\n[hep]{{! TOHUM > 0}}")
    assert "on 10 of 10" in on_other_seeds(f"<!-- python\n{raising}\n-->\n\n[hep]{{! x == 1}}")
    assert on_other_seeds(f"<!-- python\n{raising}\n-->\n\n[hep]{{! TOHUM > 0}}") == ""


def test_a_wrong_option_must_stay_wrong(on_other_seeds):
    text = '!!! soru "Soru"\n\n    - [x] Bu. {! TOHUM > 0}\n        - Evet.\n'
    text += f"    - [ ] Şu. {{! TOHUM != {OWN}}}\n        - Hayır."
    assert on_other_seeds(text).startswith("page.md:9: this option is not ticked")


def test_the_ordinary_check_runs_the_pages_own_seed_once(check, tmp_path):
    log = tmp_path / "seeds.txt"
    logging = f"<!-- python\nwith open({str(log)!r}, 'a') as file:\n    print(TOHUM, file=file)\n-->\n\n"
    assert "false claim" in check(f"{CODE}{logging}[hep]{{! TOHUM != {OWN}}}")
    assert log.read_text().split() == [str(OWN)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("```python\nx = 1\n```\n\n[hep]{! x > 0}", "needs exactly one `TOHUM"),
        (CODE + CODE + "[hep]{! TOHUM > 0}", "needs exactly one `TOHUM"),
        (CODE + "$[x > y]{! TOHUM > 0}$", "put the mark around it"),
    ],
)
def test_a_claim_that_could_not_be_tried_or_flagged_is_refused(check, text, problem):
    assert problem in check(text)


@given(st.integers(0, 2**32))
def test_the_seeds_are_far_from_the_pages_and_from_each_other(own):
    tried = seeds.other_seeds(own)
    assert len(tried) == 10
    assert min(abs(a - b) for a, b in combinations([own, *tried], 2)) > 10_000_000


def test_pytest_collects_the_other_seeds_with_the_page(tmp_path):
    (tmp_path / "conftest.py").write_bytes((ROOT / "conftest.py").read_bytes())
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/page.md").write_text(f"{CODE}[hep]{{! TOHUM == {OWN}}}")
    (tmp_path / "README.md").write_text("56 times as fast")
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "on 10 of 10 other seeds" in done.stdout
    assert "README.md:1: unmarked number 56" in done.stdout
    assert "2 failed, 1 passed" in done.stdout
