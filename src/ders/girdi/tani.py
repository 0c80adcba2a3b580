"""Yanlış okunmuş bir CSV dosyasının belirtilerini tanır ve `pandas.read_csv` çağrısının nasıl düzeleceğini söyler."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from ders.temel import ad_listesi

_BOS_ISARETI = re.compile(r"[-–—.?*_/ ]*|#.+|yok|boş|bos|eksik|bilinmiyor|n/?a|n\.a\.|nan|null|none", re.IGNORECASE)
_ADSIZ_SUTUN = re.compile(r"Unnamed: \d+|_duplicated_\d+|")
_BIRIM = re.compile(r"^(?:%|₺|\$|€|TL)\s*|\s*(?:%|₺|\$|€|TL|kg|km|cm|mm|m3|m³|m²|kWh|lt)$")
# Sayıların yazılış biçimleri, binlik ve ondalık ayırıcılarıyla; değerlerin hepsine uyan ilk biçim geçerlidir.
_BICIMLER = {
    r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?": ("", "."),
    r"\d*,?\d+([eE][-+]?\d+)?": ("", ","),
    r"(\d{1,3}(\.\d{3})+|\d+)(,\d+)?": (".", ","),
    r"(\d{1,3}(,\d{3})+|\d+)(\.\d+)?": (",", "."),
    r"(\d{1,3}( \d{3})+|\d+)(,\d+)?": (" ", ","),
}
_SAYIYA_BENZER = re.compile(r"[-+]?\d[\d., ]*|[-+]?[.,]\d+|[-+]?[\d.,]+[eE][-+]?\d+")
_NOKTASI_BINLIK_OLABILIR = re.compile(r"[-+]?([1-9]\d{0,2}\.\d{3}|\d{1,3})")
_KOD = re.compile(r"(0\d|\+\d{2} )[\d ]*")  # Posta kodu, telefon numarası.
_CEVIRICI = "converters=dict.fromkeys"
_TARIH = re.compile(r"\d{1,2}\.\d{1,2}\.\d{2,4}")


def sutunlari_denetle(adlar: Sequence[str], metinler: Mapping[str, Sequence[object]]) -> None:
    """Adlar ve metin sütunlarının değerleri yanlış okunmuş bir dosyayı gösteriyorsa `ValueError` verir."""
    tani = _ayirici_tanisi(adlar, metinler) or _baslik_tanisi(adlar, metinler)
    tanilar = [tani] if tani else [metin_tanisi(ad, degerler) for ad, degerler in metinler.items()]
    # Bir çağrıya tek bir `converters` verilebilir; her ileti, binlik ayırıcılı sütunların hepsini sayar.
    binlikliler = [ad for ad, ileti in zip(metinler, tanilar, strict=False) if ileti and _CEVIRICI in ileti]
    if not tani and len(binlikliler) > 1:
        tanilar = [metin_tanisi(ad, degerler, binlikliler) for ad, degerler in metinler.items()]
    if any(tanilar):
        raise ValueError("\n".join([tani for tani in tanilar if tani][:5]))


def metin_tanisi(ad: str, degerler: Iterable[object], binlikliler: Sequence[str] = ()) -> str | None:
    """Sütun, metin olarak okunmuş sayılardan oluşuyorsa bunu ve çaresini anlatan ileti; değilse `None`."""
    hamlar = list(dict.fromkeys(deger for deger in degerler if isinstance(deger, str)))
    boslar = [ham for ham in hamlar if _BOS_ISARETI.fullmatch(ham.strip())]
    dolular = [ham.strip() for ham in hamlar if ham not in boslar]
    sayilar = [deger for deger in dolular if _sayiya_benziyor(_BIRIM.sub("", deger))]
    if not sayilar:
        return None
    sutunlar = list(binlikliler or [ad])
    giris = f"{ad!r} sütunundaki sayılar metin olarak okunmuş ({ad_listesi(sayilar[:2])})."
    if len(sayilar) < len(dolular):
        return _aykiri_deger_tanisi(giris, dolular, sayilar, sutunlar)
    if any(_BIRIM.search(sayi) for sayi in sayilar):
        return f"{giris} Birim ve yüzde işaretlerini silin; `pandas.read_csv(..., converters=...)` bunu okurken yapar."
    argumanlar = _bicim_argumanlari(sayilar, sutunlar)
    if argumanlar is None:
        return (
            f'{giris} Hepsi aynı biçimde yazılmamış; yazılışı birleştirip `pandas.read_csv(..., decimal=",")` deneyin.'
        )
    bos_argumani = [f"na_values={boslar!r}"] if boslar else []
    if not argumanlar and any("." in sayi for sayi in sayilar):
        if all(map(_NOKTASI_BINLIK_OLABILIR.fullmatch, sayilar)):
            binlik = _care([*_okutan_argumanlar(".", ",", sutunlar), *bos_argumani])
            ondalik = _care(['decimal="."', *bos_argumani])
            return f"{giris} Nokta iki anlama gelebilir. Binlik ayırıcıysa: {binlik} Ondalık ayırıcıysa: {ondalik}"
        argumanlar += [] if boslar else ['decimal="."']
    argumanlar += bos_argumani
    # Argüman gerektirmeyen "1", "2" gibi değerler, bilerek metin yapılmış kodlar olabilir.
    return f"{giris} {_care(argumanlar)}" if argumanlar else None


def sayi_kodlari_mi(degerler: Sequence[str], satir: int) -> bool:
    """Bu farklı değerler, düpedüz yazılmış sayılar mı? Her satırda başka olan eşit boyda sayılar bir kimliktir."""
    dolular = [deger.strip() for deger in degerler if deger.strip()]
    kimlik = len(dolular) > 0.9 * satir and len(set(map(len, dolular))) == 1 and len(dolular[0]) > 4
    return bool(dolular) and not kimlik and all(map(_sayiya_benziyor, dolular))


def _aykiri_deger_tanisi(giris: str, dolular: list[str], sayilar: list[str], sutunlar: list[str]) -> str | None:
    aykirilar = [deger for deger in dolular if not _sayiya_benziyor(_BIRIM.sub("", deger))]
    if len(sayilar) < 10 * len(aykirilar):  # "1", "2", "3+" gibi bir sütun kategoridir.
        return None
    argumanlar = _bicim_argumanlari(sayilar, sutunlar) or []
    if aykirilar == dolular[:1]:
        return f"{giris} İlk değer ({aykirilar[0]!r}) sütunun asıl adı olabilir. {_care([*argumanlar, 'skiprows=1'])}"
    care = _care([*argumanlar, f"na_values={aykirilar[:8]!r}"])
    oneri = "Toplam satırıysa silin; değilse düzeltin ya da boş sayın."
    return f"{giris} Şunlar sayı değil: {ad_listesi(aykirilar)}. {oneri} {care}"


def _sayiya_benziyor(deger: str) -> bool:
    return bool(_SAYIYA_BENZER.fullmatch(deger)) and not _TARIH.fullmatch(deger) and not _KOD.fullmatch(deger)


def _bicim_argumanlari(sayilar: Sequence[str], sutunlar: list[str]) -> list[str] | None:
    for kalip, (binlik, ondalik) in _BICIMLER.items():
        if all(re.fullmatch(f"[-+]?{kalip}", sayi) for sayi in sayilar):
            return _okutan_argumanlar(binlik, ondalik, sutunlar)
    return None


def _okutan_argumanlar(binlik: str, ondalik: str, sutunlar: list[str]) -> list[str]:
    """`thousands` bütün dosyaya uygulanır ve 01.02.2026 gibi tarihleri de sayıya çevirir; bu yüzden önerilmez."""
    argumanlar = ['decimal=","'] if ondalik == "," else []
    if not binlik:
        return argumanlar
    sayi = f's.replace("{binlik}", "")' + ('.replace(",", ".")' if ondalik == "," else "")
    cevir = f'lambda s: float({sayi} if s.strip()[-1:].isdigit() else "nan")'
    return [*argumanlar, f"{_CEVIRICI}({sutunlar!r}, {cevir})"]


def _ayirici_tanisi(adlar: Sequence[str], metinler: Mapping[str, Sequence[object]]) -> str | None:
    for ayirici, yazilis in {";": ";", "\t": r"\t", "|": "|", ",": ","}.items():
        for ad in (ad for ad in adlar if ayirici in ad):
            # Ondalık virgüllerinden bölünen satırlarda pandas yalnızca son parçayı sütun yapar; o da sayı olabilir.
            tek_basina = len(adlar) == 1 and ayirici in ";\t"
            if tek_basina or any(_cok_alanli(deger, ayirici) for deger in metinler.get(ad, ())):
                argumanlar = [f'sep="{yazilis}"', *(['decimal=","'] if ayirici == ";" else [])]
                argumanlar += ["skiprows=1"] if ad.endswith(ayirici * 2) else []
                return f"{ad!r} sütununun adında {ayirici!r} var: sütunlar birbirinden ayrılmamış. {_care(argumanlar)}"
    return None


def _cok_alanli(deger: object, ayirici: str) -> bool:
    """Değer, içinde sayı da bulunan bölünmemiş bir satır mı? "59,90" ya da "Kaya, Ali" değildir."""
    metin = str(deger)
    tek_sayi = ayirici == "," and _bicim_argumanlari([metin], []) is not None
    return ayirici in metin and not tek_sayi and any(_sayiya_benziyor(alan) for alan in metin.split(ayirici))


def _baslik_tanisi(adlar: Sequence[str], metinler: Mapping[str, Sequence[object]]) -> str | None:
    adsizlar = [ad for ad in adlar[1:] if _ADSIZ_SUTUN.fullmatch(ad) and ad in metinler]
    adsizlar = [ad for ad in adsizlar if any(isinstance(deger, str) for deger in metinler[ad])]
    if not adsizlar or len(adsizlar) < sum(not _ADSIZ_SUTUN.fullmatch(ad) for ad in adlar) - 1:
        return None
    bos_satir = len(list(takewhile(lambda deger: not isinstance(deger, str), metinler[adsizlar[-1]])))
    return (
        f"Sütun adları yerine tablonun üstündeki yazı ({adlar[0]!r}) okunmuş; {ad_listesi(adsizlar)} adsız kalmış. "
        + _care([f"skiprows={1 + bos_satir}"])
    )


def _care(argumanlar: Sequence[str]) -> str:
    return f"Dosyayı `pandas.read_csv(..., {', '.join(argumanlar)})` ile okuyun."
