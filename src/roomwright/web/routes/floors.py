"""Growing floors, and sheets in other forms: a mesh to walk, a file to download."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from roomwright.errors import BadInput
from roomwright.formats.writing import MOST_PIXELS_A_SQUARE
from roomwright.store.ids import slug
from roomwright.web import growing, jobs
from roomwright.web.models import Growing, Grown
from roomwright.web.routes.sheets import saved
from roomwright.web.studio import TheStudio

router = APIRouter()


@router.post("/grow", status_code=201)
def grow(studio: TheStudio, asked: Growing) -> Grown:
    """Harvest, then grow a floor from a sheet and save it as a sheet of its own."""
    pages, harvested = growing.grow(studio, asked)
    return Grown(pages=list(map(saved, pages)), harvest=harvested)


@router.get("/sheets/{file}/mesh")
def get_mesh(studio: TheStudio, file: str) -> Response:
    """The 3D mesh that the first-person view draws."""
    sheet = studio.folder.read(file).sheet
    return Response(studio.workers.run(jobs.mesh, sheet), media_type="application/json")


@router.get(
    "/sheets/{file}/export",
    response_class=Response,
    responses={200: {"description": "The file, or a zip of it and its companions."}},
)
def export(
    studio: TheStudio,
    file: str,
    format: str,
    player: bool = False,
    pixels: Annotated[int | None, Query(ge=1, le=MOST_PIXELS_A_SQUARE)] = None,
    tile_pages: bool = False,
    paper: str | None = None,
    theme: Annotated[str | None, Query(description="For the contact sheet's floors.")] = None,
) -> Response:
    """A sheet in one of the settings' formats, with the options of `roomwright export`."""
    sheet = studio.folder.read(file).sheet
    stem = slug(sheet.name or file) + ("-players" if player else "")
    if format != jobs.CONTACT:
        options = {"player": player, "pixels": pixels, "tile_pages": tile_pages, "paper": paper}
        name, media_type, data = studio.workers.run(jobs.export, sheet, format, stem, options)
    elif player:
        raise BadInput("A contact sheet has no players' copy. Download the master's.")
    else:
        source = studio.workspace.theme(theme)
        name, media_type = f"{stem}-contact.png", "image/png"
        data = studio.workers.run(jobs.contact, sheet, studio.store.path, source, pixels)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type=media_type, headers=headers)
