"""Going on past code that cannot run in the browser, without ever computing from what it failed to define."""

import ast
import io
import pickle
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import ModuleType

from coursekit.checking.cell import Namespace, execute

_IN_PLACE = {*dir(list), *dir(dict), *dir(set), "fill", "fit"}


def run_what_can(source: str, namespace: Namespace, recorded: Mapping[str, bytes]) -> set[str]:
    """Runs the block statement by statement, and returns the names that are lost and that `recorded` lacks."""
    lost: set[str] = set()
    for statement in ast.parse(source).body:
        try:
            execute(ast.unparse(statement), "blok", namespace, io.StringIO(), show=lambda _: None)
        except Exception:
            lost |= forget(statement, namespace)
    for name in (lost & recorded.keys()) - namespace.keys():
        with suppress(ImportError):  # Some of the library's own classes need a missing package.
            namespace[name] = pickle.loads(recorded[name])
    return lost - namespace.keys()


def forget(failed: ast.AST, namespace: Namespace) -> set[str]:
    """Removes the names that this code would have bound or changed, since their present values are not the page's."""
    names = {name for name in _written(failed) if not isinstance(namespace.get(name), ModuleType)}
    for name in names:
        namespace.pop(name, None)
    return names


def _written(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
            return
        case ast.Lambda() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return  # Their variables are their own.
        case ast.alias(name=name, asname=alias):
            yield alias or name.partition(".")[0]
        case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from _root(node)
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method) as called)) if method in _IN_PLACE:
            yield from _root(called)
    for child in ast.iter_child_nodes(node):
        yield from _written(child)


def _root(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
