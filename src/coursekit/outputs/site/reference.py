"""The API reference: docstrings become pages, which are then checked like any other."""

import ast
import importlib
import inspect
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import ders
from coursekit.checking.numbers import spell
from coursekit.files import DOCS
from coursekit.outputs.site.anchors import slugify
from coursekit.outputs.site.docstrings import take_apart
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


_LIMIT = "EN_COK_"
_LIMITS_LINK = "index.md#sinirlar"
_OPENING = "<!-- python\nimport ders\n-->"
_TABLE_HEAD = "| ad | değer | anlamı |\n|---|---|---|\n"


def pages() -> list[Page]:
    packages = {name: importlib.import_module(f"ders.{name}") for name in TITLES}
    texts = {"index": _front_page(packages), **{name: _package_page(name, packages[name]) for name in TITLES}}
    return [parse("\n\n".join([*parts, ""]), DOCS / "basvuru" / f"{name}.md") for name, parts in texts.items()]


def _front_page(packages: Mapping[str, ModuleType]) -> Iterator[str]:
    links = {f"ders.{name}": f"{name}.md" for name in packages}
    limits = []
    for name, package in packages.items():
        links |= {member: f"{name}.md#{_anchor(member, item)}" for member, item in _members(package).items()}
        limits += [_constant(package, member) for member in _public_names(package) if member.startswith(_LIMIT)]
    yield from ("# Kitaplık başvurusu", _OPENING)
    yield from _introduction(ders, links)
    yield "## Sınırlar"
    yield "Bir sınırı aşan istek, hesaba başlanmadan reddedilir; ileti ne yapmanız gerektiğini söyler."
    yield _TABLE_HEAD + "\n".join(limits)


def _package_page(name: str, package: ModuleType) -> Iterator[str]:
    """First the names in the table of the package's docstring, each with its result; then the rest, A to Z."""
    members = _members(package)
    yield from (f"# Başvuru: {TITLES[name]}", _OPENING)
    yield from _introduction(package, {member: f"#{_anchor(member, item)}" for member, item in members.items()})
    yield f"Buradaki adlar `from {package.__name__} import …` satırıyla alınır."

    first: list[str] = []
    for member in re.findall(r"`([\w.]+)` \|$", package.__doc__ or "", re.MULTILINE):
        returned = inspect.signature(members[member]).return_annotation
        first += [member.partition(".")[0], *([returned.__name__] if _is_result(returned) else [])]
    shared = take_apart(package).shared
    for member in dict.fromkeys(first):
        yield from _entry(member, members[member], shared)
    yield "## Öteki adlar"
    yield "Aşağıdakilerin çoğu, derslerde adım adım kullanılan yapı taşlarıdır."
    rest = [member for member in members if member not in first and "." not in member]
    for member in sorted(rest, key=lambda member: (_is_result(members[member]), member.lower())):
        yield from _entry(member, members[member], shared)

    constants = [member for member in _public_names(package) if member not in members]
    if constants:
        yield "## Sabitler ve sınırlar"
    if settings := [member for member in constants if not member.startswith(_LIMIT)]:
        yield _TABLE_HEAD + "\n".join(_constant(package, member) for member in settings)
    if len(settings) < len(constants):
        yield f"Kitaplığın bütün sınırları [tek bir tabloda]({_LIMITS_LINK}) toplanmıştır."


def _introduction(package: ModuleType, links: Mapping[str, str]) -> Iterator[str]:
    doc = take_apart(package)
    for paragraph in (*doc.summary, *doc.details):
        linked = re.sub(
            r"`([\w.]+)`", lambda name: f"[{name[0]}]({links[name[1]]})" if name[1] in links else name[0], paragraph
        )
        yield _prose(linked)
    yield from doc.example


def _public_names(package: ModuleType) -> list[str]:
    """What the package's stub imports, or the package itself where nothing is loaded lazily."""
    stub = Path(f"{package.__file__}i")
    tree = ast.parse(stub.read_text(encoding="utf-8") if stub.exists() else inspect.getsource(package))
    return sorted(alias.name for node in tree.body if isinstance(node, ast.ImportFrom) for alias in node.names)


def _members(package: ModuleType) -> dict[str, Any]:
    """Every name with a heading of its own: functions, classes and `Class.method`."""
    members: dict[str, Any] = {}
    for name in _public_names(package):
        if callable(item := getattr(package, name)):
            members |= {name: item, **{f"{name}.{method}": getattr(item, method) for method in _methods(item)}}
    return members


def _methods(item: object) -> Iterator[str]:
    if not inspect.isclass(item):
        return
    # Methods shared by all results are described once, under their base class.
    own = [base for base in item.__mro__ if base.__module__.split(".")[:2] == item.__module__.split(".")[:2]]
    for name, value in {name: value for base in reversed(own) for name, value in vars(base).items()}.items():
        # Seen through properties and class methods. What other libraries add to the class is theirs to describe.
        function = next((getattr(value, way) for way in ("fget", "func", "__func__") if hasattr(value, way)), value)
        is_ours = inspect.isfunction(function) and function.__module__.startswith("ders.")
        if is_ours and function.__doc__ and not name.startswith("_"):
            yield name


def _heading(name: str, item: object) -> str:
    # The prefix also keeps the anchors of `Belirsizlik` and `belirsizlik` apart.
    return f"Sonuç: `{name}`" if _is_result(item) else f"`{name}`"


def _anchor(name: str, item: object) -> str:
    return slugify(_heading(name, item), "-")


def _is_result(item: object) -> bool:
    return inspect.isclass(item) and issubclass(item, Sonuc) and item is not Sonuc


def _entry(name: str, item: object, shared: Mapping[str, str]) -> Iterator[str]:
    yield f"## {_heading(name, item)}"
    yield from _described(name, item, shared)
    if _is_result(item):
        yield _SHARED_BY_RESULTS
    for method in _methods(item):
        yield f"### `{name}.{method}`"
        yield from _described(method, getattr(item, method), take_apart(item).shared)


def _described(name: str, item: object, shared: Mapping[str, str]) -> Iterator[str]:
    """The same order everywhere: the call, what it does, its arguments, an example, the details."""
    parameters: list[str] = []
    # Readers are handed results and charts; they don't construct them.
    if callable(item) and not (inspect.isclass(item) and issubclass(item, Sonuc | Grafik)):
        yield _call(name, inspect.signature(item))
        parameters = list(inspect.signature(item).parameters)
    doc = take_apart(item, parameters)
    yield from map(_prose, doc.summary)
    described = {**shared, **doc.arguments}
    if arguments := dict.fromkeys(described[parameter] for parameter in parameters if parameter in described):
        yield from ("**Argümanlar**", _prose("\n".join(arguments)))
    if doc.example:
        yield from ("**Örnek**", *doc.example)
    yield from map(_prose, doc.details)


def _prose(text: str) -> str:
    return _ZERO_OR_ONE.sub(_not_a_result, re.sub(rf"`{_LIMIT}\w+`", rf"[\g<0>]({_LIMITS_LINK})", text))


def _not_a_result(found: re.Match[str]) -> str:
    return f"[{found[0]}]{{=}}" if found.lastgroup else found[0]


def _call(name: str, signature: inspect.Signature) -> str:
    """How to call it, with a link to the result that it returns."""
    call, returned = f"[`{name}({_parameters(signature)})`]{{=}}", signature.return_annotation
    return (
        f"{call} → [`{returned.__name__}`](#{_anchor(returned.__name__, returned)})" if _is_result(returned) else call
    )


def _parameters(signature: inspect.Signature) -> str:
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    return re.sub(r"<(?:function |class ')(\w+)[^>]*>", r"\1", str(inspect.Signature(bare))[1:-1])


def _constant(package: ModuleType, name: str) -> str:
    """A table row; the meaning is the comment above the assignment."""
    path = f"{package.__name__}.{name}"
    value = getattr(package, name)
    sources = "\n".join(file.read_text(encoding="utf-8") for file in Path(ders.__file__).parent.rglob("*.py"))
    comment = re.search(rf"((?:^#.*\n)*)^{name} =", sources, re.MULTILINE)
    meaning = " ".join(line.lstrip("#: ") for line in comment[1].splitlines()) if comment else ""
    if isinstance(value, int | float):
        shown = f"[{spell(value, f'{value:.12f}'.rstrip('0').replace('.', ',').rstrip(','))}]{{={path}}}"
    else:
        shown = ", ".join(f"[`{item}`]{{=}}" for item in (value if isinstance(value, tuple) else [value]))
    return f"| `{name}` | {shown} | {_ZERO_OR_ONE.sub(_not_a_result, meaning)} |"
