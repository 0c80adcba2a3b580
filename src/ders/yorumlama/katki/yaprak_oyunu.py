"""Ağaçların tam Shapley değerleri; hiçbir koalisyon puanlanmadan.

Puan yaprakların toplamıdır; öyleyse her yaprak ayrı bir oyundur ve paylar toplanır. Melez kaydın yaprağa düşmesi için,
taban kaydın koşulunu çiğnediği `a` oyuncunun hepsi koalisyonda olmalı, satırın çiğnediği `b` oyuncunun hiçbiri
olmamalıdır. İkisi aynı koşulu çiğniyorsa yaprağa hiç varılmaz. Çiğnemiyorsa `a` oyuncudan her biri yaprağın değerinin

    (a - 1)! b! / (a + b)!

katını alır: bu, onun `a` oyuncunun sonuncusu olarak ve `b` oyuncunun hepsinden önce geldiği sıraların payıdır.
Öteki `b` oyuncu için de aynısı, eksi işaretle geçerlidir. Hesap yalnızca iki desene bağlı olduğundan, taban ne kadar
büyük olursa olsun desenlerini bir kez saymak yeter.
"""

from dataclasses import dataclass
from functools import cache
from math import factorial
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ders.temel import Dizi, Maske, Sayilar, Tamsayilar, dilimler
from ders.yorumlama.katki.agaclar import Deste, Yapraklar

# Bir kerede hesaplanan en çok desen sayısı (yaprak × satır).
DESEN_BELLEGI = 2**25
# Hazır tablo, yoldaki oyuncu sayısıyla dörder kat büyür; daha uzun yollarda desenler çift çift eşlenir.
_TABLODAKI_EN_COK_OYUNCU = 9
# Bir çifti eşlemek ve bir yaprağın tablosunu hazırlamak, tablo çarpımındaki bu kadar işlem kadar sürer.
_YAPRAGIN_BEDELI = 10_000
_CIFTIN_BEDELI = 80
# Ara dizilerin boyu; işlemcinin önbelleğine göre.
_PARCA = 2**17
_BIRLIKTE_ESLENEN = 2**21
_BAYTIN_BITLERI = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(np.float64)


@dataclass(frozen=True)
class TabanDesenleri:
    """Bir destede tabanın desenleri ve her birini taşıyan kayıt sayısı; ikisi de yaprak × desen biçiminde.

    `sayimlar` yoksa her sütun tek bir taban kayıttır.
    """

    desenler: Dizi
    sayimlar: Sayilar | None = None


def tabani_oku(yapraklar: Yapraklar, x: Sayilar, *, say: bool) -> list[TabanDesenleri]:
    """Her destede taban kayıtların desenleri. `say` doğruysa, yinelenmesi beklenen desenler bir kez yazılır."""
    okunanlar: list[Any] = [
        csr_array((len(deste.deger), 2**deste.boy))
        if say and 2**deste.boy < 8 * len(x)
        else np.empty((len(deste.deger), len(x)), dtype=deste.tur)
        for deste in yapraklar.desteler
    ]
    for satirlar in dilimler(len(x), DESEN_BELLEGI // 4 // max(1, len(yapraklar.deger))):
        desenler = yapraklar.desenler(x[satirlar])
        for no, deste in enumerate(yapraklar.desteler):
            if isinstance(okunanlar[no], np.ndarray):
                okunanlar[no][:, satirlar] = desenler[deste.yer]
            else:
                okunanlar[no] += _say(desenler[deste.yer].astype(deste.tur), okunanlar[no].shape)
    return [
        TabanDesenleri(okunan) if isinstance(okunan, np.ndarray) else _dikdortgen(okunan, deste)
        for okunan, deste in zip(okunanlar, yapraklar.desteler, strict=True)
    ]


def _say(desenler: Dizi, bicim: tuple[int, int]) -> csr_array:
    desenler.sort(axis=1, kind="stable" if desenler.itemsize == 1 else None)  # Baytta sayarak sıralamak daha hızlıdır.
    yeni = np.ones(desenler.shape, dtype=bool)
    np.not_equal(desenler[:, 1:], desenler[:, :-1], out=yeni[:, 1:])
    baslar = np.flatnonzero(yeni)
    satir_baslari = baslar.searchsorted(np.arange(len(desenler) + 1) * desenler.shape[1])
    return csr_array((np.diff(baslar, append=yeni.size), desenler.take(baslar).astype(np.int64), satir_baslari), bicim)


def _dikdortgen(sayim: csr_array, deste: Deste) -> TabanDesenleri:
    """Kısa satırlar, sayımı sıfır olan ve her koşulu çiğneyen desenle doldurulur."""
    boylar = np.diff(sayim.indptr)
    dolu = np.arange(boylar.max()) < boylar[:, None]
    desenler = np.full(dolu.shape, 2**deste.boy - 1, dtype=deste.tur)
    desenler[dolu] = sayim.indices
    sayimlar = np.zeros(dolu.shape)
    sayimlar[dolu] = sayim.data
    return TabanDesenleri(desenler, sayimlar)


def paylari_ekle(paylar: Sayilar, deste: Deste, desenler: Dizi, taban: TabanDesenleri) -> None:
    """Destenin paylarını, satır × oyuncu × taban kayıt biçimindeki `paylar` dizisine ekler.

    Son eksenin uzunluğu 1 ise bütün taban kayıtlara göre bulunan paylar toplanır.
    """
    desenler = desenler.astype(deste.tur, copy=False)
    k = deste.boy
    cift = len(paylar) * taban.desenler.shape[1]
    if paylar.shape[2] == 1 and k <= _TABLODAKI_EN_COK_OYUNCU and 4**k * k + _YAPRAGIN_BEDELI < _CIFTIN_BEDELI * cift:
        _tablodan(paylar[:, :, 0], deste, desenler, taban)
        return
    ciftlerden = _toplayarak if paylar.shape[2] == 1 else _kayit_kayit
    for satirlar in dilimler(len(paylar), _BIRLIKTE_ESLENEN // taban.desenler.size):
        for yapraklar in dilimler(len(desenler), _BIRLIKTE_ESLENEN // taban.desenler.shape[1]):
            ciftlerden(paylar[satirlar], _Ciftler(deste, desenler, taban, yapraklar, satirlar))


def bitlerin_paylari(tabanin: Dizi, satirin: Dizi, k: int, deger: Sayilar | float = 1.0) -> Sayilar:
    """Bit × çift biçiminde: ortak biti olmayan her desen çiftinde, yoldaki `k` oyuncunun payları."""
    arti, eksi = _arti_ve_eksi_paylar(tabanin, satirin, k)
    paylar: Sayilar = _bitler(tabanin, k) * (deger * arti)
    paylar -= _bitler(satirin, k) * (deger * eksi)
    return paylar


def _arti_ve_eksi_paylar(tabanin: Dizi, satirin: Dizi, k: int) -> tuple[Sayilar, Sayilar]:
    hucreler = (np.bitwise_count(tabanin) * np.uint16(k + 1) + np.bitwise_count(satirin)).astype(np.intp)
    return _sira_paylari(k).take(hucreler), _sira_paylari(k).T.take(hucreler)


@cache
def _sira_paylari(k: int) -> Sayilar:
    sayilar = range(k + 1)
    return np.array([[a and factorial(a - 1) * factorial(b) / factorial(a + b) for b in sayilar] for a in sayilar])


def _bitler(desenler: Dizi, k: int) -> Maske:
    return np.asarray((desenler & (1 << np.arange(k)[:, None]).astype(desenler.dtype)) != 0)


# Kısa yollar ve çok satır: olabilecek her satır deseninin payları, tek bir çarpımla önceden bulunur.


@cache
def _cift_tablosu(k: int) -> Sayilar:
    """Tabanın deseni × (satırın deseni, bit) biçiminde, olabilecek bütün çiftlerin payları."""
    desenler = np.arange(2**k, dtype=np.uint16)
    tabanin, satirin = np.nonzero((desenler[:, None] & desenler) == 0)
    tablo = np.zeros((2**k, 2**k, k))
    tablo[tabanin, satirin] = bitlerin_paylari(tabanin, satirin, k).T
    return tablo.reshape(2**k, -1)


def _tablodan(paylar: Sayilar, deste: Deste, desenler: Dizi, taban: TabanDesenleri) -> None:
    k = deste.boy
    for dilim in dilimler(len(desenler), 256):
        baslar = np.arange(dilim.stop - dilim.start)[:, None] * 2**k
        sayimlar = None if taban.sayimlar is None else taban.sayimlar[dilim].ravel()
        sikliklar = np.bincount((baslar + taban.desenler[dilim]).ravel(), sayimlar, len(baslar) * 2**k)
        hazir = (sikliklar.reshape(-1, 2**k) * deste.deger[dilim, None] @ _cift_tablosu(k)).reshape(-1, k)
        for parca in dilimler(len(baslar), 32):
            oyuncular, yerler = np.unique(deste.oyuncular[dilim][parca], return_inverse=True)
            bitten_oyuncuya = np.eye(len(oyuncular))[yerler.ravel()]
            hucreler = (baslar[parca] + desenler[dilim][parca]).T
            for satirlar in dilimler(len(paylar), _PARCA // len(bitten_oyuncuya)):
                okunan = hazir.take(hucreler[satirlar], axis=0).reshape(-1, len(bitten_oyuncuya))
                paylar[satirlar, oyuncular] += okunan @ bitten_oyuncuya


# Uzun yollar ya da az satır: satırın deseni, tabanın her deseniyle karşılaştırılır. Çiftlerin çok azı yaprağa varır.


class _Ciftler:
    """Yaprağa varan (satır, taban deseni) çiftleri. `oyun`, çiftin (satır, yaprak) ikilisinin numarasıdır."""

    def __init__(self, deste: Deste, desenler: Dizi, taban: TabanDesenleri, yapraklar: slice, satirlar: slice) -> None:
        self.oyuncular = deste.oyuncular[yapraklar]
        self.deger = deste.deger[yapraklar]
        self.satirlarin = np.ascontiguousarray(desenler[yapraklar, satirlar].T)
        tabanin = taban.desenler[yapraklar]
        self.hucre = np.flatnonzero((self.satirlarin[:, :, None] & tabanin) == 0)
        self.oyun = self.hucre // tabanin.shape[1]
        if len(self.satirlarin) > 1:
            self.hucre -= self.hucre // tabanin.size * tabanin.size
        self.tabanin = tabanin.take(self.hucre)
        self.satirin = self.satirlarin.take(self.oyun)
        self.sayim = None if taban.sayimlar is None else taban.sayimlar[yapraklar].take(self.hucre)


def _toplayarak(paylar: Sayilar, ciftler: _Ciftler) -> None:
    """Bir oyunun çiftleri, bitlerine açılmadan önce toplanır."""
    if not len(ciftler.oyun):
        return
    k = ciftler.oyuncular.shape[1]
    arti, eksi = _arti_ve_eksi_paylar(ciftler.tabanin, ciftler.satirin, k)
    if ciftler.sayim is not None:
        arti *= ciftler.sayim
        eksi *= ciftler.sayim
    sinirlar = np.flatnonzero(np.concatenate([[True], ciftler.oyun[1:] != ciftler.oyun[:-1], [True]]))
    baslar = sinirlar[:-1]
    satir, yaprak = np.divmod(ciftler.oyun[baslar], len(ciftler.deger))
    # Tabanın deseni bayt bayt ele alınır: oyun × bayt değeri matrisi, baytların bitleriyle çarpılır.
    baytlar = ((ciftler.tabanin >> bit).astype(np.uint8).astype(np.int32) for bit in range(0, k, 8))
    matrisler = (csr_array((arti, bayt, sinirlar.astype(np.int32)), (len(baslar), 256)) for bayt in baytlar)
    eklenen = np.vstack([(matris @ _BAYTIN_BITLERI).T for matris in matrisler])[:k]
    eklenen -= _bitler(ciftler.satirin[baslar], k) * np.add.reduceat(eksi, baslar)
    eklenen *= ciftler.deger[yaprak]
    _dagit(paylar, ciftler.oyuncular.T.take(yaprak, axis=1) + satir * paylar.shape[1], eklenen)


def _kayit_kayit(paylar: Sayilar, ciftler: _Ciftler) -> None:
    """Her çiftin payları, kendi taban kaydına yazılır."""
    _, oyuncu_sayisi, kayit_sayisi = paylar.shape
    satir = ciftler.oyun // len(ciftler.deger)
    yaprak = ciftler.hucre // kayit_sayisi
    hucreler = (ciftler.oyuncular.T * np.intp(kayit_sayisi)).take(yaprak, axis=1)
    hucreler += (satir * oyuncu_sayisi - yaprak) * kayit_sayisi + ciftler.hucre
    _dagit(paylar, hucreler, bitlerin_paylari(ciftler.tabanin, ciftler.satirin, len(hucreler), ciftler.deger[yaprak]))


def _dagit(paylar: Sayilar, hucreler: Tamsayilar, eklenen: Sayilar) -> None:
    paylar += np.bincount(hucreler.ravel(), eklenen.ravel(), paylar.size).reshape(paylar.shape)
