"""Katkı paylarının ve tek özniteliği bozmanın sonucu."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders import gosterim
from ders.gosterim.metin import okunur, sayi
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, satirlari_sec


@dataclass(frozen=True, repr=False, eq=False)
class Katki(gosterim.Sonuc):
    """Her satırda her sütunun katkı payı ya da tek özniteliği bozma değeri. `sonuc[i]` tek bir satırın sonucunu verir.

    - `paylar`: satır × sütun biçiminde dizi.
    - `sutunlar`: sütunların ya da sütun gruplarının adları.
    - `puan`: her satırın puanı.
    - `taban_puani`: taban kayıtların ortalama puanı.
    - `hata`: paylar kestirildiyse her birinin standart hatası (bütçe onu ölçmeye yetmediyse NaN); değilse `None`.
    - `degerler`: açıklanan satırların kendi değerleri.
    - `satir_no`: satırların verilen tablodaki, 0'dan başlayan sıra numaraları (pandas dizini değil).
    - `sinif`: bir sınıflandırıcıda, puanı açıklanan sınıf.
    - `toplanir`: payların toplamı puan farkını veriyor mu? Tek özniteliği bozmada vermez.
    - `aciklama`: payların nasıl hesaplandığını söyleyen cümleler.
    """

    paylar: Sayilar
    sutunlar: list[str]
    puan: Sayilar
    taban_puani: float
    degerler: Tablo
    satir_no: Tamsayilar
    aciklama: tuple[str, ...]
    hata: Sayilar | None = None
    sinif: Any = None
    toplanir: bool = True

    _isaretli = ("pay",)

    @property
    def ilk_sutun(self) -> Dizi:
        """Her satırda payı mutlak değerce en büyük sütun (eşitlikte önce gelen); bütün paylar sıfırsa `None`."""
        enbuyuk = np.where(self.paylar.any(axis=1), np.abs(self.paylar).argmax(axis=1), -1)
        return np.asarray(np.array([*self.sutunlar, None], dtype=object)[enbuyuk])

    def __getitem__(self, satirlar: Any) -> "Katki":
        secim = np.atleast_1d(np.arange(len(self.puan))[satirlar])
        return replace(
            self,
            paylar=self.paylar[secim],
            puan=self.puan[secim],
            degerler=satirlari_sec(self.degerler, secim),
            satir_no=self.satir_no[secim],
            hata=None if self.hata is None else self.hata[secim],
        )

    def tablo(self) -> dict[str, Any]:
        """Satır başına, mutlak değerce büyükten küçüğe dizilmiş paylar."""
        satir = np.repeat(np.arange(len(self.puan)), len(self.sutunlar))
        sutun = np.argsort(-np.abs(self.paylar), axis=1, kind="stable").ravel()
        tablo = {
            "satır": self.satir_no[satir],
            "sütun": np.array(self.sutunlar, dtype=object)[sutun],
            "değer": self._deger_matrisi()[satir, sutun],
            "pay": self.paylar[satir, sutun],
        }
        return tablo if self.hata is None else {**tablo, "hata": self.hata[satir, sutun]}

    def notlar(self) -> list[str]:
        """Taban puanı ve payların nasıl hesaplandığı."""
        puan = f", satırın puanı {sayi(self.puan[0])}" if len(self.puan) == 1 else ""
        return [f"Taban puanı {sayi(self.taban_puani)}{puan}.", *self.aciklama]

    def ciz(self, satir: int | None = None, **ayarlar: Any) -> "gosterim.Grafik":
        """Sıra numarası `satir` olan satırın paylarını şelale olarak çizer.

        Sonuçta birden çok satır varken `satir` verilmezse ortalama mutlak paylar çubuk olarak çizilir. Tek özniteliği
        bozmanın değerleri uç uca eklenemediği için hep çubukla gösterilir. `ayarlar` (`baslik` gibi),
        `selale_grafigi` ya da `cubuk_grafigi` işlevine aktarılır.
        """
        secilen = self if satir is None else self[satir]
        if len(secilen.puan) == 1 and self.toplanir:
            degerler = secilen._deger_matrisi()[0]
            return gosterim.selale_grafigi(
                self.sutunlar, secilen.paylar[0], self.taban_puani, degerler=degerler, **ayarlar
            )
        tek = len(secilen.puan) == 1
        boylar = secilen.paylar[0] if tek else np.abs(secilen.paylar).mean(axis=0)
        sira = np.argsort(-np.abs(boylar), kind="stable")
        ayarlar = {"x_adi": "puandaki değişim" if tek else "ortalama mutlak pay", **ayarlar}
        return gosterim.cubuk_grafigi([self.sutunlar[no] for no in sira], boylar[sira], **ayarlar)

    def _deger_matrisi(self) -> Dizi:
        """Satır × oyuncu biçiminde değerler; bir grubun tek bir değeri olmadığından yeri boş kalır."""
        matris = np.full(self.paylar.shape, None, dtype=object)
        for no, ad in enumerate(self.sutunlar):
            if ad in self.degerler:
                matris[:, no] = okunur(self.degerler[ad])
        return matris
