"""Adillik: modelin kararları ve hataları, alt gruplara eşit mi dağılıyor?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from ders import gosterim
from ders.temel import OKUMA_ESIGI, Dizi, Maske, Sayilar, Tablo, Tamsayilar
from ders.yorumlama.kara_kutu.karar import gereken_karar
from ders.yorumlama.kara_kutu.partiler import sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.kuresel.alt_gruplar import TUMU, kisa_liste, okunmayanlar_notu
from ders.yorumlama.kuresel.gercek import gercek_sayilar, gercek_siniflar
from ders.yorumlama.kuresel.olcut import GUVEN_DUZEYI

_Z = ndtri((1 + GUVEN_DUZEYI) / 2)


@dataclass(frozen=True, eq=False)
class GrupOlcusu:
    """Bir ölçünün her alt gruptaki değeri. İlk eleman bütün satırlara aittir ve taban çizgisidir.

    - `deger`, `aralik`: ölçü ve (alt, üst) güven aralığı. Ölçülecek satırı olmayan grupta NaN.
    - `satir`: ölçüye giren satır sayısı.
    - `p`: grup, geri kalan satırlardan farklı olmasaydı en az bu kadar fark görme olasılığı.
    """

    deger: Sayilar
    aralik: Sayilar
    satir: Tamsayilar
    p: Sayilar


@dataclass(frozen=True, repr=False, eq=False)
class Adillik(gosterim.Sonuc):
    """Bir kararın alt gruplara göre ölçüleri. Her ölçü bir `GrupOlcusu` nesnesidir.

    - `grup`: alt grupların adları; ilki bütün satırlardır.
    - `gercek_oran`: gerçekte 1 olan satırların payı. Modelin değil, tablonun bir özelliğidir.
    - `secilme`: modelin 1 dediği satırların payı.
    - `yanlis_pozitif`: gerçekte 0 olanlardan, modelin 1 dediklerinin payı.
    - `yanlis_negatif`: gerçekte 1 olanlardan, modelin 0 dediklerinin payı.
    - `kalibrasyon`: ortalama olasılık eksi gerçek oran; artıysa model o grupta olasılığı abartıyor. Puan bir
      olasılık değilse `None`.
    - `sinif`: bir sınıflandırıcıda, 1 sayılan sınıf.
    - `aciklama`: kararın ne anlama geldiğini söyleyen cümle.

    Oranların aralıkları Wilson aralığıdır; gruplar geri kalan satırlarla Fisher'ın kesin testiyle karşılaştırılır.
    """

    grup: Dizi
    gercek_oran: GrupOlcusu
    secilme: GrupOlcusu
    yanlis_pozitif: GrupOlcusu
    yanlis_negatif: GrupOlcusu
    kalibrasyon: GrupOlcusu | None
    sinif: Any = None
    aciklama: tuple[str, ...] = ()

    @property
    def olculer(self) -> dict[str, GrupOlcusu]:
        """Ölçüler, tablodaki adlarıyla."""
        olculer = {
            "gerçek oran": self.gercek_oran,
            "seçilme": self.secilme,
            "yanlış pozitif": self.yanlis_pozitif,
            "yanlış negatif": self.yanlis_negatif,
        }
        return olculer if self.kalibrasyon is None else {**olculer, "kalibrasyon": self.kalibrasyon}

    @property
    def farkli(self) -> dict[str, Maske]:
        """Her ölçüde, geri kalan satırlardan farkı rastlantıyla açıklanamayan gruplar.

        Çok karşılaştırma yapılınca biri rastlantıyla uç çıkar; anlamlılık düzeyi bu yüzden karşılaştırma sayısına
        bölünür (Bonferroni düzeltmesi).
        """
        sinama = max(1, sum(np.count_nonzero(~np.isnan(olcu.p)) for olcu in self.olculer.values()))
        return {ad: olcu.p < (1 - GUVEN_DUZEYI) / sinama for ad, olcu in self.olculer.items()}

    def tablo(self) -> dict[str, Any]:
        """Her ölçü ve alt grup için bir satır."""
        olculer = self.olculer.values()
        return {
            "ölçü": np.repeat(np.array(list(self.olculer), dtype=object), len(self.grup)),
            "alt grup": np.tile(self.grup, len(olculer)),
            "satır": np.concatenate([olcu.satir for olcu in olculer]),
            "değer": np.concatenate([olcu.deger for olcu in olculer]),
            "alt": np.concatenate([olcu.aralik[:, 0] for olcu in olculer]),
            "üst": np.concatenate([olcu.aralik[:, 1] for olcu in olculer]),
            "farklı": np.concatenate(list(self.farkli.values())),
        }

    def gorunen(self) -> tuple[dict[str, Any], list[str]]:
        tablo, notlar = super().gorunen()
        hepsi = self.tablo()
        farkli = hepsi["farklı"]
        # Karşılaştırılamayan bir grup için "hayır" yazmak, fark arandı da bulunamadı demek olurdu.
        sinanmadi = np.isnan(np.concatenate([olcu.p for olcu in self.olculer.values()]))
        hepsi["farklı"] = np.where(sinanmadi, np.array(None), farkli.astype(object))
        if len(tablo["ölçü"]) == len(farkli):
            return hepsi, notlar
        secilen = farkli | (np.arange(len(farkli)) % len(self.grup) == 0)
        kesildi = "Yalnızca taban çizgileri ve farklı çıkan gruplar gösteriliyor; tamamı için .dataframe() kullanın."
        return {ad: sutun[secilen] for ad, sutun in hepsi.items()}, [kesildi, *self.notlar()]

    def notlar(self) -> list[str]:
        """Kararın anlamı, aralıkların düzeyi ve hataları farklı çıkan gruplar."""
        hatalar = [maske for ad, maske in self.farkli.items() if ad not in ("gerçek oran", "seçilme")]
        farklilar = self.grup[np.any(hatalar, axis=0)].tolist()
        return [
            *self.aciklama,
            f"Alt ve üst, %{100 * GUVEN_DUZEYI:g} güven aralığıdır. Farklı: grup, geri kalan satırlardan rastlantıyla "
            "açıklanamayacak kadar ayrılıyor.",
            f"Hataları farklı çıkan gruplar: {kisa_liste(farklilar)}."
            if farklilar
            else "Hatalarda belirgin bir fark bulunamadı. Bu, fark olmadığını göstermez; aralıklara bakın.",
            *okunmayanlar_notu(dict(zip(self.grup, self.secilme.satir, strict=True)), OKUMA_ESIGI),
        ]

    def ciz(self, **ayarlar: Any) -> "gosterim.Grafik":
        """Her ölçüyü bir panelde, güven aralıklarıyla çizer. `ayarlar`, `aralik_grafigi` işlevine aktarılır."""
        olculer = {ad: olcu for ad, olcu in self.olculer.items() if olcu is not self.gercek_oran}
        # Grafiğe sığmayan gruplar, en az ayrışanlar olsun.
        sira = 1 + np.argsort(~np.any(list(self.farkli.values()), axis=0)[1:], kind="stable")
        return gosterim.aralik_grafigi(
            self.grup[sira],
            {ad: olcu.deger[sira] for ad, olcu in olculer.items()},
            {ad: olcu.aralik[sira] for ad, olcu in olculer.items()},
            **{"taban": {ad: olcu.deger[0] for ad, olcu in olculer.items()}, "taban_adi": "bütün satırlar", **ayarlar},
        )


def adilligi_olc(model: KaraKutu, tablo: Tablo, y: Dizi, alt_gruplar: dict[str, Maske], esik: Any) -> Adillik:
    """`y`, satırların gerçek değerleridir."""
    model.sinif_secilmis_olmali("Adillik")
    if not alt_gruplar:
        raise ValueError("Karşılaştırılacak alt grup yok; bir sütun adı verin.")
    if not any(0 < maske.sum() < len(y) for maske in alt_gruplar.values()):
        raise ValueError(
            f"Satırlar en az iki gruba ayrılmıyor ({kisa_liste(list(map(str, alt_gruplar)))}); karşılaştırma yapılamaz."
        )
    karar, anlami = gereken_karar(model, esik)
    gercek = _gercekte_bir_mi(model, y, esik)
    secildi = karar(tablo)
    herkes = np.ones(len(y), dtype=bool)
    gruplar = np.array([herkes, *alt_gruplar.values()])
    olasilik = None
    # Bir oranı kestiren işlevin puanı da 0 ile 1 arasındadır, ama eşiği aşmanın olasılığı değildir.
    if model.arayuz.olasilik or (model.arayuz.islev_mi and (model.siniflar or np.array_equal(y, gercek))):
        olasilik = sayisal_puanla(model.benzeri(ham_olcekte=False).puan, tablo)
    return Adillik(
        grup=np.array([TUMU, *alt_gruplar], dtype=object),
        gercek_oran=_oran(gercek, herkes, gruplar),
        secilme=_oran(secildi, herkes, gruplar),
        yanlis_pozitif=_oran(secildi, ~gercek, gruplar),
        yanlis_negatif=_oran(~secildi, gercek, gruplar),
        kalibrasyon=None if olasilik is None else _kalibrasyon(olasilik, gercek, gruplar),
        sinif=model.sinif,
        aciklama=(f"Karar 1: {anlami}.",),
    )


def _gercekte_bir_mi(model: KaraKutu, y: Dizi, esik: Any) -> Maske:
    if model.siniflar:
        return np.asarray(gercek_siniflar(model, y) == model.sinif_no)
    y = gercek_sayilar(y)
    if np.isin(y, (0, 1)).all():
        return np.asarray(y == 1)
    if esik is None or (y > esik).all() or (y <= esik).all():
        raise ValueError(
            "Gerçek değerler 0 ve 1 olmalı ya da `esik` değerinin iki yanına düşmeli; "
            f"en küçüğü {y.min():g}, en büyüğü {y.max():g}."
        )
    return np.asarray(y > esik)


def _oran(olay: Maske, kosul: Maske, gruplar: Maske) -> GrupOlcusu:
    """Her grupta, `kosul` doğru olan satırlardan `olay` da doğru olanların payı."""
    from scipy.stats import hypergeom

    satir = np.count_nonzero(gruplar & kosul, axis=1)
    olan = np.count_nonzero(gruplar & kosul & olay, axis=1)
    n = np.where(satir > 0, satir, np.nan)
    orta = (olan + _Z**2 / 2) / (n + _Z**2)
    yari = _Z * np.sqrt(olan * (n - olan) / n + _Z**2 / 4) / (n + _Z**2)
    dagilim = hypergeom(satir[0], olan[0], satir)
    p = np.minimum(1, 2 * np.minimum(dagilim.cdf(olan), dagilim.sf(olan - 1)))
    aralik = np.clip(orta[:, None] + yari[:, None] * [-1, 1], 0, 1)
    return GrupOlcusu(olan / n, aralik, satir, np.where((satir > 0) & (satir < satir[0]), p, np.nan))


def _kalibrasyon(olasilik: Sayilar, gercek: Maske, gruplar: Maske) -> GrupOlcusu | None:
    if olasilik.min() < 0 or olasilik.max() > 1:
        return None
    artik = olasilik - gercek

    def ortalama_ve_varyansi(satirlar: Maske) -> tuple[float, float]:
        if not satirlar.any():
            return np.nan, np.nan
        p = olasilik[satirlar]
        # Olayın hiç görülmediği küçük bir grupta artıklar yanıltıcı ölçüde az değişir; modelin beklediği varyans ve
        # görülmemiş birkaç yanılmanın payı, alt sınırdır.
        varyans = max(artik[satirlar].var(), np.mean(p * (1 - p))) + 2 / (len(p) + 2)
        return artik[satirlar].mean(), varyans / len(p)

    fark, varyans = np.array([ortalama_ve_varyansi(maske) for maske in gruplar]).T
    oteki_fark, oteki_varyans = np.array([ortalama_ve_varyansi(~maske) for maske in gruplar]).T
    p = 2 * ndtr(-np.abs(fark - oteki_fark) / np.sqrt(varyans + oteki_varyans))
    aralik = np.clip(fark[:, None] + _Z * np.sqrt(varyans)[:, None] * [-1, 1], -1, 1)
    return GrupOlcusu(fark, aralik, np.count_nonzero(gruplar, axis=1), p)
