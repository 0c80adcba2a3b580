"""Bir karşı olguda her oyuncunun alabileceği değerler ve her değişikliğin bedeli.

Değerler eğitim tablosundan gelir; böylece tamsayı tamsayı, kategori kategori, gösterge grubu geçerli kalır. Bir kayıt,
her oyuncunun seçtiği değerin numarasıyla yazılır; `KENDISI`, satırın kendi değeridir.
"""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ders.girdi import Kalip
from ders.temel import Dizi, Maske, Sayilar, Tablo, Tamsayilar, ad_listesi, kisaca, satir_sayisi, satirlari_sec
from ders.temel.tablo import iki_degerli_mi, sayiya_cevir
from ders.yorumlama.oyuncular import Gruplar, sutun_etiketleri

KENDISI = -1
_EN_COK_DEGER = 1024
_TASAN_DEGER = 100
_YONLER = {"artar": np.greater_equal, "azalir": np.less_equal}


class Kisitlar:
    """Kullanıcının sütunlara koyduğu kısıtlar. Bir grubun adı, `sabit` içinde bütün sütunlarının yerine geçer."""

    def __init__(self, kalip: Kalip, oyuncular: Gruplar, sabit: Any, aralik: Any, yon: Any) -> None:
        self._kalip = kalip
        self._adlar = [ad for sutunlar in oyuncular.values() for ad in sutunlar]
        if not isinstance(aralik or {}, Mapping) or not isinstance(yon or {}, Mapping):
            raise TypeError(
                '`aralik` ve `yon` birer sözlük olmalı: `aralik={"gelir": (0, 9)}`, `yon={"yas": "artar"}`.'
            )
        etiketler = [] if sabit is None else sutun_etiketleri(sabit, kalip.cerceve)
        self.sabit = {ad for e in etiketler for ad in oyuncular.get(kalip.cerceve.ad(e)) or [self._sutun("sabit", e)]}
        self.araliklar = dict(self._aralik(self._sutun("aralik", e), deger) for e, deger in (aralik or {}).items())
        self._yonler = dict(self._yon(self._sutun("yon", e), deger) for e, deger in (yon or {}).items())

    def uyanlar(self, ad: str, degerler: Dizi, kendisi: Dizi) -> Maske:
        """Kendi değeri `kendisi` olan bir satırda, sütunun alabileceği değerler."""
        uyan = (degerler == kendisi) if ad in self.sabit else np.ones(len(degerler), dtype=bool)
        if ad in self._yonler:
            uyan &= self._yonler[ad](degerler, kendisi)
        return np.asarray(uyan & self.aralikta(ad, degerler))

    def aralikta(self, ad: str, degerler: Dizi) -> Maske:
        """Boş hücre hiçbir aralığın dışında sayılmaz."""
        if ad not in self.araliklar:
            return np.ones(len(degerler), dtype=bool)
        aralik = self.araliklar[ad]
        if ad in self._kalip.kategorik:
            return np.isin(degerler, aralik) | self._kalip.sutunlar[ad].bos_mu(degerler)
        return np.asarray(~((degerler < aralik[0]) | (degerler > aralik[1])))

    def _sutun(self, arguman: str, etiket: Any) -> str:
        ad = self._kalip.cerceve.ad(etiket)
        if ad not in self._adlar:
            neden = (
                "türetilmiş; türetildiği sütunları kısıtlayın" if ad in self._kalip.sutunlar else "diye bir sütun yok"
            )
            raise ValueError(f"`{arguman}` içindeki {ad!r} {neden}. Sütunlar: {ad_listesi(self._adlar)}.")
        return ad

    def _aralik(self, ad: str, deger: Any) -> tuple[str, Dizi]:
        sutun = self._kalip.sutunlar[ad]
        liste = list(deger) if isinstance(deger, Collection) and not isinstance(deger, str) else [deger]
        if not sutun.kategorik and len(liste) != 2:
            raise ValueError(f"{ad!r} için `aralik`, (en az, en çok) biçiminde olmalı; {kisaca(deger)} verildi.")
        okunan = sutun.oku(np.fromiter(liste, dtype=object))
        if sutun.kategorik and len(yeniler := np.setdiff1d(okunan, self._kalip.egitim[ad])):
            raise ValueError(f"{ad!r} sütununda {ad_listesi(sutun.goster(yeniler))} diye bir kategori yok.")
        if not sutun.kategorik and okunan[0] > okunan[1]:
            raise ValueError(f"{ad!r} için `aralik` ters yazılmış: {kisaca(deger)}.")
        return ad, okunan

    def _yon(self, ad: str, deger: Any) -> tuple[str, Any]:
        if ad in self._kalip.kategorik:
            raise ValueError(f"{ad!r} bir kategori, yönü olmaz. Alabileceği değerleri `aralik` ile verin.")
        yon = deger.replace("ı", "i") if isinstance(deger, str) else None
        if yon not in _YONLER:
            raise ValueError(f'{ad!r} için `yon`, "artar" ya da "azalir" olmalı; {kisaca(deger)} verildi.')
        return ad, _YONLER[yon]


class Secenekler:
    """Her oyuncunun değerleri. Tek sütunlu oyuncununkiler küçükten büyüğe dizilidir."""

    def __init__(self, kalip: Kalip, oyuncular: Gruplar, kisitlar: Kisitlar) -> None:
        self._kalip = kalip
        self._kisitlar = kisitlar
        self._oyuncular = [list(sutunlar) for sutunlar in oyuncular.values()]
        self._degerler = [self._degerleri(sutunlar) for sutunlar in self._oyuncular]
        # Kategorinin ve evet/hayır sütununun ölçeği yoktur; her değişikliği bir birimdir.
        sayilar = {ad: sayiya_cevir(x) for ad, x in kalip.egitim.items() if ad not in kalip.kategorik}
        sayilar = {ad: x[np.isfinite(x)] for ad, x in sayilar.items()}
        self._olcekler = {ad: float(x.std()) for ad, x in sayilar.items() if len(x) and not iki_degerli_mi(x)}
        self.sirali_mi = [len(sutunlar) == 1 and sutunlar[0] in self._olcekler for sutunlar in self._oyuncular]

    def bedeller(self, satir: Tablo) -> Sayilar:
        """Bir satır için, oyuncu × değer biçiminde; son sütun `KENDISI` içindir. Yasak değerinki sonsuzdur."""
        bedeller = np.full((len(self._oyuncular), 1 + max(map(satir_sayisi, self._degerler))), np.inf)
        for bedel, degerler in zip(bedeller, self._degerler, strict=True):
            uzaklik = self._uzaklik(degerler, satir)
            uyan = np.all([self._kisitlar.uyanlar(ad, x, satir[ad]) for ad, x in degerler.items()], axis=0)
            bedel[: len(uyan)] = np.where(uyan & (uzaklik > 0), uzaklik, np.inf)
            if all(self._kisitlar.aralikta(ad, satir[ad])[0] for ad in degerler):
                bedel[KENDISI] = 0
        return bedeller

    def uzakliklar(self, a: Tablo, b: Tablo) -> Sayilar:
        """Oyuncu × kayıt biçiminde: iki tablonun kayıtları arasında, her oyuncudaki uzaklık."""
        return np.array([self._uzaklik({ad: a[ad] for ad in sutunlar}, b) for sutunlar in self._oyuncular])

    def numarala(self, tablo: Tablo) -> Tamsayilar:
        """Kayıt × oyuncu biçiminde, her kaydın değerine en yakın seçenek."""
        numaralar = np.full((satir_sayisi(tablo), len(self._oyuncular)), KENDISI)
        for no, degerler in enumerate(self._degerler):
            ad, *otekiler = degerler
            if not len(degerler[ad]):
                continue
            if otekiler:
                numaralar[:, no] = self._uzaklik({ad: x[:, None] for ad, x in degerler.items()}, tablo).argmin(axis=0)
            else:
                numaralar[:, no] = np.minimum(degerler[ad].searchsorted(tablo[ad]), len(degerler[ad]) - 1)
        return numaralar

    def kur(self, satirlar: Tablo, satir_no: Tamsayilar, kayitlar: Tamsayilar) -> Tablo:
        """Numaralarla yazılmış kayıtların tablosu. `satir_no`, her kaydın hangi satırdan türediğini söyler."""
        tablo: Tablo = {}
        for numaralar, degerler in zip(kayitlar.T, self._degerler, strict=True):
            yerler = np.where(numaralar == KENDISI, satir_sayisi(degerler) + satir_no, numaralar)
            tablo |= {ad: np.concatenate([x, satirlar[ad]]).take(yerler) for ad, x in degerler.items()}
        return tablo

    def _uzaklik(self, degerler: Tablo, satir: Tablo) -> Sayilar:
        """Standart sapma cinsinden fark. Bir grupta en çok değişen sütununki sayılır."""
        uzakliklar = []
        for ad, x in degerler.items():
            uzaklik = 1.0 * ((x != satir[ad]) & ((x == x) | (satir[ad] == satir[ad])))
            if ad in self._olcekler:
                with np.errstate(invalid="ignore"):
                    fark = np.abs(sayiya_cevir(x) - sayiya_cevir(satir[ad])) / self._olcekler[ad]
                uzaklik = np.where(np.isfinite(fark), fark, uzaklik)
            uzakliklar.append(uzaklik)
        return np.asarray(np.max(uzakliklar, axis=0))

    def _degerleri(self, sutunlar: list[str]) -> Tablo:
        """Eğitimde birlikte görülmüş farklı değerler; boş ve sonsuz olanlar dışında."""
        tablo = {ad: self._kalip.egitim[ad] for ad in sutunlar}
        ad = sutunlar[0]
        if len(sutunlar) == 1 and ad in self._kisitlar.araliklar:
            tablo[ad] = np.concatenate([tablo[ad], self._araliktan(ad)])
        uygun = [
            np.isfinite(x) & ~self._kalip.sutunlar[ad].bos_mu(x) & self._kisitlar.aralikta(ad, x)
            for ad, x in tablo.items()
        ]
        tablo = satirlari_sec(tablo, np.all(uygun, axis=0))
        if len(sutunlar) == 1:
            tablo = {ad: np.unique(tablo[ad])}
        else:
            ilkler = np.unique([sayiya_cevir(x) for x in tablo.values()], axis=1, return_index=True)[1]
            tablo = satirlari_sec(tablo, ilkler)
        return satirlari_sec(tablo, esit_aralikli(np.arange(satir_sayisi(tablo)), _EN_COK_DEGER))

    def _araliktan(self, ad: str) -> Dizi:
        """Aralığın uçları ve, eğitimdeki değerlerin dışına taşıyorsa, oradan eşit aralıklı değerler."""
        x = self._kalip.egitim[ad]
        x = x[np.isfinite(x)]
        uclar = self._kisitlar.araliklar[ad]
        uclar = uclar[np.isfinite(uclar)]
        if x.dtype.kind not in "iuf" or ad in self._kalip.kategorik or not len(x):
            return uclar.astype(x.dtype)
        degerler = np.linspace(np.clip(uclar, x.min(), x.max()), uclar, _TASAN_DEGER, dtype=np.float64).ravel()
        if (x % 1 == 0).all():
            degerler = np.r_[np.floor(degerler), np.ceil(degerler)]
        with np.errstate(invalid="ignore", over="ignore"):
            turunde = degerler.astype(x.dtype)
        return np.asarray(turunde[np.isclose(turunde, degerler)])


def esit_aralikli(dizi: Dizi, en_cok: int) -> Dizi:
    """Dizinin, ilki ve sonuncusu da içinde olmak üzere en çok `en_cok` elemanı."""
    return dizi if len(dizi) <= en_cok else dizi[np.arange(en_cok) * (len(dizi) - 1) // (en_cok - 1)]
