"""The files that make up the browser's Python: Pyodide, the wheels, and the runner's own modules."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distribution, packages_distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from coursekit.files import ROOT, WEB

CACHE = ROOT / "build" / "runner"
FOLDER = "assets/python"
# The same wheel at a fixed address, for readers who install it to run the notebooks.
DOWNLOADS = "indir"

# These go with the Pyodide that web/package.json pins.
COMPILED = {"numpy": "2.6.0", "rpds-py": "2026.12.2"}
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
# Shipped as the build's environment has them: what the library imports, then what Altair does.
PURE_PYTHON = [
    *("lazy_loader", "narwhals", "altair"),
    *("attrs", "jinja2", "jsonschema", "jsonschema-specifications", "markupsafe", "packaging", "referencing"),
    "typing-extensions",
]

_PYODIDE = WEB / "node_modules" / "pyodide"
# package.json names Pyodide's licence and its source.
_PYODIDE_UNCOUNTED = ["pyodide.mjs", "pyodide.asm.mjs", "package.json"]
_PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
_NOT_NEEDED = {".so", ".pyd", ".pyc", ".pyi", ".c"}
_MODULES = {
    "reading": ["exercises", "spans", "tree"],
    "checking": [
        *("backstage", "cell", "plots", "portable", "record", "running", "settings", "state"),
        *("numbers", "spelling", "suffixes"),
    ],
    "outputs": ["layouts"],
    "outputs/runner": ["answers", "checkpoint", "following", "live", "partial", "session"],
}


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
        sources = [*_third_party_wheels(), _pure_packages(Path(folder)), wheel, _own_modules(Path(folder))]
        archives = [_publish([source], site) + source.name for source in sources]
    counted = [*(pyodide + name for name in _PYODIDE_DATA), *archives]
    return Manifest(pyodide=pyodide, archives=archives, sizes={url: (site / url).stat().st_size for url in counted})


def importable() -> set[str]:
    """The packages that the browser's Python has, beside the standard library."""
    shipped = {distribution(name).name for name in (*COMPILED, *PURE_PYTHON)}
    return {"ders", *(name for name, owners in packages_distributions().items() if shipped & set(owners))}


def _publish(sources: list[Path], site: Path) -> str:
    folder = f"{FOLDER}/{_digest(source.read_bytes() for source in sources)}/"
    (site / folder).mkdir(parents=True, exist_ok=True)
    for source in sources:
        shutil.copyfile(source, site / folder / source.name)
    return folder


def _third_party_wheels() -> list[Path]:
    wanted = [*PLATFORM, *(f"{name}=={version}" for name, version in COMPILED.items())]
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


def _pure_packages(folder: Path) -> Path:
    """MarkupSafe works without its compiled part. Each package keeps its licence, and the metadata with its version."""
    files = [file for name in PURE_PYTHON for file in distribution(name).files or ()]
    kept = (file for file in files if file.suffix not in _NOT_NEEDED and not {"..", "tests"} & set(file.parts))
    installers = ("RECORD", "INSTALLER", "REQUESTED")
    return _zip(folder / "packages.zip", {f.as_posix(): f.read_binary() for f in kept if f.name not in installers})


def _own_modules(folder: Path) -> Path:
    """The packages' own `__init__` files would import the parser, which the browser has no use for."""
    files = {f"coursekit/{package}/__init__.py": b"" for package in _MODULES} | {"coursekit/__init__.py": b""}
    for name in (f"{package}/{module}.py" for package, modules in _MODULES.items() for module in modules):
        files[f"coursekit/{name}"] = (Path(__file__).parents[2] / name).read_bytes()
    return _zip(folder / "runner.zip", files)


def _zip(path: Path, files: dict[str, bytes]) -> Path:
    with ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            # A bare ZipInfo has a fixed date, so the digest follows the content alone.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return path


def _python(module: str, *arguments: str) -> None:
    # -P, or the project's build/ folder could be taken for the `build` package.
    done = subprocess.run([sys.executable, "-P", "-m", module, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"`{module} {' '.join(arguments)}` failed:\n{done.stdout}{done.stderr}")


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
