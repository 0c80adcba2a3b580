"""Bir satırın komşuları: ona yakın olan ve her değeri sütununun türüne, aralığına uyan kayıtlar."""

from collections.abc import Collection

import numpy as np
from scipy.special import ndtri

from ders.girdi import Kalip
from ders.temel import Dizi, Maske, Sayilar, Tablo, Tamsayilar, satir_sayisi
from ders.temel.tablo import sayiya_cevir
from ders.yorumlama.oyuncular import Gruplar

# Normal dağılan bir sütunun ortasında, yaklaşık 0,7 standart sapmalık bir oynatma verir.
_ADIM = 0.65
# İki değerli dengeli bir sütun, sayı da sayılsa kategori de sayılsa yaklaşık aynı sıklıkta değişsin diye seçildi.
_YENIDEN_CEKME = 0.5
_ALT_KUME = 64


class KomsuUretici:
    """Bir satır için önce `adet` komşu, ardından bir o kadar taze komşu üretir.

    Sayı ve tarih sütunlarında değer değil, değerin eğitimdeki yüzdelik yeri oynatılır ve o yerdeki gözlem alınır.
    Böylece tür, aralık ve birim kendiliğinden korunur. Kategoriler ve sütun grupları zaman zaman rastgele bir
    eğitim satırından alınır. Bütün satırlar aynı rastgele sayıları kullanır; açıklama, satırın yanında başka hangi
    satırların sorulduğuna bağlı olmaz.
    """

    def __init__(self, kalip: Kalip, oyuncular: Gruplar, adet: int, tohum: int) -> None:
        self.adet = adet
        self._kalip = kalip
        uretec = np.random.default_rng(tohum)
        self._odunc: Tablo = {}
        self._cekilen: dict[str, Maske] = {}
        self._sirali: Tablo = {}
        self._u: dict[str, Sayilar] = {}
        egitim = kalip.egitim
        for sutunlar in oyuncular.values():
            # Eşit aralıklı sayıları karıştırmak, bağımsız çekilişlerden daha dengeli bir örneklem verir.
            u = (uretec.permutation(2 * adet) + 0.5) / (2 * adet)
            self._odunc_al(sutunlar, uretec.integers(satir_sayisi(egitim), size=2 * adet), u < _YENIDEN_CEKME)
            if len(sutunlar) == 1 and (ad := sutunlar[0]) not in kalip.kategorik:
                self._sirali[ad] = np.sort(egitim[ad][egitim[ad] == egitim[ad]])
                self._u[ad] = u
        # Taze komşuların rastgele yarıları: komşu × alt küme biçiminde 0 ve 1.
        self.yarilar = uretec.integers(2, size=(adet, _ALT_KUME), dtype=bool).astype(np.float32)
        self._uzak_satirlar = uretec.random((2, 2 * adet))
        zarlar = uretec.random((len(oyuncular), 2 * adet))
        self._zarlar = {ad: zar for zar, sutunlar in zip(zarlar, oyuncular.values(), strict=True) for ad in sutunlar}
        self._carpanlar = {ad: ((1 - u) / u) ** _ADIM for ad, u in self._u.items()}
        self._siralar = {ad: u[:adet].argsort() for ad, u in self._u.items()}

    def __call__(self, satirlar: Tablo) -> Tablo:
        """Her sütunu satır × komşu biçiminde olan tablo."""
        return {ad: self._sutun(ad, x[:, None]) for ad, x in satirlar.items()}

    def siralar(self, satirlar: Tablo) -> dict[str, Tamsayilar]:
        """İlk `adet` komşuyu küçükten büyüğe dizen sıra. Oynatma ortak olduğundan bütün dolu satırlarda aynıdır."""
        return {ad: sira for ad, sira in self._siralar.items() if (satirlar[ad] == satirlar[ad]).all()}

    def uzak_satirlar(self, kararlar: Maske) -> Tamsayilar:
        """Her komşu için bir satırın numarası. Biri seyrek olsa da iki karar eşit sıklıkta seçilir."""
        yanlar = [yan for yan in (np.flatnonzero(kararlar), np.flatnonzero(~kararlar)) if len(yan)]
        secilenler = [yan[(self._uzak_satirlar[0] * len(yan)).astype(np.intp)] for yan in yanlar]
        return np.asarray(np.where(self._uzak_satirlar[1] < 0.5, secilenler[0], secilenler[-1]))

    def genislet(self, komsular: Tablo, uzaklar: Tablo, genislik: float) -> Tablo:
        """Her komşu, sütunlarının `genislik` kadarlık payını kendi uzak satırından alır.

        Sütunlar aynı satırdan geldiği için birlikte değişenler yine birlikte değişir; hepsi gelmediği için de modelin
        kullandığı sütun, ona yalnızca benzeyenden ayırt edilir.
        """
        alinan = {ad: (self._zarlar[ad] < genislik) & ~self._kalip.sutunlar[ad].bos_mu(x) for ad, x in uzaklar.items()}
        return {ad: np.where(alinan[ad], uzaklar[ad], x) for ad, x in komsular.items()}

    def _odunc_al(self, sutunlar: Collection[str], kaynak: Tamsayilar, cekilen: Maske) -> None:
        for ad in sutunlar:
            self._odunc[ad] = self._kalip.egitim[ad][kaynak]
            # Satırda olmayan bir boşluk açılmaz.
            cekilen = cekilen & ~self._kalip.sutunlar[ad].bos_mu(self._odunc[ad])
        self._cekilen.update(dict.fromkeys(sutunlar, cekilen))

    def _sutun(self, ad: str, x: Dizi) -> Dizi:
        sirali = self._sirali.get(ad)
        dolu = x == x
        if sirali is not None and (not len(sirali) or sirali[0] == sirali[-1]):
            return np.repeat(x, 2 * self.adet, axis=1)
        if sirali is not None and dolu.all():
            return self._oynat(ad, x)
        # Boş hücrenin sıralamada yeri yoktur; bir kategori gibi ya olduğu gibi kalır ya da yeniden çekilir.
        cekilenler = np.where(self._cekilen[ad], self._odunc[ad], x)
        if sirali is None:
            return cekilenler
        return np.where(dolu, self._oynat(ad, np.where(dolu, x, sirali[0])), cekilenler)

    def _oynat(self, ad: str, x: Dizi) -> Dizi:
        """Satırın üstünde kalan gözlemlerin altında kalanlara oranını rastgele katlar; o yerdeki gözlemi verir."""
        sirali = self._sirali[ad]
        adet = len(sirali)
        # Satır, kendisine eşit gözlemlerin kapladığı aralığın rastgele bir yerindedir.
        ilk = np.minimum(sirali.searchsorted(x), adet - 1)
        esit = np.maximum(sirali.searchsorted(x, side="right") - ilk, 1)
        # Tek bir gözlemin kapladığı aralıkta yer fark etmez; o durumda hesap satır başına bir kez yapılır.
        alt = ilk + (0.5 if esit.max() == 1 else np.where(esit == 1, 0.5, esit * self._u[ad]))
        oranlar = (adet - alt) / alt * self._carpanlar[ad]
        oranlar += 1
        yerler = np.divide(adet, oranlar, out=oranlar).astype(np.intp)
        komsular: Dizi = sirali.take(yerler, mode="clip")
        # Eğitimde görülmemiş değer, en yakın gözlemin yerini alır; aralığın dışındaki satır da kendi çevresinde kalır.
        return komsular if (sirali[ilk] == x).all() else np.where(yerler == ilk, x, komsular)


class GaussKomsulari(KomsuUretici):
    """Eğim ölçmek için: ikiden çok değerli her sayıya, sütunun standart sapmasının `adim` katı kadar gürültü eklenir.

    Yüzdelik yeri oynatmak, uçtaki bir değeri eğimi ölçülemeyecek kadar az değiştirirdi.
    """

    def __init__(self, kalip: Kalip, oyuncular: Gruplar, adet: int, tohum: int, adim: float) -> None:
        super().__init__(kalip, oyuncular, adet, tohum)
        sonlular = {ad: x[np.isfinite(x)] for ad, x in self._sirali.items()}
        self._sirali = {ad: x for ad, x in sonlular.items() if len(x) and ((x > x[0]) & (x < x[-1])).any()}
        self.sapmalar = {ad: float(sayiya_cevir(x).std()) for ad, x in self._sirali.items()}
        self._gurultu = {ad: adim * sapma * ndtri(self._u[ad]) for ad, sapma in self.sapmalar.items()}
        self._tam = {ad for ad, x in self._sirali.items() if x.dtype.kind != "f" or (x == x.round()).all()}

    def _oynat(self, ad: str, x: Dizi) -> Dizi:
        sirali = self._sirali[ad]
        gurultu = self._gurultu[ad]
        if ad in self._tam:  # Rastgele yuvarlama: gürültü birden küçük olsa da sütun ara sıra değişir.
            gurultu = np.floor(gurultu + self._zarlar[ad])
        # İşaretsiz ya da dar bir tamsayı türü, aralığa kırpılmadan önce taşmamalı.
        komsular = x + (gurultu.astype(np.int64) if x.dtype.kind in "Mm" else gurultu)
        kirpilmis = np.clip(komsular, np.minimum(x, sirali[0]), np.maximum(x, sirali[-1]))
        return np.asarray(kirpilmis.astype(x.dtype, copy=False))
