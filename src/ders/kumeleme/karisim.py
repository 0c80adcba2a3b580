"""Bir karışımın parametreleri."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders.kumeleme.aileler import AILELER
from ders.kumeleme.aileler.aile import Aile, Parametreler
from ders.temel import Sayilar


@dataclass(eq=False)
class Karisim(Parametreler):
    """Bir karışım: bileşenlerin ağırlıkları ve her birinin dağılımı.

    - `agirliklar`: bileşen başına bir sayı; toplamları 1'dir.
    - `merkezler`: bileşen × sütun.
    - `degiskenlikler`: köşegen modelde bileşen × sütun, tam modelde bileşen × sütun × sütun.
    - `aile`: bileşenlerin dağılım ailesi. Verilmezse `degiskenlikler` dizisinin biçiminden anlaşılır.

    Birçok karışım birlikte tutulabilir: o zaman her dizinin başında bir eksen daha olur ve `karisim[i]` birini seçer.
    """

    aile: Aile = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self.aile = self.aile or AILELER["tam" if self.tam else "kosegen"]

    @property
    def tam(self) -> bool:
        """Bileşenler, sütunlar arasındaki kovaryansı da taşıyor mu?"""
        return self.degiskenlikler.ndim > self.merkezler.ndim

    @property
    def varyanslar(self) -> Sayilar:
        """Her bileşenin her sütundaki değişkenliği (varyansı); tam modelde kovaryans matrislerinin köşegeni."""
        return self.aile.varyanslar(self)

    @property
    def elipsler(self) -> Sayilar:
        """Bileşenleri çizmek için gereken yayılım: varsa kovaryans matrisleri, yoksa varyanslar."""
        return self.degiskenlikler if self.tam else self.varyanslar

    @property
    def parametre_sayisi(self) -> int:
        """Serbest parametre sayısı. Ağırlıkların toplamı belli olduğundan biri sayılmaz."""
        bilesen, sutun = self.merkezler.shape[-2:]
        return int(bilesen - 1 + self.aile.parametre_sayisi(bilesen, sutun))

    def bic(self, puan: float, satir: float) -> float:
        """Bayes bilgi ölçütü; düşük olan iyidir. `puan` uyum puanı, `satir` onun ölçüldüğü satır sayısıdır."""
        return float(self.parametre_sayisi * np.log(satir) - 2 * satir * puan)

    def __getitem__(self, secim: Any) -> "Karisim":
        return Karisim(self.agirliklar[secim], self.merkezler[secim], self.degiskenlikler[secim], self.aile)

    def __setitem__(self, secim: Any, yeni: "Karisim") -> None:
        self.agirliklar[secim] = yeni.agirliklar
        self.merkezler[secim] = yeni.merkezler
        self.degiskenlikler[secim] = yeni.degiskenlikler
