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
