"""Bütün grafiklerin ortak görünümü: renkler, şekiller, ölçüler."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, Final

import altair as alt

from ders.gosterim.cizim.yazi import baslik_metni

# Yazı ve eksenler sayfanın yazı rengini alır; aynı grafik açık ve koyu temada okunur.
MUREKKEP: Final = "currentColor"
GRI: Final = "#888e98"
# Hem beyaz hem koyu zeminde seçilen renkler. Kırmızı-yeşil renk körlüğünde yeşil de pembe de griye yaklaşır;
# onları griden ve birbirinden koyulukları ayırır.
RENKLER: Final = ("#2a7fd4", "#d97c00", "#22864c", "#bb1d96", "#cd7d73", "#329bcd", "#7d6414", "#415ad7")
MAVI, TURUNCU = RENKLER[:2]
# Küçükten büyüğe giden değerler için; iki ucu da iki temada seçilir.
RENK_GECISI: Final = (MAVI, "#a9a9ad", TURUNCU)
# Vega'nın hazır üçgeni aynı boydaki dairenin yanında küçük kalır.
_UCGEN = "M0,-1.25L1.2,.85H-1.2Z"
_YILDIZ = "M0,-1.5L.39,-.54L1.43,-.46L.64,.21L.88,1.21L0,.67L-.88,1.21L-.64,.21L-1.43,-.46L-.39,-.54Z"
# Şekil sayısı renk sayısından bir eksik: renkler başa döndüğünde renk-şekil çiftleri yinelenmez.
SEKILLER: Final = ("circle", _UCGEN, "square", "diamond", "cross", "triangle-down", "triangle-right")
KESIKLER: Final = ([1, 0], [7, 3], [2, 3], [9, 3, 2, 3], [13, 4], [4, 5], [7, 3, 2, 3, 2, 3])

# Çizim alanının piksel ölçüleri; eksen yazıları bunlara eklenir.
TEK_EN: Final = 350
YARIM_EN: Final = 270
BOY: Final = 260
HARF_ENI: Final = 6.4
_EN_COK_GOSTERGE = 24
_GOSTERGE_ENI = 320

_YAZI = {"labelColor": MUREKKEP, "titleColor": MUREKKEP, "labelFontSize": 12, "titleFontSize": 13}
AYARLAR: Final[dict[str, Any]] = {
    "locale": {"number": {"decimal": ",", "thousands": ".", "grouping": [3], "currency": ["", ""], "minus": "−"}},
    "font": "Arial, Liberation Sans, sans-serif",
    # Vega'nın kendi ekran okuyucu metinleri İngilizcedir; onların yerini grafiğin açıklaması tutar.
    "aria": False,
    "mark": {"aria": False},
    "view": {"stroke": None},
    "concat": {"spacing": 22},
    "text": {"color": MUREKKEP, "fontSize": 12},
    "rule": {"color": MUREKKEP},
    "line": {"strokeWidth": 2.2, "strokeJoin": "round"},
    "point": {"filled": True, "opacity": 1},
    "title": {
        "color": MUREKKEP,
        "subtitleColor": MUREKKEP,
        "anchor": "start",
        "frame": "bounds",
        "fontSize": 14,
        "subtitleFontSize": 12,
        "subtitlePadding": 5,
        "offset": 10,
        "limit": TEK_EN + 20,
    },
    "axis": {
        **_YAZI,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "titleLimit": YARIM_EN,
        "labelPadding": 6,
        "labelSeparation": 6,
        "labelFlush": False,
        "domain": False,
        "ticks": False,
        "tickCount": 5,
        "gridColor": MUREKKEP,
        "gridOpacity": 0.1,
    },
    "legend": {
        **_YAZI,
        "orient": "bottom",
        "direction": "horizontal",
        "titleFontWeight": "normal",
        "titleLimit": YARIM_EN,
        "labelLimit": YARIM_EN,
        "offset": 12,
        "columnPadding": 14,
        "rowPadding": 4,
        "symbolOpacity": 1,
        "symbolSize": 90,
    },
}


def grup_kanallari(
    adlar: Sequence[str], *, baslik: str = "", gri: str | None = None, yildiz: str | None = None, **ayarlar: Any
) -> dict[str, Any]:
    """`grup` alanını renge ve şekle bağlayan kanallar. `gri` ve `yildiz` adlı gruplar paletten renk almaz.

    `ayarlar` göstergenindir.
    """
    ozel = {gri: (GRI, "cross"), yildiz: (MUREKKEP, _YILDIZ)}
    palet = zip(cycle(RENKLER), cycle(SEKILLER))
    ciftler = [ozel.get(ad) or next(palet) for ad in adlar]
    kutu = gosterge(adlar, baslik, **ayarlar)
    renk, sekil = (alt.Scale(domain=list(adlar), range=[cift[i] for cift in ciftler]) for i in (0, 1))
    return {
        "color": alt.Color("grup:N", scale=renk, legend=kutu),
        "shape": alt.Shape("grup:N", scale=sekil, legend=kutu),
    }


def cizgi_kanallari(adlar: Sequence[str], renkler: Sequence[str] = RENKLER) -> dict[str, Any]:
    """`grup` alanını renge ve çizgi desenine bağlayan kanallar."""
    kutu = gosterge(adlar, symbolType="stroke", symbolSize=620, symbolStrokeWidth=2.2)
    renk = alt.Scale(domain=list(adlar), range=list(islice(cycle(renkler), len(adlar))))
    desen = alt.Scale(domain=list(adlar), range=list(islice(cycle(KESIKLER), len(adlar))))
    return {
        "stroke": alt.Stroke("grup:N", scale=renk, legend=kutu),
        "strokeDash": alt.StrokeDash("grup:N", scale=desen, legend=kutu),
    }


def gosterge(adlar: Sequence[str], baslik: str = "", **ayarlar: Any) -> alt.Legend | None:
    """Dar ekrana sığacak kadar sütunu olan gösterge. Adsız tek grup için ve okunamayacak kadar çok grup için yoktur."""
    if not any(adlar) or len(adlar) > _EN_COK_GOSTERGE:
        return None
    simge = 46 if ayarlar.get("symbolType") == "stroke" else 30
    enler = [simge + HARF_ENI * len(ad) for ad in adlar]
    sutun = len(adlar) if sum(enler) <= _GOSTERGE_ENI else max(1, int(_GOSTERGE_ENI // max(enler)))
    return alt.Legend(title=baslik_metni(baslik), columns=sutun, **ayarlar)


def eksen(kanal: Any, alan: str, ad: str, aralik: Any, **ayarlar: Any) -> Any:
    """Aralığı sabit bir sayı ekseni; `kanal`, `alt.X` ya da `alt.Y` olur."""
    olcek = alt.Scale(domain=aralik, nice=False, zero=False)
    return kanal(f"{alan}:Q", scale=olcek, axis=alt.Axis(title=baslik_metni(ad), **ayarlar))


def sabit(**degerler: Any) -> dict[str, Any]:
    """Veriye bağlı olmayan kanallar (yerler piksel). Altair `alt.value` sözlüklerini çok daha yavaş okur."""
    return {ad: getattr(alt, f"{ad.title()}Value")(deger) for ad, deger in degerler.items()}
