import pytest

CODE = "```python\na, b = 74, 75\n```\n\n"


def quiz(*options, question="Hangisi büyük?", reason="Çünkü öyle."):
    listed = "".join(f"    - {option}\n        - {reason}\n" for option in options)
    return f'{CODE}!!! soru "Soru"\n\n    {question}\n\n{listed}'


@pytest.mark.parametrize(
    "text",
    [
        quiz("[ ] İlki. {? a > b}", "[x] İkincisi. {? b > a}"),
        quiz("[ ] [İlki.]{? a > b}", "[x] [İkincisi.]{? b > a}"),
        quiz("[ ] İlki, [74]{=a} ile; iki katı.\n      {? a > b}", "[x] İkincisi. {? b > a}"),
        quiz("[ ] İlki. {? a > b}", "[x] Öteki.", question="[74]{=a} mü?"),
        quiz("[ ] Öteki.", "[x] İkincisi. {? b > a}", question="[74]{=a} mü?"),
    ],
)
def test_only_the_right_tick_passes(check, text):
    assert check(text) == ""
    assert "this option is" in check(text.replace("[ ]", "[X]").replace("[x]", "[ ]"))


def test_a_quiz_that_cites_no_result_needs_no_condition(check):
    assert check(quiz("[ ] Bu.", "[x] Şu.")) == ""


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (quiz("[x] İlki. {? a > b}", "[ ] Öteki."), "page.md:9: this option is ticked, but `a > b` does not hold"),
        (quiz("[x] Bu. {? a < b}", "[ ] Şu. {? b > a}"), "page.md:11: this option is not ticked, but `b > a` holds"),
        (quiz("[x] [74]{=a}", "[ ] [75]{=b}"), "page.md:11: this option states a computed result"),
        (quiz("[x] Bu.", "[ ] Şu.", question="[74]{=a} mü?"), "page.md:9: the quiz cites a computed result"),
        (quiz("[x] Bu.", "[ ] Şu.", reason="[74]{=a} çıktı."), "page.md:9: the quiz cites a computed result"),
        (quiz("[ ] Bu.", "[ ] Şu."), "page.md:5: no choice is marked"),
        (quiz("[x] Bu.", "Şu."), "page.md:11: each choice needs"),
        (quiz("[x] Bu.") + "    - [ ] Nedensiz.\n", "page.md:11: each choice needs"),
        (quiz(), "page.md:5: this question has no choices"),
    ],
)
def test_a_doubtful_quiz_fails_at_its_line(check, text, problem):
    assert problem in check(text)
