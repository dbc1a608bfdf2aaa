"""Imports run one way, only the front ends print, and the checker stands alone."""

import ast
import subprocess
import sys
from functools import cache
from itertools import accumulate

import networkx as nx
import pytest

from tests.support import ROOT

#: From the bottom up. A package may import those of lower rows, and none of its own row.
LAYERS = [
    {"text"},
    {"rules"},
    {"storage"},
    {"tables"},
    {"proof", "notation", "pictures"},
    {"search", "formats"},
    {"runtime"},
    {"analysis"},
    {"render"},
    {"uci", "web", "api"},
    {"cli"},
]
FRONT_ENDS = {"cli", "uci", "web"}
MAY_IMPORT = {name: set().union(*LAYERS[:at]) for at, row in enumerate(LAYERS) for name in row}
MAY_IMPORT["render"].remove("search")
MAY_IMPORT["extras"] = {"text"}
MAY_IMPORT["cli"].add("extras")


@cache
def modules(layer):
    paths = sorted((ROOT / "solver" / layer).rglob("*.py"))
    assert paths
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in paths]


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would hide from this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def names_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield f"{node.value.id}.{node.attr}"


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def command(*args):
    return (
        f"from solver.cli.main import main\nsys.argv[1:] = {list(args)!r}\n"
        "try: main()\nexcept SystemExit as end: assert not end.code"
    )


def test_every_package_is_a_known_layer():
    assert {p.parent.name for p in (ROOT / "solver").glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT))
def test_imports_run_one_way(layer):
    allowed = MAY_IMPORT[layer] | {layer, "__version__"}
    for path, tree in modules(layer):
        ours = {name.split(".")[1] for name in imports(tree) if name.startswith("solver.")}
        assert ours <= allowed, path


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT.keys() - FRONT_ENDS))
def test_only_the_front_ends_print(layer):
    for path, tree in modules(layer):
        names = set(names_in(tree))
        assert not names & {"print", "sys.stdout", "sys.stderr"}, path
        assert not any(name.startswith("typer") for name in imports(tree)), path


def test_only_the_back_ends_import_the_kernel():
    users = [
        path.parent.name
        for layer in MAY_IMPORT
        for path, tree in modules(layer)
        if any(name.startswith("solver.search._kernel") for name in imports(tree))
    ]
    assert set(users) == {"backends"}


def test_verifying_loads_no_search(tmp_path):
    proof = str(tmp_path / "proof.json")
    loaded_by(command("solve", "puzzles/quiet-key.txt", "--proof", proof))
    loaded = loaded_by(command("verify", proof, "--checker", "python"))
    assert "solver.proof.checkers.mate" in loaded
    assert "solver.proof._checker" not in loaded
    loaded |= loaded_by(command("verify", proof))
    assert not [name for name in loaded if name.startswith(("solver.search", "networkx"))]


def test_solving_loads_nothing_heavy():
    options = "--time", "5", "--side", "red", "--lang", "zh"
    loaded = loaded_by(command("solve", "puzzles/quiet-key.txt", *options))
    assert not loaded & {"networkx", "rich", "multiprocessing", "textual", "pydantic"}
    assert not loaded & {
        "chardet",
        "wcwidth",
        "solver.analysis.audit.results",
        "solver.proof.outcome",
    }
    commands = {name for name in loaded if name.startswith("solver.cli.commands.")}
    assert commands == {"solver.cli.commands.solve"}


def test_a_question_on_the_rules_loads_no_proof():
    assert not loaded_by(command("status", "start")) & {"solver.proof.certificate", "solver.search"}


def test_no_private_part_of_typer_is_imported():
    for path, tree in modules("cli"):
        assert not [name for name in imports(tree) if name.startswith("typer") and "._" in name], (
            path
        )


def test_there_is_no_import_circle():
    """An import inside a function counts too. Those for the type checker alone do not."""
    trees = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): tree
        for layer in MAY_IMPORT
        for path, tree in modules(layer)
    }
    graph = nx.DiGraph()
    for name, tree in trees.items():
        run = [node for node in tree.body if not is_for_the_type_checker(node)]
        for node in ast.walk(ast.Module(run, [])):
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    parts = f"{node.module}.{alias.name}".split(".")
                    # The packages on the way to a module run first, unless it is inside them.
                    for loaded in accumulate(parts, "{}.{}".format):
                        if loaded in trees and not name.startswith(f"{loaded}."):
                            graph.add_edge(name, loaded)
    assert [part for part in nx.strongly_connected_components(graph) if len(part) > 1] == []


def is_for_the_type_checker(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
