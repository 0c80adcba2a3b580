"""Isı haritası: iki sütunun ızgarası üzerinde bir değer."""

from collections.abc import Iterable
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import BOY, RENK_GECISI, YARIM_EN, eksen
from ders.gosterim.cizim.ipucu import ipucu, sayisi
from ders.gosterim.cizim.seriler import adlari_al, kapsam, sayilar, sayisal_mi
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import baslik_metni, kisa
from ders.gosterim.grafik import Grafik
from ders.temel import Sayilar, diziye_cevir

_ETIKET_BOYU = 15


@denetimsiz
def isi_grafigi(
    x: Iterable[Any],
    y: Iterable[Any],
    degerler: ArrayLike,
    *,
    bos: ArrayLike | None = None,
    x_adi: str = "",
    y_adi: str = "",
    renk_adi: str = "ortalama puan",
    baslik: str = "",
) -> Grafik:
    """`x` ve `y` değerlerinin her çifti için renkli bir hücre.

    - `degerler`: `x` × `y` biçiminde sayılar. `renk_adi`, göstergenin başlığıdır.
    - `bos`: aynı biçimde bir maske; yakınında gerçek satır olmayan hücreler noktayla işaretlenir.

    >>> from ders.gosterim import isi_grafigi
    >>> print(isi_grafigi([1, 2], ["a", "b"], [[0, 1], [2, 5]], x_adi="en", y_adi="tür").aciklama)
    Isı haritası (ortalama puan). En düşük 0 (en = 1, tür = a), en yüksek 5 (en = 2, tür = b).
    """
    tuval = Tuval()
    yatay, dusey = (diziye_cevir(list(degerleri)) for degerleri in (x, y))
    z = sayilar(degerler)
    if z.shape != (len(yatay), len(dusey)) or np.isnan(z).all():
        raise ValueError(f"`degerler`, {len(yatay)} × {len(dusey)} biçiminde bir sayı dizisi olmalı.")
    noktali = np.zeros(z.shape, dtype=bool) if bos is None else np.asarray(bos, dtype=bool)
    x_kanali, x_uclari, en = _eksen(tuval, alt.X, "x", x_adi, yatay, YARIM_EN)
    y_kanali, y_uclari, boy = _eksen(tuval, alt.Y, "y", y_adi, dusey, BOY)
    sutun, satir = np.indices(z.shape)
    hucreler = tuval.veri(
        x=x_uclari[:, :1], x2=x_uclari[:, 1:], y=y_uclari[:, 0], y2=y_uclari[:, 1], z=z, i=sutun, j=satir
    )
    bilgi = ipucu(
        tuval,
        (x_adi or "x", f"{tuval.liste(adlari_al(yatay))}[datum.i]"),
        (y_adi or "y", f"{tuval.liste(adlari_al(dusey))}[datum.j]"),
        (renk_adi, sayisi("z")),
    )
    az, cok = kapsam(z, pay=0)
    olcek = alt.Scale(domain=[az, (az + cok) / 2, cok], range=list(RENK_GECISI), interpolate="lab")
    renk = alt.Color(
        "z:Q", scale=olcek, legend=alt.Legend(title=baslik_metni(renk_adi), gradientLength=200, tickCount=3)
    )
    katmanlar = [hucreler.mark_rect().encode(x=x_kanali, x2="x2:Q", y=y_kanali, y2="y2:Q", color=renk, tooltip=bilgi)]
    if noktali.any():
        tuval.notlar.append("Noktalı hücrelerin yakınında gerçek satır yok.")
        sutun, satir = noktali.nonzero()
        noktalar = tuval.veri(
            x=x_uclari.mean(axis=1)[sutun], y=y_uclari.mean(axis=1)[satir], z=z[noktali], i=sutun, j=satir
        )
        katmanlar.append(noktalar.mark_point(size=12, color="black").encode(x=x_kanali, y=y_kanali, tooltip=bilgi))

    def yeri(no: Any) -> str:
        i, j = np.unravel_index(no, z.shape)
        return f"{kisa(z[i, j])} ({x_adi or 'x'} = {adlari_al(yatay)[i]}, {y_adi or 'y'} = {adlari_al(dusey)[j]})"

    aciklama = f"Isı haritası ({renk_adi}). En düşük {yeri(np.nanargmin(z))}, en yüksek {yeri(np.nanargmax(z))}."
    return tuval.bitir(yan_yana([panel(katmanlar, en, boy)]), aciklama, baslik)


def _eksen(tuval: Tuval, kanal: Any, alan: str, ad: str, degerler: Any, boy: int) -> tuple[Any, Sayilar, int]:
    """Eksen, her hücrenin iki ucu ve eksenin uzunluğu. Sayının hücresi, komşularıyla arasının ortasında biter."""
    if sayisal_mi(degerler) and len(degerler) > 1 and (np.diff(sayilar(degerler)) > 0).all():
        yerler = sayilar(degerler)
        ortalar = (yerler[1:] + yerler[:-1]) / 2
        sinirlar = np.r_[2 * yerler[0] - ortalar[0], ortalar, 2 * yerler[-1] - ortalar[-1]]
        ayarlar: dict[str, Any] = {}
    else:
        sinirlar = np.arange(len(degerler) + 1) - 0.5
        adlar = adlari_al(degerler)
        tuval.ayar(f"{alan}_adlari", value=adlar)
        dik = alan == "x" and len(adlar) * max(map(len, adlar)) > 36
        ayarlar = {
            "values": list(range(len(adlar))),
            "tickCount": len(adlar),
            "labelExpr": f"{alan}_adlari[datum.value]",
        }
        ayarlar |= {"labelAngle": -90 * dik, "labelLimit": 110}
        boy = max(boy, _ETIKET_BOYU * len(adlar))
    uclar = np.column_stack([sinirlar[:-1], sinirlar[1:]])
    return eksen(kanal, alan, ad, kapsam(sinirlar, pay=0), grid=False, **ayarlar), uclar, boy
