import inspect
import re
from operator import attrgetter

import pytest

import ders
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
    result = text.partition("## Sonuç: `Onem`")[2].partition("###")[0]
    assert "→ [`Onem`](#sonuc-onem)" in text
    assert "`dataframe()`" in result
    assert "Onem(" not in result
    assert not re.search("<(class|function|factory)", text)


def entry(stem, name):
    text = next(page.text for page in reference.pages() if page.path.stem == stem)
    return re.split(r"\n##+ ", text.partition(f"# `{name}`\n")[2])[0]


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        *(("kumeleme", name) for name in ("KarisimModeli", "bic_analizi", "kazanc_analizi", "kirilganlik_analizi")),
        *(("yorumlama", f"Aciklayici{method}") for method in ("", ".katki", ".vekil", ".onem", ".denetle")),
    ],
)
def test_a_main_name_lists_every_argument_and_then_an_example(stem, name):
    arguments, _, example = entry(stem, name).partition("**Argümanlar**")[2].partition("**Örnek**")
    listed = re.findall(r"\w+", " ".join(re.findall(r"^- (.*?):", arguments, re.M)))
    assert listed == [p for p in inspect.signature(attrgetter(f"{stem}.{name}")(ders)).parameters if p != "self"]
    assert example.startswith("\n\n```python")


def test_a_page_opens_with_its_main_name_and_one_table_holds_every_limit():
    front, clustering, *_ = reference.pages()
    headings = re.findall(r"^## (.*)", clustering.text, re.M)
    assert headings[:3] == [
        "`KarisimModeli`",
        "`bic_analizi`",
        "Sonuç: `BicTablosu`",
    ]
    limits = {name for package in (ders.kumeleme, ders.yorumlama) for name in dir(package) if "EN_COK" in name}
    assert set(re.findall(r"^\| `(EN_COK\w+)`", front.text, re.M)) == limits
