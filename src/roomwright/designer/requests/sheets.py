"""Listing, opening, saving, uploading, renaming, copying, deleting and restoring sheets."""

from typing import Annotated

from roomwright.designer.arguments import Within
from roomwright.designer.dungeons import dungeons_in, name_sheets, title_in
from roomwright.designer.files import Entry, Filed, checked
from roomwright.designer.messages import Answer
from roomwright.designer.models import Listed, Naming, Opened, Saved, Saving, Trashed, TrashPage
from roomwright.designer.studio import Studio


def saved(filed: Filed) -> Saved:
    """The answer for a sheet that was written."""
    return Saved(file=filed.file, revision=filed.revision, id=filed.sheet.id, name=filed.sheet.name)


def list_sheets(studio: Studio) -> list[Listed]:
    """The files in sheets/, the last changed first."""
    entries = studio.folder.entries()
    dungeons = dungeons_in(entries)
    return [_listed(entry, dungeons[entry.file]) for entry in entries]


def open_sheet(studio: Studio, file: str, if_none_match: str | None = None) -> Opened | Answer:
    """A sheet and its revision. With that revision in If-None-Match, 304 until it changes."""
    entry = studio.folder.entry(file)
    if not entry.problem and if_none_match == f'"{entry.revision}"':
        return Answer(304)
    _, revision, sheet = studio.folder.read(file)
    origin = (sheet.generator or {}).get("sheet")
    floors = studio.folder.dungeon(file)
    return Opened(
        file=file,
        revision=revision,
        sheet=sheet.to_dict(),
        pages=next(parts for parts in floors if file in parts),
        floors=floors,
        source=studio.harvester.files().get(str(origin)) if origin else None,
    )


def save_sheet(studio: Studio, file: str, saving: Saving) -> Saved:
    """Save a sheet. If the file is no longer at `base`, it is kept and this is saved beside it."""
    sheet = checked(saving.sheet, f"sheets/{file}.json")
    return saved(studio.folder.save(file, sheet, saving.base))


def rename_sheet(studio: Studio, file: str, naming: Naming) -> list[Saved]:
    """Give a sheet a new title, and with it every other sheet of its floor or dungeon."""
    return list(map(saved, studio.folder.rename(file, _title(naming))))


def copy_sheet(studio: Studio, file: str, naming: Naming) -> list[Saved]:
    """Copy a sheet under a new title, and with it every other sheet of its floor or dungeon."""
    dungeon = [[filed.sheet for filed in parts] for parts in studio.folder.read_dungeon(file)]
    name_sheets(dungeon, _title(naming))
    sheets = [sheet for parts in dungeon for sheet in parts]
    return list(map(saved, studio.folder.add(sheets, naming.name)))


def delete_sheet(
    studio: Studio,
    file: str,
    whole: Annotated[bool, "With every other sheet of its floor or dungeon."] = False,
) -> Trashed:
    """Move a sheet to the trash, and take its rooms out of the store."""
    files = [part for parts in studio.folder.dungeon(file) for part in parts] if whole else [file]
    names, rooms = studio.harvester.discard(files)
    return Trashed(trashed=names[files.index(file)], rooms=rooms)


def list_trash(
    studio: Studio,
    offset: Annotated[int, Within(0)] = 0,
    limit: Annotated[int, Within(1, 200)] = 24,
) -> TrashPage:
    """A page of what was deleted. Sheets that were deleted together are listed as one."""
    discarded, deleted = studio.folder.discarded(), []
    for names in discarded[offset : offset + limit]:
        entries = list(map(studio.folder.trash.entry, names))
        listed = _listed(entries[0], dungeons_in(entries)[names[0]])
        listed.title = listed.title if listed.name else names[0].rpartition(".")[0]
        deleted.append(listed)
    return TrashPage(total=len(discarded), deleted=deleted)


def restore_sheet(studio: Studio, trashed: str) -> Listed:
    """Undo a delete. The next harvest brings its rooms back, with their settings."""
    file = studio.folder.restore(trashed)
    return _listed(studio.folder.entry(file), studio.folder.dungeon(file))


def destroy_sheet(studio: Studio, trashed: str) -> None:
    """Remove something from the trash for good."""
    studio.folder.destroy(trashed)


def _title(naming: Naming) -> str:
    # JSON can hold a lone surrogate, and a UTF-8 file cannot.
    return naming.name.encode(errors="replace").decode()


def _listed(entry: Entry, floors: list[list[str]]) -> Listed:
    width, height = entry.size
    listed = Listed(
        file=entry.file,
        width=width,
        height=height,
        preview=entry.preview,
        problem=entry.problem,
        title=entry.file,
        floors=floors,
    )
    if head := entry.head:
        listed.name, listed.description = head.name, head.description
        listed.floor, listed.planned = head.generator is not None, bool(head.plan)
        if head.name:
            listed.title = head.name if floors == [[entry.file]] else title_in(head.name)
    return listed
