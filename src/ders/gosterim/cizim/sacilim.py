"""Saçılım grafiği."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim.bicem import BOY, grup_kanallari
from ders.gosterim.cizim.duzlem import Duzlem
from ders.gosterim.cizim.ipucu import Satir
from ders.gosterim.cizim.seriler import boylari_denetle, kodla
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, panel_eni, yan_yana
from ders.gosterim.cizim.yazi import aralik, deger_adi, ondalik, sirala
from ders.gosterim.cizim.yigin import nokta_katmani
from ders.gosterim.grafik import Grafik
from ders.temel import Dizi


@denetimsiz
def sacilim_grafigi(
    x: ArrayLike,
    etiketler: ArrayLike | Mapping[Any, ArrayLike] | None = None,
    *,
    sutunlar: Sequence[str] | None = None,
    eksenler: Sequence[int | str] = (0, 1),
    etiket_adi: str = "",
    baslik: str = "",
    gri: Any = None,
) -> Grafik:
    """Noktaları, etiketlerine göre renk ve şekil vererek çizer.

    - `x`: satır × sütun biçiminde noktalar. `sutunlar` bütün sütunların adlarıdır; `eksenler` çizilecek ikisini seçer.
    - `etiketler`: her satırın etiketi. Panel adından etiketlere giden bir sözlük, her etiketleme için bir panel verir.
      Panellerin `gri` dışında ortak etiketi yoksa her birinin kendi göstergesi olur.
    - `etiket_adi`: göstergenin başlığı.
    - `gri`: griyle, ötekilerin altına çizilecek etiket; örneğin gürültü noktalarınınki.

    >>> from ders.gosterim import sacilim_grafigi
    >>> print(sacilim_grafigi([[0, 1], [1, 0], [2, 2]], ["a", "a", "b"], sutunlar=["en", "boy"]).aciklama)
    Saçılım grafiği: 3 nokta; yatay eksen: en, düşey eksen: boy. Nokta sayıları: a: 2; b: 1.
    """
    tuval = Tuval()
    duzlem = Duzlem(tuval, x, sutunlar, eksenler)
    tek = np.full(duzlem.adet, "") if etiketler is None else etiketler
    paneller = {deger_adi(ad): kodla(dizi) for ad, dizi in (tek if isinstance(tek, Mapping) else {"": tek}).items()}
    boylari_denetle(duzlem.adet, "nokta", {ad or "etiketler": yerler for ad, (_, yerler) in paneller.items()})
    gri_adi = None if gri is None else deger_adi(gri)
    gecenler = Counter(grup for adlar, _ in paneller.values() for grup in adlar)
    # Birkaç panelde geçen etiket hepsinde aynı görünmeli. Böylesi yoksa her panel paletin en seçik renkleriyle başlar.
    ortak = any(adet > 1 for grup, adet in gecenler.items() if grup != gri_adi)
    satirlar = duzlem.ipucu_satirlari("" if etiketler is None else etiket_adi)

    cizimler = []
    cumleler = [f"Saçılım grafiği: {duzlem}."]
    for ad, (adlar, yerler) in paneller.items():
        kanallar = grup_kanallari(list(gecenler) if ortak else adlar, baslik=etiket_adi, gri=gri_adi)
        katmanlar = _bulut(tuval, duzlem, np.array(adlar)[yerler[duzlem.satirlar]], gri_adi, kanallar, satirlar)
        cizimler.append(panel(katmanlar, panel_eni(len(paneller)), BOY, ad))
        sayimlar = zip(adlar, np.bincount(yerler), strict=True)
        sayim = sirala(f"{etiket_adi} {grup}: {ondalik(adet)}".lstrip() for grup, adet in sayimlar)
        cumleler.append(f"Nokta sayıları{ad and f' ({ad})'}: {sayim}.")
    if etiketler is None:
        cumleler[1] = f"Yatay eksendeki değerler {aralik(duzlem.x)}."
    return tuval.bitir(yan_yana(cizimler, ortak=ortak), " ".join(cumleler), baslik)


def _bulut(
    tuval: Tuval, duzlem: Duzlem, gruplar: Dizi, gri: str | None, kanallar: dict[str, Any], satirlar: list[Satir]
) -> list[Any]:
    """Gri noktalar altta kalır ve soluk çizilir; kalabalık olduklarında ötekileri örtmezler."""
    katmanlar = []
    for secim, ton in ((gruplar == gri, 0.5), (gruplar != gri, 0.85)):
        noktalar = tuval.veri(x=duzlem.x[secim], y=duzlem.y[secim], grup=gruplar[secim])
        katman = nokta_katmani(tuval, noktalar, duzlem.kalabalik, duzlem.nokta_alani, satirlar, opacity=ton)
        katmanlar.append(katman.encode(**duzlem.kanallar(), **kanallar))
    return katmanlar
