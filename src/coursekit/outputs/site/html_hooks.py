"""mkdocs hooks: finish each page's HTML, write the search index and serve the third-party files."""

import json
from collections.abc import Iterable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from coursekit.outputs.site import build, figures, formulas, glossary, live_marks, quiz, search, signs, tables, vendor
from coursekit.outputs.site.markup import PageError, parse

_index: dict[str, list[object]] = {}


def on_files(files: Files, *, config: MkDocsConfig) -> Files:
    _index.update(pages=[], glossary=[])
    for uri, source in vendor.vendor_files().items():
        files.append(File.generated(config, uri, abs_src_path=str(source)))
    return files


# Last, so that the other hooks see a page without its bulky SVG and formulas.
@event_priority(-100)
def on_page_content(html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
    try:
        _typeset_contents(page.toc)
        return _finished(html, page, config, files)
    except PageError as error:
        raise PluginError(f"{page.file.src_uri}: {error}") from error


def on_post_build(*, config: MkDocsConfig) -> None:
    index = json.dumps(_index, ensure_ascii=False, separators=(",", ":"))
    Path(config.site_dir, "assets/search/index.json").write_text(index, encoding="utf-8")


def _finished(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    soup, uri = parse(html), page.file.src_uri
    quiz.build_quizzes(soup)
    if uri == glossary.URI:
        _index["glossary"] += search.anchor_glossary(soup)
        page.present_anchor_ids = (page.present_anchor_ids or set()) | {str(row["id"]) for row in soup.select("tr[id]")}
    if uri.endswith(".ipynb"):
        captioned = figures.of_notebook(soup)
    else:
        entry = {"url": page.url, "title": page.title, "weight": search.weight(uri, is_lesson="notebook" in page.meta)}
        _index["pages"].append(entry | {"sections": search.sections(soup)})
        result = build.checked_pages().get(uri)
        captioned = figures.of_lesson(soup, result.record.charts if result else {})
    for name, content in figures.build_figures(captioned).items():
        files.append(File.generated(config, page.url + name, content=content))
    signs.add_signs(soup)
    page.meta["sign_meaning"] = signs.MEANING
    tables.frame_tables(soup)
    formulas.typeset_page(soup)
    return str(soup)


def _typeset_contents(entries: Iterable[AnchorLink]) -> None:
    for entry in entries:
        entry.title = formulas.typeset_title(live_marks.without_brackets(entry.title))
        _typeset_contents(entry.children)
