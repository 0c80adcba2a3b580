"""The command line of `nox -s homework`."""

import argparse
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursekit.files import homework_templates, write_whole
from coursekit.outputs.homework.class_list import read_ids
from coursekit.outputs.homework.pair import pairs, vet
from coursekit.outputs.homework.students import seeds
from coursekit.outputs.notebooks.cells import as_bytes
from coursekit.reading import read
from ders.gosterim import ilerleme


def make(students: dict[str, int], templates: list[Path], folder: Path) -> None:
    """Writes nothing unless every notebook can be made and none would replace a different file."""
    pages = [read(template) for template in templates]
    if len({page.path.stem for page in pages}) < len(pages):
        raise ValueError("İki şablonun dosya adı aynı; defterleri birbirinin üstüne yazılırdı.")
    for page in pages:
        vet(page)
    made: dict[Path, NotebookNode] = {}
    for page in pages:
        for student, pair in zip(ilerleme(students, page.path.stem), pairs(page, students), strict=True):
            name = Path(page.path.stem, f"{student}.ipynb")
            made[folder / "ogrenci" / name], made[folder / "anahtar" / name] = pair
    for path, content in made.items():
        if path.exists() and not _holds(path, content):
            raise ValueError(f"{path} zaten var ve içeriği farklı. Dosyayı taşıyın ya da --klasor ile başka yer seçin.")
    for path, content in made.items():
        if not path.exists():
            write_whole(path, as_bytes(content))


def _holds(path: Path, content: NotebookNode) -> bool:
    try:
        return bool(nbformat.reads(path.read_text(encoding="utf-8"), nbformat.NO_CONVERT) == content)
    except (ValueError, nbformat.ValidationError):
        return False


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "nox -s homework --", description="Her öğrenciye bir ödev ve yanıt anahtarı üretir."
    )
    parser.add_argument("liste", type=Path, help="sınıf listesi: .xlsx, CSV ya da her satırında bir numara olan metin")
    parser.add_argument("--sutun", help="öğrenci numaralarının sütunu (A, B, …); yalnızca komut sorarsa gerekir")
    parser.add_argument("--donem", default="", help="tohuma katılan sözcük; değişince bütün tablolar değişir")
    parser.add_argument("--sablon", type=Path, action="append", help="ödev şablonu; verilmezse homework/ altındakiler")
    parser.add_argument("--klasor", type=Path, default=Path("odevler"), help="defterlerin yazılacağı yer")
    options = parser.parse_args(arguments)
    try:
        ids = read_ids(options.liste, options.sutun)
        make(seeds(ids, options.donem), options.sablon or homework_templates(), options.klasor)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} bulunamadı.")
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print(f"{len(ids)} öğrenci (ilki {ids[0]}, sonuncusu {ids[-1]}).")
    print(f"Ödevler: {options.klasor / 'ogrenci'}, yanıt anahtarları: {options.klasor / 'anahtar'}")


if __name__ == "__main__":
    main(sys.argv[1:])
