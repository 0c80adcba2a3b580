"""Başlangıçların yarışı: hangisi kazanır ve bileşeni çöken bir koşu ne zaman sayılmaz?"""

from dataclasses import dataclass

import numpy as np

from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.baslangic import baslangiclar
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.em import e_adimi
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.kosu import Kosu
from ders.kumeleme.noktalar import ORNEKLEM, orneklem
from ders.temel import Akis, Tamsayilar

# Puanları bundan yakın olan koşular aynı çözüme varmış sayılır.
AYNI_PUAN = 1e-3
_FINALIST = 3
_EN_AZ_SATIR = 10
_DEGISEN_PAY = 0.1


@dataclass(frozen=True, eq=False)
class Arama:
    """Bütün başlangıçların koşuları (büyük tabloda bir örneklemde) ve kazananın bütün satırlardaki koşusu."""

    pist: Problem  # Başlangıçların yarıştığı satırlar.
    kosular: Kosu
    sira: int
    kazanan: Kosu
    baslangic: Karisim

    @property
    def uzlasan(self) -> int:
        return uzlasan_sayisi(self.kosular, self.sira)


def uzlasan_sayisi(kosular: Kosu, kazanan: int) -> int:
    """Kazananla aynı puana varan başlangıç sayısı."""
    return int(np.sum(np.abs(kosular.puan - kosular.puan[kazanan]) < AYNI_PUAN))


def ara(problem: Problem, bilesen: int, ayarlar: Ayarlar, *, yaris: bool = True) -> Arama:
    """Bütün başlangıçları koşturur. Büyük tabloda önce bir örneklemde yarışırlar; en iyileri bütün satırlarda sürer."""
    ilkler = baslangiclar(problem, bilesen, ayarlar.baslangic_sayisi, ayarlar.tohum)
    boy = max(ORNEKLEM, 10 * ilkler.parametre_sayisi)
    if len(problem.x) <= 2 * boy or ayarlar.baslangic_sayisi <= _FINALIST:
        kosular = problem.kos(ilkler, ayarlar, yaris=yaris)
        kazanan = _sirala(kosular)[0]
        return Arama(problem, kosular, kazanan, kosular[kazanan], ilkler[kazanan])
    ornek = problem.ornekle(boy, Akis(ayarlar.tohum, 1), uclarla=True)
    kosular = ornek.kos(ilkler, ayarlar, yaris=yaris)
    sira = _sirala(kosular)
    finalistler = sira[np.abs(np.diff(kosular.puan[sira], prepend=np.inf)) >= AYNI_PUAN][:_FINALIST]  # Farklı çözümler.
    final = problem.kos(kosular.karisim[finalistler], ayarlar, yaris=yaris)
    kazanan = _sirala(final)[0]
    return Arama(ornek, kosular, finalistler[kazanan], final[kazanan], kosular.karisim[finalistler[kazanan]])


def _sirala(kosular: Kosu) -> Tamsayilar:
    """`Kosu.sirala` gibidir; ama çöken bileşenleri gerçek birer küme olan koşu, puanı daha yüksekse başa geçer."""
    sira = kosular.sirala()
    adaylar = sira[kosular.puan[sira] > kosular.puan[sira[0]]]
    if not len(adaylar):
        return sira
    farklilar = np.extract(np.diff(kosular.puan[adaylar].round(3), prepend=np.inf), adaylar)
    gercek = next((no for no in farklilar if _kumeler_gercek_mi(kosular[no])), sira[0])
    return np.append(gercek, sira[sira != gercek])


def cokme_notu(kosu: Kosu, sutunlar: str) -> str:
    """Kazanan koşudaki çökmeyi ve çaresini anlatan cümleler."""
    if _kumeler_gercek_mi(kosu):
        return (
            f"Bir küme şu sütunlarda hemen hep aynı değeri aldığı için değişkenliği alt sınıra çöktü: {sutunlar}. "
            "Küme öteki sütunlarda da ayrılıyor, ama puanı alt sınır şişiriyor; puanları ya da BIC değerlerini "
            "karşılaştırmadan önce bu sütunları çıkarın."
        )
    return (
        f"Her başlangıçta bir bileşen çöktü; çöktüğü sütunlar: {sutunlar}. "
        "Bileşen yinelenen bir değere ya da birkaç satıra oturmuş; puanı veri değil alt sınır belirliyor. "
        "Bu sütunları çıkarmayı, aykırı satırları ayıklamayı ya da bileşen sayısını azaltmayı deneyin."
    )


def _kumeler_gercek_mi(kosu: Kosu) -> bool:
    """Çöken her bileşen, çöktüğü sütunlara hiç bakılmasa da aynı satırları topluyor mu?"""
    cokenler = np.flatnonzero(kosu.sinirda.any(axis=1))
    karisim = kosu.karisim
    if kosu.sinirda.all(axis=1).any() or karisim.agirliklar[cokenler].min() * len(kosu.x) < _EN_AZ_SATIR:
        return False
    x = kosu.x[orneklem(len(kosu.x), ORNEKLEM, Akis(0))]
    paylar = e_adimi(x, karisim)[0]
    for no in cokenler:
        bakmadan = e_adimi(np.where(kosu.sinirda[no], np.nan, x), karisim)[0]
        # Her kümeye kendi boyuna göre bakılır; büyük bir bileşenin küçük bir kümeyi yutması gözden kaçmasın.
        if (np.abs(bakmadan[:, no] - paylar[:, no]) @ paylar > _DEGISEN_PAY * paylar.sum(axis=0)).any():
            return False
    return True
