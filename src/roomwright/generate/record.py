"""What the generator says of its work: a floor's `generator` field, or why there is no floor."""

from math import sqrt

from roomwright.generate.fittings import Part
from roomwright.generate.layouts.partition import LEAST_LEAF
from roomwright.generate.plan import Plan
from roomwright.generate.request import Request
from roomwright.generate.site import NoRoom, Placed
from roomwright.generate.stock import Budgets
from roomwright.grid import beside, clumps
from roomwright.rooms.anchor import Anchor
from roomwright.sheet.tiles import ROCK

VERSION = 1
"""Rises whenever a change alters what a seed gives."""


def record(
    parts: list[Part], plan: Plan, request: Request, seed: str, number: int, budgets: Budgets
) -> None:
    sheet, anchor, wishes = request.sheet, request.anchor, request.wishes
    unmet = [*request.unmet, *wishes.unmet, *plan.unmet, *_shortfalls(parts, request, budgets)]
    notices = _notices(anchor, parts[0].site.hub)
    for index, part in enumerate(parts, 1):
        floor, hub = part.floor, part.site.hub
        floor.seed, floor.description = seed, request.words or None
        floor.name = sheet.name if sheet else None
        floor.draft_note = "Grown by Roomwright's generator."
        floor.generator = {
            "version": VERSION,
            "seed": seed,
            "words": request.words,
            "algorithm": request.algorithm,
            "templates": request.templates,
            "theme": request.theme.name,
            "depth": request.depth + number - 1,
            "rooms": request.rooms,
            "loops": request.loops,
            "locks": request.locks,
            "width": request.width,
            "height": request.height,
            "bare": request.bare,
            "prefabs": [prefab.name for prefab in request.prefabs],
            "pick": request.pick,
            "repeat": request.repeat,
            "turn": request.turn,
            "legend": request.legend,
            "keep": list(request.keep),
            "floor": number,
            "part": index,
            "parts": len(parts),
            "sheet": request.sheet_id,
            "offset": list(part.corner_of(hub)) if hub else [0, 0],
            "budgets": {type: dict(budget) for type, budget in budgets.items()},
            "understood": list(wishes.understood),
            "ignored": list(wishes.ignored),
            "unmet": list(dict.fromkeys(unmet)),
            "notices": list(notices),
            "passed_over": dict(sorted(plan.passed_over.items())),
        }
        if hub and anchor:
            skins = anchor.sheet.extra.get("skins", {}) | floor.extra.get("skins", {})
            floor.extra |= {k: v for k, v in anchor.sheet.extra.items() if k != "notices"}
            floor.extra |= {"skins": skins} if skins else {}


def _notices(anchor: Anchor | None, hub: Placed | None) -> list[str]:
    """What a person should know of how their drawing was taken, in its own coordinates."""
    if not anchor or not hub:
        return []
    lanes = [square for passage in hub.passages for square in passage.port_at(hub).lane]
    cuts = clumps(s for s in (*hub.plan.footprint.dug, *lanes) if anchor.sheet.tile_at(*s) != ROCK)
    pockets = clumps(anchor.footprint.sealed)
    return [
        *(f"A way is cut through the drawing at x {x}, y {y}." for (x, y), *_ in cuts),
        *(f"The pocket at x {x}, y {y} is drawn shut, and stays so." for (x, y), *_ in pockets),
        *(
            f"The key at x {key.x}, y {key.y} opens {key.opens!r}, and no lock is drawn so named."
            for key in anchor.sheet.things
            if key.type == "key" and key.by != "kept" and key.opens not in anchor.locks
        ),
    ]


def _shortfalls(parts: list[Part], request: Request, budgets: Budgets) -> list[str]:
    """The wishes that only the finished floor can show to be unmet."""
    unmet = []
    for type, budget in budgets.items():
        if budget["spent"] > budget["budget"] and type in request.wishes.amounts:
            unmet.append(f"The drawn rooms hold more {type}s than were asked for, and keep them.")
    for what, char in (("water", "~"), ("pit", "_")):
        wanted = request.wishes.amounts.get(what)
        if wanted is not None:
            has_some = any(char in row for part in parts for row in part.floor.squares)
            if wanted == 0 and has_some:
                unmet.append(f"There is some {what} after all, in rooms drawn or asked for so.")
            elif wanted > 1 and not has_some:
                unmet.append(f"No room came out with a place for {what}.")
    if request.bare and any(amount > 1 for amount in request.wishes.amounts.values()):
        unmet.append("A bare floor has no locks, heights or stocking to have more of.")
    anchor, hub = request.anchor, parts[0].site.hub
    if anchor and hub:
        floor, (dx, dy) = parts[0].floor, parts[0].corner_of(hub)
        opens = floor.open_tiles
        for x, y in anchor.ground.doors:
            if sum(floor.tile_at(*square) in opens for square in beside((x + dx, y + dy))) < 2:
                unmet.append(f"The door drawn at x {x}, y {y} leads nowhere: no room fits there.")
    return unmet


def did_not_fit(request: Request, plan: Plan, failure: NoRoom) -> str:
    """Why a fixed size cannot hold what was asked, and what would help."""
    room, count = failure.room, len(plan.rooms)
    what = f"Only about {failure.laid} of the {count} rooms to lay found a place"
    if room and not room.is_pliable:
        name = f"drawn room {room.drawn.name!r}" if room.drawn else room.kind
        size = f"{room.footprint.width} by {room.footprint.height}"
        what = f"The {name} needs {size} squares and a wall round them, and found no place"
    if not request.width and not request.height:
        return f"{what}: no corridor can leave the drawing. Draw a door in its outer wall."
    blocks = [room.footprint for room in plan.rooms]
    blocks += [request.anchor.footprint] if request.anchor else []
    least = LEAST_LEAF if request.algorithm == "bsp" else 0
    area = (
        1.4 * sum(max(b.width + 3, least) * max(b.height + 3, least) for b in blocks) / plan.parts
    )
    width, height = request.width or 0, request.height or 0
    scale = max(sqrt(area / (width * height)), 1.25) if width and height else 1.5
    enough = [
        f"--{name} {max(int(side * scale) + 1, longest + 12)}"
        for name, side, longest in (
            ("width", width, max(b.width for b in blocks)),
            ("height", height, max(b.height for b in blocks)),
        )
        if side
    ]
    size = f"{width or 'any width'} by {height or 'any height'}"
    return (
        f"{what} on a floor of {size}. "
        f"Try {' '.join(enough)}, ask for fewer rooms, or leave the size out."
    )
