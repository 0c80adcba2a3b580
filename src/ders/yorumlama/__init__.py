"""Yerel ve küresel açıklama yöntemleri.

| soru | kullanılacak yöntem |
|---|---|
| Bu satırın puanına hangi sütun ne kadar katkı yaptı? | `Aciklayici.katki` |
| Yalnızca bir sütun taban değerine getirilse puan ne kadar değişir? | `Aciklayici.tek_bozma` |
| Bu satırın çevresinde kararı hangi basit kural özetliyor? | `Aciklayici.vekil` |
| Bu satırın çevresinde puan, her sütunla hangi eğimle değişiyor? (LIME) | `Aciklayici.dogrusal_vekil` |
| Kararın değişmesi için en az ne değişmeliydi? | `Aciklayici.karsi_olgu` |
| Model, genel olarak hangi sütunlara dayanıyor? | `Aciklayici.onem` |
| Bir sütun değişirken puan nasıl değişiyor? | `Aciklayici.kismi_bagimlilik` |
| Aynı soru, sütunlar birbiriyle ilişkiliyken | `Aciklayici.ale` |
| Kararlar ve hatalar alt gruplara eşit mi dağılıyor? | `Aciklayici.adillik` |
| Açıklamalar birbirini tutuyor mu, hangi alt grupta zayıflıyor? | `Aciklayici.denetle` |

Ortak argümanlar:

- `tablo`: sütun adından NumPy dizisine giden bir sözlük.
- `puan`: bir tablo alıp her satırı için bir sayı döndüren işlev.
- `satirlar`: açıklanacak satırlar; sütun adından NumPy dizisine giden bir sözlük.
- `taban`: bir ya da daha çok taban kayıttan oluşan tablo. Yalnızca onda bulunan sütunlar açıklanır.
- `gruplar`: birlikte değişip tek sütun sayılacak sütunlar; grubun adından sütun adlarına giden bir sözlük. Pay alan
  her sütuna ya da sütun grubuna *oyuncu* denir.
- `alt_gruplar`: alt grubun adından maskesine giden bir sözlük. Maske, her satır için bir doğru/yanlış değeri taşır.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
