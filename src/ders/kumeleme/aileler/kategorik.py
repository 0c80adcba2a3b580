"""Kategorik dağılım: her bileşen, bir sütunun her düzeyine bir olasılık verir. Evet/hayır sütununun iki düzeyi vardır.

Sütunlar gösterge (one-hot) biçiminde gelir. Log yoğunluk Σ gösterge × log p toplamı, yeterli istatistikler de her
düzeyin pay ağırlıklı sayımıdır. Boş hücrede sütunun bütün göstergeleri boştur.
"""

from dataclasses import dataclass, replace

import numpy as np

from ders.kumeleme.aileler.acilim import Acilim
from ders.kumeleme.aileler.aile import SIFIRA_BOLME_PAYI, Aile, Hesap, Parametreler
from ders.kumeleme.noktalar import Noktalar
from ders.temel import Maske, Sayilar

_EN_KUCUK_OLASILIK = 1e-7
_GEVSETME_PAYI = 0.2


@dataclass(frozen=True)
class Kategorik(Aile):
    """Merkezler düzeylerin olasılıklarıdır; ayrıca bir değişkenlik yoktur."""

    duzeyler: tuple[int, ...]  # Her sütunun düzey sayısı.
    ilgisiz: tuple[bool, ...]  # Olasılıkları bütün bileşenlerde aynı tutulan sütunlar.

    def hesap(self, noktalar: Noktalar, karisim: Parametreler) -> Hesap:
        olasiliklar = np.maximum(karisim.merkezler, _EN_KUCUK_OLASILIK)
        katsayilar = np.log(np.concatenate([karisim.agirliklar[..., None], olasiliklar], axis=-1))
        return Acilim(noktalar, karisim, _terimler, katsayilar)

    def kestir(self, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Sayilar, Sayilar, Maske]:
        sayimlar = toplamlar[..., 1:] + SIFIRA_BOLME_PAYI
        if any(self.ilgisiz):
            sayimlar = np.where(np.repeat(self.ilgisiz, self.duzeyler), sayimlar.sum(axis=-2, keepdims=True), sayimlar)
        olasiliklar = sayimlar / np.repeat(self.sutun_toplamlari(sayimlar), self.duzeyler, axis=-1)
        return olasiliklar, olasiliklar[..., :0], np.zeros(olasiliklar.shape, dtype=bool)

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return int((np.array(self.duzeyler) - 1) @ np.where(self.ilgisiz, 1, bilesen))

    def varyanslar(self, karisim: Parametreler) -> Sayilar:
        return karisim.merkezler * (1 - karisim.merkezler) + _EN_KUCUK_OLASILIK

    def bagimsiz(self, varyanslar: Sayilar) -> Sayilar:
        return varyanslar[..., :0]

    def gevset(self, karisim: Parametreler, alt_sinir: Sayilar, satir: int) -> None:
        """Sıfırla başlayan bir olasılığı EM bir daha büyütemez; hepsi genel olasılığa biraz yaklaştırılır."""
        genel = karisim.agirliklar[..., None, :] @ karisim.merkezler
        karisim.merkezler += _GEVSETME_PAYI * (genel - karisim.merkezler)

    def sadelestir(self, karisim: Parametreler, satir: float) -> Aile:
        """Bileşenleri ayırmayan çok düzeyli bir sütunun cezası, gerçek bir kümeyi de BIC'e kaybettirirdi."""
        kazanc = self.ayirma_gucu(karisim.agirliklar, karisim.merkezler) * satir
        bedel = (len(karisim.agirliklar) - 1) * (np.array(self.duzeyler) - 1) * np.log(satir)
        return replace(self, ilgisiz=tuple((kazanc < bedel).tolist()))

    def ayirma_gucu(self, agirliklar: Sayilar, olasiliklar: Sayilar) -> Sayilar:
        """Her sütunda, olasılıkların bileşene göre değişmesinin puana kattığının iki katı."""
        genel = agirliklar @ olasiliklar / agirliklar.sum()
        return 2 * self.sutun_toplamlari(agirliklar @ (olasiliklar * np.log(olasiliklar / genel)))

    def sutun_toplamlari(self, degerler: Sayilar) -> Sayilar:
        """Son eksendeki değerlerin, her sütunun düzeyleri üzerinden toplamı."""
        return np.add.reduceat(degerler, np.cumsum([0, *self.duzeyler[:-1]]), axis=-1)


def _terimler(noktalar: Noktalar, dilim: slice, terimler: Sayilar) -> None:
    terimler[0] = 1
    terimler[1:] = noktalar.x[dilim].T == 1
