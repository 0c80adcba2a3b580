"""Kullanıcının verdiği argümanların denetimi ve hata iletilerindeki yazılışı."""

from collections.abc import Iterable
from numbers import Integral

_YAZILAN_AD = 8


def tamsayi_denetle(ad: str, deger: object, *, en_az: int, en_cok: int | None = None) -> int:
    """Bir ayarın, sınırlar içinde bir tamsayı olduğunu denetler."""
    if isinstance(deger, bool) or not isinstance(deger, Integral):
        raise TypeError(f"`{ad}` bir tamsayı olmalı; {kisaca(deger)} verildi.")
    sayi = int(deger)
    if sayi < en_az or (en_cok is not None and sayi > en_cok):
        sinir = f"en az {en_az}" if sayi < en_az else f"en çok {en_cok}"
        raise ValueError(f"`{ad}` {sinir} olmalı; {sayi} verildi.")
    return sayi


def kisaca(deger: object) -> str:
    """Bir değerin hata iletisindeki yazılışı. Tablo gibi uzun bir değerin yalnızca türü yazılır."""
    metin = repr(deger)
    return metin if len(metin) <= 60 and "\n" not in metin else f"bir {type(deger).__name__}"


def ad_listesi(adlar: Iterable[object]) -> str:
    """Adları bir iletide kullanılacak biçimde, tırnak içinde sıralar; çok uzun listeyi keser."""
    hepsi = [repr(str(ad)) for ad in adlar]
    kalan = len(hepsi) - _YAZILAN_AD
    return ", ".join(hepsi[:_YAZILAN_AD]) + (f" ve {kalan} tane daha" if kalan > 0 else "")
