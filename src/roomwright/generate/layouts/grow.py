"""`grow`: rooms attach to what is there, by short corridors."""

from roomwright.generate.dice import Dice
from roomwright.generate.layouts.growth import Growth
from roomwright.generate.plan import RoomPlan
from roomwright.generate.site import Site


def lay(site: Site, rooms: list[RoomPlan], dice: Dice) -> None:
    growth = Growth(site, rooms, dice)
    growth.lay(rooms, growth.alongside)
