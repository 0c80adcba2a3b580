"""Kullanıcının modeli bir ağaç toplamıysa onu okumak, modelin kendi puanlarıyla doğrulamak ve paylarını vermek."""

from collections.abc import Iterator

import numpy as np

from ders.temel import Maske, Sayilar, Tablo, Tamsayilar, dilimler, satir_sayisi, satirlari_sec
from ders.temel.tablo import seyrelt
from ders.yorumlama.kara_kutu.partiler import parti_boyu, partiler, sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.katki.agaclar import Dugumler, Yapraklar
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.katki.taban import Orneklem
from ders.yorumlama.katki.yaprak_oyunu import DESEN_BELLEGI, TabanDesenleri, paylari_ekle, tabani_oku
from ders.yorumlama.oyuncular import Gruplar

# Eğitim tablosunun tamamı, yaprak × satır sayısı ve sayılacak farklı desenlerin sayısı bunları aşmıyorsa taban olur.
_UCUZ_TARAMA = 2**29
_UCUZ_DESEN = 2**24
_SAKLANAN_DESEN = 2**27
_DOGRULANAN_SATIR = 64
_YOKLANAN_SATIR = 5000
# XGBoost yaprakları tek duyarlıkla toplar; puanın büyüklüğüne oranla bu kadar fark yuvarlamadır.
_YUVARLAMA = 1e-5


class AgacKatkisi:
    """Model okunamıyorsa ya da açıklanan puan ağaçların toplamı değilse `NotImplementedError` verir."""

    def __init__(self, model: KaraKutu, oyuncular: Gruplar) -> None:
        if model.arayuz.agac_kaynagi is None:
            raise NotImplementedError("Model bir ağaç topluluğu değil.")
        self._model = model
        self._oyuncular = list(oyuncular)
        try:
            self._kaynak = model.arayuz.agac_kaynagi()
            dugumler = Dugumler(self._kaynak.agaclar, model.sinif_no)
            self._sahipler = self._sahipleri_bul(oyuncular)
        except Exception as hata:  # Treelite'ın ve kitaplıkların, tanımadıkları model için ortak bir hatası yok.
            raise NotImplementedError("Ağaçlar okunamadı.") from hata
        self._yapraklar = Yapraklar(dugumler, np.maximum(self._sahipler, 0))
        self._sayilmis: tuple[Tablo, list[TabanDesenleri]] | None = None

        # Sabit terim modelden okunmaz, ölçülür: gerçek ve melez kayıtlarda hep aynı çıkmalıdır.
        uretec = np.random.default_rng(0)
        gercek = uretec.integers(satir_sayisi(model.egitim), size=_DOGRULANAN_SATIR)
        kayitlar: Tablo = {}
        for sutunlar in oyuncular.values():
            satirlar = np.r_[gercek, uretec.integers(satir_sayisi(model.egitim), size=_DOGRULANAN_SATIR)]
            kayitlar |= {ad: model.egitim[ad][satirlar] for ad in sutunlar}
        x = self._kodla(kayitlar)
        self._sabit_sutunlar = x[0, self._sahipler < 0]
        toplamlar = self._yapraklar.toplam(self._yapraklar.desenler(x))
        puanlar = sayisal_puanla(model.puan, kayitlar)
        self._sabit = float(np.median(puanlar - toplamlar))
        self._hosgoru = _YUVARLAMA * np.abs(puanlar).max()
        self._dogrula(puanlar, toplamlar + self._sabit)

    def ucuz_mu(self, taban_satiri: int) -> bool:
        """Bu büyüklükte bir tabanı saymak ve onunla çalışmak kısa sürer mi?"""
        return len(self._yapraklar.deger) * taban_satiri <= _UCUZ_TARAMA and self._desen(taban_satiri) <= _UCUZ_DESEN

    def __call__(self, satirlar: Tablo, taban: Tablo) -> Katki:
        orneklem = taban if isinstance(taban, Orneklem) else None
        adet = satir_sayisi(satirlar)
        kayit = 1 if orneklem is None else satir_sayisi(taban)
        paylar = np.empty((adet, len(self._oyuncular)))
        varyans = np.zeros(paylar.shape)
        puanlar = np.empty(adet)
        boy = min(DESEN_BELLEGI // max(1, len(self._yapraklar.deger)), 2**22 // (kayit * len(self._oyuncular)))
        for obek in partiler(dilimler(adet, boy), "Ağaçlar"):
            secilen = satirlari_sec(satirlar, obek)
            x = self._kodla(secilen)
            self._sabitler_degismemeli(x)
            desenler = self._yapraklar.desenler(x)
            puanlar[obek] = self._yapraklar.toplam(desenler) + self._sabit
            # Tek bir olağan satırda modeli yeniden çağırmak, hesabın kendisinden uzun sürer.
            if adet > 1 or not np.isfinite(x).all():
                self._dogrula(sayisal_puanla(self._model.puan, secilen), puanlar[obek])
            toplam = np.zeros((len(x), len(self._oyuncular), kayit))
            for parca in self._tabanin_desenleri(taban):
                for deste, tabanin in zip(self._yapraklar.desteler, parca, strict=True):
                    paylari_ekle(toplam, deste, desenler[deste.yer], tabanin)
            if orneklem is None:
                paylar[obek] = toplam[:, :, 0] / satir_sayisi(taban)
            else:
                paylar[obek], varyans[obek] = orneklem.kestir(toplam, puanlar[obek])
        taban_puani = float(puanlar[0] - paylar[0].sum())
        hata = None if orneklem is None else np.sqrt(varyans)
        aciklama = ("Shapley değerleri ağaçlardan hesaplandı; koalisyon örneklenmedi.",)
        return Katki(paylar, self._oyuncular, puanlar, taban_puani, satirlar, np.arange(adet), aciklama, hata)

    def _desen(self, taban_satiri: int) -> int:
        """Tabanın farklı desenleri için bir üst sınır."""
        return sum(len(d.deger) * min(2**d.boy, taban_satiri) for d in self._yapraklar.desteler)

    def _tabanin_desenleri(self, taban: Tablo) -> Iterator[list[TabanDesenleri]]:
        """Tabanın parçaları. Belleğe sığan taban tek parçadır ve sonraki çağrılar için saklanır."""
        adet = satir_sayisi(taban)
        if not isinstance(taban, Orneklem) and self._desen(adet) > _SAKLANAN_DESEN:
            for dilim in dilimler(adet, _SAKLANAN_DESEN // len(self._yapraklar.deger)):
                yield self._tabani_oku(satirlari_sec(taban, dilim))
            return
        if self._sayilmis is None or self._sayilmis[0] is not taban:
            self._sayilmis = (taban, self._tabani_oku(taban))
        yield self._sayilmis[1]

    def _tabani_oku(self, taban: Tablo) -> list[TabanDesenleri]:
        x = self._kodla(taban)
        self._sabitler_degismemeli(x)
        # Boş hücreler, kuruluştaki doğrulamaya denk gelmemiş olabilir.
        if len(bosluklu := np.flatnonzero(~np.isfinite(x).all(axis=1))[:_DOGRULANAN_SATIR]):
            toplamlar = self._yapraklar.toplam(self._yapraklar.desenler(x[bosluklu]))
            self._dogrula(sayisal_puanla(self._model.puan, satirlari_sec(taban, bosluklu)), toplamlar + self._sabit)
        return tabani_oku(self._yapraklar, x, say=not isinstance(taban, Orneklem))

    def _kodla(self, tablo: Tablo) -> Sayilar:
        if self._kaynak.sutun_sutuna and not self._model.turetilen and not self._model.kalip.kategorik:
            # Sayılardan, yeniden sayıya çevrilecek bir tablo kurmaya gerek yok.
            return self._kaynak.kodla(np.array([tablo[ad] for ad in self._model.egitim]).T)
        parcalar = (satirlari_sec(tablo, dilim) for dilim in dilimler(satir_sayisi(tablo), parti_boyu(tablo)))
        return np.concatenate([self._model.sor(self._kaynak.kodla, parca) for parca in parcalar], dtype=np.float64)

    def _sahipleri_bul(self, oyuncular: Gruplar) -> Tamsayilar:
        """Ağaçların her sütununu belirleyen oyuncu; hiç değişmeyen sütun için -1.

        Arada bir dönüşüm varsa her oyuncu sırayla karıştırılır ve hangi sütunların değiştiğine bakılır.
        """
        if self._kaynak.sutun_sutuna and not self._model.turetilen:
            numara = {ad: no for no, sutunlar in enumerate(oyuncular.values()) for ad in sutunlar}
            return np.array([numara[ad] for ad in self._model.egitim])
        tablo = _her_degerden(self._model.egitim)
        x = self._kodla(tablo)
        sira = np.random.default_rng(0).permutation(len(x))
        sahipler = np.full(x.shape[1], -1)
        for no, sutunlar in enumerate(oyuncular.values()):
            karisik = self._kodla(tablo | {ad: tablo[ad][sira] for ad in sutunlar})
            degisen = ~_ayni_sutunlar(karisik, x)
            # Yalnızca bu oyuncuya bağlı olan sütun, onunla birlikte ve aynı sırayla karışır.
            if not _ayni_sutunlar(karisik, x[sira])[degisen].all():
                raise NotImplementedError("Ağaçların bir sütunu birden çok oyuncuya bağlı.")
            sahipler[degisen] = no
        return sahipler

    def _sabitler_degismemeli(self, x: Sayilar) -> None:
        if not _ayni_sutunlar(x[:, self._sahipler < 0], self._sabit_sutunlar).all():
            raise NotImplementedError("Ağaçların, hangi oyuncuya bağlı olduğu bilinmeyen bir sütunu değişti.")

    def _dogrula(self, modelin: Sayilar, agaclarin: Sayilar) -> None:
        if not np.allclose(modelin, agaclarin, rtol=_YUVARLAMA, atol=self._hosgoru):
            raise NotImplementedError("Okunan ağaçlar modelin puanlarını vermiyor.")


def _her_degerden(tablo: Tablo) -> Tablo:
    """Tablonun bir örneklemi; ardından, az değerli her sütunun her değerinden ve ötekilerin uçlarından birer satır."""
    if satir_sayisi(tablo) <= _YOKLANAN_SATIR:
        return tablo
    ilkler = (np.unique(x, return_index=True)[1] for x in tablo.values())
    satirlar = np.unique(np.concatenate([ilk if len(ilk) <= 1000 else ilk[[0, -2, -1]] for ilk in ilkler]))
    orneklem = seyrelt(tablo, _YOKLANAN_SATIR)
    return {ad: np.concatenate([orneklem[ad], x[satirlar]]) for ad, x in tablo.items()}


def _ayni_sutunlar(x: Sayilar, y: Sayilar) -> Maske:
    return np.asarray(((x == y) | (np.isnan(x) & np.isnan(y))).all(axis=0))
