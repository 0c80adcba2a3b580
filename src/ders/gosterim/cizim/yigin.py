"""Nokta bulutunun katmanı. Aynı yere düşen noktalar birbirini gizlemez, bir yığın olarak görünür."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from ders.gosterim.cizim.ipucu import Satir, ipucu, ipucu_ifadesi
from ders.gosterim.cizim.tuval import Tuval
from ders.temel import Sayilar

_EN_BUYUK_ALAN = 2500
# Bir yerde bu kadar nokta varsa ya da noktaların bu payından çoğu gizleniyorsa bulut yığınlarla çizilir.
_EN_AZ_YIGIN = 5
_GIZLENEN_PAYI = 0.1
_YER: list[Any] = ["x", "y", "grup"]


def yigin_boyu(x: Sayilar, y: Sayilar) -> int:
    """Aynı yere düşen en çok nokta sayısı. Bulutun görünüşünü değiştirmeyen tek tük çakışmalar yığın sayılmaz."""
    yerler = x + 1j * y
    boylar = np.unique(yerler[~np.isnan(yerler)], return_counts=True)[1]
    en_cok = int(boylar.max(initial=1))
    gizlenen = boylar.sum() - len(boylar)
    return en_cok if en_cok >= _EN_AZ_YIGIN or gizlenen > _GIZLENEN_PAYI * boylar.sum() else 1


def nokta_katmani(
    tuval: Tuval,
    noktalar: alt.Chart,
    kalabalik: int,
    alan: float,
    satirlar: Sequence[Satir],
    tekken: Sequence[Satir] = (),
    **ayarlar: Any,
) -> Any:
    """`x`, `y` ve `grup` alanları olan noktaları çizer. Üçü de aynı olan noktalar tek, iri bir işarette toplanır.

    Noktaları kaydırmak onları olmadıkları bir yerde, belki bir sınırın öbür yanında gösterirdi.
    `kalabalik`, `yigin_boyu` işlevinin sonucudur. İpucunda `satirlar` her işaret için, `tekken` yalnızca tek bir
    noktayı gösterenler için yazılır. `ayarlar` işaretindir.
    """
    if kalabalik < 2:
        return noktalar.mark_point(size=alan, **ayarlar).encode(tooltip=ipucu(tuval, *satirlar, *tekken))
    tuval.notlar.append("Üst üste gelen noktalar, sayıları arttıkça büyüyen tek bir işaretle çizildi.")
    artis = min(alan, _EN_BUYUK_ALAN / kalabalik)
    yigin = ipucu_ifadesi(tuval, [*satirlar, ("üst üste", "format(datum.adet, ',d') + ' nokta'")])
    tek = ipucu_ifadesi(tuval, [*satirlar, *tekken])
    return (
        noktalar.transform_joinaggregate(adet="count()", groupby=_YER)
        .transform_window(kacinci="row_number()", groupby=_YER)
        .transform_filter("datum.kacinci == 1")
        .mark_point(
            size=alt.ExprRef(f"{alan:g} + {artis:g} * (datum.adet - 1)"),
            **{"fillOpacity": alt.ExprRef("datum.adet > 1 ? 0.6 : 1"), **ayarlar},
        )
        .encode(
            order=alt.Order("adet:Q", sort="descending"),  # İri işaret altta kalır.
            tooltip=alt.TooltipValue(alt.ExprRef(f"datum.adet > 1 ? {yigin} : {tek}")),
        )
    )
