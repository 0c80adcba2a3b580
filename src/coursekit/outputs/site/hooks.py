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
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

from coursekit.checking.comparing import Checked
from coursekit.checking.workers import TIME_LIMIT
from coursekit.files import DOCS, write_whole
from coursekit.outputs.notebooks import executed, installing, practice
from coursekit.outputs.notebooks.cells import as_bytes, notebook
from coursekit.outputs.runner.shipping import DOWNLOADS
from coursekit.outputs.site import build, decisions, glossary, reference, sources, wheel
from coursekit.outputs.site.markup import parse
from coursekit.reading.shown import site_markdown
from coursekit.reading.tree import marks_in

_log = logging.getLogger("mkdocs.hooks.coursekit")
_notebooks = TemporaryDirectory(prefix="ders-notebooks-")
_previewing = False
# Each lesson's HTML before its figures and formulas make it bulky.
_lessons: dict[str, str] = {}


def on_startup(*, command: str, dirty: bool) -> None:
    global _previewing
    _previewing = command == "serve"


@event_priority(100)
def on_files(files: Files, *, config: MkDocsConfig) -> Files:
    paths = {file.src_uri: Path(file.abs_src_path) for file in files.documentation_pages() if file.abs_src_path}
    pages = {uri: wheel.read_with_name(path) for uri, path in paths.items()}
    code = sources.library()
    for path, text in (code | {f"docs/{uri}": page.text for uri, page in pages.items()}).items():
        files.append(File.generated(config, sources.address(path), content=sources.as_served(text)))
    files.append(File.generated(config, sources.URI, content=sources.listing(code)))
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
    if (served := sources.address(f"docs/{uri}")) in files.src_uris:
        page.meta["markdown"] = served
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
        _lessons[page.file.src_uri] = html
        html = glossary.annotate(html, glossary.definitions(results[glossary.URI].page))
    return html


def on_page_context(context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation) -> TemplateContext:
    """Called once every page is rendered, so that the glossary can know the lessons' anchors."""
    if page.file.src_uri == glossary.URI:
        lessons = (lesson for lesson in nav.pages if "notebook" in lesson.meta)
        by_address = {get_relative_url(each.url, page.url): parse(_lessons[each.file.src_uri]) for each in lessons}
        page.content = glossary.link_terms(page.content or "", by_address)
    return context


def on_post_build(*, config: MkDocsConfig) -> None:
    library = f"{DOWNLOADS}/{wheel.name()}"
    for uri, result in build.checked_pages().items():
        if result.page.has_notebook:
            content = notebook(result.page, result.record, practice.for_download(result.page.body))
            download = Path(config.site_dir, _notebook_addresses(uri)[1])
            write_whole(download, as_bytes(installing.with_install(content, library, config.site_url)))


def _notebook_with_outputs(result: Checked) -> bytes:
    """A preview shows the recorded outputs, since executing every notebook after each edit takes too long."""
    content = notebook(result.page, result.record if _previewing else None, practice.for_site(result.page.body))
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
