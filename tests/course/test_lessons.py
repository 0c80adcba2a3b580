"""What every lesson owes its reader."""

import re
from collections import Counter

import pytest

from coursekit.checking.running import Scope
from coursekit.checking.seeds import with_seed
from coursekit.checking.workers import run
from coursekit.files import DOCS, all_pages
from coursekit.reading import exercises, read
from coursekit.reading.tree import Box, MarkKind, nodes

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
    boxes = list(nodes(page.body, Box))
    kinds = Counter(box.kind for box in boxes)
    assert kinds["karar"] >= 1
    assert kinds["alistirma"] >= 4
    assert kinds["soru"] >= 3
    for exercise in exercises.among(page.body, page.text):
        assert [inner.kind for inner in exercise.box.body if isinstance(inner, Box)] == ["istenen", "ipucu", "cozum"]
        assert exercise.names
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
    record = run(with_seed(page, seed), Scope.VISIBLE)
    assert record.errors == []
    printed = "\n".join(record.outputs.values())
    assert printed.split() != "\n".join(block.output.body for block in page.blocks if block.output).split()
    assert not re.search(r"\bnan\b", printed)


@pytest.mark.parametrize("page", LESSONS, ids=name)
def test_a_lesson_says_what_holds_beyond_its_table(page):
    assert any(mark.kind is MarkKind.METHOD_CLAIM for mark in page.marks)
