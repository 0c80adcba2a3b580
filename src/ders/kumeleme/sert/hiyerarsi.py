"""Hiyerarşik kümeleme: birleşme ağacını kurma ve kesme."""

import numpy as np
from numpy.typing import ArrayLike

from ders.kumeleme.sert.uzaklik import uzakliklar
from ders.temel import Sayilar, Tamsayilar, ad_listesi, kisaca, tamsayi_denetle

_KURALLAR = ("ward", "tam", "ortalama", "tek")


def birlesme_agaci(x: ArrayLike, kural: str = "ward") -> Sayilar:
    """Her satırı ayrı bir küme sayarak başlar ve tek küme kalana kadar birbirine en yakın iki kümeyi birleştirir.

    - `kural`: bağlantı kuralı; `"ward"`, `"tam"`, `"ortalama"` ya da `"tek"`.

    Sonuç, SciPy'ın `linkage` işlevininkiyle aynı biçimdedir. Her satırı bir birleşmedir: birleşen iki dalın numaraları,
    yükseklik ve yeni dalın nokta sayısı. Noktalar kendi sıra numaralarını taşır; her yeni dal sıradaki numarayı alır.
    Bütün uzaklıklar bellekte tutulur; gereken yer, satır sayısının karesiyle büyür.

    >>> from ders.kumeleme import birlesme_agaci
    >>> print(birlesme_agaci([[0], [1], [5]], "tek").tolist())
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 4.0, 3.0]]
    """
    if kural not in _KURALLAR:
        raise ValueError(f"`kural` şunlardan biri olmalı: {ad_listesi(_KURALLAR)}; {kisaca(kural)} verildi.")
    us = 2 if kural == "ward" else 1  # Ward'ın formülü, uzaklıkların kareleri üzerindedir.
    ara = uzakliklar(x, x)
    ara **= us
    np.fill_diagonal(ara, np.inf)
    n = len(ara)
    dallar = list(range(n))
    boylar = np.ones(n)
    komsu = ara.argmin(axis=1)  # Her kümenin en yakını ve ona uzaklığı; böylece her adımda bütün çiftler taranmaz.
    en_az = ara.min(axis=1)
    agac = np.empty((n - 1, 4))
    for adim in range(n - 1):
        i = int(en_az.argmin())
        j = int(komsu[i])
        agac[adim] = *sorted([dallar[i], dallar[j]]), en_az[i], boylar[i] + boylar[j]
        # Yeni küme i'nin yerini alır; j, herkese sonsuz uzak sayılarak aradan çıkar.
        ara[i] = ara[:, i] = _yeni_uzakliklar(kural, ara, boylar, i, j)
        ara[i, i] = ara[:, j] = en_az[j] = np.inf
        dallar[i] = n + adim
        boylar[i] += boylar[j]
        komsu[j] = -1
        # Bu kurallarda birleşen küme kimseye parçalarından daha yakın olamaz; ötekilerin en yakını değişmez.
        for no in ((komsu == i) | (komsu == j)).nonzero()[0].tolist():
            komsu[no] = ara[no].argmin()
            en_az[no] = ara[no, komsu[no]]
    agac[:, 2] **= 1 / us
    return agac


def agaci_kes(agac: ArrayLike, k: int | None = None, *, yukseklik: float | None = None) -> Tamsayilar:
    """Ağacın üstteki birleşmelerini yok sayar ve her noktanın küme numarasını verir.

    - `agac`: `birlesme_agaci` işlevinin sonucu.
    - `k`: kalacak küme sayısı.
    - `yukseklik`: kesim yüksekliği. `k` yerine verilir; bundan yüksek birleşmeler yok sayılır.

    Kümeler, ilk noktalarının tablodaki sırasıyla, 0'dan başlayarak numaralanır.

    >>> from ders.kumeleme import agaci_kes, birlesme_agaci
    >>> agac = birlesme_agaci([[0], [1], [5]], "tek")
    >>> print(agaci_kes(agac, 2), agaci_kes(agac, yukseklik=0.5))
    [0 0 1] [0 1 2]
    """
    birlesmeler = np.asarray(agac, dtype=np.float64)
    if birlesmeler.ndim != 2 or birlesmeler.shape[1] != 4:
        raise ValueError("`agac`, `birlesme_agaci` işlevinin döndürdüğü dizi olmalı.")
    n = len(birlesmeler) + 1
    if k is None and yukseklik is not None:
        k = 1 + int(np.sum(birlesmeler[:, 2] > yukseklik))
    elif k is None or yukseklik is not None:
        raise TypeError("`k` ile `yukseklik` argümanlarından tam olarak biri verilmeli.")
    k = tamsayi_denetle("k", k, en_az=1, en_cok=n)
    tepeler = list(range(2 * n - k))  # Her dalın, kesimin altında kalan en üst atası.
    for adim in reversed(range(n - k)):
        for dal in birlesmeler[adim, :2]:
            tepeler[int(dal)] = tepeler[n + adim]
    numaralar: dict[int, int] = {}
    return np.array([numaralar.setdefault(tepe, len(numaralar)) for tepe in tepeler[:n]], dtype=np.intp)


def _yeni_uzakliklar(kural: str, ara: Sayilar, boylar: Sayilar, i: int, j: int) -> Sayilar:
    """i ile j birleşince oluşan kümenin ötekilere uzaklığı, eski uzaklıklardan bulunur (Lance-Williams)."""
    if kural == "tek":
        yeni = np.minimum(ara[i], ara[j])
    elif kural == "tam":
        yeni = np.maximum(ara[i], ara[j])
    elif kural == "ortalama":
        yeni = (boylar[i] * ara[i] + boylar[j] * ara[j]) / (boylar[i] + boylar[j])
    else:
        yeni = boylar * (ara[i] + ara[j] - ara[i, j]) + boylar[i] * ara[i] + boylar[j] * ara[j]
        yeni /= boylar + (boylar[i] + boylar[j])
    return np.asarray(yeni)
