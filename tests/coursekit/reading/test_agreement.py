"""A page is shown as it is written and read, or it fails at its line."""

import markdown
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from mkdocs.config import load_config

from coursekit.checking.comparing import misreadings
from coursekit.files import ROOT
from coursekit.reading import parse
from coursekit.reading.shown import site_markdown

CONFIG = load_config(str(ROOT / "mkdocs.yml"), hooks=[], plugins=[])
CODE = "```python\nn = 74\n```\n\n"


def shown(text):
    """As the site's own configuration renders it."""
    source = site_markdown(parse(text, ROOT / "page.md"))
    html = markdown.markdown(source, extensions=CONFIG.markdown_extensions, extension_configs=CONFIG.mdx_configs)
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize(
    ("prose", "text"),
    [
        (
            "Yorum `<!--` ile açılır, [74]{=n} sözcük sürer, `-->` ile biter.",
            "Yorum <!-- ile açılır, 74 sözcük sürer, --> ile biter.",
        ),
        ("Yalnızca `<!--` yazılır.\n\nSonra [74]{=n}.", "Yalnızca <!-- yazılır. Sonra 74."),
        ("Söz <!-- 42 --> sürer.", "Söz sürer."),
        ("Çit ```` ```python ```` ile açılır.", "Çit ```python ile açılır."),
        *((f"{bullet}[74]{{=n}}. satır", "74. satır") for bullet in ("", "* ", "- ", "+ ", "1. ", "> ", "> - ")),
        ("- Sarılan\n  [74]{=n}. satır", "Sarılan 74. satır"),
        ("| a |\n|---|\n| [74]{=n | 0} |", "a 74"),
        ("[74]{=n\n- 0} nokta", "74 nokta"),
    ],
)
def test_prose_is_shown_as_written(check, prose, text):
    assert check(CODE + prose) == ""
    assert " ".join(shown(prose).get_text().split()) == text


def test_a_number_between_quoted_comment_signs_is_checked(check):
    assert "unmarked number 75" in check("`<!--` ve 75 ve `-->`")


@pytest.mark.parametrize(
    "prose",
    [
        "Söz[^a] ve öteki[^b].\n\n[^a]: Not.\n[^b]: [74]{=n} tane.\n\nSon.",
        "Terim\n:   Tanımı [74]{=n}.",
        "EM yakınsar.\n\n*[EM]: Beklenti büyütme",
        "[Bağ][k2] ve ![resim](a.png){ width=300 } &amp; &ccedil;\n\n[k2]: https://a.org/2",
        '<div class="a" markdown>\n\n- Söz.\n\n</div>\n\n<ul><li>Ham <code>x</code></li></ul>',
        "Başlık\n===\n\n---\n\nSon.",
        "$$\na\n- b\n+ c\n$$\n\n\\[\nx\n\\]\n\n\\begin{align}\ny\n\\end{align}",
        '- Söz.\n\n    !!! note "Başlık"\n\n        İç.\n\n'
        "        ```python\n        x = 1\n\n\n        y = 2\n        ```\n\n- Son.",
        '!!! note\n    İç.\n\n???+ tip ""\n\n    İç.\n\n!!! warning\n\n\tSekmeli.',
        '!!! note "Söz"\n\n    <!-- python\n    a = 1\n\n    b = 2\n    -->\n\n    [2]{=b}',
    ],
)
def test_the_rest_of_the_sites_markdown_is_understood(check, prose):
    assert check(CODE + prose) == ""


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Söz.\n\n    print(1)\n", "page.md:3: text indented like this"),
        ("Söz.\n\n\tprint(1)\n", "page.md:3: text indented like this"),
        ("Söz.\n\n    ```python\n    x = 1\n    ```\n", "page.md:3: text indented like this"),
        ("!!! note\n\n    Söz.\n\n        x = 1\n", "page.md:5: text indented like this"),
        ('Söz.\n\n```python\nx = "a\tb"\n```\n', "page.md:3: the site would show this fence's tab"),
        ("Söz.\n\nListe:\n- bir\n- iki\n", "page.md:4: the site would not show this as written"),
        ("- bir\n  - iç\n", "page.md:2: the site would not show this as written"),
        ("- bir\n\n  devam\n", "page.md:3: the site would not show this as written"),
        ("Söz.\n\n| a |\n|---|\n| b | yiten |\n", "page.md:5: the site would not show this as written"),
        ("| a | b |\n|---|---|\n| $P(x|y)$ | c |\n", "page.md:3: the site would not show this as written"),
        ("Söz.\n\n<div>\n\n!!! note\n\n    İç.\n\n</div>\n", "page.md:5: the site would not show this as written"),
        ("1. bir\n\nAra.\n\n2. iki\n", "page.md:5: unmarked number 2"),
        ("---\n[a\n---\n", "page.md:1: the front matter"),
    ],
)
def test_what_the_site_would_show_otherwise_fails_at_its_line(check, text, problem):
    assert problem in check(text)


def test_a_page_in_another_encoding_is_refused_at_its_line(save, report):
    path = save("")
    path.write_bytes("Bir.\n\nSöz.".encode("cp1254"))
    assert report(path) == "page.md:3: this line is not UTF-8; save the page as UTF-8"


FRAGMENTS = [
    "Söz.",
    "- a",
    "1. b",
    "> c",
    '!!! note "d"',
    "??? cozum",
    "```python\nx = 1\n```",
    "<!-- python\ny = 2\n-->",
    "`<!--`",
    "-->",
    "x = 3",
    "```",
    "$$",
    "## e",
]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0, 0, 2, 4, 4, 8]), st.sampled_from(FRAGMENTS), st.sampled_from(["\n", "\n\n", "\n\n"])
        ),
        max_size=6,
    )
)
def test_on_any_accepted_page_the_code_shown_is_the_code_run(parts):
    text = "".join("\n".join(" " * depth + line for line in lines.split("\n")) + gap for depth, lines, gap in parts)
    page = parse(text, ROOT / "page.md")
    if not misreadings(page):
        run = [block.code.body.strip() for block in page.blocks if not block.hidden]
        assert [pre.get_text().strip() for pre in shown(text).select("pre")] == run
