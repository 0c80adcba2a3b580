"""Kullanıcının tablosunun karışım modeline hazırlanması."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders import girdi
from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.kodlama import Kodlama
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.arama.sutun_turleri import farkli_degerler
from ders.kumeleme.arama.sutunlar import SutunSecimi
from ders.kumeleme.arama.tekrarlar import agirliklari_oku
from ders.kumeleme.noktalar import ORNEKLEM, dolu_satirlar
from ders.temel import Dizi, Sayilar, dilimler

# Tamsayı ağırlıklar, tabloyu bundan büyütmüyorsa satırlar yinelenerek uygulanır: sonuç birebir aynı olur.
_YINELENEN_HUCRE = 2**22


@dataclass(frozen=True, eq=False)
class HazirTablo:
    """`ham` tablonun bütün satırlarını, `problem` yalnızca modelin kurulacağı satırları taşır."""

    ham: Dizi
    dizin: Any  # Bir pandas tablosunun dizini; başka tablolarda `None`.
    kodlama: Kodlama
    problem: Problem
    egitim: Dizi  # `problem` içindeki satırların ham hâli.

    def farkli_satir_sayisi(self, yeter: int) -> int:
        """Birbirinden farklı satırların sayısı; `yeter` kadar bulununca sayım durur."""
        x = self.problem.x
        if len(farkli_degerler(x[: 4 * yeter, 0])) >= yeter:
            return yeter
        gorulen: set[bytes] = set()
        for dilim in dilimler(len(x), ORNEKLEM):
            gorulen.update(map(bytes, np.nan_to_num(x[dilim] + 0.0, nan=np.inf)))
            if len(gorulen) >= yeter:
                return yeter
        return len(gorulen)


def hazirla(tablo: Any, ayarlar: Ayarlar, agirlik: Any = None) -> HazirTablo:
    """Tabloyu okur, sütunlarını seçer ve istenen modelin ona kurulabileceğini denetler."""
    cerceve = girdi.Cerceve(tablo)
    if agirlik is not None:
        agirlik = agirliklari_oku(cerceve, agirlik)
    ayarlar.boyutu_denetle(len(cerceve))
    secim = SutunSecimi(cerceve, agirlik, ayarlar)
    kodlama, ham = secim.sec()
    egitim, agirlik = (secim.x, secim.agirlik) if ayarlar.serbest else _yinele(secim.x, secim.agirlik)
    hazir = hazir_tablo(ham, cerceve.dizin, kodlama, ayarlar.kovaryans or "kosegen", egitim, agirlik)
    if ayarlar.bilesen and (farkli := hazir.farkli_satir_sayisi(ayarlar.bilesen)) < ayarlar.bilesen:
        raise ValueError(
            f"Tabloda birbirinden farklı yalnızca {farkli} satır var; {ayarlar.bilesen} bileşen kurulamaz. "
            "`bilesen` değerini azaltın."
        )
    return hazir


def hazir_tablo(
    ham: Dizi, dizin: Any, kodlama: Kodlama, kovaryans: str, egitim: Dizi, agirlik: Sayilar | None = None
) -> HazirTablo:
    x = kodlama.kodla(egitim)
    dolu = dolu_satirlar(x)
    agirlik = None if agirlik is None or (agirlik == 1).all() else agirlik
    problem = Problem(x, kodlama.alt_sinir, kodlama.aile(kovaryans), agirlik).sec(dolu)
    if not len(problem.x):
        raise ValueError("Tablonun bütün hücreleri boş.")
    return HazirTablo(ham, dizin, kodlama, problem, egitim[dolu])


def _yinele(x: Dizi, agirlik: Sayilar | None) -> tuple[Dizi, Sayilar | None]:
    if agirlik is None or (agirlik != np.rint(agirlik)).any() or agirlik.sum() * x.shape[1] > _YINELENEN_HUCRE:
        return x, agirlik
    return np.repeat(x, agirlik.astype(np.intp), axis=0), None
