"""Build the designer as a folder that any static host can serve, from any path.

    python tools/build_site.py out/site

It needs Node, and Pyodide in node_modules. `make site` sees to both.
"""

import argparse
import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

import png
import resvg_py

from roomwright.browser.tab import Tab
from roomwright.themes.packaged import packaged_toml

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "src" / "roomwright"
WEB = PACKAGE / "web"
PYODIDE = ROOT / "node_modules" / "pyodide"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# What the worker fetches, and so what its progress is measured against.
FETCHED = ("pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip", "roomwright.bin")
NOT_IN_A_BROWSER = ("cli", "web", "surveying", "__main__.py")
ICON_SIDES = (180, 192, 512)
# The book, printed from a frame, has its styles and its maps inline. No script may be.
POLICY = (
    "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' blob: data:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
NOTICE = """Roomwright is under the MIT licence, below. This folder also holds:

- Pyodide {pyodide}, under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
- Python and its standard library, under the PSF License: https://docs.python.org/3/license.html
- PyPNG {pypng}, under the MIT licence: https://gitlab.com/drj11/pypng

"""


def build(target):
    """The old site is replaced only once the new one is whole."""
    if target.exists() and any(target.iterdir()) and not (target / "roomwright.bin").exists():
        sys.exit(f"{target} holds something other than a built site. Name another folder.")
    if not (PYODIDE.is_dir() and shutil.which("node")):
        sys.exit("The build needs Node and Pyodide. Install Node, then run `npm ci`.")
    with tempfile.TemporaryDirectory() as folder:
        site, scratch = Path(folder, "site"), Path(folder)
        shutil.copytree(WEB / "static", site / "static", ignore=lambda *_: ["index.html"])
        shutil.copytree(WEB / "site", site / "site", ignore=lambda *_: ["top"])
        shutil.copytree(WEB / "site" / "top", site, dirs_exist_ok=True)
        add_python(site, scratch)
        add_first_answers(site, scratch)
        add_page(site)
        add_manifests(site)
        list_files(site)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(site, target)


def add_python(site, scratch):
    ours = scratch / "package" / "roomwright"

    def left_out(folder, _):
        return ["__pycache__", *(NOT_IN_A_BROWSER if Path(folder) == PACKAGE else ())]

    def all_but_tables(_, names):
        return [name for name in names if not name.endswith(".json")]

    shutil.copytree(PACKAGE, ours, ignore=left_out)
    shutil.copy(png.__file__, ours.parent)
    shutil.copytree(WEB / "static", ours / "web" / "static", ignore=all_but_tables)
    # This leaves each file's JSON beside it. A browser would parse the TOML at every start.
    for path in [*ours.glob("themes/*.toml"), *ours.glob("words/*.toml")]:
        packaged_toml(str(path))
    subprocess.run(["node", ROOT / "tools" / "compile_for_pyodide.mjs", scratch], check=True)

    files = files_in(ours.parent)
    listed = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    packed = gzip.compress(b"".join([listed, b"\n", *files.values()]), mtime=0)
    (site / "roomwright.bin").write_bytes(packed)

    (site / "pyodide").mkdir()
    for name in PYODIDE_FILES:
        # Many hosts give `.mjs` a type that a browser will not run.
        shutil.copyfile(PYODIDE / name, site / "pyodide" / name.replace(".mjs", ".js"))
    # With no packages listed, Pyodide can never go looking for one elsewhere.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    write_json(site / "pyodide" / "pyodide-lock.json", lock)
    with (
        zipfile.ZipFile(scratch / "python_stdlib.zip") as plain,
        zipfile.ZipFile(site / "pyodide" / "python_stdlib.zip", "w") as small,
    ):
        for member in plain.infolist():
            small.writestr(member, plain.read(member), zipfile.ZIP_DEFLATED)


def add_first_answers(site, scratch):
    """What Python would answer on a first visit, for the page to start with."""
    tab = Tab(str(scratch / "workspace"))
    first = tab.answer("GET", "settings", b"", {}, {})
    settings = json.loads(first["body"]) | {"workspace": ""}
    size = sum((site / name).stat().st_size for name in FETCHED)
    # Each of these is a floor to grow, which a visitor's own first floor would have to wait for.
    previews = [f"themes/{theme['name']}/preview" for theme in settings["themes"]]
    constant = {at: tab.answer("GET", at, b"", {}, {})["body"].decode() for at in previews}
    built = {"bytes": size, "settings": settings, "answers": first["ready_made"]}
    built |= {"constant": constant}
    write_json(site / "site" / "built.json", built)


def add_page(site):
    """The server's page, started by the site's script."""
    page = (WEB / "static" / "index.html").read_text("utf-8")
    script = '<script type="module" src="static/app.js"></script>'
    charset = '<meta charset="utf-8">'
    assert script in page and charset in page
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    # Asked for all at once, the modules cost a distant phone one round trip and not a dozen.
    modules = sorted(imported_by(site, "site/start.js") | imported_by(site, "static/app.js"))
    lines = [
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="site/icon-{ICON_SIDES[0]}.png">',
        '<link rel="stylesheet" href="site/site.css">',
        '<script type="module" src="site/start.js"></script>',
        *(f'<link rel="modulepreload" href="{name}">' for name in modules),
    ]
    page = page.replace(charset, f"{charset}\n    {policy}").replace(script, "\n    ".join(lines))
    (site / "index.html").write_text(page, "utf-8")


def imported_by(site, first):
    found, pending = set(), [(site / first).resolve()]
    while pending:
        if (path := pending.pop()) not in found:
            found.add(path)
            names = re.findall(r'from "(\.[^"]+\.js)";', path.read_text("utf-8"))
            pending += [(path.parent / name).resolve() for name in names]
    return {path.relative_to(site.resolve()).as_posix() for path in found}


def add_manifests(site):
    """For a phone that installs the page, and for a game that imports the generator."""
    # A phone cuts an icon to its own shape, so the picture stays clear of the edges.
    icon = (WEB / "static" / "icon.svg").read_text("utf-8")
    colour = re.search(r'fill="(#\w+)"', icon)[1]
    icon = icon.replace('viewBox="0 0 32 32"', 'viewBox="-4 -4 40 40"')
    for side in ICON_SIDES:
        data = resvg_py.svg_to_bytes(
            svg_string=icon, width=side, height=side, background=colour, skip_system_fonts=True
        )
        (site / "site" / f"icon-{side}.png").write_bytes(data)
    icons = [
        {"src": f"site/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in ICON_SIDES[1:]
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Roomwright",
        "description": "Draw dungeon rooms once, and meet them again in generated floors.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#faf6ec",
        "theme_color": "#faf6ec",
        "icons": icons,
    }
    write_json(site / "manifest.json", manifest)
    entry = {"types": "./roomwright.d.ts", "default": "./roomwright.js"}
    about = {"name": "roomwright", "version": version("roomwright"), "license": "MIT"}
    write_json(site / "package.json", about | {"type": "module", "exports": entry})
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    notice = NOTICE.format(pyodide=pyodide, pypng=version("pypng"))
    (site / "LICENSE.txt").write_text(notice + (ROOT / "LICENSE").read_text("utf-8"), "utf-8")


def list_files(site):
    """Give the service worker the digest of every file that it is to keep."""
    digests = {
        name.replace("index.html", "./"): "sha256-"
        + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files_in(site).items()
        # Hosts often refuse to serve the last two, and a page has no use for them.
        if name not in ("offline.js", "package.json", "roomwright.d.ts")
    }
    worker = (WEB / "site" / "top" / "offline.js").read_text("utf-8")
    (site / "offline.js").write_text(f"const FILES = {json.dumps(digests)};\n\n{worker}", "utf-8")


def files_in(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_json(path, content):
    path.write_text(json.dumps(content), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", type=Path)
    target = parser.parse_args().target
    build(target)
    print(f"Built {target}. To try it: python3 -m http.server --directory {target}")
