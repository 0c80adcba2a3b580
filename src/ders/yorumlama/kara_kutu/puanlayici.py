"""Kullanıcının modelini, yöntemlerin beklediği puan ve karar işlevlerine çevirme."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from ders.girdi import Cerceve, Kalip
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, ad_listesi, kisaca, satir_sayisi
from ders.temel.tablo import seyrelt
from ders.yorumlama.kara_kutu.arayuz import okunamiyor
from ders.yorumlama.kara_kutu.kitapliklar import modeli_tani
from ders.yorumlama.kara_kutu.partiler import puanla, sayisal_puanla

# Modelin yanıtlarını tanımak için ona sorulan en çok eğitim satırı.
_YOKLAMA = 2000


class KaraKutu:
    """Eğitilmiş bir model ya da bir işlev, açıklanan sınıf ve modele verilecek tabloların kalıbı.

    `turetilen`, sütun adından o sütunu tablodan yeniden hesaplayan işleve giden bir sözlüktür.
    """

    def __init__(
        self, model: Any, egitim: Any, sinif: Any, turetilen: Mapping[Any, Callable[[Any], Any]], olcek: str
    ) -> None:
        self._model = model
        self.arayuz = modeli_tani(model)
        if not isinstance(olcek, str) or olcek not in ("olasilik", "ham"):
            raise ValueError(f'`olcek`, "olasilik" ya da "ham" olmalı; {kisaca(olcek)} verildi.')
        self.ham_olcekte = olcek == "ham"
        if self.ham_olcekte and self.arayuz.islev_mi and not self.arayuz.ham:
            raise ValueError("Bir işlevin ham puanı bilinemez; `olcek` yerine ham puanı döndüren bir işlev verin.")
        self._seyregi_reddet(egitim)
        cerceve = Cerceve(egitim)
        self._adlar = self.arayuz.adlar and _tablodaki_yazilislari(self.arayuz.adlar, cerceve)
        self.kalip = Kalip(cerceve, self._adlar)
        if self.arayuz.sutun_sayisi not in (None, len(self.kalip.sutunlar)):
            raise ValueError(
                f"Model {self.arayuz.sutun_sayisi} sütunla eğitilmiş, ama tabloda {len(self.kalip.sutunlar)} sütun "
                f"var ({ad_listesi(self.kalip.sutunlar)}). Etiket sütunu tabloda kaldıysa çıkarın; `fit` çağrısına "
                "verdiğiniz sütunları aynı sırayla verin."
            )
        self.turetilen = {self.kalip.cerceve.ad(etiket): islev for etiket, islev in turetilen.items()}
        if bilinmeyen := self.turetilen.keys() - self.kalip.sutunlar.keys():
            raise ValueError(f"`turetilen` içindeki {ad_listesi(bilinmeyen)} modelin sütunları arasında yok.")
        self.egitim = {ad: x for ad, x in self.kalip.egitim.items() if ad not in self.turetilen}
        self.siniflar = self.arayuz.siniflar
        if sinif is not None and not (isinstance(sinif, Hashable) and sinif in self.siniflar):
            secenekler = (
                f"Sınıflar: {ad_listesi(self.siniflar)}." if self.siniflar else "Model bir sınıflandırıcı değil."
            )
            raise ValueError(f"Modelde {kisaca(sinif)} diye bir sınıf yok. {secenekler}")
        # İkiden çok sınıf varken biri seçilmemişse her satırda, modelin o satır için seçtiği sınıf açıklanır.
        self.satira_gore = sinif is None and len(self.siniflar) > 2
        self.sinif_no = len(self.siniflar) - 1 if sinif is None else self.siniflar.index(sinif)
        self._siniflandiriciyi_yokla()

    @property
    def sinif(self) -> Any:
        """Açıklanan sınıf; sınıflandırıcı olmayan modelde `None`."""
        return self.siniflar[self.sinif_no] if self.siniflar else None

    def cercevele(self, satirlar: Any) -> Cerceve:
        """Kullanıcının verdiği satırlar."""
        self._seyregi_reddet(satirlar)
        return self.kalip.cercevele(satirlar)

    def siniflara_ayir(self, satirlar: Tablo) -> Iterator[tuple["KaraKutu", Tamsayilar]]:
        """Açıklanan her sınıf için, onu açıklayan kutu ve ona düşen satırların numaraları."""
        if not self.satira_gore:
            yield self, np.arange(satir_sayisi(satirlar))
            return
        secilen = self.sinif_numaralari(puanla(self.tahmin, satirlar))
        for no in np.unique(secilen).tolist():
            yield self.benzeri(sinif_no=no), np.flatnonzero(secilen == no)

    def benzeri(self, **degisenler: Any) -> "KaraKutu":
        """Aynı modelin, başka bir sınıfını ya da ölçeğini açıklayan kutu."""
        kutu = object.__new__(KaraKutu)
        vars(kutu).update(vars(self), **degisenler)
        return kutu

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "arayuz": None}  # Arayüzün işlevleri saklanamaz; modelden yeniden kurulur.

    def __setstate__(self, durum: dict[str, Any]) -> None:
        vars(self).update(durum, arayuz=modeli_tani(durum["_model"]))
        self._siniflandiriciyi_yokla()

    def sinif_secilmis_olmali(self, yontem: str) -> None:
        """Bütün satırlara birden bakan bir yöntem, her satırda başka bir sınıfı açıklayamaz."""
        if self.satira_gore:
            raise ValueError(
                f"{yontem} tek bir sınıf için hesaplanır; `Aciklayici(..., sinif=...)` ile birini seçin. "
                f"Sınıflar: {ad_listesi(self.siniflar)}."
            )

    def sinif_numaralari(self, etiketler: Dizi) -> Tamsayilar:
        """Her etiketin sınıflar arasındaki yeri; sınıf olmayan etiket için -1."""
        yerler, farklilar = pd.factorize(etiketler)
        numara = {sinif: no for no, sinif in enumerate(self.siniflar)}
        return np.asarray(np.array([*(numara.get(etiket, -1) for etiket in farklilar.tolist()), -1])[yerler])

    def tahmin(self, tablo: Tablo) -> Any:
        """Modelin kendi yanıtı: sınıflandırıcıda sınıf, ötekilerde sayı."""
        return self.sor(self.arayuz.tahmin, tablo)

    def karar(self, tablo: Tablo) -> Any:
        """Sınıflandırıcı, açıklanan sınıfı mı seçiyor?"""
        return self.tahmin(tablo) == self.sinif

    def olasiliklar(self, tablo: Tablo) -> Sayilar:
        """Satır × sınıf biçiminde olasılıklar."""
        assert self.arayuz.olasilik
        p: Sayilar = self.sor(self.arayuz.olasilik, tablo)
        return p if p.ndim == 2 else np.column_stack([1 - p, p])

    def sinif_puanlari(self, tablo: Tablo) -> Sayilar:
        """Satır × sınıf biçiminde, seçilen ölçekteki puanlar."""
        if self.arayuz.olasilik and not self.ham_olcekte:
            return self.olasiliklar(tablo)
        if self.arayuz.ham:
            ham: Sayilar = self.sor(self.arayuz.ham, tablo)
            return ham if ham.ndim == 2 else np.column_stack([-ham, ham])
        if not self.arayuz.olasilik:
            return np.eye(len(self.siniflar))[self.sinif_numaralari(self.tahmin(tablo).ravel())]
        log_oran: Sayilar = logit(self.olasiliklar(tablo))
        if np.isinf(log_oran[:, self.sinif_no]).any():
            raise ValueError(
                'Model tam 0 ya da 1 olan olasılıklar veriyor; bunların log-oranı sonsuzdur. `olcek="ham"` vermeyin.'
            )
        return log_oran

    def puan(self, tablo: Tablo) -> Any:
        """Açıklanan sayı: sınıflandırıcıda açıklanan sınıfın puanı, ötekilerde tahminin kendisi ya da ham puan."""
        if self.siniflar:
            return self.sinif_puanlari(tablo)[:, self.sinif_no]
        return self.sor(self.arayuz.ham if self.ham_olcekte and self.arayuz.ham else self.arayuz.tahmin, tablo)

    def sinifin_adi(self) -> str:
        """Açıklanan sınıfın, cümle içindeki adı."""
        return "satırın tahmin edilen" if self.satira_gore else repr(self.sinif)

    def notlar(self) -> tuple[str, ...]:
        """Neyin açıklandığını söyleyen cümleler."""
        notlar = []
        if self.siniflar:
            baska = "; belirli bir sınıf için `sinif=` verin" if self.satira_gore else ""
            notlar.append(f"Puan, {self.sinifin_adi()} sınıfının {self._puanin_adi()}{baska}.")
        elif self.ham_olcekte:
            notlar.append("Puan, modelin ham puanı.")
        if self.kalip.atilanlar:
            notlar.append(f"Modelin değişkeni olmayan sütunlar alınmadı: {ad_listesi(self.kalip.atilanlar)}.")
        return tuple(notlar)

    def olasilik_islevi_mi(self) -> bool:
        """Model, eğitim satırlarında 0 ile 1 arasında ve yarının iki yanında puanlar veren bir işlev mi?"""
        if not self.arayuz.islev_mi:
            return False
        puanlar = sayisal_puanla(self.puan, seyrelt(self.egitim, _YOKLAMA))
        return bool(0 <= puanlar.min() <= 0.5 < puanlar.max() <= 1)

    def _puanin_adi(self) -> str:
        if self.arayuz.olasilik and not self.ham_olcekte:
            return "olasılığı"
        if self.arayuz.ham:
            return self.arayuz.hamin_adi
        return "log-oranı" if self.arayuz.olasilik else "seçilmesi (0 ya da 1)"

    def _siniflandiriciyi_yokla(self) -> None:
        """Modelin kendini nasıl tanıttığına değil, birkaç satırda ne yanıt verdiğine bakar."""
        if not self.siniflar:
            return
        sinanacak = self.arayuz.ham and len(self.siniflar) > 2 and (self.ham_olcekte or not self.arayuz.olasilik)
        satirlar = seyrelt(self.egitim, _YOKLAMA if sinanacak else 2)
        etiketler = self.tahmin(satirlar)
        if etiketler.size != satir_sayisi(satirlar):
            govde = "model.predict_proba(t)[:, 0]" if self.arayuz.olasilik else "model.predict(t)[:, 0]"
            raise okunamiyor("Model her satıra birden çok etiket veriyor.", govde)
        if sinanacak and self.arayuz.ham:
            ham = self.sor(self.arayuz.ham, satirlar)
            uyan = ham.shape[1:] == (len(self.siniflar),) and ham.argmax(1) == self.sinif_numaralari(etiketler.ravel())
            if np.mean(uyan) < 0.9:  # Öyleyse ham puanın sütunları sınıflara ait değildir.
                self.arayuz = replace(self.arayuz, ham=None)

    def _seyregi_reddet(self, tablo: Any) -> None:
        if hasattr(tablo, "toarray"):
            raise TypeError(
                "Seyrek (sparse) matris desteklenmiyor. Matrisi (`S`), modelin aynı puanları vereceği yoğun bir "
                f"diziye şöyle çevirin: {self.arayuz.seyrek_caresi}."
            )

    def sor(self, yontem: Callable[[Any], Any], tablo: Tablo) -> Any:
        """Modelin bir yöntemini çağırır; çağrı başarısız olursa tablodaki olası nedenleri söyler."""
        try:
            yanit = np.asarray(yontem(self._bicimle(self.kalip.kur(self.turet(tablo)))))
        except (KeyError, TypeError, ValueError) as hata:
            self.kalip.okumayi_denetle()
            if not isinstance(hata, KeyError) and (nedenler := self._olasi_nedenler(tablo)):
                ilk_satir = str(hata).partition("\n")[0]
                raise ValueError(f"Model bu kayıtları puanlayamadı ({ilk_satir}). {' '.join(nedenler)}") from hata
            raise
        if self.arayuz.islev_mi and yanit.dtype.kind in "OU":  # Metni sayıyla çarpmak hata vermez, metni yineler.
            self.kalip.okumayi_denetle()
        return yanit

    def _olasi_nedenler(self, tablo: Tablo) -> list[str]:
        sutunlar = self.kalip.sutunlar
        nedenler = []
        for ad in self.kalip.kategorik:
            kodlar = np.setdiff1d(tablo.get(ad, []), self.kalip.egitim[ad]).astype(np.intp)
            if yeniler := [etiket for etiket in sutunlar[ad].goster(kodlar) if etiket is not None]:
                nedenler.append(f"{ad!r} sütunundaki {ad_listesi(yeniler)} eğitim tablosunda yok; yazılışına bakın.")
        if boslar := [ad for ad, dizi in tablo.items() if sutunlar[ad].bos_mu(dizi).any()]:
            nedenler.append(
                f"Şu sütunlarda boş hücreler var: {ad_listesi(boslar)}. Sorun buysa o satırları atın (`dropna()`) ya "
                "da modele bir `SimpleImputer` adımı ekleyin."
            )
        if sonsuzlar := [ad for ad, dizi in tablo.items() if dizi.dtype.kind == "f" and np.isinf(dizi).any()]:
            nedenler.append(f"Şu sütunlarda sonsuz (inf) değerler var: {ad_listesi(sonsuzlar)}.")
        return nedenler

    def turet(self, tablo: Tablo) -> Tablo:
        """Türetilmiş sütunları yeniden hesaplanmış tablo."""
        adet = satir_sayisi(tablo)
        # Sırası gelmemiş türetilmiş sütunların yerinde, kalıbı bozmayan geçici bir değer durur.
        tablo = {**tablo, **{ad: np.repeat(self.kalip.egitim[ad][:1], adet) for ad in self.turetilen}}
        for ad, islev in self.turetilen.items():
            degerler: Dizi = islev(self.kalip.kur(tablo))
            if np.shape(degerler) != (adet,):
                raise ValueError(f"{ad!r} sütununu türeten işlev satır başına bir değer döndürmeli.")
            tablo[ad] = self.kalip.sutunlar[ad].oku(degerler)
        return tablo

    def _bicimle(self, kurulan: Any) -> Any:
        """Model adlı bir tabloyla eğitilmişken eldeki tablo adsızsa (ya da tersiyse) tabloyu çevirir."""
        kalip = self.kalip
        adlar = self._adlar
        if adlar is None and kalip.adli and self.arayuz.sutun_sayisi is not None:
            return (pd.DataFrame(kurulan) if kalip.tablo_turu is dict else kurulan).to_numpy()
        if adlar is None or (kalip.adli and kalip.tablo_turu is not dict and adlar == list(kalip.sutunlar)):
            return kurulan
        return pd.DataFrame(dict(zip(adlar, Cerceve(kurulan).values(), strict=True)))


def _tablodaki_yazilislari(adlar: list[str], cerceve: Cerceve) -> list[str]:
    """Bazı modeller, sütun adlarındaki boşlukları alt çizgiye çevirerek saklar."""
    alt_cizgili = {ad.replace(" ", "_"): ad for ad in cerceve}
    return [ad if ad in cerceve.etiketler else alt_cizgili.get(ad, ad) for ad in adlar]
