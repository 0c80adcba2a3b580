"""Açıklama yöntemlerini kullanıcının kendi modeline ve tablosuna, güvenli varsayılanlarla uygulayan sınıf."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ders.girdi.ayar import tamsayi_denetle
from ders.girdi.dizin import pandas_dizini, satirlarla_esle
from ders.turler import Tablo
from ders.veri.alt_grup import OKUMA_ESIGI
from ders.veri.tablo import satir_sayisi
from ders.yorumlama.alt_grup import TUMU
from ders.yorumlama.bagimlilik import KismiBagimlilik
from ders.yorumlama.denetim import Denetim, denetle
from ders.yorumlama.gostergeler import gosterge_gruplari
from ders.yorumlama.istek import alt_gruplari_kur, bagimliligi_hesapla, karar_kurali, olcumu_kur
from ders.yorumlama.kestirim import kestirilen_katki
from ders.yorumlama.komsu import KomsuUretici
from ders.yorumlama.model import Model
from ders.yorumlama.onem import Olcut, Onem, permutasyon_onemi
from ders.yorumlama.orneklem import dengeli_orneklem
from ders.yorumlama.paylar import Katki
from ders.yorumlama.puanlama import oyunculari_kur
from ders.yorumlama.shapley import tam_katki, tek_bozma
from ders.yorumlama.taze_vekil import TazeVekil
from ders.yorumlama.vekil import Vekil

# `Aciklayici` için `taban` verilmezse eğitim tablosundan taban kayıt olarak alınan en çok satır sayısı.
TABAN_ORNEKLEMI = 100
# Koalisyon sayısı × taban kayıt sayısı bunu aşmıyorsa `Aciklayici.katki`, `butce` verilmedikçe tam değerleri hesaplar.
TAM_HESAP_SINIRI = 2**19
# Paylar kestirilirken `butce` verilmemişse satır başına puanlanan koalisyon sayısı. Çok geniş tabloda artırılır.
VARSAYILAN_BUTCE = 1024
# `Aciklayici.vekil` ve `Aciklayici.denetle` yöntemlerinde `komsu` değerinin üst sınırı.
EN_COK_KOMSU = 20_000


class Aciklayici:
    """Eğitilmiş bir modelin kararlarını açıklar.

    - `model`: eğitilmiş bir scikit-learn modeli (sınıflandırıcı, regresyon modeli, `Pipeline`), bir `KarisimModeli`
      ya da tablo alıp her satırı için bir puan döndüren işlev. İşleve, `egitim` ile aynı türde tablolar verilir.
    - `egitim`: modelin eğitildiği pandas, Polars ya da NumPy tablosu. Model sütun adlarını biliyorsa fazla sütunlar
      (etiket gibi) atlanır; bilmiyorsa ya da bir işlevse onları siz çıkarın.
    - `taban`: bir ya da daha çok taban kayıt; hepsi kullanılır. Verilmezse `egitim` tablosundan en çok
      `TABAN_ORNEKLEMI` satırlık, her sütunda tablonun dağılımına benzeyen bir örneklem alınır.
    - `sinif`: puanı açıklanacak sınıf ya da küme; verilmezse sonuncusu. Puan, model olasılık veriyorsa o sınıfın
      olasılığıdır.
    - `gruplar`: birlikte değişip tek sütun sayılacak sütunlar; örneğin `{"konum": ["enlem", "boylam"]}`. Aynı
      kategorik sütundan üretilmiş gösterge (one-hot) sütunları kendiliğinden gruplanır; boş sözlük bunu kapatır.
    - `turetilen`: türetilmiş sütunlar ve onları hesaplayan işlevler; örneğin `{"oran": lambda t: t["a"] / t["b"]}`.
      Bunlar pay almaz, değiştirilen her kayıtta yeniden hesaplanır.
    - `tohum`: taban örneklemini, komşuları, koalisyonları ve karıştırmaları belirler.

    Yöntemlerde ortak olan parametreler:

    - `satirlar`: bir tablo ya da tek bir satır (sözlük, `Series`). Sütunlar adlarıyla eşlenir.
    - `alt_gruplar`: `satirlar` içindeki bir sütunun adı, böyle adların listesi ya da alt grubun adından maskesine
      giden bir sözlük. Sütunun her değeri bir alt grup olur; çok değerli sayı sütunu çeyreklerine ayrılır.

    pandas sütunu olarak verilen maskeler ve gerçek değerler, satırlarla dizinlerine (index) göre eşlenir.

    >>> import pandas as pd
    >>> from ders import Aciklayici
    >>> egitim = pd.DataFrame({"yas": [20, 40, 60], "gelir": [1.0, 2.0, 6.0]})
    >>> aciklayici = Aciklayici(lambda t: 2 * t["gelir"], egitim, taban={"yas": 0, "gelir": 0})
    >>> print(aciklayici.katki({"gelir": 5, "yas": 30}))
    satır  sütun   değer       pay
        0  gelir  5.0000  +10.0000
        0  yas        30   +0.0000
    Taban puanı 0.0000, satırın puanı 10.0000.
    Tam Shapley değerleri: 4 koalisyonun hepsi puanlandı.
    """

    def __init__(
        self,
        model: Any,
        egitim: Any,
        *,
        taban: Any = None,
        sinif: Any = None,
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
        self._model = Model(model, egitim, sinif, turetilen or {})
        self._cerceve = cerceve = self._model.cerceve
        self._egitim = {ad: x for ad, x in cerceve.egitim.items() if ad not in self._model.turetilen}

        verilen = {
            str(g): [cerceve.ad(u) for u in ([uyeler] if isinstance(uyeler, str) else uyeler)]
            for g, uyeler in (gruplar or {}).items()
        }
        haric = {*cerceve.kategorik, *(ad for uyeler in verilen.values() for ad in uyeler)}
        bulunan = {} if gruplar is not None and not gruplar else gosterge_gruplari(self._egitim, haric)
        self._gruplar = {**bulunan, **verilen}
        self._oyuncular = oyunculari_kur(self._egitim, self._gruplar)
        self._notlar = self._model.notlar()
        if bulunan:
            self._notlar += (f"Gösterge sütunları tek sütun sayıldı: {', '.join(bulunan)}.",)

        adet = satir_sayisi(self._egitim)
        self._orneklem = dengeli_orneklem(self._egitim, cerceve.kategorik, TABAN_ORNEKLEMI, tohum)
        self._taban = self._orneklem if taban is None else self._oku(taban)
        kaynak = f"dengeli bir örneklem ({TABAN_ORNEKLEMI} satır)" if adet > TABAN_ORNEKLEMI else "hepsi"
        self._taban_notu = (f"Taban: {adet} eğitim satırı içinden {kaynak}.",) if taban is None else ()
        self._uretici: KomsuUretici | None = None

    @property
    def sutunlar(self) -> list[str]:
        """Açıklanan sütunların ve sütun gruplarının adları."""
        return list(self._oyuncular)

    def __repr__(self) -> str:
        return "\n".join([f"Açıklanan sütunlar: {', '.join(self.sutunlar)}.", *self._notlar, *self._taban_notu])

    def katki(self, satirlar: Any, butce: int | None = None, *, tam: bool = False) -> Katki:
        """Katkı payları (Shapley değerleri): toplamları, satırın puanı eksi taban puanıdır.

        Koalisyon sayısı ile taban kayıt sayısının çarpımı `TAM_HESAP_SINIRI` değerini aşmıyorsa paylar tam olarak
        hesaplanır. Aşıyorsa `VARSAYILAN_BUTCE` koalisyonla (çok geniş tabloda daha fazlasıyla) kestirilir ve standart
        hataları da verilir. Şu iki parametreden biriyle seçimi kendiniz yapabilirsiniz:

        - `butce`: satır başına en çok bu kadar koalisyon puanlanır. Bütçe hepsine yetiyorsa paylar yine tamdır.
        - `tam`: uzun sürse de bütün koalisyonlar puanlanır. En çok `EN_COK_TAM_OYUNCU` sütunla kullanılabilir.
        """
        if tam and butce is not None:
            raise ValueError("`tam=True` bütün koalisyonları ister; `butce` ile birlikte verilemez.")
        d, oyun = len(self._oyuncular), (self._model.puan, self._oku(satirlar), self._taban)
        if tam or (butce is None and 2**d * satir_sayisi(self._taban) <= TAM_HESAP_SINIRI):
            return self._tamamla(tam_katki(*oyun, gruplar=self._gruplar))
        butce = max(VARSAYILAN_BUTCE, 16 * d) if butce is None else butce
        return self._tamamla(kestirilen_katki(*oyun, butce, gruplar=self._gruplar, tohum=self._tohum))

    def tek_bozma(self, satirlar: Any) -> Katki:
        """Tek özniteliği bozma: satırın puanı eksi, yalnızca bir sütun taban kayıtlardan alınınca çıkan ortalama puan.

        Her sütun için ayrı hesaplanır. Katkı paylarının tersine, bu değerlerin toplamı puan farkını vermeyebilir.
        """
        return self._tamamla(tek_bozma(self._model.puan, self._oku(satirlar), self._taban, gruplar=self._gruplar))

    def vekil(self, satirlar: Any, komsu: int = 1000, *, esik: float | Literal["ortanca"] | None = None) -> Vekil:
        """Vekil model: her satırın komşuluğunda, modelin kararlarını en iyi taklit eden tek bölme.

        - `komsu`: bölmenin seçildiği komşu sayısı; en çok `EN_COK_KOMSU`. Sadakat, seçimde kullanılmamış bir o kadar
          taze komşuda ölçülür. Komşularda değiştirilen her değer eğitim tablosundan alınır.
        - `esik`: puanı bunu aşan komşuda karar 1 sayılır; `"ortanca"` verilirse eşik, komşuların ortanca puanıdır.

        `esik` verilmezse karar şu durumlarda 1'dir: sınıflandırıcı, açıklanan sınıfı seçiyorsa; olasılık veren bir
        işlevde puan $1/2$ değerini aşıyorsa; öteki modellerde puan, komşuların ortalamasını aşıyorsa.

        Bölme, çoğunluk kuralının hatalarının en az `EN_AZ_KAZANC` kadarlık bir payını gidermiyorsa ya da kazancı
        rastlantıyla açıklanabiliyorsa açıklama boş kalır. Karar sınırından uzak satırlarda bu olağandır; orada puanı
        neyin yükselttiğini görmek için `esik="ortanca"` verin.
        """
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        if self._uretici is None or self._uretici.adet != komsu:
            self._uretici = KomsuUretici(self._cerceve, self._oyuncular, komsu, self._tohum)
        karar, anlami = karar_kurali(self._model, esik, self._orneklem)
        vekil = TazeVekil(karar, self._oku(satirlar), self._uretici, self._oyuncular, self._cerceve).kur()
        olcum = f"Sadakat {komsu} taze komşuda ölçüldü; taban, hep çoğunluk kararını söylemenin sadakatidir."
        notlar: tuple[str, ...] = f"Karar 1: {anlami}.", olcum
        if vekil.bos.any():
            oneri = "" if esik == "ortanca" else ' `esik="ortanca"` ya da `katki` deneyin.'
            notlar += (f"{vekil.bos.sum()} satırda hiçbir bölme tabanı belirgin biçimde geçmiyor.{oneri}",)
        return replace(vekil, sinif=self._model.sinif, aciklama=notlar)

    def onem(
        self, satirlar: Any, gercek: Any, *, olcut: Olcut | None = None, tekrar: int = 10, alt_gruplar: Any = None
    ) -> Onem:
        """Permütasyon önemi: bir sütun karıştırılınca başarıdaki düşüş. Modelin eğitimde görmediği satırları verin.

        - `gercek`: satırların gerçek değerleri ya da `satirlar` içinde onları taşıyan sütunun adı.
        - `olcut`: gerçek değerlerden ve modelin tahminlerinden, başarıyı hesaplayan işlev; büyük değer daha iyi
          olmalıdır. Verilmezse sınıflandırmada doğruluk, regresyonda belirleme katsayısı kullanılır.
        - `tekrar`: her sütunun kaç kez karıştırılacağı; en çok `EN_COK_TEKRAR`.
        """
        ham, dizin = self._cerceve.ayir(satirlar), pandas_dizini(satirlar)
        gercek = satirlarla_esle("`gercek`", gercek, dizin)
        y, olcut, adi = olcumu_kur(self._model, ham, gercek, olcut, self._orneklem)
        sonuc = permutasyon_onemi(
            self._model.tahmin,
            self._cerceve.oku(ham, self._model.turetilen),
            y,
            olcut=olcut,
            tekrar=tekrar,
            tohum=self._tohum,
            gruplar=self._gruplar,
            alt_gruplar=alt_gruplari_kur(alt_gruplar, ham, self._cerceve, dizin),
        )
        return replace(sonuc, aciklama=(f"Ölçüt: {adi}.",))

    def kismi_bagimlilik(
        self, sutun: Any, satirlar: Any = None, *, izgara: Any = None, nokta: int = 20, alt_gruplar: Any = None
    ) -> KismiBagimlilik:
        """Bir sütunun ya da gösterge grubunun kısmi bağımlılığı ve bireysel eğrileri.

        - `sutun`: sütunun ya da grubun adı; NumPy tablosunda sütunun numarası.
        - `satirlar`: eğrileri hesaplanacak satırlar; verilmezse eğitim tablosu.
        - `izgara`: sütuna sırayla verilecek değerler. Verilmezse eğitim tablosundaki değerlerden, bütün aralığı
          kaplayan en çok `nokta` tanesi (kategorilerde hepsi) seçilir.
        """
        cerceve = self._cerceve
        ad = cerceve.ad(sutun)
        if satirlar is None:
            ham, tablo, dizin = {**cerceve.atilanlar, **cerceve.goster(cerceve.egitim)}, self._egitim, cerceve.dizin
        else:
            ham, dizin = cerceve.ayir(satirlar), pandas_dizini(satirlar)
            tablo = cerceve.oku(ham, self._model.turetilen)
        gruplar = alt_gruplari_kur(alt_gruplar, ham, cerceve, dizin)
        sonuc = bagimliligi_hesapla(self._model, tablo, ad, self._oyuncular, izgara, nokta, gruplar)
        return replace(sonuc, sinif=self._model.sinif, aciklama=self._notlar)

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

        Tablonun ilk satırı, verilen satırların tümü içindir. `butce`, `katki` yöntemine; `komsu`, `vekil` yöntemine
        aktarılır. Satır sayısı `okuma_esigi` değerinin altında kalan alt grubun sonucu yazılır, ama yorumlanmamalıdır.
        """
        ham = self._cerceve.ayir(satirlar)
        gruplar = alt_gruplari_kur(alt_gruplar, ham, self._cerceve, pandas_dizini(satirlar))
        gruplar = {TUMU: np.ones(satir_sayisi(ham), dtype=bool), **gruplar}
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        katki = self.katki(satirlar, butce)
        return denetle(
            self.vekil(satirlar, komsu), katki, gruplar, bozma=self.tek_bozma(satirlar), okuma_esigi=okuma_esigi
        )

    def _oku(self, satirlar: Any) -> Tablo:
        return self._cerceve.oku(self._cerceve.ayir(satirlar), self._model.turetilen)

    def _tamamla(self, katki: Katki) -> Katki:
        aciklama = (*katki.aciklama, *self._taban_notu, *self._notlar)
        return replace(katki, degerler=self._cerceve.goster(katki.degerler), aciklama=aciklama, sinif=self._model.sinif)
