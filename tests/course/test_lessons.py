"""What every lesson owes its reader."""

import re
from collections import Counter

import markdown
import pytest
from bs4 import BeautifulSoup
from mkdocs.config import load_config

from coursekit.reading import DOCS, all_pages, parse, read
from coursekit.reading.shown import admonitions, plain, site_markdown
from coursekit.checking.running import run

SEED = "20260218"
PAGES = [read(path) for path in all_pages()]
LESSONS = [page for page in PAGES if page.is_lesson]
CORE = ["kumeleme/olasiliksal-kumeleme.md", "yorumlama/yerel-aciklama.md"]


def name(page):
    return page.path.relative_to(DOCS).as_posix()


def test_the_core_lessons_are_lessons():
    assert set(CORE) <= set(map(name, LESSONS))


@pytest.mark.parametrize("page", LESSONS, ids=name)
def test_a_lesson_is_complete(page):
    assert page.text.count(SEED) == 1
    assert f"TOHUM = {SEED}" in page.blocks[0].code.body
    boxes = list(admonitions(plain(page)))
    kinds = Counter(box.kind for box in boxes)
    assert kinds["karar"] >= 1
    assert kinds["alistirma"] >= 4
    assert kinds["soru"] >= 3
    assert all(
        [inner.kind for inner in admonitions(box.body)].count("cozum") == 1 for box in boxes if box.kind == "alistirma"
    )
    assert sum(block.caption is not None for block in page.blocks) >= 2
    assert {"Özet", "Alıştırmalar", "Kaynaklar", "Sonraki adım"} <= set(
        re.findall(r"^## (.+)", page.text, re.MULTILINE)
    )


@pytest.mark.parametrize(
    ("page", "seed"),
    [(page, seed) for page in LESSONS for seed in ([7, 4_000_000_000] if name(page) in CORE else [7])],
    ids=lambda value: value if isinstance(value, int) else name(value),
)
def test_a_lesson_runs_through_with_another_seed(page, seed):
    record = run(parse(page.text.replace(SEED, str(seed)), page.path), visible_only=True)
    assert record.errors == []
    printed = "\n".join(record.outputs.values())
    assert printed.split() != "\n".join(block.output.body for block in page.blocks if block.output).split()
    assert not re.search(r"\bnan\b", printed)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_site_renders_as_python_exactly_the_blocks_that_ran(page):
    config = load_config(str(DOCS.parent / "mkdocs.yml"), hooks=[], plugins=[])
    settings = {**config.mdx_configs, "pymdownx.highlight": {"pygments_lang_class": True}}
    html = markdown.markdown(site_markdown(page), extensions=config.markdown_extensions, extension_configs=settings)
    soup = BeautifulSoup(html, "html.parser")
    rendered = [code.get_text().strip() for code in soup.select("[class*=language-py] code")]
    assert rendered == [block.code.body.strip() for block in page.blocks if not block.hidden]
    # Stray indentation turns prose into a code block with no language.
    assert [pre.get_text() for pre in soup.select("pre") if "language-" not in str(pre.parent.get("class"))] == []
