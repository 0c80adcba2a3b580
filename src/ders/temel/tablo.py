"""Adlandırılmış sütunlardan oluşan tablolar üzerinde temel işlemler."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ders.temel.akis import Akis
from ders.temel.turler import Dizi, Maske, Sayilar, Tablo

# Okuma eşiği: bundan az satırı olan bir alt grubun sonucu yazılır, ama yorumlanmaz.
OKUMA_ESIGI = 25


def satir_sayisi(tablo: Tablo) -> int:
    """Tablonun satır sayısı."""
    return len(next(iter(tablo.values())))


def satirlari_sec(tablo: Tablo, satirlar: ArrayLike | slice) -> Tablo:
    """Seçilen satırların tablosu. `satirlar` bir sıra numarası, numaraların listesi, maske ya da dilim olabilir."""
    secim = satirlar if isinstance(satirlar, slice) else np.atleast_1d(satirlar)
    return {ad: sutun[secim] for ad, sutun in tablo.items()}


def seyrelt(tablo: Tablo, en_cok: int) -> Tablo:
    """Tablonun en çok `en_cok` satırı. Seçim rastgeledir, ama her çağrıda aynıdır."""
    adet = satir_sayisi(tablo)
    if adet <= en_cok:
        return tablo
    return satirlari_sec(tablo, np.sort(np.random.default_rng(0).choice(adet, en_cok, replace=False)))


def diziye_cevir(degerler: Any) -> Dizi:
    """Bir listenin ya da dizinin değerleri. Maskelenmiş hücre boş sayılır."""
    if isinstance(degerler, np.ma.MaskedArray):
        veri = degerler.data if degerler.dtype.kind in "biuf" else degerler.data.astype(object)
        return np.where(np.ma.getmaskarray(degerler), np.nan, veri)
    try:
        dizi = np.asarray(degerler)
    except ValueError as hata:
        raise ValueError("Tablonun bütün satırları eşit uzunlukta olmalı.") from hata
    # Bir listedeki tek bir metin, NumPy'da bütün sayıları metne çevirir.
    return np.asarray(degerler, dtype=object) if dizi.dtype.kind == "U" and dizi is not degerler else dizi


def sayiya_cevir(x: Dizi) -> Sayilar:
    """Sayı, tarih ya da süre sütunu, ondalık sayılar olarak. Boş hücre NaN olur."""
    return np.where(x == x, x.view(np.int64), np.nan) if x.dtype.kind in "Mm" else x.astype(np.float64, copy=False)


def sutunlari_al(tablo: Tablo, adlar: Iterable[str]) -> Tablo:
    """Adı verilen sütunlar, verilen sırayla. Eksik sütun ve boş tablo reddedilir."""
    adlar = list(adlar)
    if eksik := [str(ad) for ad in adlar if ad not in tablo]:
        raise ValueError(f"Tabloda şu sütunlar yok: {', '.join(eksik)}.")
    secilen = {ad: np.atleast_1d(tablo[ad]) for ad in adlar}
    if not secilen or not satir_sayisi(secilen):
        raise ValueError("Tablo boş; en az bir satır ve bir sütun gerekir.")
    return secilen


def dilimler(adet: int, boy: int) -> list[slice]:
    """`range(adet)` aralığını en çok `boy` uzunluğunda (en az birer elemanlık) dilimlere böler."""
    boy = max(1, boy)
    return [slice(bas, min(bas + boy, adet)) for bas in range(0, adet, boy)]


def matris(tablo: Tablo, sutunlar: Sequence[str]) -> Sayilar:
    """`sutunlar` içinde adı geçen sütunları, verilen sırayla, satır × sütun biçiminde bir diziye koyar."""
    return np.column_stack([np.asarray(tablo[ad], dtype=np.float64) for ad in sutunlar])


def standartlastir(x: Sayilar) -> Sayilar:
    """`x` dizisinin her sütunundan ortalamasını çıkarır, sonucu standart sapmasına böler. Sabit sütun sıfır olur."""
    sapma = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    standart: Sayilar = (x - x.mean(axis=0)) / sapma
    return standart


def iki_degerli_mi(x: Dizi) -> Maske:
    """Dolu hücrelerinde en çok iki farklı değer bulunan sütunlar."""
    return np.asarray(~((x > np.fmin.reduce(x)) & (x < np.fmax.reduce(x))).any(axis=0))


def bol(tablo: Tablo, boylar: Sequence[int], akis: Akis) -> list[Tablo]:
    """Satırları `akis` ile karıştırıp `boylar` uzunluğunda parçalara ayırır; artanlar ek bir son parça olur."""
    adet = satir_sayisi(tablo)
    if sum(boylar) > adet:
        raise ValueError(f"Parçaların toplamı {sum(boylar)} satır, ama tabloda {adet} satır var.")
    return [satirlari_sec(tablo, parca) for parca in np.split(akis.karistir(adet), np.cumsum(boylar))]
