"""Satır başına sonuçların ortak işleri: satırları adlandırmak ve parça parça hesaplanan sonuçları birleştirmek."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np

from ders.gosterim.metin import okunur
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, satir_sayisi

T = TypeVar("T")


def satir_etiketleri(sira_no: Tamsayilar, dizin: Any, sinif: Any, secim: Any = slice(None)) -> dict[str, Any]:
    """Bir sonuç tablosunun ilk sütunları: satırın dizindeki adı (yoksa sıra numarası) ve, değişiyorsa, sınıfı."""
    etiketler = {"satır": (sira_no if dizin is None else dizin.to_numpy())[secim]}
    return {**etiketler, "sınıf": sinif[secim]} if np.ndim(sinif) else etiketler


def deger_matrisi(degerler: Tablo, oyuncular: Sequence[str]) -> Dizi:
    """Satır × oyuncu biçiminde değerler; bir grubun tek bir değeri olmadığından yeri boş kalır."""
    matris = np.full((satir_sayisi(degerler), len(oyuncular)), None, dtype=object)
    for no, ad in enumerate(oyuncular):
        if ad in degerler:
            matris[:, no] = okunur(degerler[ad])
    return matris


def en_buyuk_sutun(sayilar: Sayilar, sutunlar: Sequence[str]) -> Dizi:
    """Her satırda sayısı mutlak değerce en büyük sütun (eşitlikte önce gelen); bütün sayılar sıfırsa `None`."""
    enbuyuk = np.where(sayilar.any(axis=1), np.abs(sayilar).argmax(axis=1), -1)
    return np.asarray(np.array([*sutunlar, None], dtype=object)[enbuyuk])


def ortak_deger(degerler: Any, secim: Any = slice(None)) -> Any:
    """Seçilen satırların değerleri; hepsinde aynıysa yalnızca o değer."""
    if not np.ndim(degerler):
        return degerler
    secilen = degerler[secim]
    return secilen.tolist()[0] if len(set(secilen.tolist())) == 1 else secilen


def birlestir(parcalar: Sequence[T], satirlar: Sequence[Tamsayilar], ortak: Sequence[str] = ()) -> T:
    """Ayrı satırlar için hesaplanmış sonuçların dizilerini, satırların asıl sırasıyla birleştirir.

    `ortak` içinde adı geçen alanlar her parçada tek bir değerdir; parçadan parçaya değişiyorlarsa dizi olurlar.
    """
    ilk: Any = parcalar[0]
    if len(parcalar) == 1:
        return parcalar[0]
    sira = np.argsort(np.concatenate(satirlar))

    def diz(diziler: list[Dizi]) -> Dizi:
        return np.asarray(np.concatenate(diziler)[sira])

    birlesik: dict[str, Any] = {}
    for ad in (alan.name for alan in fields(ilk)):
        degerler = [getattr(parca, ad) for parca in parcalar]
        if ad in ortak:
            turu = float if isinstance(degerler[0], float) else object
            birlesik[ad] = ortak_deger(diz([np.full(len(s), d, turu) for d, s in zip(degerler, satirlar, strict=True)]))
        elif isinstance(degerler[0], np.ndarray):
            birlesik[ad] = diz(degerler)
        elif isinstance(degerler[0], dict):
            birlesik[ad] = {sutun: diz([tablo[sutun] for tablo in degerler]) for sutun in degerler[0]}
    sonuc: T = replace(ilk, **birlesik)
    return sonuc
