"""Paylar ne kadar kesin ve sert etikete dönünce ne kaybediliyor?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ders import gosterim
from ders.kumeleme.analiz.izdusum import duzlem
from ders.kumeleme.arama.ayarlar import KARARSIZLIK_ESIGI, esigi_denetle
from ders.kumeleme.arama.kurulum import analize_hazirla, kur
from ders.kumeleme.noktalar import dolu_satirlar
from ders.kumeleme.paylar import belirsizlik, sert_etiket, sert_sayim, yumusak_kutle
from ders.temel import Dizi, Maske, Sayilar


@dataclass(frozen=True, eq=False, repr=False)
class Belirsizlik(gosterim.Sonuc):
    """`belirsizlik_analizi` işlevinin sonucu. Bir koşudan da kurulabilir: `Belirsizlik(x, kosu.paylar)`.

    - `x`, `sutunlar`: noktalar ve sütunlarının adları.
    - `paylar`: satır × küme.
    - `esik`: en büyük payı bunun altında kalan nokta kararsız sayılır.
    - `uyarilar`: atlanan sütunlar, çöken ya da yakınsamayan koşu.

    Bütünüyle boş satırlar hiçbir sayıma girmez.
    """

    x: Dizi
    paylar: Sayilar
    sutunlar: Sequence[str] | None = None
    esik: float = KARARSIZLIK_ESIGI
    uyarilar: tuple[str, ...] = ()

    _basamak = 1
    _isaretli = ("sayım − kütle",)

    @cached_property
    def belirsizlikler(self) -> Sayilar:
        """Her satırın belirsizliği: paylarının entropisi."""
        return belirsizlik(self.paylar)

    @cached_property
    def kararsiz(self) -> Maske:
        """Kararsız satırların maskesi. pandas'ta ve NumPy'da `tablo[sonuc.kararsiz]` onları seçer."""
        return np.asarray((self.paylar.max(axis=1) < self.esik) & ~np.isnan(self.x).all(axis=1))

    @cached_property
    def _dolu(self) -> Maske | slice:
        return dolu_satirlar(np.asarray(self.x))

    def tablo(self) -> dict[str, Any]:
        """Her küme için yumuşak kütle, sert sayım ve kararsız nokta sayısı."""
        kutle = yumusak_kutle(self.paylar[self._dolu])
        sayim = sert_sayim(self.paylar[self._dolu])
        return {
            "küme": np.arange(len(kutle)),
            "yumuşak kütle": kutle,
            "sert sayım": sayim,
            "sayım − kütle": sayim - kutle,
            "kararsız": np.bincount(sert_etiket(self.paylar[self.kararsiz]), minlength=len(kutle)),
        }

    def notlar(self) -> list[str]:
        """Kararsız nokta sayısı; ortalama belirsizlik ve onun alabileceği en küçük ve en büyük değer."""
        satir, bilesen = self.paylar[self._dolu].shape
        return [
            f"Kararsız nokta (en büyük pay < {self.esik:g}): {self.kararsiz.sum()} / {satir}.",
            f"Ortalama belirsizlik {gosterim.sayi(self.belirsizlikler[self._dolu].mean())}; "
            f"sert etiketlerle 0, eşit paylarla {gosterim.sayi(math.log(bilesen))} olurdu.",
            *self.uyarilar,
        ]

    def ciz(self, eksenler: Sequence[int | str] | None = None) -> "gosterim.Grafik":
        """Kararsız noktaları, sürgüyle değişen bir eşikle çizer. `eksenler` iki sütunun adı ya da numarasıdır."""
        paylar = self.paylar[self._dolu]
        noktalar, ayarlar = duzlem(np.asarray(self.x)[self._dolu], paylar, self.sutunlar, eksenler)
        return gosterim.kararsizlik_grafigi(noktalar, paylar, esik=self.esik, **ayarlar)


def belirsizlik_analizi(
    tablo: Any, bilesen: Any = None, *, esik: float = KARARSIZLIK_ESIGI, **ayarlar: Any
) -> Belirsizlik:
    """Kararsız noktaları sayar ve yumuşak kütleyi sert sayımla karşılaştırır.

    - `bilesen`: kurulmuş bir `KarisimModeli` ya da kurulacak modelin bileşen sayısı. Verilmezse model seçilir. Model
      verildiyse tablo, onun hiç görmediği satırlardan da oluşabilir.
    - `esik`: en büyük payı bunun altında kalan nokta kararsız sayılır.
    - `ayarlar`: `KarisimModeli` ayarları. Küme numaraları, aynı ayarlarla kurulan modelinkilerle aynıdır.

    >>> from ders.kumeleme import belirsizlik_analizi
    >>> from sklearn.datasets import load_iris
    >>> sonuc = belirsizlik_analizi(load_iris().data, 3, kovaryans="tam")
    >>> print(sonuc.tablo()["sert sayım"], sonuc.kararsiz.sum())
    [50 45 55] 0
    """
    esigi_denetle("esik", esik)
    hazir, ayar, kurulum = analize_hazirla(tablo, bilesen, ayarlar)
    kurulum = kurulum or kur(hazir, ayar)
    x, sutunlar, _ = hazir.kodlama.gorunur(hazir.ham)
    return Belirsizlik(x, kurulum.paylar(hazir.kodlama.kodla(hazir.ham)), sutunlar, esik, tuple(kurulum.uyarilar))
