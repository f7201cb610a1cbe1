"""Tilesets with terrains, whose pictures show their own patterns."""

from itertools import product

from PIL import Image, ImageDraw

from roomwright.sheet import Sheet, Tile

SIDE, COLUMNS = 12, 16
PAINTS = [(0, 0, 0, 0), (200, 40, 40, 255), (40, 200, 40, 255), (40, 40, 200, 255), (9, 9, 9, 255)]
# Where each place of a pattern is, in thirds of a tile.
THIRDS = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
CAVERN = [
    "##########   #####",
    "#........#####...#",
    "#.~~~..........#.#",
    "#.~~~.#..#####...#",
    "#..~..##.#   ##.##",
    "#........#    #.# ",
    "####.###########.#",
    "   #.#...__......#",
    "   #.....__...#..#",
    "   ###############",
]


def cavern():
    return Sheet(squares=list(CAVERN))


def with_lava():
    rows = [row.replace("_", "L") for row in CAVERN]
    rows[2] = rows[2].replace("~~~", "~=~")
    return Sheet(rows, legend={"L": Tile("lava", transparent=True), "=": Tile("bridge", True)})


def edges(*colours):
    return [(a, 0, b, 0, c, 0, d, 0) for a, b, c, d in product(colours, repeat=4) if a | b | c | d]


def corners(*colours):
    return [(0, a, 0, b, 0, c, 0, d) for a, b, c, d in product(colours, repeat=4) if a | b | c | d]


def blob(inside, outside):
    """The 47 tiles in which a corner is inside only if the sides next to it are."""
    every = product((inside, outside), repeat=8)
    return [
        p
        for p in every
        if any(p)
        and all(p[n] == outside or p[n - 1] == p[(n + 1) % 8] == inside for n in (1, 3, 5, 7))
    ]


def save_tileset(folder, *sets, more="", name="art"):
    """Each set is its name, its type, its colours' names and its patterns. Ids run through them."""
    folder.mkdir(parents=True, exist_ok=True)
    count = sum(len(patterns) for *_, patterns in sets)
    rows = -(-count // COLUMNS)
    atlas = Image.new("RGBA", (COLUMNS * SIDE, rows * SIDE))
    pen, id, text = ImageDraw.Draw(atlas), 0, ""
    for title, kind, colours, patterns in sets:
        text += f'<wangset name="{title}" type="{kind}" tile="-1">'
        text += "".join(
            f'<wangcolor name="{c}" color="#ff0000" tile="-1" probability="1"/>' for c in colours
        )
        for pattern in patterns:
            text += f'<wangtile tileid="{id}" wangid="{",".join(map(str, pattern))}"/>'
            for (x, y), colour in zip(THIRDS, pattern, strict=True):
                left, top = id % COLUMNS * SIDE + 4 * x, id // COLUMNS * SIDE + 4 * y
                pen.rectangle((left, top, left + 3, top + 3), PAINTS[colour])
            id += 1
        text += "</wangset>"
    atlas.save(folder / f"{name}.png")
    (folder / f"{name}.tsx").write_text(
        f'<tileset version="1.8" name="{name}" tilewidth="{SIDE}" tileheight="{SIDE}" '
        f'columns="{COLUMNS}" tilecount="{rows * COLUMNS}">'
        f'<image source="{name}.png" width="{atlas.width}" height="{atlas.height}"/>'
        f"{more}<wangsets>{text}</wangsets></tileset>"
    )
    return folder / f"{name}.tsx"
