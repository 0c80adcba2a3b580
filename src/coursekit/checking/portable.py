"""The plain data that a block defines. Where the browser cannot run the block, later ones may use this in its place."""

import io
import pickle
from typing import Any

import numpy as np

from coursekit.checking.cell import Namespace

_LARGEST = 300_000
_PLAIN = (type(None), bool, int, float, str, bytes, tuple, list, dict, set, frozenset, range, slice)


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, np.ndarray) and type(item) is np.ndarray and item.dtype == np.int64:
            # The browser's NumPy indexes with 32 bits, and will not narrow an array by itself.
            return (_integers, (item.astype(np.int32),)) if np.abs(item).max(initial=0) < 2**31 else NotImplemented
        owner = getattr(item, "__module__", None) or type(item).__module__
        if isinstance(item, _PLAIN) or owner.partition(".")[0] in ("builtins", "numpy", "ders") or item is _integers:
            return NotImplemented
        raise pickle.PicklingError(owner)


def _integers(narrow: np.ndarray) -> np.ndarray:
    return narrow.astype(int)


def pack(defined: Namespace) -> dict[str, bytes]:
    """Those of the values that need nothing but NumPy and the library, and are small."""
    packed = {}
    for name, item in defined.items():
        content = io.BytesIO()
        try:
            _PlainPickler(content, protocol=5).dump(item)
        except Exception:
            continue
        if content.tell() <= _LARGEST and not name.startswith("__"):
            packed[name] = content.getvalue()
    return packed
