"""Başarının neyle ölçüleceği: ölçüt, ona verilecek tahminler, hangi yönün iyi olduğu ve taban çizgisi."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ders.gosterim.metin import oran
from ders.temel import Dizi, Sayilar, Tablo

# Önem, ALE ve adillik sonuçlarındaki güven aralıklarının düzeyi.
GUVEN_DUZEYI = 0.95

# (gerçek değerler, tahminler) -> bir sayı
Olcut: TypeAlias = Callable[[Dizi, Dizi], float]


@dataclass(frozen=True)
class Olcum:
    """`tahmin` bir tablodan, `olcut` işlevinin `gercek` ile karşılaştıracağı değerleri üretir."""

    olcut: Olcut
    gercek: Dizi
    tahmin: Callable[[Tablo], Dizi]
    yon: int  # Büyük değer iyiyse 1, küçük değer iyiyse -1.
    ad: str = ""
    taban: float | None = None  # Her satıra aynı yanıtı veren modelin aldığı değer.


def dene(olcut: Olcut, gercek: Dizi, tahmin: Dizi) -> float:
    """Ölçütün değeri. Ölçüt bu girdileri kabul etmiyorsa ya da onlarda tanımsızsa NaN."""
    return float(hepsini_dene(olcut, [(gercek, tahmin)])[0])


def hepsini_dene(olcut: Olcut, girdiler: Iterable[tuple[Dizi, Dizi]]) -> Sayilar:
    """Birçok girdi için `dene`. Uyarı süzgeçlerini her biri için yeniden kurmak, ölçütün kendisinden uzun sürerdi."""
    degerler = []
    with warnings.catch_warnings(action="error"), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.simplefilter("ignore", FutureWarning)
        for gercek, tahmin in girdiler:
            try:
                degerler.append(float(olcut(gercek, tahmin)))
            except (ValueError, TypeError, IndexError, ZeroDivisionError, Warning):
                degerler.append(np.nan)
    return np.array(degerler)


def yonu_bul(olcut: Olcut, gercek: Dizi, iyi: Dizi) -> int:
    """İyi tahminleri, aynı tahminlerin yanlış satırlara dağıtılmışıyla karşılaştırır. Ölçüt ayırt edemiyorsa 0."""
    # Her farklı değerden birkaç satır yeter; seyrek bir sınıf da böylece dışarıda kalmaz.
    ilkler = np.unique(gercek, return_index=True)[1]
    sira = ilkler[:: max(1, len(ilkler) // 1000)].repeat(2)
    fark = dene(olcut, gercek[sira], iyi[sira]) - dene(olcut, gercek[sira], np.roll(iyi[sira], len(sira) // 2, axis=0))
    return int(fark > 0) - int(fark < 0)


def dogruluk(gercek: Dizi, tahmin: Dizi) -> float:
    """Doğru tahminlerin payı."""
    return float(np.count_nonzero(gercek == tahmin) / len(gercek))


def brier(gercek: Dizi, olasiliklar: Sayilar) -> float:
    """Olasılıkların karesel hatası. `gercek` sınıf numaralarıdır; iki sınıfta yalnızca ikincinin olasılığı verilir."""
    artik = olasiliklar - (gercek if olasiliklar.ndim == 1 else gercek[:, None] == np.arange(olasiliklar.shape[1]))
    return float(np.square(artik).sum() / len(gercek))


def r_kare(gercek: Dizi, tahmin: Sayilar) -> float:
    """Belirleme katsayısı: hep ortalamayı söylemenin karesel hatasından modelin giderdiği pay."""
    return 1 - oran(np.square(gercek - tahmin).mean(), gercek.var() if np.ptp(gercek) else 0)
