"""`roomwright export`: a sheet or a floor in another format."""

from typing import Any

import click

from roomwright.cli.output import deliver, warnings_told
from roomwright.cli.printing import tell
from roomwright.cli.targets import check_targets, output_options
from roomwright.errors import BadInput
from roomwright.formats import writing
from roomwright.formats.digests import with_digest
from roomwright.formats.notices import notices_of
from roomwright.formats.reading import read_sheet, read_sheets


@click.command("export")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@output_options
@click.option("--legend", metavar="NAME|FILE", help="What the glyphs or numbers in FILE mean.")
@click.option("--title", metavar="TEXT", help="A title in place of the sheet's or the book's own.")
@click.option("--store", metavar="FILE", help="The store that a contact sheet shows.")
@click.option(
    "--theme", metavar="NAME|FILE", help="The theme of a book's key, or a contact sheet's floors."
)
def export_command(
    files: tuple[str, ...], legend: str | None, store: str | None, **output: Any
) -> None:
    """Write sheets or floors in another format, or show them in the terminal.

    --format contact makes one PNG of the drawing, the store's rooms and floors grown from them.

    \b
    roomwright export floor.json -o floor.png
    roomwright export floor.json -o master.pdf --player-copy players.pdf
    roomwright export tomb-1.json tomb-2.json --book tomb.pdf
    roomwright export drawing.json --format contact -o contact.png
    """
    if (output["format"] or "").lower() == "contact":
        if len(files) > 1:
            raise BadInput("A contact sheet shows one drawing. Name one file.")
        _export_contact(files[0], legend, store, **output)
        return
    if store is not None:
        raise BadInput("--store works only with --format contact. Leave it out.")
    sheets = [sheet for file in dict.fromkeys(files) for sheet in read_sheets(file, legend)]
    if len(sheets) == 1 and output["title"] is not None:
        sheets[0].name = output.pop("title")
    for sheet in sheets:
        for notice in notices_of(sheet):
            tell(notice)
    inputs = [*files, *(file.rpartition("#")[0] for file in files)]
    deliver([sheets], numbered_parts=len(sheets) > 1, inputs=inputs, **output)


@warnings_told()
def _export_contact(
    file: str,
    legend: str | None,
    store: str | None,
    theme: str | None,
    **output: Any,
) -> None:
    from roomwright.contact import contact_sheet
    from roomwright.store import Store, sheet_identity

    paths, force, pixels = (output.pop(name) for name in ("outputs", "force", "pixels"))
    if not paths or not all(path.lower().endswith(".png") for path in paths):
        raise BadInput("A contact sheet is a PNG. Name its file: -o contact.png")
    for name, value in output.items():
        if value and name != "format":
            flag = name.replace("copies", "copy").replace("books", "book").replace("_", "-")
            raise BadInput(f"--{flag} does not work with --format contact. Leave it out.")
    check_targets(outputs=paths, force=force, pixels=pixels)
    sheet = read_sheet(file, legend)
    with Store(store) as rooms:
        picture = contact_sheet(sheet, rooms, theme, pixels)
        own = sheet_identity(rooms, sheet)
        harvested = own is not None and any(room.sheet == own for room in rooms.rooms())
    writing.write_files(dict.fromkeys(paths, with_digest(picture, ".png")), force)
    if sheet.squares and sheet.generator is None and not harvested:
        tell(f"Its rooms are not in the store yet: roomwright harvest --sheet {file}")
    tell(f"Wrote {', '.join(paths)}")
