"""Karışım modeliyle kümeleme ve bulunan kümelerin sınanması.

| soru | kullanılacak ad |
|---|---|
| Kaç grup var, hangi satır hangisinde, grupları ne ayırıyor? | `KarisimModeli` |
| Hangi kovaryans biçimi, kaç bileşen? | `bic_analizi` |
| Model, taban çizgisini ne kadar geçiyor? | `kazanc_analizi` |
| Hangi satırlar iki küme arasında kalıyor? | `belirsizlik_analizi` |
| Başlangıç değişince kümeler de değişiyor mu? | `kirilganlik_analizi` |

Analizlere tablodan sonra kurduğunuz modeli verin: `belirsizlik_analizi(tablo, model)`. Vermezseniz ya da yalnızca
bileşen sayısını verirseniz model orada kurulur. Satır, sütun ve küme numaraları 0'dan başlar.

Ortak argümanlar:

- `tablo`: pandas, Polars ya da NumPy tablosu veya sütun adından değerlere giden bir sözlük.
- `x`: satır × sütun biçiminde bir sayı dizisi.
- `paylar`: satır × bileşen biçiminde sorumluluk payları.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
