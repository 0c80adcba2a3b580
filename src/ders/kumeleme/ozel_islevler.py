"""NumPy'da bulunmayan iki matematiksel işlev. SciPy tarayıcıda olmadığı için burada hesaplanırlar."""

import math

import numpy as np

from ders.temel import Sayilar

# Stirling serisinde 1/x, 1/x³, 1/x⁵, ... terimlerinin katsayıları.
_STIRLING = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360)
_KAYDIRMA = 8


def log_gama(x: Sayilar) -> Sayilar:
    """Pozitif sayılar için log Γ(x).

    Stirling serisi yalnızca büyük sayılarda isabetlidir; küçükler, Γ(x + 1) = x Γ(x) eşitliğiyle oraya taşınır.
    """
    kucuk = x < _KAYDIRMA
    y = x + _KAYDIRMA * kucuk
    ters_kare = 1 / (y * y)
    seri: Sayilar | float = 0.0
    for katsayi in reversed(_STIRLING):
        seri = seri * ters_kare + katsayi
    log: Sayilar = (y - 0.5) * np.log(y) - y + math.log(2 * math.pi) / 2 + seri / y
    log[kucuk] -= np.log((x[kucuk] + np.arange(_KAYDIRMA)[:, None]).prod(axis=0))
    return log


def ki_kare_esigi(serbestlik: int, olasilik: float) -> float:
    """Ki-kare dağılan bir sayının, küçük bir `olasilik` ile aştığı değer.

    a = serbestlik / 2 olsun. 2y değerini aşma olasılığı; b = a, a − 1, ... ≥ 1 için yᵇ⁻¹ e⁻ʸ / Γ(b) terimlerinin
    toplamıdır. Serbestlik tekse buna erfc(√y) eklenir. İlk terim, aynı zamanda y noktasındaki yoğunluktur.
    """
    a = serbestlik / 2
    b = np.arange(a, 0.75, -1)
    log_gamalar = log_gama(b)
    hedef = math.log(olasilik)
    y = a + math.sqrt(-2 * a * hedef) - hedef  # Laurent-Massart sınırı: aranan değer bundan küçüktür.
    adim = y
    while abs(adim) > 1e-10 * y:  # Olasılığın logaritması üzerinde Newton adımları.
        kuyruk = np.exp((b - 1) * math.log(y) - y - log_gamalar).sum() + serbestlik % 2 * math.erfc(math.sqrt(y))
        yogunluk = math.exp((a - 1) * math.log(y) - y - math.lgamma(a))
        adim = (math.log(kuyruk) - hedef) * kuyruk / yogunluk
        y += adim
    return float(2 * y)
