"""Doğrusal vekil (LIME): bir satırın çevresindeki puanlara, yakın komşulara ağırlık vererek uydurulan düzlem."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from ders import gosterim
from ders.gosterim.metin import sayi
from ders.temel import Dizi, Sayilar, Tablo, dilimler, satir_sayisi, satirlari_sec
from ders.temel.tablo import sayiya_cevir
from ders.yorumlama.kara_kutu.partiler import isi_sinirla, parti_boyu, partiler, sayisal_puanla
from ders.yorumlama.kara_kutu.puanlayici import KaraKutu
from ders.yorumlama.oyuncular import Gruplar
from ders.yorumlama.satirlar import birlestir, deger_matrisi, en_buyuk_sutun, satir_etiketleri
from ders.yorumlama.yerel.komsular import GaussKomsulari

# Ağırlık çekirdeğinin, sütun başına standart sapma cinsinden genişliği.
_CEKIRDEK = 0.75
_KATSAYI_BASINA_KOMSU = 5
_KARARLILIK_DENEMESI = 200
# Puandaki varyansın bu kadarını bile açıklayamayan düzlem, notlarda ayrıca belirtilir.
_ZAYIF_SADAKAT = 0.5


@dataclass(frozen=True, repr=False, eq=False)
class DogrusalVekil(gosterim.Sonuc):
    """Her satırın doğrusal vekili (LIME).

    - `sutunlar`: sütunların ya da sütun gruplarının adları.
    - `katsayilar`: satır × sütun biçiminde. Sayı sütununda, değer bir standart sapma artınca puanın ne kadar
      değiştiği. Kategoride, evet/hayır sütununda, grupta ve boş hücrede, satırın kendi değerinin ötekilere göre puanı
      ne kadar yükselttiği.
    - `hata`: katsayıların, komşuların rastgele çekilmesinden gelen standart hataları.
    - `puan`, `kesisim`: satırın kendisinde modelin ve vekilin puanı.
    - `artik`, `taban_artik`: taze komşularda vekilin ve hep ortalama puanı söylemenin hatası (ağırlıklı karelerin
      ortalamasının karekökü).
    - `kararlilik`: başka komşular çekilseydi yine aynı sütunun en büyük katsayıyı alma olasılığının kestirimi.
    - `degerler`, `dizin`: satırların kendi değerleri ve, varsa, pandas dizini.
    - `sinif`: puanı açıklanan sınıf; satırdan satıra değişiyorsa bir dizi.
    - `aciklama`: neyin, hangi komşularda ölçüldüğünü söyleyen cümleler.
    """

    sutunlar: list[str]
    katsayilar: Sayilar
    hata: Sayilar
    puan: Sayilar
    kesisim: Sayilar
    artik: Sayilar
    taban_artik: Sayilar
    kararlilik: Sayilar
    degerler: Tablo
    sinif: Any = None
    dizin: Any = None
    aciklama: tuple[str, ...] = ()

    _isaretli = ("katsayı",)
    _basamak: ClassVar = {"sadakat": 2, "kararlılık": 2}

    @property
    def sadakat(self) -> Sayilar:
        """Taze komşularda, tabanın karesel hatasından vekilin giderdiği pay. Puan hiç değişmiyorsa NaN."""
        return np.asarray(1 - np.square(self.artik / np.where(self.taban_artik > 0, self.taban_artik, np.nan)))

    @property
    def ilk_sutun(self) -> Dizi:
        """Her satırda katsayısı mutlak değerce en büyük sütun; bütün katsayılar sıfırsa `None`."""
        return en_buyuk_sutun(self.katsayilar, self.sutunlar)

    def tablo(self) -> dict[str, Any]:
        """Satır başına, mutlak değerce büyükten küçüğe dizilmiş katsayılar, sadakat ve kararlılık."""
        satir = np.repeat(np.arange(len(self.puan)), len(self.sutunlar))
        sutun = np.argsort(-np.abs(self.katsayilar), axis=1, kind="stable").ravel()
        return {
            **satir_etiketleri(np.arange(len(self.puan)), self.dizin, self.sinif, satir),
            "sütun": np.array(self.sutunlar, dtype=object)[sutun],
            "değer": deger_matrisi(self.degerler, self.sutunlar)[satir, sutun],
            "katsayı": self.katsayilar[satir, sutun],
            "hata": self.hata[satir, sutun],
            "sadakat": self.sadakat[satir],
            "kararlılık": self.kararlilik[satir],
        }

    def notlar(self) -> list[str]:
        """Katsayıların ve sadakatin anlamı; vekilin modeli anlatamadığı satırlar."""
        notlar = list(self.aciklama)
        if zayif := np.count_nonzero(self.sadakat < _ZAYIF_SADAKAT):
            notlar.append(
                f"{zayif} satırda sadakat {sayi(_ZAYIF_SADAKAT, 1)} değerinin altında; model orada doğrusal değil."
            )
        if duz := np.count_nonzero(self.taban_artik == 0):
            notlar.append(f"{duz} satırın çevresinde puan hiç değişmiyor; daha büyük bir `genislik` deneyin.")
        return notlar

    def ciz(self, satir: int | None = None, **ayarlar: Any) -> "gosterim.Grafik":
        """Sıra numarası `satir` olan satırın katsayılarını standart hatalarıyla çizer.

        Sonuçta birden çok satır varken `satir` verilmezse her satırda vekilin ve tabanın hatası çizilir. `ayarlar`
        (`baslik` gibi), `cubuk_grafigi` işlevine aktarılır.
        """
        if satir is None and len(self.puan) > 1:
            adlar = satir_etiketleri(np.arange(len(self.puan)), self.dizin, None)["satır"]
            seriler = {"vekil": self.artik, "taban": self.taban_artik}
            return gosterim.cubuk_grafigi(adlar, seriler, **{"x_adi": "taze komşulardaki hata", **ayarlar})
        satir = satir or 0
        sira = np.argsort(-np.abs(self.katsayilar[satir]), kind="stable")
        ayarlar = {"x_adi": "yerel katsayı", "hata": self.hata[satir, sira], **ayarlar}
        return gosterim.cubuk_grafigi([self.sutunlar[no] for no in sira], self.katsayilar[satir, sira], **ayarlar)


def dogrusal_vekil(
    model: KaraKutu, satirlar: Tablo, oyuncular: Gruplar, komsu: int, genislik: float, tohum: int
) -> DogrusalVekil:
    """Düzlem `komsu` komşuda kurulur, bir o kadar taze komşuda sınanır."""
    if komsu < (gereken := _KATSAYI_BASINA_KOMSU * len(oyuncular)):
        raise ValueError(f"{len(oyuncular)} katsayı için `komsu` en az {gereken} olmalı; {komsu} verildi.")
    isi_sinirla(satir_sayisi(satirlar) * 2 * komsu, "Daha az satır açıklayın ya da `komsu` sayısını küçültün.")
    uretici = GaussKomsulari(model.kalip, oyuncular, komsu, tohum, genislik)
    parcalar = []
    numaralar = []
    for kutu, secilen in model.siniflara_ayir(satirlar):
        for obek in partiler(dilimler(len(secilen), parti_boyu(satirlar) // (8 * komsu)), "Doğrusal vekil"):
            parcalar.append(_obek(kutu, satirlari_sec(satirlar, secilen[obek]), oyuncular, uretici))
            numaralar.append(secilen[obek])
    vekil = birlestir(parcalar, numaralar, ortak=("sinif",))
    olasilik = model.arayuz.olasilik and model.arayuz.ham and not model.ham_olcekte
    oneri = 'Olasılık eğrisi 0 ve 1 yakınında yatıklaşır; `olcek="ham"` daha doğrusal bir puan verebilir.'
    bos_var = any(model.kalip.sutunlar[ad].bos_mu(satirlar[ad]).any() for ad in uretici.sapmalar)
    aciklama = (
        "Katsayı, sayı sütununda bir standart sapmalık artışın, kategoride ötekiler yerine bu değerin puana etkisidir.",
        *(["Boş hücrenin katsayısı bir eğim değil, dolu yerine boş olmasının etkisidir."] if bos_var else []),
        f"Sadakat, {komsu} taze komşuda ölçülen R² değeridir; hep ortalama puanı söylemenin sadakati 0 olur.",
        f"Komşular, sayı sütunlarına {genislik:g} standart sapmalık gürültü eklenerek üretildi.",
        *model.notlar(),
        *([oneri] if olasilik and (vekil.sadakat < _ZAYIF_SADAKAT).any() else []),
    )
    return replace(vekil, degerler=model.kalip.goster(satirlar), aciklama=aciklama)


def _obek(model: KaraKutu, satirlar: Tablo, oyuncular: Gruplar, uretici: GaussKomsulari) -> DogrusalVekil:
    komsular = uretici(satirlar)
    for ad, x in komsular.items():  # Son komşu satırın kendisidir.
        x[:, -1] = satirlar[ad]
    puanlar = sayisal_puanla(model.puan, komsular)
    z = np.ones((len(puanlar), 1 + len(oyuncular), puanlar.shape[1]))
    for no, sutunlar in enumerate(oyuncular.values(), start=1):
        z[:, no] = _farklar(komsular, list(sutunlar), uretici.sapmalar)
    agirliklar = np.exp(np.einsum("sok,sok->sk", z[:, 1:], z[:, 1:]) / (-2 * _CEKIRDEK**2 * len(oyuncular)))
    y = puanlar - puanlar[:, -1:]

    ilk = slice(None, uretici.adet)
    taze = slice(uretici.adet, -1)
    katsayilar, hata = agirlikli_en_kucuk_kareler(z[:, :, ilk], y[:, ilk], agirliklar[:, ilk])
    ortalama = np.average(y[:, ilk], axis=1, weights=agirliklar[:, ilk], keepdims=True)
    artik, taban_artik = (
        np.sqrt(np.average(np.square(y[:, taze] - tahmin), axis=1, weights=agirliklar[:, taze]))
        for tahmin in ((katsayilar[:, None] @ z[:, :, taze])[:, 0], ortalama)
    )
    # Model tam doğrusalsa hatalarda ve kullanılmayan sütunların katsayılarında yalnızca yuvarlama artığı kalır.
    yuvarlama = 1e-9 * np.abs(katsayilar[:, 1:]).max(axis=1, keepdims=True)
    egimler, hata = (np.where(np.abs(x[:, 1:]) < yuvarlama, 0.0, x[:, 1:]) for x in (katsayilar, hata))
    olculer = (puanlar[:, -1], puanlar[:, -1] + katsayilar[:, 0], artik, taban_artik, _kararlilik(egimler, hata))
    return DogrusalVekil(list(oyuncular), egimler, hata, *olculer, {}, model.sinif)


def agirlikli_en_kucuk_kareler(z: Sayilar, y: Sayilar, agirliklar: Sayilar) -> tuple[Sayilar, Sayilar]:
    """Her satırın katsayıları ve standart hataları. `z`, satır × katsayı × komşu biçimindedir."""
    agirlikli = z * agirliklar[:, None]
    gram = agirlikli @ z.transpose(0, 2, 1)
    # Hiç değişmeyen sütunun katsayısı sıfır çıksın diye köşegene çok küçük bir sayı eklenir.
    etkiler = np.linalg.inv(gram + 1e-12 * gram[:, :1, :1] * np.eye(z.shape[1])) @ agirlikli
    katsayilar = (etkiler @ y[:, :, None])[:, :, 0]
    # Düzlem modelin yalnızca bir yaklaşığıdır; her komşunun artığı, katsayıya etkisi oranında hataya katılır.
    etkiler *= y[:, None] - katsayilar[:, None] @ z
    return katsayilar, np.sqrt(np.einsum("sok,sok->so", etkiler, etkiler))


def _farklar(komsular: Tablo, sutunlar: list[str], sapmalar: dict[str, float]) -> Sayilar:
    """Komşunun satırdan farkı: sayıda standart sapma cinsinden; ötekilerde aynıysa 0, değişmişse -1."""
    ad = sutunlar[0]
    if ad not in sapmalar:
        return np.where(np.any([_degismis(komsular[ad]) for ad in sutunlar], axis=0), -1.0, 0.0)
    x = sayiya_cevir(komsular[ad])
    dolu = np.isfinite(x[:, -1:])
    farklar = (x - np.where(dolu, x[:, -1:], 0)) / sapmalar[ad]
    return farklar if dolu.all() else np.where(dolu, farklar, -1.0 * _degismis(x))


def _degismis(x: Dizi) -> Dizi:
    return np.asarray((x != x[:, -1:]) & ((x == x) | (x[:, -1:] == x[:, -1:])))


def _kararlilik(katsayilar: Sayilar, hata: Sayilar) -> Sayilar:
    """Katsayılar oynatılınca en büyüğün yerinde kalma sıklığı. İki denemenin farkı, ikisinin de hatasını taşır."""
    gurultu = np.random.default_rng(0).standard_normal((_KARARLILIK_DENEMESI, 1, katsayilar.shape[1]))
    ayni = np.abs(katsayilar + np.sqrt(2) * gurultu * hata).argmax(axis=2) == np.abs(katsayilar).argmax(axis=1)
    return np.where(katsayilar.any(axis=1), ayni.mean(axis=0), np.nan)
