"""Birleşme ağacı (dendrogram)."""

from itertools import count
from typing import NamedTuple

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import BOY, TEK_EN, eksen, grup_kanallari
from ders.gosterim.cizim.ipucu import ipucu
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import kisa, ondalik, sirala
from ders.gosterim.grafik import Grafik
from ders.temel import Sayilar, Tamsayilar


@denetimsiz
def agac_grafigi(
    baglanti: ArrayLike,
    *,
    kesim: float | None = None,
    yaprak: int = 20,
    y_adi: str = "birleşme yüksekliği",
    baslik: str = "",
) -> Grafik:
    """Hiyerarşik kümelemenin son birleşmelerini ağaç olarak çizer.

    - `baglanti`: `scipy.cluster.hierarchy.linkage` işlevinin döndürdüğü dizi.
    - `kesim`: ağacın kesildiği yükseklik. Altında kalan her küme kendi rengini ve şeklini alır.
    - `yaprak`: çizilecek en çok dal sayısı. Her dalın altında, içindeki nokta sayısı yazılır.
    """
    tuval = Tuval()
    z = np.asarray(baglanti, dtype=np.float64)
    if not _baglanti_mi(z):
        raise ValueError("`baglanti`, scipy.cluster.hierarchy.linkage işlevinin döndürdüğü dizi olmalı.")
    adet = len(z) + 1
    kumeler = _kes(z, np.inf if kesim is None else kesim)
    agac = _yerlestir(z, max(2, yaprak))
    uclar = [str(kume) for kume in kumeler[agac.yapraklar]]
    boylar = [ondalik(z[dugum - adet, 3] if dugum >= adet else 1) for dugum in agac.yapraklar]
    kanallar = grup_kanallari(["0", *dict.fromkeys(uc for uc in uclar if uc != "0")], gri="0")
    for kanal in kanallar.values():
        kanal["legend"] = None
    x = eksen(
        alt.X,
        "x",
        "daldaki nokta sayısı",
        [0, 10 * len(uclar)],
        labels=False,
        grid=False,
        titlePadding=16 + 6 * max(map(len, boylar)),
    )
    y = eksen(alt.Y, "y", y_adi, [0, 1.06 * max(z[:, 2].max(), kesim or 0) or 1])

    dal = np.arange(-len(agac.x), 0)[:, None]  # Birleşmeler, hem `z` hem `kumeler` dizisinin sonundadır.
    yukseklik, sayi = ([[kisa(deger)] for deger in z[-len(dal) :, sutun]] for sutun in (2, 3))
    grup = kumeler[dal].astype(str)
    dallar = tuval.veri(x=agac.x, y=agac.y, grup=grup, dal=dal, sira=np.arange(4), yukseklik=yukseklik, yazi=sayi)
    yapraklar = tuval.veri(x=10 * np.arange(len(uclar)) + 5, y=0, grup=uclar, yazi=boylar)
    sayim_satiri = ("daldaki nokta sayısı", "datum.yazi")
    dallar = dallar.encode(tooltip=ipucu(tuval, (y_adi, "datum.yukseklik"), sayim_satiri))
    yapraklar = yapraklar.encode(x=x, y=y, tooltip=ipucu(tuval, sayim_satiri))
    katmanlar = [
        dallar.mark_line(strokeWidth=1.8).encode(x=x, y=y, detail="dal:N", order="sira:Q", color=kanallar["color"]),
        yapraklar.mark_point(size=55).encode(**kanallar),
        yapraklar.mark_text(angle=270, align="right", dx=-9, fontSize=11).encode(text="yazi:N"),
    ]
    aciklama = (
        f"{ondalik(adet)} noktanın birleşme ağacı; son {len(uclar) - 1} birleşme çizildi. "
        f"En üstteki birleşmelerin yükseklikleri: {sirala(map(kisa, z[:-4:-1, 2]))}."
    )
    if kesim is not None:
        sayim = np.bincount(kumeler[:adet])[1:]
        katmanlar.append(tuval.veri(y=kesim).mark_rule(strokeDash=[5, 4], strokeWidth=1.5).encode(y=y))
        aciklama += f" Kümelerin nokta sayıları: {sirala(map(ondalik, sayim))}."
        tuval.notlar.append(f"Kesikli çizgi: {kisa(kesim)} yüksekliğindeki kesim, {ondalik(len(sayim))} küme.")
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, BOY)]), aciklama, baslik)


class _Agac(NamedTuple):
    """Çizilen birleşmelerin dörder köşesi ve soldan sağa yaprakların düğüm numaraları."""

    x: Sayilar
    y: Sayilar
    yapraklar: list[int]


def _yerlestir(z: Sayilar, yaprak: int) -> _Agac:
    """Son birleşmelerin yerleri. Yapraklar eşit aralıklıdır; her birleşme, iki dalının ortasında durur."""
    adet = len(z) + 1
    ilk = max(0, adet - yaprak)
    yapraklar = []
    bekleyen = [2 * adet - 2]
    while bekleyen:
        dugum = bekleyen.pop()
        if dugum < adet + ilk:
            yapraklar.append(dugum)
        else:
            bekleyen += [int(z[dugum - adet, 1]), int(z[dugum - adet, 0])]
    yer = np.zeros(2 * adet - 1)
    yer[yapraklar] = 10 * np.arange(len(yapraklar)) + 5
    boy = np.r_[np.zeros(adet + ilk), z[ilk:, 2]]
    dallar = z[ilk:, :2].astype(int)
    for dugum, ikili in enumerate(dallar, start=adet + ilk):
        yer[dugum] = yer[ikili].mean()
    y = np.column_stack([boy[dallar[:, 0]], z[ilk:, 2], z[ilk:, 2], boy[dallar[:, 1]]])
    return _Agac(yer[dallar].repeat(2, axis=1), y, yapraklar)


def _kes(z: Sayilar, kesim: float) -> Tamsayilar:
    """Her düğümün, soldan sağa 1'den başlayan küme numarası. Kesimin üstünde kalan düğümünki sıfırdır."""
    adet = len(z) + 1
    dallar = z[:, :2].astype(int).tolist()
    # Bazı bağlantılarda bir birleşme, altındakinden alçakta olabilir; belirleyici olan, dalın en yüksek noktasıdır.
    ustte = [False] * adet
    for (sol, sag), yukseklik in zip(dallar, z[:, 2].tolist(), strict=True):
        ustte.append(yukseklik > kesim or ustte[sol] or ustte[sag])
    kumeler = np.zeros(len(ustte), dtype=int)
    sayac = count(1)
    bekleyen = [(len(ustte) - 1, 0)]
    while bekleyen:
        dugum, kume = bekleyen.pop()
        kume = kume or (0 if ustte[dugum] else next(sayac))
        kumeler[dugum] = kume
        if dugum >= adet:
            bekleyen += [(dal, kume) for dal in reversed(dallar[dugum - adet])]
    return kumeler


def _baglanti_mi(z: Sayilar) -> bool:
    """Her satır, kendinden önce var olan iki düğümü birleştirmeli; kök dışındaki her düğüm bir kez birleşmeli."""
    if z.ndim != 2 or z.shape[1] != 4 or not len(z) or not np.isfinite(z).all() or z.min() < 0:
        return False
    sirali = (z[:, :2].max(axis=1) <= len(z) + np.arange(len(z))).all()
    return bool(sirali and np.array_equal(np.sort(z[:, :2], axis=None), np.arange(2 * len(z))))
