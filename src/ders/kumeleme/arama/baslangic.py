"""Birbirinden farklı, sütunların birimlerinden etkilenmeyen başlangıçlar. Hepsi birlikte hesaplanır.

`z` sütun × satır, `agirliklar` başlangıç × 1 × sütun, merkezler başlangıç × küme × sütun biçimindedir.
"""

import numpy as np

from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.noktalar import Noktalar
from ders.kumeleme.sert.ortalamalar import aday_sayisi, ata_ve_guncelle, dagitilmis_merkezler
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
    cekilisler = akis.dizi(adet * (len(z) + bilesen * aday_sayisi(bilesen))).reshape(adet, -1)
    agirliklar = _sutun_agirliklari(cekilisler[:, : len(z)])
    cekilisler = cekilisler[:, len(z) :]
    if adet >= _CESIT:
        agirliklar[3 :: 2 * _CESIT] = _iki_tepelilik(z)
        z, agirliklar = _siralari_ekle(z, agirliklar)
    merkezler = dagitilmis_merkezler(z, agirliklar, cekilisler.reshape(adet, bilesen, -1))
    return ata_ve_guncelle(z, agirliklar, merkezler, _TUR)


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
