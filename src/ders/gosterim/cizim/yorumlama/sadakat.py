"""Alt gruplara göre sadakat ve boş açıklama payı."""

from collections.abc import Iterable
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import GRI, MAVI, TURUNCU, YARIM_EN, eksen, gosterge, sabit
from ders.gosterim.cizim.ipucu import ipucu
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kapsam, sayilar
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, satir_ekseni, yan_yana
from ders.gosterim.cizim.yazi import ondalik, sirala
from ders.gosterim.grafik import Grafik
from ders.temel import Maske, Sayilar

_EN_COK_GRUP = 40
_OLCULER = ["sadakat", "taban sadakati"]


@denetimsiz
def alt_grup_grafigi(
    adlar: Iterable[Any],
    satir_sayilari: ArrayLike,
    sadakat: ArrayLike,
    taban_sadakat: ArrayLike,
    bos_payi: ArrayLike,
    *,
    okuma_esigi: int = 0,
    baslik: str = "",
) -> Grafik:
    """Her alt grubun sadakatini taban sadakatiyle birlikte, yanında da boş açıklamalarının payını çizer.

    - `adlar`, `satir_sayilari`: alt grupların adları ve satır sayıları.
    - `sadakat`, `taban_sadakat`, `bos_payi`: her alt grup için birer oran.
    - `okuma_esigi`: bundan az satırı olan gruplar en alta ayrılır ve biraz soluk çizilir.
    """
    tuval = Tuval()
    gruplar = adlari_al(adlar)
    girdiler = {
        "satir_sayilari": satir_sayilari,
        "sadakat": sadakat,
        "taban_sadakat": taban_sadakat,
        "bos_payi": bos_payi,
    }
    diziler = {ad: sayilar(dizi) for ad, dizi in girdiler.items()}
    boylari_denetle(len(gruplar), "alt grup", diziler)
    adet, vekil, taban, bos = diziler.values()
    okunur = adet >= max(1, okuma_esigi)
    aciklama = _ozet(gruplar, okunur, vekil, taban, bos)
    if len(gruplar) > _EN_COK_GRUP:
        tuval.notlar.append(f"{ondalik(len(gruplar))} alt grubun ilk {_EN_COK_GRUP} tanesi çizildi.")
    sira = np.argsort(~okunur, kind="stable")[:_EN_COK_GRUP]
    yerler = np.arange(len(sira)) + 1.3 * ~okunur[sira]  # Okunmayan grupların üstünde ayraca yer kalır.
    boy = yerler.max(initial=0) + 1
    etiketler = [f"{gruplar[i]} ({ondalik(adet[i])})" for i in sira]
    satirlar = tuval.veri(
        sira=yerler,
        ad=etiketler,
        vekil=vekil[sira],
        taban=taban[sira],
        bos=bos[sira],
        vekil_yazisi=[ondalik(deger, 4) for deger in vekil[sira]],
        taban_yazisi=[ondalik(deger, 4) for deger in taban[sira]],
        adi=[gruplar[i] for i in sira],
        adet=[ondalik(deger) for deger in adet[sira]],
        bos_yazisi=[ondalik(deger, 4) for deger in bos[sira]],
        ton=np.where(okunur[sira], 1, 0.7),
    ).encode(y=satir_ekseni(boy), opacity=alt.Opacity("ton:Q", scale=None))
    ortak, sol = tuval.satir_adlari(satirlar)
    bilgi = ipucu(
        tuval,
        ("", "datum.adi"),
        ("satır sayısı", "datum.adet"),
        ("sadakat", "datum.vekil_yazisi"),
        ("taban sadakati", "datum.taban_yazisi"),
        ("boş açıklamaların payı", "datum.bos_yazisi"),
    )
    satirlar = satirlar.encode(tooltip=bilgi)
    if not okunur[sira].all():
        yazi = f"{ondalik(max(1, okuma_esigi))} satırdan az: yorumlanmaz"
        ayrac = tuval.veri(sira=okunur[sira].sum() - 0.3, yazi=yazi).encode(y=satir_ekseni(boy), **sabit(x=10 - sol))
        ortak.append(ayrac.mark_rule(strokeDash=[2, 3], opacity=0.6).encode(**sabit(x2="width")))
        ortak.append(ayrac.mark_text(align="left", dy=13, fontStyle="italic").encode(text="yazi:N"))

    paneller = [
        (_sadakat(satirlar, kapsam(vekil, taban, 1, pay=0.06)), "vekil", "Sadakat ve tabanı"),
        (_bos_payi(satirlar, kapsam(0, bos, 0.1, pay=0)), "bos", "Boş açıklamaların payı"),
    ]
    cizimler = []
    for katmanlar, alan, ad in paneller:
        degerler = satirlar.mark_text(align="left", dx=8).encode(**sabit(x="width"), text=f"{alan}_yazisi:N")
        cizimler.append(
            panel(
                [*katmanlar, degerler, *ortak], YARIM_EN + 10 - sol, 25 * boy, ad, "Parantez içinde grubun satır sayısı"
            )
        )
    return tuval.bitir(yan_yana(cizimler), aciklama, baslik)


def _sadakat(satirlar: alt.Chart, aralik: list[float]) -> list[Any]:
    def x(alan: str) -> Any:
        return eksen(alt.X, alan, "", aralik, tickCount=3)

    kutu = gosterge(_OLCULER)
    renk = alt.Color("grup:N", scale=alt.Scale(domain=_OLCULER, range=[MAVI, GRI]), legend=kutu)
    sekil = alt.Shape("grup:N", scale=alt.Scale(domain=_OLCULER, range=["circle", "diamond"]), legend=kutu)
    katmanlar = [satirlar.mark_rule(color=GRI, strokeWidth=2).encode(x=x("taban"), x2="vekil:Q")]
    for alan, ad in (("taban", _OLCULER[1]), ("vekil", _OLCULER[0])):
        uclar = satirlar.transform_calculate(grup=f"'{ad}'").mark_point(size=95)
        katmanlar.append(uclar.encode(x=x(alan), color=renk, shape=sekil))
    return katmanlar


def _bos_payi(satirlar: alt.Chart, aralik: list[float]) -> list[Any]:
    x = eksen(alt.X, "bos", "", aralik, tickCount=3)
    return [satirlar.mark_rule(color=TURUNCU, strokeWidth=13).encode(x=x, x2=alt.datum(0))]


def _ozet(gruplar: list[str], okunur: Maske, vekil: Sayilar, taban: Sayilar, bos: Sayilar) -> str:
    cumleler = [f"{ondalik(len(gruplar))} alt grupta sadakat, taban sadakati ve boş açıklamaların payı."]
    for ad, dizi in {"Sadakat": vekil, "Sadakatin tabandan farkı": vekil - taban, "Boş açıklama payı": bos}.items():
        okunan = np.where(okunur, dizi, np.nan)
        if not np.isnan(okunan).all():
            az, cok = (f"{ondalik(dizi[i], 4)} ({gruplar[i]})" for i in (np.nanargmin(okunan), np.nanargmax(okunan)))
            cumleler.append(f"{ad} en az {az}, en çok {cok}.")
    if not okunur.all():
        cumleler.append(f"Satırı az olduğu için yorumlanmayan: {sirala(gruplar[i] for i in np.flatnonzero(~okunur))}.")
    return " ".join(cumleler)
