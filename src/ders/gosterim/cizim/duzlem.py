"""Nokta bulutu çizen grafiklerin ortak düzlemi: iki sütun, çizilecek satırlar ve eksenler."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import eksen
from ders.gosterim.cizim.ipucu import Satir, sayisi
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kapsam, orneklem, sayilar, serpinti
from ders.gosterim.cizim.tuval import Tuval
from ders.gosterim.cizim.yazi import ondalik
from ders.gosterim.cizim.yigin import yigin_boyu
from ders.temel import Dizi, Tamsayilar
from ders.temel.tablo import iki_degerli_mi, standartlastir


class Duzlem:
    """Bir tablonun iki sütunu. Tek sütunlu tabloda noktalar, üst üste binmesinler diye düşeyde serpilir.

    `eksenler` verilmemişse `kumeler` etiketlerinin en iyi ayrıldığı iki sütun seçilir.
    """

    def __init__(
        self,
        tuval: Tuval,
        x: ArrayLike,
        sutunlar: Sequence[str] | None,
        eksenler: Sequence[int | str] | None,
        *,
        kumeler: Tamsayilar | None = None,
        en_cok: int = 2000,
        toplam: int | None = None,
    ) -> None:
        tablo = np.asarray(x)
        tablo = tablo[:, None] if tablo.ndim == 1 else tablo
        if tablo.ndim != 2 or not tablo.size:
            raise ValueError(f"Noktalar satır × sütun biçiminde, dolu bir dizi olmalı; verilen biçim: {tablo.shape}.")
        self.adet, genislik = tablo.shape
        adlar = [f"sütun {sira}" for sira in range(genislik)] if sutunlar is None else adlari_al(sutunlar)
        boylari_denetle(genislik, "sütun", {"sutunlar": adlar})
        if kumeler is not None:
            boylari_denetle(self.adet, "nokta", {"paylar ya da etiketler": kumeler})
        if eksenler is None:
            eksenler = (0, 1) if kumeler is None or genislik <= 2 else _en_iyi_ayiranlar(tablo, kumeler)
        if yabancilar := [sutun for sutun in eksenler if isinstance(sutun, str) and sutun not in (sutunlar or ())]:
            raise ValueError(f"Çizilecek sütunlar modelde yok: {yabancilar}. Modeldeki sütunlar: {adlar}.")
        yerler = [list(sutunlar or ()).index(sutun) if isinstance(sutun, str) else sutun for sutun in eksenler]
        self.eksenler = yerler if genislik > 1 else [0]
        if len(eksenler) != 2 or not all(-genislik <= sira < genislik for sira in self.eksenler):
            raise ValueError(f"`eksenler`, 0 ile {genislik - 1} arasında iki sütun numarası olmalı.")
        self.adlar = [adlar[sira] for sira in self.eksenler]

        if kumeler is not None and genislik > 2:
            tuval.notlar.append(f"Kümeler {ondalik(genislik)} sütunla kuruldu; burada ikisi görünüyor.")
        noktalar = sayilar(tablo[:, self.eksenler])
        tam = np.flatnonzero(~np.isnan(noktalar).any(axis=1))
        if len(tam) < self.adet:
            tuval.notlar.append(f"Değeri eksik olan {ondalik(self.adet - len(tam))} satır çizilmedi.")
        self.satirlar = tam[tuval.ornekle(len(tam), en_cok, "nokta", toplam)]
        self.x = noktalar[self.satirlar, 0]
        self.y = noktalar[self.satirlar, 1] if genislik > 1 else serpinti(len(self.satirlar))
        self.nokta_alani = float(np.clip(900 / np.sqrt(1 + len(self.satirlar)), 18, 70).round())
        self.kalabalik = yigin_boyu(self.x, self.y)

    def kanallar(self, x: ArrayLike = (), y: ArrayLike = ()) -> dict[str, Any]:
        """`x` ve `y` alanlarının eksenleri; noktaları ve ayrıca verilen değerleri kapsar."""
        yatay = eksen(alt.X, "x", self.adlar[0], kapsam(self.x, x))
        if len(self.adlar) == 1:
            return {"x": yatay, "y": eksen(alt.Y, "y", "", [-1.6, 1.6], labels=False, grid=False)}
        return {"x": yatay, "y": eksen(alt.Y, "y", self.adlar[1], kapsam(self.y, y))}

    def ipucu_satirlari(self, grup_adi: str = "") -> list[Satir]:
        """Bir noktanın grubu ve çizilen sütunlardaki değerleri."""
        return [(grup_adi, "datum.grup"), *((ad, sayisi(alan)) for ad, alan in zip(self.adlar, "xy", strict=False))]

    def __str__(self) -> str:
        dusey = f", düşey eksen: {self.adlar[1]}" if len(self.adlar) > 1 else ""
        return f"{ondalik(self.adet)} nokta; yatay eksen: {self.adlar[0]}{dusey}"


def _en_iyi_ayiranlar(tablo: Dizi, kumeler: Tamsayilar) -> list[int]:
    """Kümeleri en iyi ayıran sütun ile onun göstermediği ayrımı en iyi gösteren sütun, tablodaki sıralarıyla."""
    satirlar = orneklem(len(tablo), 5000)
    x = sayilar(tablo[satirlar])
    kume = kumeler[satirlar]
    dolu = ~np.isnan(x)
    iki_degerli = iki_degerli_mi(x)
    x = standartlastir(np.where(dolu, x, np.nansum(x, axis=0) / np.maximum(1, dolu.sum(axis=0))))

    def kumeler_arasi_varyans(sutunlar: Dizi) -> Dizi:
        toplamlar = np.array([np.bincount(kume, sutun) for sutun in sutunlar.T])
        varyans: Dizi = toplamlar**2 @ (1 / np.maximum(1, np.bincount(kume))) / len(x)
        # Sabit sütun en sona kalır. İki değerli sütun da noktaları iki çizgiye dizer ve küme varmış gibi gösterir.
        return np.where(x.any(axis=0), varyans.round(9) - 2 * iki_degerli, -3)

    birinci = int(kumeler_arasi_varyans(x).argmax())
    artik = kumeler_arasi_varyans(x - np.outer(x[:, birinci], x[:, birinci] @ x / len(x)))
    artik[birinci] = -np.inf
    return sorted([birinci, int(artik.argmax())])


def kume_adlari(adet: int) -> list[str]:
    """Göstergede görünen küme adları."""
    return [f"küme {sira}" for sira in range(adet)]
