"""Growing floors from wishes that are written out, and not read from words."""

from dataclasses import replace
from unittest.mock import patch

from floor_reader import ReadFloor
from laying import assert_sound

import roomwright as rw
from roomwright.generate.wishes import RoomWish
from roomwright.preparation import sources

ENTRANCE = RoomWish(role="entrance", name="entrance")
EXIT = RoomWish(role="exit", name="exit")


def room(name, **traits):
    return RoomWish(kind=name.upper(), name=name, **traits)


def wished(words, rooms, options, excused=(), **wishes):
    """The sound floor that the words give with more wishes, and what it says is unmet."""
    read = sources.wishes_from

    def read_more(*arguments):
        return replace(read(*arguments), room_wishes=rooms, **wishes)

    with patch.object(sources, "wishes_from", read_more):
        floor = rw.grow(words, **options)
    assert_sound(floor, excused=excused)
    # A skeleton costs `halls` its symmetry, and `snap` a corridor now and then.
    styles = ("symmetrical", "door to door")
    return ReadFloor(floor), [u for u in floor.unmet if not any(s in u for s in styles)]


def the(floor, name):
    [found] = floor.having(role=name) or floor.having(kind=name.upper())
    return found


def is_reached(floor, name, shut):
    return not the(floor, name)["own"].isdisjoint(floor.walk(shut=[door["at"] for door in shut]))


def doors_of(floor, lock):
    """A shortcut is shut too, since it opens only from beyond."""
    return [t for t in floor.things if t.get("lock") == lock or t.get("shortcut")]
