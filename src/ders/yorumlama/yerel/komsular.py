"""Varsayılan komşular: her değeri eğitim tablosunda gözlenmiş olan, satıra yakın kayıtlar."""

from collections.abc import Collection

import numpy as np

from ders.girdi import Kalip
from ders.temel import Dizi, Maske, Tablo, Tamsayilar, satir_sayisi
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
        uretec = np.random.default_rng(tohum)
        self._odunc: Tablo = {}
        self._cekilen: dict[str, Maske] = {}
        self._sirali: Tablo = {}
        self._oynatma: dict[str, tuple[Dizi, Dizi]] = {}
        self._siralar: dict[str, Tamsayilar] = {}
        egitim = kalip.egitim
        kategorik = set(kalip.kategorik)
        for sutunlar in oyuncular.values():
            # Eşit aralıklı sayıları karıştırmak, bağımsız çekilişlerden daha dengeli bir örneklem verir.
            u = (uretec.permutation(2 * adet) + 0.5) / (2 * adet)
            self._odunc_al(kalip, sutunlar, uretec.integers(satir_sayisi(egitim), size=2 * adet), u < _YENIDEN_CEKME)
            if len(sutunlar) == 1 and (ad := sutunlar[0]) not in kategorik:
                self._sirali[ad] = np.sort(egitim[ad][egitim[ad] == egitim[ad]])
                self._oynatma[ad] = (u, ((1 - u) / u) ** _ADIM)
                self._siralar[ad] = u[:adet].argsort()
        # Taze komşuların rastgele yarıları: komşu × alt küme biçiminde 0 ve 1.
        self.yarilar = uretec.integers(2, size=(adet, _ALT_KUME), dtype=bool).astype(np.float32)

    def __call__(self, satirlar: Tablo) -> Tablo:
        """Her sütunu satır × komşu biçiminde olan tablo."""
        return {ad: self._sutun(ad, x[:, None]) for ad, x in satirlar.items()}

    def siralar(self, satirlar: Tablo) -> dict[str, Tamsayilar]:
        """İlk `adet` komşuyu küçükten büyüğe dizen sıra. Oynatma ortak olduğundan bütün dolu satırlarda aynıdır."""
        return {ad: sira for ad, sira in self._siralar.items() if (satirlar[ad] == satirlar[ad]).all()}

    def _odunc_al(self, kalip: Kalip, sutunlar: Collection[str], kaynak: Tamsayilar, cekilen: Maske) -> None:
        for ad in sutunlar:
            self._odunc[ad] = kalip.egitim[ad][kaynak]
            cekilen = cekilen & ~kalip.sutunlar[ad].bos_mu(self._odunc[ad])  # Satırda olmayan bir boşluk açılmaz.
        self._cekilen.update(dict.fromkeys(sutunlar, cekilen))

    def _sutun(self, ad: str, x: Dizi) -> Dizi:
        sirali = self._sirali.get(ad)
        dolu = x == x
        if sirali is not None and (not len(sirali) or sirali[0] == sirali[-1]):
            return np.repeat(x, 2 * self.adet, axis=1)
        if sirali is not None and dolu.all():
            return _oynat(sirali, x, *self._oynatma[ad])
        # Boş hücrenin sıralamada yeri yoktur; bir kategori gibi ya olduğu gibi kalır ya da yeniden çekilir.
        cekilenler = np.where(self._cekilen[ad], self._odunc[ad], x)
        return cekilenler if sirali is None else np.where(dolu, _oynat(sirali, x, *self._oynatma[ad]), cekilenler)


def _oynat(sirali: Dizi, x: Dizi, u: Dizi, carpan: Dizi) -> Dizi:
    """Satırın üstünde kalan gözlemlerin altında kalanlara oranını `carpan` katına çıkarır; o yerdeki gözlemi verir."""
    adet = len(sirali)
    # Satır, kendisine eşit gözlemlerin kapladığı aralığın `u` oranındaki yerindedir; gözlenmemiş değer en yakın yerde.
    ilk = np.minimum(sirali.searchsorted(x), adet - 1)
    esit = np.maximum(sirali.searchsorted(x, side="right") - ilk, 1)
    # Tek bir gözlemin kapladığı aralıkta yer fark etmez; o durumda hesap satır başına bir kez yapılır.
    alt = ilk + (0.5 if esit.max() == 1 else np.where(esit == 1, 0.5, esit * u))
    yerler = (adet - alt) / alt * carpan
    yerler += 1
    return np.asarray(sirali.take(np.divide(adet, yerler, out=yerler).astype(np.intp), mode="clip"))
