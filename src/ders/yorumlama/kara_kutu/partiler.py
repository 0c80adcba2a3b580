"""Modeli az sayıda, büyük ama sınırlı partilerle çağırmak ve yanıtını denetlemek."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ders.gosterim.ilerleme import ilerleme
from ders.temel import Dizi, Sayilar, Tablo, dilimler, satir_sayisi, satirlari_sec

T = TypeVar("T")
PuanIslevi: TypeAlias = Callable[[Tablo], Any]

# Modele bir çağrıda verilen tablonun en çok hücre sayısı. Bellek kullanımını bu sınırlar.
PARTI_HUCRESI = 2**20
# Katkı payı, tek özniteliği bozma, vekil ve önem hesaplarında modele toplam olarak puanlatılabilecek en çok kayıt.
EN_COK_PUANLAMA = 10**10


def isi_sinirla(kayit: int, cikis_yolu: str) -> None:
    """Sınırı aşan bir işi başlamadan reddeder."""
    if kayit > EN_COK_PUANLAMA:
        raise ValueError(f"Bu iş modele {kayit:.1e} kayıt puanlatır; sınır {EN_COK_PUANLAMA:.0e}. {cikis_yolu}")


def parti_boyu(tablo: Tablo) -> int:
    """Bu genişlikteki bir tablodan bir partiye sığan satır sayısı."""
    return max(1, PARTI_HUCRESI // len(tablo))


def partiler(isler: Collection[T], aciklama: str) -> Iterator[T]:
    """Partileri sırayla verir; iş uzarsa ilerleme çubuğu gösterir."""
    # glibc, bıraktığı en büyük bloğun iki katını aşan boş belleği sisteme geri verir; onu her partide yeniden
    # almak, ucuz bir modelin kendisinden uzun sürer. Hiç dokunulmadan bırakılan bu blok o eşiği yükseltir.
    np.empty(3 * PARTI_HUCRESI)
    return ilerleme(isler, aciklama)


def cogalt(tablo: Tablo, kez: int) -> Tablo:
    """Her sütunu `kez` × satır biçiminde olan tablo. Tek kopya için bellek harcanmaz."""
    return {ad: np.ascontiguousarray(np.broadcast_to(x, (kez, len(x)))) for ad, x in tablo.items()}


def puanla(puan: PuanIslevi, tablo: Tablo, *, sutunlu: bool = False) -> Dizi:
    """Sütunları aynı biçimde olan bir tabloyu düzleştirip modele sorar; yanıtı o biçimde geri verir.

    Yanıt `sutunlu` ise her kayıt için birkaç sayı taşır ve onlar son eksende kalır.
    """
    duz = {ad: sutun.ravel() for ad, sutun in tablo.items()}
    parcalar = (satirlari_sec(duz, dilim) for dilim in dilimler(satir_sayisi(duz), parti_boyu(duz)))
    yanitlar = [puan(parca) if sutunlu else _satir_basina_bir(puan(parca), satir_sayisi(parca)) for parca in parcalar]
    return np.concatenate(yanitlar).reshape(next(iter(tablo.values())).shape + yanitlar[0].shape[1:])


def sayisal_puanla(puan: PuanIslevi, tablo: Tablo) -> Sayilar:
    """`puanla` gibidir; ayrıca her yanıtın bir sayı olmasını ister."""
    return puanla(lambda parti: sayilara_cevir(puan(parti)), tablo)


def _satir_basina_bir(yanit: Any, adet: int) -> Dizi:
    dizi = np.asarray(yanit)
    if dizi.shape not in ((adet,), (adet, 1)):
        raise ValueError(
            f"Model {adet} satır için {dizi.shape} biçiminde bir yanıt döndürdü; satır başına bir sayı döndürmeli. "
            "Birden çok çıktısı varsa birini seçen bir işlev verin: `lambda t: model.predict(t)[:, 0]`."
        )
    if dizi.dtype.kind == "f" and not np.isfinite(dizi).all():
        raise ValueError(
            f"Model, sorulan {adet} kaydın {np.sum(~np.isfinite(dizi))} tanesi için NaN ya da sonsuz döndürdü. "
            "Boş hücreleri modelin içinde doldurun; sıfıra bölme ve logaritma gibi işlemlere bakın."
        )
    return dizi.ravel()


def sayilara_cevir(yanit: Any) -> Sayilar:
    """Modelin yanıtı, ondalık sayı dizisi olarak."""
    try:
        return np.asarray(yanit, dtype=np.float64)
    except (TypeError, ValueError):
        raise TypeError(
            "Model sayı olmayan değerler döndürdü. `model.predict` yerine sınıflandırıcının kendisini ya da "
            "satır başına sayısal bir puan döndüren bir işlev verin."
        ) from None
