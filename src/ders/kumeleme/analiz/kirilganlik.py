"""Başlangıç değişince hangi noktalar küme değiştiriyor ve paylar bunu önceden haber veriyor mu?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ders import gosterim
from ders.kumeleme.analiz.izdusum import duzlem
from ders.kumeleme.arama.ayarlar import KARARSIZLIK_ESIGI, KESINLIK_ESIGI, esigi_denetle, tekrari_denetle
from ders.kumeleme.arama.kurulum import Kurulum, analize_hazirla, kur
from ders.kumeleme.arama.yaris import AYNI_PUAN, ara
from ders.kumeleme.em import etiketle
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.kosu import Kosu
from ders.kumeleme.paylar import sert_etiket
from ders.temel import Dizi, Maske, Sayilar, Tamsayilar


@dataclass(frozen=True, eq=False, repr=False)
class Kirilganlik(gosterim.Sonuc):
    """`kirilganlik_analizi` işlevinin sonucu.

    - `x`, `sutunlar`: noktalar ve sütunlarının adları.
    - `paylar`, `puan`: ötekilerin karşılaştırıldığı koşunun payları ve puanı.
    - `oteki_etiketler`: koşu × satır; öteki koşuların, bire bir eşlenmiş sert etiketleri.
    - `oteki_puanlar`: öteki koşuların puanları.
    - `esik`, `kesin_esik`: kararsız ve kesin noktaları ayıran eşikler.
    - `uyarilar`: atlanan sütunlar, çöken ya da yakınsamayan koşular.
    """

    x: Dizi
    paylar: Sayilar
    puan: float
    oteki_etiketler: Tamsayilar
    oteki_puanlar: Sayilar
    sutunlar: Sequence[str] | None = None
    esik: float = KARARSIZLIK_ESIGI
    kesin_esik: float = KESINLIK_ESIGI
    uyarilar: tuple[str, ...] = ()

    @classmethod
    def kosulardan(cls, kosu: Kosu, otekiler: Iterable[Kosu], sutunlar: Sequence[str] | None = None) -> "Kirilganlik":
        """Sonucu, aynı noktalar üzerindeki hazır koşulardan kurar: `otekiler`, `kosu` ile karşılaştırılır.

        Kümeler, ortak noktalarına göre eşlenir. `sutunlar`, grafikte görünecek sütun adlarıdır.
        """
        kosular = list(otekiler)
        k = len(kosu.merkezler)
        dolu = _dolu_satirlar(kosu.x)
        etiketler = np.array([_ortusenler(kosu.etiketler, o.etiketler, k, dolu)[o.etiketler] for o in kosular])
        return cls(kosu.x, kosu.paylar, kosu.puan, etiketler, np.array([oteki.puan for oteki in kosular]), sutunlar)

    @cached_property
    def _degisti(self) -> Dizi:
        return np.asarray((self.oteki_etiketler != sert_etiket(self.paylar)) & self._dolu)

    @cached_property
    def _dolu(self) -> Dizi:
        return _dolu_satirlar(self.x)

    @property
    def _ayni_puanli(self) -> Dizi:
        return np.abs(self.oteki_puanlar - self.puan) < AYNI_PUAN

    @property
    def degisenler(self) -> Tamsayilar:
        """Öteki koşuların her birinde küme değiştiren nokta sayısı."""
        return np.asarray(self._degisti.sum(axis=1))

    @cached_property
    def degisme_oranlari(self) -> Sayilar:
        """Her satırın, öteki koşuların ne kadarında küme değiştirdiği."""
        adet = len(self.oteki_puanlar)
        return np.asarray(self._degisti.sum(axis=0) / adet) if adet else np.full(len(self.paylar), np.nan)

    def tablo(self) -> dict[str, Any]:
        """Kararsız, aradaki ve kesin noktaların sayısı ve küme değiştirme oranı."""
        en_buyuk = self.paylar.max(axis=1)
        kararsiz = (en_buyuk < self.esik) & self._dolu
        kesin = (en_buyuk >= self.kesin_esik) & self._dolu
        gruplar = {"kararsız": kararsiz, "arada": self._dolu & ~kararsiz & ~kesin, "kesin": kesin, "hepsi": self._dolu}
        return {
            "noktalar": list(gruplar),
            "adet": [int(grup.sum()) for grup in gruplar.values()],
            "değişme oranı": [
                gosterim.oran(self.degisme_oranlari[grup].sum(), int(grup.sum())) for grup in gruplar.values()
            ],
        }

    def notlar(self) -> list[str]:
        """Eşikler ve koşuların birbirinden ne kadar ayrıldığı."""
        degisenler = self.degisenler
        uzlasan = self._ayni_puanli.sum()
        return [
            f"Kararsız: en büyük pay < {self.esik:g}. Kesin: en büyük pay en az {self.kesin_esik:g}.",
            f"Öteki {len(degisenler)} koşunun {uzlasan} tanesi aynı puana vardı; "
            f"en uzak olanında {degisenler.max(initial=0)} nokta küme değiştirdi.",
            *self.uyarilar,
        ]

    def ciz(self, oteki: int | None = None, eksenler: Sequence[int | str] | None = None) -> "gosterim.Grafik":
        """Karşılaştırmaya temel alınan koşuyu, öteki koşulardan biriyle yan yana çizer.

        - `oteki`: o koşunun `oteki_puanlar` içindeki sıra numarası. Verilmezse başka bir puana varanların (böylesi
          yoksa hepsinin) en yüksek puanlısı seçilir.
        - `eksenler`: çizilecek iki sütunun adı ya da numarası.
        """
        if not len(self.oteki_puanlar):
            raise ValueError("Karşılaştırılacak ikinci bir koşu yok; `baslangic_sayisi` değerini artırın.")
        if oteki is None:
            oteki = int(np.lexsort((self.oteki_puanlar, ~self._ayni_puanli))[-1])
        noktalar, ayarlar = duzlem(self.x, self.paylar, self.sutunlar, eksenler)
        return gosterim.iki_baslangic_grafigi(
            noktalar,
            sert_etiket(self.paylar),
            self.oteki_etiketler[oteki],
            puanlar=[self.puan, self.oteki_puanlar[oteki]],
            **ayarlar,
        )


def kirilganlik_analizi(
    tablo: Any,
    bilesen: Any = None,
    *,
    esik: float = KARARSIZLIK_ESIGI,
    kesin_esik: float = KESINLIK_ESIGI,
    **ayarlar: Any,
) -> Kirilganlik:
    """En iyi başlangıcın etiketlerini öteki başlangıçlarınkiyle karşılaştırır.

    Kümeler, en çok nokta yerinde kalacak biçimde bire bir eşlenir; küme değiştiren nokta sayısı, başka hiçbir
    numaralamayla daha küçük çıkmaz. Çökmeyen bir başlangıç varsa çökenler karşılaştırmaya girmez.

    - `bilesen`: kurulmuş bir `KarisimModeli` ya da kurulacak modelin bileşen sayısı. Verilmezse model seçilir.
    - `esik`: en büyük payı bunun altında kalan nokta kararsız sayılır.
    - `kesin_esik`: en büyük payı buna ulaşan nokta kesin sayılır.
    - `ayarlar`: `KarisimModeli` ayarları. Kaç başlangıcın karşılaştırılacağını `baslangic_sayisi` belirler.

    Satır sayısı ile `baslangic_sayisi` değerinin çarpımı en çok `EN_COK_TEKRAR_HUCRESI` olabilir.

    >>> from ders.kumeleme import kirilganlik_analizi
    >>> sonuc = kirilganlik_analizi({"boy": [150, 152, 155, 157, 181, 183, 184, 188]}, 2, baslangic_sayisi=4)
    >>> print(sonuc.degisenler)
    [0 0 0]
    """
    esigi_denetle("esik", esik)
    esigi_denetle("kesin_esik", kesin_esik, en_az=esik)
    hazir, ayar, verilen = analize_hazirla(tablo, bilesen, ayarlar)
    if ayar.baslangic_sayisi < 2:
        raise ValueError("Kırılganlık için en az iki başlangıç gerekir; `baslangic_sayisi` değerini artırın.")
    tekrari_denetle(len(hazir.ham), ayar.baslangic_sayisi, "baslangic_sayisi")
    kurulum = verilen or (kur(hazir, ayar) if ayar.serbest else None)
    problem = kurulum.uyanlar(hazir.problem) if kurulum else hazir.problem
    # Yarış olmaz: hâlâ yolda olan koşu, başka bir çözüm sanılmasın.
    arama = ara(problem, len(kurulum.kumeler) if kurulum else bilesen, ayar, yaris=False)
    kosular = arama.kosular
    kendisi = kurulum is None
    kurulum = kurulum or Kurulum(hazir.kodlama, ayar, str(ayar.kovaryans), arama, arama.kazanan)
    karisim = kurulum.karisim
    uyarilar = list(kurulum.uyarilar)

    secilen = ~kosular.coktu | bool(kurulum.coken_sutunlar)
    if not secilen.all():
        uyarilar.append(f"Çöken {np.sum(~secilen)} başlangıç karşılaştırmaya alınmadı.")
    if arama.pist is not problem:  # Model de örnekleme uydurulur; yoksa örnekleme farkı kırılganlık sanılırdı.
        karisim = arama.pist.kos(karisim, ayar).karisim
        uyarilar.append(f"Koşular {len(kosular.x)} satırlık bir örneklemde yapıldı; etiketler bütün satırlar içindir.")
    puan = arama.pist.puan(karisim)
    # Kazanan başlangıç modelin kendisiyse ötekilerden sayılmaz.
    secilen[arama.sira] &= not kendisi and abs(kosular.puan[arama.sira] - puan) >= AYNI_PUAN

    x = hazir.kodlama.kodla(hazir.ham)
    gorunur, sutunlar, _ = hazir.kodlama.gorunur(hazir.ham)
    etiketler = _eslenmis_etiketler(kurulum, x, karisim, kosular.karisim[secilen], _dolu_satirlar(gorunur))
    ek = hazir.kodlama.puan_duzeltmesi(arama.pist)
    return Kirilganlik(
        x=gorunur,
        paylar=kurulum.paylar(x, karisim),
        puan=puan + ek,
        oteki_etiketler=etiketler,
        oteki_puanlar=kosular.puan[secilen] + ek,
        sutunlar=sutunlar,
        esik=esik,
        kesin_esik=kesin_esik,
        uyarilar=tuple(uyarilar),
    )


def _dolu_satirlar(x: Dizi) -> Maske:
    """Bütünüyle boş satırlar hiçbir sayıma girmez."""
    return np.asarray(~np.isnan(x).all(axis=1))


def _eslenmis_etiketler(kurulum: Kurulum, x: Dizi, karisim: Karisim, otekiler: Karisim, dolu: Maske) -> Tamsayilar:
    """Öteki karışımların etiketleri, `karisim` içindeki eşlerinin numaralarıyla; koşu × satır."""
    k = len(kurulum.kumeler)
    bilesenler = etiketle(x, karisim)
    kumeler = kurulum.etiketler(x, karisim)
    etiketler = np.empty((len(otekiler.merkezler), len(x)), dtype=np.min_scalar_type(-k))
    for sira in gosterim.ilerleme(range(len(etiketler)), "Başlangıçlar"):
        etiket = etiketle(x, otekiler[sira])
        esler = _ortusenler(bilesenler, etiket, k, dolu)
        if kurulum.kume_sayisi < k:  # Bileşenler, eşleri gibi birleştirilir; sonra kümeler eşlenir.
            etiket = kurulum.etiketler(x, otekiler[sira][np.argsort(esler)])
            esler = _ortusenler(kumeler, etiket, kurulum.kume_sayisi, dolu)
        etiketler[sira] = esler[etiket]
    return etiketler


def _ortusenler(birinci: Tamsayilar, ikinci: Tamsayilar, k: int, dolu: Maske) -> Tamsayilar:
    """`esle` gibidir, ama eşlerin ortak nokta sayısını en büyük yapar.

    Bir koşu bir kümeyi bölüp başka ikisini birleştirmişse merkezler yanıltır: birbirinden hiç ayrılmamış noktalar da
    küme değiştirmiş sayılır.
    """
    ortak = np.bincount(np.ravel_multi_index((ikinci, birinci), (k, k)), dolu, k * k).reshape(k, k)
    return _eslestir(ortak.max() - ortak)


def esle(birinci: ArrayLike, ikinci: ArrayLike) -> Tamsayilar:
    """İkinci koşunun her kümesi için, birinci koşudaki eşinin numarası.

    `birinci` ve `ikinci`, iki koşunun küme × sütun biçimindeki merkezleridir. Eşleme bire birdir ve eşler arasındaki
    Öklid uzaklıklarının toplamını en küçük yapar. `esle(...)[ikinci_etiketler]`, ikinci koşunun etiketlerini
    birincinin numaralarına çevirir. Girdilerin başında bir eksen daha varsa her çift ayrı eşlenir.

    >>> from ders.kumeleme import esle
    >>> print(esle([[0.0], [5.0], [9.0]], [[4.0], [3.0], [10.0]]))
    [1 0 2]
    """
    a = np.asarray(birinci, dtype=np.float64)
    b = np.asarray(ikinci, dtype=np.float64)
    if a.ndim < 2 or a.shape[-2:] != b.shape[-2:]:
        raise ValueError(f"İki koşunun küme ve sütun sayıları aynı olmalı; biçimler {a.shape} ve {b.shape}.")
    uzakliklar = np.linalg.norm(b[..., :, None, :] - a[..., None, :, :], axis=-1)
    if not np.isfinite(uzakliklar).all():
        raise ValueError("Merkezlerde NaN ya da sonsuz değer var.")
    return _eslestir(uzakliklar)


def _eslestir(maliyet: Dizi) -> Tamsayilar:
    """Her satıra, toplam maliyet en küçük olacak biçimde ayrı bir sütun verir."""
    esler: Tamsayilar = maliyet.argmin(axis=-1)
    # Herkesin en yakını başkaysa daha iyisi olamaz; arama yalnızca çakışma varsa gerekir.
    cakisan = (np.sort(esler, axis=-1) != np.arange(maliyet.shape[-1])).any(axis=-1)
    for cift in map(tuple, np.argwhere(cakisan)):
        esler[cift] = _en_ucuz_atama(maliyet[cift])
    return esler


def _en_ucuz_atama(maliyet: Sayilar) -> Tamsayilar:
    """Macar yöntemi: satırlar birer birer yerleşir; her biri için boş bir sütuna varan en ucuz zincir aranır."""
    k = len(maliyet)
    sahip = np.full(k + 1, -1)  # Sütunların satırları; sondaki yedek sütun zincirin başladığı yerdir.
    satir_bedeli = np.zeros(k)
    sutun_bedeli = np.zeros(k + 1)
    for yeni in range(k):
        sahip[k] = yeni
        sutun = k
        uzaklik = np.full(k, np.inf)
        onceki = np.full(k, k)
        gezilen = np.zeros(k + 1, dtype=bool)
        while sahip[sutun] >= 0:
            gezilen[sutun] = True
            uzaklik[gezilen[:k]] = np.inf
            aday = maliyet[sahip[sutun]] - satir_bedeli[sahip[sutun]] - sutun_bedeli[:k]
            kisalan = ~gezilen[:k] & (aday < uzaklik)
            uzaklik[kisalan] = aday[kisalan]
            onceki[kisalan] = sutun
            sutun = int(uzaklik.argmin())
            adim = uzaklik[sutun]
            satir_bedeli[sahip[gezilen]] += adim
            sutun_bedeli[gezilen] -= adim
            uzaklik -= adim
        while sutun != k:  # Zincirdeki her satır bir sonraki sütuna kayar.
            sahip[sutun] = sahip[onceki[sutun]]
            sutun = int(onceki[sutun])
    return np.argsort(sahip[:k])
