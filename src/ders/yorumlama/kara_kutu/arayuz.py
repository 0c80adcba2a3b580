"""Bir modele nasıl soru sorulacağı ve yanıtının ne anlama geldiği; hangi kitaplıktan geldiğinden bağımsız olarak."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ders.temel import Sayilar

# Kullanıcının tablosuyla aynı türde bir tablo alır.
Yontem: TypeAlias = Callable[[Any], Any]


@dataclass(frozen=True)
class AgacKaynagi:
    """Treelite biçimindeki ağaçlar ve bir tabloyu, ağaçların gördüğü sayılara çeviren işlev."""

    agaclar: Any
    kodla: Callable[[Any], Sayilar]
    sutun_sutuna: bool = True  # Ağaçların sütunları, tablonunkilerle aynı ve aynı sırada mı?


@dataclass(frozen=True)
class Arayuz:
    """`olasilik` ve `ham`, her sınıf için bir sütun verir. Tek sütun veriyorlarsa o, ikinci sınıfa doğru artar."""

    tahmin: Yontem  # Sınıflandırıcıda sınıf, ötekilerde sayı verir.
    islev_mi: bool = False  # Verdiği sayının ne anlama geldiği bilinmiyor mu?
    adlar: list[str] | None = None  # Model biliyorsa, eğitildiği sütunların adları ve sayısı.
    sutun_sayisi: int | None = None
    siniflar: list[Any] = field(default_factory=list)
    olasilik: Yontem | None = None
    ham: Yontem | None = None
    hamin_adi: str = "ham puanı"
    agac_kaynagi: Callable[[], AgacKaynagi] | None = None
    katsayilar: Sayilar | None = None  # Doğrusal modelde, her sütunun ham puandaki eğimi.
    seyrek_caresi: str = "`yogun = S.toarray()`"


def okunamiyor(neden: str, govde: str) -> ValueError:
    """Anlamı kesin olarak bilinemeyen bir modelin reddi; yerine verilebilecek tek satırlık işlevle birlikte."""
    return ValueError(f"{neden} Model yerine, açıklanacak sayıyı seçen bir işlev verin: `lambda t: {govde}`.")
