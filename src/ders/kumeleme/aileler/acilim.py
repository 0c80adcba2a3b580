"""Log yoğunluğu, satırdan hesaplanan birkaç terimin ağırlıklı toplamı olan ailelerin ortak hesabı."""

from ders.kumeleme.aileler.aile import Hesap, Parametreler
from ders.kumeleme.noktalar import Noktalar, TerimYazici
from ders.temel import Sayilar


class Acilim(Hesap):
    """E adımı `katsayılar @ terimler`, M adımı `terimler @ paylar` çarpımıdır. İlk terim her satırda 1'dir."""

    def __init__(self, noktalar: Noktalar, karisim: Parametreler, yazici: TerimYazici, katsayilar: Sayilar) -> None:
        self._yazici = yazici
        # Bellekte bileşenler başlangıçlardan önce gelir; bileşenler üzerinden toplamak böyle daha hızlıdır.
        self._katsayilar = katsayilar.swapaxes(0, -2).reshape(-1, katsayilar.shape[-1])
        super().__init__(noktalar, karisim, noktalar.orta, sum(self._katsayilar.shape))

    def blok(self, dilim: slice) -> Sayilar:
        return self.noktalar.terimler(self._yazici, self._katsayilar.shape[1], dilim)

    def log_degerleri(self, blok: Sayilar) -> Sayilar:
        log: Sayilar = self._katsayilar @ blok
        return log.reshape(*self.karisim.agirliklar.shape[::-1], -1).swapaxes(0, -2)

    def topla(self, blok: Sayilar, paylar: Sayilar) -> Sayilar:
        paylar = paylar.swapaxes(0, -2)
        toplamlar: Sayilar = blok @ paylar.reshape(-1, blok.shape[1]).T
        return toplamlar.T.reshape(*paylar.shape[:-1], -1).swapaxes(0, -2)
