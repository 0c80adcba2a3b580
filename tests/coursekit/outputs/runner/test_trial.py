import pickle
from pathlib import Path

from coursekit.checking.workers import run
from coursekit.outputs.runner.trial import try_page
from coursekit.reading import parse


def tried(text):
    page = parse(text, Path("page.md").resolve())
    record = run(page)
    assert not record.errors
    return try_page(page, record)


def blocks(*sources):
    return "".join(f"```python\n{source}\n```\n\n" for source in sources)


def test_other_packages_are_out_of_reach_however_they_are_imported():
    sources = [
        "import numpy as np, statistics, ders.veri\nprint(np.ones(2).sum())",
        "import pandas",
        "from ders import KarisimModeli",
        "import yaml",
        "pandas.__name__",
        "print(statistics.mean([1, 3]))",
    ]
    assert tried(blocks(*sources)).runnable == [0, 5]


def test_a_block_that_only_uses_the_results_of_a_missing_package_runs():
    sources = [
        "import numpy as np\nfrom scipy.stats import rankdata\nsira = rankdata([3, 1, 2]).astype(int)\n"
        "def f(x): return rankdata(x)",
        "print(np.bincount(sira))",
        "print(f([1]))",
    ]
    assert tried(blocks(*sources)).runnable == [1]


def test_a_page_on_which_only_silent_blocks_run_gets_no_button():
    assert tried(blocks("x = 1", "import scipy\nx")).runnable == []


def test_charts_are_tried_and_hidden_blocks_are_not_offered():
    chart = "from ders.gosterim import cubuk_grafigi\ncubuk_grafigi(['a'], [1])"
    assert tried(f"<!-- python\nx = 1\n-->\n\n{blocks(chart)}Şekil: Söz.\n").runnable == [1]


def test_only_an_exercise_whose_solution_runs_by_itself_can_be_checked():
    def exercise(name, source):
        asked = f'    !!! istenen "İstenen"\n\n        - `{name}`: Söz.\n\n'
        return f'!!! alistirma "A"\n\n{asked}    ??? cozum "Ç"\n\n        ```python\n        {source}\n        ```\n\n'

    text = blocks("x = 1\nx") + exercise("a", "a = x") + exercise("b", "b = a") + exercise("c", "import scipy; c = 1")
    assert tried(text).checkable == [0]


def test_the_browser_is_not_told_where_the_site_was_built():
    assert str(pickle.loads(tried(blocks("1")).bundle).page.path) == "page.md"
