"""Every task of the project. `nox -l` lists them."""

import os
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "tests", "docs"]

GROUPS = ("site", "dev", "bench")
MKDOCS_ENV = {"NO_MKDOCS_2_WARNING": "1"}


def install(session, group):
    session.install("-r", f"requirements/{group}.txt", "-e", ".")


def install_npm(session):
    session.run_install("npm", "ci", "--prefix", "web", "--no-audit", "--no-fund", external=True, silent=True)


def require_site(session):
    if not Path("site/index.html").exists():
        session.error("There is no built site: run `nox -s docs` first.")


@nox.session
def tests(session):
    """Check every page and test the code; `nox -s tests -- PAGE` checks one page alone."""
    install(session, "dev")
    # Only once, so that checking a page after an edit stays quick.
    if not Path("web/node_modules").exists():
        install_npm(session)
    session.run("pytest", "-q", *session.posargs)


@nox.session
def docs(session):
    """Check every page and build the site into site/."""
    install(session, "site")
    install_npm(session)
    session.run("mkdocs", "build", "--strict", *session.posargs, env=MKDOCS_ENV)


@nox.session
def serve(session):
    """Preview the site, rebuilding it on each edit."""
    install(session, "site")
    install_npm(session)
    session.run("mkdocs", "serve", "--livereload", *session.posargs, env=MKDOCS_ENV)


@nox.session
def update(session):
    """Rewrite output blocks and bound numbers; `nox -s update -- PAGE` does one page."""
    install(session, "site")
    session.run("python", "-m", "coursekit.checking.updating", *session.posargs)


@nox.session
def lint(session):
    """Run ruff on all code and mypy on the source."""
    install(session, "dev")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")


@nox.session
def browser(session):
    """Test the built site in the Chromium and the Firefox on PATH."""
    require_site(session)
    install(session, "dev")
    session.run("pytest", "-q", "-m", "browser", *(session.posargs or ["tests/browser"]))


@nox.session(name="install")
def installed(session):
    """Install the package from a wheel and from git, and run the built site's notebooks on each."""
    require_site(session)
    install(session, "dev")
    session.run("pytest", "-q", "-m", "install", "tests/install", *session.posargs)


@nox.session
def homework(session):
    """Make a homework notebook and an answer key for each student; see docs/egitmenler.md."""
    install(session, "site")
    session.run("python", "-m", "coursekit.outputs.homework", *session.posargs)


@nox.session
def bench(session):
    """Measure us and the peers side by side, save the result and update the speed page."""
    install(session, "bench")
    # A forced BLAS kernel would slow both sides and hide the real ratio.
    unforced = {name: None for name in os.environ if name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
    session.run("python", "-m", "benchmarks", *session.posargs, env=unforced)
    if not session.posargs:
        session.run("python", "-m", "coursekit.checking.updating", "docs/hiz.md", "README.md")


@nox.session
def lock(session):
    """Write requirements/ from pyproject.toml; `nox -s lock -- --upgrade` takes newer versions."""
    session.install("uv")
    options = ["--universal", "--python-version", "3.11", "--no-header", "--no-annotate", "--quiet", *session.posargs]
    widest = f"requirements/{GROUPS[-1]}.txt"
    for group in reversed(GROUPS):
        target = f"requirements/{group}.txt"
        same_versions = [] if target == widest else ["-c", widest]
        session.run("uv", "pip", "compile", "pyproject.toml", "--group", group, "-o", target, *same_versions, *options)
