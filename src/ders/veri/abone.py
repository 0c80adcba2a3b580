"""Derslerin ortak verisi: bir dağıtım şirketinin kurgu aboneleri."""

import numpy as np
from numpy.typing import ArrayLike

from ders.temel import Akis, Maske, Sayilar, Tablo, Tamsayilar, satirlari_sec
from ders.temel.tablo import bol
from ders.veri.yuvarlama import yuvarla

# Abone tablosundaki `bolge` sütununun aldığı değerler.
BOLGELER = ("kuzey", "guney", "dogu", "bati", "merkez")
_BOLGE_PAYI = (0.28, 0.22, 0.18, 0.14, 0.18)
_OLAGAN_TUKETIM = np.array([21.0, 17.0, 26.0, 14.0, 23.0])
_BOLGE_RISKI = np.array([0.0, -0.10, 0.30, -0.05, 0.05])

ADAY_SAYISI = 1400
_ILK_NO = 10001
_EN_COK_DONEM = 3


def abone_tablosu(tohum: int) -> Tablo:
    """Kurgu abone tablosunu, abone numarası sırasıyla üretir.

    Birbirine yakın tohumlar hemen hemen aynı aboneleri verir; başka bir tablo için uzak bir tohum seçin.

    >>> from ders.veri import abone_tablosu
    >>> print(*abone_tablosu(1))
    no bolge hane memnuniyet donem ort_tuketim oynaklik sifir_okuma kisi_basi supheli
    """
    aday = _adaylar(tohum)
    okumalar = _okumalar(tohum, aday)
    okunan = ~np.isnan(okumalar[0])
    abone = satirlari_sec(aday, okunan)
    okumalar = okumalar[:, okunan]

    ortalama = np.nanmean(okumalar, axis=0)
    aralik = np.nanmax(okumalar, axis=0) - np.nanmin(okumalar, axis=0)
    abone["donem"] = np.sum(~np.isnan(okumalar), axis=0)
    abone["ort_tuketim"] = yuvarla(ortalama, 2)
    abone["oynaklik"] = yuvarla(aralik, 2)
    abone["sifir_okuma"] = np.any(okumalar == 0, axis=0).astype(int)
    abone["kisi_basi"] = kisi_basi(abone["ort_tuketim"], abone["hane"])
    abone["supheli"] = _etiket(tohum, abone, ortalama, aralik)
    abone["bolge"] = np.array(BOLGELER)[abone["bolge"]]
    return abone


def abone_bolmesi(tohum: int) -> tuple[Tablo, Tablo, Tablo]:
    """Abone tablosunu karıştırıp eğitim, doğrulama ve sınama kümelerine ayırır.

    İlk iki kümenin boyu sabittir. Kalan satırlar sınama kümesi olur; onun boyu tohuma göre biraz değişir.

    >>> from ders.veri import abone_bolmesi, satir_sayisi
    >>> print([satir_sayisi(parca) for parca in abone_bolmesi(20260218)])
    [756, 252, 252]
    """
    egitim, dogrulama, sinama = bol(abone_tablosu(tohum), (756, 252), Akis(tohum + 90000))
    return egitim, dogrulama, sinama


def kisi_basi(ort_tuketim: ArrayLike, hane: ArrayLike) -> Sayilar:
    """Türetilmiş sütun: hanedeki kişi başına düşen tüketim, yani `ort_tuketim` bölü `hane` (yuvarlanmış olarak)."""
    return yuvarla(np.divide(ort_tuketim, np.maximum(1, hane)), 3)


def _adaylar(tohum: int) -> Tablo:
    sira = np.arange(ADAY_SAYISI)
    akis = Akis(tohum, sira)
    aday: Tablo = {
        "no": _ILK_NO + sira,
        "bolge": akis.sec(_BOLGE_PAYI),
        "hane": 1 + akis.sec((0.06, 0.24, 0.30, 0.24, 0.11, 0.05)),
        "memnuniyet": 1 + akis.sec((0.08, 0.14, 0.27, 0.34, 0.17)),
    }
    return satirlari_sec(aday, akis.cek() >= 0.046)


def _okumalar(tohum: int, aday: Tablo) -> Sayilar:
    """Dönem × aday biçiminde sayaç okumaları; okunmayan dönem NaN olur."""
    akis = Akis(tohum + 7000, aday["no"])
    donem_sayisi = akis.sec((0.05, 0.12, 0.21, 0.62))
    olagan = _OLAGAN_TUKETIM[aday["bolge"]]
    okumalar = []
    for donem in range(_EN_COK_DONEM):
        calisiyor = akis.cek() >= 0.038
        sapma = akis.cek(calisiyor) + akis.cek(calisiyor) + akis.cek(calisiyor) - 1.5
        okuma = np.floor(olagan * np.exp(sapma * 0.62) * (1 - donem * 0.05) * 100 + 0.5) / 100
        akis.cek()  # Kullanılmaz, ama tablonun tanımına dâhildir: sonraki dönemlerin sayılarını kaydırır.
        okumalar.append(np.where(donem < donem_sayisi, okuma * calisiyor, np.nan))
    return np.array(okumalar)


def _etiket(tohum: int, abone: Tablo, ortalama: Sayilar, aralik: Sayilar) -> Tamsayilar:
    gurultu = Akis(tohum + 51000, abone["no"]).dizi(3).sum(axis=1) - 1.5
    risk = (
        0.052 * (ortalama - 20)
        + 0.85 * abone["sifir_okuma"]
        + 0.026 * aralik
        + 0.24 * (abone["hane"] >= 5)
        - 0.20 * (abone["memnuniyet"] >= 4)
        + _BOLGE_RISKI[abone["bolge"]]
        + 0.9 * (abone["no"] - _ILK_NO) / (ADAY_SAYISI - 1)
        + 1.30 * gurultu
    )
    return np.asarray(risk > 1.35, dtype=int)


def abone_alt_gruplari(tablo: Tablo) -> dict[str, Maske]:
    """Bölgeye, tarife basamağına, hane büyüklüğüne ve okuma sayısına göre alt grupların maskeleri.

    Sonuç, `ders.yorumlama` işlevlerine `alt_gruplar` olarak verilebilir.
    """
    tuketim = tablo["ort_tuketim"]
    hane = tablo["hane"]
    donem = tablo["donem"]
    return {
        **{bolge: tablo["bolge"] == bolge for bolge in BOLGELER},
        "tarife 10": tuketim <= 10,
        "tarife 25": (tuketim > 10) & (tuketim <= 25),
        "tarife 40": tuketim > 25,
        "hane 1-2": hane <= 2,
        "hane 3-4": (hane > 2) & (hane < 5),
        "hane 5+": hane >= 5,
        "okuma az": donem <= 2,
        "okuma tam": donem > 2,
    }
