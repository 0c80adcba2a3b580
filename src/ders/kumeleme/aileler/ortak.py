"""Ortak kovaryanslı normal dağılım: elipsler eğik durabilir, ama hepsi aynı boyda ve aynı yöndedir."""

import numpy as np

from ders.kumeleme.aileler.tam import Tam, sinira_yukselt
from ders.temel import Maske, Sayilar


class Ortak(Tam):
    """Aynı matris, her bileşen için bir kez yazılır."""

    def kisitla(self, kovaryans: Sayilar, sinir: Sayilar, kutle: Sayilar) -> tuple[Sayilar, Maske]:
        oranlar = kutle / kutle.sum(axis=-2, keepdims=True)
        ortalama = (oranlar[..., None] * kovaryans).sum(axis=-3, keepdims=True)
        ortak, sinirda = sinira_yukselt(ortalama, sinir.max(axis=-2, keepdims=True))
        bilesen = kutle.shape[-2]
        return np.repeat(ortak, bilesen, axis=-3), np.repeat(sinirda, bilesen, axis=-2)

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return bilesen * sutun + sutun * (sutun + 1) // 2

    def en_az_satir(self, sutun: int) -> int:
        return 0
