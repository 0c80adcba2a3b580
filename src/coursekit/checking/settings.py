"""The numbers that a block gives to a name, as a variable, an argument, a default or a dictionary's key."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from numbers import Real

from coursekit.checking.cell import Namespace


def given(code: str, namespace: Namespace, names: Collection[str]) -> Iterator[tuple[str, float]]:
    """Call it once the block has run. `names` are in lower case, since `tur=80` may quote `TUR`."""
    pairs = list(namespace.items())
    for name, expression in _named_expressions(ast.parse(code)):
        # A call could change something, or take long.
        if name.lower() in names and not any(isinstance(node, ast.Call) for node in ast.walk(expression)):
            with suppress(Exception):
                pairs.append((name, eval(compile(ast.Expression(expression), "", "eval"), dict(namespace))))
    return ((name.lower(), float(value)) for name, value in pairs if name.lower() in names and isinstance(value, Real))


def _named_expressions(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg=str(name), value=value) | ast.Assign(targets=[ast.Name(id=name)], value=value):
                yield name, value
            case ast.arguments():
                named = [*zip(reversed(node.args), reversed(node.defaults), strict=False)]
                named += [
                    (arg, default) for arg, default in zip(node.kwonlyargs, node.kw_defaults, strict=True) if default
                ]
                yield from ((argument.arg, default) for argument, default in named)
            case ast.Dict():
                for key, value in zip(node.keys, node.values, strict=True):
                    if isinstance(key, ast.Constant) and isinstance(key.value, str):
                        yield key.value, value
