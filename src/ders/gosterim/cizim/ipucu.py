"""İpuçları: imleç bir işaretin üstüne gelince beliren yazı.

İpucu tek bir metindir. Vega-Lite'ın alan listesi biçimindeki ipucu, başlıkları bir ifadenin içine yazar;
kullanıcının verdiği adlar orada kod sanılabilirdi.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import altair as alt
import numpy as np

from ders.gosterim.cizim.bicem import sabit
from ders.gosterim.cizim.tuval import Tuval
from ders.gosterim.metin import TANIMSIZ
from ders.temel import Sayilar

# İpucunun bir satırı: adı (boş olabilir) ve değerini veren Vega ifadesi.
Satir: TypeAlias = tuple[str, str]

# Defterler satır sonunu boşluğa çevirir; geniş boşluk, satırları orada da ayırır.
_AYRAC = r"'\u2003\n'"
_EN_COK_SATIR = 16


def ipucu(tuval: Tuval, *satirlar: Satir) -> Any:
    """`tooltip` kanalı."""
    return alt.TooltipValue(alt.ExprRef(ipucu_ifadesi(tuval, satirlar)))


def ipucu_ifadesi(tuval: Tuval, satirlar: Sequence[Satir]) -> str:
    """Satırları alt alta yazan ifade. Baştaki ve sondaki boş satırlar atılır."""
    adlar = tuval.liste([ad and f"{ad}: " for ad, _ in satirlar])
    parcalar = ", ".join(f"{adlar}[{sira}] + ({deger})" for sira, (_, deger) in enumerate(satirlar))
    return f"trim(join([{parcalar}], {_AYRAC}))"


def sayisi(alan: str) -> str:
    """Bir alandaki sayıyı ondalık virgülüyle yazan ifade. Sayı bir yıl olabileceği için binlik noktası konmaz."""
    return f"isValid(datum.{alan}) ? format(datum.{alan}, '.12~g') : '{TANIMSIZ}'"


def satirin_adi(tuval: Tuval, adlar: list[str]) -> str:
    """`satir_ekseni` üzerindeki bir işaretin hangi satırda durduğunu yazan ifade."""
    return f"{tuval.liste(adlar)}[round(datum.sira)]"


def seritler(tuval: Tuval, sinirlar: Sayilar, x: Any, satirlar: Sequence[tuple[str, Iterable[str]]]) -> Any:
    """`sinirlar` arasında uzanan görünmez düşey şeritler; ince bir çizgiyi imleçle tutturmak gerekmez.

    `satirlar`, ipucundaki her satırın adı ile o satırın her şeritteki metnidir.
    """
    metinler = {f"m{sira}": np.array(list(dizi), str) for sira, (_, dizi) in enumerate(satirlar[:_EN_COK_SATIR])}
    yazilar = [(ad, f"datum.{alan}") for (ad, _), alan in zip(satirlar, metinler, strict=False)]
    if len(satirlar) > _EN_COK_SATIR:
        yazilar.append(("", "'…'"))
    katman = tuval.veri(x=sinirlar[:-1], x2=sinirlar[1:], **metinler).mark_rect(color="transparent")
    return katman.encode(x=x, x2="x2:Q", **sabit(y=0, y2="height"), tooltip=ipucu(tuval, *yazilar))
