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
