"""Finds the blocks that can run in a browser, by running a page with only the packages that the browser gets."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from tempfile import TemporaryDirectory

from coursekit.outputs.runner.session import Cell, Session
from coursekit.outputs.runner.shipping import PACKAGES
from coursekit.reading.tree import Page

# A block's index on its page, its code and its documented output.
Candidate = tuple[int, str, str]


def candidates(page: Page, outputs: Mapping[int, str]) -> tuple[Candidate, ...]:
    """The visible blocks that draw no chart. In a finished site, the recorded outputs are the documented ones."""
    blocks = [(index, page.blocks[index]) for index in outputs]
    return tuple((i, block.code.body, outputs[i]) for i, block in blocks if not (block.hidden or block.caption))


@lru_cache(maxsize=256)
def runnable(candidates: tuple[Candidate, ...], code_version: str = "") -> list[int]:
    """The indices of those that print their documented output. A new `code_version` voids earlier answers."""
    with TemporaryDirectory() as folder:
        trial = subprocess.run(
            [sys.executable, "-m", __name__],
            input=json.dumps(candidates).encode(),
            stdout=subprocess.PIPE,
            cwd=folder,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            check=True,
        )
    passed: list[int] = json.loads(trial.stdout)
    # Downloading Python is not worth it for blocks that show nothing.
    return passed if any(output for index, _, output in candidates if index in passed) else []


def _is_shipped(package: str) -> bool:
    # The stdlib's own list leaves out this platform's private modules, such as _sysconfigdata.
    return package in sys.stdlib_module_names or package in PACKAGES or package.startswith("_")


class _OnlyShipped:
    """An import hook."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if path is None and not _is_shipped(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _try_each(candidates: Sequence[Candidate]) -> list[int]:
    """A block that fails is left out, as the browser will leave it out, and so are its effects."""
    session, passed = Session(), list[Cell]()
    for index, source, documented in candidates:
        cell = Cell(index, source)
        outcome = session.run([*passed, cell], documented)
        if not outcome["failure"] and outcome["output"] == outcome["documented"]:
            passed.append(cell)
    return [cell.number for cell in passed]


if __name__ == "__main__":
    for loaded in [name for name in sys.modules if not _is_shipped(name.partition(".")[0])]:
        del sys.modules[loaded]
    sys.meta_path.insert(0, _OnlyShipped)
    print(json.dumps(_try_each(json.load(sys.stdin))))
