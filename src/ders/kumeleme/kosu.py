"""EM koşularının kaydı: turlar sürerken tutulan defter ve ondan çıkan sonuç."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from ders import gosterim
from ders.kumeleme.karisim import Karisim
from ders.kumeleme.paylar import sert_etiket
from ders.temel import Dizi, Maske, Sayilar, Tamsayilar

_CIZILEN_NOKTA = 1000
_COKME_CEZASI = 1e6  # Çöken koşu, puanı ne olursa olsun, çökmeyenlerin gerisindedir.

EAdimi: TypeAlias = Callable[[Dizi, Karisim], tuple[Sayilar, Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Kosu(gosterim.Sonuc):
    """`em` işlevinin sonucu.

    - `x`: koşunun noktaları.
    - `karisim`: son paylardan bir kez daha kestirilen parametreler.
    - `puanlar`: her turun sonundaki uyum puanı.
    - `tur`, `yakinsadi`: yapılan tur sayısı ve koşunun, puandaki değişim toleransın altına indiği için durup durmadığı.
    - `sinirda`: bileşen × sütun; değişkenliği alt sınıra dayananlar.
    - `gecmis`: istendiyse her turun parametreleri; `e_adimi(x, kosu.gecmis[0])` ilk turun paylarını verir.

    Birçok başlangıç birlikte koştuysa her değerin başında bir eksen daha olur. `kosular[i]` birini seçer;
    `for kosu in kosular` hepsini dolaşır.
    """

    x: Dizi
    karisim: Karisim
    puanlar: Sayilar
    tur: Any
    yakinsadi: Any
    sinirda: Maske
    gecmis: Karisim | None
    # Paylar çok yer tutar; saklanmaz, istenince son turun karışımından hesaplanır.
    _paylarin_karisimi: Karisim
    _e_adimi: EAdimi

    _isaretli = ("kazanç",)

    @cached_property
    def paylar(self) -> Sayilar:
        """Son turun sorumluluk payları, satır × bileşen."""
        return self._e_adimi(self.x, self._paylarin_karisimi)[0]

    @cached_property
    def etiketler(self) -> Tamsayilar:
        """Her satırın sert etiketi."""
        return sert_etiket(self.paylar)

    @property
    def puan(self) -> Any:
        """Son turun uyum puanı."""
        return self.puanlar.T[-1]

    @property
    def taban(self) -> Any:
        """İlk turun puanı. Koşu rastgele bir atamadan başladıysa taban çizgisi budur."""
        return self.puanlar.T[0]

    @property
    def kazanc(self) -> Any:
        """Son turun puanı eksi ilk turun puanı."""
        return self.puan - self.taban

    @property
    def coktu(self) -> Any:
        """Değişkenliği alt sınıra dayanan bir bileşen var mı?"""
        return self.sinirda.any(axis=(-2, -1))

    @property
    def agirliklar(self) -> Sayilar:
        """Bileşenlerin ağırlıkları."""
        return self.karisim.agirliklar

    @property
    def merkezler(self) -> Sayilar:
        """Bileşenlerin merkezleri, bileşen × sütun."""
        return self.karisim.merkezler

    @property
    def degiskenlikler(self) -> Sayilar:
        """Bileşenlerin değişkenlikleri; köşegen modelde bileşen × sütun, tam modelde bileşen × sütun × sütun."""
        return self.karisim.degiskenlikler

    def sirala(self) -> Tamsayilar:
        """Koşuların numaraları, iyiden kötüye: önce çökmeyenler, kendi aralarında da puanı yüksek olanlar."""
        return np.asarray(np.lexsort((-self.puan.ravel(), self.coktu.ravel())))

    def en_iyi(self) -> "Kosu":
        """Çökmeyen koşuların en yüksek puanlısı; hepsi çöktüyse en yüksek puanlı koşu."""
        return self[self.sirala()[0]] if np.ndim(self.tur) else self

    def tablo(self) -> dict[str, Any]:
        """Her koşu için bir satır."""
        sutunlar = {"ilk puan": self.taban, "son puan": self.puan, "kazanç": self.kazanc, "tur": self.tur}
        return {ad: np.atleast_1d(deger) for ad, deger in {**sutunlar, "çöktü": self.coktu}.items()}

    def ciz(
        self,
        sutunlar: Sequence[str] | None = None,
        eksenler: Sequence[int | str] | None = None,
        *,
        taban: float | None = None,
    ) -> "gosterim.Grafik":
        """Geçmişi saklanmış koşuyu tur sürgüsüyle, saklanmamış olanı puan eğrisiyle, birçok koşuyu histogramla çizer.

        `sutunlar` sütunların adları, `eksenler` çizilecek iki sütun, `taban` puan eğrisine eklenecek taban çizgisidir.
        """
        if np.ndim(self.tur):
            return gosterim.dagilim_grafigi(self.puan, x_adi="uyum puanı", y_adi="başlangıç sayısı")
        if self.gecmis is None:
            turlar = np.arange(1, self.tur + 1)
            return gosterim.cizgi_grafigi(turlar, self.puanlar, x_adi="tur", y_adi="uyum puanı", taban=taban)
        x = self.x[np.sort(np.random.default_rng(0).permutation(len(self.x))[:_CIZILEN_NOKTA])]
        return gosterim.tur_grafigi(
            x,
            self._e_adimi(x, self.gecmis)[0],
            self.gecmis.merkezler,
            self.gecmis.elipsler,
            self.puanlar,
            taban=taban,
            sutunlar=sutunlar,
            eksenler=eksenler,
            toplam_satir=len(self.x),
        )

    def __len__(self) -> int:
        return int(np.size(self.tur))

    def __iter__(self) -> Iterator["Kosu"]:
        return (self[sira] for sira in range(len(self))) if np.ndim(self.tur) else iter([self])

    def __getitem__(self, secim: Any) -> "Kosu":
        if not np.ndim(self.tur):
            raise TypeError("Bu sonuçta tek bir koşu var; içinden seçim yapılamaz.")
        turlar = np.s_[secim, : self.tur[secim].max(initial=1)]
        return Kosu(
            x=self.x,
            karisim=self.karisim[secim],
            puanlar=self.puanlar[turlar],
            tur=self.tur[secim],
            yakinsadi=self.yakinsadi[secim],
            sinirda=self.sinirda[secim],
            gecmis=None if self.gecmis is None else self.gecmis[turlar],
            _paylarin_karisimi=self._paylarin_karisimi[secim],
            _e_adimi=self._e_adimi,
        )


class Defter:
    """Birlikte koşan başlangıçların kaydı. Duranlar ayrılır; sonraki tur yalnızca sürenler için yapılır."""

    def __init__(self, baslangic: Karisim, *, gecmis: bool) -> None:
        if baslangic.agirliklar.ndim > 2:
            raise ValueError("Başlangıçlar tek bir eksen boyunca dizilmeli: başlangıç × satır × bileşen.")
        self._tek = baslangic.agirliklar.ndim == 1
        self.ilk = baslangic[None] if self._tek else baslangic
        adet = len(self.ilk.agirliklar)
        self.surenler = self._hepsi = np.arange(adet)
        self._son = self.ilk[self._hepsi]  # Diziyle seçmek kopyalar.
        self._sonraki = self.ilk[self._hepsi]
        self._sinirda = np.zeros(self.ilk.merkezler.shape, dtype=bool)
        self._turlar = np.zeros(adet, dtype=int)
        self._yakinsadi = np.zeros(adet, dtype=bool)
        self._puanlar = [np.full(adet, -np.inf)]
        self._gecmis: list[tuple[Sayilar, ...]] | None = [] if gecmis else None

    def yaz(self, karisim: Karisim, puan: Sayilar) -> None:
        """Süren koşuların bir turunu kaydeder. Duranların son değerleri yinelenir."""
        puanlar = puan
        if len(self.surenler) < len(self._hepsi):
            puanlar = self._puanlar[-1].copy()
            puanlar[self.surenler] = puan
        self._puanlar.append(puanlar)
        if self._gecmis is not None:
            son = self._son
            son[self.surenler] = karisim
            self._gecmis.append((son.agirliklar.copy(), son.merkezler.copy(), son.degiskenlikler.copy()))

    def degisim(self) -> Sayilar:
        """Süren koşuların puanının son turda ne kadar değiştiği."""
        return np.asarray(np.abs(self._puanlar[-1] - self._puanlar[-2])[self.surenler])

    def geride(self, sinirda: Maske) -> Maske:
        """Süren koşulardan, en iyi koşu olmayanlar."""
        self._sinirda[self.surenler] = sinirda
        onder = np.argmax(self._puanlar[-1] - _COKME_CEZASI * self._sinirda.any(axis=(1, 2)))
        return np.asarray(self.surenler != onder)

    def ayir(self, duran: Maske, karisim: Karisim, yeni: Karisim, sinirda: Maske) -> Karisim:
        """Koşuların son durumunu saklar; `yeni` içinden, koşmayı sürdürecek karışımları verir."""
        self._son[self.surenler] = karisim
        self._sonraki[self.surenler] = yeni
        self._sinirda[self.surenler] = sinirda
        self._turlar[self.surenler] = len(self._puanlar) - 1
        self._yakinsadi[self.surenler] = duran
        self.surenler = self.surenler[~duran]
        return yeni[~duran]

    def sonuc(self, x: Dizi, e_adimi: EAdimi) -> Kosu:
        puanlar = np.array(self._puanlar[1:]).T
        gecmis = None
        if self._gecmis is not None:
            agirliklar, merkezler, degiskenlikler = (np.stack(dizi, axis=1) for dizi in zip(*self._gecmis, strict=True))
            gecmis = Karisim(agirliklar, merkezler, degiskenlikler, self.ilk.aile)
        kosular = Kosu(
            x, self._sonraki, puanlar, self._turlar, self._yakinsadi, self._sinirda, gecmis, self._son, e_adimi
        )
        return kosular[0] if self._tek else kosular
