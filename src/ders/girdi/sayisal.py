"""Okunmuş bir tablonun sayı sütunlarından satır × sütun biçiminde bir dizi çıkarma."""

import datetime
from collections.abc import Sequence
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from ders.girdi.okuyucu import Cerceve
from ders.girdi.sutun import SayiSutunu
from ders.girdi.tani import sutunlari_denetle
from ders.temel import Dizi, ad_listesi

# Bundan büyük sayıların kareleri toplanırken taşar.
_EN_BUYUK_SAYI = 1e140


def sayisal_tablo(
    tablo: Any, beklenen: Sequence[str] | None = None, *, kimin: str = "the model"
) -> tuple[Dizi, tuple[str, ...]]:
    """Bir tablonun sayıları ve sütun adları. Boş hücreler NaN olur; gerekmedikçe kopya alınmaz.

    `beklenen` verilirse o sütunlar, o sırayla seçilir. Kullanılamayan girdide ileti, sütunu ve çaresini söyler.
    """
    cerceve = Cerceve(tablo)
    if len(cerceve) == 1:
        sutunlari_denetle(cerceve.adlar, {})
    adlar = cerceve.adlar if beklenen is None else cerceve.esle(beklenen, kimin)
    x = _topluca(cerceve, adlar)
    if x is None:
        sutunlar = [cerceve.sutun(ad) for ad in adlar]
        if otekiler := [sutun.ad for sutun in sutunlar if not isinstance(sutun, SayiSutunu)]:
            raise _sayi_degil(cerceve, otekiler)
        x = np.array([sutun.oku(cerceve[sutun.ad]) for sutun in sutunlar], dtype=np.float64).T
    _buyuklugu_denetle(x, adlar)
    return x, tuple(beklenen or adlar)


def _topluca(cerceve: Cerceve, adlar: tuple[str, ...]) -> Dizi | None:
    """Sütunların hepsi yalın sayıysa onlara tek tek bakmak gerekmez."""
    if isinstance(cerceve.kaynak, dict):
        return None
    x = cerceve.kaynak if isinstance(cerceve.kaynak, np.ndarray) else nw.from_native(cerceve.kaynak, eager_only=True)
    if adlar != cerceve.adlar:
        yerler = {ad: yer for yer, ad in enumerate(cerceve.adlar)}
        x = x[:, [yerler[ad] for ad in adlar]]
    if isinstance(x, nw.DataFrame):
        if not all(tur.is_float() or tur.is_integer() for tur in x.schema.values()):
            return None
        x = x.to_numpy()
    if x.dtype.kind not in "biuf":
        return None
    return x if x.dtype in (np.float32, np.float64) else x.astype(np.float64)


def _sayi_degil(cerceve: Cerceve, adlar: list[str]) -> Exception:
    sutunlar = {ad: np.asarray(cerceve[ad]) for ad in adlar}
    sutunlari_denetle(cerceve.adlar, {ad: sutun.tolist() for ad, sutun in sutunlar.items()})
    ad = adlar[0]
    dolular = sutunlar[ad][~pd.isna(sutunlar[ad])]
    ornek = next((deger for deger in dolular if not isinstance(deger, Real)), None)
    hepsi = f" Sayı olmayan sütunlar: {ad_listesi(adlar)}." if len(adlar) > 1 else ""
    birak = f'tablodan çıkarın (pandas\'ta `tablo.select_dtypes("number")`).{hepsi}'
    if isinstance(ornek, complex | np.complexfloating):
        return ValueError(f"{ad!r} sütununda karmaşık sayılar var. (Complex data not supported)")
    if dolular.dtype.kind in "Mm" or isinstance(ornek, datetime.date | datetime.time | datetime.timedelta):
        return ValueError(f"{ad!r} sütununda tarih ya da süre var. Gün sayısı gibi bir sayıya çevirin ya da {birak}")
    if ornek is None or isinstance(ornek, str | bytes):
        bulunan = "kategoriler var" if ornek is None else f"metin var ({ad_listesi([ornek])})"
        return ValueError(
            f"{ad!r} sütununda sayı değil {bulunan}. Değerler aslında sayıysa `pandas.to_numeric` ile çevirin; "
            f"değilse sütunu {birak}"
        )
    return TypeError(
        f"{ad!r} sütununda {type(ornek).__name__} türünde değerler var; her hücre tek bir sayı olmalı.{hepsi} "
        "(argument must be a string or a real number)"
    )


def _buyuklugu_denetle(x: Dizi, adlar: tuple[str, ...]) -> None:
    if float(np.fmin.reduce(x, axis=None)) < -_EN_BUYUK_SAYI or float(np.fmax.reduce(x, axis=None)) > _EN_BUYUK_SAYI:
        sayilar = (np.abs(x, dtype=np.float64) > _EN_BUYUK_SAYI).sum(axis=0)
        raise ValueError(
            f"Şu sütunlarda sonsuz (inf) ya da hesaplanamayacak kadar büyük değerler var: "
            f"{ad_listesi(np.array(adlar)[sayilar > 0])}; toplam {sayilar.sum()} hücre. Bu çoğu zaman sıfıra bölmeden "
            "gelir. Boş hücre saymak için `tablo.replace([np.inf, -np.inf], np.nan)` kullanın."
        )
