"""Permütasyon önemi: bir sütun kendi içinde karıştırılınca model ne kadar kötüleşir?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ders import gosterim
from ders.gosterim.metin import anlamli
from ders.temel import Akis, Dizi, Sayilar, Tablo, Tamsayilar, tamsayi_denetle
from ders.temel.tablo import OKUMA_ESIGI, dilimler, satir_sayisi, satirlari_sec, sutunlari_al
from ders.yorumlama.kara_kutu.partiler import PuanIslevi, cogalt, isi_sinirla, parti_boyu, partiler, puanla
from ders.yorumlama.kuresel.alt_gruplar import TUMU, AltGruplar, maskeler, okunmayanlar_notu
from ders.yorumlama.kuresel.olcut import GUVEN_DUZEYI, Olcum, Olcut, dogruluk, yonu_bul
from ders.yorumlama.kuresel.onem_hatasi import STANDART_HATA_KATI, OnemHatasi
from ders.yorumlama.oyuncular import Gruplar, oyunculari_kur

# Permütasyon öneminde `tekrar` değerinin, yani bir sütunun karıştırılma sayısının üst sınırı.
EN_COK_TEKRAR = 10_000

# Tahminleri bellekte birlikte tutulan tekrar sayısı. Güven aralığı bunların ilk öbeğinden bulunur.
_BIRLIKTE_TEKRAR = 10


@dataclass(frozen=True, repr=False, eq=False)
class Onem(gosterim.Sonuc):
    """Her sütunun permütasyon önemi.

    - `sutunlar`: sütunların ya da sütun gruplarının adları.
    - `dususler`: ölçütteki kötüleşmeler, sütun × tekrar biçiminde. Ölçüt bir kayıpsa bu, kaybın artışıdır.
    - `hata`: her önemin, satırların örneklenmesini de kapsayan standart hatası.
    - `basari`: ölçütün, hiçbir sütun karıştırılmadan aldığı değer.
    - `taban`: ölçütün, her satıra aynı yanıtı veren bir model için değeri. Yalnızca `Aciklayici` ölçer.
    - `satir`: ölçümde kullanılan satır sayısı.
    - `alt_gruplar`: boş olmayan her alt grubun, yalnızca kendi içinde karıştırılarak bulunan sonucu.
    - `aciklama`: hangi ölçütün kullanıldığını söyleyen cümle.

    Tablodaki `sapma` yalnızca karıştırmanın gürültüsünü ölçer. Bir önemi sıfırla karşılaştırmak için `alt` ve `üst`
    sütunlarındaki güven aralığına bakın.
    """

    sutunlar: list[str]
    dususler: Sayilar
    basari: float
    satir: int
    hata: Sayilar
    taban: float | None = None
    alt_gruplar: dict[str, "Onem"] = field(default_factory=dict)
    aciklama: tuple[str, ...] = ()

    _isaretli = ("önem", "alt", "üst")

    @property
    def onem(self) -> Sayilar:
        """Her sütun için ölçütteki ortalama kötüleşme, `sutunlar` sırasıyla."""
        return np.asarray(self.dususler.mean(axis=1))

    @property
    def sapma(self) -> Sayilar:
        """Düşüşün tekrarlar arasındaki standart sapması.

        Yalnızca karıştırmanın gürültüsünü ölçer: bütün tekrarlarda satırlar da model de aynıdır. Başka satırlarla ya
        da yeniden eğitilmiş bir modelle önemin ne kadar değişeceğini göstermez.
        """
        return np.asarray(self.dususler.std(axis=1))

    @property
    def aralik(self) -> Sayilar:
        """Sütun × (alt, üst) biçiminde güven aralıkları; düzeyleri `GUVEN_DUZEYI` sabitidir.

        Aynı model, aynı kaynaktan gelen başka satırlarla sınansaydı önemin ne kadar değişeceğini gösterir. Modelin
        yeniden eğitilmesini kapsamaz.
        """
        return np.asarray(self.onem[:, None] + STANDART_HATA_KATI * self.hata[:, None] * [-1, 1])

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
            "alt": np.concatenate([s.aralik[s._sira(), 0] for _, s in sonuclar]),
            "üst": np.concatenate([s.aralik[s._sira(), 1] for _, s in sonuclar]),
        }
        return {ad: sutun for ad, sutun in tablo.items() if self.alt_gruplar or ad != "alt grup"}

    def notlar(self) -> list[str]:
        """Karıştırmadan önceki başarı ve okuma eşiğinin altında kalan alt gruplar."""
        basari = anlamli(self.basari) + ("" if self.taban is None else f", tabanı {anlamli(self.taban)}")
        olcum = f"Karıştırmadan önce ölçüt {basari}; {self.satir} satır, {self.dususler.shape[1]} tekrar."
        kucukler = okunmayanlar_notu({ad: s.satir for ad, s in self.alt_gruplar.items()}, OKUMA_ESIGI)
        aralik = f"Alt ve üst, %{100 * GUVEN_DUZEYI:g} güven aralığıdır; satırların örneklenmesini de kapsar."
        return [olcum, *self.aciklama, aralik, *kucukler]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Önemleri güven aralıklarıyla çizer. `ayarlar` (`baslik` gibi), `cubuk_grafigi` işlevine aktarılır."""
        sira = self._sira()
        sonuclar = {TUMU: self, **self.alt_gruplar} if self.alt_gruplar else {"": self}
        hata = {ad: STANDART_HATA_KATI * s.hata[sira] for ad, s in sonuclar.items()}
        ayarlar = {"x_adi": "ölçütteki kötüleşme", "hata": hata, **ayarlar}
        return gosterim.cubuk_grafigi(self.siralama, {ad: s.onem[sira] for ad, s in sonuclar.items()}, **ayarlar)

    def _sira(self) -> Dizi:
        # Yuvarlama, aslında eşit olan ortalamaların son bitleriyle sıralanmasını önler.
        return np.argsort(-np.round(self.onem / (np.abs(self.dususler).max() or 1), 12), kind="stable")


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
    """Her sütunu `tekrar` kez karıştırır ve ölçütün ne kadar kötüleştiğini kaydeder.

    - `tahmin`: bir tablodan, ölçütün beklediği tahminleri (doğruluk için kararları) üreten işlev.
    - `tablo`, `gercek`: ölçümde kullanılacak satırlar ve onların gerçek değerleri.
    - `sutunlar`: modele verilen ve karıştırılan sütunlar; verilmezse hepsi.
    - `olcut`: gerçek değerlerden ve tahminlerden bir başarı ya da kayıp hesaplayan işlev. Hangisi olduğu, gerçek
      değerler tahmin yerine konarak bulunur; böyle bulunamıyorsa büyük değer daha iyi sayılır.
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
    if gercek.shape != (satir_sayisi(tablo),):
        raise ValueError(f"Tabloda {satir_sayisi(tablo)} satır var, ama gerçek değerler {gercek.shape} biçiminde.")
    olcum = Olcum(olcut, gercek, partial(puanla, tahmin), yonu_bul(olcut, gercek, gercek) or 1)
    return onemi_olc(olcum, tablo, oyunculari_kur(tablo, gruplar), tekrar, tohum, alt_gruplar)


def onemi_olc(
    olcum: Olcum, tablo: Tablo, oyuncular: Gruplar, tekrar: int, tohum: int, alt_gruplar: AltGruplar | None
) -> Onem:
    """Bütün satırlarda ve her alt grupta önem."""
    adet = satir_sayisi(tablo)
    if adet < 2:
        raise ValueError("Tek bir satır karıştırılamaz; permütasyon önemi için bir tablo verin.")
    kayit = adet * len(oyuncular) * tamsayi_denetle("tekrar", tekrar, en_az=1, en_cok=EN_COK_TEKRAR)
    isi_sinirla(kayit, "Satırların bir örneklemini verin ya da `tekrar` sayısını küçültün.")

    def olc(satirlar: Any) -> Onem:
        secilen = replace(olcum, gercek=olcum.gercek[satirlar])
        return _olc(secilen, satirlari_sec(tablo, satirlar), oyuncular, tekrar, tohum)

    gruplara_gore = {ad: olc(maske) for ad, maske in maskeler(alt_gruplar, adet).items() if maske.any()}
    return replace(olc(slice(None)), taban=olcum.taban, alt_gruplar=gruplara_gore)


def _olc(olcum: Olcum, tablo: Tablo, oyuncular: Gruplar, tekrar: int, tohum: int) -> Onem:
    adet = len(olcum.gercek)
    uyeler = list(oyuncular.values())
    asil = olcum.tahmin(tablo)
    basari = float(olcum.olcut(olcum.gercek, asil))
    dususler = np.empty((len(uyeler), tekrar))
    hata = np.full(len(uyeler), np.nan)
    for tekrarlar in dilimler(tekrar, _BIRLIKTE_TEKRAR):
        # Bir tekrarda bütün sütunlar aynı permütasyonu görür; farkları daha az gürültülü olur.
        siralar = Akis(tohum, np.arange(tekrar)[tekrarlar]).dizi(adet).argsort()
        hatayi_olc = OnemHatasi(olcum, asil, siralar, tohum) if tekrarlar.start == 0 and adet > 3 else None
        for no, tahminler in enumerate(_karisik_tahminler(olcum, tablo, uyeler, siralar)):
            dususler[no, tekrarlar] = [olcum.yon * (basari - olcum.olcut(olcum.gercek, t)) + 0.0 for t in tahminler]
            if hatayi_olc:
                hata[no] = hatayi_olc(tahminler)
    return Onem(list(oyuncular), dususler, basari, adet, hata)


def _karisik_tahminler(olcum: Olcum, tablo: Tablo, uyeler: list[Sequence[str]], siralar: Tamsayilar) -> Iterator[Dizi]:
    """Sırayla her oyuncu karıştırılınca modelin tahminleri, tekrar × satır biçiminde."""
    sigan = max(1, parti_boyu(tablo) // satir_sayisi(tablo))
    obekler = dilimler(len(uyeler), sigan // len(siralar))
    kopyalar = cogalt(tablo, obekler[0].stop * min(sigan, len(siralar)))
    for obek in partiler(obekler, "Permütasyonlar"):
        parcalar = []
        for dilim in dilimler(len(siralar), sigan):
            bicim = (len(uyeler[obek]), *siralar[dilim].shape)
            karisik = {ad: x[: bicim[0] * bicim[1]].reshape(bicim) for ad, x in kopyalar.items()}
            for no, sutunlar in enumerate(uyeler[obek]):
                for ad in sutunlar:
                    karisik[ad] = karisik[ad].copy()
                    karisik[ad][no] = tablo[ad].take(siralar[dilim])
            parcalar.append(olcum.tahmin(karisik))
        yield from np.concatenate(parcalar, axis=1)
