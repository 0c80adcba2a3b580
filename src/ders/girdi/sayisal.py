"""Okunmuş bir tablodan satır × sütun biçiminde bir sayı dizisi çıkarma. Kategoriler birer sıra numarası alır."""

import datetime
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np

from ders.girdi.okuyucu import Cerceve
from ders.girdi.sutun import SayiSutunu
from ders.girdi.tani import sayi_kodlari_mi, sutunlari_denetle
from ders.gosterim.metin import deger_metni
from ders.temel import Dizi, ad_listesi

# Bundan büyük sayıların kareleri toplanırken taşar.
_EN_BUYUK_SAYI = 1e140


def sayi_olmayanlar(
    cerceve: Cerceve, adlar: Sequence[str], kategorik: Collection[str] = ()
) -> tuple[dict[str, list[str]], list[str]]:
    """Kategori sütunları, sıralı değerleriyle; ve zaman sütunları. `kategorik` içindekilerde sayı aranmaz.

    Metin olarak okunmuş sayılar bir kategori değildir: ileti, sütunu ve çaresini söyler.
    """
    if len(cerceve) == 1:
        sutunlari_denetle(cerceve.adlar, {})
    otekiler = [] if _yalin_sayi_mi(_sec(cerceve, cerceve.adlar)) else [cerceve.sutun(ad) for ad in adlar]
    degerler = {sutun.ad: _farklilar(cerceve, sutun.ad)[0] for sutun in otekiler if sutun.kategorik}
    zamanlar = [sutun.ad for sutun in otekiler if not (sutun.kategorik or isinstance(sutun, SayiSutunu))]
    zamanlar += [ad for ad in degerler if degerler[ad] and all(map(_zaman_mi, degerler[ad]))]
    serbestler = [s.ad for s in otekiler if s.kategorik and not (s.kapali or s.ad in kategorik or s.ad in zamanlar)]
    sutunlari_denetle(cerceve.adlar, {ad: _metinler(cerceve[ad]) for ad in serbestler})
    for ad in serbestler:
        if sayi_kodlari_mi([str(deger) for deger in degerler[ad]], cerceve.satir):
            raise ValueError(
                f"{ad!r} sütunundaki sayılar metin olarak okunmuş ({ad_listesi(degerler[ad][:2])}). Sayıysalar "
                f'`pandas.to_numeric` ile çevirin; birer kodsalar `turler={{{ad!r}: "kategori"}}` verin.'
            )
    # Aynı kategorinin yazılışlarından ("Evet", "evet ") biri onun adı olur.
    yazilislar = {ad: sorted(map(_yazilis, degerler[ad]), reverse=True) for ad in degerler if ad not in zamanlar}
    tekiller = {ad: {_anahtar(metin): metin for metin in metinler if metin} for ad, metinler in yazilislar.items()}
    return {ad: [tekil[anahtar] for anahtar in sorted(tekil)] for ad, tekil in tekiller.items()}, zamanlar


def sayi_dizisi(cerceve: Cerceve, adlar: tuple[str, ...], kategoriler: Mapping[str, Sequence[str]]) -> Dizi:
    """Bu sütunların sayıları. Boş hücre ve bilinmeyen kategori NaN olur; gerekmedikçe kopya alınmaz."""
    x = _sec(cerceve, adlar)
    if not kategoriler and _yalin_sayi_mi(x):
        x = x if isinstance(x, np.ndarray) else x.to_numpy()
        x = x if x.dtype in (np.float32, np.float64) else x.astype(np.float64)
    else:
        x = np.array([_sutunun_sayilari(cerceve, ad, kategoriler.get(ad)) for ad in adlar], dtype=np.float64).T
    _buyuklugu_denetle(x, adlar)
    return np.asarray(x)


def _sec(cerceve: Cerceve, adlar: tuple[str, ...]) -> Any:
    if isinstance(cerceve.kaynak, dict):
        return None
    x = cerceve.kaynak if isinstance(cerceve.kaynak, np.ndarray) else nw.from_native(cerceve.kaynak, eager_only=True)
    if adlar == cerceve.adlar:
        return x
    yerler = {ad: yer for yer, ad in enumerate(cerceve.adlar)}
    return x[:, [yerler[ad] for ad in adlar]]


def _yalin_sayi_mi(x: Any) -> bool:
    """Öyleyse sütunlara tek tek bakmak gerekmez."""
    if isinstance(x, np.ndarray):
        return x.dtype.kind in "biuf"
    return x is not None and all(tur.is_float() or tur.is_integer() for tur in x.schema.values())


def _sutunun_sayilari(cerceve: Cerceve, ad: str, kategoriler: Sequence[str] | None) -> Dizi:
    if kategoriler is not None:
        numaralar = {_anahtar(metin): no for no, metin in enumerate(kategoriler)}
        degerler, yerler = _farklilar(cerceve, ad)
        return np.array([*(numaralar.get(_anahtar(_yazilis(deger)), np.nan) for deger in degerler), np.nan])[yerler]
    sutun = cerceve.sutun(ad)
    return (sutun if isinstance(sutun, SayiSutunu) else SayiSutunu(ad, np.empty(0))).oku(cerceve[ad])


def _farklilar(cerceve: Cerceve, ad: str) -> tuple[list[Any], Dizi]:
    """Sütunun farklı değerleri ve her satırın onlar arasındaki yeri; boş hücrenin yeri -1'dir."""
    import pandas as pd

    sutun = cerceve[ad]
    if np.iscomplexobj(sutun[:1] if isinstance(sutun, np.ndarray) else np.asarray(sutun[:1])):
        raise ValueError(f"{ad!r} sütununda karmaşık sayılar var. (Complex data not supported)")
    try:
        yerler, degerler = pd.factorize(sutun if isinstance(sutun, pd.Series) else np.asarray(sutun))
    except TypeError:
        raise TypeError(
            f"{ad!r} sütununda liste gibi bileşik değerler var; her hücre tek bir değer olmalı. "
            "(argument must be a string or a real number)"
        ) from None
    return degerler.tolist(), yerler


def _metinler(sutun: Any) -> list[Any]:
    """Excel'den gelen sütunda sayılarla metinler yan yana durabilir; tanı, hepsini metin olarak ister."""
    return [str(deger) if isinstance(deger, Real) and deger == deger else deger for deger in np.asarray(sutun).tolist()]


def _zaman_mi(deger: object) -> bool:
    import pandas as pd

    return isinstance(deger, datetime.date | datetime.time | datetime.timedelta | pd.Period)


def _yazilis(deger: object) -> str:
    return " ".join(deger_metni(deger).split())


def _anahtar(metin: str) -> str:
    """Büyük ve küçük harf farkı silinmiş metin. Türkçe klavyesi olmayan "IZMIR" yazar; dört i de aynı sayılır."""
    return unicodedata.normalize("NFC", metin).replace("İ", "i").replace("ı", "i").casefold()


def _buyuklugu_denetle(x: Dizi, adlar: tuple[str, ...]) -> None:
    if float(np.fmin.reduce(x, axis=None)) < -_EN_BUYUK_SAYI or float(np.fmax.reduce(x, axis=None)) > _EN_BUYUK_SAYI:
        sayilar = (np.abs(x, dtype=np.float64) > _EN_BUYUK_SAYI).sum(axis=0)
        raise ValueError(
            f"Şu sütunlarda sonsuz (inf) ya da hesaplanamayacak kadar büyük değerler var: "
            f"{ad_listesi(np.array(adlar)[sayilar > 0])}; toplam {sayilar.sum()} hücre. Bu çoğu zaman sıfıra bölmeden "
            "gelir. Boş hücre saymak için `tablo.replace([np.inf, -np.inf], np.nan)` kullanın."
        )
