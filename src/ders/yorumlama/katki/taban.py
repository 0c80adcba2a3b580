"""Varsayılan taban: her sütunda eğitim tablosunun dağılımına benzeyen küçük bir örneklem."""

from collections.abc import Collection, Iterator

import numpy as np

from ders.temel import Dizi, Tablo, satir_sayisi, satirlari_sec
from ders.temel.tablo import standartlastir

_ADAY_SAYISI = 2000


def dengeli_orneklem(tablo: Tablo, kategorik: Collection[str], adet: int, tohum: int) -> Tablo:
    """Rastgele `adet` satırla başlar; her birini, örneklemi tabloya en çok benzeten adayla değiştirir.

    Düz rastgele örneklemin sütun ortalamaları tablonunkilerden sapar ve bu sapma doğrudan katkı paylarına geçer.
    """
    toplam = satir_sayisi(tablo)
    if toplam <= adet:
        return tablo
    adaylar = np.random.default_rng(tohum).choice(toplam, min(toplam, _ADAY_SAYISI), replace=False)
    ozetler = [ozet for ad, x in tablo.items() for ozet in _ozetler(x[adaylar], adet, kategorik=ad in kategorik)]
    f = standartlastir(np.column_stack([np.zeros(len(adaylar)), *ozetler]))

    # Özetlerin tablodaki ortalaması sıfırdır; demek ki seçilen satırlardaki toplamı sıfıra yaklaştırmalıyız.
    secilen = np.arange(adet)
    sapma = f[:adet].sum(axis=0)
    kareler = np.square(f).sum(axis=1)
    for yer in range(adet):
        sapma -= f[secilen[yer]]
        bedel = np.round(kareler + 2 * (f @ sapma), 6)  # Yuvarlama, eşitliği her makinede aynı adaya bırakır.
        bedel[np.delete(secilen, yer)] = np.inf
        secilen[yer] = bedel.argmin()
        sapma += f[secilen[yer]]
    return satirlari_sec(tablo, np.sort(adaylar[secilen]))


def _ozetler(x: Dizi, adet: int, *, kategorik: bool) -> Iterator[Dizi]:
    """Ortalamaları tutturulunca sütunun dağılımı da aşağı yukarı tutturulmuş olan sayılar."""
    degerler, yerler, sayimlar = np.unique(x, return_inverse=True, return_counts=True)
    if kategorik:  # Örneklemde bir satırlık bile yeri olmayan kategoriler dengelenemez.
        yield from (yerler == no for no in np.flatnonzero(sayimlar * adet >= len(x)))
        return
    yuzdelik = ((sayimlar.cumsum() - sayimlar / 2) / len(x) - 0.5)[yerler]
    yield from (yuzdelik**us for us in range(1, min(4, len(degerler))))
    if x.dtype.kind in "iuf" and np.isfinite(x).all():
        yield x.astype(np.float64)
