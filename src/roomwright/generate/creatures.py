"""Which monsters count as a creature that the words name."""

import re
from functools import lru_cache

from roomwright.generate.request import Request

_WORD = re.compile(r"[^\W_]+")


def monsters_named(request: Request) -> frozenset[str]:
    """All that the words or the plan ask for by name."""
    wishes, rooms = request.wishes, request.room_wishes
    things = [
        *wishes.things,
        *wishes.in_every_room,
        *wishes.in_dead_ends,
        *(t for room in rooms for t in room.things),
    ]
    names = [*wishes.creatures, *(room.monster for room in rooms)]
    names += [thing.name for thing in things if thing.type == "monster"]
    return frozenset(filter(None, names))


@lru_cache(maxsize=4096)
def counts_as(name: str, creature: str, named: frozenset[str]) -> bool:
    """A mummy lord is a mummy, unless it is among those `named` in its own right.

    >>> [counts_as(name, "goblin", frozenset()) for name in ("Goblin archer", "hobgoblin")]
    [True, False]
    >>> counts_as("mummy lord", "mummy", frozenset(["mummy", "mummy lord"]))
    False
    """
    whole, part = _spaced(name), _spaced(creature)
    closer = (other for other in map(_spaced, named) if other != part and part in other)
    return part in whole and not any(other in whole for other in closer)


def _spaced(name: str) -> str:
    """With a space before and after each word, so that only whole words are found in it."""
    return f" {' '.join(_WORD.findall(name.lower()))} "
