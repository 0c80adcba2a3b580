"""Kovaryans biçimlerinin ve bileşen sayılarının Bayes bilgi ölçütüyle (BIC) karşılaştırılması."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ders import gosterim
from ders.kumeleme.arama.adaylar import adaylari_dene
from ders.kumeleme.arama.ayarlar import Ayarlar, tekrari_denetle
from ders.kumeleme.arama.hazirlik import HazirTablo
from ders.kumeleme.arama.kurulum import Kurulum, analize_hazirla, kur, secim_orneklemi
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.em import e_adimi
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.paylar import belirsizlik
from ders.temel import Dizi, Maske, Sayilar, Tamsayilar, ad_listesi, kisaca

_VARSAYILAN = range(1, 9)


class _Satir(NamedTuple):
    kovaryans: str
    bilesen: int
    puan: float
    parametre: int
    bic: float
    icl: float
    uzlasan: int
    coktu: bool


@dataclass(frozen=True, eq=False, repr=False)
class BicTablosu(gosterim.Sonuc):
    """`bic_analizi` işlevinin sonucu. Her dizi, her bileşen sayısı için o sayıdaki en iyi biçimin değerini taşır.

    - `bilesenler`, `kovaryanslar`: bileşen sayısı ve o sayıda BIC değeri en düşük olan biçim.
    - `puanlar`, `parametreler`, `bic`: uyum puanı, serbest parametre sayısı ve ölçüt.
    - `icl`: BIC değerine, satırların toplam belirsizliğinden gelen bir ceza ekler; iç içe geçen bileşenleri sevmez.
    - `uzlasan`: kazananla aynı puana varan başlangıç sayısı; kazananın kendisi de sayılır.
    - `coktu`: başlangıçların hepsinde çökme oldu mu? Öyleyse o model seçilmez.
    - `hepsi`: denenen bütün modeller; `tablo()` bunu verir.
    - `uyarilar`: atlanan sütunlar, çökmeye yol açan sütunlar, yakınsamayan koşular.
    """

    kovaryanslar: Dizi
    bilesenler: Tamsayilar
    puanlar: Sayilar
    parametreler: Tamsayilar
    bic: Sayilar
    icl: Sayilar
    uzlasan: Tamsayilar
    coktu: Maske
    hepsi: dict[str, Dizi]
    uyarilar: tuple[str, ...] = ()

    _basamak = {"BIC": 1, "ICL": 1}  # noqa: RUF012

    @property
    def en_iyi(self) -> int | None:
        """Çökmeyenler arasında ölçütü en düşük olan bileşen sayısı; hepsi çöktüyse `None`."""
        return None if self.coktu.all() else int(self.hepsi["bileşen"][self._en_dusuk("BIC")])

    @property
    def en_iyi_kovaryans(self) -> str | None:
        """O modelin kovaryans biçimi."""
        return None if self.coktu.all() else str(self.hepsi["kovaryans"][self._en_dusuk("BIC")])

    def tablo(self) -> dict[str, Any]:
        """Denenen her model için bir satır."""
        return {ad: sutun for ad, sutun in self.hepsi.items() if ad != "kovaryans" or len(self._bicimler) > 1}

    def gorunen(self) -> tuple[dict[str, Any], list[str]]:
        return self.tablo(), self.notlar()

    def notlar(self) -> list[str]:
        """İki ölçütün seçtiği modeller ve varsa uyarılar."""
        if self.en_iyi is None:
            return ["Her bileşen sayısında çökme var; hiçbiri seçilmedi.", *self.uyarilar]
        aralarinda = " (çökmeyenler arasında)" if self.hepsi["çöktü"].any() else ""
        sinirda = " Bu, denenen en büyük sayı; aralığı genişletin." if self.en_iyi == self.bilesenler[-1] else ""
        secilenler = f"En düşük BIC{aralarinda}: {self._model('BIC')}.{sinirda}"
        return [secilenler, f"En düşük ICL: {self._model('ICL')}.", *self.uyarilar]

    def ciz(self) -> "gosterim.Grafik":
        """İki ölçütü, her biçim için bileşen sayısına karşı çizer. Seçilenler halka içindedir.

        Çöken modeller ve en iyi hâli bile kazanan biçimin en kötü hâline yetişemeyen biçimler çizilmez.
        """
        bicler = {bicim: self.hepsi["BIC"][self.hepsi["kovaryans"] == bicim] for bicim in self._bicimler}
        tavan = bicler[self.en_iyi_kovaryans].max() if self.en_iyi_kovaryans and len(self.bilesenler) > 1 else np.inf
        icl_bicimi = self.hepsi["kovaryans"][self._en_dusuk("ICL")]
        bicimler = [bicim for bicim in bicler if bicler[bicim].min() <= tavan or bicim == icl_bicimi]
        paneller = {}
        isaretler = {}
        for olcut in ("BIC", "ICL"):
            degerler = np.where(self.hepsi["çöktü"], np.nan, self.hepsi[olcut])
            paneller[olcut] = {bicim: degerler[self.hepsi["kovaryans"] == bicim] for bicim in bicimler}
            if self.en_iyi is not None:
                yer = self._en_dusuk(olcut)
                isaretler[olcut, self.hepsi["kovaryans"][yer]] = [self.hepsi["bileşen"][yer]]
        adlar: dict[str, Any] = {"x_adi": "bileşen sayısı", "y_adi": "düşük olan iyidir"}
        return gosterim.cizgi_grafigi(self.bilesenler, paneller, isaretler=isaretler, **adlar)

    @property
    def _bicimler(self) -> list[str]:
        return list(dict.fromkeys(self.hepsi["kovaryans"].tolist()))

    def _en_dusuk(self, olcut: str) -> int:
        return int(np.lexsort((self.hepsi[olcut].round(4), self.hepsi["çöktü"]))[0])

    def _model(self, olcut: str) -> str:
        yer = self._en_dusuk(olcut)
        bicim = f'"{self.hepsi["kovaryans"][yer]}" kovaryansla ' if len(self._bicimler) > 1 else ""
        return f"{bicim}{self.hepsi['bileşen'][yer]} bileşen"


def bic_analizi(tablo: Any, bilesenler: Any = _VARSAYILAN, **ayarlar: Any) -> BicTablosu:
    """Her kovaryans biçimi ve bileşen sayısı için karışımı kurar; BIC ile ICL'yi hesaplar. Düşük olan iyidir.

    - `bilesenler`: denenecek bileşen sayıları. Tablodaki farklı satırların sayısını aşanlar denenmez. Bunun yerine, bu
      tabloya kurulmuş bir `KarisimModeli` verilirse o model, aynı ayarlarla kurulan ötekilerle karşılaştırılır.
    - `ayarlar`: `KarisimModeli` ayarları. `kovaryans` verilirse yalnızca o biçim denenir.

    BIC bileşenleri sayar, kümeleri değil; küme sayısı için `KarisimModeli` kullanın. Biçimler karşılaştırılırken, model
    seçilirken olduğu gibi, en çok `SECIM_ORNEKLEMI` satır kullanılır ve yapayalnız satırlar dışarıda kalır. Tablonun
    hücre sayısı ile kurulacak model sayısının çarpımı en çok `EN_COK_TEKRAR_HUCRESI` olabilir.

    >>> from ders.kumeleme import bic_analizi
    >>> from sklearn.datasets import load_iris
    >>> sonuc = bic_analizi(load_iris().data, [1, 2, 3], kovaryans="tam")
    >>> print(sonuc.en_iyi, sonuc.bic.round().tolist())
    2 [830.0, 574.0, 581.0]
    """
    if hasattr(bilesenler, "fit"):
        hazir, ayar, verilen = analize_hazirla(tablo, bilesenler, ayarlar)
        istenenler = list(range(1, max(_VARSAYILAN.stop, bilesenler.bilesen_ + 2)))
    elif not isinstance(bilesenler, Iterable):
        raise TypeError(f"`bilesenler`, `range(1, 9)` gibi bir sayı dizisi olmalı; {kisaca(bilesenler)} verildi.")
    elif istenenler := sorted({Ayarlar.kur(bilesen, ayarlar).bilesen or 1 for bilesen in bilesenler}):
        hazir, ayar, verilen = analize_hazirla(tablo, istenenler[0], ayarlar)
    else:
        raise ValueError("`bilesenler` boş; en az bir bileşen sayısı verin.")
    farkli = hazir.farkli_satir_sayisi(istenenler[-1])
    denenenler = [bilesen for bilesen in istenenler if bilesen <= farkli]
    replace(ayar, bilesen=denenenler[-1]).boyutu_denetle(hazir.problem.x.shape[1])
    tekrari_denetle(hazir.problem.x.size, len(denenenler), "bilesenler")

    uyarilar = hazir.kodlama.uyarilar()
    dene = _bicimleri_dene if ayar.serbest else _tek_bicimi_dene
    satirlar = list(dene(hazir, ayar, denenenler, verilen, uyarilar))
    if len(denenenler) < len(istenenler):
        uyarilar.append(f"Tabloda yalnızca {farkli} farklı satır var; daha çok bileşen denenmedi.")
    en_iyiler = [
        min((s for s in satirlar if s.bilesen == k), key=lambda s: (s.coktu, round(s.bic, 4))) for k in denenenler
    ]
    bicimler = list(dict.fromkeys(satir.kovaryans for satir in satirlar))
    sutunlar = zip(*sorted(satirlar, key=lambda satir: bicimler.index(satir.kovaryans)), strict=True)
    basliklar = ("kovaryans", "bileşen", "puan", "parametre", "BIC", "ICL", "uzlaşan", "çöktü")
    hepsi = dict(zip(basliklar, map(np.array, sutunlar), strict=True))
    diziler: list[Any] = [np.array(sutun) for sutun in zip(*en_iyiler, strict=True)]
    return BicTablosu(*diziler, hepsi=hepsi, uyarilar=tuple(uyarilar))  # type: ignore[misc]


def _tek_bicimi_dene(
    hazir: HazirTablo, ayar: Ayarlar, bilesenler: list[int], verilen: Kurulum | None, uyarilar: list[str]
) -> Iterator[_Satir]:
    cokenler: list[str] = []
    surenler = []
    for bilesen in gosterim.ilerleme(bilesenler, "Bileşen sayıları"):
        kurulum = verilen if verilen and bilesen == ayar.bilesen else kur(hazir, replace(ayar, bilesen=bilesen))
        yield _satir(
            hazir, hazir.problem, kurulum.kovaryans, kurulum.karisim, kurulum.uzlasan, bool(kurulum.coken_sutunlar)
        )
        cokenler += kurulum.coken_sutunlar
        surenler += [str(bilesen)] if ayar.tolerans and not kurulum.yakinsadi else []
    if cokenler:
        uyarilar.append(f"Bileşenlerin çöktüğü sütunlar: {ad_listesi(dict.fromkeys(cokenler))}.")
    if surenler:
        uyarilar.append(f"Yakınsamayan bileşen sayıları: {', '.join(surenler)}; `tur` değerini artırın.")


def _bicimleri_dene(
    hazir: HazirTablo, ayar: Ayarlar, bilesenler: list[int], verilen: Kurulum | None, uyarilar: list[str]
) -> Iterator[_Satir]:
    ornek = secim_orneklemi(hazir.problem, hazir.kodlama, ayar)
    denemeler = adaylari_dene(ornek, hazir.kodlama, bilesenler, ayar, eleyerek=False)
    for _, adaylar in zip(gosterim.ilerleme(bilesenler, "Bileşen sayıları"), denemeler, strict=True):
        for aday in adaylar:
            kendisi = verilen and (aday.kovaryans, aday.bilesen) == (verilen.kovaryans, len(verilen.kumeler))
            karisim = verilen.karisim if verilen and kendisi else aday.karisim
            yield _satir(hazir, ornek, aday.kovaryans, karisim, aday.uzlasan, aday.coktu)
    if round(ornek.gozlem) != len(hazir.ham):
        uyarilar.append(f"Ölçütler {ornek.gozlem:.0f} gözlem üzerinden hesaplandı; tabloda {len(hazir.ham)} satır var.")


def _satir(hazir: HazirTablo, problem: Problem, kovaryans: str, karisim: Karisim, uzlasan: int, coktu: bool) -> _Satir:
    puan = problem.puan(karisim) + hazir.kodlama.puan_duzeltmesi(problem)
    bic = karisim.bic(puan, problem.gozlem)
    icl = bic + 2 * float(problem.sayimlar @ belirsizlik(e_adimi(problem.x, karisim)[0]))
    return _Satir(kovaryans, len(karisim.agirliklar), puan, karisim.parametre_sayisi, bic, icl, uzlasan, coktu)
