"""Yerel açıklama dersinin ayarları: her abonenin komşuları, sütun sıraları ve bölme adayları."""

import numpy as np

from ders.temel import Akis, Maske, Sayilar, Tablo, Tamsayilar
from ders.veri.abone import BOLGELER
from ders.veri.abone_girdi import ACIKLANAN

_OYNATILAN = ("ort_tuketim", "oynaklik", "memnuniyet", "donem", "hane")
_DEGISME_OLASILIGI = 0.2


def abone_anahtari(aboneler: Tablo) -> Tamsayilar:
    """`aboneler` tablosundaki her abonenin rastgele sayı akışını belirleyen sayı.

    Tüketimden ve hane büyüklüğünden hesaplanır; böylece abonenin açıklaması tablodaki yerine bağlı olmaz.
    """
    anahtar: Tamsayilar = (aboneler["ort_tuketim"] * 100).astype(np.int64) + aboneler["hane"].astype(np.int64)
    return anahtar


def abone_komsulari(aboneler: Tablo, egitim: Tablo, tohum: int, adet: int = 40, *, atla: int = 0) -> Tablo:
    """`aboneler` tablosundaki her abone için `adet` komşu üretir; her sütun abone × komşu biçimindedir.

    Sayılar, eğitimdeki standart sapmalarını aşmayan bir miktarda oynatılır. Yalnızca `hane` yuvarlanır ve en az 1
    yapılır; ötekilerde eksi `oynaklik` gibi olanaksız değerler çıkabilir. Komşuların bir bölümünde `sifir_okuma` ters
    çevrilir, bir bölümünde `bolge` yeniden çekilir. `atla`, akışın başındaki o kadar komşuyu atar; taze komşular böyle
    alınır.

    >>> from ders.veri import abone_bolmesi, abone_komsulari
    >>> egitim, _, sinama = abone_bolmesi(20260218)
    >>> komsular = abone_komsulari(sinama, egitim, 20260218)
    >>> print(komsular["hane"].shape, komsular["hane"][138, 0])
    (252, 40) 4
    """
    akis = Akis(tohum + 600000, abone_anahtari(aboneler))
    cekilisler = np.stack([_bir_komsunun_cekilisleri(akis) for _ in range(atla + adet)][atla:], axis=-1)
    *oynatmalar, cevirme, tasima, yeni_bolge = cekilisler
    kendisi = {ad: aboneler[ad][:, None] for ad in ACIKLANAN}

    komsu = {ad: kendisi[ad] + (2 * u - 1) * egitim[ad].std() for ad, u in zip(_OYNATILAN, oynatmalar, strict=True)}
    komsu["hane"] = np.maximum(1, np.rint(komsu["hane"])).astype(int)
    komsu["sifir_okuma"] = np.where(cevirme < _DEGISME_OLASILIGI, 1 - kendisi["sifir_okuma"], kendisi["sifir_okuma"])
    cekilen_bolge = np.array(BOLGELER)[(yeni_bolge * len(BOLGELER)).astype(int)]
    komsu["bolge"] = np.where(tasima < _DEGISME_OLASILIGI, cekilen_bolge, kendisi["bolge"])
    return {ad: komsu[ad] for ad in ACIKLANAN}


def abone_siralari(aboneler: Tablo, tohum: int, adet: int = 24) -> Tamsayilar:
    """`aboneler` tablosundaki her abone için `ACIKLANAN` sütunların `adet` rastgele sırası.

    Sonuç, abone × sıra × sütun biçiminde sütun numaralarıdır; `sirali_katki` işlevine olduğu gibi verilir.
    """
    akis = Akis(tohum + 700000, abone_anahtari(aboneler))
    return np.stack([akis.karistir(len(ACIKLANAN)) for _ in range(adet)], axis=1)


def abone_aday_kurali(sutun: str, konum: Tamsayilar, farkli: Tamsayilar) -> Maske:
    """Derste vekilin hangi bölmeleri deneyeceğini söyler; `vekil_kur` işlevine `aday_kurali` olarak verilir.

    `sutun` sütunun adı, `farkli` komşulardaki farklı değerlerinin sayısı, `konum` da bir değerin bunlar arasında
    küçükten büyüğe sırasıdır. Sayısal sütunlarda yalnızca bu sırayı sekize bölen değerler denenir. `bolge` sütununda,
    komşularda görülen bölgelerden alfabede ilk geleni hiç denenmez; bu, dersin ayarının bir kusurudur.
    """
    if sutun in ("sifir_okuma", "bolge"):
        return konum > 0
    aday: Maske = np.logical_or.reduce([konum == j * farkli // 8 for j in range(1, 8)])
    return aday


def _bir_komsunun_cekilisleri(akis: Akis) -> Sayilar:
    cekilisler = [akis.cek() for _ in range(len(_OYNATILAN) + 2)]
    # Yeni bölge yalnızca taşınan komşu için çekilir; öteki abonelerin akışı ilerlemez.
    return np.array([*cekilisler, akis.cek(cekilisler[-1] < _DEGISME_OLASILIGI)])
