"""Python'ın `round` işleviyle aynı sonucu veren, dizilerle çalışan yuvarlama."""

import numpy as np
from numpy.typing import ArrayLike

from ders.temel import Sayilar


def yuvarla(degerler: ArrayLike, basamak: int) -> Sayilar:
    """`degerler` dizisini, Python'ın `round` işlevi gibi, virgülden sonra `basamak` basamağa yuvarlar.

    `numpy.round` önce çarpar; çarpım tam buçuğa denk gelirse asıl sayının buçuğun hangi yanında durduğu
    bilgisi kaybolur. `basamak` en çok yedi olabilir.

    >>> import numpy as np
    >>> from ders.veri import yuvarla
    >>> print(round(2.675, 2), yuvarla([2.675], 2), np.round([2.675], 2))
    2.67 [2.67] [2.68]
    """
    if not 0 <= basamak <= 7:
        raise ValueError(f"`basamak` 0 ile 7 arasında olmalı; {basamak} verildi.")
    sayilar = np.asarray(degerler, dtype=np.float64).ravel()
    olcek = 10.0**basamak
    carpim = sayilar * olcek
    tam = np.rint(carpim)
    bucuklar = np.flatnonzero(np.abs(carpim - tam) == 0.5)
    hata = _carpim_hatasi(sayilar[bucuklar], olcek)
    tam[bucuklar] = np.rint(carpim[bucuklar] + np.sign(hata) / 2)
    return (tam / olcek).reshape(np.shape(degerler))


def _carpim_hatasi(sayilar: Sayilar, olcek: float) -> Sayilar:
    """Dekker'in yöntemi: sayı iki kısa parçaya bölününce parçaların çarpımları hatasız hesaplanır."""
    buyutulmus = sayilar * (2.0**27 + 1)
    ust = buyutulmus - (buyutulmus - sayilar)
    return (ust * olcek - sayilar * olcek) + (sayilar - ust) * olcek
