import pytest

from coursekit.checking.comparing import Checked
from coursekit.reading import read
from coursekit.checking.running import run


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(text):
        path = tmp_path / "page.md"
        path.write_bytes(text.encode())
        return path

    return save


@pytest.fixture
def check(save):
    """The problems that a page with this text has, as one string."""

    def check(text):
        page = read(save(text))
        return "\n".join(Checked(page, run(page)).report())

    return check
