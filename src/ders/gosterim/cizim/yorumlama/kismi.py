"""Kısmi bağımlılık ve bireysel eğriler."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import BOY, GRI, MUREKKEP, RENKLER, TEK_EN, cizgi_kanallari, eksen
from ders.gosterim.cizim.cizgi import cizgiler, sayi_ekseni, seri_ozeti
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kapsam, sayilar, sayisal_mi, serileri_al
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.grafik import Grafik
from ders.temel import diziye_cevir

_EN_COK_EGRI = 60
_GENEL = "genel ortalama"


@denetimsiz
def kismi_bagimlilik_grafigi(
    izgara: ArrayLike,
    egriler: ArrayLike,
    *,
    alt_gruplar: Mapping[Any, ArrayLike] | None = None,
    ortalama: ArrayLike | None = None,
    x_adi: str = "",
    y_adi: str = "puan",
    baslik: str = "",
) -> Grafik:
    """Bir sütun değişirken puanın nasıl değiştiğini çizer: bireysel eğriler, ortalamaları ve alt grup ortalamaları.

    - `izgara`: sütuna verilen değerler; sayı ya da kategori.
    - `egriler`: satır × ızgara biçiminde puanlar. Çok satır varsa bir örneklemi çizilir; ortalama hepsinden alınır.
    - `alt_gruplar`: alt grup adından o grubun ortalama eğrisine giden bir sözlük.
    - `ortalama`: genel ortalama eğrisi; verilmezse `egriler` dizisinden hesaplanır.
    """
    tuval = Tuval()
    puanlar = np.atleast_2d(sayilar(egriler))
    if not puanlar.size:
        raise ValueError("`egriler` boş; en az bir satır ve bir ızgara değeri gerekir.")
    degerler = diziye_cevir(izgara)
    tuval.notlar.append("İnce çizgilerin her biri bir satırın eğrisidir.")
    genel = puanlar.mean(axis=0) if ortalama is None else sayilar(ortalama)
    gruplar = serileri_al(alt_gruplar) if alt_gruplar else {}
    ortalamalar = {f"{_GENEL} (bütün satırlar)" if _GENEL in gruplar else _GENEL: genel, **gruplar}
    boylari_denetle(len(degerler), "ızgara değeri", {"egriler": puanlar.T, **ortalamalar})
    bireysel = puanlar[tuval.ornekle(len(puanlar), _EN_COK_EGRI, "satır")]
    if sayisal_mi(degerler):
        yerler = sayilar(degerler)
        x = sayi_ekseni(yerler, x_adi)
        if np.isnan(yerler).any():
            tuval.notlar.append("Sütunun boş olduğu durum çizilmedi.")
    else:
        yerler = np.arange(len(degerler), dtype=np.float64)
        x = _kategori_ekseni(tuval, adlari_al(degerler), x_adi)
    y = eksen(alt.Y, "y", y_adi, kapsam(bireysel, *ortalamalar.values()), grid=False)  # Yatay eğrilerle karışır.

    ince = tuval.veri(x=yerler, y=bireysel, egri=np.arange(len(bireysel))[:, None]).encode(x=x, y=y, detail="egri:N")
    kalin = tuval.veri(x=yerler, y=list(ortalamalar.values()), grup=np.array(list(ortalamalar))[:, None])
    kanallar = cizgi_kanallari(list(ortalamalar), (MUREKKEP, *RENKLER))
    katmanlar = [
        ince.mark_line(color=GRI, strokeWidth=0.8, opacity=0.4),
        *cizgiler(kalin.encode(x=x, y=y), kanallar, len(yerler), 3),
    ]
    cumleler = [f"Kısmi bağımlılık grafiği; yatay eksen: {x_adi or 'sütun'}{y_adi and f', düşey eksen: {y_adi}'}."]
    cumleler += [f"{ad}: {seri_ozeti(degerler, egri, x_adi)}." for ad, egri in ortalamalar.items()]
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, BOY)]), " ".join(cumleler), baslik)


def _kategori_ekseni(tuval: Tuval, adlar: list[str], x_adi: str) -> Any:
    tuval.ayar("kategoriler", value=adlar)
    sigar = len(adlar) * max(map(len, adlar), default=0) <= 45
    return eksen(
        alt.X,
        "x",
        x_adi,
        [-0.4, len(adlar) - 0.6],
        values=list(range(len(adlar))),
        tickCount=len(adlar),
        labelExpr="kategoriler[datum.value]",
        labelAngle=0 if sigar else -90,
        labelLimit=TEK_EN if len(adlar) == 1 else 150,
    )
