"""Saying why a walker got no further, so that a fault comes with its cure."""

from collections import defaultdict
from collections.abc import Iterator

from roomwright.proof.ground import FREE, OPEN, Ground, Label
from roomwright.proof.packed import pack, unpack, widened
from roomwright.proof.walker import Walker


def shut_locks(walker: Walker) -> Iterator[tuple[str, list[int]]]:
    """A sentence and the squares for each lock that the walker came to and could not open."""
    ground = walker.ground
    doors: defaultdict[Label, list[int]] = defaultdict(list)
    for spot in sorted(map(walker.pieces.first_spot, walker.stopped)):
        for label in walker.lacks(spot):
            doors[label].append(spot)
    keys: defaultdict[Label, list[int]] = defaultdict(list)
    for key in ground.keys:
        keys[key.label].append(key.spot)
    for label, spots in doors.items():
        lock = f"The lock {label!r} at {ground.where(spots)}"
        if label in keys:
            key_text = f"its key, at {ground.where(keys[label])}, cannot be reached before it"
            cure = "Move the key to the entrance's side of the lock."
            yield f"{lock} never opens: {key_text}. {cure}", spots + keys[label]
        else:
            cure = f"Add a key or a switch that opens {label!r}, or take the lock off."
            yield f"{lock} has no key. {cure}", spots


def cure_for(walker: Walker, lost: list[int], footprints: bytearray) -> str:
    """What would bring some squares within reach, going by how near the walker came."""
    ground = walker.ground
    near = pack(footprints)
    for _ in range(2):
        near = widened(near, ground.stride)
    is_near = unpack(near & ground.ones, ground.size)
    close = [spot for spot in lost if is_near[spot]]
    for near_miss in (_steep_step, _solid_thing, _corner):
        for spot in close:
            if cure := near_miss(ground, spot, footprints):
                return cure
    if walker.stopped:
        return "Mend the locks first, as they may be the cause."
    squares = set(lost)
    for link, stops in ground.lifts.items():
        if len(stops) == 1 and stops[0] in squares:
            lift = f"The lift {link!r} at {ground.where(stops)}"
            return f"{lift} has no other end: add one, or check all the floor's sheets together."
    return "Add a passage or a lift that leads there, or fill the place in."


def _steep_step(ground: Ground, spot: int, footprints: bytearray) -> str | None:
    for side in ground.sides:
        if footprints[spot + side]:
            rise = abs(ground.levels[spot] - ground.levels[spot + side])
            if rise > 1:
                step = f"The step from {ground.where([spot + side])} to {ground.where([spot])}"
                return f"{step} is {rise} levels: make it 1 at most."
    return None


def _solid_thing(ground: Ground, spot: int, footprints: bytearray) -> str | None:
    for side in ground.sides:
        between = spot + side
        if ground.tiles[between] & (OPEN | FREE) == OPEN and any(
            footprints[between + onward] for onward in ground.sides
        ):
            return f"A solid thing at {ground.where([between])} is in the way: move it."
    return None


def _corner(ground: Ground, spot: int, footprints: bytearray) -> str | None:
    for down in (-ground.stride, ground.stride):
        for across in (-1, 1):
            if footprints[spot + down + across] and not (
                (ground.tiles[spot + down] | ground.tiles[spot + across]) & OPEN
            ):
                pair = f"{ground.where([spot])} and {ground.where([spot + down + across])}"
                return f"The squares at {pair} touch only at a corner: open one beside both."
    return None
