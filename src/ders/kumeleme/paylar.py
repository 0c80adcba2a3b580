"""Sorumluluk paylarının özetleri. Paylar satır × bileşen biçimindedir; başta bir eksen daha olabilir."""

import numpy as np
from numpy.typing import ArrayLike

from ders.temel import Sayilar, Tamsayilar


def sert_etiket(paylar: ArrayLike) -> Tamsayilar:
    """Her satırın en büyük payı hangi bileşendeyse onun numarası; eşitlikte ilki.

    >>> from ders.kumeleme import sert_etiket
    >>> print(sert_etiket([[0.98, 0.01, 0.01], [0.40, 0.38, 0.22]]))
    [0 0]
    """
    return np.asarray(np.argmax(paylar, axis=-1))


def belirsizlik(paylar: ArrayLike) -> Sayilar:
    """Her satırın belirsizliği: paylarının doğal logaritmayla hesaplanan entropisi. Bütün pay tek bileşendeyse 0'dır.

    >>> from ders.kumeleme import belirsizlik
    >>> print(belirsizlik([[1.0, 0.0], [0.5, 0.5]]).round(4).tolist())
    [0.0, 0.6931]
    """
    p = np.asarray(paylar, dtype=np.float64)
    terimler = np.log(np.maximum(p, np.finfo(np.float64).tiny))
    terimler *= p
    return np.asarray(0.0 - terimler.sum(axis=-1))


def yumusak_kutle(paylar: ArrayLike) -> Sayilar:
    """Her bileşenin bütün satırlardaki paylarının toplamı."""
    return np.asarray(np.asarray(paylar, dtype=np.float64).sum(axis=-2))


def sert_sayim(paylar: ArrayLike) -> Tamsayilar:
    """Her bileşenin sert etiketini taşıyan satır sayısı."""
    return np.asarray(sert_paylar(sert_etiket(paylar), np.shape(paylar)[-1]).sum(axis=-2), dtype=int)


def sert_paylar(etiketler: ArrayLike, bilesen: int) -> Sayilar:
    """`etiketler` dizisini, `bilesen` sütunlu paylara çevirir: satırın payı kendi kümesinde 1, ötekilerde 0 olur.

    >>> from ders.kumeleme import sert_paylar
    >>> print(sert_paylar([1, 0], 2).tolist())
    [[0.0, 1.0], [1.0, 0.0]]
    """
    uyelik = np.asarray(etiketler)[..., None, :] == np.arange(bilesen)[:, None]
    return np.asarray(uyelik, dtype=np.float64).mT
