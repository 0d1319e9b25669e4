"""Python's functions and classes. The input and the rows are described in ../definitions.ts."""

import ast
import sys
import warnings
from pathlib import Path

warnings.simplefilter("ignore")
for path in sys.stdin.read().splitlines():
    for node in ast.walk(ast.parse(Path(path).read_bytes())):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            opening = node.decorator_list[0] if node.decorator_list else node
            print(path, node.name, opening.lineno, node.end_lineno, sep="\t")
