from .kalip import Kalip as Kalip
from .okuyucu import Cerceve as Cerceve
from .sayisal import sayisal_tablo as sayisal_tablo
