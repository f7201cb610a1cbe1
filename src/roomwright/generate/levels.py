"""Raising and lowering rooms, so that the floor rises and falls by steps."""

from roomwright.generate.dice import Dice
from roomwright.generate.site import Site
from roomwright.sheet.tiles import HIGHEST

_MOST_RISE = 4
_STEP_CHANCE = 0.35


def terrace(site: Site, amount: float, dice: Dice) -> None:
    """Each room follows the one before it, or steps up or down, as far as its corridors allow."""
    if not amount:
        return
    for room in site.rooms:
        if room.way_in is None:
            continue
        footprint, host = room.plan.footprint, room.way_in.a
        level = host.level + room.way_in.port_a.level - room.way_in.port_b.level
        lowest = max(site.datum - footprint.sill, 0)
        highest = min(lowest + _MOST_RISE, HIGHEST - footprint.top)
        if dice.roll() < _STEP_CHANCE * amount:
            step = dice.pick((1, 1, 2)) if room.way_in.length > 2 else 1
            level += step if level <= lowest or dice.roll() < 0.5 else -step
        for passage in room.passages:
            other = passage.other(room)
            even = other.level + passage.port_at(other).level - passage.port_at(room).level
            lowest = max(lowest, even - passage.length - 1)
            highest = min(highest, even + passage.length + 1)
        room.level = min(max(level, lowest), highest)
