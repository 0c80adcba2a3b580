"""Permütasyon öneminin standart hatası: aynı kaynaktan başka satırlar gelseydi önem ne kadar değişirdi?

Önem, satırların alt örneklemlerinde yeniden hesaplanır; model yeniden çağrılmaz. Bir satır öneme iki yoldan girer:
kendi değeri başkasınınkiyle değiştirilir, değerini de başka bir satıra verir. İkisinin varyansı toplanır.
"""

import numpy as np

from ders.temel import Akis, Dizi, Tamsayilar
from ders.yorumlama.kuresel.olcut import Olcum, dene, hepsini_dene

_ALT_ORNEKLEM = 32
# Güven aralığının yarısı. Hata bu kadar alt örneklemden kestirildiği için normal dağılımınkinden biraz büyüktür.
STANDART_HATA_KATI = 2.06


class OnemHatasi:
    """`asil`, karıştırılmamış tahminlerdir. `siralar[tekrar, i]`, o tekrarda değerini `i` satırına veren satırdır."""

    def __init__(self, olcum: Olcum, asil: Dizi, siralar: Tamsayilar, tohum: int) -> None:
        self._olcum = olcum
        tekrar, adet = siralar.shape
        # Satırlar birkaç kez, her seferinde eşit ve ayrık parçalara bölünür.
        self._parca = 2 if adet < 100 else int(np.clip(adet // 1000, 4, _ALT_ORNEKLEM))
        boy = adet // self._parca
        bolmeler = Akis(tohum, -1 - np.arange(-(-_ALT_ORNEKLEM // self._parca))).dizi(adet).argsort()
        secilenler = np.sort(bolmeler[:, : self._parca * boy].reshape(-1, 1, boy))
        alanlar = np.empty_like(siralar)
        np.put_along_axis(alanlar, siralar, np.arange(adet), axis=1)
        baslar = adet * np.arange(tekrar)[:, None]
        # Her yolda ve her alt örneklemde, tekrar × satır biçimindeki tahminlerin hangilerine bakılacağı.
        hucreler = np.array([secilenler + baslar, alanlar.take(secilenler + baslar) + baslar])
        self._hucreler = hucreler.reshape(2 * len(secilenler), -1)
        self._gercekler = np.tile(olcum.gercek, tekrar).take(self._hucreler)
        self._asillar = self._olc(np.broadcast_to(asil, (tekrar, *asil.shape)))
        # Ortalama değil toplam alan bir ölçüt, satır sayısıyla büyür; alt örneklemdeki değeri ona göre ölçeklenir.
        tek, cift = (dene(olcum.olcut, np.tile(olcum.gercek, kez), np.concatenate([asil] * kez)) for kez in (1, 2))
        self._olcek = (adet / (tekrar * boy)) ** np.log2(cift / tek) if tek * cift > 0 else 1.0
        # Hiçbir etiketin değişmemesi başka satırlarda da değişmeyeceğini göstermez; birkaç satırlık pay bırakılır.
        self._en_az = 0.0
        if asil.dtype.kind != "f" and len(baskalari := np.flatnonzero(olcum.gercek != olcum.gercek[0])):
            bozuk = asil.copy()
            bozuk[0] = olcum.gercek[baskalari[0] if asil[0] == olcum.gercek[0] else 0]
            self._en_az = 1.5 * abs(dene(olcum.olcut, olcum.gercek, bozuk) - tek)

    def __call__(self, karisik: Dizi) -> float:
        """Bir oyuncu karıştırılınca çıkan tekrar × satır biçimindeki tahminlerden, öneminin standart hatası."""
        onemler = [yol[np.isfinite(yol)] for yol in self._olc(karisik) - self._asillar]
        if min(map(len, onemler)) < _ALT_ORNEKLEM / 2:  # Ölçüt, alt örneklemlerin çoğunda tanımsız.
            return np.nan
        return float(self._olcek * np.sqrt(sum(yol.var() for yol in onemler) / (self._parca - 1))) or self._en_az

    def _olc(self, tahminler: Dizi) -> Dizi:
        duz = tahminler.reshape(-1, *tahminler.shape[2:])
        secilenler = (duz.take(hucreler, axis=0) for hucreler in self._hucreler)
        return hepsini_dene(self._olcum.olcut, zip(self._gercekler, secilenler, strict=True)).reshape(2, -1)
