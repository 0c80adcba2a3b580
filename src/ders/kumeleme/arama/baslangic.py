"""Birbirinden farklı, sütunların birimlerinden etkilenmeyen başlangıçlar. Hepsi birlikte hesaplanır.

`z` sütun × satır, `agirliklar` başlangıç × 1 × sütun, merkezler başlangıç × küme × sütun biçimindedir.
"""

import numpy as np

from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.noktalar import Noktalar
from ders.temel import Akis, Sayilar

_BASLANGIC_ORNEKLEMI = 2000
_CESIT = 5  # Özel türde başlangıçlar, en az bu kadar başlangıç istendiğinde devreye girer.
_TUR = 3


def baslangiclar(problem: Problem, bilesen: int, adet: int, tohum: int) -> Karisim:
    """Tablonun bir örnekleminden kestirilmiş `adet` karışım."""
    akis = Akis(tohum)
    ornek = problem.ornekle(max(_BASLANGIC_ORNEKLEMI, 20 * bilesen), akis, uclarla=adet >= _CESIT)
    return ornek.basla(bolumlemeler(standart_sutunlar(ornek.x), bilesen, adet, akis))


def bolumlemeler(z: Sayilar, bilesen: int, adet: int, akis: Akis) -> Sayilar:
    """Her biri sütunlara başka ağırlıklar veren kısa k-ortalamalar koşularının sert payları.

    Böylece kümeleri yalnızca birkaç sütunda ayrılan tablolarda da iyi bir başlangıç bulunur.
    """
    cekilisler = akis.dizi(adet * (len(z) + bilesen * _aday_sayisi(bilesen))).reshape(adet, -1)
    agirliklar = _sutun_agirliklari(cekilisler[:, : len(z)])
    cekilisler = cekilisler[:, len(z) :]
    if adet >= _CESIT:
        agirliklar[3 :: 2 * _CESIT] = _iki_tepelilik(z)
        z, agirliklar = _siralari_ekle(z, agirliklar)
    merkezler = _dagitilmis_merkezler(z, agirliklar, cekilisler.reshape(adet, bilesen, -1))
    return _k_ortalamalar(z, agirliklar, merkezler)


def ikiye_bolmeler(z: Sayilar, paylar: Sayilar, adet: int) -> Sayilar:
    """Bir çözümden, bir bileşeni fazla olan başlangıçlar: en dağınık bileşenler, en uzun eksenleri boyunca bölünür."""
    merkezler = z @ paylar / (paylar.sum(axis=0) + 1e-9)
    daginiklik = np.square(z).sum(axis=0) @ paylar - np.square(merkezler).sum(axis=0) * paylar.sum(axis=0)
    bolmeler = []
    for no in np.argsort(-daginiklik.round(6), kind="stable")[:adet]:
        farklar = z - merkezler[:, no, None]
        yerler = farklar[np.argmax((np.square(farklar) @ paylar[:, no]).round(6))]
        for _ in range(_TUR):  # Kuvvet yinelemesi, en geniş sütundan en uzun eksene döner.
            eksen = farklar @ (paylar[:, no] * yerler)
            yerler = eksen @ farklar / (np.linalg.norm(eksen) + 1e-300)
        bolme = np.column_stack([paylar, paylar[:, no] * (yerler > 0)])
        bolme[:, no] -= bolme[:, -1]
        bolmeler.append(bolme)
    return np.array(bolmeler)


def _siralari_ekle(z: Sayilar, agirliklar: Sayilar) -> tuple[Sayilar, Sayilar]:
    """Her beş başlangıçtan biri değerlere değil sıralarına bakar: çok uzak bir küme, ötekilerin ayrımını örtemez."""
    siralar = np.array([np.sort(sutun).searchsorted(sutun) for sutun in z]) / z.shape[1]
    sirayla = (np.arange(len(agirliklar)) % _CESIT == _CESIT - 1)[:, None, None]
    return np.vstack([z, siralar]), np.concatenate([agirliklar * ~sirayla, agirliklar * sirayla], axis=-1)


def standart_sutunlar(x: Sayilar) -> Sayilar:
    """Sütun × satır biçiminde standart değerler; boş hücre sütunun ortalamasında sayılır."""
    noktalar = Noktalar(x)
    z, _ = noktalar.farklar(slice(None), noktalar.orta)
    z -= z.sum(axis=1, keepdims=True) / len(x)
    return np.asarray(z / np.sqrt(np.vecdot(z, z) / len(x) + 1e-300)[:, None])


def _sutun_agirliklari(cekilisler: Sayilar) -> Sayilar:
    """Başlangıç × 1 × sütun. Başlangıçların üçte birinde sütunlar eşittir; kalanında giderek daha azı öne çıkar."""
    sivrilik = (np.arange(len(cekilisler)) % 3)[:, None] ** 2
    agirliklar: Sayilar = ((1 - cekilisler.max(axis=1, keepdims=True)) / (1 - cekilisler)) ** sivrilik
    return agirliklar[:, None]


def _iki_tepelilik(z: Sayilar) -> Sayilar:
    """Tepelere ayrılmış sütunları öne çıkaran ağırlıklar. Basıklık − çarpıklık² − 1, iki ayrık tepede sıfıra iner."""
    kare = np.square(z)
    olcu = np.vecdot(kare, kare) / z.shape[1] - np.square(np.vecdot(kare, z) / z.shape[1]) - 1
    return np.asarray(np.square(0.1 / np.maximum(olcu, 0.1)))


def _aday_sayisi(bilesen: int) -> int:
    """Her yeni merkez için denenecek satır sayısı. Küme çoğaldıkça birini boş bırakma olasılığı artar."""
    return min(1 + bilesen // 4, 5)


def _dagitilmis_merkezler(z: Sayilar, agirliklar: Sayilar, cekilisler: Sayilar) -> Sayilar:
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


def _k_ortalamalar(z: Sayilar, agirliklar: Sayilar, merkezler: Sayilar) -> Sayilar:
    """Birkaç tur sonraki sert paylar; başlangıç × satır × bileşen."""
    # Eşit uzaklıkta ilk merkez kazanır; yoksa kararı, birime bağlı yuvarlama hataları verirdi.
    oncelik = 1e-11 * np.arange(merkezler.shape[1], dtype=np.float64)[:, None]
    for kalan in reversed(range(_TUR)):
        uzakliklar = _uzakliklar(z, agirliklar, merkezler, oncelik)
        uyelik: Sayilar = np.equal(uzakliklar, uzakliklar.min(axis=1, keepdims=True), out=uzakliklar)
        if kalan:
            merkezler = uyelik @ z.T / np.maximum(1, uyelik.sum(axis=2, keepdims=True))
    return uyelik.mT


def _uzakliklar(z: Sayilar, agirliklar: Sayilar, merkezler: Sayilar, ek: Sayilar | float = 0) -> Sayilar:
    """Ağırlıklı uzaklıkların kareleri; her merkez için aynı olan z² terimi dışarıda bırakılır."""
    cekim = agirliklar * merkezler
    uzakliklar: Sayilar = (-2 * cekim) @ z
    uzakliklar += (cekim * merkezler).sum(axis=-1, keepdims=True) + ek
    return uzakliklar
