"""The package's version: the release, and a digest of the library.

pip keeps an installed wheel when it is offered another of the same version, so the version must follow the code.
"""

from hashlib import sha256
from pathlib import Path

RELEASE = "0.2.0"


def version() -> str:
    root = Path(__file__).parent
    sources = [root / "pyproject.toml", *(root / "src" / "ders").rglob("*.py*")]
    digest = sha256()
    for name in sorted(path.relative_to(root).as_posix() for path in sources if path.suffix != ".pyc"):
        # Read as text, so that a checkout with Windows line ends has the same version.
        digest.update(f"{name}\0{(root / name).read_text(encoding='utf-8')}\0".encode())
    return f"{RELEASE}+g{digest.hexdigest()[:8]}"
