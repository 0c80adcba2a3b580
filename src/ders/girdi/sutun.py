"""Kullanıcının bir sütununu yalın bir NumPy dizisine, diziyi de yeniden o sütunun türüne çevirme."""

from abc import ABC, abstractmethod
from typing import Any

import narwhals as nw
import numpy as np

from ders.girdi.tani import metin_tanisi
from ders.temel import Dizi, Maske, ad_listesi
from ders.temel.abece import turkce_sira

_SAYI_ICERIKLERI = ("integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty")


class Sutun(ABC):
    """Eğitim tablosundaki bir sütunun türü. `ornek` bir pandas ya da Polars sütunu veya bir NumPy dizisidir."""

    kategorik = False
    kapali = False  # Kategorileri, sütunun türünde sayılmış mı?

    def __init__(self, ad: str, ornek: Any) -> None:
        self.ad = ad
        self.dtype = ornek.dtype
        self._polars = nw.dependencies.is_polars_series(ornek)
        self._seri = type(ornek)

    @abstractmethod
    def oku(self, degerler: Any) -> Dizi:
        """Herhangi bir kaynaktan gelen değerlerin, yöntemlerin çalıştığı biçimdeki kopyası."""

    @abstractmethod
    def kur(self, dizi: Dizi) -> Any:
        """`oku` yönteminin tersi: modele verilecek sütun."""

    def goster(self, dizi: Dizi) -> Dizi:
        """Değerlerin sonuçlarda görünecek hâli."""
        return dizi

    def sirala(self, farklilar: Dizi) -> Dizi:
        """`np.unique` ile bulunmuş değerler, okura gösterilecekleri sırayla."""
        return farklilar

    def bos_mu(self, dizi: Dizi) -> Maske:
        """Boş hücreler."""
        return np.asarray(dizi != dizi)

    def _metni_reddet(self, dizi: Dizi, beklenen: str) -> None:
        if dizi.dtype.kind in "OTU" and (metinler := [d for d in dizi.tolist() if isinstance(d, str)]):
            genel = f"{self.ad!r} sütununda {beklenen} bekleniyordu; metin var ({ad_listesi(metinler[:1])})."
            raise ValueError(metin_tanisi(self.ad, metinler) or genel)


class SayiSutunu(Sutun):
    """Sayılar ve doğru/yanlış değerleri. Tamsayı sütunu, kesir ya da boş hücre gelirse ondalık sayıya genişler."""

    def __init__(self, ad: str, ornek: Any) -> None:
        super().__init__(ad, ornek)
        yalin = np.asarray(ornek.head(0)).dtype if self._polars else getattr(self.dtype, "numpy_dtype", self.dtype)
        if yalin == np.dtype(object) and not self._polars:
            yalin = {"integer": np.dtype(np.int64), "boolean": np.dtype(bool)}.get(_icerik(ornek))
        self._yalin = yalin if isinstance(yalin, np.dtype) and yalin.kind in "biuf" else np.dtype(np.float64)
        # Polars, boş hücreyi (null) NaN'dan ayırır; model hangisiyle eğitildiyse onu görmeli.
        self._nan_bos = self._polars and not (self.dtype.is_float() and ornek.is_nan().any())

    def oku(self, degerler: Any) -> Dizi:
        dizi = np.asarray(degerler)
        self._metni_reddet(dizi, "sayı")
        try:
            if dizi.dtype == object:
                import pandas as pd

                dizi = np.array(np.where(pd.isna(dizi), np.nan, dizi).tolist())
            if dizi.dtype.kind in "Mm":
                raise TypeError(dizi.dtype)
            return dizi.astype(self._yalin if self._sigar(dizi) else np.float64)
        except (TypeError, ValueError):
            raise TypeError(f"{self.ad!r} sütununda her hücre tek bir sayı olmalı.") from None

    def kur(self, dizi: Dizi) -> Any:
        if isinstance(self.dtype, np.dtype) and self.dtype.kind != "O":
            return dizi
        sigar = dizi.dtype == self._yalin or self._sigar(dizi[dizi == dizi])
        if isinstance(self.dtype, np.dtype):
            nesneler = dizi.astype(object)
            if sigar:  # Boş hücreler yüzünden ondalık sayıya dönen değerler eski türlerini alır.
                nesneler[dizi == dizi] = dizi[dizi == dizi].astype(self._yalin)
            return _nesne_sutunu(nesneler, self._seri)
        if self._polars:
            seri = self._seri(dizi, nan_to_null=self._nan_bos)
            return seri.cast(self.dtype) if sigar and seri.dtype != self.dtype else seri
        import pandas as pd

        return pd.array(dizi, dtype=self.dtype if sigar else "Float64")

    def _sigar(self, dizi: Dizi) -> bool:
        with np.errstate(invalid="ignore"):
            return self._yalin.kind == "f" or np.array_equal(dizi.astype(self._yalin), dizi)


class ZamanSutunu(Sutun):
    """Tarihler ve süreler. Saat dilimli tarihler içeride UTC olarak durur."""

    def __init__(self, ad: str, ornek: Any) -> None:
        import pandas as pd

        super().__init__(ad, ornek)
        self._dilim = _saat_dilimi(ornek)
        self._arrow = isinstance(self.dtype, pd.ArrowDtype)
        yalin = self.dtype.numpy_dtype if self._arrow else getattr(self.dtype, "base", self.dtype)
        self._yalin = np.asarray(ornek[:0]).dtype if self._polars else yalin

    def oku(self, degerler: Any) -> Dizi:
        import pandas as pd

        if isinstance(getattr(degerler, "dtype", None), pd.ArrowDtype) and degerler.dtype.kind in "Mm":
            degerler = degerler.array.__arrow_array__().to_pandas(date_as_object=False)
        if not isinstance(degerler, pd.Series) or degerler.dtype.kind not in "Mm":
            dilim = _saat_dilimi(degerler)
            degerler = np.asarray(degerler)
            self._metni_reddet(degerler, "tarih ya da süre (`pandas.to_datetime` ile çevirin)")
            if self._yalin.kind == "M":
                degerler = pd.to_datetime(degerler, utc=dilim is not None)
        if self._yalin.kind == "m":
            return np.array(pd.to_timedelta(degerler), dtype=self._yalin)
        tarihler = pd.DatetimeIndex(degerler)
        tarihler = tarihler if tarihler.tz else tarihler.tz_localize(self._dilim)
        return np.array(tarihler.tz_convert(None) if self._dilim else tarihler.tz_localize(None), dtype=self._yalin)

    def kur(self, dizi: Dizi) -> Any:
        import pandas as pd

        if self._polars:
            return self._seri(dizi).cast(self.dtype)
        zamanlar = self._diliminde(dizi) if self._dilim else dizi
        return pd.Series(zamanlar).astype(self.dtype).array if self._arrow else zamanlar

    def goster(self, dizi: Dizi) -> Dizi:
        return np.asarray(self._diliminde(dizi.ravel()), dtype=object).reshape(dizi.shape) if self._dilim else dizi

    def _diliminde(self, dizi: Dizi) -> Any:
        import pandas as pd

        return pd.DatetimeIndex(dizi, tz="UTC").tz_convert(self._dilim).array


class KategoriSutunu(Sutun):
    """Metinler ve kategoriler. İçeride her değer, `etiketler` listesindeki sıra numarasıyla durur."""

    kategorik = True

    def __init__(self, ad: str, ornek: Any) -> None:
        import pandas as pd

        super().__init__(ad, ornek)
        self.kapali = type(self.dtype).__name__ in ("CategoricalDtype", "Enum")
        self.sirali = self.kapali and getattr(self.dtype, "ordered", True)
        self.etiketler: list[Any] = list(self.dtype.categories) if self.kapali else []
        self._kodlar = {etiket: kod for kod, etiket in enumerate(self.etiketler)}
        self._bos = np.nan if isinstance(self.dtype, np.dtype) else None
        if isinstance(self.dtype, np.dtype):  # None ile NaN, scikit-learn için ayrı değerlerdir.
            self._bos = next(iter(np.asarray(ornek)[pd.isna(np.asarray(ornek))]), np.nan)

    def oku(self, degerler: Any) -> Dizi:
        import pandas as pd

        try:
            yerler, farklilar = pd.factorize(degerler if isinstance(degerler, pd.Series) else np.asarray(degerler))
        except TypeError:
            raise TypeError(
                f"{self.ad!r} sütununda liste gibi bileşik değerler var; her hücre tek değer olmalı."
            ) from None
        etiketler = [*farklilar.tolist(), *[None] * bool((yerler < 0).any())]  # Boş hücrenin yeri -1'dir.
        yeniler = sorted((e for e in etiketler if e not in self._kodlar), key=lambda e: (e is None, str(e)))
        if self.kapali and (bilinmeyen := [e for e in yeniler if e is not None]):
            raise ValueError(
                f"{self.ad!r} sütununda {ad_listesi(bilinmeyen)} diye bir kategori yok. "
                f"Eğitimdeki kategoriler: {ad_listesi(self.dtype.categories)}."
            )
        self._kodlar.update({etiket: kod for kod, etiket in enumerate(yeniler, start=len(self.etiketler))})
        self.etiketler += yeniler
        if yeniler or not hasattr(self, "_havuz"):
            self._havuz = self._havuzu_kur([self._bos if e is None else e for e in self.etiketler])
        return np.asarray(np.array([self._kodlar[etiket] for etiket in etiketler], dtype=np.int32).take(yerler))

    def kur(self, dizi: Dizi) -> Any:
        if self._polars:
            return self._havuz.gather(dizi)
        sutun = self._havuz.take(dizi)
        return _nesne_sutunu(sutun, self._seri) if self.dtype == np.dtype(object) else sutun

    def goster(self, dizi: Dizi) -> Dizi:
        return np.asarray(np.fromiter(self.etiketler, dtype=object).take(dizi))

    def sirala(self, farklilar: Dizi) -> Dizi:
        if self.sirali:
            return farklilar
        return np.array(sorted(farklilar, key=lambda kod: turkce_sira(self.etiketler[kod])), dtype=farklilar.dtype)

    def bos_mu(self, dizi: Dizi) -> Maske:
        return np.asarray(dizi == self._kodlar.get(None, -1))

    def _havuzu_kur(self, degerler: list[Any]) -> Any:
        import pandas as pd

        if self._polars:
            return self._seri(degerler, dtype=self.dtype, strict=False)
        if not isinstance(self.dtype, np.dtype):
            return pd.array(degerler, dtype=self.dtype)
        return np.fromiter(degerler, dtype=object) if self.dtype.kind == "O" else np.array(degerler)


def sutunu_tani(ad: str, ornek: Any) -> Sutun:
    """Eğitim tablosundaki bir sütunun türünü belirler."""
    tur = ornek.dtype
    if not nw.dependencies.is_polars_series(ornek):
        nesne = isinstance(tur, np.dtype) and tur.kind == "O"
        sayi = tur.kind in "biuf" or (nesne and _icerik(ornek) in _SAYI_ICERIKLERI)
        zaman = tur.kind in "Mm"
    else:
        sayi = tur.is_numeric() or type(tur).__name__ in ("Boolean", "Null")
        zaman = type(tur).__name__ in ("Date", "Datetime", "Duration")
    return (SayiSutunu if sayi else ZamanSutunu if zaman else KategoriSutunu)(ad, ornek)


def _icerik(nesneler: Any) -> str:
    """Bir nesne sütununun içindekilere pandas'ın verdiği ad."""
    import pandas as pd

    return str(pd.api.types.infer_dtype(nesneler))


def _saat_dilimi(sutun: Any) -> Any:
    tur = getattr(sutun.dtype, "pyarrow_dtype", sutun.dtype)
    return getattr(tur, "tz", None) or getattr(tur, "time_zone", None)


def _nesne_sutunu(dizi: Dizi, seri: type) -> Any:
    import pandas as pd

    # Tür açıkça yazılmazsa pandas, nesne sütununu içindekilere bakarak başka bir türe çevirir.
    return pd.Series(dizi, dtype=object, copy=False) if seri is pd.Series else dizi.astype(object, copy=False)
