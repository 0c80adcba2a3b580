"""A template page, run with each student's seed, as a homework notebook and its key."""

from collections.abc import Iterator, Mapping

from nbformat import NotebookNode

from coursekit.checking.comparing import Checked, misreadings
from coursekit.checking.rewriting import rewritten
from coursekit.checking.seeds import with_seed
from coursekit.checking.workers import run_all
from coursekit.outputs.homework.safe import SOLUTION, for_student
from coursekit.outputs.notebooks.cells import notebook
from coursekit.reading.quizzes import QUIZ
from coursekit.reading.tree import Box, Page, nodes


def vet(template: Page) -> None:
    """What can be refused before any student's table is made."""
    for_student(template)
    if problems := misreadings(template):
        raise ValueError("\n".join(["Şablon okunamadı:", *map(template.describe, problems)]))
    if not template.seed or not any(box.kind in (SOLUTION, QUIZ) for box in nodes(template.body, Box)):
        raise ValueError(
            f"{template.path}: şablonda tek bir `TOHUM = …` satırı ve en az bir `??? cozum` kutusu olmalı."
        )


def pairs(template: Page, seeds: Mapping[str, int]) -> Iterator[tuple[NotebookNode, NotebookNode]]:
    """Each student's homework and key, in the order of `seeds`."""
    pages = [with_seed(template, seed) for seed in seeds.values()]
    for (student, seed), page, record in zip(seeds.items(), pages, run_all(pages), strict=True):
        key, _ = rewritten(page, record)
        if problems := Checked(key, record).report():
            heading = f"{student} numaralı öğrencinin yanıt anahtarı denetimden geçmedi:"
            raise ValueError("\n".join([heading, *problems]))
        made = notebook(key, body=for_student(key)), notebook(key, record)
        for cell in (cell for content in made for cell in content.cells if cell.cell_type == "code"):
            cell.source = cell.source.replace(f"TOHUM = {seed}", f"TOHUM = {seed}  # öğrenci: {student}")
        yield made
