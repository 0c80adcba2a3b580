"""Karışım taban çizgisini ne kadar geçiyor ve bunun ne kadarı sütunlar arasındaki bağdan geliyor?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders import gosterim
from ders.kumeleme.arama.ayarlar import tekrari_denetle
from ders.kumeleme.arama.kurulum import analize_hazirla, kur
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.arama.yaris import ara
from ders.kumeleme.em import m_adimi
from ders.kumeleme.kosu import Kosu
from ders.kumeleme.noktalar import dolu_satirlar
from ders.kumeleme.rastgele import rastgele_atama
from ders.temel import Akis, Sayilar, tamsayi_denetle


@dataclass(frozen=True, eq=False, repr=False)
class Kazanc(gosterim.Sonuc):
    """`kazanc_analizi` işlevinin sonucu.

    - `taban`, `puan`: rastgele atamanın (taban çizgisi) ve karışımın gerçek tablodaki uyum puanları.
    - `karisik_tabanlar`, `karisik_puanlar`: aynı iki puan, sütunları karıştırılmış her tablo için.
    - `uyarilar`: atlanan sütunlar, çöken ya da yakınsamayan koşular.
    """

    taban: float
    puan: float
    karisik_tabanlar: Sayilar
    karisik_puanlar: Sayilar
    uyarilar: tuple[str, ...] = ()

    _isaretli = ("kazanç",)

    @classmethod
    def kosulardan(cls, kosu: Kosu, karisiklar: Iterable[Kosu]) -> "Kazanc":
        """Sonucu hazır koşulardan kurar: `kosu` gerçek tablodaki, `karisiklar` karıştırılmış tablolardaki koşulardır.

        İlk turun puanı taban çizgisi sayılır; bu yüzden her koşu rastgele bir atamadan başlamış olmalıdır.
        """
        tabanlar, puanlar = np.array([(karisik.taban, karisik.puan) for karisik in karisiklar]).T
        return cls(float(kosu.taban), float(kosu.puan), tabanlar, puanlar)

    @property
    def kazanc(self) -> float:
        """Verideki kazanç: karışımın puanı eksi taban çizgisi."""
        return self.puan - self.taban

    @property
    def karisik_kazanclar(self) -> Sayilar:
        """Karıştırılmış her tablodaki kazanç."""
        return self.karisik_puanlar - self.karisik_tabanlar

    @property
    def fark(self) -> float:
        """Veriden gelen pay: verideki kazanç eksi karıştırılmış tablolardaki ortalama kazanç."""
        return self.kazanc - float(self.karisik_kazanclar.mean())

    @property
    def sapma(self) -> float:
        """Karıştırılmış tablolardaki kazançların standart sapması; yalnızca bir karıştırma yapıldıysa NaN."""
        return float(self.karisik_kazanclar.std(ddof=1)) if len(self.karisik_puanlar) > 1 else np.nan

    def tablo(self) -> dict[str, Any]:
        """Veri ve karıştırılmış tabloların ortalaması için birer satır."""
        return {
            "tablo": ["veri", "karıştırılmış"],
            "taban": [self.taban, self.karisik_tabanlar.mean()],
            "karışım": [self.puan, self.karisik_puanlar.mean()],
            "kazanç": [self.kazanc, self.karisik_kazanclar.mean()],
            "sapma": [np.nan, self.sapma],
        }

    def notlar(self) -> list[str]:
        """İki kazancın farkı, bu farkın karıştırmalara göre aralığı ve nasıl okunacağı."""
        farklar = self.kazanc - self.karisik_kazanclar
        fark, en_az, en_cok = (gosterim.sayi(deger, isaretli=True) for deger in (self.fark, min(farklar), max(farklar)))
        return [
            f"İki kazancın farkı {fark}; {len(farklar)} karıştırmada {en_az} ile {en_cok} arasında.",
            "Bu fark sütunlar arasındaki bağı ölçer; tek başına küme olduğunu da olmadığını da göstermez.",
            *self.uyarilar,
        ]

    def ciz(self) -> "gosterim.Grafik":
        """Verideki kazancı, karıştırılmış tablolardaki kazançların dağılımının yanında çizer."""
        dagilim = {"karıştırılmış sütunlar": self.karisik_kazanclar}
        return gosterim.dagilim_grafigi(dagilim, {"veri": self.kazanc}, x_adi="kazanç", y_adi="karıştırma sayısı")


def kazanc_analizi(tablo: Any, bilesen: Any = None, *, karistirma: int = 20, **ayarlar: Any) -> Kazanc:
    """Karışımın rastgele atamaya göre kazancını, veride ve sütunları kendi içinde karıştırılmış tablolarda ölçer.

    - `bilesen`: bu tabloya kurulmuş bir `KarisimModeli` ya da kurulacak modelin bileşen sayısı.
      Verilmezse model seçilir.
    - `karistirma`: kaç karıştırılmış tablo üretileceği. Her birinde model, gerçek tablodaki biçimiyle kurulur.
    - `ayarlar`: `KarisimModeli` ayarları (`kovaryans`, `tohum` gibi).

    Model seçilerek kurulduysa aykırı satırlar, kestirimde olduğu gibi burada da dışarıda kalır.
    Tablonun hücre sayısı ile kurulacak model sayısının çarpımı en çok `EN_COK_TEKRAR_HUCRESI` olabilir.

    >>> from ders.kumeleme import kazanc_analizi
    >>> from sklearn.datasets import load_iris
    >>> sonuc = kazanc_analizi(load_iris().data, 3, kovaryans="kosegen", karistirma=3)
    >>> print(f"{sonuc.puan:.2f}", sonuc.fark > 1)
    -2.05 True
    """
    tamsayi_denetle("karistirma", karistirma, en_az=1)
    hazir, ayar, kurulum = analize_hazirla(tablo, bilesen, ayarlar)
    tekrari_denetle(hazir.problem.x.size, 1 + karistirma, "karistirma")
    kurulum = kurulum or kur(hazir, ayar)
    kodlama = hazir.kodlama
    # Kopyalar da ayrı ayrı karıştırılmalı; bu yüzden tekillenmiş satırlar değil, tablonun kendisi kullanılır.
    ham = hazir.ham[dolu_satirlar(hazir.ham)]
    if ayar.serbest:
        ham = ham[~kurulum.aykirilar(kodlama.kodla(ham))]
    problem = Problem(kodlama.kodla(ham), kodlama.alt_sinir, kurulum.karisim.aile)
    adet = len(kurulum.kumeler)
    atama = rastgele_atama(Akis(ayar.tohum, 2), len(ham), adet)

    def taban(problem: Problem) -> float:
        return problem.puan(m_adimi(problem.x, atama, problem.alt_sinir, aile=problem.aile))

    uretec = np.random.default_rng(ayar.tohum)
    olculer = []
    for _ in gosterim.ilerleme(range(karistirma), "Karıştırmalar"):
        karisik = replace(problem, x=kodlama.kodla(uretec.permuted(ham, axis=0)))
        kosu = ara(karisik, adet, ayar).kazanan
        olculer.append((taban(karisik), kosu.puan, kosu.coktu))
    tabanlar, puanlar, cokenler = np.array(olculer).T
    uyarilar = list(kurulum.uyarilar)
    if cokenler.any():
        uyarilar.append(f"Karıştırılmış tabloların {cokenler.sum():.0f} tanesinde her başlangıçta bir bileşen çöktü.")
    ek = kodlama.puan_duzeltmesi(problem)  # Karıştırmayla değişmez.
    return Kazanc(taban(problem) + ek, problem.puan(kurulum.karisim) + ek, tabanlar + ek, puanlar + ek, tuple(uyarilar))
