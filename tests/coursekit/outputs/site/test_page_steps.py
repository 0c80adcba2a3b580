"""The steps that finish a page's HTML: anchors, quizzes, tables and the search index."""

import markdown
import pytest

from coursekit.outputs.site.anchors import slugify
from coursekit.outputs.site.formulas import typeset_page
from coursekit.outputs.site.markup import parse
from coursekit.outputs.site.quiz import build_quizzes
from coursekit.outputs.site.search import anchor_glossary, sections
from coursekit.outputs.site.tables import frame_tables

QUIZ = """!!! soru "Soru"

    Hangisi?

    - [ ] `a < b` olan.
        - Çünkü **öyle** değil.
    - [x] Öteki.
        - Çünkü öyle.
"""


def rendered(source):
    extensions = ["admonition", "tables", "toc", "pymdownx.superfences", "pymdownx.arithmatex"]
    settings = {"toc": {"slugify": slugify, "permalink": "#"}, "pymdownx.arithmatex": {"generic": True}}
    return parse(markdown.markdown(source, extensions=extensions, extension_configs=settings))


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("Işık ve kümeleme sınırı", "isik-ve-kumeleme-siniri"),
        ("İKİNCİ BAŞLANGIÇ", "ikinci-baslangic"),
        ("EM'nin puanı neden düşmez?", "emnin-puani-neden-dusmez"),
        ("Keyfî eşik · ort_tuketim / ağırlık", "keyfi-esik-ort_tuketim-agirlik"),
        ("KarisimModeli.fit", "karisimmodeli-fit"),
    ],
)
def test_anchors_are_readable_ascii(heading, anchor):
    assert slugify(heading) == anchor


@pytest.mark.parametrize("source", [QUIZ, QUIZ.replace("\n    - [x]", "\n\n    - [x]")], ids=["tight", "spaced"])
def test_each_choice_unfolds_to_its_own_verdict_and_reason(source):
    page = rendered(source)
    build_quizzes(page)
    parts = [".ders-choice-text", ".ders-verdict", ".ders-reason"]
    assert [[choice.select_one(part).get_text().strip() for part in parts] for choice in page.select("details")] == [
        ["a < b olan.", "Yanlış", "Çünkü öyle değil."],
        ["Öteki.", "Doğru", "Çünkü öyle."],
    ]
    assert not page.select("li, summary p, details[open], .ders-hint")


def test_a_question_says_when_several_choices_are_right():
    page = rendered(QUIZ.replace("[ ]", "[x]"))
    build_quizzes(page)
    assert page.select_one(".ders-hint").get_text() == "Birden çok seçenek doğru."


def test_only_columns_of_numbers_are_right_aligned():
    page = rendered("| ad | puan | not |\n|---|---|---|\n| a | −4,24 | 3 |\n| b | — | 3 küme |")
    frame_tables(page)
    assert [cell.get_text() for cell in page.select(".ders-scroll .ders-number")] == ["puan", "−4,24", "—"]


def test_the_index_holds_prose_by_section_and_no_code_formulas_or_answers():
    page = rendered(
        f"# Ders\n\nGiriş **met**ni.\n\n## İlk `adım`\n\n`hane` ve $x^2$\n\n```python\ngizli = 1\n```\n\n{QUIZ}"
    )
    page.append(parse('<div class="admonition karar" id="ku43"><p>KU43 · Üç</p><p>Gerekçe.</p></div>'))
    build_quizzes(page)
    before = str(page)
    assert sections(page) == [
        {"anchor": "", "title": "Ders", "text": "Giriş metni.", "bold": "met"},
        {"anchor": "ilk-adim", "title": "İlk adım", "text": "hane ve … Soru Hangisi?", "bold": ""},
        {"anchor": "ku43", "title": "KU43 · Üç", "text": "Gerekçe.", "bold": ""},
    ]
    assert str(page) == before


def test_glossary_rows_get_anchors_and_give_their_other_names():
    page = rendered(
        "## Sadakat\n\n| a | b | c | d |\n|-|-|-|-|\n"
        "| katkı payı | Shapley değeri | Shapley value (SHAP) | Tanım. |\n| sadakat | — | fidelity | Tanım. |"
    )
    assert anchor_glossary(page) == [
        {"names": ["katkı payı"], "aliases": ["Shapley değeri", "Shapley value", "SHAP"]},
        {"names": ["sadakat"], "aliases": ["fidelity"]},
    ]
    assert [row["id"] for row in page.select("tbody tr")] == ["katki-payi", "terim-sadakat"]


def test_a_formula_keeps_its_brackets_and_suffix_on_its_line():
    page = rendered("Önce ($a$), sonra $F$'yi, $b$/$c$ ve $d$ gelir.")
    typeset_page(page)
    for formula in page.select(".arithmatex"):
        assert "katex" in str(formula)
        formula.replace_with("§")
    assert [group.get_text() for group in page.select(".ders-unbroken")] == ["(§),", "§'yi,", "§/", "§", "§"]
    assert page.get_text() == "Önce (§), sonra §'yi, §/§ ve § gelir."


def test_a_table_of_sentences_can_be_read_without_its_header_row():
    page = rendered(f"| ad | anlamı |\n|---|---|\n| a | {'uzun ' * 12}|\n\n| ad | değer |\n|---|---|\n| a | kısa |")
    frame_tables(page)
    assert [cell["data-heading"] for cell in page.select(".ders-sentences td")] == ["ad", "anlamı"]
