"""Yazdırılan tablolar ve grafikler.

| ne istiyorsunuz? | ad |
|---|---|
| Kitaplığın verdiği bir sonucu yazdırmak ya da pandas'a aktarmak | `Sonuc` |
| Kendi hesapladığınız sayıları yazdırmak | `yaz` |
| Bir grafiği dosyaya kaydetmek | `Grafik.kaydet` |

Çoğu sonucun grafiğini kendi `ciz` yöntemi verir. Kendi sayılarınızı `cizgi_grafigi`, `cubuk_grafigi`, `dagilim_grafigi`
ya da `sacilim_grafigi` ile çizin. Veri grafiğe sığmıyorsa bir bölümü çizilir ve bu, grafikte bir notla belirtilir.

Ortak argümanlar:

- `baslik`: grafiğin başlığı.
- `x_adi`: yatay eksenin adı.
- `y_adi`: düşey eksenin adı.
- `eksenler`: çizilecek iki sütunun adı ya da 0'dan başlayan numarası.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
