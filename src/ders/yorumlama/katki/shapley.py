"""Katkı payları (Shapley değerleri) ve tek özniteliği bozma.

Bir koalisyonun puanı, o sütunları açıklanan satırdan, kalanları taban kayıttan gelen melez kaydın puanıdır.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import product
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from ders.temel import Maske, Sayilar, Tablo, dilimler, satir_sayisi, sutunlari_al
from ders.yorumlama.kara_kutu.partiler import PuanIslevi, isi_sinirla, parti_boyu, partiler, sayisal_puanla
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.katki.taban import Orneklem
from ders.yorumlama.oyuncular import Gruplar, oyunculari_kur

# Katkı payı tam olarak hesaplanabilecek en çok sütun ya da grup sayısı. Her biri koalisyon sayısını ikiye katlar.
EN_COK_TAM_OYUNCU = 20


def isi_denetle(satir: int, koalisyon: int, taban: int) -> None:
    """Bu kadar satır, koalisyon ve taban kayıt sınırı aşıyorsa işi reddeder."""
    isi_sinirla(satir * int(koalisyon) * taban, "Daha az satır açıklayın, daha küçük bir `taban` ya da `butce` verin.")


def tam_hesabi_denetle(d: int) -> None:
    """Bütün koalisyonları puanlanamayacak kadar çok oyuncuyu reddeder."""
    if d > EN_COK_TAM_OYUNCU:
        raise ValueError(
            f"{d} sütunun tam Shapley değerleri satır başına 2^{d} koalisyon ister; sınır {EN_COK_TAM_OYUNCU} sütun. "
            "Payları bir bütçeyle kestirin (`butce=2000`) ya da sütunları `gruplar` ile birleştirin."
        )


class Oyun:
    """Açıklanan satırlar, taban kayıtlar ve oyuncular. Model yalnızca tabanda bulunan sütunları görür."""

    def __init__(self, puan: PuanIslevi, satirlar: Tablo, taban: Tablo, gruplar: Gruplar | None = None) -> None:
        self.puan = puan
        self.taban = sutunlari_al(taban, taban)
        self.satirlar = sutunlari_al(satirlar, taban)
        self.oyuncular = oyunculari_kur(taban, gruplar)
        self.orneklem = taban if isinstance(taban, Orneklem) else None

    def tabandan_farkli(self) -> Maske:
        """Satır × oyuncu biçiminde: oyuncunun değeri en az bir taban kayıttakinden farklı mı? Değilse payı sıfırdır."""
        farkli = {ad: (self.satirlar[ad] != x[0]) | (x != x[0]).any() for ad, x in self.taban.items()}
        return np.column_stack([np.any([farkli[ad] for ad in uyeler], axis=0) for uyeler in self.oyuncular.values()])

    def degerler(self, koalisyonlar: Maske, en_cok_satir: int = sys.maxsize) -> Iterator[tuple[slice, Sayilar]]:
        """Satırları öbek öbek işler; her öbeğin dilimini ve satır × kayıt × koalisyon biçimindeki puanlarını verir.

        Taban bir örneklem değilse kayıtların ortalaması alınır ve tek kayıt kalır.
        `koalisyonlar` koalisyon × oyuncu biçimindedir; her satırınki ayrıysa başa bir satır ekseni gelir.
        """
        adet = koalisyonlar.shape[-2]
        isi_denetle(satir_sayisi(self.satirlar), adet, satir_sayisi(self.taban))
        sigan = parti_boyu(self.taban) // satir_sayisi(self.taban)
        obekler = dilimler(satir_sayisi(self.satirlar), min(sigan // adet, en_cok_satir))
        isler = list(product(obekler, dilimler(adet, sigan)))
        kayit = 1 if self.orneklem is None else satir_sayisi(self.taban)
        for obek, dilim in partiler(isler, "Koalisyonlar"):
            if dilim.start == 0:
                degerler = np.empty((obek.stop - obek.start, kayit, adet))
            icerde = koalisyonlar[obek, dilim] if koalisyonlar.ndim == 3 else koalisyonlar[None, dilim]
            puanlar = sayisal_puanla(self.puan, self._melezler(obek, icerde))
            if self.orneklem is None:
                puanlar = puanlar.mean(axis=1, keepdims=True)
            degerler[:, :, dilim] = puanlar.reshape(len(degerler), -1, kayit).transpose(0, 2, 1)
            if dilim.stop == adet:
                yield obek, degerler

    def _melezler(self, obek: slice, icerde: Maske) -> Tablo:
        """Her sütunu (satır, koalisyon) çifti × taban kaydı biçiminde olan tablo."""
        satir_no = np.arange(1, obek.stop - obek.start + 1)[:, None]
        melezler = {}
        for no, sutunlar in enumerate(self.oyuncular.values()):
            kaynak_no = (icerde[:, :, no] * satir_no).ravel()  # 0: taban kayıtlar, i: öbeğin i. satırı
            for ad in sutunlar:
                kendisi = self.satirlar[ad][obek, None].repeat(len(self.taban[ad]), axis=1)
                melezler[ad] = np.concatenate([self.taban[ad][None], kendisi]).take(kaynak_no, axis=0, mode="clip")
        return {ad: melezler[ad] for ad in self.taban}


def koalisyon_puanlari(
    puan: PuanIslevi, satirlar: Tablo, taban: Tablo, koalisyonlar: ArrayLike, *, gruplar: Gruplar | None = None
) -> Sayilar:
    """Melez kayıtların puanları, satır × koalisyon biçiminde.

    `koalisyonlar`, koalisyon × oyuncu biçimindedir: 1 olan oyuncu değerini satırdan, 0 olan taban kayıttan alır.
    Oyuncular `taban` tablosundaki sırayladır. Birden çok taban kayıt varsa puanların ortalaması alınır.

    >>> from ders.yorumlama import koalisyon_puanlari
    >>> satir, taban = {"a": [2], "b": [5]}, {"a": [1], "b": [1]}
    >>> print(koalisyon_puanlari(lambda t: t["a"] * t["b"], satir, taban, [[0, 0], [1, 0], [0, 1], [1, 1]]))
    [[ 1.  2.  5. 10.]]
    """
    oyun = Oyun(puan, satirlar, taban, gruplar)
    maskeler = np.atleast_2d(koalisyonlar).astype(bool)
    if maskeler.shape[-1] != len(oyun.oyuncular):
        raise ValueError(f"Her koalisyonda {len(oyun.oyuncular)} değer olmalı; {maskeler.shape[-1]} verildi.")
    return np.vstack([degerler[:, 0] for _, degerler in oyun.degerler(maskeler)])


def tam_katki(puan: PuanIslevi, satirlar: Tablo, taban: Tablo, *, gruplar: Gruplar | None = None) -> Katki:
    """Bütün koalisyonları puanlayarak katkı paylarını (Shapley değerlerini) tam olarak hesaplar.

    Oyuncu sayısı en çok `EN_COK_TAM_OYUNCU` olabilir.

    >>> from ders.yorumlama import tam_katki
    >>> print(tam_katki(lambda t: t["a"] * t["b"], {"a": [2], "b": [5]}, {"a": [1], "b": [1]}).paylar)
    [[3. 6.]]
    """
    oyun = Oyun(puan, satirlar, taban, gruplar)
    d = len(oyun.oyuncular)
    tam_hesabi_denetle(d)
    # Koalisyonun numarasının j. biti, j. oyuncunun içeride olup olmadığını söyler.
    numaralar = np.arange(2**d, dtype=np.uint32)
    koalisyonlar = np.array([numaralar & (1 << j) > 0 for j in range(d)]).T
    # Bir oyuncudan önce tam olarak belli s oyuncunun geldiği sıraların payı.
    sira_payi = np.array([1 / (d * comb(d - 1, s)) for s in range(d)])
    agirliklar = sira_payi[np.bitwise_count(numaralar[: 2 ** (d - 1)])]

    def paylastir(_: slice, degerler: Sayilar) -> Sayilar:
        ciftler = (degerler.reshape(len(degerler), -1, 2, 2**j) for j in range(d))
        return np.column_stack([(c[:, :, 1] - c[:, :, 0]).reshape(len(c), -1) @ agirliklar for c in ciftler])

    tam = "Tam " if oyun.orneklem is None else ""
    return _oyna(oyun, koalisyonlar, paylastir, f"{tam}Shapley değerleri: {2**d} koalisyonun hepsi puanlandı.")


def sirali_katki(
    puan: PuanIslevi, satirlar: Tablo, taban: Tablo, siralar: ArrayLike, *, gruplar: Gruplar | None = None
) -> Katki:
    """Katkı paylarını, verilen sütun sıralarının ortalamasıyla kestirir.

    Her sırada taban kayıttan başlanır ve sütunlara birer birer satırın değerleri konur; puandaki her değişim, o adımda
    konan sütuna yazılır. `siralar`, sütunların `taban` tablosundaki numaralarından oluşur: sıra × sütun, her
    satırınki ayrıysa satır × sıra × sütun biçimindedir.

    >>> from ders.yorumlama import sirali_katki
    >>> print(sirali_katki(lambda t: t["a"] * t["b"], {"a": [2], "b": [5]}, {"a": [1], "b": [1]}, [[1, 0]]).paylar)
    [[5. 4.]]
    """
    oyun = Oyun(puan, satirlar, taban, gruplar)
    siralar = np.atleast_2d(siralar)
    n = satir_sayisi(oyun.satirlar)
    d = len(oyun.oyuncular)
    adet = siralar.shape[-2]
    if siralar.shape not in ((adet, d), (n, adet, d)) or (np.sort(siralar) != np.arange(d)).any():
        raise ValueError(f"Her sıra 0 ile {d - 1} arasındaki sütun numaralarını birer kez içermeli.")
    adimlar = np.argsort(siralar)  # Her sütun kaçıncı adımda konuyor?
    koalisyonlar = adimlar[..., None, :] < np.arange(d + 1)[:, None]

    def paylastir(obek: slice, degerler: Sayilar) -> Sayilar:
        degisimler = np.diff(degerler.reshape(-1, adet, d + 1))
        paylar: Sayilar = np.take_along_axis(degisimler, np.broadcast_to(adimlar, (n, adet, d))[obek], 2).mean(axis=1)
        return paylar

    return _oyna(oyun, koalisyonlar.reshape(*siralar.shape[:-2], -1, d), paylastir, f"{adet} sıranın ortalaması.")


def tek_bozma(puan: PuanIslevi, satirlar: Tablo, taban: Tablo, *, gruplar: Gruplar | None = None) -> Katki:
    """Tek özniteliği bozma: her sütun için, yalnızca o sütun taban değerine getirilince puanın ne kadar düştüğü.

    >>> from ders.yorumlama import tek_bozma
    >>> print(tek_bozma(lambda t: t["a"] * t["b"], {"a": [2], "b": [5]}, {"a": [1], "b": [1]}).paylar)
    [[5. 8.]]
    """
    oyun = Oyun(puan, satirlar, taban, gruplar)
    biri_eksik = ~np.eye(len(oyun.oyuncular), dtype=bool)
    aciklama = "Tek özniteliği bozma: değerlerin toplamı puan farkını vermek zorunda değildir."
    bos = np.zeros(len(biri_eksik), dtype=bool)
    koalisyonlar = np.vstack([bos, biri_eksik, ~bos])
    return _oyna(oyun, koalisyonlar, lambda _, v: v[:, -1:] - v[:, 1:-1], aciklama, toplanir=False)


def _oyna(
    oyun: Oyun,
    koalisyonlar: Maske,
    paylastir: Callable[[slice, Sayilar], Sayilar],
    aciklama: str,
    *,
    toplanir: bool = True,
) -> Katki:
    """Koalisyon puanlarını öbek öbek paylara çevirir. İlk koalisyon boş, sonuncusu tam olmalıdır."""
    n = satir_sayisi(oyun.satirlar)
    paylar = np.empty((n, len(oyun.oyuncular)))
    varyans = np.empty(paylar.shape)
    puan = np.empty(n)
    taban_puani = np.nan
    for obek, degerler in oyun.degerler(koalisyonlar):
        puan[obek] = degerler[:, 0, -1]
        kayitlara_gore = paylastir(obek, degerler.reshape(-1, degerler.shape[2]))
        if oyun.orneklem is None:
            paylar[obek] = kayitlara_gore
            taban_puani = float(degerler[0, 0, 0])
        else:
            kayitlara_gore = kayitlara_gore.reshape(*degerler.shape[:2], -1).transpose(0, 2, 1)
            paylar[obek], varyans[obek] = oyun.orneklem.kestir(kayitlara_gore, puan[obek] if toplanir else None)
            taban_puani = oyun.orneklem.taban_puani
    hata = None if oyun.orneklem is None else np.sqrt(varyans)
    sutunlar = list(oyun.oyuncular)
    return Katki(paylar, sutunlar, puan, taban_puani, oyun.satirlar, np.arange(n), (aciklama,), hata, toplanir=toplanir)
