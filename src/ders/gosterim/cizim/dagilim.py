"""Gözlenen değerleri başvuru dağılımlarının yanında gösteren histogram."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal

import altair as alt
import numpy as np

from ders.gosterim.cizim.bicem import HARF_ENI, MUREKKEP, TEK_EN, cizgi_kanallari, eksen, sabit
from ders.gosterim.cizim.ipucu import seritler
from ders.gosterim.cizim.seriler import Seriler, kapsam, serileri_al
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import aralik, deger_adi, kisa, ondalik
from ders.gosterim.grafik import Grafik
from ders.temel import Sayilar

_YAZI_ENI = 200


@denetimsiz
def dagilim_grafigi(
    basvurular: Seriler,
    gozlenen: float | Mapping[Any, float] | None = None,
    *,
    x_adi: str = "",
    y_adi: str = "deneme sayısı",
    baslik: str = "",
) -> Grafik:
    """Bir ya da birkaç başvuru dağılımının histogramı; gözlenen değerler düşey çizgilerle işaretlenir.

    - `basvurular`: bir dizi ya da dağılım adından diziye giden bir sözlük. Boyları farklı olabilir.
    - `gozlenen`: bir sayı ya da addan sayıya giden bir sözlük.

    >>> from ders.gosterim import dagilim_grafigi
    >>> print(dagilim_grafigi([1, 2, 3], 5).aciklama)
    Histogram. Dağılım: 3 değer, 1 ile 3 arasında, ortalama 2. İşaretli değer (gözlenen): 5.
    """
    tuval = Tuval()
    hepsi = serileri_al(basvurular)
    seriler = {ad: seri[~np.isnan(seri)] for ad, seri in hepsi.items()}
    if eksik := sum(int(np.isnan(seri).sum()) for seri in hepsi.values()):
        tuval.notlar.append(f"Tanımsız {ondalik(eksik)} değer çizilmedi.")
    isaretler = {} if gozlenen is None else gozlenen if isinstance(gozlenen, Mapping) else {"gözlenen": gozlenen}
    yerler = np.array(list(isaretler.values()), dtype=float)
    sinirlar = _kutu_sinirlari(np.concatenate(list(seriler.values())), yerler)
    sayimlar = np.array([np.histogram(seri, sinirlar)[0] for seri in seriler.values()])
    alan = kapsam(sinirlar, yerler)
    x = eksen(alt.X, "x", x_adi, alan)
    y = eksen(alt.Y, "y", y_adi, [0, 1.08 * max(1, int(sayimlar.max()))], tickMinStep=1, tickCount=4)

    kanallar = cizgi_kanallari(list(seriler))
    katmanlar = []
    dolgu = alt.Fill("grup:N", scale=kanallar["stroke"]["scale"], legend=kanallar["stroke"]["legend"])
    for ad, sayim in zip(seriler, sayimlar, strict=True):
        # Her sınırda iki köşe vardır; boş kutular yalnızca dağılımın içindeyse çizilir.
        ilk, son = np.flatnonzero(sayim)[[0, -1]] if sayim.any() else (0, -1)
        koseler = tuval.veri(x=sinirlar[ilk : son + 2].repeat(2), y=np.pad(sayim[ilk : son + 1].repeat(2), 1), grup=ad)
        koseler = koseler.encode(x=x, y=y)
        katmanlar.append(
            koseler.mark_line(strokeWidth=1.8, order=False, fillOpacity=0.3).encode(fill=dolgu, **kanallar)
        )
    cumleler = [f"Histogram ({x_adi})." if x_adi else "Histogram."]
    for ad, seri in seriler.items():
        ozet = f", {aralik(seri)}, ortalama {kisa(seri.mean())}" if seri.size else ""
        cumleler.append(f"{ad or 'Dağılım'}: {ondalik(seri.size)} değer{ozet}.")
    sirali = sorted(((deger_adi(ad), float(deger)) for ad, deger in isaretler.items()), key=lambda cift: cift[1])
    katmanlar += _isaretler(tuval, sirali, x, alan)
    satirlar = [(x_adi or "değer", _kutu_adlari(sinirlar))]
    for ad, sayim in zip(seriler, sayimlar, strict=True):
        satirlar.append((f"{y_adi or 'adet'}{ad and f' ({ad})'}", [ondalik(adet, 0) for adet in sayim]))
    katmanlar.append(seritler(tuval, sinirlar, x, satirlar))
    cumleler += [f"İşaretli değer ({ad}): {kisa(deger)}." for ad, deger in sirali]
    return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, 200)]), " ".join(cumleler), baslik)


def _kutu_sinirlari(degerler: Sayilar, isaretler: Sayilar) -> Sayilar:
    alt_uc, ust_uc = kapsam(degerler, pay=0)
    if degerler.size and np.all(degerler == np.round(degerler)):
        # Tamsayılar kutulara eşit dağılmazsa histogramda olmayan bir dalga belirir.
        adim = np.ceil((np.ptp(degerler) + 1) / 30)
        return np.arange(degerler.min() - 0.5, degerler.max() + adim, adim, dtype=np.float64)
    # İşaret çok uzaktaysa dağılım dar bir şeride sığar; kutular görünmeyecek kadar incelmesin.
    pay = (ust_uc - alt_uc) / np.ptp(kapsam([alt_uc, ust_uc], isaretler, pay=0))
    return np.linspace(alt_uc, ust_uc, 1 + int(np.clip(min(1.5 * np.sqrt(degerler.size), 60 * pay), 1, 40)))


def _kutu_adlari(sinirlar: Sayilar) -> list[str]:
    return [f"{kisa(sol)} ile {kisa(sag)} arası" for sol, sag in pairwise(sinirlar)]


def _isaretler(tuval: Tuval, isaretler: list[tuple[str, float]], x: Any, alan: list[float]) -> list[Any]:
    """Soldan sağa sıralı düşey çizgiler ve adları. Her ad, uzandığı yandaki çizgilerin üstünden geçer."""
    yazilar = [f"{ad}: {kisa(deger)}" for ad, deger in isaretler]
    yerler = np.interp([deger for _, deger in isaretler], alan, [0, TEK_EN])
    saga = _saga_yazilanlar(yerler, np.array([8 + min(_YAZI_ENI, 1.1 * HARF_ENI * len(yazi)) for yazi in yazilar]))
    katmanlar = []
    for sira, (_, deger) in enumerate(isaretler):
        kat, dx = (len(yazilar) - 1 - sira, 8) if sira < saga else (sira - saga, -8)
        hiza: Literal["left", "right"] = "left" if sira < saga else "right"
        cizgi = tuval.veri(x=deger, yazi=yazilar[sira]).encode(x=x, **sabit(y=-8 - 16 * kat))
        katmanlar += [
            cizgi.mark_rule(strokeWidth=2).encode(**sabit(y2="height")),
            cizgi.mark_point(size=45, color=MUREKKEP),
            cizgi.mark_text(align=hiza, dx=dx, fontWeight="bold", limit=_YAZI_ENI).encode(text="yazi:N"),
        ]
    return katmanlar


def _saga_yazilanlar(yerler: Sayilar, enler: Sayilar) -> int:
    """Soldan kaç işaretin adı sağa yazılmalı ki hiçbir ad bir çizgiye çarpmasın ve grafikten en az taşsın?"""
    sol = yerler - enler
    sag = yerler + enler
    carpmayanlar = (k for k in range(len(yerler) + 1) if k == 0 or np.all(sol[k:] > yerler[k - 1]))
    return min(carpmayanlar, key=lambda k: sag[:k].max(initial=TEK_EN) - sol[k:].min(initial=0))
