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
_NEAR_JSON = re.compile(r"\s*(//|/\*|\{\s*['\w/]|\[\s*[-\d'\[{/])")
_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|[A-Za-z]+[\s>])")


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
    if _XML.match(text):
        if re.search(r"<(svg|html)\b", text[:2000]):
            source.refuse("this is a picture or a web page. Use the sheet file it was made from.")
        return "tiled"
    # Broken JSON is better reported as such than as a drawing with strange glyphs.
    is_broken = _NEAR_JSON.match(text) and ('":' in text or "':" in text or "]," in text)
    if _JSON.match(text) or is_broken or (source.name.lower().endswith(".json") and "[" in text):
        return _json_format(source, source.json)
    return "text"


def is_tileset(source: Source) -> bool:
    """Whether a file is a Tiled tileset or template, which goes with maps but is not one."""
    if format_of(source) != "tiled":
        return False
    if _XML.match(source.text):
        root = re.search(r"<(map|tileset|template)\b", source.text)
        return root is not None and root[1] != "map"
    return "layers" not in source.json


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
    if "layerInstances" in content or ("levels" in content and "defs" in content):
        return "ldtk"
    if {"tilewidth", "tiledversion", "tilesets"} & set(content) or content.get(
        "type"
    ) == "template":
        return "tiled"
    return "rows"
