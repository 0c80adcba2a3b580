"""Kullanıcının modeli için vekil: bölme taze komşularda sınanır; kural çıkmazsa komşuluk genişletilir."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ders.temel import Dizi, Maske, Sayilar, Tablo, Tamsayilar, dilimler, satir_sayisi, satirlari_sec
from ders.temel.tablo import seyrelt
from ders.yorumlama.kara_kutu.karar import komsuluk_karari
from ders.yorumlama.kara_kutu.partiler import isi_sinirla, parti_boyu, partiler
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.oyuncular import Gruplar
from ders.yorumlama.satirlar import birlestir
from ders.yorumlama.yerel.bolme import Bolme, BolmeAramasi
from ders.yorumlama.yerel.komsular import KomsuUretici
from ders.yorumlama.yerel.vekil import Vekil, bolmeyi_sec

# `Aciklayici.vekil` bir sütunu, bölme çoğunluk kuralının hatalarının en az bu kadarlık payını gideriyorsa adlandırır.
EN_AZ_KAZANC = 0.2

# Sırayla denenen genişlikler: bir komşunun sütunlarından, uzak bir eğitim satırından alınanların payı. Seyrek bir
# sınıf ancak son adımlarda görünür. 1'e çıkılmaz: orada modelin kullandığı sütun, benzerinden ayırt edilemez.
_GENISLIKLER = (0.0, 0.25, 0.5, 0.75, 0.9, 0.95)
_UZAK_SATIR_HAVUZU = 20_000


def taze_vekil(model: KaraKutu, satirlar: Tablo, uretici: KomsuUretici, oyuncular: Gruplar, esik: Any) -> Vekil:
    """Her satırın, kural veren en dar komşuluktaki vekili."""
    isi_sinirla(satir_sayisi(satirlar) * 2 * uretici.adet, "Daha az satır açıklayın ya da `komsu` sayısını küçültün.")
    arayanlar = np.empty(satir_sayisi(satirlar), dtype=object)
    parcalar = []
    numaralar = []
    for kutu, secilen in model.siniflara_ayir(satirlar):
        arayanlar[secilen] = arayan = _Arayan(kutu, uretici, oyuncular, esik)
        for obek in partiler(dilimler(len(secilen), parti_boyu(satirlar) // (2 * uretici.adet)), "Vekil"):
            parcalar.append(arayan.ara(satirlari_sec(satirlar, secilen[obek])))
            numaralar.append(secilen[obek])
    vekil = birlestir(parcalar, numaralar, ortak=("sinif",))
    assert vekil.genislik is not None
    notlar = [
        f"Karar 1: {arayanlar[0].anlami}.",
        f"Sadakat {uretici.adet} taze komşuda ölçüldü; taban, hep çoğunluk kararını söylemenin sadakatidir.",
    ]
    if genis := np.count_nonzero(vekil.genislik):
        notlar.append(
            f"{genis} satırın yakınında kural çıkmadı ve komşuluk genişletildi. Genişlik, bir komşuda başka bir "
            "eğitim satırından alınan sütunların payıdır."
        )
    if vekil.bos.any():
        oneri = "" if esik == "ortanca" else ' `esik="ortanca"` ya da `katki` deneyin.'
        notlar.append(f"{vekil.bos.sum()} satırda hiçbir genişlikte, tabanı belirgin biçimde geçen bölme yok.{oneri}")
    return replace(vekil, komsuluk=_Komsuluk(satirlar, arayanlar, vekil.genislik), aciklama=tuple(notlar))


class _Arayan:
    """Tek bir kararın vekillerini arar. Bölme komşuların ilk yarısında seçilir, ikinci yarısında ölçülür."""

    def __init__(self, model: KaraKutu, uretici: KomsuUretici, oyuncular: Gruplar, esik: Any) -> None:
        self.model = model
        self.kalip = model.kalip
        self.uretici = uretici
        self.oyuncular = oyuncular
        self._karar, self.anlami = komsuluk_karari(model, esik)
        self._uzaklar: Tablo | None = None

    def ara(self, satirlar: Tablo) -> Vekil:
        """Hiçbir genişlikte kural çıkmayan satırda, en dar komşuluğun boş sonucu kalır."""
        vekil = self._kur(satirlar, 0.0)
        for genislik in _GENISLIKLER[1:]:
            boslar = np.flatnonzero(vekil.bos)
            if not len(boslar):
                break
            genis = self._kur(satirlari_sec(satirlar, boslar), genislik)
            for ad, dizi in vars(vekil).items():
                if isinstance(dizi, np.ndarray):
                    dizi[boslar[~genis.bos]] = getattr(genis, ad)[~genis.bos]
        return vekil

    def komsular(self, satirlar: Tablo, genislik: float) -> tuple[Tablo, Maske]:
        """Komşular ve kararları. Son komşu satırın kendisidir."""
        komsular = self.uretici(satirlar)
        if genislik:
            if self._uzaklar is None:
                havuz = seyrelt(self.model.egitim, _UZAK_SATIR_HAVUZU)
                kararlar = self._karar({ad: x[None] for ad, x in havuz.items()})[0]
                self._uzaklar = satirlari_sec(havuz, self.uretici.uzak_satirlar(kararlar))
            komsular = self.uretici.genislet(komsular, self._uzaklar, genislik)
        for ad, x in komsular.items():
            komsular[ad] = x = x.astype(np.result_type(x, satirlar[ad]), copy=False)
            x[:, -1] = satirlar[ad]
        return komsular, self._karar(komsular)

    def _kur(self, satirlar: Tablo, genislik: float) -> Vekil:
        komsular, hepsi = self.komsular(satirlar, genislik)
        adet = self.uretici.adet
        ilk_kararlar, kararlar = np.hsplit(hepsi, 2)
        ilk = {ad: x[:, :adet] for ad, x in komsular.items()}
        taze = {ad: x[:, adet:] for ad, x in komsular.items()}
        kategorik = {*self.kalip.kategorik, *(ad for ad, x in satirlar.items() if x.dtype == bool)}
        siralar = None if genislik else self.uretici.siralar(satirlar)
        arama = BolmeAramasi(ilk_kararlar, kategorik, birlikte=True, satirlar=satirlar, satirlarin_karari=hepsi[:, -1])
        bolmeler = arama.ara(ilk, siralar)
        vekil = _kazancsizlari_sil(bolmeyi_sec(bolmeler, ilk_kararlar).sina(taze, kararlar), kararlar)
        vekil = self._adlandir(vekil, self._kazananlar(bolmeler, taze, kararlar))
        return replace(vekil, genislik=np.full(len(kararlar), genislik), sinif=self.model.sinif)

    def _kazananlar(self, bolmeler: dict[str, Bolme], taze: Tablo, kararlar: Maske) -> Tamsayilar:
        """Taze komşuların her rastgele yarısında en iyi bölmeyi veren oyuncunun numarası; satır × yarı biçiminde."""
        bilinenler = (
            (bolmeler[ad].tahmin(x) == kararlar) & (bolmeler[ad].dogru[:, None] > 0) for ad, x in taze.items()
        )
        dogrular = [bilinen.astype(np.float32) @ self.uretici.yarilar for bilinen in bilinenler]
        oyuncu_no = {ad: no for no, uyeler in enumerate(self.oyuncular.values()) for ad in uyeler}
        return np.asarray(np.take([oyuncu_no[ad] for ad in taze], np.argmax(dogrular, axis=0)))

    def _adlandir(self, vekil: Vekil, kazananlar: Dizi) -> Vekil:
        """Sütunların yerine oyuncuları, değerlerin yerine görünen hâllerini koyar; kararlılığı ekler."""
        sutun = vekil.sutun.copy()
        deger = vekil.deger.copy()
        kararlilik = np.full(len(vekil.sutun), np.nan)
        for no, (oyuncu, uyeler) in enumerate(self.oyuncular.items()):
            for ad in set(uyeler) & set(vekil.bolunen):
                s = vekil.bolunen == ad
                sutun[s] = oyuncu
                kararlilik[s] = np.mean(kazananlar[s] == no, axis=1)
                for satir in np.flatnonzero(s):
                    gorunen = self.kalip.sutunlar[ad].goster(np.atleast_1d(deger[satir]))
                    deger[satir] = tuple(gorunen) if len(gorunen) > 1 else gorunen[0]
        return replace(vekil, sutun=sutun, deger=deger, kararlilik=kararlilik, komsuluk=None)


@dataclass(frozen=True)
class _Komsuluk:
    """Satırların taze komşularını, saklamak yerine istendiğinde yeniden üretir."""

    satirlar: Tablo
    arayanlar: Dizi
    genislikler: Sayilar

    def __call__(self, numaralar: Any) -> tuple[Tablo, Maske]:
        secilen = np.atleast_1d(np.arange(len(self.arayanlar))[numaralar]).tolist()
        parcalar = [
            self.arayanlar[no].komsular(satirlari_sec(self.satirlar, no), self.genislikler[no]) for no in secilen
        ]
        taze = slice(self.arayanlar[0].uretici.adet, None)
        komsular = {ad: np.vstack([tablo[ad][:, taze] for tablo, _ in parcalar]) for ad in self.satirlar}
        return self.arayanlar[0].kalip.goster(komsular), np.vstack([kararlar[:, taze] for _, kararlar in parcalar])


def _kazancsizlari_sil(vekil: Vekil, kararlar: Maske) -> Vekil:
    """Taze komşularda kazancı küçük ya da rastlantıyla açıklanabilir olan bölme, çoğunluk kararına döner."""
    taban_hatasi = vekil.komsu_sayisi - vekil.taban_dogru
    hata = vekil.komsu_sayisi - vekil.dogru
    # Hata toplamının karekökü, kazancın standart hatası için bir üst sınırdır.
    gereken = np.maximum(EN_AZ_KAZANC * taban_hatasi, 2 * np.sqrt(taban_hatasi + hata))
    dolu = ~vekil.bos & (taban_hatasi - hata > gereken)
    sutun, deger = np.where(dolu, [vekil.sutun, vekil.deger], np.array(None))
    sol, sag = np.where(dolu, [vekil.sol_karar, vekil.sag_karar], kararlar.mean(axis=1) > 0.5)
    dogru = np.where(dolu, vekil.dogru, vekil.taban_dogru)
    return replace(vekil, sutun=sutun, bolunen=sutun, deger=deger, sol_karar=sol, sag_karar=sag, dogru=dogru)
