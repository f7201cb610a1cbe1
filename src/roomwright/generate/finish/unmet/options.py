"""Whether the options were met: the layout, the size, the stairs, the counts and the drawings."""

from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences, miscount
from roomwright.generate.graph.roster import ROOMS_TO_A_LOOP
from roomwright.generate.layout import ALGORITHMS
from roomwright.generate.map import Map
from roomwright.generate.sizes import SIZES
from roomwright.grid import Box, beside
from roomwright.sheet import Floor
from roomwright.themes.nouns import counted


def _layout(outcome: Outcome) -> Sentences:
    asked, used = outcome.asked, outcome.fitted.request.algorithm
    is_named = "algorithm" not in asked.implied or asked.wishes.algorithm == asked.algorithm
    has_its_style = all(map.site.has_its_style for map in outcome.maps)
    if is_named and used != asked.algorithm:
        yield f"The layout is {used}: {asked.algorithm} found no way to fit."
    elif is_named and asked.plan and not ALGORITHMS[used].follows_plans:
        yield f"The layout {used} cannot follow a plan, so the rooms lie as grow lays them."
    elif asked.wants_an_axis and not has_its_style:
        yield "The floor is not symmetrical: the rooms that the words join or place suit no axis."
    elif is_named and not has_its_style:
        yield f"The layout {used} found no place for every room, so they lie as grow lays them."
    elif asked.wants_symmetry and (lone := sum(_unmirrored(outcome, f) for f in outcome.floors)):
        yield (
            f"The floor is not quite symmetrical: {counted(lone, 'room')} "
            f"{'has' if lone == 1 else 'have'} no mirror image."
        )


def _unmirrored(outcome: Outcome, floor: Floor) -> int:
    from roomwright.generate.bearings import unmirrored

    rooms = sorted(floor.rooms, key=lambda room: room.role != "entrance")
    boxes = [Box.of(room) for room in rooms if room.id in outcome.unhidden]
    return len(unmirrored(boxes)) if boxes else 0


def _size(outcome: Outcome) -> Sentences:
    asked, wishes, first = outcome.asked, outcome.asked.wishes, outcome.floors[0]
    count = sum(len(floor.rooms) for floor in outcome.floors)
    if asked.width not in (None, first.width) or asked.height not in (None, first.height):
        yield f"The floor is {first.width} by {first.height}: the size asked for cannot hold it."
    if (
        wishes.size
        and asked.rooms is None
        and not wishes.room_range
        and count > SIZES[wishes.size][1]
    ):
        yield f"A {wishes.size} floor cannot hold all this, so it has {count} rooms."
    if asked.rooms not in (None, count):
        yield miscount(count, "room", asked.rooms, "the kept rooms leave too few for the rest")
    least, most = wishes.room_range or (0, count)
    if not least <= count <= most:
        yield miscount(count, "room", f"{least} to {most}", "the rest of what was asked decides")
    if wishes.floors not in (None, asked.floors):
        yield (
            f"The words ask for {wishes.floors} floors, and {asked.floors} "
            f"{'was' if asked.floors == 1 else 'were'} grown. Give a number of floors, "
            "or ask for a book."
        )


def _stairs(outcome: Outcome) -> Sentences:
    for name, square in (("entrance", outcome.asked.entrance), ("exit", outcome.asked.exit)):
        if square and all((t.x, t.y) != square for t in outcome.things if t.type == name):
            why = "the drawing has its own"
            if name in outcome.asked.implied:
                why = "the floor does not fit with it there, under the exit above"
            yield f"The {name} is not at x {square[0]}, y {square[1]}: {why}."


def _corridors(outcome: Outcome) -> Sentences:
    sites = [map.site for map in outcome.maps if map.site.is_door_to_door]
    if long := sum(way.length > 1 for site in sites for way in site.passages):
        yield (
            f"{long} {'passage is a corridor' if long == 1 else 'passages are corridors'}: "
            "the rooms there could not be made to meet door to door."
        )
    width = outcome.asked.corridor_width
    if width > outcome.fitted.request.corridor_width:
        yield f"The corridors are narrower than {width} squares: wide ones do not fit the size."
    elif width > 1 and any(_has_a_narrow_way(map, width) for map in outcome.maps):
        yield (
            "A way that is cut through a drawing, or that joins its pieces, is narrower than "
            f"{width} squares. Draw it a wider way, or leave more rock round it."
        )


def _has_a_narrow_way(map: Map, width: int) -> bool:
    from roomwright.rooms.widths import blocks_over

    dx, dy = map.shift
    dug = [(r.x + x + dx, r.y + y + dy) for r in map.site.rooms for x, y in r.choice.template.dug]
    return not all(
        any(all(map.is_open(*s) for s in block.squares()) for block in blocks_over(square, width))
        for square in dug
        if map.is_open(*square)
    )


def _loops(outcome: Outcome) -> Sentences:
    asked = outcome.asked
    wanted = 0 if asked.loops is None and asked.wishes.amounts.get("loop") == 0 else asked.loops
    if wanted is None and asked.wishes.amounts.get("loop", 1) <= 1:
        return
    from roomwright.proof.figures import count_loops

    found = count_loops(outcome.floors)
    if wanted is None and found * ROOMS_TO_A_LOOP < len(outcome.rooms):
        why = "no other place would save a real detour"
        yield f"The floor has {counted(found, 'loop')}, which is no more than usual: {why}."
    if wanted is None or wanted == found:
        return
    if asked.plan:
        why = "the plan says which rooms join"
    elif found < wanted:
        why = "no other place would save a real detour"
    else:
        why = "the drawn rooms or the words force more"
    yield miscount(found, "loop", wanted, why)


def _locks(outcome: Outcome) -> Sentences:
    if (wanted := outcome.asked.locks) is None:
        return
    found = len({thing.lock for thing in outcome.things if thing.lock and not thing.shortcut})
    if found < wanted:
        yield miscount(found, "lock", wanted, outcome.why_none("there is no door for another"))
    elif found > wanted:
        yield miscount(found, "lock", wanted, "the drawn rooms or the plan have more")


def _prefabs(outcome: Outcome) -> Sentences:
    asked = outcome.asked
    if not asked.prefabs:
        return
    laid = {room.template for room in outcome.rooms if room.source == "prefab"}
    due = [room for room in asked.prefabs if room.name not in outcome.fitted.passed_over]
    if asked.repeat and due and not laid:
        yield "No prefab is laid: every room has a role, was asked for, or needs more doors."
    elif (
        asked.pick and not asked.repeat and len(laid) < min(asked.pick, len({r.name for r in due}))
    ):
        yield f"Only {counted(len(laid), 'prefab')} of the {asked.pick} picked found a place."
    for prefab in due if not asked.repeat and not asked.pick else ():
        if prefab.name not in laid:
            role = prefab in outcome.fitted.request.prefabs and prefab.settings.role
            why = f"the floor has no {role} room left for it" if role else "it found no place"
            yield f"The prefab {prefab.name!r} is not laid: {why}."


def _stored_rooms(outcome: Outcome) -> Sentences:
    asked = outcome.asked
    if asked.templates == "always" and not any(room.source == "store" for room in outcome.rooms):
        why = "none of them found a plain room that it could take the place of"
        if asked.shelf is None:
            why = "no store was given. Pass store=roomwright.Store(...)"
        elif not asked.shelf().size:
            why = "the store is empty. Harvest a sheet, or add rooms to it"
        yield f"No stored room is laid: {why}."


def _pinned_drawing(outcome: Outcome) -> Sentences:
    pinned, map = outcome.asked.pinned, outcome.maps[0]
    if not pinned or not pinned.whole.pin:
        return
    dx, dy = map.offset
    for x, y in pinned.whole.pin.ground.doors:
        if sum(map.is_open(*square) for square in beside((x + dx, y + dy))) < 2:
            yield f"The door drawn at x {x}, y {y} leads nowhere: no room fits there."


def _drawn_secrets(outcome: Outcome) -> Sentences:
    """A drawn room that was to be secret loses that role if it cannot be hidden."""
    asked, why = outcome.asked, "no secret door could be put before it"
    kept = {r.id for r in asked.pinned.rooms if r.role == "secret"} if asked.pinned else set()
    maps = outcome.maps if kept or asked.prefabs or asked.shelf else ()
    for laid in (room for map in maps for room in map.rooms):
        if laid.listed.role == "secret":
            continue
        if laid.listed.id in kept:
            yield f"Room {laid.listed.id} is an ordinary room now: {why}."
        elif laid.choice.node.role == "secret" and (drawn := laid.choice.drawn):
            yield f"The drawn room {drawn.name!r} cannot be the secret room: {why}."


CHECKS: tuple[Check, ...] = (
    *(_layout, _size, _stairs, _corridors, _loops, _locks),
    *(_prefabs, _stored_rooms, _pinned_drawing, _drawn_secrets),
)
