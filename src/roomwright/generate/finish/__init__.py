"""The last stage: from the maps to the sheets of a floor, with what it says of itself."""

from roomwright.generate.finish.listing import list_ways
from roomwright.generate.finish.record import notices_on, notices_on_exclude, record_of
from roomwright.generate.finish.unmet import unmet_wishes
from roomwright.generate.finish.unmet.outcome import Outcome
from roomwright.generate.fitting import Fitted
from roomwright.generate.map import Map
from roomwright.generate.request import Request
from roomwright.sheet import Floor
from roomwright.sheet.parts import Fields


def finish(
    maps: list[Map], fitted: Fitted, asked: Request, seed: str, budgets: Fields
) -> list[Floor]:
    """`asked` is the request as it came, and `fitted` has it as it could be met."""
    request = fitted.request
    floors = [_sheet_of(map, request, seed) for map in maps]
    outcome = Outcome(asked, fitted, floors, maps, list_ways(floors, maps))
    for room in floors[0].rooms if request.pinned else ():
        # Else the players' copy would leave out a kept room that they can now walk into.
        if room.role == "secret" and room.id in outcome.unhidden:
            room.role = None
    unmet = [*asked.unmet, *asked.wishes.unmet, *fitted.unmet]
    unmet += unmet_wishes(outcome)
    for part, (floor, map) in enumerate(zip(floors, maps, strict=True), 1):
        assert floor.generator is not None
        floor.generator |= {
            "part": part,
            "parts": len(floors),
            "offset": list(map.offset),
            "budgets": {type: dict(budget) for type, budget in budgets.items()},
            "unmet": list(dict.fromkeys(unmet)),
            "notices": notices_on(maps[0], request) + notices_on_exclude(request),
            "passed_over": dict(sorted(fitted.passed_over.items())),
        }
        floor.generator |= {"blind_ends": True} if map.has_blind_ends else {}
    if request.pinned:
        drawn = request.pinned.sheet.extra
        skins = drawn.get("skins", {}) | floors[0].extra.get("skins", {})
        floors[0].extra |= {name: value for name, value in drawn.items() if name != "notices"}
        floors[0].extra |= {"skins": skins} if skins else {}
    return floors


def _sheet_of(map: Map, request: Request, seed: str) -> Floor:
    return Floor(
        squares=map.rows(map.squares),
        heights=map.rows(map.heights),
        ceilings=map.rows(map.ceilings),
        pinned=map.rows(map.pinned),
        legend=map.legend,
        things=map.things,
        notes=map.notes,
        rooms=[room.listed for room in map.rooms],
        sealed=map.sealed,
        extra=map.extra,
        name=request.sheet.name if request.sheet else None,
        description=request.words or None,
        plan=request.plan.text if request.plan else None,
        seed=seed,
        generator=record_of(request, seed),
        draft_note="Grown by Roomwright's generator.",
    )
