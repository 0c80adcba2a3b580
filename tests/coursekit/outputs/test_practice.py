"""The notebook that a reader downloads: its install cell, and its exercises."""

from unittest.mock import Mock

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from markdown_it import MarkdownIt
from nbformat.v4 import new_notebook

from coursekit.checking.workers import run
from coursekit.outputs.notebooks import executed, practice
from coursekit.outputs.notebooks.cells import notebook
from coursekit.outputs.notebooks.installing import with_install
from coursekit.outputs.site.markup import parse
from coursekit.reading import read

LESSON = """!!! alistirma "Toplam"

    Toplayın.

    !!! istenen "İstenen değerler"

        - `toplam`

    ??? ipucu "İpucu"

        Parmakla sayın.

    ??? cozum "Çözüm"

        Yanıt şöyle:

        ```python
        toplam = 70 + 4
        print(toplam)
        ```

        ```text
        74
        ```

Sonrası.

```python
print(toplam + 1)
```

```text
75
```
"""
WHEEL = "indir/ders-1-py3-none-any.whl"


@pytest.fixture
def download(save):
    page = read(save(LESSON))
    made = with_install(notebook(page, run(page), practice.for_download(page.body)), WHEEL, None)
    nbformat.validate(made)
    return made


def test_the_hint_and_the_solution_are_folded_around_a_cell_for_the_reader(download):
    question, empty, solution, code, after, _ = download.cells[2:]
    asked, solved = (parse(MarkdownIt().render(cell.source)) for cell in (question, solution))
    assert asked.details.extract().get_text().split() == ["İpucu", "Parmakla", "sayın."]
    assert " ".join(asked.get_text().split()) == "Alıştırma: Toplam Toplayın. İstenen değerler toplam"
    assert (empty.cell_type, empty.source) == ("code", "# Kodunuzu buraya yazın.")
    assert [part.get_text() for part in solved.details.extract()("pre")] == ["toplam = 70 + 4\nprint(toplam)\n", "74\n"]
    assert not solved.get_text().strip()
    assert code.metadata.jupyter.source_hidden
    assert code.source.startswith("#")
    assert code.outputs == []
    assert after.source == "Sonrası."


def test_a_solutions_code_still_runs_and_an_installed_library_is_left_alone(download):
    executed.execute(download, 60)
    printed = [[output.text for output in cell.outputs] for cell in download.cells if cell.cell_type == "code"]
    assert printed == [[], [], ["74\n"], ["75\n"]]


@pytest.mark.parametrize(
    ("site", "source"), [(None, "ders-1-py3-none-any.whl"), ("https://a.org/b/", f"https://a.org/b/{WHEEL}")]
)
def test_a_missing_library_is_installed_from_the_site_or_from_beside_the_notebook(monkeypatch, site, source):
    _, code = with_install(new_notebook(), WHEEL, site).cells
    monkeypatch.setattr("importlib.metadata.distributions", lambda name: iter([]))
    shell = Mock()
    exec(TransformerManager().transform_cell(code.source), {"get_ipython": lambda: shell})
    shell.run_line_magic.assert_called_once_with("pip", f'install --quiet "{source}"')
