"""Permütasyon önemi: bir sütun kendi içinde karıştırılınca model ne kadar kötüleşir?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ders import gosterim
from ders.temel import Akis, Dizi, Sayilar, Tablo, tamsayi_denetle
from ders.temel.tablo import OKUMA_ESIGI, dilimler, satir_sayisi, satirlari_sec, sutunlari_al
from ders.yorumlama.kara_kutu.partiler import PuanIslevi, cogalt, isi_sinirla, parti_boyu, partiler, puanla
from ders.yorumlama.kuresel.alt_gruplar import TUMU, AltGruplar, maskeler, okunmayanlar_notu
from ders.yorumlama.oyuncular import Gruplar, oyunculari_kur

# Permütasyon öneminde `tekrar` değerinin, yani bir sütunun karıştırılma sayısının üst sınırı.
EN_COK_TEKRAR = 10_000

# (gerçek değerler, tahminler) -> büyüğü iyi olan bir sayı
Olcut: TypeAlias = Callable[[Dizi, Dizi], float]


@dataclass(frozen=True, repr=False, eq=False)
class Onem(gosterim.Sonuc):
    """Her sütunun permütasyon önemi.

    - `sutunlar`: sütunların ya da sütun gruplarının adları.
    - `dususler`: ölçütteki düşüşler, sütun × tekrar biçiminde.
    - `basari`: ölçütün, hiçbir sütun karıştırılmadan aldığı değer.
    - `satir`: ölçümde kullanılan satır sayısı.
    - `alt_gruplar`: boş olmayan her alt grubun, yalnızca kendi içinde karıştırılarak bulunan sonucu.
    - `aciklama`: hangi ölçütün kullanıldığını söyleyen cümle.

    Tablodaki `sapma` yalnızca karıştırmanın gürültüsünü ölçer; önemin standart hatası değildir.
    """

    sutunlar: list[str]
    dususler: Sayilar
    basari: float
    satir: int
    alt_gruplar: dict[str, "Onem"] = field(default_factory=dict)
    aciklama: tuple[str, ...] = ()

    _isaretli = ("önem",)

    @property
    def onem(self) -> Sayilar:
        """Her sütun için ölçütteki ortalama düşüş, `sutunlar` sırasıyla."""
        return np.asarray(self.dususler.mean(axis=1))

    @property
    def sapma(self) -> Sayilar:
        """Düşüşün tekrarlar arasındaki standart sapması.

        Yalnızca karıştırmanın gürültüsünü ölçer: bütün tekrarlarda satırlar da model de aynıdır. Başka satırlarla ya
        da yeniden eğitilmiş bir modelle önemin ne kadar değişeceğini göstermez.
        """
        return np.asarray(self.dususler.std(axis=1))

    @property
    def siralama(self) -> list[str]:
        """Sütunlar, en önemliden başlayarak; eşitlikte önce gelen öndedir."""
        return [self.sutunlar[no] for no in self._sira()]

    def tablo(self) -> dict[str, Any]:
        """Sütunlar önem sırasıyla; alt gruplar varsa her biri için ayrı ayrı."""
        sonuclar = [(TUMU, self), *self.alt_gruplar.items()]
        tablo = {
            "alt grup": [grup for grup, _ in sonuclar for _ in self.sutunlar],
            "sütun": [ad for _, s in sonuclar for ad in s.siralama],
            "önem": np.concatenate([s.onem[s._sira()] for _, s in sonuclar]),
            "sapma": np.concatenate([s.sapma[s._sira()] for _, s in sonuclar]),
        }
        return {ad: sutun for ad, sutun in tablo.items() if self.alt_gruplar or ad != "alt grup"}

    def notlar(self) -> list[str]:
        """Karıştırmadan önceki başarı ve okuma eşiğinin altında kalan alt gruplar."""
        basari = gosterim.sayi(self.basari)
        olcum = f"Karıştırmadan önce ölçüt {basari}; {self.satir} satır, {self.dususler.shape[1]} tekrar."
        kucukler = okunmayanlar_notu({ad: s.satir for ad, s in self.alt_gruplar.items()}, OKUMA_ESIGI)
        return [olcum, *self.aciklama, *kucukler]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Önemleri sapmalarıyla birlikte çizer. `ayarlar` (`baslik` gibi), `cubuk_grafigi` işlevine aktarılır."""
        sira = self._sira()
        sonuclar = {TUMU: self, **self.alt_gruplar} if self.alt_gruplar else {"": self}
        ayarlar = {"x_adi": "ölçütteki düşüş", "hata": {ad: s.sapma[sira] for ad, s in sonuclar.items()}, **ayarlar}
        return gosterim.cubuk_grafigi(self.siralama, {ad: s.onem[sira] for ad, s in sonuclar.items()}, **ayarlar)

    def _sira(self) -> Dizi:
        # Yuvarlama, aslında eşit olan ortalamaların son bitleriyle sıralanmasını önler.
        return np.argsort(-np.round(self.onem / (np.abs(self.dususler).max() or 1), 12), kind="stable")


def dogruluk(gercek: Dizi, tahmin: Dizi) -> float:
    """Doğru tahminlerin payı."""
    return float(np.count_nonzero(gercek == tahmin) / len(gercek))


def permutasyon_onemi(
    tahmin: PuanIslevi,
    tablo: Tablo,
    gercek: ArrayLike,
    sutunlar: Sequence[str] | None = None,
    *,
    olcut: Olcut = dogruluk,
    tekrar: int = 30,
    tohum: int = 0,
    gruplar: Gruplar | None = None,
    alt_gruplar: AltGruplar | None = None,
) -> Onem:
    """Her sütunu `tekrar` kez karıştırır ve ölçütün ne kadar düştüğünü kaydeder.

    - `tahmin`: bir tablodan, ölçütün beklediği tahminleri (doğruluk için kararları) üreten işlev.
    - `tablo`, `gercek`: ölçümde kullanılacak satırlar ve onların gerçek değerleri.
    - `sutunlar`: modele verilen ve karıştırılan sütunlar; verilmezse hepsi.
    - `olcut`: gerçek değerlerden ve tahminlerden başarıyı hesaplayan işlev; büyük değer daha iyi olmalıdır.
    - `tohum`: karıştırmaları belirler.
    - `gruplar`: birlikte karıştırılacak sütunlar.
    - `alt_gruplar`: önemin ayrıca ölçüleceği alt gruplar. Her biri yalnızca kendi içinde karıştırılır.

    >>> from ders.yorumlama import permutasyon_onemi
    >>> tablo = {"yas": [30, 50, 40, 20], "gelir": [1, 2, 3, 4]}
    >>> print(permutasyon_onemi(lambda t: t["gelir"] > 2, tablo, [0, 0, 1, 1]).siralama)
    ['gelir', 'yas']
    """
    tablo = sutunlari_al(tablo, tablo if sutunlar is None else sutunlar)
    gercek = np.asarray(gercek)
    adet = satir_sayisi(tablo)
    oyuncular = oyunculari_kur(tablo, gruplar)
    if gercek.shape != (adet,):
        raise ValueError(f"Tabloda {adet} satır var, ama gerçek değerler {gercek.shape} biçiminde.")
    if adet < 2:
        raise ValueError("Tek bir satır karıştırılamaz; permütasyon önemi için bir tablo verin.")
    kayit = adet * len(oyuncular) * tamsayi_denetle("tekrar", tekrar, en_az=1, en_cok=EN_COK_TEKRAR)
    isi_sinirla(kayit, "Satırların bir örneklemini verin ya da `tekrar` sayısını küçültün.")

    def olc(satirlar: Any) -> Onem:
        return _olc(tahmin, satirlari_sec(tablo, satirlar), gercek[satirlar], oyuncular, olcut, tekrar, tohum)

    gruplara_gore = {ad: olc(maske) for ad, maske in maskeler(alt_gruplar, adet).items() if maske.any()}
    return replace(olc(slice(None)), alt_gruplar=gruplara_gore)


def _olc(
    tahmin: PuanIslevi, tablo: Tablo, gercek: Dizi, oyuncular: Gruplar, olcut: Olcut, tekrar: int, tohum: int
) -> Onem:
    adet = len(gercek)
    uyeler = list(oyuncular.values())
    basari = olcut(gercek, puanla(tahmin, tablo))
    sigan = parti_boyu(tablo) // adet
    isler = list(product(dilimler(tekrar, sigan // len(uyeler)), dilimler(len(uyeler), sigan)))
    kopyalar = cogalt(tablo, isler[0][0].stop * isler[0][1].stop)
    dususler = np.empty((len(uyeler), tekrar))
    for tekrarlar, obek in partiler(isler, "Permütasyonlar"):
        if obek.start == 0:  # Bir tekrarda bütün sütunlar aynı permütasyonu görür; farkları daha az gürültülü olur.
            siralar = Akis(tohum, np.arange(tekrar)[tekrarlar]).dizi(adet).argsort()
        bicim = len(uyeler[obek]), len(siralar), adet
        karisik = {ad: x[: bicim[0] * bicim[1]].reshape(bicim) for ad, x in kopyalar.items()}
        for no, sutunlar in enumerate(uyeler[obek]):
            for ad in sutunlar:
                karisik[ad] = karisik[ad].copy()
                karisik[ad][no] = tablo[ad].take(siralar)
        dususler[obek, tekrarlar] = [[basari - olcut(gercek, t) for t in oyuncu] for oyuncu in puanla(tahmin, karisik)]
    return Onem(list(oyuncular), dususler, float(basari), adet)
