"""Run by `build_site.py` inside Pyodide, whose bytecode no other Python can write.

Compiling is most of what starting costs there, so the site ships bytecode: for Roomwright, and for
as much of the standard library as it uses. /build/package holds the sources, and gets the result.
"""

import ast
import contextlib
import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

BUILD = Path("/build")
# The flags that say "do not look for the source", and the room for its digest.
HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def bytecode(source, name, optimize):
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return HEADER + marshal.dumps(code)


def imports_in(statements):
    """Those in functions too. Looking at statements alone is many times quicker than a walk."""
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
        for part in ("body", "orelse", "handlers"):
            yield from imports_in(getattr(node, part, ()))


def main():
    # The standard library imports these itself, when it is first used: the last in `Path.as_uri`.
    wanted = {"encodings.ascii", "encodings.cp437", "encodings.utf_8_sig", "urllib.request"}
    for path in sorted((BUILD / "package").rglob("*.py")):
        tree = ast.parse(path.read_bytes())
        wanted.update(imports_in(tree.body))
        name = str(path.relative_to(BUILD / "package"))
        path.with_suffix(".pyc").write_bytes(bytecode(tree, name, optimize=0))
        path.unlink()
    for name in sorted(wanted):
        if name.partition(".")[0] in sys.stdlib_module_names:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(BUILD / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if f"{library}/{name}" in used:
                # Pyodide reads its own docstrings.
                name, data = f"{name}c", bytecode(data, name, 0 if "pyodide" in name else 2)
            new.writestr(zipfile.ZipInfo(name), data)


main()
