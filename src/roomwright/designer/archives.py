"""A whole workspace as one zip, laid out as the folder that the command line uses.

Taking one in loses nothing that is here. A name in a zip is never used as a path: it only says
which folder a file is for, and what it would like to be called there.
"""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from roomwright.designer.examples import EXAMPLE_FILE
from roomwright.designer.files import SheetFiles, checked, is_portable, revision_of
from roomwright.designer.limits import MOST_BODY_BYTES, MOST_UPLOADED_FILES
from roomwright.designer.models import Unpacked
from roomwright.designer.studio import Studio
from roomwright.designer.zips import unzipped, zipped
from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet.files import decode_text, read_bytes, write_atomic
from roomwright.sheet.limits import MOST_FILE_BYTES
from roomwright.sheet.parsing import parse_json, parse_toml
from roomwright.store import merging, sheet_identity
from roomwright.store.ids import slug
from roomwright.store.store import USUAL_FILE

_HARVESTED = ".roomwright/harvested.json"
# People zip the folder as often as its contents, and unpacking may have put it in another.
_MEMBER = re.compile(
    r"(?P<top>(?:(?!\.\.?/|__MACOSX/)[^/]+/){0,2}?)(?:"
    r"sheets/(?P<sheet>[^/.][^/]*)\.(?i:json)"
    r"|themes/(?P<theme>[^/.][^/]*)\.toml"
    r"|\.roomwright/trash/(?P<trashed>[^/.][^/]*\.[0-9a-f]{8})\.json"
    rf"|(?P<own>{re.escape(USUAL_FILE)}|{re.escape(_HARVESTED)}))"
)
# What a system leaves in a folder unasked.
_HIDDEN = re.compile(r"(?i)(^|/)(__MACOSX/|\.(?!\.?/)|(thumbs\.db|desktop\.ini)$)")
_MOST_NAMED = 5


def pack(studio: Studio) -> tuple[bytes, bool]:
    """The zip, and whether it is small enough for `unpack`. A server's secrets stay behind."""
    files = list(_files(studio))
    packed, size = zipped(files), sum(len(data) for _, data in files)
    fits = len(files) <= MOST_UPLOADED_FILES and size <= MOST_FILE_BYTES
    return packed, fits and len(packed) <= MOST_BODY_BYTES


def _files(studio: Studio) -> Iterator[tuple[str, bytes]]:
    for folder, files in (("sheets", studio.folder), (".roomwright/trash", studio.folder.trash)):
        # The oldest first, so that the shelf has the same order when they are unpacked.
        for entry in reversed(files.entries()):
            yield f"{folder}/{entry.file}.json", files.existing(entry.file).read_bytes()
    for name, source in studio.workspace.themes().items():
        if name != source:
            yield f"themes/{name}", read_bytes(source)
    if store := merging.file_of(studio.store):
        yield USUAL_FILE, store
        yield (
            _HARVESTED,
            json.dumps({"store": USUAL_FILE, "sheets": studio.harvester.seen()}).encode(),
        )


def unpack(studio: Studio, data: bytes) -> Unpacked:
    """Add a zip's workspace to this one. A zip that is refused changes nothing."""
    result = Unpacked()
    sorts = _sorted_members(data, result)
    own = dict(sorts["own"])
    other = _store_in(own.get(USUAL_FILE, b""))
    _name(result, "These stored rooms are damaged, and were left out", other.damaged)
    for name, content in sorts["theme"]:
        _take_theme(studio, _portable(name), content, result)
    for name, content in sorts["trashed"]:
        file = name if is_portable(name) else f"{slug(name[:-9])}{name[-9:]}"
        if not studio.folder.trash.find(file):
            studio.workspace.private("trash")
            write_atomic(studio.folder.trash.place(file), content)
    arrived = _take_sheets(studio, sorts["sheet"], result)

    heads = (studio.folder.entry(file).head for file in arrived)
    identities = {sheet_identity(studio.store, head) or "" for head in heads if head}
    result.rooms, disputed = merging.take_in(studio.store, other, identities)
    _name(
        result, "These rooms have other rules in the zip, and keep those that they have", disputed
    )
    # Harvesting these again would bring back the rooms that were removed from the store.
    with suppress(LookupError, ValueError, TypeError, RecursionError):
        seen = dict(json.loads(own[_HARVESTED])["sheets"])
        if other.sheets and not other.damaged:
            studio.harvester.remember({f: r for f, r in arrived.items() if seen.get(f) == r})
    return result


def _sorted_members(data: bytes, result: Unpacked) -> dict[str, list[tuple[str, bytes]]]:
    sorts: dict[str, list[tuple[str, bytes]]] = {"sheet": [], "theme": [], "trashed": [], "own": []}
    tops, strangers = set(), []
    cure = "Zip only sheets, themes and roomwright.db."
    for name, content in unzipped("The zip", data, MOST_FILE_BYTES, cure):
        if match := _MEMBER.fullmatch(name):
            tops.add(match["top"])
            sort = next(sort for sort in sorts if match[sort])
            sorts[sort].append((match[sort], content))
        elif not _HIDDEN.search(name):
            strangers.append(name)
    if not tops:
        raise BadInput(
            "The zip holds no workspace: no sheets/, themes/ or roomwright.db. "
            "For a zip of maps, use Upload."
        )
    if len(tops) > 1:
        first, second, *_ = (f"“{top[:80]}”" if top else "at its top" for top in sorted(tops))
        raise BadInput(
            f"The zip holds more than one workspace: {first} and {second}. Zip each by itself."
        )
    _name(result, "These are no part of a workspace, and were left out", strangers)
    return sorts


def _store_in(data: bytes) -> merging.Contents:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, USUAL_FILE)
        path.write_bytes(data)
        try:
            return merging.contents_of(str(path))
        except RoomwrightError as error:
            reason = str(error).removeprefix(f"{path}: ").partition(" It was left")[0]
            raise BadInput(
                f"The zip's {USUAL_FILE}: {reason} Nothing was changed. "
                "Zip the folder without it, and the sheets' rooms are stored afresh."
            ) from None


def _take_theme(studio: Studio, name: str, content: bytes, result: Unpacked) -> None:
    where = f"themes/{name}.toml"
    try:
        base = parse_toml(decode_text(content, where), where).get("extends")
    except RoomwrightError as error:
        result.notices.append(f"{error} It was left out.")
        return
    if isinstance(base, str) and not is_portable(base.strip()):
        result.notices.append(f"{where} extends a file in another folder, so it was left out.")
        return
    other = f"{slug(name)}-{revision_of(content)[:6]}"
    for called in (name, other):
        path = studio.workspace.path("themes", f"{called}.toml")
        if not path.exists():
            write_atomic(path, content)
            result.themes += 1
            if called != name:
                result.notices.append(f"{where} differs from yours, so it is now {path.name}.")
            return
        if read_bytes(path) == content:
            return


def _take_sheets(
    studio: Studio, sheets: list[tuple[str, bytes]], result: Unpacked
) -> dict[str, str]:
    """Returns the revision of each that kept its name and its id."""
    folder, arrived, beside = studio.folder, {}, []
    shipped = revision_of(EXAMPLE_FILE.read_bytes())
    holders = {e.head.id: e.file for e in folder.entries() if e.head and e.head.id}
    for name, content in sheets:
        file, revision = _portable(name), revision_of(content)
        try:
            sheet = checked(parse_json(decode_text(content, file), file), file)
        except RoomwrightError:
            # It is kept all the same, and the shelf says what is wrong with it.
            sheet = None
        # Two files with one id would fight over its rooms in the store.
        rivals = {file, holders.get(sheet.id or "", file) if sheet else file}
        ours = {rival: held for rival in rivals if (held := _revision(folder, rival))}
        if ours in ({}, {file: shipped}):
            write_atomic(folder.find(file) or folder.place(file), content)
            result.sheets += ours != {file: revision}
            arrived[file] = revision
            holders |= {sheet.id: file} if sheet and sheet.id else {}
        elif revision not in (*ours.values(), shipped):
            other = f"{slug(file)}-{revision[:6]}"
            if not folder.find(other):
                if sheet:
                    title = f"{sheet.name or file} (other version)"
                    folder.save(other, replace(sheet, id=sheet.id and other, name=title), None)
                else:
                    write_atomic(folder.place(other), content)
                result.sheets += 1
                beside.append(sheet.name or file if sheet else file)
    _name(result, "These differ from yours, so both are kept, the zip's as “other version”", beside)
    return arrived


def _revision(folder: SheetFiles, file: str) -> str | None:
    path = folder.find(file)
    return revision_of(read_bytes(path)) if path else None


def _portable(name: str) -> str:
    return name if is_portable(name) else slug(name)


def _name(result: Unpacked, what: str, names: list[str]) -> None:
    if names:
        more = f", and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
        result.notices.append(f"{what}: {', '.join(n[:80] for n in names[:_MOST_NAMED])}{more}.")
