"""A page written in version 1 of the syntax opens whole and unchanged."""

from coursekit.checking.updating import update
from coursekit.outputs.notebooks.cells import notebook
from coursekit.reading import read

# Every construct that version 1 documents. Don't modernise it.
PAGE = r"""---
notebook: true
---

# Eski sayfa

```bash
pip install ders
```

```python
TOHUM = 20260218
n, kazanc, taban, oran, ilk_sutun, ALT_SINIR = 1260, 0.46691, -4.24236, 0.43243, "bolge", 0.02
print(f"{kazanc:+.4f}")
```

```text
+0.4669
```

<!-- python
kararsiz = n - 1186
-->

[0,4669]{=kazanc}, [+0,4669]{=kazanc}, [−4,2424]{=taban} ve [1.260]{=n}; yüzde [43,24]{=oran}, %[43,24]{=oran}.
[74]{=kararsiz}'ü [`bolge`]{=ilk_sutun} içinde; $\sigma^2 \ge [0{,}02]{=ALT_SINIR}$, $1/2$, KU37, `bilesen=3`.
[1977]{=} yılından [altı kattan fazla]{? n > 6 * kararsiz}; aşağıda [2]{=sonraki} var, [—]{=float("nan") * n} yok.

```python
from ders.gosterim import cubuk_grafigi

sonraki = 2
```

```python
cubuk_grafigi(["kazanç", "oran"], [kazanc, oran])
```

Şekil: Kararsız [74]{=kararsiz} nokta.

!!! karar "KU43 · Üç bileşen"

    Sınır [0,02]{=ALT_SINIR} olarak alınır.

    **Gerekçe.** Bu bir ayardır.

!!! alistirma "Elle bir adım"

    Sorunun metni.

    ??? cozum "Çözüm"

        ```python
        n + 1
        ```

        ```text
        1261
        ```

!!! soru "Soru"

    Sorunun metni?

    - [ ] Yanlış seçenek.
        - Neden yanlış olduğu.
    - [x] Doğru seçenek.
        - Neden doğru olduğu.
"""


def test_it_passes_and_update_leaves_it_as_it_is(save, report):
    path = save(PAGE)
    assert report(path) == ""
    assert update(path) == ([], [])
    assert path.read_bytes() == PAGE.encode()


def test_every_part_reaches_the_notebook(save):
    page = read(save(PAGE))
    assert len(page.marks) == PAGE.count("]{=") + PAGE.count("]{?")
    cells = notebook(page).cells
    assert sum(cell.cell_type == "code" for cell in cells) == PAGE.count("```python")
    text = "\n".join(cell.source for cell in cells)
    parts = ["pip install", "74'ü `bolge`", "Şekil: Kararsız 74", "Bu bir ayardır.", "Elle bir adım", "Neden doğru"]
    assert [part for part in parts if part not in text] == []
