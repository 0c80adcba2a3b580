"""The API reference: docstrings become pages, which are then checked like any other."""

import ast
import doctest
import importlib
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from coursekit.checking.numbers import spell
from coursekit.files import DOCS
from coursekit.reading import parse
from coursekit.reading.tree import Page
from ders.gosterim import Grafik, Sonuc

TITLES = {"kumeleme": "Kümeleme", "yorumlama": "Yorumlama", "veri": "Veri", "gosterim": "Tablolar ve grafikler"}

_SHARED_BY_RESULTS = (
    "Her [sonuç](gosterim.md#sonuc) gibi `print` ile yazdırılır; tamamını `dataframe()` pandas tablosu, "
    "`tablo()` sözlük olarak verir."
)

# Code, formulas and links come first, so that only a 0 or 1 in running text reaches the last branch.
_ZERO_OR_ONE = re.compile(r"(?P<quoted>`[01]`)|`[^`]*`|\$[^$]*\$|\]\([^)]*\)|(?P<bare>(?<![\w,.^])[01](?![\w]|[,.]\d))")


def pages() -> list[Page]:
    return [parse(_package_page(name), DOCS / "basvuru" / f"{name}.md") for name in TITLES]


def _package_page(name: str) -> str:
    package = importlib.import_module(f"ders.{name}")
    entries: list[str] = []
    constants = []
    for member, source in _public_names(package):
        item = getattr(package, member)
        if callable(item):
            entries += _entry(member, item)
        else:
            constants.append(_constant(f"{package.__name__}.{member}", item, source))
    return "\n\n".join(
        [
            f"# Başvuru: {TITLES[name]}",
            "<!-- python\nimport ders\n-->",
            *_described(name, package),
            f"Buradaki adlar `from {package.__name__} import …` satırıyla alınır.",
            *entries,
            *(
                ["## Sabitler ve sınırlar", "| ad | değer | anlamı |\n|---|---|---|\n" + "\n".join(constants)]
                if constants
                else []
            ),
            "",
        ]
    )


def _public_names(package: ModuleType) -> list[tuple[str, ModuleType]]:
    """Each name in the package's stub with its module, A to Z: top-level names first, results last."""
    stub = ast.parse(Path(f"{package.__file__}i").read_text(encoding="utf-8"))
    names = [
        (alias.name, importlib.import_module(f".{node.module}", package.__name__))
        for node in stub.body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    ]
    top_level = importlib.import_module("ders").__all__
    return sorted(
        names, key=lambda pair: (pair[0] not in top_level, _is_result(getattr(package, pair[0])), pair[0].lower())
    )


def _is_result(item: object) -> bool:
    return inspect.isclass(item) and issubclass(item, Sonuc) and item is not Sonuc


def _entry(name: str, item: object) -> Iterator[str]:
    # The prefix also keeps the anchors of `Belirsizlik` and `belirsizlik` apart.
    yield f"## Sonuç: `{name}`" if _is_result(item) else f"## `{name}`"
    yield from _described(name, item)
    if _is_result(item):
        yield _SHARED_BY_RESULTS
    if not inspect.isclass(item):
        return
    # Methods shared by all results are described once, under their base class.
    own = [
        base
        for base in item.__mro__
        if base is item or base.__module__.split(".")[:2] == item.__module__.split(".")[:2]
    ]
    members = {member: value for base in reversed(own) for member, value in vars(base).items()}
    for member, value in members.items():
        is_routine = inspect.isfunction(value) or inspect.isdatadescriptor(value) or inspect.ismethoddescriptor(value)
        if is_routine and not member.startswith("_") and value.__doc__ and not value.__doc__.startswith("Alias"):
            yield f"### `{name}.{member}`"
            yield from _described(member, getattr(item, member))


def _described(name: str, item: object) -> Iterator[str]:
    # Readers are handed results and charts; they don't construct them.
    if callable(item) and not (inspect.isclass(item) and issubclass(item, Sonuc | Grafik)):
        yield _call(name, inspect.signature(item))
    code = ""
    for part in doctest.DocTestParser().parse(inspect.cleandoc(item.__doc__ or "")):
        if isinstance(part, str):
            if part.strip():
                yield from _flush(code)
                code = ""
                yield _ZERO_OR_ONE.sub(_not_a_result, part.strip("\n"))
            continue
        code += part.source
        if part.want:
            yield from _flush(code)
            yield f"```text\n{part.want.replace('<BLANKLINE>', '')}```"
            code = ""
    yield from _flush(code)


def _flush(code: str) -> list[str]:
    return [f"```python\n{code}```"] if code else []


def _not_a_result(found: re.Match[str]) -> str:
    return f"[{found[0]}]{{=}}" if found.lastgroup else found[0]


def _call(name: str, signature: inspect.Signature) -> str:
    """How to call it, with a link to the result that it returns."""
    call, returned = f"[`{name}({_parameters(signature)})`]{{=}}", signature.return_annotation
    return f"{call} → [`{returned.__name__}`](#sonuc-{returned.__name__.lower()})" if _is_result(returned) else call


def _parameters(signature: inspect.Signature) -> str:
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    return re.sub(r"<(?:function |class ')(\w+)[^>]*>", r"\1", str(inspect.Signature(bare))[1:-1])


def _constant(path: str, value: object, source: ModuleType) -> str:
    """A table row; the meaning is the comment above the assignment."""
    name = path.rpartition(".")[2]
    comment = re.search(rf"((?:^#.*\n)*)^{name}\b", inspect.getsource(source), re.MULTILINE)
    meaning = " ".join(line.lstrip("#: ") for line in comment[1].splitlines()) if comment else ""
    if isinstance(value, int | float):
        shown = f"[{spell(value, f'{value:.12f}'.rstrip('0').replace('.', ',').rstrip(','))}]{{={path}}}"
    else:
        shown = ", ".join(f"`{item}`" for item in value) if isinstance(value, tuple) else f"`{value}`"
    return f"| `{name}` | {shown} | {_ZERO_OR_ONE.sub(_not_a_result, meaning)} |"
