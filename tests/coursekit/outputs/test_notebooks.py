"""A notebook's Markdown, as a CommonMark renderer such as Jupyter's shows it."""

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_notebook

from coursekit.checking.workers import run
from coursekit.outputs.notebooks import executed
from coursekit.outputs.notebooks.cells import as_bytes, notebook
from coursekit.reading import read


@pytest.fixture
def cells(save):
    def cells(text):
        page = read(save(text))
        made = nbformat.reads(as_bytes(notebook(page, run(page))).decode(), 4)
        nbformat.validate(made)
        return made.cells

    return cells


@pytest.mark.parametrize(
    "prose",
    [
        r"$\frac{.5x}{y}$ ve $f[i](x)$",
        "$$\n\\frac{.5x}{y}\n$$",
        "`a[i](j)` ve `{#a}`, `<!-- x -->`",
        "[Bağ](https://a.org/b_(c))",
        "| a | b |\n|--:|---|\n| `x` | y |",
        "1. bir\n   sürer\n2. iki",
        "> Alıntı\n> sürer.\n>\n> Son.",
        '```json\n{"a": "[x](y)"}\n\n## b\n```',
    ],
)
def test_ordinary_markdown_is_as_on_the_page(cells, prose):
    assert [cell.source for cell in cells(prose)] == [prose]


def test_only_the_sites_own_syntax_is_dropped(cells):
    text = "## Başlık {#a}\n\n[İç `x[0]`](a.md){ .md-button }, [dış][b], <a href='c'>ham</a>.\n\n[b]: https://a.org"
    assert cells(text)[0].source == "## Başlık\n\nİç `x[0]`, [dış](https://a.org), ham."


def test_a_box_inside_a_list_stays_inside_it(cells):
    (cell,) = cells('- Önce.\n\n    !!! note "Başlık"\n\n        İç\n        sürer.\n\n        - Alt.\n\n- Sonra.')
    html = MarkdownIt().render(cell.source).replace("\n", "")
    assert html == (
        "<ul><li><p>Önce.</p><p><strong>Başlık</strong></p><p>İçsürer.</p><ul><li>Alt.</li></ul></li>"
        "<li><p>Sonra.</p></li></ul>"
    )


def test_text_after_a_block_in_a_list_is_not_taken_for_code(cells):
    made = cells("1. Önce.\n\n    ```python\n    n = 74\n    ```\n\n    [74]{=n}. satır.\n\n2. Sonra.")
    assert [cell.source for cell in made] == ["1. Önce.", "n = 74", "74\\. satır.\n\n2. Sonra."]


def test_a_matplotlib_figure_is_stored(cells):
    code, _ = cells("```python\nimport matplotlib.pyplot as plt\nplt.title('Deneme')\n```\n\nŞekil: Söz.")
    (output,) = code.outputs
    assert "Deneme" in output.data["image/svg+xml"]


def test_a_kernel_takes_one_core_since_notebooks_run_side_by_side():
    source = "import sklearn.cluster, threadpoolctl\nprint({p['num_threads'] for p in threadpoolctl.threadpool_info()})"
    notebook = new_notebook(cells=[new_code_cell(source)])
    executed.execute(notebook, 60)
    assert notebook.cells[0].outputs[0].text == "{1}\n"
