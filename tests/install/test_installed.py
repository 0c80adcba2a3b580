"""Outside the checkout, the installed package runs the site's downloadable notebooks to the same figures."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from coursekit.checking.cell import tidy
from coursekit.files import all_pages
from coursekit.reading import read

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(Path(os.environ.get("DERS_SITE", ROOT / "site")).resolve().glob("defterler/*.ipynb"))


def call(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr


def uv(*arguments, cwd):
    call(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--wheel", "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def python(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    uv("venv", "--python", sys.executable, "env", cwd=folder)
    locked = ROOT / "requirements" / "site.txt"
    uv("pip", "install", "--python", "env", "-c", locked, source, "nbconvert", "ipykernel", cwd=folder)
    return Path(sysconfig.get_path("scripts", "venv", vars={"base": folder / "env"}), "python")


def cells(path, kind):
    return [cell for cell in json.loads(path.read_text(encoding="utf-8"))["cells"] if cell["cell_type"] == kind]


def results(path, *, hidden=False):
    """For each shown or each hidden code cell, what it printed and how many charts it drew."""
    found = []
    for cell in cells(path, "code"):
        if cell["metadata"].get("jupyter", {}).get("source_hidden", False) != hidden:
            continue
        charts = [output for output in cell["outputs"] if "image/svg+xml" in output.get("data", {})]
        texts = [output for output in cell["outputs"] if output not in charts and output.get("name") != "stderr"]
        printed = "".join("".join(output.get("text") or output["data"]["text/plain"]) for output in texts)
        found.append((tidy(printed), len(charts)))
    return found


def test_the_wheel_holds_the_library_alone(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"ders"}


def test_every_notebook_can_be_downloaded():
    assert len(NOTEBOOKS) == sum(read(path).has_notebook for path in all_pages())


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_downloaded_notebook_gives_its_stored_outputs(python, notebook, tmp_path):
    copy = tmp_path / notebook.name
    copy.write_bytes(notebook.read_bytes())
    call(python, "-m", "nbconvert", "--execute", "--to", "notebook", "--inplace", copy, cwd=tmp_path)
    assert results(copy) == results(notebook)
    # A solution's output is not stored with its cell, but quoted in the fold before it.
    prose = "".join(line for cell in cells(notebook, "markdown") for line in cell["source"])
    assert [text for text, _ in results(copy, hidden=True) if text and f"text\n{text}\n```" not in prose] == []
