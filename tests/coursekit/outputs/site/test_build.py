"""A build from a one-page folder, with the real configuration and the checking hook."""

import json

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from nbclient.exceptions import CellExecutionError

from coursekit.outputs.site import reference
from coursekit.reading import DOCS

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
            nav=["page.md", "karar-defteri.md"],
            hooks=["src/coursekit/outputs/site/hooks.py"],
        )
        build(config)

    return build_page


def test_a_page_reports_its_checks_and_its_notebook_carries_outputs(build_page, tmp_path):
    build_page(PAGE)
    html = (tmp_path / "site/page/index.html").read_text("utf-8")
    assert "Noktaların 74'ü kararsız." in html
    assert "1 kod bloğu ve 1 sayı" in html
    cells = json.loads((tmp_path / "site/defterler/page.ipynb").read_bytes())["cells"]
    assert cells[1]["outputs"][0]["text"] == "74\n"


def test_a_wrong_number_leaves_no_site(build_page, tmp_path, caplog):
    with pytest.raises(Abort):
        build_page(PAGE.replace("[74]", "[84]"))
    assert "page.md:16: written 84'ü, computed 74'ü" in caplog.text
    assert not list(tmp_path.glob("site/**/*.html"))


def test_a_cell_that_fails_only_in_the_notebook_fails_the_build(build_page, tmp_path):
    with pytest.raises(CellExecutionError):
        build_page(PAGE + "\n```python\nassert 'get_ipython' not in globals()\n```\n")
    assert not list(tmp_path.glob("site/**/*.html"))
