"""`roomwright check`: prove sheets sound, or name the squares at fault."""

import os

import click

from roomwright.cli.printing import say, tell
from roomwright.formats.notices import notices_of
from roomwright.formats.reading import read_sheets
from roomwright.proof import Fault, prove
from roomwright.proof.grouping import floors_among, misplaced_stairs
from roomwright.proof.walkthrough import walkthrough
from roomwright.sheet import Sheet
from roomwright.themes.nouns import counted

_MOST_FAULTS = 20


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--walkthrough", "show_way", is_flag=True, help="Print the way through each floor.")
@click.option("--all", "show_all", is_flag=True, help="Name every square of every fault.")
@click.option("--legend", metavar="NAME|FILE", help="How to read a file that is not a sheet.")
@click.pass_context
def check_command(
    ctx: click.Context, files: tuple[str, ...], show_way: bool, show_all: bool, legend: str | None
) -> None:
    """Prove that floors can be walked, or name the squares at fault.

    The sheets of a split floor are taken together, and so are drawn sheets that share one
    entrance or a lift. Other floors, such as those of one dungeon, are judged one by one.

    Exits with 0 if all are sound, 1 if there is a fault, and 2 if a file cannot be used.
    """
    once: dict[str, str] = {}
    for path in files:
        once.setdefault(os.path.realpath(path), path)
    floors = floors_among([sheet for path in once.values() for sheet in _read(path, legend)])
    sound = True
    for floor in floors:
        verdict = prove(floor)
        sound &= verdict.sound
        title = ", ".join(str(sheet.path) for sheet in floor)
        say(f"{title}: {'sound' if verdict.sound else counted(len(verdict.faults), 'fault')}.")
        _say_faults(verdict.faults, floor, show_all)
        if not any(sheet.squares for sheet in floor):
            tell(f"{title} has no squares. Grow a floor from it with `roomwright grow --sheet`.")
        elif show_way and verdict.sound:
            _say_way(floor)
        elif show_way:
            tell(f"{title} gets no walkthrough until it is sound.")
    for remark in misplaced_stairs(floors):
        tell(remark)
    ctx.exit(0 if sound else 1)


def _read(path: str, legend: str | None) -> list[Sheet]:
    sheets = read_sheets(path, legend)
    for number, sheet in enumerate(sheets, 1):
        sheet.path = path if len(sheets) == 1 else f"{path} ({sheet.name or number})"
        for notice in notices_of(sheet):
            tell(f"{sheet.path}: {notice}")
    return sheets


def _say_faults(faults: list[Fault], floor: list[Sheet], show_all: bool) -> None:
    shown = faults if show_all else faults[:_MOST_FAULTS]
    names = [f" of {sheet.path}" if len(floor) > 1 else "" for sheet in floor]
    for fault in shown:
        say(f"  {fault.text}")
        if show_all and fault.squares:
            say("\n".join(f"    x {x}, y {y}{names[page]}" for page, x, y in fault.squares))
    if len(shown) < len(faults):
        say(f"  And {len(faults) - len(shown):,} more. --all shows them.")


def _say_way(floor: list[Sheet]) -> None:
    way = walkthrough(floor)
    for number, leg in enumerate(way.legs, 1):
        steps = f" ({counted(leg.steps, 'step')})" if leg.steps else ""
        say(f"  {number}. {leg.text}{steps}.")
    say(f"  {counted(way.length, 'step')} in all.")
