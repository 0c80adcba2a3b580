"""Kümelenen satırlar: işlemcinin önbelleğine sığan bloklar ya da bir örneklem hâlinde okunurlar."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ders.temel import Akis, Dizi, Maske, Sayilar, Tamsayilar, dilimler

# Büyük bir tabloda, bütün satırlara bakması gerekmeyen işler bu kadar satırla yapılır.
ORNEKLEM = 10_000

_BLOKTAKI_SAYI = 2**16
_EN_KISA_BLOK = 96
_SAKLANAN_SAYI = 2**23
_KABA_ORNEK = 1024

# Dilimdeki satırların terimlerini, verilen terim × satır dizisine yazar.
TerimYazici: TypeAlias = Callable[["Noktalar", slice, Sayilar], None]


class Noktalar:
    """Satır × sütun biçiminde bir dizi. `sakla`, satırların üzerinden birçok kez geçileceğini bildirir."""

    def __init__(self, x: ArrayLike, orta: Sayilar | None = None, *, sakla: bool = False) -> None:
        self.x = sayi_matrisi(x)
        self.satir, self.sutun = self.x.shape
        self.eksik = bool(np.isnan(self.x.min()))
        if orta is None and np.isinf([np.fmin.reduce(self.x, axis=None), np.fmax.reduce(self.x, axis=None)]).any():
            raise ValueError("Noktalarda sonsuz (inf) değer var.")
        # Satırlardan çıkarılır. Görevi sayıları küçültmektir; yaklaşık olması yeter.
        self.orta = self.kaba_ortalama() if orta is None else orta
        self._sakla = sakla
        self._saklanan: dict[object, Sayilar] = {}
        self._parcalar: dict[int, Noktalar] = {}

    def dilimler(self, genislik: int) -> list[slice]:
        """Her satır için `genislik` kadar sayı tutulacaksa, önbelleğe sığan satır aralıkları."""
        return _bloklar(self.satir, genislik)

    def terimler(self, doldur: TerimYazici, adet: int, dilim: slice) -> Sayilar:
        """`doldur` işlevinin yazdığı terim × satır dizisi. Az yer tutuyorsa bir kez hesaplanıp saklanır."""
        if self._sakla and self.satir * adet <= _SAKLANAN_SAYI:
            if doldur not in self._saklanan:
                self._saklanan[doldur] = np.empty((adet, self.satir))
                doldur(self, slice(None), self._saklanan[doldur])
            return self._saklanan[doldur][:, dilim]
        # Çok geniş bir blok, tablonun bellekteki sırasıyla yazılır; onu devirmek hesabın kendisinden uzun sürer.
        satir = dilim.stop - dilim.start
        terimler = np.empty((adet, satir), order="F" if self.sutun > satir and self.x.flags.c_contiguous else "C")
        doldur(self, dilim, terimler)
        return terimler

    def parca(self, sutunlar: slice) -> "Noktalar":
        """Aynı satırların yalnızca bu sütunları."""
        if sutunlar.start not in self._parcalar:
            self._parcalar[sutunlar.start] = Noktalar(self.x[:, sutunlar], self.orta[sutunlar], sakla=self._sakla)
        return self._parcalar[sutunlar.start]

    def farklar(self, dilim: slice, merkezler: Sayilar) -> tuple[Sayilar, Maske]:
        """Satırların her merkezden farkı (bileşen × sütun × satır) ve boş hücreler. Boş hücrede fark 0'dır."""
        sutunlar = np.ascontiguousarray(self.x[dilim].T)
        z = sutunlar - merkezler[..., None]
        bos = np.isnan(sutunlar)
        if self.eksik:
            np.copyto(z, 0, where=bos)
        return z, bos

    @cached_property
    def bosluk_yuku(self) -> int:
        """Bir satırdaki boş hücre sayısının küpü, ortalama olarak. Boşları dolulardan kestirmenin maliyeti budur."""
        return (
            int(np.mean(np.isnan(self.x[:: max(1, self.satir // _KABA_ORNEK)]).sum(axis=1) ** 3)) if self.eksik else 0
        )

    def kaba_ortalama(self, donustur: Callable[[Dizi], Dizi] = np.asarray) -> Sayilar:
        """Her sütunun (istenirse dönüştürülmüş) dolu hücrelerinin, küçük bir örnekteki ortalaması."""
        ornek = donustur(self.x[:: max(1, self.satir // _KABA_ORNEK)])
        if not self.eksik:
            return np.asarray(sabit_dizi(1 / len(ornek), len(ornek)) @ ornek)
        dolu = np.maximum(1, np.sum(~np.isnan(ornek), axis=0))
        return np.asarray(np.nansum(ornek, axis=0, dtype=np.float64) / dolu)


def sayi_matrisi(x: ArrayLike) -> Dizi:
    """Girdiyi ondalık sayılardan oluşan, iki boyutlu bir diziye çevirir; zaten öyleyse kopyalamaz."""
    dizi = np.asarray(x)
    if dizi.ndim != 2 or not dizi.size:
        raise ValueError(f"Satır × sütun biçiminde, boş olmayan bir dizi gerekiyor; verilenin biçimi {dizi.shape}.")
    return dizi if dizi.dtype in (np.float32, np.float64) else dizi.astype(np.float64)


def dolu_satirlar(x: Dizi) -> Maske | slice:
    """En az bir hücresi dolu olan satırların seçimi; hepsi öyleyse kopya gerektirmeyen bir dilim."""
    bos = np.isnan(x[:, 0])
    if bos.any():
        bos[bos] = np.isnan(x[bos]).all(axis=1)
    return ~bos if bos.any() else slice(None)


def orneklem(satir: int, boy: int, akis: Akis) -> Tamsayilar | slice:
    """En çok `boy` satırın seçimi. Tablo eşit dilimlere bölünür ve her dilimden rastgele bir satır alınır."""
    if satir <= boy:
        return slice(None)
    sinirlar = np.arange(boy + 1, dtype=np.int64) * satir // boy
    return np.asarray((sinirlar[:-1] + akis.dizi(boy) * np.diff(sinirlar)).astype(np.intp))


@lru_cache(maxsize=16)
def sabit_dizi(deger: float, *bicim: int) -> Sayilar:
    """Küçük dizilerde, sabit bir diziyle çarparak toplamak `sum` yönteminden hızlıdır."""
    return np.full(bicim, deger)


@lru_cache(maxsize=8)
def _bloklar(satir: int, genislik: int) -> list[slice]:
    en_kisa = min(_EN_KISA_BLOK, 1 + _SAKLANAN_SAYI // genislik)
    adet = math.ceil(satir / max(en_kisa, _BLOKTAKI_SAYI // genislik))
    return dilimler(satir, math.ceil(satir / adet))
