import shutil
from zipfile import ZipFile

import pytest

from coursekit.outputs.runner import shipping


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the library that a test may change. The browser tests cover Pyodide and the downloaded wheels."""
    root = tmp_path / "checkout"
    shutil.copytree(shipping.ROOT / "src/ders", root / "src/ders", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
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
    (wheel,) = shipping.ship(site)["sizes"].keys() - first["sizes"].keys()
    with ZipFile(site / wheel) as archive:
        assert archive.read("ders/yeni.py") == b"X = 1\n"


def test_a_failed_download_says_why_and_is_not_cached(tmp_path, monkeypatch):
    monkeypatch.setattr(shipping, "CACHE", tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(RuntimeError, match="No matching distribution found for numpy"):
        shipping._third_party_wheels()
    assert list(tmp_path.iterdir()) == []
