"""k-ortalamalar. Bütün başlangıçlar birlikte koşar; karışım modeli de başlangıçlarını bu adımlarla bulur.

`z` sütun × satır, `agirliklar` başlangıç × 1 × sütun, merkezler başlangıç × küme × sütun biçimindedir.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ders.kumeleme.sert.uzaklik import sonlu_matris
from ders.temel import Akis, Sayilar, Tamsayilar, tamsayi_denetle

_TUR = 1000  # Koşu kendiliğinden durur; bu sınır, yuvarlama hatasının yol açabileceği bir döngüye karşıdır.


@dataclass(frozen=True, eq=False)
class Bolumleme:
    """`k_ortalamalar` işlevinin sonucu.

    - `etiketler`: her satırın küme numarası.
    - `merkezler`: küme × sütun; her kümenin ortalaması.
    - `toplam`: küme içi kareler toplamı.
    """

    etiketler: Tamsayilar
    merkezler: Sayilar
    toplam: float


def k_ortalamalar(x: ArrayLike, k: int, akis: Akis) -> Bolumleme:
    """Satırları k-ortalamalarla kümeler ve kareler toplamı en küçük olan koşuyu verir.

    - `k`: küme sayısı.
    - `akis`: ilk merkezlerin çekildiği akış. Birçok akış taşıyorsa her biri ayrı bir başlangıç olur.

    İlk merkezler çekilirken öncekilerden uzak satırlara daha çok şans tanınır (k-means++). Kümeler, ilk sütundaki
    merkezlerine göre küçükten büyüğe numaralanır. Noktasız kalan küme sonuca girmez; örneğin farklı satırların sayısı
    `k` değerinden azsa daha az küme döner.

    >>> from ders.kumeleme import k_ortalamalar
    >>> from ders.veri import Akis
    >>> sonuc = k_ortalamalar([[9], [0], [2], [7]], 2, Akis(1, range(5)))
    >>> print(sonuc.etiketler, sonuc.merkezler.tolist(), sonuc.toplam)
    [1 0 0 1] [[1.0], [8.0]] 4.0
    """
    dizi = sonlu_matris(x)
    k = tamsayi_denetle("k", k, en_az=1, en_cok=len(dizi))
    z = (dizi - dizi.mean(axis=0)).T
    z /= z.std() or 1  # Bütün sütunları aynı sayıya bölmek kümeleri değiştirmez.
    cekilisler = akis.dizi(k * aday_sayisi(k)).reshape(-1, k, aday_sayisi(k))
    agirliklar = np.ones((len(cekilisler), 1, len(z)))
    paylar = ata_ve_guncelle(z, agirliklar, dagitilmis_merkezler(z, agirliklar, cekilisler), _TUR)

    # Kümelerin açıkladığı bölüm ne kadar büyükse kareler toplamı o kadar küçüktür.
    aciklanan = (np.square(z @ paylar).sum(axis=1) / np.maximum(1, paylar.sum(axis=1))).sum(axis=1)
    etiketler = paylar[aciklanan.round(9).argmax()].argmax(axis=1)
    dolular, etiketler = np.unique(etiketler, return_inverse=True)
    merkezler = np.array([dizi[etiketler == no].mean(axis=0) for no in range(len(dolular))])
    sira = np.lexsort(merkezler.T[::-1])
    toplam = float(np.square(dizi - merkezler[etiketler]).sum())
    return Bolumleme(np.argsort(sira)[etiketler], merkezler[sira], toplam)


def aday_sayisi(bilesen: int) -> int:
    """Her yeni merkez için denenecek satır sayısı. Küme çoğaldıkça birini boş bırakma olasılığı artar."""
    return min(1 + bilesen // 4, 5)


def dagitilmis_merkezler(z: Sayilar, agirliklar: Sayilar, cekilisler: Sayilar) -> Sayilar:
    """k-ortalamalar++: bir satır, seçilmiş merkezlerden ne kadar uzaksa yeni merkeze aday olma şansı o kadar yüksektir.

    `cekilisler` başlangıç × küme × aday biçimindedir. Adaylardan, toplam uzaklığı en çok azaltan seçilir.
    """
    adet, bilesen, aday = cekilisler.shape
    merkezler = np.empty((adet, bilesen, len(z)))
    hepsi = np.arange(adet)
    merkezler[:, 0] = z.T[(cekilisler[:, 0, 0] * z.shape[1]).astype(np.intp)]
    boylar = agirliklar @ np.square(z)
    en_yakin = np.full((adet, 1, z.shape[1]), np.inf)
    for sira in range(1, bilesen):
        np.minimum(en_yakin, boylar + _uzakliklar(z, agirliklar, merkezler[:, sira - 1 : sira]), out=en_yakin)
        sans = en_yakin * (en_yakin > 1e-12 * boylar)  # Seçilmiş merkezin kendisinde yuvarlama artığı kalır.
        sans[1::2] = np.sqrt(np.sqrt(sans[1::2]))  # Kare, aykırı değerleri çok kayırır; yarısında üs küçültülür.
        birikim = sans.cumsum(axis=-1)
        adaylar = z.T[(birikim >= cekilisler[:, sira, :, None] * birikim[..., -1:]).argmax(axis=-1)]
        if aday > 1:
            toplamlar = np.minimum(en_yakin, boylar + _uzakliklar(z, agirliklar, adaylar)).sum(axis=-1)
            adaylar[:, 0] = adaylar[hepsi, toplamlar.round(9).argmin(axis=-1)]
        merkezler[:, sira] = adaylar[:, 0]
    return merkezler


def ata_ve_guncelle(z: Sayilar, agirliklar: Sayilar, merkezler: Sayilar, tur: int) -> Sayilar:
    """Merkezler durunca ya da `tur` dolunca elde kalan sert paylar; başlangıç × satır × bileşen."""
    # Eşit uzaklıkta ilk merkez kazanır; yoksa kararı, birime bağlı yuvarlama hataları verirdi.
    oncelik = 1e-11 * np.arange(merkezler.shape[1], dtype=np.float64)[:, None]
    for kalan in reversed(range(tur)):
        uzakliklar = _uzakliklar(z, agirliklar, merkezler, oncelik)
        uyelik: Sayilar = np.equal(uzakliklar, uzakliklar.min(axis=1, keepdims=True), out=uzakliklar)
        if kalan:
            eski = merkezler
            merkezler = uyelik @ z.T / np.maximum(1, uyelik.sum(axis=2, keepdims=True))
            if (merkezler == eski).all():
                break
    return uyelik.mT


def _uzakliklar(z: Sayilar, agirliklar: Sayilar, merkezler: Sayilar, ek: Sayilar | float = 0) -> Sayilar:
    """Ağırlıklı uzaklıkların kareleri; her merkez için aynı olan z² terimi dışarıda bırakılır."""
    cekim = agirliklar * merkezler
    uzakliklar: Sayilar = (-2 * cekim) @ z
    uzakliklar += (cekim * merkezler).sum(axis=-1, keepdims=True) + ek
    return uzakliklar
