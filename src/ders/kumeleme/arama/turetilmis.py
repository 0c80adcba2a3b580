"""Öbür sütunlardan hesaplanmış sütunların bulunması: toplamlar, birim çevirmeleri, oranlar ve çarpımlar.

Böyle bir sütun yeni bir şey söylemez; ama satırları ince şeritlere dizer ve karışım her şeridi bir küme sanar.
"""

import numpy as np

from ders.kumeleme.noktalar import ORNEKLEM, orneklem
from ders.temel import Akis, Dizi, Sayilar

# Artığı, kendi sapmasının bundan büyük bir payı olan sütuna yakından bakmak gerekmez.
_KABA_ARTIK = 0.05


def turetilmisler(x: Dizi, adimlar: Sayilar) -> list[int]:
    """Öncekilerin doğrusal birleşimi ya da kuvvetlerinin çarpımı olan sütunların yerleri.

    Hesap, her satırda sütunun kendi adımı içinde tutmalıdır. Adımı NaN verilen sütun yalnızca kaynak olabilir.
    """
    x = x[orneklem(len(x), ORNEKLEM, Akis(0))].astype(np.float64)
    bulunanlar: list[int] = []
    for logaritmayla in (False, True):
        gecerli = x > 0 if logaritmayla else ~np.isnan(x)
        sutunlar = np.setdiff1d(np.flatnonzero(gecerli.mean(axis=0) > 0.8), bulunanlar)
        ornek = x[gecerli[:, sutunlar].all(axis=1)][:, sutunlar]
        if len(sutunlar) < 2 or len(ornek) < 2 * len(sutunlar) + 10:
            continue
        z = np.log(ornek) if logaritmayla else ornek.copy()
        z -= z.mean(axis=0)
        boylar = np.linalg.norm(z, axis=0) + 1e-300
        for yer in np.flatnonzero(np.abs(np.diagonal(np.linalg.qr(z / boylar, mode="r"))) < _KABA_ARTIK):
            # Logaritmadaki artık, değerle çarpılınca sütunun kendi birimine döner.
            soz = ornek[:, yer] if logaritmayla else np.ones(len(z))
            kaynaklar = np.column_stack([np.ones(len(z)), z[:, :yer] / boylar[:yer]]) * soz[:, None]
            hedef = z[:, yer] * soz
            artiklar = hedef - kaynaklar @ np.linalg.lstsq(kaynaklar, hedef)[0]
            if np.abs(artiklar).max() < 0.75 * adimlar[sutunlar[yer]]:
                bulunanlar.append(int(sutunlar[yer]))
    return bulunanlar
