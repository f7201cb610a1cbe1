"""`grow`: rooms attach to what is there, by short corridors."""

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.site import Site


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    growth = Growth(site, rooms, dice)
    growth.lay(rooms, growth.alongside)
