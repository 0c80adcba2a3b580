"""Where the project's files are, and how one is written."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
WEB = ROOT / "web"


class ChangedError(OSError):
    """The file is no longer the one that was read."""


def all_pages() -> list[Path]:
    return sorted(DOCS.rglob("*.md"))


def homework_templates() -> list[Path]:
    return sorted(ROOT.glob("homework/*.md"))


def write_whole(path: Path, content: bytes, *, replacing: bytes | None = None) -> None:
    """The file holds its old content or all of the new, whatever fails. With `replacing`, the old must be that."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replacing is not None:
            shutil.copymode(path, draft)
            if path.read_bytes() != replacing:
                raise ChangedError("it was saved in the meantime")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
