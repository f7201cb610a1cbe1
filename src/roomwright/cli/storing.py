"""`harvest` and `add`: the two ways into the store."""

import click

from roomwright.cli.printing import say, tell
from roomwright.cli.stored import draw, headline, store_option
from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.notices import notices_of
from roomwright.formats.reading import read_rooms, read_sheet
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.kinds import kind_named
from roomwright.store import Store, add_rooms
from roomwright.store.ids import name_in
from roomwright.themes.loading import load_theme
from roomwright.themes.nouns import counted

_MOST_SKIPPED_LISTED = 50

_theme_option = click.option(
    "--theme", metavar="NAME|FILE", help="The theme whose kinds notes may name in small letters."
)
_legend_option = click.option(
    "--legend",
    metavar="NAME|FILE",
    help="What the glyphs, numbers or colours mean: crawl, angband, or a file of your own.",
)


@click.command("harvest")
@click.option("--sheet", "path", metavar="FILE", required=True, help="The drawing to harvest.")
@_theme_option
@_legend_option
@store_option
def harvest_command(path: str, theme: str | None, legend: str | None, store: Store) -> None:
    """Store each room of a drawn sheet that has a kind.

    A note that starts with a kind names its room: "LAB. Cold." or "GUARD ROOM: dice".
    Harvesting a sheet again replaces its rooms and keeps their settings.
    """
    sheet = read_sheet(path, legend)
    harvest = store.harvest(sheet, theme)
    if harvest.passed_over:
        say(f"Passed over {path}. {harvest.passed_over}")
        return
    for notice in notices_of(sheet):
        tell(f"{path}: {notice}")
    for room in harvest.kept:
        say(f"Kept {headline(room)}")
        for notice in room.drawn.notices:
            tell(f"  {notice}")
    for id in harvest.removed:
        say(f"Removed {id}: the sheet has no room by that id now.")
    for sentence in harvest.skipped[:_MOST_SKIPPED_LISTED]:
        say(f"Skipped: {sentence}")
    if (more := len(harvest.skipped) - _MOST_SKIPPED_LISTED) > 0:
        say(f"Skipped {more:,} more.")
    if not harvest.kept and not harvest.skipped:
        say(f"Found no room in {path}. A room is floor of one height, at least 2 by 2.")
    tell(f"{counted(len(harvest.kept), 'room')} from {path} in {store.path}.")


@click.command("add")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--kind", metavar="KIND", help="The kind of them all, whatever their notes say.")
@_legend_option
@_theme_option
@store_option
def add_command(
    paths: tuple[str, ...], kind: str | None, legend: str | None, theme: str | None, store: Store
) -> None:
    """Store the rooms in some files or folders, each drawing whole.

    Each room is shown as it was read. One with no kind may stand in for a plain room of any
    kind. A bad file is reported, the rest are added, and the exit code is 2.
    """
    kind = None if kind is None else kind_named(kind)
    before = {room.id for room in store.rooms()}
    rooms: list[DrawnRoom] = []
    errors = []
    what, last = "file", None
    for path, result in read_rooms(paths, legend, load_theme(theme), kind, each_error=True):
        if isinstance(result, RoomwrightError):
            errors.append(result)
            what = "map" if path == last else what
        else:
            rooms += result
            last = path
    added = {room.id: room for room in add_rooms(store, rooms)}
    namesakes: dict[str | None, list[str]] = {}
    for id in sorted(before.difference(added)):
        namesakes.setdefault(name_in(id), []).append(id)
    for id, room in added.items():
        say(f"{'Already had' if id in before else 'Added'} {headline(room)}")
        draw(room)
        for notice in room.drawn.notices:
            tell(f"{id}: {notice}")
        if id not in before and (older := namesakes.get(name_in(id))):
            tell(
                f"{id}: the store has another room of this name. If this one replaces it, run "
                f"`roomwright remove {older[0]}`."
            )
        say("")
    summary = f"{counted(len(added.keys() - before), 'room')} added to {store.path}."
    if not errors:
        tell(summary)
    elif len(errors) == 1 and not added:
        raise errors[0]
    else:
        for error in errors:
            tell(f"Not added: {error}")
        raise BadInput(f"{counted(len(errors), what)} could not be read; {summary}")
