"""Güven aralıklı noktalar: her satırda bir değer, aralığı ve ortak bir taban çizgisi."""

from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import MAVI, TEK_EN, YARIM_EN, eksen
from ders.gosterim.cizim.ipucu import ipucu, satirin_adi
from ders.gosterim.cizim.seriler import Seriler, adlari_al, boylari_denetle, kapsam, sayilar, serileri_al
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, satir_ekseni, yan_yana
from ders.gosterim.cizim.yazi import deger_adi, kisa, ondalik, sirala
from ders.gosterim.grafik import Grafik

_EN_COK_SATIR = 100
SATIR_BOYU = 24


@denetimsiz
def aralik_grafigi(
    adlar: Iterable[Any],
    degerler: Seriler,
    araliklar: ArrayLike | Mapping[Any, ArrayLike],
    *,
    taban: float | Mapping[Any, float] | None = None,
    taban_adi: str = "taban çizgisi",
    x_adi: str = "",
    baslik: str = "",
) -> Grafik:
    """`adlar` içindeki her ad için bir nokta ve onun güven aralığı.

    - `degerler`: bir dizi ya da panel adından diziye giden bir sözlük.
    - `araliklar`: satır × (alt, üst) biçiminde; paneller varsa her biri için böyle bir dizi.
    - `taban`: verilirse `taban_adi` adıyla kesikli bir çizgi olarak çizilir; paneller için ayrı ayrı da verilebilir.

    >>> from ders.gosterim import aralik_grafigi
    >>> print(aralik_grafigi(["kuzey"], [0.2], [[0.1, 0.4]], taban=0.25).aciklama)
    Aralık grafiği. kuzey: 0,2 (0,1 ile 0,4 arası). Tabanı 0,25. Kesikli çizgi: taban çizgisi.
    """
    tuval = Tuval()
    satirlar = adlari_al(adlar)
    paneller = serileri_al(degerler)
    boylari_denetle(len(satirlar), "ad", paneller)
    uclar, tabanlar = (_panellere_gore(girdi, paneller) for girdi in (araliklar, np.nan if taban is None else taban))
    if any(dizi.shape != (len(satirlar), 2) for dizi in uclar.values()):
        raise ValueError(f"`araliklar`, {len(satirlar)} adın her biri için bir alt ve bir üst uç içermeli.")
    if len(satirlar) > _EN_COK_SATIR:
        tuval.notlar.append(f"{ondalik(len(satirlar))} satırın ilk {_EN_COK_SATIR} tanesi çizildi.")
    adet = min(len(satirlar), _EN_COK_SATIR)
    y = satir_ekseni(max(1, adet))
    yazilar, sol = tuval.satir_adlari(tuval.veri(sira=np.arange(adet), ad=satirlar[:adet]).encode(y=y))
    bilgi = ipucu(
        tuval,
        ("", satirin_adi(tuval, satirlar[:adet])),
        (x_adi or "değer", "datum.yazi"),
        ("güven aralığı", "datum.uclar"),
    )

    cizimler = []
    cumleler = [f"Aralık grafiği ({x_adi})." if x_adi else "Aralık grafiği."]
    for ad, deger in paneller.items():
        alt_uc, ust_uc = uclar[ad][:adet].T
        aralik = kapsam(deger[:adet], alt_uc, ust_uc, tabanlar[ad])
        x, sol_x = (eksen(alt.X, alan, x_adi, aralik, tickCount=3) for alan in ("x", "sol"))
        yazi = [kisa(sayi) for sayi in deger]
        arasi = [f"{kisa(az)} ile {kisa(cok)} arası" for az, cok in uclar[ad]]
        noktalar = tuval.veri(
            sira=np.arange(adet), x=deger[:adet], sol=alt_uc, sag=ust_uc, yazi=yazi[:adet], uclar=arasi[:adet]
        ).encode(y=y, tooltip=bilgi)
        katmanlar = [
            noktalar.mark_rule(color=MAVI, strokeWidth=2).encode(x=sol_x, x2="sag:Q"),
            noktalar.mark_point(color=MAVI, size=70).encode(x=x),
            *yazilar,
        ]
        liste = sirala(map("{}: {} ({})".format, satirlar, yazi, arasi))
        cumleler.append(f"{ad} için {liste}." if ad else f"{liste}.")
        if not np.isnan(tabanlar[ad][0]):
            katmanlar.insert(0, tuval.veri(x=tabanlar[ad]).mark_rule(strokeDash=[5, 4], strokeWidth=1.3).encode(x=x))
            cumleler.append(f"Tabanı {kisa(tabanlar[ad][0])}.")
        en = (TEK_EN if len(paneller) == 1 else YARIM_EN) + 30 - sol
        cizimler.append(panel(katmanlar, en, SATIR_BOYU * max(1, adet), ad))
    if taban is not None:
        tuval.notlar.append(f"Kesikli çizgi: {taban_adi}.")
    return tuval.bitir(yan_yana(cizimler), " ".join(cumleler), baslik)


def _panellere_gore(girdi: Any, paneller: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(girdi, Mapping):
        return dict.fromkeys(paneller, sayilar(girdi))
    adli = {deger_adi(ad): sayilar(deger) for ad, deger in girdi.items()}
    if adli.keys() != paneller.keys():
        raise ValueError("`araliklar` ve `taban`, `degerler` ile aynı panel adlarıyla verilmeli.")
    return adli
