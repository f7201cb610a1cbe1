"""The symbols of a map, each drawn round (0, 0) to fit one square."""

import math
from functools import cache

from roomwright.draw import inks
from roomwright.draw.doors import door_figure
from roomwright.draw.inks import INK, WHITE
from roomwright.draw.looks import look_of
from roomwright.draw.scene import Figure, Shape, box, line, pill
from roomwright.sheet import Thing

# What a key calls each symbol, in the order that it lists them, and its colour as a mere dot.
SYMBOLS = {
    "entrance": ("Entrance", inks.JADE),
    "exit": ("Exit", inks.JADE),
    "lift": ("Lift", inks.SHORE),
    "door": ("Door", inks.WOOD),
    "locked door": ("Locked door", inks.BLOOD),
    "portcullis": ("Portcullis", inks.WOOD),
    "shortcut": ("Shortcut", inks.BLOOD),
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
        return "shortcut" if thing.shortcut else "locked door"
    if thing.type == "door" and look_of("door", thing.name):
        return "portcullis"
    if thing.type == "prop" and thing.solid:
        return "obstacle"
    return thing.type if thing.type in SYMBOLS else "other"


@cache
def symbol(name: str, colour: str | None = None) -> Figure:
    """One of `SYMBOLS`. `colour` is that of the lock, for a thing that has or opens one."""
    tint = colour or inks.WOOD
    if name in ("door", "locked door", "portcullis", "shortcut"):
        return door_figure(name, colour)
    if name == "key":
        shank = "M-.06 .06L.3 -.3M.26 -.26L.38 -.14M.12 -.12L.22 -.02"
        bow = pill(-0.18, 0.18, 0.15)
        return Figure(
            (Shape(bow + shank, None, INK, 0.19), Shape(bow + shank, None, tint, 0.11)),
        )
    if name == "switch":
        return lever(colour, 0.25)
    ring = (Shape(pill(0, 0, 0.45), None, colour, 0.09),) if colour else ()
    return Figure(_SHAPES[name] + ring)


def _rays(count: int, inner: float, outer: float) -> str:
    turns = [(math.cos(a := 2 * math.pi * i / count), math.sin(a)) for i in range(count)]
    return "".join(line([(x * inner, y * inner), (x * outer, y * outer)]) for x, y in turns)


def _stairs(tones: tuple[str, ...], widths: tuple[float, ...]) -> tuple[Shape, ...]:
    """A flight seen from above, whose near end is to the south."""
    tread = 0.9 / len(tones)
    return (
        Shape(box(-0.45, -0.45, 0.9, 0.9), inks.MASONRY, INK, 0.06, sharp=True),
        *(
            Shape(
                box(-width / 2, 0.45 - tread * (n + 1), width, tread), tone, INK, 0.035, sharp=True
            )
            for n, (tone, width) in enumerate(zip(tones, widths, strict=True))
        ),
    )


_ESS = "M.13 -.14C.06 -.25 -.14 -.22 -.13 -.1C-.12 .01 .13 -.02 .13 .1C.14 .23 -.08 .25 -.14 .13"
_SKULL = (
    "M0 -.25C.3 -.25 .3 .08 .14 .12L.14 .24L-.14 .24L-.14 .12C-.3 .08 -.3 -.25 0 -.25Z"
    + pill(-0.095, -0.03, 0.065)
    + pill(0.095, -0.03, 0.065)
    + "M0 .04L.035 .11L-.035 .11Z"
)
_SHAPES: dict[str, tuple[Shape, ...]] = {
    # The way in climbs toward the light, and the way on sinks into the dark.
    "entrance": (
        *_stairs(("#8fd0b8", "#aadcc8", "#c4e8da", "#def3ea", WHITE), (0.9,) * 5),
        Shape("M0 .3L-.22 -.08L.22 -.08Z", inks.JADE, INK, 0.035),
    ),
    "exit": _stairs((WHITE, "#e4ded2", "#bdb5a6", "#8d8477", INK), (0.9, 0.76, 0.62, 0.48, 0.34)),
    "lift": (
        Shape(box(-0.44, -0.44, 0.88, 0.88), inks.SHORE, INK, 0.06, sharp=True),
        Shape("M0 -.31L.22 -.05L-.22 -.05ZM0 .31L.22 .05L-.22 .05Z", WHITE),
    ),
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
# These are fixed to the wall at the north of their square.
SCONCE = Figure(
    (
        Shape(pill(0, -0.24, 0.23), "#fff3c4"),
        Shape("M-.11 -.49L.11 -.49M0 -.49L0 -.32", None, INK, 0.06),
        Shape(pill(0, -0.28, 0.1), inks.FLAME, INK, 0.035),
        Shape(pill(0, -0.28, 0.04), inks.RUST),
    )
)


@cache
def lever(colour: str | None, down: float = 0) -> Figure:
    """A switch on the wall at the north of its square, or that far `down` from it."""
    return Figure(
        (
            Shape(line([(0, down - 0.42), (0.14, down - 0.1)]), None, INK, 0.08),
            Shape(box(-0.26, down - 0.52, 0.52, 0.18), inks.STONE, INK, sharp=True),
            Shape(pill(0.15, down - 0.05, 0.15), colour or inks.WOOD, INK),
        )
    )


# A square of wall that stands alone.
PILLAR = Figure(
    (
        Shape(box(-0.44, -0.44, 0.88, 0.88), inks.STONE),
        Shape(pill(0, 0, 0.36), inks.PAPER, INK),
        Shape(pill(0, 0, 0.24), None, inks.FADED, 0.025),
    )
)
# Wear and tear, by the wall at the north of a square.
CRACKS = tuple(
    Figure((Shape(path, None, inks.FADED, 0.02),))
    for path in (
        "M-.2 -.5L-.12 -.33L-.2 -.2L-.1 -.06M-.12 -.33L.04 -.27",
        "M.25 -.5L.16 -.36L.22 -.24M.16 -.36L-.02 -.31L-.1 -.2",
    )
)
PEBBLES = tuple(
    Figure((Shape(path, None, inks.FADED, 0.022),))
    for path in (
        "M-.24 -.26L-.12 -.3L-.07 -.19L-.19 -.14ZM.08 -.24L.14 -.26L.15 -.19L.09 -.18Z",
        "M.1 -.28L.22 -.25L.2 -.14L.08 -.17ZM-.12 -.2h.02M-.26 -.28h.02",
        "M-.2 -.2h.02M0 -.28h.02M.06 -.12h.02M.22 -.24h.02",
    )
)
# For the key: the lower of two squares, with the higher one to the north.
STEPS = Figure(
    tuple(
        Shape(f"M-.5 {y}h1", None, INK, width, sharp=True)
        for y, width in ((-0.5, 0.06), (-0.33, 0.04), (-0.16, 0.022))
    )
)
LEDGE = Figure(
    (
        Shape("M-.5 -.3h1", None, INK, 0.045, sharp=True),
        Shape(
            "".join(f"M{x / 5 - 0.43:.2f} -.3h.06L{x / 5 - 0.4:.2f} -.1Z" for x in range(5)), INK
        ),
    )
)
DROP = Figure(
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
