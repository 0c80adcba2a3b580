"""Sayıların ve tabloların düz metin olarak yazılması."""

import math
import sys
import unicodedata
from collections.abc import Collection, Mapping
from datetime import datetime
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from ders.temel import Dizi

TANIMSIZ = "—"

_YERINE = {"−": "-", "≥": ">=", "≤": "<=", "—": "-", "…": "...", "×": "x", "²": "2"}


def oran(pay: float, payda: float) -> float:
    """`pay / payda`; payda sıfırsa NaN. Tablolarda NaN, çizgi olarak yazılır."""
    return float(pay) / float(payda) if payda else math.nan


def sayi(deger: Any, basamak: int = 4, *, isaretli: bool = False) -> str:
    """`deger` için tablolarda görünen metin. Tanımsız değer çizgi olur; sıfıra yuvarlanan sayının eksisi yazılmaz.

    `basamak`, ondalık basamak sayısıdır. `isaretli=True` artı işaretini de yazar.

    >>> from ders.gosterim import sayi
    >>> print(sayi(-1e-9), sayi(0.46691, isaretli=True), sayi(float("nan")), sayi(74))
    0.0000 +0.4669 — 74
    """
    isaret = "+" if isaretli else ""
    if isinstance(deger, np.ndarray) and deger.ndim == 0:
        deger = deger.item()
    if isinstance(deger, bool | np.bool_):
        return "evet" if deger else "hayır"
    if isinstance(deger, Integral) and not isinstance(deger, np.timedelta64):
        return f"{deger:{isaret}d}"
    if isinstance(deger, float | np.floating):
        return TANIMSIZ if math.isnan(deger) else f"{float(deger):{isaret}z.{basamak}f}"
    if isinstance(deger, datetime):
        return TANIMSIZ if deger != deger else str(deger).removesuffix(" 00:00:00")
    return TANIMSIZ if deger is None else _tek_satir(deger)


def gereken_basamak(degerler: Any, basamak: int = 4) -> int:
    """Sayıların en büyüğü bile `basamak` ondalıkla okunamayacak kadar küçükse, üç anlamlı basamağa yetecek kadar."""
    boylar = np.abs(np.asarray(degerler, dtype=np.float64))
    en_buyuk = boylar.max(initial=0, where=np.isfinite(boylar))
    return 2 - math.floor(math.log10(en_buyuk)) if 0 < en_buyuk < 10.0 ** (1 - basamak) else basamak


def anlamli(deger: Any) -> str:
    """`sayi` gibidir; ama çok küçük bir sayıyı sıfır diye yazmaz."""
    return sayi(deger, gereken_basamak(deger) if isinstance(deger, float | np.floating) else 4)


def basilabilir(metin: str) -> str:
    """Çıktının kodlamasında (Türkçe Windows'ta cp1254 olabilir) bulunmayan işaretleri benzerleriyle değiştirir."""
    kodlama = getattr(sys.stdout, "encoding", None) or "utf-8"
    eksikler = (harf for harf in set(metin) if not harf.encode(kodlama, "ignore"))
    return metin.translate({ord(harf): _YERINE.get(harf, "?") for harf in eksikler})


def deger_metni(deger: Any) -> str:
    """Bir eşiğin ya da kategorinin kısa metni."""
    if isinstance(deger, np.datetime64 | np.timedelta64):
        return sayi(okunur(np.atleast_1d(deger))[0])
    if isinstance(deger, float | np.floating):  # Sabit sayıda ondalık, küçük birimli bir sütunun eşiğini sıfır yazardı.
        return np.format_float_positional(deger, max(6, len(f"{abs(deger):.0f}") + 2), fractional=False, trim="-")
    return sayi(deger)


def okunur(dizi: Dizi) -> Dizi:
    """NumPy'ın tarih ve sürelerini Python'ınkilere çevirir; öteki dizilere dokunmaz."""
    return dizi.astype(f"{dizi.dtype.kind}8[us]").astype(object) if dizi.dtype.kind in "Mm" else dizi


def yaz(tablo: Mapping[str, Any], basamak: int | Mapping[str, int] = 4, *, isaretli: Collection[str] = ()) -> None:
    """`tablo` sözlüğünü hizalı yazar: değerleri diziyse sütunlar hâlinde, birer sayıysa alt alta.

    `basamak`, ondalık basamak sayısıdır; sütuna göre değişecekse sütun adından sayıya giden bir sözlük verin.
    `isaretli` içinde adı geçen sütunlarda artı işareti de yazılır.

    >>> from ders import yaz
    >>> yaz({"küme": [0, 1], "kütle": [217.83, 200.31], "fark": [-28.83, 12.69]}, 1, isaretli=["fark"])
    küme  kütle   fark
       0  217.8  -28.8
       1  200.3  +12.7
    >>> yaz({"nokta": 756, "ortalama belirsizlik": 0.37968})
    nokta                    756
    ortalama belirsizlik  0.3797
    """
    print(basilabilir(tablo_metni(tablo, basamak, isaretli=isaretli)))


def tablo_metni(
    tablo: Mapping[str, Any], basamak: int | Mapping[str, int | None] = 4, *, isaretli: Collection[str] = ()
) -> str:
    """`yaz` işlevinin yazdığı metin."""
    sutunlar = hucreler(tablo, basamak, isaretli=isaretli)
    if all(np.ndim(deger) == 0 for _, deger in tablo.items()):
        hizali = [_hizala([s[0] for s in sutunlar], sola=True), _hizala([s[1] for s in sutunlar], sola=False)]
    elif len({len(sutun) for sutun in sutunlar}) > 1:
        boylar = ", ".join(f"{sutun[0]}: {len(sutun) - 1}" for sutun in sutunlar)
        raise ValueError(f"Sütunların boyları eşit olmalı ({boylar}).")
    else:
        metinler = [any(isinstance(deger, str) for deger in _degerler(sutun)) for _, sutun in tablo.items()]
        hizali = [_hizala(sutun, sola=metin) for sutun, metin in zip(sutunlar, metinler, strict=True)]
    return "\n".join("  ".join(satir).rstrip() for satir in zip(*hizali, strict=True))


def hucreler(
    tablo: Mapping[str, Any], basamak: int | Mapping[str, int | None], *, isaretli: Collection[str]
) -> list[list[str]]:
    """Her sütun için önce başlığı, sonra değerlerinin metinleri. Basamak `None` ise her hücrede ayrı seçilir."""
    sutunlar = []
    for ad, sutun in tablo.items():
        hane = basamak.get(ad, 4) if isinstance(basamak, Mapping) else basamak
        metne_cevir = anlamli if hane is None else partial(sayi, basamak=hane, isaretli=ad in isaretli)
        sutunlar.append([_tek_satir(ad), *map(metne_cevir, _degerler(sutun))])
    return sutunlar


def _degerler(sutun: Any) -> list[Any]:
    return list(sutun) if np.ndim(sutun) else [sutun]


def _tek_satir(deger: object) -> str:
    # Ayrık yazılmış harfler (s + çengel) birleşmezse sütun genişliği yanlış sayılır.
    return " ".join(unicodedata.normalize("NFC", str(deger)).splitlines())


def _hizala(sutun: list[str], *, sola: bool) -> list[str]:
    genislik = max(map(len, sutun), default=0)
    return [hucre.ljust(genislik) if sola else hucre.rjust(genislik) for hucre in sutun]
