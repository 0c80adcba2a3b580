"""Açıklamaların denetimi: sadakat ve yöntemler arası ayrışma, alt grup alt grup."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders import gosterim
from ders.temel import OKUMA_ESIGI, Dizi, Maske, Sayilar, Tamsayilar, tamsayi_denetle
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.kuresel.alt_gruplar import TUMU, AltGruplar, maskeler, okunmayanlar_notu
from ders.yorumlama.yerel.vekil import Vekil


@dataclass(frozen=True, repr=False, eq=False)
class Denetim(gosterim.Sonuc):
    """Açıklamaların alt gruplara göre denetimi. Dizilerde alt grup başına bir değer vardır; tanımsız oran NaN'dır.

    - `grup`, `satir`: alt grubun adı ve satır sayısı.
    - `sadakat`, `taban_sadakat`: vekilin ve çoğunluk kuralının ortalama sadakati.
    - `bos`: vekilin hiçbir sütunu adlandırmadığı satırların payı.
    - `ayrisma`: açıklaması dolu olan satırlarda, vekil ile katkı paylarının farklı sütunu öne koyma oranı.
    - `bozma_ayrismasi`: katkı payları ile tek özniteliği bozmanın farklı sütunu öne koyma oranı; `bozma`
      verilmediyse `None`.
    - `okuma_esigi`: bir alt grubun sonucunu yorumlamak için gereken en az satır sayısı.
    - `vekil`, `katki`, `bozma`: denetlenen sonuçlar.
    """

    grup: Dizi
    satir: Tamsayilar
    sadakat: Sayilar
    taban_sadakat: Sayilar
    bos: Sayilar
    ayrisma: Sayilar
    bozma_ayrismasi: Sayilar | None
    okuma_esigi: int
    vekil: Vekil
    katki: Katki
    bozma: Katki | None

    @property
    def okunur(self) -> Maske:
        """Satır sayısı okuma eşiğine ulaşan alt gruplar."""
        return self.satir >= self.okuma_esigi

    def tablo(self) -> dict[str, Any]:
        """Alt grup başına bir satır."""
        tablo = {
            "alt grup": self.grup,
            "satır": self.satir,
            "sadakat": self.sadakat,
            "taban": self.taban_sadakat,
            "boş": self.bos,
            "ayrışma": self.ayrisma,
        }
        return tablo if self.bozma_ayrismasi is None else {**tablo, "bozma ayrışması": self.bozma_ayrismasi}

    def notlar(self) -> list[str]:
        """Kararın anlamı ve okuma eşiğinin altında kalan alt gruplar."""
        kucukler = okunmayanlar_notu(dict(zip(self.grup, self.satir, strict=True)), self.okuma_esigi)
        return [*self.vekil.aciklama[:1], *kucukler]

    def ciz(self, satir: int | None = None, **ayarlar: Any) -> "gosterim.Grafik":
        """Her alt grubun sadakatini, taban sadakatini ve boş açıklama payını çizer.

        `satir` verilirse o sıra numarasındaki satırın komşu bulutunu ve paylarının şelalesini çizer. `ayarlar`
        (`baslik` gibi), ilk durumda `alt_grup_grafigi`, ikincisinde `yerel_aciklama_grafigi` işlevine aktarılır.
        """
        if satir is not None:
            return self.vekil.ciz(self.katki, satir, **ayarlar)
        olculer = self.satir, self.sadakat, self.taban_sadakat, self.bos
        return gosterim.alt_grup_grafigi(self.grup, *olculer, okuma_esigi=self.okuma_esigi, **ayarlar)


def denetle(
    vekil: Vekil,
    katki: Katki,
    alt_gruplar: AltGruplar | None = None,
    *,
    bozma: Katki | None = None,
    okuma_esigi: int = OKUMA_ESIGI,
) -> Denetim:
    """Aynı satırların açıklamalarını karşılaştırır.

    - `vekil`, `katki`: vekil modeller ve katkı payları.
    - `alt_gruplar`: verilmezse bütün satırlar tek grup sayılır.
    - `bozma`: `tek_bozma` işlevinin sonucu; verilirse katkı paylarıyla ayrışması da ölçülür.
    - `okuma_esigi`: bundan az satırı olan alt grubun sonucu yazılır, ama yorumlanmamalıdır.

    >>> from ders import veri, yorumlama
    >>> TOHUM = 20260218
    >>> egitim, dogrulama, sinama = veri.abone_bolmesi(TOHUM)
    >>> turet = veri.abone_turetici(egitim)
    >>> model = yorumlama.lojistik_egit(egitim, veri.GIRDILER, "supheli", turet=turet)
    >>> komsular = veri.abone_komsulari(sinama, egitim, TOHUM)
    >>> vekil = yorumlama.vekil_kur(
    ...     komsular, model.karar(komsular),
    ...     aday_kurali=veri.abone_aday_kurali, kazancsizi_adlandir=True
    ... )
    >>> taban, siralar = veri.taban_kayit(egitim), veri.abone_siralari(sinama, TOHUM)
    >>> katki = yorumlama.sirali_katki(model.puan, sinama, taban, siralar)
    >>> print(yorumlama.denetle(vekil, katki))
    alt grup  satır  sadakat   taban     boş  ayrışma
    tümü        252   0.9417  0.8452  0.1627   0.6872
    """
    adet = len(vekil.sutun)
    if any(len(sonuc.puan) != adet for sonuc in (katki, bozma) if sonuc is not None):
        raise ValueError("Denetlenen açıklamalar aynı satırlara ait olmalı; satır sayıları farklı.")
    gruplar = maskeler(alt_gruplar, adet) or {TUMU: np.ones(adet, dtype=bool)}

    # Oranlar tam sayımlardan kurulur; ortalamaların ortalaması son basamakta makineden makineye değişebilir.
    def oranlar(pay: Dizi, payda: Dizi) -> Sayilar:
        return np.array([gosterim.oran(sum(pay[m].tolist()), sum(payda[m].tolist())) for m in gruplar.values()])

    herkes = np.ones(adet, dtype=int)
    dolu = ~vekil.bos
    return Denetim(
        grup=np.array(list(gruplar), dtype=object),
        satir=np.array([maske.sum() for maske in gruplar.values()]),
        sadakat=oranlar(vekil.dogru, herkes * vekil.komsu_sayisi),
        taban_sadakat=oranlar(vekil.taban_dogru, herkes * vekil.komsu_sayisi),
        bos=oranlar(~dolu, herkes),
        ayrisma=oranlar(dolu & (vekil.sutun != katki.ilk_sutun), dolu),
        bozma_ayrismasi=None if bozma is None else oranlar(bozma.ilk_sutun != katki.ilk_sutun, herkes),
        okuma_esigi=tamsayi_denetle("okuma_esigi", okuma_esigi, en_az=0),
        vekil=vekil,
        katki=katki,
        bozma=bozma,
    )
