"""`roomwright godot`: the add-on, and two example projects that use it."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import click

from roomwright.cli.printing import say, tell
from roomwright.errors import BadInput
from roomwright.sheet.files import write_atomic
from roomwright.themes.nouns import counted

_SOURCES = files("roomwright") / "godot"
_EXAMPLE_FLOOR = "a small crypt with water and a pit, one locked door, one secret room"


@click.command("godot")
@click.argument("folder", default=".", type=click.Path(path_type=Path))
@click.option(
    "--example",
    type=click.Choice(["2d", "first-person"], case_sensitive=False),
    help="Write a whole small project, with a floor to walk.",
)
@click.option("--force", is_flag=True, help="Replace files that differ.")
def godot_command(folder: Path, example: str | None, force: bool) -> None:
    """Put the add-on that loads floors into a Godot 4 project.

    \b
    roomwright godot my-game                 writes my-game/addons/roomwright
    roomwright godot demo --example 2d       a project to open and run
    """
    if folder.name == "project.godot":
        folder = folder.parent
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: this is not a folder. Name the one that has project.godot.")
    wanted = _contents(_SOURCES / "addon", folder / "addons" / "roomwright")
    if example:
        wanted |= _example(example, folder)
    changed = [p for p, data in wanted.items() if p.exists() and _differs(p, data)]
    if changed and not force:
        raise BadInput(
            f"{', '.join(map(str, changed))}: not as this release writes it. Nothing was written. "
            "Choose another folder, or add --force to replace what is there."
        )
    for path, data in wanted.items():
        write_atomic(path, data)
    say(f"Wrote {counted(len(wanted), 'file')} in {folder}")
    if example:
        tell(f"Open {folder / 'project.godot'} in Godot 4.3 or later, and press F5.")
    elif (folder / "project.godot").exists():
        tell("Add a RoomwrightFloor2D or a RoomwrightFloor3D node to a scene.")
    else:
        tell(f"There is no project.godot in {folder}. Move addons/ to the folder that has it.")


def _example(name: str, folder: Path) -> dict[Path, bytes]:
    from roomwright.api import grow
    from roomwright.formats.write.godot import tile_set_file
    from roomwright.formats.write.tiling import USUAL_PIXELS
    from roomwright.formats.writing import render

    wanted = _contents(_SOURCES / "example", folder) | _contents(_SOURCES / name, folder)
    wanted[folder / "floor.json"] = render(grow(_EXAMPLE_FLOOR, seed=1), "sheet")["floor.json"]
    if name == "2d":
        wanted[folder / "tiles.tres"] = tile_set_file(USUAL_PIXELS).encode()
    return wanted


def _contents(source: Traversable, target: Path) -> dict[Path, bytes]:
    if source.is_file():
        return {target: source.read_bytes()}
    entries = sorted(source.iterdir(), key=lambda entry: entry.name)
    return {p: data for e in entries for p, data in _contents(e, target / e.name).items()}


def _differs(path: Path, data: bytes) -> bool:
    """Git may have changed the line ends, which is no edit."""
    return path.read_bytes().splitlines() != data.splitlines()
