"""Tablonun sütunlarıyla modelin sütunları arasındaki geçiş.

Modelin dizisinde önce ölçümler, sonra sayımlar, en sonda düzeylerin göstergeleri durur. *Ham* dizi ise modele giren
sütunları tablodaki sırayla ve kendi birimleriyle taşır; kategoriler orada birer sıra numarasıdır.
"""

import warnings
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ders import girdi
from ders.gosterim.metin import deger_metni
from ders.kumeleme.aileler import AILELER
from ders.kumeleme.aileler.aile import Aile
from ders.kumeleme.aileler.karma import Karma
from ders.kumeleme.aileler.kategorik import Kategorik
from ders.kumeleme.aileler.sayim import Sayim
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.arama.sutun_turleri import TURLER, SutunTuru
from ders.kumeleme.karisim import Karisim
from ders.temel import Dizi, Maske, Sayilar, Tamsayilar, ad_listesi

# Karekökü alınmış sayımlarda 0 ile 1 arasındaki adım.
_KOK_ADIMI = 0.56


@dataclass(frozen=True)
class Atlanan:
    """Modele alınmayan bir sütun. Değeri biliniyorsa `sabit` artı öbür sütunların `katsayilar` ile toplamıdır."""

    neden: str
    sabit: float = np.nan
    katsayilar: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Kodlama:
    adlar: tuple[str, ...]  # Tablonun bütün sütunları.
    turler: dict[str, SutunTuru]  # Modele girenler.
    atlananlar: dict[str, Atlanan]
    kategoriler: dict[str, list[str]]  # Metin sütunlarındaki değerler, sıra numaralarıyla.

    @cached_property
    def kullanilanlar(self) -> tuple[str, ...]:
        return tuple(self.turler)

    @cached_property
    def yalin(self) -> bool:
        """Modelin dizisi ham dizinin kendisi mi?"""
        return all(t.tur == "olcum" and not (t.kalan or t.bos_kodlari or t.ayrik_yigin) for t in self.turler.values())

    def oku(self, cerceve: "girdi.Cerceve") -> Dizi:
        """Yeni bir tablonun ham dizisi. Modele girmeyen sütunların tabloda bulunması gerekmez."""
        if self.yalin and not self.atlananlar and cerceve.adlar == self.adlar:
            return girdi.sayi_dizisi(cerceve, self.adlar, {})
        adsiz = girdi.adsiz_mi(self.adlar)
        if adsiz and not cerceve.adsiz and len(cerceve) == len(self.adlar):
            warnings.warn(
                "Model, sütunları adsız bir diziyle kuruldu; bu tablonun sütunları adlarına bakılmadan, sırayla "
                "eşlendi. (X has feature names, but KarisimModeli was fitted without feature names)",
                stacklevel=4,
            )
        aranan = self.adlar if adsiz or cerceve.adsiz else self.kullanilanlar
        gelenler = dict(zip(aranan, cerceve.esle(aranan, "KarisimModeli"), strict=True))
        kategoriler = {gelenler[ad]: degerler for ad, degerler in self.kategoriler.items() if ad in self.turler}
        return girdi.sayi_dizisi(cerceve, tuple(gelenler[ad] for ad in self.turler), kategoriler)

    def kodla(self, ham: Dizi) -> Dizi:
        """Ham diziden modelin dizisi."""
        if self.yalin:
            return ham
        sayilar = {}
        gostergeler: list[Sayilar] = []
        for yer, (tur, sutun) in enumerate(zip(self.turler.values(), self.temizle(ham).T, strict=True)):
            if tur.gosterge_sayisi:
                gostergeler += list(_gostergeler(tur, sutun))
                sutun = np.where(np.isin(sutun, tur.duzeyler), np.nan, sutun)
            sayilar[yer] = np.log(np.maximum(sutun, tur.en_kucuk)) if tur.tur == "carpik" else sutun
        return np.array([*(sayilar[yer] for yer in self._olcumler + self._sayimlar), *gostergeler]).T

    def temizle(self, ham: Dizi) -> Sayilar:
        """Ham dizinin, "bilinmiyor" kodları boşaltılmış kopyası."""
        temiz = ham.astype(np.float64)
        for tur, sutun in zip(self.turler.values(), temiz.T, strict=True):
            sutun[np.isin(sutun, tur.bos_kodlari)] = np.nan
        return temiz

    def gorunur(self, ham: Dizi) -> tuple[Dizi, list[str], list[str]]:
        """Gösterilecek dizi, sütunlarının adları ve her birinin tablodaki sütunu. Metinler göstergelere açılır."""
        if self.yalin:
            return ham, list(self.turler), list(self.turler)
        parcalar: list[tuple[Sayilar, str, str]] = []
        for (ad, tur), sutun in zip(self.turler.items(), self.temizle(ham).T, strict=True):
            if ad in self.kategoriler or tur.tur == "kategori":
                adli = zip(_gostergeler(tur, sutun), self._duzey_adlari(ad), strict=True)
                parcalar += [(gosterge, duzey, ad) for gosterge, duzey in adli]
            else:
                parcalar.append((sutun, ad, ad))
        sutunlar, adlar, kaynaklar = zip(*parcalar, strict=True)
        return np.array(sutunlar).T, list(adlar), list(kaynaklar)

    def aile(self, kovaryans: str) -> Aile:
        """Ölçümleri bu kovaryans biçimiyle, öteki sütunları kendi aileleriyle alan aile."""
        if self.yalin:
            return AILELER[kovaryans]
        obekler = zip((AILELER[kovaryans], Sayim(), self.kategorik), self.genislikler, strict=True)
        aileler, genislikler = zip(*((aile, genislik) for aile, genislik in obekler if genislik), strict=True)
        yigilan = tuple(no for no, yer in enumerate(self._olcumler) if self._turler[yer].ayrik_yigin)
        return Karma(aileler, genislikler, yigilan)

    @cached_property
    def kategorik(self) -> Kategorik:
        duzeyler = tuple(self._turler[yer].gosterge_sayisi for yer in self._duzeyliler)
        return Kategorik(duzeyler, (False,) * len(duzeyler))

    @cached_property
    def genislikler(self) -> tuple[int, int, int]:
        """Modelin dizisindeki ölçüm, sayım ve gösterge sütunlarının sayısı."""
        return len(self._olcumler), len(self._sayimlar), sum(self.kategorik.duzeyler)

    @cached_property
    def kaynaklar(self) -> Tamsayilar:
        """Modelin her sütununun ham dizideki yeri."""
        gostergeler = [yer for yer in self._duzeyliler for _ in range(self._turler[yer].gosterge_sayisi)]
        return np.array([*self._olcumler, *self._sayimlar, *gostergeler], dtype=np.intp)

    @cached_property
    def alt_sinir(self) -> Sayilar:
        return np.array([self._turler[yer].alt_sinir for yer in self.kaynaklar])

    @property
    def sirasiz(self) -> Maske:
        """Düzeyli sütunlardan, düzeyleri arasında bir sıra olmayanlar."""
        return np.array([self._turler[yer].tur != "derece" for yer in self._duzeyliler], dtype=bool)

    def model_adlari(self) -> list[str]:
        """Modelin sütunlarının adları."""
        adlar = self.kullanilanlar
        sayilar = ["log " * (self._turler[yer].tur == "carpik") + adlar[yer] for yer in self._olcumler + self._sayimlar]
        return [*sayilar, *(duzey for yer in self._duzeyliler for duzey in self._duzey_adlari(adlar[yer]))]

    def log_duzeltmesi(self, x: Dizi) -> Sayilar:
        """Her satırın log yoğunluğuna eklenince onu tablonun birimlerine çeviren sayı: d(log x) = dx / x."""
        carpiklar = [no for no, yer in enumerate(self._olcumler) if self._turler[yer].tur == "carpik"]
        return np.asarray(-np.nansum(x[:, carpiklar], axis=1))

    def puan_duzeltmesi(self, problem: Problem) -> float:
        return 0.0 if self.yalin else float(np.average(self.log_duzeltmesi(problem.x), weights=problem.agirlik))

    def sayi_ekseni(self, x: Dizi) -> tuple[Sayilar, Sayilar, list[int]]:
        """Bir sayı ekseninde duran sütunlar, her birinde komşu iki değerin arası ve ham dizideki yerleri."""
        olcum, sayim, _ = self.genislikler
        sutunlar = [*x.T[:olcum], *np.sqrt(x.T[olcum : olcum + sayim] + 3 / 8)]
        dereceler = [yer for yer in self._duzeyliler if self._turler[yer].tur == "derece"]
        for yer in dereceler:
            gostergeler = x[:, self.kaynaklar == yer]
            sutunlar.append(gostergeler @ np.arange(gostergeler.shape[1]))
        adimlar = np.array([*np.sqrt(12 * self.alt_sinir[:olcum]), *[_KOK_ADIMI] * sayim, *[1.0] * len(dereceler)])
        z = np.array(sutunlar, dtype=np.float64).reshape(-1, len(x)).T
        return z, adimlar, self._olcumler + self._sayimlar + dereceler

    def genislet(self, karisim: Karisim, sutunlar: list[str]) -> Karisim:
        """Bu sütunların parametrelerini bütün tabloya yayar. Sayısal değeri bilinmeyen sütunlar NaN olur."""
        if tuple(sutunlar) == self.adlar:
            return karisim
        yerler = {ad: yer for yer, ad in enumerate(sutunlar)}
        a = np.zeros((len(self.adlar), len(sutunlar)))
        sabitler = np.full(len(self.adlar), np.nan)
        for satir, ad in enumerate(self.adlar):
            bag = Atlanan("", 0.0, {ad: 1.0}) if ad in yerler else self.atlananlar.get(ad, Atlanan(""))
            sabitler[satir] = bag.sabit
            a[satir, [yerler[kaynak] for kaynak in bag.katsayilar]] = list(bag.katsayilar.values())
        a[np.isnan(sabitler)] = np.nan
        degiskenlikler = karisim.aile.donustur(karisim.degiskenlikler, a)
        return replace(karisim, merkezler=karisim.merkezler @ a.T + sabitler, degiskenlikler=degiskenlikler)

    def uyarilar(self) -> list[str]:
        """Atlanan sütunları ve boş sayılan değerleri anan cümleler."""
        nedenler: dict[str, list[str]] = {}
        for ad, atlanan in self.atlananlar.items():
            nedenler.setdefault(atlanan.neden, []).append(ad)
        nedenler.pop(TURLER["atla"], None)
        uyarilar = [f"Modele alınmayan sütun ({neden}): {ad_listesi(adlar)}." for neden, adlar in nedenler.items()]
        for ad, tur in self.turler.items():
            if tur.bos_kodlari:
                kodlar = " ve ".join(map(deger_metni, tur.bos_kodlari))
                oneri = f'Gerçek bir ölçümse `turler={{{ad!r}: "olcum"}}` verin.'
                uyarilar.append(f"{ad!r} sütunundaki {kodlar} değeri boş hücre sayıldı. {oneri}")
        return uyarilar

    def tur_notlari(self) -> list[str]:
        """Her sütuna verilen türü söyleyen cümleler."""
        notlar = []
        for tur, gorunen in TURLER.items():
            if adlar := [ad for ad, sutun in self.turler.items() if sutun.tur == tur]:
                notlar.append(f'{gorunen.capitalize()}, "{tur}": {ad_listesi(adlar)}.')
        for ad, sutun in self.turler.items():
            if sutun.olcum_mu and sutun.kalan:
                degerler = " ve ".join(map(deger_metni, sutun.duzeyler))
                notlar.append(f"{ad!r} sütununda satırlar {degerler} değerinde yığılıyor; bu, ayrı bir durum sayıldı.")
        return notlar

    @cached_property
    def _turler(self) -> list[SutunTuru]:
        return list(self.turler.values())

    @cached_property
    def _olcumler(self) -> list[int]:
        return [yer for yer, tur in enumerate(self._turler) if tur.olcum_mu]

    @cached_property
    def _sayimlar(self) -> list[int]:
        return [yer for yer, tur in enumerate(self._turler) if tur.tur == "sayim"]

    @cached_property
    def _duzeyliler(self) -> list[int]:
        return [yer for yer, tur in enumerate(self._turler) if tur.gosterge_sayisi]

    def _duzey_adlari(self, ad: str) -> list[str]:
        tur = self.turler[ad]
        metinler = self.kategoriler.get(ad)
        duzeyler = [metinler[int(deger)] if metinler else deger_metni(deger) for deger in tur.duzeyler]
        return [f"{ad} = {duzey}" for duzey in [*duzeyler, *["(ötekiler)"] * tur.kalan]]


def _gostergeler(tur: SutunTuru, sutun: Sayilar) -> Sayilar:
    """Gösterge × satır. Hiçbir göstergeye girmeyen, yani eğitimde görülmemiş değer boş sayılır."""
    gostergeler = sutun == tur.duzeyler[:, None]
    if tur.kalan:
        gostergeler = np.vstack([gostergeler, ~gostergeler.any(axis=0) & ~np.isnan(sutun)])
    return np.where(gostergeler.any(axis=0), gostergeler, np.nan)
