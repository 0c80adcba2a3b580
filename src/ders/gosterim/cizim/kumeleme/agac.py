"""Birleşme ağacı (dendrogram)."""

import altair as alt
import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import dendrogram, fcluster, maxdists

from ders.gosterim.cizim.bicem import BOY, TEK_EN, eksen, grup_kanallari
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import kisa, ondalik, sirala
from ders.gosterim.grafik import Grafik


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
    z = np.asarray(baglanti, dtype=np.float64, order="C")
    if z.ndim != 2 or z.shape[1] != 4 or not len(z):
        raise ValueError("`baglanti`, scipy.cluster.hierarchy.linkage işlevinin döndürdüğü dizi olmalı.")
    adet = len(z) + 1
    tepeler = maxdists(z)
    kumeler = np.ones(adet, dtype=int) if kesim is None else fcluster(z, kesim, "distance")

    def kumesi(dugum: int) -> int:
        """Düğümün altındaki noktaların kümesi; düğüm kesimin üstündeyse sıfır."""
        if dugum >= adet and kesim is not None and tepeler[dugum - adet] > kesim:
            return 0
        while dugum >= adet:
            dugum = int(z[dugum - adet, 0])
        return int(kumeler[dugum])

    agac = dendrogram(z, max(2, yaprak), "lastp", no_plot=True, link_color_func=lambda dugum: str(kumesi(dugum)))
    uclar = [str(kumesi(dugum)) for dugum in agac["leaves"]]
    boylar = [ondalik(z[dugum - adet, 3] if dugum >= adet else 1) for dugum in agac["leaves"]]
    kanallar = grup_kanallari(["0", *dict.fromkeys(uc for uc in uclar if uc != "0")], gri="0")
    kanallar = {ad: kanal.legend(None) for ad, kanal in kanallar.items()}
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

    grup = np.array(agac["color_list"])[:, None]
    dal = np.arange(len(uclar) - 1)[:, None]
    dallar = tuval.veri(x=agac["icoord"], y=agac["dcoord"], grup=grup, dal=dal, sira=np.arange(4))
    yapraklar = tuval.veri(x=10 * np.arange(len(uclar)) + 5, y=0, grup=uclar, yazi=boylar).encode(x=x, y=y)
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
        sayim = np.bincount(kumeler)[1:]
        katmanlar.append(tuval.veri(y=kesim).mark_rule(strokeDash=[5, 4], strokeWidth=1.5).encode(y=y))
        aciklama += f" Kümelerin nokta sayıları: {sirala(map(ondalik, sayim))}."
        tuval.notlar.append(f"Kesikli çizgi: {kisa(kesim)} yüksekliğindeki kesim, {ondalik(len(sayim))} küme.")
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, BOY)]), aciklama, baslik)
