"""Growing floors, and sheets in other forms: a mesh to walk, a file to download."""

from typing import Annotated
from urllib.parse import quote

from roomwright.designer import growing, jobs
from roomwright.designer.arguments import Within
from roomwright.designer.messages import Answer
from roomwright.designer.models import Growing, Grown
from roomwright.designer.requests.sheets import saved
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput
from roomwright.formats.writing import MOST_PIXELS_A_SQUARE
from roomwright.store.ids import slug


def grow(studio: Studio, asked: Growing) -> Grown:
    """Harvest, then grow a floor from a sheet and save it as a sheet of its own."""
    pages, harvested = growing.grow(studio, asked)
    return Grown(pages=list(map(saved, pages)), harvest=harvested)


def get_mesh(studio: Studio, file: str) -> Answer:
    """The 3D mesh that the first-person view draws."""
    sheet = studio.folder.read(file).sheet
    return Answer(200, studio.runner.run(jobs.mesh, sheet), {"Content-Type": "application/json"})


def export(
    studio: Studio,
    file: str,
    format: str,
    player: bool = False,
    pixels: Annotated[int | None, Within(1, MOST_PIXELS_A_SQUARE)] = None,
    tile_pages: bool = False,
    paper: str | None = None,
    theme: Annotated[str | None, "For the contact sheet's floors."] = None,
) -> Answer:
    """A sheet in one of the settings' formats, with the options of `roomwright export`."""
    sheet = studio.folder.read(file).sheet
    stem = slug(sheet.name or file) + ("-players" if player else "")
    if format != jobs.CONTACT:
        options = {"player": player, "pixels": pixels, "tile_pages": tile_pages, "paper": paper}
        name, media_type, data = studio.runner.run(jobs.export, sheet, format, stem, options)
    elif player:
        raise BadInput("A contact sheet has no players' copy. Download the master's.")
    else:
        source = studio.workspace.theme(theme)
        name, media_type = f"{stem}-contact.png", "image/png"
        data = studio.runner.run(jobs.contact, sheet, studio.store.path, source, pixels)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    return Answer(200, data, headers | {"Content-Type": media_type + charset})
