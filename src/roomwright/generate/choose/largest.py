"""Enlarging the room that is to be the largest of its floor, once the others are known."""

from roomwright.generate.choose.choice import Choice
from roomwright.generate.request import Request
from roomwright.sheet.tiles import ROCK

_LEAD = 1.45
"""Its area, as a multiple of the next room's."""
_SWELLING = {"bsp": 3, "halls": 4, "cave": 1}
"""The squares that a layout may yet add to each side of another room."""
_KEPT_BY_A_CAVERN = 0.7
"""The share of its box. A drawn room is not made a cavern, and keeps all of its own."""
_LONGEST_SIDE = 100
_WALLS = 4


def with_the_largest(
    choices: dict[int, Choice], request: Request, squeeze: int
) -> dict[int, Choice]:
    """Each degree of squeeze takes a little off its lead, so that a fixed size can still be met."""
    asked = {number: room for number, room in choices.items() if room.node.wish.outdoes_the_rest}
    if not asked:
        return choices
    swelling = 0 if squeeze else _SWELLING.get(request.algorithm, 0)
    kept = _KEPT_BY_A_CAVERN if request.algorithm == "cave" else 1
    others = (room for number, room in choices.items() if number not in asked)
    rivals = [_area_of(room, swelling) / (1 if room.outline else kept) for room in others]
    wanted = max(rivals, default=0) * (_LEAD - 0.05 * squeeze)
    return choices | {number: _enlarged(room, wanted, request) for number, room in asked.items()}


def _area_of(room: Choice, swelling: int) -> int:
    """At the most. Of a pinned drawing, it is that of its largest room."""
    template, more = room.template, swelling * room.is_pliable
    if template.pin:
        return max((each.width * each.height for each in template.pin.rooms), default=0)
    return (template.width + more) * (template.height + more)


def _enlarged(room: Choice, wanted: float, request: Request) -> Choice:
    if room.outline is None or room.node.wish.size:
        return room
    most_width, most_height = (
        min(side - _WALLS, _LONGEST_SIDE) if side else _LONGEST_SIDE
        for side in (request.width, request.height)
    )
    while _own_squares(room) < wanted:
        width, height = size = room.template.width, room.template.height
        width, height = width + (width < most_width), height + (height < most_height)
        if (width, height) == size:
            break
        room = room.resized(width, height, request.corridor_width)
    return room


def _own_squares(room: Choice) -> int:
    assert room.template.shape is not None
    return sum(len(row) - row.count(ROCK.encode()) for row in room.template.shape.rows)
