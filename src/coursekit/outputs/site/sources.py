"""The pages' Markdown and the library's code, served by the site itself, and the page that lists that code."""

import ast
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from coursekit.files import ROOT

URI = "basvuru/kaynak-kodu.md"

_INTRODUCTION = """# Kaynak kodu

`ders` kitaplığının bütün dosyaları, bu site derlenirken kullanılan hâlleriyle aşağıdadır."""


def address(path: str) -> str:
    """Where a file of the repository is served. As `.txt` it is shown by every browser, not downloaded."""
    return f"kaynak/{path}.txt"


def as_served(text: str) -> bytes:
    """With a byte order mark, since a static host may name no encoding and the browser would guess."""
    return text.encode("utf-8-sig")


def library() -> dict[str, str]:
    """Each file's text by its path in the repository, folder by folder."""
    paths = sorted((ROOT / "src/ders").rglob("*.py*"), key=lambda path: (path.parent, path.name))
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for path in paths
        if path.suffix in (".py", ".pyi")
    }


def listing(code: dict[str, str]) -> str:
    return "\n\n".join([_INTRODUCTION, *_folders(code)]) + "\n"


def _folders(code: dict[str, str]) -> Iterator[str]:
    for folder, paths in groupby(code, key=lambda path: Path(path).parent):
        yield f"## `{' / '.join(folder.parts[1:])}`"
        yield "\n".join(f"- [`{Path(path).name}`](../{address(path)}){_summary(code[path])}" for path in paths)


def _summary(source: str) -> str:
    """The first sentence of the file's docstring."""
    opening = re.split(r"(?<=\.)\s|\n\n", ast.get_docstring(ast.parse(source)) or "")[0]
    return f": {' '.join(opening.split())}" if opening else ""
