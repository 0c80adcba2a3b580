import contextlib
import io
import json
from hashlib import sha256

import nbformat
import pytest

from coursekit.outputs.homework.__main__ import main
from coursekit.outputs.homework.students import seed_for, seeds

TEMPLATE = """```python
TOHUM = 1
```

!!! alistirma "Soru"

    Son basamak?

    ??? cozum "Çözüm"

        ```python
        print(TOHUM % 10)
        ```

        Yanıt [1]{=TOHUM % 10}.

    Soru sürer.
"""


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def test_the_key_is_what_the_students_own_table_gives(save, tmp_path):
    main([str(save("B101\nB102\n")), "--donem", "bahar"])
    keys = sorted(tmp_path.glob("odevler/anahtar/*/*.ipynb"))
    assert [f"{key.parent.name}/{key.stem}" for key in keys] == [
        f"{unit}/{student}" for unit in ("kumeleme", "yorumlama") for student in ("B101", "B102")
    ]
    stored = []
    for key in keys:
        setup, *answers = cells(tmp_path / "odevler/ogrenci" / key.parent.name / key.name, "code")
        assert {cell.source for cell in answers} == {"# Kodunuzu buraya yazın."}
        solutions = cells(key, "code")[1:]
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec("\n".join(cell.source for cell in [setup, *solutions]), {})
        stored.append("".join(cell.outputs[0].text for cell in solutions))
        assert printed.getvalue() == stored[-1]
    assert len(set(stored)) == len(keys)


def test_a_nested_solution_reaches_only_the_key(save, tmp_path):
    (tmp_path / "liste.txt").write_text("42")
    main(["liste.txt", "--sablon", str(save(TEMPLATE))])
    seed = int(sha256(b":42").hexdigest()[:8], 16)
    homework, key = ((tmp_path / f"odevler/{who}/page/42.ipynb").read_text("utf-8") for who in ("ogrenci", "anahtar"))
    assert f"Yanıt {seed % 10}." in key
    assert f"TOHUM = {seed}" in homework
    assert "Soru sürer." in homework
    assert "Yanıt" not in homework
    assert "print" not in homework


def test_a_rerun_is_harmless_and_never_replaces_edited_work(save, tmp_path):
    (tmp_path / "liste.txt").write_text("42")
    arguments = ["liste.txt", "--sablon", str(save(TEMPLATE))]
    main(arguments)
    main(arguments)
    edited = tmp_path / "odevler/ogrenci/page/42.ipynb"
    edited.write_text(json.dumps({"graded": True}))
    with pytest.raises(SystemExit, match="zaten var"):
        main(arguments)
    assert json.loads(edited.read_text()) == {"graded": True}


def test_a_claim_that_fails_for_a_student_stops_everything(save, tmp_path):
    (tmp_path / "liste.txt").write_text("42")
    with pytest.raises(SystemExit, match="false claim"):
        main(["liste.txt", "--sablon", str(save(TEMPLATE + "\n[küçük]{? TOHUM == 1}"))])
    assert not (tmp_path / "odevler").exists()


def test_students_whose_tables_would_overlap_are_refused():
    crowd = [str(number) for number in range(10_000)]
    with pytest.raises(ValueError, match="örtüşen"):
        seeds(crowd, "")


def test_a_students_seed_never_changes():
    assert [seed_for("20270101", "2027-bahar"), seed_for("B007"), seed_for("1", "güz")] == [
        3200377078,
        1082071624,
        3257588815,
    ]
