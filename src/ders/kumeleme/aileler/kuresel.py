"""Küresel normal dağılım: bir bileşenin bütün sütunlarda tek bir varyansı vardır.

Yalnızca sütunlar aynı birimle ölçüldüyse anlamlıdır; sonucu birimlere bağlı olan tek aile budur.
"""

import numpy as np

from ders.kumeleme.aileler.kosegen import Kosegen
from ders.temel import Sayilar


class Kuresel(Kosegen):
    """Değişkenlikler, köşegen ailedeki gibi bileşen × sütun biçimindedir."""

    def kisitla(self, varyanslar: Sayilar, sinir: Sayilar, gozlenen: Sayilar) -> tuple[Sayilar, Sayilar]:
        gozlenen = np.broadcast_to(gozlenen, varyanslar.shape)
        ortak = np.vecdot(varyanslar, gozlenen) / gozlenen.sum(axis=-1)
        return np.broadcast_to(ortak[..., None], varyanslar.shape), sinir.max(axis=-1, keepdims=True)

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return bilesen * (sutun + 1)
