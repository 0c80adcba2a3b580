"""Taban çizgisi için rastgele atama, yapısız başvuru için sütun içi karıştırma."""

import numpy as np
from numpy.typing import ArrayLike

from ders.kumeleme.noktalar import sayi_matrisi
from ders.kumeleme.paylar import sert_paylar
from ders.temel import Akis, Sayilar, tamsayi_denetle


def rastgele_atama(akis: Akis, satir: int, bilesen: int) -> Sayilar:
    """Her satırı rastgele seçilen tek bir kümeye veren paylar; `satir` × `bilesen` biçiminde.

    `akis` birçok akış taşıyorsa her biri bir atama verir; sonuç, `em` işlevine olduğu gibi verilebilir.

    >>> from ders.kumeleme import rastgele_atama
    >>> from ders.veri import Akis
    >>> print(rastgele_atama(Akis(20260218), 2, 3).tolist())
    [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0]]
    >>> print(rastgele_atama(Akis(1, range(5)), 756, 3).shape)
    (5, 756, 3)
    """
    tamsayi_denetle("bilesen", bilesen, en_az=1)
    return sert_paylar(np.floor(akis.dizi(satir) * bilesen), bilesen)


def sutunlari_karistir(x: ArrayLike, akis: Akis) -> Sayilar:
    """Her sütunu kendi içinde karıştırır: sütunların dağılımı kalır, aralarındaki bağ kopar.

    `akis` her sütun için bir akış taşıyabilir; tek akış verilirse sütunlar onu sırayla kullanır. Akışlar
    tablo × sütun biçiminde dizilmişse o kadar karıştırılmış tablo döner.

    >>> from ders.kumeleme import sutunlari_karistir
    >>> from ders.veri import Akis
    >>> karisik = sutunlari_karistir([[1, 10], [2, 20], [3, 30]], Akis(1, [0, 17]))
    >>> print(karisik.shape, karisik.sum(axis=0).tolist())
    (3, 2) [6.0, 60.0]
    """
    dizi = sayi_matrisi(x)
    satir, sutun = dizi.shape
    siralar = akis.karistir(satir)
    if siralar.ndim == 1:
        siralar = np.array([siralar, *(akis.karistir(satir) for _ in range(sutun - 1))])
    if siralar.shape[-2] != sutun:
        raise ValueError(f"Her sütun için bir akış gerekiyor: {sutun} sütun var, {siralar.shape[-2]} akış verildi.")
    return np.asarray(dizi[siralar.mT, np.arange(sutun)])
