"""EM'nin bir dağılım ailesinden bekledikleri.

Dizilerin başında bir başlangıç ekseni daha olabilir. Bir blokta satırlar son eksendedir: paylar bileşen × satır
biçiminde durur. Böylece işlemci uzun ve bitişik sayı dizileri üzerinde çalışır.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ders.kumeleme.noktalar import Noktalar
from ders.temel import Dizi, Maske, Sayilar

# Kütlelere eklenir; hiç satırı kalmayan bileşende sıfıra bölünmez.
SIFIRA_BOLME_PAYI = 1e-9
# "Karelerin ortalaması − ortalamanın karesi" farkı, ilk terimin bu katından küçükse yuvarlama hatasından ibarettir.
YUVARLAMA = 1e-13
# Aynı farkta, (merkez − kaynak)² / varyans oranının basamak sayısı kadar basamak kaybedilir. Bu kadarı göze alınır.
EN_BUYUK_UZAKLIK = 1e7
_ORTAK_YAYILIM_PAYI = 0.05


@dataclass(eq=False)
class Parametreler:
    agirliklar: Sayilar
    merkezler: Sayilar
    degiskenlikler: Sayilar


@dataclass
class Hesap(ABC):
    """Bir karışımın, satırların üzerinden bir geçişi. Parametrelere bağlı katsayılar bir kez, kurulurken bulunur."""

    noktalar: Noktalar
    karisim: Parametreler
    kaynak: Sayilar  # Toplamlar, satırların bu noktadan farkı (z) üzerinden alınır.
    genislik: int  # Bir satır için bellekte tutulan sayı adedi; blokların boyunu belirler.

    @abstractmethod
    def blok(self, dilim: slice) -> Any:
        """Dilimdeki satırlar, aşağıdaki iki yöntemin kullanacağı biçimde."""

    @abstractmethod
    def log_degerleri(self, blok: Any) -> Sayilar:
        """E adımı için log(ağırlık × yoğunluk) değerleri, bileşen × satır."""

    @abstractmethod
    def topla(self, blok: Any, paylar: Sayilar) -> Sayilar:
        """M adımı için yeterli istatistikler, bileşen × istatistik. İlki, payların toplamıdır (kütle)."""


class Aile(Protocol):
    """Bileşenlerin dağılımı: log yoğunluğu, yeterli istatistikleri ve parametreleri."""

    def hesap(self, noktalar: Noktalar, karisim: Parametreler) -> Hesap:
        """Bu karışımla satırları doğru işleyen en hızlı yol."""

    def kestir(self, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Sayilar, Sayilar, Maske]:
        """Yeterli istatistiklerden merkezler, değişkenlikler ve hangi sütunların alt sınıra dayandığı."""

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        """Ağırlıklar dışındaki serbest parametrelerin sayısı."""

    # Aşağıdakiler, sütunları bağımsız sayan bir aileye göre yazılmıştır.

    def varyanslar(self, karisim: Parametreler) -> Sayilar:
        """Her bileşenin her sütundaki varyansı."""
        return karisim.degiskenlikler

    def bagimsiz(self, varyanslar: Sayilar) -> Sayilar:
        """Sütunları bağımsız ve varyansları bunlar olan bileşenlerin değişkenlikleri."""
        return varyanslar

    def donustur(self, degiskenlikler: Sayilar, a: Sayilar) -> Sayilar:
        """Satırlar `a` matrisiyle çarpılsaydı bileşenlerin alacağı değişkenlikler."""
        return degiskenlikler @ a.T**2

    def en_az_satir(self, sutun: int) -> int:
        """Bundan az satırı olan bileşen ya çöker ya da rastlantıya uyar."""
        return 2

    def gevset(self, karisim: Parametreler, alt_sinir: Sayilar, satir: int) -> None:
        """Başlangıçlarda, çökmüş olarak yola çıkacak bileşenlere ortak yayılımdan biraz katar ki kurtulabilsinler."""
        dar = (self.varyanslar(karisim) < 2 * alt_sinir).any(axis=-1)
        dar |= karisim.agirliklar < self.en_az_satir(len(alt_sinir)) / satir
        if dar.any():
            ortak = np.einsum("bk,bk...->b...", karisim.agirliklar, karisim.degiskenlikler)
            karisim.degiskenlikler[dar] += _ORTAK_YAYILIM_PAYI * ortak[dar.nonzero()[0]]

    def sadelestir(self, karisim: Parametreler, satir: float) -> "Aile":
        """Bu karışımda BIC cezasını karşılamayan parametreleri atılmış aile."""
        return self

    def bagli_sutunlar(self, x: Dizi, alt_sinir: Sayilar) -> dict[int, tuple[Sayilar, float]]:
        """Öbürlerinden hesaplanabildiği için ailenin alamayacağı sütunların yerleri, katsayıları ve sabitleri."""
        return {}
