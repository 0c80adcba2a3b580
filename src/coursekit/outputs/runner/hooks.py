"""mkdocs hooks: put the browser's Python in the site, and tell each page which of its blocks can run there."""

import json
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

from coursekit.outputs.runner import shipping, trial
from coursekit.outputs.site import build

# One trial at a time, on the core that is idle while the notebooks execute.
_background = ThreadPoolExecutor(1)
_trials: dict[str, Future[list[int]]] = {}
_shared: dict[str, object] = {}


def on_files(files: Files, *, config: MkDocsConfig) -> Files:
    _shared["python"] = manifest = shipping.ship(Path(config.site_dir))
    _trials.clear()
    for uri, result in build.checked_pages().items():
        if candidates := trial.candidates(result.page, result.record.outputs):
            _trials[uri] = _background.submit(trial.runnable, candidates, " ".join(manifest["archives"]))
    return files


def on_page_context(context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation) -> TemplateContext:
    """Called once every page is rendered, which leaves the trials the most time."""
    if page.file.src_uri in _trials:
        settings = _shared | {
            "root": get_relative_url(".", page.url) + "/",
            "runnable": _trials[page.file.src_uri].result(),
            "notebook": page.meta.get("notebook", {}).get("download"),
        }
        page.content = f'{page.content}<script type="application/json" id="ders-runner">{json.dumps(settings)}</script>'
    return context
