"""Writing a sheet as a Tiled map, in TMX or in JSON, with its tileset pictures beside it."""

import json

from roomwright.formats.write.tiled.maps import build_map
from roomwright.formats.write.tiled.tmx import tmx_text
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet


def tmx(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The map as XML."""
    fields, pictures = build_map(sheet, stem, options, embed=False)
    return {f"{stem}.tmx": tmx_text(fields).encode()} | pictures


def tmj(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The map as JSON. A tileset is embedded unless told otherwise, as Phaser takes no other."""
    fields, pictures = build_map(sheet, stem, options, embed=True)
    return {f"{stem}.tmj": (json.dumps(fields, separators=(",", ":")) + "\n").encode()} | pictures
