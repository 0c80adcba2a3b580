"""Typesets formulas while the site is built, so that readers need no script and a bad formula stops the build."""

import json
import re
import subprocess
from html import unescape

from bs4.element import NavigableString, Tag

from coursekit.files import WEB

from .markup import PageError, Raw, element

SCRIPT = WEB / "typeset.js"


def typeset(formulas: list[str]) -> list[str]:
    r"""KaTeX's HTML for each formula, given as Arithmatex leaves it: `\(inline\)` or `\[display\]`."""
    if not formulas:
        return []
    request = json.dumps([{"tex": formula[2:-2], "display": formula[1] == "["} for formula in formulas])
    run = subprocess.run(["node", SCRIPT], input=request, capture_output=True, encoding="utf-8")
    if run.returncode:
        raise PageError(run.stderr.strip())
    return list(json.loads(run.stdout))


def typeset_page(page: Tag) -> None:
    places = [place for place in page.select(".arithmatex") if not place.select_one(".arithmatex")]
    for place, html in zip(places, typeset([place.get_text().strip() for place in places]), strict=True):
        place.clear()
        place.append(Raw(html))
        if place.name == "span":
            _keep_with_neighbours(place)


def _keep_with_neighbours(formula: Tag) -> None:
    """A browser may break the line on either side of a formula, stranding a bracket, a suffix or a full stop."""
    before, after = formula.previous_sibling, formula.next_sibling
    group = formula.wrap(element("span", "ders-unbroken"))
    if isinstance(before, NavigableString) and (opening := re.search(r"\S+\Z", before)):
        group.insert(0, opening[0])
        before.replace_with(before[: opening.start()])
    if isinstance(after, NavigableString) and (ending := re.match(r"\S+", after)):
        group.append(ending[0])
        after.replace_with(after[ending.end() :])


def typeset_title(title: str) -> str:
    """A heading as the table of contents holds it, with its formulas typeset."""
    return re.sub(r"\\\(.+?\\\)", lambda formula: typeset([unescape(formula[0])])[0], title)
