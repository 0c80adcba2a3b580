"""Kullanıcının kendi tablosu için, scikit-learn arayüzüne uyan karışım modeli ve özeti."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, DensityMixin

from ders import gosterim
from ders.girdi.okuyucu import varsayilan_adlar
from ders.kumeleme.analiz.belirsizlik import belirsizlik_analizi
from ders.kumeleme.arama.ayarlar import BASLANGIC_SAYISI, TOLERANS, TUR
from ders.kumeleme.arama.kurulum import Kurulum, hazirla, kurulumu_al
from ders.kumeleme.arama.yaris import ara
from ders.kumeleme.em import e_adimi, em, etiketle, log_yogunluk
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.noktalar import dolu_satirlar
from ders.temel import Dizi, Sayilar, Tamsayilar


@dataclass(frozen=True, eq=False, repr=False)
class ModelOzeti(gosterim.Sonuc):
    """`KarisimModeli.ozet` yönteminin sonucu: her bileşenin ağırlığı, her sütundaki merkezi ve standart sapması.

    - `karisim`, `sutunlar`: modelin parametreleri ve modele giren sütunların adları.
    - `uyarilar`: tablonun altına yazılan cümleler.
    """

    karisim: Karisim
    sutunlar: tuple[str, ...]
    uyarilar: tuple[str, ...]

    def tablo(self) -> dict[str, Any]:
        """Her küme ve sütun için bir satır."""
        bilesen, sutun = self.karisim.merkezler.shape
        return {
            "küme": np.repeat(np.arange(bilesen), sutun),
            "ağırlık": np.repeat(self.karisim.agirliklar, sutun),
            "sütun": list(self.sutunlar) * bilesen,
            "merkez": self.karisim.merkezler.ravel(),
            "sapma": np.sqrt(self.karisim.varyanslar).ravel(),
        }

    def notlar(self) -> list[str]:
        """Başlangıçların uzlaşması, yakınsama, çökme ve atlanan sütunlar."""
        return list(self.uyarilar)


class KarisimModeli(DensityMixin, BaseEstimator):  # type: ignore[misc]
    """Gauss karışım modeli. pandas, Polars ve NumPy tablolarını alır; sütunları ölçeklemek gerekmez.

    - `bilesen`: bileşen (küme) sayısı.
    - `kovaryans`: `"kosegen"` (elipsler eksenlere paraleldir) ya da `"tam"` (elipsler eğik durabilir). İkisi de
      her satırın yalnızca dolu hücrelerini kullanır.
    - `baslangic_sayisi`: kaç farklı başlangıç deneneceği. En yüksek puanlısı kazanır. Bileşeni çöken bir
      başlangıç, o küme öteki sütunlarda da ayrılmıyorsa çökmeyenlere yenilir.
    - `tur`: bir koşuda en çok kaç tur yapılacağı.
    - `tolerans`: puanı bir turda bundan az değişen koşu durur. 0 ise bütün turlar yapılır.
    - `tohum`: aynı tohum aynı sonucu verir.

    Ortak argümanlar:

    - `X`: pandas, Polars ya da NumPy tablosu.
    - `y`: kullanılmaz; scikit-learn'e uyum için vardır.

    `fit` çağrısından sonra şunlar okunabilir:

    - `agirliklar_`, `merkezler_`, `degiskenlikler_`: parametreler, tablonun kendi birimleriyle. Bileşenler, modele
      giren ilk sütundaki merkezlerine göre küçükten büyüğe, 0'dan başlayarak numaralanır.
    - `sutunlar_`: tablonun sütun adları.
    - `atlanan_sutunlar_`: modele alınmayan sütunlar ve nedenleri: sabit, bütünüyle boş, satır numarası ya da (tam
      modelde) öbür sütunlardan hesaplanabilen. Bunlar payları ve puanı etkilemez.
    - `uzlasan_baslangic_`, `baslangic_puanlari_`: kazananla aynı puana varan başlangıç sayısı ve hepsinin puanları.
      Büyük tabloda başlangıçlar bir örneklemde yarışır; bu iki değer o yarıştan gelir.
    - `yakinsadi_`, `tur_sayisi_`: kazanan koşu yakınsadı mı, kaç tur sürdü?
    - `coktu_`, `coken_sutunlar_`: kazanan koşuda bir bileşenin değişkenliği alt sınıra dayandı mı, hangi sütunlarda?
      Alt sınır, her sütunun ölçüm çözünürlüğünden gelir.

    Modelin büyüklüğünü `EN_COK_BILESEN` ve `EN_COK_PARAMETRE` sınırlar.

    >>> from ders import KarisimModeli
    >>> tablo = {"boy": [150, 152, 155, 157, 181, 183, 184, 188], "kilo": [50, 55, 52, 58, 80, 85, None, 90]}
    >>> model = KarisimModeli(bilesen=2).fit(tablo)
    >>> print(model.predict(tablo), model.merkezler_.round(2).tolist())
    [0 0 0 0 1 1 1 1] [[153.5, 53.75], [184.0, 85.0]]
    """

    def __init__(
        self,
        bilesen: int = 3,
        kovaryans: str = "kosegen",
        *,
        baslangic_sayisi: int = BASLANGIC_SAYISI,
        tur: int = TUR,
        tolerans: float = TOLERANS,
        tohum: int = 0,
    ) -> None:
        self.bilesen = bilesen
        self.kovaryans = kovaryans
        self.baslangic_sayisi = baslangic_sayisi
        self.tur = tur
        self.tolerans = tolerans
        self.tohum = tohum

    def fit(self, X: Any, y: Any = None) -> Self:
        """Modeli tablodan kurar. Bir sütun atlanırsa, bir bileşen çökerse ya da koşu yakınsamazsa uyarı verir."""
        ayarlar = {ad: getattr(self, ad) for ad in ("kovaryans", "baslangic_sayisi", "tur", "tolerans", "tohum")}
        hazir = hazirla(X, self.bilesen, ayarlar)
        arama = ara(hazir.x, hazir.secim.alt_sinir, hazir.ayarlar)
        self.kurulum_ = kurulum = Kurulum(arama, hazir.secim, hazir.ayarlar)

        genis = hazir.secim.genislet(kurulum.karisim)
        self.agirliklar_ = genis.agirliklar
        self.merkezler_ = genis.merkezler
        self.degiskenlikler_ = genis.degiskenlikler
        self.sutunlar_ = hazir.secim.adlar
        self.atlanan_sutunlar_ = dict(hazir.secim.atlananlar)
        self.n_features_in_ = len(self.sutunlar_)
        self.uzlasan_baslangic_ = kurulum.uzlasan
        self.baslangic_puanlari_ = arama.kosular.puan.copy()
        self.yakinsadi_ = kurulum.yakinsadi
        self.tur_sayisi_ = int(arama.kazanan.tur)
        self.coken_sutunlar_ = kurulum.coken_sutunlar
        self.coktu_ = bool(self.coken_sutunlar_)
        for cumle in kurulum.uyarilar:
            warnings.warn(cumle, stacklevel=2)
        return self

    def predict(self, X: Any) -> Tamsayilar:
        """Her satırın sert etiketi. Sütunlar adlarıyla, model adsız bir diziyle kurulduysa sırayla eşlenir."""
        return etiketle(kurulumu_al(self).oku(X), self.kurulum_.karisim)

    def fit_predict(self, X: Any, y: Any = None) -> Tamsayilar:
        """Modeli kurar ve aynı tablonun sert etiketlerini verir."""
        return self.fit(X).predict(X)

    def predict_proba(self, X: Any) -> Sayilar:
        """Sorumluluk payları, satır × bileşen. Bütünüyle boş bir satırın payları, bileşenlerin ağırlıklarıdır."""
        return e_adimi(kurulumu_al(self).oku(X), self.kurulum_.karisim)[0]

    def score_samples(self, X: Any) -> Sayilar:
        """Her satırın, dolu hücreleri üzerinden log yoğunluğu."""
        return log_yogunluk(kurulumu_al(self).oku(X), self.kurulum_.karisim)

    def score(self, X: Any, y: Any = None) -> float:
        """Uyum puanı: bütünüyle boş olmayan satırların ortalama log yoğunluğu. Yüksek olan iyidir."""
        return self._puan(X)[0]

    def bic(self, X: Any) -> float:
        """Bayes bilgi ölçütü. Düşük olan iyidir."""
        puan, satir = self._puan(X)
        return self.kurulum_.karisim.bic(puan, satir)

    def ozet(self) -> ModelOzeti:
        """Bileşenlerin tablosu; altında kaç başlangıcın uzlaştığı ve varsa uyarılar."""
        kurulum = kurulumu_al(self)
        uzlasma = f"{len(self.baslangic_puanlari_)} başlangıcın {kurulum.uzlasan} tanesi kazananla aynı puana vardı."
        return ModelOzeti(kurulum.karisim, kurulum.secim.kullanilanlar, (uzlasma, *kurulum.uyarilar))

    def ciz(self, X: Any, eksenler: Sequence[int | str] | None = None) -> "gosterim.Grafik":
        """Satırları kümelerinin rengiyle çizer; kararsız olanları çerçeveler.

        `eksenler`, çizilecek iki sütunun adı ya da modele giren sütunlar arasındaki numarasıdır. Verilmezse kümelerin
        en iyi ayrıldığı iki sütun seçilir.
        """
        return belirsizlik_analizi(X, self).ciz(eksenler)

    def turlari_ciz(self, X: Any, eksenler: Sequence[int | str] | None = None) -> "gosterim.Grafik":
        """Kazanan başlangıcı yeniden koşturup turlarını bir sürgüyle çizer.

        `X`, modelin kurulduğu tablo olmalıdır. `eksenler`, `ciz` yöntemindeki gibidir.
        """
        x = dolu_satirlar(kurulumu_al(self).oku(X))
        secim = self.kurulum_.secim
        kosu = em(x, self.kurulum_.baslangic, tur=self.tur_sayisi_, alt_sinir=secim.alt_sinir, gecmis=True)
        return kosu.ciz(secim.kullanilanlar, eksenler)

    @property
    def feature_names_in_(self) -> Dizi:
        """scikit-learn'ün beklediği biçimde sütun adları; sütunlar adsızsa tanımlı değildir."""
        if self.sutunlar_ == varsayilan_adlar(self.n_features_in_):
            raise AttributeError("feature_names_in_")
        return np.array(self.sutunlar_, dtype=object)

    def __sklearn_tags__(self) -> Any:
        etiketler = super().__sklearn_tags__()
        etiketler.input_tags.allow_nan = True
        return etiketler

    def _puan(self, tablo: Any) -> tuple[float, int]:
        x = dolu_satirlar(kurulumu_al(self).oku(tablo))
        if not len(x):
            raise ValueError("Tablonun bütün hücreleri boş; puan hesaplanamaz.")
        return float(log_yogunluk(x, self.kurulum_.karisim).mean()), len(x)
