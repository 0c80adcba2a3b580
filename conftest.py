from sybil import Sybil
from sybil.sybil import SybilCollection

from coursekit.checking.sybil_parser import parse_method_claims, parse_page

PAGES = [
    {"path": "docs", "pattern": "*.md"},
    {"path": "homework", "pattern": "*.md"},
    {"pattern": "README.md", "exclude": "*/README.md"},
]

# At the top level on purpose: from inside tests/ this would collect no page, and stay green.
pytest_collect_file = SybilCollection(
    Sybil([parser], name=name, encoding="utf-8-sig", **where)
    for name, parser in (("page", parse_page), ("other-seeds", parse_method_claims))
    for where in PAGES
).pytest()
