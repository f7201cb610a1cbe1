"""The characters of a sheet's layers, and the words that its fields may hold."""

ROCK = " "
WALL = "#"
FLOOR = "."
WATER = "~"
PIT = "_"
TILE_NAMES = {ROCK: "rock", WALL: "wall", FLOOR: "floor", WATER: "water", PIT: "pit"}

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
HIGHEST = len(DIGITS) - 1
USUAL_CEILING = 2
TALL_CEILING = 4

# In the order of the grid's sides.
FACINGS = ("north", "east", "south", "west")

DOOR_TYPES = ("door", "cover")
THING_TYPES = (
    *DOOR_TYPES,
    *("key", "switch", "entrance", "exit", "lift", "monster", "item", "trap", "prop", "light"),
)
ROLES = ("entrance", "exit", "key", "boss", "treasure", "secret", "lift")
SOURCES = ("rules", "pinned", "store", "prefab")


def along_wall(side: int, place: int, total: int) -> str:
    """Which of the ways out on one side, counted from the north or the west.

    >>> along_wall(0, 0, 1), along_wall(1, 0, 3), along_wall(1, 1, 3), along_wall(2, 2, 4)
    ('north', 'east (north end)', 'east (middle)', 'south (number 3 from the west)')
    """
    first, last = ("north", "south") if side % 2 else ("west", "east")
    inner = "middle" if total == 3 else f"number {place + 1} from the {first}"
    along = f"{first} end" if place == 0 else f"{last} end" if place == total - 1 else inner
    return FACINGS[side] + f" ({along})" * (total > 1)
