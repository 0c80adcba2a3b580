"""Kullanıcının tablosundan kurulmuş modele. `KarisimModeli` de analizler de bu yoldan geçer."""

from dataclasses import dataclass
from itertools import compress
from typing import Any, cast

import numpy as np

from ders import girdi
from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.sutunlar import Secim, farkli_degerler, sutunlari_sec
from ders.kumeleme.arama.yaris import Arama, ara, cokme_notu
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.noktalar import ORNEKLEM, dolu_satirlar
from ders.temel import Dizi, Tamsayilar, ad_listesi, dilimler


class Kurulum:
    """Bir aramadan geriye kalanlar. Tablonun satırlarını taşımaz."""

    def __init__(self, arama: Arama, secim: Secim, ayarlar: Ayarlar) -> None:
        kazanan = arama.kazanan
        sira = _merkez_sirasi(kazanan.karisim)
        self.secim = secim
        self.ayarlar = ayarlar
        self.karisim = kazanan.karisim[sira]
        self.baslangic = arama.kazananin_baslangici[sira]
        self.yakinsadi = bool(kazanan.yakinsadi)
        self.uzlasan = arama.uzlasan
        self.coken_sutunlar = tuple(compress(secim.kullanilanlar, np.ravel(kazanan.sinirda.any(axis=0))))
        self.uyarilar = secim.notlar()
        if self.coken_sutunlar:
            self.uyarilar.append(cokme_notu(kazanan, ad_listesi(self.coken_sutunlar)))
        if ayarlar.tolerans and not self.yakinsadi:
            self.uyarilar.append(f"En iyi başlangıç {ayarlar.tur} turda yakınsamadı; `tur` değerini artırın.")

    def oku(self, tablo: Any) -> Dizi:
        """Yeni bir tablonun, modele giren sütunları."""
        return self.secim.sec(girdi.sayisal_tablo(tablo, self.secim.adlar, kimin="KarisimModeli")[0])


@dataclass(frozen=True, eq=False)
class HazirTablo:
    """Modele giren sütunlar: `tumu` bütün satırları, `x` yalnızca en az bir hücresi dolu olanları taşır."""

    tumu: Dizi
    x: Dizi
    secim: Secim
    ayarlar: Ayarlar
    verilen: Kurulum | None = None  # Kullanıcının kurulmuş modeli.

    def kurulum(self) -> Kurulum:
        """Verilen model; verilmediyse bu tabloya şimdi kurulan."""
        return self.verilen or Kurulum(ara(self.x, self.secim.alt_sinir, self.ayarlar), self.secim, self.ayarlar)

    def farkli_satir_sayisi(self, yeter: int) -> int:
        """Birbirinden farklı satırların sayısı; `yeter` kadar bulununca sayım durur."""
        if len(farkli_degerler(self.x[: 4 * yeter, 0])) >= yeter:
            return yeter
        gorulen: set[bytes] = set()
        for dilim in dilimler(len(self.x), ORNEKLEM):
            gorulen.update(map(bytes, np.nan_to_num(self.x[dilim] + 0.0, nan=np.inf)))
            if len(gorulen) >= yeter:
                return yeter
        return len(gorulen)


def hazirla(tablo: Any, model: Any, ayarlar: dict[str, Any]) -> HazirTablo:
    """Tabloyu okur ve denetler. `model`, bileşen sayısı ya da kurulmuş bir `KarisimModeli` olabilir."""
    if hasattr(model, "fit") and hasattr(model, "bilesen"):
        if ayarlar:
            raise TypeError(f"Model verildiğinde onun ayarları kullanılır; {ad_listesi(ayarlar)} ayrıca verilemez.")
        kurulum = kurulumu_al(model)
        tumu = kurulum.oku(tablo)
        return HazirTablo(tumu, dolu_satirlar(tumu), kurulum.secim, kurulum.ayarlar, kurulum)
    ayar = Ayarlar.kur(model, ayarlar)
    ham, adlar = girdi.sayisal_tablo(tablo)
    ayar.boyutu_denetle(len(adlar))
    dolular = dolu_satirlar(ham)
    secim = sutunlari_sec(dolular, adlar, ayar.aile)
    tumu = secim.sec(ham)
    hazir = HazirTablo(tumu, dolu_satirlar(tumu) if secim.atlananlar else dolular, secim, ayar)
    if (farkli := hazir.farkli_satir_sayisi(ayar.bilesen)) < ayar.bilesen:
        raise ValueError(
            f"Tabloda birbirinden farklı yalnızca {farkli} satır var; {ayar.bilesen} bileşen kurulamaz. "
            "`bilesen` değerini azaltın."
        )
    return hazir


def kurulumu_al(model: Any) -> Kurulum:
    """Bir `KarisimModeli` nesnesinin kurulumu."""
    if not hasattr(model, "kurulum_"):
        from sklearn.exceptions import NotFittedError

        raise NotFittedError("Model henüz kurulmadı; önce `fit(tablo)` çağırın.")
    return cast(Kurulum, model.kurulum_)


def _merkez_sirasi(karisim: Karisim) -> Tamsayilar:
    """Bileşenlerin merkezlerine göre sırası; böylece küme numaraları başlangıca bağlı kalmaz."""
    adim = 1e-4 * np.sqrt(karisim.varyanslar.min(axis=0))  # Bundan yakın merkezlerde sonraki sütuna bakılır.
    return np.lexsort(np.rint((karisim.merkezler - karisim.merkezler.min(axis=0)) / adim).T[::-1])
