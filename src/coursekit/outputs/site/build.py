"""Runs and checks the pages of one site build, and holds the results for the hooks."""

from coursekit.checking import workers
from coursekit.checking.comparing import Checked
from coursekit.files import ROOT
from coursekit.reading.tree import Page

_current: dict[str, Checked] = {}
_inputs_seen = 0.0


def checked_pages() -> dict[str, Checked]:
    """Each page's result, by its address under `docs/`."""
    return dict(_current)


def check_all(pages: dict[str, Page]) -> None:
    """In a live preview, only the pages that changed run again, unless something that they all use did."""
    global _inputs_seen
    inputs = max(path.stat().st_mtime for path in (ROOT / "src").rglob("*.py"))
    kept = {uri: old for uri, old in _current.items() if inputs == _inputs_seen and old.page == pages.get(uri)}
    stale = sorted(pages.keys() - kept.keys(), key=lambda uri: -len(pages[uri].blocks))
    records = dict(zip(stale, workers.run_all(pages[uri] for uri in stale), strict=True))
    # The next build imports the library anew, so a preview never shows the numbers of older code.
    workers.stop_all()
    _current.clear()
    _current.update({uri: kept.get(uri) or Checked(page, records[uri]) for uri, page in pages.items()})
    _inputs_seen = inputs
