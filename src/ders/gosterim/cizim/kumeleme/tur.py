"""Yinelemeli kestirimin turları arasında gezinen grafik."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import BOY, MUREKKEP, YARIM_EN, eksen, grup_kanallari
from ders.gosterim.cizim.cizgi import cizgi_ipuclari, sayi_ekseni, taban_cizgisi
from ders.gosterim.cizim.duzlem import Duzlem, kume_adlari
from ders.gosterim.cizim.ipucu import ipucu
from ders.gosterim.cizim.seriler import boylari_denetle, kapsam, sayilar
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import ondalik, sirala
from ders.gosterim.cizim.yigin import nokta_katmani
from ders.gosterim.grafik import Grafik
from ders.temel import Dizi, Sayilar, Tamsayilar

_EN_COK_KARE = 100
_EN_COK_NOKTA = 1000
_TON = 10  # En büyük pay bu kadar tona ayrılır; göz daha fazlasını seçemez.


@denetimsiz
def tur_grafigi(
    x: ArrayLike,
    paylar: Sequence[Dizi] | Dizi,
    merkezler: ArrayLike,
    degiskenlikler: ArrayLike,
    puanlar: ArrayLike,
    *,
    taban: float | None = None,
    sutunlar: Sequence[str] | None = None,
    eksenler: Sequence[int | str] | None = None,
    toplam_satir: int | None = None,
    baslik: str = "",
) -> Grafik:
    """Bir karışımın tur tur nasıl oturduğunu gösterir. Sürgü son turda başlar.

    Her nokta, payının en büyük olduğu kümenin rengini alır; o pay küçüldükçe solar.
    Elipsler merkezden iki standart sapma uzağa uzanır.

    - `x`: satır × sütun biçiminde noktalar. `sutunlar` bütün sütunların adlarıdır; `eksenler` çizilecek ikisini seçer.
      Seçilmemişse kümelerin en iyi ayrıldığı iki sütun çizilir.
    - `paylar`: tur × satır × küme. `merkezler`: tur × küme × sütun. `puanlar`: her turun uyum puanı.
    - `degiskenlikler`: tur × küme × sütun ya da (tam kovaryansta) tur × küme × sütun × sütun.
    - `taban`: puan eğrisinin altına çizilecek taban çizgisi.
    - `toplam_satir`: `x` daha büyük bir tablodan alınmış rastgele bir örneklemse o tablonun satır sayısı.
    """
    tuval = Tuval()
    puan = sayilar(puanlar)
    merkez = np.asarray(merkezler, dtype=np.float64)
    yayilim = np.asarray(degiskenlikler, dtype=np.float64)
    boylari_denetle(len(puan), "tur", {"paylar": paylar, "merkezler": merkez, "degiskenlikler": yayilim})
    if merkez.ndim != 3 or yayilim.shape[:3] != merkez.shape or not len(puan):
        raise ValueError("`merkezler` ve `degiskenlikler` tur × küme × sütun biçiminde olmalı.")
    kume = np.argmax(paylar[-1], axis=1)
    duzlem = Duzlem(tuval, x, sutunlar, eksenler, kumeler=kume, en_cok=_EN_COK_NOKTA, toplam=toplam_satir)
    adlar = kume_adlari(merkez.shape[1])
    kareler = _kareler(len(puan))
    if len(kareler) < len(puan):
        tuval.notlar.append(f"{ondalik(len(puan))} turun {len(kareler)} tanesi saklandı; sürgü aradakileri atlar.")
    tuval.ayar("tur", value=len(puan), bind={"input": "range", "min": 1, "max": len(puan), "step": 1, "name": "Tur"})
    tuval.ayar("kareler", value=(np.searchsorted(kareler, np.arange(len(puan)), side="right") - 1).tolist())
    tuval.ayar("kare", expr="kareler[tur - 1]")
    tuval.ayar("kumeler", value=adlar)
    tuval.ayar("basliklar", value=[f"{ondalik(t + 1)}. tur: uyum puanı {ondalik(puan[t], 4)}" for t in kareler])

    cizilenler = []
    durumlar = []
    for t in kareler:
        pay = np.asarray(paylar[t])
        cizilenler.append(pay[duzlem.satirlar])
        boylar = sirala(ondalik(boy, 0) for boy in np.bincount(pay.argmax(axis=1), minlength=len(adlar)))
        durumlar.append(f"{ondalik(t + 1, 0)}. turda uyum puanı {ondalik(puan[t], 4)}, küme büyüklükleri: {boylar}.")
    tuval.anlat("kare", durumlar, len(kareler) - 1)
    elips = _elips_katsayilari(duzlem.eksenler, merkez[kareler], yayilim[kareler])
    en = 2 * elips["a"]
    boy = 2 * np.hypot(elips["b"], elips["c"])
    eksenleri = duzlem.kanallar([elips["x"] - en, elips["x"] + en], [elips["y"] - boy, elips["y"] + boy])
    kanallar = {**eksenleri, **grup_kanallari(adlar)}
    bilesenler = tuval.veri(kare=np.arange(len(kareler))[:, None], grup=adlar, **elips)
    merkez_ipucu = ipucu(tuval, *duzlem.ipucu_satirlari("merkez"))
    noktalar = _noktalar(tuval, duzlem, np.array(cizilenler)).encode(**kanallar)
    katmanlar = [noktalar, *_elipsler(bilesenler, kanallar, merkez_ipucu)]
    okuma = "En büyük payı küçük olan nokta soluk çizilir"
    bulut = panel(katmanlar, YARIM_EN + 60, BOY + 20, alt.ExprRef("basliklar[kare]"), okuma)
    aciklama = (
        f"Yinelemeli kestirimin {ondalik(len(puan))} turu: {duzlem}. {len(adlar)} bileşenin her biri bir elipsle "
        f"gösteriliyor. Uyum puanı ilk turda {ondalik(puan[0], 4)}, son turda {ondalik(puan[-1], 4)}. Gösterilen "
    )
    # Bulut sonda durur: paneller alt alta dizildiğinde sürgüyle aynı ekrana sığar.
    return tuval.bitir(yan_yana([_puan_egrisi(tuval, puan, kareler, taban), bulut], ortak=False), aciklama, baslik)


def _kareler(tur_sayisi: int) -> Tamsayilar:
    """Saklanacak turlar. Değişimin çoğu başta olduğundan uzun bir koşunun sonu seyreltilir."""
    if tur_sayisi <= _EN_COK_KARE:
        return np.arange(tur_sayisi)
    return np.unique(np.geomspace(1, tur_sayisi, _EN_COK_KARE).round().astype(np.int64) - 1)


def _noktalar(tuval: Tuval, duzlem: Duzlem, pay: Sayilar) -> Any:
    """Her nokta, turlardaki kümesini ve tonunu tek bir metinde taşır; turlar birbirine benzediği için iyi sıkışır."""
    esit = 1 / pay.shape[2]
    kesinlik = (pay.max(axis=2) - esit) / (1 - esit) if esit < 1 else pay[..., 0]
    kodlar = _TON * pay.argmax(axis=2) + np.clip(np.nan_to_num(kesinlik) * _TON, 0, _TON - 1).astype(int)
    noktalar = tuval.veri(x=duzlem.x, y=duzlem.y, kodlar=[" ".join(map(str, kod)) for kod in kodlar.T.tolist()])
    ton = alt.Opacity("ton:Q", scale=alt.Scale(domain=[0, _TON - 1], range=[0.16, 0.85]), legend=None)
    noktalar = noktalar.transform_calculate(kod="+split(datum.kodlar, ' ')[kare]")
    noktalar = noktalar.transform_calculate(grup=f"kumeler[floor(datum.kod / {_TON})]", ton=f"datum.kod % {_TON}")
    # Burada solukluk payı gösterir; yığınlar ayrıca soldurulmaz.
    katman = nokta_katmani(
        tuval, noktalar, duzlem.kalabalik, 0.85 * duzlem.nokta_alani, duzlem.ipucu_satirlari(), fillOpacity=1
    )
    return katman.encode(opacity=ton)


def _elips_katsayilari(eksenler: list[int], merkez: Sayilar, yayilim: Sayilar) -> dict[str, Sayilar]:
    """Elips, birim çemberin kovaryansın Cholesky çarpanı [[a, 0], [b, c]] altındaki görüntüsüdür."""
    i = eksenler[0]
    j = eksenler[-1]
    varyans = yayilim if yayilim.ndim == 3 else np.diagonal(yayilim, axis1=2, axis2=3)
    a = np.sqrt(varyans[..., i])
    b = np.zeros(merkez.shape[:2])
    if len(eksenler) == 1:
        y = b
        c = b + 0.7
    else:
        if yayilim.ndim == 4:
            np.divide(yayilim[..., i, j], a, out=b, where=a > 0)
        y = merkez[..., j]
        c = np.sqrt(np.maximum(varyans[..., j] - b**2, 0))
    return {"x": merkez[..., i], "y": y, "a": a, "b": b, "c": c}


def _elipsler(bilesenler: alt.Chart, kanallar: dict[str, Any], merkez_ipucu: Any) -> list[Any]:
    bilesenler = bilesenler.transform_filter("datum.kare == kare")
    cevre = (
        bilesenler.transform_calculate(adim="sequence(0, 61)")
        .transform_flatten(["adim"], ["aci"])
        .transform_calculate(u="2 * cos(datum.aci * PI / 30)", v="2 * sin(datum.aci * PI / 30)")
        .transform_calculate(x="datum.x + datum.a * datum.u", y="datum.y + datum.b * datum.u + datum.c * datum.v")
    )
    return [
        cevre.mark_line().encode(order="aci:Q", **{ad: kanallar[ad] for ad in ("x", "y", "color")}),
        bilesenler.mark_point(size=130, stroke=MUREKKEP, strokeWidth=1.6).encode(**kanallar, tooltip=merkez_ipucu),
    ]


def _puan_egrisi(tuval: Tuval, puan: Sayilar, kareler: Tamsayilar, taban: float | None) -> Any:
    x = sayi_ekseni(kareler.astype(np.float64) + 1, "tur")
    y = eksen(alt.Y, "y", "", kapsam(puan, np.nan if taban is None else taban, pay=0.08))
    egri = tuval.veri(x=kareler + 1, y=puan[kareler], kare=np.arange(len(kareler))).encode(x=x, y=y)
    katmanlar = [
        *([] if taban is None else taban_cizgisi(tuval, taban, "taban çizgisi", y)),
        egri.mark_line(color=MUREKKEP, opacity=0.2),
        egri.mark_line(color=MUREKKEP).transform_filter("datum.kare <= kare"),
        egri.mark_point(color=MUREKKEP, size=90).transform_filter("datum.kare == kare"),
        cizgi_ipuclari(tuval, sayilar(kareler + 1), {"uyum puanı": puan[kareler]}, x, "tur"),
    ]
    return panel(katmanlar, YARIM_EN - 50, BOY + 20, "Uyum puanı", "Yükseldikçe uyum iyileşir")
