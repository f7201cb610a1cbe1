"""`roomwright grow`."""

from typing import Any

import click

from roomwright.api import grow_prepared
from roomwright.cli.options import grow_options, request_from
from roomwright.cli.output import deliver
from roomwright.cli.printing import tell
from roomwright.cli.targets import check_targets, output_options, take_output_options
from roomwright.formats.notices import notices_of
from roomwright.generate.request import Request
from roomwright.generate.sizes import MOST_ON_A_SHEET
from roomwright.sheet import Floor, Room
from roomwright.themes.nouns import counted

_MOST_NOTICES = 12
_SOURCES = {"store": "stored room", "prefab": "prefab", "pinned": "pinned room"}


@click.command("grow")
@click.option("-s", "--seed", metavar="SEED", help="Any text. The same seed gives the same floor.")
@grow_options
@click.option(
    "--split", is_flag=True, help=f"Spread a floor over sheets of {MOST_ON_A_SHEET} rooms at most."
)
@click.option("--floors", type=int, metavar="N", help="Grow a dungeon of floors that deepen.")
@output_options
def grow_command(seed: str | None, split: bool, floors: int | None, **options: Any) -> None:
    """Grow a floor from a few words, or round a drawing.

    \b
    roomwright grow "a large crypt, boss behind a locked door" -o crypt.png
    roomwright grow "two labs and a vat hall. Use my rooms." --seed 7
    roomwright grow --plan "start --> hub --> boss --> exit; hub -->|locked| shop"
    roomwright grow --sheet sheets/waterworks.json -o floor.json
    roomwright grow --prefabs rooms --turn -a bsp -x 80 -y 45
    """
    output = take_output_options(options)
    output["inputs"] = [options[name] for name in ("sheet", "plan") if options[name]]
    check_targets(numbered=split or floors is not None, **output)
    request = request_from(**options)
    if floors is None and output["books"]:
        floors = request.wishes.floors
    dungeon = grow_prepared(request, seed, 1 if floors is None else floors, split)
    deliver(dungeon, floors is not None, split, **output)
    _report(request, dungeon)


def _report(request: Request, dungeon: list[list[Floor]]) -> None:
    first = dungeon[0][0]
    if request.wishes.understood:
        tell(f"Understood: {'; '.join(request.wishes.understood)}")
    for sentence in request.wishes.ignored:
        tell(f"Ignored: {sentence}")
    laid = {room.template for sheets in dungeon for sheet in sheets for room in sheet.rooms}
    notices = [f"{r.name}: {line}" for r in request.prefabs if r.name in laid for line in r.notices]
    if len(notices) > _MOST_NOTICES:
        more = len(notices) - _MOST_NOTICES
        notices[_MOST_NOTICES:] = [f"{more} more on prefabs. `roomwright add` shows them all."]
    notices += notices_of(request.sheet) if request.sheet else ()
    for sentence in (*notices, *(first.generator or {})["notices"]):
        tell(f"Note: {sentence}")
    for number, sheets in enumerate(dungeon, 1):
        rooms = [room for sheet in sheets for room in sheet.rooms]
        size = counted(len(sheets), "sheet")
        size = f"{sheets[0].width} by {sheets[0].height}" if len(sheets) == 1 else size
        which = f", floor {number}" if len(dungeon) > 1 else ""
        tell(f"Seed {first.seed}{which}: {counted(len(rooms), 'room')}, {size}")
        for room in rooms:
            if room.source != "rules":
                tell(_line_on(room))
        for sentence in sheets[0].unmet:
            tell(f"Unmet: {sentence}")


def _line_on(room: Room) -> str:
    what = " ".join(filter(None, (_SOURCES[room.source], room.template)))
    facts = [room.kind, f"{room.width} by {room.height} at x {room.x}, y {room.y}"]
    facts += ["mirrored" if room.flip else None, f"turned {room.turn * 90}°" if room.turn else None]
    return f"  room {room.id}: {what} ({', '.join(filter(None, facts))})"
