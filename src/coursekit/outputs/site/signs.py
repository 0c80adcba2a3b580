"""The sign after a claim about the method, and what it tells the reader."""

from bs4 import Tag

from coursekit.checking.seeds import NEEDED, TRIED

from .markup import element

MEANING = f"Yöntem hakkında bir iddia: başka {TRIED} tohumla da sınanır ve en az {NEEDED} tanesinde doğru çıkar."


def add_signs(page: Tag) -> None:
    """As an `abbr`, a sign shows its meaning the way a glossary term shows its definition."""
    for claim in page.select(".ders-method"):
        claim.append(element("abbr", "ders-sign", title=MEANING, role="img", aria_label="yöntem hakkında iddia"))
