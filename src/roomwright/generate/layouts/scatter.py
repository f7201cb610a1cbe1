"""`rooms`: rooms scattered without overlap, joined by bent corridors."""

from roomwright.generate.dice import Dice
from roomwright.generate.layouts.growth import Growth
from roomwright.generate.passages import find_passage
from roomwright.generate.plan import RoomPlan
from roomwright.generate.site import Passage, Placed, Site

# Three squares of rock between rooms leave a corridor space to pass and to bend.
_APART = 3
_DENSITY = 0.36


def lay(site: Site, rooms: list[RoomPlan], dice: Dice) -> None:
    growth = Growth(site, rooms, dice, _DENSITY)

    def throw(plan: RoomPlan, host: Placed, side: int) -> Passage | None:
        """Drop the room anywhere on one side of the host, and look for a corridor to it."""
        # The more crowded a fixed size, the more rooms must go wall to wall for all to fit.
        if host is site.hub or dice.roll() < (growth.crowding - _DENSITY) * 3:
            return growth.alongside(plan, host, side)
        footprint = plan.footprint
        reach = _APART + dice.between(0, 2 + growth.stretch)
        west, east = host.left - reach - footprint.width, host.right + reach + 1
        north, south = host.top - reach - footprint.height, host.bottom + reach + 1
        left = (east if side == 1 else west) if side % 2 else dice.between(west + 3, east - 3)
        top = dice.between(north + 3, south - 3) if side % 2 else (south if side == 2 else north)
        right, bottom = left + footprint.width - 1, top + footprint.height - 1
        if not site.is_clear(
            max(left - _APART, min(left - 1, 0)),
            max(top - _APART, min(top - 1, 0)),
            min(right + _APART, max(right + 1, site.width - 1)),
            min(bottom + _APART, max(bottom + 1, site.height - 1)),
        ):
            return None
        room = site.sketch(plan, left - footprint.block.left, top - footprint.block.top)
        return find_passage(site, host, room, bent=True)

    growth.lay(rooms, throw)
