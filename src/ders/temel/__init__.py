"""Her yöntemin dayandığı temel: türler, rastgele sayı akışı, adlandırılmış sütunlar ve argümanların denetimi."""

from .akis import Akis
from .argumanlar import ad_listesi, kisaca, tamsayi_denetle
from .tablo import OKUMA_ESIGI, dilimler, diziye_cevir, satir_sayisi, satirlari_sec, sutunlari_al
from .turler import Dizi, Maske, Sayilar, Tablo, Tamsayilar
