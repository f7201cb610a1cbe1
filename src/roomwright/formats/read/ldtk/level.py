"""One LDtk level: IntGrid layers give its squares, and entities its things."""

from typing import NamedTuple

from roomwright.formats.legends import Legend, Meaning
from roomwright.formats.legends.legend import IGNORE, OTHER, UNDRAWN, fold
from roomwright.formats.legends.names import of_area
from roomwright.formats.notices import quoted
from roomwright.formats.read.canvas import Canvas, check_size
from roomwright.formats.read.cells import number_in
from roomwright.formats.read.ldtk.entities import fields_of, pair, place_entities
from roomwright.formats.read.levels import spend
from roomwright.formats.read.settings import settings_among
from roomwright.formats.source import Source
from roomwright.sheet.limits import MOST_SQUARES, MOST_THINGS
from roomwright.sheet.tiles import FLOOR, WALL
from roomwright.sheet.validation import JsonObject

ValueNames = dict[int, dict[int, str | None]]
"""The names of IntGrid values, by the layer's uid and then the value."""

_MOST_LAYERS = 256


class _Grid(NamedTuple):
    """A layer of cells. `size`, `left` and `top` are in pixels."""

    name: str
    size: int
    left: int
    top: int
    width: int
    cells: list[int]
    meanings: dict[int, Meaning]
    has_floor: bool
    guesses: list[str]
    """Notices of what was read from names that leave some doubt."""


def paint_level(source: Source, level: JsonObject, names: ValueNames, legend: Legend) -> Canvas:
    """A level on a canvas whose squares are the cells of its finest IntGrid layer."""
    label = f"level {level.take('identifier', (str,), needed=True)!r}"
    grids, art, entity_layers, seen = [], [], [], []
    # LDtk lists the top layer first.
    for layer in reversed(list(level.objects("layerInstances", _MOST_LAYERS))):
        name, kind = (layer.take(key, (str,), needed=True) for key in ("__identifier", "__type"))
        seen.append(name)
        if legend.layers.get(fold(name)) == IGNORE:
            continue
        if kind == "IntGrid":
            grids.append(_grid(source, label, name, layer, names, legend))
        elif kind == "Entities":
            entity_layers.append(layer)
        elif kind == "Tiles":
            art.append((name, layer))
    if not any(grid.meanings for grid in grids):
        grids += [grid for name, layer in art if (grid := _art_grid(source, name, layer, legend))]
    sizes = [grid.size for grid in grids] or [
        _positive(layer, "__gridSize") for layer in entity_layers if "__gridSize" in layer.rest
    ]
    no_squares = (
        f"{label} has no IntGrid layer, and none of its layers ({quoted(seen)}) says where the "
        "walls are. Add one in LDtk with a value named walls, or name a tile layer or an entity so."
    )
    if not sizes:
        source.refuse(no_squares)
    drawn = [grid for grid in grids if grid.meanings]
    size = min([grid.size for grid in drawn] or sizes)
    width, height = (-(-_positive(level, key) // size) for key in ("pxWid", "pxHei"))
    canvas = Canvas(source, width, height, legend)
    # Where floor is painted like anything else, what is left empty cannot be floor as well.
    empty = UNDRAWN if any(grid.has_floor for grid in grids) else Meaning(FLOOR)
    for y in range(height):
        canvas.paint_row(y, [legend.numbers.get("0", empty)] * width)
    for grid in drawn:
        if grid.size % size or grid.left % size or grid.top % size:
            source.refuse(
                f"{label}: the cells of layer {grid.name!r} do not line up with squares of {size} "
                f'pixels. Align it, or set {grid.name} = "ignore" under [layers] in a legend.'
            )
        _paint(canvas, grid, size)
        canvas.notices += grid.guesses
    entities = (
        (entity, offset)
        for layer, offset in ((layer, _offset(layer)) for layer in entity_layers)
        for entity in layer.objects("entityInstances", MOST_THINGS)
    )
    place_entities(canvas, entities, size, level.rest.get("iid"))
    shut = {WALL, *(char for char, tile in legend.tiles.items() if not tile.open)}
    if all(map(shut.isdisjoint, canvas.rows)):
        if not grids:
            source.refuse(no_squares)
        canvas.notices.append(
            f"No square of {label} is wall. Its layers are {quoted(seen)}. Name a layer, a value "
            "or an entity walls, or list yours in a legend."
        )
    given = fields_of(level)
    canvas.settings = settings_among(given.items(), f"A field of {label}", canvas.notices)
    fields = {fold(name): value for name, value in given.items()}
    words = [fields[key] for key in ("kind", "note") if isinstance(fields.get(key), str)]
    if any(words):
        canvas.caption(". ".join(filter(None, words)))
    return canvas


def _positive(item: JsonObject, key: str) -> int:
    number: int = item.take(key, (int,), needed=True)
    if not 0 < number < 2**31:
        item.refuse(key, "is not a size. Save the project again from LDtk.")
    return number


def _offset(layer: JsonObject) -> tuple[int, int]:
    return layer.take("__pxTotalOffsetX", (int,)) or 0, layer.take("__pxTotalOffsetY", (int,)) or 0


def _grid(
    source: Source, label: str, name: str, layer: JsonObject, names: ValueNames, legend: Legend
) -> _Grid:
    width, height, size = (_positive(layer, key) for key in ("__cWid", "__cHei", "__gridSize"))
    cells = layer.items("intGridCsv", MOST_SQUARES)
    if float in set(map(type, cells)):
        cells = list(map(number_in, cells))
    if len(cells) != width * height or not set(map(type, cells)) <= {int}:
        source.refuse(
            f"{label}: layer {name!r} does not hold {width} by {height} whole numbers in "
            "intGridCsv. Save the project again from LDtk 0.8 or later."
        )
    uid = layer.take("layerDefUid", (int,))
    if names and uid not in names:
        source.refuse(f"{label}: layer {name!r} is not defined. Save the project again from LDtk.")
    values = names.get(uid, {})
    meanings, guesses = {}, []
    for value in dict.fromkeys(filter(None, cells)):
        meaning = _meaning(legend, name, value, values.get(value))
        if meaning is None:
            y, x = divmod(cells.index(value), width)
            called = f" ({values[value]!r})" if values.get(value) else ""
            source.refuse(
                f"{label}, layer {name!r}, x {x}, y {y}: the value {value}{called} has no meaning. "
                "Name it walls, floor, water or pit in LDtk, or pass --legend with a file that "
                "lists it under [names] or [numbers]."
            )
        meanings[value] = meaning
        if not _listed(legend, name, value, values.get(value)) and OTHER not in legend.numbers:
            guesses += _guess(values.get(value) or name)
    offered = [_meaning(legend, name, value, called) for value, called in values.items()]
    has_floor = Meaning(FLOOR) in (*offered, *meanings.values())
    return _Grid(name, size, *_offset(layer), width, cells, meanings, has_floor, guesses)


def _art_grid(source: Source, name: str, layer: JsonObject, legend: Legend) -> _Grid | None:
    """A layer of tile art, if its name says what its tiles are."""
    meaning = legend.layer(name)
    if meaning is None or meaning.tile is None or not layer.rest.get("gridTiles"):
        return None
    width, height, size = (_positive(layer, key) for key in ("__cWid", "__cHei", "__gridSize"))
    check_size(source, width, height)
    spend(source, width * height, "squares")
    cells = [0] * (width * height)
    for tile in layer.objects("gridTiles", MOST_SQUARES):
        x, y = (int(pixel // size) for pixel in pair(tile, "px"))
        if 0 <= x < width and 0 <= y < height:
            cells[y * width + x] = 1
    guesses = [] if fold(name) in legend.layers else _guess(name)
    is_floor = meaning == Meaning(FLOOR)
    return _Grid(name, size, *_offset(layer), width, cells, {1: meaning}, is_floor, guesses)


def _guess(name: str) -> list[str]:
    word, is_sure = of_area(name)
    return [f"{name!r} is read as {word}, by its name."] if word and not is_sure else []


def _listed(legend: Legend, layer: str, value: int, called: str | None) -> Meaning | None:
    return (
        legend.names.get(fold(called or ""))
        or legend.layers.get(fold(layer))
        or legend.numbers.get(str(value))
    )


def _meaning(legend: Legend, layer: str, value: int, called: str | None) -> Meaning | None:
    """What the legend lists comes before what a name usually means, and a guess comes last."""
    usual = legend.named(called) if called else legend.layer(layer)
    sure = usual if of_area(called or layer).is_sure else None
    return _listed(legend, layer, value, called) or sure or legend.numbers.get(OTHER) or usual


def _paint(canvas: Canvas, grid: _Grid, size: int) -> None:
    scale = grid.size // size
    canvas.spend(min(sum(map(bool, grid.cells)) * scale**2, canvas.width * canvas.height))
    for index, value in enumerate(grid.cells):
        if value:
            row, column = divmod(index, grid.width)
            left, top = column * scale + grid.left // size, row * scale + grid.top // size
            for y in range(max(top, 0), min(top + scale, canvas.height)):
                for x in range(max(left, 0), min(left + scale, canvas.width)):
                    canvas.paint(x, y, grid.meanings[value])
