"""The loops that suit a built place: from the middle of a wall, and the same on either hand."""

from collections.abc import Iterator

from roomwright.generate.dice import Dice
from roomwright.generate.layout.loops import doors_between, pairs_within
from roomwright.generate.layout.passages import can_dig, passage_between
from roomwright.generate.layout.site import Passage, Placed, Site

_REACH = 13
_LONGEST = 24
_COST_OF_A_BEND = 6
_COST_OFF_CENTRE = 8
_COST_UNMIRRORED = 10
_LAST_RESORT = 16


def rings(
    site: Site, mirrors: dict[Placed, Placed], cells: set[Placed], dice: Dice
) -> list[Passage]:
    """Passages to offer as loops, the best first, each followed by its mirror image."""
    rooms = [
        room
        for room in site.rooms
        if room.zone >= 0 and room.can_host and room not in cells
        if not (room.choice.is_end or room.choice.template.pin)
    ]
    best: dict[tuple[Placed, Placed], tuple[float, Passage]] = {}
    for a, b, _, _ in pairs_within(rooms, _REACH, dice):
        if a.zone == b.zone and not (a.is_junction and b.is_junction):
            for cost, passage in _courses(site, a, b):
                if passage and passage.length <= _LONGEST and can_dig(site, passage):
                    best[a, b] = best[b, a] = cost + _cost_of(passage), passage
                    break
    found: list[tuple[float, int, list[Passage]]] = []
    seen: set[Passage] = set()
    for (a, b), (cost, passage) in best.items():
        if passage not in seen:
            _, image = best.get((mirrors.get(a, a), mirrors.get(b, b)), (0, passage))
            seen.update((passage, image))
            cost += _COST_UNMIRRORED * (image is passage) + 2 * dice.roll()
            found.append((cost, len(found), list(dict.fromkeys((passage, image)))))
    return [passage for _, _, passages in sorted(found) for passage in passages]


def _cost_of(passage: Passage) -> float:
    ends = (passage.a, passage.port_a), (passage.b, passage.port_b)
    # The wall across from the entrance's first door is where its stairs belong.
    is_behind_the_stairs = any(
        room.choice.node.role == "entrance" and port.side ^ 2 == way.port_at(room).side
        for room, port in ends
        for way in room.passages[:1]
    )
    is_next_door = doors_between(passage.a, passage.b) == 1
    return passage.length / 2 + _LAST_RESORT * (is_behind_the_stairs + is_next_door)


def _courses(site: Site, a: Placed, b: Placed) -> Iterator[tuple[float, Passage | None]]:
    """Straight from the middle of a wall, and then round one corner from the middles of two."""
    sideways = 1 if b.left + b.right > a.left + a.right else 3
    down = 2 if b.top + b.bottom > a.top + a.bottom else 0
    for side in (sideways, down):
        for one, other, way in ((a, b, side), (b, a, side ^ 2)):
            shift = one.y - other.y if way % 2 else one.x - other.x
            theirs = other.choice.template
            for port in one.choice.template.sides[way][:1]:
                if entry := theirs.lines[way ^ 2].get(port.line + shift):
                    cost = _COST_OFF_CENTRE * (entry is not theirs.sides[way ^ 2][0])
                    yield cost, passage_between(site, one, port, other, entry)
    ours, others = a.choice.template.sides, b.choice.template.sides
    for out, back in ((sideways, down ^ 2), (down, sideways ^ 2)):
        if ours[out] and others[back]:
            yield _COST_OF_A_BEND, passage_between(site, a, ours[out][0], b, others[back][0])
