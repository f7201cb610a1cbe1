"""The symbols of a map, each drawn round (0, 0) to fit one square."""

import math
from functools import cache

from roomwright.draw import inks
from roomwright.draw.inks import FLOOR, INK, WHITE
from roomwright.draw.scene import Figure, Shape, box, line, pill
from roomwright.sheet import Thing

# What a key calls each symbol, in the order that it lists them, and its colour as a mere dot.
SYMBOLS = {
    "entrance": ("Entrance", inks.JADE),
    "exit": ("Exit", inks.JADE),
    "lift": ("Lift", inks.SHORE),
    "door": ("Door", inks.WOOD),
    "locked door": ("Locked door", inks.BLOOD),
    "cover": ("Secret door", inks.VIOLET),
    "key": ("Key", inks.RUST),
    "switch": ("Switch", inks.RUST),
    "monster": ("Monster", inks.BLOOD),
    "trap": ("Trap", inks.RUST),
    "item": ("Item", inks.JADE),
    "obstacle": ("Obstacle", inks.WOOD),
    "prop": ("Prop", inks.WOOD),
    "light": ("Light", inks.FLAME),
    "other": ("Other thing", inks.FADED),
}


def symbol_name(thing: Thing) -> str:
    """Which of `SYMBOLS` stands for a thing."""
    if thing.type == "door" and thing.lock is not None:
        return "locked door"
    if thing.type == "prop" and thing.solid:
        return "obstacle"
    return thing.type if thing.type in SYMBOLS else "other"


@cache
def symbol(name: str, colour: str | None = None) -> Figure:
    """One of `SYMBOLS`. `colour` is that of the lock, for a thing that has or opens one."""
    tint = colour or inks.WOOD
    if name == "locked door":
        hole = INK if sum(bytes.fromhex(tint[1:])) > 400 else WHITE
        keyhole = Shape(pill(0, -0.04, 0.075), hole), Shape("M0 -.04L.06 .13L-.06 .13Z", hole)
        return Figure((_JAMBS, Shape(box(-0.37, -0.21, 0.74, 0.42), tint, INK, 0.06), *keyhole))
    if name == "key":
        shank = "M-.06 .06L.3 -.3M.26 -.26L.38 -.14M.12 -.12L.22 -.02"
        bow = pill(-0.18, 0.18, 0.15)
        return Figure(
            (Shape(bow + shank, None, INK, 0.19), Shape(bow + shank, None, tint, 0.11)),
        )
    if name == "switch":
        return Figure(
            (
                Shape(pill(0, 0, 0.4), FLOOR),
                Shape("M0 .2L.14 -.14", None, INK, 0.08),
                Shape("M-.27 .26C-.27 0 .27 0 .27 .26Z", INK),
                Shape(pill(0.15, -0.17, 0.13), tint, INK),
            )
        )
    ring = (Shape(pill(0, 0, 0.45), None, colour, 0.09),) if colour else ()
    return Figure(_SHAPES[name] + ring)


def _rays(count: int, inner: float, outer: float) -> str:
    turns = [(math.cos(a := 2 * math.pi * i / count), math.sin(a)) for i in range(count)]
    return "".join(line([(x * inner, y * inner), (x * outer, y * outer)]) for x, y in turns)


def _stairs(ground: str, arrow: str) -> tuple[Shape, ...]:
    flight = "M-.33 .33" + "v-.165h.165" * 4 + "v.66Z"
    return (
        Shape(box(-0.44, -0.44, 0.88, 0.88), ground, INK, 0.06, sharp=True),
        Shape(flight + arrow, WHITE),
    )


_JAMBS = Shape(box(-0.52, -0.1, 0.17, 0.2) + box(0.35, -0.1, 0.17, 0.2), INK)
_ESS = "M.13 -.14C.06 -.25 -.14 -.22 -.13 -.1C-.12 .01 .13 -.02 .13 .1C.14 .23 -.08 .25 -.14 .13"
_SKULL = (
    "M0 -.25C.3 -.25 .3 .08 .14 .12L.14 .24L-.14 .24L-.14 .12C-.3 .08 -.3 -.25 0 -.25Z"
    + pill(-0.095, -0.03, 0.065)
    + pill(0.095, -0.03, 0.065)
    + "M0 .04L.035 .11L-.035 .11Z"
)
_SHAPES: dict[str, tuple[Shape, ...]] = {
    "entrance": _stairs(inks.JADE, "M-.19 -.35L-.04 -.1L-.34 -.1Z"),
    "exit": _stairs(INK, "M-.19 -.07L-.04 -.32L-.34 -.32Z"),
    "lift": (
        Shape(box(-0.44, -0.44, 0.88, 0.88), inks.SHORE, INK, 0.06, sharp=True),
        Shape("M0 -.31L.22 -.05L-.22 -.05ZM0 .31L.22 .05L-.22 .05Z", WHITE),
    ),
    "door": (_JAMBS, Shape(box(-0.35, -0.15, 0.7, 0.3), WHITE, INK, 0.06, sharp=True)),
    "cover": (
        Shape(pill(0, 0, 0.33), inks.VIOLET, INK),
        Shape(_ESS, None, WHITE, 0.075),
    ),
    "monster": (Shape(pill(0, 0, 0.38), inks.BLOOD, INK, 0.04), Shape(_SKULL, WHITE)),
    "trap": (
        Shape("M0 -.34L.37 .3L-.37 .3Z", inks.RUST, INK),
        Shape("M0 -.12L0 .07M0 .2L0 .201", None, WHITE, 0.08),
    ),
    "item": (
        Shape("M-.16 -.22L.16 -.22L.3 -.05L0 .29L-.3 -.05Z", "#5cc9ab", INK),
        Shape("M-.3 -.05L.3 -.05M0 .29L-.11 -.05L0 -.22L.11 -.05Z", None, INK, 0.025),
    ),
    "obstacle": (
        Shape(box(-0.33, -0.33, 0.66, 0.66), inks.WOOD, INK, sharp=True),
        Shape(box(-0.22, -0.22, 0.44, 0.44) + "M-.22 .22L.22 -.22", None, inks.MASONRY, 0.03),
    ),
    "prop": (
        Shape(pill(0, 0, 0.22), "#e6d5b5", inks.MASONRY, 0.045),
        Shape(pill(0, 0, 0.1), None, inks.MASONRY, 0.03),
    ),
    "light": (
        Shape(_rays(8, 0.23, 0.34), None, "#b9860b", 0.05),
        Shape(pill(0, 0, 0.14), inks.FLAME, INK, 0.04),
    ),
    "other": (
        Shape("M0 -.32L.32 0L0 .32L-.32 0Z", WHITE, INK),
        Shape(pill(0, 0, 0.08), INK),
    ),
}

# The wall that a secret door seems to be. It turns with the doorway, and the letter on it does not.
FALSE_WALL = Figure((Shape(box(-0.52, -0.12, 1.04, 0.24), INK),))
# These lie on the lower of two squares, with the higher one to the north.
STEPS = Figure(
    tuple(
        Shape(f"M-.5 {y}h1", None, INK, width, sharp=True)
        for y, width in ((-0.5, 0.06), (-0.33, 0.04), (-0.16, 0.022))
    )
)
LEDGE = Figure(
    (
        Shape("M-.5 -.5h1", None, INK, 0.09, sharp=True),
        Shape("".join(f"M{x / 4 - 0.46:.2f} -.5h.17L{x / 4 - 0.375} -.22Z" for x in range(4)), INK),
    )
)
RIPPLE = Figure(
    (Shape("M-.27 0C-.18 -.13 -.09 -.13 0 0C.09 .13 .18 .13 .27 0", None, inks.SHORE, 0.035),)
)
SPECKS = Figure(
    (Shape("M-.25 -.2h.06M.2 -.27h.06M0 .02h.06M-.27 .27h.06M.22 .24h.06", None, inks.FADED),)
)
PIN = Figure(
    (
        Shape("M0 0L-.16 .26", None, INK, 0.05),
        Shape(pill(0.04, -0.06, 0.15), inks.JADE, INK, 0.04),
    )
)
