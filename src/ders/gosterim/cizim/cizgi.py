"""Çizgi grafiği."""

import math
from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import MUREKKEP, cizgi_kanallari, eksen, sabit
from ders.gosterim.cizim.ipucu import seritler
from ders.gosterim.cizim.seriler import Seriler, adlari_al, boylari_denetle, kapsam, sayilar, sayisal_mi, serileri_al
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, panel_eni, yan_yana
from ders.gosterim.cizim.yazi import baslik_metni, deger_adi, kisa, ondalik, sirala, uygun_basamak
from ders.gosterim.grafik import Grafik
from ders.temel import Maske, Sayilar, Tamsayilar

_EN_COK_NOKTA = 1000
_EN_COK_SERIT = 100
_KISA_AD = 24  # Daha uzun bir eksen adı, açıklamada her sayının yanında yinelenmez.
_SEYREK = 15  # Bu kadar ya da daha az noktası olan çizgide noktalar da gösterilir.


@denetimsiz
def cizgi_grafigi(
    x: ArrayLike,
    seriler: Seriler | Mapping[Any, Seriler],
    *,
    x_adi: str = "",
    y_adi: str = "",
    baslik: str = "",
    taban: float | None = None,
    taban_adi: str = "taban çizgisi",
    isaretler: Mapping[Any, ArrayLike] | ArrayLike | None = None,
    log_x: bool = False,
    log_y: bool = False,
) -> Grafik:
    """Aynı `x` değerleri üzerinde bir ya da birkaç çizgi. Tanımsız değerde çizgi kesilir.

    - `seriler`: bir dizi ya da seri adından diziye giden bir sözlük. `{panel: {seri: dizi}}` biçimindeki iç içe
      sözlük, her birinin kendi düşey ekseni olan paneller verir.
    - `taban`: verilirse `taban_adi` adıyla yatay, kesikli bir çizgi olarak çizilir.
    - `isaretler`: halka içine alınacak noktaların `x` değerleri. Sözlükse anahtarı bir serinin adı, bir panelin adı
      ya da `(panel, seri)` çiftidir.
    - `log_x`, `log_y`: ekseni logaritmik yapar.

    >>> from ders.gosterim import cizgi_grafigi
    >>> print(cizgi_grafigi([2, 3, 4], {"siluet": [0.3, 0.4, 0.2]}, x_adi="k").aciklama)
    Çizgi grafiği; yatay eksen: k. siluet: başta 0,3 (k = 2), sonda 0,2 (k = 4), en yüksek 0,4 (k = 3).
    """
    tuval = Tuval()
    paneller = _panellere_ayir(seriler)
    if not sayisal_mi(x):
        raise ValueError("`x` sayılardan oluşmalı; adlandırılmış değerler için `cubuk_grafigi` kullanın.")
    yatay = sayilar(x)
    adlar = list(dict.fromkeys(ad for icerik in paneller.values() for ad in icerik))
    for anahtar in isaretler if isinstance(isaretler, Mapping) else ():
        if not set(_anahtar_adlari(anahtar)) <= {*adlar, *paneller}:
            raise ValueError(f"`isaretler` içindeki {anahtar!r} ne bir serinin ne de bir panelin adı.")
    if len(yatay) > _EN_COK_NOKTA:
        tuval.notlar.append(f"{ondalik(len(yatay))} nokta, uç değerler korunarak seyreltildi.")
    x_kanali = _log_ekseni(alt.X, "x", x_adi, yatay) if log_x else sayi_ekseni(yatay, x_adi)
    cizimler = []
    cumleler = [f"Çizgi grafiği; yatay eksen: {x_adi or 'x'}{y_adi and f', düşey eksen: {y_adi}'}."]
    for panel_adi, icerik in paneller.items():
        boylari_denetle(len(yatay), "x değeri", icerik)
        y = np.array(list(icerik.values()))
        hepsi = np.append(y, np.nan if taban is None else taban)
        y_kanali = _log_ekseni(alt.Y, "y", y_adi, hepsi) if log_y else eksen(alt.Y, "y", y_adi, kapsam(hepsi, pay=0.1))
        katmanlar = [] if taban is None else taban_cizgisi(tuval, taban, taban_adi, y_kanali)
        secilen = _seyrelt(y, _EN_COK_NOKTA)
        egriler = tuval.veri(x=yatay[secilen], y=y[:, secilen], grup=np.array(list(icerik))[:, None])
        katmanlar += cizgiler(egriler.encode(x=x_kanali, y=y_kanali), cizgi_kanallari(adlar), len(yatay))
        isaretli = np.array([_isaretli(yatay, isaretler, panel_adi, ad) for ad in icerik])
        if isaretli.any():
            halkalar = tuval.veri(x=yatay[isaretli.nonzero()[1]], y=y[isaretli]).encode(x=x_kanali, y=y_kanali)
            katmanlar.append(halkalar.mark_point(filled=False, size=190, color=MUREKKEP, strokeWidth=1.6))
        katmanlar.append(cizgi_ipuclari(tuval, yatay, icerik, x_kanali, x_adi, y_adi, log=log_x))
        cizimler.append(panel(katmanlar, panel_eni(len(paneller)), 230 if len(paneller) == 1 else 170, panel_adi))
        for (ad, seri), halka in zip(icerik.items(), isaretli, strict=True):
            ozet = seri_ozeti(yatay, seri, x_adi, log=log_y)
            ozet += f"; işaretli noktaların yeri: {sirala(adlari_al(yatay[halka]))}" if halka.any() else ""
            cumleler.append(f"{', '.join(filter(None, [panel_adi, ad])) or 'Çizgi'}: {ozet}.")
    if taban is not None:
        cumleler.append(f"Kesikli çizgi ({taban_adi}): {kisa(taban)}.")
    return tuval.bitir(yan_yana(cizimler), " ".join(cumleler), baslik)


def sayi_ekseni(x: Sayilar, ad: str) -> Any:
    """Yatay eksen. Değerler tamsayıysa aralarına kesirli çizgi konmaz."""
    tam = bool(np.all(x == np.round(x)))
    ayarlar: dict[str, Any] = {"tickMinStep": 1} if tam else {}
    if tam and 0 < len(x) <= _SEYREK:
        ayarlar = {"values": x.tolist(), "tickCount": len(x), "format": ",d", "labelOverlap": "greedy"}
    return eksen(alt.X, "x", ad, kapsam(x, pay=0.03), **ayarlar)


def cizgiler(egriler: alt.Chart, kanallar: dict[str, Any], nokta_sayisi: int, kalinlik: float = 2.2) -> list[Any]:
    """Çizgi katmanı; nokta sayısı azsa noktaların katmanı da."""
    katmanlar = [egriler.mark_line(strokeWidth=kalinlik).encode(**kanallar)]
    if nokta_sayisi <= _SEYREK:
        dolgu = alt.Fill("grup:N", scale=kanallar["stroke"]["scale"], legend=None)
        katmanlar.append(egriler.mark_point(size=42).encode(fill=dolgu))
    return katmanlar


def cizgi_ipuclari(
    tuval: Tuval,
    x: Sayilar,
    seriler: Mapping[str, Sayilar],
    kanal: Any,
    x_adi: str,
    y_adi: str = "",
    *,
    log: bool = False,
) -> Any:
    """İmlece en yakın `x` değerinde bütün serilerin değerlerini söyleyen katman. En üste konur."""
    secilen = _seyrelt(np.array(list(seriler.values())), _EN_COK_SERIT)
    secilen = secilen[~np.isnan(x[secilen])]
    secilen = secilen[np.argsort(x[secilen], kind="stable")]
    yerler = x[secilen]
    ortalar = np.sqrt(yerler[1:] * yerler[:-1]) if log else (yerler[1:] + yerler[:-1]) / 2
    sol, sag = kanal["scale"]["domain"]
    satirlar = [(x_adi or "x", adlari_al(yerler))]
    if y_adi and any(seriler):
        satirlar.append((y_adi, [""]))  # Seri adlarının üstünde başlık olur.
    satirlar += [(ad or y_adi or "değer", [kisa(y) for y in seri[secilen]]) for ad, seri in seriler.items()]
    return seritler(tuval, np.r_[sol, ortalar, sag], kanal, satirlar)


def taban_cizgisi(tuval: Tuval, deger: float, ad: str, y: Any) -> list[Any]:
    """Yatay, kesikli bir çizgi ve sağ ucunda adı."""
    cizgi = tuval.veri(y=deger, yazi=f"{ad}: {kisa(deger)}").encode(y=y)
    return [
        cizgi.mark_rule(strokeDash=[5, 4], strokeWidth=1.3, opacity=0.8),
        cizgi.mark_text(align="right", dy=-8, limit=250).encode(**sabit(x="width"), text="yazi:N"),
    ]


def seri_ozeti(x: Any, y: Sayilar, x_adi: str, *, log: bool = False) -> str:
    """Bir çizginin iki ucunu ve, uçları aşıyorsa, aradaki en düşük ve en yüksek değerini anlatan metin."""
    dolu = np.flatnonzero(~np.isnan(y))
    if not dolu.size:
        return "değer yok"
    gorunen = y if log else y.round(uygun_basamak(y))  # Doğrusal eksende sıfırdan seçilemeyen değer sıfır okunur.
    ad = x_adi if 0 < len(x_adi) <= _KISA_AD else "x"
    uclar = gorunen[dolu[[0, -1]]]
    duraklar = {"başta": dolu[0], "sonda": dolu[-1]}
    if np.nanmin(gorunen) < uclar.min():
        duraklar["en düşük"] = np.nanargmin(y)
    if np.nanmax(gorunen) > uclar.max():
        duraklar["en yüksek"] = np.nanargmax(y)
    return ", ".join(f"{durak} {kisa(gorunen[i])} ({ad} = {deger_adi(x[i])})" for durak, i in duraklar.items())


def _panellere_ayir(seriler: Any) -> dict[str, dict[str, Sayilar]]:
    if isinstance(seriler, Mapping) and any(isinstance(icerik, Mapping) for icerik in seriler.values()):
        return {deger_adi(ad): serileri_al(icerik) for ad, icerik in seriler.items()}
    return {"": serileri_al(seriler)}


def _seyrelt(y: Sayilar, en_cok: int) -> Tamsayilar:
    """Eşit aralıklı noktalar ile her serinin en düşük ve en yüksek noktası."""
    adet = y.shape[1]
    if adet <= en_cok:
        return np.arange(adet)
    uclar = [np.nan_to_num(yon * y, nan=-np.inf).argmax(axis=1) for yon in (1, -1)]
    return np.unique(np.hstack([np.linspace(0, adet - 1, en_cok).astype(int), *uclar]))


def _anahtar_adlari(anahtar: Any) -> list[str]:
    return adlari_al(anahtar if isinstance(anahtar, tuple) else [anahtar])


def _isaretli(x: Sayilar, isaretler: Any, panel_adi: str, seri: str) -> Maske:
    """Bir serinin halka içine alınacak noktaları."""
    if isinstance(isaretler, Mapping):
        uyanlar = ([panel_adi, seri], [panel_adi], [seri])
        isaretler = np.hstack([[], *(yer for ad, yer in isaretler.items() if _anahtar_adlari(ad) in uyanlar)])
    esit = np.isclose(x[:, None], sayilar([] if isaretler is None else isaretler), rtol=1e-12, atol=0)
    if not esit.any(axis=0).all():
        raise ValueError("`isaretler` yalnızca `x` içinde bulunan değerleri içermeli.")
    return np.asarray(esit.any(axis=1))


def _log_ekseni(kanal: Any, alan: str, ad: str, degerler: Sayilar) -> Any:
    if np.any(degerler <= 0):
        raise ValueError(f"Logaritmik eksende sıfır ve negatif değer gösterilemez; `log_{alan}=False` verin.")
    alt_us, ust_us = kapsam(np.log10(degerler))
    carpanlar = [1] if ust_us - alt_us > 3 else [1, 2, 5] if ust_us - alt_us > 1 else range(1, 10)
    cizgiler = [carpan * 10.0**us for us in range(math.floor(alt_us), math.ceil(ust_us)) for carpan in carpanlar]
    if alan == "x" and len(degerler) <= _SEYREK:
        cizgiler = degerler[~np.isnan(degerler)].tolist()
    olcek = alt.Scale(type="log", domain=[10**alt_us, 10**ust_us], nice=False)
    yazilar = alt.Axis(title=baslik_metni(ad), values=cizgiler, tickCount=100, format=",~r", labelOverlap="greedy")
    return kanal(f"{alan}:Q", scale=olcek, axis=yazilar)
