"""From a loaded map to a sheet."""

import json
import zlib

from roomwright.formats.gids import OURS
from roomwright.formats.legends.names import of_area
from roomwright.formats.notices import NOTICES, quoted
from roomwright.formats.read.settings import SETTINGS, settings_among
from roomwright.formats.read.tiled.ground import MapSquares
from roomwright.formats.read.tiled.meanings import IGNORE, Meanings
from roomwright.formats.read.tiled.model import Layer, TiledMap
from roomwright.formats.read.tiled.skins import skin_of
from roomwright.formats.read.tiled.things import PlacedObjects
from roomwright.sheet import Sheet, limits
from roomwright.sheet.document import FORMAT, VERSION
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FLOOR, WALL
from roomwright.sheet.validation import sheet_from_dict

GRIDS = ("squares", "heights", "ceilings")
LENGTHS = "rowLengths"
_PLACED = ("generator", "rooms", "links", "pinned", "sealed")
_ONLY_LOOKS = (None, "prop", "light", "undrawn", "note")


def sheet_of_map(tiled: TiledMap, meanings: Meanings) -> Sheet:
    """The squares, heights, things and notes of a map, with its looks kept as a skin."""
    tiled.layers = [layer for layer in tiled.layers if not _is_terrain(layer, tiled.notices)]
    ground = MapSquares(tiled, meanings)
    placed = PlacedObjects(ground)
    for layer in tiled.layers:
        ground.add_tiles(layer)
        placed.add_objects(layer)
        if OURS not in layer.properties and (remark := _remark_on(layer, meanings)):
            tiled.notices.append(f"Layer {layer.names[0]!r} {remark}")
    placed.follow_references()
    squares = ground.squares()
    used = set().union(*squares)
    own_tiles = {char: tile for char, tile in meanings.legend.tiles.items() if char in used}
    if OURS not in tiled.properties and WALL not in used and not own_tiles:
        tiled.notices.append(
            "No tile is marked as wall. "
            f"The layers are {quoted(layer.names[0] for layer in tiled.layers)}. "
            "Name one Walls, give tiles the property `blocked`, or list yours in a legend."
        )
    if len(ground.doors) > limits.MOST_THINGS:
        tiled.refuse(f"it has over {limits.MOST_THINGS:,} doors. Split it.")
    doors = sorted(ground.doors - placed.door_squares, key=lambda square: square[::-1])
    fields = _remainder(tiled, squares) | {
        "format": FORMAT,
        "version": VERSION,
        "squares": list(squares),
        "heights": ground.digits("heights"),
        "ceilings": ground.digits("ceilings"),
        "things": [*({"type": "door", "x": x, "y": y} for x, y in doors), *placed.things],
        "notes": [*_map_notes(tiled, squares), *placed.notes],
    }
    _restore_lengths(fields)
    if own_tiles and "legend" not in fields:
        fields["legend"] = {char: tile.to_dict() for char, tile in own_tiles.items()}
    if settings := settings_among(tiled.properties.items(), "A property of the map", tiled.notices):
        exported = fields.get(SETTINGS)
        fields[SETTINGS] = (exported if isinstance(exported, dict) else {}) | settings
    if skin := skin_of(tiled, squares, placed.sprites):
        fields["skin"] = skin
    if tiled.notices:
        fields[NOTICES] = tiled.notices
    return sheet_from_dict(fields, tiled.name)


def _is_terrain(layer: Layer, notices: list[str]) -> bool:
    """Whether an export painted the layer from its squares. The next export paints it afresh."""
    role, _, painted = str(layer.properties.get(OURS)).partition(" ")
    if role != "terrain":
        return False
    if painted != str(fingerprint([str(gid) for chunk in layer.chunks for gid in chunk.gids])):
        notices.append(
            f"Layer {layer.names[0]!r} has been changed, but terrain layers are not read. "
            "To change the squares, paint on the layers floor and walls."
        )
    return True


def _remark_on(layer: Layer, meanings: Meanings) -> str | None:
    """What its author should know of how a layer was read."""
    has_tiles = any(any(chunk.gids) for chunk in layer.chunks)
    if not has_tiles and not layer.objects:
        return None
    said = meanings.of_layer(layer)
    if said == IGNORE:
        return None if layer.visible else "is hidden, so it is not read."
    if said not in (None, "floor") and meanings.is_guess(layer):
        return f"is read as {said}, by its name. If it is not, rename it or list it in a legend."
    if has_tiles and said is None and (held := of_area(layer.names[0]).meaning) not in _ONLY_LOOKS:
        return f"is tiles, which are kept only as looks. Place objects to have a {held} there."
    return None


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
