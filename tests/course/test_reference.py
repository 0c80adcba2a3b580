import re

import pytest

from coursekit.checking.comparing import Checked
from coursekit.checking.workers import run
from coursekit.outputs.site import reference


@pytest.mark.parametrize("page", reference.pages(), ids=lambda page: page.path.stem)
def test_the_docstrings_examples_and_numbers_hold(page):
    result = Checked(page, run(page))
    assert result.report() == []
    assert result.counts()["blocks"] > 0


def test_every_constant_has_a_meaning():
    rows = [row for page in reference.pages() for row in re.findall(r"^\| `([A-Z_]+)` \|.*\|(.*)\|$", page.text, re.M)]
    assert rows
    assert [name for name, meaning in rows if not meaning.strip()] == []


def test_a_result_is_linked_from_its_function_and_shows_no_constructor():
    text = next(page.text for page in reference.pages() if page.path.stem == "yorumlama")
    entry = text.partition("## Sonuç: `Onem`")[2].partition("###")[0]
    assert "→ [`Onem`](#sonuc-onem)" in text
    assert "`dataframe()`" in entry
    assert "Onem(" not in entry
    assert not re.search("<(class|function|factory)", text)
