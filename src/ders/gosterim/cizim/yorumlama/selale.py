"""Taban puanından satırın puanına inen şelale grafiği."""

from collections.abc import Iterable
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import MAVI, MUREKKEP, TEK_EN, TURUNCU, sabit
from ders.gosterim.cizim.ipucu import ipucu, sayisi
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kisalt, sayilar
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, satir_ekseni, yan_yana
from ders.gosterim.cizim.yazi import baslik_metni, ondalik, sirala, uygun_basamak
from ders.gosterim.grafik import Grafik
from ders.temel import Sayilar

_EN_COK_BASAMAK = 12
_TASMA = 54  # Bir düşey eksenin yazıları kadar; üstteki panelle sol kenarlar hizalanır.


@denetimsiz
def selale_grafigi(
    sutunlar: Iterable[Any],
    paylar: ArrayLike,
    taban_puani: float,
    *,
    degerler: Iterable[Any] | None = None,
    x_adi: str = "puan",
    baslik: str = "",
) -> Grafik:
    """Bir satırın katkı paylarını, `taban_puani` değerinden başlayıp mutlak değerce büyükten küçüğe uç uca ekler.

    - `sutunlar`, `paylar`: sütunların adları ve payları. Çok sütun varsa en küçük paylar tek basamakta toplanır.
    - `degerler`: satırın o sütunlardaki değerleri; verilirse adların yanına yazılır. `None` olan değer yazılmaz.

    >>> from ders.gosterim import selale_grafigi
    >>> print(selale_grafigi(["yas", "gelir"], [-1, 10], 2).aciklama)
    Şelale grafiği. Taban puanı 2, satırın puanı 11. Katkı payları: gelir: +10; yas: −1.
    """
    tuval = Tuval()
    adimlar = basamaklar(adlari_al(sutunlar), sayilar(paylar), taban_puani, degerler)
    cizim = selale_paneli(tuval, tuval.kayitlar(adimlar), len(adimlar), TEK_EN, x_adi)
    return tuval.bitir(yan_yana([cizim]), f"Şelale grafiği. {selale_ozeti(adimlar)}", baslik)


def basamaklar(adlar: list[str], paylar: Sayilar, taban: float, degerler: Iterable[Any] | None) -> list[dict[str, Any]]:
    """Şelalenin satırları: taban puanı, paylar ve varılan puan."""
    hucreler = [None] * len(adlar) if degerler is None else list(degerler)
    boylari_denetle(len(adlar), "sütun", {"paylar": paylar, "degerler": hucreler})
    if paylar.ndim != 1:
        raise ValueError("Şelale tek bir satırı gösterir; `paylar` dizisinden bir satır seçin.")
    metinler = adlari_al(hucreler)
    sira = np.argsort(-np.abs(paylar), kind="stable")
    adlar = [adlar[i] if hucreler[i] is None else f"{adlar[i]} = {metinler[i]}" for i in sira]
    paylar = paylar[sira]
    if len(adlar) > _EN_COK_BASAMAK:
        ilk = _EN_COK_BASAMAK - 1
        adlar = [*adlar[:ilk], f"öteki {ondalik(len(adlar) - ilk)} sütun"]
        paylar = np.append(paylar[:ilk], paylar[ilk:].sum())
    duraklar = taban + np.append(0, np.nancumsum(paylar))
    puan = taban + paylar.sum()
    hane = uygun_basamak(paylar) or uygun_basamak(taban)
    yazilar = [ondalik(taban, hane), *(ondalik(pay, hane, isaretli=True) for pay in paylar), ondalik(puan, hane)]
    yerler = kisalt(np.hstack([taban, duraklar, puan]))
    return [
        {"sira": i, "ad": ad, "bas": yerler[i], "son": yerler[i + 1], "yazi": yazilar[i]}
        for i, ad in enumerate(["taban puanı", *adlar, "satırın puanı"])
    ]


def selale_ozeti(adimlar: list[dict[str, Any]]) -> str:
    """Şelalenin metin karşılığı."""
    paylar = sirala(f"{adim['ad']}: {adim['yazi']}" for adim in adimlar[1:-1])
    return f"Taban puanı {adimlar[0]['yazi']}, satırın puanı {adimlar[-1]['yazi']}. Katkı payları: {paylar}."


def selale_paneli(tuval: Tuval, adimlar: alt.Chart, adet: int, en: int, x_adi: str, *basliklar: Any) -> Any:
    """`basamaklar` kayıtlarını çizer. Payın yönünü rengi de, yanındaki işaret de söyler."""
    uc = f"datum.sira == 0 || datum.sira == {adet - 1}"
    satirlar = adimlar.encode(y=satir_ekseni(adet))
    ucta = ipucu(tuval, ("", "datum.ad"), (x_adi or "puan", "datum.yazi"))
    arada = ipucu(tuval, ("", "datum.ad"), ("katkı payı", "datum.yazi"), ("ara toplam", sayisi("son")))
    etiketler, sol = tuval.satir_adlari(satirlar, tasma=_TASMA)
    paylar = satirlar.transform_filter(f"!({uc})")
    renk = sabit(color=alt.ExprRef(f"datum.son >= datum.bas ? '{TURUNCU}' : '{MAVI}'"))

    def x(alan: str) -> alt.X:
        olcek = alt.Scale(zero=False, nice=False, padding=8, range=[max(0, sol - _TASMA), en - min(sol, _TASMA)])
        return alt.X(f"{alan}:Q", scale=olcek, axis=alt.Axis(title=baslik_metni(x_adi), tickCount=3))

    baglar = satirlar.transform_filter(f"datum.sira < {adet - 1}").transform_calculate(alt="datum.sira + 1")
    kalin = alt.ExprRef(f"{uc} ? 'bold' : 'normal'")
    katmanlar = [
        baglar.mark_rule(opacity=0.45).encode(x=x("son"), y2="alt:Q"),
        paylar.mark_rule(strokeWidth=16).encode(x=x("bas"), x2="son:Q", tooltip=arada, **renk),
        satirlar.transform_filter(uc).mark_point(size=80, color=MUREKKEP).encode(x=x("son"), tooltip=ucta),
        satirlar.mark_text(align="left", dx=6, fontWeight=kalin).encode(**sabit(x="width"), text="yazi:N"),
        *etiketler,
    ]
    return panel(katmanlar, en - min(sol, _TASMA), max(29 * adet, 120), *basliklar)
