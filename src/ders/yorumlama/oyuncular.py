"""Oyuncular: tek başına pay alan sütunlar ve birlikte değişen sütun grupları, gösterge (one-hot) sütunları gibi."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ders.temel import Dizi, Tablo

if TYPE_CHECKING:
    from ders.girdi import Cerceve

Gruplar: TypeAlias = Mapping[str, Sequence[str]]

# Bağımsız sütunlarda en az bu kadar çakışma beklenirken hiç görülmüyorsa, sütunlar birbirini dışlıyor demektir.
_BEKLENEN_CAKISMA = 5


def sutun_etiketleri(istek: Any, cerceve: "Cerceve") -> list[Any]:
    """Tek bir sütun ya da sütunların listesi. Çok düzeyli (MultiIndex) başlıkta tek sütunun etiketi de bir demettir."""
    tek = isinstance(istek, str | int) or (isinstance(istek, tuple) and cerceve.ad(istek) in cerceve.etiketler)
    return [istek] if tek else list(istek)


def oyunculari_kur(sutunlar: Iterable[str], gruplar: Gruplar | None) -> dict[str, list[str]]:
    """Her oyuncunun sütunları. Bir grup, ilk sütununun yerinde duran tek oyuncudur; öteki sütunlar kendi başınadır."""
    sahipler = {ad: ad for ad in sutunlar}
    gruplanan: set[str] = set()
    for grup, uyeler in (gruplar or {}).items():
        for ad in uyeler:
            if ad not in sahipler or ad in gruplanan:
                neden = "birden çok kez gruplanmış" if ad in gruplanan else "açıklanan sütunlar arasında yok"
                raise ValueError(f"`{grup}` grubundaki `{ad}` sütunu {neden}.")
            sahipler[ad] = grup
            gruplanan.add(ad)
    if cakisan := [grup for grup in gruplar or {} if grup in sahipler and grup not in gruplanan]:
        raise ValueError(f"`{cakisan[0]}` hem bir grubun hem de o grubun dışındaki bir sütunun adı.")
    oyuncular: dict[str, list[str]] = {}
    for ad, sahip in sahipler.items():
        oyuncular.setdefault(sahip, []).append(ad)
    return oyuncular


def gosterge_gruplari(egitim: Tablo, haric: Collection[str]) -> dict[str, list[str]]:
    """Yan yana duran ve hiçbir satırda birlikte 1 olmayan 0/1 sütunlarının grupları.

    Ya adları `bolge_dogu`, `bolge_bati` gibi ortak bir önek taşımalı ya da her satırda tam biri 1 olmalıdır.
    """
    gruplar: dict[str, list[str]] = {}
    for ikili, ardisik in groupby(egitim, key=lambda ad: ad not in haric and _sifir_bir_mi(egitim[ad])):
        kalanlar = list(ardisik) if ikili else []
        while kalanlar:
            grup, uyeler = _ilk_grup(egitim, kalanlar)
            if grup:
                gruplar["+".join(uyeler) if grup in egitim or grup in gruplar else grup] = uyeler
            kalanlar = kalanlar[len(uyeler) :]
    return gruplar


def gosterge_desenleri(egitim: Tablo, uyeler: list[str]) -> tuple[Dizi, Tablo] | None:
    """Sütunlar birbirini dışlayan göstergelerse kategorilerin adları ve her kategoride sütunların aldığı değerler."""
    if not all(_sifir_bir_mi(egitim[ad]) for ad in uyeler):
        return None
    x = np.array([egitim[ad] for ad in uyeler])
    if x.sum(axis=0).max() > 1:
        return None
    _, ilkler = np.unique(np.where(x.any(axis=0), x.argmax(axis=0), len(uyeler)), return_index=True)
    adlar = [uyeler[x[:, no].argmax()] if x[:, no].any() else "hiçbiri" for no in ilkler]
    return np.array(adlar, dtype=object), {ad: egitim[ad][ilkler] for ad in uyeler}


def _sifir_bir_mi(sutun: Dizi) -> bool:
    """Sütunda yalnızca 0 ve 1 mi var? Çoğu sütun için ilk satırlara bakmak yeter."""
    return sutun.dtype.kind in "biuf" and all(((parca == 0) | (parca == 1)).all() for parca in (sutun[:64], sutun))


def _ilk_grup(egitim: Tablo, adlar: list[str]) -> tuple[str, list[str]]:
    """İlk sütunla başlayan grubun adı ve sütunları. Böyle bir grup yoksa ad boştur ve sütun tek başınadır."""
    dislayanlar = []
    dolu = np.zeros(len(egitim[adlar[0]]), dtype=bool)
    for ad in adlar:
        if egitim[ad][dolu].any():
            break
        dislayanlar.append(ad)
        dolu |= egitim[ad] == 1

    onek = adlar[0].partition("_")[0] + "_"
    onekliler = list(takewhile(lambda ad: ad.startswith(onek), dislayanlar))
    # Her satırda tam bir gösterge varsa ortak önek yeterli kanıttır; biri atılmışsa rastlantı elenmelidir.
    eksiksiz = dolu.all() and onekliler == dislayanlar and len(dolu) > len(onekliler)
    if len(onekliler) > 1 and (eksiksiz or _rastlanti_degil(egitim, onekliler)):
        parcalar = zip(*(ad.split("_")[:-1] for ad in onekliler), strict=False)
        return "_".join(parca[0] for parca in takewhile(lambda p: len(set(p)) == 1, parcalar)) or onek, onekliler
    if dolu.all() and _rastlanti_degil(egitim, dislayanlar):
        return f"{adlar[0]}..{dislayanlar[-1]}", dislayanlar
    return "", adlar[:1]


def _rastlanti_degil(egitim: Tablo, adlar: list[str]) -> bool:
    paylar = np.array([egitim[ad].mean() for ad in adlar])
    return bool(len(egitim[adlar[0]]) * (paylar.sum() ** 2 - paylar @ paylar) / 2 >= _BEKLENEN_CAKISMA)
