"""Her kümeyi ötekilerden ayıran ne?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders import gosterim
from ders.gosterim.metin import deger_metni
from ders.temel import Dizi, Sayilar, Tamsayilar

_YAZILAN_AYKIRI = 10
_YAZILAN_SATIR = 30
_CIZILEN_SUTUN = 12


@dataclass(frozen=True, eq=False, repr=False)
class Profil(gosterim.Sonuc):
    """`KarisimModeli.profil` yönteminin sonucu. Bir kategori sütununun her değeri, ayrı bir sütun sayılır.

    - `sutunlar`: sütunların adları; kategorilerde `"ada = Dream"` gibi.
    - `ortalamalar`: küme × sütun; tablonun kendi birimleriyle. Kategorilerde, o değeri taşıyan satırların payıdır.
    - `genel`: aynı ortalamalar, bütün satırlarda. Taban çizgisi budur.
    - `farklar`: küme × sütun; kümenin ortalamasının genel ortalamadan kaç standart sapma uzak olduğu.
    - `boylar`: her kümenin satır sayısı.
    - `aykirilar`: hiçbir kümeye uymayan satırların pandas dizinleri ya da sıra numaraları. Ortalamalara girmezler.
    - `kaynaklar`: her sütunun, tablodaki hangi sütundan geldiği.

    Yazdırılınca her kümenin en büyük farkları görünür; hepsi `dataframe()` içindedir.
    """

    sutunlar: list[str]
    ortalamalar: Sayilar
    genel: Sayilar
    farklar: Sayilar
    boylar: Tamsayilar
    aykirilar: Dizi
    kaynaklar: list[str]

    _isaretli = ("fark",)
    _basamak = {"fark": 2}  # noqa: RUF012

    def tablo(self) -> dict[str, Any]:
        """Her küme için sütunlar, farkı en büyük olandan başlayarak."""
        return self._tablo([self._sira(farklar) for farklar in self.farklar])

    def notlar(self) -> list[str]:
        """Kümelerin boyları, farkın anlamı ve aykırı satırlar."""
        boylar = ", ".join(f"küme {no}: {boy}" for no, boy in enumerate(self.boylar))
        anlami = "Fark, standart sapma cinsindendir. Kümeler bu sütunlarla kurulduğu için fark çıkması olağandır."
        if len(self.boylar) == 1:
            anlami = "Tek küme var; karşılaştırılacak bir şey yok."
        return [f"Satır sayıları: {boylar}.", anlami, *aykiri_notu(self.aykirilar)]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Kümeleri en çok ayıran sütunlardaki farkları çizer. `ayarlar`, `cubuk_grafigi` işlevine aktarılır."""
        sira = np.argsort(-np.nan_to_num(np.abs(self.farklar)).max(axis=0), kind="stable")[:_CIZILEN_SUTUN]
        seriler = {f"küme {no}": farklar[sira] for no, farklar in enumerate(self.farklar)}
        ayarlar = {"x_adi": "genel ortalamadan fark (standart sapma)", "basamak": 1, **ayarlar}
        return gosterim.cubuk_grafigi([self.sutunlar[yer] for yer in sira], seriler, **ayarlar)

    def gorunen(self) -> tuple[dict[str, Any], list[str]]:
        # Bir kategori sütununu, kümede en çok öne çıkan değeri temsil eder.
        secilenler = []
        for farklar in self.farklar:
            temsilciler = {self.kaynaklar[yer]: yer for yer in np.argsort(np.nan_to_num(farklar), kind="stable")}
            sira = [yer for yer in self._sira(farklar) if temsilciler[self.kaynaklar[yer]] == yer]
            secilenler.append(np.array(sira[: int(np.clip(_YAZILAN_SATIR // len(self.boylar), 2, 6))]))
        return self._tablo(secilenler), self.notlar()

    def _sira(self, farklar: Sayilar) -> Tamsayilar:
        return np.argsort(-np.abs(farklar).round(9), kind="stable")

    def _tablo(self, secilenler: list[Tamsayilar]) -> dict[str, Any]:
        kume = np.repeat(np.arange(len(secilenler)), [len(yerler) for yerler in secilenler])
        sutun = np.concatenate(secilenler)
        return {
            "küme": kume,
            "sütun": [self.sutunlar[yer] for yer in sutun],
            "kümede": self.ortalamalar[kume, sutun],
            "genelde": self.genel[sutun],
            "fark": self.farklar[kume, sutun],
        }


def momentler(x: Dizi, paylar: Sayilar) -> tuple[Sayilar, Sayilar]:
    """Her kümenin, dolu hücreler üzerinden pay ağırlıklı ortalamaları ve varyansları; hiç dolu hücresi yoksa NaN."""
    dolu = ~np.isnan(x)
    x = np.where(dolu, x, 0)
    gozlenen = paylar.T @ dolu
    gozlenen[gozlenen < 1e-6] = np.nan
    ortalamalar = paylar.T @ x / gozlenen
    kareler = [pay @ np.square((x - ortalama) * dolu) for pay, ortalama in zip(paylar.T, ortalamalar, strict=True)]
    return ortalamalar, np.array(kareler) / gozlenen


def aykiri_notu(aykirilar: Dizi) -> list[str]:
    """Aykırı satırları anan cümle; böyle bir satır yoksa boş liste."""
    if not len(aykirilar):
        return []
    adlar = ", ".join(map(deger_metni, aykirilar[:_YAZILAN_AYKIRI])) + ", …" * (len(aykirilar) > _YAZILAN_AYKIRI)
    return [f"Hiçbir kümeye uymayan {len(aykirilar)} aykırı satır var: {adlar}. En yakın kümenin etiketini alırlar."]
