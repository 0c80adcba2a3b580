"""Kullanıcının tablosuna karışım kurarken geçerli olan ayarlar ve sınırlar."""

import math
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from ders.kumeleme.aileler import AILELER
from ders.kumeleme.aileler.aile import Aile
from ders.temel import ad_listesi, kisaca, tamsayi_denetle

BASLANGIC_SAYISI = 30
TUR = 1000
TOLERANS = 1e-6
KARARSIZLIK_ESIGI = 0.6
KESINLIK_ESIGI = 0.9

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

    bilesen: int
    kovaryans: str = "kosegen"
    baslangic_sayisi: int = BASLANGIC_SAYISI
    tur: int = TUR
    tolerans: float = TOLERANS
    tohum: int = 0

    def __post_init__(self) -> None:
        for ad in ("bilesen", "baslangic_sayisi", "tur"):
            tamsayi_denetle(ad, getattr(self, ad), en_az=1)
        tamsayi_denetle("tohum", self.tohum, en_az=0)
        if not isinstance(self.kovaryans, str) or self.kovaryans not in AILELER:
            raise ValueError(f"`kovaryans` için seçenekler {ad_listesi(AILELER)}; {kisaca(self.kovaryans)} verildi.")
        if not isinstance(self.tolerans, Real) or not 0 <= self.tolerans < math.inf:
            raise ValueError(f"`tolerans` 0 ya da pozitif bir sayı olmalı; {kisaca(self.tolerans)} verildi.")
        if int(self.bilesen) * int(self.baslangic_sayisi) > EN_COK_BILESEN:
            raise ValueError(
                f"`bilesen` × `baslangic_sayisi` en çok {EN_COK_BILESEN} olabilir; "
                f"{self.bilesen} × {self.baslangic_sayisi} istendi. Birini azaltın."
            )

    @classmethod
    def kur(cls, bilesen: int, ayarlar: dict[str, Any]) -> "Ayarlar":
        """Bir analize adlarıyla verilen ayarlardan kurar."""
        adlar = [alan.name for alan in fields(cls)[1:]]
        if bilinmeyen := [ad for ad in ayarlar if ad not in adlar]:
            raise TypeError(f"Bu analizin `{bilinmeyen[0]}` diye bir ayarı yok. Modelin ayarları: {', '.join(adlar)}.")
        return cls(bilesen, **ayarlar)

    @property
    def aile(self) -> Aile:
        return AILELER[self.kovaryans]

    def boyutu_denetle(self, sutun: int) -> None:
        """Parametreler belleğe sığmayacaksa işe başlamadan söyler."""
        adet = int(self.bilesen) * int(self.baslangic_sayisi) * max(sutun, self.aile.parametre_sayisi(1, sutun) - sutun)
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
