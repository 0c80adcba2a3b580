"""mkdocs hooks: check every page, add the generated ones, and hand the pages on without their marks."""

import logging
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from coursekit.checking.comparing import Checked
from coursekit.checking.workers import TIME_LIMIT
from coursekit.files import DOCS, write_whole
from coursekit.outputs.notebooks import executed
from coursekit.outputs.notebooks.cells import as_bytes, notebook
from coursekit.outputs.site import build, decisions, glossary, reference, wheel
from coursekit.reading.shown import site_markdown
from coursekit.reading.tree import marks_in

_log = logging.getLogger("mkdocs.hooks.coursekit")
_notebooks = TemporaryDirectory(prefix="ders-notebooks-")
_previewing = False


def on_startup(*, command: str, dirty: bool) -> None:
    global _previewing
    _previewing = command == "serve"


@event_priority(100)
def on_files(files: Files, *, config: MkDocsConfig) -> Files:
    sources = {file.src_uri: Path(file.abs_src_path) for file in files.documentation_pages() if file.abs_src_path}
    pages = {uri: wheel.read_with_name(path) for uri, path in sources.items()}
    for page in reference.pages():
        uri = page.path.relative_to(DOCS).as_posix()
        pages[uri] = page
        files.append(File.generated(config, uri, content=page.text))
    build.check_all(pages)
    _refuse_failures()

    in_order = {uri: pages[uri] for uri in _addresses(config.nav or []) if uri in pages}
    try:
        files.append(File.generated(config, decisions.URI, content=decisions.log(in_order)))
    except ValueError as error:
        raise PluginError(str(error)) from error

    results = {uri: result for uri, result in build.checked_pages().items() if result.page.has_notebook}
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for uri, content in zip(results, threads.map(_notebook_with_outputs, results.values()), strict=True):
            source, _ = _notebook_addresses(uri)
            write_whole(Path(_notebooks.name, source), content)
            files.append(File(source, _notebooks.name, config.site_dir, config.use_directory_urls))
    return files


@event_priority(-50)
def on_pre_page(page: Page, *, config: MkDocsConfig, files: Files) -> Page:
    # mkdocs-jupyter replaces a notebook page's `render`; ours yields Markdown, which needs the ordinary one.
    vars(page).pop("render", None)
    return page


@event_priority(50)
def on_page_markdown(markdown: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
    uri, results = page.file.src_uri, build.checked_pages()
    if uri.endswith(".ipynb"):
        return executed.as_markdown(str(page.file.abs_src_path))
    if uri == decisions.URI:
        page.meta["checked"] = Counter()
        for result in results.values():
            page.meta["checked"].update(result.mark_counts(marks_in(decisions.decisions(result.page))))
    if uri not in results:
        return markdown
    page.meta["checked"] = results[uri].counts()
    if results[uri].page.has_notebook:
        source, download = _notebook_addresses(uri)
        page.meta["notebook"] = {"page": files.src_uris[source].url, "download": download}
    return site_markdown(results[uri].page)


@event_priority(50)
def on_page_content(html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
    results = build.checked_pages()
    # mkdocs collected the anchors before this hook, and would report links to decisions as broken.
    page.present_anchor_ids = (page.present_anchor_ids or set()) | decisions.anchors(html)
    html = decisions.with_anchors(html)
    if "notebook" in page.meta and glossary.URI in results:
        html = glossary.annotate(html, glossary.definitions(results[glossary.URI].page))
    return html


def on_post_build(*, config: MkDocsConfig) -> None:
    for uri, result in build.checked_pages().items():
        if result.page.has_notebook:
            download = Path(config.site_dir, _notebook_addresses(uri)[1])
            write_whole(download, as_bytes(notebook(result.page, result.record)))


def _notebook_with_outputs(result: Checked) -> bytes:
    """A preview shows the recorded outputs, since executing every notebook after each edit takes too long."""
    content = notebook(result.page, result.record if _previewing else None)
    if not _previewing:
        executed.execute(content, result.page.time_limit or TIME_LIMIT)
    return as_bytes(content)


def _refuse_failures() -> None:
    """A preview goes on past a wrong number, so that a page can be read while it is being written."""
    results = build.checked_pages().values()
    report = "\n".join(line for result in results for line in result.report())
    if report and (
        not _previewing or any(result.record.errors or result.page.structure_problems for result in results)
    ):
        raise PluginError(f"The pages fail their checks, so no site is built.\n{report}")
    if report:
        _log.warning(report)


def _addresses(nav: object) -> list[str]:
    if isinstance(nav, dict):
        nav = list(nav.values())
    return [uri for entry in nav for uri in _addresses(entry)] if isinstance(nav, list) else [str(nav)]


def _notebook_addresses(uri: str) -> tuple[str, str]:
    """The notebook that is executed for mkdocs-jupyter to render, and the copy with outputs that readers download."""
    page = PurePosixPath(uri).with_suffix("")
    return f"defterler/{page}.ipynb", f"defterler/{'-'.join(page.parts)}.ipynb"
