"""The second stage: a template for each node of the graph, drawn or generated.

Nothing has a place.
"""

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.drawn import Casting
from roomwright.generate.choose.generated import generate_rooms
from roomwright.generate.choose.largest import with_the_largest
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import RoomGraph


def choose(graph: RoomGraph, casting: Casting) -> dict[int, Choice]:
    """By node number."""
    dice = Dice(casting.seed, "rooms")
    request, squeeze = casting.request, casting.squeeze
    choices = casting.put_in(graph, generate_rooms(graph, request, dice, squeeze))
    return with_the_largest(choices, request, squeeze)
