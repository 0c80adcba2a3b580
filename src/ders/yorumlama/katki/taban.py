"""Eğitim tablosunun tamamını taban yapmak pahalıysa: onu temsil eden ağırlıklı bir örneklem ve örneklemin hatası.

Bir pay, taban kayıtların her birine göre bulunan payların ortalamasıdır. Bu ortalama, anketlerdeki gibi kestirilir:
sıra dışı satırlar daha sık seçilip daha az ağırlık alır, örneklem tabloya benzeyecek biçimde dengelenir, kalan fark
da regresyonla düzeltilir.
"""

from collections.abc import Collection, Iterator

import numpy as np

from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, satirlari_sec
from ders.temel.tablo import sayiya_cevir
from ders.yorumlama.oyuncular import Gruplar

_ADAY_SAYISI = 2000
_SUTUN_BASINA_EN_COK_KATEGORI = 12
# Bir oyuncunun regresyonunda, özet başına en az bu kadar kayıt bulunur.
_OZET_BASINA_KAYIT = 5


class Orneklem(dict[str, Dizi]):
    """Seçilen satırların tablosu. `puanlar`, bütün eğitim satırlarının puanlarıdır."""

    def __init__(
        self, egitim: Tablo, puanlar: Sayilar, oyuncular: Gruplar, kategorik: Collection[str], adet: int, tohum: int
    ) -> None:
        olasiliklar = _secilme_olasiliklari(egitim, puanlar, kategorik, adet)
        # Üstel bekleme süreleri: en kısa süreli satırlar, verilen olasılıklarla yerine koymadan çekilmiş olur.
        sureler = np.random.default_rng(tohum).exponential(size=len(puanlar)) / olasiliklar
        adaylar = np.argsort(sureler)[:_ADAY_SAYISI]
        ozetler = {ad: _sapmalar(x, adaylar, kategorik=ad in kategorik) for ad, x in egitim.items()}
        puanin = _sapmalar(puanlar, adaylar, kategorik=False)
        secilen = _dengele(np.column_stack([puanin, *ozetler.values()]), olasiliklar[adaylar], adet)
        super().__init__(satirlari_sec(egitim, adaylar[secilen]))

        self.taban_puani = float(puanlar.mean())
        olasiliklar = olasiliklar[adaylar[secilen]]
        self.agirliklar: Sayilar = 1 / olasiliklar / np.sum(1 / olasiliklar)
        regresyonlar = []
        for sutunlar in oyuncular.values():
            # Bir grubun bütün özetleri sığmazsa her sütunun ilk özetleri öne alınır.
            sirali = sorted((no, ad) for ad in sutunlar for no in range(ozetler[ad].shape[1]))
            z = np.column_stack([puanin[:, :1], *(ozetler[ad][:, no] for no, ad in sirali)])
            regresyonlar.append(_regresyon(z[secilen, : adet // _OZET_BASINA_KAYIT], self.agirliklar))
        self._duzeltilmis = np.array([agirliklar for agirliklar, _ in regresyonlar])
        # Kesin seçilen satır hata getirmez.
        self._artiklar = np.array([artiklar for _, artiklar in regresyonlar]) * np.sqrt(1 - olasiliklar)[:, None]

    def kestir(self, paylar: Sayilar, puanlar: Sayilar | None) -> tuple[Sayilar, Sayilar]:
        """Satır × oyuncu × kayıt biçimindeki paylardan, tablonun tamamına göre paylar ve varyansları.

        Satırların `puanlar` değerleri verilirse payların toplamı, puan eksi taban puanına eşitlenir.
        """
        kestirim = np.einsum("sok,ok->so", paylar, self._duzeltilmis)
        varyans = np.square(self._artiklar @ paylar.transpose(1, 2, 0)).sum(axis=1).T
        if puanlar is not None:
            acik = puanlar - self.taban_puani - kestirim.sum(axis=1)
            belirsizlik = varyans + 1e-24 * np.square(kestirim)
            toplam = belirsizlik.sum(axis=1)
            kestirim += belirsizlik * (acik / np.where(toplam > 0, toplam, np.inf))[:, None]
        return kestirim, varyans


def _secilme_olasiliklari(egitim: Tablo, puanlar: Sayilar, kategorik: Collection[str], adet: int) -> Sayilar:
    """Puanı ya da bir değeri ortalamadan uzak olan satır, uzaklığıyla orantılı sıklıkta seçilir."""
    uzaklik = np.zeros(len(puanlar))
    for ad, x in egitim.items():
        if ad in kategorik:
            np.maximum(uzaklik, len(x) / np.bincount(x)[x] / len(np.unique(x)), out=uzaklik)
        else:
            for ozet in _sayi_ve_bosluk(x):
                np.maximum(uzaklik, np.square(_standart(ozet)), out=uzaklik)
    boy = np.sqrt(1 + np.square(_standart(puanlar)) + uzaklik / (uzaklik.mean() or 1))
    return np.asarray(np.minimum(adet * boy / boy.sum(), 1))


def _sapmalar(x: Dizi, adaylar: Tamsayilar, *, kategorik: bool) -> Sayilar:
    """Aday × özet biçiminde: adayın her özette, bütün tablonun ortalamasından kaç standart sapma uzakta olduğu."""
    return np.array([_standart(ozet, adaylar) for ozet in _ozetler(x, adaylar, kategorik=kategorik)]).T


def _ozetler(x: Dizi, adaylar: Tamsayilar, *, kategorik: bool) -> Iterator[Dizi]:
    """Ortalamaları tutturulunca sütunun dağılımı da aşağı yukarı tutturulmuş olan sayılar."""
    if kategorik:
        sayimlar = np.bincount(x)
        yield from (x == kod for kod in np.argsort(-sayimlar, kind="stable")[:_SUTUN_BASINA_EN_COK_KATEGORI])
        return
    sayi, *bosluk = _sayi_ve_bosluk(x)
    yield sayi
    yield from bosluk
    ceyrekler = np.unique(np.quantile(sayi[adaylar], [0.25, 0.5, 0.75], method="lower"))
    yield from (np.maximum(sayi, ceyrek) for ceyrek in ceyrekler if ceyrek > sayi[adaylar].min())


def _sayi_ve_bosluk(x: Dizi) -> list[Dizi]:
    """Sütunun sayıları ve, varsa, boş hücrelerinin göstergesi."""
    sayi = sayiya_cevir(x)
    dolu = np.isfinite(sayi)
    return [sayi] if dolu.all() else [np.where(dolu, sayi, sayi[dolu].mean() if dolu.any() else 0), ~dolu]


def _standart(x: Dizi, satirlar: Tamsayilar | slice = slice(None)) -> Sayilar:
    return np.asarray((x[satirlar] - x.mean()) / (x.std() if x.min() < x.max() else np.inf))


def _dengele(sapmalar: Sayilar, olasiliklar: Sayilar, adet: int) -> Tamsayilar:
    """İlk `adet` adayla başlar; her birini, ağırlıklı sapmaların toplamını sıfıra en çok yaklaştıranla değiştirir."""
    agirliklar = 1 / olasiliklar
    # Son sütun, ağırlıkların toplamını korur; yoksa hep hafif satırlar seçilirdi.
    f = np.column_stack([sapmalar * agirliklar[:, None], 3 * (agirliklar - agirliklar[:adet].mean())])
    f /= agirliklar.mean()
    secilen = np.arange(adet)
    sapma = f[:adet].sum(axis=0)
    kareler = np.square(f).sum(axis=1)
    for yer in range(adet):
        sapma -= f[secilen[yer]]
        bedel = np.round(kareler + 2 * (f @ sapma), 6)  # Yuvarlama, eşitliği her makinede aynı adaya bırakır.
        bedel[np.delete(secilen, yer)] = np.inf
        secilen[yer] = bedel.argmin()
        sapma += f[secilen[yer]]
    return secilen


def _regresyon(sapmalar: Sayilar, agirliklar: Sayilar) -> tuple[Sayilar, Sayilar]:
    """Kayıtların paylarını sapmalarına bağlayan doğrunun sıfırdaki değeri, tablonun ortalamasını kestirir.

    O değeri veren ağırlıkları ve paylardan, her kayıt dışarıda kalsaydı kestirimin ne kadar değişeceğini veren matrisi
    döndürür.
    """
    z = np.column_stack([np.ones(len(sapmalar)), sapmalar])
    ceza = np.diag([0, *[1e-7] * sapmalar.shape[1]])  # Birbirinin aynısı olan özetler çözümü bozmasın.
    katsayilar = np.linalg.solve(z.T * agirliklar @ z + ceza, z.T * agirliklar)
    artiklar = np.eye(len(z)) - z @ katsayilar
    return katsayilar[0], (katsayilar[0] / np.diag(artiklar))[:, None] * artiklar
