"""Abone modelinin girdileri: hangi sütunlar açıklanır, hangileri onlardan türetilir."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ders.temel import Tablo
from ders.veri.abone import BOLGELER, kisi_basi

_SAYISAL = ("ort_tuketim", "oynaklik", "hane", "memnuniyet", "donem", "sifir_okuma")
_KARMA_BOLGE = "karma"

# Derslerde açıklama yöntemlerinin değiştirdiği ve pay verdiği sütunlar. Eşitlikte, bu sırada önce gelen kazanır.
ACIKLANAN = (*_SAYISAL, "bolge")
# Derslerdeki modelin girdileri: sayısal sütunlar, türetilmiş `kisi_basi` ve bölgelerin gösterge sütunları.
GIRDILER = (*_SAYISAL, "kisi_basi", *(f"bolge_{bolge}" for bolge in BOLGELER))


def abone_turetici(egitim: Tablo) -> Callable[[Tablo], Tablo]:
    """`ACIKLANAN` sütunlardan `kisi_basi` girdisini ve bölge göstergelerini yeniden hesaplayan işlevi verir.

    Taban kaydın "karma" bölgesinde her gösterge, o bölgenin `egitim` içindeki payına eşittir.

    >>> from ders.veri import abone_bolmesi, abone_turetici, taban_kayit
    >>> egitim, _, _ = abone_bolmesi(20260218)
    >>> turet = abone_turetici(egitim)
    >>> print(turet(taban_kayit(egitim))["kisi_basi"])
    [6.132]
    """
    return partial(_turet, {bolge: float(np.mean(egitim["bolge"] == bolge)) for bolge in BOLGELER})


def taban_kayit(egitim: Tablo) -> Tablo:
    """Derslerin taban kaydı: `ACIKLANAN` sütunlardan oluşan tek satırlık bir tablo.

    Sayısal sütunlar eğitim ortalamalarını alır. Bölge "karma"dır; `abone_turetici` onu bölgelerin paylarına çevirir.
    """
    return {**{ad: np.mean(egitim[ad], keepdims=True) for ad in _SAYISAL}, "bolge": np.array([_KARMA_BOLGE])}


def _turet(bolge_paylari: dict[str, float], tablo: Tablo) -> Tablo:
    bolgeler = np.asarray(tablo["bolge"])
    karma = bolgeler == _KARMA_BOLGE
    gostergeler = {f"bolge_{bolge}": (bolgeler == bolge) + pay * karma for bolge, pay in bolge_paylari.items()}
    return {**tablo, "kisi_basi": kisi_basi(tablo["ort_tuketim"], tablo["hane"]), **gostergeler}
