"""Marks and hidden blocks see the reader's names. The reader never sees theirs, and they may change none of them."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from coursekit.checking.cell import Namespace
from coursekit.checking.state import digest, own_names

_GENERATORS = "the global random generator"


class Backstage:
    def __init__(self, file: str) -> None:
        self.namespace: Namespace = {"__name__": "__main__", "__file__": file}
        self._readers: Namespace = {}
        self._digests: dict[str, int | None] | None = None

    def share(self, defined: Namespace) -> None:
        """Takes what a visible block has just defined."""
        # Python's name for a value that is thrown away belongs to nobody.
        self._readers |= {name: item for name, item in own_names(defined).items() if name != "_"}
        self.namespace |= defined
        self._digests = None

    @contextmanager
    def watched(self, report: Callable[[list[str]], None]) -> Iterator[None]:
        """Reports the reader's names that the enclosed code rebinds, or whose objects it changes."""
        before = self._digests or self._digest_all()
        yield
        self._digests = self._digest_all()
        rebound = [name for name, item in self._readers.items() if self.namespace.get(name, self) is not item]
        mutated = [name for name in before if before[name] != self._digests[name]]
        self.namespace |= self._readers
        if changed := sorted({*rebound, *mutated}):
            report(changed)

    def _digest_all(self) -> dict[str, int | None]:
        generators = random.getstate(), np.random.get_state()  # noqa: NPY002
        return {name: digest(item) for name, item in (self._readers | {_GENERATORS: generators}).items()}
