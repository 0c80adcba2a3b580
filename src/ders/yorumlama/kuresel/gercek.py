"""Kullanıcının verdiği gerçek değerlerin okunması ve onun modeline uyan ölçümün seçilmesi."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ders.girdi.okuyucu import Cerceve
from ders.girdi.sutun import SayiSutunu
from ders.temel import Dizi, Sayilar, Tablo, Tamsayilar, ad_listesi, diziye_cevir, kisaca
from ders.yorumlama.kara_kutu.partiler import puanla, sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.kuresel.olcut import Olcum, Olcut, brier, dene, dogruluk, r_kare, yonu_bul


def gercek_degerler(gercek: Any, cerceve: Cerceve) -> Dizi:
    """Sütun adıyla ya da ayrıca verilen gerçek değerler, satırların sırasıyla."""
    y = diziye_cevir(cerceve[cerceve.bul(gercek)] if isinstance(gercek, str) else cerceve.hizala("`gercek`", gercek))
    if bos := np.count_nonzero(pd.isna(y)):
        raise ValueError(f"Gerçek değerlerin {bos} tanesi boş; o satırları atın.")
    y = y[:, 0] if y.shape[1:] == (1,) else y
    if y.shape != (cerceve.satir,):
        raise ValueError(f"Tabloda {cerceve.satir} satır var, ama gerçek değerler {y.shape} biçiminde.")
    return y


def gercek_siniflar(model: KaraKutu, y: Dizi) -> Tamsayilar:
    """Gerçek değerlerin, modelin sınıfları arasındaki numaraları."""
    numaralar = model.sinif_numaralari(y)
    if (numaralar < 0).any():
        raise ValueError(
            f"Gerçek değerlerde, modelin sınıflarından ({ad_listesi(model.siniflar)}) olmayanlar var: "
            f"{ad_listesi(pd.unique(y[numaralar < 0]))}. Etiketleri modelin eğitimindeki gibi kodlayın; modelin hiç "
            "görmediği bir sınıfsa o satırları atın."
        )
    return numaralar


def gercek_sayilar(y: Dizi) -> Sayilar:
    """Sınıflandırıcı olmayan bir model için gerçek değerler."""
    return SayiSutunu("gercek", np.empty(0)).oku(y)


def olcumu_sec(model: KaraKutu, y: Dizi, olcut: Olcut | None) -> Olcum:
    """Verilen ölçütün puan mı etiket mi beklediği ve hangi yönünün iyi olduğu, ölçüt denenerek bulunur."""
    if olcut is not None and not callable(olcut):
        raise TypeError(f"`olcut`, `sklearn.metrics.r2_score` gibi bir işlev olmalı; {kisaca(olcut)} verildi.")
    if len(y) > 1 and (y == y[0]).all():
        raise ValueError(
            "Gerçek değerlerin hepsi aynı olmamalı: değerler aynı sonuçlu satırlar arasında karışırsa önem ölçülemez."
        )
    for olcum, iyi, sabit in (_siniflandirma if model.siniflar else _sayisal)(model, y, olcut):
        if yon := olcum.yon or yonu_bul(olcum.olcut, olcum.gercek, iyi):
            tahminler = np.repeat(np.asarray(sabit)[None], len(y), axis=0)
            return replace(olcum, yon=yon, taban=dene(olcum.olcut, olcum.gercek, tahminler))
    raise ValueError(
        "`olcut`, doğru tahminleri yanlışlardan ayırt edemedi ya da onları kabul etmedi. `olcut(gercek, tahmin)` "
        "biçiminde çağrılıp tek bir sayı döndürmeli; gerçek değerlerin de hepsi aynı olmamalı."
    )


# Aşağıdakiler, denenecek ölçümleri sırayla verir; her birini kusursuza yakın tahminler ve sabit bir tahminle birlikte.


def _siniflandirma(model: KaraKutu, y: Dizi, olcut: Olcut | None) -> Iterator[tuple[Olcum, Dizi, Any]]:
    numaralar = gercek_siniflar(model, y)
    kusursuz = np.eye(len(model.siniflar))[numaralar]
    sikliklar = kusursuz.mean(axis=0)
    etiketler = np.asarray(model.siniflar)
    # Etiket bekleyen bir ölçüt, bu sayıların hiçbirini bir etikete benzetemez.
    iyi = 0.9 * kusursuz + 0.1 / len(sikliklar)
    secim = 1 if len(sikliklar) == 2 else slice(None)
    olasi = model.benzeri(ham_olcekte=False)
    puanlar = partial(puanla, lambda t: olasi.sinif_puanlari(t)[:, secim], sutunlu=len(sikliklar) > 2)
    puanin_adi = "olasılıklarla" if model.arayuz.olasilik else "ham puanlarla"
    puanli = model.arayuz.olasilik or model.arayuz.ham

    def puanlarla(olcut: Olcut, ad: str, yon: int = 0) -> tuple[Olcum, Dizi, Any]:
        return Olcum(olcut, numaralar, puanlar, yon, ad), iyi[:, secim], sikliklar[secim]

    def etiketlerle(olcut: Olcut, ad: str, yon: int = 0) -> tuple[Olcum, Dizi, Any]:
        olcum = Olcum(olcut, etiketler[numaralar], partial(puanla, model.tahmin), yon, ad)
        return olcum, olcum.gercek, etiketler[sikliklar.argmax()]

    if olcut is None:
        if model.arayuz.olasilik:
            yield puanlarla(brier, "Brier skoru", -1)
        elif puanli:
            yield puanlarla(_auc if secim == 1 else partial(_sinif_sinif, _auc), "AUC", 1)
        else:
            yield etiketlerle(dogruluk, "doğruluk", 1)
        return
    ad = getattr(olcut, "__name__", "verilen işlev")
    # Ham puan olasılık değildir; ona yalnızca sıraya bakan bir ölçüt uygulanabilir.
    if model.arayuz.olasilik or (puanli and _siraya_bakar_mi(olcut)):
        yield puanlarla(olcut, f"{ad}, {puanin_adi}")
    if not _siraya_bakar_mi(olcut) or not puanli:
        yield etiketlerle(olcut, f"{ad}, etiketlerle")
    if puanli and secim != 1:
        yield puanlarla(partial(_sinif_sinif, olcut), f"{ad}, {puanin_adi}, sınıfların ortalaması")


def _sayisal(model: KaraKutu, y: Dizi, olcut: Olcut | None) -> Iterator[tuple[Olcum, Dizi, Any]]:
    if olcut is not None and y.dtype.kind in "OU" and isinstance(y[0], str):  # İşlev, sınıf adı döndürüyor olabilir.
        adlar, sayimlar = np.unique(y, return_counts=True)
        yield Olcum(olcut, y, partial(puanla, model.tahmin), 0, "verilen işlev"), y, adlar[sayimlar.argmax()]
        return
    y = gercek_sayilar(y)
    tahmin = partial(sayisal_puanla, model.tahmin)
    iyi = 0.9 * y + 0.1 * y.mean()
    olasilik = len(np.unique(y)) <= 2 and model.olasilik_islevi_mi()
    if olasilik and not np.isin(y, (0, 1)).all():
        raise ValueError(f"Model olasılık veriyor; gerçek değerler 0 ve 1 olmalı, {ad_listesi(np.unique(y))} değil.")
    if olcut is None:
        yield (
            Olcum(brier, y, tahmin, -1, "Brier skoru") if olasilik else Olcum(r_kare, y, tahmin, 1, "R²"),
            iyi,
            y.mean(),
        )
        return
    ad = getattr(olcut, "__name__", "verilen işlev")
    yield Olcum(olcut, y, tahmin, 0, ad), iyi, y.mean()

    def etiketler(tablo: Tablo) -> Dizi:
        return 1.0 * (tahmin(tablo) > 0.5) if olasilik else tahmin(tablo)

    yield Olcum(olcut, y, etiketler, 0, f"{ad}, etiketlerle"), y, np.quantile(y, 0.5, method="lower")


def _siraya_bakar_mi(olcut: Olcut) -> bool:
    """AUC gibi: puanlar sıraları bozulmadan kaydırılınca değişmeyen, sıra bozulunca değişen bir ölçüt mü?"""
    gercek = np.array([0, 1, 0, 1, 0, 1])
    puanlar = np.array([0.1, 0.2, 0.3, 0.7, 0.6, 0.9])
    duz, kaymis, ters = (dene(olcut, gercek, p) for p in (puanlar, 7 * puanlar + 2, 1 - puanlar))
    return duz == kaymis and duz != ters


def _sinif_sinif(olcut: Olcut, numaralar: Dizi, puanlar: Dizi) -> float:
    """İki sınıflık bir ölçütün, her sınıfı geri kalanlarla karşılaştırarak bulunan değerlerinin ortalaması."""
    return float(np.mean([olcut(1 * (numaralar == no), puanlar[:, no]) for no in np.unique(numaralar)]))


def _auc(gercek: Dizi, puanlar: Dizi) -> float:
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(gercek, puanlar))
