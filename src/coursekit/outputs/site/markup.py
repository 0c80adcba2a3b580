"""Small helpers for editing a page's HTML."""

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString


class PageError(ValueError):
    """A page holds something that cannot be shown. The build stops."""


class Raw(PreformattedString):
    """Finished markup. It is written out as it is, and later steps don't look inside."""


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def element(name: str, css_class: str, *children: Tag | str, **attributes: str) -> Tag:
    """A new element. Strings become text; an underscore in an attribute's name becomes a dash."""
    named = {key.replace("_", "-"): value for key, value in attributes.items()}
    tag = parse("").new_tag(name, attrs={"class": css_class, **named})
    tag.extend(children)
    return tag
