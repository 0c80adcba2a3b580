"""Kümeleme ve model yorumlama derslerinin kitaplığı. Kendi tablonuzla çalışırken çoğu zaman şu üç ad yeter:

| ne istiyorsunuz? | ad |
|---|---|
| Satırları kümelemek | `KarisimModeli` |
| Eğittiğiniz bir modeli açıklamak | `Aciklayici` |
| Kendi hesapladığınız sayıları hizalı yazdırmak | `yaz` |

Üçü de doğrudan kitaplıktan alınır. Öteki adlar konularına göre ayrılmıştır: `ders.kumeleme`, `ders.yorumlama`,
derslerin abone tablosu için `ders.veri`, tablolar ve grafikler için `ders.gosterim`.

>>> from ders import Aciklayici, KarisimModeli
>>> from sklearn.datasets import load_iris
>>> tablo = load_iris(as_frame=True).data
>>> model = KarisimModeli(3, "tam").fit(tablo)
>>> print(model.predict(tablo[::50]), Aciklayici(model, tablo, sinif=0).katki(tablo[:1]).puan.round(2))
[0 1 2] [1.]
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
