"""The rules in CONTRIBUTING.md that keep the library readable."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import ders
from ders.kumeleme.aileler import AILELER

ROOT = Path(ders.__file__).parent
FILES = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.rglob("*.py")}
TREES = {module.removesuffix(".__init__"): ast.parse(path.read_bytes()) for module, path in FILES.items()}
# Each may use those before it.
LAYERS = ["temel", "veri", "gosterim", "girdi", "kumeleme", "yorumlama"]


def nodes(kind):
    return [(module, node) for module, tree in TREES.items() for node in ast.walk(tree) if isinstance(node, kind)]


def imports():
    for module, node in nodes(ast.ImportFrom):
        source = f"{module}.{node.module}" if node.level else node.module
        for alias in node.names if source.startswith("ders") else ():
            yield module, f"{source}.{alias.name}" if f"{source}.{alias.name}" in TREES else source, alias.name


def test_a_file_name_occurs_once():
    names = Counter(path.name for path in ROOT.rglob("[!_]*.py"))
    assert [name for name, count in names.items() if count > 1] == []


def test_imports_have_no_cycle_and_run_one_way():
    graph = TopologicalSorter()
    for module, source, _ in imports():
        graph.add(module, source)
        user, used = (name.split(".")[1] for name in (module, source))
        assert LAYERS.index(user) >= LAYERS.index(used), module
        assert used != "veri" or user == "veri", module
    graph.prepare()


def test_no_module_reaches_into_anothers_private_names():
    assert [(module, name) for module, _, name in imports() if name.startswith("_")] == []
    for module, tree in TREES.items():
        everything = list(ast.walk(tree))
        attributes = [node for node in everything if isinstance(node, ast.Attribute)]
        own = {node.name for node in everything if isinstance(node, ast.FunctionDef)}
        own |= {node.id for node in everything if isinstance(node, ast.Name)}
        own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
        used = {node.attr for node in attributes if node.attr.startswith("_") and not node.attr.endswith("__")}
        # scikit-learn has no public way to its histogram boosters' raw score.
        theirs = {"_raw_predict"} if module.endswith("kitapliklar") else set()
        assert used - own - theirs <= {"_asdict", "_replace"}, module


def test_only_a_swap_is_written_as_a_packed_assignment():
    packed = [(module, node) for module, node in nodes(ast.Assign) if isinstance(node.value, ast.Tuple)]
    for module, node in packed:
        if isinstance(node.targets[0], ast.Tuple):
            assert ast.unparse(node.targets[0].elts[0]) in ast.unparse(node.value.elts[-1]), (module, node.lineno)


def test_nothing_outside_the_families_names_a_covariance():
    families = {type(family).__module__ for family in AILELER.values()}
    assert [module for module, source, _ in imports() if source in families and ".aileler" not in module] == []
    # `Karisim.tam` says how the spreads are stored, and only `Karisim` itself reads it.
    assert {module for module, node in nodes(ast.Attribute) if node.attr == "tam"} == {"ders.kumeleme.karisim"}
