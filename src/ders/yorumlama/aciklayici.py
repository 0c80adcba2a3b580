"""Açıklama yöntemlerini kullanıcının kendi modeline ve tablosuna, güvenli varsayılanlarla uygulayan sınıf."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ders.temel import OKUMA_ESIGI, Tablo, satir_sayisi, tamsayi_denetle
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.katki.kestirim import kestirilen_katki
from ders.yorumlama.katki.shapley import tam_katki, tek_bozma
from ders.yorumlama.katki.taban import dengeli_orneklem
from ders.yorumlama.kuresel.alt_gruplar import TUMU, alt_gruplari_kur
from ders.yorumlama.kuresel.bagimlilik import KismiBagimlilik, egrileri_puanla, oyuncunun_izgarasi
from ders.yorumlama.kuresel.denetim import Denetim, denetle
from ders.yorumlama.kuresel.olcut import gercek_degerler, olcutu_sec
from ders.yorumlama.kuresel.onem import Olcut, Onem, permutasyon_onemi
from ders.yorumlama.oyuncular import gosterge_gruplari, oyunculari_kur
from ders.yorumlama.yerel.komsular import KomsuUretici
from ders.yorumlama.yerel.taze import TazeVekil, karar_kurali
from ders.yorumlama.yerel.vekil import Vekil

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

    Ortak argümanlar:

    - `satirlar`: bir tablo ya da tek bir satır (sözlük, `Series`). Sütunlar adlarıyla eşlenir.
    - `alt_gruplar`: `satirlar` içindeki bir sütunun adı, böyle adların listesi ya da alt grubun adından maskesine
      giden bir sözlük. Sütunun her değeri bir alt grup olur; çok değerli sayı sütunu çeyreklerine ayrılır.

    pandas sütunu olarak verilen maskeler ve gerçek değerler, satırlarla dizinlerine (index) göre eşlenir.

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
        self._model = KaraKutu(model, egitim, sinif, turetilen or {})
        self._kalip = kalip = self._model.kalip
        self._egitim = {ad: x for ad, x in kalip.egitim.items() if ad not in self._model.turetilen}

        verilen = {
            str(g): [kalip.cerceve.ad(u) for u in ([uyeler] if isinstance(uyeler, str) else uyeler)]
            for g, uyeler in (gruplar or {}).items()
        }
        haric = {*kalip.kategorik, *(ad for uyeler in verilen.values() for ad in uyeler)}
        bulunan = {} if gruplar is not None and not gruplar else gosterge_gruplari(self._egitim, haric)
        self._gruplar = {**bulunan, **verilen}
        self._oyuncular = oyunculari_kur(self._egitim, self._gruplar)
        self._notlar = self._model.notlar()
        if bulunan:
            self._notlar += (f"Gösterge sütunları tek sütun sayıldı: {', '.join(bulunan)}.",)

        adet = satir_sayisi(self._egitim)
        self._orneklem = dengeli_orneklem(self._egitim, kalip.kategorik, TABAN_ORNEKLEMI, tohum)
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
        hataları da verilir. Seçimi `butce` ya da `tam` ile kendiniz de yapabilirsiniz.

        - `butce`: satır başına en çok bu kadar koalisyon puanlanır. Bütçe hepsine yetiyorsa paylar yine tamdır.
        - `tam`: uzun sürse de bütün koalisyonlar puanlanır. En çok `EN_COK_TAM_OYUNCU` sütunla kullanılabilir.

        >>> print(aciklayici.katki({"gelir": 5, "yas": 30}).paylar)
        [[ 0. 10.]]
        """
        if tam and butce is not None:
            raise ValueError("`tam=True` bütün koalisyonları ister; `butce` ile birlikte verilemez.")
        d = len(self._oyuncular)
        oyun = (self._model.puan, self._oku(satirlar), self._taban)
        if tam or (butce is None and 2**d * satir_sayisi(self._taban) <= TAM_HESAP_SINIRI):
            return self._tamamla(tam_katki(*oyun, gruplar=self._gruplar))
        butce = max(VARSAYILAN_BUTCE, 16 * d) if butce is None else butce
        return self._tamamla(kestirilen_katki(*oyun, butce, gruplar=self._gruplar, tohum=self._tohum))

    def tek_bozma(self, satirlar: Any) -> Katki:
        """Tek özniteliği bozma: satırın puanı eksi, yalnızca bir sütun taban kayıtlardan alınınca çıkan ortalama puan.

        Her sütun için ayrı hesaplanır. Katkı paylarının tersine, bu değerlerin toplamı puan farkını vermeyebilir.

        >>> print(aciklayici.tek_bozma(egitim).ilk_sutun)
        ['gelir' 'gelir' 'gelir']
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

        >>> print(aciklayici.vekil(egitim[1:2], esik=10).kural)
        ['gelir < 6 ise 0, değilse 1']
        """
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        if self._uretici is None or self._uretici.adet != komsu:
            self._uretici = KomsuUretici(self._kalip, self._oyuncular, komsu, self._tohum)
        karar, anlami = karar_kurali(self._model, esik, self._orneklem)
        vekil = TazeVekil(karar, self._oku(satirlar), self._uretici, self._oyuncular, self._kalip).kur()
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

        >>> print(aciklayici.onem(egitim, [2, 5, 11]).siralama)
        ['gelir', 'yas']
        """
        cerceve = self._kalip.cercevele(satirlar)
        y, olcut, adi = olcutu_sec(self._model, gercek_degerler(gercek, cerceve), olcut, self._orneklem)
        sonuc = permutasyon_onemi(
            self._model.tahmin,
            self._kalip.oku(cerceve, self._model.turetilen),
            y,
            olcut=olcut,
            tekrar=tekrar,
            tohum=self._tohum,
            gruplar=self._gruplar,
            alt_gruplar=alt_gruplari_kur(alt_gruplar, cerceve, self._kalip),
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

        >>> print(aciklayici.kismi_bagimlilik("gelir").ortalama)
        [ 2.  4. 12.]
        """
        kalip = self._kalip
        ad, gorunen, degerler = oyuncunun_izgarasi(kalip, self._oyuncular, kalip.cerceve.ad(sutun), izgara, nokta)
        cerceve = kalip.cerceve if satirlar is None else kalip.cercevele(satirlar)
        tablo = self._egitim if satirlar is None else kalip.oku(cerceve, self._model.turetilen)
        gruplar = alt_gruplari_kur(alt_gruplar, cerceve, kalip)
        sonuc = egrileri_puanla(self._model.puan, tablo, ad, gorunen, degerler, gruplar)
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

        - `butce`, `komsu`: `katki` ve `vekil` yöntemlerine aktarılır.
        - `okuma_esigi`: bundan az satırı olan alt grubun sonucu yazılır, ama yorumlanmamalıdır.

        >>> print(aciklayici.denetle(egitim, "yas").grup)
        ['tümü' 'yas = 20' 'yas = 40' 'yas = 60']
        """
        cerceve = self._kalip.cercevele(satirlar)
        gruplar = {TUMU: np.ones(cerceve.satir, dtype=bool), **alt_gruplari_kur(alt_gruplar, cerceve, self._kalip)}
        tamsayi_denetle("komsu", komsu, en_az=10, en_cok=EN_COK_KOMSU)
        katki = self.katki(satirlar, butce)
        bozma = self.tek_bozma(satirlar)
        return denetle(self.vekil(satirlar, komsu), katki, gruplar, bozma=bozma, okuma_esigi=okuma_esigi)

    def _oku(self, satirlar: Any) -> Tablo:
        return self._kalip.oku(self._kalip.cercevele(satirlar), self._model.turetilen)

    def _tamamla(self, katki: Katki) -> Katki:
        aciklama = (*katki.aciklama, *self._taban_notu, *self._notlar)
        return replace(katki, degerler=self._kalip.goster(katki.degerler), aciklama=aciklama, sinif=self._model.sinif)
