"""The characters of a sheet's layers, and the ways to step between squares."""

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

# Clockwise, so that a quarter turn adds one to an index.
FACINGS = ("north", "east", "south", "west")
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
AROUND = SIDES + CORNERS

DOOR_TYPES = ("door", "cover")
THING_TYPES = (
    *DOOR_TYPES,
    *("key", "switch", "entrance", "exit", "lift", "monster", "item", "trap", "prop", "light"),
)
ROLES = ("entrance", "exit", "key", "boss", "treasure", "secret", "lift")
SOURCES = ("rules", "pinned", "store", "prefab")
