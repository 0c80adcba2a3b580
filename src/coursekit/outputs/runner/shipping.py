"""The files that make up the browser's Python: Pyodide, the wheels, and the runner's own modules."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict
from zipfile import ZipFile, ZipInfo

from coursekit.files import ROOT, WEB

CACHE = ROOT / "build" / "runner"
FOLDER = "assets/python"
# The same wheel at a fixed address, for readers who install it to run the notebooks.
DOWNLOADS = "indir"

# These go with the Pyodide that web/package.json pins.
NUMPY = "numpy==2.6.0"
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
# Shipped in the versions that the build's environment has.
PURE_PYTHON = ["lazy_loader"]
PACKAGES = {"ders", "numpy", *PURE_PYTHON}

_PYODIDE = WEB / "node_modules" / "pyodide"
# package.json names Pyodide's licence and its source.
_PYODIDE_UNCOUNTED = ["pyodide.mjs", "pyodide.asm.mjs", "package.json"]
_PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
_MODULES = [
    "__init__.py",
    *(f"checking/{name}.py" for name in ("__init__", "cell", "state")),
    *(f"outputs/{name}.py" for name in ("__init__", "runner/__init__", "runner/checkpoint", "runner/session")),
]


class Manifest(TypedDict):
    """Addresses are relative to the site's root. `sizes` has the files that the progress bar counts."""

    pyodide: str
    archives: list[str]
    sizes: dict[str, int]


def ship(site: Path) -> Manifest:
    """Each address holds a digest of the content, so a browser's cache can never serve older code."""
    pyodide = _publish([_PYODIDE / name for name in _PYODIDE_UNCOUNTED + _PYODIDE_DATA], site)
    with TemporaryDirectory() as folder:
        wheel = _ders_wheel(Path(folder))
        (site / DOWNLOADS).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(wheel, site / DOWNLOADS / wheel.name)
        sources = [*_third_party_wheels(), wheel, _own_modules(Path(folder))]
        archives = [_publish([source], site) + source.name for source in sources]
    counted = [*(pyodide + name for name in _PYODIDE_DATA), *archives]
    return Manifest(pyodide=pyodide, archives=archives, sizes={url: (site / url).stat().st_size for url in counted})


def _publish(sources: list[Path], site: Path) -> str:
    folder = f"{FOLDER}/{_digest(source.read_bytes() for source in sources)}/"
    (site / folder).mkdir(parents=True, exist_ok=True)
    for source in sources:
        shutil.copyfile(source, site / folder / source.name)
    return folder


def _third_party_wheels() -> list[Path]:
    wanted = [*PLATFORM, NUMPY, *(f"{name}=={version(name)}" for name in PURE_PYTHON)]
    folder = CACHE / _digest(part.encode() for part in wanted)
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        # Moved into place when whole, so that an interrupted download is not taken for a cached one.
        with TemporaryDirectory(dir=CACHE) as partial:
            _python("pip", "download", "--no-deps", "--only-binary=:all:", "--dest", f"{partial}/wheels", *wanted)
            Path(partial, "wheels").rename(folder)
    return sorted(folder.glob("*.whl"))


def _ders_wheel(folder: Path) -> Path:
    _python("build", "--wheel", "--no-isolation", "--outdir", str(folder), str(ROOT))
    return next(folder.glob("ders-*.whl"))


def _own_modules(folder: Path) -> Path:
    with ZipFile(folder / "runner.zip", "w") as archive:
        for name in _MODULES:
            # A bare ZipInfo has a fixed date, so the digest follows the content alone.
            archive.writestr(ZipInfo(f"coursekit/{name}"), (Path(__file__).parents[2] / name).read_bytes())
    return folder / "runner.zip"


def _python(module: str, *arguments: str) -> None:
    # -P, or the project's build/ folder could be taken for the `build` package.
    done = subprocess.run([sys.executable, "-P", "-m", module, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"`{module} {' '.join(arguments)}` failed:\n{done.stdout}{done.stderr}")


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
