"""Tam kovaryanslı normal dağılım: bir bileşenin elipsi eğik durabilir.

Log yoğunluk −½ [log det(2πΣ) + zᵀ Σ⁻¹ z] değeridir; z, satırın merkezden farkıdır. Yeterli istatistikler 1, z ve z zᵀ
terimlerinin pay ağırlıklı toplamlarıdır. Boş bir hücre, satırın dolu hücrelerine göre beklenen değerini alır; bu
tahminin belirsizliği de z zᵀ toplamına eklenir.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ders.kumeleme.aileler.acilim import Acilim
from ders.kumeleme.aileler.aile import EN_BUYUK_UZAKLIK, SIFIRA_BOLME_PAYI, YUVARLAMA, Aile, Hesap, Parametreler
from ders.kumeleme.noktalar import ORNEKLEM, Noktalar, orneklem
from ders.temel import Akis, Dizi, Maske, Sayilar, Tamsayilar

_LOG_2PI = math.log(math.tau)
_GENIS_TABLO = 64
_KUCUK_IS = 10_000  # Bundan az farkı hesaplamak, açılımın katsayılarını bulmaktan kısa sürer.


class Tam(Aile):
    """Değişkenlikler bileşen × sütun × sütun biçimindeki kovaryans matrisleridir."""

    def hesap(self, noktalar: Noktalar, karisim: Parametreler) -> Hesap:
        """Bileşen çoksa (z − m)ᵀ Σ⁻¹ (z − m) açılır; sütun çiftlerinin çarpımları hepsi için bir kez hesaplanır."""
        d = noktalar.sutun
        carpan = np.linalg.cholesky(karisim.degiskenlikler)
        ters = np.linalg.inv(carpan) * math.sqrt(0.5)
        sabit = np.log(karisim.agirliklar) - (np.log(_kosegeni(carpan)) + _LOG_2PI / 2).sum(axis=-1)
        adet = karisim.agirliklar.size
        if not noktalar.eksik and d < min(_GENIS_TABLO, 4 * adet) and noktalar.satir * adet * d > _KUCUK_IS:
            kesinlik = ters.mT @ ters  # Σ⁻¹ / 2
            m = (karisim.merkezler - noktalar.orta)[..., None]
            erim = np.abs(m) + np.sqrt(_kosegeni(karisim.degiskenlikler))[..., None]
            if (erim.mT @ np.abs(kesinlik) @ erim).max() < 100 * EN_BUYUK_UZAKLIK:
                egim = (kesinlik @ m)[..., 0]
                i, j, katlar, _ = _ciftler(d)
                parcalar = [(sabit - np.vecdot(egim, m[..., 0]))[..., None], 2 * egim, kesinlik[..., i, j] * katlar]
                return _Carpimlar(noktalar, karisim, _terimler, np.concatenate(parcalar, axis=-1))
        genislik = adet * (2 * d + noktalar.bosluk_yuku)
        return _Farklar(noktalar, karisim, karisim.merkezler, genislik, ters, sabit)

    def kestir(self, hesap: Hesap, toplamlar: Sayilar, alt_sinir: Sayilar) -> tuple[Sayilar, Sayilar, Maske]:
        d = hesap.noktalar.sutun
        kutle = toplamlar[..., :1] + SIFIRA_BOLME_PAYI
        ortalama = toplamlar[..., 1 : 1 + d] / kutle
        kareler = (toplamlar[..., 1 + d :] / kutle).reshape(*ortalama.shape, d)
        kovaryans = kareler - ortalama[..., None] * ortalama[..., None, :]
        sinir = np.maximum(alt_sinir, YUVARLAMA * _kosegeni(kareler))
        return hesap.kaynak + ortalama, *self.kisitla(kovaryans, sinir, kutle)

    def kisitla(self, kovaryans: Sayilar, sinir: Sayilar, kutle: Sayilar) -> tuple[Sayilar, Maske]:
        """Alt sınırı uygular. Matrisleri birbirine bağlayan bir alt aile, bunu da burada yapar."""
        return sinira_yukselt(kovaryans, sinir)

    def parametre_sayisi(self, bilesen: int, sutun: int) -> int:
        return bilesen * (sutun + sutun * (sutun + 1) // 2)

    def varyanslar(self, karisim: Parametreler) -> Sayilar:
        return _kosegeni(karisim.degiskenlikler)

    def bagimsiz(self, varyanslar: Sayilar) -> Sayilar:
        return varyanslar[..., None] * np.eye(varyanslar.shape[-1])

    def donustur(self, degiskenlikler: Sayilar, a: Sayilar) -> Sayilar:
        return a @ degiskenlikler @ a.T

    def en_az_satir(self, sutun: int) -> int:
        return 2 * sutun

    def bagli_sutunlar(self, x: Dizi, alt_sinir: Sayilar) -> dict[int, tuple[Sayilar, float]]:
        """Öncekilerin doğrusal birleşimi olan sütun, her bileşenin matrisini tekil yapar."""
        satir, sutun = x.shape
        if satir <= sutun:
            raise ValueError(
                f"Tam kovaryans için sütundan çok satır gerekir; tabloda {satir} satır, {sutun} sütun var. "
                '`kovaryans="kosegen"` kullanın ya da sütunları azaltın.'
            )
        ornek = x[orneklem(len(x), ORNEKLEM, Akis(0))].astype(np.float64)
        ornek = ornek[~np.isnan(ornek).any(axis=1)]
        if len(ornek) <= sutun:  # Bu kadar az satırda her sütun bağlı görünür.
            return {}
        orta = ornek.mean(axis=0)
        z = (ornek - orta) / np.sqrt(alt_sinir)
        artiklar = np.abs(np.diagonal(np.linalg.qr(z, mode="r"))) / np.sqrt(len(z))
        baglar = {}
        for yer in np.flatnonzero(artiklar < 0.1).tolist():
            oncekiler = [onceki for onceki in range(yer) if onceki not in baglar]
            katsayilar = np.zeros(sutun)
            katsayilar[oncekiler] = np.linalg.lstsq(z[:, oncekiler], z[:, yer])[0]
            katsayilar *= np.sqrt(alt_sinir[yer] / alt_sinir)
            sabit = float(orta[yer] - orta @ katsayilar)
            # Örneklemde bulunan bağ bütün tabloda sınanır.
            if np.nanmax(np.abs(x @ katsayilar + sabit - x[:, yer])) < 0.1 * np.sqrt(alt_sinir[yer]):
                baglar[yer] = katsayilar, sabit
        return baglar


class _Carpimlar(Acilim):
    """Hızlı yol. z zᵀ simetrik olduğundan her sütun çifti bir kez çarpılır."""

    def topla(self, blok: Sayilar, paylar: Sayilar) -> Sayilar:
        return super().topla(blok, paylar)[..., _ciftler(self.noktalar.sutun)[-1]]


class _Bosluk(NamedTuple):
    """Aynı sayıda boş hücresi olan satırlar."""

    satirlar: Tamsayilar
    sutunlar: Tamsayilar  # Boş hücre × satır.
    kovaryans: Sayilar  # Dolu hücreler bilinirken boşların kovaryansı: bileşen × boş hücre × boş hücre × satır.
    log_tepe: Sayilar  # Aynı koşullu dağılımın, tepesindeki log yoğunluğu.


@dataclass
class _Farklar(Hesap):
    """Genel yol. Satırların merkezden farkı, kovaryansın Cholesky çarpanının tersiyle ilişkisiz hâle getirilir."""

    _ters: Sayilar
    _sabit: Sayilar

    def blok(self, dilim: slice) -> tuple[Sayilar, list[_Bosluk]]:
        z, bos = self.noktalar.farklar(dilim, self.kaynak)
        return z, list(self._doldur(z, bos)) if self.noktalar.eksik else []

    def log_degerleri(self, blok: tuple[Sayilar, list[_Bosluk]]) -> Sayilar:
        z, bosluklar = blok
        iliskisiz = self._ters @ z
        log: Sayilar = self._sabit[..., None] - np.einsum("...sn,...sn->...n", iliskisiz, iliskisiz)
        for bosluk in bosluklar:  # f(dolular) = f(dolular, boşlar) / f(boşlar | dolular)
            log[..., bosluk.satirlar] -= bosluk.log_tepe
        return log

    def topla(self, blok: tuple[Sayilar, list[_Bosluk]], paylar: Sayilar) -> Sayilar:
        z, bosluklar = blok
        d = self.noktalar.sutun
        if d < _GENIS_TABLO:
            carpimlar = (z * paylar[..., None, :]) @ z.mT
        else:  # Bir matris kendi devriğiyle çarpılırken sonucun yalnızca yarısı hesaplanır.
            agirlikli = z * np.sqrt(paylar)[..., None, :]
            carpimlar = agirlikli @ agirlikli.mT
        carpimlar = carpimlar.reshape(*paylar.shape[:-1], d * d)
        for bosluk in bosluklar:
            hucreler = np.add.outer(np.arange(0, carpimlar.size, d * d), bosluk.sutunlar[:, None] * d + bosluk.sutunlar)
            ekler = bosluk.kovaryans * paylar[..., None, None, bosluk.satirlar]
            carpimlar += np.bincount(hucreler.ravel(), ekler.ravel(), carpimlar.size).reshape(carpimlar.shape)
        return np.concatenate([paylar.sum(axis=-1, keepdims=True), (z @ paylar[..., None])[..., 0], carpimlar], axis=-1)

    def _doldur(self, z: Sayilar, bos: Maske) -> Iterator[_Bosluk]:
        """Boş hücrelere beklenen değerlerini yazar: K = Σ⁻¹ olmak üzere z_boş = −K_boş,boş⁻¹ K_boş,dolu z_dolu."""
        kesinlik = 2 * self._ters.mT @ self._ters
        adetler = bos.sum(axis=0)
        for adet in np.unique(adetler[adetler > 0]):
            satirlar = np.flatnonzero(adetler == adet)
            sutunlar = bos[:, satirlar].T.nonzero()[1].reshape(-1, adet).T
            kovaryans, log_det = _tersleri(kesinlik[..., sutunlar[:, None], sutunlar])
            cekim = (kesinlik @ z[..., satirlar])[..., sutunlar, np.arange(len(satirlar))]
            z[..., sutunlar, satirlar] = -(kovaryans * cekim[..., None, :, :]).sum(axis=-2)
            yield _Bosluk(satirlar, sutunlar, kovaryans, (log_det - adet * _LOG_2PI) / 2)


@lru_cache(maxsize=8)
def _ciftler(d: int) -> tuple[Tamsayilar, Tamsayilar, Sayilar, Tamsayilar]:
    """i ≤ j çiftleri; her birinin −zᵀAz içinde kaç kez geçtiği; terimlerin (1, z, z zᵀ) düzenindeki yerleri."""
    i, j = np.triu_indices(d)
    yerler = np.empty((d, d), dtype=np.intp)
    yerler[i, j] = yerler[j, i] = 1 + d + np.arange(len(i))
    return i, j, np.where(i == j, -1.0, -2.0), np.append(np.arange(1 + d), yerler)


def _terimler(noktalar: Noktalar, dilim: slice, terimler: Sayilar) -> None:
    d = noktalar.sutun
    terimler[0] = 1
    z = np.subtract(noktalar.x[dilim].T, noktalar.orta[:, None], out=terimler[1 : 1 + d])
    bas = 1 + d
    for i in range(d):
        np.multiply(z[i], z[i:], out=terimler[bas : bas + d - i])
        bas += d - i


def _kosegeni(matrisler: Dizi) -> Sayilar:
    return np.diagonal(matrisler, axis1=-2, axis2=-1)


def _tersleri(a: Sayilar) -> tuple[Sayilar, Sayilar]:
    """Son eksene dizilmiş simetrik matrislerin tersleri ve log determinantları, süpürme (sweep) işlemiyle.

    Matrisler küçük ve çok sayıda olduğundan, onları birer birer çözen `np.linalg.inv` burada çok yavaştır.
    """
    log_det = np.zeros(a[..., 0, 0, :].shape)
    for i in range(a.shape[-2]):
        pivot = a[..., i, i, :].copy()
        log_det += np.log(pivot)
        satir = a[..., i, :, :] / pivot[..., None, :]
        a -= a[..., :, i, None, :] * satir[..., None, :, :]
        a[..., i, :, :] = a[..., :, i, :] = satir
        a[..., i, i, :] = -1 / pivot
    return -a, log_det


def sinira_yukselt(kovaryans: Sayilar, sinir: Sayilar) -> tuple[Sayilar, Maske]:
    """Değişkenliği, sınırın altında kaldığı yönlerde sınıra çıkarır; öbür yönlere dokunmaz.

    Kovaryans + sınır toplamını birim matris yapan eksenlerde sınırın özdeğeri p ise kovaryansınki 1 − p olur.
    Demek ki p'nin yarıyı aştığı yönlere 2p − 1 eklemek gerekir. Bu hesap sütunların birimlerinden etkilenmez.
    """
    kovaryans = (kovaryans + kovaryans.mT) / 2
    kok = np.sqrt(sinir)[..., None, :] * np.eye(sinir.shape[-1])
    sinirda = np.zeros(sinir.shape, dtype=bool)
    with suppress(np.linalg.LinAlgError):  # Çoğu turda hiçbir yön sınırın altında değildir.
        np.linalg.cholesky(kovaryans - np.square(kok))
        return kovaryans, sinirda
    carpan = np.linalg.cholesky(kovaryans + np.square(kok))
    goreli = np.linalg.solve(carpan, kok)
    supheli = np.square(goreli).sum(axis=(-2, -1)) > 0.5  # Özdeğerlerin toplamı yarıyı aşmıyorsa hiçbiri aşmaz.
    if supheli.any():
        p, yonler = np.linalg.eigh(goreli[supheli] @ goreli[supheli].mT)
        ek = carpan[supheli] @ yonler * np.sqrt(np.maximum(2 * p - 1, 0))[..., None, :]
        kovaryans[supheli] += ek @ ek.mT
        katki = np.square(ek).sum(axis=-1) / sinir[supheli]
        sinirda[supheli] = katki > 0.01 * katki.max(axis=-1, keepdims=True)
    return kovaryans, sinirda
