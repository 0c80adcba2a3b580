"""Her makinede ve her NumPy sürümünde aynı sayıları veren rastgele sayı akışı."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ders.temel.turler import Maske, Sayilar, Tamsayilar

# Türler açıkça yazılı: tarayıcıdaki NumPy'ın varsayılan tamsayısı 32 bittir ve sessizce taşar.
_CARPAN = np.uint32(1664525)
_ARTIS = np.uint32(1013904223)
_DONGU = 2**32


class Akis:
    """Bir tohumdan başlayıp 0 ile 1 arasında sayılar üreten akış (doğrusal eşlik üreteci, LCG).

    Akış `tohum + kaydirma` değerinden başlar. İkisinden biri diziyse her elemanı ayrı bir akış başlatır ve akışlar
    birlikte ilerler. Her makinede aynı sayıları verir; şifreleme için uygun değildir.

    >>> from ders.veri import Akis
    >>> print(Akis(1).karistir(10))
    [8 1 0 2 9 5 6 7 3 4]
    """

    def __init__(self, tohum: ArrayLike, kaydirma: ArrayLike = 0) -> None:
        """Akış `tohum + kaydirma` değerinden başlar; toplam burada alındığı için taşma sonucu bozmaz."""
        toplam = np.add(_otuz_iki_bit(tohum), _otuz_iki_bit(kaydirma))
        self._bicim = np.shape(toplam)
        self._durum = _dagit(np.ravel(toplam))

    def cek(self, yalniz: Maske | None = None) -> Sayilar:
        """Her akıştan bir sayı çeker. `yalniz` verilirse yalnızca orada işaretli akışlar ilerler."""
        yeni = self._durum * _CARPAN + _ARTIS
        self._durum = yeni if yalniz is None else np.where(np.ravel(yalniz), yeni, self._durum)
        return (yeni / float(_DONGU)).reshape(self._bicim)[()]

    def dizi(self, adet: int) -> Sayilar:
        """Her akıştan art arda `adet` sayı çeker; çekilişler son eksene dizilir."""
        # j adım sonraki durum: a^j * durum + c * (1 + a + ... + a^(j-1)). Böylece döngü gerekmez.
        usler = np.full(adet + 1, _CARPAN)
        usler[0] = 1
        usler = usler.cumprod(dtype=np.uint32)
        artislar = (usler.cumsum(dtype=np.uint32) - usler) * _ARTIS
        durumlar = self._durum[:, None] * usler + artislar
        self._durum = durumlar[:, -1].copy()
        sayilar: Sayilar = durumlar[:, 1:] / float(_DONGU)
        return sayilar.reshape(*self._bicim, adet)

    def sec(self, agirliklar: Sequence[float]) -> Tamsayilar:
        """Tek çekilişle bir sıra numarası seçer. `agirliklar`, numaraların olasılıklarıdır; toplamları 1 olmalıdır."""
        return np.searchsorted(np.cumsum(agirliklar)[:-1], self.cek(), side="right")

    def karistir(self, adet: int) -> Tamsayilar:
        """`range(adet)` sayılarını Fisher-Yates yöntemiyle, sondan başlayarak karıştırır."""
        konumlar = np.arange(adet - 1, 0, -1)
        esler = (self.dizi(len(konumlar)) * (konumlar + 1)).astype(np.intp)
        # Tek akışta liste, çok akışta dizi daha hızlıdır; takas ikisinde de aynıdır.
        if not self._bicim:
            sira = list(range(adet))
            for konum, es in zip(konumlar.tolist(), esler.tolist(), strict=True):
                sira[konum], sira[es] = sira[es], sira[konum]
            return np.array(sira, dtype=np.intp)
        akislar = np.arange(len(self._durum))
        siralar = np.tile(np.arange(adet), (len(akislar), 1))
        for konum, es in zip(konumlar.tolist(), esler.reshape(len(akislar), len(konumlar)).T, strict=True):
            siralar[:, konum], siralar[akislar, es] = siralar[akislar, es], siralar[:, konum].copy()
        return siralar.reshape(*self._bicim, adet)


def _otuz_iki_bit(sayi: ArrayLike) -> NDArray[np.uint32]:
    dizi = np.asarray(sayi % _DONGU, dtype=np.uint32) if isinstance(sayi, int) else np.asarray(sayi)
    if dizi.dtype.kind not in "iu":
        raise TypeError(f"Tohum tamsayı olmalı; {sayi!r} verildi.")
    return dizi.astype(np.uint32)


def _dagit(durum: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """MurmurHash3'ün son adımı: ardışık tohumların birbirine benzeyen sayılarla başlamasını önler."""
    durum = (durum ^ (durum >> 16)) * np.uint32(2246822507)
    durum = (durum ^ (durum >> 13)) * np.uint32(3266489909)
    return np.asarray(durum ^ (durum >> 16), dtype=np.uint32)
