"""Kullanıcının modelini, yöntemlerin beklediği puan ve karar işlevlerine çevirme."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ders.girdi import Cerceve, Kalip
from ders.temel import Dizi, Tablo, ad_listesi, kisaca, satir_sayisi
from ders.yorumlama.kara_kutu.kitapliklar import modeli_tani
from ders.yorumlama.kara_kutu.partiler import sayisal_puanla


class KaraKutu:
    """Eğitilmiş bir scikit-learn modeli ya da bir işlev ve ona verilecek tabloların kalıbı.

    `turetilen`, sütun adından o sütunu tablodan yeniden hesaplayan işleve giden bir sözlüktür.
    """

    def __init__(self, model: Any, egitim: Any, sinif: Any, turetilen: Mapping[Any, Callable[[Any], Any]]) -> None:
        self._arayuz = modeli_tani(model)
        self.kalip = Kalip(egitim, self._arayuz.adlar)
        if self._arayuz.sutun_sayisi not in (None, len(self.kalip.sutunlar)):
            raise ValueError(
                f"Model {self._arayuz.sutun_sayisi} sütunla eğitilmiş, ama tabloda {len(self.kalip.sutunlar)} sütun "
                f"var ({ad_listesi(self.kalip.sutunlar)}). Etiket sütunu tabloda kaldıysa çıkarın; `fit` çağrısına "
                "verdiğiniz sütunları aynı sırayla verin."
            )
        self.turetilen = {self.kalip.cerceve.ad(etiket): islev for etiket, islev in turetilen.items()}
        if bilinmeyen := self.turetilen.keys() - self.kalip.sutunlar.keys():
            raise ValueError(f"`turetilen` içindeki {ad_listesi(bilinmeyen)} modelin sütunları arasında yok.")
        self.siniflar = self._arayuz.siniflar
        if sinif is not None and not (isinstance(sinif, Hashable) and sinif in self.siniflar):
            secenekler = (
                f"Sınıflar: {ad_listesi(self.siniflar)}." if self.siniflar else "Model bir sınıflandırıcı değil."
            )
            raise ValueError(f"Modelde {kisaca(sinif)} diye bir sınıf yok. {secenekler}")
        self._sinif_no = len(self.siniflar) - 1 if sinif is None else self.siniflar.index(sinif)
        self.sinif = self.siniflar[self._sinif_no] if self.siniflar else None

    def tahmin(self, tablo: Tablo) -> Any:
        """Modelin kendi yanıtı: sınıflandırıcıda sınıf, ötekilerde sayı."""
        return self._sor(self._arayuz.tahmin, tablo)

    def karar(self, tablo: Tablo) -> Any:
        """Sınıflandırıcı, açıklanan sınıfı mı seçiyor?"""
        return self.tahmin(tablo) == self.sinif

    def puan(self, tablo: Tablo) -> Any:
        """Sınıflandırıcıda açıklanan sınıfın olasılığı (yoksa karar işlevi), ötekilerde tahminin kendisi."""
        if self._arayuz.sinif_puanlari is None:
            return self.karar(tablo) if self.siniflar else self.tahmin(tablo)
        yanit = self._sor(self._arayuz.sinif_puanlari, tablo)
        # İki sınıflı karar işlevi tek sütundur ve ikinci sınıfa doğru artar.
        return yanit[:, self._sinif_no] if yanit.ndim == 2 else yanit if self._sinif_no else -yanit

    def notlar(self) -> tuple[str, ...]:
        """Neyin açıklandığını söyleyen cümleler."""
        notlar = []
        if self.siniflar:
            baska = "; başka bir sınıf için `sinif=` verin" if len(self.siniflar) > 2 else ""
            notlar.append(f"Puan, {self.sinif!r} sınıfının {self._arayuz.puanin_adi}{baska}.")
        if self.kalip.atilanlar:
            notlar.append(f"Modelin eğitiminde bulunmayan sütunlar alınmadı: {ad_listesi(self.kalip.atilanlar)}.")
        return tuple(notlar)

    def olasilik_islevi_mi(self, orneklem: Tablo) -> bool:
        """Model, eğitim satırlarında 0 ile 1 arasında ve yarının iki yanında puanlar veren bir işlev mi?"""
        if not self._arayuz.islev_mi:
            return False
        puanlar = sayisal_puanla(self.puan, orneklem)
        return bool(0 <= puanlar.min() <= 0.5 < puanlar.max() <= 1)

    def _sor(self, yontem: Callable[[Any], Any], tablo: Tablo) -> Any:
        try:
            yanit = np.asarray(yontem(self._ver(tablo)))
        except (KeyError, TypeError, ValueError) as hata:
            self.kalip.okumayi_denetle()
            if not isinstance(hata, KeyError) and (nedenler := self._olasi_nedenler(tablo)):
                ilk_satir = str(hata).partition("\n")[0]
                raise ValueError(f"Model bu kayıtları puanlayamadı ({ilk_satir}). {' '.join(nedenler)}") from hata
            raise
        if self._arayuz.islev_mi and yanit.dtype.kind in "OU":  # Metni sayıyla çarpmak hata vermez, metni yineler.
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

    def _ver(self, tablo: Tablo) -> Any:
        """Modele verilecek tablo: türetilmiş sütunlar yeniden hesaplanmış, türü modelin beklediği tür."""
        adet = satir_sayisi(tablo)
        # Sırası gelmemiş türetilmiş sütunların yerinde, kalıbı bozmayan geçici bir değer durur.
        tablo = {**tablo, **{ad: np.repeat(self.kalip.egitim[ad][:1], adet) for ad in self.turetilen}}
        for ad, islev in self.turetilen.items():
            degerler: Dizi = islev(self.kalip.kur(tablo))
            if np.shape(degerler) != (adet,):
                raise ValueError(f"{ad!r} sütununu türeten işlev satır başına bir değer döndürmeli.")
            tablo[ad] = self.kalip.sutunlar[ad].oku(degerler)
        return self._bicimle(self.kalip.kur(tablo))

    def _bicimle(self, kurulan: Any) -> Any:
        """Model adlı bir tabloyla eğitilmişken eldeki tablo adsızsa (ya da tersiyse) tabloyu çevirir."""
        kalip = self.kalip
        adlar = self._arayuz.adlar
        if adlar is None and kalip.adli and self._arayuz.sutun_sayisi is not None:
            return (pd.DataFrame(kurulan) if kalip.tablo_turu is dict else kurulan).to_numpy()
        if adlar is None or (kalip.adli and kalip.tablo_turu is not dict and adlar == list(kalip.sutunlar)):
            return kurulan
        return pd.DataFrame(dict(zip(adlar, Cerceve(kurulan).values(), strict=True)))
