import shutil
from zipfile import ZipFile

import pytest

from coursekit.files import DOCS
from coursekit.outputs.runner import shipping
from coursekit.outputs.site import wheel


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the library that a test may change. The browser tests cover Pyodide and the downloaded wheels."""
    root = tmp_path / "checkout"
    shutil.copytree(shipping.ROOT / "src/ders", root / "src/ders", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "version.py"):
        shutil.copy(shipping.ROOT / name, root)
    for name in shipping._PYODIDE_UNCOUNTED + shipping._PYODIDE_DATA:
        (tmp_path / name).write_text(name)
    monkeypatch.setattr(shipping, "ROOT", root)
    monkeypatch.setattr(shipping, "_PYODIDE", tmp_path)
    monkeypatch.setattr(shipping, "_third_party_wheels", list)
    return root


def test_the_wheels_address_changes_with_the_library_and_only_then(checkout, tmp_path):
    site = tmp_path / "site"
    first = shipping.ship(site)
    (checkout / "src/ders/__init__.py").touch()
    assert shipping.ship(site) == first

    (checkout / "src/ders/yeni.py").write_text("X = 1\n")
    (address,) = shipping.ship(site)["sizes"].keys() - first["sizes"].keys()
    with ZipFile(site / address) as archive:
        assert archive.read("ders/yeni.py") == b"X = 1\n"


def test_the_downloaded_wheel_has_a_new_version_whenever_the_library_changes(checkout, tmp_path):
    def downloads():
        shipping.ship(tmp_path / "site")
        return {path.name for path in (tmp_path / "site" / shipping.DOWNLOADS).iterdir()}

    (first,) = downloads()
    assert first in wheel.read_with_name(DOCS / "kendi-verinizle.md").text
    source = checkout / "src/ders/__init__.py"
    source.write_bytes(source.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert downloads() == {first}
    source.write_bytes(source.read_bytes() + b"X = 1")
    assert len(downloads()) == 2


def test_a_failed_download_says_why_and_is_not_cached(tmp_path, monkeypatch):
    monkeypatch.setattr(shipping, "CACHE", tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(RuntimeError, match="No matching distribution found for numpy"):
        shipping._third_party_wheels()
    assert list(tmp_path.iterdir()) == []
