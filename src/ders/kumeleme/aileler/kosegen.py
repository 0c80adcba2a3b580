"""Köşegen kovaryanslı normal dağılım: bir bileşenin içinde sütunlar birbirinden bağımsızdır.

Log yoğunluk, dolu hücreler üzerinden −½ Σ [log(2πv) + (z − m)² / v] toplamıdır; m merkez, v varyanstır. Yeterli
istatistikler 1, z ve z² terimlerinin pay ağırlıklı toplamlarıdır. Boş hücre varsa dolu hücreler de sayılır.
"""

import math

import numpy as np

from ders.kumeleme.aileler.acilim import Acilim
from ders.kumeleme.aileler.aile import EN_BUYUK_UZAKLIK, SIFIRA_BOLME_PAYI, YUVARLAMA, Aile, Hesap, Parametreler
from ders.kumeleme.noktalar import Noktalar, sabit_dizi
from ders.temel import Maske, Sayilar

_ETKISIZ_KUTLE = 1e-5


class Kosegen(Aile):
    """Değişkenlikler bileşen × sütun biçimindedir."""

    def hesap(self, noktalar: Noktalar, karisim: Parametreler) -> Hesap:
        """(z − m)² = z² − 2mz + m² açılınca iki adım da terimlerle birer matris çarpımı olur."""
        m = karisim.merkezler - noktalar.orta
        v = karisim.degiskenlikler
        egim = m / v
        uzakliklar = m * egim
        if uzakliklar.max() > EN_BUYUK_UZAKLIK:
            return _Farklar(noktalar, karisim, karisim.merkezler, 2 * karisim.merkezler.size)
        cezalar = np.log(math.tau * v) + uzakliklar
        log_agirlik = np.log(karisim.agirliklar)[..., None]
        if noktalar.eksik:  # Bir sütunun sabiti yalnızca o hücre doluysa eklenir.
            parcalar = [log_agirlik, egim, -0.5 / v, -0.5 * cezalar]
        else:
            parcalar = [log_agirlik + cezalar @ sabit_dizi(-0.5, noktalar.sutun, 1), egim, -0.5 / v]
        return Acilim(noktalar, karisim, _terimler, np.concatenate(parcalar, axis=-1))

    def kestir(self, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Sayilar, Sayilar, Maske]:
        d = hesap.noktalar.sutun
        kutle = toplamlar[..., :1]
        gozlenen = (toplamlar[..., -d:] if hesap.noktalar.eksik else kutle) + SIFIRA_BOLME_PAYI
        ortalama = toplamlar[..., 1 : 1 + d] / gozlenen
        kareler = toplamlar[..., 1 + d : 1 + 2 * d] / gozlenen
        merkezler = hesap.kaynak + ortalama
        varyanslar = kareler - ortalama * ortalama

        varyanslar, sinir = self.kisitla(varyanslar, np.maximum(alt_sinir, YUVARLAMA * kareler), gozlenen)
        sinirda = varyanslar <= sinir
        varyanslar = np.maximum(varyanslar, sinir)
        if hesap.noktalar.eksik and (gorulmeyen := (gozlenen < 0.5) & (kutle > 1)).any():
            _gorulmeyenleri_doldur(merkezler, varyanslar, gorulmeyen, gozlenen, hesap.karisim)
            sinirda &= ~gorulmeyen
        return merkezler, varyanslar, sinirda

    def kisitla(self, varyanslar: Sayilar, sinir: Sayilar, gozlenen: Sayilar) -> tuple[Sayilar, Sayilar]:
        """Varyansları birbirine bağlayan bir alt aile, bunu burada yapar."""
        return varyanslar, sinir

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return 2 * bilesen * sutun


class _Farklar(Hesap):
    """Güvenli yol: merkezler ortadan çok uzaksa her bileşen, satırların kendi merkezinden farkını kullanır."""

    def blok(self, dilim: slice) -> tuple[Sayilar, Maske]:
        z, bos = self.noktalar.farklar(dilim, self.kaynak)
        return z, ~bos

    def log_degerleri(self, blok: tuple[Sayilar, Maske]) -> Sayilar:
        z, dolu = blok
        v = self.karisim.degiskenlikler
        log: Sayilar = ((-0.5 / v)[..., None, :] @ np.square(z))[..., 0, :]
        log -= 0.5 * np.log(math.tau * v) @ dolu
        log += np.log(self.karisim.agirliklar)[..., None]
        return log

    def topla(self, blok: tuple[Sayilar, Maske], paylar: Sayilar) -> Sayilar:
        z, dolu = blok
        kutle = paylar.sum(axis=-1, keepdims=True)
        pay = paylar[..., None, :]
        return np.concatenate([kutle, np.vecdot(z, pay), np.vecdot(np.square(z), pay), paylar @ dolu.T], axis=-1)


def _terimler(noktalar: Noktalar, dilim: slice, terimler: Sayilar) -> None:
    """Terim × satır dizisini doldurur: 1, z, z² ve boş hücre varsa hangi hücrelerin dolu olduğu."""
    d = noktalar.sutun
    terimler[0] = 1
    z = terimler[1 : 1 + d]
    if z.flags.c_contiguous:  # Devirmeyi çıkarmadan ayrı yapmak daha hızlıdır.
        z[:] = noktalar.x[dilim].T
        z -= noktalar.orta[:, None]
    else:
        np.subtract(noktalar.x[dilim].T, noktalar.orta[:, None], out=z)
    if noktalar.eksik:
        bos = np.isnan(z)
        z[bos] = 0
        terimler[1 + 2 * d :] = ~bos
    np.square(z, out=terimler[1 + d : 1 + 2 * d])


def _gorulmeyenleri_doldur(
    merkezler: Sayilar, varyanslar: Sayilar, gorulmeyen: Maske, gozlenen: Sayilar, onceki: Parametreler
) -> None:
    """Bileşenin satırlarında hep boş olan sütunda kestirilecek, dolayısıyla çökecek bir şey yoktur."""
    # Eski değerleri korumak puanı düşürmez.
    np.copyto(merkezler, onceki.merkezler, where=gorulmeyen)
    np.copyto(varyanslar, onceki.degiskenlikler, where=gorulmeyen)
    # Puana hiç etkisi kalmayanlar, sütunun bütün dolu hücrelerine bakar.
    oranlar = gozlenen / gozlenen.sum(axis=-2, keepdims=True)
    merkez = (oranlar * merkezler).sum(axis=-2, keepdims=True)
    varyans = (oranlar * (varyanslar + np.square(merkezler - merkez))).sum(axis=-2, keepdims=True)
    etkisiz = gorulmeyen & (gozlenen < _ETKISIZ_KUTLE)
    np.copyto(merkezler, merkez, where=etkisiz)
    np.copyto(varyanslar, varyans, where=etkisiz)
