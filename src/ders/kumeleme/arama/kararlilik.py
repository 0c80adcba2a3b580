"""Kümelerin kararlılığı: aynı yerden başka satırlar gelseydi yine bulunurlar mıydı?

Yöntem Hennig'in (2007) "Cluster-wise assessment of cluster stability" yazısındandır: tablo yerine koyarak yeniden
örneklenir, model yeniden kurulur ve her küme, yeni kümelerden kendisine en çok benzeyenle karşılaştırılır.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ders.gosterim.ilerleme import ilerleme
from ders.kumeleme.arama.adaylar import kabaca
from ders.kumeleme.arama.ayarlar import Ayarlar
from ders.kumeleme.arama.baslangic import bolumlemeler, standart_sutunlar
from ders.kumeleme.arama.birlestirme import DEGME, birlestir, kaynastir
from ders.kumeleme.arama.kodlama import Kodlama
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.em import e_adimi
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.paylar import sert_paylar
from ders.temel import Akis, Sayilar, Tamsayilar

# Kararlılık ölçülürken tablonun kaç kez yeniden örneklendiği.
YENIDEN_ORNEKLEME = 10

_YENI_BASLANGIC = 3
_DAGILAN_KUME = 0.5


def sina(
    problem: Problem, karisim: Karisim, kumeler: Tamsayilar, kodlama: Kodlama, ayarlar: Ayarlar
) -> tuple[Tamsayilar, Sayilar]:
    """Bileşenlerin kümeleri ve her kümenin kararlılığı: en çok benzediği yeni kümeyle ortalama Jaccard benzerliği.

    Küme sayısını kitaplık seçiyorsa, yeniden örneklemede dağılan bir küme, değdiği komşusuna katılır.
    """
    paylar = e_adimi(problem.x, karisim)[0]
    w = problem.sayimlar
    yeniler = list(_yeniden_kur(problem, karisim, paylar, kodlama, ayarlar)) if kumeler.any() else []
    while kumeler.any():
        uyelik = _uyelik(paylar, kumeler) * w[:, None]
        kararlilik = np.mean([_jaccard(uyelik, yeni, w).max(axis=1) for yeni in yeniler], axis=0)
        kume_paylari = paylar @ sert_paylar(kumeler, len(kararlilik))
        kutleler = w @ kume_paylari
        ortusme = (kume_paylari.T * w) @ kume_paylari / (kutleler[:, None] + 1e-9) * (1 - np.eye(len(kararlilik)))
        dagilanlar = np.flatnonzero((kararlilik < _DAGILAN_KUME) & (ortusme.max(axis=1) >= DEGME))
        if ayarlar.bilesen or not len(dagilanlar):
            return kumeler, kararlilik
        en_kucuk = dagilanlar[kutleler[dagilanlar].argmin()]
        kumeler = kaynastir(kumeler, en_kucuk, ortusme[en_kucuk].argmax())
    return kumeler, np.full(1, np.nan)


def _yeniden_kur(
    problem: Problem, karisim: Karisim, paylar: Sayilar, kodlama: Kodlama, ayarlar: Ayarlar
) -> Iterator[Sayilar]:
    """Her yeniden örneklemede, asıl satırların yeni kümelere üyeliği."""
    bilesen = paylar.shape[1]
    z = standart_sutunlar(problem.x)
    hepsi = bolumlemeler(z, bilesen, YENIDEN_ORNEKLEME * _YENI_BASLANGIC, Akis(ayarlar.tohum, 3))
    uretec = np.random.default_rng(ayarlar.tohum)
    for baslangiclar in ilerleme(np.split(hepsi, YENIDEN_ORNEKLEME), "Yeniden örnekleme"):
        cekilen = uretec.multinomial(round(problem.gozlem), problem.sayimlar / problem.gozlem)
        ornek = replace(problem, agirlik=cekilen.astype(np.float64), aile=karisim.aile).sec(cekilen > 0)
        baslangic = ornek.basla(np.concatenate([paylar[None], baslangiclar])[:, cekilen > 0])
        yeni = ornek.kos(ornek.sigan(baslangic), kabaca(ayarlar)).en_iyi().karisim
        # Vadi, asıl satırlarda aranır: örneklemin kopyaları, olmayan tepeler yaratırdı.
        kumeler = np.arange(bilesen) if ayarlar.bilesen else birlestir(problem, yeni, kodlama)
        yield _uyelik(e_adimi(problem.x, yeni)[0], kumeler)


def _jaccard(uyelik: Sayilar, yeni: Sayilar, w: Sayilar) -> Sayilar:
    """Küme × yeni küme: kesişimin birleşime oranı."""
    kesisim = uyelik.T @ yeni
    return np.asarray(kesisim / np.maximum(uyelik.sum(axis=0)[:, None] + w @ yeni - kesisim, 1e-9))


def _uyelik(paylar: Sayilar, kumeler: Tamsayilar) -> Sayilar:
    adet = int(kumeler.max()) + 1
    return sert_paylar((paylar @ sert_paylar(kumeler, adet)).argmax(axis=1), adet)
