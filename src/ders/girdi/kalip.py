"""Eğitim tablosunun kalıbı: başka tablolar ona göre okunur, modele verilecek tablolar ona göre kurulur."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from ders.girdi.okuyucu import Cerceve, sutun_adlari
from ders.girdi.tani import sutunlari_denetle
from ders.temel import Tablo, diziye_cevir


class Kalip:
    """Eğitim tablosunun türü, sütunları ve yalın dizilere çevrilmiş hâli (`egitim`).

    `adlar` verilirse adlı bir tablodan yalnızca o sütunlar, o sırayla alınır.
    """

    def __init__(self, cerceve: Cerceve, adlar: Sequence[str] | None = None) -> None:
        self.cerceve = cerceve
        self.tablo_turu = type(cerceve.kaynak) if cerceve.dizin is None else nw.dependencies.get_pandas().DataFrame
        # scikit-learn yalnızca metin olan sütun adlarını kaydeder.
        self.adli = all(isinstance(etiket, str) for etiket in cerceve.etiketler.values())
        secilenler = cerceve.esle(adlar) if adlar is not None and self.adli else cerceve.adlar
        self.sutunlar = {ad: cerceve.sutun(ad) for ad in secilenler}
        self.atilanlar = [ad for ad in cerceve if ad not in self.sutunlar]
        self.kategorik = [ad for ad, sutun in self.sutunlar.items() if sutun.kategorik]
        self.egitim: Tablo = {ad: sutun.oku(cerceve[ad]) for ad, sutun in self.sutunlar.items()}

    def cercevele(self, satirlar: Any) -> Cerceve:
        """Tek bir satırı da (Series, sözlük, tek boyutlu dizi) tablo sayar."""
        if hasattr(satirlar, "_asdict"):
            satirlar = satirlar._asdict()
        if nw.dependencies.is_into_series(satirlar) and [str(satirlar.name)] != list(self.sutunlar):
            degerler = satirlar.to_numpy()
            if nw.dependencies.is_pandas_series(satirlar):
                import pandas as pd

                satir = Cerceve(dict(zip(sutun_adlari(satirlar.index), degerler[:, None], strict=True)))
                satir.dizin = None if satirlar.name is None else pd.Index([satirlar.name])
                return satir
            satirlar = degerler
        if isinstance(satirlar, np.ndarray | list | tuple) and len(satirlar) and _tek_deger(satirlar[0]):
            satirlar = diziye_cevir(satirlar).reshape((-1, 1) if len(self.sutunlar) == 1 else (1, -1))
        return Cerceve(satirlar)

    def oku(self, cerceve: Cerceve, haric: Collection[str] = ()) -> Tablo:
        """Sütunları adlarıyla eşler ve yalın dizilere çevirir; fazla sütunları atlar."""
        adsiz = cerceve.adsiz
        adlar = [ad for ad in self.sutunlar if adsiz or ad not in haric]
        eslesen = zip(adlar, cerceve.esle(adlar), strict=True)
        sutunlar = cerceve.diziler()
        return {ad: self.sutunlar[ad].oku(sutunlar[gelen]) for ad, gelen in eslesen if ad not in haric}

    def kur(self, tablo: Tablo) -> Any:
        """Eğitim tablosuyla aynı türde, aynı sütunları taşıyan yeni bir tablo."""
        sutunlar = {self.cerceve.etiketler[ad]: sutun.kur(tablo[ad]) for ad, sutun in self.sutunlar.items()}
        if self.tablo_turu is np.ndarray:
            return np.array(list(sutunlar.values())).T
        if self.tablo_turu is dict:
            return {ad: np.array(sutun) for ad, sutun in sutunlar.items()}
        return self.tablo_turu(sutunlar)

    def goster(self, tablo: Tablo) -> Tablo:
        """Kategori numaralarının yerine kategorilerin kendilerini koyar."""
        return {ad: self.sutunlar[ad].goster(dizi) for ad, dizi in tablo.items()}

    def okumayi_denetle(self) -> None:
        """Metin sütunları yanlış okunmuş bir dosyadan geliyorsa çaresini söyleyen bir `ValueError` verir."""
        metinler = {ad: self.sutunlar[ad].goster(self.egitim[ad]).tolist() for ad in self.kategorik}
        sutunlari_denetle(list(self.sutunlar), metinler)


def _tek_deger(deger: Any) -> bool:
    return not isinstance(deger, Mapping | np.void) and np.ndim(deger) == 0
