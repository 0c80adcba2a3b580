"""Kullanıcının modelinde başarının neyle ölçüleceği: gerçek değerler ve ölçüt."""

from typing import Any

import numpy as np
import pandas as pd

from ders.girdi.okuyucu import Cerceve
from ders.girdi.sutun import SayiSutunu
from ders.gosterim.metin import oran
from ders.temel import Dizi, Tablo, ad_listesi, kisaca
from ders.yorumlama.kara_kutu.partiler import sayilara_cevir
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.kuresel.onem import Olcut, dogruluk


def gercek_degerler(gercek: Any, cerceve: Cerceve) -> Dizi:
    """Sütun adıyla ya da ayrıca verilen gerçek değerler, satırların sırasıyla."""
    y = np.asarray(cerceve[cerceve.bul(gercek)] if isinstance(gercek, str) else cerceve.hizala("`gercek`", gercek))
    if bos := np.count_nonzero(pd.isna(y)):
        raise ValueError(f"Gerçek değerlerin {bos} tanesi boş; o satırları atın.")
    return y[:, 0] if y.shape[1:] == (1,) else y


def olcutu_sec(model: KaraKutu, y: Dizi, olcut: Olcut | None, orneklem: Tablo) -> tuple[Dizi, Olcut, str]:
    """Ölçütün beklediği biçimde gerçek değerler, ölçüt ve ölçütün adı."""
    if olcut is not None:
        if not callable(olcut):
            raise TypeError(f"`olcut`, `sklearn.metrics.r2_score` gibi bir işlev olmalı; {kisaca(olcut)} verildi.")
        return y, olcut, getattr(olcut, "__name__", "verilen işlev")
    if model.siniflar:
        if not set(pd.unique(y.ravel()).tolist()) & set(model.siniflar):
            raise ValueError(f"Gerçek değerlerin hiçbiri modelin sınıflarından ({ad_listesi(model.siniflar)}) değil.")
        return y, dogruluk, "doğruluk"
    y = SayiSutunu("gercek", np.empty(0)).oku(y)
    if np.isin(y, (0, 1)).all() and model.olasilik_islevi_mi(orneklem):
        return y, lambda y, puanlar: dogruluk(y, puanlar > 0.5), "doğruluk"
    return y, _r_kare, "R²"


def _r_kare(gercek: Dizi, tahmin: Dizi) -> float:
    artik = gercek - sayilara_cevir(tahmin)
    sapma = gercek - gercek.mean()
    return 1 - oran(float(artik @ artik), float(sapma @ sapma) if np.ptp(gercek) else 0)
