"""Gradyan inişiyle eğitilen, cezasız lojistik model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ders import gosterim
from ders.temel import Sayilar, Tablo, Tamsayilar
from ders.temel.tablo import matris

_EN_KUCUK_SAPMA = 1e-9


@dataclass(frozen=True, repr=False, eq=False)
class LojistikModel(gosterim.Sonuc):
    """`lojistik_egit` işlevinin sonucu. Puanlar, verilen `tablo` içindeki sütunlarla aynı biçimde döner.

    - `girdiler`, `agirliklar`: girdilerin adları ve standartlaştırılmış ölçekteki katsayıları.
    - `kesisim`: sabit terim.
    - `ortalamalar`, `sapmalar`: girdilerin eğitimdeki ortalamaları ve standart sapmaları.
    - `turet`: her puanlamadan önce türetilmiş girdileri yeniden hesaplayan işlev.
    """

    girdiler: list[str]
    agirliklar: Sayilar
    kesisim: float
    ortalamalar: Sayilar
    sapmalar: Sayilar
    turet: Callable[[Tablo], Tablo]

    _isaretli = ("ağırlık",)

    def log_oran(self, tablo: Tablo) -> Sayilar:
        """Log-oran: sigmoidden önceki ağırlıklı toplam."""
        tablo = self.turet(tablo)
        toplam: Any = self.kesisim
        for ad, ortalama, egim in zip(self.girdiler, self.ortalamalar, self.agirliklar / self.sapmalar, strict=True):
            toplam = toplam + egim * (tablo[ad] - ortalama)
        return np.asarray(toplam)

    def puan(self, tablo: Tablo) -> Sayilar:
        """Etiketin 1 olma olasılığı."""
        return _sigmoid(self.log_oran(tablo))

    def karar(self, tablo: Tablo) -> Tamsayilar:
        """Puan $1/2$ değerini aşıyorsa 1, aşmıyorsa 0."""
        return (self.puan(tablo) > 0.5).astype(int)

    def tablo(self) -> dict[str, Any]:
        """Sabit terim ve her girdinin ağırlığı."""
        return {"girdi": ["(kesişim)", *self.girdiler], "ağırlık": np.r_[self.kesisim, self.agirliklar]}

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Ağırlıkları, mutlak değerce büyükten küçüğe çizer. `ayarlar`, `cubuk_grafigi` işlevine aktarılır."""
        sira = np.argsort(-np.abs(self.agirliklar), kind="stable")
        adlar = [self.girdiler[no] for no in sira]
        return gosterim.cubuk_grafigi(adlar, self.agirliklar[sira], **{"x_adi": "ağırlık", **ayarlar})


def lojistik_egit(
    egitim: Tablo,
    girdiler: Sequence[str],
    etiket: str,
    *,
    turet: Callable[[Tablo], Tablo] = dict,
    tur: int = 300,
    adim: float = 0.3,
) -> LojistikModel:
    """Lojistik modeli eğitir: girdileri standartlaştırır, sıfır ağırlıklardan başlayıp gradyan inişi yapar.

    - `egitim`, `girdiler`: eğitim tablosu ve modele girecek sayısal sütunların adları.
    - `etiket`: yalnızca 0 ve 1 içeren etiket sütununun adı.
    - `turet`: tabloyu alıp türetilmiş sütunları eklenmiş hâlini döndüren işlev; verilmezse tablo olduğu gibi kalır.
      Model onu her puanlamadan önce çağırır; böylece açıklama yöntemlerinin değiştirdiği kayıtlar tutarlı kalır.
    - `tur`, `adim`: ortalama log kaybı üzerinde atılacak adım sayısı ve adım büyüklüğü (öğrenme oranı).

    >>> from ders.veri import GIRDILER, abone_bolmesi, abone_turetici
    >>> from ders.yorumlama import lojistik_egit
    >>> egitim, _, sinama = abone_bolmesi(20260218)
    >>> model = lojistik_egit(egitim, GIRDILER, "supheli", turet=abone_turetici(egitim))
    >>> print(f"{(model.karar(sinama) == sinama['supheli']).mean():.4f}")
    0.8016
    """
    x = matris(turet(egitim), girdiler)
    y = np.asarray(egitim[etiket])
    if not np.isin(y, (0, 1)).all():
        raise ValueError(f"`{etiket}` sütunu yalnızca 0 ve 1 değerlerini içermeli.")
    if bozuk := [ad for ad, sutun in zip(girdiler, x.T, strict=True) if not np.isfinite(sutun).all()]:
        raise ValueError(f"Şu girdilerde boş ya da sonsuz değer var: {', '.join(bozuk)}.")
    ortalamalar = x.mean(axis=0)
    sapmalar = np.maximum(x.std(axis=0), _EN_KUCUK_SAPMA)
    z = np.column_stack([np.ones(len(x)), (x - ortalamalar) / sapmalar])
    w = np.zeros(z.shape[1])
    for _ in range(tur):
        w -= adim * ((_sigmoid(z @ w) - y) @ z) / len(z)
    return LojistikModel(list(girdiler), w[1:], float(w[0]), ortalamalar, sapmalar, turet)


def _sigmoid(z: Sayilar) -> Sayilar:
    # Sınır sonucu değiştirmez, yalnızca `exp` işlevinin taşmasını önler.
    olasilik: Sayilar = 1 / (1 + np.exp(np.minimum(-z, 700)))
    return olasilik
