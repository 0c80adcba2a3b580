import markdown
import nbformat
import pytest

from coursekit.checking.workers import run
from coursekit.outputs.notebooks.cells import notebook
from coursekit.outputs.site import decisions, glossary
from coursekit.outputs.site.markup import parse
from coursekit.reading import read

LESSON = """# Ders

!!! karar "KU43 · Üç bileşen"

    Sayı [3]{=k}; [öteki ders](b.md#x).

!!! alistirma "Elle"

    <a href="../x.whl" download>Soru</a>.

    ??? cozum "Çözüm"

        ```python
        k = 3
        print(k)
        ```

        ```text
        3
        ```

<!-- python
secret = 1
-->

!!! soru "Soru"

    Hangisi?

    - [ ] Bu.
        - Çünkü değil.
    - [x] Şu,
      elbette.
        - Çünkü öyle.
"""


def test_a_notebook_has_each_visible_block_once_and_no_site_syntax(save):
    page = read(save(LESSON))
    made = notebook(page, run(page))
    nbformat.validate(made)
    before, code, after = made["cells"]
    assert before["source"] == (
        "# Ders\n\n**Karar: KU43 · Üç bileşen**\n\nSayı 3; öteki ders.\n\n**Alıştırma: Elle**\n\nSoru.\n\n**Çözüm**"
    )
    assert (code["source"], code["outputs"][0]["text"]) == ("k = 3\nprint(k)", "3\n")
    question, answers = after["source"].split('<details class="ders-answers">')
    assert question == "**Soru**\n\nHangisi?\n\n- **A)** Bu.\n- **B)** Şu, elbette.\n\n"
    assert "- **A) Yanlış.** Çünkü değil.\n\n- **B) Doğru.** Çünkü öyle." in answers


def test_the_decision_log_rebases_links_and_refuses_a_repeated_id(save):
    page = read(save(LESSON))
    assert '!!! karar "KU43 · Üç bileşen"\n\n    Sayı 3; [öteki ders](u/b.md#x).' in decisions.log({"u/a.md": page})
    with pytest.raises(ValueError, match=r"KU43 is already in a\.md"):
        decisions.log({"a.md": page, "b.md": page})


def test_each_logged_decision_links_to_its_place_in_the_lesson(save):
    html = markdown.markdown(decisions.log({"u/a.md": read(save(LESSON))}), extensions=["admonition", "attr_list"])
    assert [link["href"] for link in parse(html).select(".karar > .ders-links > a")] == ["u/a.md#ku43"]


def test_a_term_links_to_its_definition_or_its_heading_or_its_commonest_use():
    english = {"Katkı payı": "", "tohum": "seed", "koşu": "", "arı sürüsü grafiği": "swarm, beeswarm", "ızgara": "grid"}
    table = "".join(f"<tr><td>{term}</td><td></td><td>{name}</td></tr>" for term, name in english.items())
    lessons = {
        "a/": '<p>Koşu, tohum, <strong>katkı payı büyür</strong>.</p><h2 id="x">Katkı payı</h2><p>Koşular, koşu.</p>',
        "b/": '<p>(beeswarm)</p><h2 id="y">Tohumlar</h2><h3 id="z">Ad</h3><p><strong>katkı payları</strong>, koşu</p>',
        "c/": '<div class="soru"><p>Izgara?</p></div>',
    }
    linked = glossary.link_terms(f"<tbody>{table}</tbody>", {url: parse(html) for url, html in lessons.items()})
    assert {link.string: link["href"] for link in parse(linked)("a")} == {
        "Katkı payı": "b/#z",
        "tohum": "b/#y",
        "koşu": "a/#x",
        "arı sürüsü grafiği": "b/",
    }


@pytest.mark.parametrize(
    ("term", "plural"),
    [
        ("katkı payı", "Katkı paylarının"),
        ("taban çizgisi", "taban çizgileriyle"),
        ("okuma eşiği", "okuma eşikleri"),
        ("karar ağacı", "karar ağaçlarında"),
        ("log kaybı", "log kayıpları"),
        ("rand indeksi", "Rand indeksleri"),
        ("kümenin kararlılığı", "kümelerin kararlılıkları"),
        ("eğrinin eğimi", "eğrilerin eğimi"),
        ("alt grup", "alt gruplardaki"),
    ],
)
def test_a_plural_is_the_same_term(term, plural):
    assert glossary.annotate(plural, {term: "Tanım."}) == f'<abbr title="Tanım.">{plural}</abbr>'


@pytest.mark.parametrize("words", ["katkı pay", "katkı paylar", "katkı paylaşımı"])
def test_a_compound_without_its_ending_is_not_the_term(words):
    assert glossary.annotate(words, {"katkı payı": "Tanım."}) == words


@pytest.mark.parametrize("suffix", ["", "ni", "nden", "nin", "yle", "dir"])
def test_a_compound_term_takes_the_buffer_n(suffix):
    word = f"taban çizgisi{suffix}"
    assert glossary.annotate(word, {"taban çizgisi": "Ölçü."}) == f'<abbr title="Ölçü.">{word}</abbr>'


def test_a_term_is_defined_once_a_section_whatever_its_suffix(save):
    table = '| terim | a | b | tanım |\n|---|---|---|---|\n| İç belirsizlik | | | "<b>" |\n| tur | | | Adım. |\n'
    defined = glossary.definitions(read(save(table)))
    html = "<p>İç belirsizliği, iç belirsizlik, turuncu <code>tur</code></p><h2>Tur</h2><p>turlarda iç belirsizlik</p>"
    term = "<abbr title='\"&lt;b&gt;\"'>"
    assert glossary.annotate(html, defined) == (
        f"<p>{term}İç belirsizliği</abbr>, iç belirsizlik, turuncu <code>tur</code></p><h2>Tur</h2>"
        f'<p><abbr title="Adım.">turlarda</abbr> {term}iç belirsizlik</abbr></p>'
    )
