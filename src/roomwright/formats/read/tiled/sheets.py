"""From a loaded map to a sheet."""

import json
import zlib

from roomwright.formats.gids import OURS
from roomwright.formats.read.canvas import NOTICES
from roomwright.formats.read.tiled.ground import Ground
from roomwright.formats.read.tiled.meanings import IGNORE, Meanings
from roomwright.formats.read.tiled.model import TiledMap
from roomwright.formats.read.tiled.skins import skin_of
from roomwright.formats.read.tiled.things import Contents
from roomwright.sheet import Sheet, limits
from roomwright.sheet.document import FORMAT, VERSION
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FLOOR, WALL
from roomwright.sheet.validation import sheet_from_dict

GRIDS = ("squares", "heights", "ceilings")
LENGTHS = "rowLengths"
_PLACED = ("generator", "rooms", "links", "pinned", "sealed")


def sheet_of_map(tiled: TiledMap, meanings: Meanings) -> Sheet:
    """The squares, heights, things and notes of a map, with its looks kept as a skin."""
    ground = Ground(tiled, meanings)
    contents = Contents(ground)
    for layer in tiled.layers:
        ground.add_tiles(layer)
        contents.add_objects(layer)
        drawn_on = layer.objects or any(any(chunk.gids) for chunk in layer.chunks)
        hidden = not layer.visible and OURS not in layer.properties
        if drawn_on and hidden and meanings.of_layer(layer) == IGNORE:
            tiled.notices.append(f"Layer {layer.names[0]!r} is hidden, so it is not read.")
    squares = ground.squares()
    drawn = any(any(chunk.gids) for layer in tiled.layers for chunk in layer.chunks)
    if (
        drawn
        and not ground.floor_is_named
        and OURS not in tiled.properties
        and WALL not in "".join(squares)
    ):
        tiled.notices.append(
            "No tile is marked as wall. Name a layer Walls, or give tiles the property `blocked`."
        )
    if len(ground.doors) > limits.MOST_THINGS:
        tiled.refuse(f"it has over {limits.MOST_THINGS:,} doors. Split it.")
    doors = sorted(ground.doors - contents.door_squares, key=lambda square: square[::-1])
    fields = _remainder(tiled, squares) | {
        "format": FORMAT,
        "version": VERSION,
        "squares": list(squares),
        "heights": ground.digits("heights"),
        "ceilings": ground.digits("ceilings"),
        "things": [*({"type": "door", "x": x, "y": y} for x, y in doors), *contents.things],
        "notes": [*_map_notes(tiled, squares), *contents.notes],
    }
    _restore_lengths(fields)
    if skin := skin_of(tiled, squares, contents.sprites):
        fields["skin"] = skin
    if tiled.notices:
        fields[NOTICES] = tiled.notices
    return sheet_from_dict(fields, tiled.name)


def fingerprint(squares: list[str]) -> int:
    """A number that tells whether an exported map's squares have been edited since."""
    return zlib.crc32(json.dumps(squares).encode())


def _remainder(tiled: TiledMap, squares: list[str]) -> Fields:
    """The fields of an exported sheet that have no place among the layers."""
    where = f"{tiled.name}, map property {OURS}"
    fields = parse_json(str(tiled.properties.get(OURS, "{}")), where)
    if not isinstance(fields, dict):
        tiled.refuse(f"the map property {OURS} is not a JSON object. Remove it.")
    if fields.pop("fingerprint", None) != fingerprint(squares):
        fields.pop(LENGTHS, None)
        # What the generator said of the old squares need not hold for the new ones.
        if fields.get("generator") is not None:
            fields.setdefault("draftNote", "A generated floor, since edited in Tiled.")
        fields = {name: value for name, value in fields.items() if name not in _PLACED}
    return fields


def _restore_lengths(fields: Fields) -> None:
    """Take off the blanks that an export padded ragged rows with, and nothing drawn since."""
    recorded = fields.pop(LENGTHS, None)
    for name in GRIDS:
        rows: list[str] = fields[name]
        lengths = recorded.get(name) if isinstance(recorded, dict) else None
        if isinstance(lengths, list) and all(type(length) is int for length in lengths):
            while len(rows) > len(lengths) and not rows[-1].strip():
                rows.pop()
            for y, length in enumerate(lengths[: len(rows)]):
                rows[y] = rows[y][:length] + rows[y][length:].rstrip()


def _map_notes(tiled: TiledMap, squares: list[str]) -> list[Fields]:
    """The map's `kind` and `note` properties, as one note on the floor nearest its middle."""
    kind, note = (str(tiled.properties.get(name) or "").strip() for name in ("kind", "note"))
    text = f"{kind.upper()}. {note}".strip() if kind else note
    if not text:
        return []
    middle = tiled.width // 2, tiled.height // 2
    floor = ((x, y) for y, row in enumerate(squares) for x, c in enumerate(row) if c == FLOOR)
    x, y = min(floor, key=lambda s: abs(s[0] - middle[0]) + abs(s[1] - middle[1]), default=middle)
    return [{"x": x, "y": y, "text": text}]
