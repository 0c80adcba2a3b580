"""Karışımın uydurulacağı satırlar, ağırlıkları ve bileşenlerin ailesi."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders.kumeleme.aileler.aile import Aile
from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.em import em, log_yogunluk, m_adimi
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.kosu import Kosu
from ders.kumeleme.noktalar import ORNEKLEM, Noktalar, orneklem
from ders.temel import Akis, Dizi, Sayilar, Tamsayilar, dilimler

_TURUN_YUKU = 3_000_000


@dataclass(frozen=True, eq=False)
class Problem:
    x: Dizi
    alt_sinir: Sayilar
    aile: Aile
    agirlik: Sayilar | None = None

    @property
    def sayimlar(self) -> Sayilar:
        """Her satırın kaç gözlem sayıldığı."""
        return np.ones(len(self.x)) if self.agirlik is None else self.agirlik

    @property
    def gozlem(self) -> float:
        return len(self.x) if self.agirlik is None else float(self.agirlik.sum())

    def sec(self, satirlar: Any) -> "Problem":
        return replace(self, x=self.x[satirlar], agirlik=None if self.agirlik is None else self.agirlik[satirlar])

    def ornekle(self, boy: int, akis: Akis, *, uclarla: bool = False) -> "Problem":
        """`boy` kadar satır. `uclarla`, onlardan çok uzak satırların bir bölümünü de katar: küçük bir küme kaçmasın."""
        if len(self.x) <= boy:
            return self
        secilen: Any = orneklem(len(self.x), boy, akis)
        if self.agirlik is not None:  # Bir satırın seçilme şansı ağırlığıyla orantılıdır.
            secilen = np.searchsorted(self.agirlik.cumsum() / self.gozlem, (np.arange(boy) + akis.dizi(boy)) / boy)
        if uclarla:
            secilen = np.append(secilen, self._uclar(self.x[secilen], boy // 100, akis))
        return replace(self, x=self.x[secilen].astype(np.float64), agirlik=None)

    def basla(self, paylar: Sayilar) -> Karisim:
        """Başlangıç × satır × bileşen biçimindeki paylardan, koşmaya hazır karışımlar."""
        if self.agirlik is not None:
            paylar = paylar * (self.agirlik / self.agirlik.mean())[:, None]
        karisim = m_adimi(self.x, paylar, self.alt_sinir, aile=self.aile)
        self.aile.gevset(karisim, self.alt_sinir, len(self.x))
        return karisim

    def sigan(self, baslangiclar: Karisim) -> Karisim:
        """Bir tur çok pahalıysa (çok sütun, çok boş hücre) başlangıçların yalnızca ilk birkaçı."""
        is_yuku = len(self.x) * self.aile.hesap(Noktalar(self.x), baslangiclar[0]).genislik
        return baslangiclar[: max(2, _TURUN_YUKU // is_yuku)]

    def kos(self, baslangic: Karisim, ayarlar: Ayarlar, *, yaris: bool = True, gecmis: bool = False) -> Kosu:
        return em(
            self.x,
            baslangic,
            tur=ayarlar.tur,
            alt_sinir=self.alt_sinir,
            tolerans=ayarlar.tolerans,
            gecmis=gecmis,
            yaris=yaris,
            agirlik=self.agirlik,
        )

    def puan(self, karisim: Karisim) -> float:
        return float(np.average(log_yogunluk(self.x, karisim), weights=self.agirlik))

    def _uclar(self, ornek: Dizi, adet: int, akis: Akis) -> Tamsayilar:
        dolu = np.sum(~np.isnan(ornek), axis=0)
        alt, ust = np.take_along_axis(np.sort(ornek, axis=0), np.array([dolu // 100, dolu - 1 - dolu // 100]), axis=0)
        uzaklar = []
        for dilim in dilimler(len(self.x), ORNEKLEM):
            blok = self.x[dilim]
            disarida = (blok < 2 * alt - ust) | (blok > 2 * ust - alt)  # Ortadaki aralıktan, kendi boyundan fazla uzak.
            satirlar = dilim.start + np.flatnonzero(disarida.any(axis=1) if disarida.any() else [])
            uzaklar.append(satirlar[orneklem(len(satirlar), adet, akis)])
        hepsi = np.concatenate(uzaklar)
        return hepsi[orneklem(len(hepsi), adet, akis)]
