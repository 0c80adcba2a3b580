"""Satırlar arasındaki Öklid uzaklıkları."""

import numpy as np
from numpy.typing import ArrayLike

from ders.kumeleme.noktalar import sayi_matrisi
from ders.temel import Sayilar


def uzakliklar(a: ArrayLike, b: ArrayLike) -> Sayilar:
    """`a` dizisinin her satırından `b` dizisinin her satırına olan Öklid uzaklığı.

    >>> from ders.kumeleme import uzakliklar
    >>> print(uzakliklar([[0, 0], [3, 0]], [[3, 4]]).tolist())
    [[5.0], [4.0]]
    """
    birinci = sonlu_matris(a)
    ikinci = sonlu_matris(b)
    if birinci.shape[1] != ikinci.shape[1]:
        raise ValueError(f"İki dizinin sütun sayıları aynı olmalı; biçimler {birinci.shape} ve {ikinci.shape}.")
    kareler = np.zeros((len(birinci), len(ikinci)))
    fark = np.empty_like(kareler)
    for u, v in zip(birinci.T, ikinci.T, strict=True):
        np.subtract(u[:, None], v, out=fark)
        kareler += np.square(fark, out=fark)
    return np.sqrt(kareler, out=kareler)


def sonlu_matris(x: ArrayLike) -> Sayilar:
    """Satır × sütun biçiminde bir sayı dizisi. Boş hücresi olan satırın uzaklığı tanımsızdır; reddedilir."""
    dizi = np.asfortranarray(sayi_matrisi(x), dtype=np.float64)
    if not np.isfinite(dizi).all():
        raise ValueError("Noktalarda boş (NaN) ya da sonsuz değer var; o satırları çıkarın ya da doldurun.")
    return dizi
