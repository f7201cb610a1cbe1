"""Small turns of phrase that the whole key shares."""

import re

from roomwright.sheet import Thing
from roomwright.themes.lore import Lore
from roomwright.themes.nouns import capitalised

AS_NOTED = "See the notes."
"""In place of a made-up line, which might contradict the map's own."""
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([^\d.].*)")


def sentence(*parts: str) -> str:
    """Each part with its capital and its full stop. Empty parts are left out."""
    return stopped(*(capitalised(part.strip()) for part in parts))


def stopped(*parts: str) -> str:
    """Each part with its full stop, and otherwise as it was written."""
    texts = filter(None, map(str.strip, parts))
    return " ".join(t if t.rstrip("\"')\u201d\u2019")[-1:] in ".!?:…" else f"{t}." for t in texts)


def name_of(thing: Thing) -> str:
    """What a thing is called. Maps from other editors often have `iron_door` for `iron door`."""
    return " ".join((thing.name or "").replace("_", " ").split()) or thing.type.replace("_", " ")


def measured(lore: Lore, *sides: int) -> str:
    """Lengths in the theme's own measure.

    >>> measured(Lore(), 4, 6), measured(Lore(square="one stride"), 4)
    ('20 by 30 feet', '4 squares')
    """
    match = _LENGTH.fullmatch(lore.square)
    length, unit = (float(match[1]), match[2]) if match else (1, "squares")
    return f"{' by '.join(f'{side * length:,g}' for side in sides)} {unit}"
