"""Sayımlar için negatif binom dağılımı: ortalaması m, varyansı m + a m² olan, a sıfıra inerken Poisson'a dönen dağılım.

Gerçek sayımlar çoğu zaman Poisson'un öngördüğünden daha yaygındır; bu fazlalık (a) kestirilmezse karışım onu fazladan
bileşenlerle örter. Fazlalık sütunun bir özelliği sayılır ve bütün bileşenlerde aynıdır. r = 1/a olmak üzere

    log f(x) = x log(am / (1 + am)) − r log(1 + am) + log Γ(x + r) − log Γ(r) − log x!
"""

import numpy as np

from ders.kumeleme.aileler.acilim import Acilim
from ders.kumeleme.aileler.aile import SIFIRA_BOLME_PAYI, Aile, Hesap, Parametreler
from ders.kumeleme.noktalar import Noktalar
from ders.kumeleme.ozel_islevler import log_gama
from ders.temel import Maske, Sayilar

_EN_KUCUK = 1e-6


class Sayim(Aile):
    """Merkezler ortalamalar, değişkenlikler fazlalıklardır (a); ikisi de bileşen × sütun biçimindedir."""

    def hesap(self, noktalar: Noktalar, karisim: Parametreler) -> Hesap:
        a = karisim.degiskenlikler
        am = a * np.maximum(karisim.merkezler, _EN_KUCUK)
        parcalar = [np.log(karisim.agirliklar)[..., None], -np.log1p(am) / a, np.log(am / (1 + am)), np.zeros_like(a)]
        return _Sayimlar(noktalar, karisim, _terimler, np.concatenate(parcalar, axis=-1))

    def kestir(self, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Sayilar, Sayilar, Maske]:
        gozlenen, toplam, kareler = np.split(toplamlar[..., 1:], 3, axis=-1)
        gozlenen = gozlenen + SIFIRA_BOLME_PAYI
        m = np.maximum(toplam / gozlenen, _EN_KUCUK)
        # Fazlalığın yeterli istatistiği yoktur. Varyans − m = a m² denklemi, her bileşene kesinliği kadar söz verilerek
        # çözülür.
        soz = gozlenen / np.square(1 + hesap.karisim.degiskenlikler * m)
        fazla = (soz * (kareler / gozlenen - m * m - m)).sum(axis=-2, keepdims=True)
        a = np.maximum(fazla / (soz * m * m).sum(axis=-2, keepdims=True), _EN_KUCUK)
        return m, np.repeat(a, m.shape[-2], axis=-2), np.zeros(m.shape, dtype=bool)

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return (bilesen + 1) * sutun

    def varyanslar(self, karisim: Parametreler) -> Sayilar:
        return karisim.merkezler * (1 + karisim.degiskenlikler * karisim.merkezler)

    def bagimsiz(self, varyanslar: Sayilar) -> Sayilar:
        return np.full(varyanslar.shape, _EN_KUCUK)

    def gevset(self, karisim: Parametreler, alt_sinir: Sayilar, satir: int) -> None:
        """Ortalaması sıfırla başlayan bileşen, sıfırdan büyük hiçbir sayımı alamazdı."""
        karisim.merkezler += 0.02 * (karisim.agirliklar[..., None, :] @ karisim.merkezler)


class _Sayimlar(Acilim):
    """Γ terimleri açılıma girmez; ama bileşene bağlı olmadıkları için her farklı sayımda bir kez hesaplanırlar."""

    def log_degerleri(self, blok: Sayilar) -> Sayilar:
        d = self.noktalar.sutun
        tekiller = [np.unique(x, return_inverse=True) for x in blok[1 + d : 1 + 2 * d]]  # Boş hücre 0'dır; katkısı da.
        adetler = [len(farklilar) for farklilar, _ in tekiller]
        sayimlar = np.concatenate([farklilar for farklilar, _ in tekiller])  # Bütün sütunlar birlikte hesaplanır.
        r = 1 / self.karisim.degiskenlikler[..., :1, :]
        terimler = log_gama(sayimlar + r.repeat(adetler, axis=-1)) - log_gama(r).repeat(adetler, axis=-1)
        terimler -= log_gama(sayimlar + 1)
        gama = np.zeros((*self.karisim.agirliklar.shape[:-1], 1, blok.shape[1]))
        for bas, (_, yerler) in zip(np.cumsum(adetler) - adetler, tekiller, strict=True):
            gama += terimler[..., bas:].take(yerler, axis=-1)
        log = super().log_degerleri(blok)
        log += gama
        return log


def _terimler(noktalar: Noktalar, dilim: slice, terimler: Sayilar) -> None:
    """1; hücre dolu mu; x; x²."""
    x = noktalar.x[dilim].T
    dolu, sayimlar, kareler = np.split(terimler[1:], 3)
    terimler[0] = 1
    dolu[:] = ~np.isnan(x)
    np.fmax(x, 0, out=sayimlar)
    np.square(sayimlar, out=kareler)
