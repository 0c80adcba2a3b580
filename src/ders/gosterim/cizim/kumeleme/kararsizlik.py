"""Kararsız noktalar ve başlangıç değişince küme değiştiren noktalar."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import BOY, MUREKKEP, TEK_EN, YARIM_EN, grup_kanallari
from ders.gosterim.cizim.duzlem import Duzlem, kume_adlari
from ders.gosterim.cizim.ipucu import Satir, sayisi
from ders.gosterim.cizim.seriler import boylari_denetle
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import ondalik, sirala
from ders.gosterim.cizim.yigin import nokta_katmani
from ders.gosterim.grafik import Grafik


@denetimsiz
def kararsizlik_grafigi(
    x: ArrayLike,
    paylar: ArrayLike,
    *,
    esik: float = 0.6,
    sutunlar: Sequence[str] | None = None,
    eksenler: Sequence[int | str] | None = None,
    baslik: str = "",
) -> Grafik:
    """En büyük payı eşiğin altında kalan noktaları öne çıkarır. Eşik bir sürgüyle değişir, sayım onu izler.

    - `x`: satır × sütun biçiminde noktalar. `sutunlar` bütün sütunların adlarıdır; `eksenler` çizilecek ikisini seçer.
      Seçilmemişse kümelerin en iyi ayrıldığı iki sütun çizilir.
    - `paylar`: satır × küme biçiminde sorumluluk payları.
    - `esik`: sürgünün ilk değeri; en yakın tam yüzdeye yuvarlanır.

    Noktaların yalnızca bir örneklemi çizildiğinde de sayım bütün satırlar üzerindendir.
    """
    tuval = Tuval()
    pay = np.asarray(paylar, dtype=np.float64)
    if pay.ndim != 2 or not 0 <= esik <= 1:
        raise ValueError("`paylar` satır × küme biçiminde bir dizi, `esik` de 0 ile 1 arasında bir sayı olmalı.")
    kume = pay.argmax(axis=1)
    en_buyuk = pay.max(axis=1)
    duzlem = Duzlem(tuval, x, sutunlar, eksenler, kumeler=kume)
    # Her noktanın kararsız sayıldığı ilk yüzde burada bulunur; tarayıcı yuvarlanmış payları karşılaştırmaz.
    ilk_yuzde = np.searchsorted(np.arange(101) / 100, en_buyuk, side="right")
    sayimlar = np.bincount(ilk_yuzde, minlength=101).cumsum()[:101]
    yuzde = round(100 * esik)
    adlar = kume_adlari(pay.shape[1])
    surgu = {"input": "range", "min": min(yuzde, 100 // len(adlar), 50), "max": 100, "step": 1, "name": "Eşik (yüzde)"}
    tuval.ayar("esik", value=yuzde, bind=surgu)
    tuval.ayar("sayimlar", value=sayimlar.tolist())

    grup = np.array(adlar)[kume[duzlem.satirlar]]
    noktalar = tuval.veri(
        x=duzlem.x, y=duzlem.y, grup=grup, ilk=ilk_yuzde[duzlem.satirlar], pay=en_buyuk[duzlem.satirlar]
    )
    sayim = f"format(sayimlar[esik], ',d') + ' / ' + format({duzlem.adet}, ',d')"
    ust = alt.ExprRef(f"'Eşik ' + format(esik / 100, '.2f') + ' iken kararsız nokta: ' + {sayim}")
    kural = "Çerçeveli noktaların en büyük payı eşiğin altında"
    katmanlar = _vurgula(tuval, noktalar, duzlem, adlar, "datum.ilk <= esik", ("en büyük pay", sayisi("pay")))
    cizim = panel(katmanlar, TEK_EN, BOY + 30, ust, kural)
    durumlar = [
        f" Eşik {ondalik(sira / 100, 2)} iken {ondalik(adet, 0)} noktanın en büyük payı eşiğin altında kalıyor."
        for sira, adet in enumerate(sayimlar)
    ]
    tuval.anlat("esik", durumlar, yuzde)
    aciklama = f"Kararsız noktaların saçılım grafiği: {duzlem}. {len(adlar)} küme var."
    return tuval.bitir(yan_yana([cizim]), aciklama, baslik)


@denetimsiz
def iki_baslangic_grafigi(
    x: ArrayLike,
    birinci: ArrayLike,
    ikinci: ArrayLike,
    *,
    puanlar: Sequence[float] | None = None,
    adlar: Sequence[str] = ("Birinci başlangıç", "İkinci başlangıç"),
    sutunlar: Sequence[str] | None = None,
    eksenler: Sequence[int | str] | None = None,
    baslik: str = "",
) -> Grafik:
    """Aynı noktaların iki kümelemesini yan yana çizer; küme değiştiren noktaları öne çıkarır.

    - `x`: satır × sütun biçiminde noktalar. `sutunlar` bütün sütunların adlarıdır; `eksenler` çizilecek ikisini seçer.
      Seçilmemişse kümelerin en iyi ayrıldığı iki sütun çizilir.
    - `birinci`, `ikinci`: her satırın küme numarası. İkincinin numaraları birincininkilerle eşlenmiş olmalıdır
      (bkz. `ders.kumeleme.esle`).
    - `puanlar`, `adlar`: iki kümelemenin uyum puanları ve panel başlıkları.
    """
    tuval = Tuval()
    etiketler = {"birinci": np.asarray(birinci), "ikinci": np.asarray(ikinci)}
    if any(dizi.ndim != 1 or dizi.dtype.kind not in "iu" or np.any(dizi < 0) for dizi in etiketler.values()):
        raise ValueError("`birinci` ve `ikinci`, her satır için sıfırdan başlayan bir küme numarası içermeli.")
    # Tarayıcıdaki NumPy, 64 bitlik tamsayıları `bincount` ile sayamaz.
    etiketler = {ad: dizi.astype(np.intp) for ad, dizi in etiketler.items()}
    duzlem = Duzlem(tuval, x, sutunlar, eksenler, kumeler=etiketler["birinci"])
    boylari_denetle(duzlem.adet, "nokta", etiketler)
    degisen = etiketler["birinci"] != etiketler["ikinci"]
    kumeler = kume_adlari(1 + max(int(dizi.max()) for dizi in etiketler.values()))
    obur = f"{tuval.liste(kumeler)}[datum.oteki]"
    cizimler = []
    cumleler = [f"İki kümeleme yan yana: {duzlem}."]
    for sira, etiket in enumerate(etiketler.values()):
        grup = np.array(kumeler)[etiket[duzlem.satirlar]]
        oteki = etiketler["birinci" if sira else "ikinci"][duzlem.satirlar]
        noktalar = tuval.veri(x=duzlem.x, y=duzlem.y, grup=grup, oteki=oteki)
        ad = adlar[sira] + ("" if puanlar is None else f" (puan {ondalik(puanlar[sira], 4)})")
        katmanlar = _vurgula(tuval, noktalar, duzlem, kumeler, f"datum.grup != {obur}", ("öbür panelde", obur))
        cizimler.append(panel(katmanlar, YARIM_EN, BOY, ad))
        cumleler.append(
            f"{ad} için küme büyüklükleri: {sirala(map(ondalik, np.bincount(etiket, minlength=len(kumeler))))}."
        )
    tuval.notlar.insert(0, f"Küme değiştiren {ondalik(degisen.sum())} nokta çerçeveyle gösteriliyor.")
    return tuval.bitir(yan_yana(cizimler), " ".join(cumleler), baslik)


def _vurgula(tuval: Tuval, noktalar: alt.Chart, duzlem: Duzlem, kumeler: list[str], kosul: str, ek: Satir) -> list[Any]:
    """Koşulu sağlayan noktalar iri ve çerçeveli, ötekiler soluk çizilir. `ek`, ipucunun son satırıdır."""
    bulut = noktalar.encode(**duzlem.kanallar(), **grup_kanallari(kumeler, symbolStrokeWidth=0))

    def katman(suzgec: str, alan: float, **ayarlar: Any) -> Any:
        secilen = bulut.transform_filter(suzgec)
        return nokta_katmani(tuval, secilen, duzlem.kalabalik, alan, duzlem.ipucu_satirlari(), [ek], **ayarlar)

    return [
        katman(f"!({kosul})", duzlem.nokta_alani, opacity=0.35),
        katman(kosul, 1.4 * duzlem.nokta_alani, stroke=MUREKKEP, strokeWidth=1),
    ]
