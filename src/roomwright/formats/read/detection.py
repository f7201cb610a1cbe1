"""Telling formats apart by content, since editors save maps under any ending."""

import re
from typing import Any

from roomwright.formats.source import Source

_PICTURE = "Draw the map at a pixel a square and save it as PNG."
_MAGIC = {b"\x89PNG": "png", b"\x1f\x8b": "rexpaint"}
_FOREIGN = {
    b"PK\x03\x04": "a zip archive or a workbook. Unpack it, or save the sheet as CSV.",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or plain text.",
    b"{\\rtf": "rich text. Save it as plain text.",
    b"\xff\xd8\xff": f"a JPEG picture, whose colours are not exact. {_PICTURE}",
    b"GIF8": f"a GIF picture. {_PICTURE}",
    b"RIFF": f"a WebP picture or other media. {_PICTURE}",
    b"%PDF": "a PDF, which has no squares to read. Use the sheet file that it was made from.",
    b"glTF": "a 3D model, which has no squares to read. Use the sheet file that it was made from.",
    b"SQLite format": "a database. If it is a store of rooms, pass it as --store.",
    b"[gd_scene": "a Godot scene, which is only written. Use the sheet file that it was made from.",
}
# A row of a vault may start with a bracket too, so the next character has to fit as well.
_JSON = re.compile(r'\s*(\{\s*("|\}\s*$|$)|\[\s*("|\[\s*[-\d"\[\]tfn]|\{\s*"|\]\s*$|$))')
_NEAR_JSON = re.compile(r"\s*(//|/\*|```\w*\s*\{|\{\s*['\w/]|\[\s*[-\d'\[{/])")
_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|[A-Za-z]+[\s>])")
_VAULTS = re.compile(r"^MAP[ \t]*$", re.MULTILINE), re.compile(r"^ENDMAP[ \t]*$", re.MULTILINE)
_CODE_ENDINGS = ".py .lua .js .ts .c .h .cpp .hpp .cs .java .kt .rs .go .gd .rb .swift .dart .hx"
# A line that opens a list, a string or a call, and one that closes it. No drawing has both.
_OPENS = re.compile(
    r"""(?:\w\w|\]|>) ?= +(?:new |&|vec!|r#?|@|\w+[.(])?[\w.\[\],]{0,40} ?[\[{("'`]"""
    r"""|\w\w ?=(?:\[\[?|\{|\"\"\"|`)[ \t]*$|\w\w\.\w\w+ ?\(? ?(?:\[\[|\{[ \t]*$)|^return ?[\[{]""",
    re.MULTILINE,
)
_CLOSES = re.compile(r"""^[ \t]*+[\]})"'`]++#?[;,]?[ \t]*$|["'\d][\]})]{1,3};?[ \t]*$""", re.M)
_STATEMENT = re.compile(r"""\w\w = |\w\w\(.{0,200}\)|^ *+(?:import|def|local|const) """, re.M)


def format_of(source: Source) -> str:
    """The name of the module in this package that reads a file."""
    for magic, name in _MAGIC.items():
        if source.data.startswith(magic):
            return name
    for magic, what in _FOREIGN.items():
        if source.data.startswith(magic):
            source.refuse(f"this is {what}")
    text = source.text
    if not text.strip():
        source.refuse("the file is empty. Check that it was saved whole.")
    if "\0" in text:
        source.refuse("this is not text or any map format. Save the map as text, CSV or JSON.")
    if all(mark.search(text) for mark in _VAULTS) or (
        source.name.lower().endswith(".des") and re.search(r"^NAME:", text, re.MULTILINE)
    ):
        return "vaults"
    if _XML.match(text):
        if re.search(r"<(svg|html)\b", text[:2000]):
            source.refuse("this is a picture or a web page. Use the sheet file it was made from.")
        return "tiled"
    if not _JSON.match(text):
        refuse_source_code(source)
    # Broken JSON is better reported as such than as a drawing with strange glyphs.
    is_broken = _NEAR_JSON.match(text) and ('":' in text or "':" in text or "]," in text)
    if _JSON.match(text) or is_broken or (source.name.lower().endswith(".json") and "[" in text):
        return _json_format(source, source.json)
    return "text"


def refuse_source_code(source: Source) -> None:
    """Stop at a program with a map in it, whose brackets and quotes a legend might well read."""
    text = source.text[:200_000]
    opening = _OPENS.search(text)
    if not (opening and _CLOSES.search(text, text.find("\n", opening.end()) % len(text))):
        is_named_so = source.name.lower().endswith(tuple(_CODE_ENDINGS.split()))
        opening = (is_named_so and _STATEMENT.search(text)) or None
    if opening:
        line = text.count("\n", 0, opening.start()) + 1
        source.refuse(
            f"line {line}: this is source code, not a map. Copy the map's rows alone into a text "
            "file, without quotes, commas and brackets, or have the program write them as JSON. "
            "From Python, pass them to roomwright.room."
        )


def is_tileset(source: Source) -> bool:
    """Whether a file is a Tiled tileset or template, which goes with maps but is not one."""
    if format_of(source) != "tiled":
        return False
    if _XML.match(source.text):
        root = re.search(r"<(map|tileset|template)\b", source.text)
        return root is not None and root[1] != "map"
    return "layers" not in source.json


def is_grid(value: Any) -> bool:
    """Whether a JSON value is a list of rows."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | str)


def _keys(value: Any) -> set[str]:
    return set(value) if isinstance(value, dict) else set()


def _json_format(source: Source, content: Any) -> str:
    if not isinstance(content, dict):
        return "rows"
    if "line_of_sight" in content or "pixels_per_grid" in str(content.get("resolution"))[:500]:
        source.refuse(
            "this is a Universal VTT map, which holds a picture and lines of sight but no "
            "squares. Draw the rooms as text, or in Tiled or LDtk."
        )
    if "squares" in content or str(content.get("format")).startswith("roomwright"):
        return "sheet"
    if isinstance(content.get("rects"), list) and not any(map(is_grid, content.values())):
        return "watabou"
    if {"cells", "cell_bit"} <= set(content) or (
        {"cells", "rooms"} <= set(content) and "n_rows" in _keys(content.get("settings"))
    ):
        return "donjon"
    if "layerInstances" in content or ("levels" in content and "defs" in content):
        return "ldtk"
    if {"tilewidth", "tiledversion", "tilesets"} & set(content) or content.get(
        "type"
    ) == "template":
        return "tiled"
    return "rows"
