"""Kısmi bağımlılık ve bireysel eğriler: bir sütun bütün satırlarda aynı değere çekilirse puan ne olur?"""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ders import gosterim
from ders.gosterim.cizim.seriler import sayi_ekseninde
from ders.gosterim.metin import okunur
from ders.temel import Dizi, Maske, Sayilar, Tablo, tamsayi_denetle
from ders.temel.abece import turkce_sira
from ders.temel.tablo import OKUMA_ESIGI, dilimler, diziye_cevir, satir_sayisi, sutunlari_al
from ders.yorumlama.kara_kutu.partiler import PuanIslevi, cogalt, parti_boyu, partiler, sayisal_puanla
from ders.yorumlama.kuresel.alt_gruplar import TUMU, AltGruplar, maskeler, okunmayanlar_notu

# Kısmi bağımlılıkta satır sayısı × ızgara uzunluğu çarpımının üst sınırı. Bireysel eğriler bellekte tutulur.
EN_COK_EGRI_NOKTASI = 10**8


@dataclass(frozen=True, repr=False, eq=False)
class KismiBagimlilik(gosterim.Sonuc):
    """Bir sütunun kısmi bağımlılığı.

    - `sutun`, `izgara`: sütunun adı ve ona verilen değerler.
    - `egriler`: bireysel eğriler, satır × ızgara biçiminde.
    - `alt_gruplar`: her alt grubun satır maskesi.
    - `sinif`: bir sınıflandırıcıda, puanı açıklanan sınıf; satırdan satıra değişiyorsa bir dizi.
    - `dizin`: satırlar bir pandas tablosundan geldiyse onların dizini.
    - `aciklama`: neyin açıklandığını söyleyen cümleler.
    """

    sutun: str
    izgara: Dizi
    egriler: Sayilar
    alt_gruplar: dict[str, Maske]
    sinif: Any = None
    aciklama: tuple[str, ...] = ()
    dizin: Any = None

    @property
    def ortalama(self) -> Sayilar:
        """Kısmi bağımlılık eğrisi: bireysel eğrilerin ortalaması."""
        return np.asarray(self.egriler.mean(axis=0))

    @property
    def grup_ortalamalari(self) -> dict[str, Sayilar]:
        """Her alt grubun kendi kısmi bağımlılık eğrisi; boş grubunki NaN olur."""
        return {ad: maske @ self.egriler / (maske.sum() or np.nan) for ad, maske in self.alt_gruplar.items()}

    def tablo(self) -> dict[str, Any]:
        """Her ızgara değerinde, bütün satırların ve her alt grubun ortalama puanı."""
        egriler = {TUMU: self.ortalama, **self.grup_ortalamalari}
        return {f"{self.sutun} değeri" if self.sutun in egriler else self.sutun: okunur(self.izgara), **egriler}

    def notlar(self) -> list[str]:
        """Neyin açıklandığı ve okuma eşiğinin altında kalan alt gruplar."""
        kucukler = okunmayanlar_notu({ad: int(maske.sum()) for ad, maske in self.alt_gruplar.items()}, OKUMA_ESIGI)
        return [*self.aciklama, *kucukler]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Bireysel eğrileri, ortalamalarını ve alt grupların ortalamalarını çizer.

        `ayarlar` (`baslik` gibi), `kismi_bagimlilik_grafigi` işlevine aktarılır.
        """
        ayarlar = {"x_adi": self.sutun, "alt_gruplar": self.grup_ortalamalari, **ayarlar}
        return gosterim.kismi_bagimlilik_grafigi(sayi_ekseninde(self.izgara), self.egriler, **ayarlar)


def kismi_bagimlilik(
    puan: PuanIslevi,
    tablo: Tablo,
    sutun: str,
    *,
    izgara: ArrayLike | None = None,
    nokta: int = 20,
    alt_gruplar: AltGruplar | None = None,
) -> KismiBagimlilik:
    """Tablonun bütün satırlarında, `sutun` adlı sütuna sırayla `izgara` değerlerini verir ve puanları kaydeder.

    `izgara` verilmezse `izgara_kur` ile en çok `nokta` değer seçilir.

    >>> from ders.yorumlama import kismi_bagimlilik
    >>> print(kismi_bagimlilik(lambda t: t["a"] * t["b"], {"a": [1, 2], "b": [-1, 1]}, "a").egriler)
    [[-1. -2.]
     [ 1.  2.]]
    """
    tablo = sutunlari_al(tablo, [*tablo, sutun])
    degerler = izgara_kur(tablo[sutun], nokta) if izgara is None else np.atleast_1d(izgara)
    izgarayi_denetle(sutun, satir_sayisi(tablo), len(degerler))
    gruplar = maskeler(alt_gruplar, satir_sayisi(tablo))
    return KismiBagimlilik(sutun, degerler, egrileri_puanla(puan, tablo, {sutun: degerler}), gruplar)


def egrileri_puanla(puan: PuanIslevi, tablo: Tablo, degerler: Tablo) -> Sayilar:
    """Satır × ızgara biçiminde puanlar. `degerler`, ızgaranın her noktasında hangi sütunlara ne konacağını söyler."""
    adet = satir_sayisi(tablo)
    nokta = satir_sayisi(degerler)
    egriler = np.empty((nokta, adet))
    sigan = min(nokta, max(1, parti_boyu(tablo) // adet))
    kopyalar = cogalt(tablo, sigan)
    isler = list(product(dilimler(adet, parti_boyu(tablo)), dilimler(nokta, sigan)))
    for obek, dilim in partiler(isler, "Kısmi bağımlılık"):
        parti = {ad: x[: dilim.stop - dilim.start, obek] for ad, x in kopyalar.items()}
        parti |= {ad: np.broadcast_to(x[dilim, None], parti[ad].shape) for ad, x in degerler.items()}
        egriler[dilim, obek] = sayisal_puanla(puan, parti)
    return egriler.T


def izgarayi_denetle(sutun: str, satir: int, nokta: int) -> None:
    """Boş ızgarayı ve sınırı aşan işi reddeder."""
    if not nokta:
        raise ValueError(f"`{sutun}` sütunu için ızgara boş; en az bir dolu değer gerekir.")
    if satir * nokta > EN_COK_EGRI_NOKTASI:
        raise ValueError(
            f"{satir} satır × {nokta} ızgara değeri, {EN_COK_EGRI_NOKTASI:.0e} noktalık sınırı aşıyor. "
            "Satırların bir örneklemini ya da daha kısa bir `izgara` verin."
        )


def izgara_kur(degerler: ArrayLike, nokta: int = 20) -> Dizi:
    """`degerler` içinden, en küçüğünü ve en büyüğünü de alarak en çok `nokta` tanesini seçer; metinlerin hepsini alır.

    Değerler, yinelenenler atıldıktan sonra eşit aralıklı konumlardan seçilir: sütunun çoğu aynı değer olsa da
    ızgara bütün aralığı kaplar.

    >>> from ders.yorumlama import izgara_kur
    >>> print(izgara_kur([0] * 4900 + list(range(1, 101)), 5))
    [  0  25  50  75 100]
    """
    tamsayi_denetle("nokta", nokta, en_az=2)
    dizi = diziye_cevir(degerler)
    farkli = np.unique(dizi[(dizi == dizi) & (np.not_equal(dizi, np.array(None)) if dizi.dtype == object else True)])
    if dizi.dtype.kind in "OSTU":
        return farkli[sorted(range(len(farkli)), key=lambda no: turkce_sira(farkli[no]))]
    if len(farkli) <= nokta:
        return farkli
    return farkli[np.rint(np.linspace(0, len(farkli) - 1, nokta)).astype(np.intp)]
