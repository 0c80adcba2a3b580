"""Seçilen satırın iki yerel açıklaması yan yana: komşu bulutunda vekilin bölmesi, şelalede katkı payları."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ders.gosterim.cizim import seriler
from ders.gosterim.cizim.bicem import BOY, HARF_ENI, YARIM_EN, eksen, grup_kanallari
from ders.gosterim.cizim.ipucu import Satir, ipucu, sayisi
from ders.gosterim.cizim.seriler import adlari_al, boylari_denetle, kapsam, kisalt, kodla, sayilar, sayisal_mi
from ders.gosterim.cizim.tuval import Tuval, denetimsiz, panel, yan_yana
from ders.gosterim.cizim.yazi import deger_adi, kisa, ondalik, sirala
from ders.gosterim.cizim.yigin import nokta_katmani, yigin_boyu
from ders.gosterim.cizim.yorumlama.selale import basamaklar, selale_ozeti, selale_paneli
from ders.gosterim.grafik import Grafik
from ders.temel import Dizi, Maske, Sayilar, Tamsayilar

_EN_COK_SECENEK = 40
_EN_COK_KOMSU = 120
_ETIKET_ENI = 52
_KENDI = "açıklanan satır"
_EN_COK_KATEGORI = 5
_EN_COK_TAM_SAYI = 8  # Bundan çok ayrı değeri olan sütun sürekli sayılır.


@denetimsiz
def yerel_aciklama_grafigi(
    satirlar: Mapping[str, Dizi],
    komsular: Sequence[Mapping[str, Dizi]],
    kararlar: Sequence[ArrayLike] | Dizi,
    bolmeler: Sequence[tuple[str, Any] | None],
    sutunlar: Iterable[Any],
    paylar: ArrayLike,
    taban_puani: ArrayLike,
    *,
    sadakat: ArrayLike | None = None,
    taban_sadakat: ArrayLike | None = None,
    adlar: Iterable[Any] | None = None,
    secili: int = 0,
    secici_adi: str = "Satır",
    baslik: str = "",
) -> Grafik:
    """Listeden seçilen satırın komşu bulutunu ve vekilin bölmesini, katkı paylarının şelalesiyle yan yana çizer.

    - `satirlar`: açıklanan satırlar, sütun adından diziye giden bir sözlük olarak.
    - `komsular`, `kararlar`: her satır için komşularının tablosu ve modelin o komşulardaki kararları.
    - `bolmeler`: her satır için `(sütun, eşik)` ya da bölme yoksa `None`. Sayısal sütun "eşikten küçük" ve
      ötekiler diye, metin ya da `object` türündeki sütun "eşiğe eşit" ve ötekiler diye bölünür.
    - `sutunlar`, `paylar`, `taban_puani`: sütunların adları, satır × sütun biçiminde katkı payları ve taban puanı.
    - `sadakat`, `taban_sadakat`: her satır için birer sayı; verilirse bulutun üstüne yazılır.
    - `adlar`, `secici_adi`: listede görünen satır adları ve listenin adı.
    - `secili`: grafik açıldığında gösterilen satırın sıra numarası. Uzun liste seyreltilir; bu satır hep listededir.
    """
    tuval = Tuval()
    pay = np.atleast_2d(sayilar(paylar))
    oyuncular = adlari_al(sutunlar)
    etiketler = [f"satır {sira}" for sira in range(len(pay))] if adlar is None else adlari_al(adlar)
    diziler = {"komsular": komsular, "kararlar": kararlar, "bolmeler": bolmeler, "adlar": etiketler}
    boylari_denetle(len(pay), "satır", {**satirlar, **diziler})
    if not 0 <= secili < len(pay):
        raise ValueError(f"`secili` 0 ile {len(pay) - 1} arasında olmalı; verilen: {secili}.")
    secenekler = seriler.orneklem(len(pay), _EN_COK_SECENEK).tolist()
    secenekler = secenekler if secili in secenekler else sorted([secili, *secenekler[1:]])
    if len(secenekler) < len(pay):
        tuval.notlar.append(f"Listede {ondalik(len(pay))} satırın {len(secenekler)} tanesi var.")
    karar_dizileri = [np.asarray(kararlar[i]) for i in secenekler]
    karar_adlari, kodlar = kodla(np.concatenate(karar_dizileri))
    satir_kodlari = np.split(kodlar, np.cumsum([len(dizi) for dizi in karar_dizileri])[:-1])
    tabanlar = np.broadcast_to(sayilar(taban_puani), len(pay))

    gorunumler = []
    bulutlar = []
    adimlar = []
    durumlar = []
    for secim, (i, kod) in enumerate(zip(secenekler, satir_kodlari, strict=True)):
        satir = {ad: np.asarray(sutun)[i] for ad, sutun in satirlar.items()}
        gorunum, bulut = _bulut_kur(tuval, satir, komsular[i], kod, bolmeler[i])
        olculer = {"sadakat": sadakat, "taban sadakati": taban_sadakat}
        yazilar = [f"{ad} {ondalik(np.asarray(dizi)[i], 4)}" for ad, dizi in olculer.items() if dizi is not None]
        gorunumler.append({**gorunum, "olculer": " · ".join(yazilar) or f"{ondalik(len(kod))} komşu"})
        bulutlar.append({"secim": secim, **bulut})
        adimlar.append(basamaklar(oyuncular, pay[i], tabanlar[i], [satir.get(ad) for ad in oyuncular]))
        sayim = sirala(f"karar {karar_adlari[no]}: {ondalik(adet, 0)}" for no, adet in enumerate(np.bincount(kod)))
        cumleler = [
            f"({etiketler[i]}): komşu bulutu ve katkı paylarının şelalesi. Komşu sayıları: {sayim}.",
            f"{gorunum['baslik']} ({gorunumler[-1]['olculer']}).",
            gorunum["altinda"] and f"{gorunum['altinda']}.",
            selale_ozeti(adimlar[-1]),
        ]
        durumlar.append(" ".join(filter(None, cumleler)))

    if any(bolmeler[i] for i in secenekler):
        tuval.notlar.insert(0, "Zemin rengi, bölmenin o yanındaki çoğunluk kararıdır.")
    ilk = secenekler.index(secili)
    liste = {"options": list(range(len(secenekler))), "labels": [etiketler[i] for i in secenekler]}
    tuval.ayar("secim", value=ilk, bind={"input": "select", "name": secici_adi, **liste})
    kayitlar = [{"secim": secim, **adim} for secim, hepsi in enumerate(adimlar) for adim in hepsi]
    selale = selale_paneli(
        tuval,
        tuval.kayitlar(kayitlar).transform_filter("datum.secim == secim"),
        len(adimlar[0]),
        YARIM_EN,
        "puan",
        "Katkı payları",
        "Taban puanından satırın puanına",
    )
    cizim = yan_yana(
        [_bulut_paneli(tuval, gorunumler, bulutlar, [f"karar {ad}" for ad in karar_adlari]), selale], ortak=False
    )
    tuval.anlat("secim", durumlar, ilk)
    return tuval.bitir(cizim, "Yerel açıklama ", baslik)


def _bulut_kur(
    tuval: Tuval, satir: dict[str, Any], tablo: Mapping[str, Dizi], kararlar: Tamsayilar, bolme: tuple[str, Any] | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Bir satırın eksenleri, bölmesi ve başlığı; ardından çizilecek komşuları."""
    komsular = {ad: np.asarray(sutun) for ad, sutun in tablo.items()}
    boylari_denetle(len(kararlar), "karar", komsular)
    if bolme and bolme[0] not in komsular:
        raise ValueError(f"Bölmenin sütunu ('{bolme[0]}') komşuların tablosunda yok.")
    sirali = _ayirt_edenler(komsular, kararlar)
    x_adi, esik = bolme or (sirali[0], None)
    y_adi = next((ad for ad in sirali if ad != x_adi), None)
    secilen = tuval.ornekle(len(kararlar), _EN_COK_KOMSU, "komşu")
    x = _yerlestir(komsular[x_adi], satir.get(x_adi, np.nan), esik, cizilen=secilen, tohum=1)
    if y_adi is None:
        y = _bos_eksen(len(kararlar))
    else:
        y = _yerlestir(komsular[y_adi], satir.get(y_adi, np.nan), cizilen=secilen, tohum=2)
    gorunum: dict[str, Any] = {"baslik": f"Vekilin bölmesi: {x_adi} {x.kural}"}
    if not bolme:
        gorunum["baslik"] = "Vekil bir sütun göstermiyor" if np.ptp(kararlar) else "Bütün komşularda karar aynı"
    yanlar = [] if x.sagda is None else [(x.alan[0], ~x.sagda), (x.alan[1], x.sagda)]
    bulut: dict[str, Any] = {
        "karar": kararlar[secilen].tolist(),
        "sinir": kisalt(np.array([x.sinir, *x.alan]))[0],
        "uc": [uc for uc, yan in yanlar if yan.any()],
        "cogunluk": [int(np.bincount(kararlar[yan]).argmax()) for _, yan in yanlar if yan.any()],
    }
    for harf, ad, yerlesim in (("x", x_adi, x), ("y", y_adi, y)):
        *bulut[harf], bulut[f"kendi_{harf}"] = kisalt(yerlesim.yerler[np.append(secilen, -1)])
        gorunum[harf] = {
            "ad": "" if ad is None else str(ad),
            "alan": kisalt(np.array(yerlesim.alan)),
            "cizgiler": yerlesim.cizgiler,
            "adlar": yerlesim.adlar,
        }
    # Komşular satırın birçok değerini aynen taşır; çizilen iki sütunda hiç değişmeyenler yıldızın altında kalır.
    ayni = np.sum((x.yerler[secilen] == x.yerler[-1]) & (y.yerler[secilen] == y.yerler[-1]))
    gorunum["altinda"] = f"Çizilen komşuların {ayni} tanesi yıldızla aynı yerde" if ayni else ""
    gorunum["kalabalik"] = yigin_boyu(x.yerler[secilen], y.yerler[secilen])
    if np.isnan(x.yerler + y.yerler).any():
        tuval.notlar.append("Değeri eksik olan noktalar çizilmedi.")
    return gorunum, bulut


def _bulut_paneli(
    tuval: Tuval, gorunumler: list[dict[str, Any]], bulutlar: list[dict[str, Any]], kararlar: list[str]
) -> Any:
    """`secim` denetiminin gösterdiği bulutu çizer; eksenleri ve başlığı `gorunum` değerinden okur."""

    def degisen_eksen(kanal: Any, harf: str, alan: str) -> Any:
        g = f"gorunum.{harf}"
        etiket = f"{g}.adlar ? {g}.adlar[indexof({g}.cizgiler, datum.value)] : datum.label"
        cizgiler = alt.ExprRef(f"{g}.cizgiler")
        aralik = alt.ExprRef(f"{g}.alan")
        sinir = alt.ExprRef(f"{YARIM_EN} / length({g}.adlar || [0])") if harf == "x" else _ETIKET_ENI
        return eksen(kanal, alan, "", aralik, values=cizgiler, labelExpr=etiket, labelLimit=sinir, tickCount=6)

    def x(alan: str) -> Any:
        return degisen_eksen(alt.X, "x", alan)

    def y(alan: str) -> Any:
        return degisen_eksen(alt.Y, "y", alan)

    def deger(harf: str, alan: str) -> Satir:
        """Kategoriler ve tamsayılar, eksendeki çizgilerinin çevresine serpilmiştir; ipucu asıl değeri yazar."""
        g = f"gorunum.{harf}"
        metin = f"{g}.adlar ? {g}.adlar[indexof({g}.cizgiler, round(datum.{alan}))] : {sayisi(alan)}"
        return "", f"{g}.ad && {g}.ad + ': ' + ({metin})"

    tuval.ayar("gorunumler", value=gorunumler)
    tuval.ayar("gorunum", expr="gorunumler[secim]")
    tuval.ayar("kararlar", value=kararlar)
    satir = tuval.kayitlar(bulutlar).transform_filter("datum.secim == secim")
    kanallar = grup_kanallari([*kararlar, _KENDI], yildiz=_KENDI, offset=34)
    yazilar = [yazi for g in gorunumler for yazi in g["y"]["adlar"] or map(kisa, g["y"]["alan"])]
    sol = 24 + min(_ETIKET_ENI, round(HARF_ENI * max(map(len, yazilar))))
    yanlar = satir.transform_flatten(["uc", "cogunluk"]).transform_calculate(grup="kararlar[datum.cogunluk]")
    noktalar = satir.transform_flatten(["x", "y", "karar"]).transform_calculate(grup="kararlar[datum.karar]")
    kalabalik = max(g["kalabalik"] for g in gorunumler)
    grup = ("", "datum.grup")
    noktalar = nokta_katmani(tuval, noktalar, kalabalik, 58, [grup, deger("x", "x"), deger("y", "y")], opacity=0.9)
    kendi = satir.transform_calculate(grup=f"'{_KENDI}'").mark_point(size=190)
    kendi = kendi.encode(tooltip=ipucu(tuval, grup, deger("x", "kendi_x"), deger("y", "kendi_y")))
    ust = ["olculer", "altinda"] if any(g["altinda"] for g in gorunumler) else ["olculer"]
    x_adi = alt.ExprRef("gorunum.x.ad")
    y_adi = alt.ExprRef("gorunum.y.ad")
    katmanlar = [
        yanlar.mark_rect(opacity=0.12).encode(x=x("uc"), x2="sinir:Q", color=kanallar["color"]),
        satir.mark_rule(strokeWidth=1.6, strokeDash=[5, 4]).encode(x=x("sinir")),
        noktalar.encode(x=x("x"), y=y("y"), **kanallar),
        kendi.encode(x=x("kendi_x"), y=y("kendi_y"), **kanallar),
        # Vega-Lite'ta eksen adı ve alt başlık bir ifadeye bağlanamaz; hepsi düz yazı olarak çizilir.
        *(
            satir.mark_text(text=alt.ExprRef(f"gorunum.{alan}"), x=-sol, y=16 * kat, align="left")
            for kat, alan in enumerate(ust, start=-len(ust))
        ),
        satir.mark_text(text=x_adi, x=YARIM_EN / 2, y=BOY + 33, fontSize=13, limit=YARIM_EN),
        satir.mark_text(text=y_adi, x=7 - sol, y=BOY / 2, angle=270, fontSize=13, limit=BOY),
    ]
    return panel(katmanlar, YARIM_EN, BOY, alt.ExprRef("gorunum.baslik"), offset=5)


class Yerlesim(NamedTuple):
    """Bir sütunun eksen üzerindeki yerleri. Son yer açıklanan satırındır."""

    yerler: Sayilar
    alan: list[float]
    cizgiler: list[float] | None = None
    adlar: list[str] | None = None
    sinir: float = np.nan
    sagda: Maske | None = None
    kural: str = ""


def _yerlestir(sutun: Dizi, kendi: Any, esik: Any = None, *, cizilen: Tamsayilar, tohum: int) -> Yerlesim:
    """Komşuların ve satırın kendisinin yerleri; `esik` verilmişse bölmenin yeri ve sağında kalan komşular da.

    Sürekli bir sütunun ekseni yalnızca `cizilen` komşuları kapsar; çizilmeyen bir uç değer bulutu sıkıştırmaz.
    """
    kayma = np.append(0.28 * seriler.serpinti(len(sutun), tohum), 0)
    if (not sayisal_mi(sutun) and sutun.dtype != bool) or isinstance(esik, str | tuple):
        return _kategorileri_yerlestir(np.array([*sutun, kendi], dtype=object), esik, kayma)
    yerler = sayilar(np.append(sutun, kendi))
    ayrilar = np.unique(yerler[~np.isnan(yerler)])
    sinir = np.nan if esik is None else float(esik)
    kural = f"< {deger_adi(sinir)}"
    if 0 < len(ayrilar) <= _EN_COK_TAM_SAYI and np.all(ayrilar == ayrilar.round()):
        sinir = np.ceil(sinir) - 0.5  # Çizgi, eşiğe eşit noktaların üstünden değil, iki değerin arasından geçsin.
        alan = kapsam(ayrilar - 0.5, ayrilar + 0.5, sinir, pay=0.02)
        yerlesim = Yerlesim(yerler + kayma, alan, ayrilar.tolist(), adlari_al(ayrilar))
    else:
        yerlesim = Yerlesim(yerler, kapsam(yerler[cizilen], yerler[-1], sinir, pay=0.08))
    return yerlesim if esik is None else yerlesim._replace(sinir=sinir, sagda=~(yerler[:-1] < sinir), kural=kural)


def _bos_eksen(adet: int) -> Yerlesim:
    """Çizilecek ikinci bir sütun yoksa noktalar düşeyde yalnızca serpilir."""
    return Yerlesim(np.append(seriler.serpinti(adet), 0), [-1.2, 1.2], [])


def _ayirt_edenler(komsular: Mapping[str, Dizi], kararlar: Tamsayilar) -> list[str]:
    """Sütunlar, eksen olmaya uygunluk sırasıyla: önce kararları en iyi ayıran sürekli sütunlar."""

    def uygunluk(ad: str) -> tuple[bool, bool, float]:
        if not sayisal_mi(komsular[ad]):
            return False, False, 0.0
        sutun = sayilar(komsular[ad])
        if np.isnan(sutun).any() or np.ptp(sutun) == 0:
            return False, False, -1.0
        iliski = abs(np.mean((sutun - sutun.mean()) * (kararlar - kararlar.mean()))) / sutun.std()
        return len(np.unique(sutun)) > _EN_COK_TAM_SAYI, True, iliski

    return sorted(komsular, key=uygunluk, reverse=True)


def _kategorileri_yerlestir(sutun: Dizi, secilen: Any, kayma: Sayilar) -> Yerlesim:
    """Bölmenin ayırdığı kategori en sağa konur; sığmayan seyrek kategoriler tek yerde toplanır."""
    if isinstance(secilen, tuple):  # Birlikte ayrılan kategoriler tek yerde toplanır.
        kume = secilen
        secilen = " ya da ".join(secilen) if len(secilen) == 2 else f"{len(secilen)} kategoriden biri"
        sutun = np.array([secilen if deger_adi(deger) in kume else deger for deger in sutun], dtype=object)
    adlar, kodlar = kodla(sutun)
    ayrilan = [] if secilen is None else [deger_adi(secilen)]
    gorunen = [adlar[i] for i in np.argsort(-np.bincount(kodlar), kind="stable") if adlar[i] not in ayrilan]
    tasan = len(gorunen + ayrilan) > _EN_COK_KATEGORI
    gorunen = sorted(gorunen[: _EN_COK_KATEGORI - len(ayrilan) - tasan]) + ayrilan
    yerler = np.array([gorunen.index(ad) + tasan if ad in gorunen else 0 for ad in adlar])[kodlar]
    gorunen = ["ötekiler"] * tasan + gorunen
    son = len(gorunen) - 1
    yerlesim = Yerlesim(yerler + kayma, [-0.5, son + 0.5], list(range(son + 1)), gorunen)
    return (
        yerlesim._replace(sinir=son - 0.5, sagda=yerler[:-1] == son, kural=f"= {ayrilan[0]}") if ayrilan else yerlesim
    )
