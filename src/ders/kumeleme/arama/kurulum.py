"""Hazırlanmış tablodan kurulmuş modele. `KarisimModeli` de analizler de bu yoldan geçer."""

from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from ders import girdi
from ders.gosterim.ilerleme import ilerleme
from ders.kumeleme.arama.adaylar import Aday, aday_kur, aday_sirasi, adaylari_dene, en_iyi_aday, kabaca
from ders.kumeleme.arama.ayarlar import DENENEN_BILESENLER, SECIM_ORNEKLEMI, Ayarlar
from ders.kumeleme.arama.aykirilar import aykiri_satirlar, yalniz_satirlar
from ders.kumeleme.arama.baslangic import bolumlemeler, standart_sutunlar
from ders.kumeleme.arama.birlestirme import birlestir
from ders.kumeleme.arama.hazirlik import HazirTablo, hazir_tablo, hazirla
from ders.kumeleme.arama.kararlilik import sina
from ders.kumeleme.arama.kodlama import Kodlama
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.arama.yaris import Arama, ara, cokme_notu
from ders.kumeleme.em import e_adimi, etiketle
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.kosu import Kosu
from ders.kumeleme.paylar import sert_paylar
from ders.temel import Akis, Dizi, Maske, Sayilar, Tamsayilar, ad_listesi

_BAKILAN_RAKIP = 6


@dataclass(frozen=True)
class Rakip:
    """Kazananın ardından gelen model."""

    kovaryans: str
    bilesen: int
    kume: int
    bic_farki: float


class Kurulum:
    """Kurulmuş bir model. Tablonun satırlarını taşımaz."""

    def __init__(self, kodlama: Kodlama, ayarlar: Ayarlar, kovaryans: str, arama: Arama | Aday, kosu: Kosu) -> None:
        sira = _merkez_sirasi(kosu.karisim)
        self.kodlama = kodlama
        self.ayarlar = ayarlar
        self.kovaryans = kovaryans
        self.karisim = kosu.karisim[sira]
        self.baslangic = arama.baslangic[sira] if len(arama.baslangic.agirliklar) == len(sira) else self.karisim
        self.kumeler: Tamsayilar = np.arange(len(sira))  # Her bileşenin küme numarası.
        self.kararlilik: Sayilar | None = None
        self.rakip: Rakip | None = None
        self.gozlem = float(len(kosu.x))
        self.yakinsadi = bool(kosu.yakinsadi)
        self.tur = int(kosu.tur)
        self.uzlasan = arama.uzlasan
        self.baslangic_puanlari = arama.kosular.puan.copy()
        cokenler = kodlama.kaynaklar[kosu.sinirda.any(axis=0)]
        self.coken_sutunlar = tuple(kodlama.kullanilanlar[yer] for yer in cokenler)
        self.uyarilar = kodlama.uyarilar()
        if self.coken_sutunlar:
            self.uyarilar.append(cokme_notu(kosu, ad_listesi(self.coken_sutunlar)))
        if ayarlar.tolerans and not self.yakinsadi:
            self.uyarilar.append(f"En iyi başlangıç {ayarlar.tur} turda yakınsamadı; `tur` değerini artırın.")

    @property
    def kume_sayisi(self) -> int:
        return int(self.kumeler.max()) + 1

    def oku(self, tablo: Any) -> Dizi:
        """Yeni bir tablonun, modelin beklediği biçimdeki dizisi."""
        return self.kodlama.kodla(self.kodlama.oku(girdi.Cerceve(tablo)))

    def paylar(self, x: Dizi, karisim: Karisim | None = None) -> Sayilar:
        """Bir kümenin payı, bileşenlerinin paylarının toplamıdır. `karisim`, modelinkinin yerine geçer."""
        paylar = e_adimi(x, karisim or self.karisim)[0]
        return paylar if self._birlesme_yok else paylar @ sert_paylar(self.kumeler, self.kume_sayisi)

    def etiketler(self, x: Dizi, karisim: Karisim | None = None) -> Tamsayilar:
        if self._birlesme_yok:
            return etiketle(x, karisim or self.karisim)
        return np.asarray(self.paylar(x, karisim).argmax(axis=1))

    def aykirilar(self, x: Dizi) -> Maske:
        return aykiri_satirlar(x, self.karisim, self.kodlama, self.gozlem)

    def uyanlar(self, problem: Problem) -> Problem:
        """Bu modelin ailesi ve, model onları dışarıda bırakarak kurulduysa, aykırı olmayan satırlar."""
        problem = replace(problem, aile=self.karisim.aile)
        return problem.sec(~self.aykirilar(problem.x)) if self.ayarlar.serbest else problem

    @property
    def _birlesme_yok(self) -> bool:
        return bool(self.kumeler[-1] == len(self.kumeler) - 1)  # Kümeler, ilk bileşenlerinin sırasıyla numaralıdır.


def kur(hazir: HazirTablo, ayarlar: Ayarlar) -> Kurulum:
    """Bileşen sayısı da kovaryans da verilmişse o modeli kurar; değilse eksik olanı seçer."""
    if ayarlar.bilesen is None or ayarlar.kovaryans is None:
        return _secerek_kur(hazir.problem, hazir.kodlama, ayarlar)
    arama = ara(hazir.problem, ayarlar.bilesen, ayarlar)
    return Kurulum(hazir.kodlama, ayarlar, ayarlar.kovaryans, arama, arama.kazanan)


def secim_orneklemi(problem: Problem, kodlama: Kodlama, ayarlar: Ayarlar) -> Problem:
    """Modelin seçildiği satırlar: büyük tabloda bir örneklem; yapayalnız satırlar dışarıda."""
    boy = max(SECIM_ORNEKLEMI, 20 * (ayarlar.bilesen or 0))
    ornek = problem.ornekle(boy, Akis(ayarlar.tohum, 1), uclarla=ayarlar.bilesen is not None)
    return ornek.sec(~yalniz_satirlar(kodlama.sayi_ekseni(ornek.x)[0]))


def analize_hazirla(tablo: Any, model: Any, ayarlar: dict[str, Any]) -> tuple[HazirTablo, Ayarlar, Kurulum | None]:
    """`model`, bileşen sayısı ya da kurulmuş bir `KarisimModeli` olabilir; ikincisinde kurulumu da döner."""
    if not (hasattr(model, "fit") and hasattr(model, "bilesen")):
        ayar = Ayarlar.kur(model, ayarlar)
        return hazirla(tablo, ayar), ayar, None
    if ayarlar:
        raise TypeError(f"Model verildiğinde onun ayarları kullanılır; {ad_listesi(ayarlar)} ayrıca verilemez.")
    kurulum = kurulumu_al(model)
    cerceve = girdi.Cerceve(tablo)
    ham = kurulum.kodlama.oku(cerceve)
    return hazir_tablo(ham, cerceve.dizin, kurulum.kodlama, kurulum.kovaryans, ham), kurulum.ayarlar, kurulum


def kurulumu_al(model: Any) -> Kurulum:
    """Bir `KarisimModeli` nesnesinin kurulumu."""
    if not hasattr(model, "kurulum_"):
        from sklearn.exceptions import NotFittedError

        raise NotFittedError("Model henüz kurulmadı; önce `fit(tablo)` çağırın.")
    return cast(Kurulum, model.kurulum_)


def _secerek_kur(problem: Problem, kodlama: Kodlama, ayarlar: Ayarlar) -> Kurulum:
    ornek = secim_orneklemi(problem, kodlama, ayarlar)
    sayilar = [k for k in DENENEN_BILESENLER if k == 1 or k <= min(len(ornek.x), ornek.gozlem / 2)]
    denemeler = adaylari_dene(ornek, kodlama, [ayarlar.bilesen] if ayarlar.bilesen else sayilar, ayarlar, eleyerek=True)
    adaylar = sorted((aday for sira in ilerleme(denemeler, "Modeller") for aday in sira), key=aday_sirasi)
    kazanan = _yeniden_dene(ornek, kodlama, adaylar[0], ayarlar)
    karisim = kazanan.karisim
    if ayarlar.bilesen is None:
        karisim = _kirintilari_at(ornek, karisim, birlestir(ornek, karisim, kodlama))

    # Parametreler, aykırı olmayan bütün satırlardan kestirilir.
    uyanlar = problem.sec(~aykiri_satirlar(problem.x, karisim, kodlama, problem.gozlem))
    kosu = uyanlar.kos(karisim, ayarlar if len(problem.x) <= SECIM_ORNEKLEMI else kabaca(ayarlar, kat=0.1))
    # Tek bir grubu döşeyen bileşenler, puanı değiştirmeden binlerce tur yer değiştirebilir; bu, bir kusur değildir.
    oturdu = kosu.yakinsadi or (kosu.tur > 1 and abs(kosu.puan - kosu.puanlar[-2]) < 100 * ayarlar.tolerans)
    kurulum = Kurulum(kodlama, ayarlar, kazanan.kovaryans, kazanan, replace(kosu, yakinsadi=oturdu))
    kurulum.gozlem = problem.gozlem
    if ayarlar.bilesen is None:
        kurulum.kumeler = birlestir(ornek, kurulum.karisim, kodlama)
    kurulum.kumeler, kurulum.kararlilik = sina(ornek, kurulum.karisim, kurulum.kumeler, kodlama, ayarlar)
    kurulum.rakip = _rakip(ornek, kurulum, adaylar)
    return kurulum


def _yeniden_dene(ornek: Problem, kodlama: Kodlama, aday: Aday, ayarlar: Ayarlar) -> Aday:
    """Kazanan biçimi ve bileşen sayısını, `baslangic_sayisi` kadar başlangıçla bir daha kurar."""
    if aday.bilesen == 1:
        return aday
    paylar = bolumlemeler(standart_sutunlar(ornek.x), aday.bilesen, ayarlar.baslangic_sayisi, Akis(ayarlar.tohum, 2))
    paylar[0] = e_adimi(ornek.x, aday.karisim)[0]
    yeni = aday_kur(replace(ornek, aile=kodlama.aile(aday.kovaryans)), aday.kovaryans, paylar, kabaca(ayarlar))
    return replace(yeni, karisim=en_iyi_aday([yeni, aday]).karisim)


def _kirintilari_at(ornek: Problem, karisim: Karisim, kumeler: Tamsayilar) -> Karisim:
    """Birkaç satırdan ibaret bir küme bir grup değil, aykırı satırlardır."""
    kutleler = np.bincount(kumeler, karisim.agirliklar)[kumeler]
    kalan = karisim[kutleler >= np.clip(5 / ornek.gozlem, 0.003, 0.1)]
    return replace(kalan, agirliklar=kalan.agirliklar / kalan.agirliklar.sum()) if len(kalan.agirliklar) else karisim


def _rakip(ornek: Problem, kurulum: Kurulum, adaylar: list[Aday]) -> Rakip | None:
    """Öndeki adaylardan, başka sayıda küme veren ilki; öylesi yoksa ikinci sıradaki."""
    rakipler = []
    # Aynı model iki adla denenmiş olabilir: tek bileşende ortak kovaryans, tam kovaryanstır.
    for aday in [aday for aday in adaylar if not aday.coktu and aday.bic > adaylar[0].bic + 1e-3][:_BAKILAN_RAKIP]:
        kume = (
            aday.bilesen if kurulum.ayarlar.bilesen else int(birlestir(ornek, aday.karisim, kurulum.kodlama).max()) + 1
        )
        rakipler.append(Rakip(aday.kovaryans, aday.bilesen, kume, aday.bic - adaylar[0].bic))
        if kume != kurulum.kume_sayisi:
            return rakipler[-1]
    return rakipler[0] if rakipler else None


def _merkez_sirasi(karisim: Karisim) -> Tamsayilar:
    """Bileşenlerin merkezlerine göre sırası; böylece küme numaraları başlangıca bağlı kalmaz."""
    adim = 1e-4 * np.sqrt(karisim.varyanslar.min(axis=0))  # Bundan yakın merkezlerde sonraki sütuna bakılır.
    return np.lexsort(np.rint((karisim.merkezler - karisim.merkezler.min(axis=0)) / adim).T[::-1])
