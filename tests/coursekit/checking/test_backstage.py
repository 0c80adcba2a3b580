"""What readers cannot see may not change what they can."""

import pytest

VISIBLE = """```python
from functools import cached_property

import numpy as np
import pandas as pd

from ders.veri import Akis


class Model:
    size = 1

    @cached_property
    def double(self):
        return 2 * self.size


n, items, x, akis, model = 74, [1], np.zeros(3), Akis(1), Model()
table = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
_ = None


def grow():
    items.append(2)
```

"""


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("n = 75", "n"),
        ("del n", "n"),
        ("for n in range(3): pass", "n"),
        ("items.append(2)", "items"),
        ("grow()", "items"),
        ("view = x[1:]\nview += 1", "x"),
        ("drawn = akis.dizi(1)", "akis"),
        ("model.size = 2", "model"),
        ("table.loc[0, 'a'] = 5", "table"),
        ("np.random.seed(0)", "the global random generator"),
    ],
)
def test_a_hidden_block_may_not_change_a_visible_name(check, code, name):
    expected = f"page.md:27: this hidden block changes what the reader's code holds ({name})"
    assert expected in check(f"{VISIBLE}<!-- python\n{code}\n-->\n")


@pytest.mark.parametrize("mark", ["[1]{=items.pop()}", "[75]{=(n := n + 1)}"])
def test_nor_may_a_mark(check, mark):
    assert "page.md:29: this mark" in check(f"{VISIBLE}[3]{{=len(x)}}\n\n{mark}")


def test_reading_and_copying_change_nothing(check):
    hidden = (
        "import numpy as np\ny, _ = x + 1, 0\ny += model.double\nsums = table.groupby('b').sum()\ncells = table.values"
    )
    assert check(f"{VISIBLE}<!-- python\n{hidden}\n-->\n\n[3]{{=y[0]}} [2]{{=len(table.describe().T) + 1}}") == ""
