"""The generator's core needs only the standard library, so it starts fast and runs anywhere."""

import ast
import sys

import pytest
from outside import ROOT


@pytest.mark.parametrize(
    "package", ["designer", "words", "generate", "rooms", "proof", "themes", "sheet", "grid"]
)
def test_the_core_imports_nothing_else(package):
    imported = set()
    for path in (ROOT / "src" / "roomwright" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported - sys.stdlib_module_names == {"roomwright"}
