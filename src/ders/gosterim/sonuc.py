"""Bütün sonuç nesnelerinin ortak davranışı: yazdırma ve DataFrame'e çevirme."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar

from ders.gosterim.metin import hucreler, tablo_metni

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
        """Sonucun tamamı, bir pandas tablosu olarak."""
        import pandas as pd

        return pd.DataFrame(self.tablo())

    def __repr__(self) -> str:
        tablo, notlar = self.gorunen()
        return "\n".join([tablo_metni(tablo, self._basamak, isaretli=self._isaretli), *notlar])

    def _repr_html_(self) -> str:
        tablo, notlar = self.gorunen()
        baslik, *satirlar = zip(*hucreler(tablo, self._basamak, isaretli=self._isaretli), strict=True)
        govde = "".join(_html_satiri(satir, "td") for satir in satirlar)
        paragraflar = "".join(f"<p>{escape(cumle)}</p>" for cumle in notlar)
        return f"<table><thead>{_html_satiri(baslik, 'th')}</thead><tbody>{govde}</tbody></table>{paragraflar}"

    def gorunen(self) -> tuple[dict[str, Any], list[str]]:
        # Yazdırılan tablo ve notlar. Neyin öne çıkacağını bilen bir sonuç, bunu kendine göre değiştirir.
        tablo = self.tablo()
        adet = len(next(iter(tablo.values())))
        if adet <= _EN_COK_SATIR:
            return tablo, self.notlar()
        kesildi = f"{adet} satırın ilk {_EN_COK_SATIR} tanesi gösteriliyor; tamamı için .dataframe() kullanın."
        return {ad: sutun[:_EN_COK_SATIR] for ad, sutun in tablo.items()}, [kesildi, *self.notlar()]


def _html_satiri(satir: tuple[str, ...], etiket: str) -> str:
    return "<tr>" + "".join(f"<{etiket}>{escape(hucre)}</{etiket}>" for hucre in satir) + "</tr>"
