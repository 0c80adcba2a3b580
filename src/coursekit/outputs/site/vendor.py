"""The third-party files that the site serves, taken from web/node_modules."""

from pathlib import Path

from coursekit.files import WEB

MODULES = WEB / "node_modules"
SERVED = {
    "katex": ["LICENSE", "dist/katex.min.css", "dist/katex.min.js", "dist/fonts/*.woff2"],
    "minisearch": ["LICENSE.txt", "dist/es/index.js"],
    "vega": ["LICENSE", "build/vega.min.js"],
    "vega-lite": ["LICENSE", "build/vega-lite.min.js"],
}


def vendor_files() -> dict[str, Path]:
    """Each file's address in the site, and its source."""
    files: dict[str, Path] = {}
    for package, patterns in SERVED.items():
        for pattern in patterns:
            sources = sorted((MODULES / package).glob(pattern))
            if not sources:
                raise FileNotFoundError(f"{package}/{pattern} is missing: run `npm ci` in web/")
            files |= {f"assets/vendor/{source.relative_to(MODULES).as_posix()}": source for source in sources}
    return files
