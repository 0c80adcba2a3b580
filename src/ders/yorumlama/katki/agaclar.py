"""Bir ağaç topluluğunun yaprakları ve satırların o yapraklardaki desenleri.

Bir yaprağa giden yol birkaç oyuncuya koşul koyar. Satırın o yapraktaki *deseni*, koşulunu çiğnediği oyuncuların
bitleridir. Deseni sıfır olan satır o yaprağa düşer.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders.temel import Dizi, Maske, Sayilar, Tamsayilar, dilimler

# Desen bir tamsayıya sığmalıdır.
_YOLDAKI_EN_COK_OYUNCU = 62
# Bir kerede koşulları hesaplanan düğüm × satır sayısı; işlemcinin önbelleğine göre.
_PARCA = 2**21
# Treelite'ın düğüm türü ve karşılaştırma kodları.
_KATEGORI_DUGUMU = 2
_KUCUKTUR = 2


class Dugumler:
    """Bütün ağaçların düğümleri, uç uca eklenmiş olarak. `deger`, yaprağın `cikti` numaralı puana eklediğidir."""

    def __init__(self, topluluk: Any, cikti: int) -> None:
        baslik = topluluk.get_header_accessor()
        siniflar = baslik.get_field("class_id")
        tek_cikti = baslik.get_field("num_class").max() == 1
        self._agaclar = [
            topluluk.get_tree_accessor(no) for no, sinif in enumerate(siniflar) if tek_cikti or sinif in (-1, cikti)
        ]
        sol, self._boylar = self._alan("cleft")
        self.kokler = self._boylar.cumsum() - self._boylar
        self.yaprak_mi: Maske = sol < 0
        self.sol = sol + self.kokler.repeat(self._boylar)
        self.sag = self._alan("cright")[0] + self.kokler.repeat(self._boylar)
        self.sutun = self._alan("split_index")[0]
        self.bos_sola = self._alan("default_left")[0].astype(bool)
        # Her koşul `x <= esik` biçimine getirilir. Eşik sonlu tutulur; sonsuz, boş hücrenin yerini tutacak.
        esik = self._alan("threshold")[0].astype(np.float64)
        esik = np.where(self._alan("cmp")[0] == _KUCUKTUR, np.nextafter(esik, -np.inf), esik)
        self.esik = np.nan_to_num(esik)

        if baslik.get_field("leaf_vector_shape").prod() > 1:
            vektorler, baslar = self._liste("leaf_vector")
            self.deger = vektorler.take(baslar + cikti, mode="clip").astype(np.float64)
        else:
            self.deger = self._alan("leaf_value")[0].astype(np.float64)
        if baslik.get_field("average_tree_output")[0]:
            self.deger /= len(self._agaclar)
        if tek_cikti and cikti == 0:  # İki sınıflı modelin tek puanı, ikinci sınıfa doğru artar.
            self.deger *= -1
        self._kategorileri_oku()

    def sola_gidenler(self, dugumler: Tamsayilar, x: Sayilar) -> Maske:
        """Düğüm × satır biçiminde. `x`, `sutunlari_hazirla` işlevinin sonucudur."""
        sola: Maske = x.take(2 * self.sutun[dugumler] + self.bos_sola[dugumler], axis=0) <= self.esik[dugumler, None]
        if len(self._kategoriler) and len(secilen := np.flatnonzero(self._kategori_no[dugumler] >= 0)):
            dugumler = dugumler[secilen]
            sutunlar, yerler = np.unique(self.sutun[dugumler], return_inverse=True)
            degerler = np.trunc(x[2 * sutunlar])
            no = self._kategoriler.searchsorted(degerler)
            no[self._kategoriler.take(no, mode="clip") != degerler] = -2
            no[degerler == np.inf] = -1
            sola[secilen] = self._sola_giden_kategoriler[self._kategori_no[dugumler, None], no[yerler]]
        return sola

    def _kategorileri_oku(self) -> None:
        """Kategori düğümü × kategori tablosu; son iki sütunu, listede olmayan kategoriler ve boş hücre içindir."""
        dugumler = np.flatnonzero(self._alan("node_type")[0] == _KATEGORI_DUGUMU)
        self._kategoriler = np.empty(0)
        if not len(dugumler):
            return
        listeler, baslar = self._liste("category_list")
        boylar = (self._alan("category_list_end")[0] - self._alan("category_list_begin")[0])[dugumler]
        self._kategoriler = np.unique(listeler)
        self._kategori_no = np.full(len(self.sol), -1)
        self._kategori_no[dugumler] = np.arange(len(dugumler))
        tablo = np.zeros((len(dugumler), len(self._kategoriler) + 2), dtype=bool)
        for satir, bas, boy in zip(tablo, baslar[dugumler], boylar.tolist(), strict=True):
            satir[self._kategoriler.searchsorted(listeler[bas : bas + boy])] = True
        tablo ^= self._alan("category_list_right_child")[0][dugumler, None].astype(bool)
        tablo[:, -1] = self.bos_sola[dugumler]
        self._sola_giden_kategoriler = tablo

    def _alan(self, ad: str) -> tuple[Dizi, Tamsayilar]:
        parcalar = [agac.get_field(ad) for agac in self._agaclar]
        return np.concatenate(parcalar), np.array([len(parca) for parca in parcalar])

    def _liste(self, ad: str) -> tuple[Dizi, Tamsayilar]:
        """Düğümlerin uç uca eklenmiş listeleri ve her düğümün listesinin başladığı yer."""
        listeler, boylar = self._alan(ad)
        return listeler, self._alan(f"{ad}_begin")[0].astype(np.intp) + (boylar.cumsum() - boylar).repeat(self._boylar)


def sutunlari_hazirla(x: Sayilar) -> Sayilar:
    """Sütun × satır biçiminde, her sütun iki kez: boş hücre önce artı, sonra eksi sonsuz olarak."""
    x = np.clip(x.T, np.finfo(np.float64).min, np.finfo(np.float64).max)
    return np.where(np.isnan(x[:, None]), [[np.inf], [-np.inf]], x[:, None]).reshape(-1, x.shape[1])


@dataclass(frozen=True)
class Deste:
    """Yolunda aynı sayıda oyuncu bulunan yapraklar."""

    yer: slice
    oyuncular: Tamsayilar  # Yaprak × bit.
    deger: Sayilar

    @property
    def boy(self) -> int:
        """Yoldaki oyuncu sayısı."""
        return int(self.oyuncular.shape[1])

    @property
    def tur(self) -> np.dtype[Any]:
        """Desenlerin sığdığı en küçük tamsayı türü."""
        return np.min_scalar_type(2**self.boy - 1)


@dataclass(frozen=True)
class _Kat:
    """Aynı derinlikteki iç düğümler. Çocuk numaraları, önce solların, sonra sağların dizildiği sıraya göredir."""

    dugumler: Tamsayilar
    bitler: Tamsayilar
    ic_cocuklar: Tamsayilar
    yaprak_cocuklar: Tamsayilar


class Yapraklar:
    """Değeri sıfır olmayan yapraklar. `sahipler`, ağaçların her sütununun oyuncusudur."""

    def __init__(self, dugumler: Dugumler, sahipler: Tamsayilar) -> None:
        self._dugumler = dugumler
        self._katlar: list[_Kat] = []
        katlara_gore = self._yollari_izle(sahipler)
        en_uzun = max((yollar.shape[1] for _, yollar in katlara_gore), default=0)
        yollar = np.full((sum(len(yapraklar) for yapraklar, _ in katlara_gore), en_uzun), -1, dtype=np.int32)
        deger = np.empty(len(yollar))
        bas = 0
        for yapraklar, katin_yollari in katlara_gore:
            yollar[bas : bas + len(yapraklar), : katin_yollari.shape[1]] = katin_yollari
            deger[bas : bas + len(yapraklar)] = dugumler.deger[yapraklar]
            bas += len(yapraklar)
        boylar = (yollar >= 0).sum(axis=1)
        if boylar.max(initial=0) > _YOLDAKI_EN_COK_OYUNCU:
            raise NotImplementedError("Ağaçların bir yolunda çok fazla oyuncu var.")

        sira = np.argsort(boylar, kind="stable")
        self._yerler = np.argsort(sira)
        self.deger = deger[sira]
        self.desteler = []
        for boy, bas, adet in zip(*np.unique(boylar[sira], return_index=True, return_counts=True), strict=True):
            yer = slice(bas, bas + adet)
            self.desteler.append(Deste(yer, yollar[sira[yer], :boy], self.deger[yer]))
        self._tur = self.desteler[-1].tur if self.desteler else np.dtype(np.uint8)

    def desenler(self, x: Sayilar) -> Dizi:
        """Yaprak × satır biçiminde desenler. Bir düğümün deseni, ebeveyninin deseni artı en çok bir bittir."""
        sonuc = np.empty((len(self.deger), len(x)), dtype=self._tur)
        for satirlar in dilimler(len(x), max(32, _PARCA // len(self._dugumler.sol))):
            sutunlar = sutunlari_hazirla(x[satirlar])
            desen = np.zeros((1, 1), dtype=self._tur)
            bas = 0
            for kat in self._katlar:
                bit = (1 << kat.bitler[:, None]).astype(self._tur)
                sagi_cigneyen = self._dugumler.sola_gidenler(kat.dugumler, sutunlar) * bit
                cocuklar = np.concatenate([desen | (sagi_cigneyen ^ bit), desen | sagi_cigneyen])
                sonuc[self._yerler[bas : bas + len(kat.yaprak_cocuklar)], satirlar] = cocuklar[kat.yaprak_cocuklar]
                bas += len(kat.yaprak_cocuklar)
                desen = cocuklar[kat.ic_cocuklar]
        return sonuc

    def toplam(self, desenler: Dizi) -> Sayilar:
        """Her satırın düştüğü yaprakların değerleri toplamı."""
        yaprak, satir = np.divmod(np.flatnonzero(desenler == 0), desenler.shape[1])
        return np.bincount(satir, self.deger[yaprak], desenler.shape[1]).astype(np.float64)

    def _yollari_izle(self, sahipler: Tamsayilar) -> list[tuple[Tamsayilar, Tamsayilar]]:
        """Köklerden aşağıya kat kat iner; her katın yapraklarını ve yollarındaki oyuncuları (boş yer -1) verir."""
        d = self._dugumler
        dugumler = d.kokler[~d.yaprak_mi[d.kokler]]
        yollar = np.empty((len(dugumler), 0), dtype=np.int32)
        katlara_gore: list[tuple[Tamsayilar, Tamsayilar]] = []
        while len(dugumler):
            oyuncu = sahipler[d.sutun[dugumler]]
            if not yollar.shape[1] or (yollar[:, -1] >= 0).any():
                yollar = np.column_stack([yollar, np.full(len(yollar), -1, dtype=np.int32)])
            # Yolda daha önce geçen oyuncu eski bitini, yenisi ilk boş biti alır.
            bitler = ((yollar == oyuncu[:, None]) | (yollar < 0)).argmax(axis=1)
            yollar[np.arange(len(yollar)), bitler] = oyuncu
            cocuklar = np.concatenate([d.sol[dugumler], d.sag[dugumler]])
            ic = np.flatnonzero(~d.yaprak_mi[cocuklar])
            yaprak = np.flatnonzero(d.yaprak_mi[cocuklar] & (d.deger[cocuklar] != 0))
            self._katlar.append(_Kat(dugumler, bitler, ic, yaprak))
            katlara_gore.append((cocuklar[yaprak], yollar[yaprak % len(dugumler)]))
            yollar = yollar[ic % len(dugumler)]
            dugumler = cocuklar[ic]
        return katlara_gore
