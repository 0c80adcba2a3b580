"""Açıklanan karar: modelin kendi seçimi ya da puanın bir eşiği aşması."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ders.gosterim.metin import deger_metni
from ders.temel import Maske, Tablo, kisaca
from ders.yorumlama.kara_kutu.partiler import puanla, sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu

Karar = Callable[[Tablo], Maske]


def kesin_karar(model: KaraKutu, esik: Any) -> tuple[Karar, str] | None:
    """Her kayıt için tek başına verilebilen karar ve 1 kararının anlamı; böyle bir karar yoksa `None`."""
    if esik is not None and not (isinstance(esik, Real) and np.isfinite(float(esik))):
        raise ValueError(f"`esik` sonlu bir sayı olmalı; {kisaca(esik)} verildi.")
    if esik is None and model.siniflar:
        return partial(puanla, model.karar), f"model {model.sinifin_adi()} sınıfını seçiyor"
    esik = 0.5 if esik is None and model.olasilik_islevi_mi() else esik
    return None if esik is None else (partial(_asiyor_mu, model, esik), f"puan > {deger_metni(esik)}")


def gereken_karar(model: KaraKutu, esik: Any) -> tuple[Karar, str]:
    """`kesin_karar` gibidir, ama karar belli değilse eşik ister."""
    karar = kesin_karar(model, esik)
    if karar is None:
        raise ValueError(
            "Model bir karar değil, bir sayı veriyor. Hangi değerin üstünün 1 sayılacağını `esik=` ile verin."
        )
    return karar


def komsuluk_karari(model: KaraKutu, esik: Any) -> tuple[Karar, str]:
    """Kararı satır × komşu biçiminde veren işlev. Kesin bir karar yoksa her komşu, öteki komşularla karşılaştırılır."""
    if isinstance(esik, str):
        if esik != "ortanca":
            raise ValueError(f'`esik` sonlu bir sayı ya da "ortanca" olmalı; {kisaca(esik)} verildi.')
        sinif = f" ({model.sinifin_adi()} sınıfı için)" if model.siniflar else ""
        return partial(_ust_yarida_mi, model), f"puan{sinif}, komşuların ortancasını aşıyor"
    return kesin_karar(model, esik) or (partial(_asiyor_mu, model, None), "puan, komşuların ortalamasını aşıyor")


def _asiyor_mu(model: KaraKutu, esik: float | None, komsular: Tablo) -> Maske:
    puanlar = sayisal_puanla(model.puan, komsular)
    return puanlar > (puanlar.mean(axis=1, keepdims=True) if esik is None else esik)


def _ust_yarida_mi(model: KaraKutu, komsular: Tablo) -> Maske:
    puanlar = sayisal_puanla(model.puan, komsular)
    ortanca = np.median(puanlar, axis=1, keepdims=True)
    # Puanların yarısından çoğu tavandaysa ortancayı kimse aşamaz; o zaman tavandakiler üst yarı sayılır.
    return np.asarray((puanlar > ortanca) | (puanlar == puanlar.max(axis=1, keepdims=True)))
