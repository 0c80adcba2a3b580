"""Çok sütunlu bir tablonun, kümelerini gösteren bir düzleme izdüşümü."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ders.kumeleme.arama.baslangic import standart_sutunlar
from ders.temel import Dizi, Sayilar
from ders.temel.tablo import iki_degerli_mi

# Bundan çok sütunu olan tabloda iki sütun, ayrımın küçük bir bölümünü gösterebilir.
_DAR_TABLO = 5


def duzlem(x: Dizi, paylar: Sayilar, sutunlar: Sequence[str] | None, eksenler: Any) -> tuple[Dizi, dict[str, Any]]:
    """Çizilecek noktalar ve grafiğin ayarları. Eksen seçilmemişse geniş tablonun yerine izdüşümü çizilir.

    Eksenler, standart sütunlarda küme merkezlerinin en çok yayıldığı yönlerdir. İki kümede ikinci yönü, tek kümede
    ikisini de satırların kendi yayılımı belirler.
    """
    x = np.asarray(x)
    # İki değerli sütunlar noktaları şeritlere ayırır; başka sütun varken kullanılmazlar.
    secilen = np.flatnonzero(~iki_degerli_mi(x))
    secilen = secilen if len(secilen) >= 2 else np.arange(x.shape[1])
    if eksenler is not None or len(secilen) <= _DAR_TABLO:
        return x, {"sutunlar": sutunlar, "eksenler": eksenler}
    z = standart_sutunlar(x[:, secilen])
    merkezler = z @ paylar / np.sqrt(paylar.sum(axis=0) + 1e-9)
    ornek = z[:, :: max(1, len(x) // 1000)]
    yonler = np.linalg.svd(np.hstack([merkezler, 1e-3 * ornek]), full_matrices=False)[0][:, :2]
    onde = np.abs(yonler).round(9).argmax(axis=0)
    yonler = yonler * np.sign(yonler[onde, [0, 1]])
    adlar = [
        f"{no}. yön" + (f" (en çok: {sutunlar[secilen[yer]]})" if sutunlar else "")
        for no, yer in enumerate(onde, start=1)
    ]
    noktalar = np.where(np.isnan(x).all(axis=1, keepdims=True), np.nan, z.T @ yonler)
    return noktalar, {"sutunlar": adlar, "baslik": f"{len(z)} sütunun izdüşümü"}
