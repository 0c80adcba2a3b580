"""mkdocs hooks: put the browser's Python in the site, and tell each page what can run there."""

import hashlib
import json
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

from coursekit.files import write_whole
from coursekit.outputs.runner import shipping, trial
from coursekit.outputs.site import build, live_marks
from coursekit.reading import exercises

# One trial at a time, on the core that is idle while the pages are rendered.
_background = ThreadPoolExecutor(1)
_trials: dict[str, Future[trial.Tried]] = {}
_shared: dict[str, object] = {}


def on_files(files: Files, *, config: MkDocsConfig) -> Files:
    _shared["python"] = manifest = shipping.ship(Path(config.site_dir))
    _trials.clear()
    for uri, result in build.checked_pages().items():
        if any(not block.hidden for block in result.page.blocks):
            _trials[uri] = _background.submit(trial.try_page, result.page, result.record, str(manifest["archives"]))
    return files


# First, so that the other hooks see plain text and elements.
@event_priority(100)
def on_page_content(html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
    uri = page.file.src_uri
    return live_marks.with_elements(html, build.checked_pages()[uri].page.marks) if uri in _trials else html


def on_page_context(context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation) -> TemplateContext:
    """Called once every page is rendered, which leaves the trials the most time."""
    if page.file.src_uri not in _trials:
        return context
    source, tried = build.checked_pages()[page.file.src_uri].page, _trials[page.file.src_uri].result()
    bundle = f"{shipping.FOLDER}/{hashlib.sha256(tried.bundle).hexdigest()[:12]}.pickle"
    write_whole(Path(config.site_dir, bundle), tried.bundle)
    seeded = next((i for i, block in enumerate(source.blocks) if source.seed and block.span.holds(source.seed)), None)
    asked = [exercise.names for exercise in exercises.among(source.body, source.text)]
    settings = _shared | {
        "root": get_relative_url(".", page.url) + "/",
        "bundle": {"path": bundle, "size": len(tried.bundle)},
        "runnable": tried.runnable,
        "seeded": seeded,
        "exercises": [{"names": names, "checkable": at in tried.checkable} for at, names in enumerate(asked)],
        "notebook": page.meta.get("notebook", {}).get("download"),
    }
    page.content = f'{page.content}<script type="application/json" id="ders-runner">{json.dumps(settings)}</script>'
    return context
