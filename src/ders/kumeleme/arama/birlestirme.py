"""Bileşenlerden kümelere. BIC yoğunluğun istediği çan eğrilerini sayar; çarpık ya da düz tek bir grup birkaçını ister.

Payları örtüşmeyen ya da aralarında açık bir vadi olan iki bileşen ayrı kalır. Ötekiler üç durumda birleşir:

1. **İç içe.** Onları en iyi ayıran doğru üzerinde bile merkezleri üç sapmadan yakındır. Çarpık ya da kalın kuyruklu bir
   grubun gövdesi ile kuyruğu böyledir.
2. **Düzlük.** Aynı yüksekliktedirler ve aralarında vadinin izi bile yoktur.
3. **Döşeme.** Aynı yükseklikte birçok bileşen birbirine değerek dizilmiştir. Düz ya da kıvrık bir şekil böyledir.

Geriye, birbirine değen ama gerçek olan gruplar kalır: iyi ayrılan, ama biri ötekinin yamacında durduğu ya da satırlar
az olduğu için vadisi görünmeyenler. Seyrek ve geniş bir bileşen de iki yüksek tepeyi birbirine bağlayamaz.

Başka birleştirme ölçütleri için bkz. Hennig (2010), "Methods for merging Gaussian mixture components".
"""

from functools import cached_property
from itertools import combinations

import numpy as np

from ders.kumeleme.arama.kodlama import Kodlama
from ders.kumeleme.arama.problem import Problem
from ders.kumeleme.em import e_adimi, log_yogunluk
from ders.kumeleme.karisim import Karisim
from ders.temel import Sayilar, Tamsayilar

_ORTUSME = 0.01  # Küçük bileşenin kütlesinin payı.
DEGME = 0.002  # İnce bir şeklin döşemeleri yalnızca uçlarından değer.
_AYRIM = 3.0  # Standart sapma.
_ACIK_VADI = 2.5  # Standart hata.
_VADI_IZI = 1.6
_YUKSEKLIK_FARKI = np.log(4)  # Yoğunlukları bundan yakın olanlar aynı yükseklikte sayılır.
_DOSEME = 4  # Bileşen.
_VADI_SATIRI = 3000  # Çok büyük tabloda gözle seçilemeyen bir çukur da anlamlı çıkardı.


def birlestir(problem: Problem, karisim: Karisim, kodlama: Kodlama) -> Tamsayilar:
    """Her bileşenin küme numarası. Kümeler, ilk bileşenlerinin sırasıyla numaralanır."""
    bilesen = len(karisim.agirliklar)
    if bilesen == 1:
        return np.zeros(1, dtype=np.intp)
    ciftler = _Ciftler(problem, karisim, kodlama)
    # Köşegende bileşenin kendi satırlarının, onun dışında iki bileşenin sınırındaki satırların ortalama log yoğunluğu.
    yukseklikler = (ciftler.agirlikli.T * log_yogunluk(problem.x, karisim)) @ ciftler.paylar
    yukseklikler /= ciftler.agirlikli.T @ ciftler.paylar + 1e-300
    tepeler = np.diagonal(yukseklikler)

    gizlenenler = {cift: ciftler.gizlenecekler(*cift) for cift in combinations(range(bilesen), 2)}
    baglar: dict[tuple[int, int], bool] = {}  # Yalnızca bir döşemenin içinde geçerli olanlar `False`.
    esler = []
    for (a, b), gizlenen in sorted(gizlenenler.items(), key=lambda cift: -yukseklikler[cift[0]]):
        if gizlenen is None or (ortusme := ciftler.ortusme(a, b, gizlenen)) < DEGME:
            continue
        ayrim, vadi = ciftler.ayrim_ve_vadi(a, b, gizlenen)
        duz = abs(tepeler[a] - tepeler[b]) < _YUKSEKLIK_FARKI
        if vadi < _ACIK_VADI and gizlenen:
            esler.append((ayrim, a, b, set(gizlenen)))
        elif vadi < _ACIK_VADI and (duz or (ayrim < _AYRIM and ortusme >= _ORTUSME)):
            baglar[a, b] = ortusme >= _ORTUSME and (ayrim < _AYRIM or vadi < _VADI_IZI)
    diziler = _bagla(tepeler, list(baglar))
    dosenmis = np.bincount(diziler)[diziler] >= _DOSEME
    kumeler = _bagla(tepeler, [(a, b) for (a, b), kesin in baglar.items() if kesin or dosenmis[[a, b]].all()])

    # Bir kategorinin iki değerine ayrılmış eşler (bir türün dişileri ile erkekleri), en yakından başlayarak birleşir.
    # O kategorinin aynı değerinde zaten ayrı çıkmış iki küme ise bu yolla bağlanamaz.
    for _, a, b, sutunlar in sorted(esler):
        karsilikli = (cift for cift in gizlenenler if set(kumeler[list(cift)]) == {kumeler[a], kumeler[b]})
        if all(sutunlar.intersection(gizlenenler[cift] or ()) for cift in karsilikli):
            kumeler = kaynastir(kumeler, kumeler[a], kumeler[b])
    return kumeler


def kaynastir(kumeler: Tamsayilar, birinci: int, ikinci: int) -> Tamsayilar:
    """İki kümeyi tek küme yapar; numaralar yine ilk bileşenlerin sırasıyla, boşluksuz gider."""
    return np.unique(np.where(kumeler == max(birinci, ikinci), min(birinci, ikinci), kumeler), return_inverse=True)[1]


def _bagla(tepeler: Sayilar, baglar: list[tuple[int, int]]) -> Tamsayilar:
    """Bağları yüksek geçitten alçağa doğru uygular. İki yanındaki kümelerden de çok alçak bir geçit onları bağlamaz."""
    kumeler: Tamsayilar = np.arange(len(tepeler))
    for a, b in baglar:
        alcak_tepe = min(tepeler[kumeler == kumeler[no]].max() for no in (a, b))
        if alcak_tepe - min(tepeler[a], tepeler[b]) < _YUKSEKLIK_FARKI:
            kumeler = kaynastir(kumeler, kumeler[a], kumeler[b])
    return kumeler


class _Ciftler:
    """İki bileşeni karşılaştıran ölçüler."""

    def __init__(self, problem: Problem, karisim: Karisim, kodlama: Kodlama) -> None:
        self._x = problem.x
        self._karisim = karisim
        self._kodlama = kodlama
        self._w = problem.sayimlar * min(1, _VADI_SATIRI / problem.gozlem)
        self.paylar = e_adimi(problem.x, karisim)[0]
        self.agirlikli = self.paylar * self._w[:, None]
        self._kutleler = self.agirlikli.sum(axis=0) + 1e-9
        self._gizlenmis: dict[tuple[int, ...], Sayilar] = {(): self.paylar}

    def ortusme(self, a: int, b: int, gizlenen: tuple[int, ...]) -> float:
        """Küçük bileşenin kütlesinden, ötekiyle paylaştığı pay."""
        if gizlenen not in self._gizlenmis:
            x = np.where(np.isin(self._kodlama.kaynaklar, gizlenen), np.nan, self._x)
            self._gizlenmis[gizlenen] = e_adimi(x, self._karisim)[0]
        paylar = self._gizlenmis[gizlenen]
        return float(self._w @ (paylar[:, a] * paylar[:, b]) / min(self._kutleler[[a, b]]))

    def ayrim_ve_vadi(self, a: int, b: int, gizlenen: tuple[int, ...]) -> tuple[float, float]:
        """İki bileşeni en iyi ayıran doğru (Fisher) üzerinde merkezlerin uzaklığı ve aradaki en derin vadi."""
        z, adimlar, kaynaklar = self._eksen
        gorunen = [yer not in gizlenen for yer in kaynaklar]
        adimlar = adimlar[gorunen]
        w = self.agirlikli[:, a] + self.agirlikli[:, b]
        z = z[w > 1e-6][:, gorunen]
        oranlar = self.agirlikli[w > 1e-6][:, [a, b]].T / self._kutleler[[a, b], None]
        merkezler = oranlar @ z
        fark = merkezler[1] - merkezler[0]
        z = z - merkezler[0]
        yayilim = (z.T * oranlar.sum(axis=0)) @ z - np.outer(fark, fark)
        yon = np.linalg.solve(yayilim + np.diag(adimlar**2 / 12 + 1e-9 * np.diagonal(yayilim)), fark)
        if yon @ fark < 1e-9:
            return 0.0, 0.0
        yon /= yon @ fark  # Merkezler 0 ile 1'e düşer.
        yerler = z @ yon
        sapmalar = np.sqrt(np.vecdot(oranlar, np.square(yerler - [[0], [1]])))
        return 1 / (sapmalar.mean() + 1e-9), _vadi(yerler, w[w > 1e-6], np.abs(yon * adimlar).max())

    @cached_property
    def _eksen(self) -> tuple[Sayilar, Sayilar, list[int]]:
        """Sayı ekseninde duran sütunlar. Boş hücre, satırın bileşeninden kurayla seçilen bir satırın değerini alır.

        Ortalamayla doldurulan hücreler üst üste yığılır, olmayan tepeler ve vadiler yaratırdı.
        """
        z, adimlar, kaynaklar = self._kodlama.sayi_ekseni(self._x)
        bos = np.isnan(z)
        z[bos] = 0
        uretec = np.random.default_rng(0)
        for sutun in np.flatnonzero(bos.any(axis=0)):
            satirlar = np.flatnonzero(bos[:, sutun])
            bilesenler = (self.paylar[satirlar].cumsum(axis=1) > uretec.random((len(satirlar), 1))).argmax(axis=1)
            for bilesen in np.unique(bilesenler):
                sanslar = self.agirlikli[:, bilesen] * ~bos[:, sutun] + 1e-300
                alicilar = satirlar[bilesenler == bilesen]
                z[alicilar, sutun] = uretec.choice(z[:, sutun], len(alicilar), p=sanslar / sanslar.sum())
        return z, adimlar, kaynaklar

    def gizlenecekler(self, a: int, b: int) -> tuple[int, ...] | None:
        """Karşılaştırmada bakılmayacak sütunların ham dizideki yerleri; iki bileşen birer gizli sınıfsa `None`.

        Bir iki kategorinin değerleriyle ayrılan bileşenler bir keşif değil, o sütunların kendisidir: iki sütun
        arasındaki her bağ "sınıflarla" açıklanabilir. Gizli bir sınıfı ancak en az üç sütun birlikte gösterir.
        """
        kategorik = self._kodlama.kategorik
        if not kategorik.duzeyler:
            return ()
        bas = self._x.shape[1] - sum(kategorik.duzeyler)
        olasiliklar = self._karisim.merkezler[[a, b], bas:]
        ayrim = kategorik.sutun_toplamlari(np.abs(olasiliklar[0] - olasiliklar[1])) / 2
        bedel = (np.array(kategorik.duzeyler) - 1) * np.log(self._w.sum())
        anlamli = kategorik.ayirma_gucu(self._kutleler[[a, b]], olasiliklar) > bedel
        if np.sum(anlamli & (ayrim > 0.2) & self._kodlama.sirasiz) >= 3:
            return None
        kilitliler = np.unique(self._kodlama.kaynaklar[bas:])[ayrim > 0.8]
        return () if len(kilitliler) >= 3 else tuple(kilitliler.tolist())


def _vadi(yerler: Sayilar, w: Sayilar, adim: float) -> float:
    """0 ile 1 arasındaki en derin çukurun, iki yanındaki tepelerin alçağından kaç standart hata aşağıda olduğu."""
    # Pencere, yuvarlanmış değerlerin arasındaki boşlukları vadi sanmayacak kadar geniştir.
    en = np.hypot(1 / 8, adim / 2)
    pencereler = np.exp(-0.5 * np.square((yerler - np.linspace(0, 1, 9)[:, None]) / en))
    boylar = pencereler @ w
    ortalar = range(1, len(boylar) - 1)
    yanlar = [(boylar[:orta].argmax(), orta + 1 + boylar[orta + 1 :].argmax()) for orta in ortalar]
    farklar = pencereler[[min(tepeler, key=boylar.__getitem__) for tepeler in yanlar]] - pencereler[1:-1]
    return float((farklar @ w / np.sqrt(np.square(farklar) @ w + 1e-300)).max())
