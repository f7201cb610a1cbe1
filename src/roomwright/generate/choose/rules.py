"""The rules that keep a drawn room off a floor, or out of a role."""

from roomwright.generate.creatures import counts_as
from roomwright.generate.request import Request
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.settings import Settings
from roomwright.sheet.tiles import DOOR_TYPES, PIT, TILE_NAMES, WATER

# What a room in each role must hold, and so needs a free square for unless it has its own.
_NEEDS = {"boss": "monster", "treasure": "item", "secret": "item"}


def ruled_out(name: str, settings: Settings, request: Request) -> str | None:
    """Why a room's own settings, or `exclude`, keep it off this floor."""
    if name in request.exclude:
        return "It is excluded."
    if settings.depths and not settings.depths[0] <= request.depth <= settings.depths[1]:
        return "Its depths keep it off this floor."
    if settings.once == "dungeon" and name in request.used:
        return "It comes once in a dungeon, and a floor above has had it."
    return None


def can_serve(drawn: DrawnRoom, role: str | None) -> bool:
    """Whether the room has what a role needs, or a free square for it."""
    from roomwright.rooms.preparing import template_of

    template = template_of(drawn)
    if role is None or template.spots or role in template.stairs:
        return True
    return any(thing.type == _NEEDS.get(role) for thing in drawn.things)


def holds_the_unwanted(drawn: DrawnRoom, request: Request) -> bool:
    """Whether it holds anything that the words ask the floor to be without."""
    if any(thing.name in request.wishes.banned for thing in drawn.things):
        return True
    # Where it will lie is not known yet, so it might bring a creature out of its territory.
    monsters = [thing.name or "" for thing in drawn.things if thing.type == "monster"]
    if any(
        counts_as(m, each, frozenset()) for each in request.wishes.territories for m in monsters
    ):
        return True
    none = {name for name, amount in request.wishes.amounts.items() if amount == 0}
    if not none:
        return False
    tiles = "".join(drawn.squares)
    held = {TILE_NAMES[tile] for tile in (WATER, PIT) if tile in tiles}
    held |= {"door" if thing.type in DOOR_TYPES else thing.type for thing in drawn.things}
    held |= {"lock" for thing in drawn.things if thing.lock}
    held |= {"step"} if drawn.heights else set()
    return not none.isdisjoint(held)
