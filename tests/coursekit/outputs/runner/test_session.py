import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.outputs.runner.session import OUTPUT_LIMIT, Cell, Session


@pytest.fixture(autouse=True)
def own_numpy_settings():
    with np.printoptions(), np.errstate():
        yield


def cells(*sources):
    return [Cell(number, source) for number, source in enumerate(sources, start=1)]


def listening(kind):
    heard = []
    return Session(lambda event, value: event == kind and heard.append(value)), heard


@pytest.mark.parametrize(
    ("setup", "use"),
    [
        ("x = 1", "x += 1\nx"),
        ("x = 1", "print(x)\ndel x"),
        ("x = []", "x.append(1)\nx"),
        ("from ders.veri import Akis\nakis = Akis(1)", "akis.dizi(2)"),
        ("import numpy as np\nrng = np.random.default_rng(1)", "rng.random()"),
        ("import numpy as np\nnp.random.seed(1)", "np.random.rand()"),
        ("import random\nrandom.seed(1)", "random.random()"),
        ("import numpy as np\na = np.zeros((4, 4))\nb = a[::2].T", "a += 1\nb.sum()"),
        ("import numpy as np", "print(np.array([1 / 3]))\nnp.set_printoptions(precision=2)"),
        ("squares = (i * i for i in range(9))", "next(squares)"),
        ("def f(seen=[]):\n    seen.append(1)\n    return seen", "f()"),
        ("def make():\n    seen = []\n    return lambda: seen.append(1) or seen\nf = make()", "f()"),
        ("class C:\n    n = 0", "C.n += 1\nC.n"),
        ("class C: pass\nc = C()\nc.n = 0", "c.n += 1\nc.n"),
        ("n = 0\ndef f():\n    global n\n    n += 1\n    return n", "f()"),
    ],
)
def test_a_block_gives_the_same_every_time(setup, use):
    session = Session()
    first, *again = (session.run(cells(setup, use), "") for _ in range(3))
    assert first["output"]
    assert not first["failure"]
    assert again == [first, first]


STEPS = ["a = [1]", "b = a", "b = [*a]", "a.append(len(b))", "b.append(0)\n1 / 0", "del b", "a += b", "pass"]


@given(st.lists(st.lists(st.sampled_from(STEPS), max_size=5), max_size=8))
def test_any_order_of_edits_and_runs_equals_a_fresh_start(pages):
    session = Session()
    for steps in pages:
        page = cells("a, b = [], []", *steps, "a, b, a is b")
        assert session.run(page, "") == Session().run(page, "")


def test_earlier_blocks_run_only_as_needed():
    session, started = listening("block")
    page = cells("import numpy as np\nf = lambda: np.ones(3)", "x = f()", "x.sum()", "x += 1")

    def starts(page):
        started.clear()
        session.run(page, "")
        return list(started)

    assert starts(page[:2]) == [1, 2]
    assert starts(page[:3]) == [3]
    assert starts(page[:3]) == [3]
    assert starts(page) == [4]
    assert starts(page) == [2, 3, 4], "x was changed in place, so it is made again"
    assert starts(cells("f = list", "x = f()")) == [1, 2]


def test_only_the_last_block_is_heard_and_its_closing_expression_is_echoed():
    session, printed = listening("print")
    assert session.run(cells("print('önce')", "print('a  ')\n'b'"), "a\n'b'\n")["output"] == "a\n'b'"
    assert "".join(printed) == "a  \n'b'\n"


def test_differing_lines_are_found_around_an_inserted_one():
    outcome = Session().run(cells("print(*'XabYd', sep='\\n')"), "a\nb\nc\nd\ne")
    assert (outcome["unexpected"], outcome["missing"]) == ([0, 3], [2, 4])


@pytest.mark.parametrize(
    ("sources", "block", "places", "message"),
    [
        (["x = 1\ny = (\n"], 1, [(1, 2, "y = (")], "SyntaxError: '(' was never closed"),
        (["def f():\n    return 1 / 0", "\nf()"], 2, [(2, 2, "f()"), (1, 2, "return 1 / 0")], "ZeroDivisionError"),
        (["import json\njson.loads('')", "1"], 1, [(1, 2, "json.loads('')")], "json.decoder.JSONDecodeError"),
        (["raise SystemExit(3)"], 1, [(1, 1, "raise SystemExit(3)")], "SystemExit: 3"),
        (["raise ValueError('a\\n  b')"], 1, [(1, 1, "raise ValueError('a\\n  b')")], "ValueError: a\n  b"),
    ],
)
def test_a_failure_names_the_block_and_its_line(sources, block, places, message):
    failure = Session().run(cells(*sources), "")["failure"]
    assert failure["block"] == block
    assert [tuple(place.values()) for place in failure["places"]] == places
    assert failure["message"].startswith(message)


def test_runaway_output_is_cut_once_and_the_block_goes_on():
    session, cuts = listening("cut")
    flood = "for i in range(50_000): print(end='x')"
    assert session.run(cells(flood), "")["output"] == "x" * OUTPUT_LIMIT
    assert session.run(cells(flood, "i"), "")["output"] == "49999"
    assert len(cuts) == 1
