"""Yerel vekil model: komşuların kararlarına uydurulan tek bölmeli ağaç."""

import pickle
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ders import gosterim
from ders.gosterim.cizim.seriler import sayi_ekseninde
from ders.gosterim.cizim.yazi import deger_adi
from ders.gosterim.metin import deger_metni
from ders.temel import Dizi, Maske, Sayilar, Tablo, Tamsayilar, satirlari_sec
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.satirlar import satir_etiketleri
from ders.yorumlama.yerel.bolme import AdayKurali, Bolme, BolmeAramasi


@dataclass(frozen=True, repr=False, eq=False)
class Vekil(gosterim.Sonuc):
    """Her satırın vekil modeli. Dizilerde satır başına bir değer vardır.

    - `sutun`: açıklama olarak gösterilen sütun ya da sütun grubu; açıklama boşsa `None`.
    - `bolunen`, `deger`, `kategorik`: bölünen sütun, bölmenin eşiği ya da kategorisi ve bölmenin kategorik olup
      olmadığı. `Aciklayici` birkaç kategoriyi birlikte ayırdıysa `deger`, onların demetidir (tuple).
    - `sol_karar`, `sag_karar`: eşiğin altında (ya da o kategoride) ve geri kalanda vekilin kararı.
    - `dogru`, `taban_dogru`: vekilin ve çoğunluk kuralının doğru bildiği komşu sayısı.
    - `komsu_sayisi`: sadakatin ölçüldüğü komşu sayısı.
    - `kararlilik`: taze komşulardan rastgele seçilen yarıların ne kadarında aynı sütunun öne çıktığı. Yalnızca
      `Aciklayici` ölçer; boş açıklamada NaN olur.
    - `genislik`: bir komşuda, başka bir eğitim satırından alınan sütunların payı; 0, satırın yakın çevresidir. Yalnızca
      `Aciklayici` verir.
    - `dizin`: satırlar bir pandas tablosundan geldiyse onların dizini.
    - `komsuluk`: satır numaralarından, o satırların komşularını ve modelin onlardaki kararlarını veren işlev.
    - `sinif`: bir sınıflandırıcıda, kararın 1 sayıldığı sınıf; satırdan satıra değişiyorsa bir dizi.
    - `aciklama`: kararın ne anlama geldiğini ve sadakatin nerede ölçüldüğünü söyleyen cümleler.
    """

    sutun: Dizi
    bolunen: Dizi
    deger: Dizi
    kategorik: Maske
    sol_karar: Maske
    sag_karar: Maske
    dogru: Tamsayilar
    taban_dogru: Tamsayilar
    komsu_sayisi: int
    komsuluk: Callable[[Any], tuple[Tablo, Maske]] | None = None
    kararlilik: Sayilar | None = None
    sinif: Any = None
    aciklama: tuple[str, ...] = ()
    genislik: Sayilar | None = None
    dizin: Any = None

    _basamak: ClassVar = {"genişlik": 2}

    @property
    def sadakat(self) -> Sayilar:
        """Vekilin, modelin kararını doğru bildiği komşuların payı."""
        return self.dogru / self.komsu_sayisi

    @property
    def taban_sadakat(self) -> Sayilar:
        """Taban sadakati: hiç bölmeden, hep çoğunluk kararını söyleyerek ulaşılan sadakat."""
        return self.taban_dogru / self.komsu_sayisi

    @property
    def bos(self) -> Maske:
        """Açıklaması boş olan, yani hiçbir sütunun adlandırılmadığı satırların maskesi."""
        return np.array([ad is None for ad in self.sutun])

    @property
    def yon(self) -> Tamsayilar:
        """Değer büyüyünce (ya da o kategoride) karar 1 oluyorsa +1, 0 oluyorsa -1; bölme kararı değiştirmiyorsa 0."""
        return np.asarray(np.where(self.kategorik, -1, 1) * (self.sag_karar.astype(int) - self.sol_karar))

    @property
    def kural(self) -> list[str]:
        """Her satırın bölmesi, okunur bir cümle olarak."""
        return [self._kural(satir) for satir in range(len(self.sutun))]

    def sina(self, komsular: Tablo, kararlar: ArrayLike) -> "Vekil":
        """Aynı bölmelerin sadakatini, onları seçerken kullanılmamış taze komşularda ölçer.

        `komsular` ve `kararlar`, `vekil_kur` işlevindeki gibidir. Yeni bir `Vekil` döndürür.
        """
        komsular, karar = _denetle(komsular, kararlar)
        if len(karar) != len(self.sutun):
            raise ValueError(f"Vekil {len(self.sutun)} satır için kuruldu; {len(karar)} satırın komşuları verildi.")
        dogru = np.count_nonzero(karar == self.sag_karar[:, None], axis=1)
        for ad in set(self.bolunen) - {None}:
            s = self.bolunen == ad
            kategorik = bool(self.kategorik[s][0])
            deger = self.deger[s] if kategorik else np.array(list(self.deger[s]))
            bolme = Bolme(kategorik, deger, self.sol_karar[s], self.sag_karar[s], self.dogru[s])
            dogru[s] = np.count_nonzero(bolme.tahmin(komsular[ad][s]) == karar[s], axis=1)
        taban_dogru = _cogunluk(karar)[1]
        komsuluk = partial(_komsuluk, komsular, karar)
        return replace(self, dogru=dogru, taban_dogru=taban_dogru, komsu_sayisi=karar.shape[1], komsuluk=komsuluk)

    def tablo(self) -> dict[str, Any]:
        """Her satırın sütunu, kuralı, sadakati ve taban sadakati."""
        tablo = {
            **self._satirlar(),
            "sütun": self.sutun,
            "kural": self.kural,
            "sadakat": self.sadakat,
            "taban": self.taban_sadakat,
        }
        return tablo if self.kararlilik is None else {**tablo, "kararlılık": self.kararlilik, "genişlik": self.genislik}

    def notlar(self) -> list[str]:
        """Kararın ne anlama geldiği ve sadakatin nerede ölçüldüğü."""
        return list(self.aciklama)

    def ciz(self, katki: Katki | None = None, satir: int = 0, **ayarlar: Any) -> "gosterim.Grafik":
        """Her satırın sadakatini taban sadakatiyle birlikte çizer.

        Aynı satırların `katki` sonucu da verilirse, listeden seçilen satırın (açılışta `satir`) komşu bulutunu ve
        bölmesini, paylarının şelalesiyle yan yana çizer. `ayarlar` (`baslik` gibi), ilk durumda `cubuk_grafigi`,
        ikincisinde `yerel_aciklama_grafigi` işlevine aktarılır.
        """
        if katki is None:
            adlar = [f"{no}: {deger_adi(ad)}" for no, ad in zip(self._satirlar()["satır"], self.sutun, strict=True)]
            seriler = {"sadakat": self.sadakat, "taban sadakati": self.taban_sadakat}
            return gosterim.cubuk_grafigi(adlar, seriler, **{"x_adi": "doğru bilinen komşuların payı", **ayarlar})
        adet = len(self.sutun)
        if len(katki.puan) != adet:
            raise ValueError(f"Vekil {adet}, katkı payları {len(katki.puan)} satır için; aynı satırları verin.")
        if not katki.toplanir:
            raise ValueError("Tek özniteliği bozmanın değerleri şelalede uç uca eklenemez; katkı paylarını verin.")
        # Grafik yalnızca birkaç satırı gösterir; bir satırın komşuları ancak istenince üretilir.
        komsuluk: Any = self.komsuluk
        return gosterim.yerel_aciklama_grafigi(
            {ad: sayi_ekseninde(sutun) for ad, sutun in katki.degerler.items()},
            _Istenince(adet, lambda no: {ad: sayi_ekseninde(x[0]) for ad, x in komsuluk(no)[0].items()}),
            _Istenince(adet, lambda no: komsuluk(no)[1][0].astype(int)),
            _Istenince(adet, self._cizilen_bolme),
            katki.sutunlar,
            katki.paylar,
            katki.taban_puani,
            sadakat=self.sadakat,
            taban_sadakat=self.taban_sadakat,
            secili=satir,
            adlar=ayarlar.pop("adlar", [f"satır {ad}" for ad in self._satirlar()["satır"]]),
            **ayarlar,
        )

    def __getstate__(self) -> dict[str, Any]:
        # `komsuluk` modeli taşır. Model saklanamıyorsa (`lambda` gibi) sonucun geri kalanı yine de saklanabilmeli.
        try:
            pickle.dumps(self.komsuluk)
        except (pickle.PicklingError, AttributeError, TypeError):
            return {**vars(self), "komsuluk": _modelsiz_komsuluk}
        return vars(self)

    def _satirlar(self) -> dict[str, Any]:
        return satir_etiketleri(np.arange(len(self.sutun)), self.dizin, self.sinif)

    def _cizilen_bolme(self, satir: int) -> tuple[str, Any] | None:
        ad = self.bolunen[satir]
        deger = self.deger[satir]
        if self.kategorik[satir]:
            deger = tuple(map(deger_adi, deger)) if isinstance(deger, tuple) else deger_adi(deger)
        else:
            deger = sayi_ekseninde(np.array(deger))[()]
        return None if ad is None else (ad, deger)

    def _kural(self, satir: int) -> str:
        ad = self.bolunen[satir]
        deger = self.deger[satir]
        sol = int(self.sol_karar[satir])
        sag = int(self.sag_karar[satir])
        if ad is None:
            # Çoğunluk kararı satırınkinin tersi olabilir; `Aciklayici` onu bir kural diye sunmaz.
            return f"hep {sag}" if self.genislik is None or self.sadakat[satir] == 1 else "kural yok"
        if isinstance(deger, tuple):
            kosul = "= " + " ya da ".join("boş" if kategori is None else deger_metni(kategori) for kategori in deger)
        elif deger is None or deger != deger:
            kosul = "boş" if self.kategorik[satir] else "dolu"
        else:
            kosul = f"{'=' if self.kategorik[satir] else '<'} {deger_metni(deger)}"
        return f"{ad} {kosul} ise {sol}, değilse {sag}"


def vekil_kur(
    komsular: Tablo,
    kararlar: ArrayLike,
    *,
    kategorik: Collection[str] = (),
    aday_kurali: AdayKurali | None = None,
    kazancsizi_adlandir: bool = False,
) -> Vekil:
    """Her satırın komşularında, modelin kararlarını en iyi bilen tek bölmeyi bulur. Eşitlikte önceki sütun kazanır.

    - `komsular`: her sütunu satır × komşu biçiminde olan tablo.
    - `kararlar`: modelin bu komşulardaki kararları (0 ya da 1), aynı biçimde.
    - `kategorik`: sayıyla kodlanmış kategori sütunları. Metin sütunları zaten kategorik sayılır.
    - `aday_kurali`: denenecek değerleri kısıtlar (bkz. `ders.veri.abone_aday_kurali`). Verilmezse hepsi denenir.
    - `kazancsizi_adlandir`: çoğunluk kuralını geçemeyen bölmenin sütunu da açıklama sayılsın mı? Bütün komşularda
      karar aynıysa açıklama yine boş kalır.

    >>> from ders.yorumlama import vekil_kur
    >>> vekil = vekil_kur({"yas": [[30, 50, 40, 20]], "gelir": [[1, 2, 3, 4]]}, [[0, 0, 1, 1]])
    >>> print(vekil.kural[0], vekil.sadakat, vekil.taban_sadakat)
    gelir < 3 ise 0, değilse 1 [1.] [0.5]
    """
    komsular, karar = _denetle(komsular, kararlar)
    vekil = bolmeyi_sec(BolmeAramasi(karar, kategorik, aday_kurali).ara(komsular), karar, kazancsizi_adlandir)
    return replace(vekil, komsuluk=partial(_komsuluk, komsular, karar))


def bolmeyi_sec(bolmeler: dict[str, Bolme], karar: Maske, kazancsizi_adlandir: bool = False) -> Vekil:
    """Her satırda, sütunların en iyi bölmeleri arasından kazananı seçer."""
    dogrular = np.array([bolme.dogru for bolme in bolmeler.values()])
    dogru = dogrular.max(axis=0)
    cogunluk, taban_dogru = _cogunluk(karar)
    dolu = (dogru > 0) & (taban_dogru < karar.shape[1]) if kazancsizi_adlandir else dogru > taban_dogru
    kazanan = np.where(dolu, dogrular.argmax(axis=0), -1)
    adlar = list(bolmeler)

    sutun, deger = np.full((2, len(karar)), None, dtype=object)
    kategorik = np.zeros(len(karar), dtype=bool)
    sol = cogunluk.copy()
    sag = cogunluk.copy()
    for no in set(kazanan[dolu].tolist()):
        s = kazanan == no
        bolme = bolmeler[adlar[no]]
        sutun[s] = adlar[no]
        deger[s] = np.fromiter(bolme.deger[s], dtype=object)
        kategorik[s] = bolme.kategorik
        sol[s] = bolme.sol_karar[s]
        sag[s] = bolme.sag_karar[s]
    return Vekil(sutun, sutun, deger, kategorik, sol, sag, np.maximum(dogru, taban_dogru), taban_dogru, karar.shape[1])


def _denetle(komsular: Tablo, kararlar: ArrayLike) -> tuple[Tablo, Maske]:
    tablo = {ad: np.atleast_2d(sutun) for ad, sutun in komsular.items()}
    dizi = np.atleast_2d(kararlar)
    karar = dizi.astype(bool, copy=False)
    if (karar != dizi).any():
        raise ValueError("`kararlar` yalnızca 0 ve 1 içermeli; modelin puanlarını değil kararlarını verin.")
    if {sutun.shape for sutun in tablo.values()} != {karar.shape}:
        raise ValueError(f"Komşuların her sütunu, kararlar gibi {karar.shape} biçiminde olmalı.")
    return tablo, karar


def _cogunluk(karar: Maske) -> tuple[Maske, Tamsayilar]:
    birler = np.count_nonzero(karar, axis=1)
    sifirlar = karar.shape[1] - birler
    return birler > sifirlar, np.maximum(birler, sifirlar)


@dataclass(frozen=True)
class _Istenince(Sequence[Any]):
    """Elemanları ancak istenince hesaplanan bir liste."""

    adet: int
    eleman: Callable[[Any], Any]

    def __len__(self) -> int:
        return self.adet

    def __getitem__(self, no: Any) -> Any:
        return self.eleman(no)


def _modelsiz_komsuluk(satirlar: Any) -> tuple[Tablo, Maske]:
    raise ValueError("Bu sonuç modeli olmadan saklanmış; komşuları görmek için `vekil` yöntemini yeniden çağırın.")


def _komsuluk(komsular: Tablo, karar: Maske, satirlar: Any) -> tuple[Tablo, Maske]:
    return satirlari_sec(komsular, satirlar), karar[np.atleast_1d(satirlar)]
