"""Finds what can run in a browser, by running a page with only the packages that the browser gets."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from importlib.machinery import ModuleSpec
from importlib.metadata import Distribution, DistributionFinder, MetadataPathFinder
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

from coursekit.checking.record import Record
from coursekit.checking.workers import ONE_THREAD
from coursekit.outputs.runner import shipping
from coursekit.outputs.runner.live import Bundle, LivePage
from coursekit.reading.tree import Page


class Tried(NamedTuple):
    """The blocks that print their documented output, the exercises that can be checked, and the browser's `Bundle`."""

    runnable: list[int]
    checkable: list[int]
    bundle: bytes


def try_page(page: Page, record: Record, code_version: str = "") -> Tried:
    """A new `code_version` voids earlier answers."""
    anywhere = replace(page, path=cast(Path, PurePosixPath(page.path.name)))
    return _tried(pickle.dumps(Bundle(anywhere, record.outputs, record.data)), code_version)


@lru_cache(maxsize=64)
def _tried(bundle: bytes, code_version: str) -> Tried:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", __name__]
        trial = subprocess.run(
            command, input=bundle, stdout=subprocess.PIPE, cwd=folder, env=os.environ | ONE_THREAD, check=True
        )
    return Tried(*pickle.loads(trial.stdout))


class _OnlyShipped:
    """Stands in for the import system's finders, and lets them see only what the browser has."""

    def __init__(self) -> None:
        self._finders = list(sys.meta_path)
        self._packages = shipping.importable() | sys.stdlib_module_names | {"coursekit"}

    def allows(self, name: str) -> bool:
        # The stdlib's own list leaves out this platform's private modules, such as _sysconfigdata.
        return name.partition(".")[0] in self._packages or name.startswith("_")

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        found = (finder.find_spec(name, *where) for finder in self._finders if self.allows(name))
        return next(filter(None, found), None)

    def find_distributions(self, context: DistributionFinder.Context) -> Iterable[Distribution]:
        return MetadataPathFinder.find_distributions(context)


def _try_each(bundle: Bundle) -> Tried:
    live = LivePage(bundle)
    shows_something = False
    for index in live.numbers:
        outcome = live.run(index, {})
        draws_if_it_should = bool(outcome["chart"]) == bool(bundle.page.blocks[index].caption)
        if not outcome["failure"] and outcome["output"] == outcome["documented"] and draws_if_it_should:
            bundle.runnable.add(index)
            shows_something |= bool(outcome["output"] or outcome["chart"])
    # Downloading Python is not worth it for blocks that show nothing.
    if not shows_something:
        return Tried([], [], b"")
    checkable = [
        position
        for position, exercise in enumerate(live.exercises)
        if exercise.names and all(bundle.page.blocks.index(block) in bundle.runnable for block in exercise.blocks)
    ]
    data = {index: values for index, values in bundle.data.items() if index not in bundle.runnable}
    return Tried(sorted(bundle.runnable), checkable, pickle.dumps(replace(bundle, data=data)))


if __name__ == "__main__":
    hook = _OnlyShipped()
    for loaded in [name for name in sys.modules if not hook.allows(name)]:
        del sys.modules[loaded]
    sys.meta_path[:] = [hook]
    sys.stdout.buffer.write(pickle.dumps(tuple(_try_each(pickle.load(sys.stdin.buffer)))))
