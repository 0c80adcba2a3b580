"""Koalisyonların yalnızca bir örneğini puanlayarak Shapley değerlerini kestirmek.

Paylar yalnızca, bir koalisyonun puanıyla tümleyeninin puanı arasındaki farklara bağlıdır. Bu farklara bir Gauss
süreci uydurulur ve uydurulan işlevin Shapley değerleri kapalı biçimde hesaplanır. Aşağıda koalisyon, içerideki
oyuncu için +1, dışarıdaki için -1 olan bir `z` vektörüdür; `y` de o farkın yarısıdır.
"""

from math import ceil, comb

import numpy as np
from scipy.linalg import blas, lapack
from threadpoolctl import ThreadpoolController

from ders.gosterim.ilerleme import ilerleme
from ders.temel import Maske, Sayilar, Tablo, satir_sayisi, tamsayi_denetle
from ders.yorumlama.kara_kutu.partiler import PuanIslevi
from ders.yorumlama.katki.katkilar import Katki
from ders.yorumlama.katki.shapley import Oyun, isi_denetle, tam_katki
from ders.yorumlama.oyuncular import Gruplar

# Katkı payı kestirilebilecek en çok sütun sayısı. Bir sütun grubu tek sütun sayılır.
EN_COK_OYUNCU = 500
# Katkı payları kestirilirken `butce` değerinin, yani satır başına koalisyon sayısının üst sınırı.
EN_COK_BUTCE = 50_000

# Çözüm süresi çift sayısının küpüyle artar; daha büyük bütçe, ortalaması alınan bağımsız turlara bölünür.
_TURDAKI_EN_COK_CIFT = 1024
# Çekirdeğin ayarları: yüksek dereceli etkileşimlerin ağırlığı, doğrusal terimin ağırlığı ve çözümü kararlı tutan pay.
_ETKILESIM_GUCU = 1.5
_DOGRUSAL_GUC = 10.0
_GURULTU = 1e-6
# Bu boyda çözümlerde NumPy'ın ve SciPy'ın iş parçacıkları birbirini bekletir; tek parçacık kat kat hızlıdır.
_HAVUZLAR = ThreadpoolController()


def kestirilen_katki(
    puan: PuanIslevi, satirlar: Tablo, taban: Tablo, butce: int, *, gruplar: Gruplar | None = None, tohum: int = 0
) -> Katki:
    """Katkı paylarını ve standart hatalarını, satır başına en çok `butce` koalisyon puanlayarak kestirir.

    Bütçe bütün koalisyonlara yetiyorsa tam değerler hesaplanır. Payların toplamı her bütçede puan farkına eşittir.
    Hangi koalisyonların seçileceğini `tohum` belirler. Sınırlar `EN_COK_OYUNCU` ve `EN_COK_BUTCE` sabitleridir.

    >>> from ders.yorumlama import kestirilen_katki
    >>> satir, taban = {f"x{j}": [j] for j in range(30)}, {f"x{j}": [0] for j in range(30)}
    >>> print(kestirilen_katki(lambda t: t["x2"] * t["x3"] + t["x4"], satir, taban, 400).paylar[0, 2:5].round(6))
    [3. 3. 4.]
    """
    oyun = Oyun(puan, satirlar, taban, gruplar)
    n = satir_sayisi(oyun.satirlar)
    d = len(oyun.oyuncular)
    if tamsayi_denetle("butce", butce, en_az=2) >= 2**d:
        return tam_katki(puan, satirlar, taban, gruplar=gruplar)
    kestirimi_denetle(d, butce)
    isi_denetle(n, butce, satir_sayisi(oyun.taban))
    tur = ceil(butce // 2 / _TURDAKI_EN_COK_CIFT)
    cift = butce // 2 // tur
    uretec = np.random.default_rng(tohum)
    etkin = oyun.tabandan_farkli()
    orneklem = oyun.orneklem
    agirliklar = np.ones(1) if orneklem is None else orneklem.agirliklar

    paylar = np.zeros((n, d))
    varyans = np.zeros((n, d))
    puanlar = np.empty(n)
    for _ in ilerleme(range(tur), "Turlar"):
        secilen = _koalisyon_sec(d, cift, uretec)
        z = np.where(secilen, 1.0, -1.0)
        with _HAVUZLAR.limit(limits=1, user_api="blas"):
            en_kucuk_kareler = np.linalg.pinv(z)
        for obek, degerler in oyun.degerler(np.vstack([secilen, ~secilen]), en_cok_satir=64):
            puanlar[obek] = degerler[:, 0, 0]
            farklar = (degerler[:, :, :cift] - degerler[:, :, cift:]) / 2
            with _HAVUZLAR.limit(limits=1, user_api="blas"):
                sonuclar = [
                    _kestir(z, y, agirliklar, en_kucuk_kareler, e) for y, e in zip(farklar, etkin[obek], strict=True)
                ]
            kayitlara_gore = np.array([kayitlarin.T for kayitlarin, _ in sonuclar])
            varyans[obek] += np.array([koalisyonlardan for _, koalisyonlardan in sonuclar]) / tur**2
            if orneklem is None:
                taban_puani = float(degerler[0, 0, cift])
                paylar[obek] += kayitlara_gore[:, :, 0] / tur
            else:  # Bütün turlar aynı örneklemi kullanır; onun hatası tur sayısıyla azalmaz.
                taban_puani = orneklem.taban_puani
                turun_paylari, tabandan = orneklem.kestir(kayitlara_gore, puanlar[obek])
                paylar[obek] += turun_paylari / tur
                varyans[obek] += tabandan / tur

    # Oyuncu başına iki çiftten azıyla, artıklar hatanın büyüklüğünü göstermeye yetmez.
    olculur = cift >= 2 * d
    aciklama = f"Paylar {2 * cift * tur} koalisyondan kestirildi; " + (
        "hata, standart hatadır." if olculur else f"hatayı ölçmek için bütçe en az {4 * d} olmalı."
    )
    hata = np.sqrt(varyans) if olculur else np.full((n, d), np.nan)
    return Katki(paylar, list(oyun.oyuncular), puanlar, taban_puani, oyun.satirlar, np.arange(n), (aciklama,), hata)


def kestirimi_denetle(d: int, butce: int) -> None:
    """Sınırı aşan oyuncu sayısını ve bütçeyi reddeder."""
    if d > EN_COK_OYUNCU:
        raise ValueError(
            f"En çok {EN_COK_OYUNCU} sütunun payı kestirilebilir; {d} sütun var. Sütunları `gruplar` ile birleştirin."
        )
    if butce > EN_COK_BUTCE:
        raise ValueError(f"Kestirimde `butce` en çok {EN_COK_BUTCE} olabilir; {butce} verildi. Bütçeyi küçültün.")


def _koalisyon_sec(d: int, adet: int, uretec: np.random.Generator) -> Maske:
    """Tam koalisyon ve her büyüklükten eşit sayıda koalisyon; hiçbiri ötekinin aynısı ya da tümleyeni değildir."""
    secilen = {np.ones(d, dtype=bool).tobytes(): None}
    for boy in range(1, d // 2 + 1):
        yarim = 2 * boy == d
        # Tükenen büyüklüğün artan hakkı sonrakilere kalır.
        hak = ceil((adet - len(secilen)) / ((d + 1) / 2 - boy))
        hedef = min(adet, len(secilen) + min(hak, comb(d, boy) // (1 + yarim)))
        while len(secilen) < hedef:
            adaylar = uretec.random((hedef - len(secilen), d)).argsort() < boy
            secilen.update(dict.fromkeys(aday.tobytes() for aday in (adaylar ^ adaylar[:, :1] if yarim else adaylar)))
    return np.frombuffer(b"".join(secilen), dtype=bool).reshape(-1, d)


def _kestir(
    z: Sayilar, farklar: Sayilar, agirliklar: Sayilar, en_kucuk_kareler: Sayilar, etkin: Maske
) -> tuple[Sayilar, Sayilar]:
    """Bir satırın her taban kayda göre payları ve ortalamalarının varyansı. `farklar`, kayıt × çift biçimindedir."""
    y = agirliklar @ farklar
    egimler = en_kucuk_kareler @ y
    olcek = np.abs(y).max()
    # Üçlü ya da daha yüksek bir etkileşim görülmediyse doğru, payları hatasız verir.
    dogrusal = np.abs(y - z @ (egimler * etkin)).max() <= 1e-11 * olcek and len(y) > len(egimler)
    if dogrusal or olcek == 0 or not etkin.any():
        return 2 * farklar @ en_kucuk_kareler.T * etkin, np.zeros(len(egimler))
    # Eğimi büyük olan oyuncunun etkileşimleri de büyük olur; çekirdek ona daha çok yer ayırır.
    onem = (np.abs(egimler) + 0.1 * np.abs(y).mean() / len(egimler)) * etkin
    cekirdek, cekirdek_paylari = _cekirdek(z, _ETKILESIM_GUCU * onem / onem.sum())
    ters_kok = lapack.dtrtri(lapack.dpotrf(cekirdek, overwrite_a=True)[0], overwrite_c=True)[0]
    cozum = blas.dtrmm(1, ters_kok, blas.dtrmm(1, ters_kok, np.c_[y, cekirdek_paylari], trans_a=True))
    etkiler = cozum[:, 1:]
    paylar = farklar @ etkiler
    paylar += np.outer(
        2 * farklar[:, 0] - paylar.sum(axis=1), onem / onem.sum()
    )  # Yalnızca yuvarlama artığını dağıtır.
    # Çakı (jackknife): bir çift dışarıda kalsaydı paylar, o çiftin etkisi çarpı tahmin hatası kadar değişirdi.
    tahmin_hatalari = cozum[:, 0] / np.einsum("ij,ij->i", ters_kok, ters_kok)
    return paylar, tahmin_hatalari[1:] ** 2 @ etkiler[1:] ** 2


def _cekirdek(z: Sayilar, a: Sayilar) -> tuple[Sayilar, Sayilar]:
    """k(z, z') = sinh(s) + c s, s = Σ a z z' çekirdeğinin matrisi ve her k(., z') işlevinin Shapley değerleri."""
    s = blas.dsyrk(1, z * np.sqrt(a))
    cekirdek = np.sinh(s)
    s *= _DOGRUSAL_GUC
    cekirdek += s
    # İlk çift gürültüsüzdür: işlev ondan tam geçer ve payların toplamı puan farkını verir.
    kosegen = np.arange(1, len(z))
    cekirdek[kosegen, kosegen] += _GURULTU

    # exp(s) = Π (cosh a + z z' sinh a) bir çarpımdır; bir çarpanın payı, ötekilerin çarpımının integralidir.
    dugumler, agirliklar = np.polynomial.legendre.leggauss(8)
    arti, eksi = (np.cosh(a) + isaret * np.outer(dugumler, np.sinh(a)) for isaret in (1, -1))
    carpimlar = agirliklar * np.exp(z @ np.log(arti / eksi).T / 2 + np.log(arti * eksi).sum(axis=1) / 2)
    integral = np.where(z > 0, carpimlar @ (1 / arti), carpimlar @ (1 / eksi))
    return cekirdek, z * (np.sinh(a) * integral + 2 * _DOGRUSAL_GUC * a)
