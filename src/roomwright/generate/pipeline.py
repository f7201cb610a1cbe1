"""The stages of growing a floor, in order."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from roomwright.errors import CannotGrow, RoomwrightError
from roomwright.generate.building import LONGEST_SIDE, build_rooms
from roomwright.generate.dice import Dice
from roomwright.generate.fittings import Part, fit_out
from roomwright.generate.groundwork import fill_in_stubs, make_site, set_anchor, set_entrance
from roomwright.generate.layouts import LAYOUTS
from roomwright.generate.levels import terrace
from roomwright.generate.listing import list_rooms
from roomwright.generate.loops import add_loops
from roomwright.generate.plan import Plan, RoomPlan
from roomwright.generate.record import did_not_fit, record
from roomwright.generate.request import Request
from roomwright.generate.roster import make_roster, wanted_rooms
from roomwright.generate.site import NoRoom, Site
from roomwright.generate.stamp import frame_of, stamp
from roomwright.generate.stock import stock
from roomwright.generate.templates import Fit, lay_prefabs, lay_stored_rooms
from roomwright.generate.zones import arrange
from roomwright.grid import XY
from roomwright.proof import prove
from roomwright.sheet import Floor
from roomwright.sheet.limits import MOST_ROOMS_ON_A_SHEET, MOST_SIDE, MOST_SQUARES

_MOST_CROWDING = 0.8


class Laid(NamedTuple):
    plan: Plan
    sites: list[Site]
    start: XY | None


def grow_floor(
    request: Request, seed: str, split: bool = False, number: int = 1, under: XY | None = None
) -> list[Floor]:
    """The sheets of one floor, proved sound.

    `number` counts the floors of a dungeon, and `under` is the square that its entrance must have.
    """
    stream = seed if number == 1 else f"{seed}/{number}"
    plan, sites, start = _lay_to_fit(request, stream, split, under)
    _add_loops(plan, sites, request, Dice(stream, "loops"))
    levels, doors = Dice(stream, "levels"), Dice(stream, "doors")
    ids = _free_ids(request)
    parts = []
    for site in sites:
        terrace(site, request.amount("step"), levels)
        parts.append(_stamped(site, request, ids))
        fit_out(parts[-1], request, start, doors)
    budgets = stock(parts, request, request.depth + number - 1, stream)
    record(parts, plan, request, seed, number, budgets)
    sheets = [part.floor for part in parts]
    verdict = prove(sheets)
    if not verdict.sound:
        raise RoomwrightError(
            f"The floor of seed {seed!r} failed its proof, which is a bug in Roomwright. "
            f"Please report it, and try another seed meanwhile.\n{verdict}"
        )
    return sheets


def _lay_to_fit(request: Request, seed: str, split: bool, under: XY | None) -> Laid:
    """Lay the plan. A fixed size that cannot hold it is tried again with smaller rooms."""
    count, is_guess = wanted_rooms(request, seed)
    if count > MOST_ROOMS_ON_A_SHEET and not split:
        raise CannotGrow(
            f"{count:,} rooms are over the limit of {MOST_ROOMS_ON_A_SHEET:,} on one sheet. "
            "Use --split to spread them over several."
        )
    is_fixed = bool(request.width or request.height)
    attempt = 0
    while True:
        squeeze = min(attempt, len(LONGEST_SIDE) - 1) if is_fixed else 0
        plan = _plan(request, seed, count, split, squeeze)
        try:
            return _lay(plan, request, seed, under, slack=1 + attempt)
        except NoRoom as failure:
            attempt += 1
            if is_guess and count > 2:
                count, attempt = min(count - 1, count * 5 // 6), min(attempt, 1)
            elif attempt == len(LONGEST_SIDE):
                raise CannotGrow(did_not_fit(request, plan, failure)) from None


def _plan(request: Request, seed: str, count: int, split: bool, squeeze: int) -> Plan:
    plan = make_roster(request, count, split, Dice(seed, "roster"))
    build_rooms(plan, request, Dice(seed, "rooms"), squeeze)
    fit = Fit(request, len(plan.rooms) // plan.parts, squeeze)
    if request.prefabs:
        lay_prefabs(plan, request, fit, Dice(seed, "prefabs"))
    if request.templates != "rules":
        lay_stored_rooms(plan, request, fit, Dice(seed, "store"))
    return plan


def _lay(plan: Plan, request: Request, seed: str, under: XY | None, slack: int) -> Laid:
    dice = Dice(seed, "layout")
    anchor, start = request.anchor, None
    sites: list[Site] = []
    for rooms in arrange(plan, len(anchor.rooms) if anchor else 0, dice):
        _check_area(rooms, request)
        site = make_site(request, rooms, anchor, slack)
        if anchor:
            rooms, anchor = set_anchor(site, anchor, rooms, dice), None
        elif under and not sites:
            rooms, start = set_entrance(site, rooms, under)
        LAYOUTS[request.algorithm](site, rooms, dice)
        if site.hub and request.anchor:
            fill_in_stubs(site.hub, request.anchor)
        sites.append(site)
    return Laid(plan, sites, start)


def _check_area(rooms: list[RoomPlan], request: Request) -> None:
    """Spare the layout a search that cannot succeed."""
    if request.width and request.height:
        needed = sum((r.footprint.width + 1) * (r.footprint.height + 1) for r in rooms)
        space = (request.width - 1) * (request.height - 1)
        if needed > space * (1 if len(rooms) < 50 else _MOST_CROWDING):
            raise NoRoom(laid=int(len(rooms) * _MOST_CROWDING * space / needed))


def _add_loops(plan: Plan, sites: list[Site], request: Request, dice: Dice) -> None:
    forced = sum(_forced_loops(site, request) for site in sites)
    if forced:
        plan.unmet.append(f"The drawn rooms themselves force {forced} of the floor's loops.")
    left, rooms = plan.loops - forced, sum(len(site.rooms) for site in sites)
    for site in sites:
        left -= add_loops(site, left * len(site.rooms) // rooms, plan.loops_were_asked, dice)
        rooms -= len(site.rooms)
    for site in sites if plan.loops_were_asked and len(sites) > 1 else ():
        left -= add_loops(site, left, True, dice)
    if left and plan.loops_were_asked:
        why = "no other place would save a real detour" if left > 0 else "the drawing forces more"
        plan.unmet.append(f"The floor has {plan.loops - left} loops, not {plan.loops}: {why}.")


def _forced_loops(site: Site, request: Request) -> int:
    """Only a drawing, or corridors squeezed between a drawn room's pieces, can force a loop."""
    if not site.hub and not any(room.plan.footprint.dug for room in site.rooms):
        return 0
    from roomwright.proof.figures import figures

    return figures([_stamped(site, request, _free_ids(request)).floor])["loops"]


def _free_ids(request: Request) -> Iterator[int]:
    pinned = {str(room.id) for room in request.anchor.rooms} if request.anchor else set()
    return (id for id in itertools.count() if str(id) not in pinned)


def _stamped(site: Site, request: Request, ids: Iterator[int]) -> Part:
    anchor = request.anchor if site.hub else None
    frame = frame_of(site, anchor)
    if max(frame.width, frame.height) > MOST_SIDE or frame.width * frame.height > MOST_SQUARES:
        raise CannotGrow(
            f"The floor would be {frame.width:,} by {frame.height:,}, more than a sheet can hold. "
            "Use --split to spread it over several."
        )
    part = Part(site, frame, stamp(site, anchor, frame))
    list_rooms(part, anchor, ids)
    return part
