import pytest

from coursekit.checking.comparing import Checked
from coursekit.checking.workers import run
from coursekit.reading import read


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(text):
        path = tmp_path / "page.md"
        path.write_bytes(text.encode())
        return path

    return save


@pytest.fixture
def report():
    """The problems of the page at a path, as one string."""

    def report(path):
        page = read(path)
        return "\n".join(Checked(page, run(page)).report())

    return report


@pytest.fixture
def check(save, report):
    return lambda text: report(save(text))
