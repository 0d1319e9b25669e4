"""Where jedi says each Python call leads. The input and the rows are described in ../calls.ts."""

import ast
import sys
import sysconfig
import warnings
import zlib
from pathlib import Path

import jedi

warnings.simplefilter("ignore")
# These search for callers and guess a parameter's type from the few that they find.
jedi.settings.dynamic_params = False
jedi.settings.dynamic_array_additions = False
# jedi is slow, so it is asked only about the calls of this many of the names that the files define.
NAMES = 400


def import_root(path: Path) -> Path:
    return next(folder for folder in path.parents if not (folder / "__init__.py").exists())


def sample_names(paths: list[Path]) -> set[str]:
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    names = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))}
    return set(sorted(names, key=lambda name: zlib.crc32(name.encode()))[:NAMES])


def callees(source: str):
    """Gives the name, the line and the column of everything that is called by name."""
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        callee = node.func if isinstance(node, ast.Call) else None
        if isinstance(callee, (ast.Name, ast.Attribute)):
            # ast counts bytes and jedi characters.
            end = len(lines[callee.end_lineno - 1].encode()[: callee.end_col_offset].decode(errors="ignore"))
            yield getattr(callee, "id", None) or callee.attr, callee.end_lineno, end - 1


paths = [Path(line) for line in sys.stdin.read().splitlines()]
root = import_root(min(paths, key=lambda path: len(path.parts)))
project = jedi.Project(root, sys_path=[str(root), sysconfig.get_path("stdlib")], smart_sys_path=False)
environment = jedi.InterpreterEnvironment()
names = sample_names(paths)
for path in paths:
    source = path.read_text(encoding="utf-8")
    script = jedi.Script(source, path=path, project=project, environment=environment)
    for name, line, column in callees(source):
        if name not in names:
            continue
        try:
            targets = script.goto(line, column, follow_imports=True)
        except Exception:  # jedi fails on a few calls in every large tree; those are left unjudged.
            continue
        if len(targets) == 1 and targets[0].type in ("function", "class"):
            print(path, line, name, targets[0].module_path or "", targets[0].line or 0, sep="\t")
