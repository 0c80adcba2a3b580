"""Hiçbir kümeye uymayan satırların bulunması."""

from dataclasses import replace

import numpy as np

from ders.kumeleme.arama.kodlama import Kodlama
from ders.kumeleme.em import log_yogunluk
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.ozel_islevler import ki_kare_esigi
from ders.temel import Dizi, Maske, Sayilar

_KOMSU = 5
_YALNIZLIK_KATI = 3
# Modele uyan bir tabloda, yanlışlıkla aykırı sayılan bir satır çıkma olasılığı.
_YANLIS_ALARM = 0.001


def yalniz_satirlar(z: Sayilar) -> Maske:
    """Komşularına, en seyrek onda birlik dilimdeki satırlardan bile kat kat uzak olanlar. Bir model gerektirmez.

    Bunlar aramaya katılırsa ya bir bileşeni kendilerine ayırır ya da bir kümenin yayılımını şişirirler.
    """
    if len(z) < 6 * _KOMSU or not z.shape[1]:
        return np.zeros(len(z), dtype=bool)
    alt, orta, ust = np.nanquantile(z, [0.05, 0.5, 0.95], axis=0)
    z = np.nan_to_num((z - orta) / np.where(ust > alt, ust - alt, np.inf))
    boylar = np.vecdot(z, z)
    uzakliklar = z @ (-2 * z.T)
    uzakliklar += boylar
    uzakliklar.partition(_KOMSU, axis=1)
    kareler = uzakliklar[:, _KOMSU] + boylar
    # Tek sütunda olağan kuyruklar da seyrektir; uzaklık, sütunun kendi genişliğinin yanında da büyük olmalı.
    return np.asarray(kareler > max(_YALNIZLIK_KATI**2 * np.quantile(kareler, 0.9), 0.25))


def aykiri_satirlar(x: Dizi, karisim: Karisim, kodlama: Kodlama, gozlem: float) -> Maske:
    """Ölçümleri ve sayımları, her bileşenin merkezine rastlantıyla olamayacak kadar uzak olanlar."""
    olcum, sayim, _ = kodlama.genislikler
    x = np.where(np.arange(x.shape[1]) < olcum + sayim, x, np.nan) if kodlama.genislikler[-1] else x
    dolu = ~np.isnan(x)
    # Log yoğunluğun merkezdekinden farkının iki katı, dolu hücre sayısı kadar serbestlikle ki-kare dağılır.
    serbestlikler = np.maximum(dolu.sum(axis=1), 1)
    esikler = np.zeros(x.shape[1] + 1)
    for serbestlik in np.flatnonzero(np.bincount(serbestlikler)).tolist():
        esikler[serbestlik] = ki_kare_esigi(serbestlik, _YANLIS_ALARM / max(gozlem, 1))
    esik = esikler[serbestlikler]
    supheli = np.arange(len(x))
    for no in np.argsort(-karisim.agirliklar):
        tek = replace(karisim[no : no + 1], agirliklar=np.ones(1))
        if len(supheli):
            tepe = log_yogunluk(np.where(dolu[supheli], tek.merkezler, np.nan), tek)
            supheli = supheli[2 * (tepe - log_yogunluk(x[supheli], tek)) > esik[supheli]]
    return np.isin(np.arange(len(x)), supheli)
