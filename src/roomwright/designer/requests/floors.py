"""Growing floors, and sheets in other forms: a mesh to walk, a file to download."""

from typing import Annotated
from urllib.parse import quote

from roomwright.designer import findings, growing, jobs
from roomwright.designer.arguments import Within
from roomwright.designer.choices import choices_of
from roomwright.designer.dungeons import name_sheets, title_in, without_seed
from roomwright.designer.files import checked
from roomwright.designer.limits import QUICK_AREA
from roomwright.designer.messages import Answer
from roomwright.designer.models import Checked, Checking, Glimpse, Growing, Grown
from roomwright.designer.previews import preview
from roomwright.designer.requests.sheets import saved
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput
from roomwright.formats.writing import MOST_PIXELS_A_SQUARE, format_named
from roomwright.sheet import Sheet
from roomwright.store.ids import slug


def grow(studio: Studio, asked: Growing) -> Grown:
    """Harvest, then grow a floor from a sheet and save it as a sheet of its own."""
    pages, harvested = growing.grow(studio, asked)
    return Grown(pages=list(map(saved, pages)), harvest=harvested)


def glimpse(studio: Studio, asked: Growing) -> Glimpse:
    """A small picture of what growing would give. Growing with its seed gives that floor."""
    (parts, *_), _, _ = growing.grow_unfiled(studio, asked)
    rooms = sum(len(part.rooms) for part in parts)
    record = parts[0].generator or {}
    remarks = [*record.get("unmet", ()), *record.get("ignored", ())]
    return Glimpse(seed=str(parts[0].seed), rooms=rooms, preview=preview(parts[0]), remarks=remarks)


def check(studio: Studio, file: str, asked: Checking) -> Checked:
    """The faults of a floor that has been edited, with this sheet in the place of the file."""
    sheet = checked(asked.sheet, "the sheet")
    files = next(parts for parts in studio.folder.dungeon(file) if file in parts)
    parts = [sheet if part == file else studio.folder.read(part).sheet for part in files]
    if sum(part.width * part.height for part in parts) <= 10 * QUICK_AREA:
        return findings.check(parts, files.index(file))
    return studio.runner.run(findings.check, parts, files.index(file))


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
    whole: Annotated[bool, "With every other sheet of its floor or dungeon."] = False,
    scenery: bool = False,
) -> Answer:
    """A sheet in one of the settings' formats, with the options of `roomwright export`."""
    filed = studio.folder.read_dungeon(file) if whole else [[studio.folder.read(file)]]
    dungeon = [[part.sheet for part in parts] for parts in filed]
    sheet, ending = dungeon[0][0], "-players" if player else ""
    title = without_seed(sheet.name or file) if player else sheet.name or file
    if is_several := dungeon != [[sheet]]:
        title = title_in(title)
        name_sheets(dungeon, title)
    elif sheet.name:
        sheet.name = title
    stem = _stem(title) + ending
    if format != jobs.CONTACT:
        line = format_named(format)
        options = {"player": player, "pixels": pixels, "tile_pages": tile_pages, "paper": paper}
        options |= {"scenery": True} if scenery else {}
        if line.binds and is_several:
            name, media_type = stem + line.endings[0], line.media_type
            options["title"] = without_seed(title)
            data = studio.runner.run(jobs.book, _as_chapters(dungeon), line.name, options)
        else:
            stem += "-scenery" if scenery else ""
            ending += "-scenery" if scenery else ""
            sheets = _by_stem(dungeon, ending) if is_several else {stem: sheet}
            name, media_type, data = studio.runner.run(jobs.export, sheets, format, stem, options)
    elif player:
        raise BadInput("A contact sheet has no players' copy. Download the master's.")
    else:
        source = studio.workspace.theme(theme or choices_of(sheet).theme)
        name, media_type = f"{stem}-contact.png", "image/png"
        data = studio.runner.run(jobs.contact, sheet, studio.store, source, pixels)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    return Answer(200, data, headers | {"Content-Type": media_type + charset})


def _as_chapters(dungeon: list[list[Sheet]]) -> list[Sheet]:
    """In a book each floor goes by the title that the generator gave it, and not by a number."""
    sheets = [sheet for parts in dungeon for sheet in parts]
    for sheet in sheets:
        title = (sheet.generator or {}).get("title")
        sheet.name = title if isinstance(title, str) else None
    return sheets


def _by_stem(dungeon: list[list[Sheet]], ending: str) -> dict[str, Sheet]:
    return {_stem(sheet.name or "") + ending: sheet for parts in dungeon for sheet in parts}


def _stem(name: str) -> str:
    """However long the title, the floor and the part are not cut off."""
    title = title_in(name)
    return slug(title) + (f"-{slug(name[len(title) :])}" if name != title else "")
