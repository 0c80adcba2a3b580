"""Going back to the state before a block without running the earlier blocks again. Runs in the browser."""

import random

import numpy as np

from coursekit.checking.cell import Namespace
from coursekit.checking.state import digest, own_names


class Checkpoint:
    """Holds the objects, not copies, which would part an array from its views. So it lasts until one changes."""

    def __init__(self, namespace: Namespace) -> None:
        self._names = own_names(namespace)
        self._digest = digest(self._names)
        self._settings = random.getstate(), np.random.get_state(), np.get_printoptions(), np.geterr()  # noqa: NPY002

    def is_intact(self) -> bool:
        return self._digest is not None and self._digest == digest(self._names)

    def restore(self, namespace: Namespace) -> None:
        """In place, since the functions that the page defined look their names up in this very dictionary."""
        namespace.clear()
        namespace.update(self._names)
        python_random, numpy_random, printing, errors = self._settings
        random.setstate(python_random)
        np.random.set_state(numpy_random)  # noqa: NPY002
        np.set_printoptions(**printing)
        np.seterr(**errors)
