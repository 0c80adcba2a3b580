"""The part of a template that a student may see. It is built up from what is known to be safe; the rest stops it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from coursekit.outputs.notebooks.cells import EmptyCell
from coursekit.reading.quizzes import QUIZ, TICK_BOX
from coursekit.reading.spans import Problem, masked
from coursekit.reading.tree import Block, Box, Choices, Comment, Fence, Group, GroupKind, Node, Page, PieceKind, Prose

SOLUTION = "cozum"
SHOWN_BOXES = ("alistirma", "karar", "warning")

# Tags that only dress their words. Any other could be hiding them.
_PLAIN_TAG = re.compile(r"</?(?:b|i|u|em|strong|sub|sup|kbd|code|br) */?>|<a href=\S+(?: download)?>|</a>|<img\s.*")
# A mistyped box, or another tool's, such as `?? cozum` or `::: cozum`.
_BOX_LIKE = re.compile(r"^[ \t]*(?:[?!]{2,}|[:/=]{3,})[+ ]*\S", re.MULTILINE)
# A solution's last lines, if they were indented too little, would be taken for the next question.
_CLEAN_END = re.compile(r"\s*\Z|[ \t]*\n(?:[ \t]*\n)+(?P<indent>[ \t]*)")
_ADVICE = "Yanıtları `??? cozum` kutusuna, öğrencinin göreceklerini düz metne yazın"


def for_student(page: Page) -> list[Node]:
    return list(_safe(page, page.body))


def _safe(page: Page, siblings: Iterable[Node]) -> Iterator[Node]:
    for node in siblings:
        match node:
            case Comment() | Block(hidden=True):
                continue
            case Box(kind=kind) if kind == SOLUTION:
                _require_a_clear_extent(page, node)
                yield EmptyCell(span=node.span, code="# Kodunuzu buraya yazın.", prompt="*Yorumunuzu buraya yazın.*")
            case Box(kind=kind, folded=False) if kind == QUIZ:
                _require_a_clear_extent(page, node)
                yield replace(node, children=tuple(_question(page, node)))
            case Box(kind=kind, folded=False) if kind in SHOWN_BOXES:
                yield replace(node, children=tuple(_safe(page, node.children)))
            case Box():
                opening = node.span.of(page.text).strip().partition("\n")[0]
                known = ", ".join(f"`!!! {kind}`" for kind in (*SHOWN_BOXES, QUIZ))
                raise _refusal(page, node, f"`{opening}` bilinmeyen bir kutu. Öğrenciye yalnızca şunlar gider: {known}")
            case Prose():
                _require_plain_prose(page, node)
                yield node
            case Group(kind=kind) if kind is not GroupKind.FOOTNOTE:
                yield replace(node, children=tuple(_safe(page, node.children)))
            case Block() | Fence():
                yield replace(node, children=tuple(_safe(page, node.children)))
            case _:
                raise _refusal(page, node, "bu bölümün soruya mı, çözüme mi ait olduğu belli değil")


def _question(page: Page, quiz: Box) -> Iterator[Node]:
    """The question and its options, with no tick and no reason. What follows the options explains them."""
    for node in quiz.children:
        if isinstance(node, Choices):
            for option in node.options:
                _require_plain_prose(page, option.text, is_option=True)
            options = tuple(replace(option, children=(option.text,), ticked=False) for option in node.options)
            yield replace(node, children=options)
            yield EmptyCell(span=node.span, prompt="*Yanıtınızı ve gerekçenizi buraya yazın.*")
            return
        yield from _safe(page, [node])


def _require_plain_prose(page: Page, prose: Prose, *, is_option: bool = False) -> None:
    for tag in prose.spans(PieceKind.TAG):
        if not _PLAIN_TAG.fullmatch(tag.of(page.text)):
            raise _refusal(page, prose, f"{tag.of(page.text)} etiketi bir yanıtı gizliyor olabilir")
    if not is_option and TICK_BOX.match(page.text, *prose.span):
        raise _refusal(page, prose, f"işaretli seçenekler yalnızca bir `!!! {QUIZ}` kutusunun son listesinde olabilir")
    words = masked(page.text, prose.spans(PieceKind.CODE, PieceKind.FORMULA))
    if _BOX_LIKE.search(prose.span.of(words)):
        raise _refusal(page, prose, "bu satır yanlış yazılmış bir kutuya benziyor")


def _require_a_clear_extent(page: Page, box: Box) -> None:
    source = box.span.of(page.text)
    own_indent = source[: len(source) - len(source.lstrip())]
    after = _CLEAN_END.match(page.text, box.span.end)
    if not box.body or not after or len(after["indent"] or "") > len(own_indent):
        message = (
            "bu kutunun nerede bittiği belli değil. Bütün satırlarını dört boşluk içeri alın, ardına boş satır koyun"
        )
        raise ValueError(page.describe(Problem(box.span.end, f"{message}.")))


def _refusal(page: Page, node: Node, reason: str) -> ValueError:
    return ValueError(page.describe(Problem(node.span.start, f"{reason}. {_ADVICE}.")))
