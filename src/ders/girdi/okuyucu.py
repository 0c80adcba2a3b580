"""Kullanıcının tablosunu okuyan tek yer: adlandırılmış sütunlar, her sütunun türü ve satırların dizini."""

import difflib
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from ders.girdi.sutun import Sutun, sutunu_tani
from ders.girdi.tani import sutunlari_denetle
from ders.temel import ad_listesi, diziye_cevir, kisaca


class Cerceve(Mapping[str, Any]):
    """Sütun adından, kullanıcının verdiği hâliyle o sütuna giden bir sözlük. Sütunlar istendikçe çıkarılır.

    `tablo`; pandas ya da Polars tablosu veya sütunu, NumPy dizisi, satır listesi ya da sütun sözlüğü olabilir.
    """

    def __init__(self, tablo: Any) -> None:
        self.kaynak = _dort_turden_biri(tablo)
        if isinstance(self.kaynak, dict):
            etiketler = list(self.kaynak)
            self.satir = len(next(iter(self.kaynak.values()), ()))
        else:
            etiketler = list(getattr(self.kaynak, "columns", range(self.kaynak.shape[1])))
            self.satir = len(self.kaynak)
        if not self.satir:
            raise ValueError("Tablo boş: hiç satır yok. Bir süzgeç ya da `dropna()` bütün satırları atmış olabilir.")
        if not etiketler:
            raise ValueError(
                f"Tabloda hiç sütun yok. (0 feature(s) (shape=({self.satir}, 0)) while a minimum of 1 is required.)"
            )
        self.adlar = sutun_adlari(etiketler)
        self.etiketler = dict(zip(self.adlar, etiketler, strict=True))
        self.dizin = self.kaynak.index if nw.dependencies.is_pandas_dataframe(self.kaynak) else None
        self._cikarilan: dict[str, Any] = {}

    def __getitem__(self, ad: str) -> Any:
        if ad not in self._cikarilan:
            etiket = self.etiketler[ad]
            self._cikarilan[ad] = self.kaynak[:, etiket] if isinstance(self.kaynak, np.ndarray) else self.kaynak[etiket]
        return self._cikarilan[ad]

    def __iter__(self) -> Iterator[str]:
        return iter(self.adlar)

    def __len__(self) -> int:
        return len(self.adlar)

    def diziler(self) -> Mapping[str, Any]:
        """Yalnızca değerleri okunacak sütunlar. Tek türden sayılar, pandas'tan sütun sütun değil bir kerede alınır."""
        turler = set(self.kaynak.dtypes) if nw.dependencies.is_pandas_dataframe(self.kaynak) else set()
        if len(turler) == 1 and isinstance(tur := turler.pop(), np.dtype) and tur.kind in "biuf":
            return dict(zip(self.adlar, self.kaynak.to_numpy().T, strict=True))
        return self

    def sutun(self, ad: str) -> Sutun:
        """Sütunun türü: sayı, zaman ya da kategori."""
        return sutunu_tani(ad, self[ad])

    def esle(self, beklenen: Sequence[str], kimin: str = "the model") -> tuple[str, ...]:
        """Beklenen her sütunun bu tablodaki adı. `kimin`, scikit-learn'ün aradığı İngilizce cümleye girer."""
        beklenen = tuple(beklenen)
        if beklenen == self.adlar or (self.etiketler.keys() >= set(beklenen) and not self.adsiz):
            return beklenen
        try:
            return tuple(self.adlar[yer] for yer in adlari_esle(beklenen, self.adlar, kimin=kimin))
        except ValueError:
            # Sütunlar çoğu zaman, dosya yanlış ayırıcıyla okunduğu için bulunamaz.
            sutunlari_denetle(self.adlar, {ad: np.asarray(self[ad][:100]).tolist() for ad in self.adlar[:100]})
            raise

    def ad(self, etiket: Any) -> str:
        """Kullanıcının yazdığı sütun etiketinin (NumPy dizisinde sıra numarasının) buradaki adı."""
        if not isinstance(etiket, Hashable):
            raise TypeError(f"Tek bir sütunun adı bekleniyordu; {kisaca(etiket)} verildi.")
        return next((ad for ad, asil in self.etiketler.items() if asil == etiket), str(etiket))

    def bul(self, ad: str) -> str:
        """Kullanıcının andığı tek bir sütunun bu tablodaki adı."""
        return ad if ad in self.etiketler else self.adlar[adlari_esle([ad], self.adlar)[0]]

    @property
    def adsiz(self) -> bool:
        """Sütunların yalnızca sıra numaraları mı var?"""
        return adsiz_mi(self.adlar)

    def hizala(self, ad: str, degerler: Any) -> Any:
        """Tablonun yanında verilen pandas sütunu (etiket, maske), tablonun satır sırasıyla. Ötekilere dokunmaz.

        Sıfırdan başlayan bir dizin, satırların kimliği de olabilir, sonradan verilmiş bir numara da. İki okuma farklı
        sonuç veriyorsa hangisinin istendiği bilinemez.
        """
        dizin = self.dizin
        if dizin is None:
            return degerler
        import pandas as pd

        if not isinstance(degerler, pd.Series | pd.DataFrame) or degerler.index.equals(dizin):
            return degerler
        kapsiyor = dizin.isin(degerler.index).all()
        numaralar = pd.RangeIndex(self.satir)
        numarali = dizin.equals(numaralar) or degerler.index.equals(numaralar)
        if kapsiyor and not numarali and degerler.index.is_unique:
            return degerler.reindex(dizin)
        if numarali and not kapsiyor:
            return degerler
        raise ValueError(
            f"{ad} ile satırların pandas dizinleri (index) uyuşmuyor. Aynı satırlar aynı sırayla duruyorsa "
            "`.to_numpy()` ile, dizine göre eşlenecekse `.loc[satirlar.index]` ile verin."
        )


def _dort_turden_biri(tablo: Any) -> Any:
    """Tablo; bir pandas tablosu, bir Polars tablosu, bir sütun sözlüğü ya da iki boyutlu bir dizi olarak."""
    if nw.dependencies.is_pandas_dataframe(tablo) or nw.dependencies.is_polars_dataframe(tablo):
        return tablo
    if nw.dependencies.is_pandas_series(tablo) or nw.dependencies.is_polars_series(tablo):
        return tablo.to_frame()
    if nw.dependencies.is_polars_lazyframe(tablo):
        raise TypeError("Tablo henüz hesaplanmamış (LazyFrame); önce `.collect()` çağırın.")
    if hasattr(tablo, "toarray"):
        raise TypeError("Seyrek (sparse) matris desteklenmiyor; `.toarray()` ile yoğun bir diziye çevirin.")
    if hasattr(tablo, "to_pandas"):
        return _dort_turden_biri(tablo.to_pandas())
    if isinstance(tablo, np.ndarray) and tablo.dtype.names:
        tablo = {ad: tablo[ad] for ad in tablo.dtype.names}
    if isinstance(tablo, list) and tablo and isinstance(tablo[0], Mapping):
        tablo = {ad: [satir.get(ad) for satir in tablo] for ad in dict.fromkeys(a for satir in tablo for a in satir)}
    if isinstance(tablo, Mapping):
        sutunlar = {etiket: np.atleast_1d(diziye_cevir(sutun)) for etiket, sutun in tablo.items()}
        if len({sutun.shape for sutun in sutunlar.values()}) > 1 or any(sutun.ndim > 1 for sutun in sutunlar.values()):
            raise ValueError(f"Sütunlar ({ad_listesi(tablo)}) tek boyutlu ve eşit uzunlukta olmalı.")
        return sutunlar
    dizi = diziye_cevir(tablo)
    if dizi.ndim == 0:
        raise TypeError(
            f"Bir tablo bekleniyordu; {type(tablo).__name__} verildi. Dosyayı `pandas.read_csv` ile okuyun."
        )
    if dizi.ndim != 2 and len(dizi):
        raise ValueError(
            f"Tablo satır × sütun biçiminde olmalı; verilenin biçimi {dizi.shape}. Tek sütun için `.reshape(-1, 1)`, "
            "tek satır için `.reshape(1, -1)` kullanın. (Reshape your data)"
        )
    return dizi if dizi.ndim == 2 else dizi.reshape(0, 0)


def adsiz_mi(adlar: Sequence[str]) -> bool:
    """Adlar, sütunları adsız bir tabloya verilenler (x0, x1 ve devamı) mi?"""
    return "x0" in adlar and set(adlar) == {f"x{sira}" for sira in range(len(adlar))}


def sutun_adlari(etiketler: Iterable[object]) -> tuple[str, ...]:
    """Sütun etiketlerini metne çevirir. pandas'ın adsız sütunlara verdiği numaralar varsayılan adlara döner."""
    hamlar = list(etiketler)
    numarali = set(hamlar) == set(range(len(hamlar)))
    adlar = tuple(f"x{etiket}" if numarali else str(etiket) for etiket in hamlar)
    if len(set(adlar)) < len(adlar):
        yinelenen = ad_listesi(ad for ad, adet in Counter(adlar).items() if adet > 1)
        raise ValueError(f"Aynı adı taşıyan sütunlar var: {yinelenen}. Birini atın ya da yeniden adlandırın.")
    return adlar


def adlari_esle(beklenen: Sequence[str], gelen: Sequence[str], *, kimin: str = "the model") -> list[int]:
    """Beklenen her sütunun, gelen tablodaki yeri. Fazla sütunlar atlanır; eksik sütun hatadır.

    Adlar gözle aynı görünüyorsa (baştaki ve sondaki boşluk, ayrık yazılmış harfler) aynı sayılır. Sütunlar
    yalnızca beklenen tarafın adı yoksa sırayla eşlenir. `kimin`, scikit-learn'ün aradığı İngilizce cümleye girer.
    """
    adsiz = adsiz_mi(beklenen)
    if adsiz and len(gelen) != len(beklenen):
        raise ValueError(
            f"Model {len(beklenen)} sütunla kuruldu, ama tabloda {len(gelen)} sütun var. "
            f"(X has {len(gelen)} features, but {kimin} is expecting {len(beklenen)} features as input)"
        )
    yerler = {ad: yer for yer, ad in enumerate(gelen)}
    aranan = set(beklenen)
    benzerler = {_yalin(ad): yer for ad, yer in yerler.items() if ad not in aranan}
    bulunan = [yerler.get(ad, benzerler.get(_yalin(ad), -1)) for ad in beklenen]
    eksikler = [ad for ad, yer in zip(beklenen, bulunan, strict=True) if yer < 0]
    if not eksikler:
        return bulunan
    if adsiz:
        return list(range(len(gelen)))
    raise ValueError(_eksik_sutun_iletisi(eksikler, beklenen, gelen))


def _yalin(ad: str) -> str:
    return unicodedata.normalize("NFC", ad).lstrip("\ufeff").strip()


def _eksik_sutun_iletisi(eksikler: Sequence[str], beklenen: Sequence[str], gelen: Sequence[str]) -> str:
    if adsiz_mi(gelen):
        return (
            "Model, sütun adları olan bir tabloyla kuruldu; adsız bir dizide hangi sütunun hangisi olduğu bilinemez. "
            f"Şu sütunları taşıyan bir tablo verin: {ad_listesi(beklenen)}."
        )
    aranan = set(beklenen)
    fazlalar = {ad.casefold(): ad for ad in gelen if ad not in aranan}
    yakinlar = [
        fazlalar[yakin] for ad in eksikler[:3] for yakin in difflib.get_close_matches(ad.casefold(), fazlalar, 1)
    ]
    ipucu = f" Adı benzeyen sütunlar: {ad_listesi(yakinlar)}." if yakinlar else ""
    return f"Tabloda şu sütunlar eksik: {ad_listesi(eksikler)}.{ipucu}"
