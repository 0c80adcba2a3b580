"""Bileşenlerin dağılım aileleri. Her aile bir dosyadır; EM onları yalnızca `Aile` arayüzüyle tanır."""

from .aile import Aile
from .kosegen import Kosegen
from .tam import Tam

# `KarisimModeli` sınıfının `kovaryans` ayarı bu adları alır.
AILELER: dict[str, Aile] = {"kosegen": Kosegen(), "tam": Tam()}
