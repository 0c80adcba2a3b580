"""Birçok satırın katkı payları: arı sürüsü ve payın değere göre değişimi."""

from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.aralik import SATIR_BOYU
from ders.gosterim.cizim.bicem import BOY, MUREKKEP, RENK_GECISI, TEK_EN, YARIM_EN, eksen, grup_kanallari
from ders.gosterim.cizim.cizgi import taban_cizgisi
from ders.gosterim.cizim.ipucu import ipucu, satirin_adi, sayisi
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kapsam, kodla, sayi_ekseninde, sayilar, serpinti
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, satir_ekseni, yan_yana
from ders.gosterim.cizim.yazi import aralik, kisa, ondalik, sirala
from ders.gosterim.cizim.yigin import nokta_katmani, yigin_boyu
from ders.gosterim.grafik import Grafik
from ders.gosterim.metin import okunur
from ders.temel import Dizi, Maske, Sayilar, diziye_cevir

_EN_COK_SUTUN = 12
_EN_COK_PANEL = 6
_SURUDEKI_EN_COK_SATIR = 400
_EN_COK_NOKTA = 2000
_EN_COK_KATEGORI = 100
_KUTU = 60  # Noktalar, yatay eksenin bu kadar diliminin her birinde üst üste dizilir.


@denetimsiz
def ari_surusu_grafigi(
    sutunlar: Iterable[Any],
    paylar: ArrayLike,
    degerler: Mapping[str, ArrayLike],
    *,
    paneller: ArrayLike | None = None,
    x_adi: str = "katkı payı",
    baslik: str = "",
) -> Grafik:
    """Arı sürüsü (beeswarm): her sütunun her satırdaki payı bir nokta; rengi, değerin sütun içindeki sırası.

    - `sutunlar`, `paylar`: sütunların adları ve satır × sütun biçiminde paylar. Payı büyük olan üste çizilir.
    - `degerler`: sütun adından satırların değerlerine giden bir sözlük. Sayı olmayan değerler renksiz halka olur.
    - `paneller`: her satırın sınıfı; verilirse her sınıf ayrı bir panelde çizilir.

    >>> from ders.gosterim import ari_surusu_grafigi
    >>> print(ari_surusu_grafigi(["yas"], [[-1], [3]], {"yas": [20, 60]}).aciklama)
    Arı sürüsü grafiği (katkı payı). Ortalama mutlak paylar: yas: 2 (değer büyüdükçe pay artıyor).
    """
    tuval = Tuval()
    adlar = list(sutunlar)
    pay = np.atleast_2d(sayilar(paylar))
    boylari_denetle(len(adlar), "sütun", {"paylar": pay.T})
    boylari_denetle(len(pay), "satır", {ad: diziye_cevir(x) for ad, x in degerler.items()})
    siralar = np.column_stack([_yuzdelikler(degerler.get(ad, [None] * len(pay))) for ad in adlar])
    siniflar, kodlar = kodla(np.full(len(pay), "") if paneller is None else paneller)
    if len(adlar) > _EN_COK_SUTUN:
        tuval.notlar.append(f"{len(adlar)} sütunun, payı en büyük {_EN_COK_SUTUN} tanesi çizildi.")
    if len(siniflar) > _EN_COK_PANEL:
        tuval.notlar.append(f"{len(siniflar)} sınıfın en kalabalık {_EN_COK_PANEL} tanesi çizildi.")
    cizilen = np.isin(np.arange(len(pay)), tuval.ornekle(len(pay), _SURUDEKI_EN_COK_SATIR, "satır"))
    aralik_x = kapsam(0, pay[cizilen])
    x = eksen(alt.X, "x", x_adi, aralik_x, tickCount=4)
    etiket = "datum.value ? 'yüksek' : 'düşük'"
    kutu = alt.Legend(title="sütunun değeri ", values=[0, 1], labelExpr=etiket, gradientLength=160)
    renk = alt.Color(
        "renk:Q", scale=alt.Scale(domain=[0, 0.5, 1], range=list(RENK_GECISI), interpolate="lab"), legend=kutu
    )

    cizimler = []
    cumleler = [f"Arı sürüsü grafiği ({x_adi})."]
    for kod in np.sort(np.argsort(-np.bincount(kodlar), kind="stable")[:_EN_COK_PANEL]):
        boylar = np.abs(pay[kodlar == kod]).mean(axis=0)
        sira = np.argsort(-boylar, kind="stable")[:_EN_COK_SUTUN]
        secilen = cizilen & (kodlar == kod)
        noktalar, renkler = (dizi[secilen][:, sira] for dizi in (pay, siralar))
        metinler = np.column_stack([_deger_metinleri(degerler.get(adlar[no]), secilen) for no in sira])
        yerler = np.arange(len(sira)) + np.column_stack([_yigin(sutun, aralik_x) for sutun in noktalar.T])
        y = satir_ekseni(len(sira))
        gorunen = adlari_al(adlar[no] for no in sira)
        yazilar, sol = tuval.satir_adlari(tuval.veri(sira=np.arange(len(sira)), ad=gorunen).encode(y=y))
        sutun = f"{satirin_adi(tuval, gorunen)} + (datum.deger && ' = ' + datum.deger)"
        bilgi = ipucu(tuval, ("", sutun), (x_adi or "pay", sayisi("x")))
        katmanlar = [tuval.veri(x=0).mark_rule(opacity=0.5).encode(x=x), *yazilar]
        if (renkli := ~np.isnan(renkler)).any():
            suru = tuval.veri(x=noktalar[renkli], sira=yerler[renkli], renk=renkler[renkli], deger=metinler[renkli])
            katmanlar.append(suru.mark_point(size=16, opacity=0.85).encode(x=x, y=y, color=renk, tooltip=bilgi))
        if not renkli.all():
            tuval.notlar.append("Halkalar kategori, sütun grubu ya da boş hücredir.")
            suru = tuval.veri(x=noktalar[~renkli], sira=yerler[~renkli], deger=metinler[~renkli])
            halka = suru.mark_point(size=14, filled=False, color=MUREKKEP, strokeWidth=0.7, opacity=0.6)
            katmanlar.append(halka.encode(x=x, y=y, tooltip=bilgi))
        en = (TEK_EN if len(siniflar) == 1 else YARIM_EN) + 30 - sol
        sinif = siniflar[kod] and f"sınıf {siniflar[kod]}"
        cizimler.append(panel(katmanlar, en, (SATIR_BOYU + 8) * len(sira), sinif))
        yonler = (_yon(siralar[kodlar == kod, no], pay[kodlar == kod, no]) for no in sira)
        liste = sirala(f"{ad}: {kisa(boylar[no])}{yon}" for ad, no, yon in zip(gorunen, sira, yonler, strict=True))
        cumleler.append(f"Ortalama mutlak paylar{sinif and f' ({sinif})'}: {liste}.")
    return tuval.bitir(yan_yana(cizimler), " ".join(cumleler), baslik)


@denetimsiz
def pay_deger_grafigi(
    degerler: ArrayLike,
    paylar: ArrayLike,
    *,
    gruplar: ArrayLike | None = None,
    x_adi: str = "",
    y_adi: str = "katkı payı",
    baslik: str = "",
) -> Grafik:
    """Bir sütunun her satırdaki payını, sütunun değerine karşı çizer. Kategoriler alt alta dizilir.

    - `degerler`, `paylar`: her satırda sütunun değeri ve payı.
    - `gruplar`: her satırın sınıfı; verilirse noktalar ona göre boyanır.

    >>> from ders.gosterim import pay_deger_grafigi
    >>> print(pay_deger_grafigi([20, 60], [-1, 3], x_adi="yas").aciklama)
    yas değerine göre katkı payı: 2 satır, paylar −1 ile 3 arasında (değer büyüdükçe pay artıyor).
    """
    tuval = Tuval()
    deger = sayi_ekseninde(diziye_cevir(degerler))
    pay = sayilar(paylar)
    siniflar, kodlar = kodla(np.full(len(pay), "") if gruplar is None else gruplar)
    boylari_denetle(len(pay), "pay", {"degerler": deger, "gruplar": kodlar})
    secilen = tuval.ornekle(len(pay), _EN_COK_NOKTA, "satır")
    grup = np.array(siniflar)[kodlar[secilen]]
    kanallar = grup_kanallari(siniflar, baslik="sınıf")
    sinif = ("" if gruplar is None else "sınıf", "datum.grup")
    aciklama = f"{x_adi or 'Sütun'} değerine göre {y_adi}: {ondalik(len(pay))} satır, paylar {aralik(pay)}"
    if deger.dtype.kind in "iuf":
        if (bos := ~np.isfinite(deger)).any():
            tuval.notlar.append(
                f"Değeri boş olan {bos.sum()} satır çizilmedi; ortalama payları {kisa(pay[bos].mean())}."
            )
        x = eksen(alt.X, "x", x_adi, kapsam(deger))
        y = eksen(alt.Y, "y", y_adi, kapsam(0, pay, pay=0.1))
        yatay = sayilar(deger)[secilen]
        satirlar = [sinif, (x_adi or "değer", sayisi("x")), (y_adi or "pay", sayisi("y"))]
        noktalar = tuval.veri(x=yatay, y=pay[secilen], grup=grup)
        noktalar = nokta_katmani(tuval, noktalar, yigin_boyu(yatay, pay[secilen]), 22, satirlar, opacity=0.7)
        katmanlar = [*taban_cizgisi(tuval, 0, "taban", y), noktalar.encode(x=x, y=y, **kanallar)]
        yon = _yon(_yuzdelikler(deger), pay) if gruplar is None else ""
        return tuval.bitir(yan_yana([panel(katmanlar, TEK_EN, BOY)]), f"{aciklama}{yon}.", baslik)

    adlar, yerler = kodla(deger)
    if len(adlar) > _EN_COK_KATEGORI:
        raise ValueError(f"{len(adlar)} farklı değer var; en çok {_EN_COK_KATEGORI} kategori çizilebilir.")
    x = eksen(alt.X, "x", y_adi, kapsam(0, pay), tickCount=4)
    y = satir_ekseni(len(adlar))
    yazilar, sol = tuval.satir_adlari(tuval.veri(sira=np.arange(len(adlar)), ad=adlar).encode(y=y))
    noktalar = tuval.veri(x=pay[secilen], sira=yerler[secilen] + 0.3 * serpinti(len(secilen)), grup=grup)
    noktalar = noktalar.encode(
        tooltip=ipucu(tuval, sinif, (x_adi, satirin_adi(tuval, adlar)), (y_adi or "pay", sayisi("x")))
    )
    sifir = tuval.veri(x=0).mark_rule(strokeDash=[5, 4]).encode(x=x)
    katmanlar = [sifir, noktalar.mark_point(size=20, opacity=0.7).encode(x=x, y=y, **kanallar), *yazilar]
    ortalamalar = sirala(f"{ad}: {kisa(pay[yerler == no].mean())}" for no, ad in enumerate(adlar))
    cizim = yan_yana([panel(katmanlar, TEK_EN + 30 - sol, (SATIR_BOYU + 8) * len(adlar), x_adi)])
    return tuval.bitir(cizim, f"{aciklama}. Ortalamaları: {ortalamalar}.", baslik)


def _deger_metinleri(degerler: ArrayLike | None, secilen: Maske) -> list[str]:
    """Seçilen satırların ipucunda görünen değerleri. Bir sütun grubunun tek bir değeri yoktur."""
    return [""] * int(secilen.sum()) if degerler is None else adlari_al(okunur(diziye_cevir(degerler)[secilen]))


def _yuzdelikler(degerler: Any) -> Sayilar:
    """Her değerin sütun içindeki sırası, 0 ile 1 arasında; sayı olmayan için NaN. Tek bir uç değer renkleri bozamaz."""
    x: Dizi = sayi_ekseninde(diziye_cevir(degerler))
    yuzdelikler = np.full(len(x), np.nan)
    if x.dtype.kind in "biuf" and (dolu := x == x).any():
        _, yerler, sayimlar = np.unique(x[dolu], return_inverse=True, return_counts=True)
        siralar = sayimlar.cumsum() - sayimlar / 2
        yuzdelikler[dolu] = ((siralar - siralar[0]) / np.ptp(siralar))[yerler] if len(siralar) > 1 else 0.5
    return yuzdelikler


def _yigin(x: Sayilar, aralik_x: list[float]) -> Sayilar:
    """Aynı dilime düşen noktalar, satırın ortasından sırayla bir üste, bir alta dizilir."""
    kutular = np.nan_to_num((x - aralik_x[0]) / np.ptp(aralik_x) * _KUTU).astype(int)
    sira = np.argsort(kutular, kind="stable")
    katlar = np.empty(len(x), dtype=int)
    katlar[sira] = np.arange(len(x)) - kutular[sira].searchsorted(kutular[sira])
    kaymalar = (katlar + 1) // 2 * np.where(katlar % 2, 1, -1)
    return np.asarray(0.42 * kaymalar / max(4, np.abs(kaymalar).max(initial=0)))


def _yon(yuzdelikler: Sayilar, paylar: Sayilar) -> str:
    """Değer ile pay belirgin biçimde birlikte değişiyorsa bunu söyleyen ek."""
    dolu = ~np.isnan(yuzdelikler) & ~np.isnan(paylar)
    if not dolu.any() or not np.ptp(yuzdelikler[dolu]) or not np.ptp(paylar[dolu]):
        return ""
    iliski = np.corrcoef(yuzdelikler[dolu], paylar[dolu])[0, 1]
    return f" (değer büyüdükçe pay {'artıyor' if iliski > 0 else 'azalıyor'})" if abs(iliski) > 0.5 else ""
