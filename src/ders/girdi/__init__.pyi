from .kalip import Kalip as Kalip
from .okuyucu import Cerceve as Cerceve
from .okuyucu import adsiz_mi as adsiz_mi
from .sayisal import sayi_dizisi as sayi_dizisi
from .sayisal import sayi_olmayanlar as sayi_olmayanlar
