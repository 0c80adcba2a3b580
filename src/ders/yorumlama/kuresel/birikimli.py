"""Birikimli yerel etki (ALE): her satırı yalnızca kendi değerinin yakınında oynatıp farkları uç uca eklemek.

Kısmi bağımlılık her satıra her değeri verir; sütunlar ilişkiliyse model hiç görmediği kayıtları puanlar. Burada sütun
dilimlere ayrılır ve bir satır yalnızca kendi diliminin iki ucuna götürülür.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtrit

from ders import gosterim
from ders.gosterim.cizim.seriler import sayi_ekseninde
from ders.gosterim.metin import okunur
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, satir_sayisi, satirlari_sec, tamsayi_denetle
from ders.temel.tablo import sayiya_cevir, standartlastir
from ders.yorumlama.kara_kutu.partiler import sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.kuresel.iki_sutun import en_yakin_deger
from ders.yorumlama.kuresel.izgara import Izgara
from ders.yorumlama.kuresel.olcut import GUVEN_DUZEYI

# `Aciklayici.ale` yönteminde bir sayı sütununun ayrılabileceği en çok dilim.
EN_COK_DILIM = 1000


@dataclass(frozen=True, repr=False, eq=False)
class BirikimliEtki(gosterim.Sonuc):
    """Bir sütunun birikimli yerel etkisi (ALE). Dizilerde ızgara değeri başına bir sayı vardır.

    - `sutun`, `izgara`: sütunun adı ve dilimlerin uçları. Kategoriler, öteki sütunlarda birbirine benzeyenler yan yana
      gelecek biçimde dizilir.
    - `etki`: sütun o değerdeyken puana eklenen miktar. Satırlar üzerinden ortalaması, yani taban çizgisi sıfırdır.
    - `aralik`: etkinin (alt, üst) güven aralığı. Satırların örneklenmesini kapsar, modelin yeniden eğitilmesini
      kapsamaz.
    - `satir`: o değerde biten dilimdeki ya da o kategorideki satır sayısı.
    - `sinif`: bir sınıflandırıcıda, puanı açıklanan sınıf.
    - `aciklama`: neyin açıklandığını söyleyen cümleler.
    """

    sutun: str
    izgara: Dizi
    etki: Sayilar
    aralik: Sayilar
    satir: Tamsayilar
    sinif: Any = None
    aciklama: tuple[str, ...] = ()

    _isaretli = ("etki", "alt", "üst")

    def tablo(self) -> dict[str, Any]:
        """Her ızgara değerinde etki, güven aralığı ve satır sayısı."""
        olculer = {"etki": self.etki, "alt": self.aralik[:, 0], "üst": self.aralik[:, 1], "satır": self.satir}
        return {f"{self.sutun} değeri" if self.sutun in olculer else self.sutun: okunur(self.izgara), **olculer}

    def notlar(self) -> list[str]:
        """Etkinin tabanı ve neyin açıklandığı."""
        return [
            "Etkinin satırlar üzerinden ortalaması sıfırdır.",
            f"Alt ve üst, %{100 * GUVEN_DUZEYI:g} güven aralığıdır; modelin yeniden eğitilmesini kapsamaz.",
            *self.aciklama,
        ]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Etkiyi güven aralığıyla çizer. `ayarlar` (`baslik` gibi), `etki_grafigi` işlevine aktarılır."""
        izgara = sayi_ekseninde(self.izgara)
        return gosterim.etki_grafigi(izgara, self.etki, self.aralik, **{"x_adi": self.sutun, **ayarlar})


def birikimli_etki(model: KaraKutu, tablo: Tablo, izgara: Izgara, dilim: int) -> BirikimliEtki:
    """`izgara` sütunu tanıtır; sayı sütununun dilimleri, eşit sayıda satır alacak biçimde burada seçilir."""
    model.sinif_secilmis_olmali("ALE")
    tamsayi_denetle("dilim", dilim, en_az=1, en_cok=EN_COK_DILIM)
    izgara, yerler = (
        _kategorileri_diz(model, tablo, izgara) if izgara.kategorik else _dilimle(model, tablo, izgara, dilim)
    )
    dolu = np.flatnonzero(~np.isnan(yerler))
    yerler = yerler[dolu]
    adet = len(izgara.gorunen)
    # Sayı tek bir dilimdedir; kategori ise iki yanındaki geçişe de katılır.
    ustler = np.r_[yerler, yerler + 1] if izgara.kategorik else np.maximum(np.ceil(yerler), 1)
    gecerli = (ustler > 0) & (ustler < adet)
    satirlar = np.resize(dolu, len(ustler))[gecerli]
    ustler = ustler[gecerli].astype(np.intp)
    kayitlar = satirlari_sec(tablo, np.array([satirlar, satirlar]))
    puanlar = sayisal_puanla(model.puan, kayitlar | satirlari_sec(izgara.degerler, np.array([ustler - 1, ustler])))
    farklar = puanlar[1] - puanlar[0]

    sayimlar = np.bincount(ustler - 1, minlength=adet - 1)
    adimlar = np.bincount(ustler - 1, farklar, adet - 1) / sayimlar
    kareler = np.bincount(ustler - 1, np.square(farklar - adimlar[ustler - 1]), adet - 1)
    # Tek satırlık dilimin varyansı ölçülemez; onun yerine bütün farkların varyansı kullanılır.
    varyanslar = np.where(sayimlar > 1, kareler / np.maximum(sayimlar - 1, 1), farklar.var()) / sayimlar
    # Bir değerdeki etki, o değere kadarki adımların toplamı eksi bu toplamın satırlardaki ortalamasıdır.
    gecilen_pay = np.array([np.clip(yerler - no, 0, 1).mean() for no in range(adet - 1)])
    carpanlar = np.tri(adet, adet - 1, -1) - gecilen_pay
    etki = carpanlar @ adimlar
    kat = stdtrit(max(1, len(yerler) - adet + 1), (1 + GUVEN_DUZEYI) / 2)
    # Başka satırlar gelseydi yalnızca adımlar değil, çıkardığımız ortalama da değişirdi.
    ortalamanin_varyansi = np.interp(yerler, np.arange(adet), etki).var(ddof=1) / len(yerler)
    hata = np.sqrt(np.square(carpanlar) @ varyanslar + ortalamanin_varyansi)
    aralik = etki[:, None] + kat * hata[:, None] * [-1, 1]
    satir = np.bincount(np.ceil(yerler).astype(np.intp), minlength=adet)
    bos = satir_sayisi(tablo) - len(dolu)
    notlar = (f"Sütunu boş olan {bos} satır alınmadı.",) if bos else ()
    return BirikimliEtki(izgara.ad, izgara.gorunen, etki, aralik, satir, model.sinif, (*notlar, *model.notlar()))


def _dilimle(model: KaraKutu, tablo: Tablo, izgara: Izgara, dilim: int) -> tuple[Izgara, Sayilar]:
    """Dilimlerin uçları ve her satırın, uçların numaraları arasındaki kesirli yeri."""
    x = tablo[izgara.ad]
    sirali = np.sort(x[np.isfinite(x)])
    uclar = np.unique(sirali)
    _degisiyor_olmali(izgara.ad, len(uclar))
    if len(uclar) > dilim + 1:
        uclar = np.unique(sirali[np.maximum(np.ceil(np.arange(dilim + 1) * len(sirali) / dilim).astype(int) - 1, 0)])
    yerler = np.interp(np.where(np.isfinite(x), sayiya_cevir(x), np.nan), sayiya_cevir(uclar), np.arange(len(uclar)))
    gorunen = model.kalip.sutunlar[izgara.ad].goster(uclar)
    return Izgara(izgara.ad, gorunen, {izgara.ad: uclar}, kategorik=False), yerler


def _kategorileri_diz(model: KaraKutu, tablo: Tablo, izgara: Izgara) -> tuple[Izgara, Sayilar]:
    """Kendi sırası olmayan kategoriler, öteki sütunlardaki ortalamalarının ilk temel bileşenine göre dizilir."""
    kodlar = en_yakin_deger(tablo, izgara)
    sira = np.unique(kodlar[kodlar >= 0])
    _degisiyor_olmali(izgara.ad, len(sira))
    otekiler = [sayiya_cevir(x) for ad, x in tablo.items() if ad not in (*izgara.degerler, *model.kalip.kategorik)]
    otekiler = [np.where(np.isfinite(x), x, np.median(x[np.isfinite(x)])) for x in otekiler if np.isfinite(x).any()]
    if otekiler and not getattr(model.kalip.sutunlar.get(izgara.ad), "sirali", False):
        z = standartlastir(np.column_stack(otekiler))
        ortalamalar = np.array([z[kodlar == kod].mean(axis=0) for kod in sira])
        eksen = np.linalg.svd(ortalamalar - ortalamalar.mean(axis=0), full_matrices=False)[2][0]
        sira = sira[np.argsort(ortalamalar @ eksen * np.sign(eksen[np.abs(eksen).argmax()]), kind="stable")]
    yerler = np.full(len(izgara.gorunen) + 1, np.nan)
    yerler[sira] = np.arange(len(sira))
    return Izgara(izgara.ad, izgara.gorunen[sira], satirlari_sec(izgara.degerler, sira), kategorik=True), yerler[kodlar]


def _degisiyor_olmali(ad: str, farkli: int) -> None:
    if farkli < 2:
        raise ValueError(f"{ad!r} sütununda bu satırlarda en az iki farklı değer olmalı.")
