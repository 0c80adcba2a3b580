import os
import re
import stat

import pytest

from coursekit.checking.updating import update

TEMPLATE = """Giriş.   Tam [{n}]{{=n}}'{suffix} kararsız. Bu [0,60]{{=}} kalır.

??? cozum "Çözüm"

    ```python
    n = 75
    print(n)
    ```

    ```text
    {n}
    ```

| a | yüzde [{share}]{{=n / 200}} |
"""
OLD = TEMPLATE.format(n=74, suffix="ü", share="37,0")
NEW = TEMPLATE.format(n=75, suffix="i", share="37,5")


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_only_outputs_and_bound_values_change_and_only_once(save, saved):
    path = save(saved(OLD))
    changes, problems = update(path)
    assert path.read_bytes() == saved(NEW).encode()
    assert problems == []
    assert changes == [
        "page.md:1: reread\n  was: Tam 74'ü kararsız.\n  now: Tam 75'i kararsız.",
        "page.md:5: output rewritten",
        "page.md:14: reread\n  was: | a | yüzde 37,0 |\n  now: | a | yüzde 37,5 |",
    ]
    assert update(path) == ([], [])
    assert path.read_bytes() == saved(NEW).encode()


def test_output_blocks_are_added_and_removed(save):
    path = save("```python\nprint('```')\n```\n\n```python\nx = 1\n```\n\n```text\n1\n```\n\nSon.\n")
    assert update(path)[1] == []
    assert path.read_text() == "```python\nprint('```')\n```\n\n````text\n```\n````\n\n```python\nx = 1\n```\n\nSon.\n"


@pytest.mark.parametrize("fault", ["```python\n1 / 0\n```\n", "[1]{=missing}", "```python\n"])
def test_a_page_that_cannot_run_whole_is_left_untouched(save, fault):
    path = save(f"{OLD}\n{fault}")
    changes, problems = update(path)
    assert path.read_text(encoding="utf-8") == f"{OLD}\n{fault}"
    assert changes == []
    assert "left untouched" in problems[-1]


def test_a_claim_that_became_false_is_reported_and_kept(save):
    path = save(OLD + "\n[çift]{? n % 2 == 0}")
    assert "false claim" in update(path)[1][0]
    assert path.read_text(encoding="utf-8") == NEW + "\n[çift]{? n % 2 == 0}"


def test_what_the_author_saves_during_the_run_survives(save):
    code = "import pathlib\np = pathlib.Path(__file__)\np.write_bytes(b'Yeni.\\n\\n' + p.read_bytes());"
    saving = f"<!-- python\n{code}\n-->\n\n"
    path = save(saving + OLD)
    changes, problems = update(path)
    assert path.read_text(encoding="utf-8") == "Yeni.\n\n" + saving + OLD
    assert changes == []
    assert "saved in the meantime" in problems[0]


def test_a_failed_write_leaves_the_old_page_and_nothing_else(save):
    resource = pytest.importorskip("resource")
    path = save(OLD)
    update(save(NEW))  # Starts the worker while files can still be written.
    save(OLD)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(OLD) // 2, limits[1]))
    try:
        _, problems = update(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "left untouched" in problems[0]
    assert path.read_text(encoding="utf-8") == OLD
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and file modes")
def test_a_page_keeps_its_mode_and_its_link(save):
    path = save(OLD)
    path.chmod(0o640)
    link = path.with_name("link.md")
    link.symlink_to(path)
    update(link)
    assert link.is_symlink()
    assert (path.read_text(encoding="utf-8"), stat.S_IMODE(path.stat().st_mode)) == (NEW, 0o640)


SHARES = "```python\na, b = 0.432, 0.468\n```\n\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[00,0]{=a}%", "[43,2]{=a}%"),
        ("[0]{=a} %", "[43]{=a} %"),
        ("yüzde [**0**]{=b}'ı", "yüzde [**47**]{=b}'si"),
        ("[9,9999]{=a}", "[0,4320]{=a}"),
        ("[0e-00]{=a / 1e6}", "[4e-07]{=a / 1e6}"),
    ],
)
def test_a_number_is_rewritten_in_its_own_style(save, before, after):
    path = save(SHARES + before)
    assert update(path)[1] == []
    assert path.read_text(encoding="utf-8") == SHARES + after


@pytest.mark.parametrize(
    "prose",
    [
        "yüzde [43]{=a} ile [47]{=b}",
        "yüzde [43]{=a} ile [0]{=b}",
        "%[43,2]{=a}-[46,8]{=b}",
        "yüzde [43]{=a}'ten [47]{=b}'ye",
        "yüzde [43]{=a}, [47]{=b} ya da [0]{=b}",
        "| yüzde |\n|---|\n| [46,8]{=b} |",
        "Yüzde olarak [47]{=b}",
        "[%47]{=b}",
        "[47 puan]{=b}",
    ],
)
def test_a_percentage_is_never_overwritten_by_its_share(save, prose):
    path = save(SHARES + prose)
    assert re.search("percentage|only the number", "".join(update(path)[1]))
    assert path.read_text(encoding="utf-8") == SHARES + prose


def test_a_value_that_would_break_the_page_is_not_written(save):
    text = "```python\nad = 'a]b'\n```\n\n[a]{=ad}"
    path = save(text)
    assert "left untouched" in update(path)[1][0]
    assert path.read_text(encoding="utf-8") == text


def test_a_printed_tab_is_written_as_the_spaces_that_it_shows(save):
    path = save("```python\nprint('a\\tb')\n```\n")
    assert update(path)[1] == []
    assert "a       b" in path.read_text(encoding="utf-8")
