"""Kurulmuş bir modelin okunur özeti."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders import gosterim
from ders.kumeleme.analiz.profil import aykiri_notu
from ders.kumeleme.arama.kararlilik import YENIDEN_ORNEKLEME
from ders.kumeleme.arama.kurulum import Kurulum
from ders.kumeleme.karisim import Karisim
from ders.temel import Dizi, Sayilar, Tamsayilar

# Kararlılığı bunun altında kalan küme için özet uyarır; R'deki fpc paketinin de önerdiği düzeydir.
KARARLI_KUME = 0.75


@dataclass(frozen=True, eq=False, repr=False)
class ModelOzeti(gosterim.Sonuc):
    """`KarisimModeli.ozet` yönteminin sonucu.

    - `karisim`, `sutunlar`: her kümenin ağırlığı, merkezi ve değişkenliği; modele giren sütunların adları.
    - `uyarilar`: tablonun altına yazılan cümleler.
    - `bilesenler`, `kararlilik`: her kümenin bileşen sayısı ve kararlılığı.

    Model seçilerek kurulduysa yazdırılan tabloda her küme bir satırdır; merkezler yine `dataframe()` içindedir. Bileşen
    sayısı da kovaryans da verildiyse kararlılık ölçülmez ve `None` olur.
    """

    karisim: Karisim
    sutunlar: tuple[str, ...]
    uyarilar: tuple[str, ...]
    bilesenler: Tamsayilar
    kararlilik: Sayilar | None

    _basamak = {"kararlılık": 2}  # noqa: RUF012

    def tablo(self) -> dict[str, Any]:
        """Her küme ve sütun için bir satır."""
        kume, sutun = self.karisim.merkezler.shape
        tablo = {
            "küme": np.repeat(np.arange(kume), sutun),
            "ağırlık": np.repeat(self.karisim.agirliklar, sutun),
            "sütun": list(self.sutunlar) * kume,
            "merkez": self.karisim.merkezler.ravel(),
            "sapma": np.sqrt(self.karisim.varyanslar).ravel(),
        }
        return tablo if self.kararlilik is None else {**tablo, "kararlılık": np.repeat(self.kararlilik, sutun)}

    def notlar(self) -> list[str]:
        """Seçilen model, rakibi, sütunların türleri ve uyarılar."""
        return list(self.uyarilar)

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Her kümenin ağırlığını ve ölçüldüyse kararlılığını çizer. `ayarlar`, `cubuk_grafigi` işlevine aktarılır."""
        seriler = {"ağırlık": self.karisim.agirliklar}
        if self.kararlilik is not None and len(self.kararlilik) > 1:
            seriler["kararlılık"] = self.kararlilik
            ayarlar = {"taban": KARARLI_KUME, "taban_adi": "kararlılık eşiği", **ayarlar}
        adlar = [f"küme {no}" for no in range(len(self.bilesenler))]
        return gosterim.cubuk_grafigi(adlar, seriler, **{"x_adi": "pay", "basamak": 2, **ayarlar})

    def gorunen(self) -> tuple[dict[str, Any], list[str]]:
        if self.kararlilik is None:
            return super().gorunen()
        kumeler = {"küme": np.arange(len(self.bilesenler)), "ağırlık": self.karisim.agirliklar}
        return {**kumeler, "bileşen": self.bilesenler, "kararlılık": self.kararlilik}, self.notlar()


def ozetle(kurulum: Kurulum, kumeler: Karisim, sutunlar: list[str], aykirilar: Dizi) -> ModelOzeti:
    uzlasma = f"{len(kurulum.baslangic_puanlari)} başlangıcın {kurulum.uzlasan} tanesi kazananla aynı puana vardı."
    secim = _secim_notlari(kurulum) if kurulum.ayarlar.serbest else [uzlasma]
    turler = kurulum.kodlama.tur_notlari() if kurulum.ayarlar.serbest or not kurulum.kodlama.yalin else []
    notlar = (*secim, *aykiri_notu(aykirilar), *turler, *kurulum.uyarilar)
    return ModelOzeti(kumeler, tuple(sutunlar), notlar, np.bincount(kurulum.kumeler), kurulum.kararlilik)


def _secim_notlari(kurulum: Kurulum) -> list[str]:
    def model(kovaryans: str, bilesen: int, kume: int) -> str:
        bicim = f'"{kovaryans}" kovaryansla ' if kurulum.kodlama.genislikler[0] else ""
        return f"{bicim}{bilesen} bileşen, {kume} küme"

    notlar = [f"Seçilen model: {model(kurulum.kovaryans, len(kurulum.kumeler), kurulum.kume_sayisi)}."]
    if kurulum.kume_sayisi == 1 and kurulum.ayarlar.bilesen is None:
        notlar.insert(0, "Tabloda birbirinden ayrılan gruplar bulunmadı.")
    if rakip := kurulum.rakip:
        uyari = " Fark küçük; veri bu ikisi arasında karar vermiyor." if rakip.bic_farki < 6 else ""
        rakibin_adi = model(rakip.kovaryans, rakip.bilesen, rakip.kume)
        notlar.append(f"Rakibi: {rakibin_adi}; BIC {gosterim.sayi(rakip.bic_farki, 1)} geride.{uyari}")
    if kurulum.kararlilik is not None and kurulum.kume_sayisi > 1:
        notlar.append(f"Kararlılık, kümenin {YENIDEN_ORNEKLEME} yeniden örneklemede bulunan eşiyle benzerliğidir.")
        if oynaklar := ", ".join(map(str, np.flatnonzero(kurulum.kararlilik < KARARLI_KUME))):
            notlar.append(f"Kararlılığı {KARARLI_KUME} altında kalan kümelere güvenmeyin: {oynaklar}.")
    return notlar
