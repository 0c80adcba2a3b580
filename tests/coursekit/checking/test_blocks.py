import pytest

GOOD = "```python\nprint(1 + 1)\n```\n\n```text\n2\n```\n"
WRONG = GOOD.replace("\n2\n", "\n3\n")


def test_a_failure_names_file_line_and_both_values(check):
    assert check(GOOD) == ""
    assert check(WRONG) == "page.md:6: output differs\n  written:  3\n  computed: 2"


@pytest.mark.parametrize(
    "opening",
    [
        "py",
        "python3",
        "Python",
        " python",
        "python ",
        'python title="a"',
        'python hl_lines="1"',
        "{.python}",
        "{ .py .x }",
    ],
)
def test_every_spelling_of_a_python_fence_runs(check, opening):
    assert check(GOOD.replace("python", opening)) == ""
    assert "computed: 2" in check(WRONG.replace("python", opening))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("```", "~~~~"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.rstrip(),
        lambda text: '??? cozum "Çözüm"\n\n' + "".join("    " + line for line in text.splitlines(True)),
        lambda text: text.replace("print", 'if __name__ == "__main__":\n    print'),
        lambda text: text.replace("print(1 + 1)", "1 + 1"),
    ],
)
def test_other_ways_to_write_the_same_page(check, saved):
    assert check(saved(GOOD)) == ""
    assert "computed: 2" in check(saved(WRONG))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("```python\nprint(1)\n```\n", "undocumented output"),
        ("```python\nimport sys\nsys.stderr.write('x');\n```\n", "undocumented output"),
        ("<!-- python\nprint(1)\n-->\n", "undocumented output"),
        ("```python\nx = 1\n```\n\n```text\n1\n```\n", "printed nothing"),
        (GOOD.replace("\n2\n", "\n2\n2\n"), "computed: (no line)"),
        ("```text\n2\n```\n", "orphan"),
        (GOOD + "\n```text\n2\n```\n", "orphan"),
        (GOOD.replace("```text", "Söz.\n\n```text"), "orphan"),
        ("```pycon\n>>> 1\n2\n```\n", "pycon would go unchecked"),
        ("```\n0.4669\n```\n", "no language"),
        ("```python\nx = 1\n\nSöz.\n", "not closed"),
        ("```python\nx = 1\n\n" + GOOD, "not closed"),
        ("```python\nx = 1\n ```\n", "not closed"),
        ("  ```python\nx = 1\n  ```\n", "indented less"),
        ("```pyton\nx = 1\n```\n", "pyton would go unchecked"),
        ("```ipython\nx = 1\n```\n", "ipython would go unchecked"),
        ("```output\n0.4669\n```\n", "output would go unchecked"),
        ("> ```python\n> x = y\n> ```\n", "line of its own"),
        ('--8<-- "other.md"\n', "included Markdown"),
        ('<pre><code class="language-python">x</code></pre>', "raw HTML"),
        ("<!-- skip: next -->\n\n" + GOOD, "Sybil directive"),
        ("<!--- invisible-code-block: python\nx = y\n--->", "Sybil directive"),
        ("<!-- python x = y -->", "hidden block opens"),
        ("<!-- not closed\n\n" + GOOD, "never closed"),
        ("Söz.\n\n```python\nx = 1\n1 / 0\n```\n", "page.md:5: the block raised ZeroDivisionError"),
        ("```python\nx = 1\ny = (\n```\n", "page.md:3: the block raised SyntaxError"),
        ("```python\nraise SystemExit(0)\n```\n", "SystemExit"),
        ("```python\nimport numpy as np\nx = np.log(0)\n```\n", "RuntimeWarning"),
        ("<!-- python\nx = 1\n-->\n\n```python\ny = x\n```\n", "NameError"),
        ("<!-- python\nassert 1 > 2\n-->\n", "page.md:2: the block raised AssertionError"),
        ("```python\nx = 1\n```\n\nŞekil: Yok.\n", "does not end in a chart"),
        ("Şekil: Yok.\n", "must follow its chart block"),
    ],
)
def test_nothing_is_skipped_silently(check, text, problem):
    assert problem in check(text)


CHART = "```python\nfrom ders.gosterim import dagilim_grafigi\nx = 5\ndagilim_grafigi([1, 2], x)\n```\n"


def test_a_chart_needs_a_caption_and_lends_names_only_to_prose(check):
    assert "`Şekil:` paragraph must follow" in check(CHART)
    captioned = CHART + "\nŞekil: [5]{=x} değer.\n"
    assert check(captioned) == ""
    assert "NameError" in check(captioned + "\n```python\ny = x\n```\n")


@pytest.mark.parametrize("listing", ['json\n{"tur": 80}', "yaml\ntur: 80", "toml\ntur = 80", "bash\nhead -20 a.csv"])
def test_another_languages_fence_is_shown_and_not_run(check, listing):
    assert check(f"```{listing}\n```\n") == ""


@pytest.mark.parametrize(
    "fence",
    [
        "python\nx = 1  # kazanç 0.73",
        "python\nx = 1\n# yüzde kırk\ny = 2",
        'python\ndef f():\n    """Kazanç 0,73 çıkar."""',
        'python title="Kazanç 0,73"\nx = 1',
        "bash\nnox  # 56 s",
    ],
)
def test_a_figure_beside_code_fails(check, fence):
    assert "is typed beside code" in check(f"```{fence}\n```\n")


def test_a_comment_may_count_steps_and_repeat_its_line(check):
    assert check("```python\n# 2. adım: 80 tur\nn = 80\nx = 0.5  # 0,5; 0 ya da 1; KU43, utf-8\n```\n") == ""


LINES = "```python\nfrom ders.gosterim import cizgi_grafigi\nx = 0.73\n{}\n```\n\nŞekil: Söz.\n"
PLOT = "```python\nimport matplotlib.pyplot as plt\nx = 0.73\n{}\n```\n\nŞekil: Söz.\n"


@pytest.mark.parametrize(
    "page",
    [
        LINES.format("cizgi_grafigi([0, 1], {'a': [1, 2]}, x_adi=TEXT)"),
        LINES.format("ad = TEXT\ncizgi_grafigi([0, 1], {ad: [1, 2], 'b': [2, 1]})"),
        PLOT.format("plt.plot([1, 2])\nplt.title(TEXT)"),
    ],
)
def test_a_figure_in_a_charts_text_comes_from_a_variable(check, page):
    assert 'the chart shows "Kazanç 0,73"' in check(page.replace("TEXT", "'Kazanç 0,73'"))
    assert check(page.replace("TEXT", "f'Kazanç {x:.2f}'")) == ""


@pytest.mark.parametrize(
    "drawing",
    [
        "plt.plot([1, 2])",
        "plt.plot([1, 2])\nplt.show()",
        "fig, ax = plt.subplots()\nax.hist([1, 2])\nfig",
        "from matplotlib.figure import Figure\nFigure()",
    ],
)
def test_a_matplotlib_figure_is_a_chart(check, drawing):
    assert check(PLOT.format(drawing)) == ""
    assert "`Şekil:` paragraph must follow" in check(PLOT.format(drawing).replace("Şekil:", ""))


def test_a_second_figure_would_have_no_caption(check):
    assert "one figure" in check(PLOT.format("plt.figure()\nplt.figure()"))
