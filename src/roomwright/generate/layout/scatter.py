"""`rooms`: rooms scattered without overlap, joined by bent corridors."""

from functools import partial

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.passages import find_passage
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.plan import Gate

# Three squares of rock between rooms leave a corridor space to pass and to bend.
_APART = 3
_DENSITY = 0.36


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    growth = Growth(site, rooms, dice, _DENSITY)
    growth.lay(rooms, partial(throw, growth, _APART))


def throw(
    growth: Growth, least_apart: int, choice: Choice, gate: Gate, host: Placed, side: int
) -> Passage | None:
    """Drop the room anywhere on one side of the host, and look for a corridor to it."""
    site, dice = growth.site, growth.dice
    # The more crowded a fixed size, the more rooms must go wall to wall for all to fit.
    if (
        not (host.choice.outline and choice.outline)
        or dice.roll() < (growth.crowding - _DENSITY) * 3
    ):
        return growth.alongside(choice, gate, host, side)
    template = choice.template
    apart = least_apart + 2 * site.span[1]
    reach = apart + dice.between(0, 2 + growth.stretch)
    west, east = host.left - reach - template.width, host.right + reach + 1
    north, south = host.top - reach - template.height, host.bottom + reach + 1
    left = (east if side == 1 else west) if side % 2 else dice.between(west + 3, east - 3)
    top = dice.between(north + 3, south - 3) if side % 2 else (south if side == 2 else north)
    right, bottom = left + template.width - 1, top + template.height - 1
    # It keeps its distance from other rooms, but needs only a wall at the site's edge.
    width, height = site.width, site.height
    if left < 1 or top < 1 or right > width - 2 or bottom > height - 2:
        return None
    if not site.is_clear(
        left - apart if left > apart else 0,
        top - apart if top > apart else 0,
        right + apart if right + apart < width else width - 1,
        bottom + apart if bottom + apart < height else height - 1,
    ):
        return None
    room = site.sketch(choice, left - template.block.left, top - template.block.top)
    return find_passage(site, host, room, gate, bent=True)
