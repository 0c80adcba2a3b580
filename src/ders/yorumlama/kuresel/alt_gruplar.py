"""Satırların alt gruplara ayrılması: verilen maskelerle ya da bir sütunun değerlerine göre."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.metin import deger_metni
from ders.temel import Maske
from ders.yorumlama.oyuncular import sutun_etiketleri

if TYPE_CHECKING:
    from ders.girdi import Cerceve, Kalip

AltGruplar: TypeAlias = Mapping[str, ArrayLike]

TUMU = "tümü"
# `alt_gruplar` için bir sütun adı verildiğinde o sütunun değerlerinden kurulabilecek en çok alt grup sayısı.
EN_COK_ALT_GRUP = 1000
_CEYREKLERE_BOLME_SINIRI = 10
_YAZILAN_GRUP = 12


def maskeler(alt_gruplar: AltGruplar | None, adet: int) -> dict[str, Maske]:
    """Her alt grubun, `adet` satırlık tabloya uyduğu denetlenmiş maskesi."""
    sonuc = {ad: np.asarray(maske) for ad, maske in (alt_gruplar or {}).items()}
    for ad, maske in sonuc.items():
        if maske.dtype != bool or maske.shape != (adet,):
            raise ValueError(f"`{ad}` alt grubu, {adet} satırın her biri için bir doğru/yanlış değeri içermeli.")
    return sonuc


def alt_gruplari_kur(istek: Any, cerceve: "Cerceve", kalip: "Kalip") -> dict[str, Maske]:
    """Kullanıcının verdiği maskeler ya da adlarını verdiği sütunlara göre alt gruplar."""
    if istek is None or isinstance(istek, Mapping):
        hizali = {ad: cerceve.hizala(f"`{ad}` alt grubu", maske) for ad, maske in (istek or {}).items()}
        return maskeler(hizali, cerceve.satir)
    if np.shape(istek)[:1] == (cerceve.satir,) and hasattr(istek, "dtype"):  # Tabloda olmayan bir sütun.
        sutun = cerceve.hizala("`alt_gruplar`", istek)
        ayri = type(cerceve)(sutun if getattr(sutun, "name", None) else {"grup": sutun})
        return _sutuna_gore(ayri, ayri.adlar[0])
    if not isinstance(istek, str | int | list | tuple):
        raise TypeError("`alt_gruplar` bir sütun, sütun adı, adların listesi ya da addan maskeye bir sözlük olmalı.")
    adlar = [cerceve.bul(kalip.cerceve.ad(etiket)) for etiket in sutun_etiketleri(istek, cerceve)]
    return {grup: maske for ad in adlar for grup, maske in _sutuna_gore(cerceve, ad).items()}


def kisa_liste(adlar: Sequence[str]) -> str:
    """Adlar, virgülle ayrılmış olarak; uzun listenin yalnızca başı."""
    kalan = len(adlar) - _YAZILAN_GRUP
    return ", ".join(adlar[:_YAZILAN_GRUP]) + (f" ve {kalan} tane daha" if kalan > 0 else "")


def okunmayanlar_notu(satir_sayilari: Mapping[str, int], okuma_esigi: int) -> list[str]:
    """Okuma eşiğinin altında kalan alt grupları sayan cümle; böyle bir grup yoksa boş liste."""
    kucukler = [str(ad) for ad, adet in satir_sayilari.items() if adet < okuma_esigi]
    return [f"Okuma eşiğinin ({okuma_esigi} satır) altında, yorumlanmaz: {kisa_liste(kucukler)}."] if kucukler else []


def _sutuna_gore(cerceve: "Cerceve", ad: str) -> dict[str, Maske]:
    """Sütunun her değeri bir alt grup olur; çok değerli sayı sütunu çeyreklerine ayrılır."""
    sutun = cerceve.sutun(ad)
    x = sutun.oku(cerceve[ad])
    bos = sutun.bos_mu(x)
    farkli = sutun.sirala(np.unique(x[~bos]))
    if sutun.kategorik or len(farkli) <= _CEYREKLERE_BOLME_SINIRI:
        if len(farkli) > EN_COK_ALT_GRUP:
            raise ValueError(
                f"{ad!r} sütununda {len(farkli)} farklı değer var; sınır {EN_COK_ALT_GRUP} alt grup. Değerleri "
                "birleştirin ya da `alt_gruplar` için addan maskeye bir sözlük verin."
            )
        gruplar = {f"{ad} = {deger_metni(e)}": x == kod for kod, e in zip(farkli, sutun.goster(farkli), strict=True)}
    else:
        sirali = np.sort(x[~bos])
        ceyrek = np.searchsorted(np.unique(sirali[len(sirali) * np.arange(1, 4) // 4]), x)
        ceyrekler = (~bos & (ceyrek == no) for no in np.unique(ceyrek[~bos]))
        uclar = ((sutun.goster(np.array([x[m].min(), x[m].max()])), m) for m in ceyrekler)
        gruplar = {f"{ad} {deger_metni(az)} … {deger_metni(cok)}": m for (az, cok), m in uclar}
    return {**gruplar, f"{ad} boş": bos} if bos.any() else gruplar
