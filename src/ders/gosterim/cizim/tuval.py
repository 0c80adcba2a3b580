"""Bir grafiğin verilerini ve notlarını biriktirip Altair çizimini `Grafik` nesnesine çeviren yardımcı."""

import textwrap
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import altair as alt
import numpy as np
from altair.utils.schemapi import debug_mode

from ders.gosterim.cizim.bicem import AYARLAR, HARF_ENI, TEK_EN, YARIM_EN, sabit
from ders.gosterim.cizim.seriler import kisalt, orneklem
from ders.gosterim.cizim.yazi import ondalik, satirlara_bol
from ders.gosterim.grafik import Grafik
from ders.temel import Tamsayilar

# Altair her parçayı kurulurken şemayla karşılaştırır; bu, çizimin kendisinden uzun sürer. Şemayı sınamalar denetler.
denetimsiz = debug_mode(False)

_AD_ENI = 140


class Tuval:
    """Veri Altair'e yalnızca adıyla verilir; böylece Altair onu satır satır kopyalayıp dolaşmaz."""

    def __init__(self) -> None:
        self.notlar: list[str] = []
        self._veriler: dict[str, list[dict[str, Any]]] = {}
        self._ayarlar: list[dict[str, Any]] = []
        self._anlatim: tuple[str, list[str], int] | None = None

    def veri(self, **sutunlar: Any) -> alt.Chart:
        """Verilen sütunlardan çizen boş bir katman. Tek değer bütün satırlara yazılır."""
        diziler = np.broadcast_arrays(*(np.atleast_1d(sutun) for sutun in sutunlar.values()))
        listeler = [kisalt(dizi.ravel()) if dizi.dtype.kind == "f" else dizi.ravel().tolist() for dizi in diziler]
        return self.kayitlar([dict(zip(sutunlar, satir, strict=True)) for satir in zip(*listeler, strict=True)])

    def kayitlar(self, kayitlar: list[dict[str, Any]]) -> alt.Chart:
        """Hazır kayıtlardan çizen boş bir katman."""
        ad = f"veri{len(self._veriler)}"
        self._veriler[ad] = kayitlar
        return alt.Chart(alt.NamedData(name=ad))

    def ayar(self, ad: str, **tanim: Any) -> None:
        """İfadelerin adıyla okuyabileceği bir sabit (`value`), türetilmiş değer (`expr`) ya da denetim (`bind`)."""
        self._ayarlar.append({"name": ad, **tanim})

    def liste(self, degerler: list[Any]) -> str:
        """Değerleri grafiğe koyar ve ifadelerin onları okuyacağı adı döndürür."""
        ad = f"liste{len(self._ayarlar)}"
        self.ayar(ad, value=degerler)
        return ad

    def anlat(self, durum: str, metinler: list[str], ilk: int) -> None:
        """Açıklamanın, denetimleri izleyen son bölümü.

        `durum`, geçerli metnin sırasını veren ifadedir; `ilk`, bu ifadenin grafik açıldığındaki değeridir.
        """
        self._anlatim = (durum, metinler, ilk)

    def ornekle(self, adet: int, en_cok: int, birim: str, toplam: int | None = None) -> Tamsayilar:
        """Çizilecek satırları seçer; hepsi sığmıyorsa bunu grafiğe yazar."""
        secilen = orneklem(adet, en_cok)
        toplam = toplam or adet
        if len(secilen) < toplam:
            self.notlar.append(f"{ondalik(toplam)} {birim} içinden rastgele {ondalik(len(secilen))} tanesi çizildi.")
        return secilen

    def satir_adlari(self, adlar: alt.Chart, *, tasma: int = _AD_ENI) -> tuple[list[Any], int]:
        """`ad` alanını satırların soluna yazan katmanlar ve onlara ayrılan genişlik. Uzun ad iki satıra bölünür.

        Bu genişliğin en çok `tasma` kadarı çizim alanının dışında kalır; gerisini çağıran boş bırakır.
        """
        kayitlar = self._veriler[adlar["data"]["name"]]
        for kayit in kayitlar:
            kayit["ad_satirlari"] = textwrap.wrap(kayit["ad"], 21, max_lines=2, placeholder="…") or [""]
        harf = max((len(satir) for kayit in kayitlar for satir in kayit["ad_satirlari"]), default=0)
        en = min(_AD_ENI, round(HARF_ENI * harf) + 10)
        icerde = max(0, en - tasma)
        ortala = alt.ExprRef("6 - 6 * length(datum.ad_satirlari)")
        yazi = adlar.mark_text(align="right", dx=-8, dy=ortala, lineHeight=12, limit=_AD_ENI + 10)
        # Görünmez çizgi yeri tutar: adlar değişince grafik sağa sola kaymaz.
        yer = self.veri(sira=0).mark_rule(opacity=0).encode(**sabit(x=icerde - en, y=0, y2=1))
        return [yazi.encode(**sabit(x=icerde), text="ad_satirlari:N"), yer], en

    def bitir(self, cizim: Any, aciklama: str, baslik: str = "") -> Grafik:
        """Çizime ortak görünümü, veriyi, başlığı ve notları ekler."""
        spec = cizim.to_dict(validate=False)
        notlar = list(dict.fromkeys(self.notlar))
        aciklama = self._aciklama(f"{baslik} — {aciklama}" if baslik else aciklama, notlar)
        if baslik:
            spec["title"] = {"text": satirlara_bol(baslik, harf=42), "subtitle": satirlara_bol(*notlar)}
        elif notlar:
            spec["title"] = {
                "text": satirlara_bol(*notlar),
                "orient": "bottom",
                "offset": 14,
                "fontSize": 12,
                "fontWeight": "normal",
            }
        if "title" in spec:
            spec["title"]["aria"] = False
        spec |= {
            "description": aciklama,
            "background": "transparent",
            "config": deepcopy(AYARLAR),
            "params": self._ayarlar,
            "datasets": self._veriler,
            "usermeta": {"embedOptions": {"renderer": "svg", "actions": False}},
        }
        return Grafik(spec, aciklama)

    def _aciklama(self, bas: str, notlar: list[str]) -> str:
        """Grafik açıldığındaki açıklama. Denetimi olan grafik, güncelini `aciklama` adlı ayarda taşır."""
        son = "".join(f" {cumle}" for cumle in notlar)
        if self._anlatim is None:
            return bas + son
        durum, metinler, ilk = self._anlatim
        uclar = self.liste([bas, son])
        self.ayar("aciklama", expr=f"{uclar}[0] + {self.liste(metinler)}[{durum}] + {uclar}[1]")
        return bas + metinler[ilk] + son


def panel(
    katmanlar: Sequence[Any], en: float, boy: float, baslik: Any = "", alt_baslik: Any = alt.Undefined, **ayarlar: Any
) -> Any:
    """Üst üste çizilen katmanlar. Başlık metin ya da ifade olabilir; `ayarlar` da başlığındır."""
    metin = satirlara_bol(baslik, harf=42) if isinstance(baslik, str) else baslik
    ust: Any = (
        alt.TitleParams(text=metin, subtitle=alt_baslik, fontSize=13, aria=False, **ayarlar)
        if baslik
        else alt.Undefined
    )
    return alt.LayerChart(layer=list(katmanlar), width=en, height=boy, title=ust)


def yan_yana(paneller: Sequence[Any], *, ortak: bool = True) -> alt.ConcatChart:
    """Panelleri ikişer dizer; sayfa dar ekranda `columns` değerini 1 yaparak onları alt alta alır.

    Gösterge `ortak` değilse en altta değil, kendi panelinin altında durur.
    """
    cizim = alt.ConcatChart(concat=list(paneller), columns=min(2, len(paneller)))
    if not ortak:
        ayri = {"color": "independent", "shape": "independent"}
        cizim.resolve = {"scale": ayri, "legend": ayri}
    return cizim


def panel_eni(panel_sayisi: int) -> int:
    """Bir panelin çizim alanının genişliği."""
    return TEK_EN if panel_sayisi == 1 else YARIM_EN


def satir_ekseni(adet: float) -> alt.Y:
    """`sira` alanını yukarıdan aşağıya dizen eksen; kesirli sıra iki satırın arasına düşer."""
    return alt.Y("sira:Q", scale=alt.Scale(domain=[adet - 0.5, -0.5], nice=False, zero=False), axis=None)
