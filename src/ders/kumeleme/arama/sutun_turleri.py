"""Bir sütunun değerlerine bakıp modele nasıl gireceğine karar verme: ölçüm, sayım, kategori ya da hiç."""

import re
from dataclasses import dataclass, field

import numpy as np

from ders.temel import Dizi, Maske, Sayilar

# `turler` ayarının aldığı adlar ve özette görünen karşılıkları.
TURLER = {
    "olcum": "ölçüm",
    "carpik": "çarpık ölçüm (logaritması alındı)",
    "sayim": "sayım",
    "derece": "derece",
    "evet_hayir": "evet/hayır",
    "kategori": "kategori",
    "atla": "modele alınmadı",
}
# Bir kategori sütununda ayrı tutulan en çok düzey sayısı. Daha seyrek düzeyler tek bir düzeyde toplanır.
EN_COK_DUZEY = 100

_EN_COK_DERECE = 12
_PENCERE = 8
_KIMLIK_ADI = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr|numara|numaras[ıi]|s[ıi]ra|kimlik|index|indeks|rownames|rowid)|unnamed: \d+|)"
    r"|.*[a-zçğıöşü](I[Dd]|No)"
)
_EN_AZ_KIMLIK = 10
# Logaritma, sütunu normal dağılıma satır başına bu kadar yaklaştırıyorsa alınır: çarpıklık kabaca 1,5'i aşıyorsa.
_LOG_KAZANCI = 0.15


@dataclass
class SutunTuru:
    """Bir sütunun modeldeki karşılığı."""

    tur: str
    alt_sinir: float = 1.0
    # Her biri bir gösterge sütunu alan değerler. Ölçümde bunlar, satırların üst üste yığıldığı değerlerdir.
    duzeyler: Sayilar = field(default_factory=lambda: np.empty(0))
    kalan: bool = False  # Düzeylerin dışındaki değerlerin de ortak bir göstergesi var mı?
    bos_kodlari: tuple[float, ...] = ()  # −999 gibi, "bilinmiyor" yerine yazılmış değerler.
    en_kucuk: float = 0.0  # Logaritması alınırken daha küçük değerler buna yükseltilir.
    ayrik_yigin: bool = False  # Ölçümün geri kalanından kopuk bir değerde yığılma var mı?

    @property
    def olcum_mu(self) -> bool:
        return self.tur in ("olcum", "carpik")

    @property
    def gosterge_sayisi(self) -> int:
        return len(self.duzeyler) + self.kalan


def duz_olcum(degerler: Sayilar, sutun: Dizi) -> SutunTuru:
    """Farklı değerleri verilen sütun, olduğu gibi bir ölçüm olarak."""
    sinir = _cozunurluk_siniri(degerler)
    # Seyrek bir 0/1 sütununun kendi varyansı bile bu sınırın altında kalabilir; tek bileşen çökmüş sayılmasın.
    if sinir * 8 * len(sutun) > (degerler[-1] - degerler[0]) ** 2:
        sinir = min(sinir, float(np.nanvar(sutun, dtype=np.float64)) / 3)
    return SutunTuru("olcum", sinir)


def sayi_sutunu(degerler: Sayilar, sayimlar: Sayilar) -> SutunTuru:
    """Farklı değerleri ve her birinin kaç kez görüldüğü verilen bir sayı sütununun türü."""
    kod = _bos_kodlari(degerler, sayimlar)
    tur = _sayi_sutunu(degerler[~kod], sayimlar[~kod])
    tur.bos_kodlari = tuple(degerler[kod].tolist())
    return tur


def kategori_sutunu(degerler: Sayilar, sayimlar: Sayilar) -> SutunTuru | None:
    """Satırların çoğu, pek az yinelenen değerler taşıyorsa sütun bir kimlik ya da serbest metindir: `None`."""
    sik = sayimlar >= np.clip(sayimlar.sum() / 10, 2, 5)
    sik[np.argsort(-sayimlar, kind="stable")[EN_COK_DUZEY:]] = False
    if sayimlar[sik].sum() < sayimlar.sum() / 2:
        return None
    if np.sum(~sik) == 1:
        sik[:] = True
    return SutunTuru("evet_hayir" if len(degerler) == 2 else "kategori", duzeyler=degerler[sik], kalan=not sik.all())


def istenen_tur(ad: str, tur: str, degerler: Sayilar, sutun: Dizi) -> SutunTuru:
    """Kullanıcının seçtiği tür; değerler ona uymuyorsa nedenini söyler."""
    if tur == "olcum":
        return duz_olcum(degerler, sutun)
    if tur == "carpik" and degerler[0] > 0:
        return _log_olcum(degerler)
    if tur == "sayim" and _sayim_olabilir(degerler):
        return SutunTuru(tur)
    if tur in ("derece", "kategori", "evet_hayir") and len(degerler) <= (2 if tur == "evet_hayir" else EN_COK_DUZEY):
        return SutunTuru(tur, duzeyler=degerler)
    gerekenler = {"carpik": "pozitif sayılar", "sayim": "eksi olmayan tamsayılar", "evet_hayir": "iki farklı değer"}
    gereken = gerekenler.get(tur, f"en çok {EN_COK_DUZEY} farklı değer")
    raise ValueError(f'{ad!r} sütunu "{tur}" türünde olamaz; bu tür {gereken} ister.')


def kimlik_mi(ad: str, degerler: Sayilar, satir: int, *, degerlerine_bak: bool) -> bool:
    """Hemen her satırda başka bir tamsayı taşıyan sütun, adı ya da değerleri numarayı andırıyorsa bir kimliktir."""
    if len(degerler) < max(0.95 * satir if degerlerine_bak else satir, _EN_AZ_KIMLIK) or not _tamsayi_mi(degerler):
        return False
    if _KIMLIK_ADI.fullmatch(ad.strip()) or not degerlerine_bak:
        return bool(_KIMLIK_ADI.fullmatch(ad.strip()))
    araliklar = np.diff(degerler)
    araliklar /= np.gcd.reduce(np.minimum(araliklar, 2**62).astype(np.int64))
    # Bir ölçüm bu kadar sık dizilseydi birçok satırda aynı değeri alırdı.
    ardisik = len(degerler) >= 2 * _EN_AZ_KIMLIK and np.median(araliklar) <= 2
    basamak = len(f"{degerler[0]:.0f}") if len(f"{degerler[0]:.0f}") == len(f"{degerler[-1]:.0f}") else 0
    # Rastgele verilen numaralar aralıklarına eşit yayılır (Kolmogorov-Smirnov); ölçümler ortada toplanır.
    sapma = np.abs((degerler - degerler[0]) / np.ptp(degerler) - np.linspace(0, 1, len(degerler))).max()
    esit_yayilmis = len(degerler) >= 5 * _EN_AZ_KIMLIK and sapma < 1.7 / np.sqrt(len(degerler))
    return bool(ardisik or basamak >= 9 or (esit_yayilmis and (basamak >= 6 or np.median(araliklar) <= 10)))


def farkli_degerler(sutun: Dizi) -> Sayilar:
    """Boş olmayan, birbirinden farklı değerler; küçükten büyüğe."""
    sirali = np.sort(sutun).astype(np.float64, copy=False)
    sirali = sirali[: sirali.searchsorted(np.nan)]
    return np.concatenate([sirali[:1], sirali[1:][sirali[1:] > sirali[:-1]]])


def adim(degerler: Sayilar) -> float:
    """Ölçümün çözünürlüğü. Değerlerin en sık olduğu yerde ölçülür; geniş bir kümenin yanındaki dar küme bozulmasın."""
    araliklar = np.sort(degerler[1:] - degerler[:-1])
    aralik = araliklar[(len(araliklar) - 1) // 2]
    if (pencere := min(_PENCERE, len(degerler) // 4)) > 1:  # Geniş pencere, az değerli kümeden taşar.
        aralik = min(aralik, (degerler[pencere:] - degerler[:-pencere]).min() / pencere)
    return float(max(aralik, son_basamak(degerler)))


def son_basamak(degerler: Sayilar) -> float:
    """Bundan küçük farklar ölçümden değil, bilgisayarın yuvarlamasından gelir (0.1 + 0.2 ile 0.3 gibi)."""
    return float(max(-4e-15 * degerler[0], 4e-15 * degerler[-1], 1e-140))


def _sayi_sutunu(degerler: Sayilar, sayimlar: Sayilar) -> SutunTuru:
    toplam = sayimlar.sum()
    if len(degerler) == 2:
        return SutunTuru("evet_hayir", duzeyler=degerler)
    ilk_onda_bir, son_onda_bir = np.quantile(degerler, [0.1, 0.9], weights=sayimlar, method="inverted_cdf")
    az_degerli = len(degerler) <= min(_EN_COK_DERECE, toplam / 5)
    # Sayım, küçük değerlerde toplanır. Ölçeğin bir tavanı vardır; sayımın ise en büyük değerleri seyrekleşir.
    kucuk = _sayim_olabilir(degerler) and ilk_onda_bir <= 5 and son_onda_bir <= 200 and len(degerler) <= toplam / 2
    if kucuk and (not az_degerli or (degerler[0] == 0 and len(degerler) > 3 and sayimlar[-1] < 0.02 * toplam)):
        return SutunTuru("sayim")
    if az_degerli:
        return SutunTuru("derece", duzeyler=degerler)
    return _olcum(degerler, sayimlar)


def _olcum(degerler: Sayilar, sayimlar: Sayilar) -> SutunTuru:
    """Normal dağılım tek bir değere olasılık veremez; satırların yığıldığı değerler birer düzey sayılır."""
    yigin = _yiginlar(sayimlar)
    kalanlar = degerler[~yigin]
    if len(kalanlar) < 3:
        return SutunTuru("derece", duzeyler=degerler)
    _, sapma = _ortalama_ve_sapma(kalanlar, sayimlar[~yigin])
    bosluklar = np.abs(degerler[yigin, None] - kalanlar).min(axis=1)
    if ayrik := (bosluklar > sapma).any():  # Arada boşluk varsa yığın başlı başına bir tepedir.
        yigin[yigin] = bosluklar <= sapma
        kalanlar = degerler[~yigin]
    if not ayrik and kalanlar[0] > 0 and _log_kazanci(kalanlar, sayimlar[~yigin]) > _LOG_KAZANCI:
        tur = _log_olcum(kalanlar)
    else:
        tur = SutunTuru("olcum", max(_cozunurluk_siniri(kalanlar), ayrik * (sapma / 10) ** 2), ayrik_yigin=bool(ayrik))
    tur.duzeyler = degerler[yigin]
    tur.kalan = bool(yigin.any())
    return tur


def _log_olcum(degerler: Sayilar) -> SutunTuru:
    return SutunTuru("carpik", _cozunurluk_siniri(np.log(degerler)), en_kucuk=degerler[0] / 2)


def _log_kazanci(degerler: Sayilar, sayimlar: Sayilar) -> float:
    """Lognormal dağılımın normal dağılıma göre puan farkı. Birkaç uç değer karar vermesin diye uçlar atılır."""
    yuzdelik = (sayimlar.cumsum() - sayimlar / 2) / sayimlar.sum()
    orta = np.abs(yuzdelik - 0.5) < 0.49
    _, sapma = _ortalama_ve_sapma(degerler[orta], sayimlar[orta])
    log_ortalama, log_sapma = _ortalama_ve_sapma(np.log(degerler[orta]), sayimlar[orta])
    return float(np.log(sapma / log_sapma) - log_ortalama) if log_sapma else 0.0


def _yiginlar(sayimlar: Sayilar) -> Maske:
    """Komşu değerlerden kat kat sık görülen değerler."""
    yigin = sayimlar >= 0.02 * sayimlar.sum()
    for yer in np.flatnonzero(yigin):
        komsular = np.append(sayimlar[max(0, yer - 4) : yer], sayimlar[yer + 1 : yer + 5])
        yigin[yer] = sayimlar[yer] >= 3 * komsular.max() + 5
    return np.asarray(yigin)


def _bos_kodlari(degerler: Sayilar, sayimlar: Sayilar) -> Maske:
    """Uçta yinelenen ve ölçülmüş olamayacak değerler: tek eksi değer ya da geri kalanın çok uzağındaki bir değer."""
    kod = np.zeros(len(degerler), dtype=bool)
    for uc, komsu in ((0, 1), (-1, -2)):
        kalanlar = np.delete(degerler, uc)[~np.delete(kod, uc)]
        if len(kalanlar) >= 4 and sayimlar[uc] >= 3 and degerler[uc] != 0:
            tek_eksi = degerler[uc] < 0 <= kalanlar[0] and len(degerler) > _EN_COK_DERECE
            alt, ust = kalanlar[[0, -2] if uc == 0 else [0, -1]]  # Öbür uç da bir kod olabilir.
            kod[uc] = tek_eksi or abs(degerler[uc] - degerler[komsu]) > 3 * (ust - alt)
    return kod


def _cozunurluk_siniri(degerler: Sayilar) -> float:
    """Farklı değerleri verilen bir sütunda, değişkenliğin anlam taşıdığı en küçük düzey.

    h adımıyla yuvarlanmış bir ölçümün yuvarlama hatasının varyansı h²/12'dir; daha dar bir bileşen, bir küme değil
    yinelenen bir değer bulmuştur. Sınır sütunun yayılımına bağlansaydı birbirinden uzak kümeler şişerdi.
    """
    return adim(degerler) ** 2 / 12


def _ortalama_ve_sapma(degerler: Sayilar, sayimlar: Sayilar) -> tuple[float, float]:
    ortalama = float(np.average(degerler, weights=sayimlar))
    return ortalama, float(np.sqrt(np.average(np.square(degerler - ortalama), weights=sayimlar)))


def _sayim_olabilir(degerler: Sayilar) -> bool:
    return bool(degerler[0] >= 0) and _tamsayi_mi(degerler)


def _tamsayi_mi(degerler: Sayilar) -> bool:
    return bool((degerler == np.rint(degerler)).all())
