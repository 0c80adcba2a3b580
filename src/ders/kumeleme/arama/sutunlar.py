"""Tablonun hangi sütunlarının, hangi türle modele gireceğinin seçimi."""

from typing import Any

import numpy as np

from ders import girdi
from ders.kumeleme.aileler import AILELER
from ders.kumeleme.arama import sutun_turleri
from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.kodlama import Atlanan, Kodlama
from ders.kumeleme.arama.sutun_turleri import TURLER, SutunTuru, farkli_degerler
from ders.kumeleme.arama.tekrarlar import kopya_sayisi, tekille
from ders.kumeleme.arama.turetilmis import turetilmisler
from ders.kumeleme.noktalar import ORNEKLEM, dolu_satirlar, orneklem
from ders.temel import Akis, Dizi, Sayilar

_KIMLIK = "kimlik ya da serbest metin"
_BAGLI = "öbür sütunlardan hesaplanabiliyor"


class SutunSecimi:
    """Sütunları sırayla eler. `x` ve `agirlik`, kalan sütunların kalan satırlarıdır."""

    def __init__(self, cerceve: "girdi.Cerceve", agirlik: Sayilar | None, ayarlar: Ayarlar) -> None:
        self._ayarlar = ayarlar
        self._istenen = {cerceve.bul(cerceve.ad(etiket)): tur for etiket, tur in (ayarlar.turler or {}).items()}
        self._tum_adlar = cerceve.adlar
        self._atlananlar = {ad: Atlanan(TURLER[tur]) for ad, tur in self._istenen.items() if tur == "atla"}
        self._turler: dict[str, SutunTuru] = {}
        adaylar = [ad for ad in cerceve.adlar if ad not in self._atlananlar]
        metin_sayilanlar = [ad for ad, tur in self._istenen.items() if tur in ("kategori", "evet_hayir")]
        self._kategoriler, zamanlar = girdi.sayi_olmayanlar(cerceve, adaylar, metin_sayilanlar)
        for ad in self._kategoriler.keys() & self._istenen.keys() - set(metin_sayilanlar):
            raise ValueError(f'{ad!r} sütununda metin var; "{self._istenen[ad]}" türü için önce sayıya çevirin.')
        self._atlananlar |= dict.fromkeys(zamanlar, Atlanan("tarih ya da süre; gün sayısı gibi bir sayıya çevirin"))
        self._adlar = [ad for ad in adaylar if ad not in self._atlananlar]
        self._sutun_kalmali()
        self._okunanlar = tuple(self._adlar)
        self._ham = girdi.sayi_dizisi(cerceve, self._okunanlar, self._kategoriler)
        satirlar = dolu_satirlar(self._ham) if agirlik is None else (agirlik > 0) & ~np.isnan(self._ham).all(axis=1)
        self.x = self._ham[satirlar]
        self.agirlik = None if agirlik is None else agirlik[satirlar]
        if len(self.x) < 2:
            raise ValueError(
                f"Bir karışım için en az iki dolu satır gerekir; tabloda {len(self.x)} var. (n_samples={len(self.x)})"
            )

    def sec(self) -> tuple[Kodlama, Dizi]:
        """Kodlama ve tablonun bütün satırlarının ham dizisi."""
        if self._ayarlar.serbest:
            self.x, self.agirlik = tekille(self.x, self.agirlik)
        degerler = self._bilgisizleri_ele()
        if self._ayarlar.serbest:
            assert self.agirlik is not None
            self.agirlik = self.agirlik / kopya_sayisi(self.x, self.agirlik)
        for ad, sutun in zip(self._adlar, self.x.T, strict=True):
            self._turler[ad] = self._tur(ad, degerler[ad], sutun)
        if self._ayarlar.serbest:
            self._turetilmisleri_ele(degerler)
            self._atlananlari_cikar()
        if self._ayarlar.kovaryans:
            self._ailenin_almadiklarini_ele(self._ayarlar.kovaryans)
            self._atlananlari_cikar()
        turler = {ad: self._turler[ad] for ad in self._adlar}
        atlananlar = {ad: self._atlananlar[ad] for ad in self._tum_adlar if ad in self._atlananlar}
        ham = (
            self._ham if len(turler) == len(self._okunanlar) else self._ham[:, [ad in turler for ad in self._okunanlar]]
        )
        return Kodlama(self._tum_adlar, turler, atlananlar, self._kategoriler), ham

    def _bilgisizleri_ele(self) -> dict[str, Sayilar]:
        """Boş, sabit ve kimlik sütunlarını atar; sütunların farklı değerlerini verir."""
        # Bir ölçümün alt sınırı için örneklem yeter; türü seçilecek sütunun ise her değeri görülmelidir.
        hepsi = self._ayarlar.serbest or len(self.x) <= ORNEKLEM
        ornek = self.x if hepsi else self.x[orneklem(len(self.x), ORNEKLEM, Akis(0))]
        farklilar = {}
        for ad, sutun, az in zip(self._adlar, self.x.T, ornek.T, strict=True):
            degerler = farkli_degerler(sutun if ad in self._kategoriler or ad in self._istenen else az)
            if len(degerler) < 3 and not hepsi:  # Seyrek değerler örneklemin dışında kalmış olabilir.
                degerler = farkli_degerler(sutun)
            farklilar[ad] = degerler
            if not len(degerler):
                self._atlananlar[ad] = Atlanan("bütünüyle boş")
            elif degerler[-1] - degerler[0] <= sutun_turleri.son_basamak(degerler):
                self._atlananlar[ad] = Atlanan("sabit", np.nan if ad in self._kategoriler else degerler[0])
            elif ad not in self._istenen and (neden := self._kimlik_nedeni(ad, degerler, sutun, len(ornek))):
                self._atlananlar[ad] = Atlanan(neden)
        self._atlananlari_cikar()
        return farklilar

    def _kimlik_nedeni(self, ad: str, degerler: Sayilar, sutun: Dizi, satir: int) -> str | None:
        if ad in self._kategoriler:
            sayimlar = self._sayimlar(degerler, sutun)
            kopya = 1.0 if self.agirlik is None else kopya_sayisi(self.x, self.agirlik)
            return None if sutun_turleri.kategori_sutunu(degerler, sayimlar / kopya) else _KIMLIK
        kimlik = sutun_turleri.kimlik_mi(ad, degerler, satir, degerlerine_bak=self._ayarlar.serbest)
        return "satır numarası" if kimlik and len(self._adlar) > 1 else None

    def _tur(self, ad: str, degerler: Sayilar, sutun: Dizi) -> SutunTuru:
        if ad in self._istenen:
            return sutun_turleri.istenen_tur(ad, self._istenen[ad], degerler, sutun)
        if ad in self._kategoriler:
            tur = sutun_turleri.kategori_sutunu(degerler, self._sayimlar(degerler, sutun))
            return tur or SutunTuru("kategori", duzeyler=degerler[:1], kalan=True)
        if self._ayarlar.serbest:
            return sutun_turleri.sayi_sutunu(degerler, self._sayimlar(degerler, sutun))
        return sutun_turleri.duz_olcum(degerler, sutun)

    def _sayimlar(self, degerler: Sayilar, sutun: Dizi) -> Any:
        """Her değerin kaç gözlemde görüldüğü."""
        if self.agirlik is None or (self.agirlik == 1).all():
            return np.diff(np.sort(sutun).searchsorted(degerler, side="right"), prepend=0.0)
        return np.bincount(degerler.searchsorted(sutun), self.agirlik, len(degerler) + 1)[:-1]  # Boşlar son kutudadır.

    def _turetilmisleri_ele(self, degerler: dict[str, Sayilar]) -> None:
        sayilar = [ad for ad in self._adlar if ad not in self._kategoriler]
        # Az değerli bir sütun, ayrık kümelerde rastlantıyla da ötekilerden hesaplanabilir görünür.
        atilabilir = {
            ad for ad in sayilar if ad not in self._istenen and self._turler[ad].tur in ("olcum", "carpik", "sayim")
        }
        adimlar = np.array([sutun_turleri.adim(degerler[ad]) if ad in atilabilir else np.nan for ad in sayilar])
        for yer in turetilmisler(self.x[:, [ad not in self._kategoriler for ad in self._adlar]], adimlar):
            self._atlananlar[sayilar[yer]] = Atlanan(_BAGLI)

    def _ailenin_almadiklarini_ele(self, kovaryans: str) -> None:
        olcumler = [ad for ad in self._adlar if self._turler[ad].tur == "olcum"]
        x = self.x if olcumler == self._adlar else self.x[:, [self._turler[ad].tur == "olcum" for ad in self._adlar]]
        sinir = np.array([self._turler[ad].alt_sinir for ad in olcumler])
        for yer, (katsayilar, sabit) in AILELER[kovaryans].bagli_sutunlar(x, sinir).items() if olcumler else ():
            self._atlananlar[olcumler[yer]] = Atlanan(
                _BAGLI, sabit, {ad: k for ad, k in zip(olcumler, katsayilar, strict=True) if k}
            )

    def _atlananlari_cikar(self) -> None:
        kalan = [ad not in self._atlananlar for ad in self._adlar]
        if all(kalan):
            return
        self._adlar = [ad for ad in self._adlar if ad not in self._atlananlar]
        self._sutun_kalmali()
        self.x = self.x[:, kalan]
        dolu = dolu_satirlar(self.x)
        self.x = self.x[dolu]
        self.agirlik = None if self.agirlik is None else self.agirlik[dolu]
        if self._ayarlar.serbest:
            self.x, self.agirlik = tekille(self.x, self.agirlik)

    def _sutun_kalmali(self) -> None:
        if not self._adlar:
            nedenler = Kodlama(self._tum_adlar, {}, self._atlananlar, {}).uyarilar()
            raise ValueError(" ".join(["Kümelemede kullanılabilecek sütun kalmadı.", *nedenler]))
