import nbformat
import pytest

from coursekit.checking.workers import run
from coursekit.outputs.notebooks.cells import notebook
from coursekit.outputs.site import decisions, glossary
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
    question, answers = after["source"].split("<details>")
    assert question == "**Soru**\n\nHangisi?\n\n- **A)** Bu.\n- **B)** Şu, elbette.\n\n"
    assert "- **A) Yanlış.** Çünkü değil.\n\n- **B) Doğru.** Çünkü öyle." in answers


def test_the_decision_log_rebases_links_and_refuses_a_repeated_id(save):
    page = read(save(LESSON))
    assert '!!! karar "KU43 · Üç bileşen"\n\n    Sayı 3; [öteki ders](u/b.md#x).' in decisions.log({"u/a.md": page})
    with pytest.raises(ValueError, match=r"KU43 is already in a\.md"):
        decisions.log({"a.md": page, "b.md": page})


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
