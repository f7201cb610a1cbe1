"""The route through a floor as a player would tell it: this key, that door, the exit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.proof.ground import Ground, Label
from roomwright.proof.route import find_route, rides
from roomwright.proof.soundness import prove
from roomwright.proof.verdict import Place
from roomwright.sheet import Sheet, Thing


class Leg(NamedTuple):
    """Something done on the way, and the steps to it from what was done before."""

    action: str
    """One of entrance, key, lock, cover, lift and exit."""
    text: str
    square: Place
    steps: int


@dataclass(frozen=True)
class Walkthrough:
    """One way to finish a floor. A ride in a lift counts as a step."""

    legs: list[Leg]
    squares: list[Place]

    @property
    def length(self) -> int:
        """The steps from the entrance to the exit, with the detours for keys."""
        return len(self.squares) - 1


def walkthrough(sheets: Sequence[Sheet]) -> Walkthrough:
    """The way to the exit, fetching the keys that it needs.

    >>> things = [Thing("key", 0, 0, opens="red"), Thing("entrance", 1, 0)]
    >>> things += [Thing("door", 2, 0, lock="red"), Thing("exit", 3, 0)]
    >>> way = walkthrough([Sheet(squares=["...."], things=things)])
    >>> [leg.action for leg in way.legs], way.length
    (['entrance', 'key', 'lock', 'exit'], 4)
    """
    ground = Ground(sheets)
    route = find_route(ground)
    if route is None:
        raise BadInput(f"There is no way from an entrance to an exit.\n{prove(sheets)}")
    legs = []
    last = 0
    for position, action, deed, spot in _deeds(ground, route):
        text = f"{deed} at {ground.where([spot])}"
        legs.append(Leg(action, text, ground.place(spot), position - last))
        last = position
    return Walkthrough(legs, list(map(ground.place, route)))


def _deeds(ground: Ground, route: list[int]) -> Iterator[tuple[int, str, str, int]]:
    """Each thing done: its position in the route, its action, its words and its spot."""
    unheld = {label for spot in route for label in ground.locks.get(spot, ())}
    keys = ground.keys_by_stand()
    locks = dict(ground.locks)
    covers = {
        ground.spot(page, thing.x, thing.y)
        for page, sheet in enumerate(ground.sheets)
        for thing in sheet.things
        if thing.type == "cover"
    }
    by_lift = rides(ground, route)

    yield 0, "entrance", "Start", route[0]
    for position, spot in enumerate(route):
        if spot in covers:
            covers.remove(spot)
            yield position, "cover", "Find the secret door", spot
        for label, thing in locks.pop(spot, {}).items():
            yield position, "lock", f"Unlock the {_named(thing, label)}", spot
        for label, key_spot, thing in keys.pop(spot, ()):
            if label in unheld:
                unheld.remove(label)
                verb = {"key": "Take", "switch": "Work"}.get(thing.type, "Reach")
                yield position, "key", f"{verb} the {_named(thing, label)}", key_spot
        if position in by_lift:
            end = ground.where([route[position + 1]])
            yield position, "lift", f"Ride to {end} in the lift", spot
    yield len(route) - 1, "exit", "Leave by the exit", route[-1]


def _named(thing: Thing, label: Label) -> str:
    noun = "secret door" if thing.type == "cover" else thing.type
    return f"{noun} {label!r}"
