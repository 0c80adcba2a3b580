"""Executes a notebook, and has mkdocs-jupyter render it through the site's own template."""

import os
from html import unescape
from tempfile import TemporaryDirectory

from mkdocs_jupyter.config import settings
from mkdocs_jupyter.convert import nb2html
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from coursekit.checking.workers import ONE_THREAD
from coursekit.files import WEB

# The plugin's template is 600 KB a page and loads from a CDN. Releases that run on Python 3.11 have no option for
# another, but they look it up by name in this folder.
settings.templates_dir = str(WEB / "notebook")


def execute(notebook: NotebookNode, time_limit: float) -> None:
    """mkdocs-jupyter would run the kernel over an unencrypted connection, of which the kernel warns."""
    encrypted = Config(KernelManager={"transport_encryption": "auto"})
    plots_as_svg = "--InlineBackend.figure_formats=svg"
    with TemporaryDirectory() as folder:
        client = NotebookClient(notebook, config=encrypted, timeout=round(time_limit) or 1, record_timing=False)
        client.extra_arguments = [plots_as_svg]
        client.execute(cwd=folder, env=os.environ | ONE_THREAD)


def as_markdown(path: str) -> str:
    """The template's output is escaped, and is followed by a Jupyter style sheet that nothing uses."""
    return unescape(nb2html(path).partition("<style>")[0])
