"""Bütün sonuç nesnelerinin ortak davranışı: yazdırma ve DataFrame'e çevirme."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from html import escape
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ders.gosterim.metin import basilabilir, gereken_basamak, hucreler, tablo_metni

if TYPE_CHECKING:
    import pandas as pd

_EN_COK_SATIR = 30


class Sonuc(ABC):
    """Kitaplığın döndürdüğü sonuçların (`Katki`, `Onem`, `Kazanc` gibi) ortak üst sınıfı.

    `print(sonuc)`, tabloyu ve altındaki notları yazar. Uzun tablonun yalnızca ilk satırları yazılır; tamamını
    `dataframe()` ya da `tablo()` verir.
    """

    _basamak: ClassVar[int | Mapping[str, int]] = 4
    _isaretli: ClassVar[Collection[str]] = ()

    @abstractmethod
    def tablo(self) -> dict[str, Any]:
        """Sonucun tamamı, sütun adından değerlere giden bir sözlük olarak."""

    def notlar(self) -> list[str]:
        """Tablonun altına yazılan, onu doğru okumak için gereken cümleler."""
        return []

    def dataframe(self) -> "pd.DataFrame":
        """Sonucun tamamı, bir pandas tablosu olarak.

        Hem sayı hem metin taşıyan bir sütun ikiye ayrılır: `değer` ve `değer (metin)` gibi. Böylece sayılar dosyaya
        sayı olarak yazılır.
        """
        import pandas as pd

        sutunlar = {}
        for ad, sutun in pd.DataFrame(self.tablo()).infer_objects().items():
            sayi_mi = sutun.map(_sayi_mi).astype(bool) if sutun.dtype == object else None
            if sayi_mi is None or not sayi_mi.any():
                sutunlar[ad] = sutun
                continue
            sutunlar[ad] = pd.to_numeric(sutun.where(sayi_mi))
            if sutun[~sayi_mi].notna().any():
                sutunlar[f"{ad} (metin)"] = sutun.where(~sayi_mi)
        return pd.DataFrame(sutunlar)

    def __repr__(self) -> str:
        tablo, notlar = self.gorunen()
        return basilabilir("\n".join([tablo_metni(tablo, self._basamaklar(tablo), isaretli=self._isaretli), *notlar]))

    def _repr_html_(self) -> str:
        tablo, notlar = self.gorunen()
        baslik, *satirlar = zip(*hucreler(tablo, self._basamaklar(tablo), isaretli=self._isaretli), strict=True)
        govde = "".join(_html_satiri(satir, "td") for satir in satirlar)
        paragraflar = "".join(f"<p>{escape(cumle)}</p>" for cumle in notlar)
        return f"<table><thead>{_html_satiri(baslik, 'th')}</thead><tbody>{govde}</tbody></table>{paragraflar}"

    def _basamaklar(self, tablo: dict[str, Any]) -> dict[str, int | None]:
        """Bütünüyle çok küçük sayılardan oluşan sütun, sıfırlarla dolmasın diye daha çok basamakla yazılır."""
        basamaklar: dict[str, int | None] = {}
        for ad, sutun in tablo.items():
            basamak = self._basamak.get(ad, 4) if isinstance(self._basamak, Mapping) else self._basamak
            tur = np.asarray(sutun).dtype.kind
            # Kullanıcının farklı sütunlarından gelen değerlerin ortak bir ölçeği yoktur.
            karisik = tur == "O" and basamak == 4 and ad not in self._isaretli
            basamaklar[ad] = None if karisik else gereken_basamak(sutun) if tur == "f" and basamak == 4 else basamak
        return basamaklar

    def gorunen(self) -> tuple[dict[str, Any], list[str]]:
        # Yazdırılan tablo ve notlar. Neyin öne çıkacağını bilen bir sonuç, bunu kendine göre değiştirir.
        tablo = self.tablo()
        adet = len(next(iter(tablo.values())))
        if adet <= _EN_COK_SATIR:
            return tablo, self.notlar()
        kesildi = f"{adet} satırın ilk {_EN_COK_SATIR} tanesi gösteriliyor; tamamı için .dataframe() kullanın."
        return {ad: sutun[:_EN_COK_SATIR] for ad, sutun in tablo.items()}, [kesildi, *self.notlar()]


def _sayi_mi(deger: object) -> bool:
    return isinstance(deger, Real) and not isinstance(deger, bool) and deger == deger


def _html_satiri(satir: tuple[str, ...], etiket: str) -> str:
    return "<tr>" + "".join(f"<{etiket}>{escape(hucre)}</{etiket}>" for hucre in satir) + "</tr>"
