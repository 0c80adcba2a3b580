"""Bileşen sayısının Bayes bilgi ölçütüyle (BIC) seçimi."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders import gosterim
from ders.kumeleme.arama.ayarlar import Ayarlar, tekrari_denetle
from ders.kumeleme.arama.kurulum import hazirla
from ders.kumeleme.em import log_yogunluk
from ders.temel import Maske, Sayilar, Tamsayilar, ad_listesi, kisaca


@dataclass(frozen=True, eq=False, repr=False)
class BicTablosu(gosterim.Sonuc):
    """`bic_analizi` işlevinin sonucu. Her dizi, denenen her bileşen sayısı için bir değer taşır.

    - `bilesenler`, `puanlar`, `parametreler`, `bic`: bileşen sayısı, uyum puanı, serbest parametre sayısı ve ölçüt.
    - `uzlasan`: kazananla aynı puana varan başlangıç sayısı; kazananın kendisi de sayılır.
    - `coktu`: başlangıçların hepsinde çökme oldu mu? Öyleyse o bileşen sayısı seçilmez.
    - `uyarilar`: atlanan sütunlar, çökmeye yol açan sütunlar, yakınsamayan koşular.
    """

    bilesenler: Tamsayilar
    puanlar: Sayilar
    parametreler: Tamsayilar
    bic: Sayilar
    uzlasan: Tamsayilar
    coktu: Maske
    uyarilar: tuple[str, ...] = ()

    _basamak = {"BIC": 1}  # noqa: RUF012

    @property
    def en_iyi(self) -> int | None:
        """Çökmeyenler arasında ölçütü en düşük olan bileşen sayısı; hepsi çöktüyse `None`."""
        return None if self.coktu.all() else int(self.bilesenler[~self.coktu][self.bic[~self.coktu].argmin()])

    def tablo(self) -> dict[str, Any]:
        """Her bileşen sayısı için bir satır."""
        return {
            "bileşen": self.bilesenler,
            "puan": self.puanlar,
            "parametre": self.parametreler,
            "BIC": self.bic,
            "uzlaşan": self.uzlasan,
            "çöktü": self.coktu,
        }

    def notlar(self) -> list[str]:
        """Seçilen bileşen sayısı ve varsa uyarılar."""
        if self.en_iyi is None:
            return ["Her bileşen sayısında çökme var; hiçbiri seçilmedi.", *self.uyarilar]
        aralarinda = " (çökmeyenler arasında)" if self.coktu.any() else ""
        sinirda = " Bu, denenen en büyük sayı; aralığı genişletin." if self.en_iyi == self.bilesenler[-1] else ""
        return [f"En düşük BIC{aralarinda}: {self.en_iyi} bileşen.{sinirda}", *self.uyarilar]

    def ciz(self) -> "gosterim.Grafik":
        """Ölçütü bileşen sayısına karşı çizer; seçilen sayı halka içindedir, çökenler çizilmez."""
        return gosterim.cizgi_grafigi(
            self.bilesenler,
            {"BIC": np.where(self.coktu, np.nan, self.bic)},
            x_adi="bileşen sayısı",
            y_adi="BIC (düşük olan iyidir)",
            isaretler=None if self.en_iyi is None else [self.en_iyi],
        )


def bic_analizi(tablo: Any, bilesenler: Any = range(1, 9), **ayarlar: Any) -> BicTablosu:
    """Her bileşen sayısı için karışımı kurar ve Bayes bilgi ölçütünü (BIC) hesaplar. Düşük olan iyidir.

    - `bilesenler`: denenecek bileşen sayıları. Tablodaki farklı satırların sayısını aşanlar denenmez. Bunun yerine, bu
      tabloya kurulmuş bir `KarisimModeli` verilirse o model, aynı ayarlarla kurulan başka bileşen sayılarıyla
      karşılaştırılır.
    - `ayarlar`: `KarisimModeli` ayarları (`kovaryans`, `tohum` gibi).

    Tablonun hücre sayısı ile kurulacak model sayısının çarpımı en çok `EN_COK_TEKRAR_HUCRESI` olabilir.

    >>> from ders.kumeleme import bic_analizi
    >>> from sklearn.datasets import load_iris
    >>> sonuc = bic_analizi(load_iris().data, [1, 2, 3], kovaryans="tam")
    >>> print(sonuc.en_iyi, sonuc.bic.round().tolist())
    2 [830.0, 574.0, 581.0]
    """
    if hasattr(bilesenler, "fit"):
        hazir = hazirla(tablo, bilesenler, ayarlar)
        sayilar = range(1, max(8, hazir.ayarlar.bilesen + 1) + 1)
        istenenler = [replace(hazir.ayarlar, bilesen=bilesen) for bilesen in sayilar]
    elif not isinstance(bilesenler, Iterable):
        raise TypeError(f"`bilesenler`, `range(1, 9)` gibi bir sayı dizisi olmalı; {kisaca(bilesenler)} verildi.")
    elif istenenler := sorted({Ayarlar.kur(bilesen, ayarlar) for bilesen in bilesenler}, key=lambda ayar: ayar.bilesen):
        hazir = hazirla(tablo, istenenler[0].bilesen, ayarlar)
    else:
        raise ValueError("`bilesenler` boş; en az bir bileşen sayısı verin.")
    farkli = hazir.farkli_satir_sayisi(istenenler[-1].bilesen)
    denenenler = [ayar for ayar in istenenler if ayar.bilesen <= farkli]
    denenenler[-1].boyutu_denetle(hazir.x.shape[1])
    tekrari_denetle(hazir.x.size, len(denenenler), "bilesenler")

    satirlar = []
    cokenler: list[str] = []
    surenler = []
    for ayar in gosterim.ilerleme(denenenler, "Bileşen sayıları"):
        kurulum = (hazir if ayar == hazir.ayarlar else replace(hazir, ayarlar=ayar, verilen=None)).kurulum()
        karisim = kurulum.karisim
        puan = float(log_yogunluk(hazir.x, karisim).mean())
        bic = karisim.bic(puan, len(hazir.x))
        coktu = bool(kurulum.coken_sutunlar)
        satirlar.append((ayar.bilesen, puan, karisim.parametre_sayisi, bic, kurulum.uzlasan, coktu))
        cokenler += kurulum.coken_sutunlar
        surenler += [str(ayar.bilesen)] if ayar.tolerans and not kurulum.yakinsadi else []

    uyarilar = hazir.secim.notlar()
    if cokenler:
        uyarilar.append(f"Bileşenlerin çöktüğü sütunlar: {ad_listesi(dict.fromkeys(cokenler))}.")
    if surenler:
        uyarilar.append(f"Yakınsamayan bileşen sayıları: {', '.join(surenler)}; `tur` değerini artırın.")
    if len(denenenler) < len(istenenler):
        uyarilar.append(f"Tabloda yalnızca {farkli} farklı satır var; daha çok bileşen denenmedi.")
    bilesen_sayilari, puanlar, parametreler, olcutler, uzlasan, cokmeler = map(np.array, zip(*satirlar, strict=True))
    return BicTablosu(bilesen_sayilari, puanlar, parametreler, olcutler, uzlasan, cokmeler, tuple(uyarilar))
