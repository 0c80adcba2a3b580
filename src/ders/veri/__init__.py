"""Derslerin kurgu abone tablosu, küçük tablo işlemleri ve rastgele sayı akışı.

| ne istiyorsunuz? | ad |
|---|---|
| Derslerin eğitim, doğrulama ve sınama kümeleri | `abone_bolmesi` |
| Her makinede aynı çıkan rastgele sayılar | `Akis` |

Adı `abone_` ile başlayan işlevler, `taban_kayit` ve `kisi_basi` yalnızca derslerin tablosu içindir; kendi tablonuzda
bunlara gerek yoktur.

Ortak argümanlar:

- `tablo`: sütun adından eşit uzunlukta NumPy dizilerine giden bir sözlük; `pandas.DataFrame(tablo)` onu alır.
- `egitim`: eğitim kümesinin tablosu.
- `tohum`: aynı tohum her makinede aynı sonucu verir.
"""

from ders.temel import OKUMA_ESIGI, Akis, satir_sayisi, satirlari_sec
from ders.temel.tablo import bol, matris, standartlastir

from .abone import BOLGELER, abone_alt_gruplari, abone_bolmesi, abone_tablosu, kisi_basi
from .abone_girdi import ACIKLANAN, GIRDILER, abone_turetici, taban_kayit
from .abone_komsu import abone_aday_kurali, abone_anahtari, abone_komsulari, abone_siralari
from .yuvarlama import yuvarla
