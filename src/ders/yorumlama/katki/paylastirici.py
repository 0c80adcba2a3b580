"""Kullanıcının modelinde katkı paylarının hangi yolla ve hangi tabana göre hesaplanacağının seçimi."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ders.temel import Tablo, satir_sayisi, satirlari_sec, tamsayi_denetle
from ders.yorumlama.kara_kutu.partiler import sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.katki.agac_katkisi import AgacKatkisi
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.katki.kestirim import kestirilen_katki, kestirimi_denetle
from ders.yorumlama.katki.shapley import isi_denetle, tam_hesabi_denetle, tam_katki, tek_bozma
from ders.yorumlama.katki.taban import Orneklem
from ders.yorumlama.oyuncular import Gruplar
from ders.yorumlama.satirlar import birlestir

# Eğitim tablosunun tamamını taban yapmak pahalıysa `Aciklayici` tablodan bu kadar satırlık bir örneklem alır.
TABAN_ORNEKLEMI = 100
# Koalisyon sayısı × eğitim satırı sayısı bunu aşmıyorsa eğitim tablosunun tamamı taban olur.
TUM_TABAN_SINIRI = 2**16
# Koalisyon sayısı × taban kayıt sayısı bunu aşmıyorsa `Aciklayici.katki`, `butce` verilmedikçe her koalisyonu puanlar.
TAM_HESAP_SINIRI = 2**19
# Paylar kestirilirken `butce` verilmemişse satır başına puanlanan koalisyon sayısı. Çok geniş tabloda artırılır.
VARSAYILAN_BUTCE = 1024


class Paylastirici:
    """`taban` verilmezse taban eğitim tablosudur. Okunan ağaçlar ve örneklemler sonraki çağrılar için saklanır."""

    def __init__(self, model: KaraKutu, oyuncular: Gruplar, gruplar: Gruplar, taban: Tablo | None, tohum: int) -> None:
        self._model = model
        self._oyuncular = oyuncular
        self._gruplar = gruplar
        self._verilen_taban = taban
        self._tum_taban = model.egitim if taban is None else taban
        self._tohum = tohum
        self._agaclar: dict[tuple[int, bool], AgacKatkisi | None] = {}
        self._orneklemler: dict[int, Orneklem] = {}

    def katki(self, satirlar: Tablo, butce: int | None, *, tam: bool) -> Katki:
        """Ağaçlardan; olmuyorsa bütün koalisyonlardan; o da pahalıysa koalisyonların bir örnekleminden."""
        if tam and butce is not None:
            raise ValueError("`tam=True` bütün koalisyonları ister; `butce` ile birlikte verilemez.")
        if butce is None:
            with suppress(NotImplementedError):
                return self._sinif_sinif(satirlar, self._agaclardan)
        katki = self._koalisyonlardan(satirlar, butce, tam=tam)
        ham = self._model.benzeri(ham_olcekte=True)
        if butce is None and katki.hata is not None and ham.arayuz.ham and self._agaclari(ham):
            oneri = 'Modelin ham puanı ağaçların toplamıdır; `olcek="ham"` onun paylarını ağaçlardan hesaplar.'
            return replace(katki, aciklama=(*katki.aciklama, oneri))
        return katki

    def tek_bozma(self, satirlar: Tablo) -> Katki:
        """Her sütunu tek başına tabandan alır."""
        return self._oyna(satirlar, len(self._oyuncular) + 2, lambda *oyun: tek_bozma(*oyun, gruplar=self._gruplar))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_agaclar": {}}  # Treelite'ın belleği saklanamaz; ağaçlar yeniden okunur.

    def _agaclari(self, model: KaraKutu) -> AgacKatkisi | None:
        anahtar = (model.sinif_no, model.ham_olcekte)
        if anahtar not in self._agaclar:
            self._agaclar[anahtar] = None
            with suppress(NotImplementedError):
                self._agaclar[anahtar] = AgacKatkisi(model, self._oyuncular)
        return self._agaclar[anahtar]

    def _agaclardan(self, model: KaraKutu, satirlar: Tablo) -> Katki:
        agaclar = self._agaclari(model)
        if agaclar is None:
            raise NotImplementedError("Açıklanan puan ağaçların toplamı değil.")
        taban = self._taban(model, ucuz=agaclar.ucuz_mu(satir_sayisi(self._tum_taban)))
        return self._taban_notuyla(agaclar(satirlar, taban), taban)

    def _koalisyonlardan(self, satirlar: Tablo, butce: int | None, *, tam: bool) -> Katki:
        d = len(self._oyuncular)
        if butce is None and not tam and 2**d * self._taban_boyu(2**d) > TAM_HESAP_SINIRI:
            butce = max(VARSAYILAN_BUTCE, 16 * d)
        if butce is None or tamsayi_denetle("butce", butce, en_az=2) >= 2**d:
            tam_hesabi_denetle(d)
            return self._oyna(satirlar, 2**d, lambda *oyun: tam_katki(*oyun, gruplar=self._gruplar))
        kestirimi_denetle(d, butce)
        ayarlar: dict[str, Any] = {"butce": butce, "gruplar": self._gruplar, "tohum": self._tohum}
        # Bütçe tabanı değiştirmez: küçük bir bütçe, işi kısaltmak için verilir.
        return self._oyna(satirlar, butce, lambda *oyun: kestirilen_katki(*oyun, **ayarlar), tabana_gore=2**d)

    def _oyna(self, satirlar: Tablo, koalisyon: int, yontem: Callable[..., Katki], tabana_gore: int = 0) -> Katki:
        boy = self._taban_boyu(tabana_gore or koalisyon)
        isi_denetle(satir_sayisi(satirlar), koalisyon, boy)

        def hesapla(model: KaraKutu, secilen: Tablo) -> Katki:
            taban = self._taban(model, ucuz=boy == satir_sayisi(self._tum_taban))
            return self._taban_notuyla(yontem(model.puan, secilen, taban), taban)

        return self._sinif_sinif(satirlar, hesapla)

    def _sinif_sinif(self, satirlar: Tablo, hesapla: Callable[[KaraKutu, Tablo], Katki]) -> Katki:
        parcalar = []
        numaralar = []
        for model, secilen in self._model.siniflara_ayir(satirlar):
            katki = hesapla(model, satirlari_sec(satirlar, secilen))
            parcalar.append(replace(katki, sinif=model.sinif, satir_no=secilen))
            numaralar.append(secilen)
        if kestirilen := [parca for parca in parcalar if parca.hata is not None]:
            # Bir sınıfın ağaçları tüm tabanla, ötekininki örneklemle hesaplanmış olabilir.
            parcalar = [
                replace(p, hata=np.zeros(p.paylar.shape), aciklama=kestirilen[0].aciklama) if p.hata is None else p
                for p in parcalar
            ]
        return birlestir(parcalar, numaralar, ortak=("sinif", "taban_puani"))

    def _taban_boyu(self, koalisyon: int) -> int:
        adet = satir_sayisi(self._tum_taban)
        tumu = self._verilen_taban is not None or koalisyon * adet <= TUM_TABAN_SINIRI
        return adet if tumu else min(adet, TABAN_ORNEKLEMI)

    def _taban(self, model: KaraKutu, *, ucuz: bool) -> Tablo:
        if ucuz or self._verilen_taban is not None or satir_sayisi(self._tum_taban) <= TABAN_ORNEKLEMI:
            return self._tum_taban
        if model.sinif_no not in self._orneklemler:
            puanlar = sayisal_puanla(model.puan, model.egitim)
            self._orneklemler[model.sinif_no] = Orneklem(
                model.egitim, puanlar, self._oyuncular, model.kalip.kategorik, TABAN_ORNEKLEMI, self._tohum
            )
        return self._orneklemler[model.sinif_no]

    def _taban_notuyla(self, katki: Katki, taban: Tablo) -> Katki:
        if self._verilen_taban is not None:
            return katki
        notu = f"Taban: {satir_sayisi(self._tum_taban)} eğitim satırının hepsi."
        if isinstance(taban, Orneklem):
            notu = (
                f"Taban: {satir_sayisi(self._tum_taban)} eğitim satırı. Paylar {satir_sayisi(taban)} satırlık bir "
                "örneklemden kestirildi; hata bunu da kapsar."
            )
        return replace(katki, aciklama=(*katki.aciklama, notu))
