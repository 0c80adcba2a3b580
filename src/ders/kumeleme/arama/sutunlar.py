"""Tablonun hangi sütunlarının modele gireceği ve her birinde değişkenliğin alt sınırı."""

import re
from dataclasses import dataclass, field

import numpy as np

from ders.kumeleme.aileler.aile import Aile
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.noktalar import ORNEKLEM, orneklem
from ders.temel import Akis, Dizi, Sayilar, ad_listesi

_PENCERE = 8
_KIMLIK_ADI = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr|numara|numaras[ıi]|s[ıi]ra|kimlik|index|indeks|rownames|rowid)|unnamed: \d+|)"
    r"|.*[a-z]I[Dd]"
)
_EN_AZ_KIMLIK = 10


@dataclass
class Secim:
    """Modele giren sütunlar ve alt sınırları; girmeyenlerin neden girmediği ve değerleri."""

    adlar: tuple[str, ...]
    sinirlar: dict[str, float] = field(default_factory=dict)
    atlananlar: dict[str, str] = field(default_factory=dict)
    _sabitler: dict[str, float] = field(default_factory=dict)
    _katsayilar: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def kullanilanlar(self) -> tuple[str, ...]:
        return tuple(self.sinirlar)

    @property
    def alt_sinir(self) -> Sayilar:
        return np.array(list(self.sinirlar.values()))

    def atla(self, ad: str, neden: str, sabit: float = np.nan, katsayilar: dict[str, float] | None = None) -> None:
        self.sinirlar.pop(ad, None)
        self.atlananlar[ad] = neden
        self._sabitler[ad] = sabit
        self._katsayilar[ad] = katsayilar or {}

    def sec(self, x: Dizi) -> Dizi:
        """Bütün sütunları taşıyan diziden modele girenleri seçer."""
        return x[:, [ad in self.sinirlar for ad in self.adlar]] if self.atlananlar else x

    def genislet(self, karisim: Karisim) -> Karisim:
        """Parametreleri tablonun bütün sütunlarına yayar. Değeri bilinmeyen (boş, kimlik) sütunlar NaN olur."""
        if not self.atlananlar:
            return karisim
        sabitler = np.array([self._sabitler.get(ad, 0.0) for ad in self.adlar])
        satirlar = [self._katsayilar.get(ad, {ad: 1.0}) for ad in self.adlar]
        a = np.array([[satir.get(ad, 0.0) for ad in self.sinirlar] for satir in satirlar])
        a[np.isnan(sabitler)] = np.nan
        degiskenlikler = karisim.aile.donustur(karisim.degiskenlikler, a)
        return Karisim(karisim.agirliklar, karisim.merkezler @ a.T + sabitler, degiskenlikler, karisim.aile)

    def notlar(self) -> list[str]:
        """Atlanan sütunları nedenleriyle anan cümleler."""
        nedenler: dict[str, list[str]] = {}
        for ad, neden in self.atlananlar.items():
            nedenler.setdefault(neden, []).append(ad)
        return [f"Modele alınmayan sütun ({neden}): {ad_listesi(adlar)}." for neden, adlar in nedenler.items()]


def sutunlari_sec(x: Dizi, adlar: tuple[str, ...], aile: Aile) -> Secim:
    """Bilgi taşımayan sütunları ayırır, kalanların alt sınırlarını belirler."""
    if len(x) < 2:
        raise ValueError(f"Bir karışım için en az iki dolu satır gerekir; tabloda {len(x)} var. (n_samples={len(x)})")
    secim = Secim(adlar)
    ornek = orneklem(x, ORNEKLEM, Akis(0)) if len(x) > ORNEKLEM else x
    for yer, ad in enumerate(adlar):
        degerler = farkli_degerler(ornek[:, yer])
        if len(degerler) < 3 and ornek is not x:  # Seyrek değerler örneklemin dışında kalmış olabilir.
            degerler = farkli_degerler(x[:, yer])
        if not len(degerler):
            secim.atla(ad, "bütünüyle boş")
        elif degerler[-1] - degerler[0] <= _son_basamak(degerler):
            secim.atla(ad, "sabit", degerler[0])
        elif len(adlar) > 1 and _kimlik_mi(ad, degerler, len(ornek)):
            secim.atla(ad, "satır numarası")
        else:
            secim.sinirlar[ad] = _cozunurluk_siniri(degerler, x[:, yer])
    kalanlar = secim.kullanilanlar
    if not kalanlar:
        raise ValueError(" ".join(["Kümelemede kullanılabilecek sütun kalmadı.", *secim.notlar()]))
    for yer, (katsayilar, sabit) in aile.bagli_sutunlar(secim.sec(x), secim.alt_sinir).items():
        bag = dict(zip(kalanlar, katsayilar, strict=True))
        secim.atla(kalanlar[yer], "öbür sütunlardan hesaplanabiliyor", sabit, bag)
    return secim


def farkli_degerler(sutun: Dizi) -> Sayilar:
    """Boş olmayan, birbirinden farklı değerler; küçükten büyüğe."""
    sirali = np.sort(sutun).astype(np.float64, copy=False)
    sirali = sirali[: sirali.searchsorted(np.nan)]
    return np.concatenate([sirali[:1], sirali[1:][sirali[1:] > sirali[:-1]]])


def _cozunurluk_siniri(degerler: Sayilar, sutun: Dizi) -> float:
    """Farklı değerleri verilen bir sütunda, değişkenliğin anlam taşıdığı en küçük düzey.

    h adımıyla yuvarlanmış bir ölçümün yuvarlama hatasının varyansı h²/12'dir; daha dar bir bileşen, bir küme değil
    yinelenen bir değer bulmuştur. Sınır sütunun yayılımına bağlansaydı birbirinden uzak kümeler şişerdi. Adım,
    değerlerin en sık olduğu yerde ölçülür; böylece geniş bir kümenin yanındaki dar küme de bozulmaz.
    """
    araliklar = np.sort(degerler[1:] - degerler[:-1])
    adim = araliklar[(len(araliklar) - 1) // 2]
    if (pencere := min(_PENCERE, len(degerler) // 4)) > 1:  # Geniş pencere, az değerli kümeden taşar.
        adim = min(adim, (degerler[pencere:] - degerler[:-pencere]).min() / pencere)
    sinir = float(max(adim, _son_basamak(degerler)) ** 2 / 12)
    # Seyrek bir 0/1 sütununun kendi varyansı bile bu sınırın altında kalabilir; tek bileşen çökmüş sayılmasın.
    if sinir * 8 * len(sutun) > (degerler[-1] - degerler[0]) ** 2:
        return min(sinir, float(np.nanvar(sutun, dtype=np.float64)) / 3)
    return sinir


def _son_basamak(degerler: Sayilar) -> float:
    """Bundan küçük farklar ölçümden değil, bilgisayarın yuvarlamasından gelir (0.1 + 0.2 ile 0.3 gibi)."""
    return float(max(-4e-15 * degerler[0], 4e-15 * degerler[-1], 1e-140))


def _kimlik_mi(ad: str, degerler: Sayilar, satir: int) -> bool:
    """Adı numarayı andıran ve her satırda başka bir tamsayı taşıyan sütun, bir ölçüm değil satırın kimliğidir."""
    if len(degerler) < max(satir, _EN_AZ_KIMLIK) or not _KIMLIK_ADI.fullmatch(ad.strip()):
        return False
    return bool((degerler == np.rint(degerler)).all())
