"""The name of the library's wheel. It changes whenever the library does, so pages hold a stand-in for it."""

import runpy
from pathlib import Path

from coursekit.files import ROOT
from coursekit.reading import decode
from coursekit.reading.tree import Page

STAND_IN = "ders-VERSION-py3-none-any.whl"


def name() -> str:
    return STAND_IN.replace("VERSION", runpy.run_path(str(ROOT / "version.py"))["version"]())


def read_with_name(path: Path) -> Page:
    content = path.read_bytes()
    if STAND_IN.encode() in content:
        content = content.replace(STAND_IN.encode(), name().encode())
    return decode(content, path)
