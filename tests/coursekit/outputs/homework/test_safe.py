"""No answer reaches a student."""

import pytest

from coursekit.outputs.homework.__main__ import main

START = '```python\nTOHUM = 1\n```\n\nSoru.\n\n??? cozum "Çözüm"\n\n    SIR\n\n'


@pytest.fixture
def make(save, tmp_path):
    def make(text):
        (tmp_path / "liste.txt").write_text("42")
        main(["liste.txt", "--sablon", str(save(START + text))])
        return [(tmp_path / f"odevler/{who}/page/42.ipynb").read_text("utf-8") for who in ("ogrenci", "anahtar")]

    return make


def test_a_quiz_reaches_the_student_without_its_answer(make, tmp_path):
    quiz = (
        '!!! soru "Soru"\n\n    Hangisi?\n\n    - [{}] Bu.\n        - SIR\n    - [{}] Şu.\n        - SIR\n\n    SIR\n'
    )
    homework, key = make(quiz.format("x", " "))
    assert "- **A)** Bu." in homework
    assert "SIR" not in homework
    assert "**A) Doğru.** SIR" in key
    (tmp_path / "odevler").rename(tmp_path / "ilk")
    assert make(quiz.format(" ", "x"))[0] == homework


@pytest.mark.parametrize(
    "text",
    [
        "!!! cozum\n\n    SIR\n\n\n\n    SIR",
        "???+ Cozum\n\tSIR",
        "???cozum\n\n    SIR",
        "- Soru.\n\n    ??? cozum\n\n        SIR\n\n- Soru.",
        "> Soru.\n\n<!-- SIR --> Söz <!-- SIR -->\n\n<!-- python\nSIR = 1\n-->",
        "[Soru]{? 'SIR' != TOHUM}",
        "```python\nprint('S' + 'IR')\n```",
        "??? cozum\n\n    [SIR][a]\n\n[a]: https://a.org/SIR",
    ],
)
def test_what_is_not_for_students_is_left_out(make, text):
    assert "SIR" not in make(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "??? çözüm\n\n    SIR",
        '??? note "Yanıt"\n\n    SIR',
        '!!! note "Yanıt"\n\n    SIR',
        '??? "Yanıt"\n\n    SIR',
        '??? alistirma "Yanıt"\n\n    SIR',
        "??? cozum Yanıt\n\n    SIR",
        "??? cozum 'Yanıt'\n    SIR",
        "!!! alistirma\n\n    Soru.\n\n    ??? yanit\n\n        SIR",
        "?? cozum\n\n    SIR",
        "::: cozum\nSIR\n:::",
        "??? cozum\n\nSIR",
        "??? cozum\n\n    Yanıt\nSIR",
        "??? cozum\n\n    Yanıt.\n\n  SIR",
        "<details><summary>Yanıt</summary>SIR</details>",
        "<span hidden>SIR</span>",
        "- [x] SIR\n- [ ] Öteki",
        "??? cozum\n\n    Yanıt[^a].\n\n[^a]: SIR",
    ],
)
def test_anything_unknown_stops_the_command_at_its_line(make, tmp_path, text):
    with pytest.raises(SystemExit, match=r"page\.md:1\d: "):
        make(text)
    assert not (tmp_path / "odevler").exists()
