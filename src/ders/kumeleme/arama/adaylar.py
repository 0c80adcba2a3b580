"""Kovaryans biçimleri ile bileşen sayılarının yarışı. Kazananı Bayes bilgi ölçütü (BIC) belirler."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.baslangic import bolumlemeler, ikiye_bolmeler, standart_sutunlar
from ders.kumeleme.arama.kodlama import Kodlama
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.arama.yaris import uzlasan_sayisi
from ders.kumeleme.em import e_adimi
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.kosu import Kosu
from ders.temel import Akis, Sayilar

# Adaylar arasında seçim yapmak için puanın bu kadar oturması yeter; kazanan sonra kendi toleransına kadar koşar.
_KABA_TOLERANS = 1e-4
_KABA_TUR = 200
_BOLUNEN = 2
# Bir biçim, BIC değeri art arda bu kadar bileşen sayısında düşmezse bırakılır.
_SABIR = 2


@dataclass(frozen=True, eq=False)
class Aday:
    """Bir kovaryans biçiminin ve bileşen sayısının en iyi koşusu."""

    kovaryans: str
    kosular: Kosu
    sira: int
    baslangic: Karisim
    karisim: Karisim
    puan: float
    bic: float
    coktu: bool

    @property
    def bilesen(self) -> int:
        return len(self.karisim.agirliklar)

    @property
    def uzlasan(self) -> int:
        return uzlasan_sayisi(self.kosular, self.sira)


def kabaca(ayarlar: Ayarlar, kat: float = 1) -> Ayarlar:
    return replace(ayarlar, tolerans=max(ayarlar.tolerans, kat * _KABA_TOLERANS), tur=min(ayarlar.tur, _KABA_TUR))


def adaylari_dene(
    problem: Problem, kodlama: Kodlama, bilesenler: Sequence[int], ayarlar: Ayarlar, *, eleyerek: bool
) -> Iterator[list[Aday]]:
    """Her bileşen sayısının adaylarını verir. `eleyerek`, kazanma umudu kalmayan biçimleri yolda bırakır.

    Her aday k-ortalamalardan, bir önceki sayının en iyi çözümünü bölerek ve öteki biçimlerin çözümlerinden başlar.
    """
    z = standart_sutunlar(problem.x)
    akis = Akis(ayarlar.tohum)
    adet = max(1, ayarlar.baslangic_sayisi // (5 if len(bilesenler) > 1 else 2))
    bicler: dict[str, list[float]] = {ad: [] for ad in ayarlar.kovaryanslar(len(problem.x), kodlama.genislikler[0])}
    surenler = list(bicler)
    onceki = None
    for bilesen in bilesenler:
        paylar = bolumlemeler(z, bilesen, adet if bilesen > 1 else 1, akis)
        if onceki is not None and onceki.shape[1] == bilesen - 1:
            paylar = np.concatenate([ikiye_bolmeler(z, onceki, _BOLUNEN), paylar])
        adaylar: list[Aday] = []
        for kovaryans in surenler:
            aday = aday_kur(replace(problem, aile=kodlama.aile(kovaryans)), kovaryans, paylar, kabaca(ayarlar))
            adaylar.append(aday)
            bicler[kovaryans].append(np.inf if aday.coktu else aday.bic)
            if aday is en_iyi_aday(adaylar):
                onceki = e_adimi(problem.x, aday.karisim)[0]
                paylar = np.concatenate([onceki[None], paylar[: adet + _BOLUNEN]]) if bilesen > 1 else paylar
        yield adaylar
        if eleyerek:
            rekor = min(min(gecmis) for gecmis in bicler.values())
            surenler = [kovaryans for kovaryans in surenler if _umutlu_mu(bicler[kovaryans], rekor)]
            if not surenler:
                return


def aday_kur(problem: Problem, kovaryans: str, paylar: Sayilar, ayarlar: Ayarlar) -> Aday:
    """Verilen paylardan başlayan koşuların en iyisi. Bir bileşeni pek az satıra dayanan koşu da çökmüş sayılır."""
    baslangic = problem.sigan(problem.basla(paylar))
    kosular = problem.kos(baslangic, ayarlar)
    en_az = problem.aile.en_az_satir(problem.x.shape[1]) * (paylar.shape[-1] > 1)
    coktu = kosular.coktu | (kosular.agirliklar.min(axis=1) * problem.gozlem < en_az)
    sira = int(np.lexsort((-kosular.puan.round(9), coktu))[0])
    karisim = kosular.karisim[sira]
    puan = float(kosular.puan[sira])
    if ayarlar.bilesen is None and (sade := problem.aile.sadelestir(karisim, problem.gozlem)) != problem.aile:
        kosu = problem.kos(replace(karisim, aile=sade), ayarlar)
        if kosu.tur > 1 and kosu.karisim.bic(kosu.puan, problem.gozlem) < karisim.bic(puan, problem.gozlem):
            karisim = kosu.karisim
            puan = float(kosu.puan)
    bic = karisim.bic(puan, problem.gozlem)
    return Aday(kovaryans, kosular, sira, baslangic[sira], karisim, puan, bic, bool(coktu[sira]))


def en_iyi_aday(adaylar: Sequence[Aday]) -> Aday:
    return min(adaylar, key=aday_sirasi)


def aday_sirasi(aday: Aday) -> tuple[bool, float]:
    """Önce çökmeyenler, aralarında da BIC değeri düşük olanlar. Yuvarlama, aynı modelin iki adından ilkini seçer."""
    return aday.coktu, round(aday.bic, 4)


def _umutlu_mu(bicler: list[float], rekor: float) -> bool:
    """Biçim hâlâ iyileşiyor ve bu hızla giderse öndekine yetişebilir mi?"""
    if len(bicler) <= _SABIR:
        return True
    son = min(bicler[-_SABIR:])
    kazanc = min(bicler[:-_SABIR]) - son
    return kazanc > 0 and son - rekor <= 3 * kazanc
