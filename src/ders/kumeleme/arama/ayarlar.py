"""Kullanıcının tablosuna karışım kurarken geçerli olan ayarlar ve sınırlar."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from ders.kumeleme.aileler import AILELER
from ders.kumeleme.arama.sutun_turleri import TURLER
from ders.temel import ad_listesi, kisaca, tamsayi_denetle

BASLANGIC_SAYISI = 30
TUR = 1000
TOLERANS = 1e-6
KARARSIZLIK_ESIGI = 0.6
KESINLIK_ESIGI = 0.9
# `bilesen` verilmediğinde sırayla denenen bileşen sayıları. BIC düşmez olunca deneme biter.
DENENEN_BILESENLER = (*range(1, 13), 14, 16, 20, 25, 30)
# Büyük bir tabloda model, bu kadar satırlık bir örneklemde seçilir; parametreleri bütün satırlardan kestirilir.
SECIM_ORNEKLEMI = 3000

# `bilesen` × `baslangic_sayisi` çarpımının üst sınırı. Bütün başlangıçlar bellekte birlikte tutulur.
EN_COK_BILESEN = 6_000
# Bütün başlangıçların bütün bileşenlerinde kestirilecek varyans ve kovaryans sayısının üst sınırı.
EN_COK_PARAMETRE = 10_000_000
# Analizlerde hücre sayısı × kurulacak model sayısı çarpımının üst sınırı. `kirilganlik_analizi` için satır sayısı ile
# `baslangic_sayisi` çarpılır.
EN_COK_TEKRAR_HUCRESI = 500_000_000


@dataclass(frozen=True)
class Ayarlar:
    """`KarisimModeli` ayarları; kurulurken denetlenir."""

    bilesen: int | None
    kovaryans: str | None = None
    turler: Mapping[Any, str] | None = None
    baslangic_sayisi: int = BASLANGIC_SAYISI
    tur: int = TUR
    tolerans: float = TOLERANS
    tohum: int = 0

    def __post_init__(self) -> None:
        for ad in ("baslangic_sayisi", "tur") if self.bilesen is None else ("bilesen", "baslangic_sayisi", "tur"):
            tamsayi_denetle(ad, getattr(self, ad), en_az=1)
        tamsayi_denetle("tohum", self.tohum, en_az=0)
        if not isinstance(self.kovaryans, str | None) or self.kovaryans not in (None, *AILELER):
            raise ValueError(f"`kovaryans` için seçenekler {ad_listesi(AILELER)}; {kisaca(self.kovaryans)} verildi.")
        if not isinstance(self.turler, Mapping | None) or not set(map(str, (self.turler or {}).values())) <= set(
            TURLER
        ):
            raise ValueError(f"`turler`, sütun adından türe giden bir sözlük olmalı. Türler: {ad_listesi(TURLER)}.")
        if not isinstance(self.tolerans, Real) or not 0 <= self.tolerans < math.inf:
            raise ValueError(f"`tolerans` 0 ya da pozitif bir sayı olmalı; {kisaca(self.tolerans)} verildi.")
        if self._bilesenler > EN_COK_BILESEN:
            raise ValueError(
                f"`bilesen` × `baslangic_sayisi` en çok {EN_COK_BILESEN} olabilir; "
                f"{self.bilesen or DENENEN_BILESENLER[-1]} × {self.baslangic_sayisi} istendi. Birini azaltın."
            )

    @classmethod
    def kur(cls, bilesen: int | None, ayarlar: dict[str, Any]) -> "Ayarlar":
        """Bir analize adlarıyla verilen ayarlardan kurar."""
        adlar = [alan.name for alan in fields(cls)[1:]]
        if bilinmeyen := [ad for ad in ayarlar if ad not in adlar]:
            raise TypeError(f"Bu analizin `{bilinmeyen[0]}` diye bir ayarı yok. Modelin ayarları: {', '.join(adlar)}.")
        return cls(bilesen, **ayarlar)

    @property
    def serbest(self) -> bool:
        """Modelin bir bölümünü kitaplık mı seçecek? O zaman sayı sütunlarının türünü de o seçer."""
        return self.bilesen is None or self.kovaryans is None

    @property
    def _bilesenler(self) -> int:
        return int(self.bilesen or DENENEN_BILESENLER[-1]) * int(self.baslangic_sayisi)

    def kovaryanslar(self, satir: int, sutun: int) -> list[str]:
        """Bu kadar satırı ve ölçüm sütunu olan tabloda kestirilebilen, birbirinden farklı kovaryans biçimleri."""
        if self.kovaryans:
            return [self.kovaryans]
        sigan = max(sutun, min(satir * sutun / 4, EN_COK_PARAMETRE / self._bilesenler))
        adlar = [ad for ad, aile in AILELER.items() if aile.parametre_sayisi(1, sutun) - sutun <= sigan]
        # Tek sütunda köşegen, küresel ve tam kovaryans aynı modeldir; parametre sayıları da bunu gösterir.
        boylar = [tuple(AILELER[ad].parametre_sayisi(bilesen, sutun) for bilesen in (1, 2)) for ad in adlar]
        return [ad for sira, ad in enumerate(adlar) if boylar.index(boylar[sira]) == sira]

    def boyutu_denetle(self, sutun: int) -> None:
        """Parametreler belleğe sığmayacaksa işe başlamadan söyler."""
        adet = self._bilesenler * max(sutun, AILELER[self.kovaryans or "kosegen"].parametre_sayisi(1, sutun) - sutun)
        if adet > EN_COK_PARAMETRE:
            raise ValueError(
                f"{sutun} sütunla bütün başlangıçlarda {adet} değişkenlik kestirilecek; sınır {EN_COK_PARAMETRE}. "
                'Sütun sayısını veya `baslangic_sayisi` değerini azaltın. En az yeri `kovaryans="kosegen"` tutar.'
            )


def esigi_denetle(ad: str, deger: float, *, en_az: float = 0) -> None:
    """Bir pay eşiği, `en_az` ile 1 arasında değilse hata verir."""
    if not isinstance(deger, Real) or not en_az <= deger <= 1:
        raise ValueError(f"`{ad}`, {en_az} ile 1 arasında bir pay olmalı; {kisaca(deger)} verildi.")


def tekrari_denetle(hucre: int, model_sayisi: int, azaltilacak: str) -> None:
    """Modeli birçok kez kuracak bir analiz çok uzun sürecekse işe başlamadan söyler."""
    if hucre * int(model_sayisi) > EN_COK_TEKRAR_HUCRESI:
        raise ValueError(
            f"{model_sayisi} modelin her biri için {hucre} değer işlenecek; çarpımları en çok {EN_COK_TEKRAR_HUCRESI} "
            f"olabilir. `{azaltilacak}` değerini azaltın ya da satırlardan bir örneklem alın (`tablo.sample(...)`)."
        )
