"""Türleri farklı sütunlar: her sütun öbeği kendi ailesini kullanır ve öbekler bir bileşenin içinde bağımsızdır.

Bu yüzden öbeklerin log yoğunlukları toplanır, yeterli istatistikleri yan yana dizilir.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ders.kumeleme.aileler.aile import Aile, Hesap, Parametreler
from ders.kumeleme.noktalar import Noktalar
from ders.temel import Dizi, Maske, Sayilar


@dataclass(frozen=True)
class Karma(Aile):
    """Merkezler bütün sütunları taşır. Değişkenlikler, öbeklerinkinin düzleştirilip uç uca eklenmiş hâlidir."""

    aileler: tuple[Aile, ...]
    genislikler: tuple[int, ...]  # Her öbeğin sütun sayısı.
    yigilan: tuple[
        int, ...
    ] = ()  # Bir kümenin tek bir değerde yığıldığı, dolayısıyla sınıra dayanması olağan sütunlar.

    def hesap(self, noktalar: Noktalar, karisim: Parametreler) -> Hesap:
        birler = np.ones_like(karisim.agirliklar)
        hesaplar: list[Hesap] = []
        for aile, sutunlar, parca in self._parcalar(karisim):  # Ağırlık, toplama yalnızca bir kez girmeli.
            hesaplar.append(
                aile.hesap(noktalar.parca(sutunlar), replace(parca, agirliklar=birler) if hesaplar else parca)
            )
        return _Hesaplar(noktalar, karisim, noktalar.orta, sum(hesap.genislik for hesap in hesaplar), hesaplar)

    def kestir(self, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Sayilar, Sayilar, Maske]:
        assert isinstance(hesap, _Hesaplar)
        sinir = np.broadcast_to(alt_sinir, hesap.noktalar.sutun)
        obekler = zip(self.aileler, hesap.hesaplar, _araliklar(hesap.boylar), self._sutunlar, strict=True)
        kestirimler = [aile.kestir(ic, toplamlar[..., yer], sinir[sutunlar]) for aile, ic, yer, sutunlar in obekler]
        merkezler, degiskenlikler, sinirda = (_ekle(toplamlar, diziler) for diziler in zip(*kestirimler, strict=True))
        sinirda[..., list(self.yigilan)] = False
        return merkezler, degiskenlikler, sinirda

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return sum(aile.parametre_sayisi(bilesen, d) for aile, d in zip(self.aileler, self.genislikler, strict=True))

    def varyanslar(self, karisim: Parametreler) -> Sayilar:
        return np.concatenate([aile.varyanslar(parca) for aile, _, parca in self._parcalar(karisim)], axis=-1)

    def bagimsiz(self, varyanslar: Sayilar) -> Sayilar:
        obekler = zip(self.aileler, self._sutunlar, strict=True)
        return _ekle(varyanslar, [aile.bagimsiz(varyanslar[..., sutunlar]) for aile, sutunlar in obekler])

    def en_az_satir(self, sutun: int) -> int:
        return max(aile.en_az_satir(d) for aile, d in zip(self.aileler, self.genislikler, strict=True))

    def gevset(self, karisim: Parametreler, alt_sinir: Sayilar, satir: int) -> None:
        for aile, sutunlar, parca in self._parcalar(karisim):
            aile.gevset(parca, alt_sinir[sutunlar], satir)

    def sadelestir(self, karisim: Parametreler, satir: float) -> Aile:
        return replace(self, aileler=tuple(aile.sadelestir(parca, satir) for aile, _, parca in self._parcalar(karisim)))

    @cached_property
    def _sutunlar(self) -> list[slice]:
        return _araliklar(self.genislikler)

    @cached_property
    def _bicimler(self) -> list[tuple[int, ...]]:
        return [aile.bagimsiz(np.ones(d)).shape for aile, d in zip(self.aileler, self.genislikler, strict=True)]

    def _parcalar(self, karisim: Parametreler) -> list[tuple[Aile, slice, Parametreler]]:
        """Her öbeğin ailesi, sütunları ve parametreleri. Parametreler kopya değildir."""
        yerler = _araliklar([math.prod(bicim) for bicim in self._bicimler])
        parcalar = []
        for aile, sutunlar, yer, bicim in zip(self.aileler, self._sutunlar, yerler, self._bicimler, strict=True):
            degiskenlikler = karisim.degiskenlikler[..., yer].reshape(*karisim.agirliklar.shape, *bicim)
            parcalar.append(
                (aile, sutunlar, Parametreler(karisim.agirliklar, karisim.merkezler[..., sutunlar], degiskenlikler))
            )
        return parcalar


@dataclass
class _Hesaplar(Hesap):
    hesaplar: list[Hesap]
    boylar: tuple[int, ...] = ()  # Her öbeğin istatistik sayısı.

    def blok(self, dilim: slice) -> list[Any]:
        return [hesap.blok(dilim) for hesap in self.hesaplar]

    def log_degerleri(self, blok: list[Any]) -> Sayilar:
        log, *otekiler = (hesap.log_degerleri(ic) for hesap, ic in zip(self.hesaplar, blok, strict=True))
        for oteki in otekiler:
            log += oteki
        return log

    def topla(self, blok: list[Any], paylar: Sayilar) -> Sayilar:
        toplamlar = [hesap.topla(ic, paylar) for hesap, ic in zip(self.hesaplar, blok, strict=True)]
        self.boylar = tuple(toplam.shape[-1] for toplam in toplamlar)
        return np.concatenate(toplamlar, axis=-1)


def _araliklar(boylar: Sequence[int]) -> list[slice]:
    return [slice(bas, son) for bas, son in pairwise(accumulate(boylar, initial=0))]


def _ekle(ornek: Sayilar, diziler: Sequence[Dizi]) -> Dizi:
    """Dizileri, bileşen ekseninden sonrasını düzleştirerek uç uca ekler."""
    bas = ornek.shape[:-1]
    return np.concatenate([dizi.reshape(*bas, math.prod(dizi.shape[len(bas) :])) for dizi in diziler], axis=-1)
