"""İki sütunun kısmi bağımlılığı: birinin etkisi, ötekinin değerine bağlı mı?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders import gosterim
from ders.gosterim.metin import anlamli, okunur
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, dilimler, satir_sayisi, satirlari_sec
from ders.temel.tablo import sayiya_cevir
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.kuresel.bagimlilik import izgarayi_denetle
from ders.yorumlama.kuresel.izgara import Izgara, modelin_egrileri

_BIRLIKTE_TUTULAN_PUAN = 2**22


@dataclass(frozen=True, repr=False, eq=False)
class IkiSutunluBagimlilik(gosterim.Sonuc):
    """İki sütunun kısmi bağımlılığı. Diziler, ilk sütunun ızgarası × ikincinin ızgarası biçimindedir.

    - `sutunlar`, `izgaralar`: iki sütunun adları ve onlara verilen değerler.
    - `ortalama`: bütün satırlarda iki sütuna o değerler verilince ortalama puan.
    - `satir`: her hücreye en yakın gerçek satırların sayısı. Satırı olmayan hücrede model, görmediği kayıtları puanlar.
    - `sinif`: bir sınıflandırıcıda, puanı açıklanan sınıf.
    - `aciklama`: neyin açıklandığını söyleyen cümleler.
    """

    sutunlar: tuple[str, str]
    izgaralar: tuple[Dizi, Dizi]
    ortalama: Sayilar
    satir: Tamsayilar
    sinif: Any = None
    aciklama: tuple[str, ...] = ()

    @property
    def taban(self) -> Sayilar:
        """Taban çizgisi: iki sütunun etkileri yalnızca toplansaydı görülecek yüzey."""
        return np.asarray(self.ortalama.mean(axis=1, keepdims=True) + self.ortalama.mean(axis=0) - self.ortalama.mean())

    @property
    def etkilesim_payi(self) -> float:
        """Yüzeyin ızgara üzerindeki varyansından, tabanın açıklayamadığı pay. Etkileşim yoksa 0, yüzey düzse NaN."""
        degisiyor = np.ptp(self.ortalama) > 1e-12 * np.abs(self.ortalama).max()
        return gosterim.oran(np.square(self.ortalama - self.taban).mean(), self.ortalama.var() * degisiyor)

    def tablo(self) -> dict[str, Any]:
        """Izgaranın her hücresi için bir satır."""
        olculer = {"ortalama": self.ortalama, "taban": self.taban, "satır": self.satir}
        yerler = np.indices(self.ortalama.shape).reshape(2, -1)
        eksenler = zip(self.sutunlar, self.izgaralar, yerler, strict=True)
        return {
            **{f"{ad} değeri" if ad in olculer else ad: okunur(izgara)[yer] for ad, izgara, yer in eksenler},
            **{ad: dizi.ravel() for ad, dizi in olculer.items()},
        }

    def notlar(self) -> list[str]:
        """Etkileşimin payı ve gerçek satırı olmayan hücreler."""
        pay = round(self.etkilesim_payi, 10)
        etkilesim = "yüzey düz" if np.isnan(pay) else f"yüzeyin varyansında etkileşimin payı {anlamli(pay)}"
        notlar = [f"Taban, iki sütunun etkileri yalnızca toplansaydı görülecek yüzeydir; {etkilesim}."]
        if bos := np.count_nonzero(self.satir == 0):
            notlar.append(f"{self.satir.size} hücrenin {bos} tanesinin yakınında gerçek satır yok.")
        return [*notlar, *self.aciklama]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Yüzeyi ısı haritası olarak çizer. `ayarlar` (`baslik` gibi), `isi_grafigi` işlevine aktarılır."""
        ayarlar = {"x_adi": self.sutunlar[0], "y_adi": self.sutunlar[1], "bos": self.satir == 0, **ayarlar}
        return gosterim.isi_grafigi(okunur(self.izgaralar[0]), okunur(self.izgaralar[1]), self.ortalama, **ayarlar)


def iki_sutunlu_bagimlilik(model: KaraKutu, tablo: Tablo, ilk: Izgara, ikinci: Izgara) -> IkiSutunluBagimlilik:
    """İki ızgaranın bütün çiftlerini puanlar."""
    model.sinif_secilmis_olmali("İki sütunun kısmi bağımlılığı")
    if ilk.ad == ikinci.ad:
        raise ValueError(f"İki farklı sütun gerekir; {ilk.ad!r} iki kez verildi.")
    bicim = (len(ilk.gorunen), len(ikinci.gorunen))
    adet = satir_sayisi(tablo)
    izgarayi_denetle(ikinci.ad if bicim[0] else ilk.ad, adet, bicim[0] * bicim[1])
    yerler = np.indices(bicim).reshape(2, -1)
    ciftler = satirlari_sec(ilk.degerler, yerler[0]) | satirlari_sec(ikinci.degerler, yerler[1])
    obekler = dilimler(adet, _BIRLIKTE_TUTULAN_PUAN // yerler.shape[1])
    toplam = np.sum([modelin_egrileri(model, satirlari_sec(tablo, obek), ciftler).sum(axis=0) for obek in obekler], 0)

    hucreler = np.array([en_yakin_deger(tablo, izgara) for izgara in (ilk, ikinci)])
    satir = np.zeros(bicim, dtype=int)
    np.add.at(satir, tuple(hucreler[:, (hucreler >= 0).all(axis=0)]), 1)
    eksenler = ((ilk.ad, ikinci.ad), (ilk.gorunen, ikinci.gorunen))
    notlar = model.notlar()
    if model.arayuz.olasilik and model.arayuz.ham and not model.ham_olcekte:
        notlar += ('Ham puanda yalnızca toplanan etkiler de olasılıkta etkileşim gösterir; `olcek="ham"` ile bakın.',)
    return IkiSutunluBagimlilik(*eksenler, toplam.reshape(bicim) / adet, satir, model.sinif, notlar)


def en_yakin_deger(tablo: Tablo, izgara: Izgara) -> Tamsayilar:
    """Her satırın ızgaradaki yeri. Boş hücre ve ızgarada bulunmayan kategori için -1."""
    yerler = np.full(satir_sayisi(tablo), -1)
    en_yakin = np.full(len(yerler), 0.5 if izgara.kategorik else np.inf)
    for no in range(len(izgara.gorunen)):
        farklar = [np.abs(sayiya_cevir(tablo[ad]) - sayiya_cevir(x)[no]) for ad, x in izgara.degerler.items()]
        uzaklik = np.sum(farklar, axis=0)
        yerler[uzaklik < en_yakin] = no
        en_yakin = np.fmin(en_yakin, uzaklik)
    return yerler
