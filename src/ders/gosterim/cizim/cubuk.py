"""Yatay çubuk grafiği."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from ders.gosterim.cizim.bicem import HARF_ENI, TEK_EN, eksen, grup_kanallari, sabit
from ders.gosterim.cizim.ipucu import ipucu, satirin_adi
from ders.gosterim.cizim.seriler import Seriler, adlari_al, boylari_denetle, kapsam, serileri_al
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, satir_ekseni, yan_yana
from ders.gosterim.cizim.yazi import ondalik, sirala, uygun_basamak
from ders.gosterim.grafik import Grafik
from ders.temel import Sayilar

_EN_COK_SATIR = 40


class _Cubuklar(NamedTuple):
    """Son dört alan seri × satır biçimindedir."""

    satirlar: list[str]
    seriler: list[str]
    deger: Sayilar
    pay: Sayilar
    yazilar: list[list[str]]
    ekler: list[list[str]]


@denetimsiz
def cubuk_grafigi(
    adlar: Iterable[Any],
    degerler: Seriler,
    *,
    x_adi: str = "",
    baslik: str = "",
    taban: float | None = None,
    taban_adi: str = "taban çizgisi",
    hata: Seriler | None = None,
    basamak: int | None = None,
) -> Grafik:
    """`adlar` içindeki her ad için, verilen sırayla, sıfırdan başlayan yatay bir çubuk.

    - `degerler`: bir dizi ya da seri adından diziye giden bir sözlük.
    - `taban`: verilirse `taban_adi` adıyla kesikli bir çizgi olarak çizilir.
    - `hata`: çubuğun ucundan iki yana uzanan hata payı; `degerler` ile aynı biçimde verilir.
    - `basamak`: çubukların ucuna yazılan sayıların ondalık basamak sayısı.

    >>> from ders.gosterim import cubuk_grafigi
    >>> print(cubuk_grafigi(["model"], [0.8016], x_adi="doğruluk", taban=0.7579).aciklama)
    Çubuk grafiği (doğruluk). model: 0,8016. Kesikli çizgi (taban çizgisi): 0,7579.
    """
    tuval = Tuval()
    satirlar = adlari_al(adlar)
    seriler = serileri_al(degerler)
    hatalar = {} if hata is None else serileri_al(hata)
    boylari_denetle(len(satirlar), "ad", seriler)
    boylari_denetle(len(satirlar), "ad", hatalar)
    if hatalar.keys() - seriler.keys():
        raise ValueError("`hata`, `degerler` ile aynı biçimde ve aynı seri adlarıyla verilmeli.")
    if len(satirlar) > _EN_COK_SATIR:
        tuval.notlar.append(f"{ondalik(len(satirlar))} satırın ilk {_EN_COK_SATIR} tanesi çizildi.")
        satirlar = satirlar[:_EN_COK_SATIR]
    deger = np.array(list(seriler.values()))[:, :_EN_COK_SATIR]
    pay = np.array([hatalar.get(ad, seri * np.nan) for ad, seri in seriler.items()])[:, :_EN_COK_SATIR]
    hane = uygun_basamak(deger) if basamak is None else basamak
    yazilar = [[ondalik(sayi, hane) for sayi in seri] for seri in deger]
    ekler = [["" if np.isnan(p) else f" ± {ondalik(p, hane or uygun_basamak(seri))}" for p in seri] for seri in pay]
    taban_yazisi = "" if taban is None else ondalik(taban, hane or uygun_basamak(taban))

    cubuklar = _Cubuklar(satirlar, list(seriler), deger, pay, yazilar, ekler)
    cizim = _ciz(tuval, cubuklar, x_adi, taban, f"{taban_adi}: {taban_yazisi}")
    cumleler = [f"Çubuk grafiği ({x_adi})." if x_adi else "Çubuk grafiği."]
    for seri, yazi, ek in zip(seriler, yazilar, ekler, strict=True):
        liste = sirala(map("{}: {}{}".format, satirlar, yazi, ek))
        cumleler.append(f"{seri} için {liste}." if seri else f"{liste}.")
    if taban is not None:
        cumleler.append(f"Kesikli çizgi ({taban_adi}): {taban_yazisi}.")
    return tuval.bitir(cizim, " ".join(cumleler), baslik)


def _ciz(tuval: Tuval, girdi: _Cubuklar, x_adi: str, taban: float | None, taban_yazisi: str) -> alt.ConcatChart:
    satirlar, seriler, deger, pay, yazilar, ekler = girdi
    coklu = len(seriler) > 1
    adet = max(1, len(satirlar))
    y = satir_ekseni(adet)
    kalinlik = 14 if coklu else 18
    satir_boyu = len(seriler) * (kalinlik + 2) + 10
    adlar, sol = tuval.satir_adlari(tuval.veri(sira=np.arange(len(satirlar)), ad=satirlar).encode(y=y), tasma=0)
    yazi_eni = HARF_ENI * max((len(metin) for yazi in yazilar for metin in yazi), default=0) + (22 if coklu else 8)
    en = max(120, TEK_EN + 40 - sol - yazi_eni)

    uc = np.fmax(0, deger + np.nan_to_num(pay))
    aralik = kapsam(0, deger, deger - pay, uc, np.nan if taban is None else taban, pay=0)
    if taban is not None:  # Taban çizgisinin kesip geçeceği yazı, çizginin öbür yanına alınır.
        uc = np.where((uc < taban) & (taban - uc < np.ptp(aralik) * yazi_eni / en), taban, uc)
    kayma = (np.arange(len(seriler)) - (len(seriler) - 1) / 2) * (kalinlik + 2) / satir_boyu
    sira = np.arange(len(satirlar)) + kayma[:, None]
    grup = np.array(seriler)[:, None]
    cubuklar = tuval.veri(
        sira=sira, grup=grup, x=deger, sol=deger - pay, sag=deger + pay, uc=uc, yazi=yazilar, ek=ekler
    )
    deger_satiri = (x_adi or "değer", "datum.yazi + datum.ek")
    bilgi = ipucu(tuval, ("", "datum.grup"), ("", satirin_adi(tuval, satirlar)), deger_satiri)
    cubuklar = cubuklar.encode(y=y, tooltip=bilgi)
    kanallar = grup_kanallari(seriler)

    def x(alan: str) -> Any:
        kanal = eksen(alt.X, alan, x_adi, aralik, tickCount=4)
        kanal["scale"].range = [sol, sol + en]
        return kanal

    katmanlar = [
        cubuklar.mark_rule(strokeWidth=kalinlik).encode(x=x("x"), x2=alt.datum(0), color=kanallar["color"]),
        cubuklar.mark_rule(strokeWidth=1.5).encode(x=x("sol"), x2="sag:Q"),
        cubuklar.mark_text(align="left", dx=19 if coklu else 6).encode(x=x("uc"), text="yazi:N"),
        tuval.veri(x=0).mark_rule(opacity=0.5).encode(x=x("x")),
        *adlar,
    ]
    if coklu:
        katmanlar.append(cubuklar.mark_point(size=50, xOffset=10).encode(x=x("uc"), **kanallar))
    if taban is not None:
        cizgi = tuval.veri(x=taban, yazi=taban_yazisi).encode(x=x("x"))
        katmanlar.append(cizgi.mark_rule(strokeDash=[5, 4], strokeWidth=1.5))
        katmanlar.append(cizgi.mark_text(dy=-9, limit=200).encode(**sabit(y=0), text="yazi:N"))
    return yan_yana([panel(katmanlar, sol + en, adet * satir_boyu)])
