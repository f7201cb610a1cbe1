"""Raising and lowering rooms, so that the floor rises and falls by steps."""

from roomwright.generate.dice import Dice
from roomwright.generate.layout.site import Site
from roomwright.sheet.tiles import HIGHEST

_MOST_RISE = 4
_STEP_CHANCE = 0.35


def terrace(site: Site, amount: float, dice: Dice) -> None:
    """Each room follows the one before it, or steps up or down, as far as its corridors allow."""
    if not amount:
        return
    for room in site.rooms:
        template, way_in = room.choice.template, room.way_in
        if way_in is None or template.pin:
            continue
        host = way_in.other(room)
        level = host.level + way_in.port_at(host).level - way_in.port_at(room).level
        lowest = max(site.door_level - template.door_level, 0)
        highest = min(lowest + _MOST_RISE, HIGHEST - template.top_level)
        if room.twin:
            level = room.twin.level + room.twin.choice.template.door_level - template.door_level
        elif dice.roll() < _STEP_CHANCE * amount and not room.is_junction:
            step = dice.pick((1, 1, 2)) if way_in.length > 2 else 1
            level += step if level <= lowest or dice.roll() < 0.5 else -step
        for passage in room.passages:
            other = passage.other(room)
            even = other.level + passage.port_at(other).level - passage.port_at(room).level
            lowest = max(lowest, even - passage.most_climb)
            highest = min(highest, even + passage.most_climb)
        room.level = min(max(level, lowest), highest)
