"""A build from a one-page folder, with the real configuration."""

import codecs
from textwrap import indent
from xml.etree import ElementTree

import nbformat
import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from nbclient.exceptions import CellExecutionError

from coursekit.files import DOCS, ROOT
from coursekit.outputs.site import reference, wheel
from coursekit.outputs.site.markup import parse

PAGE = """---
notebook: true
---

# Deneme

```python
n = 70 + 4
print(n)
```

```text
74
```

Noktaların [74]{=n}'ü kararsız.
"""


@pytest.fixture
def build_page(save, tmp_path, monkeypatch):
    monkeypatch.setattr(reference, "pages", list)

    def build_page(text):
        (tmp_path / "docs").mkdir()
        save(text).rename(tmp_path / "docs/page.md")
        monkeypatch.chdir(DOCS.parent)
        config = load_config(
            "mkdocs.yml",
            docs_dir=str(tmp_path / "docs"),
            site_dir=str(tmp_path / "site"),
            nav=["page.md", "karar-defteri.md", "basvuru/kaynak-kodu.md"],
        )
        build(config)

    return build_page


def test_a_page_reports_its_checks_and_its_notebook_carries_outputs(build_page, tmp_path, capfd):
    build_page(PAGE)
    html = (tmp_path / "site/page/index.html").read_text("utf-8")
    assert "Noktaların 74'ü kararsız." in parse(html).get_text()
    assert "1 kod bloğu ve 1 sayı" in html
    assert "Yöntem hakkında" not in html
    _, install, _, code, _ = nbformat.read(tmp_path / "site/defterler/page.ipynb", 4).cells
    assert f'%pip install --quiet "{wheel.name()}"' in install.source
    assert code.outputs[0].text == "74\n"
    assert "WARNING" not in capfd.readouterr().err


def test_a_page_links_to_its_markdown_the_librarys_code_and_the_repository(build_page, tmp_path, monkeypatch):
    monkeypatch.setenv("REPOSITORY_URL", "https://example.org/depo")
    build_page(PAGE)
    folder = tmp_path / "site/page"
    own, library, repository = (
        link["href"] for link in parse((folder / "index.html").read_text("utf-8")).select(".ders-sources a")
    )
    assert (folder / own).read_bytes() == codecs.BOM_UTF8 + PAGE.encode()
    em = parse((folder / library / "index.html").read_text("utf-8")).find("a", string="em.py")["href"]
    assert (folder / library / em).read_text("utf-8-sig") == (ROOT / "src/ders/kumeleme/em.py").read_text("utf-8")
    assert repository == "https://example.org/depo"


def test_the_notebooks_page_folds_a_solution_with_its_code_and_figure(build_page, tmp_path):
    solution = "Yanıt.\n\n```python\nimport matplotlib.pyplot as plt\nplt.plot([1, n])\n```\n\nŞekil: Bir çizgi.\n"
    build_page(f'{PAGE}\n??? cozum "Çözüm"\n\n{indent(solution, "    ")}\nSonrası.\n')
    page = parse((tmp_path / "site/defterler/page/index.html").read_text("utf-8"))
    (fold,) = page.select("details:not([open])")
    assert [part.name for part in fold.find_all(True, recursive=False)] == ["summary", "p", "div", "figure"]


def test_a_claim_about_the_method_is_flagged_and_explained_but_not_tried(build_page, tmp_path):
    build_page(PAGE + "\n```python\nTOHUM = 1\n```\n\n[**Hep** öyle]{! TOHUM == 1}, [burada böyle]{? n > 1}.")
    page = parse((tmp_path / "site/page/index.html").read_text("utf-8"))
    (claim,) = page.select(".ders-method")
    assert str(claim.strong) == "<strong>Hep</strong>"
    assert claim.get_text() == "Hep öyle"
    assert "başka 10 tohumla" in claim.abbr["title"]
    assert claim.abbr["title"] in page.select_one(".ders-legend").get_text()


def test_a_matplotlib_figure_is_shown_on_the_page_and_in_its_notebook(build_page, tmp_path):
    build_page(PAGE + "\n```python\nimport matplotlib.pyplot as plt\nplt.plot([1, n])\n```\n\nŞekil: Bir çizgi.\n")
    for folder in (tmp_path / "site/page", tmp_path / "site/defterler/page"):
        page = parse((folder / "index.html").read_text("utf-8"))
        assert page.figure.figcaption.get_text() == "Şekil 1. Bir çizgi."
        assert page.figure.img["alt"] == "Bir çizgi."
        assert ElementTree.parse(folder / page.figure.img["src"]).getroot().tag.endswith("svg")
        assert "Line2D" not in page.get_text()


def test_a_wrong_number_leaves_no_site(build_page, tmp_path, caplog):
    with pytest.raises(Abort):
        build_page(PAGE.replace("[74]", "[84]"))
    assert "page.md:16: written 84'ü, computed 74'ü" in caplog.text
    assert not list(tmp_path.glob("site/**/*.html"))


def test_a_cell_that_fails_only_in_the_notebook_fails_the_build(build_page, tmp_path):
    with pytest.raises(CellExecutionError):
        build_page(PAGE + "\n```python\nassert 'get_ipython' not in globals()\n```\n")
    assert not list(tmp_path.glob("site/**/*.html"))
