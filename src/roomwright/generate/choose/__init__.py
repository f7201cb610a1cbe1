"""The second stage: a template for each node of the graph, drawn or generated.

Nothing has a place.
"""

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.drawn import Casting
from roomwright.generate.choose.generated import generate_rooms
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import RoomGraph


def choose(graph: RoomGraph, casting: Casting, seed: str, squeeze: int) -> dict[int, Choice]:
    """By node number. `squeeze` makes the rooms smaller, for a fixed size that is crowded."""
    choices = generate_rooms(graph, casting.request, Dice(seed, "rooms"), squeeze)
    return casting.put_in(graph, choices, squeeze)
