"""Turns a `soru` box's list into choices that unfold to their verdict and reason. No script is needed.

The page's reading has made sure that each choice has its tick box and its reasons.
"""

import re

from bs4 import Tag

from coursekit.reading.quizzes import QUIZ, TICK_BOX

from .markup import element


def build_quizzes(page: Tag) -> None:
    for question in page.select(f".{QUIZ}"):
        options = question.select(":scope > ul")[-1]
        choices = [_choice(item) for item in options.select(":scope > li")]
        if sum(choice["data-correct"] == "true" for choice in choices) > 1:
            options.insert_before(element("p", "ders-hint", "Birden çok seçenek doğru."))
        options.replace_with(element("div", "ders-quiz", *choices, role="group", aria_label="Seçenekler"))


def _choice(item: Tag) -> Tag:
    reasons = [reason.extract() for reason in item.select(":scope > ul > li")]
    for wrapper in item.select(":scope > p, :scope > ul"):
        wrapper.unwrap()
    first = item.find(string=re.compile(r"\S"))
    assert first
    box = TICK_BOX.search(first)
    assert box
    first.replace_with(first[box.end() :])
    correct = box["tick"] != " "

    item.name, item["class"] = "span", "ders-choice-text"
    for reason in reasons:
        reason.name, reason["class"] = "div", "ders-reason"
    # Inside the summary, the verdict is read aloud as soon as the choice is opened.
    verdict = element("strong", "ders-verdict", "Doğru" if correct else "Yanlış")
    summary = element("summary", "ders-choice-label", item.extract(), verdict)
    return element("details", "ders-choice", summary, *reasons, data_correct=str(correct).lower())
