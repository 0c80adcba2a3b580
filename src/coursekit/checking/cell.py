"""How one block runs and what counts as its output. The browser runs this file too, so keep its imports few."""

import ast
import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any, Literal, TypeAlias

Namespace: TypeAlias = dict[str, Any]


def echo(value: object) -> None:
    print(repr(value))


def execute(
    source: str, filename: str, namespace: Namespace, printed: io.StringIO, show: Callable[[object], None] = echo
) -> None:
    """Hands the value of a closing expression to `show`, as a notebook does."""
    with redirect_stdout(printed), redirect_stderr(printed):
        tree = ast.parse(source, filename)
        last = tree.body[-1] if tree.body else None
        if not isinstance(last, ast.Expr):
            exec(compile(tree, filename, "exec"), namespace)
            return
        exec(compile(ast.Module(tree.body[:-1], []), filename, "exec"), namespace)
        value = eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
        if value is not None:
            show(value)


def tidy(output: str) -> str:
    """Editors drop trailing spaces and blank edges, so they don't count. A tab counts as the spaces that it shows."""
    return "\n".join(line.rstrip() for line in output.expandtabs().split("\n")).strip("\n")


@contextmanager
def steady_output(on_warning: Literal["error", "default"]) -> Iterator[None]:
    """Keeps out of an output whatever differs from one machine to the next."""
    # Whether a progress bar opens depends on the machine's speed. TQDM_DISABLE is ignored once tqdm is imported.
    progress = vars(import_module("ders.gosterim.ilerleme"))
    wait, progress["_BEKLEME_SANIYESI"] = progress["_BEKLEME_SANIYESI"], math.inf
    with warnings.catch_warnings(action=on_warning):
        # These speak to a library's authors; a reader's Python hides them too.
        for hidden in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden)
        try:
            yield
        finally:
            progress["_BEKLEME_SANIYESI"] = wait
