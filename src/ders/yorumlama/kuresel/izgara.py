"""Kullanıcının tablosunda, bir sütuna sırayla verilecek değerler ve modelin o değerlerdeki puanları."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ders.girdi import Kalip
from ders.temel import Dizi, Sayilar, Tablo, ad_listesi, satir_sayisi, satirlari_sec
from ders.temel.tablo import seyrelt
from ders.yorumlama.kara_kutu.partiler import sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.kuresel.alt_gruplar import AltGruplar
from ders.yorumlama.kuresel.bagimlilik import KismiBagimlilik, egrileri_puanla, izgara_kur, izgarayi_denetle
from ders.yorumlama.oyuncular import Gruplar, gosterge_desenleri
from ders.yorumlama.satirlar import ortak_deger

# Izgarası verilmeyen bir kategorik sütunda, kısmi bağımlılığın ve ALE'nin alabileceği en çok kategori.
EN_COK_KATEGORI = 200

# Doğrusal modelin kısa yolu, bundan çok satırda kullanılır ve bu kadar satırda modelle karşılaştırılır.
_DOGRULANAN_SATIR = 100


@dataclass(frozen=True)
class Izgara:
    """Bir sütunun ya da gösterge grubunun adı, ızgaranın görünen değerleri ve sütunlara konacak karşılıkları."""

    ad: str
    gorunen: Dizi
    degerler: Tablo
    kategorik: bool


def oyuncunun_izgarasi(kalip: Kalip, oyuncular: Gruplar, ad: str, izgara: Any, nokta: int) -> Izgara:
    """`izgara` verilmemişse eğitim tablosundan en çok `nokta` değer, kategorilerin ise hepsi seçilir."""
    sahip = next((oyuncu for oyuncu, uyeler in oyuncular.items() if ad == oyuncu or ad in uyeler), None)
    if sahip is None and ad in kalip.sutunlar:
        raise ValueError(f"{ad!r} türetilmiş bir sütun, tek başına değişemez; türetildiği sütunlardan birini seçin.")
    if sahip is None:
        raise ValueError(f"{ad!r} diye bir sütun yok. Sütunlar: {ad_listesi(oyuncular)}.")
    uyeler = list(oyuncular[sahip])
    sayisal_grup = len(uyeler) > 1 and set(uyeler).isdisjoint(kalip.kategorik)
    if sayisal_grup and (desenler := gosterge_desenleri(kalip.egitim, uyeler)):
        if ad != sahip or izgara is not None:
            raise ValueError(f"{ad_listesi(uyeler)} birlikte değişir; sütun olarak {sahip!r} yazın, ızgara vermeyin.")
        return Izgara(sahip, *desenler, kategorik=True)
    if ad not in uyeler and len(uyeler) > 1:
        raise ValueError(f"{ad!r} grubunun sütunlarından birini seçin: {ad_listesi(uyeler)}.")
    sutun = kalip.sutunlar[ad if ad in uyeler else uyeler[0]]
    if izgara is not None:
        degerler = sutun.oku(np.fromiter(izgara if np.ndim(izgara) else [izgara], dtype=object))
    elif not sutun.kategorik:
        degerler = izgara_kur(kalip.egitim[sutun.ad], nokta)
    elif len(kategoriler := np.unique(kalip.egitim[sutun.ad])) <= EN_COK_KATEGORI:
        degerler = sutun.sirala(kategoriler)
    else:
        raise ValueError(
            f"{sutun.ad!r} sütununda {len(kategoriler)} farklı değer var; sınır {EN_COK_KATEGORI} kategori. Sütun bir "
            "kimlikse modelden çıkarın; değilse kısmi bağımlılıkta, ilgilendiğiniz değerleri `izgara` ile verin."
        )
    return Izgara(sutun.ad, sutun.goster(degerler), {sutun.ad: degerler}, sutun.kategorik)


def modelin_bagimliligi(model: KaraKutu, tablo: Tablo, izgara: Izgara, alt_gruplar: AltGruplar) -> KismiBagimlilik:
    """Her satırda başka bir sınıf açıklanıyorsa sınıflar alt grup olur; ortalamaları ayrı ayrı okunmalıdır."""
    adet = satir_sayisi(tablo)
    izgarayi_denetle(izgara.ad, adet, len(izgara.gorunen))
    gruplar = {ad: np.asarray(maske) for ad, maske in alt_gruplar.items()}
    if not model.satira_gore:
        egriler = modelin_egrileri(model, tablo, izgara.degerler)
        return KismiBagimlilik(izgara.ad, izgara.gorunen, egriler, gruplar, model.sinif, model.notlar())
    egriler = np.empty((adet, len(izgara.gorunen)))
    siniflar = np.empty(adet, dtype=object)
    for kutu, secilen in model.siniflara_ayir(tablo):
        egriler[secilen] = modelin_egrileri(kutu, satirlari_sec(tablo, secilen), izgara.degerler)
        siniflar[secilen] = kutu.sinif
        if not alt_gruplar:
            gruplar[f"tahmin = {kutu.sinif}"] = np.isin(np.arange(adet), secilen)
    return KismiBagimlilik(izgara.ad, izgara.gorunen, egriler, gruplar, ortak_deger(siniflar), model.notlar())


def modelin_egrileri(model: KaraKutu, tablo: Tablo, degerler: Tablo) -> Sayilar:
    """Satır × ızgara biçiminde puanlar."""
    dogrusal = model.arayuz.katsayilar is not None and not model.turetilen and not model.kalip.kategorik
    if dogrusal and satir_sayisi(tablo) > 10 * _DOGRULANAN_SATIR:
        deneme = seyrelt(tablo, _DOGRULANAN_SATIR)
        modelin = egrileri_puanla(model.puan, deneme, degerler)
        if np.allclose(_dogrusal_egriler(model, deneme, degerler), modelin, rtol=1e-9, atol=0):
            return _dogrusal_egriler(model, tablo, degerler)
    return egrileri_puanla(model.puan, tablo, degerler)


def _dogrusal_egriler(model: KaraKutu, tablo: Tablo, degerler: Tablo) -> Sayilar:
    """Doğrusal modelde bir sütunu değiştirmek, ham puanı katsayısı kadar kaydırır; modeli bir kez çağırmak yeter."""
    assert model.arayuz.katsayilar is not None
    isaret = -1 if model.sinif_no == 0 else 1
    egimler = dict(zip(model.kalip.sutunlar, isaret * model.arayuz.katsayilar, strict=True))
    sifirlanmis = tablo | {ad: np.zeros_like(tablo[ad]) for ad in degerler}
    ham = sayisal_puanla(model.benzeri(ham_olcekte=True).puan, sifirlanmis)
    kaymalar = np.sum([egimler[ad] * x for ad, x in degerler.items()], axis=0)
    if model.ham_olcekte or not model.arayuz.olasilik:
        return np.asarray(np.add.outer(kaymalar, ham).T)
    egriler: Sayilar = np.subtract.outer(-kaymalar, ham)
    with np.errstate(over="ignore"):  # Sigmoid, yeni bellek almadan.
        np.exp(egriler, out=egriler)
    egriler += 1
    return np.reciprocal(egriler, out=egriler).T
