"""Bileşenlerin dağılım aileleri. Her aile bir dosyadır; EM onları yalnızca `Aile` arayüzüyle tanır.

Aşağıdakiler ölçüm sütunlarının aileleridir. Başka türde sütun da varsa `karma.py`, onları `sayim.py` ve `kategorik.py`
ile birleştirir.
"""

from .aile import Aile
from .kosegen import Kosegen
from .kuresel import Kuresel
from .ortak import Ortak
from .tam import Tam

# `KarisimModeli` sınıfının `kovaryans` ayarı bu adları alır; ayar verilmezse bu sırayla denenirler.
AILELER: dict[str, Aile] = {"kosegen": Kosegen(), "kuresel": Kuresel(), "ortak": Ortak(), "tam": Tam()}
