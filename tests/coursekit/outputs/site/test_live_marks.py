import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from coursekit.outputs.site.anchors import slugify
from coursekit.outputs.site.live_marks import with_elements
from coursekit.reading import parse
from coursekit.reading.shown import site_markdown

EXTENSIONS = ["admonition", "attr_list", "tables", "toc", "pymdownx.arithmatex", "pymdownx.superfences"]
SETTINGS = {"pymdownx.arithmatex": {"generic": True}, "toc": {"slugify": slugify}}


def rendered(text):
    page = parse(f"```python\nn = 74\n```\n\n{text}\n", Path("page.md"))
    html = markdown(site_markdown(page), extensions=EXTENSIONS, extension_configs=SETTINGS)
    return BeautifulSoup(with_elements(html, page.marks), "html.parser")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[74]{=n}'ü geldi.", "74'ü geldi."),
        ("[**74**'ü]{=n} geldi.", "74'ü geldi."),
        ("`tur=[74]{=n}` idi.", "tur=74 idi."),
        ("[`74`]{=n} idi.", "74 idi."),
        ("[74]{=n}. satır", "74. satır"),
        ("| a |\n|---|\n| [74]{=n} |", "74"),
        ('!!! note "Son [74]{=n} satır"\n\n    Söz.', "Son 74 satır"),
        ("## [74]{=n}'ü", "74'ü"),
    ],
)
def test_a_number_is_an_element_wherever_it_stands(text, shown):
    soup = rendered(text)
    (number,) = soup.select("[data-number='0']")
    assert (number.string, number.find_parent(["p", "td", "h2"]).get_text()) == ("74", shown)
    assert [suffix.string for suffix in soup.select("[data-suffix='0']")] == ["ü"] * ("'" in text)
    assert max(str(soup)) < "\ue000"


def test_a_headings_address_is_unchanged():
    assert rendered("## [74]{=n}'ü").h2["id"] == "74u"


def test_a_formula_keeps_its_tex_with_the_places_open():
    (formula,) = rendered(r"$k = [74]{=n} + x$").select("[data-formula]")
    assert formula.get_text() == r"\(k = 74 + x\)"
    assert json.loads(formula["data-formula"]) == ["k = ", ["number", 0, "74"], " + x"]


def test_claims_and_a_quizs_conditions_can_be_told_apart():
    soup = rendered('[**Çok** var]{? n > 1}.\n\n!!! soru "S"\n\n    - [x] Evet. {? n > 1}\n        - Neden.')
    assert [(claim.get_text(), claim.has_attr("data-condition")) for claim in soup.select("[data-claim]")] == [
        ("Çok var", False),
        ("", True),
    ]
