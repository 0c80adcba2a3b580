"""Satırların karşı olguları: aramaları birlikte yürütmek, bulunanı modele doğrulatmak ve sonucu tabanıyla vermek."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders import gosterim
from ders.gosterim.cizim.yazi import deger_adi
from ders.gosterim.metin import okunur, sayi
from ders.temel import Maske, Sayilar, Tablo, Tamsayilar, dilimler, satir_sayisi, satirlari_sec
from ders.temel.tablo import seyrelt
from ders.yorumlama.kara_kutu.karar import Karar, gereken_karar
from ders.yorumlama.kara_kutu.partiler import isi_sinirla, partiler, sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.karsi_olgu.arama import EN_COK_KARSI_OLGU_ADAYI, Arama, Soru
from ders.yorumlama.karsi_olgu.secenekler import KENDISI, Kisitlar, Secenekler
from ders.yorumlama.oyuncular import Gruplar
from ders.yorumlama.satirlar import birlestir, satir_etiketleri

_TARANAN_SATIR = 5000
_KARSILASTIRILAN_SATIR = 500
_BIRLIKTE_ARANAN_HUCRE = 2000  # Satır × oyuncu.


@dataclass(frozen=True, repr=False, eq=False)
class KarsiOlgu(gosterim.Sonuc):
    """Her satırın karşı olgusu. Dizilerde satır başına bir değer vardır.

    - `kayitlar`: her satır için değiştirilmiş bir kayıt; eğitim tablosuyla aynı türde bir tablo. Karşı olgusu
      bulunamayan satır olduğu gibi kalır.
    - `bulundu`: kararı çeviren bir kayıt bulundu mu?
    - `sutunlar`, `uzakliklar`: sütunların ya da grupların adları ve, satır × sütun biçiminde, her birinin kaç standart
      sapma değiştiği. Bir kategorinin değişmesi 1 sayılır.
    - `puan`, `yeni_puan`: satırın ve karşı olgusunun puanı.
    - `taban_uzakliklari`: taban çizgisi. Öteki kararı alan en yakın eğitim satırına gitmek için gereken değişiklikler;
      kısıtlara bakılmaz.
    - `sira_disi`: karşı olgu, eğitim satırlarına onların birbirine olduğundan daha mı uzak düştü?
    - `eski`, `yeni`: satırların ve karşı olgularının değerleri.
    - `sinif`, `dizin`: açıklanan sınıf ve, varsa, satırların pandas dizini.
    - `aciklama`: hangi kararın çevrildiğini söyleyen cümleler.
    """

    bulundu: Maske
    sutunlar: list[str]
    uzakliklar: Sayilar
    puan: Sayilar
    yeni_puan: Sayilar
    taban_uzakliklari: Sayilar
    sira_disi: Maske
    eski: Tablo
    yeni: Tablo
    sinif: Any = None
    kayitlar: Any = None
    dizin: Any = None
    aciklama: tuple[str, ...] = ()

    @property
    def degisen_sayisi(self) -> Tamsayilar:
        """Her satırda değişen sütun ya da grup sayısı."""
        return np.asarray(np.count_nonzero(self.uzakliklar, axis=1))

    def tablo(self) -> dict[str, Any]:
        """Değişen her sütun için bir satır; karşı olgusu bulunamayan satır, sütunu boş bırakılarak yazılır."""
        eski, yeni = ({ad: okunur(x).tolist() for ad, x in tablo.items()} for tablo in (self.eski, self.yeni))
        satirlar: list[tuple[Any, ...]] = []
        for no in range(len(self.puan)):
            satirlar += [(no, ad, eski[ad][no], yeni[ad][no]) for ad in self._degisenler(no)]
            if not self.bulundu[no]:
                satirlar.append((no, None, None, None))
        numaralar, *sutunlar = zip(*satirlar, strict=True)
        satir = np.array(numaralar)
        return {
            **satir_etiketleri(np.arange(len(self.puan)), self.dizin, self.sinif, satir),
            **{ad: np.fromiter(x, dtype=object) for ad, x in zip(("sütun", "eski", "yeni"), sutunlar, strict=True)},
            "puan": self.puan[satir],
            "yeni puan": np.where(self.bulundu, self.yeni_puan, np.nan)[satir],
        }

    def notlar(self) -> list[str]:
        """Değişikliğin tabanıyla karşılaştırması, bulunamayanlar ve sıra dışı kayıtlar."""
        notlar = list(self.aciklama)
        if (olculen := self.bulundu & np.isfinite(self.taban_uzakliklari[:, 0])).any():
            ortalama = " (ortalama)" if olculen.sum() > 1 else ""
            bizim, taban = (
                f"{(u > 0).sum(axis=1).mean().round(1):g} sütunda toplam {sayi(u.sum(axis=1).mean(), 2)}"
                for u in (self.uzakliklar[olculen], self.taban_uzakliklari[olculen])
            )
            notlar.append(f"Karşı olguya uzaklık{ortalama}: {bizim} standart sapma.")
            notlar.append(f"Öteki kararı alan en yakın eğitim satırına uzaklık{ortalama}: {taban} standart sapma.")
        if yok := np.count_nonzero(~self.bulundu):
            notlar.append(f"{yok} satırda, kısıtlara uyan bir karşı olgu bulunamadı; bu satırlar değiştirilmedi.")
        if sira_disi := np.count_nonzero(self.sira_disi):
            notlar.append(
                f"{sira_disi} kayıt eğitim satırlarına benzemiyor (`sira_disi`); birlikte değişmesi gereken sütunları "
                "`gruplar` ile birleştirin."
            )
        return [*notlar, "Karşı olgu modelin kararını anlatır; değişikliğin gerçekte aynı sonucu vereceğini göstermez."]

    def ciz(self, satir: int | None = None, **ayarlar: Any) -> "gosterim.Grafik":
        """Sıra numarası `satir` olan satırın değişikliklerini, öteki kararı alan en yakın satıra uzaklığıyla çizer.

        Sonuçta birden çok satır varken `satir` verilmezse her sütunun, karşı olguların ne kadarında değiştiği çizilir.
        `ayarlar` (`baslik` gibi), `cubuk_grafigi` işlevine aktarılır.
        """
        if not self.bulundu[slice(None) if satir is None else satir].any():
            raise ValueError("Karşı olgu bulunamadığı için çizilecek bir değişiklik yok.")
        if satir is None and len(self.puan) > 1:
            sikliklar = (self.uzakliklar[self.bulundu] > 0).mean(axis=0)
            sira = np.argsort(-sikliklar, kind="stable")[: np.count_nonzero(sikliklar)]
            ayarlar = {"x_adi": "sütunun değiştiği karşı olguların payı", "basamak": 2, **ayarlar}
            return gosterim.cubuk_grafigi([self.sutunlar[no] for no in sira], sikliklar[sira], **ayarlar)
        satir = satir or 0
        degisen = np.flatnonzero(self.uzakliklar[satir])
        adlar = [
            f"{ad}: {deger_adi(okunur(self.eski[ad])[satir])} yerine {deger_adi(okunur(self.yeni[ad])[satir])}"
            if ad in self.eski
            else ad
            for ad in np.array(self.sutunlar, dtype=object)[degisen]
        ]
        taban = float(self.taban_uzakliklari[satir].sum())
        ayarlar = {
            "x_adi": "değişiklik (standart sapma)",
            "taban": taban if np.isfinite(taban) else None,
            "taban_adi": "en yakın satır",
            "basamak": 2,
            **ayarlar,
        }
        boylar = self.uzakliklar[satir, degisen]
        return gosterim.cubuk_grafigi([*adlar, "toplam"], [*boylar, boylar.sum()], **ayarlar)

    def _degisenler(self, no: int) -> list[str]:
        # Değerler değil metinleri karşılaştırılır, çünkü boş hücre kendisine eşit değildir.
        return [ad for ad, x in self.eski.items() if str(x[no]) != str(self.yeni[ad][no])]


def karsi_olgular(
    model: KaraKutu, satirlar: Tablo, oyuncular: Gruplar, kisitlar: Kisitlar, esik: Any, tohum: int
) -> KarsiOlgu:
    """`kayitlar` alanı, eğitim tablosunun türündedir."""
    isi_sinirla(satir_sayisi(satirlar) * EN_COK_KARSI_OLGU_ADAYI, "Daha az satır açıklayın.")
    secenekler = Secenekler(model.kalip, oyuncular, kisitlar)
    parcalar = []
    numaralar = []
    for kutu, secilen in model.siniflara_ayir(satirlar):
        karar, anlami = gereken_karar(kutu, esik)
        yurutucu = _Yurutucu(kutu, karar, secenekler, list(oyuncular), tohum)
        for obek in partiler(dilimler(len(secilen), _BIRLIKTE_ARANAN_HUCRE // len(oyuncular)), "Karşı olgular"):
            parcalar.append(yurutucu.bul(satirlari_sec(satirlar, secilen[obek])))
            numaralar.append(secilen[obek])
    sonuc = birlestir(parcalar, numaralar, ortak=("sinif",))
    return replace(
        sonuc,
        kayitlar=model.kalip.kur(model.turet(sonuc.yeni)),
        eski=model.kalip.goster(sonuc.eski),
        yeni=model.kalip.goster(sonuc.yeni),
        aciklama=(f"Karar 1: {anlami}. Karşı olgu, satırın kararını tersine çevirir.", *model.notlar()),
    )


class _Yurutucu:
    """Bir kararın karşı olgularını bulur."""

    def __init__(self, model: KaraKutu, karar: Karar, secenekler: Secenekler, sutunlar: list[str], tohum: int) -> None:
        self._model = model
        self._karar = karar
        self._secenekler = secenekler
        self._sutunlar = sutunlar
        self._tohum = tohum
        havuz = seyrelt(model.egitim, _TARANAN_SATIR)
        kararlar = karar(havuz)
        # Satırın kararından, öteki kararı alan eğitim satırlarına.
        self._otekiler = {yan: seyrelt(satirlari_sec(havuz, kararlar != yan), 1000) for yan in (False, True)}
        self._ornekler = {yan: secenekler.numarala(tablo) for yan, tablo in self._otekiler.items()}
        self._egitim = seyrelt(havuz, _KARSILASTIRILAN_SATIR)
        self._en_issiz = self._komsu_uzakliklari(seyrelt(self._egitim, 100), kendisi_haric=True).max()

    def bul(self, satirlar: Tablo) -> KarsiOlgu:
        kararlar = self._karar(satirlar)
        numaralar = np.arange(len(kararlar))
        kayitlar = self._aramalari_yurut(satirlar, kararlar)
        bulundu = self._karar(self._secenekler.kur(satirlar, numaralar, kayitlar)) != kararlar
        yeni = self._secenekler.kur(satirlar, numaralar, np.where(bulundu[:, None], kayitlar, KENDISI))
        yeni = {ad: yeni[ad] for ad in satirlar}
        ikisi = {ad: np.concatenate([x, yeni[ad]]) for ad, x in satirlar.items()}
        puan, yeni_puan = np.split(sayisal_puanla(self._model.puan, ikisi), 2)
        once, sonra = np.split(self._komsu_uzakliklari(ikisi), 2)
        tabanlar = [self._en_yakin_oteki(satirlari_sec(satirlar, no), bool(kararlar[no])) for no in numaralar]
        sira_disi = (sonra > self._en_issiz) & (sonra > once) & (self._en_issiz > 0)
        uzakliklar = self._secenekler.uzakliklar(yeni, satirlar).T
        olculer = (uzakliklar, puan, yeni_puan, np.array(tabanlar), sira_disi)
        eski = {ad: x.astype(yeni[ad].dtype) for ad, x in satirlar.items()}
        return KarsiOlgu(bulundu, self._sutunlar, *olculer, eski, yeni, self._model.sinif)

    def _aramalari_yurut(self, satirlar: Tablo, kararlar: Maske) -> Tamsayilar:
        """Her turda, aynı türden soru soran aramaların sorularını tek çağrıda yanıtlar."""
        s = self._secenekler
        aramalar = [
            Arama(s.bedeller(satirlari_sec(satirlar, no)), s.sirali_mi, self._ornekler[karar], self._tohum).ara()
            for no, karar in enumerate(kararlar.tolist())
        ]
        kayitlar = np.full((len(aramalar), len(self._sutunlar)), KENDISI)
        sorular: dict[int, Soru] = {}
        yanitlar: dict[int, Any] = dict.fromkeys(range(len(aramalar)))
        while yanitlar:
            for no, yanit in yanitlar.items():
                try:
                    sorular[no] = aramalar[no].send(yanit)
                except StopIteration as son:
                    kayitlar[no] = KENDISI if son.value is None else son.value
            # Her puan sorusunu bir karar sorusu izler; kararları bekletmek, onları tek çağrıda toplar.
            tur = "puan" if any(soru[0] == "puan" for soru in sorular.values()) else "karar"
            sorulanlar = {no: sorular.pop(no)[1] for no in list(sorular) if sorular[no][0] == tur}
            yanitlar = self._yanitla(tur, sorulanlar, satirlar, kararlar) if sorulanlar else {}
        return kayitlar

    def _yanitla(self, tur: str, sorular: dict[int, Tamsayilar], satirlar: Tablo, kararlar: Maske) -> dict[int, Any]:
        boylar = [len(soru) for soru in sorular.values()]
        satir_no = np.repeat(list(sorular), boylar)
        tablo = self._secenekler.kur(satirlar, satir_no, np.vstack(list(sorular.values())))
        if tur == "karar":
            yanit = self._karar(tablo) != kararlar[satir_no]
        else:
            yanit = sayisal_puanla(self._model.puan, tablo) * np.where(kararlar[satir_no], -1, 1)
        return dict(zip(sorular, np.split(yanit, np.cumsum(boylar)[:-1]), strict=True))

    def _en_yakin_oteki(self, satir: Tablo, karar: bool) -> Sayilar:
        if not satir_sayisi(self._otekiler[karar]):
            return np.full(len(self._sutunlar), np.nan)
        uzakliklar = self._secenekler.uzakliklar(self._otekiler[karar], satir)
        return np.asarray(uzakliklar[:, uzakliklar.sum(axis=0).argmin()])

    def _komsu_uzakliklari(self, kayitlar: Tablo, *, kendisi_haric: bool = False) -> Sayilar:
        """Her kaydın, en yakın eğitim satırına uzaklığı."""
        dikey = {ad: x[:, None] for ad, x in kayitlar.items()}
        uzakliklar = np.sort(self._secenekler.uzakliklar(dikey, self._egitim).sum(axis=0), axis=1)
        return np.asarray(uzakliklar[:, min(int(kendisi_haric), uzakliklar.shape[1] - 1)])
