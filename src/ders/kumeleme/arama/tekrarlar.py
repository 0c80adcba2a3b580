"""Satırların ağırlıkları ve kopyaları. Tamsayı bir ağırlık, satırı o kadar kez yazmakla aynı şeydir."""

from typing import Any

import numpy as np

from ders import girdi
from ders.temel import Dizi, Sayilar, diziye_cevir

_BOLEN_ICIN_SATIR = 20


def agirliklari_oku(cerceve: "girdi.Cerceve", agirlik: Any) -> Sayilar:
    """Kesirli ağırlıklar birer orandır; toplamları, taşıdıkları bilgiye denk satır sayısına (Kish) çekilir."""
    agirlik = cerceve.hizala("`sample_weight`", agirlik)
    satir = cerceve.satir
    try:
        w = diziye_cevir(agirlik).astype(np.float64)
    except (TypeError, ValueError):
        raise ValueError("`sample_weight` sayılardan oluşmalı.") from None
    if w.shape != (satir,):
        raise ValueError(f"`sample_weight`, {satir} satırın her biri için bir sayı içermeli; biçimi {w.shape}.")
    if not (np.isfinite(w) & (w >= 0)).all():
        raise ValueError("`sample_weight` içinde boş, sonsuz ya da eksi değerler var.")
    if not w.any():
        raise ValueError("`sample_weight` bütünüyle sıfır. (Sample weights must contain a non-zero number.)")
    if (w == np.rint(w)).all():
        return w
    w /= w.max()
    return np.asarray(w * w.sum() / (w @ w))


def tekille(x: Dizi, agirlik: Sayilar | None) -> tuple[Dizi, Sayilar]:
    """Birbirinden farklı satırlar ve her birinin toplam ağırlığı. Sonuç, satırların verildiği sıraya bağlı değildir."""
    sira = np.argsort(x[:, 0], kind="stable")
    if not (np.diff(x[sira, 0]) > 0).all():
        sira = np.lexsort(x.T[::-1])
    x = x[sira]
    ayni = ((x[1:] == x[:-1]) | (np.isnan(x[1:]) & np.isnan(x[:-1]))).all(axis=1)
    ilkler = np.flatnonzero(np.append(True, ~ayni))
    return x[ilkler], np.add.reduceat(np.ones(len(x)) if agirlik is None else agirlik[sira], ilkler)


def kopya_sayisi(x: Dizi, agirlik: Sayilar) -> float:
    """Farklı satırları ve ağırlıkları verilen tabloda her gözlemin kaç kez yazıldığı.

    Kopya yeni bir kanıt değildir; sayılırsa BIC her rastlantıya bir bileşen ayırır. Sütunların alabileceği değerler
    satırlardan çok fazlaysa iki satır rastlantıyla aynı çıkmaz, olağan yinelenme sayısı kopyadır. Değilse (birkaç
    evet/hayır sütunu gibi) yalnızca bütün sayımların ortak böleni kopyadır.
    """
    ornek = x[:: max(1, len(x) // 10_000)]
    degerler = np.array([len(np.unique(sutun)) for sutun in ornek.T])
    if len(x) >= _BOLEN_ICIN_SATIR and np.log(degerler).sum() > np.log(50 * len(x)):
        return float(np.median(agirlik))
    # Birkaç farklı satırın sayımları rastlantıyla da aynı sayıya bölünebilir.
    tamsayi = len(x) >= _BOLEN_ICIN_SATIR and (agirlik == np.rint(agirlik)).all()
    return float(np.gcd.reduce(agirlik.astype(np.int64))) if tamsayi else 1.0
