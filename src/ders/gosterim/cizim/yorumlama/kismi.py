"""Bir sütunun etkisi: kısmi bağımlılık, bireysel eğriler ve birikimli yerel etki."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.aralik import SATIR_BOYU, aralik_grafigi
from ders.gosterim.cizim.bicem import BOY, GRI, MAVI, MUREKKEP, RENKLER, TEK_EN, cizgi_kanallari, eksen, grup_kanallari
from ders.gosterim.cizim.cizgi import cizgi_ipuclari, cizgiler, sayi_ekseni, seri_ozeti, taban_cizgisi
from ders.gosterim.cizim.ipucu import ipucu, satirin_adi, sayisi
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kapsam, sayilar, sayisal_mi, serileri_al, serpinti
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, satir_ekseni, yan_yana
from ders.gosterim.cizim.yazi import kisa, sirala
from ders.gosterim.grafik import Grafik
from ders.temel import Sayilar, diziye_cevir

_EN_COK_EGRI = 60
_EN_COK_GRUP = 12
_GENEL = "genel ortalama"
_ORTALAMA = "ortalama satır"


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

    - `izgara`: sütuna verilen değerler; sayı ya da kategori. Kategoriler çizgiyle değil, noktalarla gösterilir.
    - `egriler`: satır × ızgara biçiminde puanlar. Çok satır varsa bir örneklemi çizilir; ortalama hepsinden alınır.
    - `alt_gruplar`: alt grup adından o grubun ortalama eğrisine giden bir sözlük.
    - `ortalama`: genel ortalama eğrisi; verilmezse `egriler` dizisinden hesaplanır.
    """
    tuval = Tuval()
    puanlar = np.atleast_2d(sayilar(egriler))
    if not puanlar.size:
        raise ValueError("`egriler` boş; en az bir satır ve bir ızgara değeri gerekir.")
    degerler = diziye_cevir(izgara)
    genel = puanlar.mean(axis=0) if ortalama is None else sayilar(ortalama)
    gruplar = serileri_al(alt_gruplar) if alt_gruplar else {}
    if len(gruplar) > _EN_COK_GRUP:
        tuval.notlar.append(
            f"{len(gruplar)} alt grubun, genel ortalamadan en çok ayrılan {_EN_COK_GRUP} tanesi çizildi."
        )
        uzaklar = sorted(gruplar, key=lambda ad: -np.nan_to_num(np.abs(gruplar[ad] - genel)).max())[:_EN_COK_GRUP]
        gruplar = {ad: egri for ad, egri in gruplar.items() if ad in uzaklar}
    ortalamalar = {f"{_GENEL} (bütün satırlar)" if _GENEL in gruplar else _GENEL: genel, **gruplar}
    boylari_denetle(len(degerler), "ızgara değeri", {"egriler": puanlar.T, **ortalamalar})
    bireysel = puanlar[tuval.ornekle(len(puanlar), _EN_COK_EGRI, "satır")]
    if not sayisal_mi(degerler):
        return _kategoriler(tuval, adlari_al(degerler), bireysel, ortalamalar, (x_adi, y_adi), baslik)
    tuval.notlar.insert(0, "İnce çizgilerin her biri bir satırın eğrisidir.")
    yerler = sayilar(degerler)
    x = sayi_ekseni(yerler, x_adi)
    if np.isnan(yerler).any():
        tuval.notlar.append("Sütunun boş olduğu durum çizilmedi.")
    y = eksen(alt.Y, "y", y_adi, kapsam(bireysel, *ortalamalar.values()), grid=False)  # Yatay eğrilerle karışır.

    ince = tuval.veri(x=yerler, y=bireysel, egri=np.arange(len(bireysel))[:, None]).encode(x=x, y=y, detail="egri:N")
    kalin = tuval.veri(x=yerler, y=list(ortalamalar.values()), grup=np.array(list(ortalamalar))[:, None])
    kanallar = cizgi_kanallari(list(ortalamalar), (MUREKKEP, *RENKLER))
    katmanlar = [
        ince.mark_line(color=GRI, strokeWidth=0.8, opacity=0.4),
        *cizgiler(kalin.encode(x=x, y=y), kanallar, len(yerler), 3),
        cizgi_ipuclari(tuval, yerler, ortalamalar, x, x_adi, y_adi),
    ]
    cumleler = [f"Kısmi bağımlılık grafiği; yatay eksen: {x_adi or 'sütun'}{y_adi and f', düşey eksen: {y_adi}'}."]
    cumleler += [f"{ad}: {seri_ozeti(degerler, egri, x_adi)}." for ad, egri in ortalamalar.items()]
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, BOY)]), " ".join(cumleler), baslik)


def _kategoriler(
    tuval: Tuval,
    adlar: list[str],
    bireysel: Sayilar,
    ortalamalar: dict[str, Sayilar],
    eksen_adlari: tuple[str, str],
    baslik: str,
) -> Grafik:
    """Kategorilerin arasında değer yoktur; noktalar çizgiyle birleştirilmez."""
    sutun, puanin_adi = eksen_adlari
    tuval.notlar.insert(0, "Küçük gri noktaların her biri bir satırın puanıdır.")
    sira = np.arange(len(adlar))
    y = satir_ekseni(len(adlar))
    x = eksen(alt.X, "x", puanin_adi, kapsam(bireysel, *ortalamalar.values()), tickCount=4)
    yazilar, sol = tuval.satir_adlari(tuval.veri(sira=sira, ad=adlar).encode(y=y))
    satirlar = tuval.veri(x=bireysel, sira=sira + 0.3 * serpinti(len(bireysel))[:, None])
    ortalama = tuval.veri(x=list(ortalamalar.values()), sira=sira, grup=np.array(list(ortalamalar))[:, None])
    kanallar = grup_kanallari(list(ortalamalar), yildiz=next(iter(ortalamalar)))
    ortak = [(sutun, satirin_adi(tuval, adlar)), (puanin_adi or "puan", sayisi("x"))]
    katmanlar = [
        satirlar.mark_point(color=GRI, size=12, opacity=0.4).encode(x=x, y=y, tooltip=ipucu(tuval, *ortak)),
        ortalama.mark_point(size=100).encode(x=x, y=y, tooltip=ipucu(tuval, ("", "datum.grup"), *ortak), **kanallar),
        *yazilar,
    ]
    cumleler = [f"Kısmi bağımlılık grafiği; satırlar: {sutun or 'kategoriler'}, yatay eksen: {puanin_adi or 'puan'}."]
    for ad, puanlar in ortalamalar.items():
        cumleler.append(f"{ad} için {sirala(f'{a}: {kisa(p)}' for a, p in zip(adlar, puanlar, strict=True))}.")
    boy = (SATIR_BOYU + 12 * (len(adlar) < 10)) * len(adlar)
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN + 30 - sol, boy, sutun)]), " ".join(cumleler), baslik)


@denetimsiz
def etki_grafigi(
    izgara: ArrayLike, etki: ArrayLike, aralik: ArrayLike, *, x_adi: str = "", y_adi: str = "etki", baslik: str = ""
) -> Grafik:
    """Bir sütunun etkisini, güven aralığı ve sıfır çizgisiyle birlikte çizer.

    - `izgara`, `etki`: sütunun değerleri ve onlardaki etki. Değerler kategoriyse `aralik_grafigi` çizilir.
    - `aralik`: ızgara × (alt, üst) biçiminde güven aralıkları.
    """
    degerler = diziye_cevir(izgara)
    if not sayisal_mi(degerler):
        return aralik_grafigi(degerler, {x_adi: etki}, aralik, taban=0, taban_adi=_ORTALAMA, x_adi=y_adi, baslik=baslik)
    tuval = Tuval()
    yerler = sayilar(degerler)
    egri = sayilar(etki)
    uclar = sayilar(aralik)
    boylari_denetle(len(yerler), "ızgara değeri", {"etki": egri, "aralik": uclar})
    x = sayi_ekseni(yerler, x_adi)
    y, alt_y = (eksen(alt.Y, alan, y_adi, kapsam(0, uclar, egri, pay=0.1)) for alan in ("y", "alt"))
    veri = tuval.veri(x=yerler, y=egri, alt=uclar[:, 0], ust=uclar[:, 1]).encode(x=x)
    okunanlar = {"kestirim": egri, "aralığın alt ucu": uclar[:, 0], "aralığın üst ucu": uclar[:, 1]}
    katmanlar = [
        veri.mark_area(color=MAVI, opacity=0.22).encode(y=alt_y, y2="ust:Q"),
        *taban_cizgisi(tuval, 0, _ORTALAMA, y),
        veri.mark_line(color=MAVI).encode(y=y),
        veri.mark_point(color=MAVI, size=24).encode(y=y),
        cizgi_ipuclari(tuval, yerler, okunanlar, x, x_adi, y_adi),
    ]
    tuval.notlar.append("Şerit, güven aralığıdır. Noktaların seyreldiği yerde satır azdır.")
    aciklama = f"Etki grafiği; yatay eksen: {x_adi or 'sütun'}. Etki {seri_ozeti(yerler, egri, x_adi)}."
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, BOY)]), aciklama, baslik)
