"""Makes Vega's SVG fit to stand inside a page."""

import re

_TAG = re.compile(r"""<\w+(?:"[^"]*"|[^>"])*>""")
# The figure has one text alternative; Vega's English label on every mark would only add weight.
_UNUSED = re.compile(r' (?:aria-[\w-]+|role|class|pointer-events)="[^"]*"')
_GEOMETRY = re.compile(r' (?:d|transform)="[^"]*"')
_LONG_DECIMAL = re.compile(r"(?<=\d\.\d\d)\d+")
_ID = re.compile(r'( id="|="url\(#)')


def inline(svg: str, prefix: str) -> str:
    """Smaller, hidden from screen readers, and with ids that no other figure on the page has."""

    def tidy(tag: re.Match[str]) -> str:
        shorter = _GEOMETRY.sub(lambda shape: _LONG_DECIMAL.sub("", shape[0]), _UNUSED.sub("", tag[0]))
        return _ID.sub(rf"\g<1>{prefix}-", shorter)

    return _TAG.sub(tidy, svg[svg.index("<svg") :]).replace("<svg", '<svg aria-hidden="true"', 1)
