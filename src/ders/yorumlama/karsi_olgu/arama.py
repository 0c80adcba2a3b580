"""Tek bir satırın karşı olgusunun aranması: önce en az sütun, sonra en küçük değişiklik.

İki yoldan gidilir. Biri satırdan başlar ve puanı en çok ilerleten değişiklikleri birer birer ekler. Öteki, kararı zaten
farklı olan gerçek bir satırdan başlar ve gereksiz değişiklikleri geri alır; puanın hiç kıpırdamadığı düzlüklerde yolu o
bulur. Sonunda her değişiklik, karar geri dönmeyene dek küçültülür.

Arama modeli kendisi çağırmaz, sorusunu `yield` ile verir. Böylece bütün satırların soruları tek çağrıda yanıtlanır.
"""

from collections.abc import Generator
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from ders.temel import Dizi, Sayilar, Tamsayilar
from ders.yorumlama.karsi_olgu.secenekler import KENDISI, esit_aralikli

T = TypeVar("T")
# "puan", büyüdükçe öteki karara yaklaşan bir sayı; "karar", kararın dönüp dönmediğini ister.
Soru: TypeAlias = tuple[Literal["puan", "karar"], Tamsayilar]
Sorarak: TypeAlias = Generator[Soru, Any, T]

# Bir satırın karşı olgusu aranırken, değişiklik eklemek için modele puanlatılan en çok kayıt.
EN_COK_KARSI_OLGU_ADAYI = 50_000

_ILK_ADIMDAKI_DEGER = 24
_SONRAKI_ADIMLARDAKI_DEGER = 5
_DENENEN_KATEGORI = 100
_ISIN = 4  # Her adımda yola devam eden kayıt sayısı.
_FINALIST = 4
_RASTGELE_ADAY = 100
_ORNEK_SATIR = 30
_KUCULTMEDEKI_DEGER = 12
_EN_COK_TUR = 40


class Arama:
    """`bedeller`, oyuncu × değer biçimindedir; `ornekler`, öteki kararı alan eğitim satırlarıdır."""

    def __init__(self, bedeller: Sayilar, sirali_mi: list[bool], ornekler: Tamsayilar, tohum: int) -> None:
        self._bedeller = bedeller
        self._sirali_mi = sirali_mi
        self._oyuncular = np.arange(len(bedeller))
        self._izinliler = [np.flatnonzero(np.isfinite(bedel[:KENDISI])) for bedel in bedeller]
        # Satırın kendi değeri aralığın dışındaysa o sütun, değişmek zorundadır.
        self._baslangic = np.where(bedeller[:, KENDISI] == 0, KENDISI, bedeller.argmin(axis=1))
        self._ornekler = ornekler
        self._uretec = np.random.default_rng(tohum)

    def ara(self) -> Sorarak[Tamsayilar | None]:
        """Bulunan en iyi kayıt; bulunamadıysa `None`."""
        if np.isinf(self._bedel(self._baslangic)):
            return None
        ornekler = self._uydur(self._ornekler)
        ornekler = ornekler[np.argsort(self._bedel(ornekler), kind="stable")[:_ORNEK_SATIR]]
        adaylar = np.vstack([self._baslangic, ornekler, self._rastgele(len(self._oyuncular), ornekler)])
        donenler = adaylar[(yield "karar", adaylar)]
        budanmis = yield from self._buda(self._en_iyiler(donenler, _FINALIST // 2))
        en_cok = min(self._degisen_sayisi(budanmis), default=len(self._oyuncular))
        eklenmis = yield from self._ekle(en_cok, donenler if len(donenler) else ornekler)
        finalistler = np.vstack([budanmis, (yield from self._buda(eklenmis))])
        if not len(finalistler):
            return None
        sayilar = self._degisen_sayisi(finalistler)
        kucultulmus = yield from self._kucult(self._farkli_sutunlular(finalistler[sayilar == sayilar.min()]))
        en_iyi: Tamsayilar = self._en_iyiler(kucultulmus, 1)[0]
        return en_iyi

    def _ekle(self, en_cok: int, ornekler: Tamsayilar) -> Sorarak[Tamsayilar]:
        """Işın araması: her adımda, en iyi birkaç kayda birer değişiklik daha ekler."""
        isin = self._baslangic[None]
        oyuncu, deger = self._hamleler(_ILK_ADIMDAKI_DEGER)
        sorulan = 0
        for adim in range(1, en_cok + 1):
            kaynak, hamle = np.nonzero((isin[:, oyuncu] == self._baslangic[oyuncu]) & (isin[:, oyuncu] != deger))
            adaylar = _degistir(isin[kaynak], oyuncu[hamle], deger[hamle])
            if adim > 1:
                adaylar = np.vstack([adaylar, self._rastgele(adim, ornekler)])
            sorulan += len(adaylar)
            if not len(hamle) or sorulan > EN_COK_KARSI_OLGU_ADAYI:
                break
            puanlar = yield "puan", adaylar
            sira = np.lexsort((self._bedel(adaylar), -puanlar))
            en_iyiler = self._farkli_sutunlular(adaylar[sira], 4 * _FINALIST)
            if (dondu := (yield "karar", en_iyiler)).any():
                return np.asarray(en_iyiler[dondu][: None if adim == 1 else _FINALIST])
            isin = en_iyiler[:_ISIN]
            if adim == 1:  # Bundan sonra her sütunun ilk adımdaki en iyi değeri ve birkaç değeri daha denenir.
                ilkler = hamle[sira[np.unique(oyuncu[hamle[sira]], return_index=True)[1]]]
                hamleler = np.hstack([[oyuncu[ilkler], deger[ilkler]], self._hamleler(_SONRAKI_ADIMLARDAKI_DEGER)])
                oyuncu, deger = np.unique(hamleler, axis=1)
        return isin[:0]

    def _buda(self, kayitlar: Tamsayilar) -> Sorarak[Tamsayilar]:
        """Karar geri dönmediği sürece değişiklikleri geri alır; önce puana en az katkısı olanları."""
        kayitlar = kayitlar.copy()
        for _ in range(_EN_COK_TUR):
            degisen = kayitlar != self._baslangic
            kaynak, oyuncu = np.nonzero(degisen & (degisen.sum(axis=1, keepdims=True) > 1))
            if not len(kaynak):
                break
            teker_teker = _degistir(kayitlar[kaynak], oyuncu, self._baslangic[oyuncu])
            sira = np.lexsort((-(yield "puan", teker_teker), kaynak))
            # Her aday, kendi kaydının o ana kadar sıralanmış bütün değişikliklerini geri alır.
            sirasi = np.full(kayitlar.shape, len(sira))
            sirasi[kaynak[sira], oyuncu[sira]] = np.arange(len(sira))
            adaylar = np.where(sirasi[kaynak] <= np.arange(len(sira))[:, None], self._baslangic, kayitlar[kaynak])
            dondu = yield "karar", adaylar
            if not dondu.any():
                break
            for no in np.flatnonzero(dondu):
                kayitlar[kaynak[no]] = adaylar[no]
        return kayitlar

    def _kucult(self, kayitlar: Tamsayilar) -> Sorarak[Tamsayilar]:
        """Her turda, her kaydın bedelini en çok düşüren tek değişikliği yapar."""
        kayitlar = kayitlar.copy()
        acik = np.arange(len(kayitlar))
        for _ in range(_EN_COK_TUR):
            hamleler = [
                (no, oyuncu, deger)
                for no in acik
                for oyuncu in np.flatnonzero(kayitlar[no] != KENDISI).tolist()
                for deger in self._daha_ucuzlar(oyuncu, kayitlar[no, oyuncu])
            ]
            if not hamleler:
                break
            kaynak, oyuncular, degerler = np.array(hamleler).T
            adaylar = _degistir(kayitlar[kaynak], oyuncular, degerler)
            donenler = np.flatnonzero((yield "karar", adaylar))
            donenler = donenler[np.argsort(self._bedel(adaylar[donenler]), kind="stable")]
            acik, ilkler = np.unique(kaynak[donenler], return_index=True)
            kayitlar[acik] = adaylar[donenler[ilkler]]
        return kayitlar

    def _daha_ucuzlar(self, oyuncu: int, deger: int) -> list[int]:
        """Daha ucuz değerlerden birkaçı; şimdikinin hemen yanındakiler de içinde."""
        bedel = self._bedeller[oyuncu]
        ucuzlar = np.flatnonzero(bedel[:KENDISI] < bedel[deger])
        yakinlar = [deger + adim for adim in (-9, -3, 3, 9) if 0 <= deger + adim < len(bedel) - 1]
        kendisi = [KENDISI] if bedel[KENDISI] == 0 else []
        secilenler = esit_aralikli(ucuzlar, _KUCULTMEDEKI_DEGER).tolist()
        return [*secilenler, *(yakin for yakin in yakinlar if bedel[yakin] < bedel[deger]), *kendisi]

    def _hamleler(self, en_cok: int) -> Tamsayilar:
        """Denenecek değişikliklerin oyuncuları ve değerleri."""
        degerler = [
            esit_aralikli(izinli, en_cok if sirali else _DENENEN_KATEGORI)
            for izinli, sirali in zip(self._izinliler, self._sirali_mi, strict=True)
        ]
        return np.array([self._oyuncular.repeat(list(map(len, degerler))), np.concatenate(degerler)])

    def _rastgele(self, sutun: int, ornekler: Tamsayilar) -> Tamsayilar:
        """Rastgele `sutun` oyuncusu değişmiş kayıtlar. Değerler kimisinde rastgeledir, kimisinde bir örnekten gelir."""
        degerler = np.tile(self._baslangic, (_RASTGELE_ADAY, 1))
        zarlar = self._uretec.random(degerler.shape)
        for oyuncu, izinli in enumerate(self._izinliler):
            if len(izinli):
                degerler[:, oyuncu] = izinli[(zarlar[:, oyuncu] * len(izinli)).astype(np.intp)]
        if len(ornekler):
            degerler[::2] = ornekler[self._uretec.integers(len(ornekler), size=len(degerler[::2]))]
        siralar = (self._uretec.random(degerler.shape) + (degerler == self._baslangic)).argsort().argsort()
        return np.where(siralar < sutun, degerler, self._baslangic)

    def _uydur(self, kayitlar: Tamsayilar) -> Tamsayilar:
        """Kısıtlara uymayan değerlerin yerine başlangıçtakileri koyar."""
        return np.where(np.isfinite(self._bedeller[self._oyuncular, kayitlar]), kayitlar, self._baslangic)

    def _bedel(self, kayitlar: Tamsayilar) -> Sayilar:
        return np.asarray(self._bedeller[self._oyuncular, kayitlar].sum(axis=-1))

    def _degisen_sayisi(self, kayitlar: Tamsayilar) -> Tamsayilar:
        return np.asarray((kayitlar != KENDISI).sum(axis=1))

    def _en_iyiler(self, kayitlar: Tamsayilar, adet: int) -> Tamsayilar:
        return kayitlar[np.lexsort((self._bedel(kayitlar), self._degisen_sayisi(kayitlar)))[:adet]]

    def _farkli_sutunlular(self, kayitlar: Tamsayilar, adet: int | None = None) -> Tamsayilar:
        """Aynı sütunları değiştiren kayıtların yalnızca ilki."""
        kumeler = np.packbits(kayitlar != self._baslangic, axis=1)
        ilkler = np.unique(kumeler.view(f"V{kumeler.shape[1]}").ravel(), return_index=True)[1]
        return kayitlar[np.sort(ilkler)[:adet]]


def _degistir(kayitlar: Tamsayilar, oyuncular: Dizi, degerler: Dizi) -> Tamsayilar:
    kayitlar[np.arange(len(kayitlar)), oyuncular] = degerler
    return kayitlar
