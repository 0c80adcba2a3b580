"""Tables that fit any screen."""

import re

from bs4 import Tag

from .markup import element

NUMBER = re.compile(r"[+−-]?%?[\d.,]+%?|—")
SENTENCE_LENGTH = 45


def frame_tables(page: Tag) -> None:
    """Let wide tables scroll on their own, line up columns of numbers, and stack tables of sentences on a phone."""
    for table in page.select("table:not([class])"):
        table["class"] = "ders-table"
        table.wrap(element("div", "ders-scroll"))
        rows = [row.select("th, td") for row in table.select("tr")]
        for column in zip(*rows, strict=False):
            for cell in column[1:]:
                cell["data-heading"] = column[0].get_text()
            if all(NUMBER.fullmatch(cell.get_text().strip()) for cell in column[1:]):
                for cell in column:
                    cell["class"] = "ders-number"
            elif any(len(cell.get_text()) > SENTENCE_LENGTH for cell in column):
                table["class"] = "ders-table ders-sentences"
