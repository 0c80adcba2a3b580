"""Açıklama yöntemlerini kullanıcının kendi modeline ve tablosuna, güvenli varsayılanlarla uygulayan sınıf."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from ders.girdi import Cerceve
from ders.gosterim.metin import basilabilir
from ders.temel import OKUMA_ESIGI, Tablo, kisaca, tamsayi_denetle
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.karsi_olgu.olgular import KarsiOlgu, karsi_olgular
from ders.yorumlama.karsi_olgu.secenekler import Kisitlar
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.katki.paylastirici import Paylastirici
from ders.yorumlama.kuresel.adillik import Adillik, adilligi_olc
from ders.yorumlama.kuresel.alt_gruplar import TUMU, alt_gruplari_kur
from ders.yorumlama.kuresel.bagimlilik import KismiBagimlilik
from ders.yorumlama.kuresel.birikimli import BirikimliEtki, birikimli_etki
from ders.yorumlama.kuresel.denetim import Denetim, denetle
from ders.yorumlama.kuresel.gercek import gercek_degerler, olcumu_sec
from ders.yorumlama.kuresel.iki_sutun import IkiSutunluBagimlilik, iki_sutunlu_bagimlilik
from ders.yorumlama.kuresel.izgara import Izgara, modelin_bagimliligi, oyuncunun_izgarasi
from ders.yorumlama.kuresel.olcut import Olcut
from ders.yorumlama.kuresel.onem import Onem, onemi_olc
from ders.yorumlama.oyuncular import gosterge_gruplari, oyunculari_kur
from ders.yorumlama.yerel.dogrusal import DogrusalVekil, dogrusal_vekil
from ders.yorumlama.yerel.komsular import KomsuUretici
from ders.yorumlama.yerel.taze import taze_vekil
from ders.yorumlama.yerel.vekil import Vekil

# `Aciklayici` yöntemlerinde `komsu` değerinin üst sınırı.
EN_COK_KOMSU = 20_000
# `Aciklayici.dogrusal_vekil` yönteminde `genislik` değerinin üst sınırı.
EN_COK_GENISLIK = 3


class Aciklayici:
    """Eğitilmiş bir modelin kararlarını açıklar.

    - `model`: eğitilmiş bir scikit-learn (`Pipeline` de olur), LightGBM, XGBoost, CatBoost ya da statsmodels modeli,
      bir `KarisimModeli` ya da tablo alıp her satırı için bir puan döndüren işlev. İşleve, `egitim` ile aynı türde
      tablolar verilir.
    - `egitim`: modelin eğitildiği pandas, Polars ya da NumPy tablosu. Model sütun adlarını biliyorsa fazla sütunlar
      (etiket gibi) atlanır; bilmiyorsa ya da bir işlevse onları siz çıkarın.
    - `taban`: bir ya da daha çok taban kayıt; hepsi kullanılır. Verilmezse taban, `egitim` tablosunun tamamıdır. Bu
      pahalıysa paylar `TABAN_ORNEKLEMI` satırlık bir örneklemden kestirilir ve `hata`, bunu da kapsar.
    - `sinif`: puanı açıklanacak sınıf ya da küme. Verilmezse iki sınıflı modelde ikincisi (aykırı değer modelinde
      aykırılık), daha çok sınıflı modelde her satırda, modelin o satır için seçtiği sınıf açıklanır.
    - `olcek`: `"olasilik"` ise puan, model olasılık veriyorsa sınıfın olasılığıdır. `"ham"` ise log-oran ya da
      modelin ham puanıdır; gradyan artırmalı (boosting) bir sınıflandırıcıda ağaçların toplamı budur.
    - `gruplar`: birlikte değişip tek sütun sayılacak sütunlar; örneğin `{"konum": ["enlem", "boylam"]}`. Aynı
      kategorik sütundan üretilmiş gösterge (one-hot) sütunları kendiliğinden gruplanır; boş sözlük bunu kapatır.
    - `turetilen`: türetilmiş sütunlar ve onları hesaplayan işlevler; örneğin `{"oran": lambda t: t["a"] / t["b"]}`.
      Bunlar pay almaz, değiştirilen her kayıtta yeniden hesaplanır.
    - `tohum`: taban örneklemini, komşuları, koalisyonları ve karıştırmaları belirler.

    Ortak argümanlar:

    - `satirlar`: bir tablo ya da tek bir satır (sözlük, `Series`). Sütunlar adlarıyla eşlenir.
    - `alt_gruplar`: `satirlar` içindeki bir sütunun adı, böyle adların listesi, ayrı bir sütun ya da alt grubun
      adından maskesine giden bir sözlük. Sütunun her değeri bir alt grup olur; çok değerli sayı sütunu
      çeyreklerine ayrılır.

    pandas sütunu olarak verilen maskeler ve gerçek değerler, satırlarla dizinlerine (index) göre eşlenir. Satırların
    dizini sonuçlarda da korunur.

    >>> import pandas as pd
    >>> from ders import Aciklayici
    >>> egitim = pd.DataFrame({"yas": [20, 40, 60], "gelir": [1.0, 2.0, 6.0]})
    >>> aciklayici = Aciklayici(lambda t: 2 * t["gelir"], egitim, taban={"yas": 0, "gelir": 0})
    >>> print(aciklayici)
    Açıklanan sütunlar: yas, gelir.
    """

    def __init__(
        self,
        model: Any,
        egitim: Any,
        *,
        taban: Any = None,
        sinif: Any = None,
        olcek: Literal["olasilik", "ham"] = "olasilik",
        gruplar: Mapping[str, Sequence[Any]] | None = None,
        turetilen: Mapping[Any, Callable[[Any], Any]] | None = None,
        tohum: int = 0,
    ) -> None:
        self._tohum = tamsayi_denetle("tohum", tohum, en_az=0)
        if not isinstance(gruplar or {}, Mapping) or not isinstance(turetilen or {}, Mapping):
            raise TypeError(
                '`gruplar` ve `turetilen` birer sözlük olmalı: `gruplar={"konum": ["enlem", "boylam"]}`, '
                '`turetilen={"oran": lambda t: t["a"] / t["b"]}`.'
            )
        self._model = KaraKutu(model, egitim, sinif, turetilen or {}, olcek)
        self._kalip = kalip = self._model.kalip
        egitim = self._model.egitim

        verilen = {
            str(g): [kalip.cerceve.ad(u) for u in ([uyeler] if isinstance(uyeler, str) else uyeler)]
            for g, uyeler in (gruplar or {}).items()
        }
        haric = {*kalip.kategorik, *(ad for uyeler in verilen.values() for ad in uyeler)}
        bulunan = {} if gruplar is not None and not gruplar else gosterge_gruplari(egitim, haric)
        self._oyuncular = oyunculari_kur(egitim, bulunan | verilen)
        self._notlar = self._model.notlar()
        if bulunan:
            self._notlar += (f"Gösterge sütunları tek sütun sayıldı: {', '.join(bulunan)}.",)

        taban = None if taban is None else self._oku(taban)[1]
        self._paylastirici = Paylastirici(self._model, self._oyuncular, bulunan | verilen, taban, tohum)
        self._uretici: KomsuUretici | None = None

    @property
    def sutunlar(self) -> list[str]:
        """Açıklanan sütunların ve sütun gruplarının adları."""
        return list(self._oyuncular)

    def __repr__(self) -> str:
        return basilabilir("\n".join([f"Açıklanan sütunlar: {', '.join(self.sutunlar)}.", *self._notlar]))

    def katki(self, satirlar: Any, butce: int | None = None, *, tam: bool = False) -> Katki:
        """Katkı payları (Shapley değerleri): toplamları, satırın puanı eksi taban puanıdır.

        Puan ağaçların toplamıysa paylar ağaçlardan hesaplanır: scikit-learn'ün ağaçları, ormanları ve gradyan artırma
        modelleri, LightGBM ve XGBoost; sütunları tek tek dönüştüren bir `Pipeline` içinde de. Okunan ağaçlar modelin
        kendi puanlarını vermiyorsa kullanılmaz.

        Öteki modellerde, koalisyon sayısı ile taban kayıt sayısının çarpımı `TAM_HESAP_SINIRI` değerini aşmıyorsa bütün
        koalisyonlar puanlanır. Aşıyorsa paylar `VARSAYILAN_BUTCE` koalisyonla (çok geniş tabloda daha fazlasıyla)
        kestirilir. Koalisyonlar ya da taban örneklendiyse standart hatalar da verilir.

        - `butce`: ağaçlar okunmaz; satır başına en çok bu kadar koalisyon puanlanır.
        - `tam`: uzun sürse de koalisyonlar örneklenmez. Ağaçlar okunamıyorsa en çok `EN_COK_TAM_OYUNCU` sütunla
          kullanılabilir. Tabanın da örneklenmemesi için `Aciklayici(..., taban=egitim)` verin.

        >>> print(aciklayici.katki({"gelir": 5, "yas": 30}).paylar)
        [[ 0. 10.]]
        """
        cerceve, tablo = self._oku(satirlar)
        return self._tamamla(self._paylastirici.katki(tablo, butce, tam=tam), cerceve)

    def tek_bozma(self, satirlar: Any) -> Katki:
        """Tek özniteliği bozma: yalnızca bir sütun taban kayıtlardan alınınca satırın puanındaki ortalama düşüş.

        Her sütun için ayrı hesaplanır. Katkı paylarının tersine, bu değerlerin toplamı puan farkını vermeyebilir.

        >>> print(aciklayici.tek_bozma(egitim).ilk_sutun)
        ['gelir' 'gelir' 'gelir']
        """
        cerceve, tablo = self._oku(satirlar)
        return self._tamamla(self._paylastirici.tek_bozma(tablo), cerceve)

    def vekil(self, satirlar: Any, komsu: int = 1000, *, esik: float | Literal["ortanca"] | None = None) -> Vekil:
        """Vekil model: her satırın komşuluğunda, modelin kararlarını en iyi taklit eden tek bölme.

        - `komsu`: bölmenin seçildiği komşu sayısı; en çok `EN_COK_KOMSU`. Sadakat, seçimde kullanılmamış bir o kadar
          taze komşuda ölçülür. Komşularda değiştirilen her değer eğitim tablosundan alınır.
        - `esik`: puanı bunu aşan komşuda karar 1 sayılır; `"ortanca"` verilirse eşik, komşuların ortanca puanıdır.

        `esik` verilmezse karar şu durumlarda 1'dir: sınıflandırıcı, açıklanan sınıfı seçiyorsa; olasılık veren bir
        işlevde puan $1/2$ değerini aşıyorsa; öteki modellerde puan, komşuların ortalamasını aşıyorsa.

        Bir bölmenin kural sayılması için satırın kendi kararını doğru söylemesi, çoğunluk kuralının hatalarının en az
        `EN_AZ_KAZANC` kadarlık bir payını gidermesi ve kazancının rastlantıyla açıklanamaması gerekir. Satırın
        yakınında böyle bir bölme yoksa komşuluk, iki kararı da içine alacak biçimde adım adım genişletilir; sonuçtaki
        `genislik` nerede durulduğunu söyler. Hiçbir genişlikte kural çıkmazsa açıklama boş kalır.

        >>> print(aciklayici.vekil(egitim[1:2], esik=10).kural)
        ['gelir < 6 ise 0, değilse 1']
        """
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        if self._uretici is None or self._uretici.adet != komsu:
            self._uretici = KomsuUretici(self._kalip, self._oyuncular, komsu, self._tohum)
        cerceve, tablo = self._oku(satirlar)
        return replace(taze_vekil(self._model, tablo, self._uretici, self._oyuncular, esik), dizin=cerceve.dizin)

    def dogrusal_vekil(self, satirlar: Any, komsu: int = 1000, *, genislik: float = 0.5) -> DogrusalVekil:
        """Doğrusal vekil (LIME): her satırın çevresinde puana uydurulan, yakın komşulara ağırlık veren doğrusal model.

        - `komsu`: katsayıların kestirildiği komşu sayısı; en çok `EN_COK_KOMSU`. Sadakat, bir o kadar taze komşuda
          ölçülür.
        - `genislik`: sayılara eklenen gürültünün büyüklüğü, sütunun standart sapması cinsinden. Komşular eğitim
          tablosunun aralığından taşmaz, tamsayılar tamsayı kalır.

        Katsayı bir eğimdir, katkı payı değildir: sütun artarsa puanın ne olacağını söyler, puanın buraya nasıl
        geldiğini söylemez.

        >>> print(aciklayici.dogrusal_vekil(egitim[1:2]).ilk_sutun)
        ['gelir']
        """
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        if not (isinstance(genislik, Real) and 0 < float(genislik) <= EN_COK_GENISLIK):
            raise ValueError(f"`genislik` 0'dan büyük, en çok {EN_COK_GENISLIK} olmalı; {kisaca(genislik)} verildi.")
        cerceve, tablo = self._oku(satirlar)
        vekil = dogrusal_vekil(self._model, tablo, self._oyuncular, komsu, float(genislik), self._tohum)
        return replace(vekil, dizin=cerceve.dizin)

    def karsi_olgu(
        self,
        satirlar: Any,
        *,
        sabit: Any = None,
        aralik: Mapping[Any, Any] | None = None,
        yon: Mapping[Any, str] | None = None,
        esik: float | None = None,
    ) -> KarsiOlgu:
        """Karşı olgu: her satırda kararı çeviren değişiklik. En az sütuna dokunanlardan en küçüğü aranır.

        - `sabit`: değişemeyecek sütunlar ya da gruplar.
        - `aralik`: sütundan `(en az, en çok)` çiftine ya da izin verilen kategorilere giden bir sözlük. Bir uç `None`
          olabilir. Satırın kendi değeri aralığın dışındaysa o sütun da değiştirilir.
        - `yon`: sütundan `"artar"` ya da `"azalir"` sözüne giden bir sözlük; sütun yalnızca o yönde değişebilir.
        - `esik`: karar, puanın bunu aşması olur. Regresyon modelinde gereklidir.

        Yeni değerler eğitim tablosundan ya da verilen `aralik` içinden gelir; her kayıt modele doğrulatılır. Arama,
        satır başına `EN_COK_KARSI_OLGU_ADAYI` adayla sınırlıdır; bulduğundan daha küçük bir değişiklik var olabilir.
        Çok sınıflı modelde `sinif` verilmişse satır o sınıfa girer ya da ondan çıkar; verilmemişse kendi sınıfından
        çıkar.

        >>> print(aciklayici.karsi_olgu(egitim[:1], sabit=["yas"], esik=3).kayitlar)
           yas  gelir
        0   20    2.0
        """
        kisitlar = Kisitlar(self._kalip, self._oyuncular, sabit, aralik, yon)
        cerceve, tablo = self._oku(satirlar)
        sonuc = karsi_olgular(self._model, tablo, self._oyuncular, kisitlar, esik, self._tohum)
        if isinstance(sonuc.kayitlar, pd.DataFrame) and cerceve.dizin is not None:
            sonuc.kayitlar.index = cerceve.dizin
        return replace(sonuc, dizin=cerceve.dizin)

    def onem(
        self, satirlar: Any, gercek: Any, *, olcut: Olcut | None = None, tekrar: int = 10, alt_gruplar: Any = None
    ) -> Onem:
        """Permütasyon önemi: bir sütun karıştırılınca ölçütteki kötüleşme. Modelin eğitimde görmediği satırları verin.

        - `gercek`: satırların gerçek değerleri ya da `satirlar` içinde onları taşıyan sütunun adı.
        - `olcut`: gerçek değerlerden ve tahminlerden bir başarı ya da kayıp hesaplayan işlev. Puan kabul ediyorsa
          (`roc_auc_score`, `log_loss`) olasılıklar, etmiyorsa (`f1_score`) etiketler verilir. Verilmezse olasılık veren
          modelde Brier skoru, yalnızca ham puan veren sınıflandırıcıda AUC, regresyonda belirleme katsayısı kullanılır.
        - `tekrar`: her sütunun kaç kez karıştırılacağı; en çok `EN_COK_TEKRAR`.

        >>> print(aciklayici.onem(egitim, [2, 5, 11]).siralama)
        ['gelir', 'yas']
        """
        cerceve, tablo = self._oku(satirlar)
        olcum = olcumu_sec(self._model, gercek_degerler(gercek, cerceve), olcut)
        gruplar = alt_gruplari_kur(alt_gruplar, cerceve, self._kalip)
        sonuc = onemi_olc(olcum, tablo, self._oyuncular, tekrar, self._tohum, gruplar)
        iyisi = "büyüğü" if olcum.yon > 0 else "küçüğü"
        olcutu = f"Ölçüt: {olcum.ad}; {iyisi} iyidir. Taban, her satıra aynı yanıtı vermektir."
        return replace(sonuc, aciklama=(olcutu, *self._egitimde_olculduyse(tablo)))

    def kismi_bagimlilik(
        self, sutun: Any, satirlar: Any = None, *, izgara: Any = None, nokta: int = 20, alt_gruplar: Any = None
    ) -> KismiBagimlilik | IkiSutunluBagimlilik:
        """Bir sütunun ya da gösterge grubunun kısmi bağımlılığı ve bireysel eğrileri; iki sütun verilirse ortak yüzeyi.

        - `sutun`: sütunun ya da grubun adı (NumPy tablosunda sütunun numarası) ya da böyle iki adın listesi.
        - `satirlar`: eğrileri hesaplanacak satırlar; verilmezse eğitim tablosu.
        - `izgara`: sütuna sırayla verilecek değerler; iki sütun için iki liste. Verilmezse eğitim tablosundaki
          değerlerden, bütün aralığı kaplayan en çok `nokta` tanesi (kategorilerde hepsi) seçilir.

        >>> print(aciklayici.kismi_bagimlilik("gelir").ortalama)
        [ 2.  4. 12.]
        >>> print(aciklayici.kismi_bagimlilik(["gelir", "yas"]).ortalama[:, 0])
        [ 2.  4. 12.]
        """
        if isinstance(sutun, list) and len(sutun) == 1:
            sutun = sutun[0]
        if not isinstance(sutun, list | tuple) or sutun in list(self._kalip.cerceve.etiketler.values()):
            tek = self._izgara(sutun, izgara, nokta)
            cerceve, tablo = self._oku_ya_da_egitim(satirlar)
            sonuc = modelin_bagimliligi(self._model, tablo, tek, alt_gruplari_kur(alt_gruplar, cerceve, self._kalip))
            return replace(sonuc, aciklama=self._notlar, dizin=cerceve.dizin)
        izgaralar = [None, None] if izgara is None else izgara
        if len(sutun) != 2 or np.isscalar(izgaralar) or len(izgaralar) != 2 or alt_gruplar is not None:
            raise ValueError(
                "Tek bir sütunun ya da iki sütunun adını verin. İki sütunda `izgara` da iki liste olmalı; "
                "`alt_gruplar` yerine o grubun satırlarını verin."
            )
        ilk, ikinci = (self._izgara(ad, degerler, nokta) for ad, degerler in zip(sutun, izgaralar, strict=True))
        return iki_sutunlu_bagimlilik(self._model, self._oku_ya_da_egitim(satirlar)[1], ilk, ikinci)

    def ale(self, sutun: Any, satirlar: Any = None, *, dilim: int = 20) -> BirikimliEtki:
        """Birikimli yerel etki (ALE). Sütunlar birbiriyle ilişkiliyken kısmi bağımlılığın yerine kullanın.

        - `sutun`: sütunun ya da gösterge grubunun adı.
        - `satirlar`: etkinin ölçüleceği satırlar; verilmezse eğitim tablosu.
        - `dilim`: sayı sütunu, aşağı yukarı eşit sayıda satır taşıyan en çok bu kadar dilime ayrılır.

        >>> print(aciklayici.ale("gelir").etki)
        [-4. -2.  6.]
        """
        izgara = self._izgara(sutun, None, 2)
        return birikimli_etki(self._model, self._oku_ya_da_egitim(satirlar)[1], izgara, dilim)

    def adillik(self, satirlar: Any, gercek: Any, alt_gruplar: Any, *, esik: float | None = None) -> Adillik:
        """Her alt grupta seçilme, yanlış pozitif ve yanlış negatif oranları ile kalibrasyon; hepsi güven aralığıyla.

        - `gercek`: satırların gerçek değerleri ya da `satirlar` içinde onları taşıyan sütunun adı.
        - `esik`: karar, puanın bunu aşması olur. Verilmezse modelin kendi kararı ölçülür.

        Modelin eğitimde görmediği satırları verin. Grupları belirleyen sütunun modele girmiş olması gerekmez.

        >>> print(aciklayici.adillik(egitim, [0, 0, 1], "yas", esik=3).secilme.deger.round(2))
        [0.67 0.   1.   1.  ]
        """
        cerceve, tablo = self._oku(satirlar)
        gruplar = alt_gruplari_kur(alt_gruplar, cerceve, self._kalip)
        sonuc = adilligi_olc(self._model, tablo, gercek_degerler(gercek, cerceve), gruplar, esik)
        return replace(sonuc, aciklama=(*sonuc.aciklama, *self._egitimde_olculduyse(tablo)))

    def denetle(
        self,
        satirlar: Any,
        alt_gruplar: Any = None,
        *,
        butce: int | None = None,
        komsu: int = 1000,
        okuma_esigi: int = OKUMA_ESIGI,
    ) -> Denetim:
        """`vekil`, `katki` ve `tek_bozma` yöntemlerini çalıştırır; sadakati ve ayrışmayı her alt grup için verir.

        - `butce`, `komsu`: `katki` ve `vekil` yöntemlerine aktarılır.
        - `okuma_esigi`: bundan az satırı olan alt grubun sonucu yazılır, ama yorumlanmamalıdır.

        >>> print(aciklayici.denetle(egitim, "yas").grup)
        ['tümü' 'yas = 20' 'yas = 40' 'yas = 60']
        """
        cerceve = self._model.cercevele(satirlar)
        gruplar = {TUMU: np.ones(cerceve.satir, dtype=bool), **alt_gruplari_kur(alt_gruplar, cerceve, self._kalip)}
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        katki = self.katki(satirlar, butce)
        bozma = self.tek_bozma(satirlar)
        return denetle(self.vekil(satirlar, komsu), katki, gruplar, bozma=bozma, okuma_esigi=okuma_esigi)

    def _oku(self, satirlar: Any) -> tuple[Cerceve, Tablo]:
        cerceve = self._model.cercevele(satirlar)
        return cerceve, self._kalip.oku(cerceve, self._model.turetilen)

    def _oku_ya_da_egitim(self, satirlar: Any) -> tuple[Cerceve, Tablo]:
        return (self._kalip.cerceve, self._model.egitim) if satirlar is None else self._oku(satirlar)

    def _egitimde_olculduyse(self, tablo: Tablo) -> tuple[str, ...]:
        if not all(np.array_equal(tablo[ad], x, equal_nan=True) for ad, x in self._model.egitim.items()):
            return ()
        return ("Ölçüm `egitim` satırlarında yapıldı; model onları ezberlemiş olabilir. Görmediği satırları verin.",)

    def _izgara(self, sutun: Any, degerler: Any, nokta: int) -> Izgara:
        return oyuncunun_izgarasi(self._kalip, self._oyuncular, self._kalip.cerceve.ad(sutun), degerler, nokta)

    def _tamamla(self, katki: Katki, cerceve: Cerceve) -> Katki:
        aciklama = (*katki.aciklama, *self._notlar)
        return replace(katki, degerler=self._kalip.goster(katki.degerler), aciklama=aciklama, dizin=cerceve.dizin)
