"""Tek bölmeli ağacın araması: bir sütunda, komşuların en çok kararını doğru bilen bölme.

Bir komşu kümesinin *farkı*, içindeki 1 kararlarının 0 kararlarından fazlasıdır. Bölmenin her yanı kendi çoğunluğunu
söyler; öyleyse doğrular, yanlışlardan iki yanın farklarının mutlak değerleri kadar fazladır.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ders.temel import Dizi, Maske, Tablo, Tamsayilar

# (sütunun adı; değerin, sütunun farklı değerleri arasındaki konumu; farklı değer sayısı) -> bu değer denenir mi?
AdayKurali: TypeAlias = Callable[[str, Tamsayilar, Tamsayilar], Maske]


@dataclass(frozen=True)
class Bolme:
    """Bir sütunun her satırdaki bölmesi. Sol yan `x < deger`; kategorik sütunda, kategorisi `deger` içinde olanlar."""

    kategorik: bool
    deger: Dizi  # Kategorik sütunda her eleman bir kategori ya da kategorilerin demetidir.
    sol_karar: Maske
    sag_karar: Maske
    dogru: Tamsayilar  # Doğru bilinen komşu sayısı; sütun hiç bölünemiyorsa sıfır.

    def tahmin(self, x: Dizi) -> Maske:
        """Satır × komşu biçimindeki değerler için bölmenin kararları."""
        if self.kategorik:
            solda = np.zeros(x.shape, dtype=bool)
            for no, deger in enumerate(self.deger):
                for kategori in deger if isinstance(deger, tuple) else (deger,):
                    solda[no] |= x[no] == kategori
        else:
            solda = x < self.deger[:, None]
        # Boş değer (NaN) en büyük sayılır; eşik de boşsa bölme, boş değerleri dolulardan ayırır.
        if (bos := self.deger != self.deger).any():
            solda[bos] = (x[bos] != x[bos]) == self.kategorik
        tahminler: Maske = (solda & (self.sol_karar ^ self.sag_karar)[:, None]) ^ self.sag_karar[:, None]
        return tahminler


@dataclass(frozen=True)
class BolmeAramasi:
    """Her sütunun en iyi bölmesini bulur. Metin sütunları, `kategorik` içinde adları geçmese de kategorik sayılır."""

    kararlar: Maske  # Satır × komşu.
    kategorik: Collection[str]
    aday_kurali: AdayKurali | None = None
    birlikte: bool = False  # Birkaç kategori birlikte de ayrılabilir mi?
    # Verilirse yalnızca, açıklanan satırın kendi kararını da doğru söyleyen bölmeler denenir.
    satirlar: Tablo | None = None
    satirlarin_karari: Maske | None = None

    def ara(self, komsular: Tablo, siralar: Mapping[str, Tamsayilar] | None = None) -> dict[str, Bolme]:
        """Bir sütunun komşularını her satırda aynı sıra küçükten büyüğe diziyorsa, `siralar` ile sıralama atlanır."""
        isaretler = np.ascontiguousarray(self.kararlar).view(np.int8) * 2 - 1
        fark = isaretler.sum(axis=1, keepdims=True, dtype=np.int32)
        return {
            ad: self._kategoriler(ad, x, fark)
            if ad in self.kategorik or x.dtype.kind in "OSTU"
            else self._esikler(ad, x, isaretler, fark, (siralar or {}).get(ad))
            for ad, x in komsular.items()
        }

    def _esikler(self, ad: str, x: Dizi, isaretler: Dizi, fark: Tamsayilar, ortak_sira: Tamsayilar | None) -> Bolme:
        """Sütunun her farklı değeri bir eşik adayıdır."""
        sira = np.argsort(x, axis=1) + np.arange(len(x))[:, None] * x.shape[1] if ortak_sira is None else ortak_sira
        eksen = None if ortak_sira is None else 1
        degerler = x.take(sira, eksen)
        isaretler = isaretler.take(sira, eksen)
        onceki = degerler[:, :-1]
        aday = np.zeros(x.shape, dtype=bool)
        np.not_equal(degerler[:, 1:], onceki, out=aday[:, 1:])
        if (degerler[:, -1] != degerler[:, -1]).any():  # Sona dizilen boş değerlerin yalnızca ilki adaydır.
            aday[:, 1:] &= onceki == onceki
        sol_fark = np.cumsum(isaretler, axis=1, dtype=np.int32)
        sol_fark -= isaretler
        if self.aday_kurali is not None:
            aday &= _denenenler(self.aday_kurali, ad, aday | (np.arange(x.shape[1]) == 0))
        if self.satirlar is not None:
            kendisi = self.satirlar[ad][:, None]
            aday &= self._satira_uyanlar(~(kendisi >= degerler) & (kendisi == kendisi), sol_fark, fark)
        yer, *sonuc = self._en_iyisi(aday, sol_fark, fark)
        return Bolme(False, degerler[np.arange(len(x)), yer], *sonuc)

    def _kategoriler(self, ad: str, x: Dizi, fark: Tamsayilar) -> Bolme:
        """Her kategori tek başına bir adaydır; son aday, çoğunluğa aykırı kategorilerin hepsidir."""
        kategoriler = np.unique(x)
        hucre = np.searchsorted(kategoriler, x) + np.arange(len(x))[:, None] * len(kategoriler)
        sayimlar = np.bincount(2 * hucre.ravel() + self.kararlar.ravel(), minlength=2 * len(x) * len(kategoriler))
        sifirlar, birler = sayimlar.reshape(len(x), -1, 2).transpose(2, 0, 1)
        hepsi = birler + sifirlar
        farklar = birler - sifirlar
        aday = (hepsi > 0) & (hepsi < x.shape[1])
        if self.aday_kurali is not None:
            aday &= _denenenler(self.aday_kurali, ad, hepsi > 0)
        kume = _birlikte_ayrilanlar(np.where(fark > 0, -farklar, farklar), hepsi) & self.birlikte
        aday = np.column_stack([aday, kume.sum(axis=1) > 1])
        sol_fark = np.column_stack([farklar, (farklar * kume).sum(axis=1)])
        if self.satirlar is not None:
            kendisi = self.satirlar[ad][:, None] == kategoriler
            aday &= self._satira_uyanlar(np.column_stack([kendisi, (kendisi & kume).any(axis=1)]), sol_fark, fark)
        yerler, *sonuc = self._en_iyisi(aday, sol_fark, fark)
        degerler = (
            kategoriler[yer] if yer < len(kategoriler) else tuple(kategoriler[kume[no]])
            for no, yer in enumerate(yerler)
        )
        return Bolme(True, np.fromiter(degerler, dtype=object), *sonuc)

    def _satira_uyanlar(self, satir_solda: Maske, sol_fark: Tamsayilar, fark: Tamsayilar) -> Maske:
        assert self.satirlarin_karari is not None
        karar = (satir_solda & (sol_fark > 0)) | (~satir_solda & (sol_fark < fark))
        return np.asarray(karar == self.satirlarin_karari[:, None])

    def _en_iyisi(self, aday: Maske, sol_fark: Tamsayilar, fark: Tamsayilar) -> tuple[Dizi, Dizi, Dizi, Dizi]:
        """En çok doğruyu veren adayın yeri (eşitlikte ilki), iki yanının kararı ve doğru sayısı."""
        sag_fark = fark - sol_fark
        iki_dogru = np.abs(sol_fark)
        iki_dogru += np.abs(sag_fark)
        iki_dogru += self.kararlar.shape[1]
        iki_dogru *= aday
        yer = iki_dogru.argmax(axis=1)
        satir = np.arange(len(yer))
        return yer, sol_fark[satir, yer] > 0, sag_fark[satir, yer] > 0, iki_dogru[satir, yer] // 2


def _denenenler(aday_kurali: AdayKurali, ad: str, gorulen: Maske) -> Maske:
    return aday_kurali(ad, np.cumsum(gorulen, axis=1) - 1, gorulen.sum(axis=1, keepdims=True))


def _birlikte_ayrilanlar(aykirilik: Tamsayilar, hepsi: Tamsayilar) -> Maske:
    """Çoğunluğa aykırı kategoriler; ona uyanlar daha azsa onlar."""
    # Fark iki standart hatayı aşmalı; yoksa her satırda başka değer alan bir sütun, kararları ezberleyip öne geçerdi.
    aykiri = aykirilik > 2 * np.sqrt(hepsi)
    uyan = aykirilik < 0
    return np.where(uyan.sum(axis=1, keepdims=True) < aykiri.sum(axis=1, keepdims=True), uyan, aykiri)
