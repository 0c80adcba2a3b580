"""Katkı paylarının ve tek özniteliği bozmanın sonucu."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders import gosterim
from ders.gosterim.metin import anlamli
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, ad_listesi, satirlari_sec
from ders.yorumlama.satirlar import deger_matrisi, en_buyuk_sutun, ortak_deger, satir_etiketleri


@dataclass(frozen=True, repr=False, eq=False)
class Katki(gosterim.Sonuc):
    """Her satırda her sütunun katkı payı ya da tek özniteliği bozma değeri. `sonuc[i]` tek bir satırın sonucunu verir.

    - `paylar`: satır × sütun biçiminde dizi.
    - `sutunlar`: sütunların ya da sütun gruplarının adları.
    - `puan`: her satırın puanı.
    - `taban_puani`: taban kayıtların ortalama puanı.
    - `hata`: koalisyonlar ya da taban örneklendiyse her payın, ikisini de kapsayan standart hatası (bütçe onu ölçmeye
      yetmediyse NaN); paylar tamsa `None`.
    - `degerler`: açıklanan satırların kendi değerleri.
    - `satir_no`: satırların verilen tablodaki, 0'dan başlayan sıra numaraları.
    - `dizin`: satırlar bir pandas tablosundan geldiyse onların dizini; tabloda sıra numarasının yerine yazılır.
    - `sinif`: bir sınıflandırıcıda, puanı açıklanan sınıf.
    - `toplanir`: payların toplamı puan farkını veriyor mu? Tek özniteliği bozmada vermez.
    - `aciklama`: payların nasıl hesaplandığını söyleyen cümleler.

    Satırlarda farklı sınıflar açıklanmışsa `sinif` ve `taban_puani`, satır başına bir değer taşıyan dizilerdir.
    """

    paylar: Sayilar
    sutunlar: list[str]
    puan: Sayilar
    taban_puani: Any
    degerler: Tablo
    satir_no: Tamsayilar
    aciklama: tuple[str, ...]
    hata: Sayilar | None = None
    sinif: Any = None
    toplanir: bool = True
    dizin: Any = None

    _isaretli = ("pay",)

    @property
    def ilk_sutun(self) -> Dizi:
        """Her satırda payı mutlak değerce en büyük sütun (eşitlikte önce gelen); bütün paylar sıfırsa `None`."""
        return en_buyuk_sutun(self.paylar, self.sutunlar)

    def __getitem__(self, satirlar: Any) -> "Katki":
        secim = np.atleast_1d(np.arange(len(self.puan))[satirlar])
        return replace(
            self,
            paylar=self.paylar[secim],
            puan=self.puan[secim],
            degerler=satirlari_sec(self.degerler, secim),
            satir_no=self.satir_no[secim],
            hata=None if self.hata is None else self.hata[secim],
            taban_puani=ortak_deger(self.taban_puani, secim),
            sinif=ortak_deger(self.sinif, secim),
            dizin=None if self.dizin is None else self.dizin[secim],
        )

    def tablo(self) -> dict[str, Any]:
        """Satır başına, mutlak değerce büyükten küçüğe dizilmiş paylar."""
        satir = np.repeat(np.arange(len(self.puan)), len(self.sutunlar))
        sutun = np.argsort(-np.abs(self.paylar), axis=1, kind="stable").ravel()
        tablo = {
            **satir_etiketleri(self.satir_no, self.dizin, self.sinif, satir),
            "sütun": np.array(self.sutunlar, dtype=object)[sutun],
            "değer": deger_matrisi(self.degerler, self.sutunlar)[satir, sutun],
            "pay": self.paylar[satir, sutun],
        }
        return tablo if self.hata is None else {**tablo, "hata": self.hata[satir, sutun]}

    def notlar(self) -> list[str]:
        """Taban puanı ve payların nasıl hesaplandığı."""
        if np.ndim(self.sinif):
            tabanlar = dict(zip(self.sinif, self.taban_puani, strict=True))
            liste = ", ".join(f"{sinif!r} için {anlamli(puan)}" for sinif, puan in tabanlar.items())
            return [f"Taban puanı {liste}.", *self.aciklama]
        puan = f", satırın puanı {anlamli(self.puan[0])}" if len(self.puan) == 1 else ""
        return [f"Taban puanı {anlamli(self.taban_puani)}{puan}.", *self.aciklama]

    def ciz(self, satir: int | None = None, **ayarlar: Any) -> "gosterim.Grafik":
        """Tek satırın paylarını şelale, birçok satırınkileri arı sürüsü (beeswarm) olarak çizer.

        `satir` verilirse yalnızca o sıra numarasındaki satır çizilir. Tek özniteliği bozmanın değerleri uç uca
        eklenemediği için tek satırda çubukla gösterilir. `ayarlar` (`baslik` gibi), `selale_grafigi`,
        `ari_surusu_grafigi` ya da `cubuk_grafigi` işlevine aktarılır.
        """
        secilen = self if satir is None else self[satir]
        if len(secilen.puan) > 1:
            ayarlar = {"x_adi": self._payin_adi, "paneller": self._paneller, **ayarlar}
            return gosterim.ari_surusu_grafigi(self.sutunlar, self.paylar, self.degerler, **ayarlar)
        if self.toplanir:
            degerler = deger_matrisi(secilen.degerler, self.sutunlar)[0]
            return gosterim.selale_grafigi(
                self.sutunlar, secilen.paylar[0], secilen.taban_puani, degerler=degerler, **ayarlar
            )
        return self._cubuklar(secilen.paylar[0], {"x_adi": self._payin_adi, **ayarlar})

    def ortalama_ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Her sütunun ortalama mutlak payını çizer. `ayarlar`, `cubuk_grafigi` işlevine aktarılır.

        Hata çizgileri, satırların örneklenmesinden gelen standart hatalardır.
        """
        boylar = np.abs(self.paylar)
        hata = boylar.std(axis=0, ddof=1) / np.sqrt(len(boylar)) if len(boylar) > 1 else None
        return self._cubuklar(boylar.mean(axis=0), {"x_adi": "ortalama mutlak pay", **ayarlar}, hata)

    def degere_gore_ciz(self, sutun: str, **ayarlar: Any) -> "gosterim.Grafik":
        """Her satırda `sutun` adlı sütunun payını, değerine karşı çizer.

        Aynı değerdeki noktaların düşey dağılması, sütunun başka sütunlarla etkileştiğini gösterir. `ayarlar`
        (`baslik` gibi), `pay_deger_grafigi` işlevine aktarılır.
        """
        if sutun not in self.sutunlar or sutun not in self.degerler:
            tekler = ad_listesi(ad for ad in self.sutunlar if ad in self.degerler)
            raise ValueError(f"{sutun!r}, tek başına pay alan bir sütun değil. Çizilebilenler: {tekler}.")
        ayarlar = {"x_adi": sutun, "y_adi": self._payin_adi, "gruplar": self._paneller, **ayarlar}
        return gosterim.pay_deger_grafigi(self.degerler[sutun], self.paylar[:, self.sutunlar.index(sutun)], **ayarlar)

    @property
    def _payin_adi(self) -> str:
        return "katkı payı" if self.toplanir else "puandaki değişim"

    @property
    def _paneller(self) -> Dizi | None:
        """Bir sınıfa doğru iten değer ötekinden uzaklaştırır; farklı sınıfların payları üst üste çizilmez."""
        return np.asarray(self.sinif) if np.ndim(self.sinif) else None

    def _cubuklar(self, boylar: Sayilar, ayarlar: dict[str, Any], hata: Sayilar | None = None) -> "gosterim.Grafik":
        sira = np.argsort(-np.abs(boylar), kind="stable")
        ayarlar = {"hata": None if hata is None else hata[sira], **ayarlar}
        return gosterim.cubuk_grafigi([self.sutunlar[no] for no in sira], boylar[sira], **ayarlar)
