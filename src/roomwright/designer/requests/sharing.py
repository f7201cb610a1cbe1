"""Work going elsewhere and coming back: a floor as a link, and the whole workspace as a zip.

What does the work is imported when it is asked for, since a phone pays for every module.
"""

from roomwright.designer.messages import Answer
from roomwright.designer.models import Followed, Linking, Shared, Unpacked
from roomwright.designer.requests.sheets import saved
from roomwright.designer.studio import Studio


def share(studio: Studio, file: str) -> Shared:
    """A link that regrows a floor, with the rest of its dungeon, from its words, plan and seed."""
    from roomwright.designer.links import link_to

    dungeon = [[filed.sheet for filed in parts] for parts in studio.folder.read_dungeon(file)]
    link, difference = link_to(studio, dungeon)
    return Shared(link=link, difference=difference)


def follow_link(studio: Studio, asked: Linking) -> Followed:
    """Grow a link's floor, without the store, and save it."""
    from roomwright.designer.links import follow

    dungeon, difference = follow(studio, asked.link)
    sheets = [sheet for parts in dungeon for sheet in parts]
    pages = studio.folder.add(sheets, "shared floor", with_id=False)
    return Followed(pages=list(map(saved, pages)), difference=difference)


def pack_workspace(studio: Studio) -> Answer:
    """The sheets, the trash, the themes and the store, as a zip of the workspace's folder.

    It has the header `Roomwright-Too-Large` if it is more than can be brought in again.
    """
    from roomwright.designer.archives import pack

    data, fits = pack(studio)
    headers = {"Content-Disposition": "attachment; filename*=UTF-8''roomwright-workspace.zip"}
    headers |= {} if fits else {"Roomwright-Too-Large": "true"}
    return Answer(200, data, headers | {"Content-Type": "application/zip"})


def unpack_workspace(studio: Studio, data: bytes) -> Unpacked:
    """Add the workspace in a zip, which is the body, to this one. Nothing here is replaced."""
    from roomwright.designer.archives import unpack

    return unpack(studio, data)
