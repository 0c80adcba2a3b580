"""Uzun süren işler için ilerleme çubuğu."""

import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

_BEKLEME_SANIYESI = 2.0


def ilerleme(adimlar: Iterable[T], aciklama: str) -> Iterator[T]:
    """`adimlar` içindekileri sırayla verir; iş uzarsa `aciklama` başlıklı bir ilerleme çubuğu açar.

    Kalan süre, çubuk açıldıktan sonraki adımlardan kestirilir. Adım sayısı belli değilse yalnızca bitenler sayılır.
    """
    baslangic = time.monotonic()
    toplam = len(adimlar) if isinstance(adimlar, Sized) else None
    kalanlar = iter(adimlar)
    for biten, adim in enumerate(kalanlar, start=1):
        yield adim
        if biten != toplam and time.monotonic() - baslangic > _BEKLEME_SANIYESI:
            from tqdm import tqdm

            bicim = "{desc}: " + ("%{percentage:.0f} |{bar}| kalan süre {remaining}" if toplam else "{n} tanesi bitti")
            yield from tqdm(kalanlar, aciklama, total=toplam, initial=biten, leave=False, bar_format=bicim)
