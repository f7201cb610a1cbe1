"""`list`, `show`, `set` and `remove`: looking at and changing the rooms that are stored."""

import json
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from roomwright.cli.printing import printable, say, takes_colour, tell
from roomwright.draw.terminal import key_text, map_text
from roomwright.errors import BadInput
from roomwright.rooms.making import sheet_of
from roomwright.rooms.settings import ROOM_ROLES, depths_text
from roomwright.store import Store, StoredRoom, harvested_sheets, set_rooms
from roomwright.store.identity import is_gone
from roomwright.themes.nouns import counted

_Command = TypeVar("_Command", bound=Callable[..., None])

_TURNS = {"yes": True, "no": False, "auto": None}
_TURN_WORDS = {value: word for word, value in _TURNS.items()}


def store_option(command: _Command) -> _Command:
    """Add `--store`, which reaches the command as an open `store`."""
    return click.option(
        "--store",
        metavar="FILE",
        callback=lambda context, _, path: context.with_resource(Store(path)),
        help="The store.  [default: ROOMWRIGHT_STORE, else roomwright.db]",
    )(command)


def headline(room: StoredRoom) -> str:
    """A room in one line: its id, kind and size, and any settings."""
    facts = [room.kind or "any kind", f"{room.width} by {room.height}"]
    if room.weight != 1:
        facts.append(f"weight {room.weight:g}")
    if room.turn is not None:
        facts.append("may be turned" if room.turn else "never turned")
    return f"{room.id}: {', '.join(facts + _rules(room))}"


def _rules(room: StoredRoom) -> list[str]:
    """Where and how often a room may be laid, in the words of `set`."""
    rules = [f"role {room.role}"] if room.role else []
    if room.depths:
        rules.append(f"depths {depths_text(room.depths)}")
    if room.chance is not None:
        rules.append(f"chance {room.chance:g}")
    if room.once != "floor":
        rules.append(f"once a {room.once}")
    return rules + ["dead end"] * room.dead_end


def draw(room: StoredRoom) -> None:
    """Print a room's map and its key."""
    sheet, colour = sheet_of(room.drawn), takes_colour(sys.stdout)
    click.echo(map_text(sheet, colour))
    click.echo(key_text(sheet, colour))


@click.command("list")
@click.option("--kind", metavar="KIND", help="Only the rooms of this kind.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@store_option
def list_command(kind: str | None, as_json: bool, store: Store) -> None:
    """List the stored rooms."""
    rooms = store.rooms(kind)
    if as_json:
        click.echo(json.dumps([room.to_dict() for room in rooms], indent=2))
    elif not rooms:
        tell(
            f"{store.path} holds no rooms{f' of the kind {kind}' if kind else ''}. "
            "`roomwright harvest` and `roomwright add` store some."
        )
    else:
        rooms.sort(key=lambda room: room.starter)
        gone = {sheet for sheet, path in harvested_sheets(store).items() if is_gone(path)}
        head = ("id", "kind", "size", "weight", "turn", "settings", "from")
        _print_table([head, *(_cells(room, room.sheet in gone) for room in rooms)])
        starters = sum(map(_is_shipped, rooms))
        tell(f"{counted(len(rooms), 'room')} in {store.path}.")
        if orphans := [room for room in rooms if room.sheet in gone]:
            tell(
                f"{counted(len(orphans), 'room')} came from a file that is gone, and will still "
                "be laid. If the sheet has moved, harvest it again. If not, take its rooms out, "
                f"as in `roomwright remove {orphans[0].id}`."
            )
        if starters:
            tell(
                f"{counted(starters, 'starter')}: your own rooms go first, and "
                "`roomwright remove --starters` takes these out."
            )


@click.command("show")
@click.argument("id")
@store_option
def show_command(id: str, store: Store) -> None:
    """Show a stored room: its map, things and notes."""
    room = store.get(id)
    drawn = room.drawn
    say(headline(room))
    if room.sheet:
        path = harvested_sheets(store).get(room.sheet)
        file = f" ({path}{', which is gone' if is_gone(path) else ''})" if path else ""
        say(f"Harvested from {room.sheet}{file}.")
    elif room.starter:
        say("A starter room.")
    draw(room)
    for title, rows in (("Heights", drawn.heights), ("Ceilings", drawn.ceilings)):
        if rows:
            usual = "0" if title == "Heights" else "2"
            say(f"{title}:")
            for marks, tiles in zip(rows, drawn.squares, strict=True):
                pairs = zip(marks.replace(" ", usual), tiles, strict=True)
                say("".join(" " if tile == " " else mark for mark, tile in pairs).rstrip())
    for thing in drawn.things:
        name = " or ".join(thing.one_of or [thing.name or ""])
        chance = "" if thing.chance is None else f", chance {thing.chance:g}"
        say(f"x {thing.x}, y {thing.y}: {f'{thing.type} {name}'.rstrip()}{chance}")
    for stair in drawn.stairs:
        say(f"x {stair.x}, y {stair.y}: the {stair.type}, when the room has that role")
    for note in drawn.notes:
        say(f'x {note.x}, y {note.y}: "{note.text}"')
    for notice in drawn.notices:
        tell(notice)


@click.command("set")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option(
    "--weight",
    type=float,
    metavar="N",
    help="Its chance against others of its kind: 1 as usual, 0 never.",
)
@click.option(
    "--turn",
    type=click.Choice(list(_TURNS)),
    help="Whether it may be turned and mirrored; auto follows grow's --turn.",
)
@click.option(
    "--role",
    metavar="ROLE",
    help=f"It takes only rooms of this role: {', '.join(ROOM_ROLES)}. none clears it.",
)
@click.option("--depths", metavar="A-B", help="The floors it may appear on: 2-5, 10, 3+ or none.")
@click.option(
    "--chance", metavar="P", help="The share of those floors that have it: 0.1, 10% or none."
)
@click.option("--once", metavar="floor|dungeon", help="It appears at most once in each of these.")
@click.option(
    "--dead-end/--no-dead-end", default=None, help="It has one way in, and nothing beyond it."
)
@store_option
def set_command(ids: tuple[str, ...], store: Store, **flags: Any) -> None:
    """Say where, how often and in what role stored rooms are laid.

    \b
    roomwright set arena --role boss --depths 10
    roomwright set vault --chance 0.1 --once dungeon --dead-end
    """
    given = {name: value for name, value in flags.items() if value is not None}
    if not given:
        names = ", ".join(f"--{name.replace('_', '-')}" for name in flags)
        raise BadInput(f"There is nothing to set. Give one or more of {names}.")
    if "turn" in given:
        given["turn"] = _TURNS[given["turn"]]
    for room in set_rooms(store, ids, given):
        say(headline(room))


@click.command("remove")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--starters", is_flag=True, help="Remove all the starter rooms.")
@store_option
def remove_command(ids: tuple[str, ...], starters: bool, store: Store) -> None:
    """Take rooms out of the store. Your files are not touched."""
    if not ids and not starters:
        raise BadInput(
            "There is nothing to remove. Give ids from `roomwright list`, or --starters."
        )
    rooms = {room.id: room for room in map(store.get, ids)}
    starter_ids = [room.id for room in filter(_is_shipped, store.rooms() if starters else ())]
    store.remove(*rooms, *starter_ids)
    for id in rooms:
        say(f"Removed {id}.")
    if starters:
        say(f"Removed {counted(len(starter_ids), 'starter room')}.")
    if any(room.sheet for room in rooms.values()):
        tell(
            "A harvested room comes back when its sheet is harvested again. To keep one out of "
            "floors for good, use `roomwright set ID --weight 0`."
        )


def _is_shipped(room: StoredRoom) -> bool:
    """An example sheet's rooms are starters too, but they come and go with their sheet."""
    return room.starter and not room.sheet


def _cells(room: StoredRoom, is_orphan: bool) -> tuple[str, ...]:
    source = room.sheet or ("starter" if room.starter else "added")
    cells = (
        *(room.id, room.kind or "any", f"{room.width} by {room.height}", f"{room.weight:g}"),
        *(_TURN_WORDS[room.turn], ", ".join(_rules(room)) or "-"),
        f"{source} (file gone)" if is_orphan else source,
    )
    return tuple(" ".join(printable(cell).split()) for cell in cells)


def _print_table(rows: list[tuple[str, ...]]) -> None:
    """One room a line, never wrapped or cut short, so that ids can be copied and piped."""
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(set_cell_size, row, widths)).rstrip())
