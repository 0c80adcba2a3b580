"""Kullanıcının modeli için vekil: taklit edilecek karar seçilir, bölme bir grup komşuda kurulup ötekinde sınanır."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ders.girdi import Kalip
from ders.gosterim.metin import deger_metni
from ders.temel import Dizi, Maske, Tablo, Tamsayilar, dilimler, kisaca, satir_sayisi, satirlari_sec
from ders.yorumlama.kara_kutu.partiler import isi_sinirla, parti_boyu, partiler, puanla, sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.oyuncular import Gruplar
from ders.yorumlama.yerel.bolme import Bolme, BolmeAramasi
from ders.yorumlama.yerel.komsular import KomsuUretici
from ders.yorumlama.yerel.vekil import Vekil, bolmeyi_sec

# `Aciklayici.vekil` bir sütunu, bölme çoğunluk kuralının hatalarının en az bu kadarlık payını gideriyorsa adlandırır.
EN_AZ_KAZANC = 0.2


@dataclass(frozen=True)
class TazeVekil:
    """Bölmeyi komşuların ilk yarısında seçer, ikinci yarısında ölçer. Komşular öbek öbek üretilip atılır."""

    karar: Callable[[Tablo], Maske]
    satirlar: Tablo
    uretici: KomsuUretici
    oyuncular: Gruplar
    kalip: Kalip

    def kur(self) -> Vekil:
        """Bütün satırların vekili."""
        adet = satir_sayisi(self.satirlar)
        komsu = 2 * self.uretici.adet
        isi_sinirla(adet * komsu, "Daha az satır açıklayın ya da `komsu` sayısını küçültün.")
        obekler = dilimler(adet, parti_boyu(self.satirlar) // komsu)
        parcalar = [self._obek(satirlari_sec(self.satirlar, obek)) for obek in partiler(obekler, "Vekil")]
        diziler = [alan.name for alan in fields(Vekil) if isinstance(getattr(parcalar[0], alan.name), np.ndarray)]
        birlesik: dict[str, Any] = {ad: np.concatenate([getattr(parca, ad) for parca in parcalar]) for ad in diziler}
        return replace(parcalar[0], **birlesik, komsuluk=self._komsuluk)

    def _obek(self, satirlar: Tablo) -> Vekil:
        komsular = self.uretici(satirlar)
        adet = self.uretici.adet
        ilk_kararlar, kararlar = np.hsplit(self.karar(komsular), 2)
        ilk = {ad: x[:, :adet] for ad, x in komsular.items()}
        taze = {ad: x[:, adet:] for ad, x in komsular.items()}
        kategorik = {*self.kalip.kategorik, *(ad for ad, x in satirlar.items() if x.dtype == bool)}
        bolmeler = BolmeAramasi(ilk_kararlar, kategorik, birlikte=True).ara(ilk, self.uretici.siralar(satirlar))
        vekil = _kazancsizlari_sil(bolmeyi_sec(bolmeler, ilk_kararlar).sina(taze, kararlar), kararlar)
        return self._adlandir(vekil, self._kazananlar(bolmeler, taze, kararlar))

    def _kazananlar(self, bolmeler: dict[str, Bolme], taze: Tablo, kararlar: Maske) -> Tamsayilar:
        """Taze komşuların her rastgele yarısında en iyi bölmeyi veren oyuncunun numarası; satır × yarı biçiminde."""
        dogrular = [
            (bolmeler[ad].tahmin(x) == kararlar).astype(np.float32) @ self.uretici.yarilar for ad, x in taze.items()
        ]
        oyuncu_no = {ad: no for no, uyeler in enumerate(self.oyuncular.values()) for ad in uyeler}
        return np.asarray(np.take([oyuncu_no[ad] for ad in taze], np.argmax(dogrular, axis=0)))

    def _adlandir(self, vekil: Vekil, kazananlar: Dizi) -> Vekil:
        """Sütunların yerine oyuncuları, kategori numaralarının yerine kategorileri koyar; kararlılığı ekler."""
        sutun = vekil.sutun.copy()
        deger = vekil.deger.copy()
        kararlilik = np.full(len(vekil.sutun), np.nan)
        for no, (oyuncu, uyeler) in enumerate(self.oyuncular.items()):
            for ad in set(uyeler) & set(vekil.bolunen):
                s = vekil.bolunen == ad
                sutun[s] = oyuncu
                kararlilik[s] = np.mean(kazananlar[s] == no, axis=1)
                for satir in np.flatnonzero(s & vekil.kategorik):
                    gorunen = self.kalip.sutunlar[ad].goster(np.atleast_1d(deger[satir]))
                    deger[satir] = tuple(gorunen) if len(gorunen) > 1 else gorunen[0]
        return replace(vekil, sutun=sutun, deger=deger, kararlilik=kararlilik, komsuluk=None)

    def _komsuluk(self, satirlar: Any) -> tuple[Tablo, Maske]:
        komsular = self.uretici(satirlari_sec(self.satirlar, satirlar))
        adet = self.uretici.adet
        return self.kalip.goster({ad: x[:, adet:] for ad, x in komsular.items()}), self.karar(komsular)[:, adet:]


def _kazancsizlari_sil(vekil: Vekil, kararlar: Maske) -> Vekil:
    """Taze komşularda kazancı küçük ya da rastlantıyla açıklanabilir olan bölme, çoğunluk kararına döner."""
    taban_hatasi = vekil.komsu_sayisi - vekil.taban_dogru
    hata = vekil.komsu_sayisi - vekil.dogru
    # Hata toplamının karekökü, kazancın standart hatası için bir üst sınırdır.
    gereken = np.maximum(EN_AZ_KAZANC * taban_hatasi, 2 * np.sqrt(taban_hatasi + hata))
    dolu = ~vekil.bos & (taban_hatasi - hata > gereken)
    cogunluk = kararlar.mean(axis=1) > 0.5
    sutun, deger = np.where(dolu, [vekil.sutun, vekil.deger], np.array(None))
    sol, sag = np.where(dolu, [vekil.sol_karar, vekil.sag_karar], cogunluk)
    dogru = np.where(dolu, vekil.dogru, vekil.taban_dogru)
    return replace(vekil, sutun=sutun, bolunen=sutun, deger=deger, sol_karar=sol, sag_karar=sag, dogru=dogru)


def karar_kurali(model: KaraKutu, esik: Any, orneklem: Tablo) -> tuple[Callable[[Tablo], Maske], str]:
    """Kararı satır × komşu biçiminde veren işlev ve 1 kararının anlamı."""
    if isinstance(esik, str) and esik == "ortanca":
        sinif = f" ({model.sinif!r} sınıfı için)" if model.siniflar else ""
        return partial(_ust_yarida_mi, model), f"puan{sinif}, komşuların ortancasını aşıyor"
    if esik is not None and not (isinstance(esik, Real) and np.isfinite(float(esik))):
        raise ValueError(f'`esik` sonlu bir sayı ya da "ortanca" olmalı; {kisaca(esik)} verildi.')
    if esik is None and model.siniflar:
        return partial(puanla, model.karar), f"model {model.sinif!r} sınıfını seçiyor"
    esik = 0.5 if esik is None and model.olasilik_islevi_mi(orneklem) else esik
    anlami = "puan, komşuların ortalamasını aşıyor" if esik is None else f"puan > {deger_metni(esik)}"
    return partial(_asiyor_mu, model, esik), anlami


def _asiyor_mu(model: KaraKutu, esik: float | None, komsular: Tablo) -> Maske:
    puanlar = sayisal_puanla(model.puan, komsular)
    return puanlar > (puanlar.mean(axis=1, keepdims=True) if esik is None else esik)


def _ust_yarida_mi(model: KaraKutu, komsular: Tablo) -> Maske:
    puanlar = sayisal_puanla(model.puan, komsular)
    ortanca = np.median(puanlar, axis=1, keepdims=True)
    # Puanların yarısından çoğu tavandaysa ortancayı kimse aşamaz; o zaman tavandakiler üst yarı sayılır.
    return np.asarray((puanlar > ortanca) | (puanlar == puanlar.max(axis=1, keepdims=True)))
