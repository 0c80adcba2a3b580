"""Grafik girdilerinin denetlenmesi, adlandırılması ve seyreltilmesi."""

import math
from collections.abc import Iterable, Mapping, Sized
from datetime import datetime
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.yazi import deger_adi
from ders.gosterim.metin import TANIMSIZ
from ders.temel import Dizi, Sayilar, Tamsayilar, diziye_cevir
from ders.temel.abece import turkce_sira

Seriler: TypeAlias = ArrayLike | Mapping[Any, ArrayLike]


def sayilar(degerler: ArrayLike) -> Sayilar:
    """Ondalık sayı dizisi. Sonsuz değer çizilemeyeceği için NaN olur."""
    try:
        dizi = np.atleast_1d(np.asarray(degerler, dtype=np.float64))
    except (TypeError, ValueError) as hata:
        raise ValueError("Çizilecek değerler sayı olmalı ve satırları eşit boyda bir dizi oluşturmalı.") from hata
    return np.where(np.isfinite(dizi), dizi, np.nan)


def serileri_al(seriler: Seriler, ad: str = "") -> dict[str, Sayilar]:
    """Tek bir diziyi de, adlandırılmış dizileri de addan diziye giden bir sözlüğe çevirir."""
    sozluk = seriler if isinstance(seriler, Mapping) else {ad: seriler}
    if not sozluk:
        raise ValueError("Çizilecek seri yok: sözlük boş.")
    diziler = {deger_adi(ad): sayilar(seri) for ad, seri in sozluk.items()}
    if any(dizi.ndim > 1 for dizi in diziler.values()):
        raise ValueError("Her seri tek boyutlu olmalı; birkaç seri için addan diziye giden bir sözlük verin.")
    return diziler


def adlari_al(degerler: Iterable[Any]) -> list[str]:
    """Değerlerin grafikte görünecek adları."""
    return [deger_adi(deger) for deger in degerler]


def boylari_denetle(boy: int, neyin: str, diziler: Mapping[str, Sized]) -> None:
    """Her dizide `boy` kadar değer yoksa hangisinin uymadığını söyler."""
    for ad, dizi in diziler.items():
        if len(dizi) != boy:
            raise ValueError(f"{boy} {neyin} var, ama '{ad or 'değerler'}' dizisinde {len(dizi)} değer var.")


def sayisal_mi(degerler: ArrayLike) -> bool:
    """Değerler bir sayı ekseninde gösterilebilir mi?"""
    return np.asarray(degerler).dtype.kind in "iuf"


def sayi_ekseninde(dizi: Dizi) -> Dizi:
    """Tarihleri kesirli yıla, süreleri güne çevirir; öteki sütunlara dokunmaz."""
    gun = np.timedelta64(1, "D")
    if dizi.dtype == object and dizi.size and all(isinstance(deger, datetime) for deger in dizi.flat):
        yerel = [deger.replace(tzinfo=None) if deger == deger else None for deger in dizi.flat]
        dizi = np.array(yerel, dtype="M8[us]").reshape(dizi.shape)
    if dizi.dtype.kind == "M":
        return np.asarray(1970 + (dizi - np.datetime64("1970-01-01")) / gun / 365.2425)
    return np.asarray(dizi / gun) if dizi.dtype.kind == "m" else dizi


def kodla(etiketler: ArrayLike) -> tuple[list[str], Tamsayilar]:
    """Ayrı etiketlerin adları (sayılar küçükten büyüğe, sonra metinler) ve her satırın bu listedeki yeri."""
    dizi = diziye_cevir(etiketler)
    if dizi.dtype != object:
        ayrilar, yerler = np.unique(dizi, return_inverse=True)
        adlar, kodlar = kodla(ayrilar.astype(object))
        return adlar, kodlar[yerler]
    # Karışık türler ve boş hücreler sıralanamaz; önce adlarına çevrilir.
    adi = {deger: deger_adi(deger) for deger in dict.fromkeys(dizi)}
    sirali = list(dict.fromkeys(adi[deger] for deger in sorted(adi, key=_sira_anahtari)))
    yeri = {ad: yer for yer, ad in enumerate(sirali)}
    return sirali, np.array([yeri[adi[deger]] for deger in dizi], dtype=int)


def orneklem(adet: int, en_cok: int) -> Tamsayilar:
    """En çok `en_cok` satırın sıra numaraları. Seçim rastgeledir, ama her çağrıda aynıdır."""
    return np.sort(np.random.default_rng(0).choice(adet, en_cok, replace=False)) if adet > en_cok else np.arange(adet)


def serpinti(adet: int, tohum: int = 0) -> Sayilar:
    """Üst üste binen noktaları ayırmak için -1 ile 1 arasında, her çağrıda aynı kaydırmalar."""
    return np.random.default_rng(tohum).uniform(-1, 1, adet)


def kapsam(*diziler: ArrayLike, pay: float = 0.05) -> list[float]:
    """Bütün değerleri, iki yanda biraz boşlukla içine alan eksen aralığı."""
    hepsi = np.concatenate([sayilar(dizi).ravel() for dizi in diziler])
    if np.isnan(hepsi).all():
        return [0.0, 1.0]
    alt = float(np.nanmin(hepsi))
    ust = float(np.nanmax(hepsi))
    bosluk = (ust - alt) * pay if ust > alt else abs(ust) / 10 or 1.0
    return [alt - bosluk, ust + bosluk]


def kisalt(dizi: Sayilar) -> list[float | None]:
    """Sayıları, ekranda ayırt edilemeyecek basamaklarını atarak listeye çevirir; NaN boş değer olur."""
    dolu = dizi[np.isfinite(dizi)]
    genislik = float(np.ptp(dolu)) if dolu.size else 0.0
    # İpucu da bu sayıyı yazdığı için virgülden önceki basamaklar atılmaz.
    hane = max(0, 3 - math.floor(math.log10(genislik))) if genislik else 15
    # Logaritmik eksende küçük değerler de seçilir; onların ilk basamakları korunur.
    kucuk = 10.0 ** (2 - hane)
    return [
        (float(f"{deger:.3g}") if abs(deger) < kucuk else round(deger, hane)) if math.isfinite(deger) else None
        for deger in dizi.tolist()
    ]


def _sira_anahtari(deger: Any) -> tuple[int, float, str]:
    ad = deger_adi(deger)
    return (2, 0, "") if ad == TANIMSIZ else (0, float(deger), "") if isinstance(deger, Real) else turkce_sira(ad)
