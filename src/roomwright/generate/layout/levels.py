"""Raising and lowering rooms, so that the floor rises and falls by steps."""

from roomwright.generate.dice import Dice
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.sheet.tiles import HIGHEST

_MOST_RISE = 4
_STEP_CHANCE = 0.35


def terrace(site: Site, amount: float, dice: Dice) -> None:
    """Each room follows the one before it, or steps up or down, as far as its corridors allow."""
    for room in site.rooms:
        template, way_in = room.choice.template, room.way_in
        if way_in is None or template.pin:
            continue
        level = _even_with(way_in, room)
        lowest = max(site.door_level - template.door_level, 0)
        highest = min(lowest + _MOST_RISE, HIGHEST - template.top_level)
        if room.twin:
            level = room.twin.level + room.twin.choice.template.door_level - template.door_level
        elif dice.roll() < _STEP_CHANCE * amount and not room.is_junction:
            step = dice.pick((1, 1, 2)) if way_in.length > 2 else 1
            level += step if level <= lowest or dice.roll() < 0.5 else -step
        for passage in room.passages:
            even, climb = _even_with(passage, room), passage.most_climb
            lowest = even - climb if even - climb > lowest else lowest
            highest = even + climb if even + climb < highest else highest
        level = lowest if level < lowest else level
        room.level = highest if level > highest else level


def _even_with(passage: Passage, room: Placed) -> int:
    """The level that a room would have if this passage of its own were flat."""
    rise = passage.port_b.level - passage.port_a.level
    return passage.b.level + rise if room is passage.a else passage.a.level - rise
