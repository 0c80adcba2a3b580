"""Kitaplığın her yerinde kullanılan tür adları."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Dizi: TypeAlias = NDArray[Any]
Sayilar: TypeAlias = NDArray[np.float64]
Tamsayilar: TypeAlias = NDArray[np.integer[Any]]
Maske: TypeAlias = NDArray[np.bool_]

# Sütun adından eşit uzunlukta dizilere giden sözlük; `pandas.DataFrame(tablo)` onu olduğu gibi alır.
Tablo: TypeAlias = dict[str, Dizi]
