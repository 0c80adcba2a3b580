"""Tells whether the objects behind a page's names have changed. The browser runs this file too."""

import pickle
import zlib
from functools import cache, cached_property
from types import FunctionType, ModuleType
from typing import Any

from coursekit.checking.cell import Namespace

_INTERPRETER_NAMES = {"__builtins__", "__warningregistry__"}


def own_names(namespace: Namespace) -> Namespace:
    return {name: item for name, item in namespace.items() if name not in _INTERPRETER_NAMES}


class _Checksum:
    value = 0

    def write(self, data: bytes | pickle.PickleBuffer) -> None:
        self.value = zlib.crc32(pickle.PickleBuffer(data).raw(), self.value)


class _StatePickler(pickle.Pickler):
    """Also walks into the page's functions and classes, which pickle would only name. A cache is not state."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, ModuleType):
            state = []
        elif isinstance(item, FunctionType) and (item.__module__ == "__main__" or "<" in item.__qualname__):
            cells = [cell.cell_contents for cell in item.__closure__ or ()]
            state = [cells, item.__defaults__, item.__kwdefaults__, vars(item)]
        elif isinstance(item, type) and item.__module__ == "__main__":
            state = [value for name, value in vars(item).items() if not name.startswith("__")]
        elif cached := _cached_properties(item.__class__):
            state = [value for name, value in vars(item).items() if name not in cached]
        else:
            return NotImplemented
        return int, (id(item),), state


@cache
def _cached_properties(kind: type) -> set[str]:
    return {name for base in kind.__mro__ for name, member in vars(base).items() if isinstance(member, cached_property)}


def digest(item: object) -> int | None:
    """None if something, such as a generator, hides its state."""
    checksum = _Checksum()
    try:
        _StatePickler(checksum, protocol=5).dump(item)
    except Exception:
        return None
    return checksum.value
