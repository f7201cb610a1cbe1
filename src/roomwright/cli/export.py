"""`roomwright export`: a sheet or a floor in another format."""

from typing import Any

import click

from roomwright.cli.output import check_targets, deliver, output_options, warnings_told
from roomwright.cli.speech import tell
from roomwright.errors import BadInput
from roomwright.formats import writing
from roomwright.formats.reading import read_sheet, read_sheets


@click.command("export")
@click.argument("file")
@output_options
@click.option("--legend", metavar="NAME|FILE", help="What the glyphs or numbers in FILE mean.")
@click.option("--store", metavar="FILE", help="The store that a contact sheet shows.")
@click.option("--theme", metavar="NAME|FILE", help="The theme of a contact sheet's floors.")
def export_command(
    file: str, legend: str | None, store: str | None, theme: str | None, **output: Any
) -> None:
    """Write a sheet or a floor in another format, or show it in the terminal.

    --format contact makes one PNG of the drawing, the store's rooms and floors grown from them.

    \b
    roomwright export floor.json -o floor.png
    roomwright export floor.json -o master.pdf --player-copy players.pdf
    roomwright export drawing.json --format contact -o contact.png
    """
    if (output["format"] or "").lower() == "contact":
        _export_contact(file, legend, store, theme, **output)
        return
    if store is not None or theme is not None:
        raise BadInput("--store and --theme work only with --format contact. Leave them out.")
    sheets = [read_sheet(file, legend)] if "#" in file else read_sheets(file, legend)
    check_targets(numbered=len(sheets) > 1, **output)
    for sheet in sheets:
        notices = sheet.extra.get("notices")
        for notice in notices if isinstance(notices, list) else ():
            tell(str(notice))
    deliver([sheets], numbered_parts=len(sheets) > 1, **output)


@warnings_told()
def _export_contact(
    file: str, legend: str | None, store: str | None, theme: str | None, **output: Any
) -> None:
    from roomwright.contact import contact_sheet
    from roomwright.store import Store, sheet_identity

    paths, force, pixels = (output.pop(name) for name in ("outputs", "force", "pixels"))
    if not paths or not all(path.lower().endswith(".png") for path in paths):
        raise BadInput("A contact sheet is a PNG. Name its file: -o contact.png")
    for name, value in output.items():
        if value and name != "format":
            flag = name.replace("copies", "copy").replace("_", "-")
            raise BadInput(f"--{flag} does not work with --format contact. Leave it out.")
    check_targets(outputs=paths, force=force, pixels=pixels)
    sheet = read_sheet(file, legend)
    with Store(store) as rooms:
        picture = contact_sheet(sheet, rooms, theme, pixels)
        own = sheet_identity(rooms, sheet)
        harvested = own is not None and any(room.sheet == own for room in rooms.rooms())
    writing.write_files(dict.fromkeys(paths, picture), force)
    if sheet.squares and sheet.generator is None and not harvested:
        tell(f"Its rooms are not in the store yet: roomwright harvest --sheet {file}")
    tell(f"Wrote {', '.join(paths)}")
