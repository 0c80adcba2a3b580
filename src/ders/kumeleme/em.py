"""Yinelemeli kestirim (EM): parametrelerden paylara (E adımı), paylardan parametrelere (M adımı), puan durana dek.

M adımı payların kendisini değil, yalnızca pay ağırlıklı birkaç toplamı (yeterli istatistikleri) ister. Bu yüzden
satırlar blok blok işlenir: bir bloğun payları bulunur, toplamlara eklenir ve unutulur. Yoğunluğun ve toplamların ne
olduğu dağılım ailesine bağlıdır; derste kullanılan aile `aileler/kosegen.py` dosyasındadır.

`e_adimi` ve `m_adimi`, döngüdeki iki adımı bütün tabloya birer kez uygular.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.ilerleme import ilerleme
from ders.kumeleme.aileler import AILELER
from ders.kumeleme.aileler.aile import EN_BUYUK_UZAKLIK, SIFIRA_BOLME_PAYI, Aile, Hesap
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.kosu import Defter, Kosu
from ders.kumeleme.noktalar import Noktalar, sabit_dizi
from ders.temel import Maske, Sayilar, Tamsayilar, tamsayi_denetle

# Bu aralıktaki üsler taşmaz ve işlemciyi çok yavaşlatan, sıfıra aşırı yakın sayılar üretmez.
_EN_KUCUK_US = -500.0
_EN_BUYUK_US = 100.0
_GERIDEKININ_TOLERANS_KATI = 10


def em(
    x: ArrayLike,
    baslangic: ArrayLike | Karisim,
    *,
    tur: int,
    alt_sinir: ArrayLike,
    tolerans: float = 0.0,
    tam: bool = False,
    gecmis: bool = False,
    yaris: bool = False,
    agirlik: Sayilar | None = None,
) -> Kosu:
    """Bir başlangıçtan yola çıkıp M ve E adımlarını sırayla yineler.

    - `x`: satır × sütun. Boş (NaN) hücreler hesaba katılmaz.
    - `baslangic`: satır × bileşen biçiminde paylar ya da bir `Karisim`. Başında bir eksen daha varsa bütün
      başlangıçlar birlikte, ama birbirinden bağımsız koşar.
    - `tur`: en çok kaç tur yapılacağı. Bir tur, paylardan parametrelere, onlardan da yeni paylara ve puana gider.
    - `alt_sinir`: değişkenliğin inebileceği en küçük değer; bütün sütunlar için ortak ya da her sütun için ayrı.
    - `tolerans`: puanı bir turda bundan az değişen koşu durur. 0 ise bütün turlar yapılır.
    - `tam`: paylardan başlanıyorsa, sütunlar arasındaki kovaryans da kestirilsin mi?
    - `gecmis`: her turun parametreleri saklansın mı?
    - `yaris`: geride kalan başlangıçlar daha gevşek bir toleransla, erken dursun mu? Yalnızca en iyisini arıyorsanız
      zaman kazandırır.
    - `agirlik`: her satırın kaç satır sayılacağı.

    >>> from ders.kumeleme import em
    >>> x = [[0.0], [1.0], [9.0], [10.0]]
    >>> kosu = em(x, [[1, 0], [1, 0], [1, 0], [0, 1]], tur=50, alt_sinir=0.25)
    >>> print(kosu.etiketler, kosu.merkezler.round(2).tolist())
    [0 0 1 1] [[0.5], [9.5]]
    """
    tamsayi_denetle("tur", tur, en_az=1)
    noktalar = Noktalar(x, sakla=True)
    sinir = _gecerli_sinir(alt_sinir, noktalar)
    if agirlik is not None:
        agirlik = agirlik / np.mean(agirlik)
    if not isinstance(baslangic, Karisim):
        paylar = baslangic if agirlik is None else agirlik[:, None] * np.asarray(baslangic)
        baslangic = m_adimi(noktalar.x, paylar, sinir, tam=tam)
    _sutunlari_denetle(noktalar, baslangic)
    defter = Defter(baslangic, gecmis=gecmis)

    karisim = defter.ilk
    turlar = range(1, tur + 1)
    # Koşu kendiliğinden durabiliyorsa kaç tur kaldığı bilinemez; çubuk o zaman yalnızca bitenleri sayar.
    for sira in ilerleme(iter(turlar) if tolerans else turlar, "EM turları"):
        puan, yeni, sinirda = _tur(noktalar, karisim, sinir, agirlik)
        defter.yaz(karisim, puan)
        if tolerans or sira == tur:
            duran = _duranlar(defter, sinirda, tolerans, yaris)
            if sira == tur or duran.any():
                yeni = defter.ayir(duran, karisim, yeni, sinirda)
            if not len(defter.surenler):
                break
        karisim = yeni
    return defter.sonuc(noktalar.x, e_adimi)


def _tur(
    noktalar: Noktalar, karisim: Karisim, alt_sinir: Sayilar, agirlik: Sayilar | None
) -> tuple[Sayilar, Karisim, Maske]:
    """Satırların üzerinden bir geçiş: karışımın puanı, sonraki karışım ve onun alt sınıra dayanan sütunları."""
    hesap = karisim.aile.hesap(noktalar, karisim)
    puan: Any = 0.0
    toplamlar: Any = 0.0
    for dilim in noktalar.dilimler(hesap.genislik):
        blok = hesap.blok(dilim)
        paylar, log_yogunluklar = _e_adimi(hesap, blok)
        if agirlik is not None:
            paylar *= agirlik[dilim]
            log_yogunluklar *= agirlik[dilim]
        puan += log_yogunluklar @ sabit_dizi(1 / noktalar.satir, paylar.shape[-1])
        toplamlar += hesap.topla(blok, paylar)
    return puan, *_m_adimi(karisim.aile, hesap, toplamlar, alt_sinir)


def _e_adimi(hesap: Hesap, blok: Any) -> tuple[Sayilar, Sayilar]:
    """Pay = ağırlık × yoğunluk / bunların bileşenler üzerinden toplamı. O toplam, satırın yoğunluğudur."""
    log = hesap.log_degerleri(blok)
    kaydirma = None
    if log.min() < _EN_KUCUK_US or log.max() > _EN_BUYUK_US:
        kaydirma = log.max(axis=-2)
        log -= kaydirma[..., None, :]  # En büyük terim 1 olur; böylece toplam ne taşar ne de sıfırlanır.
        log.clip(_EN_KUCUK_US, 0, out=log)
    paylar = np.exp(log, out=log)
    yogunluklar = paylar.sum(axis=-2)
    log_yogunluklar = np.log(yogunluklar)
    paylar *= np.reciprocal(yogunluklar, out=yogunluklar)[..., None, :]
    return paylar, log_yogunluklar if kaydirma is None else log_yogunluklar + kaydirma


def _m_adimi(aile: Aile, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Karisim, Maske]:
    """Ağırlık, bileşenin kütlesinin satır sayısına oranıdır. Öteki parametreleri aile kestirir."""
    agirliklar = (toplamlar[..., 0] + SIFIRA_BOLME_PAYI) / hesap.noktalar.satir
    merkezler, degiskenlikler, sinirda = aile.kestir(hesap, toplamlar, alt_sinir)
    return Karisim(agirliklar, merkezler, degiskenlikler, aile), sinirda


def _duranlar(defter: Defter, sinirda: Maske, tolerans: float, yaris: bool) -> Maske:
    """Süren koşulardan, puanı artık değişmeyenler."""
    degisim = defter.degisim()
    duran: Maske = degisim < tolerans
    if yaris and (yavas := degisim < _GERIDEKININ_TOLERANS_KATI * tolerans).any():
        duran |= yavas & defter.geride(sinirda)
    return duran


def e_adimi(x: ArrayLike, karisim: Karisim) -> tuple[Sayilar, Any]:
    """E adımı: `x` satırlarının, verilen `karisim` altındaki sorumluluk paylarını ve uyum puanını döndürür.

    Boş (NaN) hücreler hesaba katılmaz.

    >>> import numpy as np
    >>> from ders.kumeleme import Karisim, e_adimi
    >>> karisim = Karisim(np.array([0.5, 0.5]), np.array([[0.0], [2.0]]), np.ones((2, 1)))
    >>> paylar, puan = e_adimi([[0.0], [1.0]], karisim)
    >>> print(paylar.round(2).tolist(), f"{puan:.4f}")
    [[0.88, 0.12], [0.5, 0.5]] -1.4520
    """
    hesap, dilimler = _gecis(x, karisim)
    paylar = np.empty((*karisim.agirliklar.shape, hesap.noktalar.satir))
    toplam: Any = 0.0
    for dilim in dilimler:
        paylar[..., dilim], log_yogunluklar = _e_adimi(hesap, hesap.blok(dilim))
        toplam += log_yogunluklar.sum(axis=-1)
    return paylar.mT, toplam / hesap.noktalar.satir


def m_adimi(
    x: ArrayLike, paylar: ArrayLike, alt_sinir: ArrayLike, *, tam: bool = False, aile: Aile | None = None
) -> Karisim:
    """M adımı: sorumluluk paylarından bileşenlerin ağırlıklarını, merkezlerini ve değişkenliklerini kestirir.

    - `paylar`: satır × bileşen.
    - `alt_sinir`: değişkenliğin inebileceği en küçük değer; bütün sütunlar için ortak ya da her sütun için ayrı.
    - `tam`: sütunlar arasındaki kovaryans da kestirilsin mi? Bu durumda boş hücreler sütunun ortalamasıyla ve
      varyansıyla doldurulur; `em`, bu kaba kestirimi sonraki turlarda düzeltir.
    - `aile`: `tam` yerine, herhangi bir karışımın ailesi (`karisim.aile`).

    >>> from ders.kumeleme import m_adimi
    >>> karisim = m_adimi([[0.0], [2.0], [9.0]], [[1, 0], [1, 0], [0, 1]], alt_sinir=0.02)
    >>> print(karisim.merkezler.round(2).tolist(), karisim.degiskenlikler.round(2).tolist())
    [[1.0], [9.0]] [[1.0], [0.02]]
    """
    aile = aile or AILELER["tam" if tam else "kosegen"]
    noktalar = Noktalar(x)
    sinir = _gecerli_sinir(alt_sinir, noktalar)
    pay = np.asarray(paylar)
    if pay.ndim < 2 or pay.shape[-2] != noktalar.satir:
        raise ValueError(f"Paylar {noktalar.satir} satır × bileşen biçiminde olmalı; verilenin biçimi {pay.shape}.")

    # Toplamlar önce tablonun ortası çevresinde alınır. Bulunan merkezler oradan çok uzaksa basamak kaybedilmiştir;
    # o zaman bir kez de onların çevresinde alınır.
    birler = np.ones((*pay.shape[:-2], pay.shape[-1], 1))
    varyans = noktalar.kaba_ortalama(lambda ornek: np.square(ornek - noktalar.orta)) + sinir
    karisim = Karisim(birler[..., 0], birler * noktalar.orta, aile.bagimsiz(birler * varyans), aile)
    for _ in range(2):
        hesap = aile.hesap(noktalar, karisim)
        dilimler = noktalar.dilimler(hesap.genislik)
        toplamlar: Any = sum(hesap.topla(hesap.blok(dilim), pay.mT[..., dilim]) for dilim in dilimler)
        karisim, _ = _m_adimi(aile, hesap, toplamlar, sinir)
        if (np.square(karisim.merkezler - noktalar.orta) <= EN_BUYUK_UZAKLIK * karisim.varyanslar).all():
            break
    return karisim


def log_yogunluk(x: ArrayLike, karisim: Karisim) -> Sayilar:
    """`karisim` yoğunluğunun her satırdaki doğal logaritması. Bunların ortalaması uyum puanıdır."""
    hesap, dilimler = _gecis(x, karisim)
    return np.concatenate([_e_adimi(hesap, hesap.blok(dilim))[1] for dilim in dilimler], axis=-1)


def etiketle(x: ArrayLike, karisim: Karisim) -> Tamsayilar:
    """Her satırın sert etiketi. En büyük pay, en büyük log değerindedir; payları hesaplamak gerekmez."""
    hesap, dilimler = _gecis(x, karisim)
    etiketler = np.empty(hesap.noktalar.satir, dtype=np.intp)
    bilesen = len(karisim.agirliklar)
    geri_sayim = np.arange(bilesen, 0, -1, dtype=np.min_scalar_type(bilesen))[:, None]
    for dilim in dilimler:
        log = hesap.log_degerleri(hesap.blok(dilim))
        etiketler[dilim] = bilesen - (geri_sayim * (log == log.max(axis=0))).max(axis=0)  # `argmax`ın hızlısı
    return etiketler


def _gecis(x: ArrayLike, karisim: Karisim) -> tuple[Hesap, list[slice]]:
    # Orta, karışımdan alınır: bir satırın sonucu, yanında hangi satırların verildiğine bağlı olmasın.
    noktalar = Noktalar(x, karisim.merkezler.reshape(-1, karisim.merkezler.shape[-1]).mean(axis=0))
    _sutunlari_denetle(noktalar, karisim)
    hesap = karisim.aile.hesap(noktalar, karisim)
    return hesap, noktalar.dilimler(hesap.genislik)


def _gecerli_sinir(alt_sinir: ArrayLike, noktalar: Noktalar) -> Sayilar:
    sinir = np.asarray(alt_sinir, dtype=np.float64)
    if sinir.shape not in ((), (noktalar.sutun,)) or not (sinir > 0).all():
        raise ValueError(f"`alt_sinir` pozitif bir sayı ya da sütun başına bir pozitif sayı olmalı; {sinir} verildi.")
    return sinir


def _sutunlari_denetle(noktalar: Noktalar, karisim: Karisim) -> None:
    if karisim.merkezler.shape[-1] != noktalar.sutun:
        raise ValueError(f"Karışımın {karisim.merkezler.shape[-1]}, tablonun ise {noktalar.sutun} sütunu var.")
